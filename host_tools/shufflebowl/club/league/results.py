"""A match's result as a sheet of rows, and what happens when the organiser types on it."""

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from scorekeeper import Refused
from shufflebowl.club.database import Database, insert
from shufflebowl.club.league.matches import MatchNight, Seat, expected_seats
from shufflebowl.club.league.roster import is_vacancy
from shufflebowl.club.league.rules import PRESENT, SIDES, Attendance, Score, other
from shufflebowl.club.league.season import Match, Season

NOT_IN = "out"  # In place of an attendance: someone else had the place in that game.
FAR_FROM_AVERAGE = 110


class Box(NamedTuple):
    """One player's game."""

    attendance: str = Attendance.PLAYED
    pins: int | None = None


class Entry(NamedTuple):
    seat: Seat
    boxes: list[Box]


class Line(NamedTuple):
    """One player's scores, by the game's number."""

    name: str
    person: int | None
    scores: dict[int, Score]

    @property
    def handicaps(self) -> list[int]:
        return list(dict.fromkeys(score.handicap for score in self.scores.values()))


def lines_of(season: Season, match: Match, side: int) -> list[Line]:
    lines: dict[tuple[int | None, str, int], Line] = {}
    alike: Counter[tuple[int, int | None, str]] = Counter()  # A side may have two vacancies.
    for score in (each for each in match.result.scores if each.side == side):
        who = score.person, season.name_on(score)
        alike[score.number, *who] += 1
        line = lines.setdefault((*who, alike[score.number, *who]), Line(who[1], who[0], {}))
        line.scores[score.number] = score
    return list(lines.values())


def entries_of(tonight: MatchNight, side: int) -> list[Entry]:
    """The result so far, and who is expected in the games to come, as `enter` takes it."""
    match, entries = tonight.match, []
    expected = expected_seats(tonight, side) if match.games_left(side) else []
    lines = lines_of(tonight.season, match, side)
    for line in lines:
        seat = next((s for s in expected if (s.person, s.name) == (line.person, line.name)), None)
        if seat:
            expected.remove(seat)
        handicap = line.handicaps[0] if len(line.handicaps) == 1 else None
        entries.append(
            (Seat(side, line.name, handicap=handicap, person=line.person), seat, line.scores)
        )
    entries += [(seat, seat, {}) for seat in expected]
    return [
        Entry(row, [_box(match, side, number, scores, seat) for number in match.games])
        for row, seat, scores in entries
    ]


def usual_night(season: Season, match: Match, today: date | None) -> date | None:
    """When a typed result was most likely played: on its day, unless it has been overtaken."""
    if not match.day or (today and match.day > today):
        return today
    nights = [score.night for score in match.result.scores if score.night]
    is_overtaken = any(
        score.night and score.night > match.day
        for each in season.matches.values()
        if each is not match and {each.home, each.away} & {match.home, match.away}
        for score in each.result.scores[:1]
    )
    return max([today if is_overtaken and today else match.day, *nights])


def enter(tonight: MatchNight, entries: list[Entry]) -> None:
    """Replaces each side's games that differ. `tonight` gathers what should be asked about."""
    match, sheet = tonight.match, _Sheet(tonight, entries)
    for number in match.games:
        new = {side: sheet.scores(number, side) for side in SIDES}
        tonight.refuse_repeats([score for scores in new.values() for score in scores])
        for side in SIDES:
            if Counter(new[side]) != Counter(match.result.of(number, side)):
                sheet.question(number, side, new)
                store(tonight.db, match, number, side, new[side])


def forfeit(tonight: MatchNight, side: int) -> None:
    """Every game that the side has left. All who were expected are marked absent."""
    match = tonight.match
    if not match.games_left(side):
        raise Refused(f"{match.team(side).name} have no games left. Correct the result instead.")
    seats = [seat._replace(attendance=Attendance.ABSENT) for seat in expected_seats(tonight, side)]
    for number in match.games_left(side):
        store(tonight.db, match, number, side, [tonight.score(seat, number) for seat in seats])


def clear(db: Database, match: Match) -> None:
    """Games from the console stay in the archive."""
    for number, side in match.result.entered:
        store(db, match, number, side, [])


class _Sheet:
    def __init__(self, tonight: MatchNight, entries: list[Entry]) -> None:
        self._tonight, self._match, self._entries = tonight, tonight.match, entries
        self._remarks: dict[tuple[int, int], list[str]] = {}  # To be asked if that game changes.
        games = [self._boxes(number, side) for number in self._match.games for side in SIDES]
        self._side_size = max(sum(not _is_blank(*each) for each in game) for game in games)

    def scores(self, number: int, side: int) -> list[Score]:
        boxes, team = self._boxes(number, side), self._match.team(side).name
        remarks = self._remarks[number, side] = []
        blank = [(seat, box) for seat, box in boxes if _is_blank(seat, box)]
        if blank and all(box.pins is None for _, box in boxes):
            return []
        old = self._match.result.of(number, side)
        had_zeros = any(score.attendance in PRESENT and not score.pins for score in old)
        if {box.pins for _, box in boxes} - {None} == {0} and not had_zeros:  # So nobody came.
            boxes, blank = [(seat, Box(Attendance.ABSENT)) for seat, _ in boxes], []
        filled = [each for each in boxes if each not in blank]
        for seat, _ in blank:
            is_absent = len(filled) < self._side_size
            filled += [(seat, Box(Attendance.ABSENT))] if is_absent else []
            outcome = "counts as absent" if is_absent else "is left out of it"
            remarks.append(f"{seat.name} has no score in game {number}, so {outcome}.")
        scores = [self._score(seat, box, number, old) for seat, box in filled]
        if scores and not any(score.attendance in PRESENT for score in scores):
            remarks.append(f"{team} have nobody present in game {number}, so forfeit it.")
        return scores

    def question(self, number: int, side: int, new: dict[int, list[Score]]) -> None:
        tonight, match = self._tonight, self._match
        team, rival = match.team(side).name, match.team(other(side)).name
        for remark in self._remarks[number, side]:
            tonight.doubt(remark)
        if not new[side]:
            tonight.doubt(f"Game {number} of {team} will be cleared.")
        elif (number, side) not in match.result.entered and any(
            s.attendance in PRESENT for s in new[side]
        ):
            if not new[other(side)]:
                tonight.doubt(f"{rival} have no score, so no points are given until they bowl.")
            self._question_night(new[side])

    def _question_night(self, scores: list[Score]) -> None:
        tonight, match, night = self._tonight, self._match, self._tonight.night
        if night and match.day and night > match.day:
            tonight.doubt(f"It was due on {match.day}, and is taken as played on {night}.")
        weeks_that_night = {
            each.week
            for score in scores
            for each, played in tonight.season.series.get(score.person or 0, [])
            if night and night in played.nights
        }
        for week in weeks_that_night - {match.week}:
            tonight.doubt(f"Week {week} was played on {night} too, so sets no handicap here.")

    def _boxes(self, number: int, side: int) -> list[tuple[Seat, Box]]:
        boxes = [(seat, boxes[number - 1]) for seat, boxes in self._entries if seat.side == side]
        return [(seat, box) for seat, box in boxes if box.attendance != NOT_IN]

    def _score(self, seat: Seat, box: Box, number: int, old: list[Score]) -> Score:
        """A game that is corrected keeps its night, and the figures that were not typed over."""
        tonight = self._tonight
        if old and old[0].night:
            tonight = replace(tonight, night=old[0].night)
        score = tonight.score(seat._replace(attendance=box.attendance), number, box.pins)
        who = score.side, score.person, score.guest
        own = [s for s in self._match.result.scores if (s.side, s.person, s.guest) == who]
        before = next((s for s in own if s.number == number), None)
        if seat.handicap is None and len({s.handicap for s in own}) > 1:
            score = score._replace(handicap=(before or own[-1]).handicap)
        if before and box.pins is None and before.attendance == score.attendance:
            score = score._replace(pins=before.pins)
        if score.attendance != Attendance.LEFT and not (before and before.pins == score.pins):
            average = tonight.season.average_for(score.person, self._match, tonight.night)
            if abs(score.pins - average) > FAR_FROM_AVERAGE:
                figures = f"{score.pins} in game {number} is far from an average of {average}"
                self._remarks[number, seat.side].append(f"{seat.name}'s {figures}.")
        return score._replace(night=(before or old[0]).night) if old else score


def _is_blank(seat: Seat, box: Box) -> bool:
    return box.attendance in PRESENT and box.pins is None and not is_vacancy(seat.name)


def _box(match: Match, side: int, number: int, scores: dict[int, Score], seat: Seat | None) -> Box:
    if score := scores.get(number):
        return Box(score.attendance, score.pins if score.attendance in PRESENT else None)
    is_expected = seat and number in match.games_left(side)
    return Box(seat.attendance if seat and is_expected else NOT_IN)


def store(db: Database, match: Match, number: int, side: int, scores: list[Score]) -> None:
    """In place of whatever the side had in that game."""
    for table in ("filed_games", "typed_scores"):
        query = f"DELETE FROM {table} WHERE match = ? AND number = ? AND side = ?"
        db.execute(query, [match.id, number, side])
    for score in scores:
        facts = score._asdict() | {"night": score.night and str(score.night)}
        insert(db, "typed_scores", match=match.id, name=facts.pop("guest"), **facts)
