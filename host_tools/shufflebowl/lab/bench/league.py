"""How quickly the real `serve` answers for the largest league, each time just after a change."""

import sys
from datetime import date, timedelta
from random import Random
from statistics import median

from rich.console import Console
from rich.table import Table

from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues, results
from shufflebowl.club.league.fixtures import Dates
from shufflebowl.club.league.matches import MOST_A_SIDE
from shufflebowl.club.league.roster import MOST_MEMBERS, MOST_TEAMS, Member, Roster
from shufflebowl.club.league.rules import SIDES, Attendance, Rules, Score
from shufflebowl.club.league.season import Match, Season
from shufflebowl.club.recovery import open_for_command
from shufflebowl.lab.bench.served import Timing, serving

TARGET_MS = 50
ROUNDS = 4
ASKS, QUICK_ASKS = 7, 1
PARTS = "", "/fixtures", "/averages", "/awards", "/sheet", "/roster", "/settings"
FILES = "/leagues/1/league.xlsx", "/leagues/1/calendar.ics", "/teams/1/calendar.ics"


def run(quick: bool) -> None:
    if sys.platform != "linux":
        print("The league's benchmark needs Linux.")
        return
    timings: dict[str, list[Timing]] = {}
    with serving(fill) as served:
        with open_for_command(served.folder) as db:
            season = Season(db, 1)
        last = season.fixtures[-1]
        pages = [f"/leagues/1{part}" for part in PARTS]
        pages += ["/teams/1", "/matches/1", f"/matches/{last.id}", "/actions"]
        pages += ["/slides/league/1", "/slides/fixtures/1"]
        for turn, path in enumerate([*pages, *FILES] * (QUICK_ASKS if quick else ASKS)):
            saved = served.time(f"/matches/{last.id}/result", _result(season, last, turn))
            timings.setdefault(path, []).append(served.time(path))
            timings.setdefault("saving a result", []).append(saved)
    table = Table(f"page ({TARGET_MS} ms)", "median, ms", "slowest, ms", "most CPU, ms")
    table.title = f"{MOST_TEAMS} teams of {MOST_MEMBERS} in the last of {len(season.weeks)} weeks"
    for path in [*pages, *FILES, "saving a result"]:
        wall, cpu = zip(*timings[path], strict=True)
        figures = (f"{each:.0f}" for each in (median(wall), max(wall), max(cpu)))
        table.add_row(path, *figures, end_section=path == pages[-1])
    Console().print(table)


def fill(db: Database) -> None:
    """Five a side have played every match but the last week's."""
    random, roster = Random(1), Roster()
    for team in range(MOST_TEAMS):
        names = (f"Name {team}-{number}" for number in range(MOST_MEMBERS))
        roster.teams[f"Team {team}"] = [Member(name, random.randrange(100, 180)) for name in names]
    first_night = date.today() - timedelta(weeks=(MOST_TEAMS - 1) * ROUNDS - 1)
    league = leagues.create(db, "League", roster, Rules(rounds=ROUNDS), Dates(first_night))
    season = Season(db, league)
    for match in (match for week in season.weeks[:-1] for match in week.matches):
        for side in SIDES:
            players = random.sample(match.team(side).members, MOST_A_SIDE)
            for number in match.games:
                played = Score(number, side, None, "", 0, 50, Attendance.PLAYED, match.day)
                scores = [
                    played._replace(person=p, pins=random.randrange(80, 220)) for p in players
                ]
                results.store(db, match, number, side, scores)


def _result(season: Season, match: Match, turn: int) -> dict[str, object]:
    """The first game, with other pins at each turn."""
    form: dict[str, object] = {"anyway": "yes"}
    for side in SIDES:
        for person in match.team(side).members[:MOST_A_SIDE]:
            form[f"{side}-p{person}-name"] = season.names[person]
            form[f"{side}-p{person}-pins-1"] = 100 + turn % 100
    return form
