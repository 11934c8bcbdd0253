"""The truth about a shot, which the fit is given beside the edges."""

from typing import NamedTuple

from shufflebowl.table.evening import Turn


class ShotLabel(NamedTuple):
    release_ms: int
    arrives_ms: int  # When the weight comes to the deck, would have but for the gutter, or stops.
    before: frozenset[int]
    leave: frozenset[int]  # Truly standing afterwards, on their spots or not.
    slid: frozenset[int]  # Those of them that are off their own spots.
    ends_rack: bool
    moved_ms: tuple[int, int] | None  # The shot's own first and last switch edge, before noise.


def label_of(turn: Turn) -> ShotLabel:
    shot = turn.shot
    moves_ms = [turn.release_ms + ms for ms, _, _ in shot.pin_edges]
    return ShotLabel(
        release_ms=turn.release_ms,
        arrives_ms=turn.arrives_ms,
        before=shot.before,
        leave=shot.leave,
        slid=shot.off_spot,
        ends_rack=turn.ends_rack,
        moved_ms=(moves_ms[0], moves_ms[-1]) if moves_ms else None,
    )
