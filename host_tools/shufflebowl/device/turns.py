"""Commands take turns at a port, and `serve` steps aside for them.

A command holds a lock file for as long as it works, even while a restart makes the port vanish.
`serve` never holds that file: it watches it, and keeps the port closed while it is held. The system
drops the lock when its process ends, so a command that is killed leaves nothing stuck.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from serial import Serial

from shufflebowl.device.ports import Busy, open_port

GIVE_WAY_S = 6.0  # `serve` first waits for any reply that it is owed, for 5 s at most.
_PASSING_S = 1.0  # `serve` tests the lock by taking it for an instant.
_ANY_USER = 0o666  # So that a file left by a run under sudo does not shut its user out.


@contextmanager
def turn(port: str) -> Iterator[None]:
    """Keeps other commands, and `serve`, off the port. One process may nest these."""
    lock = FileLock(_lock_path(port), mode=_ANY_USER, thread_local=False, is_singleton=True)
    with ExitStack() as held:
        try:
            held.enter_context(lock.acquire(_PASSING_S))
            if lock.lock_counter == 1:
                held.callback(_remove, _lock_path(port))
        except Timeout:
            raise Busy(
                f"{port} is busy: another shufflebowl command is using it. Wait for that to end, "
                "and try again."
            ) from None
        except OSError:
            pass  # The file cannot be made, or is another user's. The port's own lock must do.
        yield


@contextmanager
def taken_port(port: str, timeout_s: float) -> Iterator[Serial]:
    """Takes a turn, and opens the port once `serve` has let go of it."""
    with turn(port), open_port(port, timeout_s, GIVE_WAY_S) as opened:
        yield opened


def is_taken(port: str) -> bool:
    path = _lock_path(port)
    with suppress(OSError):
        try:
            if path.exists():
                FileLock(path, mode=_ANY_USER).acquire(blocking=False).lock.release()
        except Timeout:
            return True
    return False


def _remove(path: Path) -> None:
    with suppress(OSError):  # It may be another user's.
        path.unlink()


def _lock_path(port: str) -> Path:
    """One file for every name of a port, such as its link in /dev/serial/by-id."""
    if os.name == "nt":
        folder, device = tempfile.gettempdir(), port.removeprefix("\\\\.\\").upper()
    else:
        folder, device = "/tmp", os.path.realpath(port)  # A service may have another TMPDIR.
    return Path(folder, f"shufflebowl-{'-'.join(re.findall(r'[A-Za-z0-9]+', device))[-100:]}.lock")
