"""The templates' filters that put dates, points and the state of a match into words."""

from datetime import date, datetime, time

from scorekeeper.games import GAMES
from scorekeeper.scoring.pins import pins_in
from shufflebowl.club.league.rules import AWAY, HOME
from shufflebowl.club.league.season import Match


def points(figure: float) -> str:
    whole = int(figure)
    return str(whole) if whole == figure else f"{whole or ''}½"


def day(finished: str | None) -> str:
    if not finished:
        return "No date"
    when = datetime.fromisoformat(finished)
    return f"{when.day} {when:%b %Y}"


def night(when: date | None) -> str:
    return f"{when:%a} {when.day} {when:%b %Y}" if when else ""


def clock(at: time | None) -> str:
    return f"{at:%H:%M}" if at else ""


def match_time(match: Match) -> str:
    if not match.day:
        return "Postponed" if match.is_moved else f"Week {match.week}"
    return f"{match.day:%a} {match.day.day} {match.day:%b} {clock(match.starts_at)}".strip()


def match_score(match: Match) -> str:
    if not match.has_points:
        return "v"
    return f"{points(match.points(HOME))}\N{EN DASH}{points(match.points(AWAY))}"


def match_note(match: Match, dated: bool) -> str:
    """`dated` is for a list whose heading does not give the week."""
    notes = [f"Week {match.week}"] if dated else []
    if match.day and (dated or match.is_moved):
        notes.append(("moved to " if match.is_moved else "") + match_time(match))
    elif match.is_moved and match.is_due:
        notes.append("postponed")
    if match.is_cancelled:
        notes.append("cancelled, as a team has withdrawn")
    elif match.is_void:
        notes.append("void")
    elif match.result.forfeits:
        notes.append("forfeit")
    elif match.result.scores and not match.is_finished:
        notes.append("unfinished" if match.result.decided else "one side has bowled")
    text = ", ".join(notes)
    return text[:1].upper() + text[1:]


def game_title(kind: str) -> str:
    return dict(GAMES).get(kind, kind)


FILTERS = {"pins": pins_in} | {
    each.__name__: each
    for each in (points, day, night, clock, match_time, match_score, match_note, game_title)
}
