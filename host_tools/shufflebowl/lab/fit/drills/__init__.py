"""Short made-up evenings, for what the manual promises and the simulated pub seldom does.

The pub's shots come from one model, and its people set up what they fell. A drill fells any pins,
at any even pace, and stages the rare cases often enough to be learned.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from shufflebowl.lab.fit.drills import hands, shots
from shufflebowl.lab.fit.lessons import Lesson
from shufflebowl.lab.fit.stage import Stage
from shufflebowl.table.habits import Group
from shufflebowl.table.lane import Build
from shufflebowl.table.luck import Luck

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
    _Drill(shots.any_pins, 3, _ANY, None),
    _Drill(shots.most_pins, 5, (Build.SWITCHES, *_ANY), None),
    _Drill(shots.pins_in_any_order, 1, (Build.SWITCHES, *_ANY), None),
    _Drill(hands.waived_shot, 3, _ANY, None),
    _Drill(shots.misses, 2, (*_WATCHED, Build.BEAM), None),
    _Drill(shots.plain_miss, 3, (Build.BEAM,), None),
    _Drill(hands.undone_shot, 3, _ANY, None),
    _Drill(shots.blind_sensor, 3, _WATCHED, Group.GATE_NOISE),
    _Drill(shots.stray, 2, (Build.GATE,), Group.LANE),
    _Drill(shots.weight_sent_back, 2, (Build.BEAM,), Group.LANE),
    _Drill(shots.spare_weight, 1, (Build.GATE,), Group.THROWING),
    _Drill(shots.two_weights_on_the_lane, 1, (Build.GATE,), Group.THROWING),
    _Drill(shots.warm_up_weight, 1, (Build.GATE,), Group.THROWING),
    _Drill(shots.second_weight_at_once, 2, (*_WATCHED, Build.BEAM), Group.THROWING),
    _Drill(shots.miss_after_a_break, 1, (*_WATCHED, Build.GATE), Group.THROWING),
    _Drill(shots.pin_carried_back, 1, _ANY, Group.DECK),
    _Drill(shots.wobble, 1, _ANY, Group.DECK),
    _Drill(shots.pin_on_another_spot, 1, _ANY, Group.DECK),
    _Drill(shots.late_pins, 1, _ANY, Group.DECK),
    _Drill(shots.uneven_fall, 2, (*_WATCHED, Build.GATE), Group.DECK),
    _Drill(shots.slid_pins, 2, _ANY, Group.DECK),
    _Drill(hands.nobody_sets_up, 3, _ANY, Group.SETTING),
    _Drill(hands.packing_up, 5, _ANY, Group.SETTING),
    _Drill(hands.lifting, 2, _ANY, Group.SETTING),
    _Drill(hands.crooked_rack, 3, _ANY, Group.HANDLING),
    _Drill(hands.set_up_too_soon, 1, (Build.GATE,), Group.HANDLING),
    _Drill(hands.upset_pin, 2, _ANY, Group.HANDLING),
    _Drill(hands.failing_switch, 1, _ANY, Group.SWITCH_NOISE),
    _Drill(hands.lifted_deck, 1, _ANY, Group.HANDLING),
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
