"""The hardest case for the chip: full records, and ten players in their last frame.

The firmware prepares it on CPython, which also finds the presses that tour the menus.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from scorekeeper.screens.front import Front
from scorekeeper.storage.files import pieces_of
from shufflebowl.notation.new_game import NewGame
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.micro.virtual_console import VirtualConsole

REGULARS = 100
PLAYERS = 10
GAMES_EACH = 3  # With fewer, a regular may have to give way to a new name.
CONTINUE = MISS = BACK = 1
UNDO = 2
FIX = DOWN = 3
MENU = OK = 4
TAP_MS = 100
LONG_PRESS_MS = 3100
COUNTDOWN_STEP_MS = 1000
_BETWEEN_PRESSES_MS = 1000
_DEEPEST_MENU = 3


class Effect(Enum):
    NEW_SCREEN = auto()
    LINE_MOVES = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Press:
    button: int
    effect: Effect
    name: str = ""  # Of the screen that it leads to.
    hold_ms: int = TAP_MS
    counts_down: bool = False  # That screen changes again by itself, each second.

    @property
    def is_long(self) -> bool:
        return self.hold_ms > TAP_MS


def name_of(regular: int) -> str:
    return f"Ann-Zoë {regular:03}"


def new_game_line(first_regular: int) -> str:
    names = [name_of(number) for number in range(first_regular, first_regular + PLAYERS)]
    return NewGame(names).start_line()


def stored_files() -> dict[str, bytes]:
    rehearsal, random = VirtualConsole(MemoryFiles()), Random(1)

    def play(first_regular: int, frames: int) -> None:
        rehearsal.tell(new_game_line(first_regular))
        game = rehearsal.console.scorer.current_game()
        while game.turn and game.turn[1] < frames:
            left = game.read(*game.turn).left
            rehearsal.tell(f"roll {max(random.randint(0, left), random.randint(0, left))}")
        rehearsal.wait_until(rehearsal.now_ms + 20_000)

    rehearsal.tell("set gate on")
    for first_regular in list(range(0, REGULARS, PLAYERS)) * GAMES_EACH:
        play(first_regular, frames=10)
    play(0, frames=9)
    return _stored(rehearsal)


def tour(stored: dict[str, bytes]) -> list[Press]:
    """From the game in play, through every menu that opens without changing anything."""
    presses: list[Press] = []
    seen: set[str] = set()

    def after(*more: Press) -> VirtualConsole:
        rehearsal = VirtualConsole(MemoryFiles(dict(stored)))
        for press in (Press(CONTINUE, Effect.OTHER), *presses, *more):
            _rehearse(rehearsal, press)
        return rehearsal

    def visit(button: int, depth: int, hold_ms: int = TAP_MS) -> None:
        before = after()
        opening, back = Press(button, Effect.OTHER, "", hold_ms), Press(BACK, Effect.OTHER)
        opened = after(opening)
        screen = _screen(opened)
        kind = re.sub(r"\d", "", screen["title"])  # One player's page stands for all ten.
        returned = after(opening, back)
        is_harmless = _stored(returned) == _stored(before)
        comes_back = _place(returned) == _place(before)
        if kind in seen or not (is_harmless and comes_back):
            return
        seen.add(kind)
        opened.wait_until(opened.now_ms + COUNTDOWN_STEP_MS)
        counts_down = _screen(opened).get("word") != screen.get("word")
        presses.append(Press(button, Effect.NEW_SCREEN, screen["title"], hold_ms, counts_down))
        if screen["view"] == "card":
            presses.append(Press(DOWN, Effect.NEW_SCREEN, "the card's next page"))
        elif screen["view"] == "list" and depth < _DEEPEST_MENU:
            for _ in range(screen["scroll"][1]):
                visit(OK, depth + 1)
                presses.append(Press(DOWN, Effect.LINE_MOVES, screen["title"]))
        presses.append(Press(BACK, Effect.NEW_SCREEN, "back from " + screen["title"]))

    visit(MENU, 1)
    visit(FIX, 1)
    visit(MENU, 1, LONG_PRESS_MS)
    return [*presses, Press(MISS, Effect.OTHER, "Miss"), Press(UNDO, Effect.OTHER, "Undo")]


def _rehearse(rehearsal: VirtualConsole, press: Press) -> None:
    for level, then_ms in ((1, press.hold_ms), (0, _BETWEEN_PRESSES_MS)):
        rehearsal.tell(f"button {press.button} {level}")
        rehearsal.wait_until(rehearsal.now_ms + then_ms)


def _screen(rehearsal: VirtualConsole) -> dict:
    front = rehearsal.console.front
    assert isinstance(front, Front)
    return front.describe()


def _stored(rehearsal: VirtualConsole) -> dict[str, bytes]:
    files = rehearsal.files
    return {name: b"".join(pieces_of(files, name)) for name in files.names()}


def _place(rehearsal: VirtualConsole) -> tuple[object, ...]:
    screen = _screen(rehearsal)
    return screen["title"], screen.get("items"), screen.get("chosen")
