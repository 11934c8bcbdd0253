"""The USB serial console. Play goes on whatever the host does, and Ctrl-C is always heard.

A write blocks for 500 ms when the port's buffer is full, and a poll only says that there is some
room. So lines are queued and sent in whole USB packets, four of which fill that buffer exactly.
"""

import select
import sys

from micropython import const

from scorekeeper.board import memory
from scorekeeper.ticks import ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from scorekeeper.console.console import Console

_POLL = b"revision"  # A scoreboard sends this 40 times a second, and it needs next to no heap.
_RETURN = const(13)
_LINE_FEED = const(10)
_KEPT_BYTES = const(2060)  # Over the protocol's limit, so a long line is refused, not cut short.
_BYTES_READ_A_STEP = const(256)
_PACKET_BYTES = const(64)
_PACKETS_A_STEP = const(64)
_QUEUE_BYTES = const(2048)  # A line is queued whole if less than this is waiting.
_PATIENCE_MS = const(1000)
_RETRY_SLEEPER_MS = const(60_000)


class Serial:
    def __init__(self) -> None:
        self._receiver = _Receiver()
        self._sender = _Sender()
        self._flowed_ms = 0  # When output last moved, or none was waiting.

    def has_traffic(self) -> bool:
        return not self._sender.is_empty() or self._receiver.has_input()

    def step(self, console: "Console", now_ms: int) -> bool:
        """Pass at most one line to the console, and send some bytes. True if any bytes moved."""
        if not self.has_traffic():
            self._flowed_ms = now_ms
            return False
        receiver, sender = self._receiver, self._sender
        # Input waits for a slow host, but not for a deaf one: a full input buffer hides Ctrl-C.
        is_deaf = not 0 <= ticks_diff(now_ms, self._flowed_ms) < _PATIENCE_MS
        heard = (is_deaf or not sender.is_full()) and receiver.has_input()
        if heard:
            sender.asleep_since_ms = None
            line = receiver.read_line()
            if line is not None:
                if line != _POLL:
                    memory.collect_often()
                console.outbox = sender.queue_line
                if reply := console.line(line):
                    memory.collect_seldom()  # Its pieces are soon sent, so they strew nothing.
                    sender.stream_line(reply, now_ms)
        sent = sender.send_some(now_ms)
        if sent or not sender.is_full():
            self._flowed_ms = now_ms
        return heard or sent


class _Receiver:
    def __init__(self) -> None:
        self._port: Any = sys.stdin.buffer
        self._poller = select.poll()
        self._poller.register(self._port, select.POLLIN)
        self._byte = bytearray(1)
        self._line = bytearray()
        self._after_return = False

    def has_input(self) -> bool:
        return _is_ready(self._poller)

    def read_line(self) -> bytes | None:
        """None if the line has not all come yet."""
        for _ in range(_BYTES_READ_A_STEP):
            if not (self.has_input() and self._port.readinto(self._byte)):
                break
            byte = self._byte[0]
            ends_line = byte == _RETURN or (byte == _LINE_FEED and not self._after_return)
            self._after_return = byte == _RETURN
            if ends_line:
                line, self._line = bytes(self._line), bytearray()
                return line
            if byte != _LINE_FEED and len(self._line) < _KEPT_BYTES:
                self._line.append(byte)
        return None


class _Sender:
    def __init__(self) -> None:
        self.asleep_since_ms: int | None = None  # When a write to the host last timed out.
        self._port: Any = sys.stdout.buffer
        self._poller = select.poll()
        self._poller.register(self._port, select.POLLOUT)
        self._pieces: list[Any] = []
        self._queued_bytes = 0
        self._dropped_lines = 0
        self._packet = memoryview(bytearray(_PACKET_BYTES))

    def is_empty(self) -> bool:
        return not self._pieces

    def is_full(self) -> bool:
        return self._queued_bytes >= _QUEUE_BYTES

    def queue_line(self, text: str) -> None:
        if self._begin_line():
            self._queue(text)
            self._queue("\r\n")

    def stream_line(self, pieces: "Iterable[str]", now_ms: int) -> None:
        """A long line is sent as it is made, and takes heap only if the host is slow to read."""
        if self._begin_line():
            for piece in pieces:
                self._queue(piece)
                if self.is_full():
                    self.send_some(now_ms)
            self._queue("\r\n")

    def send_some(self, now_ms: int) -> bool:
        """True if any bytes went."""
        if self.asleep_since_ms is not None:
            if 0 <= ticks_diff(now_ms, self.asleep_since_ms) < _RETRY_SLEEPER_MS:
                return False
            self.asleep_since_ms = None
        packets = 0
        while self._pieces and packets < _PACKETS_A_STEP and _is_ready(self._poller):
            packet = self._take_packet()
            written = self._port.write(packet) or 0
            if written < len(packet):
                # A sleeping host polls as ready, and every further write would time out too.
                self.asleep_since_ms = now_ms
                self._pieces.insert(0, memoryview(bytes(packet[written:])))
                self._queued_bytes += len(packet) - written
                break
            packets += 1
            if not self._pieces:
                self._report_dropped_lines()
        return packets > 0

    def _begin_line(self) -> bool:
        """False if it must be dropped."""
        if self.is_full():
            self._dropped_lines += 1
            return False
        self._report_dropped_lines()
        return True

    def _queue(self, text: str) -> None:
        piece = memoryview(text)  # type: ignore  # MicroPython gives a text's UTF-8 with no copy.
        self._pieces.append(piece)
        self._queued_bytes += len(piece)

    def _report_dropped_lines(self) -> None:
        if self._dropped_lines:
            self._queue('{"dropped": %d}\r\n' % self._dropped_lines)
            self._dropped_lines = 0

    def _take_packet(self) -> "Any":
        pieces, packet, filled = self._pieces, self._packet, 0
        while pieces and filled < _PACKET_BYTES:
            piece = pieces[0]
            count = min(len(piece), _PACKET_BYTES - filled)
            packet[filled : filled + count] = piece[:count]
            filled += count
            if count < len(piece):
                pieces[0] = piece[count:]
            else:
                pieces.pop(0)
        self._queued_bytes -= filled
        return packet[:filled]


def _is_ready(poller: "Any") -> bool:
    for _ in poller.ipoll(0):  # Unlike `poll`, it allocates nothing.
        return True
    return False
