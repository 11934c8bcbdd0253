"""Makes an archived game count for a league match or a knock-out: by its ticket, or by hand.

A game counts in one place at most. One that is put out of its place stays in the archive, and the
game that took the place names it, so that the organiser can go back. A typed result is kept under
the game that replaced it, and stands again if that game is taken out.
"""

from enum import Enum, auto
from sqlite3 import Row

from scorekeeper import Refused
from scorekeeper.games import TABLE_GAME
from shufflebowl.club import notices, tickets
from shufflebowl.club.database import Database, insert, value_of
from shufflebowl.club.tickets import BoutTicket

MATCH_FRAMES = 10

_THE_BOUT = "knockout = ? AND first = ? AND second = ?"
_THE_SLOT = "match = ? AND number = ? AND side = ?"
_ITS_SLOTS = """(match, number, side) IN
                (SELECT match, number, side FROM filed_games WHERE game = :game)"""


class Taken(Refused):
    """The place has a result that this game may not replace."""


class Replacing(Enum):
    """What a game may put out of its place."""

    NOTHING = auto()
    GAMES = auto()  # But not a typed result, which is the organiser's own word.
    ANYTHING = auto()

    @staticmethod
    def of(may_replace: bool) -> "Replacing":
        return Replacing.ANYTHING if may_replace else Replacing.NOTHING


def file_new_game(db: Database, game: int) -> None:
    try:
        file_by_ticket(db, game, Replacing.GAMES)
    except Refused as refusal:
        news = f"Game {game} was started for a match, and is not filed. {refusal}"
        notices.add(db, f"{news} Its page, under Games, can file it.")


def file_by_ticket(db: Database, game: int, replacing: Replacing) -> None:
    row = _row_of(db, game)
    ticket, lineup = tickets.read_match(row["ticket"]), tickets.lineup_of(db, row["ticket"])
    if bout := tickets.bout_of(db, row["ticket"]):
        frames = value_of(db, "SELECT frames FROM knockouts WHERE id = ?", bout.knockout)
        _require_length(row, frames)
        file_to_bout(db, game, bout, replacing)
    elif ticket and lineup and row["number_in_series"] <= len(ticket.numbers):
        _require_length(row, MATCH_FRAMES)
        file_to_match(db, game, lineup, ticket.numbers[row["number_in_series"] - 1], replacing)
    else:
        raise Refused("The archive does not have that match.")


def file_to_match(db: Database, game: int, lineup: int, number: int, replacing: Replacing) -> None:
    match = value_of(db, "SELECT match FROM lineups WHERE id = ?", lineup)
    sides = db.execute("SELECT DISTINCT side FROM seats WHERE lineup = ?", [lineup]).fetchall()
    slots = [(match, number, side) for (side,) in sides]
    unfile(db, game)
    query = f"SELECT 1 FROM typed_scores WHERE {_THE_SLOT} AND NOT is_replaced"
    typed = [value_of(db, query, *at) for at in slots]
    held = [value_of(db, f"SELECT game FROM filed_games WHERE {_THE_SLOT}", *at) for at in slots]
    _take_place(db, game, max(filter(None, held), default=None), any(typed), replacing)
    for slot in slots:
        *_, side = slot
        db.execute(f"UPDATE typed_scores SET is_replaced = 1 WHERE {_THE_SLOT}", slot)
        db.execute(f"DELETE FROM filed_games WHERE {_THE_SLOT}", slot)
        insert(db, "filed_games", match=match, number=number, side=side, game=game, lineup=lineup)


def file_to_bout(db: Database, game: int, bout: BoutTicket, replacing: Replacing) -> None:
    unfile(db, game)
    is_typed = value_of(db, f"SELECT 1 FROM bouts WHERE {_THE_BOUT} AND game IS NULL", *bout)
    held = value_of(db, f"SELECT game FROM bouts WHERE {_THE_BOUT}", *bout)
    _take_place(db, game, held, bool(is_typed), replacing)
    query = """INSERT INTO bouts (knockout, first, second, game) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET game = excluded.game, playoff = '[]'"""
    db.execute(query, [*bout, game])  # Any typed scores stay in the row.


def unfile(db: Database, game: int) -> None:
    db.execute(f"UPDATE typed_scores SET is_replaced = 0 WHERE {_ITS_SLOTS}", {"game": game})
    db.execute("DELETE FROM filed_games WHERE game = ?", [game])
    db.execute("DELETE FROM bouts WHERE game = ? AND first_score IS NULL", [game])
    db.execute("UPDATE bouts SET game = NULL, playoff = '[]' WHERE game = ?", [game])


def typed_before(db: Database, game: int) -> list[Row]:
    """The `person`, `name` and `pins` of the typed result whose place it took."""
    query = f"""
        SELECT person, coalesce(people.name, typed.name) AS name, pins FROM (
            SELECT person, name, pins FROM typed_scores WHERE is_replaced AND {_ITS_SLOTS}
            UNION ALL
            SELECT person, '', iif(seed = first, first_score, second_score)
              FROM bouts JOIN entrants USING (knockout)
             WHERE game = :game AND seed IN (first, second) AND first_score IS NOT NULL
        ) typed LEFT JOIN people ON people.id = person"""
    return db.execute(query, {"game": game}).fetchall()


def has_changed(db: Database, game: int) -> bool:
    """Whether it has had another version, or took another game's place."""
    query = """SELECT replaces IS NOT NULL OR EXISTS (SELECT 1 FROM versions WHERE game = games.id)
               FROM games WHERE id = ?"""
    return bool(value_of(db, query, game))


def place_of(db: Database, game: int) -> Row | None:
    """What it counts for: a `title`, and the `address` of that page."""
    query = """
        SELECT printf('%s v %s, game %d (%s, week %d)',
                      home.name, away.name, filed.number, leagues.name, matches.week) AS title,
               '/matches/' || matches.id AS address
          FROM filed_games filed JOIN matches ON matches.id = filed.match
          JOIN leagues ON leagues.id = matches.league
          JOIN teams home ON home.id = matches.home JOIN teams away ON away.id = matches.away
         WHERE filed.game = :game
        UNION ALL
        SELECT knockouts.name, '/knockouts/' || knockouts.id
          FROM bouts JOIN knockouts ON knockouts.id = bouts.knockout WHERE bouts.game = :game"""
    return db.execute(query, {"game": game}).fetchone()


def _row_of(db: Database, game: int) -> Row:
    return db.execute("SELECT * FROM games WHERE id = ?", [game]).fetchone()


def _require_length(game: Row, frames: int | None) -> None:
    if (game["kind"], game["frames"]) != (TABLE_GAME, frames):
        raise Refused(f"It had {game['frames']} frames, not {frames}.")


def _take_place(
    db: Database, game: int, holder: int | None, is_typed: bool, replacing: Replacing
) -> None:
    if _row_of(db, game)["struck"]:
        raise Refused("This game is struck out. Put it back first.")
    if is_typed and replacing != Replacing.ANYTHING:
        raise Taken("A result has been typed in its place.")
    if holder and replacing == Replacing.NOTHING:
        raise Taken("Another game is filed in its place, and will stay in the archive.")
    if holder:
        db.execute("UPDATE games SET replaces = ? WHERE id = ?", [holder, game])
