"""A league's rules: averages, handicaps, forfeits, points and places. Nothing here is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from scorekeeper import Refused

HOME, AWAY = SIDES = 1, 2
MOST_PINS = 300


class Attendance(StrEnum):
    PLAYED = "played"  # Only these games enter an average.
    LEFT = "left"  # In mid-game. The team keeps the pins so far, and the handicap.
    ABSENT = "absent"
    VACANT = "vacant"


PRESENT = Attendance.PLAYED, Attendance.LEFT


class Score(NamedTuple):
    """One place in one side, in one game of a match."""

    number: int  # Of the game, from 1.
    side: int
    person: int | None  # None for a guest, a vacancy, or a whole side that did not come.
    guest: str  # The name of someone who is not a person in the archive.
    pins: int
    handicap: int
    attendance: str
    night: date | None  # When it was played, if that is known.


class Series(NamedTuple):
    """The games of one match that enter a player's average."""

    pins: tuple[int, ...]
    with_handicap: tuple[int, ...]
    nights: tuple[date | None, ...]


class Terms(NamedTuple):
    """What a match is played for. One that has begun keeps them when the rules change."""

    games: int
    game_points: int
    match_points: int


def _figure(default: int, least: int, most: int, label: str) -> Any:
    return field(default=default, metadata={"least": least, "most": most, "label": label})


@dataclass(frozen=True)
class Rules:
    rounds: int = _figure(1, 1, 4, "Times that each two teams meet")
    games: int = _figure(3, 1, 9, "Games in a match")
    qualifying_games: int = _figure(3, 1, 99, "Games before a player's own average counts")
    stand_in_average: int = _figure(120, 0, MOST_PINS, "Average of a newcomer or a vacancy")
    percent: int = _figure(90, 0, 100, "Handicap: this percentage")
    basis: int = _figure(200, 0, MOST_PINS, "Handicap: of this figure less the average")
    absent_penalty: int = _figure(10, 0, MOST_PINS, "Pins off an absent player's average")
    game_points: int = _figure(1, 0, 99, "Points for a game")
    match_points: int = _figure(1, 0, 99, "Points for the match's total")

    def __post_init__(self) -> None:
        for figure in fields(self):
            least, most = figure.metadata["least"], figure.metadata["most"]
            if not least <= getattr(self, figure.name) <= most:
                raise Refused(f"'{figure.metadata['label']}' must be from {least} to {most}.")

    @property
    def terms(self) -> Terms:
        return Terms(self.games, self.game_points, self.match_points)

    def average(self, pins: Sequence[int], starting_average: int | None) -> int:
        if len(pins) < self.qualifying_games:
            return starting_average or self.stand_in_average
        return sum(pins) // len(pins)

    def handicap(self, average: int) -> int:
        return max(0, (self.basis - average) * self.percent // 100)

    def pins_unplayed(self, attendance: str, average: int) -> int:
        """What an absentee or a vacancy scores, without handicap."""
        if attendance == Attendance.VACANT:
            return self.stand_in_average
        return max(0, average - self.absent_penalty)


def pins_before(played: Iterable[tuple[int, Series]], week: int, night: date | None) -> list[int]:
    """Of a player's series, each with its week, the games that set the handicap for a match.

    Where a date is not known, one week's matches are taken to be one night's.
    """
    return [
        pins
        for its_week, series in played
        for pins, its_night in zip(series.pins, series.nights, strict=True)
        if (its_night < night if its_night and night else its_week != week)
    ]


class Result:
    """All that follows from the scores of one match."""

    def __init__(self, scores: Iterable[Score] = ()) -> None:
        self.scores = sorted(scores, key=lambda score: score.number)
        self.entered = {(score.number, score.side) for score in self.scores}
        came = {(score.number, score.side) for score in self.scores if score.attendance in PRESENT}
        self.forfeits = self.entered - came
        self.totals = dict.fromkeys(came, 0)  # With handicap, by game and side.
        games: dict[int, list[tuple]] = {}
        for score in self.scores:
            if (score.number, score.side) in came:
                self.totals[score.number, score.side] += score.pins + score.handicap
            if score.person and score.attendance == Attendance.PLAYED:
                game = score.pins, score.pins + score.handicap, score.night
                games.setdefault(score.person, []).append(game)
        self.series = {person: Series(*zip(*own, strict=True)) for person, own in games.items()}
        self.people = {score.person for score in self.scores if score.person}
        self.games = sorted({number for number, _ in self.entered})
        self.decided = list(filter(self._is_decided, self.games))
        self.pins = {side: self._pins(side, self.decided) for side in SIDES}
        self._games_won = {
            side: sum(self._share(side, [number]) for number in self.decided) for side in SIDES
        }
        self._total_won = {side: self._share(side, self.decided) for side in SIDES}

    def of(self, number: int, side: int) -> list[Score]:
        return [score for score in self.scores if (score.number, score.side) == (number, side)]

    def points(self, side: int, terms: Terms) -> float:
        """The match's own point waits for its last game."""
        points = terms.game_points * self._games_won[side]
        if len(self.decided) >= terms.games:
            points += terms.match_points * self._total_won[side]
        return points

    def _is_decided(self, number: int) -> bool:
        """Not while one side has bowled ahead of the other."""
        both = {(number, HOME), (number, AWAY)}
        return both <= self.entered or bool(both & self.forfeits)

    def _pins(self, side: int, games: list[int]) -> int:
        return sum(self.totals.get((number, side), 0) for number in games)

    def _share(self, side: int, games: list[int]) -> float:
        """Of the point for these games together."""
        if all((number, side) in self.forfeits for number in games):
            return 0
        if all((number, other(side)) in self.forfeits for number in games):
            return 1
        own, theirs = self._pins(side, games), self._pins(other(side), games)
        return 0.5 if own == theirs else float(own > theirs)


def other(side: int) -> int:
    return AWAY if side == HOME else HOME


def places(records: list[tuple[float, int]]) -> list[int]:
    """For each team's points and pins. Teams that are level on both share a place."""
    return [1 + sum(rival > record for rival in records) for record in records]
