"""Stored games and records as plain data. Who won is the firmware's word, not worked out here."""

from collections.abc import Callable
from typing import Any

from scorekeeper.games.game import TEAMS, Game
from scorekeeper.games.player import Player
from scorekeeper.games.results import result_of
from scorekeeper.storage.records import Records
from shufflebowl.device.firmware import Tree
from shufflebowl.device.stored import as_files, files_set_aside
from shufflebowl.virtual.micro.history import KEPT_GAMES, played_games, series_of

FORMAT = 1

Row = dict[str, Any]


def collect(data: Tree, notify: Callable[[str], None]) -> Row:
    """Everything that `export` writes. A series is named by the number of its first game."""
    files = as_files(data)
    games, records = played_games(files, notify), Records.stored(files, notify)
    for name in files_set_aside(data):
        notify(_about_set_aside(name))
    firsts = series_of(games)
    missing_games = records.counts().games - len(games)
    if missing_games > 0:
        notify(_about_missing(missing_games, games))
    return {
        "format": FORMAT,
        "missing_games": max(0, missing_games),
        "games": [_game(game, firsts.get(game.serial)) for game in games],
        "series": [
            _series(first, [game for game in games if firsts.get(game.serial) == first])
            for first in sorted(set(firsts.values()))
        ],
        "high_scores": [
            {
                "kind": each.table.kind,
                "frames": each.table.frames,
                "notap": each.table.notap,
                "threesixnine": each.table.threesixnine,
                "name": each.name,
                "score": each.score,
                "game": each.serial,
                "corrected": bool(each.corrected),
                "keyed": bool(each.keyed),
            }
            for each in records.all_high_scores()
        ],
        "regulars": [
            {
                "name": person.name,
                "notap": person.notap,
                "handicap": person.handicap,
                "results": [
                    {**result._asdict(), "average": round(result.pins / max(result.games, 1), 1)}
                    for result in person.results
                ],
            }
            for person in records.regulars()
        ],
    }


def _about_missing(count: int, games: list[Game]) -> str:
    total = count + len(games)
    kept = f" The oldest here is game {games[0].serial}." if games else ""
    return (
        f"{count} of the console's {total} games {'is' if count == 1 else 'are'} missing from this "
        f"export.{kept} A console keeps only its last {KEPT_GAMES}: look in an older backup, or "
        "run `shufflebowl serve`, whose archive keeps every game."
    )


def _about_set_aside(name: str) -> str:
    why = "is from newer firmware" if name.endswith(".newer") else "could not be used"
    return f"The console set '{name}' aside, as it {why}. What it holds is not in this export."


def _game(game: Game, series: int | None) -> Row:
    teams = TEAMS if game.players[0].team else ()
    return {
        "game": game.serial,
        "kind": game.kind,
        "title": game.rules.title,
        "played_with": game.rules.played_with,
        "lowest_wins": game.rules.lowest_wins,
        "frames": game.frame_count,
        "threesixnine": game.threesixnine,
        "target": game.target or None,
        "series": series,
        "series_game": game.number_in_series() if series else None,
        "series_length": game.series_length,
        "players": [_player(game, who, bool(series)) for who in range(len(game.players))],
        "teams": [
            {
                "name": game.team_names[team - 1],
                "total": game.team_score(team),
                "series_total": game.team_score(team, whole_series=True) if series else None,
            }
            for team in teams
        ],
        "result": _result(game),
        "struck": bool(game.struck),
    }


def _player(game: Game, who: int, in_series: bool) -> Row:
    player, card = game.players[who], game.card(who)
    team_name = game.team_names[player.team - 1] if player.team else None
    return {
        "name": player.name,
        "team": player.team or None,
        "team_name": None if team_name == f"Team {player.team}" else team_name,
        "notap": player.strike_at,
        "handicap": player.handicap,
        "rolls": card.rolls,
        "marks": card.marks,
        "totals": card.totals,
        "splits": card.splits,
        "corrected": player.corrected_frames(),
        "total": card.total,
        "with_handicap": game.score(who),
        "earlier_totals": player.earlier_totals,
        "series_total": game.score(who, whole_series=True) if in_series else None,
        "won": who in game.winners(),
        "dropped": bool(player.dropped),
    }


def _result(game: Game) -> Row | None:
    """After the last game of a series, it speaks of the series. Winners count from 1."""
    result = result_of(game)
    return result and {
        "who": result.who,
        "verdict": result.verdict,
        "detail": result.detail,
        "winners": [who + 1 for who in result.winners],
    }


def _series(first: int, games: list[Game]) -> Row:
    """The last game holds the whole series as it was played, leavers included."""
    last = games[-1]
    teams = TEAMS if last.players[0].team else ()
    stayers = [
        {
            "name": player.name,
            "team": player.team or None,
            "totals": [*player.earlier_totals, last.card(who).total],
            "handicaps": [*(past.handicap for past in player.earlier), player.handicap_due],
            "handicap": player.handicap,
            "total": last.score(who, whole_series=True),
        }
        for who, player in enumerate(last.players)
    ]
    return {
        "series": first,
        "kind": last.kind,
        "games": [game.serial for game in games],
        "complete": last.number_in_series() == last.series_length,
        "players": stayers + [_leaver(last, player) for player in last.leavers],
        "teams": [last.team_score(team, whole_series=True) for team in teams],
        "result": _result(last),
        "struck": any(game.struck for game in games),
    }


def _leaver(game: Game, player: Player) -> Row:
    played = [past for past in player.earlier if any(past)]
    handicaps = [past.handicap for past in player.earlier]
    sign = -1 if game.rules.lowest_wins else 1
    return {
        "name": player.name,
        "team": (played[-1].team or None) if played else None,
        "totals": player.earlier_totals,
        "handicaps": handicaps,
        "handicap": played[-1].handicap if played else 0,
        "total": sum(player.earlier_totals) + sign * sum(handicaps),
        "dropped": True,
    }
