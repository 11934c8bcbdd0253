"""Notes the switch edges of the latest racks, and keeps them if someone corrects the score."""

from collections import namedtuple

from scorekeeper.games.game import Game
from scorekeeper.games.rules import PINS
from scorekeeper.storage.folder import EVIDENCE, Counts, DataFolder
from scorekeeper.storage.game_format import pack_game
from scorekeeper.storage.packing import as_tuple, numbers, put, unpack
from scorekeeper.ticks import TICKS_MAX

MAX_EDGE_BYTES = 1200  # Of one rack: about 350 edges.

# A correction often comes after the next rack has begun, so the one before is kept too.
_STRETCHES_KEPT = 2

# From one start of the referee to the next, as it is stored. `game` and `edges` are packed.
PackedStretch = namedtuple(
    "PackedStretch", ("game", "memory", "inputs", "start_ms", "commands_obeyed", "edges")
)


def edges_of(packed: bytes, at_ms: int) -> list[tuple[int, int]]:
    """Of a stretch that began at `at_ms`: each edge's time, and the inputs after it."""
    values, edges = numbers(unpack(packed, as_tuple), TICKS_MAX + 1), []
    for at in range(0, len(values), 2):
        pause_ms, inputs = values[at : at + 2]
        at_ms += pause_ms
        edges.append((at_ms, inputs))
    return edges


class Evidence:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.stretches: list[PackedStretch] = []
        self.has_new_edges = False
        self._inputs = 0
        self._edge_ms = 0

    def forget(self) -> None:
        self.stretches = []

    def begin_stretch(
        self, game: Game | None, memory: bytes, inputs: int, at_ms: int, commands_obeyed: int
    ) -> None:
        self._inputs, self._edge_ms = inputs, at_ms
        self.stretches = self._with_edges()
        if game and game.rules.played_with == PINS:
            packed = pack_game(game, in_play=False)
            stretch = PackedStretch(packed, memory, inputs, at_ms, commands_obeyed, bytearray())
            self.stretches.append(stretch)

    def note_edge(self, inputs: int, at_ms: int) -> None:
        if self.stretches and inputs != self._inputs:
            edges = self.stretches[-1].edges
            if len(edges) < MAX_EDGE_BYTES:
                put(edges, ((at_ms - self._edge_ms) & TICKS_MAX, inputs))
            self._inputs, self._edge_ms = inputs, at_ms
            self.has_new_edges = True

    def keep(self, game: Game | None, settings: list[tuple[str, str]], at_ms: int) -> None:
        """A person has corrected or undone a shot: count it, and keep the edges that led to it."""
        counts = self._folder.counts()
        racks, stretches = counts.corrected_racks, self._with_edges()
        if game and stretches and self.has_new_edges:
            self.has_new_edges = False
            values = (racks + 1, settings, stretches, at_ms, pack_game(game, in_play=False))
            if self._folder.log(EVIDENCE, racks + 1, values):
                racks += 1
        self._folder.save("counts", Counts(counts.resets, counts.corrections + 1, racks))

    def _with_edges(self) -> list[PackedStretch]:
        return [stretch for stretch in self.stretches if stretch.edges][-_STRETCHES_KEPT:]
