"""Runs the pub in real time, and connects it to the firmware and to the page."""

import asyncio
import contextlib
import json
import socket
import time
import traceback
from collections.abc import AsyncIterator, Iterable
from typing import Any

from aiohttp import WSMsgType, web

from scorekeeper import Refused
from shufflebowl.web import server
from shufflebowl.web.access import require_own_page
from shufflebowl.web.follower import Follower
from shufflebowl.web.scoreboard import Extension, Scoreboard
from shufflebowl.web.server import DEADLINE_S, PAGES
from shufflebowl.web.sim.console import SimulatedConsole
from shufflebowl.web.sim.pub import Pub

TICK_S = 0.04
LINES_SHOWN = 6
LONGEST_TICK_S = 0.25  # After a stall the table's clock goes on from where it was.


class Visitor:
    """One open page. News for it is merged, so a slow page costs no memory and delays nobody."""

    def __init__(self, page: web.WebSocketResponse) -> None:
        self.buttons_held: set[int] = set()
        self._page = page
        self._news: dict[str, Any] = {}
        self._has_news = asyncio.Event()

    def tell(self, news: dict[str, Any]) -> None:
        self._news |= news
        self._has_news.set()

    async def keep_informed(self) -> None:
        with contextlib.suppress(ConnectionError):
            while await self._has_news.wait():
                news, self._news = self._news, {}
                self._has_news.clear()
                if screen := news.pop("screen", None):
                    await self._page.send_bytes(screen)
                await self._page.send_json(news)


class Simulation:
    def __init__(
        self, pub: Pub, console: SimulatedConsole, follower: Follower, runs_on: str
    ) -> None:
        self._pub, self._console, self._follower = pub, console, follower
        self._visitors: set[Visitor] = set()
        self._known: dict[str, Any] = {"geometry": pub.geometry_mm, "runs_on": runs_on}

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        yield
        task.cancel()

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        require_own_page(request)
        page = web.WebSocketResponse(heartbeat=2 * DEADLINE_S, max_msg_size=256, compress=False)
        await page.prepare(request)
        visitor = Visitor(page)
        visitor.tell(self._known)
        self._visitors.add(visitor)
        informing = asyncio.create_task(visitor.keep_informed())
        try:
            async for message in page:
                if message.type is WSMsgType.TEXT:
                    self._act(visitor, message.data)
        finally:
            informing.cancel()
            self._visitors.remove(visitor)
            for number in visitor.buttons_held:
                self._pub.hold_button(number, False)
        return page

    def _act(self, visitor: Visitor, text: str) -> None:
        try:
            request = json.loads(text)
            self._pub.act(request)
        except (Refused, ValueError) as refusal:
            visitor.tell({"refusal": str(refusal)})
            return
        if request["do"] == "button":
            note = visitor.buttons_held.add if request["down"] else visitor.buttons_held.discard
            note(int(request["number"]))

    async def _run(self) -> None:
        last_s = time.monotonic()
        try:
            while True:
                now_s = time.monotonic()
                await self._tick(min(now_s - last_s, LONGEST_TICK_S))
                last_s = now_s
                await asyncio.sleep(max(0.0, now_s + TICK_S - time.monotonic()))
        except Exception as error:  # Or the page would only freeze.
            traceback.print_exc()
            self._announce({"stopped": f"The simulation has stopped. {error}"}, {})

    async def _tick(self, elapsed_s: float) -> None:
        pace = self._pub.pace_now(self._known.get("front", {}).get("showing") == "menu")
        now_ms = self._pub.now_ms + round(1000 * elapsed_s * pace)
        lines = self._pub.advance(now_ms, self._follower.feed.value)
        table = self._pub.view()
        outputs = await asyncio.to_thread(self._console.live, lines, now_ms)
        await self._follower.catch_up()  # The people must not act on an old scene.
        lasting = {
            "now_ms": now_ms,
            "pace_now": pace,
            "table": table,
            "front": outputs.front,
            "scene": self._follower.feed.value,
        }
        if outputs.screen:
            lasting["screen"] = outputs.screen
        lasting["lines"] = (self._known.get("lines", []) + lines)[-LINES_SHOWN:]
        self._announce(lasting, {"tones": outputs.tones} if outputs.tones else {})

    def _announce(self, lasting: dict[str, Any], passing: dict[str, Any]) -> None:
        changed = {key: value for key, value in lasting.items() if self._known.get(key) != value}
        self._known |= changed
        for visitor in self._visitors:
            visitor.tell(changed | passing)


def sim_application(
    pub: Pub,
    console: SimulatedConsole,
    listener: socket.socket,
    runs_on: str,
    extensions: Iterable[Extension] = (),
) -> web.Application:
    scoreboard = Scoreboard(lambda: console, listener)
    app = scoreboard.application(extensions)
    simulation = Simulation(pub, console, scoreboard.follower, runs_on)
    app.cleanup_ctx.append(simulation.running)
    app.router.add_get("/table", simulation.visit)
    server.add_file(app, "/", PAGES / "sim" / "index.html")
    server.add_assets(app, "sim")
    return app
