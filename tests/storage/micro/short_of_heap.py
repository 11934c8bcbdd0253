"""Obeys lines in a small heap with no large gap. Arguments: the folder, and a file of lines."""

import gc
import sys

from scorekeeper.console.console import Console
from scorekeeper.screens.menus import records
from scorekeeper.storage.files import FlashFiles

GAP_BYTES = 3000
GAPS = 24  # Objects take up to twice the room that they do on a board.


def leave_only_gaps():
    """Returns what fills the rest of the heap."""
    gc.collect()
    blocks = [None] * (gc.mem_free() // GAP_BYTES)
    try:
        for at in range(len(blocks)):
            blocks[at] = bytes(GAP_BYTES)
    except MemoryError:
        pass
    for at in range(0, 2 * GAPS, 2):
        blocks[at] = None
    return blocks


with open(sys.argv[2]) as file:
    lines = file.readlines()
console = Console(FlashFiles(sys.argv[1]), 0x3FF, 0)
ballast = leave_only_gaps()
try:
    for line in lines:
        for piece in console.line(line):
            print(piece, end="")
        print()
        while not console.step(0):
            pass
    assert records.show_records(console).describe()["scroll"] == (0, 10)
    assert records.tables_menu(console).describe()["scroll"] == (0, 73)
finally:
    ballast.clear()  # A traceback needs room too.
assert not console.notices, console.notices
