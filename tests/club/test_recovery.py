"""Damage, backups, and going back to one."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from shufflebowl import Failure
from shufflebowl.club import backups, notices, people, recovery
from shufflebowl.club.database import FILE_NAME
from shufflebowl.web.club import caretaker, club
from shufflebowl.web.club.caretaker import REST_S_PER_BYTE
from support.club import Visitor, serving
from support.evening import Evening
from support.web import eventually

PAGE = 4096
FILED = {(1, "Ann"): (50, 45), (1, "Bob"): (60, 90)}


@pytest.fixture(autouse=True)
def quick_chores(monkeypatch):
    monkeypatch.setattr(club, "LOOK_AGAIN_S", 0.05)
    monkeypatch.setattr(caretaker, "REST_S_PER_BYTE", 1)  # So the day's first copy falls behind.


def empty(path):
    path.write_bytes(b"")


def zero_page(path, number=3):
    with path.open("rb+") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def play_a_match_after_the_backup(evening):
    evening.add_league()
    eventually(lambda: list(evening.folder.glob("backups/latest.txt")))
    evening.start_match()
    evening.play(50, 60)


def back_up(folder, name, day):
    with closing(recovery.open_or_mend(folder)) as db, db:
        people.find_or_add(db, name)
    kept = backups.Backups.beside(folder)
    kept.folder.mkdir(exist_ok=True)
    kept.save_archive(folder, day)
    return kept.path(backups.ARCHIVE, day)


def names_after_mending(folder):
    with closing(recovery.open_or_mend(folder)) as db:
        assert "damaged, empty or missing" in notices.listed(db)[-1]
        return [name for (name,) in db.execute("SELECT name FROM people")]


@pytest.mark.parametrize("damage", [empty, zero_page])
@pytest.mark.parametrize("while_running", [False, True])
def test_a_damaged_archive_mends_itself(evening, damage, while_running):
    play_a_match_after_the_backup(evening)
    if while_running:
        evening.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        damage(evening.folder / FILE_NAME)
    else:
        evening.stop()
        damage(evening.folder / FILE_NAME)
        evening.start()
    eventually(lambda: "has taken its place" in evening.notices())
    assert (evening.results(), evening.filed()) == ([{"Ann": 50, "Bob": 60}], FILED)
    assert "is missing" in evening.page("/organiser")
    assert (evening.folder / "damaged" / "archive-1.sqlite").exists()


def test_the_loss_of_any_one_page_is_noticed(tmp_path):
    back_up(tmp_path, "Ann", None)
    whole = (tmp_path / FILE_NAME).read_bytes()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        (unused,) = db.execute("PRAGMA freelist_count").fetchone()
    unnoticed = 0
    for number in range(len(whole) // PAGE):
        (tmp_path / "copy").write_bytes(whole)
        zero_page(tmp_path / "copy", number)
        unnoticed += recovery.is_sound(tmp_path / "copy")
    assert unnoticed <= unused


def test_the_latest_good_backup_is_taken_whatever_the_dates_say(tmp_path):
    back_up(tmp_path, "Ann", date(2030, 1, 1))
    back_up(tmp_path, "Bob", date(2027, 1, 1))
    latest = back_up(tmp_path, "Cy", date(2027, 1, 2))
    (tmp_path / FILE_NAME).unlink()
    assert names_after_mending(tmp_path) == ["Ann", "Bob", "Cy"]
    zero_page(latest)
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 100)
    assert names_after_mending(tmp_path) == ["Ann", "Bob"]
    assert (tmp_path / "damaged" / "archive-1.sqlite").read_bytes() == b"rubbish" * 100
    shutil.rmtree(tmp_path / "backups")
    empty(tmp_path / FILE_NAME)
    assert names_after_mending(tmp_path) == []


def test_an_empty_archive_is_never_backed_up(tmp_path):
    copy = back_up(tmp_path, "Ann", None)
    empty(tmp_path / FILE_NAME)
    with pytest.raises(sqlite3.DatabaseError):
        backups.Backups.beside(tmp_path).save_archive(tmp_path, None)
    assert b"Ann" in copy.read_bytes()


def test_a_second_serve_is_refused(evening):
    with pytest.raises(Failure, match="Another `shufflebowl serve`"):
        recovery.claim_folder(evening.folder)
    evening.stop()
    recovery.claim_folder(evening.folder).release()


def test_a_downloaded_backup_can_be_restored_and_that_undone(evening):
    evening.add_league()
    copy = evening.organiser.download("/organiser/backups/now")
    assert Visitor(evening.address).get("/organiser/backups/now")[0] == 303
    evening.start_match()
    evening.play(50, 60)
    evening.send("/knockouts", name="Cup", names="Ann\nBob\nCy", frames=3)
    for wrong in (b"team,player\n", copy[:-PAGE], copy[:PAGE] + bytes(PAGE) + copy[2 * PAGE :]):
        assert (
            "Nothing was changed"
            in evening.organiser.upload("/organiser/restore", wrong)[1]["error"]
        )
    assert evening.organiser.upload("/organiser/restore", copy)[0] == 303
    assert "was restored" in evening.notices()
    assert (evening.filed(), evening.rows("SELECT name FROM knockouts")) == (FILED, [])
    assert evening.organiser.upload("/organiser/restore", copy)[0] == 303  # A second mistake.
    assert evening.notices().count("was restored") == 1
    (console,) = eventually(lambda: list(evening.folder.glob("backups/console-*")))
    refusal = evening.organiser.upload("/organiser/restore", console.read_bytes())[1]["error"]
    assert "shufflebowl restore" in refusal
    (first,) = evening.folder.glob("backups/*-before-restore-1.sqlite")
    evening.send("/organiser/restore", name=first.name)
    assert evening.rows("SELECT name FROM knockouts") == [("Cup",)]
    assert evening.organiser.post("/organiser/restore", name=f"../{FILE_NAME}")[0] == 404


def test_backups_that_cannot_be_written_hold_up_no_result(evening):
    (evening.folder / "backups").touch()
    evening.friendly(Ann=50)
    eventually(lambda: "Backups cannot be written" in evening.notices())
    evening.cable.say("start frames 3 : shufflebowl Bob", *["roll 10"] * 5)
    eventually(lambda: len(evening.rows("SELECT * FROM games")) == 2)
    assert "not keeping up" not in evening.notices()
    (evening.folder / "backups").unlink()
    eventually(lambda: not evening.notices())


def test_a_stick_gets_the_backups_and_gives_them_to_a_new_computer(tmp_path):
    stick = tmp_path / "stick"
    evening = Evening(tmp_path / "old", stick)
    evening.start()
    try:
        play_a_match_after_the_backup(evening)
        eventually(lambda: "stick is in" in evening.notices())
        stick.mkdir()
        eventually(lambda: list(stick.glob("console-*")) and not evening.notices())
    finally:
        evening.stop()
    with serving(evening.cable, tmp_path / "new", stick) as address:
        assert "Winter" in Visitor(address).get("/competitions")[1]


@pytest.mark.parametrize("stick_is_late", [False, True])
def test_a_new_computer_with_a_password_loses_nothing_on_the_stick(tmp_path, stick_is_late):
    stick, pocket = tmp_path / "stick", tmp_path / "pocket"
    stick.mkdir()
    back_up(tmp_path / "old", "Ann", date.today())
    backups.Backups(stick).copy_from(backups.Backups.beside(tmp_path / "old"))
    if stick_is_late:
        stick.rename(pocket)
    new = Evening(tmp_path / "new", stick)
    new.start()
    try:
        new.friendly(Bob=50)
        if stick_is_late:
            pocket.rename(stick)
            eventually(lambda: "an earlier archive" in new.notices())
            (spare,) = stick.glob("archive-*-earlier-*")
            assert spare.name in new.notices()
            new.send("/organiser/restore", name=spare.name)
        else:
            assert "started from the stick" in new.notices()
        assert new.results() == [{"Bob": 50}]
        new.send("/organiser/erase", name="Nobody", anyway="yes")  # Which renews today's copies.
        assert new.rows("SELECT name FROM people") == [("Ann",), ("Bob",)]
        assert len(list(stick.glob("archive-*"))) == 1 + stick_is_late
    finally:
        new.stop()


def test_a_spare_copy_outlasts_the_daily_ones_but_not_the_year(tmp_path):
    kept = backups.Backups.beside(tmp_path)
    back_up(tmp_path, "Ann", date(2027, 1, 9))
    kept.save_spare(tmp_path, backups.BEFORE_RESTORE)
    for month in range(2, 13):
        kept.save_archive(tmp_path, date(2027, month, 1))
    assert kept.listed(backups.ARCHIVE)[-1].name == "archive-2027-01-09-before-restore-1.sqlite"
    kept.save_archive(tmp_path, date(2028, 1, 1))
    assert not list(kept.folder.glob("*2027-01-*"))


def test_a_small_archive_loses_nothing_that_was_typed_a_moment_ago(evening, monkeypatch):
    monkeypatch.setattr(caretaker, "REST_S_PER_BYTE", REST_S_PER_BYTE)
    evening.add_league()
    (copy,) = eventually(lambda: list(evening.folder.glob("backups/archive-*")))
    evening.send("/knockouts", name="Quaich", names="Ann\nBob\nCy", frames=3)
    eventually(lambda: b"Quaich" in copy.read_bytes())
    evening.stop()
    empty(evening.folder / FILE_NAME)
    evening.start()
    assert evening.rows("SELECT name FROM knockouts") == [("Quaich",)]
