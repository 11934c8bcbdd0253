"""What the deck beam and the gate have in common: light beams, and the things seen in them.

A lane's sensor decides nothing. Whatever it sees becomes a sighting, which says how the thing
looked and when it would reach the pins. Until then, each pin that goes is offered that sighting
as its cause. Afterwards the sighting is a step of its own: a miss, or a stray.
"""

from scorekeeper import const
from scorekeeper.sensing.health import Health
from scorekeeper.sensing.story import NO_SENSOR, bin_of
from scorekeeper.ticks import LONGEST_WAIT_MS, ticks_add, ticks_diff

# Sorts of sighting.
WEIGHT = 0  # About a weight's size, on its way to the pins.
RETURN = 1  # Anything on its way to the players.
OTHER = 2
ALONE = 3  # In one beam of the gate only, as a hand that follows a weight is.
SORTS = 4

GATE_LOOKS = const(56)  # The deck beam's follow them.
LOOKS = const(66)
STOPS_EARLY = const(1)  # A strength: see travel.py.
BLIND_AFTER_SHOTS = const(3)
GLINT_MS = const(5)  # Light that glances off chrome clears a beam for no longer.
FIRST_PIN_MS = const(1400)  # A pin that a weight only nudges has toppled by then.

_COMPANY_MS = (500, 1500, 4000, 8000)  # Bins of the time between two sightings.
COMPANIES = const(17)  # Alone, or each sort in each bin.
_CROWD_MS = const(4000)

_LONGEST_ARM_MS = const(2500)
_FLICKER_MS = const(15_000)  # Each break adds to a debt that time pays off.
_BREAK_DEBT_MS = const(750)
_BREAKS_KEPT = const(4)
_SIGHTINGS_KEPT = const(6)


class Break:
    def __init__(self, began_ms: int, was_clear_ms: int) -> None:
        self.began_ms = began_ms
        self.was_clear_ms = was_clear_ms  # Before it.
        self.length_ms = 0  # So far, unless it is over.
        self.is_over = False


class Sighting:
    def __init__(self, sort: int, look: int, passed_ms: int, speed: int = 0) -> None:
        self.sort = sort
        self.look = look  # Its size or its length in the beam, as gate.py and beam.py bin them.
        self.passed_ms = passed_ms
        self.speed = speed  # At the gate in mm/s, or 0 if unknown.
        self.number = 0
        self.due_ms = self.expires_ms = passed_ms  # At the pins; and past hitting one.
        self.slack_ms = 1  # Most hits come this near to `due_ms`.
        self.strength = 0  # A bin of its speed at the pins, as in travel.py.
        self.before = self.after = 0  # The company that it kept.
        self.has_hit = self.came_back = self.is_crowded = False
        self.is_on_the_card = False  # Miss was pressed as it came, so it is no further miss.

    def may_arrive(self) -> bool:
        return self.sort == WEIGHT and self.strength != STOPS_EARLY

    def lateness(self, at_ms: int) -> int:
        return 4 * ticks_diff(at_ms, self.due_ms) // self.slack_ms


class Eye:
    """One light beam."""

    def __init__(self, broken: bool, now_ms: int) -> None:
        self.broken = broken
        self.breaks: list[Break] = []  # Not yet read, oldest first.
        self._latest: Break | None = None
        self._edge_ms = now_ms
        self._debt_ms = 0

    def sample(self, broken: bool, at_ms: int) -> None:
        if broken == self.broken:
            return
        held_ms, latest = self._held_ms(at_ms), self._latest
        self.broken, self._edge_ms = broken, at_ms
        self._debt_ms = max(0, self._debt_ms - held_ms)
        if latest and not broken:
            latest.length_ms, latest.is_over = held_ms, True
        elif latest and held_ms <= GLINT_MS:
            latest.is_over, self._edge_ms = False, latest.began_ms
        elif broken:
            self._latest = Break(at_ms, held_ms)
            self.breaks = self.breaks[1 - _BREAKS_KEPT :] + [self._latest]
            self._debt_ms = min(self._debt_ms + _BREAK_DEBT_MS, 2 * _FLICKER_MS)

    def measure(self, now_ms: int) -> None:
        """Bring the length of an unfinished break up to date."""
        if self.broken and self._latest:
            self._latest.length_ms = self._held_ms(now_ms)

    def clear_from_ms(self) -> int:
        """When the latest edge will have proved to be no glint."""
        return ticks_add(self._edge_ms, GLINT_MS + 1)

    def is_covered(self, now_ms: int) -> bool:
        """Whether it has been broken for longer than an arm takes to pass."""
        return self.broken and ticks_diff(now_ms, self._edge_ms) >= _LONGEST_ARM_MS

    def blocked_in_ms(self, now_ms: int, patience_ms: int) -> int:
        """How long until it counts as blocked; 0 or less if it does."""
        held_ms = self._held_ms(now_ms)
        return patience_ms - held_ms if self.broken else LONGEST_WAIT_MS

    def flickers_for_ms(self, now_ms: int) -> int:
        """How much longer it counts as flickering; 0 or less if it does not."""
        return self._debt_ms - self._held_ms(now_ms) - _FLICKER_MS

    def _held_ms(self, now_ms: int) -> int:
        held_ms = ticks_diff(now_ms, self._edge_ms)
        if not 0 <= held_ms <= LONGEST_WAIT_MS:  # Keeps the time from wrapping.
            self._edge_ms, held_ms = ticks_add(now_ms, -LONGEST_WAIT_MS), LONGEST_WAIT_MS
        return held_ms


class Lane:
    """A lane with no sensor, which the beam and the gate build on."""

    sensor = NO_SENSOR

    def __init__(self, health: Health) -> None:
        self.health = health
        self.sightings: list[Sighting] = []  # Those that may yet hit, oldest first.
        self.latest: Sighting | None = None
        self.numbered = 0
        self.reads_ms: int | None = None  # When to call `read`.
        self.fault: str | None = None

    def sample(self, inputs: int, at_ms: int) -> None:
        """The inputs have changed."""

    def read(self, now_ms: int) -> None:
        """Turn the oldest breaks into a sighting, if they are ready."""

    def check(self, now_ms: int) -> int:
        """Bring `fault` up to date, and say how long it will hold if nothing changes."""
        return LONGEST_WAIT_MS

    def is_covered(self, at_ms: int) -> bool:
        return False

    def saw_miss(self, at_ms: int) -> None:
        """Someone has pressed Miss."""

    def pins_fell(self, cause: Sighting | None, at_ms: int) -> None:
        """Several have gone together, after a quiet spell."""

    def watcher(self, at_ms: int) -> int:
        """The sensor, if the lack of a weight would tell against a shot just now."""
        health = self.health
        is_suspect = health.unseen_shots >= BLIND_AFTER_SHOTS - 1 or health.backward_shots
        return NO_SENSOR if self.fault or is_suspect or self.is_covered(at_ms) else self.sensor

    def cause_of(self, opened_ms: int) -> Sighting | None:
        """The sighting that best fits a pin's going: the timeliest weight, or else other thing."""
        best, best_fit = None, None
        for sighting in self.sightings:
            if ticks_diff(opened_ms, sighting.passed_ms) > 0:
                fit = (not sighting.may_arrive(), abs(sighting.lateness(opened_ms)))
                if best_fit is None or fit < best_fit:
                    best, best_fit = sighting, fit
        return best

    def full_rack_fell(self, cause: Sighting | None) -> None:
        """That was most likely a shot, so it tells whether the sensor works."""
        health = self.health
        if cause and cause.sort != RETURN:
            health.unseen_shots = health.backward_shots = 0
        elif self.sensor and not self.fault:
            health.unseen_shots = min(health.unseen_shots + 1, BLIND_AFTER_SHOTS)
            health.backward_shots = min(health.backward_shots + bool(cause), BLIND_AFTER_SHOTS)

    def _add(self, sighting: Sighting) -> None:
        latest, self.latest = self.latest, sighting
        self.numbered = sighting.number = self.numbered + 1
        sighting.before = _company(sighting, latest) if latest else 0
        if latest:
            sighting.is_crowded = abs(ticks_diff(sighting.passed_ms, latest.passed_ms)) < _CROWD_MS
        for earlier in self.sightings:  # A stroke back tells most, as a cloth goes to and fro.
            if not earlier.after or (sighting.sort == RETURN and not earlier.came_back):
                earlier.after = _company(earlier, sighting)
                earlier.came_back = sighting.sort == RETURN
        if sighting.sort == WEIGHT and not self.health.backward_shots:
            self.health.unseen_shots = 0
        self.sightings.append(sighting)
        if len(self.sightings) > _SIGHTINGS_KEPT:
            self.sightings[0].expires_ms = sighting.passed_ms


def _company(sighting: Sighting, other: Sighting) -> int:
    gap = bin_of(abs(ticks_diff(sighting.passed_ms, other.passed_ms)), _COMPANY_MS)
    return 1 + len(_COMPANY_MS) * other.sort + gap if gap < len(_COMPANY_MS) else 0
