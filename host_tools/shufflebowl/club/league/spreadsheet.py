"""A league as an xlsx file. Its Averages sheet can be read back as a roster."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time

from xlsxwriter import Workbook

from scorekeeper.games.names import FORMER_PLAYER
from shufflebowl.club.league.awards import awards_of
from shufflebowl.club.league.roster import SUBSTITUTES, VACANT
from shufflebowl.club.league.rules import SIDES
from shufflebowl.club.league.season import Season

NAME_WIDTH = 24
_NAMED_COLUMNS = {"Team", "Player", "Home", "Away", "Award", "Winner"}


def workbook_of(season: Season) -> bytes:
    standings = [(t.place, t.name, t.played, t.points, t.pins) for t in season.table]
    awards = [
        (award.title, season.names[person], award.figure)
        for award in awards_of(season)
        for person in award.winners
    ]
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        headings = ["Place", "Team", "Played", "Points", "Pins with handicap"]
        _add_sheet(book, "Standings", headings, standings)
        headings = ["Player", "Team", "Games", "Pins", "Best", "Average", "Handicap"]
        _add_sheet(book, "Averages", headings, _averages(season))
        headings = ["Week", "Date", "Time", "Home", "Away", "Home points", "Away points"]
        _add_sheet(book, "Fixtures", headings, _fixtures(season))
        _add_sheet(book, "Awards", ["Award", "Winner", "Pins"], awards)
    return file.getvalue()


def _averages(season: Season) -> Iterator[Sequence]:
    """Team by team, in the roster's order. A stand-in average is left empty.

    A withdrawn team's players are among the substitutes, or this roster would bring it back.
    """
    sections = [(team.name, team.members, team.vacancies) for team in season.playing]
    for title, players, vacancies in [*sections, (SUBSTITUTES, season.out_of_play(), 0)]:
        for each in map(season.standing, players):
            if each.name != FORMER_PLAYER:
                average = None if each.is_stand_in else each.average
                yield each.name, title, each.games, each.pins, each.best, average, each.handicap
        yield from [(VACANT, title)] * vacancies


def _fixtures(season: Season) -> Iterator[Sequence]:
    for match in season.fixtures:
        starts_at = match.starts_at and f"{match.starts_at:%H:%M}"
        points = [match.points(side) for side in SIDES] if match.has_points else []
        yield match.week, match.day, starts_at, match.home.name, match.away.name, *points


def _add_sheet(book: Workbook, title: str, headings: list[str], rows: Iterable[Sequence]) -> None:
    sheet = book.add_worksheet(title)
    sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    as_text = book.add_format({"num_format": "@"})
    as_date = book.add_format({"num_format": "yyyy-mm-dd"})
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values):
            if isinstance(value, str):  # `write` would take a name such as =Ann for a formula.
                sheet.write_string(row, column, value, as_text)
            elif isinstance(value, date):
                sheet.write_datetime(row, column, datetime.combine(value, time()), as_date)
            elif value is not None:
                sheet.write_number(row, column, value)
    for column, heading in enumerate(headings):
        width = NAME_WIDTH if heading in _NAMED_COLUMNS else max(11, len(heading))
        sheet.set_column(column, column, width)
    sheet.freeze_panes(1, 0)
    sheet.fit_to_pages(1, 0)
