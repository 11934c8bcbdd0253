"""The file `evidence.sqlite`. It stands apart, so that the archive and its backups stay small."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from shufflebowl import Failure
from shufflebowl.club.database import Database, is_damage, value_of

FILE_NAME = "evidence.sqlite"
SET_ASIDE = "evidence.damaged"
VERSION = 1
MOST_BYTES = 30_000_000

_LOG_BYTES = 1_000_000  # Of that limit, what is left for SQLite's write-ahead log.
_LOG_PAGES = 128

_SCHEMA = f"""
BEGIN IMMEDIATE;
-- A rack lasts from one start of the referee to the next. `Rack` explains the columns.
CREATE TABLE IF NOT EXISTS racks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    trace INTEGER NOT NULL,
    night TEXT,
    game_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    counts TEXT NOT NULL,
    shots INTEGER NOT NULL,
    questions INTEGER NOT NULL,
    corrections INTEGER NOT NULL,
    felled_pins INTEGER NOT NULL,
    questioned_pins INTEGER NOT NULL,
    corrected_pins INTEGER NOT NULL,
    lines BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS racks_by_trace ON racks (trace);
-- One row: how far the console's events have been read, as JSON.
CREATE TABLE IF NOT EXISTS bookmark (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass
class Rack:
    trace: int  # The racks of one trace replay only in order, from the first.
    night: str | None  # The date on which the night began, if the clock knew it.
    game_id: int
    player: int  # From 1, as is the frame.
    frame: int
    counts: str = ""  # The whole frame as the referee last had it, such as "7 2".
    shots: int = 0  # Judged from the sensors.
    questions: int = 0
    corrections: int = 0
    felled_pins: int = 0  # These three are masks.
    questioned_pins: int = 0
    corrected_pins: int = 0
    lines: list[str] = field(default_factory=list)  # Stored as text, deflated.
    id: int | None = None


def open_evidence(folder: Path) -> Database:
    path = folder / FILE_NAME
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(sqlite3.connect(path)))
        db.row_factory = sqlite3.Row
        version = value_of(db, "PRAGMA user_version") or 0
        if version > VERSION:
            raise Failure(f"{path} is from a newer Shufflebowl. Update this tool to open it.")
        db.execute("PRAGMA journal_mode = WAL")
        if not version:
            db.executescript(_SCHEMA)
        # A power cut may cost the last half minute, but a slow card never holds up the reading.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES // 2}")
        on_failure.pop_all()
    return db


@contextmanager
def reading(folder: Path) -> Iterator[Database]:
    """As it is at one moment, whatever `serve` adds meanwhile. With no file, it is empty."""
    path = folder / FILE_NAME
    try:
        with closing(open_evidence(folder) if path.exists() else _blank()) as db:
            db.execute("BEGIN")
            yield db
    except (sqlite3.Error, zlib.error) as error:
        advice = "Check that you may write to its folder."
        if _is_damaged(error):
            advice = "Start `shufflebowl serve` again, which sets it aside and begins another."
        raise Failure(f"Cannot read {path}: {error}. {advice}") from error


def is_sound(folder: Path) -> bool:
    """Reads every rack, as SQLite does not check what a row holds."""
    try:
        with closing(open_evidence(folder)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                return False
            for (packed,) in db.execute("SELECT CAST(lines AS BLOB) FROM racks"):
                zlib.decompress(packed)
    except (sqlite3.Error, zlib.error) as error:
        if not _is_damaged(error):
            raise
        return False
    return True


def has_shots(folder: Path) -> bool:
    with suppress(Failure), reading(folder) as db:
        return bool(value_of(db, "SELECT 1 FROM racks WHERE shots"))
    return False


def mend(folder: Path, copies: list[Path]) -> str:
    """The first sound copy takes the place of a damaged or missing file. Returns any news."""
    path, news = folder / FILE_NAME, ""
    if path.exists():
        if is_sound(folder):
            return ""
        path.replace(folder / SET_ASIDE)
        news = f"The evidence was damaged. It is in {folder / SET_ASIDE}. "
    for copy in copies:
        _remove(folder)
        with suppress(OSError):
            shutil.copyfile(copy, path)
            if is_sound(folder):
                with closing(open_evidence(folder)) as db, db:
                    db.execute("DELETE FROM bookmark")  # The console has moved on since.
                return f"{news}The evidence goes on from the backup {copy.name}."
    _remove(folder)
    return news.strip()


def _remove(folder: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        (folder / (FILE_NAME + suffix)).unlink(missing_ok=True)


def load_rack(db: Database, rack_id: int | None) -> Rack | None:
    row = db.execute("SELECT * FROM racks WHERE id = ?", [rack_id]).fetchone()
    return row and Rack(**{**row, "lines": text_of(row["lines"]).splitlines()})


def save_rack(db: Database, rack: Rack) -> None:
    text = "".join(f"{line}\n" for line in rack.lines)
    row = vars(rack) | {"lines": zlib.compress(text.encode())}
    query = f"INSERT OR REPLACE INTO racks ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    rack.id = db.execute(query, list(row.values())).lastrowid


def text_of(packed: bytes) -> str:
    return zlib.decompress(packed).decode()


def make_room(db: Database) -> None:
    """Drops whole traces, the oldest first. SQLite uses their pages again."""
    while used_bytes(db) > MOST_BYTES - _LOG_BYTES:
        oldest = "DELETE FROM racks WHERE trace = (SELECT min(trace) FROM racks)"
        if not db.execute(oldest).rowcount:
            return


def used_bytes(db: Database) -> int:
    pages, free, size = (
        value_of(db, f"PRAGMA {name}") or 0
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def _is_damaged(error: BaseException) -> bool:
    return is_damage(error) or isinstance(error, zlib.error)


def _blank() -> Database:
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    db.executescript(_SCHEMA)
    return db
