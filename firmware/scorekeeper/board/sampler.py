"""Samples gpios 0 to 16 at 1 kHz, and hands each change on with the time of its sample.

A flash write stops the processor for up to 1.6 s, so a PIO state machine takes the samples and
DMA stores them in a ring. Where that does not work, the gpios are polled instead.
"""

from time import ticks_ms

import rp2
from machine import Pin as Gpio
from micropython import const

from scorekeeper.board.chip import dma_control, pause
from scorekeeper.board.memory import RING_ADDRESS_BITS, sample_ring
from scorekeeper.ticks import ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Sink(Protocol):
        """Takes the gpios' levels, one bit each."""

        def sample(self, raw: int, at_ms: int) -> None: ...

        def resync(self, raw: int, at_ms: int) -> None:
            """Samples were lost before this one."""


_GPIOS = const(17)
_RING_SAMPLES = len(sample_ring)
_SAFE_BACKLOG = _RING_SAMPLES - 200  # The rest is the head start that reading needs over writing.
_TRANSFERS = const(0x0FFFFFFF)  # The most that a channel can count: 74.5 hours.
_WORD_TRANSFERS = const(2)
_PIO0_RX0_REQUEST = const(4)
_PIO_HZ = const(10_000)  # Ten cycles a sample, since a PIO clock cannot be as slow as 1 kHz.
_MOST_CHANGES = const(64)  # For each poll, so that a chattering line cannot starve the loop.
_LONG_STRETCH = const(64)
_SLIP_MS = const(20)
_FILTERS_CHARGE_MS = const(2)  # The beams' receivers also find the carrier in this time.


@rp2.asm_pio(autopush=True, push_thresh=_GPIOS, fifo_join=rp2.PIO.JOIN_RX)
def _sampling_program() -> None:
    in_(pins, _GPIOS)[9]  # type: ignore  # noqa: F821


class Sampler:
    def __init__(self) -> None:
        self.trouble = ""  # Why the gpios are being polled, if they are.
        self.overruns = 0  # Times that samples were overwritten before they were read.
        self.slips = 0  # Times that samples were never taken.
        self._gpios = [Gpio(gpio, Gpio.IN, Gpio.PULL_UP) for gpio in range(_GPIOS)]
        self._dma: Any = None
        self._index = 0  # In the ring, of the next sample to hand on.
        self._transfers_left = _TRANSFERS  # What the DMA's count was when it came to that sample.
        self._transfers_left_at_slip = _TRANSFERS
        pause(_FILTERS_CHARGE_MS)
        self.raw = self._read_gpios()
        try:
            self._start_transfers()
        except Exception as error:
            self.trouble = repr(error)
        self.now_ms: Any = ticks_ms()  # The time of the last sample handed on.

    def poll(self, sink: "Sink") -> None:
        """Hand on the changes since the last call."""
        wall_ms: Any = ticks_ms()
        if self._dma:
            self._read_ring(sink, wall_ms)
        elif ticks_diff(wall_ms, self.now_ms) > 0:
            self.now_ms = wall_ms
            raw = self._read_gpios()
            if raw != self.raw:
                self.raw = raw
                sink.sample(raw, wall_ms)

    def close(self) -> None:
        """Stop the transfers, which would otherwise go on writing to freed memory."""
        if self._dma:
            self._dma.active(0)
            self._dma.close()
            self._dma = None
            self._machine.active(0)

    def _start_transfers(self) -> None:
        machine: Any = rp2.StateMachine(0, _sampling_program, freq=_PIO_HZ, in_base=self._gpios[0])
        dma = rp2.DMA()
        control = dma_control(
            dma,
            size=_WORD_TRANSFERS,
            inc_read=False,
            treq_sel=_PIO0_RX0_REQUEST,
            ring_size=RING_ADDRESS_BITS,
        )
        dma.config(read=machine, write=sample_ring, count=_TRANSFERS, ctrl=control, trigger=True)
        machine.active(1)
        self._machine, self._dma = machine, dma

    def _read_ring(self, sink: "Sink", wall_ms: int) -> None:
        transfers_left = self._dma.count
        backlog = self._transfers_left - transfers_left
        if backlog > _SAFE_BACKLOG:
            self.overruns += 1
            self._advance(backlog)
            self.raw = sample_ring[self._index - 1]
            sink.resync(self.raw, self.now_ms)
        elif not self._hand_on_changes(backlog, sink):
            return
        if not transfers_left:
            self._dma.active(1)  # The FIFO has bridged the gap, unless it was over 8 ms.
            self._transfers_left = _TRANSFERS
        if ticks_diff(wall_ms, self.now_ms) > _SLIP_MS:
            self.slips += 1
            self.now_ms = wall_ms
            if transfers_left and transfers_left == self._transfers_left_at_slip:
                self.close()
                self.trouble = "no samples"
            self._transfers_left_at_slip = transfers_left

    def _hand_on_changes(self, count: int, sink: "Sink") -> bool:
        """Go through the next `count` samples. False if some are left for later."""
        changes = 0
        while count and changes < _MOST_CHANGES:
            ahead = min(count, _RING_SAMPLES - self._index)
            quiet = _count_equal(self.raw, self._index, ahead)
            if quiet == ahead:
                count -= quiet
                self._advance(quiet)
            else:
                self.raw = sample_ring[self._index + quiet]
                count -= quiet + 1
                self._advance(quiet + 1)
                sink.sample(self.raw, self.now_ms)
                changes += 1
        return not count

    def _advance(self, count: int) -> None:
        self._index = (self._index + count) % _RING_SAMPLES
        self._transfers_left -= count
        self.now_ms = ticks_add(self.now_ms, count)

    def _read_gpios(self) -> int:
        raw = 0
        for gpio in range(_GPIOS):
            raw |= self._gpios[gpio]() << gpio
        return raw


def _count_equal(raw: int, start: int, most: int) -> int:
    """How many samples in a row, from `start`, have this value."""
    ring, index, end = sample_ring, start, start + most
    # After a stall, one comparison in C clears a long quiet stretch. It allocates.
    is_long = most > _LONG_STRETCH and ring[start] == raw
    if is_long and ring[start : end - 1] == ring[start + 1 : end]:
        return most
    while index < end and ring[index] == raw:
        index += 1
    return index - start
