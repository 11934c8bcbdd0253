"""High scores: a table for each game and each set of options that changes the scoring."""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import all_rules
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.packing import numbers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

Table = namedtuple("Table", ("kind", "frames", "notap", "threesixnine"))
# `game_id` is 0 in a score from before version 3.
HighScore = namedtuple(
    "HighScore", ("name", "score", "corrected", "serial", "table", "keyed", "game_id")
)

PLAIN_PLACES = 10
OTHER_PLACES = 3


def table_of(game: Game, who: int) -> Table:
    return Table(game.kind, game.frame_count, game.players[who].strike_at, game.threesixnine)


def plain_table(kind: str) -> Table:
    return Table(kind, 10, 10, False)


def is_plain(table: Table) -> bool:
    return table == plain_table(table.kind)


def title_of(table: Table) -> str:
    parts = [dict(GAMES).get(table.kind, table.kind)]
    if table.frames != 10:
        parts.append("%d frames" % table.frames)
    if table.notap != 10:
        parts.append("no-tap %d" % table.notap)
    if table.threesixnine:
        parts.append("3-6-9")
    return ", ".join(parts)


def best_first(scores: "Iterable[HighScore]") -> list[HighScore]:
    """Of several tables together. Games that the lowest wins come last, and ties go by age."""
    won_by_lowest = [rules.name for rules in all_rules() if rules.lowest_wins]
    ranked = []
    for at, each in enumerate(scores):
        is_low = each.table.kind in won_by_lowest
        ranked.append((is_low, each.score if is_low else -each.score, each.serial, at, each))
    return [row[-1] for row in sorted(ranked)]


class Highs:
    """All the tables might not fit the heap, so only those that are asked for are held."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.serial = folder.serial_of("highs")  # No game up to this one is added again.
        self._held: dict[Table, list[HighScore]] = {}

    def __iter__(self) -> "Iterator[HighScore]":
        """Within each table, the best comes first."""
        for each in self._folder.stream("highs", _scores_in):
            if each.table not in self._held:
                yield each
        for table in sorted(self._held):
            yield from self._held[table]

    def table(self, table: Table) -> list[HighScore]:
        if table not in self._held:
            self._held[table] = [each for each in self if each.table == table]
        return self._held[table]

    def add(self, game: Game) -> bool:
        """Take in a finished game. Returns whether it was new."""
        if game.serial <= self.serial:
            return False
        self.serial = game.serial
        self.enter_scores_of(game)
        return True

    def enter_scores_of(self, game: Game) -> None:
        if game.struck or not game.rules.keeps_records:
            return
        guests = game.guests()
        for who, player in enumerate(game.players):
            card = game.card(who)
            is_eligible = who not in guests or player.name == FORMER_PLAYER
            if card.finished and card.total and is_eligible:
                corrected, table = bool(player.corrected), table_of(game, who)
                new = HighScore(
                    player.name, card.total, corrected, game.serial, table, player.keyed, game.id
                )
                self._enter(new, game.rules.lowest_wins)

    # Each of these saves, and returns False if it could not.

    def save(self) -> bool:
        return self._rewrite(lambda each: each)

    def clear(self) -> bool:
        return self._folder.save("highs", (self.serial,))

    def strike(self, game_id: int, serial: int) -> bool:
        marks = ((serial, game_id), (serial, 0))
        return self._change(lambda each: None if (each.serial, each.game_id) in marks else each)

    def rename(self, name: str, new_name: str) -> bool:
        key = key_of(name)
        return self._change(
            lambda each: HighScore(new_name, *each[1:]) if key_of(each.name) == key else each
        )

    def _change(self, changed: "Callable[[HighScore], HighScore | None]") -> bool:
        return all(changed(each) is each for each in self) or self._rewrite(changed)

    def _rewrite(self, changed: "Callable[[HighScore], HighScore | None]") -> bool:
        def values() -> "Iterator[object]":
            yield self.serial
            for high in map(changed, self):
                if high:
                    first = (high.name, high.score, high.corrected, high.serial)
                    yield first + tuple(high.table) + (high.keyed, high.game_id)

        return self._folder.save_stream("highs", values)

    def _enter(self, new: HighScore, lowest_wins: bool) -> None:
        """A tie goes below."""
        scores, sign = self.table(new.table), -1 if lowest_wins else 1
        unbeaten = [each for each in scores if sign * each.score >= sign * new.score]
        scores.insert(len(unbeaten), new)
        del scores[PLAIN_PLACES if is_plain(new.table) else OTHER_PLACES :]


def _scores_in(values: "Iterator[Any]") -> "Iterator[HighScore]":
    serial_in(values)
    for name, score, corrected, serial, kind, frames, notap, threesixnine, keyed, game_id in values:
        numbers((score, serial, frames, notap, game_id))
        table = Table(kind.decode(), frames, notap, bool(threesixnine))
        yield HighScore(name.decode(), score, bool(corrected), serial, table, bool(keyed), game_id)
