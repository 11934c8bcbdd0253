"""Makes a league or its next season, and changes its name, its rules and its dates."""

import json
from dataclasses import asdict
from datetime import date, time
from sqlite3 import Row

from scorekeeper import Refused
from shufflebowl.club import people
from shufflebowl.club.database import Database, insert
from shufflebowl.club.league import teams
from shufflebowl.club.league.fixtures import Dates
from shufflebowl.club.league.roster import Member, Roster
from shufflebowl.club.league.rules import Rules
from shufflebowl.club.league.season import Match, Season

UNDATED = Dates()


def listed(db: Database) -> list[Row]:
    """Each one's id and name, the newest first."""
    return db.execute("SELECT id, name FROM leagues ORDER BY id DESC").fetchall()


def named(db: Database, name: str) -> Season:
    if league := _find(db, name):
        return Season(db, league)
    others = ", ".join(row["name"] for row in listed(db))
    advice = f"Choose from: {others}." if others else "Make one with `shufflebowl league create`."
    raise Refused(f"There is no league called {name!r}. {advice}")


def create(db: Database, name: str, roster: Roster, rules: Rules, dates: Dates = UNDATED) -> int:
    """What there is to say about the roster's names is added to its notes."""
    league = insert(db, "leagues", name=_free_name(db, name), rules=json.dumps(asdict(rules)))
    change_dates(db, league, dates)
    teams.take_roster(db, Season(db, league), roster)
    return league


def next_season(db: Database, season: Season, name: str, dates: Dates) -> int:
    """The same rules, and the teams that are still in, with the averages that they ended on."""

    def carried_over(players: list[int]) -> list[Member]:
        standings = map(season.standing, players)
        return [Member(each.name, None if each.is_stand_in else each.average) for each in standings]

    still_known = [each for each in season.out_of_play() if people.find(db, season.names[each])]
    roster = Roster(substitutes=carried_over(still_known))
    for team in season.playing:
        roster.teams[team.name] = carried_over(team.members)
        roster.vacancies[team.name] = team.vacancies
    return create(db, name, roster, season.rules, dates)


def after(db: Database, season: Season) -> list[str]:
    """The names of later leagues that have just these teams."""
    later = [Season(db, row["id"]) for row in listed(db) if row["id"] > season.id]
    titles = {team.name for team in season.playing}
    return [each.name for each in later if {team.name for team in each.playing} == titles]


def remove(db: Database, league: int) -> None:
    """Its games stay in the archive."""
    db.execute("DELETE FROM matches WHERE league = ?", [league])
    db.execute("DELETE FROM leagues WHERE id = ?", [league])


def rename(db: Database, league: int, name: str) -> None:
    db.execute("UPDATE leagues SET name = ? WHERE id = ?", [_free_name(db, name, league), league])


def change_rules(db: Database, season: Season, rules: Rules) -> None:
    """Each score holds its handicap, and a match that has begun keeps its terms."""
    begun = [match for match in season.matches.values() if match.result.scores]
    weeks = (season.slots - 1) * rules.rounds
    if any(match.week > weeks for match in begun):
        raise Refused(f"There are results after week {weeks}, so those rounds must stay.")
    kept = [(json.dumps(match.terms), match.id) for match in begun if match.terms != rules.terms]
    db.executemany("UPDATE matches SET terms = ? WHERE id = ?", kept)
    db.execute("UPDATE leagues SET rules = ? WHERE id = ?", [json.dumps(asdict(rules)), season.id])
    db.execute("DELETE FROM matches WHERE league = ? AND week > ?", [season.id, weeks])
    teams.draw_matches(db, season.id, from_week=len(season.weeks) + 1)


def change_dates(db: Database, league: int, dates: Dates) -> None:
    breaks = json.dumps(sorted(set(map(str, dates.breaks))))
    db.execute(
        "UPDATE leagues SET first_night = ?, breaks = ?, starts_at = ? WHERE id = ?",
        [_text(dates.first_night), breaks, _text(dates.starts_at), league],
    )


def move(db: Database, season: Season, match: Match, day: date | None, at: time | None) -> None:
    """With no day, it is postponed. Moved to its week's own night, it follows its week again."""
    is_moved = not day or (day, at) != (season.weeks[match.week - 1].day, season.dates.starts_at)
    when = (_text(day), _text(at)) if is_moved and day else (None, None)
    query = "UPDATE matches SET is_moved = ?, day = ?, starts_at = ? WHERE id = ?"
    db.execute(query, [is_moved, *when, match.id])


def _find(db: Database, name: str) -> int | None:
    wanted = people.spelling_of(name)
    return next((id_ for id_, each in listed(db) if people.spelling_of(each) == wanted), None)


def _free_name(db: Database, name: str, league: int | None = None) -> str:
    name = people.checked_title(name, "A league")
    if _find(db, name) not in (None, league):
        raise Refused(f"There is already a league called {name!r}. Choose another name.")
    return name


def _text(when: date | time | None) -> str | None:
    return None if when is None else when.isoformat()
