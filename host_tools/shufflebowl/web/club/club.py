"""Runs beside the scoreboard: keeps the archive up to date, and says what is next on the table."""

import asyncio
import contextlib
import sqlite3
import sys
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club import forgetting, knockouts, notices, tickets, waiting
from shufflebowl.club.clock import Clock
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues
from shufflebowl.club.waiting import Party
from shufflebowl.notation.new_game import NewGame
from shufflebowl.web.club.archivist import Archivist
from shufflebowl.web.club.caretaker import Caretaker
from shufflebowl.web.club.table_watch import TableWatch, tell_list
from shufflebowl.web.club.worker import Answer, ArchiveWorker, Job
from shufflebowl.web.follower import Scene
from shufflebowl.web.scoreboard import Scoreboard
from shufflebowl.web.server import Denied

LOOK_AGAIN_S = 5.0  # For what no scene announces: a new day, or a change by another command.
RETRY_S = 5.0
NO_SHOW_S = 180  # Once the free table has waited this long, a later party may take it.
LEAGUES_ON_TV = 3
FIRST_BOUT_OFFER = 100_000_000  # Lower numbers are parties'.

_OLD_FIRMWARE = (
    "The console's firmware is older than this computer's. Games are kept, but matches, the "
    "waiting list and erasing need `shufflebowl flash`."
)


class NextUp(NamedTuple):
    number: int  # Of its offer.
    names: str
    game: NewGame


class Club:
    def __init__(
        self, folder: Path, scoreboard: Scoreboard, trust_clock: bool, stick: Path | None
    ) -> None:
        self.archive = ArchiveWorker(folder, stick)
        self.clock = Clock(trust_clock)
        self.scoreboard = scoreboard
        self._follower = scoreboard.follower
        self._archivist = Archivist(self.archive, self._follower, self.clock, _report)
        self.forgetter = self._archivist.forgetter
        self.caretaker = Caretaker(self.archive, self._archivist, self.clock, self._note_trouble)
        self._troubles: dict[str, str] = {}  # By chore.
        self._archiving = asyncio.Lock()
        self._wake, self._wake_caretaker = asyncio.Event(), asyncio.Event()
        self._awaited: tuple[int | None, float] = None, 0.0  # By the free table, and since when.
        self._offered: NextUp | None = None
        self._table_seen: tuple | None = None
        self._watch = TableWatch()

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        self._follower.listeners.append(self._notice)
        self._notice(self._follower.feed.value)
        for text in await self.read(notices.listed):
            _report(text)
        await self._publish()
        self.changed()
        tasks = [
            asyncio.create_task(self._repeat(self._keep_up, self._wake)),
            asyncio.create_task(self._repeat(self._take_care, self._wake_caretaker)),
        ]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        self.archive.close()

    async def read(self, job: Job[Answer]) -> Answer:
        return await self.archive.read(job)

    async def write(self, job: Job[Answer]) -> Answer:
        """In one transaction, which the TV, phones and console then follow."""
        try:
            answer = await self.archive.write(job)
        finally:  # A job that has begun goes on, even if its request is dropped.
            self.changed()
        await self._publish()
        return answer

    def changed(self) -> None:
        self._wake.set()

    @property
    def today(self) -> date | None:
        now = self.clock.now()
        return now and now.date()

    @property
    def troubles(self) -> list[str]:
        """Why games or backups are not being stored, while they are not."""
        return [text for text in self._troubles.values() if text]

    @property
    def state(self) -> Scene:
        """The console's, as last heard."""
        return self._follower.feed.value["state"] or {}

    @property
    def console_is_away(self) -> bool:
        return bool(self._follower.feed.value["problem"])

    @property
    def table_is_free(self) -> bool:
        return not self.console_is_away and bool(self.state.get("free"))

    @property
    def table_is_open(self) -> bool:
        """To the waiting list: it is free, or its players seem to have gone home."""
        is_unfinished = bool(self.state.get("up") or self.state.get("at_stake"))
        is_deserted = is_unfinished and self._watch.is_deserted and not self.console_is_away
        return self.table_is_free or is_deserted

    @property
    def match_on_table(self) -> int | None:
        ticket = tickets.read_match(self._ticket_in_play)
        return ticket and ticket.match

    @property
    def bout_on_table(self) -> tickets.BoutTicket | None:
        return tickets.read_bout(self._ticket_in_play)

    def may_start(self, db: Database) -> list[Party]:
        """The first party, if the table is theirs and open; and any party, if that one is late."""
        parties, first = waiting.parties(db, time.time()), next_up(db)
        if not (self.table_is_open and first and first.number < FIRST_BOUT_OFFER):
            return []
        number, since_s = self._awaited
        is_late = number == first.number and time.monotonic() - since_s >= NO_SHOW_S
        return parties if is_late else parties[:1]

    async def catch_up(self) -> None:
        """Afterwards the archive has all that the console was last seen to hold."""
        async with self._archiving:
            if self._archivist.has_work:
                await self._archivist.catch_up()
            await self.forgetter.note_if_forgotten()
            await self._update_waiting_list()

    async def erase(self, job: Job[list[str]]) -> None:
        """`job` erases names and returns them. They then go from the console and today's backup."""

        async def erase() -> None:
            self.forgetter.note_erased(await self.write(job))
            await self.tell_console()
            await self.read(forgetting.purge)
            await self.caretaker.back_up_now()

        await asyncio.shield(erase())  # Even if the organiser's phone hangs up.

    async def tell_console(self) -> None:
        """What has been erased or struck out. If it is away or busy, it is told next time."""
        async with self._archiving:
            with contextlib.suppress(Failure, Refused):
                await self.forgetter.tell_console()

    async def ready_to_start(self, despite_loss: bool = False) -> None:
        """Refuses while the last shot may change. Asks, with 409, if anything else may be lost."""
        try:
            await self.catch_up()
        except Failure as failure:
            raise Denied(503, str(failure), retry_after_s=1) from failure
        if self._has_old_firmware:
            raise Refused(_OLD_FIRMWARE)
        self.scoreboard.require_last_shot_decided()
        if not (despite_loss or self.table_is_free):
            just_over = "A game has just ended, and its players may still want to correct it."
            raise Denied(409, self.state.get("at_stake") or just_over)

    async def start(self, game: NewGame, tap: object = None, only_if_free: bool = False) -> None:
        await self.scoreboard.obey(game.take_line() if only_if_free else game.start_line(), tap)
        with contextlib.suppress(Failure):  # The game has started, whatever has happened since.
            await self.catch_up()
        await self._publish()
        self.changed()

    @property
    def _has_old_firmware(self) -> bool:
        return bool(self.state) and "free" not in self.state

    @property
    def _ticket_in_play(self) -> str:
        has_more_to_play = self.state.get("up") or self.state.get("at_stake")
        return (has_more_to_play and self.state.get("ticket")) or ""

    def _notice(self, scene: Scene) -> None:
        self._archivist.notice(scene)
        state = scene["state"] or {}
        self._watch.notice(scene)
        watched = [state.get(key) for key in ("game_id", "offer", "free", "pending")]
        table = scene["problem"], bool(state.get("up")), watched
        if table != self._table_seen or self._watch.unheard or self._archivist.has_work:
            self._table_seen = table
            self._wake.set()

    async def _repeat(self, chore: Callable[[], Awaitable[None]], wake: asyncio.Event) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LOOK_AGAIN_S):
                    await wake.wait()
            wake.clear()
            try:
                await chore()
                self._note_trouble(chore.__name__, "")
            except Exception as error:  # Nobody is at this computer, so it must go on trying.
                advice = "Check that the disk is not full, and run `shufflebowl doctor`."
                trouble = f"The archive is not keeping up: {error}. {advice}"
                is_foreseen = isinstance(error, Failure | Refused | OSError | sqlite3.Error)
                if not is_foreseen and trouble not in self.troubles:
                    traceback.print_exc()
                self._note_trouble(chore.__name__, trouble)
                await asyncio.sleep(RETRY_S)

    async def _keep_up(self) -> None:
        self._note_trouble("firmware", _OLD_FIRMWARE if self._has_old_firmware else "")
        try:
            await self.tell_console()  # A name on show must not wait for the files to be read.
            # The pages already say if the console is away, and its return wakes this.
            with contextlib.suppress(Failure):
                await self.catch_up()
                await self.tell_console()
                if not self._has_old_firmware:
                    await self._offer(await self.read(next_up))
        finally:
            self._wake_caretaker.set()
            await self._publish()

    async def _take_care(self) -> None:
        await self.caretaker.do_chores()
        if self._archivist.has_work and not self.console_is_away:
            self._wake.set()  # The clock has been set, or the archive mended.

    def _note_trouble(self, chore: str, trouble: str) -> None:
        if trouble and trouble not in self.troubles:
            _report(trouble)
        self._troubles[chore] = trouble

    async def _update_waiting_list(self) -> None:
        state, games_seen = self.state, self._watch.unheard[:]
        await self.archive.write(lambda db: tell_list(db, games_seen, state))
        del self._watch.unheard[: len(games_seen)]

    async def _offer(self, wanted: NextUp | None) -> None:
        offer = self.state.get("offer")
        was_abandoned = offer and offer["taken"] and not self.state["up"]
        if offer and (was_abandoned or not wanted or wanted != self._offered):
            await self._follower.obey("offer off")
            offer = None
        if wanted and not offer:
            await self._follower.obey(wanted.game.offer_line(wanted.number))
        self._offered = wanted

    async def _publish(self) -> None:
        def look(db: Database) -> tuple[NextUp | None, Scene]:
            first = next_up(db)
            return first, _additions_to_scene(db, first, self.archive.revision(db))

        first, news = await self.read(look)
        awaited = first.number if first and self.table_is_open else None
        if awaited != self._awaited[0]:
            self._awaited = awaited, time.monotonic()
        self._follower.publish(news)


CLUB = web.AppKey("club", Club)


def next_up(db: Database) -> NextUp | None:
    """A knock-out has the table until its final. Otherwise the waiting list has it."""
    knockout = knockouts.running(db)
    if knockout and (bout := knockout.next_bout):
        if bout.is_level:
            return None
        first, second = bout.pair
        number = FIRST_BOUT_OFFER + (knockout.id * 100 + first.seed) * 100 + second.seed
        return NextUp(number, f"{first.name} v {second.name}", knockout.game_for(bout))
    parties = waiting.parties(db, time.time())
    return NextUp(parties[0].id, parties[0].names, parties[0].game) if parties else None


def _additions_to_scene(db: Database, first: NextUp | None, revision: str) -> Scene:
    slides = ["next", "tonight", "week"]
    for league in leagues.listed(db)[:LEAGUES_ON_TV]:
        slides += [f"{slide}/{league['id']}" for slide in ("league", "lower", "fixtures")]
    links = {"Why that score?": "/why", "Waiting list": "/waiting"}
    links |= {"Players": "/players", "Leagues": "/competitions"}
    if knockout := knockouts.running(db):
        bracket = f"knockout/{knockout.id}"
        slides = [bracket] if knockout.next_bout else [bracket, *slides]
        links[knockout.name] = f"/knockouts/{knockout.id}"
    actions = {f"Start {first.names}": f"/api/next/{first.number}"} if first else {}
    return {
        # The revision has the TV fetch again a slide that it is showing.
        "slides": [f"/slides/{slide}?v={revision}" for slide in slides],
        "links": [{"title": title, "href": href} for title, href in links.items()],
        "actions": [{"title": title, "href": href} for title, href in actions.items()],
    }


def _report(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
