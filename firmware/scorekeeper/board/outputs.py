"""The piezo, the deck's lamps, the backlight, the beams' carrier and the display."""

from time import sleep_us, ticks_ms

from machine import PWM, SPI, bitstream
from machine import Pin as Gpio
from micropython import const

from scorekeeper.board import gpio_map
from scorekeeper.board.background_bus import BackgroundBus
from scorekeeper.board.chip import pause
from scorekeeper.board.display import Display
from scorekeeper.console.settings import Settings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_BRIEF_WAIT_MS = const(10)
_FULL_DUTY = const(65535)
_SQUARE_WAVE = const(32768)
_DUTY_FOR_VOLUME = (0, 1500, 6000, _SQUARE_WAVE)

_LAMP_BYTES = const(30)
_LAMPS_LATCH_US = const(300)  # The lamps need this pause between two writes.
# High and low for a 0, then for a 1, in ns. Current WS2812B parts read a 0 of over 380 ns as a 1,
# so both timings stay below that: "classic" suits old and new lamps, and "v5" leaves more margin.
_LAMP_TIMINGS_NS = {"classic": (350, 900, 800, 600), "v5": (300, 900, 700, 600)}


class Outputs:
    def __init__(self) -> None:
        self.display = _connect_display()
        self._piezo = PWM(Gpio(gpio_map.PIEZO_GPIO), freq=1000, duty_u16=0)
        self._backlight = PWM(Gpio(gpio_map.BACKLIGHT_GPIO), freq=20_000, duty_u16=0)
        # On even with no beam in use, so that one can be tested before it is trusted.
        self._carrier = PWM(Gpio(gpio_map.IR_CARRIER_GPIO), freq=38_000, duty_u16=_SQUARE_WAVE)
        self._lamp_data = Gpio(gpio_map.LAMPS_GPIO, Gpio.OUT, value=0)
        self._lamp_timing_ns: Any = _LAMP_TIMINGS_NS["classic"]
        self._lamps_sent: bytes | None = None
        self._tone_duty = 0
        self._tone_hz = 0

    def advance_display(self) -> None:
        """Take its start-up as far as the next long wait, in which more firmware can load."""
        pause(self.display.step(ticks_ms()))  # type: ignore
        while (wait_ms := self.display.step(ticks_ms())) < _BRIEF_WAIT_MS:  # type: ignore
            pause(wait_ms)

    def follow(self, settings: Settings) -> None:
        self._tone_duty = _DUTY_FOR_VOLUME[int(settings["volume"])]
        self._lamp_timing_ns = _LAMP_TIMINGS_NS[settings["lamp_timing"]]
        self.refresh()

    def refresh(self) -> None:
        """Have the next `show` send the lamps again, even if they have not changed."""
        self._lamps_sent = None

    def show(self, tone_hz: int, brightness: int, lamps: "bytes | bytearray") -> None:
        """`brightness` is in percent; `lamps` has red, green and blue for each pin."""
        if tone_hz and tone_hz != self._tone_hz:
            self._tone_hz = tone_hz
            self._piezo.freq(tone_hz)
        self._piezo.duty_u16(self._tone_duty if tone_hz else 0)
        self.set_backlight(brightness)
        if lamps != self._lamps_sent:
            self._send_lamps(lamps)

    def set_backlight(self, percent: int) -> None:
        self._backlight.duty_u16(percent * _FULL_DUTY // 100)

    def go_dark(self) -> None:
        self.show(0, 0, bytes(_LAMP_BYTES))

    def close(self) -> None:
        self._carrier.duty_u16(0)
        self.go_dark()

    def _send_lamps(self, lamps: "bytes | bytearray") -> None:
        self._lamps_sent = bytes(lamps)
        green_first = bytearray(lamps)
        for at in range(0, _LAMP_BYTES, 3):
            green_first[at], green_first[at + 1] = lamps[at + 1], lamps[at]
        sleep_us(_LAMPS_LATCH_US)
        bitstream(self._lamp_data, 0, self._lamp_timing_ns, green_first)


def _connect_display() -> Display:
    """On the default settings, until it is told to follow others."""
    sck, mosi = Gpio(gpio_map.DISPLAY_SCK_GPIO), Gpio(gpio_map.DISPLAY_MOSI_GPIO)
    spi = SPI(gpio_map.DISPLAY_SPI, sck=sck, mosi=mosi, miso=None)  # Or it would take gpio 16.
    cs = Gpio(gpio_map.DISPLAY_CS_GPIO, Gpio.OUT, value=1)
    dc = Gpio(gpio_map.DISPLAY_DC_GPIO, Gpio.OUT)
    reset = Gpio(gpio_map.DISPLAY_RESET_GPIO, Gpio.OUT)
    try:
        bus = BackgroundBus(spi, cs, dc)
    except OSError:
        return Display(spi, cs, dc, reset, Settings())  # The plain bus is only slower.
    return Display(bus, bus.cs, bus.dc, reset, Settings())
