"""The sampler on the stand-in Pico. Run as `sampler_cases.py CASE MODEL`."""

import json
import random
import sys

import pico

WRAP_MS = 1 << 30
board = pico.install(sys.argv[2], start_ms=WRAP_MS - 5000)

import rp2  # noqa: E402

from scorekeeper.board import sampler as sampling  # noqa: E402
from scorekeeper.board.sampler import Sampler  # noqa: E402

RING = 2048  # Samples.
AT_REST = 0x1FC00  # Ten pins, no carrier for the beams, no button.


class Sink:
    def __init__(self):
        self.samples = []
        self.resyncs = []

    def sample(self, raw, at_ms):
        self.samples.append((raw, at_ms))

    def resync(self, raw, at_ms):
        self.resyncs.append((raw, at_ms))


def now_ms():
    return board.now_us // 1000 % WRAP_MS


def toggle(edges, gpio):
    """Move a switch just after a sample, so that the next one sees it."""
    raw = (edges[-1][0] if edges else AT_REST) ^ 1 << gpio
    board.switch(gpio, not raw >> gpio & 1)
    edges.append((raw, (now_ms() + 1) % WRAP_MS))


def assert_timed(samples, edges):
    """The samples' clock may run a fixed ms from the wall's, but never drifts."""
    assert [raw for raw, _ in samples] == [raw for raw, _ in edges]
    offsets = {(seen[1] - made[1]) % WRAP_MS for seen, made in zip(samples, edges)}
    assert offsets in ({0}, {1}), offsets


def case_every_edge_keeps_its_time_through_stalls_and_both_wraps():
    random.seed(7)
    sampler, sink, edges = Sampler(), Sink(), []
    for _ in range(300):
        for _ in range(random.randrange(5)):
            board.busy_us(1000 * random.choice((1, 1, 2, 63, 64, 65, 350)))
            toggle(edges, random.choice((0, 1, 5, 9, 11, 15, 16)))
        board.busy_us(1000 * random.choice((1, 10, 400)))
        sampler.poll(sink)
    assert board.now_us // 1000 > WRAP_MS + 10 * 4096
    assert_timed(sink.samples, edges)
    assert (sampler.trouble, sampler.slips, sink.resyncs) == ("", 0, [])


def case_a_pulse_of_one_sample_is_seen_anywhere_in_a_quiet_stretch():
    sampler, sink, edges = Sampler(), Sink(), []
    for before_ms in list(range(70)) + [197, 198, 199]:
        board.busy_us(before_ms * 1000)
        toggle(edges, 3)
        board.busy_us(1000)
        toggle(edges, 3)
        board.busy_us((200 - before_ms) * 1000)
        sampler.poll(sink)
    assert_timed(sink.samples, edges)


def case_an_overrun_resynchronises_and_reports_no_edges():
    for stall_ms in (RING - 150, RING, RING + 1, 7900):
        board.switch(2, 1)
        sampler, sink = Sampler(), Sink()
        board.busy_us(50_000)
        board.switch(2, 0)
        board.busy_us((stall_ms - 50) * 1000)
        sampler.poll(sink)
        assert (sink.samples, sampler.overruns) == ([], 1)
        assert_timed(sink.resyncs, [(AT_REST | 4, now_ms())])
        board.switch(2, 1)
        board.busy_us(1000)
        sampler.poll(sink)
        assert_timed(sink.samples, [(AT_REST, now_ms())])
        sampler.close()


def run_out(sampler, sink, left):
    while board.dma[0].count > left:
        board.busy_us(1000 * min(RING - 250, board.dma[0].count - left))
        sampler.poll(sink)


def case_rearming_after_74_hours_loses_nothing():
    sampler, sink, edges = Sampler(), Sink(), []
    board.dma[0]._left = sampler._transfers_left = 20_000  # As it is 74 hours on.
    run_out(sampler, sink, 12)
    for step in range(40):
        toggle(edges, 4)
        board.busy_us(1000)
        if step % 5 == 0:
            sampler.poll(sink)
    sampler.poll(sink)
    assert board.dma[0].count > 0x0FFFFF00
    assert_timed(sink.samples, edges)


def case_rearming_late_keeps_the_clock_right():
    sampler, sink = Sampler(), Sink()
    board.dma[0]._left = sampler._transfers_left = 100
    board.busy_us(1_000_000)
    board.switch(0, 0)
    for _ in range(3):
        sampler.poll(sink)
        board.busy_us(10_000)
    sampler.poll(sink)
    assert [raw for raw, _ in sink.samples] == [AT_REST | 1]
    assert 0 <= sampler.now_ms - now_ms() <= 9
    assert (sampler.slips, sampler.trouble) == (1, "")


def case_chatter_is_handed_on_in_bounded_batches():
    sampler, sink, edges = Sampler(), Sink(), []
    for _ in range(1000):
        toggle(edges, 6)
        board.busy_us(1000)
    sampler.poll(sink)
    assert len(sink.samples) == 64 and sampler.now_ms == sink.samples[-1][1]
    for _ in range(15):
        sampler.poll(sink)
    assert_timed(sink.samples, edges)


def assert_polls(sampler):
    sink = Sink()
    board.switch(7, 0)
    board.busy_us(5000)
    sampler.poll(sink)
    assert sink.samples == [(AT_REST | 0x80, now_ms())]


def case_with_no_free_dma_channel_it_polls():
    taken = [rp2.DMA() for _ in board.channels]
    sampler = Sampler()
    assert "OSError" in sampler.trouble and len(taken) >= 12
    assert_polls(sampler)


def case_if_samples_stop_coming_it_polls():
    sampler = Sampler()
    board.dma[0].frozen = True
    for _ in range(7):
        board.busy_us(10_000)
        sampler.poll(Sink())
    assert (sampler.trouble, board.dma) == ("no samples", [])
    assert_polls(sampler)


def refused(kind, action):
    try:
        action()
    except kind:
        return True
    return False


def case_the_stand_ins_refuse_what_the_chip_would():
    import machine
    from machine import PWM, SPI, WDT, Pin

    Sampler()
    dma, ring = rp2.DMA(), sampling.sample_ring
    source = board.dma[0].source
    good = {"size": 2, "inc_read": False, "treq_sel": 4, "ring_sel": True, "ring_size": 12}
    good["chain_to"] = dma.channel

    def config(write=ring, count=1, **changed):
        ctrl = dma.pack_ctrl(**dict(good, **changed))
        return lambda: dma.config(read=source, write=write, count=count, ctrl=ctrl)

    def clocked(hz):
        return lambda: rp2.StateMachine(1, source.program, hz, in_base=Pin(0))

    assert not refused(pico.Misuse, config())
    assert refused(pico.Misuse, config(write=ring[8:]))
    assert refused(pico.Misuse, config(write=ring[:100]))
    assert refused(pico.Misuse, config(treq_sel=0))
    assert refused(pico.Misuse, config(size=1))
    assert refused(pico.Misuse, config(chain_to=0))
    assert refused(pico.Misuse, lambda: dma.pack_ctrl(size=0))
    assert refused(pico.Misuse, config(count=0xFFFFFFFF))
    assert refused(ValueError, clocked(1000))
    assert refused(ValueError, clocked(2000))
    assert refused(ValueError, lambda: WDT(timeout=8389))
    assert refused(ValueError, lambda: SPI(0, sck=Pin(17), mosi=Pin(19), miso=None))
    assert refused(pico.Misuse, lambda: SPI(0, sck=Pin(18), mosi=Pin(19)))
    assert refused(pico.Misuse, lambda: Pin(25)) == board.wireless
    assert refused(pico.Misuse, lambda: machine.mem32[0x4005800C])
    piezo = PWM(Pin(26), freq=9, duty_u16=1)
    assert refused(ValueError, lambda: piezo.freq(7))
    assert refused(pico.Misuse, lambda: PWM(Pin(27), freq=100, duty_u16=0))
    assert refused(pico.Misuse, piezo.deinit)
    SPI(0, 20_000_000, sck=Pin(18), mosi=Pin(19), miso=None)
    assert board.display.baudrate == 12_000_000


def case_the_ring_is_aligned_even_if_the_spacer_goes_astray():
    from uctypes import addressof

    from scorekeeper.board import memory

    memory.bytearray = lambda size: bytearray(size + 96)
    for ring in (memory.sample_ring, memory._aligned_ring()):
        assert addressof(ring) % (4 * RING) == 0 and len(ring) == RING


def program():
    Sampler()
    machine = board.dma[0].source
    print(json.dumps(dict(machine.program.__dict__, freq=machine.freq)))


globals()[sys.argv[1]]()
