"""Runs the real `serve` on a made-up archive, and times its answers."""

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from yarl import URL

from shufflebowl import Failure
from shufflebowl.club.database import Database
from shufflebowl.club.password import set_password
from shufflebowl.club.recovery import open_for_command

PASSWORD = "benchmark"


class Timing(NamedTuple):
    wall_ms: float
    cpu_ms: float  # The server's, which other programs do not inflate.


class Served:
    """Signed in as the organiser."""

    def __init__(self, pid: int, address: URL, folder: Path) -> None:
        self.pid, self.address, self.folder, self._cookie = pid, address, folder, ""
        self.ask("/organiser/sign-in", {"password": PASSWORD})

    def time(self, path: str, form: dict[str, object] | None = None) -> Timing:
        start_s, start_cpu_s = time.perf_counter(), self._cpu_s()
        self.ask(path, form)
        return Timing(1000 * (time.perf_counter() - start_s), 1000 * (self._cpu_s() - start_cpu_s))

    def ask(self, path: str, form: dict[str, object] | None = None) -> None:
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        with contextlib.closing(HTTPConnection(self.address.authority)) as connection:
            connection.request("POST" if form else "GET", path, urlencode(form or {}), headers)
            response = connection.getresponse()
            response.read()
        if response.status != (303 if form else 200):
            raise Failure(f"{path} answered {response.status}. Please report this.")
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]

    def _cpu_s(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextlib.contextmanager
def serving(fill: Callable[[Database], object], port: str | None = None) -> Iterator[Served]:
    """On a scratch archive that `fill` fills. It is ready once it has made the day's backup."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with open_for_command(folder) as db:
            fill(db)
            set_password(db, PASSWORD)
        command = [sys.executable, "-m", "shufflebowl", "serve", "--http", "0", "--data", scratch]
        command += ["--port", port or str(folder / "no-console"), "--trust-clock"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                assert process.stdout
                address = URL(process.stdout.readline().strip())
                while not list(folder.glob("backups/archive-*")):
                    if process.poll() is not None:
                        raise Failure("`shufflebowl serve` stopped. Run it by itself to see why.")
                    time.sleep(0.1)
                yield Served(process.pid, address, folder)
            finally:
                process.terminate()
