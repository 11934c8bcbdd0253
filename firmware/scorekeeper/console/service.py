"""The words for the landlord's tools."""

import gc
import os
import sys
from binascii import hexlify
from hashlib import sha256

from scorekeeper import VERSION, Refused, const
from scorekeeper.console.settings import check_setting
from scorekeeper.console.syntax import as_base64, first_and_rest, lower, numbers, plain
from scorekeeper.games.game import TEAM_NAMES
from scorekeeper.games.names import is_placeholder, key_of
from scorekeeper.games.player import clean_name
from scorekeeper.games.turns import erase_name
from scorekeeper.storage.files import pieces_of
from scorekeeper.storage.saved_games import Strike

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

READ_IN_PLAY = ("settings", "game", "highs", "regulars")
CHUNK_BYTES = 768

_STORED = range(1 << 29)  # The numbers that a file can hold.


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
    return lambda: _erase(console, text, refuse=False)


def refuse(console: "Console", text: str) -> "Action":
    return lambda: _erase(console, text, refuse=True)


def allow(console: "Console", text: str) -> "Action":
    name = clean_name(text)
    return lambda: console.records().set_refused(name, False)


def strike(console: "Console", text: str) -> "Action":
    game_id, serial = numbers(text, "strike <game's id> <its serial>", _STORED, _STORED)
    return lambda: _strike(console, Strike(game_id, serial, True))


def unstrike(console: "Console", text: str) -> "Action":
    game_id, serial = numbers(text, "unstrike <game's id> <its serial>", _STORED, _STORED)
    return lambda: _strike(console, Strike(game_id, serial, False))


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
        for piece in pieces_of(console.store.files, name) if name in present else ():
            digest.update(piece)
    return hexlify(digest.digest()[:8]).decode()


def _erase(console: "Console", name: str, refuse: bool) -> None:
    """From all that the console holds. With `refuse`, nobody may play under it again."""
    name = clean_name(name)
    if is_placeholder(name) or key_of(name) in map(key_of, TEAM_NAMES):
        raise Refused("%s is a name that the console gives, and is nobody's own" % name)
    console.store.erase_name(name, refuse)
    if console.offer:
        erase_name(console.offer.game, name)
    mention = key_of(" %s plays " % name)
    console.notices = [text for text in console.notices if mention not in key_of(text)]
    console.records_changed()


def _strike(console: "Console", wanted: Strike) -> None:
    console.store.strike_game(wanted)
    console.records_changed()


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
save = plain("save", lambda console: console.autosave.save_game())
health = plain("health", _health)
files = plain("files", _files)
