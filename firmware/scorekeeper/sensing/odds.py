"""What things cost at this table: 10 for each halving of a chance.

Costs are whole numbers, so that the board and a replay on a PC agree to the last point. Those of
the clues come from fitted.py. A habit then adds a shift, for how much commoner or rarer it has been
here than in the pubs of the fit. Both are bounded, so that no one clue can outweigh the pins.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.sensing.habits import CELLS, FIRST_OF_LANE, ROWS
from scorekeeper.sensing.story import BINS, NO_SENSOR, bin_of

Tables = namedtuple(
    "Tables",
    (
        "bases",  # For each rule. A reading costs that, plus one of the costs for each clue.
        "costs",  # As rules.py lays them out.
        "shares",  # For each sensor: how often each cell of habits.py came up, of WHOLE in a row.
        "worths",  # For each row: how many sightings at one table weigh as much as its shares.
        "gains",  # For each row: how far its shifts are believed, of FULL_GAIN.
    ),
)
WHOLE = const(255)
FULL_GAIN = const(16)
MOST_SIGHTINGS = const(200)  # In a row. Then the old ones count half.
MOST_SHIFT = const(50)
_LEAST_SHIFT = const(-25)  # Smaller, or a run of a table's oddest habit would outweigh a shot.
_LOG_STEPS = (0, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10)  # 10 * log2(1 + i / 16)
_STARTS = [row.start for row in ROWS]


class Odds:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.seen = bytearray(CELLS)
        self._sensor = NO_SENSOR
        self._shifts: dict[int, int] = {}  # Those worked out since the last change.

    def use(self, sensor: int) -> None:
        if sensor != self._sensor:
            self._sensor, self._shifts = sensor, {}

    def recall(self, seen: bytes) -> None:
        self.seen[:], self._shifts = seen, {}

    def learn(self, cells: tuple[int, ...]) -> None:
        """Count the habits of a rack that left no doubt."""
        self._shifts = {}
        for cell in filter(self._holds, cells):
            self.seen[cell] += 1
            start, size = ROWS[row_of(cell)]
            if sum(self.seen[start : start + size]) >= MOST_SIGHTINGS:
                for each in range(start, start + size):
                    self.seen[each] >>= 1

    def shift(self, cell: int) -> int:
        """For a cell of habits.py."""
        if cell not in self._shifts:
            self._shifts[cell] = self._work_out(cell) if self._holds(cell) else 0
        return self._shifts[cell]

    def _holds(self, cell: int) -> bool:
        return cell < FIRST_OF_LANE or self._sensor != NO_SENSOR

    def _work_out(self, cell: int) -> int:
        number = row_of(cell)
        start, size = ROWS[number]
        sightings = sum(self.seen[start : start + size])
        if not sightings:
            return 0
        shares, worth = self.tables.shares[self._sensor], self.tables.worths[number]
        count, share = self.seen[cell], shares[cell]
        if size == BINS:  # A pace also speaks for those just beside it.
            near = range(max(start, cell - 1), min(cell + 2, start + size))
            count += sum([self.seen[each] for each in near])
            share += sum([shares[each] for each in near])
        rarity = _log(16 * (worth + sightings)) - _log(16 * worth + 16 * WHOLE * count // share)
        shift = rarity * self.tables.gains[number] // FULL_GAIN
        return max(_LEAST_SHIFT, min(shift, MOST_SHIFT))


def row_of(cell: int) -> int:
    return bin_of(cell, _STARTS) - 1


def _log(number: int) -> int:
    """10 * log2(number), for 16 and up."""
    cost = 40
    while number >= 32:
        number >>= 1
        cost += 10
    return cost + _LOG_STEPS[number - 16]
