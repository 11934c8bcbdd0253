"""Watches the console's scenes, and archives each game when it ends or is corrected."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from scorekeeper import Refused
from scorekeeper.games.game import Game
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.records import Records
from scorekeeper.storage.saved_games import SavedGames
from shufflebowl.club import archive, forgetting, notices
from shufflebowl.club.clock import Clock
from shufflebowl.club.database import Database
from shufflebowl.device.firmware import Tree
from shufflebowl.device.stored import as_files, checksum, read_one, read_saved
from shufflebowl.virtual.micro.history import played_games
from shufflebowl.web.club.forgetter import Forgetter
from shufflebowl.web.club.worker import ArchiveWorker
from shufflebowl.web.follower import Follower, Scene, is_settling

BRIEF_ABSENCE_S = 300  # A game that ends while the console is away for less than this gets a date.


class Holdings(NamedTuple):
    """All that a console's files hold."""

    games: list[Game]
    names: set[str]
    names_with_results: set[str]
    troubles: list[str]


class Archivist:
    """Games are known here by the console's id for them, and times are `time.monotonic`'s."""

    def __init__(
        self, worker: ArchiveWorker, follower: Follower, clock: Clock, report: Callable[[str], None]
    ) -> None:
        self.forgetter = Forgetter(worker, follower)
        self._worker = worker
        self._follower = follower
        self._clock = clock
        self._report = report
        self._files: Tree = {}  # As last read, so that only what has changed is fetched again.
        self._generation: int | None = None  # Of the archive that has had all the console's games.
        self._lost_s: float | None = 0.0  # When the console went away; None while it is here.
        self._last_serial = 0  # Of the finished games that have been read.
        self._has_moved_on = False  # To another game, or to none, since the last reading.
        self._current = 0
        self._in_play: int | None = None
        self._on_show: tuple | None = None  # The finished game, as the last scene had it.
        self._is_settling = False  # Its last shot may yet fell more, so it is no result yet.
        self._unread: set[int] = set()
        self._ended_s: dict[int, float] = {}  # Until the game has been given its date.
        self._undated: dict[int, Game] = {}

    @property
    def is_in_play(self) -> bool:
        return self._in_play is not None

    def notice(self, scene: Scene) -> None:
        """Sees every scene, and only takes notes: `catch_up` does the work."""
        if scene["problem"]:
            if self._lost_s is None:
                self._lost_s = time.monotonic()
            self._generation = self._on_show = None
            return
        state = scene["state"]
        game = state.get("game_id") or 0
        self._has_moved_on |= game != self._current
        self._current = game
        self._is_settling = is_settling(scene)
        if state["game"] and not state["up"]:
            self._notice_end(game, (game, state["players"], self._is_settling))
        else:
            self._in_play, self._on_show = game if state["up"] else None, None
        self._lost_s = None

    @property
    def has_work(self) -> bool:
        can_date = self._undated and self._clock.now()
        can_read = self._unread and not self._is_settling
        return bool(self._is_behind or can_read or self._has_moved_on or can_date)

    async def catch_up(self) -> None:
        """Raises `Failure` if the console is away. Whatever was not done is then still to do."""
        unread, was_behind = self._unread, self._is_behind
        self._unread, self._generation, self._has_moved_on = set(), self._worker.generation, False
        try:
            games = None if was_behind else await self._latest_games(unread)
            held = None
            if games is None:
                held = await asyncio.to_thread(_holdings_of, await self.read_files())
                games = held.games
            if self._is_settling:
                games = [game for game in games if game.id != self._current]
            for game in [] if was_behind else games:
                if game.serial > self._last_serial:  # Even if it came and went between two scenes.
                    self._ended_s.setdefault(game.id, time.monotonic())
            if games or was_behind:
                self._last_serial = games[-1].serial if games else 0
            await self._store(games, held)
            if held:
                self.forgetter.note_holdings(held.names)
        except BaseException:
            self._generation = None
            raise

    async def read_files(self) -> Tree:
        """One at a time, so that the pages keep up with play meanwhile."""
        use_link = self._follower.use_link
        listing = await use_link(lambda link: link.ask("files"))
        for name, listed in listing["files"].items():
            if checksum(self._files.get(name, b"")) != listed:
                with suppress(Refused):  # It has just been renamed.
                    self._files[name] = await use_link(partial(read_one, name=name))
        self._files = await use_link(partial(read_saved, known=dict(self._files)))
        return dict(self._files)

    @property
    def _is_behind(self) -> bool:
        """The console may hold games that the archive lacks, and that no scene will show."""
        return self._generation != self._worker.generation

    def _notice_end(self, game: int, on_show: tuple) -> None:
        now_s = time.monotonic()
        has_just_ended = not self._on_show or self._on_show[0] != game
        was_watched = self._lost_s is None or (
            game == self._in_play and now_s - self._lost_s < BRIEF_ABSENCE_S
        )
        if has_just_ended and was_watched:
            self._ended_s[game] = now_s
            if game and (now := self._clock.now()):  # `catch_up` reports any trouble with this.
                self._worker.start_writing(lambda db: archive.note_ending(db, game, now))
        if on_show != self._on_show:
            self._unread.add(game)
        self._in_play, self._on_show = None, on_show

    async def _latest_games(self, unread: set[int]) -> list[Game] | None:
        """From one small file, if that has all that is new. Listing the rest stalls the console."""
        try:
            if unread:
                await self._follower.use_link(lambda link: link.tell("save"))
            data = await self._follower.use_link(partial(read_one, name="game"))
        except Refused:
            return None
        saved = SavedGames.load(DataFolder(as_files({"game": data}), lambda _: None))
        if not saved.current:
            return None
        games = list(saved.finished())
        new_serials = set(range(self._last_serial + 1, saved.current.serial))
        has_all = unread <= {game.id for game in games}
        has_all &= new_serials <= {game.serial for game in games}
        return games if has_all else None

    async def _store(self, games: list[Game], held: Holdings | None) -> None:
        self._undated |= {game.id: game for game in games if game.id in self._ended_s}
        dated: list[tuple[Game, datetime]] = [
            (game, date)
            for game in self._undated.values()
            if (date := self._clock.date_of(self._ended_s[game.id]))
        ]

        def store(db: Database) -> list[str]:
            troubles = held.troubles + archive.dropped_games(db, held.games) if held else []
            if held:
                forgetting.owe_again(db, held.names_with_results, held.games)
            archive.take_in(db, games)
            for game, date in dated:
                archive.set_date(db, game, date)
            for text in troubles:
                notices.add(db, text)
            return troubles

        for text in await self._worker.write(store):
            self._report(text)
        for game, _ in dated:
            del self._undated[game.id], self._ended_s[game.id]


def _holdings_of(tree: Tree) -> Holdings:
    troubles: list[str] = []
    games = played_games(as_files(tree), troubles.append)
    folder = DataFolder(as_files(tree), lambda _: None)
    saved = SavedGames.load(folder)
    records = Records(folder, saved)
    every_game = [*games, saved.current] if saved.current else games
    players = [player for game in every_game for player in game.players + game.leavers]
    regulars = list(records.regulars())
    with_results = {player.name for game in games for player in game.players}
    with_results |= {regular.name for regular in regulars if regular.games}
    with_results |= {high.name for high in records.all_high_scores()}
    names = with_results | {each.name for each in [*players, *regulars]}
    return Holdings(games, names, with_results, troubles)
