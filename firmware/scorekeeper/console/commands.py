"""Obeys a line of docs/protocol.md, less the time that a trace puts before it.

A word is a function `(console, text) -> action`. It refuses a badly formed line at once, and
leaves all changes to the action, which returns the reply if there is one. What a page may send,
and what a trace records, follow from the table of words.
"""

import json
import sys
from collections import OrderedDict, namedtuple

from scorekeeper import Refused, const
from scorekeeper.console import game_words, service, shot_words, state, tracing
from scorekeeper.console.settings import NO_CODE, STAND_IN_CODE
from scorekeeper.console.syntax import ANY_NUMBER, clean, first_and_rest, lower, numbers, quoted

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action, Reply

# The kinds of word.
INPUT = "input"  # A switch, a beam or a button.
PLAY = "play"  # Changes the game in play, and nothing else. Only these may come from a page.
ADMIN = "admin"  # Changes the console.
QUERY = "query"  # Prints, and changes nothing.
TOOL = "tool"  # For the host tools. No trace records these.
REPLAY = "replay"  # Replaces the game and the records, so a board does not take it.

Command = namedtuple("Command", ("kind", "read"))

COMMANDS = {
    "pin": Command(INPUT, shot_words.pin),
    "beam": Command(INPUT, shot_words.beam),
    "gate": Command(INPUT, shot_words.gate),
    "button": Command(INPUT, shot_words.button),
    "miss": Command(PLAY, shot_words.miss),
    "foul": Command(PLAY, shot_words.foul),
    "roll": Command(PLAY, shot_words.roll),
    "points": Command(PLAY, shot_words.points),
    "dice": Command(PLAY, shot_words.dice),
    "throw": Command(PLAY, shot_words.throw),
    "add": Command(PLAY, shot_words.add),
    "stop": Command(PLAY, shot_words.stop),
    "standing": Command(PLAY, shot_words.standing),
    "fell": Command(PLAY, shot_words.fell),
    "oneless": Command(PLAY, shot_words.oneless),
    "fix": Command(PLAY, shot_words.fix),
    "undo": Command(PLAY, shot_words.undo),
    "redo": Command(PLAY, shot_words.redo),
    "answer": Command(PLAY, shot_words.answer),
    "new": Command(PLAY, game_words.new),
    "start": Command(PLAY, game_words.start),
    "option": Command(PLAY, game_words.option),
    "rematch": Command(PLAY, game_words.rematch),
    "end": Command(PLAY, game_words.end),
    "join": Command(PLAY, game_words.join),
    "seat": Command(PLAY, game_words.seat),
    "drop": Command(PLAY, game_words.drop),
    "back": Command(PLAY, game_words.back),
    "rename": Command(PLAY, game_words.rename),
    "respell": Command(PLAY, game_words.respell),
    "substitute": Command(PLAY, game_words.substitute),
    "skip": Command(PLAY, game_words.skip),
    "pass": Command(PLAY, game_words.pass_frame),
    "offer": Command(ADMIN, game_words.offer),
    "take": Command(ADMIN, game_words.take),
    "set": Command(ADMIN, service.set_setting),
    "power": Command(ADMIN, service.power),
    "forget": Command(ADMIN, service.forget),
    "remove": Command(ADMIN, service.remove),
    "merge": Command(ADMIN, service.merge),
    "erase": Command(ADMIN, service.erase),
    "refuse": Command(ADMIN, service.refuse),
    "allow": Command(ADMIN, service.allow),
    "strike": Command(ADMIN, service.strike),
    "unstrike": Command(ADMIN, service.unstrike),
    "state": Command(QUERY, state.state),
    "revision": Command(QUERY, state.revision),
    "switches": Command(QUERY, state.switches),
    "audience": Command(QUERY, state.cues),
    "games": Command(QUERY, state.games),
    "highs": Command(QUERY, state.highs),
    "regulars": Command(QUERY, state.regulars),
    "passes": Command(QUERY, game_words.passes),
    "code": Command(TOOL, state.code),
    "events": Command(TOOL, state.events),
    "save": Command(TOOL, service.save),
    "health": Command(TOOL, service.health),
    "files": Command(TOOL, service.files),
    "read": Command(TOOL, service.read),
    "trace": Command(TOOL, tracing.trace),
    "file": Command(REPLAY, tracing.file),
    "resume": Command(REPLAY, tracing.resume),
    "resync": Command(REPLAY, tracing.resync),
}

TAP = "tap"  # Not a command itself, but a guard in front of one.
PAGE_WORDS = tuple(sorted([word for word in COMMANDS if COMMANDS[word].kind == PLAY] + [TAP]))

_TAPS_REMEMBERED = const(16)
_LONG_LISTS = ("players", "regulars", "highs", "games", "events")  # A reply has one at most.
_PLACE_OF_LIST = const("\0")  # No other text holds this.
_LONGEST_NONCE = const(32)


def obey(console: "Console", line: str | bytes, line_number: int) -> "Iterable[str]":
    """Returns the reply, if there is one, in pieces."""
    try:
        text = clean(line)
        reply = parse(console, text)() if text else None
    except Refused as refusal:
        return [error_reply(refusal, line_number)]
    return [] if reply is None else as_json(reply)


def parse(console: "Console", text: str) -> "Action":
    """Refuses a badly formed line at once, and leaves all changes to the action."""
    word, rest = first_and_rest(text)
    word = lower(word)
    if word == TAP:
        return _tap(console, rest)
    command = COMMANDS.get(word)
    if command is None or (command.kind == REPLAY and sys.platform == "rp2"):
        raise Refused("there is no word %s; docs/protocol.md lists them" % quoted(word))
    action = command.read(console, rest)
    recorder = console.recorder
    if not recorder or command.kind not in (PLAY, ADMIN):  # Inputs reach a trace as samples.
        return action

    def record_and_act() -> "Reply":
        recorder.line(_without_code(text), console.now_ms)
        return action()

    return record_and_act


def error_reply(refusal: Refused, line_number: int) -> str:
    return json.dumps(OrderedDict((("error", str(refusal)), ("line", line_number))))


def as_json(reply: dict) -> "Iterator[str]":
    """In pieces, as a board's heap may have no room for a long list. That may be a generator."""
    holder = reply.get("state") or reply
    keys = [key for key in _LONG_LISTS if key in holder]
    if not keys:
        yield json.dumps(reply)
        return
    items, holder[keys[0]] = holder[keys[0]], _PLACE_OF_LIST
    before, after = json.dumps(reply).split(json.dumps(_PLACE_OF_LIST), 1)
    yield from (before, "[")
    for count, item in enumerate(items):
        if count:
            yield ", "
        yield json.dumps(item)
    yield from ("]", after)


def _without_code(text: str) -> str:
    word, *arguments = lower(text).split()
    sets_code = word == "set" and arguments[0] == "code" and NO_CODE not in arguments[1:]
    return "set code " + STAND_IN_CODE if sets_code else text


def _tap(console: "Console", text: str) -> "Action":
    """Obeys a page's line once, and only if the game and player are those that the person saw."""
    usage = "tap <nonce> <game's id> <player's id> <line>"
    parts = text.split(None, 3)
    if len(parts) < 4 or len(parts[0]) > _LONGEST_NONCE:
        raise Refused("expected: " + usage)
    nonce, game_id, player_id, line = parts
    word, *arguments = lower(line).split()
    if word == TAP or word not in PAGE_WORDS:
        raise Refused("a tap cannot carry the word %s" % quoted(word))
    game_id, player_id = numbers(game_id + " " + player_id, usage, ANY_NUMBER, ANY_NUMBER)
    action = parse(console, line)

    def act() -> None:
        if nonce in console.recent_taps:
            return
        game = console.scorer.game
        if game_id != (game.id if game else 0):
            raise Refused("the game has changed since you looked; nothing was done")
        if player_id:
            up = game.turn[0] + 1 if game and game.turn else 0
            ids = dict(enumerate(state.player_ids(game), 1)) if game else {}
            if player_id != ids.get(_player_named(word, arguments) or up):
                raise Refused("the player has changed since you looked; nothing was done")
        action()
        console.recent_taps = console.recent_taps[1 - _TAPS_REMEMBERED :] + [nonce]

    return act


def _player_named(word: str, arguments: list[str]) -> int | None:
    """From 1, in a line that is known to be well formed. None if it is about whoever is up."""
    if word in ("drop", "back", "rename", "respell", "substitute", "fix"):
        return int(arguments[0])
    return int(arguments[1]) if word == "option" and len(arguments) == 3 else None
