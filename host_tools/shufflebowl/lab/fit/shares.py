"""How common each habit is over all the evenings, and how much one table differs from the next."""

import math
from collections import Counter
from collections.abc import Sequence

from scorekeeper.sensing.habits import ROWS, Row
from scorekeeper.sensing.odds import WHOLE
from scorekeeper.sensing.story import BINS, SENSORS

Seen = tuple[int, Counter[int]]  # An evening's sensor, and how often it used each cell.

_UNSEEN_SHARE = 0.05  # Of each row, spread over its outcomes for what the simulation never does.
_WORTHS = (2, 4, 8, 16, 32, 64, 128, 255)


def shares_and_worths(evenings: Sequence[Seen]) -> tuple[tuple[bytes, ...], bytes]:
    totals = [Counter[int]() for _ in range(SENSORS)]
    for sensor, seen in evenings:
        totals[sensor].update(seen)
    chances = [[chance for row in ROWS for chance in _chances(row, seen)] for seen in totals]
    shares = tuple(bytes(max(1, round(WHOLE * each)) for each in row) for row in chances)
    worths = bytes(
        max(_WORTHS, key=lambda worth: _how_well(row, worth, evenings, chances)) for row in ROWS
    )
    return shares, worths


def _chances(row: Row, seen: Counter[int]) -> list[float]:
    counts = [seen[cell] + 1 / row.size for cell in range(row.start, row.start + row.size)]
    spread = _UNSEEN_SHARE / BINS
    return [(count / sum(counts) + spread) / (1 + spread * row.size) for count in counts]


def _how_well(row: Row, worth: int, evenings: Sequence[Seen], chances: list[list[float]]) -> float:
    """The log likelihood of the evenings, if the shares are worth that many sightings."""
    terms = []
    for sensor, seen in evenings:
        cells = [cell for cell in range(row.start, row.start + row.size) if seen[cell]]
        terms.append(math.lgamma(worth) - math.lgamma(worth + sum(seen[cell] for cell in cells)))
        for cell in cells:
            prior = worth * chances[sensor][cell]
            terms.append(math.lgamma(prior + seen[cell]) - math.lgamma(prior))
    return math.fsum(terms)
