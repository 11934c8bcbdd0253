"""What a real deck adds to a shot from the library: a backstop, magnets, powder and contacts.

Whatever falls before the pins come to rest counts, by a rebound or not.
"""

from collections.abc import Callable
from dataclasses import replace

from shufflebowl.table.habits import Habit
from shufflebowl.table.luck import Luck, Span
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import BEAM, Shot


def _wobble(shot: Shot, luck: Luck) -> Shot:
    """A pin rocks on its contact: each lift shorter than the last, for up to 1.75 s."""
    if not (untouched := _untouched(shot)):
        return shot
    pin = luck.one_of(untouched)
    at_ms = start_ms = luck.choice(shot.edges[-6:])[0] + luck.randint(20, 200)
    open_ms = min(553, luck.lognormvariate(4.3, 0.55))
    edges = []
    while open_ms > 8 and at_ms + open_ms < start_ms + 1750:
        edges += [(at_ms, pin, 0), (at_ms + round(open_ms), pin, 1)]
        at_ms += round(open_ms) + luck.randint(3, 40)
        open_ms *= luck.uniform(0.6, 0.95)
    return shot.with_edges(edges)


def _topple_late(shot: Shot, luck: Luck) -> Shot:
    return _fell_one_more(shot, luck, (700, 2000))


def _hesitate(shot: Shot, luck: Luck) -> Shot:
    """The library's pins fall in one quick run, which a real deck need not do."""
    from_ms, by_ms = luck.choice(shot.pin_edges[:4])[0], luck.of_any_size((150, 900))
    edges = [
        (ms + by_ms if ms > from_ms and source != BEAM else ms, source, level)
        for ms, source, level in shot.edges
    ]
    return replace(shot, edges=(), rest_ms=shot.rest_ms + by_ms).with_edges(edges)


def _fall_back(shot: Shot, luck: Luck) -> Shot:
    if not (gone := shot.fallen - shot.closed_after):
        return shot
    pin = luck.one_of(gone)
    at_ms = max(ms for ms, source, _ in shot.edges if source == pin) + luck.within((30, 400))
    return shot.with_edges([(at_ms, pin, 1), (at_ms + luck.within((30, 500)), pin, 0)])


def _rebound(shot: Shot, luck: Luck) -> Shot:
    return _fell_one_more(shot, luck, (150, 800))


def _cling(shot: Shot, luck: Luck) -> Shot:
    """The steel weight drags a pin along by its magnet, over some of the empty spots."""
    empty = luck.shuffled(_empty(shot))
    for spot in sorted(empty[: luck.within((1, 3))]):
        shot = _pass_over(shot, spot, luck.within((10, 150)), luck.of_any_size((15, 400)))
    return shot


def _roll(shot: Shot, luck: Luck) -> Shot:
    if not (empty := _empty(shot)):
        return shot
    return _pass_over(shot, luck.one_of(empty), luck.within((100, 1500)), luck.within((30, 900)))


def _slide(shot: Shot, luck: Luck) -> Shot:
    for pin in luck.shuffled(shot.fallen)[: luck.choice((1, 1, 1, 2))]:
        shot = shot.kept_up(pin)
    return shot


def _fell_one_more(shot: Shot, luck: Luck, after_ms: Span) -> Shot:
    if not (untouched := _untouched(shot)):
        return shot
    pin = luck.one_of(untouched)
    opens = (shot.pin_edges[-1][0] + luck.within(after_ms), pin, 0)
    return replace(shot.with_edges([opens]), fallen=shot.fallen | {pin})


def _pass_over(shot: Shot, spot: int, after_ms: int, for_ms: int) -> Shot:
    at_ms = shot.pin_edges[-1][0] + after_ms
    return shot.with_edges([(at_ms, spot, 1), (at_ms + for_ms, spot, 0)])


def _untouched(shot: Shot) -> frozenset[int]:
    return shot.leave - shot.off_spot - {pin for _, pin, _ in shot.edges}


def _empty(shot: Shot) -> frozenset[int]:
    return FULL_RACK - shot.closed_after


# Each is for a shot that fells a pin.
DECK_EFFECTS: dict[Habit, Callable[[Shot, Luck], Shot]] = {
    Habit.HESITATES: _hesitate,
    Habit.FALLS_BACK: _fall_back,
    Habit.PIN_REBOUNDS: _rebound,
    Habit.TOPPLES_LATE: _topple_late,
    Habit.CLINGS: _cling,
    Habit.ROLLS: _roll,
    Habit.WOBBLES: _wobble,
    Habit.SLIDES: _slide,
}
