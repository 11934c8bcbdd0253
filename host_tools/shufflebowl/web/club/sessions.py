"""Who is the organiser: a browser that has given the password since `serve` started."""

import asyncio
import secrets
import time
from collections.abc import Callable

from aiohttp import web

from shufflebowl.club import password
from shufflebowl.web.access import TryLimit
from shufflebowl.web.club.worker import ArchiveWorker
from shufflebowl.web.server import Denied

COOKIE = "shufflebowl-organiser"
LIFETIME_S = 12 * 3600
MOST_SESSIONS = 20


class Sessions:
    def __init__(self, archive: ArchiveWorker) -> None:
        self._archive = archive
        self._tries = TryLimit("passwords")
        self._one_try_at_a_time = asyncio.Lock()
        self._open: dict[str, tuple[float, str]] = {}  # By cookie: when, and the password's hash.

    async def sign_in(self, typed: str, address: str, now_s: float) -> str:
        """Returns the cookie's value."""
        hashed = await self._archive.read(password.stored_hash)
        if not hashed:
            raise Denied(403, "No password is set. Run `shufflebowl password` on the computer.")
        async with self._one_try_at_a_time:
            self._tries.check(address, now_s)
            is_right = False
            try:
                is_right = await asyncio.to_thread(password.is_right, hashed, typed)
            finally:  # A try counts even if its sender hangs up.
                self._tries.record(address, now_s, is_right)
        if not is_right:
            raise Denied(401, "That is not the organiser's password.")
        if len(self._open) >= MOST_SESSIONS:
            del self._open[next(iter(self._open))]
        cookie = secrets.token_urlsafe()
        self._open[cookie] = now_s, hashed
        return cookie

    def sign_out(self, cookie: str) -> None:
        self._open.pop(cookie, None)

    async def is_open(self, cookie: str, now_s: float) -> bool:
        """A new password ends every session."""
        if cookie not in self._open:
            return False
        since_s, hashed = self._open[cookie]
        is_current = hashed == await self._archive.read(password.stored_hash)
        return is_current and now_s - since_s < LIFETIME_S


SESSIONS = web.AppKey("sessions", Sessions)
_IS_ORGANISER = web.RequestKey("is_organiser", bool)


@web.middleware
async def recognise_organiser(request: web.Request, handler: Callable) -> web.StreamResponse:
    cookie = request.cookies.get(COOKIE, "")
    request[_IS_ORGANISER] = await request.app[SESSIONS].is_open(cookie, time.monotonic())
    return await handler(request)


def is_organiser(request: web.Request) -> bool:
    return request.get(_IS_ORGANISER, False)


def require_organiser(request: web.Request) -> None:
    """Sends anyone else to the page for signing in."""
    if not is_organiser(request):
        raise web.HTTPSeeOther("/organiser")
