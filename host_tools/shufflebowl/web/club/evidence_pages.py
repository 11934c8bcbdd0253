"""Why? for anyone at the table, and the table's accuracy for the organiser."""

import asyncio
import io
import time
from collections import OrderedDict

from aiohttp import web

from shufflebowl import Failure
from shufflebowl.club.database import Database
from shufflebowl.club.evidence import store, traces
from shufflebowl.club.evidence.figures import Counts, doubts_of, figures_of, total_of, week_name
from shufflebowl.club.evidence.reports import chart
from shufflebowl.club.evidence.traces import RecentFrame
from shufflebowl.virtual.interpreter import choose_interpreter
from shufflebowl.virtual.replay.why import Why, why
from shufflebowl.web.access import Recent
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.evidence_keeper import EvidenceKeeper
from shufflebowl.web.club.forms import ID
from shufflebowl.web.club.sessions import require_organiser
from shufflebowl.web.club.templates import Values, render
from shufflebowl.web.club.worker import Answer, Job
from shufflebowl.web.server import Denied

FRAMES_LISTED = 20
REPLAYS_A_MINUTE = 10  # For one address.
MOST_WAITING = 4

routes = web.RouteTableDef()


class Explainer:
    """Replays one trace at a time, and keeps the latest answer about each listed frame."""

    def __init__(self) -> None:
        self._answers: OrderedDict[int, tuple[list[str], Why]] = OrderedDict()  # By rack.
        self._asked = Recent(60)
        self._waiting = 0
        self._turn = asyncio.Lock()

    def picture_of(self, rack: int) -> bytes | None:
        return self._answers[rack][1].png if rack in self._answers else None

    async def explain(self, frame: RecentFrame, trace: list[str], address: str) -> Why:
        if known := self._known(frame, trace):
            return known
        self._admit(address, time.monotonic())
        self._waiting += 1
        return await asyncio.shield(self._replay(frame, trace))  # Hanging up frees no turn.

    def _known(self, frame: RecentFrame, trace: list[str]) -> Why | None:
        replayed, answer = self._answers.get(frame.rack, (None, None))
        return answer if replayed == trace else None

    def _admit(self, address: str, now_s: float) -> None:
        if wait_s := self._asked.wait_s(now_s, REPLAYS_A_MINUTE, address):
            raise Denied(429, "That is a lot of questions. Try again in a minute.", wait_s)
        if self._waiting >= MOST_WAITING:
            raise Denied(429, "Others are asking just now. Try again in a moment.", 2)
        self._asked.add(address, now_s)

    async def _replay(self, frame: RecentFrame, trace: list[str]) -> Why:
        def replay() -> Why:
            return why(choose_interpreter(), trace, (f"Player {frame.player}", frame.frame))

        try:
            async with self._turn:
                answer = self._known(frame, trace) or await asyncio.to_thread(replay)
                self._answers[frame.rack] = trace, answer
                self._answers.move_to_end(frame.rack)
                if len(self._answers) > FRAMES_LISTED:
                    self._answers.popitem(last=False)
                return answer
        finally:
            self._waiting -= 1


KEEPER = web.AppKey("evidence keeper", EvidenceKeeper)
EXPLAINER = web.AppKey("explainer", Explainer)


@routes.get("/why")
async def recent_shots_page(request: web.Request) -> web.Response:
    frames = await _read(request, lambda db: traces.recent_frames(db, FRAMES_LISTED))
    return render(request, "recent_shots.html", frames=frames, names=_names(request, frames))


@routes.get(f"/why/{ID}")
async def why_page(request: web.Request) -> web.Response:
    def find(db: Database) -> tuple[RecentFrame, list[str]]:
        if not (frame := traces.frame_of(db, int(request.match_info["id"]))):
            raise Denied(404, "That shot is no longer kept.")
        return frame, traces.trace_through(db, frame)

    frame, trace = await _read(request, find)
    answer = await request.app[EXPLAINER].explain(frame, trace, request.remote or "")
    return render(request, "why.html", frame=frame, names=_names(request, [frame]), why=answer)


@routes.get(f"/why/{ID}/plot.png")
async def why_picture(request: web.Request) -> web.Response:
    if not (png := request.app[EXPLAINER].picture_of(int(request.match_info["id"]))):
        raise Denied(404, "There is no such picture. Reload the page.")
    return web.Response(body=png, content_type="image/png")


@routes.get("/organiser/accuracy")
async def accuracy_page(request: web.Request) -> web.Response:
    require_organiser(request)
    figures = await _read(request, figures_of)
    return render(
        request,
        "accuracy.html",
        figures=figures,
        weeks=[(week_name(monday), counts) for monday, counts in reversed(figures.weeks.items())],
        most_mb=store.MOST_BYTES // 1_000_000,
    )


@routes.get("/organiser/accuracy.png")
async def accuracy_picture(request: web.Request) -> web.Response:
    require_organiser(request)
    png = await _read(request, lambda db: chart(figures_of(db)).png())
    return web.Response(body=png, content_type="image/png")


@routes.get("/organiser/evidence.zip")
async def download_bundle(request: web.Request) -> web.Response:
    require_organiser(request)
    zipped = io.BytesIO()
    await _read(request, lambda db: traces.write_bundle(db, zipped))
    name = f"evidence-{request.app[CLUB].today or 'undated'}.zip"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=zipped.getvalue(), content_type="application/zip", headers=headers)


async def for_organiser(request: web.Request) -> Values:
    """What the organiser's own page says of the evidence."""
    keeper = request.app[KEEPER]
    try:
        total, doubts = await _read(request, lambda db: (total_of(db), doubts_of(db)))
        warnings = [keeper.trouble, keeper.notice, *doubts.values()]
    except Failure as failure:
        total, warnings = Counts(), [str(failure)]
    return {"table_counts": total, "table_warnings": [text for text in warnings if text]}


async def _read(request: web.Request, job: Job[Answer]) -> Answer:
    def read() -> Answer:
        with store.reading(request.app[KEEPER].folder) as db:
            return job(db)

    return await asyncio.to_thread(read)


def _names(request: web.Request, frames: list[RecentFrame]) -> dict[int, str]:
    """By rack. The evidence holds none, so only the game that is on the console has them."""
    state = request.app[CLUB].state
    players = dict(enumerate(state.get("players", []), 1))
    return {
        frame.rack: players[frame.player]["name"]
        for frame in frames
        if frame.game_id == state.get("game_id") and frame.player in players
    }
