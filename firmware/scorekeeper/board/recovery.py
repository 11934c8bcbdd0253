"""The watchdog, and what happens between a crash or a hang and the next start."""

import io
import os
import sys

from machine import WDT, mem32
from micropython import const

from scorekeeper import VERSION
from scorekeeper.storage.folder import set_aside_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.storage.files import Files


_LOG_NAME = const("crash.log")
_LOG_BYTES = const(2048)
HANG_REPORT = ["The watchdog restarted a console that had stopped."]
_MOST_CALLS = const(12)
_LONGEST_LINE = const(120)


_WATCHDOG_MS = const(8000)

_REGISTERS = 0x400D8000  # The watchdog's, as in section 12.9 of the RP2350's datasheet.
_CLEAR_CONTROL_BITS = _REGISTERS + 0x3000
_ENABLE_BIT = 1 << 30

# A scratch register outlives a reset. While the watchdog is armed, it holds a mark and the count.
_SCRATCH = _REGISTERS + 12
_ARMED_MARK = const(0x5B0000)
_COUNT_BITS = const(0xFF)


def report_of(error: Exception) -> list[str]:
    """The innermost calls and the message, which always fit the log."""
    text: Any = io.StringIO()
    sys.print_exception(error, text)
    lines = text.getvalue().split("\n")
    # Bytecode is compiled without line numbers, and gives 1 for each.
    calls = [line.replace(" line 1,", "") for line in lines if line.startswith("  File")]
    message = [line for line in lines if line and not line.startswith(("  File", "Traceback"))]
    return calls[-_MOST_CALLS:] + message[:1]


def recover(files: "Files", report: list[str], blames_game: bool) -> None:
    """Log the crash, and set the saved game aside if it is to blame."""
    lines = ["== Crash in firmware " + VERSION] + report
    try:
        _log(files, "".join(line[:_LONGEST_LINE] + "\n" for line in lines).encode())
    finally:
        if blames_game:
            set_aside_game(files)


def _log(files: "Files", entry: bytes) -> None:
    log = (files.part(_LOG_NAME, 0, _LOG_BYTES) if _LOG_NAME in files.names() else b"") + entry
    while len(log) > _LOG_BYTES:
        second_entry_at = log.find(b"\n== ") + 1
        log = log[second_entry_at:] if second_entry_at else entry
    files.write(_LOG_NAME, [log])


class Watchdog:
    """With a count of failed starts that outlives its bite."""

    def __init__(self) -> None:
        # The reset cause cannot tell a hang from `machine.reset()`, but the register can.
        scratch = mem32[_SCRATCH]
        self.has_bitten = (scratch & ~_COUNT_BITS) == _ARMED_MARK
        self.failures = scratch & _COUNT_BITS if self.has_bitten else 0
        self._timer = None

    def start(self) -> None:
        if "no-watchdog" not in os.listdir("/"):
            self._timer = WDT(timeout=_WATCHDOG_MS)
        self.set_failures(self.failures)

    def set_failures(self, failures: int) -> None:
        self.failures = min(failures, _COUNT_BITS)
        mem32[_SCRATCH] = _ARMED_MARK | self.failures

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()

    def stop(self) -> None:
        # `machine` offers no way, so the enable bit is cleared as the Pico SDK clears it.
        mem32[_CLEAR_CONTROL_BITS] = _ENABLE_BIT
        mem32[_SCRATCH] = 0
