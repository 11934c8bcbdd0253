"""Does all of `serve`'s work on the archive in one thread, so that none holds up the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from shufflebowl.club import recovery
from shufflebowl.club.database import FILE_NAME, Database, is_damage, value_of

MOST_CACHED = 64
CLAIM_WAIT_S = 2.0  # Other commands claim the folder for a moment, to check the archive.

Answer = TypeVar("Answer")
Job = Callable[[Database], Answer]


class ArchiveWorker:
    """A job that meets damage has the archive mended, and is then run again."""

    def __init__(self, folder: Path, stick: Path | None) -> None:
        self.folder = folder
        self.stick = stick
        self.generation = 0  # Rises when a backup takes the archive's place.
        self._path = folder / FILE_NAME
        self._cache: dict[Hashable, Any] = {}
        self._cached_at = ""
        self._claim = recovery.claim_folder(folder, CLAIM_WAIT_S)
        self._thread = ThreadPoolExecutor(1, "archive")
        self._db: Database | None = None
        try:
            self._thread.submit(self._connection).result()
        except BaseException:
            self.close()
            raise

    async def read(self, job: Job[Answer]) -> Answer:
        return await asyncio.wrap_future(self._thread.submit(self._run, job))

    async def write(self, job: Job[Answer]) -> Answer:
        return await asyncio.wrap_future(self.start_writing(job))

    def start_writing(self, job: Job[Answer]) -> Future[Answer]:
        """In one transaction."""
        return self._thread.submit(self._run, partial(self._in_transaction, job))

    async def mend(self) -> None:
        await self.read(lambda _: recovery.is_sound(self._path) or self._mend())

    async def restore(self, copy: Path) -> None:
        def restore(db: Database) -> None:
            recovery.restore(db, self.folder, copy)
            self.generation += 1

        await self.read(restore)

    def revision(self, db: Database) -> str:
        """Changes whenever the archive does, even by another command. Call it inside a job."""
        return f"{self.generation}.{value_of(db, 'PRAGMA data_version')}.{db.total_changes}"

    def cached(self, key: Hashable, job: Job[Answer]) -> Answer:
        """What `job` last gave, if the archive has not changed since. Call it inside a job."""
        db = self._connection()
        revision = self.revision(db)
        if revision != self._cached_at or len(self._cache) > MOST_CACHED:
            self._cache.clear()
            self._cached_at = revision
        if key not in self._cache:
            self._cache[key] = job(db)
        return self._cache[key]

    def close(self) -> None:
        self._thread.submit(self._disconnect).result()
        self._thread.shutdown()
        self._claim.release()

    def _run(self, job: Job[Answer]) -> Answer:
        # SQLite would go on from its cache, and store games in a file that is not there.
        if self._db and not (self._path.exists() and self._path.stat().st_size):
            self._mend()
        try:
            return job(self._connection())
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        self._mend()
        return job(self._connection())

    def _in_transaction(self, job: Job[Answer], db: Database) -> Answer:
        try:
            with db:
                return job(db)
        except BaseException:
            self._cache.clear()  # It may hold what was rolled back.
            raise

    def _connection(self) -> Database:
        self._db = self._db or recovery.open_or_mend(self.folder, self.stick)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _mend(self) -> None:
        lasting = recovery.password_and_erasures(self._connection())
        self._disconnect()
        self.generation += 1
        self._db = recovery.mend(self.folder, self.stick, lasting)
