"""The table on which a drill is staged: any pins fall, at any pace, with the truth noted."""

import math
from collections.abc import Iterable

from shufflebowl.lab.fit.lessons import Lesson, lessons_of
from shufflebowl.table.labels import ShotLabel
from shufflebowl.table.lane import GATE_FAR, GATE_NEAR, Build
from shufflebowl.table.luck import Luck, Span
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import BEAM, Edge

_SLOWING = 440  # In mm/s each second.
REACH_MS, AIM_MS = (2000, 14_000), (4000, 20_000)


class Stage:
    def __init__(self, luck: Luck, build: Build) -> None:
        self.luck, self.build = luck, build
        self.edges: list[Edge] = []
        self.labels: list[ShotLabel] = []
        self.closed = set(FULL_RACK)
        self.now_ms = 5000
        self.is_blind = False
        self.follow_through_ms = 0  # For which a hand keeps the gate's near beam broken.
        self._length_mm = luck.within((1500, 5500))

    def wait(self, span_ms: Span) -> None:
        self.now_ms += self.luck.of_any_size(span_ms)

    def move(self, pins: Iterable[int], gap_ms: int = 0) -> None:
        """Each comes off its spot, or goes onto it."""
        for position, pin in enumerate(pins):
            self.now_ms += round(gap_ms * self.luck.factor(1.3)) if position else 0
            self.closed ^= {pin}
            self.edges.append((self.now_ms, pin, int(pin in self.closed)))

    def some(self, least: int = 1, most: int = 10) -> list[int]:
        """Of the standing pins, from the front."""
        return sorted(self.luck.shuffled(self.closed)[: self.luck.within((least, most))])

    def shoot(
        self,
        pins: list[int],
        is_last: bool = False,
        late: int = 0,
        slid: int = 0,
        aim_ms: Span = AIM_MS,
        pause_ms: Span = (20, 60),
    ) -> None:
        """The last `late` of the pins topple late, and `slid` of them stay up.

        `pause_ms` comes after one of the first few.
        """
        self.wait(aim_ms)
        before, release_ms = frozenset(self.closed), self.now_ms
        self._slide()
        arrives_ms = self.now_ms
        self.wait((100, 180))
        first_ms = self.now_ms
        prompt, gap_ms = pins[: max(1, len(pins) - late)], self.luck.of_any_size((20, 60))
        before_pause = self.luck.within((1, 3))
        self.move(prompt[:before_pause], gap_ms)
        if prompt[before_pause:]:
            self.wait(pause_ms)
            self.move(prompt[before_pause:], gap_ms)
        for pin in pins[len(prompt) :]:
            self.wait((150, 2000) if self.luck.happens(0.5) else (1000, 2000))
            self.move([pin])
        stayed_up = frozenset(self.luck.shuffled(pins)[:slid])
        leave = frozenset(self.closed) | stayed_up
        moved_ms = (first_ms, self.now_ms) if pins else None
        ends_rack = is_last or not leave
        self.labels.append(
            ShotLabel(release_ms, arrives_ms, before, leave, stayed_up, ends_rack, moved_ms)
        )

    def finish_rack(self, but: Iterable[int] = (), after_ms: Span = REACH_MS) -> None:
        if not self.labels[-1].ends_rack:
            self.shoot(self.some(0 if self.luck.happens(0.7) else 10), is_last=True)
        self.wait(after_ms)
        gap_ms = self.luck.choice((0, 5, 300, 700, 700, 700, 1000, 1500))
        self.move(self.luck.shuffled(FULL_RACK - self.closed - set(but)), gap_ms)

    def block(self, beam: int, after_ms: float, for_ms: float) -> None:
        broken_ms = self.now_ms + round(after_ms)
        self.edges += [(broken_ms, beam, 1), (broken_ms + round(for_ms), beam, 0)]
        self.edges.sort(key=lambda edge: edge[0])

    def lessons(self) -> list[Lesson]:
        return lessons_of(self.edges, self.labels, self.build)

    def _slide(self) -> None:
        arriving = self.luck.within((900, 3500))
        speed = math.sqrt(arriving**2 + 2 * _SLOWING * self._length_mm)
        passes = ((GATE_NEAR, 100, speed), (GATE_FAR, 100 + 100_000 / speed, speed))
        travel_ms = 100 + round(2000 * self._length_mm / (speed + arriving))
        for beam, after_ms, its_speed in (*passes, (BEAM, travel_ms, arriving)):
            if self.build.sees(beam) and not self.is_blind:
                hand_ms = self.follow_through_ms if beam == GATE_NEAR else 0
                self.block(beam, after_ms, 57_000 / its_speed + hand_ms)
        self.now_ms += travel_ms
