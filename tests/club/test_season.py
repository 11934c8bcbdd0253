"""Ten teams play home and away, with all that happens in a season, on a phone 320 px wide.

With SEASON_PICTURES set to a folder, every result is typed on the phone, and pictures of the pages
are saved there. Otherwise, to keep the suite quick, uneventful results are sent without drawing.
"""

import json
import os
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random

import pytest
from icalendar import Calendar

from shufflebowl.club.clock import Clock
from shufflebowl.web import follower
from support.evening import PASSWORD
from support.naive_league import NaiveLeague
from support.web import SKIP_RESTS, browser, eventually, open_page  # noqa: F401

PICTURES = os.environ.get("SEASON_PICTURES")
FIRST_NIGHT, BREAK = date(2027, 1, 5), date(2027, 2, 16)
ROSTER = {
    "Red Lion": {"Ann Moss": 149, "Bob Lee": 131},
    "Kingpins": {"Dee Park": 160, "Ed Shaw": 112},
    "Gutter Rats": {"Gus Hill": 125, "Zoë Ng": 141},
    "Spare Parts": {"Jon Reed": 138, "Kit Ward": 0},
    "Last Orders": {"Mo Khan": 152, "Vacant": 0},
    "Split Ends": {"Pat Cole": 119, "Quinn Day": 144},
    "Otters": {"Ray Fox": 133, "Sue Bell": 127},
    "Herons": {"Tom Gray": 155, "Una West": 108},
    "The Coachmakers Arms": {"Christopher Wainwright": 147, "Wyn Jones": 122},
    "Aces": {"Yan Li": 136, "Ivy Nash": 150},
}
GAMES = 1, 2, 3


class Secretary:
    """Runs the league from a phone, and keeps a naive copy of it on paper."""

    def __init__(self, evening, phone, run):
        self.evening, self.phone, self._run, self._random = evening, phone, run, Random(1)
        self.teams = {team: list(players) for team, players in ROSTER.items()}
        averages = {name: each for team in ROSTER.values() for name, each in team.items()}
        self.naive = NaiveLeague(ROSTER, averages | {"Sam Cook": 135})
        self.night, self.questions, self.done = FIRST_NIGHT, [], set()
        phone.add_init_script(SKIP_RESTS)
        phone.on("dialog", lambda asked: (self.questions.append(asked.message), asked.accept()))

    def shown(self, league="Winter"):
        return json.loads(self._run("league", "show", league, "--json").text)

    def visit(self, path, *presses):
        self.phone.goto(str(self.evening.address / path))
        for text in presses:
            self.phone.click(f"summary:has-text('{text}')")

    def press(self, text):
        with self.phone.expect_navigation():
            self.phone.click(f":is(button, a):has-text('{text}')")

    def look(self, name):
        assert self.phone.evaluate("document.documentElement.scrollWidth") == 320, name
        if PICTURES:
            self.phone.screenshot(path=Path(PICTURES, f"{name}.png"), full_page=True)

    def team_page(self, team):
        return f"teams/{self.evening.rows(f'SELECT id FROM teams WHERE name = {team!r}')[0][0]}"

    def fixtures(self, week):
        """Each match's id, home team and away team."""
        return self.evening.rows(
            f"""SELECT matches.id, home.name, away.name FROM matches
                JOIN teams home ON home.id = home JOIN teams away ON away.id = away
                WHERE week = {week} AND home.slot IS NOT NULL AND away.slot IS NOT NULL"""
        )

    def match_of(self, team, week):
        """With this team's side."""
        match = next(each for each in self.fixtures(week) if team in each)
        return match, match.index(team)

    def bowl(self, match, side, names=None, absent=(), games=GAMES):
        """On paper. Gives the pins by name and game. `absent` has pairs of a name and a game."""
        self.done.add(match[0])
        pins = {}
        for game in games:
            for name in names or self.teams[match[side]]:
                how = "absent" if (name, game) in absent else "played"
                who = (None, "vacant") if name == "Vacant" else (name, how)
                if who[1] == "played":
                    pins[name, game] = self._random.randrange(100, 181)
                teams = match[side], match[3 - side]
                self.naive.add(match[0], *teams, self.night, game, *who, pins.get((name, game)))
        return pins

    def field(self, form, name, field):
        row = self.phone.locator(f"#{form} :is(.entry, .member):has([value='{name}'])")
        return row.locator(f"[name$='{field}']")

    def type_result(self, match, pins, absent=()):
        self.visit(f"matches/{match[0]}", "Type the result")
        for (name, game), score in pins.items():
            self.field("result", name, f"pins-{game}").fill(str(score))
        for name, game in absent:
            self.field("result", name, f"attendance-{game}").select_option("absent")
        if absent:
            self.look("typing")
        self.press("Save the result")

    def play_on_console(self, pins, games=GAMES):
        players = self.evening.cable.state()["players"]
        for each in players:
            assert each.get("handicap", 0) == self.naive.handicap(each["name"], self.night)
        for game in games:
            self.evening.say(*["rematch"] * (game != games[0]))
            self.evening.play(*(pins[each["name"], game] for each in players))

    def play_plainly(self, match):
        pins = self.bowl(match, 1) | self.bowl(match, 2)
        if PICTURES:
            return self.type_result(match, pins)
        fields = {}
        for side in (1, 2):
            for row, name in enumerate(self.teams[match[side]]):
                fields[f"{side}-{row}-name"] = name
                fields |= {f"{side}-{row}-pins-{n}": pins.get((name, n), "") for n in GAMES}
        self.evening.send(f"/matches/{match[0]}/result", **fields)


def a_newcomer_and_a_vacancy_play_on_the_console(s):
    for team in ("Spare Parts", "Last Orders"):
        match, _ = s.match_of(team, 1)
        if match[0] not in s.done:
            s.visit("leagues/1")
            with s.phone.expect_navigation():
                s.phone.click(f"[action='/matches/{match[0]}/start'] button")
            s.play_on_console(s.bowl(match, 1) | s.bowl(match, 2))
    s.visit(f"matches/{match[0]}")
    s.look("vacancy")


def one_is_late_and_another_has_a_substitute(s):
    match, side = s.match_of("Gutter Rats", 2)
    stays, replaced = s.teams[match[3 - side]]
    pins = s.bowl(match, side, absent=[("Zoë Ng", 1)]) | s.bowl(
        match, 3 - side, [stays, "Sam Cook"]
    )
    s.visit(f"matches/{match[0]}")
    s.field("lineup", "Zoë Ng", "attendance").select_option("absent")
    s.field("lineup", replaced, "name").fill("Sam Cook")
    s.look("line-up")
    s.press("Start on the console")
    s.play_on_console(pins, games=[1])
    s.visit(f"matches/{match[0]}", "Line-up")
    s.field("lineup", "Zoë Ng", "attendance").select_option("played")
    s.press("Start again from game 2")
    s.play_on_console(pins, games=[2, 3])
    s.visit(f"matches/{match[0]}")
    s.look("absent-for-one-game")


def one_misses_a_game_on_paper_and_sides_do_not_come(s):
    match, _ = s.match_of("Red Lion", 3)
    absent = [("Bob Lee", 2)]
    s.type_result(match, s.bowl(match, 1, absent=absent) | s.bowl(match, 2, absent=absent), absent)
    others = [each for each in s.fixtures(3) if each != match]
    for match, sides in zip(others, ([1], [1, 2]), strict=False):
        s.visit(f"matches/{match[0]}", "Forfeit")
        s.press("Neither side came" if sides[1:] else f"{match[1]} did not come")
        for side in sides:
            s.bowl(match, side, absent=[(name, n) for name in s.teams[match[side]] for n in GAMES])
    s.visit(f"matches/{others[0][0]}")
    s.look("forfeit")


def a_side_bowls_ahead_and_matches_are_put_off(s):
    s.ahead, s.ahead_side = s.match_of("Otters", 5)
    s.night -= timedelta(days=1)
    s.visit(f"matches/{s.ahead[0]}")
    s.phone.select_option("[name=sides]", label="Otters bowl ahead")
    s.press("Start on the console")
    s.play_on_console(s.bowl(s.ahead, s.ahead_side))
    s.night += timedelta(days=1)
    s.postponed, _ = s.match_of("Herons", 4)
    s.done.add(s.postponed[0])
    s.visit(f"matches/{s.postponed[0]}", "Postpone or move")
    s.press("Postpone, with no date yet")


def the_other_side_catches_up(s):
    s.visit("leagues/1")
    assert s.phone.get_attribute("#this-week .fixture >> nth=0", "href").endswith(
        f"/{s.postponed[0]}"
    )
    s.look("overdue")
    with s.phone.expect_navigation():
        s.phone.click(f"[action='/matches/{s.ahead[0]}/start'] button")
    s.play_on_console(s.bowl(s.ahead, 3 - s.ahead_side))


def the_postponed_match_is_played_on_a_sunday(s):
    s.night -= timedelta(days=2)
    s.visit(f"matches/{s.postponed[0]}", "Postpone or move")
    s.phone.fill("#move [name=day]", str(s.night))
    s.phone.fill("#move [name=starts_at]", "15:00")
    s.press("Move the match")
    s.type_result(s.postponed, s.bowl(s.postponed, 1) | s.bowl(s.postponed, 2))
    calendar = Calendar.from_ical(s.evening.page(f"/{s.team_page('Herons')}/calendar.ics"))
    starts = [event.start for event in calendar.events]
    assert (len(starts), starts[3]) == (18, datetime.combine(s.night, time(15)))
    s.night += timedelta(days=2)


def a_name_is_mended_and_players_change_teams(s):
    s.visit(s.team_page("Spare Parts"), "Add, rename")
    s.field("edit", "Jon Reed", "name").fill("John Reed")
    s.field("edit", "Kit Ward", "team").select_option(label="Move to Last Orders")
    s.phone.fill("[name=new3-name]", "Sam Cook")
    s.look("team")
    s.press("Save the team")
    assert "Jon Reed's name will change to John Reed" in s.questions[-1]
    for row in s.naive.rows:
        row["name"] = "John Reed" if row["name"] == "Jon Reed" else row["name"]
    s.teams |= {"Spare Parts": ["John Reed", "Sam Cook"], "Last Orders": ["Mo Khan", "Kit Ward"]}


def a_team_withdraws_after_a_slip(s):
    s.visit(s.team_page("Otters"), "Withdraw")
    s.press("void their results")
    s.visit(s.team_page("Aces"), "Withdraw")
    s.press("keep their results")
    s.visit("actions")
    s.look("actions")
    with s.phone.expect_navigation():
        s.phone.click(".row:has-text('Otters withdrew') button")
    assert s.phone.inner_text(".row >> nth=0").startswith("Undid: Otters withdrew")


def a_team_joins(s):
    s.visit("leagues/1/roster", "A team joins")
    s.phone.fill("#join [name=title]", "Owls")
    s.look("roster")
    s.press("Add the team")
    s.teams["Owls"] = ["Flo Dunn", "Hal King"]
    s.naive.teams.append("Owls")
    for row, name in enumerate(s.teams["Owls"]):
        s.phone.fill(f"[name=new{3 - row}-name]", name)
    s.press("Save the team")


EVENTS = {
    1: a_newcomer_and_a_vacancy_play_on_the_console,
    2: one_is_late_and_another_has_a_substitute,
    3: one_misses_a_game_on_paper_and_sides_do_not_come,
    4: a_side_bowls_ahead_and_matches_are_put_off,
    5: the_other_side_catches_up,
    6: the_postponed_match_is_played_on_a_sunday,
    8: a_name_is_mended_and_players_change_teams,
    10: a_team_withdraws_after_a_slip,
    12: a_team_joins,
}


def make_the_league(s, file):
    rows = [
        f"{number};{team};{name.partition(' ')[2]};{name.partition(' ')[0]};{average}"
        for number, (team, players) in enumerate(ROSTER.items(), 1)
        for name, average in players.items()
    ]
    headings = "Team #;Team;Last name;First name;Avg"
    file.write_text("\n".join(["Winter 2027", headings, *rows, "0;;Cook;Sam;135"]), "utf-8")
    s.phone.fill("[name=password]", PASSWORD)
    s.press("Sign in")
    s.visit("organiser", "New league", "Breaks", "Rules")
    s.phone.set_input_files("[action='/leagues'] [name=file]", file)
    fields = {"name": "Winter", "first_night": FIRST_NIGHT, "new4-break": BREAK, "rounds": 2}
    for name, value in (fields | {"starts_at": "20:00"}).items():
        s.phone.fill(f"[action='/leagues'] [name={name}]", str(value))
    s.phone.click("text=Check the roster")
    assert "Left out row 1: 'Winter 2027'" in s.phone.inner_text(".preview")
    assert s.evening.rows("SELECT * FROM leagues") == []
    s.look("preview")
    s.press("Make the league")


def watch_tv(tv, table, name):
    """Until the slides come round to this table. Gives its cells."""
    cells = eventually(lambda: cells_of(tv, f"#slide {table}") or tv.clock.run_for(9999))
    if PICTURES:
        tv.screenshot(path=Path(PICTURES, f"tv-{name}.png"))
    return cells


def cells_of(page, table):
    """In one step, as the TV may take its slide away at any moment."""
    read = "(rows) => [...document.querySelectorAll(rows)].map((row) => row.innerText)"
    return [row.split("\t") for row in page.evaluate(read, f"{table} tr")[1:]]


@pytest.mark.timeout(900 if PICTURES else 240)
def test_a_season_ends_on_the_table_that_a_naive_calculation_gives(
    evening,
    open_page,  # noqa: F811
    run,
    tmp_path,
    monkeypatch,
):
    s = Secretary(evening, open_page(evening.address / "organiser", 320, 640), run)
    monkeypatch.setattr(Clock, "now", lambda _: datetime.combine(s.night, time(21)).astimezone())
    monkeypatch.setattr(follower, "POLL_S", 0.1)
    make_the_league(s, tmp_path / "roster.csv")
    nights = [date.fromisoformat(week[0]["date"]) for week in s.shown()["weeks"]]
    assert (len(nights), nights[-1], BREAK in nights) == (18, date(2027, 5, 11), False)
    for week, s.night in enumerate(nights, 1):
        EVENTS.get(week, lambda _: None)(s)
        for match in s.fixtures(week):
            if match[0] not in s.done:
                s.play_plainly(match)
    assert len(s.done) == 88  # Two teams rested while there were nine.

    assert sum("Owls" in sides for sides in s.naive.sides.values()) == 7
    wanted = s.naive.table()
    shown = s.shown()["teams"]
    assert [(each["place"], each["name"], each["points"], each["pins"]) for each in shown] == wanted
    for name, *figures in (each.values() for team in shown for each in team["players"]):
        assert figures == [s.naive.average(name), s.naive.handicap(name)]
    evening.say("end")
    tv = open_page("about:blank", 1920, 1080)
    tv.clock.install()
    tv.goto(str(evening.address / "tv"))
    on_tv = watch_tv(tv, ".standings", "table")
    s.visit("leagues/1")
    s.look("table")
    for table in (cells_of(s.phone, ".standings"), on_tv):
        assert [
            (
                int(place),
                team.removesuffix(" withdrew"),
                float(points.replace("½", ".5")),
                int(pins),
            )
            for place, team, _, pins, points in table
        ] == wanted
    watch_tv(tv, ".awards", "awards")
    for part in ("fixtures", "averages", "settings") * bool(PICTURES):
        s.visit(f"leagues/1/{part}")
        s.look(part)

    s.visit("leagues/1/awards")
    s.phone.fill("#next [name=name]", "Summer")
    s.phone.fill("#next [name=first_night]", "2027-06-01")
    s.look("awards")
    s.press("Begin the next season")
    summer = s.shown("Summer")
    assert {
        team["name"]: [tuple(each.values()) for each in team["players"]] for team in summer["teams"]
    } == {
        team: [(name, s.naive.average(name), s.naive.handicap(name)) for name in names]
        for team, names in s.teams.items()
        if team != "Aces"
    }
    assert (len(summer["weeks"]), summer["weeks"][0][0]["date"]) == (18, "2027-06-01")
    watch_tv(tv, ".fixtures", "fixtures")
    s.visit("leagues/2/sheet")
    sheet = s.phone.pdf(format="A4", path=PICTURES and Path(PICTURES, "sheet.pdf"))
    assert sheet.count(b"/Type /Page\n") == 1
