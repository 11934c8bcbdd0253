"""A game counts for a match because it was started for it, and a finished result stands."""

import shutil

import pytest

from shufflebowl.club import backups, tickets
from shufflebowl.club.league.season import Season
from shufflebowl.club.tickets import Place
from support.evening import ROSTER
from support.web import eventually

TYPED = "SELECT * FROM typed_scores WHERE NOT is_replaced"
FIRST_GAME = {(1, "Ann"): (50, 45), (1, "Bob"): (60, 90)}


def test_a_friendly_stays_out_of_a_match_that_was_given_up(evening):
    evening.add_league()
    evening.start_match()
    evening.say("end")
    evening.stop()
    evening.start()
    evening.say("start team 1 1, team 2 2 : shufflebowl Ann, Bob")
    evening.play(50, 60)
    assert (evening.results(), evening.filed()) == ([{"Ann": 50, "Bob": 60}], {})


def test_a_knock_out_takes_only_its_own_games_even_off_the_tv(evening):
    evening.send("/knockouts", name="Cup", names="Ann\nBob\nCy", frames=10)
    first, second = eventually(lambda: evening.cable.state()["offer"])["names"]
    evening.friendly(**{first: 90, second: 10})
    assert evening.rows("SELECT game FROM bouts") == []
    evening.send("/knockouts/1/start", seeds="2v3", anyway="yes")
    evening.send("/knockouts/1/pause")
    evening.play(20, 30)
    assert evening.rows("SELECT game FROM bouts") == [(2,)]
    bout = {"knockout": 1, "first": 2, "second": 3}
    assert evening.organiser.post("/games/1/file", **bout)[0] == 409
    evening.send("/games/1/file", anyway="yes", **bout)
    assert evening.rows("SELECT game FROM bouts") == [(1,)]
    assert evening.organiser.post("/games/1/file", **bout | {"first": 1})[0] == 422


def test_nothing_done_at_the_console_afterwards_takes_a_result_away(evening):
    evening.add_league(games=1)
    evening.start_match()
    evening.play(50, 60)
    for line in ("rename 1 Yan", "rename 2 Zed", "rematch", "undo", "undo", "new dice Ann"):
        evening.say(line)
        assert (evening.results(), evening.filed()) == ([{"Ann": 50, "Bob": 60}], FIRST_GAME)
    assert "changed" not in evening.page("/games/1")


def test_every_version_is_kept_and_the_organisers_choice_holds(evening):
    evening.add_league()
    evening.start_match()
    evening.play(50, 60)
    evening.say("fix 1 1 9 0")
    assert evening.filed()[1, "Ann"] == (54, 45)
    assert "Version 2 of 2 stands" in evening.page("/games/1")
    assert "changed" in evening.page("/games")
    evening.send("/games/1/version", version=1)
    evening.stop()
    evening.start()
    assert evening.filed() == FIRST_GAME
    assert evening.organiser.post("/games/1/version", version=3)[0] == 422


def test_a_game_finished_twice_from_a_backup_is_kept_twice_and_either_can_count(evening):
    evening.add_league()
    evening.start_match()
    evening.say(*["roll 0"] * 39, "save")
    backup = dict(evening.cable.files.contents)
    evening.say("roll 1")
    evening.cable.plug(backup)
    evening.say("roll 2")
    assert evening.results() == [{"Ann": 0, "Bob": 1}, {"Ann": 0, "Bob": 2}]
    assert evening.filed()[1, "Bob"] == (2, 90)
    assert 'took the place of <a href="/games/1">' in evening.page("/games/2")
    evening.send("/games/1/file", anyway="yes")
    assert evening.filed()[1, "Bob"] == (1, 90)


def test_a_friendly_can_be_filed_by_hand_with_the_leagues_handicaps(evening):
    evening.add_league()
    evening.friendly(Bob=60, Cy=99, Ann=50)
    assert 'value="90"' in evening.page("/games/1?match=1")
    sides = {"side-0": 2, "handicap-0": 90, "side-1": 0, "side-2": 1, "handicap-2": 45}
    assert evening.organiser.post("/games/1/file", match=1, number=3, **sides)[0] == 422
    evening.send("/games/1/file", match=2, number=2, **sides)
    evening.send("/games/1/file", match=1, number=1, **sides)
    assert (evening.filed(1), evening.filed(2)) == (FIRST_GAME, {})
    evening.send("/games/1/unfile")
    assert evening.filed() == {}


def test_a_typed_result_is_not_overwritten_in_silence(evening):
    evening.add_league()
    evening.start_match()
    with evening.archive() as db, db:
        db.execute("""INSERT INTO typed_scores
                      (match, number, side, name, pins, handicap, attendance)
                      VALUES (1, 1, 1, 'Guest', 100, 0, 'played')""")
    evening.play(50, 60)
    assert (evening.filed(), "has been typed" in evening.notices()) == ({}, True)
    evening.send("/games/1/file", anyway="yes")
    assert (evening.filed(), evening.rows(TYPED)) == (FIRST_GAME, [])
    ((action,),) = evening.rows("SELECT max(id) FROM actions")
    evening.send(f"/actions/{action}/undo")
    assert (evening.filed(), evening.rows(TYPED.replace("*", "pins"))) == ({}, [(100,)])


def test_a_copy_from_before_a_match_files_it_again_with_its_absentee(evening, tmp_path):
    evening.add_league(ROSTER + "Rats,Cy,110\n")
    backups.copy_archive(evening.folder, tmp_path / "copy")
    with evening.archive() as db, db:
        places = [Place(1, 1, 45), Place(2, 2, 90), Place(2, 3, 81, absent_pins=100)]
        ticket = tickets.for_match(db, 1, [2], places)
    options = f"ticket {ticket}, team 1 1, team 2 2, handicap 1 45, handicap 2 90"
    evening.say(f"start {options} : shufflebowl Ann, Bob", "rename 1 Yan")
    evening.play(50, 60)
    wanted = {(2, "Ann"): (50, 45), (2, "Bob"): (60, 90), (2, "Cy"): (100, 81)}
    assert evening.filed() == wanted
    evening.stop()
    shutil.copy(tmp_path / "copy", evening.folder / "archive.sqlite")
    evening.start()
    assert evening.filed() == wanted


def test_a_ticket_from_another_archive_files_nothing(evening):
    evening.add_league()
    for ticket in ("m1.00000000.1.1-1.2-2", "k1.00000000.1-2", "anything"):
        evening.say(f"start ticket {ticket} : shufflebowl Ann, Bob")
        evening.play(50, 60)
    assert (evening.filed(), evening.notices().count("is not filed")) == ({}, 3)


def test_nobody_takes_the_table_while_its_last_shot_may_change(evening):
    cable, organiser = evening.cable, evening.organiser
    evening.add_league(games=1)
    evening.start_match()
    evening.say(*["roll 0"] * 39)
    evening.send("/waiting", names="Zed")
    code = next(line for line in cable.lines if line.startswith("code ")).split()[1]
    cable.wait(5000)
    cable.say("pin 1 0", "pin 2 0", "pin 3 0")
    cable.wait(450)
    evening.catch_up()
    assert organiser.state()["up"] is None
    tries = [
        organiser.post("/waiting/1/start"),
        organiser.post("/matches/2/start", anyway="yes"),
        organiser.post_json("/api/next/1", code=code),
        organiser.post_json("/api/command", code=code, line="rematch"),
        organiser.post_json("/api/command", code=code, line="new dice Zed"),
    ]
    assert ([status for status, _ in tries], evening.results()) == ([422] * 5, [])
    cable.say("pin 4 0")
    for _ in range(10):
        cable.wait(1000)
    evening.catch_up()
    assert evening.filed()[1, "Bob"] == (4, 90)
    assert organiser.post("/waiting/1/start")[0] == 422
    assert organiser.post_json("/api/next/1", code=code)[0] == 422
    assert organiser.post("/matches/2/start")[0] == 409
    cable.wait(30_000)
    evening.catch_up()
    evening.send("/waiting/1/start")


def test_a_typed_result_stands_again_when_the_game_that_replaced_it_goes(evening):
    evening.add_league()
    with evening.archive() as db, db:
        db.execute("""INSERT INTO typed_scores
                      (match, number, side, name, pins, handicap, attendance)
                      VALUES (1, 1, 1, 'Gus', 123, 0, 'played')""")
    typed = evening.rows(TYPED)
    sides = {"side-0": 1, "handicap-0": 45, "side-1": 2, "handicap-1": 90}
    for game in (1, 2):
        evening.friendly(Ann=50, Bob=60)
        evening.send(f"/games/{game}/file", match=1, number=1, anyway="yes", **sides)
    assert ("Gus" in evening.page("/games/1"), "Gus" in evening.page("/games/2")) == (False, True)
    evening.send("/games/2/unfile")
    assert (evening.filed(), evening.rows(TYPED)) == ({}, typed)
    ((action,),) = evening.rows("SELECT max(id) FROM actions")
    evening.send(f"/actions/{action}/undo")
    assert (evening.filed(), evening.rows(TYPED)) == (FIRST_GAME, [])
    evening.send("/games/2/strike")
    assert evening.rows(TYPED) == typed


def test_so_does_one_in_a_knock_out(evening):
    evening.send("/knockouts", name="Cup", names="Ann\nBob\nCy", frames=10)
    first, second = eventually(lambda: evening.cable.state()["offer"])["names"]
    evening.send("/knockouts/1/results", **{"2v3-first": 123, "2v3-second": 45})
    evening.friendly(**{first: 10, second: 90})
    evening.send("/games/1/file", anyway="yes", knockout=1, first=2, second=3)
    assert ("123" in evening.page("/games/1"), "123" in evening.page("/knockouts/1")) == (
        True,
        False,
    )
    evening.send("/games/1/unfile")
    assert evening.rows("SELECT game, first_score, second_score FROM bouts") == [(None, 123, 45)]


@pytest.mark.parametrize(
    "changes",
    [
        (["drop 1"], []),
        (["drop 1", "drop 3"], ["seat team 1, handicap 5 : Sam"]),
        (["drop 1"], ["seat team 1, handicap 45 : Ann"]),
        ([], ["drop 2"]),
    ],
)
def test_the_console_has_the_leagues_totals_whoever_goes_home(evening, changes):
    evening.add_league(ROSTER + "Lions,Cy,120\nLions,Di,90\nRats,Ed,130\nRats,Flo,\n", games=3)
    evening.start_match()
    for number, (after_game, before_game) in enumerate([((), ()), changes, ((), ())], 1):
        if number > 1:
            evening.say(*after_game, "rematch", *before_game, "save", "power")
        with evening.cable.lock:
            while evening.cable.state()["up"]:
                evening.cable.say("roll 4")
        evening.catch_up()
        with evening.archive() as db:
            result = Season(db, 1).matches[1].result
        assert [
            (team["total"], team["series_total"]) for team in evening.cable.state()["teams"]
        ] == [(result.totals[number, side], result.pins[side]) for side in (1, 2)]
