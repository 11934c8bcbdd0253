"""The firmware's core on a virtual clock. It runs on both interpreters."""

import json

from scorekeeper import Refused
from scorekeeper.console.commands import as_json, error_reply, parse
from scorekeeper.console.console import Console
from scorekeeper.console.syntax import clean
from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.screens.front import Front
from scorekeeper.ticks import LONGEST_WAIT_MS, TICKS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from scorekeeper.console.syntax import Action, Reply
    from scorekeeper.sensing.referee import Referee
    from scorekeeper.storage.files import Files

MAX_TIME_DIGITS = 18
# After one whole wrap of the ticks with no input, every further wrap is the same.
_WRAP_MS = TICKS_MAX + 1

# Nearly every line of a trace is one of these, so each is parsed only once.
_SENSORS = ["pin %d" % number for number in range(1, 11)] + ["beam", "gate 1", "gate 2"]
_EDGES = ["%s %d" % (sensor, level) for sensor in _SENSORS for level in (0, 1)]


class VirtualConsole:
    """Takes the lines of a trace. `words` adds host-only words, in the protocol's own form.

    For a program in the same process it is also a simulated `Client`.
    """

    def __init__(self, files: "Files", seed: int = 1, now_ms: int = 0) -> None:
        self.files = files
        self.seed = seed
        self.words: dict[str, Callable[[Console, str], Action]] = {}
        self.on_boot: Callable[[Console], None] | None = None
        self.on_rack_closed: Callable[[Referee], None] | None = None  # Outlives a restart.
        self.now_ms = now_ms
        self._accepted_ms = now_ms
        self._line_number = 0
        self.boot(ALL_PINS)

    def boot(self, inputs: int) -> None:
        """Switch on, with the inputs at these levels. Only the files are as they were."""
        ticks = self.now_ms & TICKS_MAX
        self.console = console = Console(self.files, inputs, ticks, self.seed)
        console.front = Front(console, ticks)
        self._edges = {text.encode(): parse(console, text) for text in _EDGES}
        if self.on_boot:
            self.on_boot(console)
        self.step_now()

    def take(self, line: bytes) -> str | None:
        """Obey one line of a trace, and return what it prints."""
        self._line_number += 1
        stamp, _, words = line.partition(b" ")
        edge = self._edges.get(words)
        try:
            if edge and stamp.isdigit():
                return self._move(edge, self._time_of(stamp))
            text = clean(line)
            reply = self._obey(text) if text else None
        except Refused as refusal:
            return error_reply(refusal, self._line_number)
        return None if reply is None else "".join(as_json(reply))

    def play(self, trace: "Iterable[str]") -> None:
        for line in trace:
            self._obey(clean(line))

    def tell(self, line: str) -> None:
        self.play(["%d %s" % (self.now_ms, line)])

    def ask(self, line: str) -> dict:
        """The reply as it would come over a cable, with lists for its tuples."""
        reply = self._obey(clean("%d %s" % (self.now_ms, line)))
        return json.loads("null" if reply is None else "".join(as_json(reply)))

    def close(self) -> None:
        """There is nothing to let go of."""

    def wait_until(self, at_ms: int) -> None:
        console, due_ms = self.console, self._due_ms
        while due_ms <= at_ms:
            due_ms += max(1, min(console.step(due_ms & TICKS_MAX), LONGEST_WAIT_MS))
            if at_ms - due_ms > _WRAP_MS and due_ms - self.now_ms > _WRAP_MS:
                due_ms += (at_ms - due_ms) // _WRAP_MS * _WRAP_MS
        self._due_ms = due_ms
        if at_ms > self.now_ms:
            self.now_ms = at_ms

    def step_now(self) -> None:
        """Something has changed, so the console may be due sooner than it said."""
        self._due_ms = self.now_ms
        self.wait_until(self.now_ms)

    def _time_of(self, stamp: str | bytes) -> int:
        if len(stamp) > MAX_TIME_DIGITS:
            raise Refused("the time is too large; the limit is %d digits" % MAX_TIME_DIGITS)
        at_ms = int(stamp)
        if at_ms < self._accepted_ms:
            raise Refused("time goes back from %d to %d ms" % (self._accepted_ms, at_ms))
        return at_ms

    def _move(self, edge: "Action", at_ms: int) -> None:
        self.wait_until(at_ms)
        self.console.now_ms = self.now_ms & TICKS_MAX  # A sample catches up by itself.
        edge()
        self._accepted_ms, self._due_ms = at_ms, self.now_ms

    def _obey(self, text: str) -> "Reply":
        parts = text.split(None, 2)
        stamp = parts[0]
        if stamp.strip("0123456789") or len(parts) < 2:
            raise Refused("a line is a whole number of ms and then a word, as in: 1500 pin 5 0")
        at_ms, word = self._time_of(stamp), parts[1].lower()
        if word in self.words:
            action = self.words[word](self.console, parts[2] if len(parts) > 2 else "")
        else:
            action = parse(self.console, text[len(stamp) :].lstrip())
        if word in ("pin", "beam", "gate"):
            return self._move(action, at_ms)
        self.wait_until(at_ms)
        self.console.catch_up(self.now_ms & TICKS_MAX)
        reply = action()
        self._accepted_ms = at_ms
        if self.console.power_cut:
            self.seed = self.console.seed  # Or the next game's dice would repeat the first's.
            self.boot(self.console.inputs)
        self.console.scorer.deck.referee.on_rack_closed = self.on_rack_closed
        if word != "state":
            self.step_now()
        return reply
