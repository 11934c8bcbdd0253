"""Erases a person or a name, and strikes a game out. The archivist then tells the console.

Only a digest of an erased name is kept. That is enough to know the name when the console, a form
or a restored backup shows it again.
"""

import re
import time
from itertools import combinations
from sqlite3 import Row
from typing import NamedTuple

from scorekeeper import Refused
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, is_placeholder
from shufflebowl.club import actions, archive, filing, people, waiting
from shufflebowl.club.database import Database, value_of
from shufflebowl.club.people import digest_of

_TABLES_OF_SCORES = ("cards", "versions", "typed_scores")
_TABLES_OF_TITLES = {"teams": "team", "leagues": "league", "knockouts": "knock-out"}


class Erasure(NamedTuple):
    names: list[str]
    person: int | None  # Whose they are or were.
    is_whole_person: bool  # Or else a name that they no longer go by.


def plan(db: Database, name: str) -> Erasure:
    name = people.tidy(name)
    if not name or is_placeholder(name):
        raise Refused("Type the name to erase, as it was spelt.")
    person = people.find(db, name)
    if person is None or digest_of(people.name_of(db, person) or "") != digest_of(name):
        return Erasure([name], person, is_whole_person=False)
    spellings = db.execute("SELECT key FROM spellings WHERE person = ?", [person])
    others = [key for (key,) in spellings if key != people.spelling_of(name)]
    return Erasure([name, *others], person, is_whole_person=True)


def describe(db: Database, erasure: Erasure, is_offensive: bool) -> str:
    """What `erase` would do, for the organiser to agree to."""
    digests = set(map(digest_of, erasure.names))
    query = " UNION ".join(f"SELECT name FROM {table}" for table in _TABLES_OF_TITLES)
    titles = [title for (title,) in db.execute(query) if _is_within(title, digests)]
    fate = "will be replaced" if is_offensive else "you can rename"
    also = f" It is also in these titles, which {fate}: {', '.join(titles)}." if titles else ""
    return _describe_person(db, erasure) + also


def _describe_person(db: Database, erasure: Erasure) -> str:
    name, *others = erasure.names
    if erasure.person is None:
        return f"No player here is called {name}. The name will go from any game and the console."
    if not erasure.is_whole_person:
        now = people.name_of(db, erasure.person)
        return f"{name} is an old name of {now}, who keeps those games. Only the name will go."
    games = value_of(db, "SELECT count(*) FROM cards WHERE person = ?", erasure.person)
    also = f", also known as {', '.join(others)}," if others else ""
    return f"{name}{also} will become {FORMER_PLAYER} in every game ({games}) and league."


def erase(db: Database, erasure: Erasure, is_offensive: bool) -> None:
    """Call `purge` after the commit."""
    digests = {digest_of(name) for name in erasure.names}
    query = """INSERT INTO erasures VALUES (?, 1, ?, 1) ON CONFLICT (digest) DO UPDATE
               SET times = times + 1, is_offensive = is_offensive OR excluded.is_offensive,
                   is_owed = 1"""
    db.executemany(query, [(digest, is_offensive) for digest in digests])
    _erase_names(db, digests)


def erase_again(db: Database, erasures: list[tuple]) -> None:
    """In an older copy of the archive. What it had itself erased may be a newcomer's name there."""
    known = dict(db.execute("SELECT digest, times FROM erasures").fetchall())
    db.executemany("INSERT OR REPLACE INTO erasures VALUES (?, ?, ?, ?)", erasures)
    if digests := {digest for digest, times, *_ in erasures if times > known.get(digest, 0)}:
        _erase_names(db, digests)


def owe_again(db: Database, names: set[str], games: list[Game]) -> None:
    """Finds the erased names that a console has got back from an old backup.

    `names` have results on it, and `games` are all that it holds, before they are taken in. A
    newcomer of the same name is in the archive already, or else in a game that is new to it.
    """
    in_new_games = {digest_of(name) for game in games for name in archive.new_names_in(db, game)}
    unknown = {digest_of(name) for name in names if people.find(db, name) is None}
    query = "UPDATE erasures SET is_owed = 1 WHERE digest = ?"
    db.executemany(query, [[digest] for digest in unknown - in_new_games])


def allow(db: Database, name: str) -> None:
    """Stops refusing a name. What was erased stays so."""
    db.execute("UPDATE erasures SET is_offensive = 0 WHERE digest = ?", [digest_of(name)])


def purge(db: Database) -> None:
    """Rewrites the file and empties its log, either of which may hold what was deleted."""
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def owed(db: Database) -> set[bytes]:
    """The digests of the names that the console has yet to forget."""
    return {digest for (digest,) in db.execute("SELECT digest FROM erasures WHERE is_owed")}


def offensive(db: Database) -> set[bytes]:
    return {digest for (digest,) in db.execute("SELECT digest FROM erasures WHERE is_offensive")}


def note_console_forgot(db: Database, digests: set[bytes]) -> None:
    """From now on such a name is a newcomer's, unless it is offensive."""
    db.executemany("UPDATE erasures SET is_owed = 0 WHERE digest = ?", [[each] for each in digests])


def strike(db: Database, game: int, is_struck: bool) -> None:
    """It stays in the archive, so that it can be put back."""
    query = "UPDATE games SET struck = :struck, strike_is_owed = 1 WHERE id = :game"
    db.execute(query, {"struck": is_struck, "game": game})
    if is_struck:
        filing.unfile(db, game)


def strikes_owed(db: Database) -> list[Row]:
    """Games that were struck out or put back since the console last heard."""
    query = """SELECT id, console_id, serial, struck FROM games
               WHERE strike_is_owed AND console_id >= 0"""
    return db.execute(query).fetchall()


def note_console_struck(db: Database, game: int, is_struck: bool) -> None:
    db.execute("UPDATE games SET strike_is_owed = 0 WHERE id = ? AND struck = ?", [game, is_struck])


def _erase_names(db: Database, digests: set[bytes]) -> None:
    actions.forget_all(db)
    for person, name in db.execute("SELECT id, name FROM people").fetchall():
        if digest_of(name) in digests:
            db.execute("UPDATE people SET name = ? WHERE id = ?", [FORMER_PLAYER, person])
            db.execute("DELETE FROM spellings WHERE person = ?", [person])
            for table in _TABLES_OF_SCORES:
                db.execute(f"UPDATE {table} SET name = ? WHERE person = ?", [FORMER_PLAYER, person])
    for (key,) in db.execute("SELECT key FROM spellings").fetchall():
        if digest_of(key) in digests:
            db.execute("DELETE FROM spellings WHERE key = ?", [key])
    for table in _TABLES_OF_SCORES:
        own_name = f"(SELECT people.name FROM people WHERE people.id = {table}.person)"
        for (name,) in db.execute(f"SELECT DISTINCT name FROM {table}").fetchall():
            if digest_of(name) in digests:
                query = f"UPDATE {table} SET name = coalesce({own_name}, ?) WHERE name = ?"
                db.execute(query, [FORMER_PLAYER, name])
    banned = digests & offensive(db)
    for table, kind in _TABLES_OF_TITLES.items():
        for row, title in db.execute(f"SELECT id, name FROM {table}").fetchall():
            if digest_of(title) in digests or (banned and _is_within(title, banned)):
                query = f"UPDATE {table} SET name = ? WHERE id = ?"
                db.execute(query, [f"Former {kind} {row}", row])
    for party, names in db.execute("SELECT id, names FROM parties").fetchall():
        others = [name for name in names.split(", ") if digest_of(name) not in digests]
        db.execute("UPDATE parties SET names = ? WHERE id = ?", [", ".join(others), party])
        if not others:
            waiting.take_off(db, party, waiting.Gone.ERASED, time.time())


def _is_within(title: str, digests: set[bytes]) -> bool:
    """Whether a run of its whole words is one of these names."""
    edges = sorted({0, len(title), *(edge.start() for edge in re.finditer(r"\b", title))})
    return any(digest_of(title[start:end]) in digests for start, end in combinations(edges, 2))
