import json
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import DataOption, ForceOption, JsonOption

league = typer.Typer(no_args_is_help=True, help="Make a league, show its table, or export it.")

NameArgument = Annotated[str, typer.Argument(help="The league's name.")]


@league.command()
def create(
    name: NameArgument,
    roster: Annotated[
        Path, typer.Argument(help="CSV or xlsx, with the columns team, player and maybe average.")
    ],
    data: DataOption = None,
    rounds: Annotated[int, typer.Option(help="Times that each two teams meet.")] = 1,
    games: Annotated[int, typer.Option(help="Games in a match.")] = 3,
    start: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first night, such as 2027-01-05.")
    ] = None,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="DATE", help="A night with no play; may be repeated."),
    ] = None,
    time: Annotated[
        str | None, typer.Option(metavar="HH:MM", help="When play starts, for calendars.")
    ] = None,
) -> None:
    """Make a league and its fixtures. Its other rules are on the organiser's pages."""
    from shufflebowl.club import recovery
    from shufflebowl.club.league import leagues
    from shufflebowl.club.league.fixtures import read_dates
    from shufflebowl.club.league.roster import MOST_BYTES, read_roster
    from shufflebowl.club.league.rules import Rules
    from shufflebowl.club.league.season import Season
    from shufflebowl.notation.local_files import read_file

    teams, rules = read_roster(read_file(roster, MOST_BYTES)), Rules(rounds=rounds, games=games)
    dates = read_dates(start or "", skip or [], time or "")
    with recovery.open_for_command(data) as db:
        season = Season(db, leagues.create(db, name, teams, rules, dates))
    for note in teams.notes:
        print(note)
    counts = (
        f"Teams: {len(season.teams)}. Players: {len(season.names)}. Weeks: {len(season.weeks)}."
    )
    print(f"Made {season.name}. {counts}")


@league.command()
def show(name: NameArgument, as_json: JsonOption = False, data: DataOption = None) -> None:
    """Print a league's table, averages and fixtures."""
    from shufflebowl.club import recovery
    from shufflebowl.club.league import leagues, reports

    with recovery.open_for_command(data) as db:
        season = leagues.named(db, name)
    if as_json:
        print(json.dumps(reports.summary_of(season)))
    else:
        reports.print_season(season)


@league.command()
def export(
    name: NameArgument,
    file: Annotated[Path, typer.Argument(help="The .xlsx or .ics file to write.")],
    data: DataOption = None,
    team: Annotated[
        str | None, typer.Option(help="A calendar of just this team's matches.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write a league as a spreadsheet, or its dated matches as a calendar."""
    from shufflebowl.club import recovery
    from shufflebowl.club.league import leagues, teams
    from shufflebowl.club.league.ical import calendar_of
    from shufflebowl.club.league.spreadsheet import workbook_of
    from shufflebowl.notation.local_files import check_writable, write_file

    is_calendar = file.suffix.lower() == ".ics"
    if not is_calendar and (team or file.suffix.lower() != ".xlsx"):
        raise Failure(
            f"Give a name such as {file.stem}.xlsx for the league's spreadsheet, "
            f"or {file.stem}.ics for its calendar or a team's."
        )
    check_writable(file, force)
    with recovery.open_for_command(data) as db:
        season = leagues.named(db, name)
    if is_calendar:
        write_file(file, calendar_of(season, teams.named(season, team) if team else None))
    else:
        write_file(file, workbook_of(season))
    print(f"Saved {file}.")
    if is_calendar and not season.has_dates:
        print("It is empty, as no match has a date. Give the league a first night on its page.")
