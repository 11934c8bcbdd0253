"""A conversation with the firmware, running in a process of its own."""

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Self

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.notation.client import Reply
from shufflebowl.virtual.interpreter import MICRO, Interpreter

OnProgress = Callable[[float], None]  # Is given the share that is done, from another thread.

HEAP_BYTES = 16_000_000
_PROGRESS_S = 0.2


def drive_command(interpreter: Interpreter, seed: int = 1) -> list[str]:
    return interpreter.command(MICRO / "drive.py", str(seed), heap_bytes=HEAP_BYTES)


def run_trace(interpreter: Interpreter, lines: Iterable[str | bytes], seed: int = 1) -> list[Reply]:
    """Everything that the firmware prints for these lines."""
    return list(replies_to(interpreter, lines, seed))


def replies_to(
    interpreter: Interpreter,
    lines: Iterable[str | bytes],
    seed: int = 1,
    on_progress: OnProgress | None = None,
) -> Generator[Reply]:
    """Likewise one by one, so that neither a long trace nor its replies are held in memory."""
    with tempfile.TemporaryFile() as trace, tempfile.TemporaryFile() as complaints:
        for line in lines:
            trace.write((line.encode() if isinstance(line, str) else line) + b"\n")
        trace.seek(0)
        with (
            subprocess.Popen(
                drive_command(interpreter, seed),
                env=interpreter.environment(),
                stdin=trace,
                stdout=subprocess.PIPE,
                stderr=complaints,
            ) as process,
            _reporting_progress(trace, on_progress),
        ):
            assert process.stdout
            traceback = b""  # MicroPython prints it among the replies.
            try:
                for text in process.stdout:
                    if text.startswith(b"{") and text.endswith(b"\n"):
                        yield json.loads(text)
                    else:
                        traceback += text
            except BaseException:
                process.kill()
                raise
        if process.returncode or traceback:
            complaints.seek(0)
            raise _crash(traceback[-2000:] + complaints.read())


class Session:
    """A `Client` of the virtual console, whose clock moves only when it is told to."""

    def __init__(self, interpreter: Interpreter, seed: int = 1) -> None:
        self.now_ms = 0
        self.errors: list[Reply] = []  # The refusals of lines that were given to `play`.
        self._lines_sent = 0
        self._process = subprocess.Popen(
            drive_command(interpreter, seed),
            env=interpreter.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def play(self, trace: Iterable[str]) -> None:
        """Queue lines that carry their `<ms>` and print nothing. The clock moves on to the last."""
        for line in trace:
            self._write(line)
            stamp = line.partition(" ")[0]
            if stamp.isdecimal():
                self.wait_until(int(stamp))

    def wait_until(self, at_ms: int) -> None:
        self.now_ms = max(self.now_ms, at_ms)

    def tell(self, line: str) -> None:
        self._write(f"{self.now_ms} {line}")
        number = self._lines_sent
        self.ask("revision")  # Its reply shows that the line before has been taken.
        if self.errors and self.errors[-1]["line"] == number:
            raise Refused(self.errors.pop()["error"])

    def ask(self, line: str) -> Reply:
        self._write(f"{self.now_ms} {line}")
        while "error" in (reply := self._read()):
            if reply["line"] == self._lines_sent:
                raise Refused(reply["error"])
            self.errors.append(reply)
        return reply

    def close(self) -> None:
        with suppress(BrokenPipeError):
            self._input.close()
        self._output.close()
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write(self, line: str) -> None:
        if "\n" in line:
            raise ValueError("one line at a time")
        self._lines_sent += 1
        with suppress(BrokenPipeError):  # The next `_read` reports the crash.
            self._input.write(line.encode() + b"\n")

    def _read(self) -> Reply:
        with suppress(BrokenPipeError):
            self._input.flush()
        text = self._output.readline()
        if not text.startswith(b"{"):
            with suppress(BrokenPipeError):
                self._input.close()  # Or a firmware that is still running would never finish.
            raise _crash(text + self._output.read())
        return json.loads(text)


@contextmanager
def _reporting_progress(trace: IO[bytes], on_progress: OnProgress | None) -> Iterator[None]:
    """The firmware's process shares the file's position with this one."""
    size, finished = os.fstat(trace.fileno()).st_size, threading.Event()

    def report() -> None:
        while on_progress and not finished.wait(_PROGRESS_S):
            on_progress(os.lseek(trace.fileno(), 0, os.SEEK_CUR) / max(size, 1))

    thread = threading.Thread(target=report)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _crash(output: bytes) -> Failure:
    return Failure("The firmware stopped. Please report this:\n" + output.decode(errors="replace"))
