"""Erasing a name, and striking a game out."""

import asyncio
import json
import threading

import pytest

from scorekeeper import Refused
from shufflebowl.club import backups
from shufflebowl.club.backups import copy_archive
from shufflebowl.web.club import caretaker
from support.web import eventually

ROSTER = "team,player,average\nLions,Ann,150\nRats,Rudeword,100\n"


def erase(evening, name, **fields):
    evening.send("/organiser/erase", name=name, anyway="yes", **fields)


def let_console_finish(evening):
    def has_finished():
        evening.cable.wait(1000)
        evening.catch_up()
        owed = "SELECT 1 FROM erasures WHERE is_owed UNION SELECT 1 FROM games WHERE strike_is_owed"
        return not evening.cable.state()["pending"] and not evening.rows(owed)

    eventually(has_finished)


def on_the_computer(evening):
    pages = ["/api/games", "/games", "/games/1", "/players", "/leagues/1", "/matches/1", "/waiting"]
    shown = [str(evening.page(path)) for path in [*pages, "/slides/tonight", "/organiser"]]
    files = [*evening.folder.glob("archive.*"), *evening.folder.glob("backups/archive-*")]
    stored = [path.read_bytes().decode("latin-1") for path in files]
    return " ".join([*shown, *stored, evening.organiser.scene()]).lower()


def on_the_console(evening):
    return (repr(evening.cable.files.contents) + json.dumps(evening.cable.state())).lower()


@pytest.mark.parametrize("is_away", [False, True])
def test_a_person_is_gone_from_everywhere_and_their_results_stay(evening, is_away):
    evening.add_league(ROSTER)
    evening.start_match()
    evening.play(50, 60)
    evening.say("fix 2 1 9 0")
    evening.friendly(RUDEWORD=70)
    evening.send("/waiting", names="Cy, rudeword")
    assert "rudeword" in on_the_console(evening)
    if is_away:
        evening.cable.is_plugged = False
        eventually(lambda: evening.organiser.get("/api/state")[0] == 503)
        evening.friendly(Rudeword=80)
    status, answer = evening.organiser.post("/organiser/erase", name="rudeword")
    assert (status, "Former player" in answer["error"]) == (409, True)
    erase(evening, "rudeword")
    assert "rudeword" not in on_the_computer(evening)
    assert "still hold it" in evening.page("/organiser/backups?erased")
    if is_away:
        evening.stop()
        evening.cable.is_plugged = True
        evening.start()
    let_console_finish(evening)
    assert "rudeword" not in on_the_computer(evening) + on_the_console(evening)
    assert evening.filed()[1, "Former player"] == (63, 90)
    assert evening.results()[1:] == [{"Former player": 70}] + [{"Former player": 80}] * is_away
    evening.friendly(Rudeword=10)  # A newcomer.
    assert evening.rows("SELECT count(*) FROM cards WHERE name = 'Rudeword' AND person > 2") == [
        (1,)
    ]


def test_a_team_plays_on_after_one_of_its_players_is_erased(evening):
    evening.add_league(ROSTER + "Rats,Cy,110\nLions,Dee,120\n")
    evening.start_match()
    erase(evening, "Rudeword")
    let_console_finish(evening)
    evening.play(10, 20, 30, 40)
    assert evening.filed()[1, "Former player"] == (20, 90)
    evening.start_match(2)


def test_an_old_name_goes_without_its_person(evening):
    evening.friendly(Rudeword=70)
    evening.send("/organiser/merge", name="Rudeword", into="Dave", anyway="yes")
    erase(evening, "Rudeword")
    let_console_finish(evening)
    assert evening.results() == [{"Dave": 70}]
    assert "rudeword" not in on_the_computer(evening) + on_the_console(evening)


def test_an_offensive_name_is_refused_even_by_another_console(evening):
    evening.friendly(Rudeword=70)
    erase(evening, "Rudeword", offensive="yes")
    let_console_finish(evening)
    assert "not allowed" in evening.organiser.post("/waiting", names="RudeWord")[1]["error"]
    assert (
        evening.organiser.post("/knockouts", name="Cup", names="A,B,Rudeword", frames=3)[0] == 422
    )
    with pytest.raises(Refused):
        evening.say("new dice Rudeword")
    evening.cable.plug({})
    evening.cable.say("new dice Rudeword")
    eventually(lambda: evening.cable.state()["players"][0]["name"] == "Former player")
    evening.send("/organiser/allow", name="rudeword")
    evening.friendly(Rudeword=5)
    assert evening.results()[-1] == {"Rudeword": 5}


def test_a_restored_backup_does_not_bring_a_name_back(evening):
    evening.friendly(Rudeword=70)
    copy = evening.organiser.download("/organiser/backups/now")
    erase(evening, "Rudeword")
    let_console_finish(evening)
    assert evening.organiser.upload("/organiser/restore", copy)[0] == 303
    assert evening.results() == [{"Former player": 70}]
    assert "rudeword" not in on_the_computer(evening)


def test_a_struck_game_leaves_every_record_and_can_be_put_back(evening):
    evening.add_league()
    evening.friendly(Ann=40)
    evening.start_match()
    evening.play(177, 60)
    assert "177" in evening.page("/slides/tonight")
    assert "keyed in" in evening.page("/slides/tonight")
    evening.send("/games/2/strike")
    let_console_finish(evening)
    assert (evening.results(), evening.filed()) == ([{"Ann": 40}], {})
    assert "177" not in evening.page("/slides/tonight") + evening.page("/players/1")
    eventually(
        lambda: [each["total"] for each in json.loads(evening.organiser.scene())["highs"]] == [40]
    )
    evening.send("/games/2/put-back")
    let_console_finish(evening)
    assert [each["total"] for each in evening.cable.ask("highs")["highs"]] == [177, 60, 40]
    evening.send("/games/2/file")
    assert evening.filed()[1, "Ann"] == (177, 45)


@pytest.mark.parametrize("is_last_game", [False, True])
def test_an_old_backup_of_the_console_does_not_bring_a_name_back(evening, is_last_game):
    evening.friendly(Rudeword=70, Worse=60)
    if not is_last_game:
        evening.friendly(Ann=40)
    backup = dict(evening.cable.files.contents)
    erase(evening, "Rudeword")
    let_console_finish(evening)
    erase(evening, "Worse", offensive="yes")  # Which is erased on sight, and changes the game.
    let_console_finish(evening)
    evening.cable.plug(backup)
    eventually(lambda: evening.cable.wait(1000) or "rudeword" not in on_the_console(evening))
    let_console_finish(evening)
    assert "rudeword" not in on_the_computer(evening) + on_the_console(evening)
    assert [each["total"] for each in evening.organiser.games()[0]["players"]] == [70, 60]


@pytest.mark.parametrize("shots", [3, 20])
def test_a_newcomer_who_played_while_the_computer_was_off_keeps_an_erased_name(evening, shots):
    evening.friendly(Dave=70)
    erase(evening, "Dave")
    let_console_finish(evening)
    evening.stop()
    evening.say("new shufflebowl Dave", *["roll 1"] * shots)
    for _ in range(2):
        evening.start()
        let_console_finish(evening)
        evening.stop()
    assert evening.cable.state()["players"][0]["name"] == "Dave"


def test_an_old_backup_of_the_console_does_not_bring_a_struck_game_back(evening):
    def highs():
        return [each["total"] for each in json.loads(evening.organiser.scene())["highs"]]

    evening.friendly(Ann=177)
    evening.friendly(Ann=40)
    backup = dict(evening.cable.files.contents)
    evening.send("/games/1/strike")
    let_console_finish(evening)
    evening.stop()
    evening.cable.plug(backup)
    evening.start()
    let_console_finish(evening)
    eventually(lambda: highs() == [40])


def test_a_team_of_that_name_goes_too_and_longer_titles_are_pointed_out(evening):
    evening.add_league("team,player\nAnn,Ann\nRudeword,Rudeword\n")
    evening.send("/knockouts", name="Ann's Cup", names="Ann\nBob\nCy", frames=3)
    assert "Ann's Cup" in evening.organiser.post("/organiser/erase", name="ann")[1]["error"]
    erase(evening, "Rudeword")
    assert "rudeword" not in on_the_computer(evening)


def test_a_copy_that_was_under_way_does_not_keep_the_name(evening, monkeypatch):
    def copy_slowly(folder, target):
        copy_archive(folder, target)
        has_copied.set()
        eventually(has_asked_again.is_set)

    async def ask_again(self):
        asyncio.get_running_loop().call_soon(has_asked_again.set)
        await back_up_now(self)

    has_copied, has_asked_again = threading.Event(), threading.Event()
    back_up_now = caretaker.Caretaker.back_up_now
    monkeypatch.setattr(caretaker.Caretaker, "back_up_now", ask_again)
    monkeypatch.setattr(caretaker, "REST_S_PER_BYTE", 1)
    monkeypatch.setattr(backups, "copy_archive", copy_slowly)
    evening.add_league(ROSTER)
    eventually(has_copied.is_set)
    erase(evening, "Rudeword")
    assert "rudeword" not in on_the_computer(evening)


def test_an_offensive_word_goes_from_every_title_and_a_knock_out_can_be_renamed(evening):
    evening.send("/leagues", name="Rude-word Winter", roster="The RUDE-WORD XI,Ann\nRats,Bob")
    evening.send("/knockouts", name="Rude-word's Cup", names="Ann\nBob\nCy", frames=10)
    evening.send("/knockouts/1/start", seeds="2v3", anyway="yes")
    erase(evening, "Rude-word", offensive="yes")
    assert "rude-word" not in on_the_computer(evening)
    evening.send("/knockouts/1/rename", name="Spring Cup")
    evening.play(50, 60)
    assert "Spring Cup" in evening.page("/games/1")  # The game under way still counts for it.
