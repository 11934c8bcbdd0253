import io
import zipfile

import openpyxl
import pytest

from scorekeeper import Refused
from shufflebowl.club.league.roster import Roster, read_roster, typed_roster

WANTED = Roster({"Red Lion": [("Zoë Ng", 149), ("Bob", None)], "Rats": [("Al O'Neil", 90)]})
HEAD = "team,player,average\n"
TWO_TEAMS = HEAD + "Aces,Al,100\nKings,Cy,110\n"


def workbook(*rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in [["Team", "Player", "Average"], ["Aces", "Al", 100], *rows]:
        book.active.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "Red Lion,Zoë Ng,149\nRed Lion,Bob,0\nRats,Al O'Neil,90",
        "sep=;\r\nTEAM;PLAYER;AVERAGE\r\nRed Lion;Zoë Ng;149,6\r\nRed Lion;Bob;-\r\n"
        "Rats;Al O'Neil;90\r\n",
        "\ufeffWinter, 2026\n\nAvg.\tName\tTeam name\n149.9\tZoë Ng\tRed Lion\n\t\t\n"
        "\tBob\tred lion\n90\tAl O'Neil\tRats\n",
        'Team, Player, Phone, Starting average\n"Red Lion", Zoe\u0308 Ng , 1, 149\n'
        ", Bob\nRats,Al O'Neil,,90",
        f"{HEAD}Red Lion\n,Zoë Ng,149\n,Bob,n/a\n,Total,149\n{HEAD}Rats\n,Al O'Neil,9.0E+01\n"
        "TOTAL,,239\nSaved on Monday\n",
        HEAD + "Red Lion,Zoë Ng,149\nDitto,Bob,\nRats,Al O'Neil,90",
        HEAD + 'Red Lion,Zoë Ng,149\n"""",Bob,\nRats,Al O\'Neil,90',
        HEAD + "Red Lion\tNg, Zoë\t149\nRed Lion\tBob\t\nRats\tAl O'Neil\t90\n",
        "first_name,last_name,team_name,avg\nZoë,Ng,Red Lion,149\nBob,,Red Lion,#DIV/0!\n"
        "Al,O'Neil,Rats,90",
        "Surname,Name,Team #,Team,Ave\nNg,Zoë,1,Red Lion,149\n,Bob,1,,\nO'Neil,Al,2,Rats,90",
        'Team,Team Name,Bowler,Hdcp,Book Avg\n1,Red Lion,"Ng, Zoë",45,149\n1,Red Lion,Bob,72,0\n'
        '2,Rats,"O\'Neil, Al",99,90\n3,BYE,Vacant,0,0',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text.encode()) == read_roster(text.encode("utf-16")) == WANTED


def test_typed_text_needs_no_headings():
    assert typed_roster("Aces\tAl\t100\nKings, Cy, 110") == typed_roster(TWO_TEAMS)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team,Avg\nAl,1,100\nSam,,130\nCy,2,110",
        "Name,Team#,Avg\nAl,1,100\nSam,0,130\nCy,2,110",
        "Team no.,Team,Name,Avg\n0,Pool,Sam,130\n1,1,Al,100\n2,2,Cy,110",
        "Name,Team,Avg\nAl,1,100\nCy,2,110\n\nSubstitutes\nSam,,130",
        HEAD + "1,Al,100\nSubs,Sam,130\n2,Cy,110",
        HEAD + "1,Al,100\n2,Cy,110\nSubstitute,Sam,130",
    ],
)
def test_substitutes_are_in_no_team(text):
    teams = {"1": [("Al", 100)], "2": [("Cy", 110)]}
    assert read_roster(text.encode()) == Roster(teams, substitutes=[("Sam", 130)])


def test_vacancies_are_not_people():
    roster = typed_roster(TWO_TEAMS + "Aces,Vacant,120\nAces,VACANT 2\nOwls,(vacancy)\nOwls,?")
    assert roster.teams == {"Aces": [("Al", 100)], "Kings": [("Cy", 110)], "Owls": []}
    assert roster.vacancies == {"Aces": 2, "Owls": 2}


def test_whatever_is_left_out_is_named():
    assert typed_roster(f"Winter\n{TWO_TEAMS}Kings,Total,110\n\nDave").notes == [
        "Left out row 1: 'Winter'.",
        "Left out row 5: 'Kings, Total, 110'.",
        "Left out row 7: 'Dave'.",
    ]


def test_unused_columns_and_a_quotation_mark_left_open_are_named():
    rows = 'Team,Player,Last year,Notes\nAces,Al,100,\nKings,Cy,110,"captain\nKings,Di,90,'
    assert typed_roster(rows).notes == [
        "Left out the columns headed Last year, Notes.",
        "Row 3: a quotation mark takes in the lines below. Check it.",
    ]


def test_a_workbook_may_have_other_sheets_merged_cells_errors_and_far_rows():
    def change(book):
        book.create_sheet("Notes").append(["Pay by Friday"])
        book.active.merge_cells("A2:A3")
        book.active["A3000"], book.active["B3000"] = "Kings", "Cy"

    roster = read_roster(workbook([None, "Bo", "#DIV/0!"], change=change))
    assert roster.teams == {"Aces": [("Al", 100), ("Bo", None)], "Kings": [("Cy", None)]}
    assert "'Notes'" in roster.notes[0]


def test_a_formula_without_its_value_is_not_taken_for_no_average():
    with pytest.raises(Refused, match=r"Row 3 .* formula"):
        read_roster(workbook(["Kings", "Cy", "=AVERAGE(D3:F3)"]))


@pytest.mark.parametrize(
    ("after", "repeated", "times", "message"),
    [
        (b"<sheets>", b'<sheet name="S" sheetId="1" r:id="rId1"/>', 300, "30 sheets"),
        (b'<row r="2">', b"<c/>", 2_000_000, "100,000 cells"),
        (b"</row>", b'<row><c r="XFD9"/></row>', 10, "100,000 cells"),
    ],
    ids=["sheets", "cells", "columns"],
)
def test_a_workbook_has_limits(after, repeated, times, message):
    grown = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook())) as plain,
        zipfile.ZipFile(grown, "w", zipfile.ZIP_DEFLATED) as packed,
    ):
        for name in plain.namelist():
            packed.writestr(name, plain.read(name).replace(after, after + repeated * times, 1))
    with pytest.raises(Refused, match=message):
        read_roster(grown.getvalue())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lions,Ann\nRats,Bob", "row of headings"),
        (HEAD + "Lions,Ann,1", "2 to 24 teams"),
        (HEAD + "Lions,Ann\nRats,ANN", "Row 3 .* also in row 2"),
        (HEAD + "Lions,Ann,lots", "Row 2 .*'lots'"),
        (HEAD + "Lions,Ann,301", "0 to 300"),
        (HEAD + "Lions,Ann,149,6", "Row 2 .* more cells"),
        (HEAD + 'Lions,"Ann, Bob, Cy"', "Row 2 .*'Ann, Bob, Cy' may be several"),
        (HEAD + "Lions,Player 1", "guest"),
        (HEAD + "Lions,,120", "no player"),
        (TWO_TEAMS + "\nAces Bea", "Row 5 .* 'Aces Bea' has no player"),
        (TWO_TEAMS + "Dave", "Row 4 .* 'Dave' has no player"),
        (TWO_TEAMS + "Aces Bea, 130", "Row 4 .* a number for its player"),
        (TWO_TEAMS + "Aces,Vacant\n" * 20, "Row 23 .* 20 players at most"),
        ("team #,team,name\n1,Aces,Al\n1,Kings,Cy", "both 'Aces' and 'Kings'"),
        ("team,player,old average,new average\n", "could mean the same"),
        (HEAD + "x\n" * 2000, "2,000 rows"),
        ("x" * 1_000_001, "1,000,000 bytes"),
        ("PK\x03\x04 cut short", "xlsx"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_doubtful_roster_is_refused_with_the_cause(text, message):
    with pytest.raises(Refused, match=message):
        read_roster(text.encode())
