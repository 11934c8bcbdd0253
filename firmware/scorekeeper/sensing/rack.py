"""All that the referee is told about the game."""

from scorekeeper.scoring.pins import ALL_PINS, NEIGHBOURS, count_pins

IN_FRONT = (0, 1, 1, 7, 7, 7, 63, 63, 63, 63)  # The rows before each pin's, as a mask.


class Rack:
    """The pins in play until they are next set up. A shot at them is given as its leave."""

    def __init__(
        self,
        standing: int = ALL_PINS,
        count: int = 10,
        shots_left: int = 2,
        strike_at: int = 10,
        first: bool = True,
        played: tuple[int, ...] = (),
        miss_ends_it: bool = False,
        aims_low: bool = False,
    ) -> None:
        self.standing = standing  # Only a guess if it does not agree with `count`.
        self.count = count
        self.shots_left = shots_left
        self.strike_at = strike_at
        self.first = first  # No shot has been played at these pins, `played` apart.
        self.played = played  # A shot already on the card that hindsight may still revise.
        self.miss_ends_it = miss_ends_it  # A first shot that fells nothing has no second.
        self.aims_low = aims_low  # Players try to fell as few pins as they can.
        self.awaited = False  # All ten were still to be set up as it began.
        self.ends_game = False  # As the card stands, so nobody need set the pins up again.

    def is_over(self, leaves: tuple[int, ...]) -> bool:
        if len(leaves) >= self.shots_left:
            return True
        if not leaves:
            return False
        fallen = 10 - count_pins(leaves[0])
        return fallen >= self.strike_at or (self.miss_ends_it and not fallen)

    def implies_miss(self, leaves: tuple[int, ...]) -> bool:
        """Whether setting the pins up after these shots would show that one more had missed."""
        has_begun = bool(leaves) or not (self.first or self.awaited)
        return has_begun and not self.is_over(leaves)

    def closed_after(self, leaves: tuple[int, ...]) -> tuple[int, ...]:
        """The rack's shots, if the pins are set up after these."""
        if self.implies_miss(leaves):
            return leaves + (leaves[-1] if leaves else self.standing,)
        return leaves

    def before_last(self, leaves: tuple[int, ...]) -> int:
        """The pins that the last of these shots was played at."""
        return leaves[-2] if len(leaves) > 1 else self.standing

    def ends_in_miss(self, leaves: tuple[int, ...]) -> bool:
        return bool(leaves) and leaves[-1] == self.before_last(leaves)

    def counts(self, leaves: tuple[int, ...]) -> list[int]:
        counts, before, left = [], self.standing, self.count
        for leave in leaves:
            fallen = min(left, count_pins(before) - count_pins(leave))
            counts.append(left if before and not leave else fallen)
            before, left = leave, left - fallen
        return counts


def pins_behind(pins: int) -> int:
    """The spots that touch these from behind: 2 and 3 for pin 1, 4 and 5 for pin 2, and so on."""
    head, second_row, third_row = pins & 0b1, pins & 0b110, pins & 0b111000
    behind_left = head << 1 | second_row << 2 | third_row << 3
    return behind_left | behind_left << 1


def guess_leave(before: int, closed: int, blind: int) -> int:
    """What a shot left of `before`. A pin with no switch to go by falls with its neighbours."""
    leave = before & closed & ~blind
    if not before & blind:
        return leave
    if leave == before & ~blind:
        return before
    seen = leave
    for index in range(10):
        if (before & blind) >> index & 1 and seen & (NEIGHBOURS[index] & ~blind or ALL_PINS):
            leave |= 1 << index
    return leave
