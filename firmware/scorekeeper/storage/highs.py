"""High scores: a table for each game and each set of options that changes the scoring."""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import all_rules
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.packing import require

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

# In a stored row, which starts with the name.
_ROW_TYPES = (bytes, int, int, int, bytes, int, int, int, int, int)
_SERIAL_AT = const(3)
_TABLE_AT = const(4)
_TABLE_END = const(8)
_GAME_ID_AT = const(9)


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
        return map(_score_in, self._rows())

    def table(self, table: Table) -> list[HighScore]:
        if table not in self._held:
            wanted = _stored_table(table)
            self._held[table] = [_score_in(row) for row in self._rows() if _table_in(row) == wanted]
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
        return self._rewrite(lambda row: row)

    def clear(self) -> bool:
        return self._folder.save("highs", (self.serial,))

    def strike(self, game_id: int, serial: int) -> bool:
        marks = ((serial, game_id), (serial, 0))
        return self._change(
            lambda row: None if (row[_SERIAL_AT], row[_GAME_ID_AT]) in marks else row
        )

    def rename(self, name: str, new_name: str) -> bool:
        key = key_of(name)
        return self._change(
            lambda row: (new_name,) + row[1:] if key_of(row[0].decode()) == key else row
        )

    def _rows(self) -> "Iterator[tuple]":
        """As they are stored, which is several times quicker than making each a `HighScore`."""
        held = [_stored_table(table) for table in self._held]
        for row in self._folder.stream("highs", _rows_in):
            if _table_in(row) not in held:
                yield row
        for table in sorted(self._held):
            yield from map(_row_of, self._held[table])

    def _change(self, changed: "Callable[[tuple], tuple | None]") -> bool:
        return all(changed(row) is row for row in self._rows()) or self._rewrite(changed)

    def _rewrite(self, changed: "Callable[[tuple], tuple | None]") -> bool:
        def values() -> "Iterator[object]":
            yield self.serial
            yield from filter(None, map(changed, self._rows()))

        return self._folder.save_stream("highs", values)

    def _enter(self, new: HighScore, lowest_wins: bool) -> None:
        """A tie goes below."""
        scores, sign = self.table(new.table), -1 if lowest_wins else 1
        unbeaten = [each for each in scores if sign * each.score >= sign * new.score]
        scores.insert(len(unbeaten), new)
        del scores[PLAIN_PLACES if is_plain(new.table) else OTHER_PLACES :]


def _rows_in(values: "Iterator[Any]") -> "Iterator[tuple]":
    serial_in(values)
    for row in values:
        require(tuple(map(type, row)) == _ROW_TYPES)
        for text in (row[0], row[_TABLE_AT]):
            require(max(text) < 0x80 or text.decode())  # It must be UTF-8, and decoding is slow.
        yield row


def _score_in(row: tuple) -> HighScore:
    name, score, corrected, serial, kind, frames, notap, threesixnine, keyed, game_id = row
    table = Table(kind.decode(), frames, notap, bool(threesixnine))
    return HighScore(name.decode(), score, bool(corrected), serial, table, bool(keyed), game_id)


def _row_of(high: HighScore) -> tuple:
    first = (high.name.encode(), high.score, high.corrected, high.serial)
    return first + _stored_table(high.table) + (high.keyed, high.game_id)


def _stored_table(table: Table) -> tuple:
    return table.kind.encode(), table.frames, table.notap, int(table.threesixnine)


def _table_in(row: tuple) -> tuple:
    return row[_TABLE_AT:_TABLE_END]
