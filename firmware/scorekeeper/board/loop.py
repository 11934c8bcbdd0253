"""One pass of the board's loop: samples and lines in; pixels, sound and lamps out."""

import gc

from micropython import const

from scorekeeper.board import memory
from scorekeeper.board.gpio_map import BUTTON_GPIOS, GATE_GPIOS, PIN_GPIOS
from scorekeeper.board.outputs import Outputs
from scorekeeper.console.console import Console
from scorekeeper.console.settings import Settings
from scorekeeper.scoring.pins import mask_of
from scorekeeper.screens.front import Front
from scorekeeper.screens.painter import Painter
from scorekeeper.sensing.inputs import BUTTONS, PINS
from scorekeeper.ticks import ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.board.sampler import Sampler
    from scorekeeper.board.serial import Serial
    from scorekeeper.storage.files import Files

LONGEST_SLEEP_MS = 5
LONGEST_REST_MS = 100  # Of passes that only look for samples and lines.
_PIXELS_BEFORE_LAST_STRIP = const(7680)  # So a pass has under 20 ms of the bus.
_LONGEST_WAIT_TO_SAVE_MS = const(600)
_SOON_MS = const(80)  # The console next needs a step this soon only while pins settle.
_QUIET_BEFORE_REFRESH_MS = const(3000)
_BETWEEN_REFRESHES_MS = const(15_000)


class Loop:
    def __init__(
        self,
        sampler: "Sampler",
        outputs: Outputs,
        files: "Files",
        seed: int = 1,
        serial: "Serial | None" = None,
    ) -> None:
        now_ms = sampler.now_ms
        self._sampler = sampler
        self._outputs = outputs
        self._serial = serial
        self._sampler_trouble = ""  # As last reported.
        self._due_ms = now_ms  # When there is work to do, even with no sample and no line.
        self._stepped_ms = now_ms  # When the console last had its chance to save.
        self._has_drawn = False  # Since garbage was last collected here.
        self._refresh = _RefreshTimer(now_ms)
        self.display = outputs.display
        self._wiring = _Wiring(Settings())  # The stored settings come with the console.
        self.console = console = Console(files, self._wiring.inputs(sampler.raw), now_ms, seed)
        self.display.follow(console.settings)
        self._follow_settings()
        self.front = console.front = Front(console, now_ms)
        self.painter = Painter(self.front, self.display)
        self.front.show_press = self._show_press

    def step(self) -> int:
        """Returns the ms to sleep before the next pass."""
        sampler = self._sampler
        sampler.poll(self)
        now_ms = sampler.now_ms
        if self._host_is_active() or ticks_diff(now_ms, self._due_ms) >= 0:
            self._due_ms = ticks_add(now_ms, self._work(now_ms))
        wait_ms = ticks_diff(self._due_ms, now_ms)
        return min(wait_ms, 1 if sampler.trouble else LONGEST_SLEEP_MS)

    def sample(self, raw: int, at_ms: int) -> None:
        """The sampler saw the gpios change."""
        self._due_ms = at_ms
        inputs = self._wiring.inputs(raw)
        self._refresh.note_edge(inputs & ~self.console.inputs, at_ms)
        self.console.sample(inputs, at_ms)

    def resync(self, raw: int, at_ms: int) -> None:
        """Samples were lost, or have changed their meaning."""
        self._due_ms = at_ms
        inputs = self._wiring.inputs(raw)
        self.console.resync(inputs, at_ms)
        if self.console.inputs != inputs:
            self.sample(raw, at_ms)  # A button moved meanwhile.

    def _work(self, now_ms: int) -> int:
        """Returns the ms until there is more."""
        console, front = self.console, self.front
        self._report_sampler_trouble()
        memory.collect_seldom()
        settling_ms = console.catch_up(now_ms)
        front.step(now_ms)
        is_overdue = ticks_diff(now_ms, self._stepped_ms) >= _LONGEST_WAIT_TO_SAVE_MS
        # A count that is about to change again is not drawn, as that would hold up the next one.
        holds_picture = settling_ms < _SOON_MS and not (is_overdue or self.painter.is_drawing())
        has_served_host = self._serve_host(now_ms)
        wait_ms = settling_ms if holds_picture else self._draw(now_ms)
        wait_ms = min(wait_ms, 0 if has_served_host else LONGEST_REST_MS)
        self._outputs.show(front.tone_hz, front.backlight if self.display.lit else 0, front.lamps)
        # A save stalls the board, so what a press or a shot has changed is drawn first, and a
        # host gets its answers.
        if holds_picture or (not is_overdue and (self.painter.is_drawing() or has_served_host)):
            return wait_ms
        if console.store.has_chores():
            memory.collect_often()
        shown = front.revision
        wait_ms = min(wait_ms, self._step_console(now_ms))
        if front.revision != shown:
            return 0
        if self._has_drawn and settling_ms >= _SOON_MS and not self._host_is_active():
            self._has_drawn = False
            gc.collect()  # Now that nobody waits, and not in the middle of the next picture.
        return wait_ms

    def _show_press(self, button: int) -> None:
        self.painter.show_press(button)
        memory.collect_often()  # The press may read the records. Any sooner, and the mark waits.

    def _report_sampler_trouble(self) -> None:
        if self._sampler.trouble != self._sampler_trouble:
            self._sampler_trouble = self._sampler.trouble
            self.console.notify("Polling the switches: " + self._sampler_trouble)

    def _host_is_active(self) -> bool:
        return self._serial is not None and self._serial.has_traffic()

    def _step_console(self, now_ms: int) -> int:
        self._stepped_ms = now_ms
        wait_ms = self.console.step(now_ms)
        if self.console.settings.revision == self._settings_followed:
            return wait_ms
        self._follow_settings()
        return 0

    def _serve_host(self, now_ms: int) -> bool:
        """Returns whether any bytes moved."""
        console = self.console
        before = console.revision
        if not self._serial or not self._serial.step(console, now_ms):
            return False
        if console.revision != before and not console.power_cut:
            self._step_console(now_ms)  # A command is stored before the next line is read.
        return True

    def _draw(self, now_ms: int) -> int:
        if self._refresh.take_if_due(now_ms):
            self._outputs.refresh()
            self.display.refresh()
        wait_ms = self.display.step(now_ms)
        self.display.sent_pixels = 0
        while self.display.sent_pixels <= _PIXELS_BEFORE_LAST_STRIP:
            if painter_wait_ms := self.painter.step(now_ms):
                return min(wait_ms, painter_wait_ms)
            self._has_drawn = True
        return 0

    def _follow_settings(self) -> None:
        settings = self.console.settings
        self._settings_followed = settings.revision
        self._outputs.follow(settings)
        before, self._wiring = self._wiring, _Wiring(settings)
        if not self._wiring.is_like(before):
            self.resync(self._sampler.raw, self._sampler.now_ms)


class _RefreshTimer:
    """Neither display nor lamps can be read back, so both are sent afresh between racks."""

    def __init__(self, now_ms: int) -> None:
        self._refreshed_ms = now_ms
        self._touched_ms: int | None = None  # The last edge, while a refresh is owed.

    def note_edge(self, closed: int, at_ms: int) -> None:
        if closed or self._touched_ms is not None:  # Pins that only fall call for no refresh.
            self._touched_ms = at_ms

    def take_if_due(self, now_ms: int) -> bool:
        if self._touched_ms is None:
            return False
        is_quiet = ticks_diff(now_ms, self._touched_ms) > _QUIET_BEFORE_REFRESH_MS
        is_too_soon = 0 <= ticks_diff(now_ms, self._refreshed_ms) < _BETWEEN_REFRESHES_MS
        if is_too_soon or not is_quiet:
            return False
        self._touched_ms, self._refreshed_ms = None, now_ms
        return True


class _Wiring:
    """Turns the gpios' levels into inputs (see sensing/inputs.py), as the settings say."""

    def __init__(self, settings: Settings) -> None:
        pin_gpios = tuple(PIN_GPIOS[wired - 1] for wired in settings.numbers("order"))
        near_beam, far_beam = GATE_GPIOS  # A lone beam at the deck has the near one's gpio.
        self._gpio_for_bit = pin_gpios + (near_beam,) + BUTTON_GPIOS + (far_beam,)
        active_low = BUTTONS | PINS if settings["polarity"] == "normal" else BUTTONS
        self._active_low = active_low ^ mask_of(settings.numbers("flipped"))

    def inputs(self, raw: int) -> int:
        levels, bit = 0, 1
        for gpio in self._gpio_for_bit:
            if raw & (1 << gpio):
                levels |= bit
            bit <<= 1
        return levels ^ self._active_low

    def is_like(self, other: "_Wiring") -> bool:
        return self._gpio_for_bit == other._gpio_for_bit and self._active_low == other._active_low
