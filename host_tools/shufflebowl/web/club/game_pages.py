"""One game's page: its versions, what it counts for, and the organiser's changes to either."""

from aiohttp import web

from scorekeeper.games import TABLE_GAME
from scorekeeper.games.options import MAX_HANDICAP
from shufflebowl.club import by_hand, filing, forgetting, versions
from shufflebowl.club.database import Database
from shufflebowl.club.tickets import BoutTicket, Place
from shufflebowl.web.club.changes import Done, make_change, undoable
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.forms import ID, LARGEST_ID, Form, go_to, organisers_form
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.club.templates import Values, page, row_id
from shufflebowl.web.server import Denied

routes = web.RouteTableDef()


@routes.get(f"/games/{ID}")
async def game_page(request: web.Request) -> web.Response:
    """`?match=` opens the form that files it to that match."""
    match = Form(request.query).number_or_none("match", "The match", LARGEST_ID)

    def values(db: Database) -> Values:
        game = row_id(db, request, "games")
        row = db.execute("SELECT * FROM games WHERE id = ?", [game]).fetchone()
        may_file = is_organiser(request) and row["kind"] == TABLE_GAME and not row["struck"]
        successors = db.execute("SELECT id FROM games WHERE replaces = ?", [game])
        return {
            "game": row,
            "history": versions.history(db, game),
            "place": filing.place_of(db, game),
            "typed_before": filing.typed_before(db, game),
            "replaced_by": [successor for (successor,) in successors],
            "may_file": may_file,
            "matches": by_hand.matches_for(db, game) if may_file else [],
            "bouts": by_hand.bouts_for(db, game) if may_file else [],
            "proposal": by_hand.propose(db, game, match) if may_file and match else None,
        }

    return await page(request, "game.html", values)


@routes.post(f"/games/{ID}/version")
async def go_to_version(request: web.Request) -> web.Response:
    version = (await organisers_form(request)).number("version", "The version", LARGEST_ID)
    await request.app[CLUB].write(lambda db: versions.go_to(db, _game(db, request), version))
    return _back(request)


@routes.post(f"/games/{ID}/{{change:strike|put-back}}")
async def strike(request: web.Request) -> web.Response:
    await organisers_form(request)
    club, is_struck = request.app[CLUB], request.match_info["change"] == "strike"
    await club.write(lambda db: forgetting.strike(db, _game(db, request), is_struck))
    await club.tell_console()
    return _back(request)


@routes.post(f"/games/{ID}/unfile")
@undoable
def unfile(db: Database, request: web.Request, _: Form) -> Done:
    game = _game(db, request)
    filing.unfile(db, game)
    return Done(f"Took game {game} out of its match", f"/games/{game}")


@routes.post(f"/games/{ID}/file")
async def file(request: web.Request) -> web.Response:
    """To the form's match or bout; or, if it has neither, to what the game was started for."""
    form = await organisers_form(request)

    def change(db: Database) -> Done:
        game, may_replace = _game(db, request), bool(form.text("anyway"))
        try:
            if form.text("match"):
                match = form.number("match", "The match", LARGEST_ID)
                number = form.number("number", "The game's number", LARGEST_ID, least=1)
                players = _players_in(form, versions.standing(db, game))
                by_hand.file_to_match(db, game, match, number, players, may_replace)
            elif form.text("knockout"):
                bout = [form.number(key, "The match", LARGEST_ID) for key in BoutTicket._fields]
                by_hand.file_to_bout(db, game, BoutTicket(*bout), may_replace)
            else:
                filing.file_by_ticket(db, game, filing.Replacing.of(may_replace))
        except filing.Taken as taken:
            raise Denied(409, str(taken)) from taken
        return Done(f"Filed game {game} by hand", f"/games/{game}")

    return await make_change(request, form, change)


def _game(db: Database, request: web.Request) -> int:
    return row_id(db, request, "games")


def _back(request: web.Request) -> web.Response:
    return go_to(f"/games/{request.match_info['id']}")


def _players_in(form: Form, cards: list[versions.Card]) -> list[Place]:
    players = []
    for card in cards:
        if side := form.number(f"side-{card.seat}", f"{card.name}'s side", 2):
            handicap = form.number(f"handicap-{card.seat}", f"{card.name}'s handicap", MAX_HANDICAP)
            players.append(Place(side, card.person, handicap, card=card.seat))
    return players
