"""A league as it stands: its facts read from the archive, and all that follows from them."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, time
from functools import cached_property
from itertools import islice
from sqlite3 import Row
from typing import NamedTuple

from scorekeeper.games.names import FORMER_PLAYER
from shufflebowl.club.database import Database, value_of
from shufflebowl.club.league.fixtures import Dates, running_order
from shufflebowl.club.league.roster import VACANT
from shufflebowl.club.league.rules import (
    HOME,
    SIDES,
    Attendance,
    Result,
    Rules,
    Score,
    Series,
    Terms,
    pins_before,
    places,
)
from shufflebowl.club.league.stored_scores import result_of


class Standing(NamedTuple):
    """A player's figures in this league."""

    person: int
    name: str
    games: int
    pins: int
    best: int | None
    average: int
    handicap: int
    is_stand_in: bool  # They have no average of their own yet.


@dataclass(eq=False)
class Team:
    id: int
    name: str
    slot: int | None  # Its place in the draw; None once it has withdrawn.
    vacancies: int
    is_void: bool
    members: list[int] = field(default_factory=list)
    played: int = 0
    points: float = 0
    pins: int = 0  # With handicap.
    place: int = 0

    @property
    def has_withdrawn(self) -> bool:
        return self.slot is None


@dataclass(eq=False)
class Match:
    id: int
    week: int
    home: Team
    away: Team
    terms: Terms
    result: Result
    is_moved: bool  # With no day, it is postponed until one is found.
    day: date | None
    starts_at: time | None

    @property
    def title(self) -> str:
        return f"{self.home.name} v {self.away.name}"

    @property
    def games(self) -> range:
        return range(1, self.terms.games + 1)

    @property
    def is_finished(self) -> bool:
        return len(self.result.decided) >= self.terms.games

    @property
    def has_withdrawal(self) -> bool:
        return self.home.has_withdrawn or self.away.has_withdrawn

    @property
    def is_cancelled(self) -> bool:
        return self.has_withdrawal and not self.result.scores

    @property
    def is_due(self) -> bool:
        return not (self.is_finished or self.has_withdrawal)

    @property
    def is_void(self) -> bool:
        return self.home.is_void or self.away.is_void

    @property
    def has_points(self) -> bool:
        return bool(self.result.decided) and not self.is_void

    def team(self, side: int) -> Team:
        return self.home if side == HOME else self.away

    def games_left(self, side: int) -> list[int]:
        return [number for number in self.games if (number, side) not in self.result.entered]

    def forfeited(self, side: int) -> list[int]:
        return [number for number in self.games if (number, side) in self.result.forfeits]

    def points(self, side: int) -> float:
        return 0 if self.is_void else self.result.points(side, self.terms)


class Week(NamedTuple):
    number: int
    day: date | None
    matches: list[Match]


class Season:
    def __init__(self, db: Database, league: int) -> None:
        row = db.execute("SELECT * FROM leagues WHERE id = ?", [league]).fetchone()
        self.id, self.name, self.slots = league, row["name"], row["slots"]
        self.rules = Rules(**json.loads(row["rules"]))
        breaks = tuple(map(date.fromisoformat, json.loads(row["breaks"])))
        self.dates = Dates(_day(row["first_night"]), breaks, _time(row["starts_at"]))
        self._nights = list(islice(self.dates.nights(), (self.slots - 1) * self.rules.rounds))
        query = "SELECT id, name, slot, vacancies, is_void FROM teams WHERE league = ? ORDER BY id"
        self.teams = {row["id"]: Team(*row) for row in db.execute(query, [league])}
        self.substitutes: list[int] = []  # Those on the roster. Anyone else may stand in too.
        self.starting_averages: dict[int, int | None] = {}  # Of everyone on the roster.
        self._read_members(db)
        rows = db.execute("SELECT * FROM matches WHERE league = ? ORDER BY week, id", [league])
        self.matches = {row["id"]: self._match(db, row) for row in rows.fetchall()}
        self.names = self._read_names(db)
        self.table = self._table()

    @classmethod
    def of(cls, db: Database, table: str, row: int) -> "Season":
        """The league of this row of `teams` or `matches`."""
        return cls(db, value_of(db, f"SELECT league FROM {table} WHERE id = ?", row) or 0)

    @property
    def playing(self) -> list[Team]:
        return [team for team in self.teams.values() if not team.has_withdrawn]

    @property
    def has_results(self) -> bool:
        return any(match.result.scores for match in self.matches.values())

    @property
    def has_dates(self) -> bool:
        return any(match.day for match in self.matches.values())

    @property
    def is_over(self) -> bool:
        return not any(match.is_due for match in self.matches.values())

    @cached_property
    def weeks(self) -> list[Week]:
        """Each with its matches in the order of play."""
        by_pair: list[dict[tuple[int, int], Match]] = [{} for _ in self._nights]
        for match in self.matches.values():
            if not match.is_cancelled:
                by_pair[match.week - 1][match.home.id, match.away.id] = match
        orders = running_order([list(week) for week in by_pair])
        return [
            Week(at + 1, self._nights[at], [by_pair[at][pair] for pair in order])
            for at, order in enumerate(orders)
        ]

    @property
    def fixtures(self) -> list[Match]:
        return [match for week in self.weeks for match in week.matches]

    def matches_of(self, team: Team) -> list[Match]:
        return [match for match in self.fixtures if team in (match.home, match.away)]

    def current_week(self, today: date | None) -> Week | None:
        """The first that has a match to play, unless its night is past or the next has begun."""
        for week, following in zip(self.weeks, [*self.weeks[1:], None], strict=True):
            if today and week.day:
                has_passed = week.day < today
            else:
                has_passed = following and any(each.result.decided for each in following.matches)
            if not has_passed and any(each.is_due and not each.is_moved for each in week.matches):
                return week
        return None

    def this_week(self, today: date | None) -> tuple[list[Match], list[Match]]:
        """The matches that are overdue; and those to be played by the current week's night."""
        week = self.current_week(today)
        last_day = (week and week.day) or date.max
        overdue, coming = [], []
        for match in self.fixtures:
            is_earlier = not week or match.week < week.number
            has_passed = match.day < today if match.day and today else is_earlier
            is_moved_here = match.is_moved and match.day and match.day <= last_day
            if match.is_due and has_passed:
                overdue.append(match)
            elif (week and match.week == week.number) or (match.is_due and is_moved_here):
                coming.append(match)
        return overdue, sorted(coming, key=lambda match: match.day or date.max)

    def resting(self, week: Week) -> list[Team]:
        busy = {team for match in week.matches for team in (match.home, match.away)}
        return [team for team in self.playing if team not in busy]

    @cached_property
    def series(self) -> dict[int, list[tuple[Match, Series]]]:
        """By person: the games that enter their average, match by match."""
        series = defaultdict(list)
        for match in self.matches.values():
            for person, own in match.result.series.items():
                series[person].append((match, own))
        return series

    @cached_property
    def pins(self) -> dict[int, list[int]]:
        """The same games, as scores alone."""
        pins = defaultdict(list)
        for match in self.matches.values():
            for person, own in match.result.series.items():
                pins[person] += own.pins
        return pins

    def average_for(self, person: int | None, match: Match, night: date | None) -> int:
        """The one that sets their handicap, if the match is played on that night."""
        played = [(each.week, series) for each, series in self.series.get(person or 0, [])]
        starting_average = self.starting_averages.get(person or 0)
        return self.rules.average(pins_before(played, match.week, night), starting_average)

    def standing(self, person: int) -> Standing:
        pins = self.pins.get(person, [])
        starting_average = self.starting_averages.get(person)
        average = self.rules.average(pins, starting_average)
        is_stand_in = len(pins) < self.rules.qualifying_games and not starting_average
        figures = len(pins), sum(pins), max(pins, default=None), average
        return Standing(
            person, self.names[person], *figures, self.rules.handicap(average), is_stand_in
        )

    def team_of(self, person: int) -> Team | None:
        return next((team for team in self.teams.values() if person in team.members), None)

    def outside_teams(self) -> list[int]:
        """The substitutes, and anyone else who has played and is not in a team now."""
        return self.substitutes + [each for each in self.pins if each not in self.starting_averages]

    def out_of_play(self) -> list[int]:
        """Those, and the players of teams that have withdrawn."""
        withdrawn = [team for team in self.teams.values() if team.has_withdrawn]
        return self.outside_teams() + [each for team in withdrawn for each in team.members]

    def averages(self, teams: list[Team] | None = None) -> list[tuple[Team | None, Standing]]:
        """Everyone, or these teams' players, with their team and the best first."""
        rows: list[tuple[Team | None, int]] = []
        rows += [(team, each) for team in teams or self.teams.values() for each in team.members]
        rows += [] if teams else [(None, person) for person in self.outside_teams()]
        standings = [(team, self.standing(person)) for team, person in rows]
        return sorted(standings, key=lambda row: (row[1].is_stand_in, -row[1].average))

    def name_on(self, score: Score) -> str:
        if score.person:
            return self.names[score.person]
        return VACANT if score.attendance == Attendance.VACANT else score.guest

    def _read_members(self, db: Database) -> None:
        query = """SELECT team, person, starting_average
                   FROM members JOIN people ON people.id = person
                   WHERE league = ? AND name != ? ORDER BY turn, members.id"""
        for team, person, starting_average in db.execute(query, [self.id, FORMER_PLAYER]):
            (self.teams[team].members if team else self.substitutes).append(person)
            self.starting_averages[person] = starting_average

    def _match(self, db: Database, row: Row) -> Match:
        teams = self.teams[row["home"]], self.teams[row["away"]]
        terms = Terms(*json.loads(row["terms"])) if row["terms"] else self.rules.terms
        when = self._nights[row["week"] - 1], self.dates.starts_at
        if row["is_moved"]:
            when = _day(row["day"]), _time(row["starts_at"])
        result = result_of(db, row["id"], row["stamp"])
        return Match(row["id"], row["week"], *teams, terms, result, bool(row["is_moved"]), *when)

    def _read_names(self, db: Database) -> dict[int, str]:
        everyone = set(self.starting_averages)
        everyone.update(*(match.result.people for match in self.matches.values()))
        query = "SELECT id, name FROM people WHERE id IN (SELECT value FROM json_each(?))"
        return dict(db.execute(query, [json.dumps(list(everyone))]).fetchall())

    def _table(self) -> list[Team]:
        for match in self.matches.values():
            for side in () if match.is_void else SIDES:
                team = match.team(side)
                team.played += match.is_finished
                team.points += match.points(side)
                team.pins += match.result.pins[side]
        teams = [team for team in self.teams.values() if not team.is_void]
        for team, place in zip(teams, places([(t.points, t.pins) for t in teams]), strict=True):
            team.place = place
        return sorted(teams, key=lambda team: team.place)


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _time(text: str | None) -> time | None:
    return time.fromisoformat(text) if text else None
