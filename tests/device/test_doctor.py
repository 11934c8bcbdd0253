import random
import re

import pytest

from shufflebowl.device import checkup
from shufflebowl.device.checkup import summarise
from shufflebowl.device.config import Config
from shufflebowl.device.link import Link
from shufflebowl.device.wiring import BEAM_BITS, PINS, check_gate, diagnose, follow
from shufflebowl.notation.models import PICO
from support.field import data_after, files_on, filled, in_data, read_until, spawn

DEFAULTS = Config.stored_in({}).settings
BUTTONS_UP = 0b11111 << 10


def test_a_healthy_board_is_examined_without_stopping_its_game(run, running_board):
    with Link(running_board.port) as link:
        link.tell("new shufflebowl Ann")
    result = run("doctor", "--port", running_board.port)
    assert result.status == 0
    for phrase in (
        "Pico2 with RP2350",
        "Free heap",
        "Free flash",
        "frame 1: Ann",
        "restarts 0",
        "No problems",
    ):
        assert phrase in result.text


def test_faults_damage_and_crashes_are_shown(run, start_board, built_firmware):
    data = data_after("set disabled 7") | {"crash.log": b"Traceback\nValueError: x\n"}
    board = start_board(built_firmware | in_data(data | {"played0": b"rubbish"}))
    result = run("doctor", "--port", board.port)
    assert result.status == 1
    for phrase in ("ValueError: x", "Problem: Pin 7 switch", "Problem: Part of the file 'played0'"):
        assert phrase in result.text


def test_a_crash_alone_is_a_problem():
    report = checkup.Report()
    checkup._add_data(report, data_after() | {"crash.log": b"== Crash\nValueError: x\n"})
    assert "Problem: The console has crashed" in str(report) and "No problems" not in str(report)


@pytest.mark.parametrize(("pin", "said"), [(7, "1 at fault"), (None, "none at fault")])
def test_a_beams_fault_is_not_blamed_on_a_switch(pin, said):
    report, state = checkup.Report(), {"game": None, "faults": [{"pin": pin, "text": "Check it"}]}
    checkup._add_play(report, state | {"notices": []}, 0x3FF, DEFAULTS)
    assert f"{said}; a pin on each" in str(vars(report))


def test_a_full_disk_is_a_problem(run, start_board, built_firmware):
    files = built_firmware | in_data(data_after("new shufflebowl Ann"))
    result = run("doctor", "--port", start_board(filled(files, spare_blocks=0)).port)
    assert result.status == 1 and re.search("Problem: The flash is (nearly )?full", result.text)
    assert int(re.search(r"Free flash +(\d+) kB", result.text)[1]) < 16


def test_firmware_that_cannot_start(run, start_board, built_firmware, one_build):
    broken = built_firmware | {"scorekeeper/board/start.mpy": b"?", "data/crash.log": b"Earlier"}
    result = run("doctor", "--port", start_board(broken).port)
    assert result.status == 1
    assert all(text in result.text for text in ("differ", "Earlier", "shufflebowl flash"))


def test_the_selftest_measures_and_leaves_no_trace(run, start_board, built_firmware):
    data = in_data(data_after("new shufflebowl Ann", "roll 3"))
    board = start_board(built_firmware | data)
    result = run("doctor", "--selftest", "--port", board.port)
    for phrase in ("say nothing of a Pico", "kB free", "Whole redraw", "PIO and DMA", "went on"):
        assert phrase in result.text
    assert "beam 1 is clear, and beam 2 is clear" in result.text
    with Link(board.port) as link:
        assert [player["rolls"] for player in link.state()["players"]] == [[3]]
    assert files_on(board).keys() == (built_firmware | data).keys()


def test_the_selftest_reports_a_gap_in_the_samples():
    facts = {"machine": "Raspberry Pi Pico", "micropython": [1, 29, 0], "virtual": False}
    found = {"version": "1", "heap_used": 1, "heap_free": 90_000, "shot_us": 1, "write_ms": 240}
    found |= {"idle_us": [1, 1], "redraw_us": [1, 1], "polling": "", "gaps": 1}
    found["beams_broken"] = [False, True]
    report = summarise(facts, found)
    assert "sampling STOPPED" in str(report) and report.problems


def test_one_walk_remaps_swapped_inverted_and_dead_lines(start_board, built_firmware):
    board = start_board(built_firmware | in_data(data_after("set gate on", "new shufflebowl Ann")))
    board.table("pin 9 0")  # Its switch opens under a pin.
    with spawn("doctor", "--wiring", "--port", board.port) as doctor:
        read_until(doctor, "lift pins")
        for line in (1, 3, 2, 4, 5, 7, 8, 9, 10):  # 6 never moves.
            board.table(f"pin {line} {int(line == 9)}")
            read_until(doctor, f"input {line} moved")
        board.table("button 5 1")
        text = read_until(doctor, "through the gate")
        for beam in (2, 1):
            board.table(f"gate {beam} 1")
            read_until(doctor, f"beam {beam} broke")
        doctor.stdin.write("y\n")
        doctor.stdin.close()
        text += doctor.stdout.read()
    for phrase in ("Pin 2 is swapped", "Pin 6 is dead", "9 is inverted", "reversed", "Written."):
        assert phrase in text
    assert doctor.returncode == 1  # A switch is still dead.

    for move in (
        "button 5 0",
        "gate 1 0",
        "gate 2 0",
        "pin 3 1",
        "pin 9 0",
    ):  # Pins 2 and 9 are put back.
        board.table(move)
    board.power_cut()
    with Link(board.port) as link:
        assert link.ask("switches")["inputs"] == 0b0100100010
        assert link.state()["players"][0]["rolls"] == []


def walk(wired, inverted=(), dead=(), put_back=False, brushed=None):
    """`wired` is each pin's line; the rest name pins."""
    levels = BUTTONS_UP | sum(1 << (wired[pin - 1] - 1) for pin in inverted)
    readings = [(0, levels)]
    if brushed:
        readings += [(500, levels ^ 1 << (brushed - 1)), (650, levels)]
    for pin in PINS:
        lifted = levels ^ (pin not in dead) << (wired[pin - 1] - 1)
        bounces = [(pin * 1000, lifted), (pin * 1000 + 5, levels), (pin * 1000 + 9, lifted)]
        levels = levels if put_back else lifted
        readings += [*bounces, (pin * 1000 + 700, levels)]
    return follow([*readings, (40_000, levels)], lambda _: None)


@pytest.mark.parametrize("put_back", [False, True])
def test_right_wiring_needs_nothing(put_back):
    finding = diagnose(walk(PINS, put_back=put_back, brushed=8), DEFAULTS)
    assert (finding.problems, finding.settings) == ([], {})


@pytest.mark.parametrize("seed", range(40))
def test_any_order_and_polarity_is_put_right_in_one_walk(seed):
    chance = random.Random(seed)
    wired, inverted = chance.sample(PINS, 10), set(chance.sample(PINS, chance.randrange(11)))
    settings = DEFAULTS | diagnose(walk(wired, inverted), DEFAULTS).settings
    assert settings["order"] == ",".join(map(str, wired))
    flipped = {int(pin) for pin in settings["flipped"].split(",") if pin != "none"}
    assert inverted == (set(PINS) - flipped if settings["polarity"] == "inverted" else flipped)
    assert diagnose(walk(wired, inverted), settings).problems == []


@pytest.mark.parametrize("dead", [(1,), (10,), (4, 5), (1, 2, 3, 4, 5), (2, 9)])
def test_dead_lines_are_placed(dead):
    finding = diagnose(walk(PINS, dead=dead), DEFAULTS)
    assert finding.settings == {"disabled": ",".join(map(str, dead))}


def test_a_mended_switch_is_trusted_again():
    assert diagnose(walk(PINS), DEFAULTS | {"disabled": "4"}).settings == {"disabled": "none"}


def test_no_remap_is_offered_on_a_guess():
    for unclear in (walk(PINS[::-1], dead=(3,)), walk(PINS, dead=PINS)):
        finding = diagnose(unclear, DEFAULTS)
        assert finding.problems and not finding.settings


def test_lines_that_move_as_one_are_a_short():
    shorted = follow([(0, BUTTONS_UP), (900, BUTTONS_UP | 6), (20_000, BUTTONS_UP | 6)], len)
    finding = diagnose(shorted, DEFAULTS)
    assert "2 and 3 moved as one" in finding.problems[0] and not finding.settings


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        ([(), (1,), (), (2,)], None),
        ([(), (1,), (1, 2)], None),
        ([(), (2,), (), (1,)], "reversed"),
        ([(), (1, 2)], "as one"),
        ([(), (1,), ()], "beam 2 is blind"),
        ([(2,), (1, 2)], "beam 2 is blocked"),
        ([()], "not checked"),
    ],
)
def test_one_pass_through_the_gate(broken, problem):
    levels = [BUTTONS_UP | sum(BEAM_BITS[beam] for beam in beams) for beams in broken]
    readings = [*zip(range(0, 1000, 100), levels, strict=False), (99_000, BUTTONS_UP)]
    found = check_gate(readings, len)
    assert [problem in each for each in found] == [True] if problem else found == []


def test_an_rp2040_is_not_told_to_flash_as_well_as_to_move(run, start_board):
    text = run("doctor", "--port", start_board({}, PICO).port).text
    assert text.count("Problem:") == 1 and "needs a Pico 2" in text
