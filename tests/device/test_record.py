import json
import re
import signal
from pathlib import Path

import pytest

from scorekeeper.ticks import TICKS_MAX
from shufflebowl.device import recorder as recording
from shufflebowl.device.link import Link
from shufflebowl.device.recorder import Recorder, differences
from shufflebowl.device.stored import as_files
from shufflebowl.device.trace_writer import TraceWriter, rack_trace
from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace
from support.field import data_after, in_data, read_until, rolls, spawn, wait_for

SAMPLE = Path(__file__).parent / "samples" / "trace-1.trace"


@pytest.fixture
def mid_game(start_board, built_firmware):
    data = data_after("set disabled 10", "new shufflebowl Ann, Zoë", *rolls(10, 7, 2, 5, 5))
    return start_board(built_firmware | in_data(data))


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(recording, "QUIET_WAIT_S", 0)


def recorded():
    return Path("night.trace").read_text("utf-8") if Path("night.trace").exists() else ""


def cards(state):
    return [player["rolls"] for player in state["players"]]


def test_a_trace_of_format_1_still_replays(interpreter):
    replies = run_trace(interpreter, SAMPLE.read_bytes().splitlines())
    assert [cards(reply) for reply in replies] == [[[10, 5, 5], [7, 2, 3, 0]]]


def test_a_recording_begun_in_mid_game_replays_as_the_board_scored_it(run, mid_game):
    with spawn("record", "night.trace", "--port", mid_game.port) as recorder:
        read_until(recorder, "Recording")
        for move in ("pin 1 0", "pin 2 0", "pin 4 0"):
            mid_game.table(move)
        wait_for(lambda: "pin 4 0" in recorded())
        recorder.send_signal(signal.SIGINT)
        text, _ = recorder.communicate(timeout=60)
    assert recorder.returncode == 0 and "Checked" in text, text
    with Link(mid_game.port) as link:
        on_board = wait_for(lambda: cards(state := link.state())[1] == [7, 2, 3] and state)
    assert json.loads(run("replay", "night.trace", "--json").text)["players"] == on_board["players"]
    assert "already exists" in run("record", "night.trace", "--port", mid_game.port).text


def test_a_recording_while_a_party_waits_is_good_and_holds_no_code(run, running_board):
    with Link(running_board.port) as link:
        for line in ("set code 4132", "code 918273", "offer 7 : shufflebowl Cy, Di"):
            link.tell(line)
    result = run("record", "night.trace", "--port", running_board.port, "--seconds", "0")
    assert result.status == 0 and "Checked" in result.text, result.text
    assert " set code 1111\n" in recorded() and not re.search(r" (4132|918273)$", recorded(), re.M)


def test_a_shot_through_the_gate_replays_alike(
    start_board, built_firmware, interpreter, no_waiting
):
    board = start_board(built_firmware | in_data(data_after("set gate on", "new shufflebowl Ann")))
    moves = ["gate 1 1", "gate 2 1", "gate 1 0", "gate 2 0", "pin 1 0", "button 5 1", "button 5 0"]
    with Link(board.port) as link:
        recorder = Recorder(link, print)
        recorder.start()
        for move in moves:
            board.table(move)
            wait_for(
                lambda move=move: recorder.follow(0.1) or recorder.trace.lines[-1].endswith(move)
            )
        state = recorder.finish()
    assert differences(interpreter, recorder.trace.lines, state) == []


def test_a_shot_in_the_air_is_scored_before_the_trace_begins(mid_game):
    with Link(mid_game.port) as link:
        link.tell("pin 1 0")
        assert link.ask("trace start 0") == {"started": False, "still": False}
        wait_for(lambda: cards(link.state())[1] == [7, 2, 1])


def test_dice_settings_menus_and_undo_replay_alike(running_board, interpreter, no_waiting):
    with Link(running_board.port) as link:
        for line in ("new tenpin Ann", "throw", "throw", "button 4 1", "button 4 0"):
            link.tell(line)
        recorder = Recorder(link, print)
        recorder.start()
        for line in ("undo", "throw", "new dice Bob", "throw", "set polarity inverted", "throw"):
            link.tell(line)
        state = recorder.finish()
    assert len(cards(state)[0]) == 2 and recorder.gaps == 0
    assert any("resync" in line for line in recorder.trace.lines)
    assert differences(interpreter, recorder.trace.lines, state) == []
    assert "players" in differences(
        interpreter, [*recorder.trace.lines[:-2], recorder.trace.lines[-1]], state
    )


@pytest.mark.parametrize("mishap", ["restart", "lost line"])
def test_a_gap_is_marked_and_bridged(mid_game, micropython, no_waiting, mishap):
    with Link(mid_game.port) as link:
        recorder = Recorder(link, print)
        recorder.start()
        link.tell("roll 6")
        if mishap == "restart":
            link.tell("save")
            link.tell("power")
        else:
            assert link.listen(0)["event"][3] == "roll 6"
        link.tell("roll 1")
        state = recorder.finish()
    assert cards(state)[1] == [7, 2, 6, 1] and recorder.gaps == 1
    assert sum(line.startswith("# Gap") for line in recorder.trace.lines) == 1
    assert differences(micropython, recorder.trace.lines, state) == []


def test_other_firmware_is_mentioned_before_the_evening_is_recorded(running_board, monkeypatch):
    said = []
    with Link(running_board.port) as link:
        Recorder(link, said.append)
        assert said == []
        monkeypatch.setattr(recording, "VERSION", "9.0.0")
        Recorder(link, said.append)
    assert "this tool is 9.0.0" in said[0]


def test_the_trace_so_far_outlives_a_pulled_cable(run, mid_game):
    with spawn("record", "night.trace", "--port", mid_game.port) as recorder:
        read_until(recorder, "Recording")
        mid_game.close()
        text, _ = recorder.communicate(timeout=60)
    assert recorder.returncode == 1 and "so far is in night.trace" in text
    assert cards(json.loads(run("replay", "night.trace", "--json").text)) == [[10, 5, 5], [7, 2]]


def test_times_go_on_rising_across_the_wrap():
    trace = TraceWriter()
    trace.line(TICKS_MAX - 1, "miss")
    trace.line(3, "miss")
    assert trace.lines == [f"{2**30 - 2} miss", f"{2**30 + 3} miss"]


def test_fridays_dispute_is_replayed_on_monday(run, start_board, built_firmware):
    shot = [9000, "pin 1 0", 40, "pin 2 0", 40, "pin 3 0", 4000]
    data = data_after("new shufflebowl Ann", *rolls(3, 4), *shot, "standing 3")
    board = start_board(built_firmware | in_data(data))
    assert run("record", "--corrected", "racks", "--port", board.port).status == 0
    (trace,) = Path("racks").iterdir()
    assert "#   Ann: 34 2" in trace.read_text()
    assert cards(json.loads(run("replay", trace, "--json").text)) == [[3, 4, 3]]


def test_a_corrected_rack_keeps_what_the_gate_saw(interpreter):
    gutter = [9000, "gate 1 1", 28, "gate 1 0", 22, "gate 2 1", 28, "gate 2 0", 9000]
    data = data_after("set gate on", "new shufflebowl Ann", *gutter, "fell 7")
    (rack,) = corrected_racks(as_files(data), pytest.fail)
    trace = rack_trace(rack)
    assert sum(" gate 1 " in line or " gate 2 " in line for line in trace) == 4
    (state,) = run_trace(interpreter, trace)
    assert cards(state) == [[0]] and state["speed"] == 2000


def test_a_board_will_not_take_the_words_that_replace_its_game(running_board):
    with Link(running_board.port) as link:
        link.send("file game AAAA")
        assert "no word" in link.listen(30)["error"]


@pytest.mark.parametrize(
    "line",
    [
        "file ../main.py AAAA",
        "file game A!AA",
        "resume",
        "resume 1023 1 AAAA",
        "resume 99999 1 AAAA",
        "resync x",
        "read 0 nothing",
        "read game",
        "trace on",
    ],
)
def test_a_spoilt_line_is_refused_and_changes_nothing(interpreter, line):
    lines = ["0 new shufflebowl Ann", "0 roll 4", "0 state", f"0 {line}", "0 state"]
    before, error, after = run_trace(interpreter, lines)
    assert error["line"] == 4 and before == after


def test_monitor_follows_the_card_and_the_switches(mid_game):
    with spawn("monitor", "--port", mid_game.port) as monitor:
        assert "Zoë, frame 2, shot 1" in read_until(monitor, "7   8   9  10")
        mid_game.table("pin 8 0")
        read_until(monitor, "7   .   9  10")
        read_until(monitor, "Zoë, frame 2, shot 2")
        monitor.send_signal(signal.SIGINT)
        monitor.communicate(timeout=60)
    assert monitor.returncode == 0
