"""What real switches and beams make of the truth: late, bouncing, missing and invented edges."""

import heapq
import itertools
from typing import NamedTuple

from scorekeeper.scoring.pins import NEIGHBOURS, pins_in
from shufflebowl.table.habits import Habit, Habits
from shufflebowl.table.lane import BEAMS, GATE
from shufflebowl.table.luck import Luck, Span
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import Edge

_SWITCHES = tuple(sorted(FULL_RACK))


class _Upset(NamedTuple):
    """A false reading that comes at any time."""

    among: list[tuple[int, ...]]  # It strikes one of these sets of sensors.
    levels: tuple[int, ...]
    for_ms: Span


class Sensors:
    def __init__(self, levels: dict[int, int], habits: Habits, luck: Luck) -> None:
        self._chances, self._luck = habits.chances, luck
        self._sensed, self._read = dict(levels), dict(levels)
        self._false: dict[int, int | None] = dict.fromkeys(levels)  # What overrides `_sensed`.
        self._changed_ms = dict.fromkeys(levels, 0)
        self._taken_ms = 0
        # At that time, that source takes that level in `_sensed` or in `_false`.
        self._due: list[tuple[int, int, dict, int, int | None]] = []
        self._order = itertools.count()
        any_beam = [(beam,) for beam in BEAMS]
        self._upsets = {
            Habit.DROP_OUT: _Upset(any_beam, (1,), (1, 30)),
            Habit.GATE_JOLTED: _Upset([GATE], (1,), (1, 40)),
            Habit.DAZZLED: _Upset([GATE], (0,), (2000, 60_000)),
            Habit.BEAM_COVERED: _Upset(any_beam, (1,), (10_000, 120_000)),
            Habit.FLICKER: _Upset([(pin,) for pin in _SWITCHES], (0, 1), (1, 60)),
            Habit.SPIKE: _Upset([_SWITCHES], (0,), (1, 5)),
            Habit.LOOSE_WIRE: _Upset([(luck.choice(_SWITCHES),)], (0,), (50, 3000)),
        }

    def change(self, at_ms: int, source: int, level: int) -> None:
        """What is truly over a switch, or in a beam, has changed."""
        sense = self._sense_beam if source in BEAMS else self._sense_switch
        sense(at_ms, source, level)

    def take_edges(self, until_ms: int) -> list[Edge]:
        """What the console's inputs have done since the last call."""
        self._add_upsets(until_ms)
        self._taken_ms = until_ms
        edges = []
        while self._due and self._due[0][0] <= until_ms:
            at_ms, _, levels, source, level = heapq.heappop(self._due)
            levels[source] = level
            false = self._false[source]
            reading = self._sensed[source] if false is None else false
            if reading != self._read[source]:
                self._read[source] = reading
                edges.append((at_ms, source, reading))
        return edges

    def _sense_beam(self, at_ms: int, beam: int, broken: int) -> None:
        luck = self._luck
        if broken and self._happens(Habit.UNSEEN):
            return
        if not broken and self._happens(Habit.GLINT):
            since_ms = max(self._changed_ms[beam] + 1, self._taken_ms)
            for _ in range(luck.choice((1, 1, 2, 3))):
                glint_ms = luck.within((since_ms, max(since_ms, at_ms - 2)))
                self._misread(beam, 0, glint_ms, luck.within((1, 4)))
        if self._happens(Habit.BEAM_JITTER):
            at_ms += luck.within((0, 2 if broken else 4))  # A receiver is slower to recover.
        at_ms = self._sense(at_ms, beam, broken)
        if self._happens(Habit.BEAM_CHATTER):
            self._bounce(beam, 1 - broken, at_ms, (1, 2))

    def _sense_switch(self, at_ms: int, pin: int, closed: int) -> None:
        luck = self._luck
        if self._happens(Habit.SWITCH_JITTER):
            at_ms += luck.within((0, 30))
        at_ms = self._sense(at_ms, pin, closed)
        if self._happens(Habit.SWITCH_BOUNCE):
            self._bounce(pin, 1 - closed, at_ms, (1, 8))
        if self._happens(Habit.CROSSTALK):
            neighbour = luck.one_of(pins_in(NEIGHBOURS[pin - 1]))
            self._misread(neighbour, luck.choice((0, 1)), at_ms, luck.within((5, 120)))

    def _sense(self, at_ms: int, source: int, level: int) -> int:
        """A late edge holds up the next, so that the last level is always the true one."""
        self._changed_ms[source] = at_ms = max(at_ms, self._changed_ms[source])
        heapq.heappush(self._due, (at_ms, next(self._order), self._sensed, source, level))
        return at_ms

    def _bounce(self, source: int, old_level: int, at_ms: int, each_ms: Span) -> None:
        for _ in range(self._luck.within((1, 3))):
            at_ms += self._luck.within(each_ms)
            for_ms = self._luck.within(each_ms)
            self._misread(source, old_level, at_ms, for_ms)
            at_ms += for_ms

    def _add_upsets(self, until_ms: int) -> None:
        luck = self._luck
        for habit, upset in self._upsets.items():
            a_ms = self._chances.get(habit, 0) / 1000
            at_ms = self._taken_ms
            while a_ms and (at_ms := at_ms + round(luck.expovariate(a_ms))) < until_ms:
                level, for_ms = luck.choice(upset.levels), luck.of_any_size(upset.for_ms)
                for source in luck.choice(upset.among):
                    self._misread(source, level, at_ms, for_ms)

    def _misread(self, source: int, level: int, at_ms: int, for_ms: int) -> None:
        heapq.heappush(self._due, (at_ms, next(self._order), self._false, source, level))
        heapq.heappush(self._due, (at_ms + for_ms, next(self._order), self._false, source, None))

    def _happens(self, habit: Habit) -> bool:
        return self._luck.happens(self._chances.get(habit, 0))
