"""A knock-out's bracket, as a page and as a slide, and the organiser's changes to it."""

from collections.abc import Sequence

from aiohttp import web

from scorekeeper import Refused
from shufflebowl.club import knockouts, merging, people
from shufflebowl.club.database import Database
from shufflebowl.club.knockouts import Bout, Knockout
from shufflebowl.club.league.rules import MOST_PINS
from shufflebowl.notation.new_game import NewGame
from shufflebowl.web.club.changes import Done, refuse_if_stale, undoable, version_of
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.forms import ID, Form, go_to, organisers_form
from shufflebowl.web.club.templates import Values, page, row_id

MOST_A_FRAME = 30

routes = web.RouteTableDef()


@routes.get(f"/knockouts/{ID}")
async def knockout_page(request: web.Request) -> web.Response:
    return await _page(request, "knockout.html")


@routes.get(f"/slides/knockout/{ID}")
async def knockout_slide(request: web.Request) -> web.Response:
    return await _page(request, "slide_knockout.html")


@routes.post("/knockouts")
@undoable
def create(db: Database, _: web.Request, form: Form) -> Done:
    names, frames = people.names_in(form.text("names")), form.number("frames", "The length", 10)
    others = [name for (name,) in db.execute("SELECT name FROM people") if name not in names]
    doubts = [
        f"Nobody called {name} has played here. Did you mean {meant}?"
        for name in names[: knockouts.MOST]
        if not people.find(db, name) and (meant := merging.nearest(name, others))
    ]
    lines = form.text("names").strip().splitlines()
    if lines[1:] and (line := next((each for each in lines if "," in each.strip(" ,")), None)):
        doubts.append(f"A comma parts two names, so {line[:60]!r} is more than one player.")
    seeded = form.text("draw") == "seeded"
    knockout = Knockout(db, knockouts.create(db, form.text("name"), names, frames, seeded))
    return _done(knockout, "Drew", doubts)


@routes.post(f"/knockouts/{ID}/start")
async def start(request: web.Request) -> web.Response:
    club, form = request.app[CLUB], await organisers_form(request)
    await club.ready_to_start(despite_loss=bool(form.text("anyway")))

    def put_on_tv(db: Database) -> NewGame:
        knockout = _knockout(db, request)
        bout = _bout_with(form.text("seeds"), knockout)
        if not bout.is_due or bout.is_level:
            raise Refused("That match has been played. Reload the page.")
        knockouts.set_running(db, knockout.id)
        return knockout.game_for(bout)

    await club.start(await club.write(put_on_tv))
    return go_to(f"/knockouts/{request.match_info['id']}")


@routes.post(f"/knockouts/{ID}/playoff")
@undoable
def add_playoff(db: Database, request: web.Request, form: Form) -> Done:
    knockout = _knockout(db, request)
    bout = _bout_with(form.text("seeds"), knockout)
    if form.text("shots") != str(len(bout.playoff)):
        raise Refused("Those shots have been entered already. Reload the page.")
    fields = zip(("first", "second"), bout.pair, strict=True)
    knockout.add_playoff(bout, *(form.number(f, f"{each.name}'s pins", 10) for f, each in fields))
    return _done(knockout, f"Typed the play-off of {bout.title} in")


@routes.post(f"/knockouts/{ID}/results")
@undoable
def enter_results(db: Database, request: web.Request, form: Form) -> Done:
    """Only the rows that differ, so that the others keep their games and their play-offs."""
    knockout = _knockout(db, request)
    refuse_if_stale(form, _version(knockout))
    changed, doubts = [], []
    for seeds in form.rows("first"):
        bout = _bout_with(seeds, knockout)
        if (scores := _scores_in(form, bout)) != bout.scores:
            knockout.enter_scores(bout, scores)
            changed.append(bout.title)
            if scores and max(scores) > (most := MOST_A_FRAME * knockout.frames):
                doubts.append(f"{bout.title}: {knockout.frames} frames score {most} at most.")
    return _done(knockout, f"Changed the score of {', '.join(changed)} in", doubts)


@routes.post(f"/knockouts/{ID}/rename")
@undoable
def rename(db: Database, request: web.Request, form: Form) -> Done:
    knockout = _knockout(db, request)
    knockouts.rename(db, knockout.id, form.text("name"))
    return _done(knockout, "Renamed")


@routes.post(f"/knockouts/{ID}/remove")
@undoable
def remove(db: Database, request: web.Request, form: Form) -> Done:
    knockout = _knockout(db, request)
    refuse_if_stale(form, _version(knockout))
    knockouts.remove(db, knockout.id)
    return Done(f"Deleted {knockout.name}.", "/actions")


@routes.post(f"/knockouts/{ID}/{{change:resume|pause}}")
@undoable
def put_on_or_take_off_tv(db: Database, request: web.Request, _: Form) -> Done:
    knockout, is_wanted = _knockout(db, request), request.match_info["change"] == "resume"
    if is_wanted or knockout.running:
        knockouts.set_running(db, knockout.id if is_wanted else None)
    return _done(knockout, "Put on the TV:" if is_wanted else "Took off the TV:")


async def _page(request: web.Request, template: str) -> web.Response:
    on_table = request.app[CLUB].bout_on_table

    def values(db: Database) -> Values:
        knockout = _knockout(db, request)
        playing = next((each for each in knockout.bouts if knockout.key(each) == on_table), None)
        return {"knockout": knockout, "playing": playing, "version": _version(knockout)}

    return await page(request, template, values, on_table=on_table)


def _knockout(db: Database, request: web.Request) -> Knockout:
    return Knockout(db, row_id(db, request, "knockouts"))


def _done(knockout: Knockout, what: str, doubts: Sequence[str] = ()) -> Done:
    return Done(f"{what} {knockout.name}.", f"/knockouts/{knockout.id}", doubts)


def _version(knockout: Knockout) -> str:
    return version_of([(bout.seeds, bout.scores) for bout in knockout.bouts])


def _bout_with(seeds: str, knockout: Knockout) -> Bout:
    """Named by its two seeds, so that a form from before a correction cannot score other people."""
    for bout in knockout.bouts:
        if len(bout.pair) == 2 and bout.seeds == seeds:
            return bout
    raise Refused("Those two do not meet any more. Reload the page.")


def _scores_in(form: Form, bout: Bout) -> tuple[int, int] | None:
    first, second = (
        form.number_or_none(f"{bout.seeds}-{field}", f"{entrant.name}'s score", MOST_PINS)
        for field, entrant in zip(("first", "second"), bout.pair, strict=True)
    )
    if first is None and second is None:
        return None
    if first is None or second is None:
        raise Refused(f"{bout.title} has one score. Give both, or clear both.")
    return first, second
