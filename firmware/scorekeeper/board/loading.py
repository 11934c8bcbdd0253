"""Loads the firmware quickly, and so that it runs quickly."""

import gc
import sys

from micropython import const

_NEEDED_TO_LOAD_BYTES = const(430_000)  # Raise it as the firmware grows: `bench chip` tells.
_MOST_HELD_BACK_BYTES = const(80_000)
_COLLECT_AFTER_BYTES = const(64_000)


class Loading:
    def __enter__(self) -> None:
        # An import of a built-in module first looks for a file in each folder on the path.
        self._path, sys.path[:] = sys.path[:], [".frozen"]
        # Each allocation searches the heap from the bottom. So the bottom is kept for play, and the
        # code goes above it, packed close.
        spare_bytes = max(gc.mem_free() - _NEEDED_TO_LOAD_BYTES, 0)
        self._held_back = bytearray(min(spare_bytes, _MOST_HELD_BACK_BYTES))
        gc.threshold(_COLLECT_AFTER_BYTES)

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._path
        self._held_back = None
        gc.threshold(-1)
        gc.collect()
