"""A board's /data folder: fetched without stopping the game where possible, and read here."""

from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress

from scorekeeper import Refused
from scorekeeper.console.service import CHUNK_BYTES
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.records import Records
from shufflebowl import Failure
from shufflebowl.device.firmware import DATA, Tree, digest
from shufflebowl.device.link import Link, NotRunning
from shufflebowl.device.remote import Remote, stopped
from shufflebowl.notation.client import Client
from shufflebowl.virtual.micro.history import corrected_racks, played_games
from shufflebowl.virtual.micro.memory_files import MemoryFiles

CRASH_LOG = "crash.log"
_SCRATCH = ("tmp", "copy")
_ATTEMPTS = 8


class Unreadable(Failure):
    """The running console cannot list its files. Those that are whole can be had by stopping it."""


def fetch_data(port: str | None) -> Tree:
    try:
        with Link(port) as link:
            return read_saved(link)
    except (NotRunning, Unreadable):
        with stopped(port) as remote:
            return read_stopped(remote)


def read_saved(link: Client, known: Tree | None = None) -> Tree:
    """All the files of a running console, with the game in play saved first."""
    link.tell("save")
    return read_live(link, known=known)


def read_stopped(remote: Remote) -> Tree:
    return {name: data for name, data in remote.fetch(DATA).items() if name not in _SCRATCH}


def read_live(link: Client, only: Iterable[str] | None = None, known: Tree | None = None) -> Tree:
    """The files as they all were at one moment, although play goes on.

    Of the files `known` from an earlier call, only those that have changed are fetched again.
    """
    files = dict(known or {})
    for _ in range(_ATTEMPTS):
        listed = _listing(link)
        wanted = sorted(listed.keys() & set(only or listed) - set(_SCRATCH))
        stale = [n for n in wanted if n not in files or checksum(files[n]) != listed[n]]
        if not stale:
            return {name: files[name] for name in wanted}
        for name in stale:
            with suppress(Refused):  # It has just been renamed.
                files[name] = read_one(link, name)
    raise Failure("The board's files kept changing, or cannot be read. Try again between games.")


def checksum(data: bytes) -> str:
    """As the board gives it."""
    return digest(data)[:16]


def as_files(data: Tree) -> MemoryFiles:
    """A copy that the firmware's own storage code can work on."""
    return MemoryFiles(dict(data))


class _Untouched(MemoryFiles):
    def rename(self, name: str, new_name: str) -> None:
        raise OSError("A check sets no file aside.")


def check(files: MemoryFiles) -> list[str]:
    """What is wrong with the files, in plain words. It changes nothing."""
    found: list[str] = []
    untouched = _Untouched(files.contents)
    folder = DataFolder(untouched, found.append)
    folder.load_settings()
    folder.load("table", tuple)
    records = Records.stored(untouched, found.append)
    records.all_high_scores()
    list(records.regulars())
    records.counts()
    played_games(untouched, found.append)
    corrected_racks(untouched, found.append)
    return sorted(set(found))


def files_set_aside(data: Tree) -> list[str]:
    """Those that the console could not use, and renamed: `.bad`, `.newer` or `.crashed`."""
    return [name for name in data if "." in name and name != CRASH_LOG]


def _listing(link: Client) -> dict[str, str]:
    try:
        return link.ask("files")["files"]
    except Refused as refusal:
        raise Unreadable(
            "A stored file cannot be read. Run `shufflebowl backup`, and then `shufflebowl flash`, "
            "which repairs the disk."
        ) from refusal


def read_one(link: Client, name: str) -> bytes:
    data = b""
    while True:
        chunk = b64decode(link.ask(f"read {len(data)} {name}")["data"])
        data += chunk
        if len(chunk) < CHUNK_BYTES:
            return data
