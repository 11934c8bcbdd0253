"""Dated copies of the archive, the console and the evidence, one a day, in one folder."""

import contextlib
import itertools
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from shufflebowl.club.database import FILE_NAME, Database, open_to_read, value_of

DAYS_KEPT = 7
MONTHS_KEPT = 12  # The first copy of each.
EVIDENCE_KEPT = 2  # Each is large, and only adds to the one before.

ARCHIVE = "archive-{}.sqlite"
CONSOLE = "console-{}.zip"
EVIDENCE = "evidence-{}.sqlite"

# Why a spare copy was made. No later copy replaces one, and it lasts as long as its month's.
BEFORE_RESTORE = "before-restore"
BEFORE_UPGRADE = "before-upgrade"
EARLIER = "earlier-archive"
_SPARE = re.compile(f"-({BEFORE_RESTORE}|{BEFORE_UPGRADE}|{EARLIER})-")

_LATEST = "latest.txt"  # Names the last copy of the archive, since a wrong clock misdates one.


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._copied: dict[Path, int] = {}  # When each one's original was made.
        self.unreported = ""  # Another archive's backup, just spared. Whoever reports it clears it.

    @staticmethod
    def beside(data_folder: Path) -> "Backups":
        return Backups(data_folder / "backups")

    def path(self, kind: str, today: date | None) -> Path:
        return self.folder / kind.format(today or "undated")

    def listed(self, kind: str) -> list[Path]:
        """The most recently made first, and then the spares."""
        copies = sorted(self.folder.glob(kind.format("*")), reverse=True)
        with contextlib.suppress(OSError, ValueError):
            latest = copies.index(self.folder / (self.folder / _LATEST).read_text("utf-8"))
            copies = copies[latest:] + copies[:latest]  # Those dated after it go last.
        return sorted(copies, key=lambda path: bool(_SPARE.search(path.name)))

    def latest(self, kind: str) -> Path | None:
        return next((path for path in self.listed(kind) if not _SPARE.search(path.name)), None)

    def save_archive(self, data_folder: Path, today: date | None) -> None:
        with self._writing(self.path(ARCHIVE, today)) as partial:
            copy_archive(data_folder, partial)
        self._tidy(ARCHIVE, self.path(ARCHIVE, today))

    def save_spare(self, data_folder: Path, reason: str) -> None:
        latest = self.latest(ARCHIVE) or self.path(ARCHIVE, None)
        self.folder.mkdir(exist_ok=True)
        with self._writing(_spare_of(latest, reason)) as partial:
            copy_archive(data_folder, partial)

    def save_console(self, today: date | None, backup: bytes) -> None:
        with self._writing(self.path(CONSOLE, today)) as partial:
            partial.write_bytes(backup)
        self._tidy(CONSOLE, self.path(CONSOLE, today))

    def save_evidence(self, db: Database, today: date | None) -> None:
        with self._writing(self.path(EVIDENCE, today)) as partial:
            db.execute("VACUUM INTO ?", [str(partial)])
        self._tidy(EVIDENCE, self.path(EVIDENCE, today))

    def copy_from(self, source: "Backups") -> None:
        """Its latest of each kind, unless they are here already."""
        for kind in (ARCHIVE, CONSOLE, EVIDENCE):
            if not (original := source.latest(kind)):
                continue
            path, made_ns = self.folder / original.name, original.stat().st_mtime_ns
            if self._copied.get(path) == made_ns and path.exists():
                continue
            if kind == ARCHIVE:
                self._spare_another_archive(_identity_of(original))
            with self._writing(path) as partial:
                shutil.copyfile(original, partial)
            self._tidy(kind, path)
            self._copied[path] = made_ns

    def _spare_another_archive(self, own_identity: str | None) -> None:
        """An archive that was begun afresh, as on a new computer, must not push out the old one."""
        dailies = (path for path in self.listed(ARCHIVE) if not _SPARE.search(path.name))
        for path in dailies:
            if identity := _identity_of(path):
                if identity != own_identity:
                    for old in filter(None, [self.latest(CONSOLE), self.latest(EVIDENCE), path]):
                        spare = old.replace(_spare_of(old, EARLIER))
                        self.unreported = spare.name
                return

    @contextlib.contextmanager
    def _writing(self, path: Path) -> Iterator[Path]:
        partial = self.folder / f".partial{path.suffix}"
        partial.unlink(missing_ok=True)
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _tidy(self, kind: str, newest: Path) -> None:
        if kind == ARCHIVE:
            with self._writing(self.folder / _LATEST) as partial:
                partial.write_text(newest.name, "utf-8")
        dated = sorted(self.folder.glob(kind.format("????-??-??")))
        # Copies dated after today come from a wrong clock, then or now, and take nobody's place.
        copies = [path for path in dated if path <= newest]
        first_of_month: dict[str, Path] = {}
        for path in copies:
            first_of_month.setdefault(path.stem.rpartition("-")[0], path)
        monthly = list(first_of_month.values())[-MONTHS_KEPT:]
        kept = copies[-EVIDENCE_KEPT:] if kind == EVIDENCE else copies[-DAYS_KEPT:] + monthly
        expired = set(copies) - set(kept)
        if len(first_of_month) > MONTHS_KEPT:
            spares = self.folder.glob(kind.format("????-??-??-*"))
            expired |= {path for path in spares if path.stem < monthly[0].stem}
        for path in expired:
            path.unlink()


def _spare_of(path: Path, reason: str) -> Path:
    """A name that is not in use."""
    spares = (path.with_stem(f"{path.stem}-{reason}-{number}") for number in itertools.count(1))
    return next(spare for spare in spares if not spare.exists())


def identity_in(db: Database) -> str:
    row = db.execute("SELECT value FROM settings WHERE name = 'identity'").fetchone()
    return row[0] if row else "unknown"


def _identity_of(copy: Path) -> str | None:
    """None if it cannot be read."""
    with contextlib.suppress(sqlite3.Error), contextlib.closing(open_to_read(copy)) as db:
        return identity_in(db)
    return None


def has_facts(db: Database) -> bool:
    """Whether there is anything to back up."""
    return bool(value_of(db, "SELECT 1 FROM games UNION ALL SELECT 1 FROM people"))


def copy_archive(data_folder: Path, target: Path) -> None:
    """Has its own connection, so that it can run in a thread while games are being stored."""
    with contextlib.closing(open_to_read(data_folder / FILE_NAME)) as db:
        if not value_of(db, "PRAGMA user_version"):  # It must not replace today's good copy.
            raise sqlite3.DatabaseError("the archive is empty")
        db.execute("VACUUM INTO ?", [str(target)])
