"""What a console learns of its table: rows of counts, with a cell for each outcome.

Each name in capitals is a row's first cell. The counts are stored, so a change to the rows needs a
new version in memory.py. odds.py turns them into costs.
"""

from collections import namedtuple

from scorekeeper.sensing.lane import LOOKS
from scorekeeper.sensing.rack import Rack
from scorekeeper.sensing.scene import Scene
from scorekeeper.sensing.story import BINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Habit = Callable[[Scene], int]  # Picks the cell that a reading is counted in.

Row = namedtuple("Row", ("start", "size"))
ROWS: list[Row] = []


def _row(size: int) -> int:
    start = ROWS[-1].start + ROWS[-1].size if ROWS else 0
    ROWS.append(Row(start, size))
    return start


# Paces, whose outcome is the bin of a pause.
REACH = _row(BINS)  # A shot to the first sign of a hand.
BUSY = _row(BINS)  # One sign of a hand to the next.
LIFT = _row(BINS)  # One pin taken off to the next.
FIRST_SET = _row(BINS)  # A rack's last shot to the first pin set up.
FIRST_JIG = _row(BINS)
LIFT_TO_SET = _row(BINS)
LIFT_TO_JIG = _row(BINS)
SET = _row(BINS)  # One pin set up to the next.
JIG = _row(BINS)
AIM = _row(BINS)  # Hands to the next shot.
AIM_AFTER_SHOT = _row(BINS)  # The same, with no sign of a hand since the last shot.
MISS = _row(BINS)  # Hands to hands, with a miss between that nothing saw.
MISS_AFTER_SHOT = _row(BINS)

# Ways, whose outcomes are no and yes.
LIFTS_FIRST = _row(2)
USES_JIG = _row(2)
JIG_AFTER_LIFTING = _row(2)

# The rest hold only for the lane's sensor that taught them.
THROWS_SPARE = FIRST_OF_LANE = _row(2)
STRAY = _row(BINS)  # Hands to a stray on the lane, with a shot owed.
STRAY_AFTER_SHOT = _row(BINS)
STRAY_BEFORE_FIRST = _row(2)  # Whether a sighting at that time is one.
STRAY_BEFORE_SECOND = _row(2)
HIT_UNSEEN = _row(2)
MISS_UNSEEN = _row(2)
SHOT_LOOK = _row(LOOKS)
STRAY_LOOK = _row(LOOKS)
CELLS = STRAY_LOOK + LOOKS


def pace(row: int, after_shot: int | None = None) -> "Habit":
    """The pause before the step; by another row, if no hand has shown since the last shot."""
    other = row if after_shot is None else after_shot
    return lambda scene: (other if scene.after_shot else row) + scene.pause


def no(row: int) -> "Habit":
    return lambda scene: row


def yes(row: int) -> "Habit":
    return lambda scene: row + 1


def look(row: int) -> "Habit":
    return lambda scene: row + scene.sighting.look


def stray_row(rack: Rack, leaves: tuple[int, ...]) -> int:
    """For whatever is seen after these shots."""
    return STRAY_BEFORE_FIRST if rack.first and not leaves else STRAY_BEFORE_SECOND


def _is_no_stray(scene: Scene) -> int:
    return stray_row(scene.rack, scene.story.leaves)


def _sets_by_hand(scene: Scene) -> int:
    return USES_JIG if scene.deck_is_bare() else LIFTS_FIRST


# What each kind of reading teaches.
_AIM = pace(AIM, after_shot=AIM_AFTER_SHOT)
_WEIGHT = (_AIM, look(SHOT_LOOK), _is_no_stray)
_REACH = pace(BUSY, after_shot=REACH)
_UNSEEN_MISS = (pace(MISS, after_shot=MISS_AFTER_SHOT), yes(MISS_UNSEEN), no(THROWS_SPARE))

SEEN_HIT = _WEIGHT + (no(HIT_UNSEEN),)
BLIND_HIT = (_AIM, yes(HIT_UNSEEN))
SEEN_MISS = _WEIGHT + (no(MISS_UNSEEN),)
IDLE_STRAY = (look(STRAY_LOOK),)
MISLED = IDLE_STRAY + (pace(STRAY, STRAY_AFTER_SHOT), lambda scene: _is_no_stray(scene) + 1)
REACHES = (_REACH,)
SPARE = (look(SHOT_LOOK), yes(THROWS_SPARE))
LIFTS = (_REACH, no(THROWS_SPARE), yes(LIFTS_FIRST))
SETS = (pace(BUSY, after_shot=FIRST_SET), no(THROWS_SPARE), _sets_by_hand)
JIGS = (pace(BUSY, after_shot=FIRST_JIG), no(THROWS_SPARE), yes(USES_JIG))
MISS_LIFTS = _UNSEEN_MISS + (yes(LIFTS_FIRST),)
MISS_SETS = _UNSEEN_MISS + (_sets_by_hand,)
WIDE_LIFTS = SEEN_MISS + (yes(LIFTS_FIRST),)
WIDE_SETS = SEEN_MISS + (_sets_by_hand,)
LIFTS_ON = (pace(LIFT),)
THEN_SETS = (pace(LIFT_TO_SET), no(JIG_AFTER_LIFTING))
THEN_JIGS = (pace(LIFT_TO_JIG), yes(JIG_AFTER_LIFTING))
SETS_ON = (pace(SET),)
JIGS_ON = (pace(JIG),)
