"""Who meets whom in each week, in what order, and on what day. Nothing here is stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import count

from scorekeeper import Refused

Pair = tuple[int, int]  # Home and away.

YEARS = range(2000, 2100)
MOST_BREAKS = 52


@dataclass(frozen=True)
class Dates:
    """A league plays once a week from its first night, but for its breaks."""

    first_night: date | None = None
    breaks: tuple[date, ...] = ()
    starts_at: time | None = None

    def __post_init__(self) -> None:
        if len(self.breaks) > MOST_BREAKS:
            raise Refused(f"A league has at most {MOST_BREAKS} breaks.")
        for day in self.breaks:
            if not (first := self.first_night):
                raise Refused("A league with a break needs a first night. Give its date.")
            if day < first or day.weekday() != first.weekday():
                raise Refused(
                    f"The break on {day:%A} {day} is not a league night. "
                    f"Give a {first:%A}, from {first} on."
                )

    def nights(self) -> Iterator[date | None]:
        """One for each week, without end."""
        for weeks in count():
            night = self.first_night and self.first_night + timedelta(weeks=weeks)
            if night not in self.breaks:
                yield night


def read_dates(first_night: str, breaks: list[str], starts_at: str) -> Dates:
    """Any of them may be empty."""
    days = tuple(day for day in map(read_day, breaks) if day)
    return Dates(read_day(first_night), days, read_time(starts_at))


def read_day(text: str) -> date | None:
    """Only with the year first, as 01/02 means two days to two people."""
    if not text.strip():
        return None
    try:
        if (day := date.fromisoformat(text.strip())).year in YEARS:
            return day
    except ValueError:
        pass
    raise Refused(f"{text[:20]!r} will not do as a date. Give year, month and day: 2027-01-05.")


def read_time(text: str) -> time | None:
    if not text.strip():
        return None
    try:
        hour, minute = map(int, text.split(":")[:2])
        return time(hour, minute)
    except (ValueError, OverflowError) as error:
        raise Refused(f"{text[:20]!r} will not do as a time. Give one such as 19:30.") from error


def draw(slots: int, rounds: int) -> list[list[Pair]]:
    """Each week's pairs of slots, by the circle method. Home and away swap in each round.

    There is an even number of slots. A team that is drawn against an empty one rests.
    """
    *circle, pivot = range(slots)
    weeks = []
    for week in range(len(circle)):
        turned = circle[week:] + circle[:week]
        pairs = [(turned[0], pivot)] + [(turned[at], turned[-at]) for at in range(1, slots // 2)]
        weeks.append([_swapped(pair, at or week) for at, pair in enumerate(pairs)])
    return [[_swapped(pair, times) for pair in week] for times in range(rounds) for week in weeks]


def running_order(weeks: list[list[Pair]]) -> list[list[Pair]]:
    """There is one table, so teams that have waited longest in earlier weeks go on first."""
    waited: Counter[int] = Counter()
    ordered = []
    for week in weeks:
        ordered.append(sorted(week, key=lambda pair: -waited[pair[0]] - waited[pair[1]]))
        for turn, (home, away) in enumerate(ordered[-1]):
            waited[home] += turn
            waited[away] += turn
    return ordered


def _swapped(pair: Pair, times: int) -> Pair:
    return (pair[1], pair[0]) if times % 2 else pair
