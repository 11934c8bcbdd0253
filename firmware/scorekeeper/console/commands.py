"""The protocol's words. What a page may send, and what a trace records, follow from this table.

A word is a function `(console, text) -> action`. It refuses a badly formed line at once, and
leaves all changes to the action, which returns the reply if there is one.
"""

from collections import namedtuple

from scorekeeper.console import audience, game_words, service, shot_words, state, tracing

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
    "revision": Command(QUERY, audience.revision),
    "switches": Command(QUERY, audience.switches),
    "audience": Command(QUERY, audience.cues),
    "games": Command(QUERY, audience.games),
    "highs": Command(QUERY, audience.highs),
    "regulars": Command(QUERY, audience.regulars),
    "passes": Command(QUERY, game_words.passes),
    "code": Command(TOOL, audience.code),
    "events": Command(TOOL, audience.events),
    "save": Command(TOOL, service.save),
    "health": Command(TOOL, service.health),
    "files": Command(TOOL, service.files),
    "read": Command(TOOL, service.read),
    "trace": Command(TOOL, tracing.trace),
    "file": Command(REPLAY, tracing.file),
    "resume": Command(REPLAY, tracing.resume),
    "resync": Command(REPLAY, tracing.resync),
}

TAP = "tap"  # Not a command itself, but a guard in front of one: see protocol.py.
PAGE_WORDS = tuple(sorted([word for word in COMMANDS if COMMANDS[word].kind == PLAY] + [TAP]))
