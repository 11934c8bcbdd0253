"""One story as it meets one step: the conditions that rules.py names, and what each move does."""

from scorekeeper import const
from scorekeeper.scoring.pins import ALL_PINS, NEIGHBOURS, count_pins
from scorekeeper.sensing.inputs import CABLES
from scorekeeper.sensing.rack import Rack, guess_leave
from scorekeeper.sensing.story import (
    BY_WEIGHT,
    CAME_BACK,
    CARRIED_BACK,
    CROSSED,
    FALLING,
    FELL,
    FOLLOWED,
    GUTTERED,
    HIT,
    IN_PLAY,
    JIGGED,
    LATE_HIT,
    LAY_THERE,
    MISS,
    NEXT_RACK,
    OPENED,
    PAUSES_MS,
    PLACING,
    RESPOTTED,
    SET_UP,
    SLID,
    UNSEEN_HIT,
    Step,
    Story,
    bin_of,
)
from scorekeeper.ticks import ticks_diff

_LAST_FALL_MS = const(2600)  # Nothing falls or rolls this long after the last pin did.
_LAST_HIT_MS = const(9000)  # Nor does a weight arrive this long after it was due.
_SOONEST_HAND_MS = const(300)  # Nobody reacts to a falling pin any sooner.
_JIG_MS = const(150)


class Scene:
    def __init__(self, seen: bytearray) -> None:
        self.seen = seen  # The table's habits, as in odds.py.
        self.rack = Rack()
        self.blind = 0  # Pins with no switch to go by.
        self.stage = 0  # Of a silence.

    def begin(self, step: Step) -> None:
        self.step, self.sighting = step, step.sighting
        self.bit = 0 if step.kind == CROSSED else 1 << step.index
        self.closed = step.closed ^ self.bit  # Before the step.
        self._paused_from_ms: int | None = None

    def set_against_deck(self, story: Story) -> None:
        self.story = story
        self.standing = standing = story.leaves[-1] if story.leaves else self.rack.standing
        self.over = self.rack.is_over(story.leaves)
        self.missing = standing & ~self.closed & ~self.blind
        self.extra = self.closed & ~standing & ~self.blind

    def take_up(self, story: Story) -> None:
        self.set_against_deck(story)
        self.after_shot = story.move in BY_WEIGHT
        self.unclaimed = self.sighting and self.sighting.number > story.claimed
        if story.moved_ms != self._paused_from_ms:  # Most stories share one.
            self._paused_from_ms = story.moved_ms
            self.pause_ms = ticks_diff(self.step.began_ms, story.moved_ms)
            self.pause = bin_of(self.pause_ms, PAUSES_MS)
        self.event = self.step.kind
        is_close_behind = story.state == FALLING and self.pause_ms < _SOONEST_HAND_MS
        if is_close_behind and self.event == OPENED and self.may_fall():
            self.event = FOLLOWED

    def played_at(self) -> int:
        """The pins that stood before the story's last shot."""
        return self.rack.before_last(self.story.leaves)

    def gone(self) -> int:
        """The pins that have left their switches in the shot or the lifting under way."""
        state = self.story.state
        if state == NEXT_RACK:
            return ALL_PINS & ~self.closed
        return (self.played_at() if state == FALLING else self.standing) & ~self.closed

    # Conditions. Each is true if it returns anything but zero.

    def always(self) -> int:
        return True

    def pin_stands(self) -> int:
        return self.standing & self.bit

    def pin_is_down(self) -> int:
        return not self.standing & self.bit

    def may_be_hit(self) -> int:
        return not self.over and self.standing & self.bit

    def weight_may_hit(self) -> int:
        return bool(self.unclaimed) and self.may_be_hit()

    def weight_may_be_late(self) -> int:
        return self.pause_ms < _LAST_HIT_MS and self.standing & self.bit

    def pins_still_move(self) -> int:
        return self.pause_ms < _LAST_FALL_MS

    def may_fall(self) -> int:
        """A count that was typed in leaves fewer pins to fall than the deck has."""
        count = self.rack.count
        has_room = count == 10 or count_pins(self.played_at() & ~self.standing) < count
        return self.pause_ms < _LAST_FALL_MS and (has_room or not self.standing & self.bit)

    def was_just_hit(self) -> int:
        was_hit = self.pause_ms < _LAST_FALL_MS and self.played_at() & self.bit
        return was_hit and self._shot_would_remain()

    def was_empty(self) -> int:
        return self.pause_ms < _LAST_FALL_MS and not self.played_at() & self.bit

    def neighbour_went(self) -> int:
        return self.was_empty() and self._fallen_neighbours()

    def weight_is_known(self) -> int:
        return not self.unclaimed

    def comes_out_of_play(self) -> int:
        no_shot_is_owed = self.over or self.story.state not in IN_PLAY
        return bool(self.unclaimed) and not self.sighting.is_crowded and no_shot_is_owed

    def comes_in_a_crowd(self) -> int:
        return bool(self.unclaimed) and self.sighting.is_crowded

    def comes_in_play(self) -> int:
        return bool(self.unclaimed) and not self.sighting.is_crowded and not self.over

    def may_be_miss(self) -> int:
        """A weight that set off before the last pin was set up is only a warm-up."""
        if self.over or not self.unclaimed or self.sighting.is_on_the_card:
            return False
        is_early = ticks_diff(self.sighting.passed_ms, self.story.moved_ms) < 0
        return not (is_early and self.story.move in (SET_UP, JIGGED))

    def weight_went_wide(self) -> int:
        return bool(self.unclaimed) and self.may_have_missed()

    def may_have_slid(self) -> int:
        return self._may_be_put_back() and self._shot_would_remain()

    def may_have_lain(self) -> int:
        """After a rack's last shot, such a pin cannot be told from one that is lifted off."""
        has_felled = self.story.leaves and self.standing != self.played_at()
        return bool(has_felled) and self.may_be_hit()

    def may_have_swapped(self) -> int:
        return self.missing and self._may_be_put_back()

    def rack_is_over(self) -> int:
        return self.over

    def deck_is_bare(self) -> int:
        return not self.closed & ~self.blind

    def over_and_bare(self) -> int:
        return self.over and self.deck_is_bare()

    def weight_is_spare(self) -> int:
        return self.over and bool(self.unclaimed)

    def weight_warms_up(self) -> int:
        """At a rack that is plainly only part set up."""
        return self.weight_is_spare() and not self.looks_set_up()

    def may_have_missed(self) -> int:
        """Hands that end the rack now would show that its last shot hit nothing."""
        has_pins_down = self.standing != ALL_PINS or self.rack.count < 10
        return has_pins_down and self.rack.implies_miss(self.story.leaves)

    def may_clear_a_miss(self) -> int:
        return self.standing & self.bit and self.may_have_missed()

    def is_with_the_last(self) -> int:
        return self.pause_ms < _JIG_MS

    def leave_is_back(self) -> int:
        in_place = not (self.step.closed ^ self.standing) & ~self.blind
        return in_place and self.standing != ALL_PINS and not self.over

    def looks_set_up(self) -> int:
        """The deck could pass for a fresh rack, though the story has not come to one."""
        absent = ALL_PINS & ~self.closed & ~self.blind
        if self.story.state in PLACING:
            return count_pins(absent) <= 2 or absent in CABLES
        return not absent and (self.over or self.standing != ALL_PINS or self.rack.count < 10)

    def weight_at_new_rack(self) -> int:
        return bool(self.unclaimed) and self.looks_set_up()

    # What a move makes of the story's leaves.

    def leaves_after(self, move: int) -> tuple[int, ...]:
        leaves, standing, bit = self.story.leaves, self.standing, self.bit
        if move in (FELL, LATE_HIT, LAY_THERE):
            left = standing & ~bit if standing & bit else standing & self.closed
            if self.blind and not (self.rack.played and len(leaves) == 1):
                left = guess_leave(self.played_at(), left, self.blind)
            return leaves[:-1] + (left,)
        if move in (HIT, UNSEEN_HIT):
            return leaves + (guess_leave(standing, self.step.closed, self.blind),)
        if move in (MISS, GUTTERED):
            return leaves + (standing,)
        if move in (CAME_BACK, RESPOTTED):
            return leaves[:-1] + (standing | bit,)
        if move == SLID:
            return leaves[:-1] + (standing | _lowest(self._fallen_neighbours()),)
        if move == CARRIED_BACK:
            return ((standing | bit) & ~_lowest(self.missing),)
        return leaves

    def _may_be_put_back(self) -> bool:
        """Only before a second shot is a pin that slid put back."""
        rack = self.rack
        after_first = len(self.story.leaves) == 1 and rack.first and rack.shots_left == 2
        return after_first and not self.standing & self.bit

    def _shot_would_remain(self) -> bool:
        """With no sensor on the lane, the pins that went are the only sign that there was one."""
        return bool(self.step.sensor) or self.standing | self.bit != self.played_at()

    def _fallen_neighbours(self) -> int:
        return self.played_at() & ~self.standing & NEIGHBOURS[self.step.index]


def _lowest(pins: int) -> int:
    return pins & -pins
