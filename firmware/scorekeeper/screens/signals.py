"""The piezo's tunes, and the deck's ten lamps: for whoever is not looking at the display.

A tune is a string with one note, or a rest, for each beat.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.console import advice
from scorekeeper.console.scorer import Scorer
from scorekeeper.scoring.pins import ALL_PINS, mask_of
from scorekeeper.screens.timers import Timer
from scorekeeper.ticks import LONGEST_WAIT_MS

BEAT_MS = 70

# The letters count semitones. A piezo is faint much below C6.
C6, D6, E6, F_SHARP6, G6, G_SHARP6, A6, B6 = "aceghijl"
C7, D7, E7, G7, C8 = "moqty"
REST = " "
_C6_HZ = const(1047)

CLICK = C7
COUNTED = G6 + C7
RISING = C7 + G7
FALLING = G6 + C6
REFUSED = 2 * D6 + REST + 2 * C6
ATTENTION = REST.join((E7, C7, E7))
WON = REST.join((2 * G6, G6, G6, 3 * C7, 2 * G6, 5 * C7))
ACKNOWLEDGED = 2 * (E7 + C7) + 12 * REST  # The lamps stay blue for as long as this plays.

_ARPEGGIO = C6 + E6 + G6 + C7
_CLIMB = (_ARPEGGIO, E6 + G6 + C7 + E7, G6 + C7 + E7 + G7, C7 + E7 + G7 + 2 * C8)
CHEERS = {
    "Spare!": E6 + G6 + 3 * C7,
    "Strike!": _ARPEGGIO + C7 + REST + G6 + 3 * C7,
    "Turkey!": REST.join((_ARPEGGIO, D6 + F_SHARP6 + A6 + D7, E6 + G_SHARP6 + B6 + 4 * E7)),
    "Perfect!": REST.join(_CLIMB + (2 * G7, 6 * C8)),
}


# Each colour's parts add up to 6, which keeps ten lamps within the deck's supply.
Colour = namedtuple("Colour", ("red", "green", "blue"))
WANTS_A_PIN = Colour(4, 2, 0)
READY = Colour(0, 6, 0)
WAIT = Colour(6, 0, 0)
BUTTON_HEARD = Colour(0, 0, 6)
CHEERING = Colour(2, 2, 2)

NO_PINS = 0
FIRST_AND_THIRD_ROWS = mask_of((1, 4, 5, 6))
SECOND_AND_FOURTH_ROWS = ALL_PINS ^ FIRST_AND_THIRD_ROWS

_BRIGHTNESS = {"0": 0, "1": 4, "2": 14, "3": 40}  # By the `lamps` setting.


def pitch_hz(note: str) -> int:
    if note == REST:
        return 0
    semitones = ord(note) - ord(C6)
    return int(_C6_HZ * 2 ** (semitones / 12))


class Sound:
    def __init__(self) -> None:
        self.tune = ""  # Empty once it has ended.
        self.beat = 0
        self.tunes_begun = 0
        self.tone_hz = 0
        self._timer = Timer(BEAT_MS)

    def play(self, tune: str, now_ms: int) -> None:
        self.tune = tune
        self.tunes_begun += 1
        self._begin_beat(0, now_ms)

    def step(self, now_ms: int) -> int:
        """Returns the ms to the next beat."""
        self._timer.step(now_ms)
        if self.tune and self._timer.stage:
            self._begin_beat(self.beat + 1, now_ms)
        return self._timer.step(now_ms) if self.tune else LONGEST_WAIT_MS

    def _begin_beat(self, beat: int, now_ms: int) -> None:
        self.beat = beat
        if beat < len(self.tune):
            self.tone_hz = pitch_hz(self.tune[beat])
            self._timer.start(now_ms)
        else:
            self.tune = ""
            self.tone_hz = 0


class Lamps:
    def __init__(self) -> None:
        self.levels = bytearray(30)  # Red, green and blue for pins 1 to 10.
        self._pins = NO_PINS
        self._colour = READY
        self._brightness = 0

    def follow(self, scorer: Scorer, sound: Sound, is_cheering: bool, setting: str) -> None:
        deck = scorer.deck
        brightness = _BRIGHTNESS[setting]
        if sound.tune == ACKNOWLEDGED:
            self._light(ALL_PINS, BUTTON_HEARD, brightness)
        elif is_cheering and sound.tune:
            rows = SECOND_AND_FOURTH_ROWS if sound.beat // 2 % 2 else FIRST_AND_THIRD_ROWS
            self._light(rows, CHEERING, brightness)
        elif deck.is_rolling():
            self._light(ALL_PINS, WAIT, brightness)
        elif wanted := advice.wanted_pins(scorer):
            self._light(wanted, WANTS_A_PIN, brightness)
        elif advice.deck_belies_correction(scorer):
            self._light(deck.settle.closed, WAIT, brightness)
        elif surplus := deck.referee.surplus_pins():
            self._light(surplus, WAIT, brightness)
        else:
            self._light(deck.settle.closed | deck.health.untrusted, READY, brightness)

    def switch_off(self) -> None:
        self._light(NO_PINS, READY, 0)

    def _light(self, pins: int, colour: Colour, brightness: int) -> None:
        if pins == self._pins and colour is self._colour and brightness == self._brightness:
            return
        self._pins, self._colour, self._brightness = pins, colour, brightness
        for pin in range(10):
            level = brightness if pins & (1 << pin) else 0
            for channel in range(3):
                self.levels[3 * pin + channel] = colour[channel] * level
