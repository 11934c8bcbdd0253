"""Files that any version wrote must open for ever. Add a sample for each version; change none."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from scorekeeper.games.dice_play import describe
from scorekeeper.storage.files import FlashFiles
from scorekeeper.storage.packing import VERSIONS, family_of, seal
from scorekeeper.storage.upgrades import STEPS
from shufflebowl.device.backups import read_backup
from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace
from support.stored import Pub

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = json.loads((SAMPLES / "version-1.json").read_text())
FILES = {name: bytes.fromhex(text) for name, text in SAMPLE.items()}


@pytest.fixture
def pub():
    pub = Pub(FILES)
    yield pub
    assert not pub.notices


def test_the_saved_game(pub):
    game, zoe = pub.game, pub.game.players[1]
    assert (game.serial, game.kind, game.frame_count) == (3, "gutterball13", 3)
    assert (zoe.name, zoe.strike_at, zoe.handicap, zoe.team) == ("Zoë", 9, 30, 2)
    assert (game.series_length, zoe.earlier_totals) == (3, [21])
    assert (describe(game)["faces"], describe(game)["open"]) == (["6", "6"], True)
    assert (game.card(0).rolls, game.players[0].corrected) == ([4, 6], 1)
    assert pub.say("undo", "undo").game.card(0).rolls == [3]


def test_the_saved_game_on_both_interpreters(interpreter):
    game, memory = FILES["game"], Pub().console.scorer.deck.memory()
    lines = [
        f"0 file game {b64encode(game).decode()}",
        f"0 resume 0 1 {b64encode(memory).decode()}",
    ]
    (state,) = run_trace(interpreter, [*lines, "0 state"])
    assert [each["name"] for each in state["players"]] == ["Ann", "Zoë"]
    assert state["dice"]["faces"] == ["6", "6"]


def test_settings_and_counts(pub):
    assert pub.console.settings["volume"] == "1"
    assert seal("settings", [("volume", "1")]) == FILES["settings"]  # The manual's example.
    assert pub.records().counts() == (2, 2, 2)


def test_high_scores_and_regulars(pub):
    assert pub.highs() == [("Ann", 279, True)]
    assert pub.highs("gutterball13", frames=3, notap=9) == [("Zoë", 21, False)]
    regulars = pub.records().regulars()
    assert [(each.name, each.notap, each.handicap, each.results) for each in regulars] == [
        ("Zoë", 9, 30, ()),
        ("Ann", 10, 0, (("shufflebowl", 1, 279, 279, 11, 0),)),
    ]


def test_past_games(pub):
    first, second = pub.played()
    assert first.card(0).marks == ["9-", *"XXXXXXXX", "XXX"]
    assert (second.serial, second.card(0).splits) == (2, [0, 2, 4])


def test_a_corrected_rack(pub):
    (rack,) = corrected_racks(pub.files, pub.console.notify)
    assert rack.stretches[0].edges[::7] == [(7000, 0b1111111110), (7245, 0b1001000000)]
    assert rack.corrected.card(0).rolls == [9]


def test_flash_files_keep_the_same_promises_as_memory(tmp_path):
    files = FlashFiles(str(tmp_path / "data"))
    files.write("a", [b"o", b"ne"])
    files.append("a", [b"two"])
    files.rename("a", "b")
    assert (files.names(), files.part("b", 0, 9)) == (["b"], b"onetwo")
    assert (files.part("b", 4, 9), files.part("b", 7, 1)) == (b"wo", b"")
    assert files.part("b", 0, 1) == b"o"  # That leaves it open.
    files.write("b", [b"new"])
    assert files.part("b", 0, 1) == b"n"
    files.remove("b")
    assert FlashFiles(str(tmp_path / "data")).names() == []


def test_version_2():
    sample = json.loads((SAMPLES / "version-2.json").read_text())
    pub = Pub({name: bytes.fromhex(text) for name, text in sample.items()})
    state = pub.state()
    assert (state["team_names"][1], state["undo"]) == ("Red Lion", "adding Di")
    assert [team["series_total"] for team in state["teams"]] == [33, -63]
    assert [game.kind for game in pub.played()] == [
        *("shufflebowl", "knockoff", "shufflebowl", "lowball", "lowball")
    ]
    assert pub.highs(threesixnine=True) == [("Ann", 290, True)]
    assert pub.results()["Ann"] == [("shufflebowl", 1, 90, 90, 0, 0)]
    assert corrected_racks(pub.files, pub.console.notify)[0].corrected.card(0).rolls == [9]
    assert pub.say("undo", "undo").state()["series"] == {"game": 2, "of": 3}
    assert not pub.notices


def test_every_version_can_be_reached_by_upgrade_steps():
    for family, version in VERSIONS.items():
        assert len(STEPS.get(family, ())) == version - 1, family


def test_raising_one_files_version_touches_no_other(monkeypatch):
    monkeypatch.setitem(VERSIONS, "counts", 2)
    monkeypatch.setitem(STEPS, "counts", (lambda values: (next(values) + 100, *values),))
    pub = Pub(FILES)
    assert (pub.records().counts().resets, pub.game.serial, pub.notices) == (102, 3, "")


def files_of(sample):
    return {name: bytes.fromhex(text) for name, text in json.loads(sample.read_text()).items()}


@pytest.mark.parametrize("source", ["files", "backup"])
@pytest.mark.parametrize("piece_bytes", [9, 512])
def test_every_file_of_release_0_2(monkeypatch, source, piece_bytes):
    monkeypatch.setattr("scorekeeper.storage.files.PIECE_BYTES", piece_bytes)
    if source == "files":
        files = files_of(SAMPLES / "release-0.2.json")
    else:
        files = read_backup(SAMPLES / "backup-0.2.zip")
    assert {family_of(name) for name in files} == set(VERSIONS)
    pub = Pub(files)
    ann, zoe = pub.game.players
    assert (ann.seat, zoe.seat, zoe.handicap, pub.game.ticket) == (1, 2, 30, "")
    assert (pub.rolls(1), pub.rolls(2), pub.game.team_names[0]) == ([8, 2], [8], "Red Lion")
    assert [team["series_total"] for team in pub.state()["teams"]] == [34, 117]
    assert pub.highs() == [("Ann", 80, False), ("Zoë", 70, False)]
    assert pub.results()["Zoë"] == [("shufflebowl", 1, 70, 70, 0, 0)]
    assert [game.card(0).total for game in pub.played()] == [80, 70, 24]
    assert corrected_racks(pub.files, pub.console.notify)[0].corrected.card(1).rolls == [8]
    assert pub.console.settings["code"] == "4132" and pub.say("undo").rolls(2) == [9]
    assert not pub.notices


def test_a_trace_of_release_0_2(interpreter):
    """It ends with a lone pin, which is a close call, so the reading of that is left open."""
    lines = (SAMPLES / "trace-0.2.trace").read_bytes().splitlines()
    state, heard = run_trace(
        interpreter, [*lines[:-3], b"66860 state", lines[-3], b"72860 verdicts"]
    )
    assert [player["rolls"] for player in state["players"]] == [[8, 2], [8]]
    (verdict,) = heard["verdicts"]
    assert [8, 2] in (verdict["counts"], verdict["rival"])


def test_version_3():
    pub = Pub(files_of(SAMPLES / "version-3.json")).wait(100)
    game = pub.game
    assert (game.ticket, game.head_starts, pub.rolls()) == ("m7-a", [(2, 10, 5)], [8])
    assert [(each.name, each.seat) for each in game.players + game.leavers] == [
        *(("Bob", 2), ("Former player", 3), ("Ann", 1))
    ]
    assert [(each.struck, bool(each.ending)) for each in pub.played()] == [
        *((False, True), (True, True), (False, True), (False, True))
    ]
    assert pub.played()[-1].players[2].name == "Former player"  # That erasure was unfinished.
    scores = pub.records().high_scores("shufflebowl")
    assert [(each.name, each.score, each.keyed) for each in scores] == [
        *(("Former player", 90, True), ("Ann", 70, True))
    ]
    assert "not allowed" in pub.refusal("join Rude") and not pub.notices
    assert pub.say("redo").rolls() == [8, 2]


def test_version_4():
    pub = Pub(files_of(SAMPLES / "version-4.json"))
    assert pub.highs() == [("Zoë", 60, False), ("Ann", 50, False)]
    assert pub.highs(frames=3, notap=9) == [("Bob", 67, True)]
    assert all("not allowed" in pub.refusal(f"new dice {name}") for name in ("Rude", "Ruder"))
    assert not pub.notices
