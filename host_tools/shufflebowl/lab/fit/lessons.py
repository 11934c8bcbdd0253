"""Cuts a labelled evening into lessons: one rack's steps, with the truth about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.scoring.pins import ALL_PINS, mask_of
from scorekeeper.sensing import story as told
from scorekeeper.sensing.inputs import GATE_FAR, GATE_NEAR
from scorekeeper.sensing.lane import WEIGHT, Sighting
from scorekeeper.sensing.rack import Rack
from scorekeeper.sensing.search import ASLEEP
from scorekeeper.sensing.sensors import Sensors
from scorekeeper.sensing.story import (
    CLOSED,
    CROSSED,
    OPENED,
    RESET,
    SILENCES_MS,
    Step,
    Story,
    last_moved,
    new_story,
)
from shufflebowl.table import lane
from shufflebowl.table.labels import ShotLabel
from shufflebowl.table.lane import Build
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import BEAM, Edge

_BITS = {pin: 1 << pin - 1 for pin in range(1, 11)}
_BITS |= {BEAM: GATE_NEAR, lane.GATE_NEAR: GATE_NEAR, lane.GATE_FAR: GATE_FAR}
_NOISE_MS = 150  # How long after a shot's true last edge a switch may still report it.
_TO_THE_GATE_MS = 1200
_TO_THE_BEAM_MS = 1000
_DESERTED_MS = 45_000
_BY_JIG_MS = 60
_ON_TIME = 4

_HANDS = {told.UPSET, told.STOOD, told.COVERED, told.UNCOVERED}
_CLEARING = _HANDS | {told.LIFTED, told.SET_UP, told.JIGGED}


@dataclass
class Heard:
    step: Step
    at_ms: int  # When the referee hears it.
    blind: int
    moves: set[int] | None = None  # The true reading is one of these, if that is known.
    opens_shot: bool = False  # The players have read the card just before it.


@dataclass
class Lesson:
    rack: Rack
    first: Story
    heard: list[Heard]
    end_ms: int
    counts: list[int]
    plays_on: bool = False  # It ends with the first shot at the next rack.
    first_leave: int | None = None  # If a pin slid, the counts may not tell which one stands.
    weight: float = 1
    room: int = 0  # How much it should be won by, beyond what its odds ask.


def lessons_of(edges: Iterable[Edge], labels: Sequence[ShotLabel], build: Build) -> list[Lesson]:
    heard = list(listen(edges, build))
    shots = [_Shot(label, build) for label in labels]
    _find_steps(shots, heard)
    racks = list(_racks(shots))
    lessons, start = [], 0
    for before, rack, following in zip([None, *racks], racks, [*racks[1:], None], strict=False):
        limit = following[0].first if following else len(heard)
        lesson, start = _lesson(rack, following[0] if following else None, heard, start, limit)
        if lesson and before and before[-1].label.leave == FULL_RACK and lesson.rack.first:
            lesson.first = last_moved(lesson.first, told.MISS, before[-1].label.arrives_ms)
        lessons += [lesson] if lesson else []
    return lessons


def lesson_with_no_shot(edges: Iterable[Edge], build: Build) -> Lesson:
    heard = [Heard(each.step, each.at_ms, each.blind, _HANDS) for each in listen(edges, build)]
    first = new_story(told.WAITING, (), told.SET_UP, 0, 0)
    return Lesson(Rack(), first, heard, heard[-1].at_ms + _DESERTED_MS, [])


def listen(edges: Iterable[Edge], build: Build) -> Iterator[Heard]:
    """The steps do not depend on the costs, so they are worked out once."""
    sensors, inputs = Sensors(ALL_PINS, 0), ALL_PINS
    sensors.fit(build is Build.BEAM, "on" if build is Build.GATE else "off")

    def live_until(at_ms: int) -> Iterator[Heard]:
        while (wait_ms := sensors.next_due_ms(at_ms)) <= 0:
            sensors.now_ms = max(sensors.now_ms, at_ms + wait_ms)
            sensors.lane.check(sensors.now_ms)
            if step := sensors.take_step():
                yield Heard(step, sensors.now_ms, sensors.health.untrusted)
                if step.kind == CLOSED and step.closed == ALL_PINS:
                    sensors.health.rack_played(0)

    for at_ms, source, level in edges:
        yield from live_until(at_ms)
        inputs = inputs | _BITS[source] if level else inputs & ~_BITS[source]
        sensors.take_edges(inputs, at_ms)
    yield from live_until(sensors.now_ms + _DESERTED_MS)


class _Shot:
    """A true shot, and where it is among the steps."""

    def __init__(self, label: ShotLabel, build: Build) -> None:
        self.label = label
        self.count = len(label.before) - len(label.leave)
        self.passes_ms = (label.release_ms, label.release_ms + _TO_THE_GATE_MS)
        if build is Build.BEAM:
            self.passes_ms = (label.arrives_ms - _NOISE_MS, label.arrives_ms + _TO_THE_BEAM_MS)
        self.weight: Sighting | None = None
        self.crossing = self.released = self.next_pin = 0  # Places among the steps, as are `pins`.
        self.pins: list[int] = []

    @property
    def first(self) -> int:
        return self.pins[0] if self.pins else self.crossing if self.weight else self.released

    @property
    def last(self) -> int:
        return self.pins[-1] if self.pins else self.crossing if self.weight else self.released - 1


def _find_steps(shots: list[_Shot], heard: list[Heard]) -> None:
    start = 0
    for shot in shots:
        label = shot.label
        while start < len(heard) and heard[start].at_ms < label.release_ms:
            start += 1
        shot.released = start
        from_ms, to_ms = label.moved_ms or (0, -_NOISE_MS)
        for at in range(start, len(heard)):
            step = heard[at].step
            if heard[at].at_ms > label.arrives_ms + _DESERTED_MS // 3:
                break
            if step.kind != CROSSED:
                is_its = from_ms <= step.at_ms and step.began_ms <= to_ms + _NOISE_MS
                if is_its and (shot.pins or step.kind == OPENED):
                    shot.pins.append(at)
            elif shot.passes_ms[0] <= step.sighting.passed_ms <= shot.passes_ms[1]:
                if step.sensor == told.DECK_BEAM and step.sighting.sort != WEIGHT:
                    continue
                if not shot.weight or step.sighting.sort == WEIGHT != shot.weight.sort:
                    shot.weight, shot.crossing = step.sighting, at
        later = range(shot.pins[-1] + 1 if shot.pins else start, len(heard))
        shot.next_pin = next((at for at in later if heard[at].step.kind != CROSSED), -1)


def _racks(shots: list[_Shot]) -> Iterator[list[_Shot]]:
    rack: list[_Shot] = []
    for shot in shots:
        last = rack[-1].label if rack else None
        if last and (last.ends_rack or last.leave != shot.label.before):
            yield rack
            rack = []
        rack.append(shot)
    if rack:
        yield rack


def _lesson(
    shots: list[_Shot], following: _Shot | None, heard: list[Heard], start: int, limit: int
) -> tuple[Lesson | None, int]:
    """Also gives the place at which the next rack begins."""
    end, end_ms, plays_on, next_start = _find_end(shots[-1], following, heard, limit)
    last = shots[-1].label
    is_fill_ball = len(shots) == 1 and last.ends_rack and bool(last.leave)
    rack = Rack(shots_left=1 if is_fill_ball else 2)
    earlier = [each.step for each in heard[max(0, start - 8) : start] if each.step.kind != CROSSED]
    move, moved_ms = told.SET_UP, earlier[-1].at_ms if earlier else -_DESERTED_MS
    if not shots[0].pins and not shots[0].weight:  # Nothing saw that miss, so someone pressed Miss.
        rack = Rack(shots_left=1, first=False)
        move, moved_ms, start = told.MISS, shots[0].label.arrives_ms, shots[0].released
        shots = shots[1:]
    mine = [Heard(each.step, each.at_ms, each.blind) for each in heard[start:end]]
    if not shots or not mine or any(each.step.kind == RESET for each in mine):
        return None, next_start
    for at, each in enumerate(mine, start):
        each.moves = _true_moves(at, each.step, shots, following if plays_on else None)
        neighbours = [
            other.step for other in heard[max(0, at - 1) : at + 2] if other is not heard[at]
        ]
        if not any(_are_together(each.step, other) for other in neighbours):
            each.moves = each.moves - {told.JIGGED}
        each.opens_shot = at == limit or any(at == shot.first for shot in shots)
    claimed = [
        each.step.sighting for each in heard[max(0, start - 8) : start] if each.step.kind == CROSSED
    ]
    first = new_story(told.WAITING, (), move, moved_ms, claimed[-1].number if claimed else 0)
    counts, label = [shot.count for shot in shots], shots[0].label
    first_leave = mask_of(sorted(label.leave)) if label.slid else None
    return Lesson(rack, first, mine, end_ms, counts, plays_on, first_leave), next_start


def _find_end(
    last: _Shot, following: _Shot | None, heard: list[Heard], limit: int
) -> tuple[int, int, bool, int]:
    """The place and time at which a referee should end the rack, whether only the next shot shows
    it, and where the next rack begins."""
    is_full = [
        at
        for at in range(last.last + 1 if last.pins else last.released, limit)
        if _fills_rack(heard[at])
    ]
    for at in range(max(1, min([last.last, *is_full]) + 1), min(limit + 1, len(heard) + 1)):
        before = heard[at - 1]
        silence_ms = (
            heard[at].at_ms if at < len(heard) else before.at_ms + _DESERTED_MS
        ) - before.step.at_ms
        if last.label.ends_rack and is_full and at == is_full[0] + 1:
            return at, before.step.at_ms + min(silence_ms, SILENCES_MS[ASLEEP]), False, at
        if (
            last.label.ends_rack
            and before.step.closed == ALL_PINS
            and silence_ms > SILENCES_MS[ASLEEP - 1]
        ):
            return at, before.step.at_ms + SILENCES_MS[ASLEEP - 1], False, at
        is_left = not last.label.ends_rack or at == len(heard)
        if is_left and silence_ms >= _DESERTED_MS and (not before.step.closed or at == len(heard)):
            return at, before.at_ms + _DESERTED_MS, False, is_full[-1] + 1 if is_full else limit
    if following and last.label.ends_rack and following.last >= following.first:
        return (
            following.last + 1,
            heard[following.last].at_ms + SILENCES_MS[ASLEEP - 1],
            True,
            limit,
        )
    return 0, 0, False, is_full[-1] + 1 if is_full else limit


def _are_together(step: Step, other: Step) -> bool:
    return other.kind == CLOSED and abs(step.began_ms - other.began_ms) < _BY_JIG_MS


def _fills_rack(each: Heard) -> bool:
    return each.step.kind == CLOSED and each.step.closed | each.blind == ALL_PINS


def _is_on_time(step: Step) -> bool:
    return bool(step.sighting) and step.sighting.may_arrive() and abs(step.lateness) <= _ON_TIME


def _true_moves(at: int, step: Step, shots: list[_Shot], following: _Shot | None) -> set[int]:
    if following and at >= following.first:
        return (
            {told.PLAYED_ON} if at == following.first else {told.WENT_ON, told.ARRIVED, told.STRAY}
        )
    if step.kind == CROSSED:
        shot = next((each for each in shots if each.weight is step.sighting), None)
        if shot and not shot.pins:
            return {told.MISS, told.ARRIVED}
        is_late_hit = shot and at < shot.first
        return {told.ARRIVED, told.STRAY} | ({told.MISS} if is_late_hit else set())
    for shot in shots:
        if at == shot.first and shot.pins:
            was_seen = shot.weight and step.sighting is shot.weight
            return {told.HIT} if was_seen else {told.UNSEEN_HIT, told.LATE_HIT}
        if at in shot.pins:
            moves = {told.FELL, told.CAME_BACK, told.PASSED_OVER}
            return moves | {told.SLID} if shot.label.slid else moves
    last = shots[-1]
    if last.label.ends_rack and at >= (last.first if last.pins else last.released):
        if not last.pins and last.weight and step.sighting is last.weight and not last.label.slid:
            return _CLEARING | {told.GUTTERED}
        is_next_pin = at == last.next_pin and (last.pins or last.weight)
        if (
            is_next_pin
            and step.kind == OPENED
            and _is_on_time(step)
            and step.sighting is not last.weight
        ):
            return {told.SWEPT}
        weight = step.sighting if step.sighting is not last.weight else None
        may_be_spare = weight and weight.may_arrive() and step.lateness >= -_ON_TIME
        return _CLEARING | {told.SWEPT} if may_be_spare else _CLEARING
    slides = {told.RESPOTTED, told.CARRIED_BACK} if shots[0].label.slid else set()
    return _HANDS | slides | {told.LAY_THERE}
