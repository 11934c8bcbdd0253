"""The file `game`: the game in play, and those before it that are not yet in the records.

A finished game stays open to correction until another replaces it. The one write that replaces it
carries it along, so no power cut can lose it on its way to the records.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.games.game import REMATCH, Game, Undone
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.game_format import build_undone, names_in, pack_game, unpack_game
from scorekeeper.storage.packing import first_number, numbers, require, seal, seal_in_pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# Of games that wait for room on a full disk, as they take heap too: ten of the largest.
_MOST_WAITING_BYTES = const(10_000)

# A game to be taken out of the records, or else put back.
Strike = namedtuple("Strike", ("id", "serial", "is_struck"))


def sealed_game(packed: bytes, undone: list[Undone]) -> bytes:
    """The file `game` of a console that has only this one."""
    return seal("game", (packed, (), b"", (), (), undone))


class SavedGames:
    def __init__(self, current: Game | None, waiting: list[bytes], before_rematch: bytes) -> None:
        self.current = current
        self.waiting = waiting  # Packed, finished games, oldest first.
        self.before_rematch = before_rematch  # The packed game that Undo would bring back.
        self._had_result = bool(before_rematch) and unpack_game(before_rematch).has_result()
        self._filed_serial = 0  # Of the latest game that the records have.
        # What has yet to be taken out of the other files: see removals.py.
        self.names_to_erase: list[str] = []
        self.games_to_strike: list[Strike] = []

    @staticmethod
    def load(folder: DataFolder) -> "SavedGames":
        filed = folder.serial_of("highs"), folder.serial_of("regulars")

        def build(
            current: bytes,
            waiting: tuple,
            before_rematch: bytes,
            names: tuple,
            struck: tuple,
            undone: tuple,
        ) -> SavedGames:
            require(type(waiting) is tuple and type(before_rematch) is bytes)
            unfiled = [packed for packed in waiting if first_number(packed) > min(filed)]
            for packed in unfiled:
                unpack_game(packed)  # Damage must show now, while the file can be set aside.
            game = None if current == b"" else unpack_game(current)
            if game:
                game.undone = [build_undone(*row) for row in undone]
            saved = SavedGames(game, unfiled, before_rematch)
            saved._filed_serial = max(filed)
            saved.names_to_erase = [name.decode() for name in names]
            saved.games_to_strike = [Strike(*numbers(row)) for row in struck]
            return saved

        return folder.load("game", lambda values: build(*values))

    def sealed(self) -> list[bytes]:
        current = pack_game(self.current) if self.current else b""
        removals = (self.names_to_erase, self.games_to_strike)
        games = (current, self.waiting, self.before_rematch)
        undone = self.current.redoable() if self.current else []
        return seal_in_pieces("game", games + removals + (undone,))

    def finished(self) -> "Iterator[Game]":
        """Those that have a result, oldest first. The heap has room for only one at a time."""
        for packed in self.waiting + [self._finished_before_rematch()]:
            if packed:
                yield unpack_game(packed)
        if self.current and self.current.has_result():
            yield self.current

    def names_waiting(self) -> list[str]:
        """Of those who played the games that are not yet in the records."""
        games = [packed for packed in self.waiting + [self.before_rematch] if packed]
        return [name for packed in games for name in names_in(packed)]

    def next_serial(self) -> int:
        """A game that is given up leaves its serial to the next."""
        if self.current:
            latest = self.current.serial if self.current.has_result() else self.current.serial - 1
        else:
            latest = first_number(self.waiting[-1]) if self.waiting else 0
        return max(latest, self._filed_serial) + 1

    def drop_oldest(self) -> None:
        """The records have it now."""
        self._filed_serial = max(self._filed_serial, first_number(self.waiting.pop(0)))

    def replace(self, game: Game | None) -> None:
        old, self.current = self.current, game
        is_rematch = bool(game and game.is_rematch)
        if is_rematch and self.before_rematch and old and not old.latest_place():
            return  # Rematch twice over: Undo still brings back the game that was played.
        self.forget_rematch()
        if old and is_rematch:
            self._keep_for_undo(old)
        elif old and old.has_result():
            self._queue(pack_game(old, in_play=False))

    def undo_rematch(self, again: Game) -> Game:
        self.current = game = unpack_game(self.before_rematch)
        self.before_rematch = b""
        rematch = Undone(len(game.history), REMATCH, REMATCH, pack_game(again))
        game.undone = again.redoable() + [rematch]
        return game

    def redo_rematch(self, game: Game) -> Game:
        self.current = again = unpack_game(game.undone[-1].lost)
        self._keep_for_undo(game)
        again.undone = game.undone[:-1]
        return again

    def forget_rematch(self) -> None:
        if packed := self._finished_before_rematch():
            self._queue(packed)
        self.before_rematch = b""

    def change_all(self, change: "Callable[[Game], object]") -> None:
        """Call `change` on every game here, and keep what it does."""

        def changed(packed: bytes) -> bytes:
            game = unpack_game(packed)
            change(game)
            return pack_game(game)

        self.waiting = [changed(packed) for packed in self.waiting]
        if self.before_rematch:
            self.before_rematch = changed(self.before_rematch)
        if self.current:
            change(self.current)

    def _keep_for_undo(self, game: Game) -> None:
        self.before_rematch, self._had_result = pack_game(game), game.has_result()

    def _finished_before_rematch(self) -> bytes:
        return self.before_rematch if self._had_result else b""

    def _queue(self, packed: bytes) -> None:
        self.waiting.append(packed)
        while sum(map(len, self.waiting[:-1])) > _MOST_WAITING_BYTES:
            del self.waiting[0]
