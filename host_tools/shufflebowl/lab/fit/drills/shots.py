"""Drills of what weights and falling pins do."""

from shufflebowl.lab.fit.lessons import Lesson
from shufflebowl.lab.fit.stage import REACH_MS, Stage
from shufflebowl.table.lane import GATE_FAR, GATE_NEAR, Build
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import BEAM

_SLIDES = ((4, 8), (5, 8), (5, 9))  # A pin, and a spot behind it.


def any_pins(table: Stage) -> list[Lesson]:
    if table.luck.happens(0.2):
        table.shoot([])
    table.shoot(table.some(most=table.luck.choice((1, 3, 10))), is_last=bool(table.labels))
    table.finish_rack()
    return table.lessons()


def most_pins(table: Stage) -> list[Lesson]:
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


def pins_in_any_order(table: Stage) -> list[Lesson]:
    """Order alone does not make them an armful, if they are set up again in the usual time."""
    luck = table.luck
    pins = table.some(luck.choice((4, 10, 10)))
    table.shoot(pins[::-1] if luck.happens(0.4) else luck.shuffled(pins))
    table.finish_rack()
    return table.lessons()


def misses(table: Stage) -> list[Lesson]:
    for _ in range(table.luck.within((1, 3))):
        table.shoot([], is_last=len(table.labels) % 2 == 1)
    table.shoot(table.some(3), is_last=len(table.labels) % 2 == 1)
    if not table.labels[-1].ends_rack:
        table.shoot([], is_last=True, aim_ms=(500, 9000))
    table.finish_rack()
    return table.lessons()


def miss_after_a_break(table: Stage) -> list[Lesson]:
    table.wait((25_000, 200_000))
    if table.luck.happens(0.6):
        table.follow_through_ms = table.luck.of_any_size((20, 600))
    table.shoot([])
    table.shoot(table.some(3), is_last=True)
    table.finish_rack()
    return table.lessons()


def plain_miss(table: Stage) -> list[Lesson]:
    """Nobody is in a hurry to set up."""
    table.shoot(table.some(1, 9))
    table.shoot([], is_last=True, aim_ms=(1500, 15_000))
    table.finish_rack(after_ms=(3000, 40_000))
    return table.lessons()


def blind_sensor(table: Stage) -> list[Lesson]:
    table.is_blind = True
    table.shoot(table.some(table.luck.choice((3, 8))))
    table.is_blind = table.luck.happens(0.65)
    table.finish_rack()
    return table.lessons()


def warm_up_weight(table: Stage) -> list[Lesson]:
    """It hits a rack that is only part set up."""
    luck = table.luck
    table.shoot(table.some(luck.choice((6, 10))))
    down = sorted(FULL_RACK - table.closed, reverse=True)
    table.finish_rack(but=down[luck.within((3, 7)) :] + down[-3:])
    table.shoot(table.some(), aim_ms=(300, 5000))
    del table.labels[-1]
    table.finish_rack()
    return table.lessons()


def stray(table: Stage) -> list[Lesson]:
    """A hand goes through the gate just once, at a walking pace."""
    luck = table.luck
    table.wait((2000, 120_000))
    speed, size_mm = luck.within((500, 1600)), luck.within(luck.choice(((80, 95), (95, 250))))
    for beam, after_ms in zip(
        luck.shuffled((GATE_NEAR, GATE_FAR)), (0, 100_000 / speed), strict=True
    ):
        table.block(beam, after_ms, 1000 * size_mm / speed)
    table.wait((3000, 9000))
    return any_pins(table)


def weight_sent_back(table: Stage) -> list[Lesson]:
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


def second_weight_at_once(table: Stage) -> list[Lesson]:
    table.shoot(table.some(1, 9))
    table.shoot(table.some(0, table.luck.choice((0, 0, 5))), is_last=True, aim_ms=(200, 1500))
    table.finish_rack()
    return table.lessons()


def two_weights_on_the_lane(table: Stage) -> list[Lesson]:
    table.shoot(table.some(3, 9))
    still_ms, table.now_ms = table.now_ms, table.labels[-1].release_ms
    table.shoot([], is_last=True, aim_ms=(500, 1500))
    table.now_ms = max(table.now_ms, still_ms)
    table.finish_rack(after_ms=(3000, 30_000))
    return table.lessons()


def wobble(table: Stage) -> list[Lesson]:
    for is_last in (False, True):
        table.shoot(table.some(1, 4), is_last)
        pin, label = table.some(1, 1), table.labels[-1]
        table.move(pin)
        table.wait((260, 1750))
        table.move(pin)
        table.labels[-1] = label._replace(moved_ms=(label.arrives_ms, table.now_ms))
    table.finish_rack()
    return table.lessons()


def late_pins(table: Stage) -> list[Lesson]:
    table.shoot(table.some(3), late=table.luck.choice((1, 1, 2)))
    if table.closed and table.luck.happens(0.5):
        table.shoot(table.some(2), is_last=True, late=1)
    table.finish_rack()
    return table.lessons()


def uneven_fall(table: Stage) -> list[Lesson]:
    """The first pins go, and the rest only after a moment."""
    for is_last in (False, True):
        if table.closed:
            table.shoot(table.some(table.luck.choice((2, 10))), is_last, pause_ms=(200, 800))
    table.finish_rack()
    return table.lessons()


def slid_pins(table: Stage) -> list[Lesson]:
    luck, fewest = table.luck, 3 if table.build is Build.SWITCHES else 1
    table.shoot(
        table.some(*luck.choice(((fewest, 3), (3, 10), (10, 10)))), slid=luck.choice((1, 1, 2))
    )
    table.wait(REACH_MS)
    table.move(sorted(table.labels[-1].slid), 700)
    table.finish_rack()
    return table.lessons()


def pin_on_another_spot(table: Stage) -> list[Lesson]:
    table.shoot([1, 2, 3, 6, 8, 9, 10])
    pin, spot = table.luck.choice(_SLIDES)
    table.shoot(sorted({pin, *table.some(0, 1)}), is_last=True)
    _stop_on(table, pin, spot)
    table.finish_rack()
    return table.lessons()


def pin_carried_back(table: Stage) -> list[Lesson]:
    """From the spot of one that it felled, in time for the second shot."""
    pin, spot = table.luck.choice(_SLIDES)
    table.shoot(sorted({pin, spot, *table.some(0, table.luck.choice((0, 0, 6)))}))
    _stop_on(table, pin, spot)
    table.wait(REACH_MS)
    table.move([spot, pin], table.luck.within((300, 1500)))
    table.finish_rack()
    return table.lessons()


def _stop_on(table: Stage, pin: int, spot: int) -> None:
    table.wait((80, 400))
    table.move([spot])
    label = table.labels[-1]
    table.labels[-1] = label._replace(
        leave=label.leave | {pin},
        slid=frozenset({pin}),
        ends_rack=len(table.labels) == 2,
        moved_ms=(label.arrives_ms, table.now_ms),
    )


def spare_weight(table: Stage) -> list[Lesson]:
    table.shoot(table.some(0, table.luck.choice((0, 7))))
    table.shoot([], is_last=True)
    is_full = table.closed == FULL_RACK  # Any later, and it would be the next player's shot.
    table.shoot(table.some(), aim_ms=(300, 1500) if is_full else (1000, 9000))
    del table.labels[-1]
    table.finish_rack()
    return table.lessons()
