"""The whole fit: simulated evenings, drills and real traces go in, and the tables come out."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from scorekeeper.sensing.odds import Tables
from shufflebowl.lab.fit.contests import Evening, contests_of, true_cells
from shufflebowl.lab.fit.costs import UNKNOWNS, Evidence, as_stored, first_guess, improve
from shufflebowl.lab.fit.evenings import drills, habits_seen, simulated_evening
from shufflebowl.lab.fit.output import as_source
from shufflebowl.lab.fit.shares import shares_and_worths
from shufflebowl.table.habits import Group

# Better costs bring other wrong stories near, so the search is run again in each round, on one
# evening in this many. The latest rounds' contests stay, or the costs would drift back.
_STRIDES = (37, 23, 13, 7, 3, 1, 1)
_COUNTING_STRIDE = 3
_ROUNDS_KEPT = 3


def fitted_source(
    count: int, without: Group | None, real: Sequence[Evening], report: Callable[[str], None]
) -> str:
    """The text of `fitted.py`."""
    report(f"Playing {count} evenings")
    evenings = [simulated_evening(seed, without) for seed in range(count)]
    source = f"{count} simulated evenings"
    source += f" without {without}" if without else ""
    source += f" and {sum(map(len, real))} real racks" if real else ""
    return as_source(train([*evenings, *real], drills(count, without), report), source)


def train(
    evenings: Sequence[Evening], drilled: Sequence[Evening], report: Callable[[str], None]
) -> Tables:
    learned = shares_and_worths([habits_seen(evening) for evening in evenings if evening])
    everything = [*evenings, *drilled]
    blank = as_stored(np.zeros(UNKNOWNS), *learned)
    values = guess = first_guess(true_cells(blank, everything[::_COUNTING_STRIDE]))
    rounds: deque[Evidence] = deque(maxlen=_ROUNDS_KEPT)
    for number, stride in enumerate(_STRIDES):
        report(f"Round {number + 1} of {len(_STRIDES)}")
        tables = as_stored(values, *learned)
        rounds.append(Evidence(contests_of(tables, everything[::stride]), tables.gains))
        passes = sum(1 / each for each in _STRIDES[: number + 1][-_ROUNDS_KEPT:])
        values = improve(values, guess, rounds, share=min(1, 1 / passes))
    return as_stored(values, *learned)
