"""The slow chores, each in a thread: the clock, checking the archive's file, and backups.

They run beside the archivist, so that trouble with one never makes a result wait.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club import notices, recovery
from shufflebowl.club.backups import ARCHIVE, CONSOLE, EVIDENCE, Backups, has_facts
from shufflebowl.club.clock import Clock
from shufflebowl.club.database import FILE_NAME, Database, is_damage
from shufflebowl.club.evidence import store as evidence
from shufflebowl.device.backups import pack_backup
from shufflebowl.web.club.archivist import Archivist
from shufflebowl.web.club.worker import ArchiveWorker

ASK_CLOCK_S = 60.0
# Today's copy follows each change. To spare the card, a large archive rests between copies.
REST_S_PER_BYTE = 10 / 1_000_000
LONGEST_REST_S = 15 * 60.0


class Caretaker:
    def __init__(
        self,
        archive: ArchiveWorker,
        archivist: Archivist,
        clock: Clock,
        report: Callable[[str, str], None],
    ) -> None:
        """`report` takes a chore's name and what is wrong with it, or "" once nothing is."""
        self.backups = Backups.beside(archive.folder)
        self.stick = Backups(archive.stick) if archive.stick else None
        self._archive = archive
        self._archivist = archivist
        self._clock = clock
        self._report = report
        self._working = asyncio.Lock()
        self._asked_clock_s = self._rest_until_s = -float("inf")
        self._backed_up_revision = ""
        self._checked: tuple[int, int] | None = None  # The file's time and size.
        self._has_undated_console = False
        self._evidence_copy: Path | None = None  # The latest that this run has seen to.

    async def do_chores(self) -> None:
        if not self._clock.now() and time.monotonic() - self._asked_clock_s >= ASK_CLOCK_S:
            self._asked_clock_s = time.monotonic()
            await asyncio.to_thread(self._clock.ask_if_set)
        async with self._working:
            await self._check_file()
            await self._back_up()
            if self.stick:
                await self._copy_to_stick(self.stick)

    async def back_up_now(self) -> None:
        """Replaces today's copy of the archive."""
        async with self._working:  # A copy that is under way would start the rest again.
            self._rest_until_s = -float("inf")
        await self.do_chores()

    async def _check_file(self) -> None:
        """SQLite does not notice damage to pages that it has cached, so read the file afresh."""
        path = self._archive.folder / FILE_NAME
        stamp = await asyncio.to_thread(_stamp_of, path)
        if stamp != self._checked and not await asyncio.to_thread(recovery.is_sound, path):
            await self._archive.mend()
        self._checked = stamp

    async def _back_up(self) -> None:
        def facts(db: Database) -> tuple[bool, str]:
            return has_facts(db), self._archive.revision(db)

        now, trouble = self._clock.now(), ""
        is_worth_copying, revision = await self._archive.read(facts)
        try:
            if is_worth_copying:
                await asyncio.to_thread(self._back_up_archive, now and now.date(), revision)
                await self._back_up_console(now and now.date())
                await asyncio.to_thread(self._back_up_evidence, now and now.date())
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                await self._archive.mend()
            reason = getattr(error, "strerror", None) or error
            trouble = (
                f"Backups cannot be written in {self.backups.folder}: {reason}. Games are still "
                "being kept. Check that the disk is not full, and who owns that folder."
            )
        self._report("backups", trouble)

    def _back_up_archive(self, today: date | None, revision: str) -> None:
        path = self.backups.path(ARCHIVE, today)
        is_due = time.monotonic() >= self._rest_until_s and revision != self._backed_up_revision
        if is_due or not path.exists():
            self.backups.folder.mkdir(exist_ok=True)
            self.backups.save_archive(self._archive.folder, today)
            rest_s = min(path.stat().st_size * REST_S_PER_BYTE, LONGEST_REST_S)
            self._rest_until_s, self._backed_up_revision = time.monotonic() + rest_s, revision

    async def _back_up_console(self, today: date | None) -> None:
        """A dated copy is never replaced, so a console that is wiped cannot spoil it."""
        is_done = self.backups.path(CONSOLE, today).exists() if today else self._has_undated_console
        if is_done or self._archivist.is_in_play:  # Listing its files would hold up a game.
            return
        try:
            files = await self._archivist.read_files()
        except (Failure, Refused):
            return  # The pages already say that the console is away.
        await asyncio.to_thread(lambda: self.backups.save_console(today, pack_backup(files)))
        self._has_undated_console = not today

    def _back_up_evidence(self, today: date | None) -> None:
        """Once a day. Damage is for the evidence's own keeper to mend."""
        folder, path = self._archive.folder, self.backups.path(EVIDENCE, today)
        if path != self._evidence_copy and evidence.has_shots(folder):
            self._evidence_copy = path
            if evidence.is_sound(folder):
                with closing(evidence.open_evidence(folder)) as db:
                    self.backups.save_evidence(db, today)

    async def _copy_to_stick(self, stick: Backups) -> None:
        """Never makes the folder, which with the stick out would be on this computer's own card."""
        trouble = ""
        try:
            await asyncio.to_thread(stick.folder.stat)
            await asyncio.to_thread(stick.copy_from, self.backups)
        except OSError as error:
            advice = "Check that the stick is in, and has room."
            trouble = f"Backups cannot be copied to {stick.folder}: {error.strerror}. {advice}"
        self._report("stick", trouble)
        if stick.unreported:
            news = (
                "The stick held the backups of an earlier archive. To carry on with that one, "
                f"restore {stick.unreported} under Organiser, Backups."
            )
            await self._archive.write(lambda db: notices.add(db, news))
            stick.unreported = ""


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except FileNotFoundError:
        return None
    return facts.st_mtime_ns, facts.st_size
