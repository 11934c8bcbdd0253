"""Short made-up evenings, for what the manual promises and the simulated pub seldom does.

The pub's shots come from one model, and its people set up what they fell. A drill fells any pins,
at any even pace, and stages the rare cases often enough to be learned.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.scoring.pins import ALL_PINS, mask_of
from scorekeeper.sensing import story
from scorekeeper.sensing.rack import Rack
from shufflebowl.lab.fit.lessons import Lesson, lesson_with_no_shot
from shufflebowl.lab.fit.stage import AIM_MS, REACH_MS, Stage
from shufflebowl.table.habits import Group
from shufflebowl.table.lane import GATE_FAR, GATE_NEAR, Build
from shufflebowl.table.luck import Luck, Span
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import BEAM


def _any_pins(table: Stage) -> list[Lesson]:
    if table.luck.happens(0.2):
        table.shoot([])
    table.shoot(table.some(most=table.luck.choice((1, 3, 10))), is_last=bool(table.labels))
    table.finish_rack()
    return table.lessons()


def _most_pins(table: Stage) -> list[Lesson]:
    """However quickly they are set up again, a hand did not take them all."""
    luck = table.luck
    if luck.happens(0.3):
        table.shoot([])
    if luck.happens(0.4):
        table.wait(REACH_MS)
        table.move(table.some(1, 1) * 2, luck.of_any_size((500, 15_000)))
    table.shoot(table.some(luck.choice((7, 10))), is_last=bool(table.labels))
    table.finish_rack()
    return table.lessons()


def _misses(table: Stage) -> list[Lesson]:
    for _ in range(table.luck.within((1, 3))):
        table.shoot([], is_last=len(table.labels) % 2 == 1)
    table.shoot(table.some(3), is_last=len(table.labels) % 2 == 1)
    if not table.labels[-1].ends_rack:
        table.shoot([], is_last=True, aim_ms=(500, 9000))
    table.finish_rack()
    return table.lessons()


def _plain_miss(table: Stage) -> list[Lesson]:
    """Nobody is in a hurry to set up."""
    table.shoot(table.some(1, 9))
    table.shoot([], is_last=True, aim_ms=(1500, 15_000))
    table.finish_rack(after_ms=(3000, 40_000))
    return table.lessons()


def _blind_sensor(table: Stage) -> list[Lesson]:
    table.is_blind = True
    table.shoot(table.some(table.luck.choice((3, 8))))
    table.is_blind = table.luck.happens(0.65)
    table.finish_rack()
    return table.lessons()


def _waived_shot(table: Stage) -> list[Lesson]:
    """Nobody takes the second shot, or its weight never reaches the gate."""
    if table.build is not Build.GATE:  # Only a gate makes an unseen miss a rarity.
        return _any_pins(table)
    luck = table.luck
    table.shoot(table.some(*luck.choice(((2, 7), (8, 9)))))
    table.is_blind = True
    table.shoot([], is_last=True, aim_ms=(200, 2000))
    if luck.happens(0.5):
        table.wait((1000, 6000))
        table.move(luck.shuffled(table.closed), luck.within((300, 800)))
    table.wait((1000, 6000))
    down = sorted(FULL_RACK - table.closed, reverse=True)
    table.move(down if luck.happens(0.5) else luck.shuffled(down), luck.within((400, 1200)))
    return table.lessons()


def _set_up_too_soon(table: Stage) -> list[Lesson]:
    """The setter is shouted at, and takes the same pins off again."""
    luck = table.luck
    table.shoot(table.some(3, 9))
    fallen = sorted(FULL_RACK - table.closed)
    table.wait(REACH_MS)
    table.move(luck.shuffled(fallen), luck.within((400, 1200)))
    table.wait((500, 4500))
    table.move(luck.choice((fallen, luck.shuffled(fallen))), luck.within((170, 900)))
    table.finish_rack()
    lessons = table.lessons()
    for lesson in lessons:
        between = [each for each in lesson.heard if each.moves and story.COVERED in each.moves]
        for each in between[: 2 * len(fallen) - 1]:
            each.moves = {story.SET_UP, story.UPSET}
    return lessons


def _warm_up_weight(table: Stage) -> list[Lesson]:
    """It hits a rack that is only part set up."""
    luck = table.luck
    table.shoot(table.some(luck.choice((6, 10))))
    down = sorted(FULL_RACK - table.closed, reverse=True)
    table.finish_rack(but=down[luck.within((3, 7)) :] + down[-3:])
    table.shoot(table.some(), aim_ms=(300, 5000))
    del table.labels[-1]
    table.finish_rack()
    return table.lessons()


def _stray(table: Stage) -> list[Lesson]:
    """A hand goes through the gate just once, at a walking pace."""
    luck = table.luck
    table.wait((2000, 120_000))
    speed, size_mm = luck.within((500, 1600)), luck.within(luck.choice(((80, 95), (95, 250))))
    for beam, after_ms in zip(
        luck.shuffled((GATE_NEAR, GATE_FAR)), (0, 100_000 / speed), strict=True
    ):
        table.block(beam, after_ms, 1000 * size_mm / speed)
    table.wait((3000, 9000))
    return _any_pins(table)


def _weight_sent_back(table: Stage) -> list[Lesson]:
    if table.luck.happens(0.5):
        table.shoot(table.some(1, 9))
    table.wait((1400, 8000))
    is_pair = table.luck.happens(0.4)  # Two so close are no shots, however quick.
    for _ in range(1 + is_pair):
        table.wait((600, 1400))
        table.block(BEAM, 0, table.luck.of_any_size((25 if is_pair else 55, 200)))
    table.shoot(table.some(), is_last=bool(table.labels))
    table.finish_rack()
    return table.lessons()


def _second_weight_at_once(table: Stage) -> list[Lesson]:
    table.shoot(table.some(1, 9))
    table.shoot(table.some(0, table.luck.choice((0, 0, 5))), is_last=True, aim_ms=(200, 1500))
    table.finish_rack()
    return table.lessons()


def _two_weights_on_the_lane(table: Stage) -> list[Lesson]:
    table.shoot(table.some(3, 9))
    still_ms, table.now_ms = table.now_ms, table.labels[-1].release_ms
    table.shoot([], is_last=True, aim_ms=(500, 1500))
    table.now_ms = max(table.now_ms, still_ms)
    table.finish_rack(after_ms=(3000, 30_000))
    return table.lessons()


def _wobble(table: Stage) -> list[Lesson]:
    for is_last in (False, True):
        table.shoot(table.some(1, 4), is_last)
        pin, label = table.some(1, 1), table.labels[-1]
        table.move(pin)
        table.wait((260, 1750))
        table.move(pin)
        table.labels[-1] = label._replace(moved_ms=(label.arrives_ms, table.now_ms))
    table.finish_rack()
    return table.lessons()


def _late_pins(table: Stage) -> list[Lesson]:
    table.shoot(table.some(3), late=table.luck.choice((1, 1, 2)))
    if table.closed and table.luck.happens(0.5):
        table.shoot(table.some(2), is_last=True, late=1)
    table.finish_rack()
    return table.lessons()


def _uneven_fall(table: Stage) -> list[Lesson]:
    """The first pins go, and the rest only after a moment."""
    for is_last in (False, True):
        if table.closed:
            table.shoot(table.some(table.luck.choice((2, 10))), is_last, pause_ms=(200, 800))
    table.finish_rack()
    return table.lessons()


def _slid_pins(table: Stage) -> list[Lesson]:
    luck, fewest = table.luck, 3 if table.build is Build.SWITCHES else 1
    table.shoot(
        table.some(*luck.choice(((fewest, 3), (3, 10), (10, 10)))), slid=luck.choice((1, 1, 2))
    )
    table.wait(REACH_MS)
    table.move(sorted(table.labels[-1].slid), 700)
    table.finish_rack()
    return table.lessons()


def _pin_on_another_spot(table: Stage) -> list[Lesson]:
    table.shoot([1, 2, 3, 6, 8, 9, 10])
    pin, spot = table.luck.choice(((4, 8), (5, 8), (5, 9)))
    table.shoot(sorted({pin, *table.some(0, 1)}), is_last=True)
    table.wait((80, 400))
    table.move([spot])
    label = table.labels[-1]
    moved_ms = (label.arrives_ms, table.now_ms)
    table.labels[-1] = label._replace(
        leave=label.leave | {pin}, slid=frozenset({pin}), moved_ms=moved_ms
    )
    table.finish_rack()
    return table.lessons()


def _spare_weight(table: Stage) -> list[Lesson]:
    table.shoot(table.some(0, table.luck.choice((0, 7))))
    table.shoot([], is_last=True)
    is_full = table.closed == FULL_RACK  # Any later, and it would be the next player's shot.
    table.shoot(table.some(), aim_ms=(300, 1500) if is_full else (1000, 9000))
    del table.labels[-1]
    table.finish_rack()
    return table.lessons()


def _nobody_sets_up(table: Stage) -> list[Lesson]:
    table.shoot(table.some(5))
    if table.closed:
        table.shoot(sorted(table.closed), is_last=True)
    table.wait((15_000, 120_000))
    table.finish_rack()
    return table.lessons()


def _lifting(table: Stage) -> list[Lesson]:
    table.shoot(table.some(1, 7))
    table.shoot(table.some(0, table.luck.choice((0, 2))), is_last=True)
    table.wait(REACH_MS)
    table.move(table.luck.shuffled(table.closed), table.luck.within((150, 600)))
    table.finish_rack(after_ms=(600, 2500))
    return table.lessons()


def _crooked_rack(table: Stage) -> list[Lesson]:
    """The next shot is played with a pin or two beside their switches."""
    table.shoot(table.some(table.luck.choice((3, 10))))
    down = table.luck.shuffled(FULL_RACK - table.closed)
    cable = range(6, 11) if len(down) == 10 else down[:1]
    table.finish_rack(but=table.luck.choice((down[:1], down[:1], down[:2], cable)))
    if table.luck.happens(0.3):  # Someone tries to mend it, and lifts the wrong pin.
        for pin in table.some(1, 1) * 2:
            table.wait((1000, 8000))
            table.move([pin])
    table.shoot(table.some(0 if table.build is Build.GATE else 1))
    return table.lessons()[:1]


def _undone_shot(table: Stage) -> list[Lesson]:
    """A second shot is owed, with all ten standing. Play goes on, or the leave is restored."""
    luck, leave = table.luck, table.some(1, 9)
    rack = Rack(mask_of(leave), len(leave), shots_left=1, first=False)
    plays_on = luck.happens(0.5)
    if plays_on:
        is_typed = luck.happens(0.5)  # So only the count is known, which this shot exceeds.
        rack.standing = ALL_PINS if is_typed else rack.standing
        table.shoot(table.some(luck.choice((10, len(leave) + 1 if is_typed else 3))))
    else:
        table.wait(AIM_MS)
        table.move(
            sorted(FULL_RACK - set(leave)), luck.of_any_size(luck.choice(((30, 100), (100, 2500))))
        )
        table.shoot(table.some(), is_last=True)
        table.labels[-1] = table.labels[-1]._replace(before=frozenset(leave))
        table.finish_rack()
    lessons = [replace(lesson, rack=rack) for lesson in table.lessons()[:1]]
    for lesson in lessons if plays_on else ():
        lesson.counts, lesson.plays_on = [0], True
        for each in lesson.heard:
            each.moves = {story.PLAYED_ON, story.WENT_ON, story.ARRIVED}
    return lessons


def _meddling(
    table: Stage, pins: Callable[[], list[int]], gap_ms: int, for_ms: Span
) -> list[Lesson]:
    """Pins come off and go back, before either shot."""

    def meddle() -> None:
        taken = pins()
        table.wait((1500, 20_000))
        table.move(taken, gap_ms)
        table.wait(for_ms)
        table.move(taken, gap_ms and 700)

    if table.luck.happens(0.4):
        meddle()
    table.shoot(table.some(3, 9) if gap_ms else table.some(7, 9))
    meddle()
    table.finish_rack()
    return table.lessons()


def _upset_pin(table: Stage) -> list[Lesson]:
    return _meddling(
        table, lambda: table.some(most=1), 500, table.luck.choice(((300, 4500), (3000, 4500)))
    )


def _failing_switch(table: Stage) -> list[Lesson]:
    """It opens again and again, while nobody plays."""
    pin, open_ms = table.some(1, 1), table.luck.of_any_size((300, 4000))
    for _ in range(table.luck.within((2, 8))):
        table.wait((2000, 15_000))
        table.move(pin * 2, open_ms)
    return [lesson_with_no_shot(table.edges, table.build)]


def _lifted_deck(table: Stage) -> list[Lesson]:
    """With too few pins standing to be known for a pulled cable."""
    return _meddling(
        table, lambda: table.some(3, 3) if len(table.closed) < 4 else [], 0, (1000, 60_000)
    )


def _packing_up(table: Stage) -> list[Lesson]:
    """At any pace, but an armful never in a shot's order: there the pins must have their say."""
    luck = table.luck
    if luck.happens(0.5):
        table.shoot(table.some(3, 9))
    table.wait((6000, 30_000))
    gap_ms = luck.of_any_size(luck.choice(((12, 120), (130, 400), (400, 6000), (4000, 16_000))))
    from_the_front = gap_ms > 120 and luck.happens(0.5)
    pins = sorted(table.closed) if from_the_front else luck.shuffled(table.closed)
    table.move(pins, gap_ms)
    if luck.happens(0.25) and len(pins) > 2:  # They come back after all.
        table.wait((31_000, 44_000))
        table.move(pins, 700)
    return table.lessons() if table.labels else [lesson_with_no_shot(table.edges, table.build)]


_WEIGHT = 0.4  # Against a rack of the pub.
_ROOM = 20  # A promise must hold even with something else odd in the same rack.
_ANY = (Build.SWITCHES, Build.SWITCHES, Build.GATE, Build.BEAM)
_WATCHED = (Build.GATE, Build.BEAM)


class _Drill(NamedTuple):
    play: Callable[[Stage], list[Lesson]]
    share: int
    builds: tuple[Build, ...]
    group: Group | None  # The habits that it stands for, so that a fit can leave it out too.


_DRILLS = (
    _Drill(_any_pins, 3, _ANY, None),
    _Drill(_most_pins, 5, (Build.SWITCHES, *_ANY), None),
    _Drill(_waived_shot, 3, _ANY, None),
    _Drill(_misses, 2, (*_WATCHED, Build.BEAM), None),
    _Drill(_plain_miss, 3, (Build.BEAM,), None),
    _Drill(_undone_shot, 3, _ANY, None),
    _Drill(_blind_sensor, 3, _WATCHED, Group.GATE_NOISE),
    _Drill(_stray, 2, (Build.GATE,), Group.LANE),
    _Drill(_weight_sent_back, 2, (Build.BEAM,), Group.LANE),
    _Drill(_spare_weight, 1, (Build.GATE,), Group.THROWING),
    _Drill(_two_weights_on_the_lane, 1, (Build.GATE,), Group.THROWING),
    _Drill(_warm_up_weight, 1, (Build.GATE,), Group.THROWING),
    _Drill(_second_weight_at_once, 2, (*_WATCHED, Build.BEAM), Group.THROWING),
    _Drill(_wobble, 1, _ANY, Group.DECK),
    _Drill(_pin_on_another_spot, 1, _ANY, Group.DECK),
    _Drill(_late_pins, 1, _ANY, Group.DECK),
    _Drill(_uneven_fall, 2, (*_WATCHED, Build.GATE), Group.DECK),
    _Drill(_slid_pins, 2, _ANY, Group.DECK),
    _Drill(_nobody_sets_up, 3, _ANY, Group.SETTING),
    _Drill(_packing_up, 5, _ANY, Group.SETTING),
    _Drill(_lifting, 2, _ANY, Group.SETTING),
    _Drill(_crooked_rack, 3, _ANY, Group.HANDLING),
    _Drill(_set_up_too_soon, 1, (Build.GATE,), Group.HANDLING),
    _Drill(_upset_pin, 2, _ANY, Group.HANDLING),
    _Drill(_failing_switch, 1, _ANY, Group.SWITCH_NOISE),
    _Drill(_lifted_deck, 1, _ANY, Group.HANDLING),
)
_ROTA = [drill for drill in _DRILLS for _ in range(drill.share)]


def drill_evening(seed: int, without: Group | None = None) -> list[Lesson]:
    drill, luck = _ROTA[seed % len(_ROTA)], Luck(f"drill {seed}")
    if without and drill.group is without:
        return []
    build = luck.choice(drill.builds)
    return [
        replace(lesson, weight=_WEIGHT, room=_ROOM) for lesson in drill.play(Stage(luck, build))
    ]
