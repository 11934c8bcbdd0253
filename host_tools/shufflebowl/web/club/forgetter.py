"""Has the console forget what the archive has, now or whenever it comes back."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from scorekeeper import Refused
from scorekeeper.games.player import clean_name
from shufflebowl.club import forgetting
from shufflebowl.club.people import digest_of
from shufflebowl.web.club.worker import ArchiveWorker
from shufflebowl.web.follower import Follower, Scene


class Forgetter:
    """The archive has only a digest of each name, so this looks out for names that fit one."""

    def __init__(self, archive: ArchiveWorker, follower: Follower) -> None:
        self._archive = archive
        self._follower = follower
        self._just_erased: list[str] = []  # As typed. Never stored.
        self._held: set[str] | None = None  # Until they have been looked through.
        self._told: set[bytes] = set()  # The console takes some seconds over each.

    def note_erased(self, names: list[str]) -> None:
        for name in names:
            with suppress(Refused):  # Then the console cannot have it.
                self._just_erased.append(clean_name(name))
        # With the console away, the TV would go on showing its last scene.
        is_away = self._follower.feed.value["problem"]
        self._follower.publish({"highs": [], "table": None} | ({"state": None} if is_away else {}))

    def note_holdings(self, names: set[str]) -> None:
        """Every name that the console's files hold."""
        self._held = names

    async def tell_console(self) -> None:
        """Of every name that it should not have, and of games that were struck out or put back."""
        just_erased, held = self._just_erased[:], self._held
        on_show = _names_on_show(self._follower.feed.value)
        owed = await self._erase([*just_erased, *on_show, *(held or ())])
        self._told |= set(map(digest_of, just_erased)) if held is None else owed
        del self._just_erased[: len(just_erased)]
        self._held = None
        for game, console_id, serial, struck in await self._archive.read(forgetting.strikes_owed):
            await self._tell(f"{'strike' if struck else 'unstrike'} {console_id} {serial}")
            note = partial(forgetting.note_console_struck, game=game, is_struck=struck)
            await self._archive.write(note)

    async def note_if_forgotten(self) -> None:
        """Once the console has finished. Archive its games first, as one may bear such a name."""
        scene, told = self._follower.feed.value, set(self._told)
        if told and not scene["problem"] and not scene["state"].get("pending"):
            await self._archive.write(lambda db: forgetting.note_console_forgot(db, told))
            self._told -= told

    async def _erase(self, names: Iterable[str]) -> set[bytes]:
        """Returns all that the console is owed."""
        owed, offensive = await self._archive.read(
            lambda db: (forgetting.owed(db), forgetting.offensive(db))
        )
        if owed or offensive:
            for digest, name in {digest_of(name): name for name in names}.items():
                if digest in offensive:
                    await self._tell(f"refuse {name}")
                elif digest in owed:
                    await self._tell(f"erase {name}")
        return owed

    async def _tell(self, line: str) -> None:
        await self._follower.obey(line)
        await self._follower.read_highs()


def _names_on_show(scene: Scene) -> list[str]:
    players = scene["state"]["players"] if scene["state"] else []
    return [each["name"] for each in players + scene["highs"]]
