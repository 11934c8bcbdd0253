"""Collects the console's events and stores them, on a thread of its own so that no result waits."""

import asyncio
import contextlib
import sqlite3
import sys
import traceback
import zlib
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import web

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club.backups import EVIDENCE
from shufflebowl.club.clock import Clock, start_of_night
from shufflebowl.club.database import Database
from shufflebowl.club.evidence import store, transcript
from shufflebowl.club.evidence.transcript import Event
from shufflebowl.club.recovery import copies_of
from shufflebowl.web.follower import Follower

POLL_S = 0.5  # A change on the card is collected at once. This is for edges that make none.
RETRY_S = 5.0
FULL_REPLY = 60  # The console sends no more events than this at a time.
MOST_AT_ONCE = 1000


class EvidenceKeeper:
    def __init__(self, folder: Path, stick: Path | None, follower: Follower, clock: Clock) -> None:
        self.folder, self._stick = folder, stick
        self.trouble = ""  # Why nothing is being kept, while that is so.
        self.notice = ""  # Of what was lost.
        self._follower, self._clock = follower, clock
        self._thread = ThreadPoolExecutor(1, "evidence")
        self._db: Database | None = None  # It belongs to that thread.
        self._number: int | None = None  # Of the last event stored, once the file is open.
        self._collecting = asyncio.Lock()
        self._wake = asyncio.Event()

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        self._follower.listeners.append(lambda _: self._wake.set())
        task = asyncio.create_task(self._follow())
        yield
        await self.catch_up()
        task.cancel()
        await asyncio.wait([task])
        await asyncio.wrap_future(self._thread.submit(self._close))
        self._thread.shutdown()

    async def catch_up(self) -> None:
        """Afterwards the file has all that the console had to tell, or `trouble` says why not."""
        await asyncio.shield(self._catch_up())  # A phone that hangs up must not lose events.

    async def _follow(self) -> None:
        while True:
            self._wake.clear()
            await self.catch_up()
            if self.trouble:
                await asyncio.sleep(RETRY_S)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(POLL_S):
                    await self._wake.wait()

    async def _catch_up(self) -> None:
        async with self._collecting:
            try:
                await self._collect()
                self.trouble = ""
            except Refused:
                self._note_trouble("the console does not report it. Run `shufflebowl flash`.")
            except Failure as failure:
                self._note_trouble(str(failure))
            except (OSError, sqlite3.Error, zlib.error) as error:
                self._number = None  # So the file is checked, and opened again.
                self._note_trouble(f"{error}. Check that the disk of {self.folder} is not full.")
            except Exception as error:  # Nobody is at this computer, so it must go on trying.
                if not self.trouble:
                    traceback.print_exc()
                self._number = 0  # Or the same events would come again.
                self._note_trouble(f"{error!r}. Please report this.")

    async def _collect(self) -> None:
        if self._number is None:
            self._number = await asyncio.wrap_future(self._thread.submit(self._open))
        if events := await self._fetch(self._number or 0):
            now = self._clock.now()
            night = now and start_of_night(now).date().isoformat()
            self._number = await asyncio.wrap_future(self._thread.submit(self._keep, events, night))
            if not self._number:
                self._wake.set()  # The console must begin afresh before this rack ends.

    async def _fetch(self, after: int) -> list[Event]:
        """A reply at a time, so that the pages keep up with play meanwhile."""
        events: list[Event] = []
        with contextlib.suppress(Failure):  # The pages already say that the console is away.
            while len(events) < MOST_AT_ONCE:
                line = f"events {events[-1][0] if events else after}"
                reply = await self._follower.use_link(lambda link, line=line: link.ask(line))
                events += reply["events"]
                if len(reply["events"]) < FULL_REPLY:
                    break
        return events

    def _note_trouble(self, reason: str) -> None:
        trouble = f"The table's evidence is not being kept: {reason}"
        if trouble != self.trouble:
            print(trouble, file=sys.stderr, flush=True)
        self.trouble = trouble

    def _open(self) -> int:
        self._close()
        if news := store.mend(self.folder, copies_of(EVIDENCE, self.folder, self._stick)):
            self.notice = news
            print(news, file=sys.stderr, flush=True)
        self._db = store.open_evidence(self.folder)
        return transcript.read_bookmark(self._db).number

    def _keep(self, events: list[Event], night: str | None) -> int:
        if not self._db or not (self.folder / store.FILE_NAME).exists():
            return self._open()  # Someone has deleted it.
        return transcript.take_in(self._db, events, night)

    def _close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
