"""The beam search: grows the stories of one rack by a step, and ranks them."""

from scorekeeper import const
from scorekeeper.sensing import clues
from scorekeeper.sensing.odds import Odds
from scorekeeper.sensing.rules import RULES_FOR, SILENCE_START, Rule
from scorekeeper.sensing.scene import Scene
from scorekeeper.sensing.story import (
    BY_OTHER_THING,
    BY_SEEN_WEIGHT,
    CROSSED,
    EVENTS,
    FIRST_PINS,
    MISS,
    ON_THE_LANE,
    SILENCES_MS,
    STEPS_KEPT,
    UNSEEN,
    UNWATCHED,
    Step,
    Story,
    bin_of,
)
from scorekeeper.ticks import ticks_diff

# Stages of a silence.
MOVING, AT_REST, STALLED, ASLEEP = 0, 1, 2, 3

_FAR = const(1 << 29)
_HABITS_KEPT = const(60)


def stage_of(story: Story, now_ms: int) -> int:
    return bin_of(ticks_diff(now_ms, story.moved_ms), SILENCES_MS)


class Search(Scene):
    stories_kept = 8
    hopeless = 130  # Behind the best story: one chance in 8,000.
    steps_kept = STEPS_KEPT
    skips_lone_readings = True  # With no rival, the cost does not matter.

    def __init__(self, odds: Odds) -> None:
        super().__init__(odds.seen)
        self.odds = odds

    def follow(self, stories: list[Story], step: Step) -> list[Story]:
        """The likeliest stories after a step."""
        self.begin(step)
        self.odds.use(step.sensor)
        found: dict[tuple, Story] = {}
        limit = _FAR
        for story in stories:
            self.take_up(story)
            rules, cells_of = self.fitting_rules(), {}
            is_skipped = self.skips_lone_readings and len(rules) == len(stories) == 1
            for rule in rules:
                habits = [habit(self) for habit in rule.habits]
                cost = story.cost if is_skipped else story.cost + self._cost(rule, habits, cells_of)
                if cost < limit:
                    limit = min(limit, cost + self.hopeless)
                    self._keep(found, rule, cost, habits)
        return [each for each in sorted(found.values())[: self.stories_kept] if each.cost < limit]

    def fitting_rules(self) -> list[Rule]:
        rules = RULES_FOR[EVENTS * self.story.state + self.event]
        return [rule for rule in rules if rule.condition(self)]

    def rank(
        self, stories: list[Story], closed: int, sensor: int, now_ms: int
    ) -> list[tuple[int, Story]]:
        """The stories by what each costs now, the silence since its last move included."""
        if len(stories) == 1:
            return [(stories[0].cost, stories[0])]
        costs, ranked = self.odds.tables.costs, []
        start = SILENCE_START + sensor * clues.SILENCE.size
        for story in stories:
            cost = story.cost
            for cell in self.silence(story, closed, now_ms):
                cost += costs[start + cell]
            ranked.append((cost, story))
        ranked.sort()
        return ranked

    def silence(self, story: Story, closed: int, now_ms: int) -> list[int]:
        self.closed, self.stage = closed, stage_of(story, now_ms)
        if self.rack.ends_game:  # Nobody need come to set the pins up.
            self.stage = min(self.stage, ASLEEP)
        self.set_against_deck(story)
        return clues.SILENCE.cells(self)

    def _cost(self, rule: Rule, habits: list[int], cells_of: dict) -> int:
        """`cells_of` keeps the clues' outcomes for the story's other rules."""
        odds, start = self.odds, rule.start
        cost, costs = odds.tables.bases[rule.number], odds.tables.costs
        for group in rule.clues:
            if group not in cells_of:
                cells_of[group] = group.cells(self)
            for cell in cells_of[group]:
                cost += costs[start + cell]
            start += group.size
        for cell in habits:
            cost += odds.shift(cell)
        return cost

    def _keep(self, found: dict, rule: Rule, cost: int, habits: list[int]) -> None:
        """Of stories that the future cannot tell apart, only the cheapest is kept."""
        story, step, move = self.story, self.step, rule.move
        state = story.state if rule.then is None else rule.then
        leaves = self.leaves_after(move)
        claims = clues.LANE in rule.clues
        claimed = self.sighting.number if claims else story.claimed
        cause = self._cause(claims) if move in FIRST_PINS or move == MISS else story.cause
        moved_ms, pause = step.at_ms, self.pause
        if move in ON_THE_LANE:
            move, moved_ms, pause = story.move, story.moved_ms, story.pause
        elif step.kind == CROSSED and self.pause_ms < 0:
            moved_ms = story.moved_ms
        key = (state, leaves, moved_ms, claimed)
        rival = found.get(key)
        if rival is None or cost < rival.cost:
            rules = story.rules[1 - self.steps_kept :] + bytes((rule.number,))
            taught = story.habits[-_HABITS_KEPT:] + tuple(habits)
            found[key] = Story(
                cost, state, leaves, move, moved_ms, pause, claimed, cause, rules, taught
            )

    def _cause(self, claims: bool) -> int:
        if claims:
            return BY_SEEN_WEIGHT if self.sighting.may_arrive() else BY_OTHER_THING
        return UNSEEN if self.step.sensor else UNWATCHED
