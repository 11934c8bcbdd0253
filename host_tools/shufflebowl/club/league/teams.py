"""Who is in a league: teams that join and withdraw, their players, and the substitutes."""

from datetime import date
from typing import NamedTuple

from scorekeeper import Refused
from shufflebowl.club import merging, people
from shufflebowl.club.database import Database, insert, value_of
from shufflebowl.club.league.fixtures import draw
from shufflebowl.club.league.roster import (
    MOST_MEMBERS,
    MOST_SUBSTITUTES,
    MOST_TEAMS,
    SUBSTITUTES,
    Roster,
    checked_team,
    is_vacancy,
)
from shufflebowl.club.league.season import Season, Team

_MEMBER = "WHERE league = ? AND person = ?"
_CANCELLED = "DELETE FROM matches WHERE league = :league AND week = :week AND home = :home"


class EditedPlayer(NamedTuple):
    """One player, as the organiser has edited them."""

    person: int | None  # None in a row that was empty.
    name: str
    starting_average: int | None
    team: int | None  # None for a substitute.
    is_taken_off: bool = False


def named(season: Season, name: str) -> Team:
    for team in season.teams.values():
        if people.spelling_of(team.name) == people.spelling_of(name):
            return team
    others = ", ".join(team.name for team in season.teams.values())
    raise Refused(f"{season.name} has no team called {name!r}. Choose from: {others}.")


def join(db: Database, season: Season, name: str, from_week: int) -> int:
    """It starts on nothing. Until there are results, the draw can be made afresh to take it."""
    if len(season.playing) >= MOST_TEAMS:
        raise Refused(f"A league has at most {MOST_TEAMS} teams.")
    slot = free_slot(season)
    if slot is None and season.has_results:
        raise Refused(f"No team has a rest week in which to meet {name}. One must withdraw first.")
    team = insert(db, "teams", league=season.id, name=_free_name(season, name), slot=slot)
    if slot is None:
        _redraw(db, season.id, [*(each.id for each in season.playing), team])
    else:
        draw_matches(db, season.id, from_week)
    return team


def free_slot(season: Season) -> int | None:
    return min(set(range(season.slots)) - {team.slot or 0 for team in season.playing}, default=None)


def first_open_week(season: Season, today: date | None) -> int:
    week = season.current_week(today)
    return week.number if week else len(season.weeks) + 1


def withdraw(db: Database, team: Team, void: bool) -> None:
    """Its opponents to come rest. For a team that is out already, this voids or restores."""
    db.execute("UPDATE teams SET slot = NULL, is_void = ? WHERE id = ?", [void, team.id])


def draw_matches(db: Database, league: int, from_week: int) -> None:
    """Adds those that are missing, for teams that have no other match in that week."""
    season = Season(db, league)
    for week, pairs in zip(season.weeks, draw(season.slots, season.rules.rounds), strict=True):
        free = {team.slot: team.id for team in season.resting(week)}
        for home, away in pairs:
            if week.number >= from_week and home in free and away in free:
                match = {"league": league, "week": week.number, "home": free[home]}
                db.execute(_CANCELLED, match)
                insert(db, "matches", away=free[away], **match)


def edit(db: Database, season: Season, team: Team, name: str, vacancies: int) -> list[str]:
    """Returns what has changed."""
    name = _free_name(season, name, team)
    db.execute("UPDATE teams SET name = ?, vacancies = ? WHERE id = ?", [name, vacancies, team.id])
    changes = [f"{team.name} are now {name}."] if name != team.name else []
    return changes + ([f"{name} have {vacancies} vacant."] if vacancies != team.vacancies else [])


def edit_players(
    db: Database, season: Season, rows: list[EditedPlayer]
) -> tuple[list[str], list[str]]:
    """Returns what has changed, and what the organiser should be asked about."""
    changes, doubts = [], []
    for row in rows:
        if row.is_taken_off:
            changes += _take_off(db, season, row.person) if row.person else []
            continue
        if is_vacancy(row.name):
            raise Refused("A vacancy is not a player. Give the team's number of vacancies instead.")
        if row.person and row.name != season.names[row.person]:
            doubts.append(merging.describe(db, row.person, row.name))
            changes.append(f"{season.names[row.person]} is now {row.name}.")
            is_merged = people.find(db, row.name) not in (None, row.person)
            merging.merge(db, row.person, row.name)
            if is_merged:
                continue
        person = row.person or _person(db, season, row.name, doubts)
        team, average = season.teams.get(row.team or 0), row.starting_average
        if not row.person and person in season.starting_averages:
            was = season.team_of(person)
            outcome = "" if was is team else f", and will move to {_title(team)}"
            doubts.append(f"{row.name} is in {_title(was)} already{outcome}.")
            average = average or season.starting_averages[person]
        changes += _place(db, season, person, team, average)
    _refuse_crowding(Season(db, season.id), season)
    return changes, doubts


def take_roster(
    db: Database, season: Season, roster: Roster, today: date | None = None
) -> list[str]:
    """Makes the league match it, and returns what has changed. No person's name changes."""
    changes = _take_teams(db, season, roster, today)
    season = Season(db, season.id)
    by_title = {people.spelling_of(team.name): team for team in season.teams.values()}
    sections = [(by_title[people.spelling_of(title)], title) for title in roster.teams]
    listed_as: dict[int, str] = {}
    for team, title in [*sections, (None, SUBSTITUTES)]:
        if team:
            changes += edit(db, season, team, team.name, roster.vacancies[title])
        for turn, (name, average) in enumerate(roster.teams[title] if team else roster.substitutes):
            person = _person(db, season, name, roster.notes)
            if listed_as.setdefault(person, name) != name:
                raise Refused(f"{listed_as[person]} and {name} are one person. List only one.")
            changes += _place(db, season, person, team, average)
            db.execute(f"UPDATE members SET turn = ? {_MEMBER}", [turn, season.id, person])
    for person in season.starting_averages:
        if person not in listed_as:
            changes += _take_off(db, season, person)
    return changes


def _take_teams(db: Database, season: Season, roster: Roster, today: date | None) -> list[str]:
    titles = {people.spelling_of(title): title for title in roster.teams}
    known = {people.spelling_of(team.name) for team in season.teams.values()}
    leaving = [team for team in season.playing if people.spelling_of(team.name) not in titles]
    joining = [title for spelling, title in titles.items() if spelling not in known]
    changes = [f"{team.name} withdraw." for team in leaving]
    changes += [f"{title} join, on no points." for title in joining]
    if changes and not season.has_results:
        db.executemany("DELETE FROM teams WHERE id = ?", [[team.id] for team in leaving])
        staying = [team.id for team in season.playing if team not in leaving]
        new = [insert(db, "teams", league=season.id, name=title) for title in joining]
        _redraw(db, season.id, staying + new)
        return [*changes, "The fixtures are drawn afresh."]
    from_week = first_open_week(season, today)
    for team in leaving:
        withdraw(db, team, void=False)
    for title in joining:
        join(db, Season(db, season.id), title, from_week)
    return changes


def _redraw(db: Database, league: int, teams: list[int]) -> None:
    if len(teams) < 2:
        raise Refused("A league needs at least 2 teams.")
    db.execute("DELETE FROM matches WHERE league = ?", [league])
    db.execute("UPDATE leagues SET slots = ? WHERE id = ?", [len(teams) + len(teams) % 2, league])
    db.execute("UPDATE teams SET slot = NULL WHERE league = ?", [league])
    db.executemany("UPDATE teams SET slot = ? WHERE id = ?", enumerate(teams))
    draw_matches(db, league, from_week=1)


def _person(db: Database, season: Season, name: str, notes: list[str]) -> int:
    """Notes a name that is, or may be, another spelling of somebody's."""
    name = people.checked_name(name)
    if person := people.find(db, name):
        if people.spelling_of(now := people.name_of(db, person) or "") != people.spelling_of(name):
            notes.append(f"{name} is an earlier spelling of {now}, whose name stays.")
        return person
    if alike := merging.nearest(name, season.names.values()):
        notes.append(f"{name} is a new player, and not {alike}.")
    return people.find_or_add(db, name)


def _place(
    db: Database, season: Season, person: int, team: Team | None, average: int | None
) -> list[str]:
    """Someone who is new to a team goes last in it."""
    name, changes = people.name_of(db, person), []
    is_new, was = person not in season.starting_averages, season.team_of(person)
    if is_new or was is not team:
        move = "joins" if is_new else f"moves from {_title(was)} to"
        changes.append(f"{name} {move} {_title(team)}.")
        last = value_of(db, "SELECT max(turn) FROM members WHERE league = ?", season.id) or 0
        db.execute(f"DELETE FROM members {_MEMBER}", [season.id, person])
        insert(db, "members", league=season.id, person=person, team=team and team.id, turn=last + 1)
    if (before := season.starting_averages.get(person, average)) != average:
        changes.append(f"{name} starts on {average or 'no average'}, not {before or 'none'}.")
    db.execute(f"UPDATE members SET starting_average = ? {_MEMBER}", [average, season.id, person])
    return changes


def _take_off(db: Database, season: Season, person: int) -> list[str]:
    db.execute(f"DELETE FROM members {_MEMBER}", [season.id, person])
    return [f"{season.names[person]} comes off the roster."]


def _refuse_crowding(season: Season, before: Season) -> None:
    for team in season.teams.values():
        if len(team.members) + team.vacancies > MOST_MEMBERS:
            raise Refused(f"{team.name} may have {MOST_MEMBERS} players at most.")
    if len(season.substitutes) > max(MOST_SUBSTITUTES, len(before.substitutes)):
        raise Refused(f"A league may list {MOST_SUBSTITUTES} substitutes at most.")


def _free_name(season: Season, name: str, team: Team | None = None) -> str:
    name = checked_team(name)
    for other in season.teams.values():
        if other is not team and people.spelling_of(other.name) == people.spelling_of(name):
            raise Refused(f"This league has a team called {other.name} already.")
    return name


def _title(team: Team | None) -> str:
    return team.name if team else "the substitutes"
