"""The waiting list: parties in the order in which they joined, and why any has left it."""

from enum import StrEnum
from typing import NamedTuple

from scorekeeper import Refused
from shufflebowl.club import people
from shufflebowl.club.database import Database, insert
from shufflebowl.notation.new_game import NewGame

MOST_PARTIES = 12
MOST_PHONES = 4  # Of one party.
LONGEST_WAIT_S = 6 * 3600  # So that last night's list is gone by opening time.
TOLD_FOR_S = 3 * 3600  # A party that has gone is told why for this long,
PLACE_KEPT_S = 30 * 60  # and may have its place back for this long.


class Gone(StrEnum):
    LEFT = "left"  # On one of its own phones.
    REMOVED = "removed"  # By the organiser.
    PASSED_OVER = "passed over"
    STARTED = "started"
    PLAYED = "played"  # Its game got well under way.
    EXPIRED = "expired"
    ERASED = "erased"  # Every one of its names was.


class Party(NamedTuple):
    id: int
    kind: str
    names: str
    phones: str
    joined_s: int
    joined_during: int
    why_gone: Gone | None
    gone_s: int | None
    turn: int | None

    @property
    def game(self) -> NewGame:
        return NewGame(self.names.split(", "), self.kind)

    def is_of(self, names: list[str]) -> bool:
        return _spellings(self.names.split(",")) == _spellings(names)


class GameSeen(NamedTuple):
    """A game that was on the console."""

    id: int
    names: list[str]
    may_be_turn: bool  # It was in play, and is no later game of a series.
    is_well_under_way: bool


def parties(db: Database, now_s: float) -> list[Party]:
    return [party for party in everyone(db, now_s) if not party.why_gone]


def everyone(db: Database, now_s: float) -> list[Party]:
    """Those who wait, and those who have lately gone."""
    found = []
    for party in map(Party._make, db.execute("SELECT * FROM parties ORDER BY id")):
        if not party.why_gone and abs(now_s - party.joined_s) >= LONGEST_WAIT_S:
            party = party._replace(why_gone=Gone.EXPIRED, gone_s=party.joined_s + LONGEST_WAIT_S)
        if party.gone_s is None or abs(now_s - party.gone_s) < TOLD_FOR_S:
            found.append(party)
    return found


def join(db: Database, kind: str, names: list[str], phone: str, now_s: float, during: int) -> None:
    """`during` is the console's id of the game now on, which therefore is not this party's turn."""
    _require_not_waiting(db, names, now_s)
    if len(parties(db, now_s)) >= MOST_PARTIES:
        raise Refused(f"The list is full, with {MOST_PARTIES} parties. Try after the next game.")
    kept = [
        party.id
        for party in everyone(db, now_s)
        if not (party.is_of(names) and phone in party.phones.split())
    ]
    db.execute(f"DELETE FROM parties WHERE id NOT IN ({', '.join('?' * len(kept))})", kept)
    facts = {"kind": kind, "names": ", ".join(names), "phones": phone}
    insert(db, "parties", joined_s=int(now_s), joined_during=during, **facts)


def add_phone(db: Database, party: Party, phone: str) -> None:
    """The phone that added the party always stays, so that it can undo what another does."""
    first, *later = dict.fromkeys([*party.phones.split(), phone])
    phones = " ".join([first, *later[1 - MOST_PHONES :]])
    db.execute("UPDATE parties SET phones = ? WHERE id = ?", [phones, party.id])


def take_off(db: Database, party: int, why: Gone, now_s: float, turn: int | None = None) -> None:
    query = "UPDATE parties SET why_gone = ?, gone_s = ?, turn = ? WHERE id = ? AND gone_s IS NULL"
    db.execute(query, [why, int(now_s), turn, party])


def may_come_back(party: Party, now_s: float, game_on: int, is_organiser: bool) -> bool:
    if not party.names or party.gone_s is None or abs(now_s - party.gone_s) >= PLACE_KEPT_S:
        return False
    if party.why_gone == Gone.STARTED:
        return party.turn != game_on
    if party.why_gone == Gone.REMOVED:
        return is_organiser
    return party.why_gone in (Gone.LEFT, Gone.PASSED_OVER)


def put_back(db: Database, party: Party, now_s: float, during: int) -> None:
    """In its old place, even if the list has filled meanwhile."""
    _require_not_waiting(db, party.names.split(","), now_s)
    query = "UPDATE parties SET why_gone = NULL, gone_s = NULL, joined_during = ? WHERE id = ?"
    db.execute(query, [during, party.id])


def note_game(db: Database, game: GameSeen, now_s: float) -> None:
    """A party's turn has come once a game with its names is on, however that was started."""
    for party in everyone(db, now_s):
        is_theirs = game.may_be_turn and party.is_of(game.names) and party.joined_during != game.id
        if is_theirs and not party.why_gone:
            take_off(db, party.id, Gone.STARTED, now_s, game.id)
        elif is_theirs and party.why_gone == Gone.STARTED:  # They have begun again.
            db.execute("UPDATE parties SET turn = ? WHERE id = ?", [game.id, party.id])
    if game.is_well_under_way:
        query = "UPDATE parties SET why_gone = ? WHERE why_gone = ? AND turn = ?"
        db.execute(query, [Gone.PLAYED, Gone.STARTED, game.id])


def _require_not_waiting(db: Database, names: list[str], now_s: float) -> None:
    for place, party in enumerate(parties(db, now_s), 1):
        if party.is_of(names):
            advice = 'If this phone has no buttons for it, use "One of these is ours".'
            raise Refused(f"That party is on the list already, in place {place}. {advice}")


def _spellings(names: list[str]) -> set[str]:
    return set(map(people.spelling_of, names))
