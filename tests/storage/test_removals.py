"""Erasing a name, striking a game, and the mark on a score that was keyed in."""

import json
from pathlib import Path

import pytest

from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace
from support.stored import Pub

RELEASE = json.loads((Path(__file__).parent / "samples" / "release-0.2.json").read_text())


def holders_of(pub, name):
    return [file for file, data in pub.files.contents.items() if name.encode() in data.lower()]


@pytest.fixture
def pub():
    """Zoë is in every kind of file, some of them as release 0.2 wrote them."""
    pub = Pub({name: bytes.fromhex(text) for name, text in RELEASE.items()})
    pub.solo("ZOË", 75).say("start teams 2, teamname 2 zoë : shufflebowl Ann, Zoë").roll(3)
    return pub.say("rematch", "offer 1 : dice Zoë")


def test_an_erased_name_is_nowhere_and_its_results_stay(pub):
    totals = [game.card(0).total for game in pub.played()]
    assert len(holders_of(pub, "zo")) == 5
    pub.say("erase zoË")
    assert holders_of(pub, "zo") == [] and "zo" not in json.dumps(pub.state()).lower()
    assert pub.state()["pending"] == 0 and not pub.power().notices
    assert [game.card(0).total for game in pub.played()] == totals
    assert [name for name, *_ in pub.highs()] == ["Ann", "Former player", "Former player"]
    assert sorted(pub.results()) == ["Ann", "Cy"]
    assert corrected_racks(pub.files, pub.console.notify)[0].corrected.card(1).rolls == [8]
    assert pub.say("undo").game.players[1].name == "Former player"


def test_an_erasure_is_finished_after_a_power_cut_at_any_point(pub):
    for steps in range(14):
        cut = Pub(pub.files.contents)
        cut.console.line("erase Zoë")
        assert cut.state()["pending"] == 1
        for _ in range(steps):
            cut.console.step(0)
        assert holders_of(cut.power().wait(0), "zo") == [] and len(cut.played()) == 4


def test_an_erasure_on_a_full_disk_says_so_and_goes_on_at_the_next_start(pub):
    pub.console.line("erase Zoë")
    pub.files.room = 0
    assert "past games are not changed" in pub.wait(0).notices and pub.state()["pending"]
    pub.files.room = None
    assert holders_of(pub.power().wait(0), "zo") == []


def test_the_high_score_of_a_game_that_is_not_yet_filed_stays_too():
    pub = Pub().solo("Rude", 80).say("erase Rude", "end")
    assert pub.highs() == [("Former player", 80, False)] and not pub.results()


@pytest.mark.parametrize(
    "line",
    [
        "new dice Ann, RUDE",
        "start teamname 1 Rude : dice Ann, Bob",
        "offer 1 : dice Rude",
        "join rude",
        "seat handicap 3 : Rude",
        "rename 1 Rude",
    ],
)
def test_a_refused_name_cannot_come_back_until_it_is_allowed(line):
    pub = Pub().solo("Rude", 9).say("new dice Ann", "refuse Rude").power()
    assert "not allowed" in pub.refusal(line) and holders_of(pub, "rude") == []
    pub.say("allow RUDE", line)


@pytest.mark.parametrize("name", ["", "Player 2", "former player", "Team 1", "a,b"])
def test_only_a_name_can_be_erased(name):
    assert "name" in Pub().refusal("erase " + name)


@pytest.mark.parametrize("games_since", [0, 1, 2])
def test_a_struck_game_leaves_the_records_once_and_can_come_back(games_since):
    pub = Pub().solo("Ann", 50).solo("Ann", 60).solo("Ann", 90)
    strike = f"strike {pub.game.id} {pub.game.serial}"
    for _ in range(games_since):
        pub.solo("Bob", 9)
    pub.say(strike, strike, "end").power().say(strike)
    assert [score for name, score, _ in pub.highs() if name == "Ann"] == [60, 50]
    assert pub.results()["Ann"] == [("shufflebowl", 2, 110, 60, 0, 0)]
    assert [game.struck for game in pub.played()[:3]] == [False, False, True]
    pub.say("un" + strike, strike, "un" + strike).power().say("un" + strike)
    assert [score for name, score, _ in pub.highs() if name == "Ann"] == [90, 60, 50]
    assert pub.results()["Ann"] == [("shufflebowl", 3, 200, 90, 0, 0)]


def test_a_game_of_release_0_2_is_struck_but_not_for_another_consoles(pub):
    first = pub.played()[0]
    assert pub.say(f"strike {first.id + 1} 1").highs()[0] == ("Ann", 80, False)
    assert pub.say(f"strike {first.id} 1").highs()[0] == ("ZOË", 75, False)
    assert pub.results()["Ann"] == []


def test_only_a_score_with_keyed_pins_is_marked():
    pub = Pub().say("start frames 3 : shufflebowl Ann").roll(9).say("undo").wait(5000)
    for _ in range(5):
        pub.leave().set_up()
    pub.say("start frames 3 : shufflebowl Bob").roll(1, 0, 0, 0, 0, 0).say("end").power()
    highs = pub.ask("highs shufflebowl 3 10")["highs"]
    assert [(each["name"], each["keyed"]) for each in highs] == [("Ann", False), ("Bob", True)]
    assert [game.players[0].keyed for game in pub.played()] == [False, True]


def test_on_both_interpreters(interpreter):
    game = ["new shufflebowl Zoë, Bob"] + ["roll 4"] * 40
    lines = [f"0 {line}" for line in [*game * 25, "state", "refuse ZOË", "join Zoë"]]
    state, refusal = run_trace(interpreter, lines)
    lines += ["0 end", f"0 strike {state['game_id']} 25", "9000 highs", "9000 regulars"]
    *_, highs, regulars = run_trace(interpreter, lines)
    assert "not allowed" in refusal["error"]
    assert {each["name"] for each in highs["highs"]} == {"Former player", "Bob"}
    assert [(each["name"], each["games"]) for each in regulars["regulars"]] == [("Bob", 24)]


def test_filing_never_waits_for_a_long_removal():
    pub = Pub().solo("Ann", 50).solo("Bob", 60).solo("Cy", 70)
    store = pub.console.store
    pub.console.line("erase Ann")
    store.do_a_chore()
    store.do_a_chore()
    pub.console.line("end")
    pub.console.save()
    assert not store.saved.waiting and store.pending_removals() == 1
