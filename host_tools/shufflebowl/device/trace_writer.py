"""Writes what a board saw as a trace that `replay` reads."""

from base64 import b64encode

from scorekeeper.console.service import CHUNK_BYTES
from scorekeeper.console.settings import CHOICES, NO_CODE, STAND_IN_CODE, Settings, read_settings
from scorekeeper.sensing.inputs import BUTTONS
from scorekeeper.storage.saved_games import SavedGames
from scorekeeper.ticks import TICKS_MAX
from shufflebowl.device.firmware import Tree
from shufflebowl.device.stored import as_files
from shufflebowl.notation.traces import heading
from shufflebowl.virtual.micro.history import CorrectedRack

_PIN_NAMES = [f"pin {number}" for number in range(1, 11)]
_BUTTON_NAMES = [f"button {number}" for number in range(1, 6)]


class TraceWriter:
    """Times go in as the board's ticks. They come out unwrapped, but equal to them modulo 2^30."""

    def __init__(self, has_beam: bool = False, now_ms: int = 0, inputs: int = 0) -> None:
        self._has_beam = has_beam
        self.lines: list[str] = []
        self.now_ms = now_ms
        self._inputs = inputs

    def comment(self, text: str) -> None:
        self.lines.append(f"# {text}")

    def line(self, ticks: int, text: str) -> None:
        self.now_ms += ticks - self.now_ms & TICKS_MAX
        self.lines.append(f"{self.now_ms} {text}")

    def resume(self, ticks: int, files: Tree, inputs: int, seed: int, memory: str) -> None:
        """Put a replay in the board's state. Settings are spelled out, for people to vary."""
        for name, data in files.items():
            for at in range(0, len(data) if name != "settings" else 0, CHUNK_BYTES):
                self.line(ticks, f"file {name} {b64encode(data[at : at + CHUNK_BYTES]).decode()}")
        if "settings" in files:
            stored, defaults = read_settings(as_files(files), lambda _: None), Settings()
            self._has_beam = has_deck_beam(stored)
            if stored.get("code", NO_CODE) != NO_CODE:
                stored["code"] = STAND_IN_CODE
            for name in CHOICES:
                self.line(ticks, f"set {name} {stored.get(name, defaults[name])}")
        self.line(ticks, f"resume {inputs} {seed} {memory}")
        self._inputs = inputs

    def sample(self, ticks: int, inputs: int) -> None:
        first_beam = "beam" if self._has_beam else "gate 1"  # Two names for one input.
        for bit, name in enumerate([*_PIN_NAMES, first_beam, *_BUTTON_NAMES, "gate 2"]):
            if (inputs ^ self._inputs) >> bit & 1:
                self.line(ticks, f"{name} {inputs >> bit & 1}")
        self._inputs = inputs

    def resync(self, ticks: int, inputs: int) -> None:
        self.line(ticks, f"resync {inputs}")
        self._inputs = inputs & ~BUTTONS | self._inputs & BUTTONS


def has_deck_beam(settings: dict[str, str]) -> bool:
    return settings.get("beam") == "on" and settings.get("gate") != "on"


def rack_trace(rack: CorrectedRack) -> list[str]:
    """What the switches did before a correction. It ends on the card as the console had it."""
    trace = TraceWriter(has_deck_beam(rack.settings))
    trace.comment(f"Corrected rack {rack.number}. After the correction, the cards read:")
    for who, player in enumerate(rack.corrected.players):
        trace.comment(f"  {player.name}: {' '.join(rack.corrected.card(who).marks)}")
    for name, value in sorted(rack.settings.items()):
        trace.line(0, f"set {name} {value}")
    for number, stretch in enumerate(rack.stretches):
        if number == 0 or stretch.by_hand:
            game = {"game": b"".join(SavedGames(stretch.game, [], b"").sealed())}
            memory = b64encode(stretch.memory).decode()
            trace.resume(stretch.start_ms, game, stretch.inputs, 1, memory)
        for at_ms, inputs in stretch.edges:
            trace.sample(at_ms, inputs)
        if stretch.cut_short:
            trace.comment("The board had no room for more edges of this rack.")
    trace.line(rack.end_ms, "state")
    return [heading(), *trace.lines]
