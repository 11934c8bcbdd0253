"""The words that record a trace on a board, and put a replay in the board's state."""

import json
from binascii import a2b_base64

from scorekeeper import Refused, const
from scorekeeper.console import state
from scorekeeper.console.service import READ_IN_PLAY, checksum_of
from scorekeeper.console.syntax import ANY_NUMBER, as_base64, first_and_rest, numbers
from scorekeeper.sensing.inputs import BUTTONS, FIRST_BUTTON, GATE_FAR
from scorekeeper.storage.files import pieces_of
from scorekeeper.ticks import ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

_INPUTS = range(2 * GATE_FAR)
_LEASE_MS = const(30_000)  # A recorder that stops asking has gone, so recording stops.
_BUTTON_COUNT = const(5)
_BOUNCE_MS = const(30)


class Recorder:
    """Sends each input to the host, numbered, so that a lost one shows."""

    def __init__(self, console: "Console") -> None:
        self._console = console
        self.count = 0
        self.asked_ms = console.now_ms
        self._stand_ins = list(range(_BUTTON_COUNT))  # For each button, the one that is reported.
        self._moved_ms = [ticks_add(console.now_ms, -_BOUNCE_MS)] * _BUTTON_COUNT

    def sample(self, inputs: int, at_ms: int) -> None:
        self._send("sample", self._disguised(inputs, at_ms), at_ms)

    def resync(self, inputs: int, at_ms: int) -> None:
        self._send("resync", inputs & ~BUTTONS, at_ms)

    def line(self, text: str, at_ms: int) -> None:
        self._send("line", text, at_ms)

    def _disguised(self, inputs: int, at_ms: int) -> int:
        """The presses of the landlord's code are swapped for others that lead the same way."""
        front, changed = self._console.front, inputs ^ self._console.inputs
        reported = inputs & ~BUTTONS
        for button in range(_BUTTON_COUNT):
            bit = FIRST_BUTTON << button
            if changed & bit:
                is_bounce = 0 <= ticks_diff(at_ms, self._moved_ms[button]) < _BOUNCE_MS
                self._moved_ms[button] = at_ms
                if front and inputs & bit and not is_bounce:
                    self._stand_ins[button] = front.disguise(button)
            if inputs & bit:
                reported |= FIRST_BUTTON << self._stand_ins[button]
        return reported

    def _send(self, kind: str, value: object, at_ms: int) -> None:
        console = self._console
        if console.outbox and 0 <= ticks_diff(at_ms, self.asked_ms) < _LEASE_MS:
            self.count += 1
            console.outbox(json.dumps({"event": (self.count, at_ms, kind, value)}))
        else:
            console.recorder = None


def trace(console: "Console", text: str) -> "Action":
    verb, checksum = first_and_rest(text)
    if verb in ("start", "force"):
        return lambda: _start_trace(console, checksum, verb == "force")
    if text not in ("", "state", "stop"):
        raise Refused("expected: trace [state or stop], or trace <start or force> <checksum>")

    def act() -> dict:
        recorder = console.recorder
        if recorder:
            recorder.asked_ms = console.now_ms
        if verb == "stop":
            console.recorder = None
        return {
            "traced": recorder.count if recorder else None,
            "ms": console.now_ms,
            "state": state.describe(console) if verb == "state" else None,
        }

    return act


def file(console: "Console", text: str) -> "Action":
    name, encoded = first_and_rest(text)
    if name not in READ_IN_PLAY:
        raise Refused("expected: file <%s> <base64>" % " or ".join(READ_IN_PLAY))
    data = _decode(encoded)
    return lambda: console.store.files.append(name + ".next", [data])


def resume(console: "Console", text: str) -> "Action":
    parts = text.split()
    usage = "resume <inputs> <seed> <memory in base64>"
    inputs, seed = numbers(" ".join(parts[:-1]), usage, _INPUTS, ANY_NUMBER)
    memory = _decode(parts[-1])

    def act() -> None:
        console.scorer.deck.recall(memory)  # It may refuse, and nothing has changed yet.
        console.scorer.deck.referee.report_rack_closed()
        files = console.store.files
        for name in READ_IN_PLAY:
            if name + ".next" in files.names():
                files.rename(name + ".next", name)
        console.inputs, console.seed = inputs, seed
        console.restart(memory)

    return act


def resync(console: "Console", text: str) -> "Action":
    (inputs,) = numbers(text, "resync <inputs>", _INPUTS)
    return lambda: console.resync(inputs, console.now_ms)


def _start_trace(console: "Console", checksum: str, force: bool) -> dict:
    """Start afresh from the stored files, which the host holds too, just as `resume` will."""
    scorer = console.scorer
    if not force and (scorer.deck.is_busy() or scorer.open_question()):
        return {"started": False, "still": False}
    console.save()
    try:
        saved = b"".join(pieces_of(console.store.files, "game"))
        unchanged = checksum_of(console, READ_IN_PLAY)
    except OSError:
        saved = unchanged = None
    if saved != b"".join(console.store.saved.sealed()):
        raise Refused("the game could not be saved; run doctor")
    if checksum != unchanged:
        return {"started": False, "still": True}
    memory = scorer.deck.memory()
    console.restart(memory)
    console.recorder = Recorder(console)
    start = console.now_ms, console.inputs, console.seed, as_base64(memory)
    return {"started": start}


def _decode(text: str) -> bytes:
    try:
        data = a2b_base64(text.encode())
        if as_base64(data) == text.strip():  # The interpreters skip different kinds of rubbish.
            return data
    except ValueError:
        pass
    raise Refused("that is not base64; the line has been altered")
