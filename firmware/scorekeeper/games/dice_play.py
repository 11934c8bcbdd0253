"""Plays any dice game on the card. Its own rules are the module named after it.

`game.dice` holds the generator's three numbers (0 until seeded), then the latest throw: its player,
frame and shot, and the character code of each face. A throw is believed only while the card agrees
with it, so undo and corrections need know nothing of dice.
"""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.games import chance
from scorekeeper.games.catalogue import all_rules
from scorekeeper.games.game import DICE_ON_THE_TABLE, Game
from scorekeeper.scoring.shot import COUNT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.games.chance import Pick

# `shot` counts from 0 within the frame. A space among the `faces` is a die that was set aside.
Throw = namedtuple("Throw", ("who", "frame", "shot", "faces"))

_GENERATOR_NUMBERS = const(3)
_FEWEST_THROW_NUMBERS = const(4)  # With one die.


def rules_of(game: Game) -> "Any":
    """The game's module."""
    if game.rules.dice is None:
        names = [rules.name for rules in all_rules() if rules.dice]
        raise Refused("this game has no dice; start one of " + ", ".join(names))
    return game.rules.dice


def throw(game: Game, seed: int) -> None:
    """The console rolls. `seed` matters only to a game's first throw."""
    rules, place = rules_of(game), game.next_place()
    if is_open(game):
        raise Refused("the dice are on the table; add a die or stop")
    latest = _latest_throw(game)
    earlier = latest.faces if latest and (latest.who, latest.frame) == place else ""
    generator = _generator(game) if is_seeded(game) else chance.seeded(seed)
    faces = rules.roll(_picker(generator), game.read(*place), earlier)
    _land(game, generator, faces, may_wait=True)


def add(game: Game) -> None:
    faces, generator = _open_faces(game), _generator(game)
    faces += _picker(generator)(rules_of(game).FACES)
    _land(game, generator, faces, may_wait=True)


def stop(game: Game) -> None:
    _land(game, _generator(game), _open_faces(game), may_wait=False)


def key_in(game: Game, keyed: list[str]) -> None:
    """One whole shot of real dice. It replaces any of the console's that are on the table."""
    faces = rules_of(game).FACES
    for face in keyed:
        if len(face) != 1 or face not in faces:
            raise Refused("no die shows '%s'; the faces are %s" % (face[:12], " ".join(faces)))
    _land(game, _generator(game), "".join(keyed), may_wait=False)


def next_faces(game: Game, keyed: list[str]) -> tuple[str, bool]:
    """While keying in: what the next die may show, and whether the dice so far make a shot."""
    rules, frame, faces = rules_of(game), game.read(*game.next_place()), "".join(keyed)
    more = rules.FACES if len(faces) < rules.most_dice(faces, frame) else ""
    try:
        rules.score(faces, frame)
    except Refused:
        return more, False
    return more, True


def is_seeded(game: Game) -> bool:
    return all(_generator(game))


def is_open(game: Game) -> bool:
    """Whether dice are on the table that have not been scored."""
    latest = _latest_throw(game)
    if not latest or game.turn != (latest.who, latest.frame):
        return False
    if latest.shot != len(game.shots(latest.who, latest.frame)):
        return False
    for step in reversed(game.history):
        if step == DICE_ON_THE_TABLE or isinstance(step, int):
            return step == DICE_ON_THE_TABLE
    return False


def describe(game: Game) -> dict:
    """The dice to show: those on the table, or those of the latest shot."""
    rules, latest = rules_of(game), _latest_throw(game)
    view = {"faces": [], "green": None, "player": None, "count": 0, "sums": [], "note": ""}
    view["open"] = is_waiting = is_open(game)
    if is_waiting:
        view["actions"] = ["add", "stop"]
    else:
        view["actions"] = ["throw"] if game.turn else []
    if latest:
        place, faces = (latest.who, latest.frame), latest.faces.replace(" ", "")
        shots = game.shots(*place)
        is_latest = game.latest_place() == place and game.last_played(latest.who) == latest.frame
        try:
            frame = game.read(latest.who, latest.frame, shots[: latest.shot])
            shot = rules.score(faces, frame)
            if is_waiting or (is_latest and shots[latest.shot :] == (shot,)):
                view.update(rules.explain(faces, frame))
                view.update(faces=list(faces), player=latest.who + 1, count=shot & COUNT)
        except Refused:
            pass  # A correction has changed the pins that they were thrown at.
    view["felled"] = [each["pin"] for each in view["sums"]]
    return view


def _land(game: Game, generator: list[int], faces: str, may_wait: bool) -> None:
    rules = rules_of(game)
    who, index = game.next_place()
    shot = rules.score(faces.replace(" ", ""), game.read(who, index))  # Refuses before any change.
    codes = [ord(face) for face in faces]
    game.dice = generator + [who, index, len(game.shots(who, index))] + codes
    game.history[:] = [step for step in game.history if step != DICE_ON_THE_TABLE]
    game.undone = []
    if may_wait and hasattr(rules, "may_add") and rules.may_add(faces):
        game.remember(DICE_ON_THE_TABLE)
    else:
        game.play(shot)


def _open_faces(game: Game) -> str:
    rules = rules_of(game)
    game.next_place()
    if not hasattr(rules, "may_add"):
        raise Refused("in this game a throw is a whole shot, with no die to add")
    latest = _latest_throw(game)
    if not latest or not is_open(game):
        raise Refused("no dice are on the table; throw first")
    return latest.faces


def _generator(game: Game) -> list[int]:
    return (game.dice + [0] * _GENERATOR_NUMBERS)[:_GENERATOR_NUMBERS]


def _latest_throw(game: Game) -> Throw | None:
    numbers = game.dice[_GENERATOR_NUMBERS:]
    if len(numbers) < _FEWEST_THROW_NUMBERS:
        return None
    who, frame, shot, *codes = numbers
    known = [ord(face) for face in rules_of(game).FACES + " "]  # The codes came from a file.
    faces = "".join([chr(code) for code in codes if code in known])
    return Throw(who, frame, shot, faces) if who < len(game.players) else None


def _picker(generator: list[int]) -> "Pick":
    return lambda choices: choices[chance.pick(generator, len(choices))]
