import io
import json
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from icalendar import Calendar

from scorekeeper import Refused
from shufflebowl.club import actions, archive, forgetting, knockouts, merging, people
from shufflebowl.club.league import leagues, matches, results, teams
from shufflebowl.club.league.awards import awards_of
from shufflebowl.club.league.fixtures import Dates
from shufflebowl.club.league.matches import MatchNight, Seat
from shufflebowl.club.league.results import Box, Entry
from shufflebowl.club.league.roster import read_roster, typed_roster
from shufflebowl.club.league.rules import SIDES, Rules
from shufflebowl.club.league.season import Season
from shufflebowl.club.league.spreadsheet import workbook_of
from support.club import finished_game

ROSTER = "Lions,Ann,149\nLions,Bob,\nRats,Cy,210\nRats,Dee,100\n"  # Handicaps 45, 72, 0 and 90.
FOUR_TEAMS = ROSTER + "Owls,Ed,\nAces,Flo,\n"
NIGHTS = [None, *(date(2027, 1, 5) + timedelta(weeks=week) for week in range(9))]  # By week.


@pytest.fixture(autouse=True)
def league(db):
    with db:
        leagues.create(db, "Winter", typed_roster(ROSTER), Rules(rounds=3), Dates(NIGHTS[1]))


def night_of(db, match, week=None):
    return MatchNight.of(
        db, match, NIGHTS[week or Season.of(db, "matches", match).matches[match].week]
    )


def play(db, line, totals, number=1, change=lambda game: None):
    """A game of the series that this line starts, as the console would finish it."""
    game = finished_game(zip(line.names, totals, strict=True))
    for name, *values in line.options:
        if name in ("handicap", "team"):
            setattr(game.players[values[0] - 1], name, values[1])
    game.ticket = dict(option[:2] for option in line.options)["ticket"]
    game.number_in_series = lambda: number
    change(game)
    archive.take_in(db, [game])


def type_in(db, match, week=None, **rows):
    """Over the form as it opens. A box is pins, or an attendance, or None to leave it alone."""
    night = night_of(db, match, week)
    entries = [entry for side in SIDES for entry in results.entries_of(night, side)]
    known = [entry.seat.name for entry in entries]
    entries += [Entry(Seat(1, name), [Box("out")] * 3) for name in rows if name not in known]
    for seat, boxes in entries:
        for at, box in enumerate(rows.get(seat.name, [])):
            if box is not None:
                boxes[at] = Box(box) if isinstance(box, str) else Box("played", box)
    results.enter(night, entries)
    return " ".join(night.doubts)


def all_score(db, match, pins=100, week=None):
    names = [
        seat.name for side in SIDES for seat in matches.expected_seats(night_of(db, match), side)
    ]
    return type_in(db, match, week, **{name: [pins] * 3 for name in names})


def totals(db, match):
    result = night_of(db, match).match.result
    return [[result.totals.get((number, side)) for number in result.games] for side in SIDES]


def points(db, match):
    return [night_of(db, match).match.points(side) for side in SIDES]


def standing(db, name, league=1):
    return Season(db, league).standing(people.find(db, name))


def table(db, league=1):
    return [(team.place, team.name, team.points) for team in Season(db, league).table]


def test_a_side_that_does_not_come_forfeits_however_that_is_entered(db):
    absent = [Seat(1, "Ann", "absent"), Seat(1, "Bob", "absent")]
    line = matches.start(night_of(db, 1), [*absent, Seat(2, "Cy")])
    for number in (1, 2, 3):
        play(db, line, [5], number)
    assert "Rats have nobody present" in all_score(db, 2, pins=0)
    results.forfeit(night_of(db, 3), 2)
    assert [points(db, match) for match in (1, 2, 3)] == [[0, 4], [0, 0], [4, 0]]
    assert (Season(db, 1).is_over, standing(db, "Ann").games) == (True, 0)


def test_a_side_bowls_ahead_and_the_other_catches_up(db):
    ahead = matches.start(night_of(db, 1), [Seat(1, "Ann"), Seat(1, "Bob")])
    for number in (1, 2):
        play(db, ahead, [100, 100], number)
    assert table(db) == [(1, "Lions", 0), (1, "Rats", 0)]
    behind = matches.start(night_of(db, 1))
    assert (behind.names, ("series", 2) in behind.options) == (["Cy", "Dee"], True)
    for number in (1, 2):
        play(db, behind, [150, 100], number)
    assert (points(db, 1), len(matches.start(night_of(db, 1)).names)) == ([0, 2], 4)


def test_a_postponed_match_has_one_handicap_whether_started_or_typed(db):
    all_score(db, 2)
    late = night_of(db, 1, week=3)
    assert results.usual_night(late.season, late.match, late.night) == late.night
    assert ("handicap", 1, 90) in matches.start(late).options
    assert "taken as played on 2027-01-19" in all_score(db, 1, pins=160, week=3)
    assert totals(db, 1) == [[500] * 3] * 2
    assert ("handicap", 1, 90) in matches.start(night_of(db, 3)).options  # It holds for the night.
    assert ("handicap", 1, 63) in matches.start(night_of(db, 3, week=4)).options


def test_a_result_typed_late_has_the_handicaps_of_its_night(db):
    all_score(db, 2, pins=60)
    all_score(db, 1)
    assert totals(db, 1) == [[317] * 3, [290] * 3]


def test_an_absentee_on_the_console_is_still_absent_in_typed_games(db):
    seats = [Seat(1, "Ann", "absent"), Seat(1, "Bob"), Seat(2, "Cy"), Seat(2, "Vacant")]
    play(db, matches.start(night_of(db, 1), seats), [100, 100])
    assert type_in(db, 1, Bob=[None, 100, 100], Cy=[None, 110, 120]) == ""
    assert totals(db, 1) == [[139 + 45 + 172] * 3, [292, 302, 312]]
    assert db.execute("SELECT count(*) FROM filed_games").fetchone()[0] == 2


def test_absence_is_for_one_game_only(db):
    all_score(db, 1)
    type_in(db, 1, Ann=[None, "absent", None])
    assert (totals(db, 1)[0], standing(db, "Ann").games) == ([317, 356, 317], 2)


def test_a_leaver_keeps_their_pins_and_is_absent_from_the_games_after(db):
    line = matches.start(night_of(db, 1))
    play(db, line, [10, 20, 30, 40], change=lambda game: setattr(game.players[3], "dropped", True))
    play(db, line, [10, 20, 30, 40], number=2, change=lambda game: game.players.pop())
    assert totals(db, 1)[1] == [20 + 40 + 90, 20 + 90 + 90]
    assert standing(db, "Dee").games == 0


@pytest.mark.parametrize(
    ("rows", "question", "wanted"),
    [
        ({"Bob": [None]}, "Bob has no score in game 1, so counts as absent", [[327], [340]]),
        ({"Cy": [None], "Dee": [None]}, "Rats have no score", [[317], [None]]),
        ({"Bob": ["out"], "Bbo": [100]}, "Did you mean Bob?", [[317], [340]]),
        ({"Ann": [14]}, "14 in game 1 is far from an average of 149", [[231], [340]]),
    ],
)
def test_a_doubtful_result_is_asked_about(db, rows, question, wanted):
    assert question in type_in(
        db, 1, **{"Ann": [100], "Bob": [100], "Cy": [150], "Dee": [100]} | rows
    )
    assert totals(db, 1) == wanted
    assert type_in(db, 1) == ""


def test_a_handicap_corrected_between_games_carries_on_in_one_row(db):
    play(db, matches.start(night_of(db, 1)), [100] * 4)
    seats = [Seat(1, "Ann", handicap=50), Seat(1, "Bob"), Seat(2, "Cy"), Seat(2, "Dee")]
    play(db, matches.start(night_of(db, 1), seats), [100] * 4)
    night = night_of(db, 1)
    assert [line.handicaps for line in results.lines_of(night.season, night.match, 1)] == [
        [45, 50],
        [72],
    ]
    assert ("handicap", 1, 50) in matches.start(night).options
    type_in(db, 1, **{name: [None, None, 100] for name in ("Ann", "Bob", "Cy", "Dee")})
    assert totals(db, 1)[0] == [317, 322, 322]


def test_no_correction_or_change_of_rules_rewrites_a_game_that_was_played(db):
    for match in (1, 2):
        all_score(db, match)
    type_in(db, 1, Ann=[None, 280, None])
    rules = Rules(rounds=4, games=2, percent=100, game_points=5)
    leagues.change_rules(db, Season(db, 1), rules)
    assert (totals(db, 2), points(db, 2), points(db, 1)) == ([[380] * 3] * 2, [2, 2], [4, 0])
    results.forfeit(night_of(db, 4), 1)
    assert points(db, 4) == [0, 11]
    with pytest.raises(Refused, match="results after week 3"):
        leagues.change_rules(db, Season(db, 1), Rules(rounds=3))


def test_a_new_team_in_an_old_ones_place_starts_on_nothing(db):
    all_score(db, 1)
    roster = typed_roster(ROSTER.replace("Lions", "Tigers").replace("Dee,100", "Deb,100"))
    changes = teams.take_roster(db, Season(db, 1), roster, NIGHTS[2])
    assert {
        "Lions withdraw.",
        "Ann moves from Lions to Tigers.",
        "Dee comes off the roster.",
    } < set(changes)
    assert roster.notes == ["Deb is a new player, and not Dee."]
    assert table(db) == [(1, "Lions", 4), (2, "Rats", 0), (3, "Tigers", 0)]
    season = Season(db, 1)
    assert [match.title for match in season.fixtures] == [
        "Lions v Rats",
        "Rats v Tigers",
        "Tigers v Rats",
    ]
    with pytest.raises(Refused, match="must withdraw first"):
        teams.join(db, season, "Owls", 2)
    teams.withdraw(db, teams.named(season, "lions"), void=True)
    assert (table(db), standing(db, "Ann").games) == ([(1, "Rats", 0), (1, "Tigers", 0)], 3)
    fixtures = openpyxl.load_workbook(io.BytesIO(workbook_of(Season(db, 1))))["Fixtures"]
    assert [cell.value for cell in fixtures[2][3:]] == ["Lions", "Rats", None, None]


def test_our_spreadsheet_as_a_roster_does_not_bring_a_withdrawn_team_back(db):
    league = leagues.create(db, "Four", typed_roster(FOUR_TEAMS), Rules())
    teams.withdraw(db, teams.named(Season(db, league), "Owls"), void=False)
    roster = read_roster(workbook_of(Season(db, league)))
    assert (list(roster.teams), roster.substitutes) == (["Lions", "Rats", "Aces"], [("Ed", None)])


def test_a_team_joins_in_the_rest_weeks_or_before_any_result_by_a_new_draw(db):
    teams.join(db, Season(db, 1), "Owls", 1)
    season = Season(db, 1)
    assert [len(week.matches) for week in season.weeks] == [1] * 9
    results.forfeit(night_of(db, season.fixtures[0].id), 1)
    teams.join(db, Season(db, 1), "Aces", from_week=3)
    assert [len(week.matches) for week in Season(db, 1).weeks] == [1] * 2 + [2] * 7


def test_overdue_matches_come_first_with_dates_or_without(db):
    for dates, today in ((Dates(NIGHTS[1]), NIGHTS[2]), (Dates(), None)):
        league = leagues.create(db, f"Four {today}", typed_roster(FOUR_TEAMS), Rules(), dates)
        first, second, third, *_ = Season(db, league).fixtures
        for match in (second, third):
            all_score(db, match.id)
        overdue, coming = Season(db, league).this_week(today)
        assert ([each.id for each in overdue], [each.week for each in coming]) == (
            [first.id],
            [2, 2],
        )


def test_awards_and_the_next_season(db):
    type_in(db, 1, Ann=[150, 150, 190], Bob=[170, 100, 100], Cy=[200, "absent", 200], Dee=[120] * 3)
    type_in(db, 2, Bob=[150] * 3)
    season = Season(db, 1)
    assert [(each.figure, season.names[each.winners[0]]) for each in awards_of(season)] == [
        *((200, "Cy"), (242, "Bob"), (490, "Ann"), (657, "Bob"), (163, "Ann"), (20, "Dee"))
    ]
    summer = leagues.next_season(db, season, "Summer", Dates())
    names = ("Ann", "Bob", "Cy", "Dee")
    assert [standing(db, name, summer).average for name in names] == [163, 136, 210, 120]
    assert (table(db, summer), len(Season(db, summer).weeks)) == (
        [(1, "Lions", 0), (1, "Rats", 0)],
        3,
    )


def test_a_name_mended_in_its_row_stays_mended(db):
    all_score(db, 1)
    ann = people.find(db, "Ann")
    teams.edit_players(db, Season(db, 1), [teams.EditedPlayer(ann, "Anne", 149, team=1)])
    old_spreadsheet = typed_roster(ROSTER)
    summer = Season(db, leagues.create(db, "Summer", old_spreadsheet, Rules()))
    assert (summer.names[ann], standing(db, "Anne").games) == ("Anne", 3)
    assert old_spreadsheet.notes == ["Ann is an earlier spelling of Anne, whose name stays."]


def test_merged_names_share_an_average_now_and_later(db):
    line = matches.start(night_of(db, 1), [Seat(1, "Annie"), Seat(2, "Cy")])
    play(db, line, [100, 0])
    play(db, line, [110, 0], number=2)
    merging.merge(db, people.find(db, "ANNIE"), "Ann")
    play(db, line, [121, 0], number=3)
    assert standing(db, "Annie")[1:7] == ("Ann", 3, 331, 121, 110, 81)
    assert Season(db, 1).outside_teams() == []


def test_two_who_met_cannot_be_merged(db):
    all_score(db, 1)
    knockouts.create(db, "Cup", ["Ann", "Ed", "Flo"], frames=3, seeded=False)
    for other, proof in (("Bob", "same game"), ("Ed", "same knock-out")):
        with pytest.raises(Refused, match=proof):
            merging.merge(db, people.find(db, "Ann"), other)


def test_a_name_that_is_changed_back_is_free_again_unless_it_was_played_under(db):
    ann = people.find(db, "Ann")
    for wrong in ("Zoe", "Annie"):
        merging.merge(db, ann, wrong)
        archive.take_in(db, [finished_game({"Annie": 90} if wrong == "Annie" else {"Ann": 90})])
        merging.merge(db, ann, "Ann")
    assert (people.find(db, "Zoe"), people.find(db, "Annie")) == (None, ann)


def facts(db):
    tables = """SELECT name FROM sqlite_schema
                WHERE type = 'table' AND name NOT IN ('actions', 'sqlite_sequence')"""
    return {
        table: [dict(row) | {"stamp": 0} for row in db.execute(f"SELECT * FROM {table}")]
        for (table,) in db.execute(tables).fetchall()
    }


def act(db, change):
    with db, actions.recorded(db, "Did it."):
        change(db)
    return actions.listed(db)[0]["id"]


def undo(db, action):
    with db:
        actions.undo(db, action)


@pytest.mark.parametrize(
    "change",
    [
        lambda db: merging.merge(db, people.find(db, "Sam"), "Bob"),
        lambda db: merging.merge(db, people.find(db, "Ann"), "Anne"),
        lambda db: type_in(db, 1, Ann=[150], Gsu=[100]),
        lambda db: results.clear(db, night_of(db, 1).match),
        lambda db: teams.take_roster(db, Season(db, 1), typed_roster("Lions,Cy\nOwls,Zed")),
        lambda db: leagues.change_rules(db, Season(db, 1), Rules(games=2)),
        lambda db: leagues.next_season(db, Season(db, 1), "Summer", Dates()),
        lambda db: leagues.remove(db, 1),
    ],
)
def test_undo_puts_back_every_fact_and_can_itself_be_undone(db, change):
    play(
        db, matches.start(night_of(db, 1), [Seat(1, "Ann"), Seat(1, "Sam"), Seat(2, "Cy")]), [9] * 3
    )
    before, scores = facts(db), totals(db, 1)
    action = act(db, change)
    after = facts(db)
    assert after != before
    undo(db, action)
    assert (facts(db), totals(db, 1)) == (before, scores)
    undo(db, actions.listed(db)[0]["id"])
    assert (facts(db), [each["text"] for each in actions.listed(db)]) == (after, ["Did it."])


def test_an_earlier_action_is_undone_unless_something_builds_on_it(db):
    made = act(db, lambda db: leagues.create(db, "Summer", typed_roster(FOUR_TEAMS), Rules()))
    typed = act(db, lambda db: type_in(db, 1, Ann=[150], Sam=[100]))
    moved = act(db, lambda db: leagues.move(db, Season(db, 1), night_of(db, 2).match, None, None))
    with db:
        matches.start(night_of(db, 4))
        archive.take_in(db, [finished_game({"Sam": 90})])
    with pytest.raises(Refused, match="build on it"):
        undo(db, made)
    undo(db, typed)
    assert (totals(db, 1), bool(people.find(db, "Sam"))) == ([[], []], True)
    with db:
        play(db, matches.start(night_of(db, 1)), [100] * 4)
    with pytest.raises(Refused, match="build on it"):  # It would put Ann in that game twice.
        undo(db, actions.listed(db)[0]["id"])
    undo(db, moved)
    assert night_of(db, 2).match.day == NIGHTS[2]


def test_an_erased_name_is_not_left_among_the_actions(db):
    act(db, lambda db: type_in(db, 1, Ann=[150], Rudeword=[100]))
    act(db, lambda db: merging.merge(db, people.find(db, "Rudeword"), "Rudeword Two"))
    forgetting.erase(db, forgetting.plan(db, "Rudeword Two"), is_offensive=True)
    assert "rudeword" not in " ".join(db.iterdump()).lower()
    assert type_in(db, 1) == ""
    assert leagues.next_season(db, Season(db, 1), "Summer", Dates())


def test_the_commands_make_show_and_export_a_league(db, run, tmp_path):
    rows = (
        "team,player,average\n"
        + ROSTER
        + "[red]Owls,=1+1,007\n[red]Owls,Vacant\nSubs,Sam,99\n\nTotal"
    )
    (tmp_path / "roster.csv").write_text(rows)
    dates = "--start", "2027-01-05", "--skip", "2027-01-12", "--time", "19:30"
    made = run("league", "create", "Cup", "roster.csv", *dates).text
    assert "Left out row 10: 'Total'.\nMade Cup. Teams: 3. Players: 6. Weeks: 3." in made
    assert "already a league" in run("league", "create", "CUP", "roster.csv").text
    assert "Choose from: Cup" in run("league", "show", "Spring").text
    assert "[red]Owls" in run("league", "show", "cup").text
    shown = json.loads(run("league", "show", "Cup", "--json").text)
    assert shown["teams"][0]["players"] == [
        {"name": "Ann", "average": 149, "handicap": 45},
        {"name": "Bob", "average": 120, "handicap": 72},
    ]
    assert shown["weeks"][0] == [{"home": "[red]Owls", "away": "Rats", "date": "2027-01-05"}]
    assert [week[0]["date"] for week in shown["weeks"][1:]] == ["2027-01-19", "2027-01-26"]

    assert run("league", "export", "Cup", "cup.xlsx").status == 0
    book = openpyxl.load_workbook(tmp_path / "cup.xlsx")
    assert [cell.value for cell in book["Averages"][6]] == ["=1+1", "[red]Owls", 0, 0, None, 7, 173]
    assert (book["Averages"]["A6"].data_type, book["Fixtures"]["B2"].value) == (
        "s",
        datetime(2027, 1, 5),
    )
    assert read_roster((tmp_path / "cup.xlsx").read_bytes()) == read_roster(rows.encode())

    assert run("league", "export", "Cup", "rats.ics", "--team", "rats").status == 0
    events = Calendar.from_ical((tmp_path / "rats.ics").read_bytes()).events
    assert [(event["summary"], event.start) for event in events] == [
        ("[red]Owls v Rats", datetime.combine(NIGHTS[1], time(19, 30))),
        ("Rats v Lions", datetime.combine(NIGHTS[4], time(19, 30))),
    ]
