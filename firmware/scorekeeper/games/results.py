"""What is said of a game: who has won, and what a press would lose or take back.

It is decided here, once. The console, the pages and the exports only show it.
"""

from collections import namedtuple

from scorekeeper.games.game import DICE_ON_THE_TABLE, JOINED, TEAMS, Game, place_of
from scorekeeper.games.names import is_placeholder
from scorekeeper.games.player import NO_NOTAP
from scorekeeper.games.rules import TALLY
from scorekeeper.games.tally import SIDES

# `who` and `verdict` make the headline, as in "Ann" and "wins with 144". At the end of a series
# they speak of the series, and so do `winners` (players, from 0), `teams` and `standings`.
# `detail` is a second line, or empty.
Result = namedtuple("Result", ("who", "verdict", "detail", "winners", "teams", "standings"))

# `rank` is None for someone who cannot win. Equal scores share one.
Standing = namedtuple("Standing", ("rank", "who", "name", "score"))

_SHOT_NAMES = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}

_Lead = namedtuple("_Lead", ("winners", "teams", "names", "score"))


def result_of(game: Game) -> Result | None:
    """None until the game is over."""
    if game.turn:
        return None
    in_series = game.series_length > 1
    ends_series = in_series and game.number_in_series() == game.series_length
    lead = _lead(game, ends_series)
    detail = ""
    if not lead.names:
        who, verdict = "Nobody", "finished the game"
    elif len(lead.names) > 1:
        who, verdict = "A tie", ("in the series at %d" if ends_series else "at %d") % lead.score
    elif ends_series:
        who, verdict = lead.names[0], "wins the series with %d" % lead.score
    else:
        verb = "wins with" if len(game.players) > 1 else "scores"
        who, verdict = lead.names[0], "%s %d" % (verb, lead.score)
    if ends_series:
        detail = _aside(_lead(game, False), "%s took the last game: %d", "Last game tied at %d")
    elif in_series:
        detail = _aside(_lead(game, True), "%s leads the series: %d", "Series tied at %d")
    return Result(who, verdict, detail, lead.winners, lead.teams, standings(game, ends_series))


def record_text(game: Game, holders: list[int]) -> str | None:
    """A record is one person's own pins, which need not be the score that won."""
    if len(holders) > 1:
        return "Records for " + " and ".join([game.players[who].name for who in holders]) + "!"
    for who in holders:
        return "%s's %d is a record!" % (game.players[who].name, game.card(who).total)
    return None


def standings(game: Game, whole_series: bool = False) -> list[Standing]:
    """The players, best first, with handicap."""
    sign = 1 if game.rules.lowest_wins else -1
    seats = range(len(game.players))
    scores = [game.score(who, whole_series) for who in seats]
    in_the_running = [who for who in seats if game.may_win(who, whole_series)]
    rows = []
    for who in sorted(seats, key=lambda who: (who not in in_the_running, sign * scores[who], who)):
        ahead = [other for other in in_the_running if sign * scores[other] < sign * scores[who]]
        rank = len(ahead) + 1 if who in in_the_running else None
        rows.append(Standing(rank, who, game.players[who].name, scores[who]))
    return rows


def at_stake(game: Game | None) -> str | None:
    """What would be lost if another game were started now, so that people can be asked first."""
    if game is None:
        return None
    finished = game.number_in_series() - bool(game.turn)
    if 0 < finished < game.series_length:
        return "The series has had %d of its %d games, and will be given up." % (
            finished,
            game.series_length,
        )
    if game.turn and (game.latest_place() or game.redoable()):
        return "This game is not finished, and its scores will not be kept."
    if game.turn and (has_names(game) or _has_options(game)):
        return "This game has been set up, and its names and options will not be kept."
    return None


def has_names(game: Game) -> bool:
    """Other than those that the console gives."""
    return not all(is_placeholder(each.name) or each.name in SIDES for each in game.players)


def describe_shot(game: Game, who: int, index: int) -> str:
    """The last in this frame, such as "Ann's strike"."""
    mark = game.read(who, index).marks[-1:]
    return "%s's %s" % (game.players[who].name, _SHOT_NAMES.get(mark, mark or "shot"))


def describe_undo(game: Game) -> str | None:
    """What `Game.undo` would take back, such as "Ann's strike"."""
    if not game.history:
        return None
    step = game.history[-1]
    if isinstance(step, int):
        return describe_shot(game, *place_of(step))
    if step == JOINED:
        return "adding " + game.players[-1].name
    if step == DICE_ON_THE_TABLE:
        return "the dice on the table"
    before = step[0]
    player = game.players[before.who]
    if game.rules.played_with == TALLY:
        return ("the fix to round %d" if before.shots else "round %d") % (before.frame + 1)
    if len(step) > 1:
        return "passing a frame to " + player.name
    if player.dropped != before.dropped:
        return player.name + (" dropping out" if player.dropped else " coming back")
    if player.leaving != before.leaving:
        return player.name + (" leaving" if player.leaving else " staying")
    if game.shots(before.who, before.frame) == before.shots:
        return player.name + " skipping a turn"
    return "the fix to %s's frame %d" % (player.name, before.frame + 1)


def _has_options(game: Game) -> bool:
    rules = game.rules
    is_usual_length = (game.frame_count, game.target) == (rules.frame_count, rules.target)
    if not is_usual_length or game.threesixnine or game.series_length > 1:
        return True
    return any(each.handicap or each.team or each.strike_at != NO_NOTAP for each in game.players)


def _lead(game: Game, whole_series: bool) -> _Lead:
    winners = game.winners(whole_series)
    teams = [team for team in TEAMS if team in [game.players[who].team for who in winners]]
    if teams:
        names = [game.team_names[team - 1] for team in teams]
        return _Lead(winners, teams, names, game.team_score(teams[0], whole_series))
    names = [game.players[who].name for who in winners]
    return _Lead(winners, teams, names, game.score(winners[0], whole_series) if winners else 0)


def _aside(lead: _Lead, one: str, tie: str) -> str:
    if len(lead.names) == 1:
        return one % (lead.names[0], lead.score)
    return tie % lead.score if lead.names else ""
