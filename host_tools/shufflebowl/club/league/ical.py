"""A league's dated matches as an iCalendar file, which a phone can subscribe to."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from icalendar import Calendar, Event

from shufflebowl.club.league.season import Season, Team

MATCH_LASTS = timedelta(hours=2)
FETCH_AGAIN = timedelta(hours=6)


class _Fixture(NamedTuple):
    match: int
    title: str
    week: int
    day: date
    starts_at: time | None


def calendar_of(season: Season, team: Team | None = None) -> bytes:
    fixtures = tuple(
        _Fixture(match.id, match.title, match.week, match.day, match.starts_at)
        for match in season.fixtures
        if match.day and team in (None, match.home, match.away)
    )
    return _calendar(season.name, f"{team.name}, {season.name}" if team else season.name, fixtures)


@lru_cache(maxsize=32)  # Phones fetch it again and again, and a thousand events are slow to write.
def _calendar(league: str, title: str, fixtures: tuple[_Fixture, ...]) -> bytes:
    calendar, now = Calendar(), datetime.now(UTC)
    calendar.add("prodid", "-//Shufflebowl//League//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", title)
    calendar.add("refresh-interval", FETCH_AGAIN, parameters={"VALUE": "DURATION"})
    for match, teams, week, day, starts_at in fixtures:
        event = Event()
        event.add("uid", f"match-{match}-{crc32(league.encode()):08x}@shufflebowl")
        event.add("dtstamp", now)
        event.add("summary", teams)
        event.add("description", f"{league}, week {week}")
        # A time has no zone, and so is shown as the pub's clock has it.
        start = datetime.combine(day, starts_at) if starts_at else day
        event.add("dtstart", start)
        event.add("dtend", start + (MATCH_LASTS if starts_at else timedelta(days=1)))
        calendar.add_component(event)
    return calendar.to_ical()
