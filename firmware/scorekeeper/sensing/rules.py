"""Every way to read a step. Each rule that fits is tried, so their order means nothing.

To add one, write its line here and its condition in scene.py, and run `shufflebowl fit`.
"""

from collections import namedtuple  # noqa: I001

from scorekeeper.sensing import clues, habits as h
from scorekeeper.sensing.scene import Scene as If
from scorekeeper.sensing.story import (
    ARRIVED, CAME_BACK, CARRIED_BACK, CLEARING, CLOSED, COVERED, CROSSED, EVENTS, FALLING, FELL,
    FOLLOWED, GUTTERED, HIT, IN_PLAY, JIGGED, JIGGING, LATE_HIT, LAY_THERE, LIFTED, LIFTING, MISS,
    MISSED, NEXT_RACK, OPENED, PASSED_OVER, PLACING, PLAYED_ON, RESPOTTED, SETTING, SET_UP, SLID,
    SENSORS, STATES, STOOD, STRAY, SWEEPING, SWEPT, UNCOVERED, UNSEEN_HIT, UPSET, WAITING,
    WENT_ON, Story,
)  # fmt: skip

_ANY = tuple(range(STATES))
_AT_REST = IN_PLAY + (SWEEPING,)
_SET_OR_NOT = IN_PLAY + PLACING
_SAME = None

# The groups of clues that judge a reading. One that is judged by the lane explains the sighting.
_PACE = (clues.PACE,)
_DECK = (clues.PACE, clues.DECK)
_LANE = (clues.PACE, clues.DECK, clues.LANE)
_AWAY = (clues.PACE, clues.LANE)  # For what never comes to the pins.
_LOOK = (clues.LANE,)

# fmt: off
_TABLE = (
    # States      Event     Condition              Move          Next state Clues  Habits
    # Shots.
    (IN_PLAY,     OPENED,   If.weight_may_hit,     HIT,          FALLING,   _LANE, h.SEEN_HIT),
    (IN_PLAY,     OPENED,   If.may_be_hit,         UNSEEN_HIT,   FALLING,   _DECK, h.BLIND_HIT),
    ((MISSED,),   OPENED,   If.weight_may_be_late, LATE_HIT,     FALLING,   _DECK, ()),
    ((FALLING,),  FOLLOWED, If.always,             FELL,         FALLING,   _DECK, ()),
    ((FALLING,),  OPENED,   If.may_fall,           FELL,         FALLING,   _DECK, ()),
    ((FALLING,),  CLOSED,   If.was_just_hit,       CAME_BACK,    FALLING,   _DECK, ()),
    ((FALLING,),  CLOSED,   If.neighbour_went,     SLID,         FALLING,   _DECK, ()),
    ((FALLING,),  CLOSED,   If.was_empty,          PASSED_OVER,  FALLING,   _PACE, ()),
    # The lane.
    (_ANY,        CROSSED,  If.weight_is_known,    ARRIVED,      _SAME,     (),    ()),
    (IN_PLAY,     CROSSED,  If.may_be_miss,        MISS,         MISSED,    _LANE, h.SEEN_MISS),
    (IN_PLAY,     CROSSED,  If.comes_in_play,      STRAY,        _SAME,     _LANE, h.MISLED),
    (_ANY,        CROSSED,  If.comes_out_of_play,  STRAY,        _SAME,     _AWAY, h.IDLE_STRAY),
    (_ANY,        CROSSED,  If.comes_in_a_crowd,   STRAY,        _SAME,     _LOOK, h.IDLE_STRAY),
    # Hands, with play going on.
    (IN_PLAY,     OPENED,   If.pin_stands,         UPSET,        WAITING,   _DECK, ()),
    (IN_PLAY,     CLOSED,   If.pin_stands,         STOOD,        WAITING,   _DECK, ()),
    (IN_PLAY,     CLOSED,   If.pin_is_down,        COVERED,      WAITING,   _DECK, ()),
    (IN_PLAY,     OPENED,   If.pin_is_down,        UNCOVERED,    WAITING,   _DECK, ()),
    (IN_PLAY,     CLOSED,   If.may_have_slid,      RESPOTTED,    WAITING,   _DECK, h.REACHES),
    (IN_PLAY,     CLOSED,   If.may_have_swapped,   CARRIED_BACK, WAITING,   _DECK, ()),
    (IN_PLAY,     OPENED,   If.may_have_lain,      LAY_THERE,    WAITING,   _DECK, h.REACHES),
    # The end of the rack.
    (_AT_REST,    OPENED,   If.weight_is_spare,    SWEPT,        SWEEPING,  _LANE, h.SPARE),
    ((SWEEPING,), OPENED,   If.pins_still_move,    SWEPT,        SWEEPING,  _PACE, ()),
    ((SWEEPING,), CLOSED,   If.pins_still_move,    SWEPT,        SWEEPING,  _PACE, ()),
    (_AT_REST,    OPENED,   If.rack_is_over,       LIFTED,       LIFTING,   _DECK, h.LIFTS),
    (_AT_REST,    CLOSED,   If.rack_is_over,       SET_UP,       SETTING,   _DECK, h.SETS),
    (_AT_REST,    CLOSED,   If.over_and_bare,      JIGGED,       JIGGING,   _PACE, h.JIGS),
    (IN_PLAY,     OPENED,   If.may_clear_a_miss,   LIFTED,       LIFTING,   _DECK, h.MISS_LIFTS),
    (IN_PLAY,     CLOSED,   If.may_have_missed,    SET_UP,       SETTING,   _DECK, h.MISS_SETS),
    (IN_PLAY,     OPENED,   If.weight_went_wide,   GUTTERED,     LIFTING,   _LANE, h.WIDE_LIFTS),
    (IN_PLAY,     CLOSED,   If.weight_went_wide,   GUTTERED,     SETTING,   _LANE, h.WIDE_SETS),
    # Setting up.
    ((LIFTING,),  OPENED,   If.always,             LIFTED,       LIFTING,   _DECK, h.LIFTS_ON),
    ((LIFTING,),  CLOSED,   If.always,             SET_UP,       SETTING,   _DECK, h.THEN_SETS),
    ((LIFTING,),  CLOSED,   If.deck_is_bare,       JIGGED,       JIGGING,   _PACE, h.THEN_JIGS),
    (PLACING,     CLOSED,   If.always,             SET_UP,       SETTING,   _PACE, h.SETS_ON),
    ((JIGGING,),  CLOSED,   If.is_with_the_last,   JIGGED,       JIGGING,   _PACE, h.JIGS_ON),
    (PLACING,     OPENED,   If.always,             UPSET,        SETTING,   _DECK, ()),
    (PLACING,     OPENED,   If.weight_warms_up,    SWEPT,        SWEEPING,  _LANE, ()),
    # Ways out, so that no state is a trap.
    (CLEARING,    CLOSED,   If.leave_is_back,      STOOD,        WAITING,   _PACE, ()),
    (CLEARING,    OPENED,   If.leave_is_back,      UNCOVERED,    WAITING,   _PACE, ()),
    (_SET_OR_NOT, OPENED,   If.weight_at_new_rack, PLAYED_ON,    NEXT_RACK, _LANE, ()),
    (_SET_OR_NOT, OPENED,   If.looks_set_up,       PLAYED_ON,    NEXT_RACK, _DECK, ()),
    (_SET_OR_NOT, CROSSED,  If.weight_at_new_rack, PLAYED_ON,    NEXT_RACK, _AWAY, ()),
    ((NEXT_RACK,), OPENED,  If.always,             WENT_ON,      NEXT_RACK, _DECK, ()),
    ((NEXT_RACK,), CLOSED,  If.always,             WENT_ON,      NEXT_RACK, _PACE, ()),
)
# fmt: on

# `start` is where its costs begin in fitted.py. Those of a silence come last, for each sensor.
Rule = namedtuple("Rule", ("number", "condition", "move", "then", "clues", "habits", "start"))
RULES: list[Rule] = []
RULES_FOR: list[list[Rule]] = [[] for _ in range(STATES * EVENTS)]  # By EVENTS * state + event.
SILENCE_START = 0

for _states, _event, _condition, _move, _then, _clues, _habits in _TABLE:
    RULES.append(Rule(len(RULES), _condition, _move, _then, _clues, _habits, SILENCE_START))
    SILENCE_START += sum([each.size for each in _clues])
    for _state in _states:
        RULES_FOR[EVENTS * _state + _event].append(RULES[-1])
COSTS = SILENCE_START + SENSORS * clues.SILENCE.size
del _TABLE  # The heap need not hold it twice.


def moves_of(story: Story) -> list[int]:
    return [RULES[number].move for number in story.rules]
