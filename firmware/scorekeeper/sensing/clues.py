"""What a reading is judged by. Each clue looks at the scene, and returns one of its outcomes.

Each rule has its own cost for each outcome. To add a clue, write it and run `shufflebowl fit`.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.scoring.pins import ALL_PINS, NEIGHBOURS, count_pins
from scorekeeper.sensing import habits
from scorekeeper.sensing.lane import COMPANIES, LOOKS, SORTS, WEIGHT
from scorekeeper.sensing.rack import IN_FRONT, pins_behind
from scorekeeper.sensing.scene import Scene
from scorekeeper.sensing.story import (
    BINS,
    CAUSES,
    CROSSED,
    FALLING,
    GATE,
    KIND_OF_MOVE,
    KINDS,
    LIFTING,
    PLACING,
    SENSORS,
    STAGES,
    STATES,
    WAITING,
    bin_of,
)
from scorekeeper.sensing.travel import STRENGTHS
from scorekeeper.ticks import ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Look = Callable[[Scene], int]

# An outcome is `case * bins + bin`. The fit gives neighbouring bins similar costs.
Clue = namedtuple("Clue", ("look", "start", "bins"))


class Clues:
    """Those that are used together."""

    def __init__(self) -> None:
        self.each: list[Clue] = []
        self.size = 0

    def add(self, cases: int, bins: int = 1) -> "Callable[[Look], Look]":
        def add_clue(look: "Look") -> "Look":
            self.each.append(Clue(look, self.size, bins))
            self.size += cases * bins
            return look

        return add_clue

    def cells(self, scene: Scene) -> list[int]:
        return [start + look(scene) for look, start, _ in self.each]


PACE, DECK, LANE, SILENCE = Clues(), Clues(), Clues(), Clues()

# Coarser bins: by the bin of a pause, and by a number of pins from 0 to 10.
_TEMPO = (0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4) + (5,) * 8
_TEMPOS = const(6)  # Under 0.08, 0.3, 0.8, 2.1 and 5.5 s, and slower.
_HOW_MANY = (0, 0, 1, 1, 2, 2, 2, 2, 2, 2, 3)
_HOW_MANY_WENT = (0, 0, 1, 2, 2, 3, 3, 3, 3, 3, 3)
_NONE_ONE_MORE = (0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2)

_LATENESSES = (-24, -12, -6, -3, -1, 1, 3, 6, 12, 24)
_HASTES_MS = (-1000, -300, 0, 300, 600, 1000, 2000, 4000)
_TOGETHER_MS = const(2)  # As when the deck is unplugged, with too few pins on it for settle.py.


# The pause before the step.


@PACE.add(SENSORS)
def _sensor(scene: Scene) -> int:
    return scene.step.sensor


@PACE.add(2, BINS)
def _pause(scene: Scene) -> int:
    return scene.after_shot * BINS + scene.pause


@PACE.add(KINDS, _TEMPOS)
def _pause_by_last_move(scene: Scene) -> int:
    return KIND_OF_MOVE[scene.story.move] * _TEMPOS + _TEMPO[scene.pause]


@PACE.add(_TEMPOS, _TEMPOS)
def _rhythm(scene: Scene) -> int:
    """A shot slows down, where a hand keeps its pace."""
    return _TEMPO[scene.story.pause] * _TEMPOS + _TEMPO[scene.pause]


# The pins.


@DECK.add(3 * 9)
def _disorder(scene: Scene) -> int:
    """How many pins are missing, and how many extra, at which stage of the rack."""
    missing = _NONE_ONE_MORE[count_pins(scene.missing)]
    extra = _NONE_ONE_MORE[count_pins(scene.extra)]
    return 9 * _stage_of_rack(scene) + 3 * missing + extra


@DECK.add(4, 1 + _TEMPOS)
def _order(scene: Scene) -> int:
    """A shot works from front to back, where a hand takes the pins in any order."""
    gone, index = scene.gone(), scene.step.index
    if scene.bit & pins_behind(gone):
        place = 0
    else:
        place = 1 if gone & NEIGHBOURS[index] else 2 if gone & IN_FRONT[index] else 3
    are_together = 0 <= scene.pause_ms < _TOGETHER_MS and count_pins(gone) < 3
    return place * (1 + _TEMPOS) + (0 if are_together else 1 + _TEMPO[scene.pause])


@DECK.add(3 * 2 + 10)
def _which_pin(scene: Scene) -> int:
    """At a full rack, its number. At any other, whether it stood behind another."""
    index = 0 if scene.rack.aims_low else scene.step.index
    if scene.closed == ALL_PINS:
        return 3 * 2 + index
    return 2 * _HOW_MANY[count_pins(scene.closed)] + bool(scene.closed & IN_FRONT[index])


@DECK.add(1 + 2 * 4 * 3)
@SILENCE.add(1 + 2 * 4 * 3)
def _shape(scene: Scene) -> int:
    """If a shot ends here: how many it felled, and whether it stopped short."""
    if scene.story.state != FALLING:
        return 0
    before, leave = scene.played_at(), scene.standing
    fallen = before & ~leave
    at_full_rack = before == ALL_PINS and not scene.rack.aims_low
    ending = 1 + bool(leave & pins_behind(fallen)) if leave else 0
    return 1 + (4 * at_full_rack + _HOW_MANY_WENT[count_pins(fallen)]) * 3 + ending


@DECK.add(CAUSES, _TEMPOS)
def _pause_by_cause(scene: Scene) -> int:
    return scene.story.cause * _TEMPOS + _TEMPO[scene.pause]


# What the lane's sensor saw.


@LANE.add(LOOKS)
def _look(scene: Scene) -> int:
    return scene.sighting.look


@LANE.add(3, len(_LATENESSES) + 1)
def _lateness(scene: Scene) -> int:
    """Of a weight at the gate, of anything else there, or of whatever the deck beam saw."""
    case = 2 if scene.step.sensor != GATE else scene.sighting.sort != WEIGHT
    return case * (len(_LATENESSES) + 1) + bin_of(scene.step.lateness, _LATENESSES)


@LANE.add(2 * STRENGTHS)
def _strength(scene: Scene) -> int:
    return (scene.sighting.sort != WEIGHT) * STRENGTHS + scene.sighting.strength


@LANE.add(2, len(_HASTES_MS) + 1)
def _haste(scene: Scene) -> int:
    """How soon after the last move at the pins the weight set off, or how long before."""
    how_soon = ticks_diff(scene.sighting.passed_ms, scene.story.moved_ms)
    return scene.after_shot * (len(_HASTES_MS) + 1) + bin_of(how_soon, _HASTES_MS)


@LANE.add(COMPANIES)
def _company_before(scene: Scene) -> int:
    return scene.sighting.before


@LANE.add(COMPANIES)
def _company_after(scene: Scene) -> int:
    return scene.sighting.after if scene.step.kind == CROSSED else 0


@LANE.add(4 * 3 * SORTS)
def _sort_by_state(scene: Scene) -> int:
    return (3 * _doing(scene) + _stage_of_rack(scene)) * SORTS + scene.sighting.sort


@LANE.add(2 * 2)
def _trust(scene: Scene) -> int:
    """A deck beam is believed until this table has shown a stray at this stage of a rack."""
    if scene.step.sensor == GATE:
        return 0
    row = habits.stray_row(scene.rack, scene.story.leaves)
    return 1 if scene.seen[row + 1] else 2 + (row == habits.STRAY_BEFORE_FIRST)


# Silence is evidence too: the story has come to this, and nothing more has happened.


@SILENCE.add(2 * STATES, STAGES)
def _silent_state(scene: Scene) -> int:
    return (2 * scene.story.state + scene.over) * STAGES + scene.stage


@SILENCE.add(KINDS, STAGES)
def _silent_move(scene: Scene) -> int:
    return KIND_OF_MOVE[scene.story.move] * STAGES + scene.stage


@SILENCE.add(2 * CAUSES, STAGES)
def _silent_shot(scene: Scene) -> int:
    """Pins that went with no weight seen, and that nobody sets up, were packed away."""
    if scene.story.state != FALLING:
        return 0
    return (2 * scene.story.cause + scene.deck_is_bare()) * STAGES + scene.stage


@SILENCE.add(4 * 8, STAGES)
def _silent_deck(scene: Scene) -> int:
    empty = ALL_PINS & ~scene.closed & ~scene.blind
    if not empty:
        deck = 0
    elif scene.deck_is_bare():
        deck = 1 + min(_HOW_MANY[count_pins(scene.standing or scene.played_at())], 2)
    elif scene.story.state in PLACING:
        deck = 4 + _HOW_MANY_WENT[count_pins(empty)]
    else:
        deck = 7 if scene.extra else 4 + _NONE_ONE_MORE[count_pins(scene.missing)]
    return (8 * _doing(scene) + deck) * STAGES + scene.stage


def _stage_of_rack(scene: Scene) -> int:
    return 2 if scene.over else scene.standing != ALL_PINS


def _doing(scene: Scene) -> int:
    state = scene.story.state
    return 0 if state == WAITING else 1 if state == LIFTING else 2 if state in PLACING else 3
