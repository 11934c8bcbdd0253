"""A league match's page: its scores, starting it on the console, and all that is typed for it."""

import re
from collections.abc import Container
from dataclasses import replace
from datetime import date, timedelta

from aiohttp import web

from scorekeeper import Refused
from scorekeeper.games.options import MAX_HANDICAP
from shufflebowl.club import filing, people
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues, matches, results
from shufflebowl.club.league.fixtures import read_day, read_time
from shufflebowl.club.league.matches import MatchNight, Seat
from shufflebowl.club.league.results import NOT_IN, Box, Entry
from shufflebowl.club.league.roster import VACANT
from shufflebowl.club.league.rules import AWAY, HOME, MOST_PINS, SIDES, Attendance
from shufflebowl.club.league.stored_scores import filed_games
from shufflebowl.notation.new_game import NewGame
from shufflebowl.web.club.changes import (
    Done,
    ask_about,
    refuse_if_stale,
    tonight,
    undoable,
    version_of,
)
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.forms import ID, Form, go_to, organisers_form
from shufflebowl.web.club.templates import Values, page, row_id

FAR_MOVE = timedelta(weeks=26)
_SIDES_NAMED = {"1": [HOME], "2": [AWAY], "both": SIDES}
_IN_A_LINEUP = Attendance.PLAYED, Attendance.ABSENT, Attendance.VACANT

routes = web.RouteTableDef()


@routes.get(f"/matches/{ID}")
async def match_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        now = _night_of(db, request)
        season, match, typed = now.season, now.match, _as_typed(now)
        games = filed_games(db, match.id)
        return {
            "season": season,
            "match": match,
            "lines": {side: results.lines_of(season, match, side) for side in SIDES},
            "filed": [(*each, filing.has_changed(db, each[1])) for each in games],
            "now": now,
            "lineup": {side: matches.expected_seats(now, side) for side in SIDES},
            "sides_due": matches.sides_due(match),
            "typed": typed,
            "entries": {side: results.entries_of(typed, side) for side in SIDES},
            "version": _version(now),
            "date_version": _date_version(now),
        }

    return await page(request, "match.html", values, on_table=request.app[CLUB].match_on_table)


@routes.post(f"/matches/{ID}/start")
async def start(request: web.Request) -> web.Response:
    """With the form's line-up; or, if it has none, with the expected one."""
    club, form = request.app[CLUB], await organisers_form(request)
    match = await club.read(lambda db: row_id(db, request, "matches"))
    # Between its own games nothing is lost, as they are filed and brought forward.
    is_between_games = club.match_on_table == match and not club.state["up"]
    await club.ready_to_start(despite_loss=is_between_games or bool(form.text("anyway")))

    def line_up(db: Database) -> NewGame:
        night = _night_of(db, request)
        refuse_if_stale(form, _version(night))
        sides = _SIDES_NAMED.get(form.text("sides"), SIDES)
        seats = [_lined_up(form, row, seat) for row, seat in _seats_in(form) if seat.side in sides]
        game = matches.start(night, seats if form.rows("name") else None)
        ask_about(form, night.doubts)
        return game

    await club.start(await club.write(line_up))
    return go_to(f"/matches/{match}")


@routes.post(f"/matches/{ID}/result")
@undoable
def enter_result(db: Database, request: web.Request, form: Form) -> Done:
    now = _night_of(db, request)
    refuse_if_stale(form, _version(now))
    night = _as_typed(now, _night_in(form, now.night))
    entries = [
        Entry(seat, [_box_in(form, row, seat, number) for number in night.match.games])
        for row, seat in _seats_in(form)
    ]
    results.enter(night, entries)
    return _done(night, "Corrected" if night.match.result.scores else "Typed the result of")


@routes.post(f"/matches/{ID}/forfeit")
@undoable
def forfeit(db: Database, request: web.Request, form: Form) -> Done:
    night = _night_of(db, request)
    refuse_if_stale(form, _version(night))
    sides = _SIDES_NAMED.get(form.text("side"))
    if not sides:
        raise Refused("Choose the side that did not come.")
    for side in sides:
        results.forfeit(night, side)
    return _done(night, f"Forfeit by {' and '.join(night.match.team(s).name for s in sides)} in")


@routes.post(f"/matches/{ID}/clear")
@undoable
def clear(db: Database, request: web.Request, form: Form) -> Done:
    night = _night_of(db, request)
    refuse_if_stale(form, _version(night))
    results.clear(db, night.match)
    return _done(night, "Cleared the result of")


@routes.post(f"/matches/{ID}/move")
@undoable
def move(db: Database, request: web.Request, form: Form) -> Done:
    night, day = _night_of(db, request), read_day(form.text("day"))
    refuse_if_stale(form, _date_version(night))
    leagues.move(db, night.season, night.match, day, read_time(form.text("starts_at")))
    usual = night.season.weeks[night.match.week - 1].day or night.night
    if day and usual and abs(day - usual) > FAR_MOVE:
        night.doubt(f"{day} is far from {usual}. Check the year.")
    return _done(night, f"Moved to {day}:" if day else "Postponed")


def _night_of(db: Database, request: web.Request) -> MatchNight:
    return MatchNight.of(db, row_id(db, request, "matches"), tonight(request))


def _as_typed(now: MatchNight, given: date | None = None) -> MatchNight:
    return replace(now, night=given or results.usual_night(now.season, now.match, now.night))


def _done(night: MatchNight, what: str) -> Done:
    match = night.match
    return Done(f"{what} {match.title}, week {match.week}.", f"/matches/{match.id}", night.doubts)


def _version(night: MatchNight) -> str:
    seats = [matches.expected_seats(night, side) for side in SIDES]
    return version_of(night.match.terms, night.match.result.scores, seats)


def _date_version(night: MatchNight) -> str:
    return version_of(night.match.day, night.match.starts_at)


def _night_in(form: Form, today: date | None) -> date | None:
    night = read_day(form.text("night"))
    if night and today and (night - today).days > 1:
        raise Refused(f"{night} has not come yet. Give the night on which it was played.")
    return night


def _seats_in(form: Form) -> list[tuple[str, Seat]]:
    """Each row in use, with the prefix of its fields: its side, and then its person or a label."""
    seats = []
    for row in form.rows("name"):
        side, _, person = row.partition("-")
        name = people.tidy(form.text(f"{row}-name"))
        typed = form.texts(f"{row}-")
        if not name and Attendance.VACANT in typed.values():
            name = VACANT
        if not name and (pins := [v for k, v in typed.items() if "pins" in k and v.strip()]):
            raise Refused(f"The score of {pins[0][:3]} has no name. Type one, or clear the score.")
        if name and side in ("1", "2"):
            handicap = form.number_or_none(f"{row}-handicap", f"{name}'s handicap", MAX_HANDICAP)
            known = int(person[1:]) if re.fullmatch("p[0-9]{1,15}", person) else None
            seats.append((row, Seat(int(side), name, handicap=handicap, person=known)))
    return seats


def _lined_up(form: Form, row: str, seat: Seat) -> Seat:
    return seat._replace(attendance=_attendance(form, f"{row}-attendance", seat, _IN_A_LINEUP))


def _box_in(form: Form, row: str, seat: Seat, number: int) -> Box:
    attendance = _attendance(form, f"{row}-attendance-{number}", seat, [*Attendance, NOT_IN])
    pins = form.number_or_none(f"{row}-pins-{number}", f"{seat.name}'s game {number}", MOST_PINS)
    if attendance == NOT_IN and pins is not None:
        raise Refused(f"{seat.name} has a score in game {number}, but is marked as not in it.")
    return Box(attendance, pins)


def _attendance(form: Form, field: str, seat: Seat, choices: Container[str]) -> str:
    attendance = form.text(field) or Attendance.PLAYED
    if attendance not in choices:
        raise Refused(f"Say whether {seat.name} played. Reload the page.")
    return attendance
