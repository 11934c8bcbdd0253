"""Drills of what people do at the pins."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.scoring.pins import ALL_PINS, mask_of
from scorekeeper.sensing import story
from scorekeeper.sensing.rack import Rack
from shufflebowl.lab.fit.drills.shots import any_pins
from shufflebowl.lab.fit.lessons import Lesson, lesson_with_no_shot
from shufflebowl.lab.fit.stage import AIM_MS, REACH_MS, Stage
from shufflebowl.table.lane import Build
from shufflebowl.table.luck import Span
from shufflebowl.table.physics.deck import FULL_RACK


def waived_shot(table: Stage) -> list[Lesson]:
    """Nobody takes the second shot, or its weight never reaches the gate."""
    if table.build is not Build.GATE:  # Only a gate makes an unseen miss a rarity.
        return any_pins(table)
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


def set_up_too_soon(table: Stage) -> list[Lesson]:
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


def nobody_sets_up(table: Stage) -> list[Lesson]:
    table.shoot(table.some(5))
    if table.closed:
        table.shoot(sorted(table.closed), is_last=True)
    table.wait((15_000, 120_000))
    table.finish_rack()
    return table.lessons()


def lifting(table: Stage) -> list[Lesson]:
    table.shoot(table.some(1, 7))
    table.shoot(table.some(0, table.luck.choice((0, 2))), is_last=True)
    table.wait(REACH_MS)
    table.move(table.luck.shuffled(table.closed), table.luck.within((150, 600)))
    table.finish_rack(after_ms=(600, 2500))
    return table.lessons()


def crooked_rack(table: Stage) -> list[Lesson]:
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


def undone_shot(table: Stage) -> list[Lesson]:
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


def upset_pin(table: Stage) -> list[Lesson]:
    return _meddling(
        table, lambda: table.some(most=1), 500, table.luck.choice(((300, 4500), (3000, 4500)))
    )


def failing_switch(table: Stage) -> list[Lesson]:
    """It opens again and again, while nobody plays."""
    pin, open_ms = table.some(1, 1), table.luck.of_any_size((300, 4000))
    for _ in range(table.luck.within((2, 8))):
        table.wait((2000, 15_000))
        table.move(pin * 2, open_ms)
    return [lesson_with_no_shot(table.edges, table.build)]


def lifted_deck(table: Stage) -> list[Lesson]:
    """With too few pins standing to be known for a pulled cable."""
    return _meddling(
        table, lambda: table.some(3, 3) if len(table.closed) < 4 else [], 0, (1000, 60_000)
    )


def packing_up(table: Stage) -> list[Lesson]:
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
