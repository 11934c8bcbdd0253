"""House options."""

from collections import namedtuple

from scorekeeper import Refused
from scorekeeper.games.game import TEAMS, Blind, Game, HeadStart
from scorekeeper.games.player import MAX_HANDICAP, clean_name

MAX_SERIES = 9
MAX_TICKET_LENGTH = 200
TARGETS = (11, 15, 21)

_TICKET_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789._-"

# `needs` is the name under which a game's rules offer it.
_Option = namedtuple("_Option", ("needs", "per_player", "values", "usage"))
_OPTIONS = {
    "frames": _Option("frames", False, (3, 5, 10), "3, 5 or 10"),
    "notap": _Option("notap", True, (8, 9, 10), "a player, then 8, 9 or 10 (off)"),
    "handicap": _Option(
        "handicap", True, range(MAX_HANDICAP + 1), "a player, then 0 to %d" % MAX_HANDICAP
    ),
    "teams": _Option("teams", False, (0, 2), "2, or 0 for none"),
    "team": _Option("teams", True, TEAMS, "a player, then 1 or 2"),
    "series": _Option(
        "series", False, range(1, MAX_SERIES + 1), "2 to %d, or 1 for a single game" % MAX_SERIES
    ),
    "threesixnine": _Option("threesixnine", False, (0, 1), "1, or 0 for off"),
    "target": _Option("target", False, TARGETS, "11, 15 or 21"),
}


def set_option(game: Game, name: str, *numbers: int) -> None:
    """As on an `option` line, so a player counts from 1."""
    if name not in _OPTIONS:
        raise Refused("there is no such option; choose from " + ", ".join(sorted(_OPTIONS)))
    option = _OPTIONS[name]
    _require_offered(game, option.needs)
    if len(numbers) != 1 + option.per_player or numbers[-1] not in option.values:
        raise Refused("option %s takes %s" % (name, option.usage))
    if option.per_player:
        game.require_player(numbers[0] - 1)
        _set_for_player(game, numbers[0] - 1, name, numbers[1])
    else:
        _set_for_game(game, name, numbers[0])
    for player in game.players:
        player.cached_card = None
    game.undone = []  # Those shots were played under other rules.
    game.find_turn()


def name_team(game: Game, team: int, name: str) -> None:
    _require_offered(game, "teams")
    game.team_names[team - 1] = clean_name(name)


def give_head_start(game: Game, team: int, each_game: int, brought_forward: int) -> None:
    _require_offered(game, "teams")
    others = [given for given in game.head_starts if given.team != team]
    game.head_starts = others + [HeadStart(team, each_game, brought_forward)]


def give_blind(game: Game, player: int, points: int) -> None:
    """`player` counts from 1."""
    game.require_player(player - 1)
    team = game.players[player - 1].team
    if not team:
        raise Refused("a blind score goes to a team; set the teams first")
    others = [given for given in game.blinds if given.seat != player]
    game.blinds = others + [Blind(team, player, points)]


def give_ticket(game: Game, ticket: str) -> None:
    if not 0 < len(ticket) <= MAX_TICKET_LENGTH or ticket.strip(_TICKET_CHARACTERS):
        raise Refused("a ticket is 1 to %d of a-z, 0-9, '.', '_' and '-'" % MAX_TICKET_LENGTH)
    game.ticket = ticket


def may_set_for(game: Game, who: int) -> bool:
    """A player's options are open until the first shot, and a latecomer's until their own."""
    player = game.players[who]
    return not game.latest_place() or (player.joined_late and not player.frames)


def _set_for_game(game: Game, name: str, value: int) -> None:
    _require_no_shot(game)
    if name == "teams":
        _make_teams(game, bool(value))
    elif name == "target":
        game.target = value
    elif name == "series":
        played = len(game.players[0].earlier)
        if 1 < value <= played:
            raise Refused("this series has had %d games already" % played)
        game.series_length = value  # Earlier games are kept, in case it is turned on again.
    else:
        frame_count = value if name == "frames" else game.frame_count
        threesixnine = bool(value) if name == "threesixnine" else game.threesixnine
        if threesixnine and frame_count != 10:
            raise Refused("3-6-9 needs a game of ten frames; change one or the other")
        game.frame_count, game.threesixnine = frame_count, threesixnine


def _set_for_player(game: Game, who: int, name: str, value: int) -> None:
    player = game.players[who]
    starts_teams = name == "team" and not player.team
    if starts_teams or not may_set_for(game, who):
        _require_no_shot(game)
    if name == "team":
        if starts_teams:
            _make_teams(game, True)
        player.team = value
        return
    if name == "notap":
        player.strike_at = value
    else:
        player.handicap = value
    player.options_given += (name,)
    player.options_to_remember += (name,)


def _make_teams(game: Game, wanted: bool) -> None:
    if wanted and len(game.players) < 2:
        raise Refused("teams need at least two players")
    for seat, player in enumerate(game.players):
        player.team = TEAMS[seat % 2] if wanted else 0


def _require_offered(game: Game, name: str) -> None:
    rules = game.rules
    if name not in rules.options:
        offered = ", ".join(rules.options)
        raise Refused("%s has no option %s; it has %s" % (rules.title, name, offered))


def _require_no_shot(game: Game) -> None:
    if game.latest_place():
        raise Refused("options are set before the first shot; start a new game")
