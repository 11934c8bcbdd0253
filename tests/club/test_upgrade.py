"""An archive and a console as release 0.2 left them, and the results that it showed for them.

The sample has absentees, a side that never came, a substitute, a leaver, a latecomer, a typed
match, one half played, a game whose end was undone, merged names, a play-off and other games.
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from shufflebowl.club import filing, knockouts, people, statistics
from shufflebowl.club.database import FILE_NAME, MIGRATIONS, open_database
from shufflebowl.club.league.season import Season
from shufflebowl.club.recovery import open_or_mend
from support.evening import Evening
from support.web import eventually

SAMPLE = Path(__file__).parent / "samples" / "pub-0.2.zip"
NEW_IN_THE_STATE = ("free", "ticket", "pending")


@pytest.fixture
def pub(tmp_path):
    with zipfile.ZipFile(SAMPLE) as sample:
        sample.extractall(tmp_path)
    pub = Evening(tmp_path)
    pub.cable.plug({path.name: path.read_bytes() for path in (tmp_path / "console").iterdir()})
    pub.start()
    yield pub
    pub.stop()


def test_every_result_is_as_it_was(pub):
    was = json.loads((pub.folder / "results.json").read_text("utf-8"))
    games = [
        [
            game["id"],
            game["game"],
            game["finished"],
            [[p["name"], p["total"]] for p in game["players"]],
        ]
        for game in pub.organiser.games()
    ]
    assert games[::-1] == was["games"]
    assert pub.notices() == ""
    with pub.archive() as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert db.execute("SELECT * FROM versions").fetchall() == []
        season = Season(db, 1)
        assert [[team.name, team.points, team.pins] for team in season.table] == was["table"]
        for match, totals in was["totals"].items():
            result = season.matches[int(match)].result
            assert [[result.totals[n, side] for n in result.games] for side in (1, 2)] == totals
        assert {
            each.name: None if each.is_stand_in else each.average for _, each in season.averages()
        } == was["averages"]
        assert [
            [[each.name for each in bout.pair], bout.scores and list(bout.scores), bout.winner.name]
            for bout in knockouts.Knockout(db, 1).bouts
        ] == was["bouts"]
        for name, career in was["careers"].items():
            assert list(statistics.career(db, people.find(db, name), "shufflebowl")[:3]) == career


def test_the_archive_is_kept_once_as_the_older_release_can_open_it(tmp_path):
    def contents(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone(), sorted(db.iterdump())

    with zipfile.ZipFile(SAMPLE) as sample:
        before = contents(sample.extract(FILE_NAME, tmp_path))
    for _ in range(2):
        open_or_mend(tmp_path).close()
    (kept,) = tmp_path.glob("backups/*-before-upgrade-*")
    assert contents(kept) == before != contents(tmp_path / FILE_NAME)


def test_the_last_game_can_still_be_corrected_and_its_match_finished(pub):
    before = pub.results()
    pub.say("fix 1 1 0 0")
    assert (len(pub.results()), pub.results() != before) == (len(before), True)
    pub.start_match(7)
    pub.play(10, 20, 30, 40)
    assert sorted(number for number, _ in pub.filed(7)) == [1] * 4 + [2] * 4


def test_a_console_that_was_not_flashed_is_noticed_and_its_games_are_kept(evening, monkeypatch):
    def ask_as_of_old(line):
        reply = ask(line)
        return {key: value for key, value in reply.items() if key not in NEW_IN_THE_STATE}

    ask = evening.cable.ask
    evening.add_league()
    with monkeypatch.context() as unflashed:
        unflashed.setattr(evening.cable, "ask", ask_as_of_old)
        evening.cable.say("new shufflebowl Ann", *["roll 1"] * 20)
        eventually(lambda: "need `shufflebowl flash`" in evening.page("/organiser"))
        eventually(lambda: evening.results() == [{"Ann": 20}])
        status, answer = evening.organiser.post("/matches/1/start", anyway="yes")
        assert (status, "shufflebowl flash" in answer["error"]) == (422, True)
    evening.say("end")
    eventually(lambda: not evening.notices())
    evening.start_match()


def test_a_typed_score_that_was_replaced_in_version_5_can_stand_again(tmp_path):
    with zipfile.ZipFile(SAMPLE) as sample:
        sample.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.executescript("".join(step.read_text() for step in MIGRATIONS[1:5]))
        db.execute("PRAGMA user_version = 5")
        (game,) = db.execute("""
            INSERT INTO replaced_scores SELECT 999, match, number, side, NULL, 'Sam', 77, 0,
                'played', NULL, game FROM filed_games LIMIT 1 RETURNING game""").fetchone()
    with closing(open_database(tmp_path)) as db:
        assert [row["pins"] for row in filing.typed_before(db, game)] == [77]
        filing.unfile(db, game)
        scores = [score for each in Season(db, 1).matches.values() for score in each.result.scores]
        assert [score.pins for score in scores if score.guest == "Sam"] == [77]
