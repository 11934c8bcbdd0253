"""Runs the referee's search over lessons, and notes where a wrong story nears the true one."""

import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.sensing import clues
from scorekeeper.sensing.odds import Odds, Tables, row_of
from scorekeeper.sensing.referee import CLOSE_CALL
from scorekeeper.sensing.rules import COSTS, RULES, SILENCE_START, Rule
from scorekeeper.sensing.search import ASLEEP, AT_REST, STALLED, Search, stage_of
from scorekeeper.sensing.story import (
    IN_PLAY,
    PLACING,
    PLAYED_ON,
    SILENCES_MS,
    UNSEEN_HIT,
    WAITING,
    Step,
    Story,
)
from shufflebowl.lab.fit.lessons import Lesson
from shufflebowl.lab.fit.truth import outcome_of

Evening = list[tuple[Lesson, Story]]  # Each with its true story.

DECISIVE = 1.0  # The weight of a moment at which the card is read, or the rack would end.
_PROMISED, _IN_PASSING, _AT_WORK = 0.5, 0.15, 0.03  # Those of the others: see `_looks`.
_EXACT, _EXACT_EVERY = 0.1, 5  # Now and then, only the true story itself is right.
_WORTH_KEEPING = 90  # At a decisive moment, a wrong story any further behind teaches nothing.
_PAUSE_MS = 700  # Between steps any closer, the card is not looked at.
_STORIES_A_SIDE = 3


class Reading(NamedTuple):
    """Of one step, or of a silence."""

    cells: Sequence[int]  # Those of the costs; after them come the rules' bases.
    shifts: list[tuple[int, int]]  # By what the table had learned, each after its row's number.


class Contest(NamedTuple):
    weight: float
    margin: int  # Of the best right story over the best wrong one, when it was noted.
    room: int
    right: list[list[int]]  # Each story, as the numbers of its readings since they all parted.
    wrong: list[list[int]]


class Round(NamedTuple):
    readings: list[Reading]
    contests: list[Contest]


def contests_of(tables: Tables, evenings: Iterable[Evening]) -> Round:
    noted = Round([], [])
    for evening in evenings:
        odds = Odds(tables)  # Each evening's console learns its table, as a real one does.
        for lesson, truth in evening:
            _Trial(odds, lesson, noted).run(truth)
    return noted


def true_cells(tables: Tables, evenings: Iterable[Evening]) -> Counter[int]:
    """How often the true stories used each."""
    used, odds = Counter[int](), Odds(tables)
    for lesson, truth in chain.from_iterable(evenings):
        noted = Round([], [])
        _Trial(odds, lesson, noted).note_truth(truth)
        used.update(chain.from_iterable(reading.cells for reading in noted.readings))
    return used


class _Trial(Search):
    steps_kept = 10_000
    skips_lone_readings = False

    def __init__(self, odds: Odds, lesson: Lesson, noted: Round) -> None:
        super().__init__(odds)
        self.rack, self._lesson, self._noted = lesson.rack, lesson, noted
        self._only: Rule | None = None
        self._stories = {b"": lesson.first}  # All so far, by their rules.
        self._numbers: dict[bytes, int] = {}  # Of their last readings, likewise.

    def fitting_rules(self) -> list[Rule]:
        return [self._only] if self._only else super().fitting_rules()

    def run(self, whole_truth: Story) -> None:
        lesson, margin = self._lesson, 0
        stories = [lesson.first]
        for at, heard in enumerate(lesson.heard):
            self.blind = heard.blind
            stories = self.follow(stories, heard.step)
            self._stories.update((story.rules, story) for story in stories)
            truth = self._truth_after(whole_truth.rules[: at + 1], heard.step)
            entrants = stories if truth in stories else [*stories, truth]
            if len(entrants) == 1:
                margin = self.hopeless
                continue
            if (at + len(lesson.heard)) % _EXACT_EVERY == 0:
                self._contest(entrants, truth, heard.at_ms, _EXACT, _telling)
            for now_ms, weight in _looks(lesson, at, truth):
                margin = self._contest(entrants, truth, now_ms, weight, self._outcome)
        if abs(margin) >= CLOSE_CALL:  # The table learns from its own story, right or wrong.
            last = lesson.heard[-1].step
            _, best = self.rank(stories, last.closed, last.sensor, lesson.end_ms)[0]
            self.odds.learn(best.habits)

    def note_truth(self, truth: Story) -> None:
        for at, heard in enumerate(self._lesson.heard, 1):
            self.blind = heard.blind
            self._last_reading(self._truth_after(truth.rules[:at], heard.step).rules)

    def _truth_after(self, rules: bytes, step: Step) -> Story:
        if rules not in self._stories:
            self._only = RULES[rules[-1]]
            (self._stories[rules],) = self.follow([self._stories[rules[:-1]]], step)
            self._only = None
        return self._stories[rules]

    def _outcome(self, story: Story, closed: int, now_ms: int) -> object:
        counts, ends, plays_on = outcome_of(story, self.rack, closed)
        # The referee takes play to have gone on only after a wait, and a longer for one pin.
        wait = ASLEEP if story.move == PLAYED_ON else AT_REST
        # Between two shots the lamps say which pins to stand, so the right count is not enough.
        is_between = story.state in IN_PLAY and not self.rack.is_over(story.leaves)
        leaves = story.leaves if is_between else None
        return counts, leaves, ends, plays_on and stage_of(story, now_ms) >= wait

    def _contest(
        self,
        entrants: list[Story],
        truth: Story,
        now_ms: int,
        weight: float,
        result: Callable[[Story, int, int], object],
    ) -> int:
        """Notes it if it is close, and returns its margin."""
        lesson = self._lesson
        heard = lesson.heard[len(truth.rules) - 1]
        closed, sensor = heard.step.closed, heard.step.sensor
        self.blind = heard.blind
        true_result = result(truth, closed, now_ms)
        is_right = {each.rules: result(each, closed, now_ms) == true_result for each in entrants}
        if all(is_right.values()):
            return self.hopeless
        ranked = self.rank(entrants, closed, sensor, now_ms)
        right = [each for each in ranked if is_right[each[1].rules]][:_STORIES_A_SIDE]
        wrong = [each for each in ranked if not is_right[each[1].rules]][:_STORIES_A_SIDE]
        margin = wrong[0][0] - right[0][0]
        if margin - lesson.room < _WORTH_KEEPING + 10 * math.log2(weight):
            stories = [story for _, story in right + wrong]
            told = self._as_readings(stories, closed, sensor, now_ms)
            sides = told[: len(right)], told[len(right) :]
            self._noted.contests.append(
                Contest(weight * lesson.weight, margin, lesson.room, *sides)
            )
        return margin

    def _as_readings(
        self, stories: list[Story], closed: int, sensor: int, now_ms: int
    ) -> list[list[int]]:
        start = SILENCE_START + sensor * clues.SILENCE.size
        told = [
            [self._note([start + cell for cell in self.silence(story, closed, now_ms)], [])]
            for story in stories
        ]
        steps = zip(*(story.rules for story in stories), strict=True)
        shared = next(at for at, rules in enumerate(steps) if len(set(rules)) > 1)
        for story, numbers in zip(stories, told, strict=True):
            ends = range(shared + 1, len(story.rules) + 1)
            numbers += [self._last_reading(story.rules[:end]) for end in ends]
        return told

    def _last_reading(self, rules: bytes) -> int:
        if rules not in self._numbers:
            rule, heard = RULES[rules[-1]], self._lesson.heard[len(rules) - 1]
            self.blind = heard.blind
            self.begin(heard.step)
            self.take_up(self._stories[rules[:-1]])
            cells, start = [COSTS + rule.number], rule.start
            for group in rule.clues:
                cells += [start + cell for cell in group.cells(self)]
                start += group.size
            self.odds.use(heard.step.sensor)
            habits = [habit(self) for habit in rule.habits]
            by_row = [(row_of(cell), shift) for cell in habits if (shift := self.odds.shift(cell))]
            self._numbers[rules] = self._note(cells, by_row)
        return self._numbers[rules]

    def _note(self, cells: list[int], shifts: list[tuple[int, int]]) -> int:
        self._noted.readings.append(Reading(array("H", cells), shifts))
        return len(self._noted.readings) - 1


def _telling(story: Story, _closed: int, _now_ms: int) -> object:
    return story.state, story.leaves, story.move, story.claimed


def _looks(lesson: Lesson, at: int, truth: Story) -> list[tuple[int, float]]:
    """When the referee judges the rack between this step and the next, and how much it matters."""
    heard = lesson.heard[at]
    following = lesson.heard[at + 1] if at + 1 < len(lesson.heard) else None
    until_ms = following.at_ms if following else lesson.end_ms
    is_full = heard.step.closed == ALL_PINS
    if following and until_ms - heard.at_ms < _PAUSE_MS and not is_full:
        return []
    later = [truth.moved_ms + silence_ms for silence_ms in SILENCES_MS]
    times = [heard.at_ms] + [each for each in later if heard.at_ms < each <= until_ms]
    if is_full and not following:
        return [(times[0], _PROMISED)] * (len(times) > 1) + [(times[-1], DECISIVE)]
    is_read = not following or following.opens_shot
    if is_read or _is_promised(truth, heard.step):
        weights = [_PROMISED if stage_of(truth, each) >= STALLED else _IN_PASSING for each in times]
    elif truth.state in PLACING:  # A strike must not flicker to 9 as its first pin is set up.
        weights = [_AT_WORK if stage_of(truth, each) >= STALLED else _IN_PASSING for each in times]
    else:
        weights = [_AT_WORK] * len(times)
    if is_full or (is_read and len(times) > 1):
        weights[-1] = DECISIVE
    return list(zip(times, weights, strict=True))


def _is_promised(truth: Story, step: Step) -> bool:
    """A count is due within 3 s. Where weights are seen, a hand's work should not show at all."""
    if truth.state in PLACING:
        return False
    if truth.state == WAITING:  # Nobody shoots at an extra pin, unless it is one that slid.
        standing = truth.leaves[-1] if truth.leaves else ALL_PINS
        if not step.sensor or step.closed & ~standing:
            return False
    return not step.sensor or truth.move != UNSEEN_HIT  # One pin alone is too little to go by.
