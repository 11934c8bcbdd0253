"""Plays a plan at main.py on the stand-in Pico, and prints what the budgets need to know.

A plan is a trace. `pin`, `gate` and `button` move gpios, and other lines go to USB, but for these:

    idle 1      idleness begins, or with 0 ends
    drawing 0   nothing is drawn from now on, or with 1 it is again
    finish      play out the game, and report the live heap
    lock        try some idle steps with the heap locked
    wait        nothing
"""

import gc
import json

import micropython
from pico import board
from rig import Rig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

IDLE_STEPS = 50
MISS = 1
MOST_SHOTS = 210


def live_bytes() -> int:
    gc.collect()
    return gc.mem_alloc()


def report(kind: str, value: object) -> None:
    print(json.dumps([kind, value]))


class Meter:
    def __init__(self, rig: Rig, plan: "Any") -> None:
        self._rig, self._plan = rig, plan
        self._quiet = 0
        self._commits = [0, 0]  # All, and when idle.
        self._most_bus_bytes = 0
        self._locked_steps = self._allocating_steps = 0

    def script(self, skip_idle_steps: bool) -> "Iterator[int]":
        yield 1000
        loop = self._attach(skip_idle_steps)
        now_ms = 0
        for timed_line in self._plan:
            at_ms, line = timed_line.strip().split(None, 1)
            yield int(at_ms) - now_ms
            now_ms = int(at_ms)
            if self._rig.boots > 1 or self._rig.loop is not loop or loop.console.notices:
                yield 2000  # For the crash to be logged.
                break
            if line == "finish":
                yield from self._finish_game()
            else:
                self._act(line)
        else:
            report("finished", {"commits": self._commits, "bus_bytes": self._most_bus_bytes})
            report("allocating", self._allocating_steps)
        report("notices", loop.console.notices)

    def _finish_game(self) -> "Iterator[int]":
        """A card that went wrong may have frames left."""
        for _ in range(MOST_SHOTS):
            if self._rig.loop.console.scorer.current_game().turn:
                yield from self._rig.press(MISS)
        report("game", live_bytes())

    def _act(self, line: str) -> None:
        word, *rest = line.split()
        is_on = rest == ["1"]
        if word in ("pin", "gate", "button"):
            getattr(board, word)(*map(int, rest))
        elif word == "idle":
            self._quiet = is_on
        elif word == "drawing":
            painter = self._rig.loop.painter
            painter.step = self._paint if is_on else lambda _: 60_000
            painter.is_drawing = self._is_drawing if is_on else lambda: False
        elif word == "lock":
            self._locked_steps = IDLE_STEPS
        elif word != "wait":
            self._rig.tell(line)

    def _attach(self, skip_idle_steps: bool) -> "Any":
        loop = self._rig.loop
        self._rig.usb.keeps_lines = False
        if skip_idle_steps:
            self._rig.skip_idle_steps()
        self._step, loop.step = loop.step, self._metered_step
        self._paint, self._is_drawing = loop.painter.step, loop.painter.is_drawing
        files = loop.console.store.files
        files.write, files.append = self._counted(files.write), self._counted(files.append)
        return loop

    def _counted(self, commit: "Any") -> "Any":
        def counted(name: str, pieces: "Any") -> None:
            for index, counts in enumerate((1, self._quiet)):
                self._commits[index] += counts
            commit(name, pieces)

        return counted

    def _metered_step(self) -> int:
        sent_bytes = board.display.sent_bytes
        if self._locked_steps:
            self._locked_steps -= 1
            micropython.heap_lock()
            try:
                wait_ms = self._step()
            except MemoryError:
                wait_ms = 1
                self._allocating_steps += 1
            micropython.heap_unlock()
            wait_ms = min(wait_ms, 5)  # As a board would, even while other idle steps are skipped.
        else:
            wait_ms = self._step()
        self._most_bus_bytes = max(self._most_bus_bytes, board.display.sent_bytes - sent_bytes)
        return wait_ms


def main(folder: str, start_ms: str, *flags: str) -> None:
    plan = open(folder + "/plan")  # noqa: SIM115
    rig = Rig(folder + "/flash", "pico2", int(start_ms))
    rig.run(Meter(rig, plan).script("skip" in flags))
