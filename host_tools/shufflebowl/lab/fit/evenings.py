"""What the referee is fitted to: evenings of the simulated pub, and drills."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from shufflebowl.lab.fit.contests import Evening
from shufflebowl.lab.fit.drills import drill_evening
from shufflebowl.lab.fit.lessons import Lesson, lessons_of
from shufflebowl.lab.fit.shares import Seen
from shufflebowl.lab.fit.truth import true_story
from shufflebowl.table.evening import simulate_games
from shufflebowl.table.habits import Group, draw_habits
from shufflebowl.table.labels import label_of
from shufflebowl.table.lane import Build
from shufflebowl.table.physics.library import load_library

_BUILDS = (Build.GATE, Build.BEAM, Build.GATE, Build.SWITCHES, Build.GATE)
_FORCED = (*Group, None)  # Rare habits need evenings that have them.
_USUAL_PACES, _USUAL_EVERY = 2, 7  # These evenings keep to the paces that are thought likeliest.
_MOST_GAMES = 4
_DRILLS_AN_EVENING = 20


def with_truths(lessons: Iterable[Lesson]) -> Evening:
    """Leaves out any rack that no story can tell truly."""
    return [(lesson, truth) for lesson in lessons if (truth := true_story(lesson))]


def simulated_evening(seed: int, without: Group | None = None) -> Evening:
    build = _BUILDS[seed % len(_BUILDS)]
    habits = draw_habits(seed, without, forced=_FORCED[seed % len(_FORCED)])
    if seed % _USUAL_EVERY < _USUAL_PACES:
        habits = replace(habits, pace_spread=1)
    games = simulate_games(load_library("reference"), habits, seed, build=build)
    turns = [turn for game in islice(games, 1 + seed % _MOST_GAMES) for turn in game]
    edges = [edge for turn in turns for edge in turn.edges]
    return with_truths(lessons_of(edges, [label_of(turn) for turn in turns], build))


def drills(evenings: int, without: Group | None = None) -> list[Evening]:
    """Enough to go with that many evenings."""
    seeds = range(evenings * _DRILLS_AN_EVENING)
    return [with_truths(drill_evening(seed, without)) for seed in seeds]


def habits_seen(evening: Evening) -> Seen:
    sensor = max(heard.step.sensor for lesson, _ in evening for heard in lesson.heard)
    return sensor, Counter(cell for _, truth in evening for cell in truth.habits)
