"""The inputs as they are, with none of the referee's patience. Nothing is scored meanwhile."""

from scorekeeper import const
from scorekeeper.console.console import Console
from scorekeeper.scoring.pins import count_pins, pins_in
from scorekeeper.screens.buttons import DECK_BUTTON
from scorekeeper.screens.description import ListLine, speed_text
from scorekeeper.screens.page import NO_KEY, Go, Key, Page, go_back
from scorekeeper.screens.signals import COUNTED, FALLING, RISING
from scorekeeper.screens.timers import DESERTED
from scorekeeper.sensing import gate
from scorekeeper.sensing.inputs import BEAM, FIRST_BUTTON, GATE_FAR, GATE_NEAR, PINS
from scorekeeper.ticks import ticks_diff

_GATE = GATE_NEAR | GATE_FAR
_SLOWEST_PASS_MS = const(1000)

_SWITCH_HELP = "Lift each pin and put it back: its spot changes, with a beep. Nothing is scored."
_AIM_HELP = "Clamp the gate midway between the two places where it breaks. Then slide a weight."


class _LiveInputs(Page):
    """Takes the samples from the referee for as long as it is open."""

    takes_deck_button = True
    closes_when = DESERTED
    tick_ms = 40

    def __init__(self, console: Console) -> None:
        self._console = console
        self._inputs = console.inputs
        self._news: Go | None = None
        self.start_again()
        console.divert(self._sample)

    def keys(self) -> tuple[Key, ...]:
        return Key("Back", go_back), NO_KEY, NO_KEY, Key("Again", self.start_again)

    def tick(self) -> Go | None:
        news, self._news = self._news, None
        return news

    def on_close(self) -> None:
        self._console.divert(None)

    def start_again(self) -> None:
        raise NotImplementedError

    def note(self, changed: int, at_ms: int) -> str:
        """These inputs have just changed. Returns the tune to play."""
        raise NotImplementedError

    def _sample(self, inputs: int, at_ms: int) -> None:
        changed = (inputs ^ self._inputs) & (PINS | _GATE)
        self._inputs = inputs
        if changed:
            self._news = Go(tune=self.note(changed, at_ms))

    def _beam(self, bit: int) -> str:
        return "broken" if self._inputs & bit else "clear"


class SwitchTest(_LiveInputs):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._deck_key_is_down = False

    def start_again(self) -> None:
        self._have_opened = self._have_closed = 0

    def note(self, changed: int, at_ms: int) -> str:
        # Switches that change in the same instant may be shorted together, or a cable moved.
        if count_pins(changed & PINS) == 1:
            self._have_closed |= changed & self._inputs
            self._have_opened |= changed & ~self._inputs
        return COUNTED

    def tick(self) -> Go | None:
        is_down = bool(self._console.inputs & (FIRST_BUTTON << DECK_BUTTON))
        if is_down != self._deck_key_is_down:
            self._deck_key_is_down = is_down
            self._news = self._news or Go()
        return super().tick()

    def describe(self) -> dict:
        if self._console.scorer.deck.uses_gate:
            lines = ["Beam 1: " + self._beam(GATE_NEAR), "Beam 2: " + self._beam(GATE_FAR)]
        else:
            lines = ["Beam: " + self._beam(BEAM)]
        lines.append("Deck key: " + ("down" if self._deck_key_is_down else "up"))
        untested = pins_in(PINS & ~(self._have_opened & self._have_closed))
        lines.append("To try: " + ", ".join(map(str, untested)) if untested else "All ten work")
        return {
            "view": "pins",
            "title": "Switch test",
            "detail": _SWITCH_HELP,
            "lines": lines,
            "pins": self._inputs & PINS,
            "wanted": 0,
        }


class GateTest(_LiveInputs):
    """For aiming by ear: a rising tune as a beam gets through, and a falling one as it breaks."""

    def start_again(self) -> None:
        self._breaks = {GATE_NEAR: 0, GATE_FAR: 0}
        self._first_broken = 0  # The beam at which a weight has entered the gate.
        self._entered_ms = 0
        self._direction = "none yet"
        self._speed = ""

    def note(self, changed: int, at_ms: int) -> str:
        broken = changed & self._inputs & _GATE
        for beam in (GATE_NEAR, GATE_FAR):
            if broken & beam:
                self._breaks[beam] += 1
        if broken:
            self._time_pass(broken, at_ms)
            return FALLING
        return RISING if changed & _GATE else ""

    def describe(self) -> dict:
        lines = [
            ListLine("Beam 1, near you", self._beam(GATE_NEAR)),
            ListLine("Beam 2, further on", self._beam(GATE_FAR)),
            ListLine(
                "Times broken", "%d and %d" % (self._breaks[GATE_NEAR], self._breaks[GATE_FAR])
            ),
            ListLine("Last pass", self._direction),
            ListLine("Speed", self._speed),
        ]
        return {
            "view": "list",
            "title": "Aim the gate",
            "detail": _AIM_HELP,
            "items": lines,
            "chosen": None,
            "scroll": (0, len(lines)),
        }

    def _time_pass(self, broken: int, at_ms: int) -> None:
        took_ms = ticks_diff(at_ms, self._entered_ms)
        if broken == _GATE:
            self._direction, self._speed, self._first_broken = "both at once", "", 0
        elif self._first_broken == _GATE ^ broken and 0 < took_ms <= _SLOWEST_PASS_MS:
            self._direction = "towards the pins" if broken == GATE_FAR else "coming back"
            self._speed = speed_text(gate.SPACING_MM * 1000 // took_ms)
            self._first_broken = 0
        else:
            self._first_broken, self._entered_ms = broken, at_ms
