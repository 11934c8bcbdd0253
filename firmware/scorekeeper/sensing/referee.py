"""Picks the likeliest story of the rack in play, and decides when that rack is over."""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.scoring.pins import ALL_PINS, count_pins
from scorekeeper.sensing.habits import stray_row
from scorekeeper.sensing.health import Health
from scorekeeper.sensing.inputs import CABLES
from scorekeeper.sensing.odds import Odds
from scorekeeper.sensing.rack import Rack
from scorekeeper.sensing.rules import moves_of
from scorekeeper.sensing.search import ASLEEP, AT_REST, MOVING, STALLED, Search, stage_of
from scorekeeper.sensing.settle import HOLD_MS
from scorekeeper.sensing.story import (
    BY_OTHER_THING,
    CLEARING,
    CROSSED,
    DECK_BEAM,
    FALLING,
    FELL,
    GATE,
    IN_PLAY,
    MISS,
    NEXT_RACK,
    NO_SENSOR,
    PLACING,
    PLAYED_ON,
    RESPOTTED,
    SET_UP,
    SETTING,
    SILENCES_MS,
    STEPS_KEPT,
    UPSET,
    WAITING,
    Step,
    Story,
    last_moved,
    new_story,
)
from scorekeeper.ticks import ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

Verdict = namedtuple(
    "Verdict",
    (
        "leaves",  # The rack's shots, as the card should show them now.
        "rivals",  # Other shots to offer in a question, the likeliest first; or none.
        "ending",  # None while the rack goes on.
    ),
)
Ending = namedtuple(
    "Ending",
    (
        "played",  # False if the pins were only rearranged.
        "closed",  # The switches as the next rack began.
        "absent",  # Its pins that stood beside their switches.
        "steps",  # Those already heard that belong to the next rack.
    ),
)

# What the players are promised, as margins of cost, by the chance that they leave to a rival.
CLOSE_CALL = const(15)  # One in four is worth a question.
_LIKELY = const(20)  # One in five is too, if nothing watches the lane.
SURE = const(30)  # Under one in nine, a count is firm.
_VERY_SURE = const(45)  # One in 24.
_RULED_OUT = const(70)  # Under one in 128, not even a press of Miss revives it.
_CERTAIN = const(90)  # One in 500.

_PRESSED_AFTER_MS = const(3000)  # From a shot to a word about it.
_UNKNOWN_PAUSE_MS = const(10_000)
_LONGEST_PAUSE_MS = const(100_000)


class Referee:
    """Hears steps and returns verdicts. It knows no players and no frames."""

    def __init__(self, odds: Odds, health: Health, now_ms: int) -> None:
        self.odds = odds
        self._health = health
        self._search = Search(odds)
        self.on_rack_closed: Callable[[Referee], None] | None = None
        self.sensor = NO_SENSOR
        self._now_ms = now_ms
        self.story = new_story(WAITING, (), SET_UP, now_ms, 0)
        self.begin(Rack(), ALL_PINS)

    def begin(self, rack: Rack, closed: int, absent: int = 0) -> None:
        """Start again from these switches. `absent` pins stand, but not on their switches."""
        self.rack = self._search.rack = rack
        self.closed, self._absent = closed, absent
        is_full = not self._missing(closed) & ~absent
        rack.awaited = rack.standing == ALL_PINS and not rack.played and not is_full
        self._unmatched = count_pins(closed) != rack.count != count_pins(rack.standing)
        self.leaves = rack.played
        self.steps: list[Step] = []
        self.sure, self._holds_zero_back, self.is_behind = True, False, False
        last = self.story
        self._start_from(SETTING if rack.awaited else WAITING, last.move, last.moved_ms)

    def restart(self, rack: Rack, closed: int, may_be_set: bool, now_ms: int) -> None:
        """Begin on a person's word, which leaves the time since the last step meaningless."""
        still_falling, last = self.shot_is_moving() and rack.played, self.story
        self._now_ms = now_ms
        self.begin(rack, closed, absent=rack.played[0] & ~closed if rack.played else 0)
        if still_falling:
            self._start_from(FALLING, FELL, last.moved_ms)
            return
        least_ms = _PRESSED_AFTER_MS if rack.played else _UNKNOWN_PAUSE_MS
        pause_ms = max(ticks_diff(now_ms, last.moved_ms), least_ms)
        pins_are_lying = rack.played or (rack.awaited and not may_be_set and last.move != SET_UP)
        move = FELL if pins_are_lying else SET_UP
        self._start_from(self.story.state, move, ticks_add(now_ms, -pause_ms))

    def saw_miss(self, at_ms: int) -> None:
        """A shot was played just now, so the pause from here on does mean something."""
        if self.story.state in IN_PLAY:
            self._move_all(MISS, ticks_add(at_ms, -_PRESSED_AFTER_MS), at_ms)

    def forget_time(self, now_ms: int) -> None:
        """Keep the time of the last move from wrapping, however long the silence."""
        if ticks_diff(now_ms, self.story.moved_ms) > _LONGEST_PAUSE_MS:
            self._move_all(None, ticks_add(now_ms, -_LONGEST_PAUSE_MS), now_ms)

    def hear(self, step: Step, now_ms: int) -> None:
        """Nothing comes of it until `judge`."""
        self.steps.append(step)
        del self.steps[:-STEPS_KEPT]
        self.closed, self.sensor = step.closed, step.sensor
        if step.kind != CROSSED:
            self._absent &= ~(1 << step.index)
        self._search.blind = self._absent | self._health.untrusted
        self._stories = self._search.follow(self._stories, step)
        self._follow(self._stories[0], now_ms)
        self.is_behind = True

    def judge(self, now_ms: int) -> Verdict:
        """Call after anything has changed, and when `due_ms` comes."""
        self._search.blind, self.is_behind = self._absent | self._health.untrusted, False
        self._ranked = self._search.rank(self._stories, self.closed, self.sensor, now_ms)
        self._follow(self._ranked[0][1], now_ms)
        story, is_full = self.story, not self._missing(self.closed)
        if story.state == NEXT_RACK:
            return self._end_before_next_shot()
        self._show(story, is_full)
        if is_full and self._is_finished(story):
            return self._end(self.closed, 0, [])
        if self.stage == MOVING and story.state != SETTING:
            return Verdict(self.leaves, (), None)
        if self._unmatched and self.stage > MOVING and count_pins(self.closed) == self.rack.count:
            return Verdict((), (), Ending(False, self.closed, 0, []))  # It now fits a typed count.
        self.sure = self.sure or self.stage >= STALLED or self.rival()[1] >= SURE
        return Verdict(self.leaves, self._rivals(ending=False) if self._may_ask() else (), None)

    def due_ms(self) -> int | None:
        """When the silence will have grown long enough to matter."""
        last_stage = len(SILENCES_MS) if len(self._stories) > 1 else ASLEEP
        if self.is_behind:
            return ticks_add(self._now_ms, HOLD_MS + 1)
        if self.stage >= last_stage:
            return None
        return ticks_add(self.story.moved_ms, SILENCES_MS[self.stage])

    def foresee(self, steps: list[Step], missed: bool) -> tuple[int, ...]:
        """The rack's shots if these steps came and nothing followed. It changes nothing.

        `missed`: someone has pressed Miss, which favours the stories that have one.
        """
        stories, closed, now_ms, ranked = self._stories, self.closed, self._now_ms, self._ranked
        for step in steps:
            stories, closed, now_ms = self._search.follow(stories, step), step.closed, step.at_ms
        if steps or self.is_behind:
            ranked = self._search.rank(stories, closed, self.sensor, now_ms)
        best_cost, best = ranked[0]
        for cost, story in ranked if missed else ():
            if cost < best_cost + _RULED_OUT and self._bears_out_miss(story, now_ms):
                return self.final_leaves(story)
        if best.state not in IN_PLAY and not self._missing(closed):
            return self.final_leaves(best)
        return best.leaves if steps or self.is_behind else self.leaves

    def rival(self) -> tuple[Story | None, int]:
        """The best story that scores differently, and how far behind it is."""
        leaves = self.final_leaves(self.story)
        for cost, story in self._ranked[1:]:
            other = self.final_leaves(story)
            if other != leaves and self.rack.counts(other) != self.rack.counts(leaves):
                return story, cost - self._ranked[0][0]
        return None, self._search.hopeless

    def final_leaves(self, story: Story) -> tuple[int, ...]:
        """Hands that end a rack with a shot still owed show that it missed."""
        return story.leaves if story.state in IN_PLAY else self.rack.closed_after(story.leaves)

    def shot_is_moving(self) -> bool:
        return self.story.state == FALLING and self.stage == MOVING

    def may_lack_a_miss(self) -> bool:
        """Whether one may well have been played at a full rack, which nobody will set up."""
        if self.standing() != ALL_PINS or self.closed != ALL_PINS:
            return False
        rival, margin = self.rival()
        is_near = rival and margin < SURE and rival.leaves == self.leaves + (ALL_PINS,)
        return self._holds_zero_back or bool(is_near)

    def wants_pins(self) -> int:
        """The spots that need a pin before the next shot."""
        if not self.shot_is_owed():
            return self._missing(self.closed)
        was_played_without = 0 if self.rack.played else self._absent
        missing = self.standing() & self._missing(self.closed) & ~was_played_without
        only_count_is_known = self.rack.count != count_pins(self.rack.standing)
        return 0 if only_count_is_known and missing != self.standing() else missing

    def surplus_pins(self) -> int:
        """Those that must come off before the next shot."""
        trusted = self.closed & ~self._health.untrusted
        return trusted & ~self.standing() if self.shot_is_owed() else 0

    def straighten(self) -> int:
        """The pins that keep an otherwise finished rack from being full."""
        missing = self._missing(self.closed)
        if self.story.state not in PLACING or self.story.move in (UPSET, FELL):
            return 0
        return missing if count_pins(missing) <= 2 or missing in CABLES else 0

    def report_rack_closed(self) -> None:
        if self.on_rack_closed:
            self.on_rack_closed(self)

    def _start_from(self, state: int, move: int, moved_ms: int) -> None:
        story = new_story(state, self.rack.played, move, moved_ms, self.story.claimed)
        self._stories, self._ranked = [story], [(0, story)]
        self._follow(story, self._now_ms)

    def _move_all(self, move: int | None, at_ms: int, now_ms: int) -> None:
        def moved(story: Story) -> Story:
            return last_moved(story, story.move if move is None else move, at_ms)

        self._stories = [moved(story) for story in self._stories]
        self._follow(moved(self.story), now_ms)

    def _follow(self, story: Story, now_ms: int) -> None:
        self.story, self._now_ms, self.stage = story, now_ms, stage_of(story, now_ms)

    def _show(self, story: Story, is_full: bool) -> None:
        """A zero waits until it is likely enough, or until the rack is as good as set up."""
        leaves, self._holds_zero_back = story.leaves, False
        if story.state in CLEARING:
            final = self.rack.closed_after(leaves)
            if is_full or final == self.leaves or (self.stage >= STALLED and self.straighten()):
                leaves = final
        elif self.rack.ends_in_miss(leaves) and leaves != self.leaves:  # Once shown, it stays.
            self._holds_zero_back = self.rival()[1] < self._margin_for_zero(story, is_full)
            leaves = leaves[:-1] if self._holds_zero_back else leaves
        hands_are_moving = story.state == WAITING and self.stage == MOVING
        if leaves != self.leaves and not (self.sure and hands_are_moving):  # Or it would flicker.
            self.leaves, self.sure = leaves, False

    def _margin_for_zero(self, story: Story, is_full: bool) -> int:
        """Held back, it costs a press of Miss, or nothing if setting up will show it."""
        row = stray_row(self.rack, story.leaves[:-1])
        beam_has_misled = self.sensor == DECK_BEAM and self.odds.seen[row + 1]
        if beam_has_misled or (story.move == MISS and story.cause == BY_OTHER_THING):
            return _VERY_SURE if is_full else _CERTAIN
        return _LIKELY if is_full else SURE

    def _may_ask(self) -> bool:
        """Before a rack ends, only if someone is about to shoot, or nobody seems to be coming."""
        if self.stage == len(SILENCES_MS):
            return not self.rack.ends_game
        return self.stage >= ASLEEP and self.shot_is_owed() and not self._holds_zero_back

    def _is_finished(self, story: Story) -> bool:
        """For a full rack. If misses left it so, a spare weight may still be coming."""
        if story.state in PLACING:  # Pins that were set up too soon may yet come off again.
            return self.stage >= ASLEEP or not self._may_go_on()
        return (
            self.stage >= ASLEEP and not self._holds_zero_back and self.rack.is_over(story.leaves)
        )

    def _may_go_on(self) -> bool:
        """Whether a shot may still be owed. Only a gate can tell that none was played."""
        limit = self._ranked[0][0] + _RULED_OUT
        near = [story for cost, story in self._ranked if cost < limit]
        return self.sensor == GATE and any(self.rack.implies_miss(each.leaves) for each in near)

    def _end_before_next_shot(self) -> Verdict:
        """The steps from that shot on are heard again, as those of a rack of their own."""
        story = self.story
        moves = moves_of(story)
        later = len(moves) - (moves.index(PLAYED_ON) if PLAYED_ON in moves else 0)
        others = [cost for cost, each in self._ranked if each.state != NEXT_RACK]
        is_plain = later > 1 and (not others or others[0] >= self._ranked[0][0] + SURE)
        if self.stage < (AT_REST if is_plain else STALLED if later > 1 else ASLEEP):
            return Verdict(self.leaves, (), None)
        steps, self.steps = self.steps[-later:], self.steps[:-later]
        first = steps[0]
        closed = first.closed if first.kind == CROSSED else first.closed ^ 1 << first.index
        since_ms = (
            self.steps[-1].at_ms if self.steps else ticks_add(first.at_ms, -_UNKNOWN_PAUSE_MS)
        )
        claimed = min(
            [story.claimed] + [each.sighting.number - 1 for each in steps if each.sighting]
        )
        rules = story.rules[:-later]
        self.story = Story(
            0, SETTING, story.leaves, SET_UP, since_ms, 0, claimed, story.cause, rules, story.habits
        )
        self.leaves = self.final_leaves(story)
        return self._end(closed, self._missing(closed), steps)

    def _end(self, closed: int, absent: int, steps: list[Step]) -> Verdict:
        rivals = self._rivals(ending=True)
        if self.story.leaves and not rivals:
            self.odds.learn(self.story.habits)
        played = bool(self.story.leaves) or self.rack.awaited
        return Verdict(self.leaves, rivals, Ending(played, closed, absent, steps))

    def _rivals(self, ending: bool) -> tuple[tuple[int, ...], ...]:
        """None, unless the call is close. Until the rack ends, a last zero is not asked about."""
        close_call = CLOSE_CALL if self.sensor else _LIKELY
        if self.rival()[1] >= close_call:
            return ()
        rack, rivals, scores = self.rack, [], [self.rack.counts(self.leaves)]
        for cost, story in self._ranked:
            leaves = self.final_leaves(story)
            counts = rack.counts(leaves)
            if counts in scores or (not ending and counts == scores[0] + [0]):
                continue
            if cost - self._ranked[0][0] < (_RULED_OUT if rivals else close_call):
                rivals.append(leaves)
                scores.append(counts)
        return tuple(rivals)

    def _bears_out_miss(self, story: Story, now_ms: int) -> bool:
        stage = stage_of(story, now_ms)
        if story.state not in IN_PLAY:  # Hands that had begun to set up would not have stopped.
            return self.rack.ends_in_miss(self.final_leaves(story)) and stage < STALLED
        if story.move == RESPOTTED:
            return stage >= STALLED
        # The lane's sensor saw it, or only a hand moved that pin.
        return story.move == MISS or (story.move == UPSET and stage == MOVING)

    def shot_is_owed(self) -> bool:
        return self._owes_shot(self.story)

    def _owes_shot(self, story: Story) -> bool:
        return story.state in IN_PLAY and not self.rack.is_over(story.leaves)

    def standing(self) -> int:
        return self.story.leaves[-1] if self.story.leaves else self.rack.standing

    def _missing(self, closed: int) -> int:
        return ALL_PINS & ~(closed | self._health.untrusted)
