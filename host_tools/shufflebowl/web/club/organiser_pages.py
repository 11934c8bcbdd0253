"""Signing in, the organiser's own page, Undo, and erasing, merging or changing a name."""

import time
from dataclasses import fields

from aiohttp import web

from shufflebowl.club import actions, forgetting, knockouts, merging, notices, password, people
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues
from shufflebowl.club.league.rules import Rules
from shufflebowl.web.club import evidence_pages, sessions
from shufflebowl.web.club.changes import Done, ask_about, undoable
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.forms import ID, Form, go_to, organisers_form, public_form
from shufflebowl.web.club.sessions import SESSIONS, is_organiser, require_organiser
from shufflebowl.web.club.templates import Values, page

routes = web.RouteTableDef()


@routes.get("/organiser")
async def organiser_page(request: web.Request) -> web.Response:
    def before_signing_in(db: Database) -> Values:
        return {"has_password": bool(password.stored_hash(db)), "notices": notices.listed(db)}

    def values(db: Database) -> Values:
        return {
            "notices": notices.listed(db),
            "leagues": leagues.listed(db),
            "knockouts": knockouts.listed(db),
            "rules": Rules(),
            "figures": fields(Rules),
        }

    if not is_organiser(request):
        return await page(request, "sign_in.html", before_signing_in)
    club = request.app[CLUB]
    now = club.clock.now()
    clock = now and f"{now:%H:%M} on {now.day} {now:%B %Y (%Z)}"
    known = {"troubles": club.troubles, "clock": clock}
    known |= await evidence_pages.for_organiser(request)
    return await page(request, "organiser.html", values, **known)


@routes.post("/organiser/sign-in")
async def sign_in(request: web.Request) -> web.Response:
    typed = (await public_form(request)).text("password")
    cookie = await request.app[SESSIONS].sign_in(typed, request.remote or "", time.monotonic())
    response = go_to("/organiser")
    lifetime_s = sessions.LIFETIME_S
    response.set_cookie(sessions.COOKIE, cookie, max_age=lifetime_s, httponly=True, samesite="Lax")
    return response


@routes.post("/organiser/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await public_form(request)
    request.app[SESSIONS].sign_out(request.cookies.get(sessions.COOKIE, ""))
    return go_to("/organiser")


@routes.post("/organiser/dismiss")
async def dismiss_notices(request: web.Request) -> web.Response:
    await organisers_form(request)
    await request.app[CLUB].write(notices.clear)
    return go_to("/organiser")


@routes.post("/organiser/erase")
async def erase_name(request: web.Request) -> web.Response:
    club, form = request.app[CLUB], await organisers_form(request)

    def erase(db: Database) -> list[str]:
        erasure, is_offensive = forgetting.plan(db, form.text("name")), bool(form.text("offensive"))
        question = forgetting.describe(db, erasure, is_offensive)
        ask_about(form, [f"{question} This cannot be undone."])
        forgetting.erase(db, erasure, is_offensive)
        return erasure.names

    await club.erase(erase)
    return go_to("/organiser/backups?erased")


@routes.post("/organiser/allow")
async def allow_name(request: web.Request) -> web.Response:
    club = request.app[CLUB]
    name = people.checked_name((await organisers_form(request)).text("name"))
    await club.scoreboard.obey(f"allow {name}")
    await club.write(lambda db: forgetting.allow(db, name))
    return go_to("/organiser")


@routes.get("/actions")
async def actions_page(request: web.Request) -> web.Response:
    require_organiser(request)
    return await page(request, "actions.html", lambda db: {"actions": actions.listed(db)})


@routes.post(f"/actions/{ID}/undo")
async def undo(request: web.Request) -> web.Response:
    await organisers_form(request)
    club, action = request.app[CLUB], int(request.match_info["id"])
    await club.write(lambda db: actions.undo(db, action, club.clock.now()))
    return go_to("/actions")


@routes.post("/organiser/merge")
@undoable
def merge_names(db: Database, _: web.Request, form: Form) -> Done:
    old, into = merging.person_named(db, form.text("name")), people.tidy(form.text("into"))
    was, question = people.name_of(db, old), merging.describe(db, old, into)
    merging.merge(db, old, into)
    kept = merging.person_named(db, into)
    return Done(f"{was} is now {people.name_of(db, kept)}.", f"/players/{kept}", [question])
