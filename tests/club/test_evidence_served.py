"""The whole loop: a table, `serve`, its pages, `accuracy`, and the readers of the bundle."""

import json
import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

from shufflebowl.club import people
from shufflebowl.club.database import open_database
from shufflebowl.club.evidence import store
from shufflebowl.club.password import set_password
from shufflebowl.device.link import LendingLink
from shufflebowl.lab.bench.bundle import judge_bundle
from shufflebowl.notation.script import Script
from shufflebowl.table.bundles import read_bundle, real_evening
from shufflebowl.table.evening import simulate_games
from shufflebowl.table.habits import CAREFUL
from shufflebowl.table.lane import Build
from shufflebowl.table.physics.library import load_library
from shufflebowl.table.players import Players
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.micro.virtual_console import VirtualConsole
from shufflebowl.web.club import evidence_keeper, evidence_pages
from support.club import Visitor, serving
from support.evidence import rolls, unzipped
from support.field import data_after, in_data
from support.web import PATIENCE_S, eventually

SAMPLE = Path(__file__).parent / "samples" / "evidence-1.sqlite"


class Table:
    """A console on a virtual clock, which waits for `serve` as one in real time need not."""

    def __init__(self):
        self._console = VirtualConsole(MemoryFiles())
        self._lock = threading.Condition()
        self._unheard = 0

    def connect(self):
        return self

    def ask(self, line):
        with self._lock:
            reply = self._console.ask(line)
            if reply and reply.get("events") == []:
                self._unheard = 0
                self._lock.notify_all()
            return reply

    tell = ask

    def close(self):
        pass

    def wait_until(self, at_ms):
        with self._lock:
            self._console.wait_until(at_ms)

    def play(self, trace):
        for line in trace:
            with self._lock:
                self._console.play([line])
                self._unheard += 1
            if self._unheard > 150:
                self.wait_for_serve()

    def wait_for_serve(self):
        with self._lock:
            self._unheard += 1
            assert self._lock.wait_for(lambda: not self._unheard, PATIENCE_S)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(evidence_keeper, "POLL_S", 0.01)
    monkeypatch.chdir(tmp_path)
    with closing(open_database(tmp_path / "pub")) as db, db:
        set_password(db, "skittles")
    return tmp_path / "pub"


def counts(run, folder):
    return json.loads(run("accuracy", "--json", "--data", folder).text)


def a_dispute(table):
    table.wait_for_serve()
    script = Script().new("Ann, Bob").leave(7, 10).say("standing 4").close(4).leave(7).set_up()
    table.play(script.leave().set_up().wait(5000).say("revision").lines)
    table.wait_for_serve()


def test_the_counts_of_a_simulated_game_are_the_simulators_own(run, folder, micropython):
    table, games = Table(), simulate_games(load_library("reference"), CAREFUL, 7, build=Build.GATE)
    with serving(table, folder):
        table.wait_for_serve()
        players = Players(table, Build.GATE)
        players.play(turns := next(games))
        table.wait_until(turns[-1].end_ms + 10_000)
    tally = players.tally
    assert counts(run, folder) == {
        "shots": tally.shots,
        "corrections": 0,
        "questions": tally.questions,
    }
    assert (tally.wrong, tally.presses) == (0, 0)
    run("accuracy", "--bundle", folder / "pub.zip", "--data", folder)
    assert judge_bundle(folder / "pub.zip", micropython).tally.shots == tally.shots
    ((name, text),) = read_bundle(folder / "pub.zip")
    labels = [count for rack in real_evening(name, text).racks for count in rack.counts]
    assert len(labels) > 10 and labels == [len(each.shot.fallen) for each in turns[: len(labels)]]


def test_a_shot_on_the_virtual_board_reaches_the_bundle(run, folder, start_board, built_firmware):
    board = start_board(built_firmware | in_data(data_after("new shufflebowl Ann")))
    board.connect = lambda: LendingLink(board.port)
    with serving(board, folder) as address:
        for pin in (1, 2, 3):
            board.table(f"pin {pin} 0")
        eventually(lambda: "The table counted 3" in Visitor(address).get("/why")[1])
    assert counts(run, folder) == {"shots": 1, "corrections": 0, "questions": 0}
    run("accuracy", "--bundle", "pub.zip", "--data", folder)
    ((name, text),) = read_bundle(Path("pub.zip"))
    Path(name).write_text(text)
    assert rolls(json.loads(run("replay", name, "--json").text)) == [[3]]


def test_why_explains_one_frame_and_is_rationed(folder, monkeypatch):
    monkeypatch.setattr(evidence_pages, "REPLAYS_A_MINUTE", 1)
    with serving(table := Table(), folder) as address:
        a_dispute(table)
        phone = Visitor(address)
        eventually(lambda: "Bob, frame 1" in phone.get("/why")[1])
        status, page = phone.get("/why/1")
        assert status == 200 and "Ann, frame 1" in page and "Told: standing 4" in page
        assert "It counts 8." in page and "It counts 10." not in page
        assert phone.download("/why/2/plot.png").startswith(b"\x89PNG")
        assert [phone.get(f"/why/{rack}")[0] for rack in (2, 3, 99)] == [200, 429, 404]


def test_only_the_organiser_sees_the_figures_and_no_name_is_kept(folder):
    with serving(table := Table(), folder) as address:
        a_dispute(table)
        visitor = Visitor(address)
        pages = ("/organiser/accuracy", "/organiser/accuracy.png", "/organiser/evidence.zip")
        assert {visitor.get(page)[0] for page in pages} == {303}
        visitor.post("/organiser/sign-in", password="skittles")
        eventually(lambda: "<dt>Shots</dt><dd>3</dd>" in visitor.get(pages[0])[1])
        assert "<dt>Corrections</dt><dd>1</dd>" in visitor.get("/organiser")[1]
        assert visitor.download(pages[1]).startswith(b"\x89PNG")
        (trace,) = unzipped(visitor.download(pages[2])).values()
    assert " standing 4\n" in trace and "Ann" not in trace
    assert b"Ann" not in (folder / store.FILE_NAME).read_bytes()


def test_what_was_played_while_serve_restarted_is_kept_once(run, folder):
    with serving(table := Table(), folder):
        a_dispute(table)
    table.play(Script(100_000).leave(5).wait(5000).say("revision").lines)
    with serving(table, folder):
        pass
    assert counts(run, folder) == {"shots": 4, "corrections": 1, "questions": 0}


def test_a_damaged_file_is_set_aside(run, folder):
    (folder / store.FILE_NAME).write_bytes(spoilt := SAMPLE.read_bytes()[:4096] + bytes(16384))
    assert "sets it aside" in run("accuracy", "--data", folder).text
    with serving(table := Table(), folder):
        a_dispute(table)
    assert counts(run, folder)["shots"] == 3 and (folder / store.SET_ASIDE).read_bytes() == spoilt


@pytest.mark.parametrize("mishap", ["damaged", "new computer"])
def test_the_evidence_comes_back_from_its_backup(run, folder, tmp_path, mishap):
    shutil.copy(SAMPLE, folder / store.FILE_NAME)
    with closing(open_database(folder)) as db, db:
        people.find_or_add(db, "Ann")
    (stick := tmp_path / "stick").mkdir()
    with serving(Table(), folder, stick):
        eventually(lambda: list(stick.glob("evidence-*")))
    if mishap == "damaged":
        (folder / store.FILE_NAME).write_bytes(b"rubbish" * 999)
    else:
        shutil.rmtree(folder)
    with serving(table := Table(), folder, stick):
        a_dispute(table)
    assert counts(run, folder) == {"shots": 6, "corrections": 2, "questions": 0}


def test_evidence_of_version_1_opens_and_both_readers_take_its_bundle(run, folder, micropython):
    shutil.copy(SAMPLE, folder / store.FILE_NAME)
    assert counts(run, folder) == {"shots": 3, "corrections": 1, "questions": 0}
    assert "4 Jan 2027" in run("accuracy", "--data", folder, "--plot", "weeks.png").text
    run("accuracy", "--bundle", "pub.zip", "--data", folder)
    (rack,) = judge_bundle(Path("pub.zip"), micropython).racks
    assert (rack.shown, rack.truth) == ([[8], []], [[7], []])
    racks = real_evening(*next(read_bundle(Path("pub.zip")))).racks
    assert [(rack.counts, rack.corrected) for rack in racks] == [([7, 2], True), ([10], False)]
    assert "not a bundle" in run("accuracy", "--bundle", "weeks.png", "--data", folder).text
