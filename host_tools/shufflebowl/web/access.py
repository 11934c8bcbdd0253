"""Who may change the game: someone who can read the console's screen, from our own page."""

import ipaddress
import math
import secrets
from collections import deque

from aiohttp import web

from scorekeeper.console.state import CODE_DIGITS
from shufflebowl.web.server import Denied

WINDOW_S = 300
TRIES_EACH = 5  # Wrong codes in one window, from one address,
TRIES_IN_ALL = 25  # and from all addresses. The second limit spares those who were let in before.
_LOCAL_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


class Recent:
    """When each address did something, within the last so many seconds."""

    def __init__(self, window_s: float) -> None:
        self._window_s = window_s
        self._times: deque[tuple[float, str]] = deque()

    def add(self, address: str, now_s: float) -> None:
        self._times.append((now_s, address))

    def wait_s(self, now_s: float, most: int, address: str | None = None) -> int:
        """Until this address, or else all together, have done it fewer than `most` times."""
        while self._times and now_s - self._times[0][0] >= self._window_s:
            self._times.popleft()
        times = [at_s for at_s, doer in self._times if address in (None, doer)]
        return math.ceil(times[-most] + self._window_s - now_s) if len(times) >= most else 0


class TryLimit:
    """Slows down guessing. Call `check` before a try, and `record` with how it went."""

    def __init__(self, secret: str) -> None:
        self._secret = secret  # What is being guessed, in the plural: "codes".
        self._failures = Recent(WINDOW_S)
        self._admitted: set[str] = set()

    def check(self, address: str, now_s: float) -> None:
        wait_s = self._failures.wait_s(now_s, TRIES_EACH, address)
        if address not in self._admitted:
            wait_s = wait_s or self._failures.wait_s(now_s, TRIES_IN_ALL)
        if wait_s:
            why = f"Too many wrong {self._secret}. Try again in {wait_s} seconds."
            raise Denied(429, why, wait_s)

    def record(self, address: str, now_s: float, was_right: bool) -> None:
        if was_right:
            self._admitted.add(address)
        else:
            self._failures.add(address, now_s)


class CodeLock:
    """Makes the code that the console shows, and checks what people type against it."""

    def __init__(self) -> None:
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._tries = TryLimit("codes")

    def check(self, code: object, address: str, now_s: float) -> None:
        self._tries.check(address, now_s)
        if not isinstance(code, str) or not code.strip():
            raise Denied(401, "Give the code that is on the console's screen, as text.")
        typed = "".join(code.split())
        is_right = typed.isascii() and secrets.compare_digest(typed, self.code)
        self._tries.record(address, now_s, is_right)
        if not is_right:
            raise Denied(401, "That is not the code on the console's screen.")


def require_own_page(request: web.Request) -> None:
    """Refuse what a browser sends for another site, even one whose name has been pointed at us."""
    origin = request.headers.get("Origin")
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    if site != "same-origin" or origin not in (None, f"http://{request.host}"):
        raise Denied(403, "Changes are taken only from the scoreboard's own page.")
    if not _is_local_name(request.host):
        raise Denied(403, "To make changes, open the scoreboard by its numeric or .local address.")


def require_own_site(request: web.Request) -> None:
    """A browser keeps another site's script from reading our routes, but not our WebSocket."""
    origin = request.headers.get("Origin")
    if origin not in (None, f"http://{request.host}", f"https://{request.host}"):
        raise Denied(403, "Scenes are sent only to the scoreboard's own pages.")


def _is_local_name(host_and_port: str) -> bool:
    host = host_and_port.lower()
    if host.startswith("["):
        return True
    host = host.partition(":")[0]
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_SUFFIXES)
