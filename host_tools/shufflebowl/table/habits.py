"""What a simulated pub's people, deck and sensors get up to, and how often.

Every rate is a guess, as no real table was watched. So an evening draws its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from shufflebowl.table.luck import Luck, Span

_ABSENT, _AT_ITS_MOST = 0.45, 0.03  # Shares of evenings, for each habit.
_RATE_SPREAD = 3  # On the other evenings, it is up to this many times more or less common.


class Group(StrEnum):
    """Habits that are left out of a fit together, to see how the referee does without them."""

    SETTING = "setting"
    HANDLING = "handling"
    THROWING = "throwing"
    LANE = "lane"
    DECK = "deck"
    GATE_NOISE = "gate noise"
    SWITCH_NOISE = "switch noise"
    MEDDLING = "meddling"


SETTING, HANDLING, THROWING, LANE, DECK, GATE_NOISE, SWITCH_NOISE, MEDDLING = Group


class Habit(Enum):
    """Its group, its usual and its greatest chance whenever it could happen, and what happens."""

    WALKS_DOWN = SETTING, 0.3, 1, "Someone walks down to the pins"
    POUNCES = SETTING, 0.05, 0.5, "Someone reaches in as soon as the pins stop"
    LEAVES_FALLEN = SETTING, 0.1, 1, "Someone leaves the fallen pins lying"
    SWIPES = SETTING, 0.05, 1, "Someone swipes the rest over"
    LIFTS_FIRST = SETTING, 0.3, 1, "Someone lifts every pin first"
    JIG = SETTING, 0.15, 1, "Someone uses the jig"
    JIG_CATCHES = SETTING, 0.1, 0.5, "The jig catches some pins as it is lifted"
    MANY_HANDS = SETTING, 0.1, 1, "Several hands set up at once"
    ROW_BY_ROW = SETTING, 0.3, 1, "Someone sets up from the back row forwards"
    BOUNCES = SETTING, 0.3, 1, "A pin bounces as it is put down"
    PAUSES = SETTING, 0.03, 0.1, "Someone pauses in setting up"
    WANDERS_OFF = SETTING, 0.002, 0.01, "Someone wanders off with the rack half set"
    PACKS_UP = SETTING, 0.05, 0.3, "Someone packs the pins away"

    DRAGS = HANDLING, 0.05, 0.3, "Someone drags a pin over a spot"
    BRUSHES = HANDLING, 0.1, 0.5, "Someone brushes a pin"
    KNOCKS = HANDLING, 0.03, 0.15, "Someone knocks a pin over"
    KNOCKS_SEVERAL = HANDLING, 0.005, 0.03, "Someone's sleeve knocks several pins over"
    STRAIGHTENS = HANDLING, 0.15, 1, "Someone straightens a pin"
    FIDGETS = HANDLING, 0.02, 0.3, "Someone turns pin after pin on its spot"
    LIFTS_IN_THE_WAY = HANDLING, 0.04, 0.3, "Someone lifts pins that are in the way"
    WRONG_SPOT = HANDLING, 0.01, 0.05, "Someone puts a pin back on the wrong spot at first"
    SETS_UP_TOO_SOON = HANDLING, 0.02, 0.1, "Someone sets up too soon"
    WIPES_BASES = HANDLING, 0.02, 0.1, "Someone wipes the pins' bases"
    LEAVES_OFF_SPOT = HANDLING, 0.02, 0.1, "Someone leaves a pin off its spot"
    MISSES_SWITCH = HANDLING, 0.005, 0.03, "Someone shoots at a pin that is beside its switch"
    LIFTS_DECK = HANDLING, 0.001, 0.005, "Someone unplugs the deck, and plugs it in again"
    BUMPS = HANDLING, 0.03, 0.2, "Someone bumps the table"

    GUTTERS = THROWING, 0.05, 0.25, "Someone gutters early"
    STOPS_SHORT = THROWING, 0.01, 0.05, "A weight stops short of the deck"
    LAGS = THROWING, 0.03, 0.2, "Someone lags a weight"
    HURLS = THROWING, 0.03, 0.5, "Someone hurls a weight"
    KEEPS_ONE_AIM = THROWING, 0.15, 1, "Someone keeps one aim"
    SHOOTS_AT_ONCE = THROWING, 0.06, 0.5, "Someone shoots at once"
    FOLLOWS_THROUGH = THROWING, 0.1, 1, "Someone follows through into the gate"
    PUSHES_THROUGH = THROWING, 0.03, 0.5, "Someone's fingers are on the weight in the gate"
    CARRIES = THROWING, 0.03, 0.5, "Someone lets go only past the gate"
    LEANS_IN_GATE = THROWING, 0.01, 0.25, "Someone shoots with the other hand in a beam"
    FEELS_POWDER = THROWING, 0.05, 0.5, "Someone feels the powder with a weight"
    WARMS_UP = THROWING, 0.04, 0.2, "Someone warms up during setting up"
    SPARE_WEIGHT = THROWING, 0.05, 0.3, "Someone throws a spare weight"
    GOES_TO_BAR = THROWING, 0.02, 0.1, "Someone goes to the bar"
    PRESSES_MISS = THROWING, 0.05, 1, "Someone presses Miss, needed or not"

    RETURNS_SETTING = LANE, 0.3, 1, "Someone slides the weights back during setting up"
    RETURNS_AFTER = LANE, 0.35, 1, "Someone slides the weights back from a full rack"
    RETURNS_BETWEEN = LANE, 0.1, 1, "Someone slides a weight back in mid-frame"
    RETURNS_TOUCHING = LANE, 0.03, 0.5, "Someone slides two weights back as one"
    RETURNS_TOO_HARD = LANE, 0.03, 0.15, "Someone sends a weight back too hard"
    WIPES = LANE, 0.03, 0.2, "Someone wipes the lane"
    POWDERS = LANE, 0.01, 0.05, "Someone powders the lane"
    REACHES_THROUGH = LANE, 0.04, 0.3, "Someone reaches through the gate"
    LEANS_OVER_DECK = LANE, 0.15, 1, "Someone leans over the deck"
    GLASS_IN_GATE = LANE, 0.01, 0.05, "Someone stands a glass in the gate"

    WOBBLES = DECK, 0.08, 0.3, "A pin wobbles"
    TOPPLES_LATE = DECK, 0.005, 0.03, "A pin teeters, and topples late"
    HESITATES = DECK, 0.04, 0.3, "A pin teeters before it fells the rest"
    FALLS_BACK = DECK, 0.04, 0.3, "A falling pin swings back over its own spot"
    WEIGHT_REBOUNDS = DECK, 0.05, 0.4, "The weight rebounds from the backstop"
    PIN_REBOUNDS = DECK, 0.02, 0.1, "A pin rebounds from the backstop and fells another"
    CLINGS = DECK, 0.05, 0.4, "A fallen pin clings to the weight"
    ROLLS = DECK, 0.03, 0.2, "A fallen pin rolls over a spot"
    LIES_ON_SPOT = DECK, 0.003, 0.02, "A fallen pin comes to rest on a switch"
    SLIDES = DECK, 0.005, 0.1, "A pin slides on the powder"

    WIDE_BEAMS = GATE_NOISE, 1, 1, "The beams are some millimetres wide"
    GLINT = GATE_NOISE, 0.05, 0.6, "Light glances off something in a beam"
    UNSEEN = GATE_NOISE, 0.005, 0.05, "A beam misses something altogether"
    BEAM_CHATTER = GATE_NOISE, 0.05, 1, "A beam chatters at an edge"
    BEAM_JITTER = GATE_NOISE, 0.5, 1, "A beam's edge comes late"
    DROP_OUT = GATE_NOISE, 0.01, 0.2, "A beam drops out"  # These four are for each second.
    GATE_JOLTED = GATE_NOISE, 0.001, 0.01, "Both beams drop out together"
    DAZZLED = GATE_NOISE, 0.0001, 0.001, "Stray light blinds the gate"
    BEAM_COVERED = GATE_NOISE, 0.00003, 0.0003, "Something is left in a beam during play"

    SWITCH_BOUNCE = SWITCH_NOISE, 0.3, 1, "A switch bounces"
    SWITCH_JITTER = SWITCH_NOISE, 0.3, 1, "A switch's edge comes late"
    CROSSTALK = SWITCH_NOISE, 0.01, 0.1, "A moving magnet works the next switch"
    FLICKER = SWITCH_NOISE, 0.005, 0.1, "A switch flickers"  # These three are for each second.
    SPIKE = SWITCH_NOISE, 0.0005, 0.005, "Interference opens every switch"
    LOOSE_WIRE = SWITCH_NOISE, 0.0003, 0.01, "A loose wire opens one switch"

    MEDDLES_WITH_PINS = MEDDLING, 0.02, 0.1, "Someone lifts pins and puts them back"
    MEDDLES_WITH_SPOTS = MEDDLING, 0.02, 0.1, "Someone covers empty spots"
    MEDDLES_WITH_BEAMS = MEDDLING, 0.03, 0.2, "Someone breaks the beams"

    __hash__ = object.__hash__  # Far quicker than an Enum's own, and each edge looks up several.

    def __init__(self, group: Group, usual: float, most: float, what: str) -> None:
        self.group, self.usual, self.most, self.what = group, usual, most, what


@dataclass(frozen=True, eq=False)
class Habits:
    """One evening's. The defaults are careful players beside the pins, and perfect sensors."""

    chances: Mapping[Habit, float] = field(default_factory=dict)
    pace_spread: float = 1  # Each pace is up to this many times slower or quicker all evening.
    reach_ms: Span = (800, 4000)
    place_ms: Span = (300, 2000)
    aim_ms: Span = (4000, 15_000)


def draw_habits(seed: int, without: Group | None = None, forced: Group | None = None) -> Habits:
    """A pub that nobody has studied. It has no habit of one group, or all those of another."""
    luck = Luck(f"habits {seed}")
    chances = {}
    for habit in Habit:
        is_absent = luck.happens(_ABSENT) and habit.group is not forced
        chance = min(habit.most, habit.usual * luck.factor(_RATE_SPREAD))
        if luck.happens(_AT_ITS_MOST):
            chance = habit.most
        if not is_absent and habit.group is not without:
            chances[habit] = chance
    return Habits(chances, pace_spread=2)


def _usually(names: str) -> Habits:
    return Habits({Habit[name]: Habit[name].usual for name in names.split()})


_PLAIN = """WALKS_DOWN LIFTS_FIRST JIG BOUNCES PAUSES DRAGS BRUSHES KNOCKS STRAIGHTENS BUMPS
    GOES_TO_BAR RETURNS_SETTING LEANS_OVER_DECK WOBBLES"""
_ROUGH = """PACKS_UP GUTTERS LAGS KEEPS_ONE_AIM SHOOTS_AT_ONCE FOLLOWS_THROUGH SPARE_WEIGHT
    RETURNS_AFTER RETURNS_BETWEEN WIPES POWDERS REACHES_THROUGH"""

# Crowds that are the same every evening, for the simulator's page and for tests.
CAREFUL, PLAIN, ROUGH = Habits(), _usually(_PLAIN), _usually(f"{_PLAIN} {_ROUGH}")
CROWDS = {"careful": CAREFUL, "plain": PLAIN, "rough": ROUGH}
