"""High scores: a table for each game and each set of options that changes the scoring."""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import all_rules
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.packing import all_bytes, numbers, pack, unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from scorekeeper.storage.folder import Saving

Table = namedtuple("Table", ("kind", "frames", "notap", "threesixnine"))
# `game_id` is 0 in a score from before version 3.
HighScore = namedtuple(
    "HighScore", ("name", "score", "corrected", "serial", "table", "keyed", "game_id")
)

PLAIN_PLACES = 10
OTHER_PLACES = 3

_VALUES_TO_FIRST_SCORE = const(5)  # In a row, which is a `Table`'s four and then its scores.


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
    """All the tables might not fit the heap, so only those that are asked for are held.

    Changes are laid over the file until they are saved.
    """

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.serial = folder.serial_of("highs")  # No game up to this one is added again.
        self._held: dict[Table, list[HighScore]] = {}
        self._edit: Callable[[HighScore], HighScore | None] | None = None  # For every score.

    def __iter__(self) -> "Iterator[HighScore]":
        """Within each table, the best comes first."""
        for row in self._rows():
            yield from _scores_in(row)

    def tops(self) -> list[HighScore]:
        """The best score of each table."""
        tops = {}
        for row in self._rows():
            for top in _scores_in(row, _VALUES_TO_FIRST_SCORE):
                tops.setdefault(top.table, top)
        return list(tops.values())

    def fetch(self, tables: list[Table]) -> None:
        """Hold these, at the cost of one pass where `table` would make one each."""
        wanted = {pack(table): table for table in tables if table not in self._held}
        self._held.update({table: [] for table in wanted.values()})
        for row in self._folder.stream("highs", _rows_in) if wanted else ():
            for start in filter(row.startswith, wanted):
                self._held[wanted[start]] += _scores_in(row)

    def table(self, table: Table) -> list[HighScore]:
        self.fetch([table])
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
        self.fetch([table_of(game, who) for who in range(len(game.players))])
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

    def strike(self, game_id: int, serial: int) -> None:
        marks = ((serial, game_id), (serial, 0))
        self._edit = lambda high: None if (high.serial, high.game_id) in marks else high

    def rename(self, keys: list[str], new_name: str) -> None:
        def renamed(high: HighScore) -> HighScore:
            return HighScore(new_name, *high[1:]) if key_of(high.name) in keys else high

        self._edit = renamed

    # Each of these returns False if it could not save.

    def save(self) -> bool:
        return self._folder.rewrite("highs", self._values)

    def save_in_steps(self) -> "Saving":
        return self._folder.rewrite_in_steps("highs", self._values)

    def clear(self) -> bool:
        return self._folder.rewrite("highs", lambda: iter([self.serial]))

    def _values(self) -> "Iterator[object]":
        yield self.serial
        yield from filter(None, map(self._edited, self._rows()))

    def _rows(self) -> "Iterator[bytes]":
        held = [pack(table) for table in self._held]
        for row in self._folder.stream("highs", _rows_in):
            if not any(map(row.startswith, held)):
                yield row
        yield from filter(None, [_row_of(self._held[table]) for table in sorted(self._held)])

    def _edited(self, row: bytes) -> bytes:
        return _row_of(list(filter(None, map(self._edit, _scores_in(row))))) if self._edit else row

    def _enter(self, new: HighScore, lowest_wins: bool) -> None:
        """A tie goes below."""
        scores, sign = self.table(new.table), -1 if lowest_wins else 1
        unbeaten = [each for each in scores if sign * each.score >= sign * new.score]
        scores.insert(len(unbeaten), new)
        del scores[PLAIN_PLACES if is_plain(new.table) else OTHER_PLACES :]


def _rows_in(values: "Iterator[Any]") -> "Iterator[bytes]":
    serial_in(values)
    return all_bytes(values)


def _scores_in(row: bytes, value_count: int | None = None) -> list[HighScore]:
    try:
        return unpack(row, _build_scores, value_count)
    except Refused:
        return []  # The file's checksum was right, so only a program can have spoilt it.


def _build_scores(
    kind: bytes, frames: int, notap: int, threesixnine: int, *scores: tuple
) -> list[HighScore]:
    numbers((frames, notap))
    table = Table(kind.decode(), frames, notap, bool(threesixnine))
    return [_build_score(table, *each) for each in scores]


def _build_score(table: Table, name: bytes, *rest: int) -> HighScore:
    score, corrected, serial, keyed, game_id = numbers(rest)
    return HighScore(name.decode(), score, bool(corrected), serial, table, bool(keyed), game_id)


def _row_of(scores: list[HighScore]) -> bytes:
    """Of one table. With none, it is empty."""
    stored = [
        (each.name, each.score, each.corrected, each.serial, each.keyed, each.game_id)
        for each in scores
    ]
    return pack(scores[0].table) + pack(stored) if scores else b""
