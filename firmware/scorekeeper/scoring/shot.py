"""One shot as a 16-bit int: the count, whether it was a foul, and the pins left if known.

A plain count from 0 to 10 is a valid shot. A frame is a tuple of shots.
"""

from scorekeeper import const

COUNT = 0x0F
FOUL = 0x10
_HAS_LEAVE = const(0x20)
KEYED = 0x40  # A person gave the count. It has no leave, so one of that field's bits is free.


def make_shot(count: int, leave: int) -> int:
    return count | _HAS_LEAVE | leave << 6


def leave_of(shot: int) -> int | None:
    return shot >> 6 if shot & _HAS_LEAVE else None


def is_keyed(shot: int) -> bool:
    return shot & (KEYED | _HAS_LEAVE) == KEYED


def without_leave(shot: int) -> int:
    return shot & (COUNT | FOUL) if shot & _HAS_LEAVE else shot


def miss_at(standing: int | None) -> int:
    """None if only a count is known of the pins."""
    return 0 if standing is None else make_shot(0, standing)
