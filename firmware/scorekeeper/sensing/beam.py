"""The single beam at the deck, which knows only when it was broken and for how long."""

from scorekeeper import const
from scorekeeper.sensing.health import Health
from scorekeeper.sensing.inputs import BEAM
from scorekeeper.sensing.lane import (
    BLIND_AFTER_SHOTS,
    FIRST_PIN_MS,
    GATE_LOOKS,
    OTHER,
    WEIGHT,
    Eye,
    Lane,
    Sighting,
)
from scorekeeper.sensing.story import DECK_BEAM, bin_of
from scorekeeper.ticks import LONGEST_WAIT_MS, ticks_add, ticks_diff

BLOCKED = "The beam is blocked or unplugged. Clear it, then check its plug."
FLICKERS = "The beam flickers. Wipe both ends and line them up."
BLIND = "The beam sees no weights. Check its height, and shade it."

# A break's look is its bin. Most shots take 15 to 70 ms, a weight on its way back 40 to 200, a
# lagged one up to 450, and an arm from 200 up.
_LOOKS_MS = (22, 30, 40, 52, 66, 84, 160, 280, 520)
_SHORT_ARM, _ARM = 7, 9  # Looks.
_SLEEVE_MS = const(120)  # It trails its arm by less.
_SHORTEST_WEIGHT_MS = const(9)
_LEAST_SLACK_MS = const(300)
_SLACK_PER_MS = const(6)  # A slower weight takes longer from the beam to the pins.
_EARLY_MISS_MS = const(1500)  # Miss may be pressed this long before the weight crosses.

_BLOCKED_MS = const(6000)
_BLOCKED_BY_PIN_MS = const(40_000)  # A pin thrown into the beam lies there until it is cleared.
_REBOUND_MS = const(3000)


class Beam(Lane):
    sensor = DECK_BEAM

    def __init__(self, health: Health, inputs: int, now_ms: int) -> None:
        super().__init__(health)
        self._eye = Eye(bool(inputs & BEAM), now_ms)
        self._follows_weight = False
        self._miss_ms: int | None = None

    def sample(self, inputs: int, at_ms: int) -> None:
        eye, latest = self._eye, self.latest
        eye.sample(bool(inputs & BEAM), at_ms)
        if eye.breaks and eye.broken:
            self.reads_ms = ticks_add(eye.breaks[0].began_ms, _LOOKS_MS[-1])
            since_ms = ticks_diff(at_ms, latest.due_ms) if latest and latest.sort == WEIGHT else -1
            self._follows_weight = 0 <= since_ms < _REBOUND_MS
        elif eye.breaks:
            self.reads_ms = eye.clear_from_ms()

    def read(self, now_ms: int) -> None:
        self._eye.measure(now_ms)
        only = self._eye.breaks.pop()
        self.reads_ms = None
        if only.length_ms < _SHORTEST_WEIGHT_MS:
            return
        look = bin_of(only.length_ms, _LOOKS_MS)
        trails_arm = (
            self.latest
            and self.latest.look - GATE_LOOKS >= _SHORT_ARM
            and only.was_clear_ms < _SLEEVE_MS
        )
        if trails_arm:
            look = _ARM
        sighting = Sighting(OTHER if look == _ARM else WEIGHT, GATE_LOOKS + look, only.began_ms)
        sighting.due_ms = ticks_add(only.began_ms, only.length_ms)
        sighting.slack_ms = max(_LEAST_SLACK_MS, _SLACK_PER_MS * only.length_ms)
        sighting.expires_ms = ticks_add(sighting.due_ms, FIRST_PIN_MS)
        sighting.is_on_the_card = self._was_called_a_miss(now_ms)
        self._add(sighting)

    def check(self, now_ms: int) -> int:
        patience_ms = _BLOCKED_BY_PIN_MS if self._follows_weight else _BLOCKED_MS
        blocked_in_ms = self._eye.blocked_in_ms(now_ms, patience_ms)
        flickers_for_ms = self._eye.flickers_for_ms(now_ms)
        if blocked_in_ms <= 0:
            self.fault = BLOCKED
            return LONGEST_WAIT_MS
        if flickers_for_ms > 0:
            self.fault = FLICKERS
            return min(flickers_for_ms, blocked_in_ms)
        self.fault = BLIND if self.health.unseen_shots >= BLIND_AFTER_SHOTS else None
        return blocked_in_ms

    def is_covered(self, at_ms: int) -> bool:
        return self._eye.is_covered(at_ms)

    def saw_miss(self, at_ms: int) -> None:
        self._miss_ms = at_ms

    def _was_called_a_miss(self, at_ms: int) -> bool:
        miss_ms, self._miss_ms = self._miss_ms, None
        return miss_ms is not None and 0 <= ticks_diff(at_ms, miss_ms) < _EARLY_MISS_MS
