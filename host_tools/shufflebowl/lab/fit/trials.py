"""For the benchmark: a referee that has not met some habits, and the calibration."""

import shutil
import tempfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from scorekeeper.sensing.fitted import TABLES
from shufflebowl import FIRMWARE
from shufflebowl.lab.fit import FITTED_FILE
from shufflebowl.lab.fit.contests import DECISIVE, contests_of
from shufflebowl.lab.fit.evenings import simulated_evening
from shufflebowl.lab.fit.training import fitted_source
from shufflebowl.table.habits import Group
from shufflebowl.virtual.interpreter import Interpreter, choose_interpreter

# Fewer than the firmware's own fit has, as there is a fit for each group.
LEFT_OUT_EVENINGS, _QUICK_EVENINGS = 100, 10
_MARGINS = (10, 20, 30, 45, 60, 80)  # Where the calibration's bins end. Beyond, none is noted.


def source_without(group: Group, quick: bool) -> str:
    evenings = _QUICK_EVENINGS if quick else LEFT_OUT_EVENINGS
    return fitted_source(evenings, group, [], report=lambda _: None)


@contextmanager
def firmware_with(source: str) -> Iterator[Interpreter]:
    """A copy of the firmware, with that as its `fitted.py`."""
    with tempfile.TemporaryDirectory() as folder:
        firmware = shutil.copytree(
            FIRMWARE, Path(folder) / "firmware", ignore=lambda *_: ["__pycache__"]
        )
        (firmware / FITTED_FILE).write_text(source, encoding="utf-8")
        yield replace(choose_interpreter(), firmware=firmware)


def calibration(seeds: Iterable[int]) -> list[tuple[float, int, int]]:
    """Rows of the mean chance stated, the readings, and how many were right, for all builds.

    A reading is the card as it is read before a shot, or as a rack ends, if it has a near rival.
    """
    bins: list[list[int]] = [[] for _ in _MARGINS]
    for contest in contests_of(TABLES, map(simulated_evening, seeds)).contests:
        if contest.weight == DECISIVE and abs(contest.margin) < _MARGINS[-1]:
            bins[bisect_right(_MARGINS, abs(contest.margin))].append(contest.margin)
    return [
        (sum(map(_chance, margins)) / len(margins), len(margins), sum(each > 0 for each in margins))
        for margins in bins
        if margins
    ]


def _chance(margin: int) -> float:
    return 1 / (1 + 2 ** (-abs(margin) / 10))
