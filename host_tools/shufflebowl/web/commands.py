"""The protocol lines that a page may send, and what ties one to the game that it was meant for."""

import hashlib
import unicodedata
from typing import Any

from scorekeeper import Refused
from scorekeeper.console.commands import PAGE_WORDS
from scorekeeper.console.syntax import MAX_LINE_BYTES
from shufflebowl.notation.new_game import NewGame
from shufflebowl.web.server import Denied

_TAP_EXAMPLE = '{"id": "any text", "game": 7, "player": 0}'
_GAME_EXAMPLE = '{"game": "tenpin", "names": ["Ann", "Bob"], "options": [["handicap", 2, 30]]}'
# Controls (a line's end, Ctrl-C), halves of a character, and the other ways to end a line.
_FORBIDDEN_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")


def check_line(line: object) -> str:
    if not isinstance(line, str):
        raise Denied(400, 'Give the command as text, such as {"line": "undo"}.')
    if any(unicodedata.category(character) in _FORBIDDEN_CATEGORIES for character in line):
        raise Denied(400, "A command is one line, with no control characters.")
    if len(line.encode()) > MAX_LINE_BYTES:
        raise Denied(413, f"A command is at most {MAX_LINE_BYTES} bytes.")
    word, _, arguments = line.strip().partition(" ")
    if word.lower() not in PAGE_WORDS:
        raise Denied(403, f"A page may send only these: {', '.join(PAGE_WORDS)}.")
    return f"{word.lower()} {arguments}".rstrip()


def start_line(new_game: object) -> str:
    """The line for what a page's form chose."""
    match new_game:
        case {"game": str(kind), "names": names, "options": options}:
            if _is_list_of(str, names) and _is_list_of(list, options):
                try:
                    return NewGame(names, kind, options).start_line()
                except Refused as refusal:
                    raise Denied(422, str(refusal)) from refusal
    raise Denied(400, f"A new game looks like {_GAME_EXAMPLE}.")


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, kind) for each in value)


def as_tapped(line: str, tap: object, state: dict[str, Any] | None) -> str:
    """The line, wrapped so that the console takes it once, and only for that game and player."""
    match tap:
        case {"id": str(tap_id), "game": int(game), "player": int(player), **rest}:
            saw = rest.get("saw", {})
        case _:
            raise Denied(400, f"A tap names the game and the player, such as {_TAP_EXAMPLE}.")
    if not isinstance(saw, dict):
        raise Denied(400, 'A tap\'s "saw" holds keys of the state, such as {"frame": 3}.')
    if state and any(state.get(key) != value for key, value in saw.items()):
        raise Denied(
            409, "The game changed just then, so nothing was done. Look at the card first."
        )
    nonce = hashlib.sha256(ascii([tap_id, line]).encode()).hexdigest()[:16]
    return f"tap {nonce} {game:d} {player:d} {line}"
