"""The `look` word: what the console shows and plays, as one JSON object.

`look text` leaves the picture out, and draws nothing.
"""

from binascii import b2a_base64

from recording_bus import RecordingBus
from screen_text import screen_text

from scorekeeper.board.display import Display
from scorekeeper.screens.painter import Painter
from scorekeeper.screens.signals import BEAT_MS, pitch_hz
from scorekeeper.ticks import ticks_add

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Onlooker:
    """Watches one console, from its power-up to its power cut."""

    def __init__(self, console: "Any") -> None:
        self.console = console
        self.bus = bus = RecordingBus()
        self._display = Display(bus, bus.cs, bus.dc, bus.reset, console.settings)
        self.painter = Painter(console.front, self._display)
        self._display_ms = 0  # The display's start-up takes none of the console's time.
        self._heard = (0, 0)  # Which tune, and how many of its beats.

    def draw(self) -> None:
        while (wait_ms := self._display.step(self._display_ms)) < 1000:
            self._display_ms = ticks_add(self._display_ms, wait_ms)
        while not self.painter.step(self.console.now_ms):
            pass

    def new_tones(self) -> list[list[int]]:
        """The notes begun since the last call, while their tune still plays."""
        sound = self.console.front.sound
        tune, tones = sound.tune, []
        beat = self._heard[1] if self._heard[0] == sound.tunes_begun else 0
        while beat <= sound.beat and beat < len(tune):
            beats = len(tune) - beat - len(tune[beat:].lstrip(tune[beat]))
            tones.append([pitch_hz(tune[beat]), beats * BEAT_MS])
            beat += beats
        self._heard = (sound.tunes_begun, beat)
        return [] if self.console.settings["volume"] == "0" else tones


_onlooker = None


def look(console: "Any", draw: bool = True) -> dict:
    global _onlooker
    if _onlooker is None or _onlooker.console is not console:
        if _onlooker:
            _onlooker.painter.close()
        _onlooker = Onlooker(console)
    if draw:
        _onlooker.draw()
    front = console.front
    screen, lamps = front.describe(), front.lamps
    return {
        "view": screen["view"],
        "showing": front.showing(),
        "text": screen_text(screen),
        "labels": list(screen["labels"]),
        "lamps": [list(lamps[at : at + 3]) for at in range(0, 30, 3)],
        "tones": _onlooker.new_tones(),
        "backlight": front.backlight,
        "bus": b2a_base64(_onlooker.bus.take(), newline=False).decode(),
    }
