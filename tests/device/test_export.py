import csv
import json
import re
from pathlib import Path

import pytest

from shufflebowl.device.backups import pack_backup
from shufflebowl.device.export_tables import as_text_cell
from support.field import data_after, in_data, rolls
from support.stored import Pub

SAMPLES = Path(__file__).parent / "samples"
EVENING = data_after(
    "new shufflebowl =1+1, <b>Zoë</b>",
    *rolls(0, 5, 9, 1, *[4] * 36),
    "new shufflebowl Ann, Bob",
    "option series 3",
    "option teams 2",
    "option frames 3",
    "option handicap 2 10",
    *rolls(*[1] * 12),
    "rematch",
    *rolls(*[2] * 12),
    "rematch",
    *rolls(*[3] * 12),
    "new shufflebowl Unfinished",
    "roll 3",
)


@pytest.fixture
def export(run):
    Path("pub.zip").write_bytes(pack_backup(EVENING))
    return lambda *arguments: run("export", *arguments, "--from", "pub.zip")


def table(path):
    assert Path(path).read_bytes().startswith(b"\xef\xbb\xbf")
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_everything_comes_from_a_running_board(run, start_board, built_firmware):
    board = start_board(built_firmware | in_data(EVENING))
    assert "Finished games: 4" in run("export", "out", "--port", board.port).text
    first, second = table("out/games.csv")[:2]
    assert (first["name"], first["total"], first["won"]) == ("'=1+1", "77", "no")
    assert first["marks"].startswith("[-5] [44]")
    assert (second["name"], second["frame_1"], second["frame_10"]) == ("'<b>Zoë</b>", "14", "86")
    assert table("out/high-scores.csv")[0]["score"] == "86"
    assert {row["name"]: row["average"] for row in table("out/regulars.csv")}["'=1+1"] == "77.0"
    everything = json.loads(Path("out/everything.json").read_bytes())
    assert everything["format"] == 1 and everything["games"][0]["players"][0]["name"] == "=1+1"


def test_a_blank_board_does_not_empty_an_earlier_export(run, export, blank_board):
    export("out")
    result = run("export", "out", "--port", blank_board.port)
    assert result.status == 1 and "no scorekeeper data" in result.text
    assert len(table("out/games.csv")) == 8


def test_a_series_is_grouped(export):
    export("out")
    rows = [row for row in table("out/games.csv") if row["name"] == "Bob"]
    found = [(row["series"], row["series_game"], row["series_total"]) for row in rows]
    assert found == [("2", "1", "16"), ("2", "2", "38"), ("2", "3", "66")]
    totals = {row["name"]: list(row.values())[-5:] for row in table("out/series.csv")}
    assert totals == {"Ann": ["6", "12", "18", "0", "36"], "Bob": ["6", "12", "18", "10", "66"]}
    sheet = Path("out/score-sheet.html").read_text("utf-8")
    assert re.findall("<h2>(Game .|Series)", sheet) == ["Game 2", "Game 3", "Game 4", "Series"]
    assert "Team 2</bdi>: 66" in sheet and "wins the series with 66" in sheet


def test_a_struck_game_is_marked_wherever_its_scores_stand(run):
    pub = Pub().say("start series 3, frames 3 : shufflebowl Ann", *rolls(*[1] * 6))
    pub.say("rematch", *rolls(*[2] * 6))
    pub.say(f"strike {pub.game.id} {pub.game.serial}")
    Path("pub.zip").write_bytes(pack_backup(pub.files.contents))
    run("export", "out", "--from", "pub.zip")
    assert [row["struck"] for row in table("out/games.csv")] == ["no", "yes"]
    assert [row["struck"] for row in table("out/series.csv")] == ["yes"]
    headings = re.findall("<h2>(.*)</h2>", Path("out/score-sheet.html").read_text("utf-8"))
    assert ["struck" in heading for heading in headings] == [False, True, True]


def test_the_sheet_of_one_game_keeps_names_as_text(export):
    assert export("sheet.html", "--game", 1).status == 0
    sheet = Path("sheet.html").read_text("utf-8")
    assert "&lt;b&gt;Zoë" in sheet and "<b>Zoë" not in sheet and "Game 2" not in sheet
    assert re.findall(r'"running">(\d+)', sheet)[10:13] == ["14", "22", "30"]


def test_a_game_that_is_not_stored(export):
    result = export("out", "--game", 9)
    assert result.status == 1 and "1 to 4" in result.text and not Path("out").exists()


@pytest.mark.parametrize(
    "name", ["=1+1", "+44", "-x", "@SUM(A1)", "007", "1/2", "TRUE", "May 1", "(5)", "\uff1d1"]
)
def test_what_a_spreadsheet_would_work_out_stays_text(name):
    assert as_text_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "May", "Player 1", "O'Neil", "Åsa", "李", "Trueman"])
def test_plain_names_are_untouched(name):
    assert as_text_cell(name) == name


def test_a_formula_cannot_hide_behind_a_semicolon():
    assert as_text_cell("Al;=1+1") == "Al;'=1+1"


def exported(run, *lines):
    Path("pub.zip").write_bytes(pack_backup(data_after(*lines)))
    result = run("export", "out", "--from", "pub.zip")
    return result, json.loads(Path("out/everything.json").read_bytes())


def test_a_backup_of_format_1_exports_all_that_it_first_did(run):
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], value) for key, value in old.items())
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    run("export", "out", "--from", SAMPLES / "evening-1.zip")
    first = SAMPLES / "export-1"
    for sample in first.glob("*.csv"):
        assert table(Path("out", sample.name)) == table(sample)
    old, new = (json.loads((at / "everything.json").read_bytes()) for at in (first, Path("out")))
    assert holds(new, old)


def test_the_newer_games(run):
    _, everything = exported(
        run,
        *("new lowball Ann, Bob", "option frames 3", "option handicap 2 5", *rolls(*[1] * 12)),
        *("new strike90 Cy", "option frames 3", *rolls(*[10] * 5, 7, 3, 1, 1, 1, 1)),
        *("new shufflebowl Di", "option threesixnine 1", *rolls(*[4] * 14)),
        *("new knockoff Ann, Bob", "points 2 12", "points 0 0", "points 2 3"),
    )
    rows = table("out/games.csv")
    assert [(row["with_handicap"], row["won"]) for row in rows] == [
        *[("6", "no"), ("1", "yes"), ("514", "yes"), ("110", "yes"), ("0", "no"), ("15", "yes")]
    ]
    assert (rows[2]["marks"], rows[5]["marks"]) == ("[XXXXX7/] [11] [11]", "[12] [-] [3]")
    assert (rows[3]["threesixnine"], rows[5]["target"]) == ("yes", "15")
    assert [
        row["name"] for row in table("out/high-scores.csv") if row["threesixnine"] == "yes"
    ] == ["Di"]
    assert everything["games"][0]["result"]["verdict"] == "wins with 1"
    for number, marks in ((2, "XXXXX7/1111"), (4, "---12-3")):
        run("export", "sheet.html", "--game", number, "--from", "pub.zip")
        assert "".join(re.findall(r"<span>([\dX/-]+)<", Path("sheet.html").read_text())) == marks


def test_a_series_keeps_its_leaver_and_each_games_handicap(run):
    _, everything = exported(
        run,
        "start series 2, frames 3, teams 2, handicap 1 10: shufflebowl Ann, Bob, Cy",
        *rolls(*[1] * 12, 4, 4, 4, 4),
        *("drop 3", "rematch", "option handicap 1 0", *rolls(*[2] * 12)),
    )
    (series,) = everything["series"]
    totals = {player["name"]: player["total"] for player in series["players"]}
    assert totals["Ann"] + totals["Cy"] == series["teams"][0] and totals["Cy"] > 0
    assert series["players"][0]["handicaps"] == [10, 0]


def test_files_that_the_console_set_aside_are_owned_up_to(run):
    extra = {"played1.newer": b"?", "highs.bad": b"?", "crash.log": b"Traceback"}
    Path("pub.zip").write_bytes(pack_backup(EVENING | extra))
    text = run("export", "--from", "pub.zip").text
    assert "'played1.newer' aside, as it is from newer firmware" in text
    assert "'highs.bad' aside" in text and "crash.log" not in text


def test_games_that_the_console_has_dropped_are_owned_up_to(run):
    game = ["start frames 3: shufflebowl Player 1", *rolls(*[10] * 5)]
    result, everything = exported(run, *game * 503)
    assert "Warning: 50 of the console's 503 games are missing" in result.text
    assert (everything["missing_games"], everything["games"][0]["game"]) == (50, 51)
