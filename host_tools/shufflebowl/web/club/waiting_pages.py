"""The waiting list's page, and starting whoever is next."""

import math
import re
import secrets
import time

from aiohttp import web

from scorekeeper import Refused
from scorekeeper.games import GAMES, TABLE_GAME
from scorekeeper.games.game import Game
from shufflebowl.club import knockouts, people, waiting
from shufflebowl.club.database import Database
from shufflebowl.club.waiting import Gone, Party
from shufflebowl.web.access import Recent
from shufflebowl.web.club.changes import ask_about
from shufflebowl.web.club.club import CLUB, Club, next_up
from shufflebowl.web.club.forms import ID, LARGEST_ID, go_to, organisers_form, public_form
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.club.templates import render
from shufflebowl.web.server import Denied

COOKIE = "shufflebowl-party"
JOINS_EACH = 3  # From one address,
JOINS_IN_ALL = 30  # and from all addresses,
WINDOW_S = 600  # in this long.
NOT_FREE = "The table is not free. Its players have half a minute after their game to correct it."
_NO_LONGER_WAITING = "That party is no longer on the list."

routes = web.RouteTableDef()


JOINS = web.AppKey("joins", Recent)


@routes.get("/waiting")
async def waiting_page(request: web.Request) -> web.Response:
    club = request.app[CLUB]

    def build(db: Database) -> web.Response:
        everyone, knockout = waiting.everyone(db, time.time()), knockouts.running(db)
        own = [party for party in everyone if _may_speak_for(request, party)]
        parties = [party for party in everyone if not party.why_gone]
        # Anyone sees who was passed over, as that party may have lost its phone's cookie.
        gone = [
            party
            for party in everyone
            if party.why_gone and (party in own or party.why_gone == Gone.PASSED_OVER)
        ]
        may_come_back = [party for party in everyone if _may_come_back(request, party)]
        return render(
            request,
            "waiting.html",
            parties=parties,
            gone=sorted(gone, key=lambda party: -(party.gone_s or 0))[: waiting.MOST_PARTIES],
            own=own,
            others=[party for party in parties + gone if party not in own],
            may_start=club.may_start(db),
            may_come_back=may_come_back,
            game_on=_game_on(request),
            table=_describe_table(club),
            console_is_away=club.console_is_away,
            knockout=knockout if knockout and knockout.next_bout else None,
            games=GAMES,
        )

    return await club.read(build)


@routes.post("/waiting")
async def join(request: web.Request) -> web.Response:
    club, form = request.app[CLUB], await public_form(request)
    names, kind = people.names_in(form.text("names")), form.text("game") or TABLE_GAME
    try:
        Game(kind, names)
    except Refused as refusal:
        raise Refused(f"The console could not start that: {refusal}.") from refusal
    phone = _phone_of(request)

    def add_party(db: Database) -> None:
        for name in names:
            people.refuse_offensive(db, name)
        waiting.join(db, kind, names, phone, time.time(), _game_on(request))
        if not is_organiser(request):
            count_join(request.app[JOINS], request.remote or "", time.monotonic())

    await club.write(add_party)
    return _back_to_list(phone)


@routes.post("/waiting/ours")
async def add_phone(request: web.Request) -> web.Response:
    """The console's code can start any game, so it may as well speak for a party."""
    club, form = request.app[CLUB], await public_form(request)
    club.scoreboard.lock.check(form.text("code"), request.remote or "", time.monotonic())
    number, phone = form.number("party", "The party", LARGEST_ID), _phone_of(request)
    await club.write(lambda db: waiting.add_phone(db, _party(db, number), phone))
    return _back_to_list(phone)


@routes.post(f"/waiting/{ID}/leave")
async def leave(request: web.Request) -> web.Response:
    def take_off(db: Database) -> None:
        party = _own_party(db, request)
        why = Gone.LEFT if _is_on_phone(request, party) else Gone.REMOVED
        waiting.take_off(db, party.id, why, time.time())

    await public_form(request)
    await request.app[CLUB].write(take_off)
    return go_to("/waiting")


@routes.post(f"/waiting/{ID}/back")
async def come_back(request: web.Request) -> web.Response:
    def put_back(db: Database) -> None:
        party = _own_party(db, request)
        if party.why_gone and not _may_come_back(request, party):
            raise Refused("That place is no longer kept. Join the list again.")
        waiting.put_back(db, party, time.time(), _game_on(request))

    await public_form(request)
    await request.app[CLUB].write(put_back)
    return go_to("/waiting")


@routes.post(f"/waiting/{ID}/start")
async def start_own_party(request: web.Request) -> web.Response:
    """Needs no code, since it can only begin a party's own turn at a table that nobody is using."""
    club, form = request.app[CLUB], await public_form(request)
    await club.ready_to_start(despite_loss=True)
    party, may_start = await club.read(lambda db: (_own_party(db, request), club.may_start(db)))
    if party.why_gone:
        raise Refused(_NO_LONGER_WAITING)
    if party not in may_start:
        raise Refused("It is not your turn yet." if club.table_is_open else _describe_table(club))
    ahead, state = may_start[: may_start.index(party)], club.state
    doubts = [f"{each.names} came first, and would be passed over." for each in ahead]
    if not state["free"]:
        names = ", ".join(player["name"] for player in state["players"])
        doubts.append(f"{names} left a game on the table. {state['at_stake'] or ''}".strip())
    ask_about(form, doubts)

    def pass_over(db: Database) -> None:
        for each in ahead:
            waiting.take_off(db, each.id, Gone.PASSED_OVER, time.time())

    only_over_that_game = {"id": secrets.token_hex(), "game": state["game_id"], "player": 0}
    await club.start(party.game, None if state["free"] else only_over_that_game, state["free"])
    await club.write(pass_over)
    return go_to("/phone")


@routes.post("/waiting/clear")
async def clear(request: web.Request) -> web.Response:
    def take_all_off(db: Database) -> None:
        for party in waiting.parties(db, time.time()):
            waiting.take_off(db, party.id, Gone.REMOVED, time.time())

    await organisers_form(request)
    await request.app[CLUB].write(take_all_off)
    return go_to("/waiting")


@routes.post(f"/api/next/{ID}")
async def start_with_code(request: web.Request) -> web.Response:
    """The phone view's button. That page asks first if a series would be given up."""
    club = request.app[CLUB]
    body = await club.scoreboard.admit(request)
    await club.ready_to_start(despite_loss=True)
    first = await club.read(next_up)
    if club.state["up"] or not first or first.number != int(request.match_info["id"]):
        raise Refused("They are no longer next, or a game has just started.")
    if not (club.table_is_free or club.state["at_stake"]):
        raise Refused(NOT_FREE)
    await club.start(first.game, body.get("tap"))
    return web.json_response({"ok": True})


@routes.get("/slides/next")
async def next_slide(request: web.Request) -> web.Response:
    parties = await request.app[CLUB].read(lambda db: waiting.parties(db, time.time()))
    if not parties:
        return web.Response(status=204)
    return render(request, "slide_next.html", parties=parties)


def count_join(joins: Recent, address: str, now_s: float) -> None:
    if wait_s := joins.wait_s(now_s, JOINS_EACH, address) or joins.wait_s(now_s, JOINS_IN_ALL):
        advice = f"Try again in {math.ceil(wait_s / 60)} min, or ask at the bar."
        raise Denied(429, f"Too many parties have just been added. {advice}", wait_s)
    joins.add(address, now_s)


def _describe_table(club: Club) -> str:
    if club.console_is_away:
        return "Not live. The console does not answer, so no game can be started from here."
    if club.table_is_free:
        return "The table is free. If the first party is 3 minutes late, any party may start."
    if club.table_is_open:
        return "Nobody has played the game on the table for 15 minutes, so you may start over it."
    if club.state["up"] or club.state["at_stake"]:
        return "The table is not free. If its game is left for 15 minutes, Start will show here."
    return NOT_FREE


def _game_on(request: web.Request) -> int:
    return request.app[CLUB].state.get("game_id") or 0


def _phone_of(request: web.Request) -> str:
    phone = request.cookies.get(COOKIE, "")
    return phone if re.fullmatch("[0-9a-f]{32}", phone) else secrets.token_hex(16)


def _back_to_list(phone: str) -> web.Response:
    response = go_to("/waiting")
    response.set_cookie(COOKIE, phone, max_age=24 * 3600, httponly=True, samesite="Lax")
    return response


def _is_on_phone(request: web.Request, party: Party) -> bool:
    return request.cookies.get(COOKIE) in party.phones.split()


def _may_speak_for(request: web.Request, party: Party) -> bool:
    return _is_on_phone(request, party) or is_organiser(request)


def _may_come_back(request: web.Request, party: Party) -> bool:
    return waiting.may_come_back(party, time.time(), _game_on(request), is_organiser(request))


def _party(db: Database, number: int) -> Party:
    for party in waiting.everyone(db, time.time()):
        if party.id == number:
            return party
    raise Refused(_NO_LONGER_WAITING)


def _own_party(db: Database, request: web.Request) -> Party:
    party = _party(db, int(request.match_info["id"]))
    if not _may_speak_for(request, party):
        advice = 'If it is yours, use "One of these is ours".'
        raise Denied(403, f"Only that party's phones, or the organiser, can do that. {advice}")
    return party
