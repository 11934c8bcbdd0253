"""The evidence that `serve` keeps: its counts, its traces, and the pages that show them."""

import re
from base64 import b64decode
from contextlib import closing, suppress
from datetime import date
from random import Random

import pytest

from scorekeeper import Refused
from scorekeeper.console.question import Question
from scorekeeper.scoring.shot import make_shot
from shufflebowl.club.evidence import pins, store, transcript
from shufflebowl.club.evidence.figures import Counts, figures_of, total_of
from shufflebowl.lab.bench.bundle import judge_bundle
from shufflebowl.notation.script import Script
from shufflebowl.table.bundles import read_bundle, real_evening
from shufflebowl.table.evening import simulate_games
from shufflebowl.table.habits import draw_habits
from shufflebowl.table.lane import Build
from shufflebowl.table.physics.library import load_library
from shufflebowl.table.players import Players
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.micro.virtual_console import VirtualConsole
from shufflebowl.virtual.replay.trace import replay_lines
from support.evidence import Followed, bundle_of, rolls, zipped

PRESSES = [*["undo", "redo"] * 4, "miss", "foul", "roll 3", "standing 7", "fix 1 1 3 4", "join Cy"]
NO_GAME = {"file": "", "inputs": 1023, "memory": ""}


@pytest.fixture
def table(tmp_path):
    with closing(store.open_evidence(tmp_path)) as db:
        yield Followed(db)


def replayed(interpreter, trace):
    replay = replay_lines(interpreter, trace.encode().splitlines())
    assert replay.errors == []
    return rolls(replay.state)


@pytest.mark.parametrize("build", Build)
def test_a_simulated_evening_replays_as_the_table_scored_it(table, micropython, build):
    games = simulate_games(load_library("reference"), draw_habits(1003), 1003, build=build)
    players = Players(table, build)
    players.play(next(games))
    table.rest()
    finals = [replayed(micropython, trace) for trace in bundle_of(table.db).values()]
    assert finals[-1] == rolls(table.ask("state"))


def test_every_kind_of_correction_replays(table, micropython):
    with table.script() as script:
        script.say("start teams 2, teamname 1 Red Lion : shufflebowl Ann, Bob", "set code 4132")
        script.wait(5000).leave(7, 10).say("standing 4").leave(7).set_up()
        script.wait(5000).leave().press(5).wait(2000).say("miss").set_up()
        script.wait(5000).say("miss").wait(5000).leave(1, 2, 3).say("foul").set_up()
        script.say("roll 3", "undo", "fix 1 1 6 2", "join Cy", "rename 1 Annie", "skip")
        script.wait(5000).leave(5).leave(5).set_up().say("pass", "set disabled 9").wait(5000)
        script.leave(8).wait(5000)
    (trace,) = bundle_of(table.db).values()
    assert replayed(micropython, trace) == rolls(table.ask("state"))
    files = b"".join(map(b64decode, re.findall(r" file game (.*)", trace))).decode("latin-1")
    assert "Player 2" in files
    assert trace.count(" resume ") == 1
    assert not re.search(
        r"Ann|Bob|Cy\b|Red Lion|code|button", re.sub(r"\S{40,}", "", trace) + files
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["join Cy", "undo", "undo", "redo", "redo"],
        ["fix 1 1 7 2", "undo", "redo", "miss"],
        ["roll 1", *["roll 4"] * 10, "undo", "undo", "redo", "redo", "undo"],
    ],
)
def test_a_redo_replays(table, micropython, lines):
    with table.script() as script:
        script.say("start frames 3 : shufflebowl Ann, Bob").wait(5000).leave(7, 10)
        script.say(*["miss"] * lines[0].startswith("fix"), *lines).wait(5000)
    (trace,) = bundle_of(table.db).values()
    assert replayed(micropython, trace) == rolls(table.ask("state"))


@pytest.mark.parametrize("seed", range(20))
def test_random_play_and_presses_replay(table, seed):
    random, script = Random(seed), Script().say("start frames 5 : shufflebowl Ann, Bob").wait(5000)
    for _ in range(25):
        if random.random() < 0.4:
            script.say(random.choice(PRESSES)).wait(random.choice([700, 3000]))
        elif random.random() < 0.1:
            script.press(5)
        elif script.closed and random.random() < 0.7:
            standing = sorted(script.closed)
            script.shoot(*random.sample(standing, random.randint(1, len(standing))))
        else:
            script.set_up()
    for line in script.wait(3000).say("revision").lines:
        with suppress(Refused):
            table.play([line])
    table.rest()
    (trace,) = bundle_of(table.db).values()
    replay = VirtualConsole(MemoryFiles())
    replay.play(line for line in trace.splitlines() if not line.startswith("#"))
    replay.wait_until(table.now_ms)
    assert rolls(replay.ask("state")) == rolls(table.ask("state"))


def test_a_trace_lasts_until_its_last_verdict(table):
    events = [(table.number + 1, 0, "rack", {"game_id": 1, "player": 1, "frame": 1} | NO_GAME)]
    events.append((table.number + 2, 12_000, "verdict", {"shots": [4], "judged": 1}))
    transcript.take_in(table.db, events, None)
    (trace,) = bundle_of(table.db).values()
    assert trace.endswith("\n12000 state\n")


def test_counts_by_week_and_by_pin(table):
    with table.script() as script:
        script.new("Ann").wait(5000).leave(7, 10).say("standing 4").close(4).leave(4, 7).set_up()
        script.say("roll 3", "roll 4")
    table.night = "2027-01-11"
    with table.script() as script:
        script.wait(5000).leave(6).say("fix 1 3 10").set_up().say("foul")
    table.console.scorer.question = Question(table.console.scorer.game, 0, 1, [(3, 4), (3, 7)])
    with table.script() as script:
        script.wait(1000).say("revision", "answer 2")
    found = figures_of(table.db)
    assert found.total == Counts(shots=3, corrections=2, questions=1)
    assert found.weeks == {date(2027, 1, 4): Counts(2, 1, 0), date(2027, 1, 11): Counts(1, 1, 1)}
    assert (found.pins[4], found.pins[6], found.pins[7]) == ((2, 1, 0), (1, 1, 0), (1, 0, 0))


@pytest.mark.parametrize("mishap", ["bookmark lost", "power cut", "long absence"])
def test_a_gap_in_mid_rack_counts_no_shot_twice(table, micropython, mishap):
    with table.script() as script:
        script.new("Ann").wait(5000).leave(7, 10).wait(3000)
    if mishap == "power cut":
        table.play([f"{table.now_ms} power"])
    elif mishap == "bookmark lost":
        table.number = 0
    else:
        table.tell_unheard(*["gate 2 1", "gate 2 0"] * 260)
    with table.script() as script:
        script.wait(9000).leave(7).set_up().wait(5000).leave().set_up().wait(5000).leave(5)
    assert total_of(table.db).shots == 4
    assert replayed(micropython, [*bundle_of(table.db).values()][-1]) == [[8, 1, 10, 9]]


def test_the_clock_may_wrap_and_a_game_may_stand_for_a_week(table, micropython):
    table.wait_until(2**30 - 8000)
    with table.script() as script:
        script.new("Ann").wait(5000).leave(7, 10).wait(7 * 86_400_000).leave(7).set_up()
    (trace,) = bundle_of(table.db).values()
    assert replayed(micropython, trace) == [[8, 1]]


def test_a_switch_that_chatters_cannot_fill_a_rack(table, monkeypatch):
    monkeypatch.setattr(transcript, "MOST_LINES", 60)
    with table.script() as script:
        script.new("Ann").wait(5000).wobble(7, open_ms=5, times=200)
    assert len(store.load_rack(table.db, 1).lines) <= 60


def test_the_oldest_games_make_room(table, monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 1_000_000 + 40_000)
    for _ in range(40):
        with table.script() as script:
            script.new("Ann").wait(5000).leave(7).set_up().wait(5000)
    kept = [int(name[:6]) for name in bundle_of(table.db)]
    assert store.used_bytes(table.db) <= 40_000
    assert kept == list(range(kept[0], 41)) and 1 < kept[0] < 38


@pytest.mark.parametrize(
    ("fault", "words"),
    [(None, None), ("corrected", "5 of the last 5"), ("still", "not moved"), ("loose", "loose")],
)
def test_a_doubtful_switch_is_pointed_at(table, fault, words):
    for rack in range(24):
        with table.script() as script:
            script.say(*["new shufflebowl Ann"] * (rack % 8 == 0)).wait(5000)
            script.leave(*[4] * (fault == "still")).wait(3000)
            if fault == "corrected" and rack % 5 == 0:
                script.say("standing 4", "miss")
            script.set_up().wait(5000)
            if fault == "loose":
                script.wobble(4, open_ms=5, times=8)
    doubts = figures_of(table.db).doubts
    assert list(doubts) == ([4] if fault else []) and (not words or words in doubts[4])


@pytest.mark.parametrize(
    ("one", "other", "at_issue"),
    [
        ([make_shot(9, 64)], [10], 64),
        ([make_shot(8, 65), make_shot(1, 1)], [make_shot(8, 65)], 64),
        ([make_shot(8, 65)], [7], 0),
        ([10], [], 0),
    ],
)
def test_the_pins_at_issue(one, other, at_issue):
    assert pins.at_issue(one, other) == pins.at_issue(other, one) == at_issue


def test_both_readers_take_a_press_of_the_decks_button(table, micropython, tmp_path):
    with table.script() as script:
        script.new("Ann").leave().press(5).wait(3000).say("miss").set_up().leave(7).wait(3000)
    (tmp_path / "pub.zip").write_bytes(zipped(table.db))
    one_off = judge_bundle(tmp_path / "pub.zip", micropython).racks[0]
    assert (one_off.shown, one_off.truth) == ([[10]], [[9, 0]])
    (rack,) = real_evening(*next(read_bundle(tmp_path / "pub.zip"))).racks
    assert (rack.counts, rack.corrected) == ([9, 0], True)
