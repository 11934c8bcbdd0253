"""The organiser's latest actions. Each is kept as the rows that it changed, and can be undone."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from scorekeeper import Refused
from shufflebowl.club.database import Database, insert

MOST_KEPT = 50

_BUILT_ON = "That cannot be undone, as later changes or games build on it. Undo those first."
_TABLES = """SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'actions'
             AND name NOT LIKE 'sqlite%'"""
_REPEATS = """SELECT 1 FROM (
                  SELECT number, person FROM typed_scores WHERE match = :match AND NOT is_replaced
                  UNION ALL SELECT number, person FROM filed_scores WHERE match = :match)
              WHERE person IS NOT NULL GROUP BY number, person HAVING count(*) > 1"""

Values = dict[str, Any]  # By column.


class Change(NamedTuple):
    table: str
    old: Values | None  # None for a new row.
    new: Values | None  # None for a deleted row.


@dataclass
class Action:
    text: str
    changes: list[Change] = field(default_factory=list)


@contextmanager
def recorded(db: Database, text: str = "", now: datetime | None = None) -> Iterator[Action]:
    """What is written inside can be undone. The text may be set later, on what this gives."""
    number = insert(db, "actions", text="", changes="", done=now and now.isoformat())
    action = Action(text)
    with _watching(db, action.changes):
        yield action
    if action.changes:
        query = "UPDATE actions SET text = ?, changes = ? WHERE id = ?"
        db.execute(query, [action.text, json.dumps(action.changes), number])
    latest = "SELECT id FROM actions WHERE changes != '' ORDER BY id DESC LIMIT ?"
    db.execute(f"DELETE FROM actions WHERE id NOT IN ({latest})", [MOST_KEPT])


def listed(db: Database) -> list[sqlite3.Row]:
    return db.execute("SELECT id, text, done FROM actions ORDER BY id DESC").fetchall()


def undo(db: Database, number: int, now: datetime | None = None) -> None:
    """In any order, unless something has come to depend on it. The undoing is an action too."""
    row = db.execute("SELECT text, changes FROM actions WHERE id = ?", [number]).fetchone()
    if not row:
        raise Refused("That has been undone already.")
    db.execute("DELETE FROM actions WHERE id = ?", [number])
    changes = [Change(*each) for each in json.loads(row["changes"])]
    text = row["text"].removeprefix("Undid: ")
    with recorded(db, text if text != row["text"] else f"Undid: {text}", now) as undoing:
        reverted = sum(_revert(db, changes, change) for change in reversed(changes))
    took_more_with_it = len(undoing.changes) > reverted
    restored = {change.old.get("match") for change in changes if change.old}
    if took_more_with_it or any(
        db.execute(_REPEATS, {"match": each}).fetchone() for each in restored
    ):
        raise Refused(_BUILT_ON)


def forget_all(db: Database) -> None:
    """For when a name is erased, since any action may hold it."""
    db.execute("DELETE FROM actions")


def references_to_people(db: Database) -> list[tuple[str, str]]:
    """Each table and column that holds a person."""
    query = """SELECT tables.name, keys."from" FROM sqlite_schema tables
               JOIN pragma_foreign_key_list(tables.name) keys WHERE keys."table" = 'people'"""
    return [tuple(row) for row in db.execute(query)]


@contextmanager
def _watching(db: Database, changes: list[Change]) -> Iterator[None]:
    """With triggers, which also see what a deletion takes with it."""
    db.execute("CREATE TEMP TABLE watched (name, old, new)")
    triggers = []
    for (table,) in db.execute(_TABLES).fetchall():
        query = "SELECT name FROM pragma_table_info(?) WHERE name != 'stamp' AND type != 'BLOB'"
        columns = [f'"{name}"' for (name,) in db.execute(query, [table])]
        old, new = (_as_json(row, columns) for row in ("old", "new"))
        events = {"INSERT": f"NULL, {new}", "DELETE": f"{old}, NULL"}
        events[f"UPDATE OF {', '.join(columns)}"] = f"{old}, {new}"
        for event, rows in events.items() if columns else ():
            triggers.append(f"watch_{len(triggers)}")
            db.execute(
                f"""CREATE TEMP TRIGGER {triggers[-1]} AFTER {event} ON {table}
                    BEGIN INSERT INTO watched VALUES ('{table}', {rows}); END"""
            )
    try:
        yield
        for table, *rows in db.execute("SELECT * FROM watched WHERE old IS NOT new"):
            changes.append(Change(table, *(row and json.loads(row) for row in rows)))
    finally:
        for trigger in triggers:
            db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        db.execute("DROP TABLE IF EXISTS watched")


def _as_json(row: str, columns: list[str]) -> str:
    pairs = (f"'{column[1:-1]}', {row}.{column}" for column in columns)
    return f"json_object({', '.join(pairs)})"


def _revert(db: Database, changes: list[Change], change: Change) -> int:
    """Returns the number of rows that it wrote."""
    table, old, new = change
    if new and not old and _is_newcomer_in_use(db, changes, table, new):
        return 0
    try:
        if new:
            written = _put_back(db, table, old, new)
        else:
            insert(db, table, **{f'"{column}"': value for column, value in (old or {}).items()})
            written = 1
    except sqlite3.IntegrityError as error:
        raise Refused(_BUILT_ON) from error
    if written != 1:
        raise Refused(_BUILT_ON)
    return written


def _put_back(db: Database, table: str, old: Values | None, new: Values) -> int:
    """Only if the row is still as the action left it, in the columns that the action set."""
    keys = [
        name for (name,) in db.execute("SELECT name FROM pragma_table_info(?) WHERE pk", [table])
    ]
    changed = [column for column in new if not old or old[column] != new[column]]
    where = " AND ".join(f'"{column}" IS ?' for column in keys + changed)
    expected = [new[column] for column in keys + changed]
    if not old:
        return db.execute(f"DELETE FROM {table} WHERE {where}", expected).rowcount
    settings = ", ".join(f'"{column}" = ?' for column in changed)
    values = [old[column] for column in changed]
    return db.execute(f"UPDATE {table} SET {settings} WHERE {where}", values + expected).rowcount


def _is_newcomer_in_use(db: Database, changes: list[Change], table: str, row: Values) -> bool:
    """Someone whom the action first named stays, with that spelling, if they have since played."""
    if table not in ("people", "spellings"):
        return False
    person = row["id" if table == "people" else "person"]
    is_newcomer = any(
        each.table == "people" and not each.old and each.new and each.new["id"] == person
        for each in changes
    )
    return is_newcomer and any(
        db.execute(f"SELECT 1 FROM {other} WHERE {column} = ?", [person]).fetchone()
        for other, column in references_to_people(db)
        if other != "spellings"
    )
