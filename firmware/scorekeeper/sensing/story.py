"""The records that the referee reasons with.

A step is one thing that the sensors saw. A story is one reading of every step since the rack was
last full: a hypothesis, of which a beam search keeps the likeliest few.
"""

from collections import namedtuple

# Kinds of step.
OPENED = 0
CLOSED = 1
CROSSED = 2  # Something was seen on the lane, and has had time to reach the pins.
RESET = 3  # Switches that are not trusted have changed, which tells nothing of the play.
FOLLOWED = 4  # To the rules, an opening that follows a shot's last too closely to be a hand's.
EVENTS = 5

# What is watching the lane.
NO_SENSOR = 0
DECK_BEAM = 1
GATE = 2
SENSORS = 3

# The edges of the bins of a pause, and of the stages of a silence.
PAUSES_MS = (20, 40, 80, 150, 300, 520, 800, 1100, 1500, 2100, 2600, 3300, 4200, 5500, 7000, 9000,
             12_000, 16_000, 22_000, 30_000, 45_000)  # fmt: skip
BINS = len(PAUSES_MS) + 1
SILENCES_MS = (1400, 2650, 5000, 12_000, 30_000)
STAGES = len(SILENCES_MS) + 1

Step = namedtuple(
    "Step",
    (
        "kind",
        "index",  # Of the switch, from 0.
        "began_ms",  # The switch's first edge, or when a weight was due at the pins.
        "at_ms",  # The last edge: silence counts from here.
        "closed",  # The switches after it.
        "sensor",
        "sighting",  # What crossed, or what was due at the pins about then, or None. See lane.py.
        "lateness",  # Of the switch's edge, in quarters of the sighting's slack.
    ),
)

# States of a story.
WAITING = 0  # People are clearing up, or aiming.
MISSED = 1
FALLING = 2
SWEEPING = 3  # A spare weight is felling what was left.
LIFTING = 4  # The pins that were left are being taken off.
SETTING = 5
JIGGING = 6  # Setting up all ten at once.
NEXT_RACK = 7  # Play has gone on at a rack that was never seen to be set up.
STATES = 8

IN_PLAY = (WAITING, MISSED, FALLING)
PLACING = (SETTING, JIGGING)
CLEARING = (LIFTING,) + PLACING

# Moves: what a story takes a step for.
HIT = 0  # The first pin of a shot.
UNSEEN_HIT = 1  # The same, with no weight seen.
LATE_HIT = 2  # The same, after the weight had been taken for a miss.
FELL = 3  # One more pin of the shot.
CAME_BACK = 4  # It only wobbled.
SLID = 5  # A pin stopped on another's spot.
PASSED_OVER = 6  # A fallen pin did.
MISS = 7
GUTTERED = 8  # A miss so plain that hands were ending the rack as the weight was due.
ARRIVED = 9  # The weight of a shot that the story has already.
STRAY = 10  # Not a shot: a weight on its way back, a cloth or an arm.
UPSET = 11  # A hand took a standing pin off its spot,
STOOD = 12  # and stood it there again.
COVERED = 13  # Something was put on an empty spot,
UNCOVERED = 14  # and taken off again.
RESPOTTED = 15  # A pin that slid was put back on its spot.
CARRIED_BACK = 16  # The same, from another pin's spot.
SWEPT = 17  # A pin went by a spare weight.
LIFTED = 18
SET_UP = 19
JIGGED = 20
PLAYED_ON = 21  # The first sign of the next rack's first shot.
WENT_ON = 22  # Any later sign of it.
LAY_THERE = 23  # A pin that is cleared away had fallen, but on its switch.

FIRST_PINS = (HIT, UNSEEN_HIT, LATE_HIT, PLAYED_ON)
BY_WEIGHT = set(FIRST_PINS + (FELL, CAME_BACK, SLID, PASSED_OVER, MISS, SWEPT, WENT_ON))
ON_THE_LANE = (ARRIVED, STRAY)  # The next pause does not count from these.

_ALIKE = (
    FIRST_PINS,
    (FELL, SWEPT, WENT_ON),
    (CAME_BACK, SLID, PASSED_OVER),
    (MISS, GUTTERED),
    (UPSET, LIFTED),
    (STOOD, UNCOVERED),
    (COVERED,),
    (RESPOTTED, CARRIED_BACK, LAY_THERE),
    (SET_UP, JIGGED),
)
KINDS = len(_ALIKE)
KIND_OF_MOVE = {move: kind for kind, moves in enumerate(_ALIKE) for move in moves}

# What made a story's latest shot.
BY_SEEN_WEIGHT, BY_OTHER_THING, UNSEEN, UNWATCHED = 0, 1, 2, 3
CAUSES = 4

Story = namedtuple(
    "Story",
    (
        "cost",  # How unlikely it is, as in odds.py. It comes first, so that stories sort by it.
        "state",
        "leaves",  # The pins left by each shot.
        "move",  # The latest at the pins,
        "moved_ms",  # when it came,
        "pause",  # and the bin of the pause before it.
        "claimed",  # The number of the latest sighting that the story has explained.
        "cause",
        "rules",  # The number of each step's rule, as bytes.
        "habits",  # The cells of habits.py that it would teach.
    ),
)

STEPS_KEPT = 40


def new_story(state: int, leaves: tuple[int, ...], move: int, at_ms: int, claimed: int) -> Story:
    return Story(0, state, leaves, move, at_ms, 0, claimed, UNWATCHED, b"", ())


def last_moved(story: Story, move: int, at_ms: int) -> Story:
    cost, state, leaves, _, _, *rest = story
    return Story(cost, state, leaves, move, at_ms, *rest)


def bin_of(value: int, edges: "tuple[int, ...] | list[int]") -> int:
    """How many of these rising edges the value has reached."""
    low, high = 0, len(edges)
    while low < high:
        middle = (low + high) >> 1
        if value >= edges[middle]:
            low = middle + 1
        else:
            high = middle
    return low
