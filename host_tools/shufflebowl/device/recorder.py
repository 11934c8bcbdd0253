"""Follows a running board, and keeps a trace of all that goes into it.

The board restarts its sensing from its stored files as the trace begins, and the trace begins by
making a replay do the same. If lines are lost or the board restarts, that is done again.
"""

import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorekeeper import VERSION
from scorekeeper.console.service import READ_IN_PLAY
from shufflebowl import Failure
from shufflebowl.device.firmware import Tree
from shufflebowl.device.link import Link, Reply, no_answer
from shufflebowl.device.ports import BoardLost
from shufflebowl.device.stored import as_files, checksum, fetch_data, read_live
from shufflebowl.device.trace_writer import TraceWriter, rack_trace
from shufflebowl.notation.local_files import growing_file, make_folder, write_file
from shufflebowl.notation.traces import heading
from shufflebowl.virtual.interpreter import Interpreter, choose_interpreter
from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace

QUIET_WAIT_S = 30.0
_ATTEMPTS = 20
_POLL_S = 1.0
_NOT_REPLAYED = ("notices",)  # They tell of the board's storage and its crashes, not of play.


class Recorder:
    def __init__(self, link: Link, say: Callable[[str], None]) -> None:
        self._link, self._say = link, say
        self.trace = TraceWriter()
        version = link.ask("health")["version"]
        self.trace.lines.append(heading(version))
        if version != VERSION:
            say(
                f"Warning: the board runs {version} and this tool is {VERSION}, so a replay may "
                "score differently. `shufflebowl flash` makes them the same."
            )
        self.events = 0
        self.gaps = 0
        self._count = 0  # Of the events since the latest start.
        self._files: Tree = {}
        self._polled_at = 0.0

    def start(self) -> None:
        """A restart would lose a shot that is being judged, so this waits for a quiet deck."""
        deadline = time.monotonic() + QUIET_WAIT_S
        self._link.tell("trace stop")
        self._link.tell("save")
        while self._link.listen(0):  # Left over from an earlier trace.
            pass
        for _ in range(_ATTEMPTS):
            self._files = files = read_live(self._link, READ_IN_PLAY, self._files)
            held = checksum(b"".join(files.get(name, b"") for name in READ_IN_PLAY))
            while True:
                verb = "start" if time.monotonic() < deadline else "force"
                reply = self._link.ask(f"trace {verb} {held}")
                if reply["started"] or reply["still"]:
                    break
                time.sleep(0.2)
            if reply["started"]:
                break
        else:
            raise Failure("The game kept changing, so the trace could not begin. Try again.")
        ticks, inputs, seed, memory = reply["started"]
        self.trace.resume(ticks, files, inputs, seed, memory)
        self._count, self._polled_at = 0, time.monotonic()

    def follow(self, timeout_s: float) -> None:
        """Take in what comes, for up to this long."""
        reply = self._link.listen(timeout_s)
        if reply is not None and not self._take(reply):
            self._bridge_gap()
        elif time.monotonic() - self._polled_at > _POLL_S:
            self._catch_up("trace")

    def finish(self) -> Reply:
        """End the trace at this moment, and return the board's state at it."""
        while not (status := self._catch_up("trace state")):
            pass
        self.trace.line(status["ms"], "state")
        self._link.tell("trace stop")
        return status["state"]

    def _catch_up(self, question: str) -> Reply | None:
        """The board's answer, if the trace holds everything up to it."""
        link = self._link
        link.send(question)
        self._polled_at = time.monotonic()
        while (reply := link.listen(link.timeout_s)) is not None:
            if reply.get("traced") == self._count:
                return reply
            if "traced" in reply or not self._take(reply):
                return self._bridge_gap()
        raise no_answer(link.port, link.timeout_s)

    def _take(self, reply: Reply) -> bool:
        """False if something before it was lost."""
        if "event" not in reply:
            return "dropped" not in reply
        number, ticks, kind, value = reply["event"]
        if number != self._count + 1:
            return False
        self._count += 1
        self.events += 1
        trace = self.trace
        write = {"sample": trace.sample, "resync": trace.resync, "line": trace.line}[kind]
        write(ticks, value)
        return True

    def _bridge_gap(self) -> None:
        self.gaps += 1
        self.trace.comment("Gap: the board restarted, or lines were lost. Its state follows.")
        self._say("The board restarted, or lines were lost. Taking up from its present state.")
        self.start()


def differences(interpreter: Interpreter, lines: list[str], board_state: Reply) -> list[str]:
    """The keys of the state in which a replay of the trace ends otherwise than the board did."""
    replayed: dict[str, Any] = run_trace(interpreter, lines)[-1]
    keys = (board_state.keys() | replayed.keys()) - set(_NOT_REPLAYED)
    return sorted(key for key in keys if board_state.get(key) != replayed.get(key))


def fetch_racks(port: str | None, folder: Path) -> None:
    racks = corrected_racks(as_files(fetch_data(port)), print)
    make_folder(folder)
    for rack in racks:
        path = folder / f"rack-{rack.number:04}.trace"
        write_file(path, "\n".join([*rack_trace(rack), ""]).encode())
        print(f"{path}: {', '.join(player.name for player in rack.corrected.players)}")
    print(f"Corrected racks fetched: {len(racks)}.")


def record_trace(port: str | None, file: Path, seconds: float | None) -> None:
    """Until Ctrl-C, or for so long. The trace is then checked by a replay."""
    stops: list[object] = []
    with Link(port) as link:
        recorder = Recorder(link, print)
        print("Waiting for the deck to be still.", flush=True)
        recorder.start()
        # Ctrl-C only asks, so that it cannot fall between a line's arrival and its writing.
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(ValueError):  # Off the main thread.
                signal.signal(number, lambda *given: _ask_to_stop(stops))
        print("Recording. Ctrl-C ends it.", flush=True)
        end = time.monotonic() + (float("inf") if seconds is None else seconds)
        with growing_file(file, recorder.trace.lines) as flush:
            try:
                while not stops and time.monotonic() < end:
                    recorder.follow(0.1)
                    flush()
                state = recorder.finish()
            except BoardLost as lost:
                raise BoardLost(f"{lost} The trace so far is in {file}.") from lost
    print(f"{file}: {recorder.events} inputs" + f", {recorder.gaps} gaps" * bool(recorder.gaps))
    if keys := differences(choose_interpreter(), recorder.trace.lines, state):
        raise Failure(
            f"A replay ends differently from the board, in: {', '.join(keys)}. If the board has "
            "other firmware than this tool, run `shufflebowl flash`. If not, please report this, "
            "with the trace."
        )
    print("Checked: its replay ends in the board's own state.")


def _ask_to_stop(stops: list[object]) -> None:
    if stops:
        raise KeyboardInterrupt
    stops.append(True)
