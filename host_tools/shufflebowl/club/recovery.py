"""Puts a backup in the archive's place: by itself after damage, or when the organiser asks."""

import contextlib
import errno
import itertools
import os
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club import backups, forgetting, notices
from shufflebowl.club.backups import Backups
from shufflebowl.club.database import (
    FILE_NAME,
    MIGRATIONS,
    Database,
    data_folder,
    is_damage,
    open_database,
    open_to_read,
    value_of,
)

SET_ASIDE = "damaged"  # A folder beside the archive.

_WHAT_IS_MISSING = (
    "The games that the console holds are filed again, without their dates. "
    "Whatever was typed or changed on these pages since then is missing."
)


class PasswordAndErasures(NamedTuple):
    """The rows that going back to a backup must not undo."""

    password: list[tuple]
    erasures: list[tuple]


def claim_folder(folder: Path, wait_s: float = 0) -> BaseFileLock:
    """Held for as long as `serve` runs. The system drops it if the process is killed."""
    lock = FileLock(folder / "serve.lock", thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(wait_s)
    except Timeout:
        raise Failure(
            f"Another `shufflebowl serve` is keeping games in {folder}. "
            "Stop that one, or name another folder with --data."
        ) from None
    except OSError as error:
        advice = "Name a folder that you can write to with --data."
        raise Failure(f"Cannot write in {folder}: {error.strerror}. {advice}") from error
    return lock


def open_or_mend(folder: Path, stick: Path | None = None) -> Database:
    """For whoever has claimed the folder. An archive that has vanished counts as damaged."""
    path, own_copies = folder / FILE_NAME, copies_of(backups.ARCHIVE, folder, None)
    if is_sound(path) if path.exists() else not own_copies:
        _keep_if_older(folder)
        db = open_database(folder)
        is_new_computer = not (own_copies or backups.has_facts(db))
        if stick and is_new_computer:
            _start_from_stick(db, folder, stick)
        return db
    salvaged = PasswordAndErasures([], [])
    if path.exists():
        with contextlib.closing(open_to_read(path)) as damaged:
            salvaged = password_and_erasures(damaged)
    return mend(folder, stick, salvaged)


@contextlib.contextmanager
def open_for_command(named_folder: Path | None) -> Iterator[Database]:
    """In one transaction. Leaves the mending to `serve`, if that is running."""
    folder = data_folder(named_folder)
    try:
        lock = claim_folder(folder)
    except Failure:
        db = open_database(folder)
    else:
        try:
            db = open_or_mend(folder)
        finally:
            lock.release()
    with contextlib.closing(db), db:
        yield db


def is_sound(path: Path) -> bool:
    """Reads every page, with a connection of its own."""
    try:
        if not path.stat().st_size:
            return False
        with contextlib.closing(open_to_read(path)) as db:
            has_tables = value_of(db, "PRAGMA user_version")
            return bool(has_tables) and db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
    except FileNotFoundError:
        return False
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise Failure(f"Cannot read {path}: {error}. Check the disk, and who owns it.") from error


def password_and_erasures(db: Database) -> PasswordAndErasures:
    """As much of them as can be read, since the archive may be damaged."""

    def rows(query: str) -> list[tuple]:
        with contextlib.suppress(sqlite3.Error):
            return [tuple(row) for row in db.execute(query)]
        return []

    password = rows("SELECT name, value FROM settings WHERE name = 'password'")
    return PasswordAndErasures(
        password, rows("SELECT digest, times, is_offensive, is_owed FROM erasures")
    )


def mend(folder: Path, stick: Path | None, lasting: PasswordAndErasures) -> Database:
    """Nothing may have the archive open. A power cut meanwhile leaves it damaged, or mended."""
    with _scratch_folder(folder) as scratch:
        for copy in copies_of(backups.ARCHIVE, folder, stick):
            with contextlib.suppress(Refused):
                db = _open_copy(copy, scratch)
                outcome = f"the backup {copy.name} has taken its place. {_WHAT_IS_MISSING}"
                break
        else:
            _clear(scratch)
            db = open_database(scratch)
            outcome = (
                "with no good backup a new one was begun. It has only the games that the console "
                "holds. If you have a backup, restore it under Organiser, Backups."
            )
        with contextlib.closing(db):
            _prepare(db, lasting, f"The archive was damaged, empty or missing, and {outcome}")
        _set_aside(folder)
        os.replace(scratch / FILE_NAME, folder / FILE_NAME)
    return open_database(folder)


def restore(db: Database, folder: Path, copy: Path) -> None:
    """The archive that it replaces becomes a backup, so that this can be undone."""
    with (
        _scratch_folder(folder) as scratch,
        contextlib.closing(_open_copy(copy, scratch)) as restored,
    ):
        if _schema_of(restored) != _schema_of(db):
            raise Refused("That file is not a Shufflebowl archive. Nothing was changed.")
        _prepare(restored, password_and_erasures(db), f"A backup was restored. {_WHAT_IS_MISSING}")
        with restored:  # So that the stick still knows its copies for this archive's own.
            query = "UPDATE settings SET value = ? WHERE name = 'identity'"
            restored.execute(query, [backups.identity_in(db)])
        Backups.beside(folder).save_spare(folder, backups.BEFORE_RESTORE)
        restored.backup(db)
    forgetting.purge(db)


def _keep_if_older(folder: Path) -> None:
    """An upgrade is one-way. If no backup can be written, the daily one will say so."""
    with (
        contextlib.suppress(OSError, sqlite3.Error),
        contextlib.closing(open_to_read(folder / FILE_NAME)) as db,
    ):
        if (value_of(db, "PRAGMA user_version") or 0) < len(MIGRATIONS):
            Backups.beside(folder).save_spare(folder, backups.BEFORE_UPGRADE)


def _start_from_stick(db: Database, folder: Path, stick: Path) -> None:
    """The archive is blank, but for any password that was set first."""
    with _scratch_folder(folder) as scratch:
        for copy in Backups(stick).listed(backups.ARCHIVE):
            with contextlib.suppress(Refused), contextlib.closing(_open_copy(copy, scratch)) as old:
                news = f"This computer has started from the stick's backup {copy.name}."
                _prepare(old, password_and_erasures(db), f"{news} {_WHAT_IS_MISSING}")
                old.backup(db)
                return


def copies_of(kind: str, folder: Path, stick: Path | None) -> list[Path]:
    """The newest first."""
    places = [Backups.beside(folder), *([Backups(stick)] if stick else [])]
    lists = [place.listed(kind) for place in places]
    # Each day's copy is in both places, and the second is for when the first is bad.
    return [copy for same_day in itertools.zip_longest(*lists) for copy in same_day if copy]


@contextlib.contextmanager
def _scratch_folder(folder: Path) -> Iterator[Path]:
    """Always the same folder, so that what a power cut leaves there does not stay."""
    scratch = folder / ".mending"
    scratch.mkdir(exist_ok=True)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch)


def _clear(scratch: Path) -> None:
    for path in scratch.iterdir():
        path.unlink()


def _open_copy(copy: Path, scratch: Path) -> Database:
    """Brought up to date in the scratch folder, so that the copy itself is never changed."""
    _clear(scratch)
    advice = "Nothing was changed. Choose another backup of the archive."
    try:
        path = shutil.copyfile(copy, scratch / FILE_NAME)
    except OSError as error:
        if error.errno == errno.ENOSPC:  # That says nothing against the copy.
            raise Failure(f"The disk that holds {scratch.parent} is full. Make room.") from error
        raise Refused(f"That file cannot be read. {advice}") from error
    if not is_sound(path):
        if zipfile.is_zipfile(path):
            raise Refused(f"That is a zip. A console's is for `shufflebowl restore`. {advice}")
        raise Refused(f"That file is damaged, or is not an archive. {advice}")
    with contextlib.closing(open_to_read(path)) as db:
        if (value_of(db, "PRAGMA user_version") or 0) > len(MIGRATIONS):
            raise Refused("That backup is from a newer Shufflebowl. Update this tool first.")
    try:
        return open_database(scratch)
    except Failure as failure:
        raise Refused(f"That file is not a Shufflebowl archive. {advice}") from failure


def _schema_of(db: Database) -> set[tuple[str, str]]:
    query = "SELECT type, name FROM main.sqlite_master WHERE name NOT LIKE 'sqlite%'"
    return {tuple(row) for row in db.execute(query)}


def _prepare(db: Database, lasting: PasswordAndErasures, notice: str) -> None:
    with db:
        db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", lasting.password)
        forgetting.erase_again(db, lasting.erasures)
        db.execute("DELETE FROM notices WHERE instr(text, ?)", [_WHAT_IS_MISSING])  # Of last time.
        notices.add(db, notice)


def _set_aside(folder: Path) -> None:
    aside = folder / SET_ASIDE
    names = (f"archive-{number}.sqlite" for number in itertools.count(1))
    name = next(name for name in names if not (aside / name).exists())
    for ending in ("-shm", "-wal", ""):
        if (path := folder / f"{FILE_NAME}{ending}").exists():
            aside.mkdir(exist_ok=True)
            path.replace(aside / f"{name}{ending}")
