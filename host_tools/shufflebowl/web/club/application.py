"""Adds the club and its pages to a scoreboard."""

from pathlib import Path

from aiohttp import web

from shufflebowl.web import server
from shufflebowl.web.club import (
    action_pages,
    backup_pages,
    evidence_pages,
    game_pages,
    knockout_pages,
    league_pages,
    match_pages,
    organiser,
    queue,
    room,
    roster_pages,
)
from shufflebowl.web.club.club import CLUB, Club
from shufflebowl.web.club.evidence_keeper import EvidenceKeeper
from shufflebowl.web.club.forms import answer_refusals
from shufflebowl.web.club.sessions import SESSIONS, Sessions, recognise_organiser
from shufflebowl.web.scoreboard import Extension, Scoreboard

_PAGES = (
    action_pages,
    roster_pages,
    backup_pages,
    evidence_pages,
    game_pages,
    knockout_pages,
    league_pages,
    match_pages,
    organiser,
    queue,
    room,
)


def club_extension(folder: Path, trust_clock: bool = False, stick: Path | None = None) -> Extension:
    def add_to(app: web.Application, scoreboard: Scoreboard) -> None:
        app[CLUB] = club = Club(folder, scoreboard, trust_clock, stick)
        app[SESSIONS] = Sessions(club.archive)
        app[queue.JOINS] = queue.JoinLimit()
        app[evidence_pages.EXPLAINER] = evidence_pages.Explainer()
        keeper = EvidenceKeeper(folder, stick, scoreboard.follower, club.clock)
        app[evidence_pages.KEEPER] = keeper
        app.cleanup_ctx.extend([club.running, keeper.running])
        app.on_startup.append(league_pages.warm_up)
        app.middlewares.extend([answer_refusals, recognise_organiser])
        server.add_assets(app, "club")
        for pages in _PAGES:
            app.add_routes(pages.routes)

    return add_to
