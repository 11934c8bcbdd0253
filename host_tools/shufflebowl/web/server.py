"""Runs a web application within fixed limits of size, time and number of connections."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from shufflebowl import Failure

PAGES = Path(__file__).resolve().parent / "pages"
LOOPBACK = "127.0.0.1"

DEADLINE_S = 5.0  # For a request's headers, for its body, and for a watcher to take an update.
MOST_BODY_BYTES = 4096
MOST_LINE_BYTES = 4096
MOST_HEADERS = 64
MOST_CONNECTIONS = 600
MOST_CONNECTIONS_EACH = 200  # From one address, so that one machine cannot shut out the rest.

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'; "
        "connect-src 'self' ws: wss:"  # To older browsers, our own WebSocket is not 'self'.
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Named here, because on Windows the registry decides what `mimetypes` says.
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

_log = logging.getLogger(__name__)
_log.addFilter(  # A malformed request is answered with a 400, and is not worth a traceback.
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
)


class Denied(Exception):
    """Ends a request with this status and `{"error": text}`."""

    def __init__(self, status: int, text: str, retry_after_s: int | None = None) -> None:
        super().__init__(text)
        self.status = status
        self.headers = {"Retry-After": str(retry_after_s)} if retry_after_s else {}


def new_application() -> web.Application:
    app = web.Application(client_max_size=MOST_BODY_BYTES, middlewares=[_answer_denials])
    app.on_response_prepare.append(_add_headers)
    return app


def add_file(app: web.Application, route: str, path: Path) -> None:
    async def send(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=_CONTENT_TYPES[path.suffix], charset="utf-8")

    body = path.read_bytes()
    app.router.add_get(route, send)


def add_assets(app: web.Application, folder: str) -> None:
    """Serve the scripts, styles and pictures in one folder of `pages/`, under its name."""
    for path in (PAGES / folder).iterdir():
        if path.suffix in _CONTENT_TYPES and path.suffix != ".html":
            add_file(app, f"/{folder}/{path.name}", path)


@contextlib.asynccontextmanager
async def within_limits(
    request: web.Request, most_bytes: int = MOST_BODY_BYTES, deadline_s: float = DEADLINE_S
) -> AsyncIterator[web.Request]:
    """Gives the request again, for reading a body that may be too large or too slow."""
    too_large = Denied(413, f"This request may have at most {most_bytes:,} bytes.")
    if (request.content_length or 0) > most_bytes:
        raise too_large
    try:
        async with asyncio.timeout(deadline_s):
            yield request.clone(client_max_size=most_bytes)
    except web.HTTPRequestEntityTooLarge as error:
        raise too_large from error
    except TimeoutError as error:
        raise Denied(408, f"The request did not arrive within {deadline_s:g} seconds.") from error


def listen(host: str, port: int, port_option: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=MOST_CONNECTIONS_EACH)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "that is not an address"
        raise Failure(
            f"Cannot listen on {host}, port {port}: {reason}. Use an address of this computer, "
            f"and a port that nothing else uses ({port_option} 0 picks one)."
        ) from error


def address_of(listener: socket.socket) -> str:
    """Where a browser on this computer finds the pages."""
    host, port = listener.getsockname()[:2]
    return url_of({"0.0.0.0": LOOPBACK, "::": "::1"}.get(host) or host, port)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: web.Application, listener: socket.socket, open_browser: bool = False) -> None:
    """Serve until Ctrl-C, or until the process is told to end."""

    async def serve_for_ever() -> None:
        ended = asyncio.Event()
        with contextlib.suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ended.set)
        async with serving(app, listener):
            if open_browser:  # In a thread, since a browser in the terminal does not return.
                address = address_of(listener)
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await ended.wait()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve_for_ever())


@contextlib.asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(
        app,
        logger=_log,
        access_log=None,
        handler_cancellation=True,
        shutdown_timeout=0.2,
        keepalive_timeout=DEADLINE_S,  # This also ends a connection that never sends its headers.
        lingering_time=1.0,
        max_line_size=MOST_LINE_BYTES,
        max_field_size=MOST_LINE_BYTES,
        max_headers=MOST_HEADERS,
        auto_decompress=False,
    )
    await runner.setup()
    try:
        assert runner.server
        handlers = runner.server
        server = await asyncio.get_running_loop().create_server(
            lambda: _ConnectionLimit(handlers), sock=listener, backlog=MOST_CONNECTIONS_EACH
        )
        with contextlib.closing(server):
            yield
    finally:
        await runner.cleanup()


class _ConnectionLimit(asyncio.Protocol):
    """Hands a new connection to aiohttp if there is room, which aiohttp does not check."""

    def __init__(self, handlers: web.Server) -> None:
        self._handlers = handlers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peers = [_peer(each.transport) for each in self._handlers.connections if each.transport]
        if len(peers) >= MOST_CONNECTIONS or peers.count(_peer(transport)) >= MOST_CONNECTIONS_EACH:
            transport.close()
        else:
            handler = self._handlers()
            transport.set_protocol(handler)
            handler.connection_made(transport)


def _peer(transport: asyncio.BaseTransport) -> str:
    return (transport.get_extra_info("peername") or [""])[0]


@web.middleware
async def _answer_denials(request: web.Request, handler: Callable) -> web.StreamResponse:
    try:
        return await handler(request)
    except Denied as denial:
        return web.json_response(
            {"error": str(denial)}, status=denial.status, headers=denial.headers
        )


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
