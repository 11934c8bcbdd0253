"""The words that start a game, set its options, and change who plays."""

from scorekeeper import Refused, const
from scorekeeper.console.syntax import (
    ANY_NUMBER,
    LEVEL,
    ONE_TO_TEN,
    first_and_rest,
    lower,
    numbers,
    plain,
)
from scorekeeper.games import options, turns
from scorekeeper.games.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

_POINTS = range(100_000)


class Offer:
    """A game from the waiting list, which one press starts. Whoever offers it gives its number."""

    def __init__(self, number: int, game: Game) -> None:
        self.number = number
        self.game = game
        self.taken = False


def new(console: "Console", text: str) -> "Action":
    game = _read_game(text)
    return lambda: console.start(game)


def start(console: "Console", text: str) -> "Action":
    game = _read_game_with_options(text)
    return lambda: console.start(game)


def take(console: "Console", text: str) -> "Action":
    game = _read_game_with_options(text)

    def start_if_free() -> None:
        if not console.is_free():
            raise Refused("the table is not free; wait for the last game to be final")
        console.start(game)

    return start_if_free


def offer(console: "Console", text: str) -> "Action":
    def show(new: Offer | None) -> None:
        if new or console.offer:
            console.offer = new
            console.touch()

    def make_offer() -> None:
        """A host repeats its offer in case of a restart, so one that was taken stays taken."""
        old = console.offer
        if not (old and old.taken and old.number == number):
            console.require_names_allowed(game)
            show(Offer(number, game))

    if lower(text) == "off":
        return lambda: show(None)
    first, rest = first_and_rest(text)
    (number,) = numbers(first, "offer <number> <as for start>, or offer off", ANY_NUMBER)
    game = _read_game_with_options(rest)
    return make_offer


def option(console: "Console", text: str) -> "Action":
    name, values = _read_option(text)
    return lambda: console.scorer.amend(options.set_option, name, *values)


def join(console: "Console", text: str) -> "Action":
    return lambda: console.join(text)


def seat(console: "Console", text: str) -> "Action":
    listed, name = _listed_before_colon(text, "seat <options, with commas between> : <name>")
    chosen = [_read_option(each) for each in listed]
    for option, values in chosen:
        if option not in ("notap", "handicap", "team") or len(values) != 1:
            raise Refused("a newcomer's options are notap, handicap and team, each with one number")

    def join_with_options(game: Game) -> None:
        console.require_allowed([name])
        history = game.history[:]
        turns.join(game, name)
        try:
            for option, (value,) in chosen:
                options.set_option(game, option, len(game.players), value)
        except Refused:
            game.undo()
            game.history = history
            raise

    return lambda: console.scorer.amend(join_with_options)


def drop(console: "Console", text: str) -> "Action":
    (player,) = numbers(text, "drop <player>", ONE_TO_TEN)
    return lambda: console.scorer.amend(turns.drop, player - 1)


def back(console: "Console", text: str) -> "Action":
    (player,) = numbers(text, "back <player>", ONE_TO_TEN)
    return lambda: console.scorer.amend(turns.come_back, player - 1)


def _renaming(word: str, is_substitute: bool | None) -> "Callable[[Console, str], Action]":
    def read(console: "Console", text: str) -> "Action":
        number, name = first_and_rest(text)
        (player,) = numbers(number, word + " <player> <name>", ONE_TO_TEN)
        return lambda: console.rename(player - 1, name, is_substitute)

    return read


def pass_frame(console: "Console", text: str) -> "Action":
    (count,) = numbers(text or "1", "pass [<frames: 1 or 2>]", range(1, 3))
    return lambda: console.scorer.amend(turns.pass_frame, count)


def _read_game_with_options(text: str) -> Game:
    """These options are for this game only, unless `remember 1` is among them."""
    usage = "start <options, with commas between> : <game> <names>"
    listed, rest = _listed_before_colon(text, usage)
    game, remember = _read_game(rest), False
    for each in listed:
        name, value = first_and_rest(each)
        if lower(name) == "remember":
            (remember,) = numbers(value, "remember <0 or 1>", LEVEL)
        elif lower(name) == "ticket":
            options.give_ticket(game, lower(value.strip()))
        elif lower(name) == "teamname":
            team, team_name = first_and_rest(value)
            (team,) = numbers(team, "teamname <1 or 2> <name>", range(1, 3))
            options.name_team(game, team, team_name)
        elif lower(name) == "headstart":
            usage = "headstart <1 or 2> <points in each game> <points brought forward>"
            options.give_head_start(game, *numbers(value, usage, range(1, 3), _POINTS, _POINTS))
        elif lower(name) == "blind":
            usage = "blind <player> <points in each game that they miss>"
            options.give_blind(game, *numbers(value, usage, ONE_TO_TEN, _POINTS))
        else:
            name, values = _read_option(each)
            options.set_option(game, name, *values)
    if not remember:
        for player in game.players:
            player.options_to_remember = ()
    return game


def _passes(console: "Console") -> dict:
    """What `pass` and `pass 2` would do, or null for one that would be refused."""
    described = []
    for count in (1, 2):
        try:
            described.append(turns.describe_pass(console.scorer.current_game(), count))
        except Refused:
            described.append(None)
    return {"passes": described}


def _read_game(text: str) -> Game:
    kind, names = first_and_rest(text)
    return Game(lower(kind), names.split(",") if names else [])


def _read_option(text: str) -> tuple[str, list[int]]:
    name, *parts = lower(text).split() or [""]
    if len(parts) > 2:
        raise Refused("expected: option <name> [player] <value>")
    usage = "option <name> [player] <value>, in whole numbers"
    return name, [numbers(part, usage, range(10_000))[0] for part in parts]


def _listed_before_colon(text: str, usage: str) -> tuple[list[str], str]:
    listed, colon, rest = text.partition(":")
    if not colon:
        raise Refused("expected: " + usage)
    return [each for each in listed.split(",") if each.strip()], rest.strip()


rename = _renaming("rename", None)
respell = _renaming("respell", False)
substitute = _renaming("substitute", True)
rematch = plain("rematch", lambda console: console.rematch())
end = plain("end", lambda console: console.start(None))
skip = plain("skip", lambda console: console.scorer.amend(turns.skip))
passes = plain("passes", _passes)
