"""High scores: a table for each game and each set of options that changes the scoring."""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.games import GAMES
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.packing import numbers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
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


class Highs:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        # No game up to this serial is added again. Within each table, the best comes first.
        self.serial, self.scores = folder.load("highs", _serial_and_scores)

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

    def strike(self, game_id: int, serial: int) -> bool:
        """Returns whether that game had any score here."""
        count, marks = len(self.scores), ((serial, game_id), (serial, 0))
        self.scores = [each for each in self.scores if (each.serial, each.game_id) not in marks]
        return len(self.scores) < count

    def save(self) -> bool:
        return self._folder.save("highs", self._values())

    def _values(self) -> "Iterator[object]":
        yield self.serial
        for high in self.scores:
            first = (high.name, high.score, high.corrected, high.serial)
            yield first + tuple(high.table) + (high.keyed, high.game_id)

    def _enter(self, new: HighScore, lowest_wins: bool) -> None:
        """A tie goes below."""
        scores, sign = self.scores, -1 if lowest_wins else 1
        table = [at for at, each in enumerate(scores) if each.table == new.table]
        beaten = [at for at in table if sign * scores[at].score < sign * new.score]
        place = beaten[0] if beaten else len(scores)
        # Exports list all the tables together, so it also goes above their lower scores.
        while place and place - 1 not in table and scores[place - 1].score < sign * new.score:
            place -= 1
        scores.insert(place, new)
        table = [at for at, each in enumerate(scores) if each.table == new.table]
        if len(table) > (PLAIN_PLACES if is_plain(new.table) else OTHER_PLACES):
            del scores[table[-1]]


def rename_in_highs(folder: DataFolder, name: str, new_name: str) -> bool:
    """False if that was not saved."""
    highs = Highs(folder)
    spellings = {each.name for each in highs.scores}
    spellings = [each for each in spellings if key_of(each) == key_of(name)]
    for at, each in enumerate(highs.scores):
        if each.name in spellings:
            highs.scores[at] = HighScore(new_name, *each[1:])
    return not spellings or highs.save()


def _serial_and_scores(values: "Iterator[Any]") -> tuple[int, list[HighScore]]:
    latest_serial, scores = serial_in(values), []
    names, tables = {}, {}  # Most come many times, and are made only once.
    for name, score, corrected, serial, kind, frames, notap, threesixnine, keyed, game_id in values:
        numbers((score, serial, frames, notap, game_id))
        options = (kind, frames, notap, threesixnine)
        if options not in tables:
            tables[options] = Table(kind.decode(), frames, notap, bool(threesixnine))
        if name not in names:
            names[name] = name.decode()
        name, table = names[name], tables[options]
        scores.append(HighScore(name, score, bool(corrected), serial, table, bool(keyed), game_id))
    return latest_serial, scores
