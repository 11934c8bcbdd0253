"""A league for the command line: as JSON, and as tables."""

from typing import Any

from rich.console import Console
from rich.table import Table

from shufflebowl.club.league.rules import AWAY, HOME
from shufflebowl.club.league.season import Season


def summary_of(season: Season) -> dict[str, Any]:
    teams = [
        {
            "name": team.name,
            "place": team.place,
            "points": int(team.points) if team.points % 1 == 0 else team.points,
            "pins": team.pins,
            "players": [
                {"name": each.name, "average": each.average, "handicap": each.handicap}
                for each in map(season.standing, team.members)
            ],
        }
        for team in season.table
    ]
    weeks = [
        [
            {"home": each.home.name, "away": each.away.name, "date": each.day and str(each.day)}
            for each in week.matches
        ]
        for week in season.weeks
    ]
    return {"teams": teams, "weeks": weeks}


def print_season(season: Season) -> None:
    table = Table("", "Team", "Played", "Pins", "Points", title=season.name)
    for team in season.table:
        table.add_row(
            str(team.place), team.name, str(team.played), str(team.pins), f"{team.points:g}"
        )
    averages = Table("Player", "Team", "Games", "Average", "Handicap")
    for team, each in season.averages():
        average = f"({each.average})" if each.is_stand_in else str(each.average)
        title = team.name if team else "Substitute"
        averages.add_row(each.name, title, str(each.games), average, str(each.handicap))
    fixtures = Table("Week", "Date", "Home", "Away", "Points")
    for match in season.fixtures:
        points = f"{match.points(HOME):g}-{match.points(AWAY):g}" if match.has_points else ""
        teams = match.home.name, match.away.name
        fixtures.add_row(str(match.week), str(match.day or ""), *teams, points)
    Console(markup=False, emoji=False, highlight=False).print(table, averages, fixtures)
