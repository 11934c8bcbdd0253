"""A league's teams and players: edited row by row, or taken from a file once it has been shown."""

import asyncio

from aiohttp import web

from scorekeeper import Refused
from shufflebowl.club import people
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues, teams
from shufflebowl.club.league.roster import MOST_MEMBERS, Roster, read_roster, typed_roster
from shufflebowl.club.league.rules import MOST_PINS, Rules
from shufflebowl.club.league.season import Season, Team
from shufflebowl.web.club.changes import (
    Done,
    make_change,
    refuse_if_stale,
    tonight,
    undoable,
    version_of,
)
from shufflebowl.web.club.forms import ID, Form, organisers_form
from shufflebowl.web.club.league_pages import dates_in, rules_in, season_in, team_in
from shufflebowl.web.club.sessions import require_organiser
from shufflebowl.web.club.templates import Values, page, render

TAKE_OFF = "off"  # In place of a team.

routes = web.RouteTableDef()


@routes.get(f"/teams/{ID}")
async def team_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        season, team = team_in(db, request)
        return {"season": season, "team": team, "version": _team_version(season, team)}

    return await page(request, "team.html", values, host=request.host)


@routes.get(f"/leagues/{ID}/roster")
async def roster_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        season = season_in(db, request)
        return {
            "season": season,
            "version": _roster_version(season),
            "substitutes_version": _team_version(season, None),
            "from_week": teams.first_open_week(season, tonight(request)),
        }

    require_organiser(request)
    return await page(request, "league_roster.html", values)


@routes.post("/leagues")
async def create(request: web.Request) -> web.Response:
    form = await organisers_form(request)
    roster = await asyncio.to_thread(_roster_in, form)

    def change(db: Database) -> Done:
        rules, dates = rules_in(form, Rules()), dates_in(form)
        season = Season(db, leagues.create(db, form.text("name"), roster, rules, dates))
        _preview(request, form, season, roster, None)
        return Done(f"Made {season.name}.", f"/leagues/{season.id}")

    return await make_change(request, form, change)


@routes.post(f"/leagues/{ID}/roster")
async def replace_roster(request: web.Request) -> web.Response:
    form = await organisers_form(request)
    roster = await asyncio.to_thread(_roster_in, form)

    def change(db: Database) -> Done:
        season = season_in(db, request)
        refuse_if_stale(form, _roster_version(season))
        changes = teams.take_roster(db, season, roster, tonight(request))
        _preview(request, form, Season(db, season.id), roster, changes)
        return Done(f"Replaced the roster of {season.name}.", f"/leagues/{season.id}/roster")

    return await make_change(request, form, change)


@routes.post(f"/teams/{ID}")
@undoable
def edit_team(db: Database, request: web.Request, form: Form) -> Done:
    season, team = team_in(db, request)
    refuse_if_stale(form, _team_version(season, team))
    vacancies = form.number_or_none("vacancies", "The vacancies", MOST_MEMBERS) or 0
    changes = teams.edit(db, season, team, form.text("title"), vacancies)
    more, doubts = teams.edit_players(db, season, _rows_in(form, season, team))
    return Done(" ".join([f"{team.name}:", *changes, *more]), f"/teams/{team.id}", doubts)


@routes.post(f"/leagues/{ID}/substitutes")
@undoable
def edit_substitutes(db: Database, request: web.Request, form: Form) -> Done:
    season = season_in(db, request)
    refuse_if_stale(form, _team_version(season, None))
    changes, doubts = teams.edit_players(db, season, _rows_in(form, season, None))
    return Done(" ".join([f"{season.name}:", *changes]), f"/leagues/{season.id}/roster", doubts)


@routes.post(f"/leagues/{ID}/teams")
@undoable
def join(db: Database, request: web.Request, form: Form) -> Done:
    season, title = season_in(db, request), people.tidy(form.text("title"))
    refuse_if_stale(form, _roster_version(season))
    from_week = form.number_or_none("from_week", "The week", len(season.weeks) + 1, least=1)
    team = teams.join(
        db, season, title, from_week or teams.first_open_week(season, tonight(request))
    )
    redrawn = ["There is no rest week for it, so all the fixtures will be drawn afresh."]
    doubts = redrawn if teams.free_slot(season) is None else []
    return Done(f"{title} joined {season.name}.", f"/teams/{team}", doubts)


@routes.post(f"/teams/{ID}/withdraw")
@undoable
def withdraw(db: Database, request: web.Request, form: Form) -> Done:
    (season, team), void = team_in(db, request), bool(form.text("void"))
    refuse_if_stale(form, _team_version(season, team))
    teams.withdraw(db, team, void)
    text = (
        f"{team.name} withdrew from {season.name}, with their results {'void' if void else 'kept'}."
    )
    return Done(text, f"/leagues/{season.id}")


def _team_version(season: Season, team: Team | None) -> str:
    players = team.members if team else season.substitutes
    rows = [(each, season.names[each], season.starting_averages[each]) for each in players]
    return version_of(team and (team.name, team.vacancies, team.slot, team.is_void), rows)


def _roster_version(season: Season) -> str:
    versions = [_team_version(season, team) for team in [*season.teams.values(), None]]
    return version_of(versions, season.has_results)


def _roster_in(form: Form) -> Roster:
    file, text = form.file("file"), form.text("roster")
    data = file.read() if file else b""
    if bool(data) == bool(text.strip()):
        raise Refused("Either choose a file for the roster, or paste or type it.")
    return read_roster(data) if data else typed_roster(text)


def _preview(
    request: web.Request, form: Form, season: Season, roster: Roster, changes: list[str] | None
) -> None:
    """Answers with the league as it would be, and so leaves the transaction unsaved."""
    if form.text("preview") and not form.text("anyway"):
        shown = render(
            request, "roster_preview.html", season=season, notes=roster.notes, changes=changes
        )
        raise web.HTTPAccepted(text=shown.text, content_type="text/html")


def _rows_in(form: Form, season: Season, team: Team | None) -> list[teams.EditedPlayer]:
    """A row's fields are named by its person, or begin with "new"."""
    listed = {str(person): person for person in (team.members if team else season.substitutes)}
    destinations = {str(each.id): each.id for each in season.teams.values()} | {"": None}
    rows = []
    for row in form.rows("name"):
        person, name = listed.get(row), people.tidy(form.text(f"{row}-name"))
        average = (
            form.number_or_none(f"{row}-average", f"{name or 'An'} average", MOST_PINS) or None
        )
        goes_to = form.text(f"{row}-team") if person else str(team.id if team else "")
        if person and goes_to == TAKE_OFF:
            rows.append(teams.EditedPlayer(person, name, average, None, is_taken_off=True))
        elif goes_to not in destinations:
            raise Refused(f"The team chosen for {name} is no longer in the league. Choose another.")
        elif name:
            rows.append(teams.EditedPlayer(person, name, average, destinations[goes_to]))
        elif person or average:
            raise Refused("A row has no name. Type one; or, to remove a player, choose Take off.")
    return rows
