"""Finds each lesson's true story: the plainest that agrees with its labels."""

from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.sensing import story as told
from scorekeeper.sensing.odds import Odds, Tables
from scorekeeper.sensing.rack import Rack
from scorekeeper.sensing.rules import COSTS, RULES, Rule
from scorekeeper.sensing.search import Search
from scorekeeper.sensing.story import IN_PLAY, NEXT_RACK, PLACING, WAITING, Story
from shufflebowl.lab.fit.lessons import Lesson

Outcome = tuple[list[int], bool, bool]  # The counts; the rack ends here; the next has begun.

_HINDSIGHT = (told.RESPOTTED, told.CARRIED_BACK, told.LAY_THERE)
_LAST_RESORTS = (told.SET_UP, told.LIFTED, told.UPSET, told.UNSEEN_HIT, told.STRAY, told.SLID)


def outcome_of(story: Story, rack: Rack, closed: int) -> Outcome:
    leaves = story.leaves if story.state in IN_PLAY else rack.closed_after(story.leaves)
    ends = story.state in PLACING and closed == ALL_PINS
    return rack.counts(leaves), ends, story.state == NEXT_RACK


def _oddness(rule: Rule) -> int:
    if rule.move in _HINDSIGHT:
        return 4
    if rule.then == WAITING:
        return 3
    return 2 if rule.move == told.SWEPT and rule.habits else int(rule.move in _LAST_RESORTS)


class _PlainSearch(Search):
    stories_kept = 30
    steps_kept = 10_000
    moves: set[int] | None = None

    def fitting_rules(self) -> list[Rule]:
        rules = super().fitting_rules()
        return [rule for rule in rules if not self.moves or rule.move in self.moves]


def true_story(lesson: Lesson) -> Story | None:
    search, stories = _PlainSearch(Odds(_PLAIN)), [lesson.first]
    search.rack = lesson.rack
    for each in lesson.heard:
        search.blind, search.moves = each.blind, each.moves
        stories = search.follow(stories, each.step)
    for story in sorted(stories, key=lambda story: story.leaves[:1] != (lesson.first_leave,)):
        counts, _, plays_on = outcome_of(story, lesson.rack, lesson.heard[-1].step.closed)
        if (counts, plays_on) == (lesson.counts, lesson.plays_on):
            return story
    return None


_PLAIN = Tables(tuple(map(_oddness, RULES)), bytes(COSTS), shares=(), worths=b"", gains=b"")
