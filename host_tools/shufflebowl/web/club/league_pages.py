"""A league's pages, slides and files, and the organiser's changes to its rules and dates."""

import asyncio
import gc
from dataclasses import fields

from aiohttp import web

from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues
from shufflebowl.club.league.awards import awards_of
from shufflebowl.club.league.fixtures import Dates, read_dates
from shufflebowl.club.league.ical import calendar_of
from shufflebowl.club.league.rules import Rules
from shufflebowl.club.league.season import Season, Team
from shufflebowl.club.league.spreadsheet import workbook_of
from shufflebowl.web.club import templates
from shufflebowl.web.club.changes import Done, refuse_if_stale, tonight, undoable, version_of
from shufflebowl.web.club.club import CLUB, LEAGUES_ON_TV
from shufflebowl.web.club.forms import ID, Form
from shufflebowl.web.club.sessions import require_organiser
from shufflebowl.web.club.templates import Values, page, row_id

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
TEAMS_ON_A_SLIDE = 12

routes = web.RouteTableDef()


async def warm_up(app: web.Application) -> None:
    """So that the first visitor does not wait while a whole season is read."""

    def read_seasons(db: Database) -> None:
        for league in leagues.listed(db)[:LEAGUES_ON_TV]:
            awards_of(Season(db, league["id"]))
            templates.compile_all()
            gc.freeze()  # Or else each full collection, of 80 ms, would look through it all.

    await app[CLUB].read(read_seasons)


@routes.get(f"/leagues/{ID}")
async def league_page(request: web.Request) -> web.Response:
    return await _page(request, "league.html", on_table=request.app[CLUB].match_on_table)


@routes.get(f"/leagues/{ID}/{{part:averages|fixtures|sheet}}")
async def part_page(request: web.Request) -> web.Response:
    return await _page(request, f"league_{request.match_info['part']}.html")


@routes.get(f"/leagues/{ID}/awards")
async def awards_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        season = season_in(db, request)
        return {"season": season, "awards": awards_of(season), "version": _next_version(season)}

    return await page(request, "league_awards.html", values)


@routes.get(f"/slides/{{half:league|lower}}/{ID}")
async def league_slide(request: web.Request) -> web.Response:
    """A long table takes two slides, as it would be too small to read on one."""

    def values(db: Database) -> Values | None:
        season = season_in(db, request)
        count = len(season.table)
        cut = count if count <= TEAMS_ON_A_SLIDE else (count + 1) // 2
        teams = season.table[cut:] if request.match_info["half"] == "lower" else season.table[:cut]
        return {"season": season, "teams": teams} if teams else None

    return await page(request, "slide_league.html", values)


@routes.get(f"/slides/fixtures/{ID}")
async def fixtures_slide(request: web.Request) -> web.Response:
    """Once the season is over, its awards."""

    def values(db: Database) -> Values | None:
        season = season_in(db, request)
        awards = awards_of(season) if season.is_over else []
        return None if season.is_over and not awards else {"season": season, "awards": awards}

    return await page(request, "slide_fixtures.html", values, today=tonight(request))


@routes.get(f"/leagues/{ID}/league.xlsx")
async def spreadsheet(request: web.Request) -> web.Response:
    season = await request.app[CLUB].read(lambda db: season_in(db, request))
    book = await asyncio.to_thread(workbook_of, season)
    return web.Response(body=book, content_type=XLSX, headers={"Content-Disposition": "attachment"})


@routes.get(f"/{{table:leagues|teams}}/{ID}/calendar.ics")
async def calendar(request: web.Request) -> web.Response:
    def find(db: Database) -> tuple[Season, Team | None]:
        if request.match_info["table"] == "teams":
            return team_in(db, request)
        return season_in(db, request), None

    season, team = await request.app[CLUB].read(find)
    body = await asyncio.to_thread(calendar_of, season, team)
    return web.Response(body=body, content_type="text/calendar", charset="utf-8")


@routes.get(f"/leagues/{ID}/settings")
async def settings_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        season = season_in(db, request)
        return {"season": season, "version": _version(season), "figures": fields(Rules)}

    require_organiser(request)
    return await page(request, "league_settings.html", values)


@routes.post(f"/leagues/{ID}/settings")
@undoable
def change_settings(db: Database, request: web.Request, form: Form) -> Done:
    season = season_in(db, request)
    refuse_if_stale(form, _version(season))
    leagues.rename(db, season.id, form.text("name"))
    leagues.change_dates(db, season.id, dates_in(form))
    leagues.change_rules(db, season, rules_in(form, season.rules))
    return Done(f"Changed the rules or dates of {season.name}.", f"/leagues/{season.id}")


@routes.post(f"/leagues/{ID}/next")
@undoable
def next_season(db: Database, request: web.Request, form: Form) -> Done:
    season = season_in(db, request)
    refuse_if_stale(form, _next_version(season))
    doubts = [f"{name} has begun already, with these teams." for name in leagues.after(db, season)]
    if not season.is_over:
        doubts.append(f"{season.name} has matches still to play, so its averages may change.")
    league = leagues.next_season(db, season, form.text("name"), dates_in(form))
    return Done(f"Began the season after {season.name}.", f"/leagues/{league}", doubts)


@routes.post(f"/leagues/{ID}/remove")
@undoable
def remove(db: Database, request: web.Request, form: Form) -> Done:
    season = season_in(db, request)
    refuse_if_stale(form, _version(season))
    leagues.remove(db, season.id)
    return Done(f"Deleted {season.name}.", "/actions")


def season_in(db: Database, request: web.Request) -> Season:
    return Season(db, row_id(db, request, "leagues"))


def team_in(db: Database, request: web.Request) -> tuple[Season, Team]:
    team = row_id(db, request, "teams")
    season = Season.of(db, "teams", team)
    return season, season.teams[team]


def rules_in(form: Form, usual: Rules) -> Rules:
    figures = {}
    for figure in fields(Rules):
        about = figure.metadata
        typed = form.number_or_none(figure.name, about["label"], about["most"], about["least"])
        figures[figure.name] = getattr(usual, figure.name) if typed is None else typed
    return Rules(**figures)


def dates_in(form: Form) -> Dates:
    breaks = [form.text(f"{row}-break") for row in form.rows("break")]
    return read_dates(form.text("first_night"), breaks, form.text("starts_at"))


async def _page(request: web.Request, template: str, **known: object) -> web.Response:
    return await page(
        request,
        template,
        lambda db: {"season": season_in(db, request)},
        today=tonight(request),
        host=request.host,
        **known,
    )


def _version(season: Season) -> str:
    return version_of(season.name, season.rules, season.dates)


def _next_version(season: Season) -> str:
    return version_of(season.rules, [(team.name, team.members) for team in season.playing])
