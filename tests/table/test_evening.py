"""The simulated pub tells the truth about itself, so that figures from it mean something."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

import pytest

from shufflebowl.table.evening import simulate_games
from shufflebowl.table.habits import ROUGH, Group, Habit, Habits, draw_habits
from shufflebowl.table.lane import GATE, GATE_FAR, GATE_NEAR, Build, Lane, Slide
from shufflebowl.table.luck import Luck
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.library import Library, load_library
from shufflebowl.table.physics.shot import BEAM
from shufflebowl.table.table import Table


@cache
def turns_of(habits, seed, build=Build.GATE, games=4):
    evening = simulate_games(load_library("slick"), habits, seed, build=build)
    return [turn for game in islice(evening, games) for turn in game]


def table_with(**lane):
    return Table(load_library("slick"), Lane(**lane), Luck(1))


def edges_when_still(table):
    table.clock.live_through(table.clock.until_still())
    return table.take_edges()


NOISE = (Group.GATE_NOISE, Group.SWITCH_NOISE)
EVERY_HABIT = Habits({habit: habit.most / 2 for habit in Habit}, pace_spread=2)
NO_NOISE = replace(
    EVERY_HABIT,
    chances={
        habit: rate for habit, rate in EVERY_HABIT.chances.items() if habit.group not in NOISE
    },
)


@pytest.mark.parametrize("build", [Build.GATE, Build.BEAM])
def test_edges_are_in_order_and_each_shot_meets_the_pins_that_it_is_said_to(build):
    levels = dict.fromkeys(FULL_RACK, 1) | {BEAM: 0, GATE_NEAR: 0, GATE_FAR: 0}
    settled, off_their_switches = True, {0}
    for turn in turns_of(NO_NOISE, 3, build, games=10):
        if settled:
            closed = {source for source, level in levels.items() if level}
            assert closed <= turn.shot.before
            assert len(turn.shot.before - closed) in off_their_switches
        times = [turn.release_ms, *(ms for ms, _, _ in turn.edges), turn.end_ms]
        assert times == sorted(times)
        for _, source, level in turn.edges:
            assert levels[source] != level
            levels[source] = level
        settled = turn.look_ms is not None or turn.ends_rack
        habits = {deed.habit for deed in turn.deeds}
        if Habit.LEAVES_FALLEN in habits:  # Nobody came to put it right, but it may have fallen.
            off_their_switches |= {0}
        else:
            off_their_switches = {int(Habit.MISSES_SWITCH in habits)}


def test_a_seed_gives_the_same_play_at_every_build():
    gate, switches = turns_of(ROUGH, 3), turns_of(ROUGH, 3, Build.SWITCHES)
    assert [turn.truth for turn in gate] == [turn.truth for turn in switches]
    assert [[edge for edge in turn.edges if edge[1] in FULL_RACK] for turn in gate] == [
        turn.edges for turn in switches
    ]


def test_every_habit_happens_and_at_its_rate():
    turns = turns_of(NO_NOISE, 3, Build.GATE, games=25)
    seen = Counter(deed.habit for turn in turns for deed in turn.deeds)
    assert seen.keys() == NO_NOISE.chances.keys()
    assert seen[Habit.GUTTERS] / len(turns) == pytest.approx(Habit.GUTTERS.most / 2, abs=0.025)


@pytest.mark.parametrize("habit", [each for each in Habit if each.group in NOISE], ids=str)
def test_noise_changes_only_its_own_sensors_edges_and_keeps_them_in_order(habit):
    clean = turns_of(Habits(), 3, games=1)
    noisy = turns_of(Habits({habit: max(habit.most, 0.01)}), 3, games=1)

    def edges(turns, sources):
        return [edge for turn in turns for edge in turn.edges if edge[1] in sources]

    struck, spared = (GATE, FULL_RACK) if habit.group is Group.GATE_NOISE else (FULL_RACK, GATE)
    assert edges(noisy, struck) != edges(clean, struck)
    if habit is not Habit.WIDE_BEAMS:  # Which draws another lane.
        assert edges(noisy, spared) == edges(clean, spared)
    for source in struck:
        for earlier, later in pairwise(edges(noisy, [source])):
            assert earlier[0] <= later[0] and earlier[2] != later[2]


@pytest.mark.parametrize("group", Group)
def test_a_group_can_be_left_out_or_forced_in_and_the_rest_stay(group):
    drawn, without = draw_habits(5).chances, draw_habits(5, without=group).chances
    members = {habit for habit in Habit if habit.group is group}
    assert without == {habit: rate for habit, rate in drawn.items() if habit not in members}
    assert draw_habits(5, forced=group).chances.keys() == drawn.keys() | members


def test_evenings_have_a_habit_from_never_to_always_and_a_pace_from_half_to_double():
    evenings = [draw_habits(seed) for seed in range(100)]
    assert {0, 1} < {habits.chances.get(Habit.JIG, 0) for habits in evenings}
    library = load_library("slick")
    tables = [Table(library, Lane(), Luck(seed), evenings[seed]) for seed in range(40)]
    paces = [table.takes((1000, 1000)) for table in tables]
    assert 500 <= min(paces) < 600 and 1700 < max(paces) <= 2000
    assert paces == [table.takes((1000, 1000)) for table in tables]


@pytest.mark.parametrize(
    ("from_y", "to_y", "expected"),
    [
        (
            -2300,
            -1000,
            [(210, GATE_NEAR, 1), (290, GATE_NEAR, 0), (310, GATE_FAR, 1), (390, GATE_FAR, 0)],
        ),
        (
            -1700,
            -3000,
            [(210, GATE_FAR, 1), (290, GATE_FAR, 0), (310, GATE_NEAR, 1), (390, GATE_NEAR, 0)],
        ),
        (-2300, -2050, [(210, GATE_NEAR, 1), (250, GATE_NEAR, 0)]),
    ],
)
def test_the_gate_sees_direction_speed_and_size(from_y, to_y, expected):
    table = table_with(length_mm=2000)
    table.slide(Slide(from_y, to_y, speed_mm_s=1000, size_mm=80))
    assert edges_when_still(table) == expected


def test_two_things_in_one_beam_are_one_shadow():
    table = table_with()
    table.block(GATE_NEAR, 30)
    table.block(GATE_NEAR, 200, after_ms=20)
    assert edges_when_still(table) == [(0, GATE_NEAR, 1), (220, GATE_NEAR, 0)]


def test_travel_time_follows_speed_powder_and_lane():
    def seconds(speed, **lane):
        return Lane(**lane).delivery(speed).duration_ms / 1000

    # From 1.5 m/s, 3 m at 0.05 g: v = sqrt(1.5^2 + 2 * 0.4905 * 3) = 2.279, and t = 0.779 / 0.4905.
    assert seconds(1500, length_mm=2950, friction=0.05) == pytest.approx(1.588, abs=0.001)
    assert seconds(3500, length_mm=1500, friction=0.07) < 0.5
    assert seconds(800, length_mm=5500, friction=0.03) > 3.9


def test_a_gutter_passes_the_gate_and_nothing_else():
    table = table_with()
    table.shoot(table.shots.gutter(FULL_RACK))
    assert [source for _, source, _ in edges_when_still(table)] == [GATE_NEAR] * 2 + [GATE_FAR] * 2


def test_a_second_weight_may_pass_the_gate_first_but_never_overtakes():
    overlaps = 0
    for seed in range(3, 9):
        for first, second in pairwise(turns_of(ROUGH, seed)):
            if first.shot.edges and second.shot.edges:
                first_ends_ms = first.release_ms + first.shot.edges[-1][0]
                assert first_ends_ms < second.release_ms + second.shot.edges[0][0]
                overlaps += second.release_ms < first_ends_ms
    assert overlaps


def test_a_library_of_one_shot_with_no_paths_still_gives_an_evening():
    strike = next(shot for shot in load_library("slick").first_shots if not shot.leave)
    bare = Library([replace(strike, aim_mm=None, speed_mm_s=None, paths={})])
    turns = [turn for game in islice(simulate_games(bare, ROUGH, 1), 6) for turn in game]
    assert any(turn.shot.before != FULL_RACK for turn in turns)
    speeds = {turn.shot.speed_mm_s for turn in turns if len(turn.shot.fallen) == 10}
    assert list(speeds) == [pytest.approx(strike.speed_mm_s, rel=0.1)]
