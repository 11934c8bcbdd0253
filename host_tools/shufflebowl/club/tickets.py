"""What a game was started for. The console keeps a ticket with the game, and never reads it.

    m12.1a2b3c4d.1-2-3.1-7.2-9.2-4-45-140    match 12; a check; games 1 to 3; then each place: its
                                             side and person, and an absentee's handicap and pins
    k3.1a2b3c4d.1-8                          knock-out 3; a check; seed 1 against seed 8

A ticket spells out its line-up so that a copy of the archive from before the match can still file
it. The check keeps it from a match that only has the same number.
"""

import re
import zlib
from typing import NamedTuple

from scorekeeper.games.game import Game
from shufflebowl.club import people
from shufflebowl.club.database import Database, insert, value_of

LONGEST = 200  # That the console takes.

_NUMBER = "[0-9]{1,9}"
_PLACE = rf"\.[12]-{_NUMBER}(?:-{_NUMBER}-{_NUMBER})?"
_MATCH = re.compile(rf"m({_NUMBER})\.([0-9a-f]{{8}})\.({_NUMBER}(?:-{_NUMBER})*)((?:{_PLACE})*)")
_BOUT = re.compile(rf"k({_NUMBER})\.[0-9a-f]{{8}}\.({_NUMBER})-({_NUMBER})")


class Place(NamedTuple):
    side: int
    person: int | None  # None for a vacancy or a guest.
    handicap: int
    absent_pins: int | None = None  # None for someone who plays.
    card: int | None = None  # In a line-up made by hand, the seat of this player's card.


class MatchTicket(NamedTuple):
    match: int
    check: str
    numbers: list[int]  # The match's games that the console's series stands for.
    places: list[list[int]]


class BoutTicket(NamedTuple):
    knockout: int
    first: int  # Seeds.
    second: int


def for_match(db: Database, match: int, numbers: list[int], places: list[Place]) -> str:
    """Stores the line-up. Those who play must be in the order of the line that starts the game."""
    heading = f"m{match}.{_check_of_match(db, match)}.{'-'.join(map(str, numbers))}"
    ticket = ".".join([heading, *map(_spelled_out, places)])
    if len(ticket) > LONGEST:  # Then only this copy of the archive knows the line-up.
        ticket = heading
    add_lineup(db, match, places, ticket)
    return ticket


def for_bout(db: Database, knockout: int, first: int, second: int) -> str:
    """The first seed must have the console's first seat."""
    frames = value_of(db, "SELECT frames FROM knockouts WHERE id = ?", knockout)
    pair = _entrants(db, BoutTicket(knockout, first, second))
    return f"k{knockout}.{_check(frames, *pair)}.{first}-{second}"


def read_match(ticket: str) -> MatchTicket | None:
    if not (parts := _MATCH.fullmatch(ticket)):
        return None
    match, check, numbers, places = parts.groups()
    listed = [_numbers_in(place) for place in places.split(".")[1:]]
    return MatchTicket(int(match), check, _numbers_in(numbers), listed)


def read_bout(ticket: str) -> BoutTicket | None:
    parts = _BOUT.fullmatch(ticket)
    return BoutTicket(*map(int, parts.groups())) if parts else None


def bout_of(db: Database, ticket: str) -> BoutTicket | None:
    """If it is for a knock-out that this archive has."""
    bout = read_bout(ticket)
    return bout if bout and for_bout(db, *bout) == ticket else None


def lineup_of(db: Database, ticket: str) -> int | None:
    return value_of(db, "SELECT max(id) FROM lineups WHERE ticket = ?", ticket)


def add_lineup(db: Database, match: int, places: list[Place], ticket: str | None) -> int:
    lineup = insert(db, "lineups", match=match, ticket=ticket, by_hand=ticket is None)
    for place in places:
        insert(db, "seats", lineup=lineup, **place._asdict())
    return lineup


def people_seated(db: Database, ticket: str) -> list[int | None]:
    """Whom each of the console's seats stands for, whatever it is called by now."""
    if bout := bout_of(db, ticket):
        return _entrants(db, bout)
    query = "SELECT person FROM seats WHERE lineup = ? AND absent_pins IS NULL ORDER BY id"
    return [row["person"] for row in db.execute(query, [lineup_of(db, ticket)])]


def recall_lineup(db: Database, game: Game) -> None:
    """If the archive has gone back to before this game was started, store its line-up again."""
    ticket = read_match(game.ticket)
    if not ticket or lineup_of(db, game.ticket):
        return
    if ticket.check != _check_of_match(db, ticket.match) or not ticket.places:
        return
    # Anyone else may have been added since the copy, under a number that is now another's.
    query = """SELECT person FROM members
               WHERE league = (SELECT league FROM matches WHERE id = ?)"""
    members = {row["person"] for row in db.execute(query, [ticket.match])}
    by_seat = {player.seat: player for player in game.players}
    playing: list[Place] = []
    absent: list[Place] = []
    for side, person, *absentees_figures in ticket.places:
        member = person if person in members else None
        if absentees_figures:
            absent.append(Place(side, member, *absentees_figures))
        elif player := by_seat.get(len(playing) + 1):
            playing.append(Place(side, member or people.meant_by(db, player.name), player.handicap))
        else:
            playing.append(Place(side, member, 0))
    add_lineup(db, ticket.match, playing + absent, game.ticket)


def _spelled_out(place: Place) -> str:
    figures = [place.side, place.person or 0]
    if place.absent_pins is not None:
        figures += [place.handicap, place.absent_pins]
    return "-".join(map(str, figures))


def _numbers_in(text: str) -> list[int]:
    return [int(number) for number in text.split("-")]


def _entrants(db: Database, bout: BoutTicket) -> list[int | None]:
    query = "SELECT person FROM entrants WHERE knockout = ? AND seed = ?"
    return [value_of(db, query, bout.knockout, seed) for seed in (bout.first, bout.second)]


def _check_of_match(db: Database, match: int) -> str:
    query = """SELECT leagues.name, home.name, away.name FROM matches
               JOIN leagues ON leagues.id = matches.league
               JOIN teams home ON home.id = matches.home JOIN teams away ON away.id = matches.away
               WHERE matches.id = ?"""
    return _check(*db.execute(query, [match]).fetchone() or ())


def _check(*facts: object) -> str:
    return f"{zlib.crc32(' '.join(map(str, facts)).encode()):08x}"
