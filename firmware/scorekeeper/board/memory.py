"""Keeps large gaps in a heap that the firmware fills to four fifths.

MicroPython never moves an object, and gives each new one the lowest gap that fits. Left to fill up
with garbage, the heap gets strewn with survivors, and has no gap for a long reply or file. So
garbage is collected well before that.
"""

import gc
import sys
from array import array

from micropython import const
from uctypes import addressof

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

RING_ADDRESS_BITS = const(13)  # Room for 2 s of samples.
_RING_BYTES = const(1 << RING_ADDRESS_BITS)
_SAMPLE_BYTES = const(4)
_NEEDED_TO_LOAD_BYTES = const(427_000)  # Raise it as the firmware grows: `bench chip` tells.
_MOST_ROOM_BYTES = const(80_000)

# Of allocation between collections. In drawing, half is calls' frames, which leave no garbage.
_WHILE_LOADING_BYTES = const(100_000)
_SELDOM_BYTES = const(70_000)
_OFTEN_BYTES = const(20_000)


def _aligned_ring() -> "Any":
    """DMA wraps only in a ring that is aligned to its size, which the heap cannot be asked for.

    A new heap hands large blocks out end to end, so a spacer puts the next one in place.
    """
    gc.collect()  # So that the small objects below find gaps, and do not come between.
    zeros = bytearray(_RING_BYTES)
    _spacer = bytearray(_RING_BYTES + -addressof(zeros) % _RING_BYTES)
    room = array("I", zeros)
    if addressof(room) % _RING_BYTES:
        room = array("I", zeros + zeros)  # Twice the size always holds one.
    first = -addressof(room) % _RING_BYTES // _SAMPLE_BYTES
    return memoryview(room)[first : first + _RING_BYTES // _SAMPLE_BYTES]


sample_ring = _aligned_ring()


class Loading:
    """For the imports at power-on."""

    def __enter__(self) -> None:
        # An import of a built-in module first looks for a file in each folder on the path.
        self._path, sys.path[:] = sys.path[:], [".frozen"]
        # The bottom of the heap is held, so that play finds room without a search past the code.
        gc.collect()
        spare_bytes = max(gc.mem_free() - _NEEDED_TO_LOAD_BYTES, 0)
        self._room_for_play = bytearray(min(spare_bytes, _MOST_ROOM_BYTES))
        gc.threshold(_WHILE_LOADING_BYTES)

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._path
        self._room_for_play = None
        gc.collect()
        collect_seldom()


def collect_seldom() -> None:
    """For judging a shot and drawing, which the players wait for."""
    gc.threshold(_SELDOM_BYTES)


def collect_often() -> None:
    """For work on records and replies, which need large gaps."""
    gc.threshold(_OFTEN_BYTES)
