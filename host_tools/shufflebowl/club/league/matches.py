"""Starts a league match on the console: who is expected, their handicaps, and the game's line."""

import re
from dataclasses import dataclass, field
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper import Refused
from scorekeeper.games.names import is_placeholder
from scorekeeper.games.player import MAX_NAME_LENGTH
from scorekeeper.games.rules import MAX_PLAYERS
from shufflebowl.club import merging, people, tickets
from shufflebowl.club.database import Database
from shufflebowl.club.filing import MATCH_FRAMES
from shufflebowl.club.league.roster import VACANT, is_vacancy
from shufflebowl.club.league.rules import AWAY, HOME, SIDES, Attendance, Score, other
from shufflebowl.club.league.season import Match, Season
from shufflebowl.notation.new_game import NewGame, Option

MOST_A_SIDE = MAX_PLAYERS // 2


class Seat(NamedTuple):
    side: int
    name: str
    attendance: str = Attendance.PLAYED
    handicap: int | None = None  # None: by the league's rules.
    person: int | None = None  # Whom the name meant when it was shown, if it is still that name.


@dataclass
class MatchNight:
    """Works out the scores of a match that is played on this night, and notes what is doubtful."""

    db: Database
    season: Season
    match: Match
    night: date | None
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, db: Database, match: int, night: date | None) -> "MatchNight":
        season = Season.of(db, "matches", match)
        return cls(db, season, season.matches[match], night)

    def doubt(self, text: str) -> None:
        if text not in self.doubts:
            self.doubts.append(text)

    def handicap_of(self, person: int | None) -> int:
        return self.season.rules.handicap(self.season.average_for(person, self.match, self.night))

    def score(self, seat: Seat, number: int = 0, pins: int | None = None) -> Score:
        """With whatever is left blank worked out from the average."""
        rules, person, guest, attendance = self.season.rules, None, "", seat.attendance
        has_played_here = seat.person in self.match.result.people  # Whatever they are called.
        if attendance == Attendance.VACANT or (is_vacancy(seat.name) and not has_played_here):
            attendance = Attendance.VACANT
        elif not (person := self._person(seat)):
            guest = seat.name
        average = self.season.average_for(person, self.match, self.night)
        handicap = rules.handicap(average) if seat.handicap is None else seat.handicap
        pins = rules.pins_unplayed(attendance, average) if pins is None else pins
        return Score(number, seat.side, person, guest, pins, handicap, attendance, self.night)

    def name_on(self, score: Score) -> str:
        """Even of someone who is new to the league."""
        return people.name_of(self.db, score.person or 0) or self.season.name_on(score)

    def refuse_repeats(self, scores: list[Score]) -> None:
        """Of the scores of one game."""
        seen = set()
        for score in scores:
            if score.person and score.person in seen:
                advice = "Remove one, or add an initial."
                raise Refused(f"{self.name_on(score)} is in the same game twice. {advice}")
            seen.add(score.person)

    def _person(self, seat: Seat) -> int | None:
        season, result = self.season, self.match.result
        if seat.person in season.names and season.names[seat.person] == seat.name:
            person = seat.person
        elif is_placeholder(seat.name) or any(seat.name == s.guest for s in result.scores):
            return None
        else:
            person = people.find_or_add(self.db, people.checked_name(seat.name))
        team = season.team_of(person)
        if person not in season.names:
            meant = merging.nearest(seat.name, season.names.values())
            hint = f" Did you mean {meant}?" if meant else ""
            self.doubt(f"{seat.name} is not in this league, so will be a new substitute.{hint}")
        elif team and team is not self.match.team(seat.side) and person not in result.people:
            self.doubt(f"{seat.name} is in {team.name}, not {self.match.team(seat.side).name}.")
        return person


def sides_due(match: Match) -> list[int]:
    """Both, unless one has to catch up with the other."""
    next_games = {side: games[0] for side in SIDES if (games := match.games_left(side))}
    return [side for side, number in next_games.items() if number == min(next_games.values())]


def expected_seats(tonight: MatchNight, side: int) -> list[Seat]:
    """As the side was last started, or as it last played; or else from the top of its roster."""
    season, match = tonight.season, tonight.match
    scores = [score for score in match.result.scores if score.side == side]
    if started := _seats_started(tonight, side):
        return started if scores else [seat._replace(handicap=None) for seat in started]
    if came := [each for each in scores if (each.number, side) not in match.result.forfeits]:
        return [_seat_after(tonight, each) for each in came if each.number == came[-1].number]
    sizes = [len(team.members) + team.vacancies for team in (match.home, match.away)]
    size = min(min(sizes) or max(sizes) or 1, MOST_A_SIDE)
    members = match.team(side).members
    seats = [Seat(side, season.names[person], person=person) for person in members]
    return [*seats, *[Seat(side, VACANT, Attendance.VACANT)] * size][:size]


def start(tonight: MatchNight, seats: list[Seat] | None = None) -> NewGame:
    """The games that the seated sides have left, with a ticket that files them."""
    match = tonight.match
    if seats is None:
        seats = [seat for side in sides_due(match) for seat in expected_seats(tonight, side)]
    scores = [tonight.score(seat) for seat in seats]
    tonight.refuse_repeats(scores)
    numbers = _games_for(match, {score.side for score in scores})
    present = {
        side: [s for s in scores if s.side == side and s.attendance == Attendance.PLAYED]
        for side in SIDES
    }
    players = [each for pair in zip_longest(present[HOME], present[AWAY]) for each in pair if each]
    if not 0 < len(players) <= MAX_PLAYERS:
        advice = "" if players else " If nobody came, use Forfeit."
        raise Refused(f"The console takes 1 to {MAX_PLAYERS} players, not {len(players)}.{advice}")
    absent = [score for score in scores if score.attendance != Attendance.PLAYED]
    for side in {score.side for score in absent if not present[score.side]}:
        tonight.doubt(f"{match.team(side).name} have nobody present, so forfeit these games.")
    options: list[Option] = [("frames", MATCH_FRAMES), ("series", len(numbers))]
    for number, player in enumerate(players, 1):
        options += [("handicap", number, player.handicap), ("notap", number, 10)]
    if all(present.values()):
        options += _team_options(match, players, absent)
    options.append(("ticket", _ticket(tonight, numbers, players, absent)))
    return NewGame(list(map(tonight.name_on, players)), options=options)


def _games_for(match: Match, sides: set[int]) -> list[int]:
    if not sides:
        raise Refused("Nobody is left to play this match. Correct its result instead.")
    left = [match.games_left(side) for side in sorted(sides)]
    if not left[0] or not left[-1]:
        raise Refused("Those games have been played. Correct the result instead.")
    if left[0][0] != left[-1][0]:
        raise Refused("One side has bowled ahead. Start the other alone, until it catches up.")
    numbers = sorted(set(left[0]) & set(left[-1]))
    bowled_ahead = [n for n in numbers if (n, other(min(sides))) in match.result.entered]
    return bowled_ahead or numbers


def _team_options(match: Match, players: list[Score], absent: list[Score]) -> list[Option]:
    """With absentees and earlier games, so that the console names the league's winner."""
    options: list[Option] = [("team", at, player.side) for at, player in enumerate(players, 1)]
    options += [("blind", at, each.pins + each.handicap) for at, each in enumerate(players, 1)]
    for side in SIDES:
        title = people.tidy(re.sub("[,:]", " ", match.team(side).name)[:MAX_NAME_LENGTH])
        options.append(("teamname", side, title or side))
        each_game = sum(score.pins + score.handicap for score in absent if score.side == side)
        if each_game or match.result.decided:
            options.append(("headstart", side, each_game, match.result.pins[side]))
    return options


def _ticket(
    tonight: MatchNight, numbers: list[int], players: list[Score], absent: list[Score]
) -> str:
    db = tonight.db
    places = [tickets.Place(each.side, each.person, each.handicap) for each in players]
    places += [tickets.Place(each.side, each.person, each.handicap, each.pins) for each in absent]
    ticket = tickets.for_match(db, tonight.match.id, numbers, places)
    lineup = tickets.lineup_of(db, ticket)
    night = tonight.night and str(tonight.night)
    db.execute("UPDATE lineups SET night = ? WHERE id = ?", [night, lineup])
    query = "UPDATE seats SET pins_if_absent = ? WHERE lineup = ? AND person = ?"
    db.executemany(query, [(each.pins, lineup, each.person) for each in players])
    return ticket


def _seats_started(tonight: MatchNight, side: int) -> list[Seat]:
    """Of a line-up that was started tonight, and has yet to finish a game."""
    query = """SELECT ticket, night, person, name, handicap, absent_pins FROM seats
               JOIN lineups ON lineups.id = lineup LEFT JOIN people ON people.id = person
               WHERE side = ? AND lineup = (SELECT max(id) FROM lineups WHERE match = ?)
               ORDER BY seats.id"""
    seats = []
    for row in tonight.db.execute(query, [side, tonight.match.id]):
        ticket = tickets.read_match(row["ticket"] or "")
        is_tonights = row["night"] == (tonight.night and str(tonight.night))
        if is_tonights and ticket and ticket.numbers[0] in tonight.match.games_left(side):
            is_absent = row["absent_pins"] is not None
            attendance = Attendance.ABSENT if is_absent else Attendance.PLAYED
            name = row["name"] or (VACANT if is_absent else f"Player {len(seats) + 1}")
            seats.append(Seat(side, name, attendance, row["handicap"], row["person"]))
    return seats


def _seat_after(tonight: MatchNight, score: Score) -> Seat:
    """The handicap holds for the night. Someone who left is not expected back."""
    attendance = Attendance.ABSENT if score.attendance == Attendance.LEFT else score.attendance
    is_another_night = score.night and tonight.night and score.night != tonight.night
    handicap = None if is_another_night else score.handicap
    return Seat(score.side, tonight.season.name_on(score), attendance, handicap, score.person)
