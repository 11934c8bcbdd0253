"""Pages for anyone: the games, the players, and the TV's slides of the best scores."""

import contextlib
import json
import sqlite3
from datetime import timedelta

from aiohttp import web

from scorekeeper import Refused
from scorekeeper.games.catalogue import rules_for
from shufflebowl import Failure
from shufflebowl.club import archive, filing, knockouts, notices, people, statistics
from shufflebowl.club.clock import start_of_night
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.forms import ID, LARGEST_ID, Form
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.club.templates import Values, page, row_id
from shufflebowl.web.server import Denied

GAMES_ON_A_PAGE = 30
PLAYERS_ON_A_PAGE = 100
LEAVES_SHOWN = 6
BEST_SHOWN = 6
USUAL_LIMIT, MOST_LIMIT = 50, 1000  # Of /api/games.

routes = web.RouteTableDef()

MOST_GRID_LINES = 5
_STEPS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


@routes.get("/api/games")
async def games_as_json(request: web.Request) -> web.Response:
    club = request.app[CLUB]
    limit = _query_number(request, "limit", MOST_LIMIT)
    before = _query_number(request, "before", LARGEST_ID)
    # So that a game that has just ended is here. The club itself reports any trouble with that.
    with contextlib.suppress(Failure, Refused, sqlite3.Error):
        await club.catch_up()
    troubles = club.troubles

    def as_json(db: Database) -> str:
        games = [
            {
                "id": game["id"],
                "game": game["kind"],
                "finished": game["finished"],
                "players": [
                    {"name": card.name, "total": card.total, "marks": card.marks.split()}
                    for card in cards
                ],
            }
            for game, cards in archive.latest(db, USUAL_LIMIT if limit is None else limit, before)
        ]
        return json.dumps({"games": games, "notices": troubles + notices.listed(db)})

    return web.json_response(text=await club.read(as_json))


@routes.get("/games")
async def games_page(request: web.Request) -> web.Response:
    before = _query_number(request, "before", LARGEST_ID)

    def values(db: Database) -> Values:
        games = archive.latest(db, GAMES_ON_A_PAGE, before, with_struck=is_organiser(request))
        return {
            "games": games,
            "changed": [game["id"] for game, _ in games if filing.has_changed(db, game["id"])],
            "has_more": len(games) == GAMES_ON_A_PAGE,
            "notices": notices.listed(db),
        }

    return await page(request, "games.html", values)


@routes.get("/players")
async def players_page(request: web.Request) -> web.Response:
    search = request.query.get("name", "")

    def values(db: Database) -> Values:
        players = statistics.players(db, search, PLAYERS_ON_A_PAGE)
        return {"players": players, "has_more": len(players) == PLAYERS_ON_A_PAGE}

    return await page(request, "players.html", values, search=search)


@routes.get(f"/players/{ID}")
async def player_page(request: web.Request) -> web.Response:
    before = _query_number(request, "before", LARGEST_ID)

    def values(db: Database) -> Values:
        person = row_id(db, request, "people")
        games = statistics.games_of(db, person, GAMES_ON_A_PAGE, before)
        kinds = statistics.kinds_played(db, person)
        kind = request.query["game"] if request.query.get("game") in kinds else None
        return {
            "name": people.name_of(db, person),
            "kinds": kinds,
            "figures": _figures(db, person, kind or kinds[0]) if kinds else None,
            "games": games,
            "places": {game["game"]: filing.place_of(db, game["game"]) for game in games},
            "has_more": len(games) == GAMES_ON_A_PAGE,
        }

    return await page(request, "player.html", values)


@routes.get("/competitions")
async def competitions_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        return {"leagues": leagues.listed(db), "knockouts": knockouts.listed(db)}

    return await page(request, "competitions.html", values)


@routes.get("/slides/{period:tonight|week}")
async def best_slide(request: web.Request) -> web.Response:
    now, period = request.app[CLUB].clock.now(), request.match_info["period"]

    def values(db: Database) -> Values | None:
        if not now:
            return None
        tonight = start_of_night(now)
        start = tonight - timedelta(days=6 if period == "week" else 0)
        best = statistics.best_between(db, start, tonight + timedelta(days=1), BEST_SHOWN)
        return best and {"kind": best[0], "scores": best[1]}

    return await page(request, "slide_best.html", values, period=period)


def _figures(db: Database, person: int, kind: str) -> Values:
    cards = statistics.recent_cards(db, person, kind)
    return {
        "rules": rules_for(kind),
        "career": statistics.career(db, person, kind),
        "plot": Plot([card["total"] for card in cards]),
        "leaves": statistics.leaves_missed(cards, LEAVES_SHOWN),
    }


def _query_number(request: web.Request, name: str, most: int) -> int | None:
    try:
        return Form(request.query).number_or_none(name, f"`{name}`", most)
    except Refused as refusal:
        raise Denied(400, str(refusal)) from refusal


class Plot:
    """Where to draw scores and their moving average, in SVG's units, with y downwards."""

    width, height, averaged_games = 320, 150, statistics.AVERAGED_GAMES

    def __init__(self, totals: list[int]) -> None:
        spread = max(totals, default=0) - min(totals, default=0)
        step = next(step for step in _STEPS if spread <= step * (MOST_GRID_LINES - 2))
        self._low = min(totals, default=0) // step * step
        self._high = max(totals, default=0) // step * step + step
        self.grid = [(score, self._y(score)) for score in range(self._low, self._high + 1, step)]
        self.dots = self._points(totals)
        self.line = self._points(statistics.moving_average(totals))

    def _points(self, scores: list[int] | list[float]) -> list[tuple[float, float]]:
        return [
            (round(self.width * (index + 0.5) / len(scores), 1), self._y(score))
            for index, score in enumerate(scores)
        ]

    def _y(self, score: float) -> float:
        return round(self.height * (self._high - score) / (self._high - self._low), 1)
