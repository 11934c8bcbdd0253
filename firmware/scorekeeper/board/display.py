"""One driver for the ILI9341 and the ST7789, at 320 x 240. It never sleeps and never raises.

The bus is write-only, so a panel that has lost its set-up cannot be noticed: `refresh` sends it
again.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.ticks import LONGEST_WAIT_MS, ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Gpio = Callable[[int], object]

# Commands.
_SOFT_RESET = const(0x01)
_LEAVE_SLEEP = const(0x11)
_NORMAL_MODE = const(0x13)
_INVERT_OFF = const(0x20)
_INVERT_ON = const(0x21)
_SWITCH_ON = const(0x29)
_SET_COLUMNS = const(0x2A)
_SET_ROWS = const(0x2B)
_WRITE_PIXELS = const(0x2C)
_SET_ORIENTATION = const(0x36)
_SET_PIXEL_FORMAT = const(0x3A)
_SET_SUPPLY = const(0xC0)  # This and the rest are the ILI9341's alone.
_SET_STEP_UP = const(0xC1)
_SET_COMMON = const(0xC5)
_SET_COMMON_OFFSET = const(0xC7)

_SIXTEEN_BITS = const(b"\x55")

# Bits of the orientation.
_FLIP_ROWS = const(0x80)
_FLIP_COLUMNS = const(0x40)
_SWAP_AXES = const(0x20)
_BLUE_FIRST = const(0x08)

# The stages of the start-up, and the wait before each.
_HOLD_RESET = const(0)
_RELEASE_RESET = const(1)
_RESET_AGAIN = const(2)
_WAKE = const(3)
_RESUME_DRAWING = const(4)
_SEND_SETUP = const(5)
_RUNNING = const(6)
_WAIT_BEFORE_MS = const((0, 2, 6, 121, 6, 115))

_Setup = namedtuple("_Setup", ("orientation", "inverted", "bus_hz"))


class Display:
    def __init__(self, bus: "Any", cs: "Gpio", dc: "Gpio", reset: "Gpio", settings: "Any") -> None:
        self.ready = False  # Whether `draw` reaches the panel.
        self.lit = False  # Whether the panel has been switched on.
        self.epoch = 0  # Goes up whenever the whole picture has to be drawn again.
        self.sent_pixels = 0  # Since the loop last set this to 0.
        self._bus = bus
        self._cs = cs
        self._dc = dc
        self._reset = reset
        self._settings = settings
        self._settings_followed = -1
        self._setup = _Setup(0, False, 0)
        self._stage = _HOLD_RESET  # The next one.
        self._due_ms: int | None = None
        self._x = self._width = 0  # Of the columns that the panel is set to.
        self._command = bytearray(1)
        self._span = bytearray(4)

    def step(self, now_ms: int) -> int:
        """Carry on with the start-up, and follow the settings. Returns the ms until next needed."""
        if self._settings_followed != self._settings.revision:
            self._follow_settings()
        if self._stage == _RUNNING:
            return LONGEST_WAIT_MS
        if self._due_ms is None:
            # Timed from the step after the one that sent: that one's `now_ms` may have been stale.
            self._due_ms = ticks_add(now_ms, _WAIT_BEFORE_MS[self._stage])
        wait_ms = ticks_diff(self._due_ms, now_ms)
        if wait_ms > 0:
            return wait_ms
        self._carry_out(self._stage)
        self._stage += 1
        self._due_ms = None
        return 1

    def follow(self, settings: "Any") -> None:
        """Use these from now on."""
        self._settings = settings
        self._follow_settings()

    def refresh(self) -> None:
        """Send the set-up again without blanking. `epoch` goes up about 125 ms later."""
        if self._stage == _RUNNING:
            self._stage = _WAKE

    def draw(self, x: int, y: int, width: int, height: int, pixels: "Any") -> None:
        """Send one rectangle: exactly width x height RGB565 pixels, high byte first."""
        if self.ready:
            self.sent_pixels += width * height
            if x != self._x or width != self._width:  # One strip is mostly like the last.
                self._x, self._width = x, width
                self._send_span(_SET_COLUMNS, x, x + width - 1)
            self._send_span(_SET_ROWS, y, y + height - 1)
            self._send(_WRITE_PIXELS, pixels)

    def reveal(self) -> None:
        """Switch the panel on. Call it once a whole picture is drawn: it starts full of noise."""
        if self.ready and not self.lit:
            self.lit = True
            self._send(_SWITCH_ON)

    def _carry_out(self, stage: int) -> None:
        if stage == _HOLD_RESET:
            self._reset(0)
        elif stage == _RELEASE_RESET:
            self._reset(1)
        elif stage == _RESET_AGAIN:
            self._send(_SOFT_RESET)
        elif stage == _WAKE:
            self._wake()
        elif stage == _RESUME_DRAWING:
            self.ready = self.lit  # A panel that was only being refreshed need not wait.
        elif stage == _SEND_SETUP:
            self._send_setup()

    def _follow_settings(self) -> None:
        settings = self._settings
        self._settings_followed = settings.revision
        is_st7789 = settings["display"] == "st7789"
        orientation = _SWAP_AXES | _FLIP_COLUMNS if is_st7789 else _SWAP_AXES
        if int(settings["rotation"]):
            orientation ^= _FLIP_ROWS | _FLIP_COLUMNS
        if settings["mirror"] == "on":
            orientation ^= _FLIP_ROWS
        if settings["colours"] == "bgr":
            orientation |= _BLUE_FIRST
        # Most ST7789 panels show a negative unless they are told to invert.
        inverted = is_st7789 != (settings["invert"] == "on")
        setup = _Setup(orientation, inverted, int(settings["spi_mhz"]) * 1_000_000)
        if setup != self._setup:
            self._setup = setup
            self._bus.init(baudrate=setup.bus_hz)
            self.refresh()

    def _wake(self) -> None:
        self.ready = False
        if self._settings["display"] == "ili9341":
            self._send(_SET_SUPPLY, b"\x23")
            self._send(_SET_STEP_UP, b"\x10")
            self._send(_SET_COMMON, b"\x3e\x28")
            self._send(_SET_COMMON_OFFSET, b"\x86")
        self._send(_LEAVE_SLEEP)

    def _send_setup(self) -> None:
        self._send(_SET_PIXEL_FORMAT, _SIXTEEN_BITS)
        self._send(_SET_ORIENTATION, bytes((self._setup.orientation,)))
        self._send(_INVERT_ON if self._setup.inverted else _INVERT_OFF)
        self._send(_NORMAL_MODE)
        if self.lit:
            self._send(_SWITCH_ON)
        self._width = 0
        self.ready = True
        self.epoch += 1

    def _send_span(self, command: int, first: int, last: int) -> None:
        span = self._span
        span[0] = first >> 8
        span[1] = first & 0xFF
        span[2] = last >> 8
        span[3] = last & 0xFF
        self._send(command, span)

    def _send(self, command: int, parameters: "Any" = None) -> None:
        self._command[0] = command
        self._dc(0)
        self._cs(0)
        try:
            self._bus.write(self._command)
            if parameters:
                self._dc(1)
                self._bus.write(parameters)
        except OSError:
            pass  # The next refresh mends the picture; scoring matters more.
        self._cs(1)
