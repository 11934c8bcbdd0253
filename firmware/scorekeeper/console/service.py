"""The words for the landlord's tools."""

import gc
import os
import sys
from binascii import hexlify
from hashlib import sha256

from scorekeeper import VERSION, Refused, const
from scorekeeper.console.settings import check_setting
from scorekeeper.console.syntax import as_base64, first_and_rest, lower, numbers, plain
from scorekeeper.games.player import clean_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

READ_IN_PLAY = ("settings", "game", "highs", "regulars")
CHUNK_BYTES = 768

_STORED = range(1 << 29)  # The numbers that a file can hold.
_HASHED_AT_ONCE_BYTES = const(4096)


def set_setting(console: "Console", text: str) -> "Action":
    name, value = first_and_rest(lower(text))
    check_setting(name, value)
    return lambda: console.settings.change(name, value)


def remove(console: "Console", text: str) -> "Action":
    return lambda: console.records().remove_regular(text)


def merge(console: "Console", text: str) -> "Action":
    names = text.split(",")
    if len(names) != 2:
        raise Refused("expected: merge <the name that goes>, <the name that stays>")
    return lambda: console.merge_regulars(*names)


def erase(console: "Console", text: str) -> "Action":
    return lambda: console.erase_name(text)


def refuse(console: "Console", text: str) -> "Action":
    return lambda: console.erase_name(text, refuse=True)


def allow(console: "Console", text: str) -> "Action":
    name = clean_name(text)
    return lambda: console.records().allow_name(name)


def strike(console: "Console", text: str) -> "Action":
    game_id, serial = numbers(text, "strike <game's id> <its serial>", _STORED, _STORED)
    return lambda: console.strike_game(game_id, serial, True)


def unstrike(console: "Console", text: str) -> "Action":
    game_id, serial = numbers(text, "unstrike <game's id> <its serial>", _STORED, _STORED)
    return lambda: console.strike_game(game_id, serial, False)


def read(console: "Console", text: str) -> "Action":
    number, name = first_and_rest(text)
    (offset,) = numbers(number, "read <offset> <file>", range(1 << 24))

    def act() -> dict:
        stored = console.store.files
        try:
            if name in stored.names():
                return {"data": as_base64(stored.part(name, offset, CHUNK_BYTES))}
        except OSError:
            pass
        raise Refused("that file cannot be read; `files` lists them")

    return act


def checksum_of(console: "Console", names: "list[str] | tuple") -> str:
    """Not a CRC, which is the same for all files that end in their own."""
    digest, present = sha256(), console.store.files.names()
    for name in names:
        for chunk in _chunks(console, name) if name in present else ():
            digest.update(chunk)
    return hexlify(digest.digest()[:8]).decode()


def _chunks(console: "Console", name: str) -> "Iterator[bytes]":
    offset = 0
    while chunk := console.store.files.part(name, offset, _HASHED_AT_ONCE_BYTES):
        offset += len(chunk)
        yield chunk


def _health(console: "Console") -> dict:
    facts: dict = {"version": VERSION}
    if sys.platform == "rp2":
        gc.collect()
        block_bytes, _, _, free_blocks, *_ = os.statvfs("/")
        facts["machine"] = sys.implementation._machine  # type: ignore
        facts["micropython"] = sys.implementation.version[:3]
        facts["heap_free"] = gc.mem_free()
        facts["flash_free"] = block_bytes * free_blocks
    return facts


def _files(console: "Console") -> dict:
    try:
        found = {name: checksum_of(console, [name]) for name in console.store.files.names()}
    except OSError:
        raise Refused("storage cannot be read")
    return {"files": found}


power = plain("power", lambda console: console.cut_power())
forget = plain("forget", lambda console: console.forget_table())
save = plain("save", lambda console: console.save())
health = plain("health", _health)
files = plain("files", _files)
