"""Fits the costs to the contests by logistic regression, so that margins come true as odds."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import optimize, sparse
from threadpoolctl import threadpool_limits

from scorekeeper.sensing import clues
from scorekeeper.sensing.habits import ROWS
from scorekeeper.sensing.odds import Tables
from scorekeeper.sensing.rules import COSTS, RULES, Rule
from scorekeeper.sensing.story import SENSORS
from shufflebowl.lab.fit.contests import Round

# The unknowns are the costs, the rules' bases, and each row's gain less the usual one.
_FIRST_GAIN = COSTS + len(RULES)
UNKNOWNS = _FIRST_GAIN + len(ROWS)
_USUAL_GAIN, _LEAST_GAIN = 12, 2
LEAST, MOST = 40, 126  # A stored cost is one of these, so that fitted.py is short and printable.

_MIDDLE = (LEAST + MOST) // 2
_A_NAT = 10 / math.log(2)
_STEPS = 70
_POOLED = 100  # How many of a rule's own readings weigh as much as all the other rules'.
_NEWS = 0.22  # The clues overlap, so only this much of what each tells is new.
_COMMON = 300  # A cell with this many uses needs shorter strides from the optimiser.

# How far each unknown may be expected to move from its first guess, and a cost from the next bin's.
_COST_MOVES, _BASE_MOVES, _GAIN_MOVES, _FROM_NEXT_BIN = 12.0, 60.0, 3.0, 6.0


class Evidence:
    """One round's contests, as matrices."""

    def __init__(self, noted: Round, gains: bytes) -> None:
        """`gains` are those with which it was noted."""
        contests = noted.contests
        sides = [side for each in contests for side in (each.right, each.wrong)]
        shifts = _shifts_for_a_gain(noted, gains)
        cells = _matrix([each.cells for each in noted.readings], _FIRST_GAIN)
        self._cells = sparse.hstack([cells, shifts.tocsr()], format="csr")
        self._readings = _matrix(list(chain.from_iterable(sides)), len(noted.readings))
        self._shifts = shifts.sum(axis=1) * _USUAL_GAIN
        self._side_of = np.repeat(np.arange(len(sides)), [len(side) for side in sides])
        self._side_starts = np.searchsorted(self._side_of, np.arange(len(sides)))
        self._rooms = np.array([each.room for each in contests])
        self._weights = np.array([each.weight for each in contests])

    def loss(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus the log of the chance that a right story wins each contest; and its slope."""
        costs = self._readings @ (self._cells @ values + self._shifts) / _A_NAT
        sides = -np.logaddexp.reduceat(-costs, self._side_starts)
        margins = sides[1::2] - sides[::2] - self._rooms / _A_NAT
        doubts = self._weights * np.exp(-np.logaddexp(0, margins))
        by_side = np.column_stack([doubts, -doubts]).ravel()
        by_story = by_side[self._side_of] * np.exp(sides[self._side_of] - costs)
        slope = self._cells.T @ (self._readings.T @ by_story) / _A_NAT
        return float(np.sum(self._weights * np.logaddexp(0, -margins))), slope

    def uses(self) -> np.ndarray:
        return self._cells.power(2).sum(axis=0)


def first_guess(used: Counter[int]) -> np.ndarray:
    """From how often the true stories used each cell, as if every clue told something new."""
    counts = np.array([used[cell] for cell in range(UNKNOWNS)], float)
    readings, odds = counts[COSTS:_FIRST_GAIN], np.ones(UNKNOWNS)
    odds[COSTS:_FIRST_GAIN] = (readings + 1) / readings.sum()
    for group in (clues.PACE, clues.DECK, clues.LANE):
        rules = [rule for rule in RULES if group in rule.clues]
        cells = np.add.outer([_start_of(group, rule) for rule in rules], np.arange(group.size))
        times = readings[[rule.number for rule in rules], np.newaxis]
        usual = (counts[cells].sum(axis=0) + 1) / (times.sum() + 1)
        odds[cells] = (counts[cells] / usual + _POOLED) / (times + _POOLED)
    return -_A_NAT * _NEWS * np.log(odds)


def improve(
    values: np.ndarray, guess: np.ndarray, rounds: Sequence[Evidence], share: float
) -> np.ndarray:
    """The costs stay near the first `guess`, unless the contests say otherwise.

    `share` is what each contest counts for, as the rounds go over the same evenings.
    """
    strides = 1 / np.sqrt(1 + share * sum(each.uses() for each in rounds) / _COMMON)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        values = scaled * strides
        strains = _PRIOR @ (values - guess)
        total, slope = np.sum(strains**2) / 2, _PRIOR.T @ strains
        for each in rounds:
            its_loss, its_slope = each.loss(values)
            total, slope = total + share * its_loss, slope + share * its_slope
        return total, slope * strides

    options = {"maxiter": _STEPS}
    with threadpool_limits(1):  # Or sums would round differently with each number of cores.
        found = optimize.minimize(
            loss, values / strides, jac=True, method="L-BFGS-B", options=options
        )
    return found.x * strides


def as_stored(values: np.ndarray, shares: tuple[bytes, ...], worths: bytes) -> Tables:
    """A stored cost has `_MIDDLE` added, and that comes off its rule's base."""
    costs = np.clip(np.round(values[:COSTS]) + _MIDDLE, LEAST, MOST)
    bases = (
        round(values.item(COSTS + rule.number))
        - _MIDDLE * sum(len(group.each) for group in rule.clues)
        for rule in RULES
    )
    gains = np.maximum(np.round(values[_FIRST_GAIN:]) + _USUAL_GAIN, _LEAST_GAIN)
    return Tables(tuple(bases), bytes(map(int, costs)), shares, worths, bytes(map(int, gains)))


def _shifts_for_a_gain(noted: Round, gains: bytes) -> sparse.coo_array:
    """For each reading and each row of habits, its shift if that row's gain were 1."""
    found = [
        (number, row, shift / gains[row])
        for number, reading in enumerate(noted.readings)
        for row, shift in reading.shifts
    ]
    numbers, rows, shifts = zip(*found, (0, 0, 0), strict=True)
    return sparse.coo_array((shifts, (numbers, rows)), (len(noted.readings), len(ROWS)))


def _start_of(group: clues.Clues, rule: Rule) -> int:
    return rule.start + sum(each.size for each in rule.clues[: rule.clues.index(group)])


def _matrix(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    """Ones, in the columns that each row lists."""
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    ends = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), width))


def _prior() -> sparse.csr_array:
    """Each row is one move that is expected to be small, in units of how small."""
    layout = [group for rule in RULES for group in rule.clues] + [clues.SILENCE] * SENSORS
    has_next, start = [], 0
    for group in layout:
        ends = [clue.start for clue in group.each[1:]] + [group.size]
        for clue, end in zip(group.each, ends, strict=True):
            cells = range(end - clue.start)
            has_next += [start + clue.start + cell for cell in cells if (cell + 1) % clue.bins]
        start += group.size
    each = _matrix([[each] for each in range(UNKNOWNS)], UNKNOWNS)
    steps = each[has_next] - each[[cell + 1 for cell in has_next]]
    parts = (
        each[:COSTS] / _COST_MOVES,
        each[COSTS:_FIRST_GAIN] / _BASE_MOVES,
        each[_FIRST_GAIN:] / _GAIN_MOVES,
        steps / _FROM_NEXT_BIN,
    )
    return sparse.csr_array(sparse.vstack(parts))


_PRIOR = _prior()
