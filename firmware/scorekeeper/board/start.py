"""Runs the console until Ctrl-C, starting it afresh after a crash."""

import os
from time import ticks_diff, ticks_ms

from machine import soft_reset
from micropython import const

from scorekeeper.board.chip import pause
from scorekeeper.board.first_picture import DATA_FOLDER
from scorekeeper.board.loop import Loop
from scorekeeper.board.outputs import Outputs
from scorekeeper.board.recovery import HANG_REPORT, Watchdog, recover, report_of
from scorekeeper.board.sampler import Sampler
from scorekeeper.board.serial import Serial
from scorekeeper.storage.files import FlashFiles

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_SOUND_AFTER_MS = const(10_000)  # A start that lasts this long did not fail.
_MOST_FAILURES_LOGGED = const(3)
_RETRY_AFTER_MS = const(3000)
_SEED_BITS = const(29)

loop: "Loop | None" = None  # Kept for looking at, from the prompt.


def run(outputs: Outputs) -> None:
    watchdog = Watchdog()
    sampler = None
    try:
        try:
            watchdog.start()
            sampler = Sampler()
            _Supervisor(watchdog, sampler, outputs).keep_running()
        finally:
            watchdog.stop()
    finally:
        watchdog.stop()  # Again, as some tools send Ctrl-C twice.
        if sampler:
            sampler.close()
        outputs.close()


class _Supervisor:
    """Holds what outlives a console that restarts, so that no sample or line is lost."""

    def __init__(self, watchdog: Watchdog, sampler: Sampler, outputs: Outputs) -> None:
        self._watchdog = watchdog
        self._sampler = sampler
        self._outputs = outputs
        self._files = FlashFiles(DATA_FOLDER)
        self._serial = Serial()
        self._booted_ms = ticks_ms()
        self._has_crashed = False

    def keep_running(self) -> None:
        global loop
        if self._watchdog.has_bitten:
            self._recover(None)
        while True:
            try:
                self._run_console()
            except Exception as error:
                loop = None
                self._outputs.go_dark()
                self._recover(error)
                # A heap that long use has broken up would fail again, and the game take the blame.
                if isinstance(error, MemoryError) and _has_lasted(self._booted_ms):
                    soft_reset()

    def _run_console(self) -> None:
        """Until a `power` line asks for a new one."""
        global loop
        watchdog, started_ms = self._watchdog, ticks_ms()
        loop = None  # The heap need not hold two consoles.
        loop = Loop(self._sampler, self._outputs, self._files, _random_seed(), self._serial)
        if self._has_crashed and not loop.console.notices:
            loop.console.notify("Restarted after a crash")
        self._has_crashed = False
        while not loop.console.power_cut:
            watchdog.feed()
            pause(loop.step())
            if watchdog.failures and _has_lasted(started_ms):
                watchdog.set_failures(0)

    def _recover(self, error: Exception | None) -> None:
        """With no error, the console hung."""
        watchdog = self._watchdog
        self._has_crashed = True
        watchdog.feed()
        watchdog.set_failures(watchdog.failures + 1)
        if watchdog.failures > _MOST_FAILURES_LOGGED:
            pause(_RETRY_AFTER_MS)  # The fault is not in the game: spare the flash, and try on.
        else:
            # A game that fails as it is resumed is at fault, unless the heap ran out.
            blames_game = watchdog.failures > 1 and not isinstance(error, MemoryError)
            try:
                recover(self._files, report_of(error) if error else HANG_REPORT, blames_game)
            except Exception:
                pass  # Nothing that goes wrong here may keep the console from starting.
        watchdog.feed()


def _random_seed() -> int:
    return int.from_bytes(os.urandom(4), "big") >> (32 - _SEED_BITS)


def _has_lasted(started_ms: "Any") -> bool:
    """After six days the difference between two ticks wraps, and is negative."""
    return not 0 <= ticks_diff(ticks_ms(), started_ms) < _SOUND_AFTER_MS
