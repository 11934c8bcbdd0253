"""Adds the club and its pages to a scoreboard."""

from pathlib import Path

from aiohttp import web

from shufflebowl.web import server
from shufflebowl.web.access import Recent
from shufflebowl.web.club import (
    archive_pages,
    backup_pages,
    evidence_pages,
    game_pages,
    knockout_pages,
    league_pages,
    match_pages,
    organiser_pages,
    roster_pages,
    waiting_pages,
)
from shufflebowl.web.club.club import CLUB, Club
from shufflebowl.web.club.evidence_keeper import EvidenceKeeper
from shufflebowl.web.club.sessions import SESSIONS, Sessions, recognise_organiser
from shufflebowl.web.club.templates import answer_refusals
from shufflebowl.web.scoreboard import Extension, Scoreboard


def club_extension(folder: Path, trust_clock: bool = False, stick: Path | None = None) -> Extension:
    def add_to(app: web.Application, scoreboard: Scoreboard) -> None:
        app[CLUB] = club = Club(folder, scoreboard, trust_clock, stick)
        app[SESSIONS] = Sessions(club.archive)
        app[waiting_pages.JOINS] = Recent(waiting_pages.WINDOW_S)
        app[evidence_pages.EXPLAINER] = evidence_pages.Explainer()
        keeper = EvidenceKeeper(folder, stick, scoreboard.follower, club.clock)
        app[evidence_pages.KEEPER] = keeper
        app.cleanup_ctx.extend([club.running, keeper.running])
        app.on_startup.append(league_pages.warm_up)
        app.middlewares.extend([answer_refusals, recognise_organiser])
        server.add_assets(app, "club")
        for pages in (
            *(archive_pages, game_pages, waiting_pages, evidence_pages),
            *(league_pages, roster_pages, match_pages, knockout_pages),
            *(organiser_pages, backup_pages),
        ):
            app.add_routes(pages.routes)

    return add_to
