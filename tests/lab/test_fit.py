"""The fit, on a very small sample, and the file that it wrote for the firmware."""

import re

import numpy as np
import pytest
from scipy import optimize

from scorekeeper.sensing.fitted import TABLES
from scorekeeper.sensing.rules import COSTS, RULES
from shufflebowl import FIRMWARE
from shufflebowl.lab.fit import FITTED_FILE, costs, training
from shufflebowl.lab.fit.contests import DECISIVE, contests_of
from shufflebowl.lab.fit.drills import drill_evening
from shufflebowl.lab.fit.evenings import drills, simulated_evening
from shufflebowl.lab.fit.output import as_source
from shufflebowl.table.habits import Group


@pytest.fixture(scope="module")
def evening():
    return simulated_evening(4)


def test_the_firmware_has_a_bounded_cost_for_every_cell():
    assert (len(TABLES.bases), len(TABLES.costs)) == (len(RULES), COSTS), "run: shufflebowl fit"
    assert min(TABLES.costs) >= costs.LEAST and max(TABLES.costs) <= costs.MOST


def test_the_file_is_as_the_fit_wrote_it():
    text = (FIRMWARE / FITTED_FILE).read_text()
    (source,) = re.findall(r"fitted to (.*)\.", text)
    assert text == as_source(TABLES, source)


def wrong_readings(tables, evening):
    contests = contests_of(tables, [evening]).contests
    return sum(each.weight >= DECISIVE and each.margin <= 0 for each in contests)


def test_a_fit_is_the_same_each_time_and_learns(monkeypatch, evening):
    monkeypatch.setattr(training, "_STRIDES", (1, 1))
    lessons = [simulated_evening(0)], drills(3)
    first = training.train(*lessons, report=len)
    assert first == training.train(*lessons, report=len)
    blank = costs.as_stored(np.zeros(costs.UNKNOWNS), first.shares, first.worths)
    assert wrong_readings(first, evening) < wrong_readings(blank, evening) / 3


def test_the_slope_that_the_fit_follows_is_that_of_its_loss(evening):
    evidence = costs.Evidence(contests_of(TABLES, [evening]), TABLES.gains)
    values, direction = np.random.default_rng(1).normal(size=(2, costs.UNKNOWNS))
    (found,) = optimize.approx_fprime([0], lambda step: evidence.loss(values + step * direction)[0])
    assert evidence.loss(values)[1] @ direction == pytest.approx(found, rel=1e-3)


def test_a_group_that_is_left_out_has_no_drill():
    lost = [
        seed for seed in range(100) if drill_evening(seed) and not drill_evening(seed, Group.DECK)
    ]
    assert 0 < len(lost) < 25
