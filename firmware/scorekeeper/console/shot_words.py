"""The words for inputs, shots and corrections. Players and frames count from 1 in a line."""

from scorekeeper import Refused, const
from scorekeeper.console.syntax import LEVEL, ONE_TO_TEN, lower, numbers, plain
from scorekeeper.games import corrections, dice_play, tally
from scorekeeper.games.rules import TALLY
from scorekeeper.scoring.shot import FOUL
from scorekeeper.sensing.inputs import BEAM, FIRST_BUTTON, GATE_FAR, GATE_NEAR

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

_MOST_SHOTS = const(30)  # More than a frame of any game has.
_PINS = range(11)
_POINTS = range(100)


def pin(console: "Console", text: str) -> "Action":
    number, level = numbers(text, "pin <1 to 10> <0 or 1>", ONE_TO_TEN, LEVEL)
    return _set_input(console, 1 << (number - 1), level)


def beam(console: "Console", text: str) -> "Action":
    (level,) = numbers(text, "beam <0 or 1>", LEVEL)
    return _set_input(console, BEAM, level)


def gate(console: "Console", text: str) -> "Action":
    number, level = numbers(text, "gate <1 or 2> <0 or 1>", range(1, 3), LEVEL)
    return _set_input(console, GATE_NEAR if number == 1 else GATE_FAR, level)


def button(console: "Console", text: str) -> "Action":
    number, level = numbers(text, "button <1 to 5> <0 or 1>", range(1, 6), LEVEL)
    return _set_input(console, FIRST_BUTTON << (number - 1), level)


def roll(console: "Console", text: str) -> "Action":
    (count,) = numbers(text, "roll <0 to 10>", _PINS)
    return lambda: console.scorer.roll(count)


def foul(console: "Console", text: str) -> "Action":
    which = lower(text)
    if which not in ("", "last", "next"):
        raise Refused("expected: foul, foul last or foul next")
    return lambda: console.scorer.foul(which)


def points(console: "Console", text: str) -> "Action":
    side, scored = numbers(
        text, "points <side: 1, 2, or 0 for neither> <points>", range(3), _POINTS
    )
    return lambda: console.scorer.amend(tally.score_round, side - 1 if side else None, scored)


def dice(console: "Console", text: str) -> "Action":
    """A face is one character, so 1563, 1,5,6,3 and 1 5 6 3 are the same dice."""
    parts = lower(text).replace(",", " ").split()
    faces = list(parts[0]) if len(parts) == 1 else parts
    if not 0 < len(faces) <= 10:
        raise Refused("expected: dice <1 to 10 faces>")
    return lambda: console.scorer.amend(dice_play.key_in, faces)


def standing(console: "Console", text: str) -> "Action":
    (number,) = numbers(text, "standing <1 to 10>", ONE_TO_TEN)
    return lambda: console.scorer.mark_pin(number, True)


def fell(console: "Console", text: str) -> "Action":
    (number,) = numbers(text, "fell <1 to 10>", ONE_TO_TEN)
    return lambda: console.scorer.mark_pin(number, False)


def fix(console: "Console", text: str) -> "Action":
    game, parts = console.scorer.game, lower(text).split()
    is_tally = game and game.rules.played_with == TALLY
    if is_tally:
        usage, allowed = "fix <side> <round> <points>", _POINTS
    else:
        usage, allowed = "fix <player> <frame> <the frame's shots, each 0 to 10 or F>", _PINS
    if not 0 < len(parts) - 2 <= _MOST_SHOTS:
        raise Refused("expected: " + usage)
    player, frame = numbers(" ".join(parts[:2]), usage, ONE_TO_TEN, range(1, 1000))
    shots = []
    for part in parts[2:]:
        shots += [FOUL] if part == "f" and not is_tally else numbers(part, usage, allowed)
    return lambda: console.scorer.amend(corrections.fix_frame, player - 1, frame - 1, tuple(shots))


def answer(console: "Console", text: str) -> "Action":
    (choice,) = numbers(text, "answer <the choice's number>", ONE_TO_TEN)
    return lambda: console.scorer.answer(choice - 1)


def _undo(console: "Console") -> None:
    console.undo()  # The protocol prints nothing of what it undid.


def _set_input(console: "Console", bit: int, level: int) -> "Action":
    def act() -> None:
        if bool(console.inputs & bit) != level:
            console.sample(console.inputs ^ bit, console.now_ms)

    return act


miss = plain("miss", lambda console: console.scorer.miss())
undo = plain("undo", _undo)
redo = plain("redo", lambda console: console.redo())
throw = plain("throw", lambda console: console.throw_dice())
add = plain("add", lambda console: console.scorer.amend(dice_play.add))
stop = plain("stop", lambda console: console.scorer.amend(dice_play.stop))
oneless = plain("oneless", lambda console: console.scorer.amend(corrections.take_one_off))
