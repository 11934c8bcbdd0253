"""The scoreboard's routes; docs/scoreboard.md describes each."""

import asyncio
import contextlib
import io
import ipaddress
import json
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from typing import Any

import segno
from aiohttp import web

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.web import server
from shufflebowl.web.access import CodeLock, require_own_page, require_own_site
from shufflebowl.web.commands import as_tapped, check_line, start_line
from shufflebowl.web.follower import Connect, Follower, is_settling
from shufflebowl.web.server import DEADLINE_S, MOST_BODY_BYTES, PAGES, Denied

BEAT_S = 2.0  # A page that hears nothing for three of these says that it is stale.
MOST_WAITING_COMMANDS = 8
_WORDS_THAT_TAKE_THE_TABLE = ("new", "start", "take", "rematch", "end")


class Scoreboard:
    def __init__(self, connect: Connect, listener: socket.socket) -> None:
        self.lock = CodeLock()
        self.follower = Follower(connect, self.lock.code)
        self._bound_host, self._port = listener.getsockname()[:2]
        self._waiting_commands = 0

    def application(self, extensions: Iterable["Extension"]) -> web.Application:
        """Each extension may add routes, and keys to the scenes."""
        app = server.new_application()
        server.add_file(app, "/tv", PAGES / "scoreboard" / "tv.html")
        server.add_file(app, "/phone", PAGES / "scoreboard" / "phone.html")
        server.add_assets(app, "common")
        server.add_assets(app, "scoreboard")
        app.router.add_get("/qr.svg", self._qr_code)
        app.router.add_get("/api/address", self._address)
        app.router.add_get("/api/state", self._state)
        app.router.add_get("/api/events", self._events, allow_head=False)
        app.router.add_get("/api/live", self._live, allow_head=False)
        app.router.add_post("/api/command", self._command)
        app.router.add_post("/api/regulars", self._query)
        app.router.add_post("/api/passes", self._query)
        app.cleanup_ctx.append(self._following)
        for extend in extensions:
            extend(app, self)
        return app

    async def admit(self, request: web.Request) -> dict[str, Any]:
        """The body of a request that comes from our own page, with the console's code."""
        require_own_page(request)
        body = await read_object(request)
        self.lock.check(body.get("code"), request.remote or "", time.monotonic())
        return body

    async def obey(self, line: str, tap: object = None) -> None:
        """Pass a line to the console. A refusal or a lost console ends the request."""
        if tap is not None:
            line = as_tapped(line, tap, self.follower.feed.value["state"])
        with self._turn_at_console():
            await self.follower.obey(line)

    def require_last_shot_decided(self) -> None:
        """A game that is replaced can no longer be corrected, by the pins or by its players."""
        scene = self.follower.feed.value
        if scene["problem"] or scene["state"]["up"]:
            return
        if is_settling(scene):
            raise Denied(422, "The last shot is still being counted. Try again in a moment.")
        if scene["state"]["question"]:
            raise Denied(422, "The console has a question about the last shot. Answer that first.")

    async def _following(self, _: web.Application) -> AsyncIterator[None]:
        async with self.follower.running():
            yield

    async def _state(self, _: web.Request) -> web.Response:
        scene = self.follower.feed.value
        if scene["problem"]:
            raise Denied(503, scene["problem"], retry_after_s=1)
        return web.json_response(scene["state"])

    async def _events(self, request: web.Request) -> web.StreamResponse:
        async def send(scene: str | None) -> None:
            event = f"data: {scene}\n\n" if scene else "event: beat\ndata:\n\n"
            await response.write(event.encode())

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await self._keep_informed(request, send)
        return response

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        require_own_site(request)
        page = web.WebSocketResponse(max_msg_size=MOST_BODY_BYTES, compress=False)
        await page.prepare(request)
        informing = self._keep_informed(request, lambda scene: page.send_str(scene or ""))
        task = asyncio.create_task(informing)
        try:
            await page.receive()  # A page has nothing to say but that it is leaving.
        finally:
            task.cancel()
        return page

    async def _keep_informed(
        self, request: web.Request, send: Callable[[str | None], Awaitable[None]]
    ) -> None:
        """Send each scene, and None as a beat, until the watcher leaves or stops reading."""
        with contextlib.suppress(TimeoutError, ConnectionError):
            async for scene in self.follower.feed.follow(BEAT_S):
                async with asyncio.timeout(DEADLINE_S):
                    await send(scene)
        if request.transport:
            request.transport.abort()  # Closing would wait for a stalled watcher to read.

    async def _command(self, request: web.Request) -> web.Response:
        body = await self.admit(request)
        if "new_game" in body:
            body["line"] = start_line(body["new_game"])
        if "line" in body:  # Without one, a page is only trying its code.
            line = check_line(body["line"])
            if line.partition(" ")[0] in _WORDS_THAT_TAKE_THE_TABLE:
                self.require_last_shot_decided()
            await self.obey(line, body.get("tap"))
        return web.json_response({"ok": True})

    async def _query(self, request: web.Request) -> web.Response:
        """Asks the word that the route is named after. That takes work, so it needs the code."""
        await self.admit(request)
        word = request.path.rpartition("/")[2]
        with self._turn_at_console():
            reply = await self.follower.use_link(lambda link: link.ask(word))
        return web.json_response(reply)

    @contextlib.contextmanager
    def _turn_at_console(self) -> Iterator[None]:
        if self._waiting_commands >= MOST_WAITING_COMMANDS:
            raise Denied(429, "The console is busy. Try again in a moment.", retry_after_s=1)
        self._waiting_commands += 1
        try:
            yield
        except Refused as refusal:
            raise Denied(422, str(refusal)) from refusal
        except Failure as failure:
            raise Denied(503, str(failure), retry_after_s=1) from failure
        finally:
            self._waiting_commands -= 1

    async def _address(self, request: web.Request) -> web.Response:
        reachable = not ipaddress.ip_address(self._bound_host).is_loopback
        return web.json_response({"phone": self._phone_url(request), "reachable": reachable})

    async def _qr_code(self, request: web.Request) -> web.Response:
        picture = io.BytesIO()
        code = segno.make_qr(self._phone_url(request), error="m")
        code.save(picture, kind="svg", border=3, light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

    def _phone_url(self, request: web.Request) -> str:
        """The address that this request came in at, unless only this computer could use it."""
        host = request.get_extra_info("sockname", [self._bound_host])[0]
        everywhere = ipaddress.ip_address(self._bound_host).is_unspecified
        if everywhere and ipaddress.ip_address(host).is_loopback:
            host = socket.gethostname().partition(".")[0] + ".local"
        return server.url_of(host, self._port) + "phone"


Extension = Callable[[web.Application, Scoreboard], None]


def scoreboard_application(
    connect: Connect, listener: socket.socket, extensions: Iterable[Extension] = ()
) -> web.Application:
    async def choose_view(request: web.Request) -> web.Response:
        raise web.HTTPFound("/phone" if "Mobi" in request.headers.get("User-Agent", "") else "/tv")

    app = Scoreboard(connect, listener).application(extensions)
    app.router.add_get("/", choose_view)
    return app


async def read_object(request: web.Request) -> dict[str, Any]:
    # No form can send this type, and a script must ask leave first, which we never give.
    if request.content_type != "application/json":
        raise Denied(415, "Send the command with Content-Type: application/json.")
    try:
        async with server.within_limits(request) as limited:
            body = json.loads(await limited.read())
    except (ValueError, RecursionError, web.RequestPayloadError):
        body = None
    if not isinstance(body, dict):
        raise Denied(400, 'Send one JSON object, such as {"code": "123456", "line": "undo"}.')
    return body
