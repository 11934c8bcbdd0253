"""The regulars: those who play under a name, with their no-tap, handicap and results."""

from collections import namedtuple
from hashlib import sha256

from scorekeeper import Refused, const
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.game import Game
from scorekeeper.games.names import key_of
from scorekeeper.games.player import NO_NOTAP
from scorekeeper.games.rules import MAX_PLAYERS
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.highs import is_plain, table_of
from scorekeeper.storage.packing import all_bytes, first_of, numbers, pack, require, unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from scorekeeper.storage.folder import Saving

MAX_REGULARS = 100
MAX_REFUSED = 200

_GAMES_TO_STAY = const(3)  # With fewer, and no options, a name may give way to a new one.
_END_OF_KEY = const(b"\0")
_VALUES_BEFORE_RESULTS = const(4)
_DIGEST_BYTES = const(6)
# Singly they take too much heap, and all in one too large a gap.
_RUN_OF_DIGESTS_BYTES = const(240)

# Of the plain games of one kind.
Result = namedtuple("Result", ("kind", "games", "pins", "best", "strikes", "spares"))


class Regular:
    def __init__(
        self,
        name: str,
        notap: int = NO_NOTAP,
        handicap: int = 0,
        games: int = 0,
        results: tuple[Result, ...] = (),
    ) -> None:
        self.name = name
        self.notap = notap
        self.handicap = handicap
        self.games = games  # Finished ones, of any kind.
        self.results = results  # The latest kind first.

    def may_give_way(self) -> bool:
        return self.games < _GAMES_TO_STAY and self.notap == NO_NOTAP and not self.handicap

    def add_result(self, new: Result) -> None:
        for old in self.results:
            if old.kind == new.kind:
                new = _sum(old, new)
        self.results = (new,) + tuple([each for each in self.results if each.kind != new.kind])

    def take_back(self, struck: Result, next_best: int) -> None:
        """Undo `add_result`. `next_best` is their best without it, or 0 if that is not known."""
        results = []
        for old in self.results:
            if old.kind != struck.kind:
                results.append(old)
            elif old.games > 1:
                games, pins = old.games - 1, max(0, old.pins - struck.pins)
                best = (next_best or pins // games) if old.best == struck.best else old.best
                strikes = max(0, old.strikes - struck.strikes)
                spares = max(0, old.spares - struck.spares)
                results.append(Result(old.kind, games, pins, best, strikes, spares))
        self.results = tuple(results)

    def absorb(self, other: "Regular") -> None:
        """The same person under another name. An option that is set here stays as it is."""
        for result in reversed(other.results):
            self.add_result(result)
        self.games += other.games
        self.handicap = self.handicap or other.handicap
        if self.notap == NO_NOTAP:
            self.notap = other.notap


def result_in(game: Game, who: int) -> Result | None:
    """What this game adds to a regular's results, if anything."""
    card = game.card(who)
    if not card.finished or not is_plain(table_of(game, who)):
        return None
    marks = "".join(card.marks)
    return Result(game.kind, 1, card.total, card.total, marks.count("X"), marks.count("/"))


class Regulars:
    """The most recent first. They might not fit the heap, so each pass streams the file again.

    A row starts with its name's key, so that finding one unpacks no other. What `find` and
    iteration give are copies: `put` lays a change over the file, and `save` writes them all.
    """

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        # No game up to this serial is added again.
        self.serial, self._refused = folder.load("regulars", _serial_and_refused)
        self._keys: dict[str, bytes] = {}  # Of the names that were fetched.
        self._held: dict[bytes, bytes | None] = {}  # Rows by their keys. None if not listed.
        self._front: list[bytes] = []  # The keys of those that go before the stored ones.
        self._count: int | None = None
        self._may_go: list[str] | None = None  # Worked out when the list is full.

    def __len__(self) -> int:
        if self._count is None:
            self._count = sum(1 for _ in self._rows())
        return self._count

    def __iter__(self) -> "Iterator[Regular]":
        return filter(None, map(_unpack_row, self._rows()))

    def without_results(self) -> "Iterator[Regular]":
        """For when only names, options and the number of games are wanted."""
        return filter(None, (_unpack_row(row, with_results=False) for row in self._rows()))

    def names_in_order(self) -> list[str]:
        """Of the alphabet. A second pass swaps keys for names, as both may not fit the heap."""
        keys = sorted([_key_in(row) for row in self._rows()])
        names: list[str | None] = [None] * len(keys)
        for row in self._rows():
            place = keys.index(_key_in(row))
            keys[place], names[place] = b"", _name_in(row)
        return [name for name in names if name]

    def refuses(self, name: str) -> bool:
        if not self._refused:
            return False
        digest = _digest(name)
        return any(digest in run for run in self._refused)

    def toggle_refusal(self, name: str) -> None:
        """Only a digest is kept, so that the name is nowhere on the console."""
        digest, digests = _digest(name), b"".join(self._refused)
        if digest in digests:
            digests = digests.replace(digest, b"")
        else:
            digests = digests[(1 - MAX_REFUSED) * _DIGEST_BYTES :] + digest
        starts = range(0, len(digests), _RUN_OF_DIGESTS_BYTES)
        self._refused = [digests[start : start + _RUN_OF_DIGESTS_BYTES] for start in starts]

    def fetch(self, names: list[str]) -> None:
        """Hold these people's rows, at the cost of one pass where `find` would make one each."""
        self._keys.update({name: _key_for(name) for name in names})
        wanted: dict = {key: None for key in self._keys.values() if key not in self._held}
        if wanted:
            self._count = 0
            for row in self._rows():
                self._count += 1
                if (key := _key_in(row)) in wanted:
                    wanted[key] = row
            self._held.update(wanted)

    def find(self, name: str) -> Regular | None:
        row = self._held[self._fetched_key(name)]
        return _unpack_row(row) if row else None

    def put(self, person: Regular, to_front: bool = False) -> None:
        key = self._fetched_key(person.name)
        if to_front or not self._held[key]:
            self._front = [key] + [each for each in self._front if each != key]
        self._hold(key, key + _pack_row(person))

    def remove(self, name: str) -> None:
        self._hold(self._fetched_key(name), None)

    def enrol(self, name: str, busy_names: list[str]) -> Regular | None:
        """List a new name, if there is room. Nobody in `busy_names` gives way for it."""
        if len(self) >= MAX_REGULARS:
            going = self._next_to_go([key_of(each) for each in busy_names])
            if going is None:
                return None
            self.remove(going)
        person = Regular(name)
        self.put(person)
        return person

    def add(self, game: Game) -> bool:
        """Take in a finished game. Returns whether it was new."""
        if game.serial <= self.serial:
            return False
        self.serial = game.serial
        guests = game.guests()
        self.fetch([player.name for player in game.players])
        for who, player in enumerate([] if game.struck else game.players):
            person = None if who in guests else self.find(player.name)
            if person is None:
                continue
            person.games += game.card(who).finished
            if result := result_in(game, who):
                person.add_result(result)
            self.put(person, to_front=True)
        return True

    def save(self) -> bool:
        return self._folder.rewrite("regulars", self._values)

    def save_in_steps(self) -> "Saving":
        return self._folder.rewrite_in_steps("regulars", self._values)

    def _values(self) -> "Iterator[object]":
        yield from (self.serial, self._refused)
        yield from self._rows()

    def _rows(self) -> "Iterator[bytes]":
        held, front = self._held, set(self._front)
        yield from filter(None, map(held.get, self._front))
        for stored in self._folder.stream("regulars", _rows_in):
            key = _key_in(stored)
            if key not in front and (row := held.get(key, stored)):
                yield row

    def _fetched_key(self, name: str) -> bytes:
        if name not in self._keys:
            self.fetch([name])
        return self._keys[name]

    def _hold(self, key: bytes, row: bytes | None) -> None:
        if self._count is not None:
            self._count += bool(row) - bool(self._held[key])
        self._held[key] = row

    def _next_to_go(self, busy_keys: list[str]) -> str | None:
        """Whoever has played least; of those, longest ago."""
        if self._may_go is None:
            self._may_go = self._first_to_go(busy_keys)
            self.fetch(self._may_go)
        return self._may_go.pop(0) if self._may_go else None

    def _first_to_go(self, busy_keys: list[str]) -> list[str]:
        """As many as one game can need."""
        by_games: list[list[str]] = [[] for _ in range(_GAMES_TO_STAY)]
        for person in self.without_results():
            if person.may_give_way() and key_of(person.name) not in busy_keys:
                by_games[person.games] = [person.name] + by_games[person.games][: MAX_PLAYERS - 1]
        return [name for names in by_games for name in names][:MAX_PLAYERS]


def _digest(name: str) -> bytes:
    return sha256(key_of(name).encode()).digest()[:_DIGEST_BYTES]


def _serial_and_refused(values: "Iterator[Any]") -> tuple[int, list[bytes]]:
    return serial_in(values), list(all_bytes(first_of(values)))


def _rows_in(values: "Iterator[Any]") -> "Iterator[bytes]":
    _serial_and_refused(values)
    return all_bytes(values)


def _pack_row(person: Regular) -> bytes:
    """What follows its key."""
    return pack((person.name, person.notap, person.handicap, person.games, person.results))


def _build_regular(
    name: bytes, notap: int, handicap: int, games: int, results: tuple = ()
) -> Regular:
    require(8 <= notap <= 10 and handicap >= 0 and games >= 0)
    return Regular(name.decode(), notap, handicap, games, tuple(map(_build_result, results)))


def _build_result(row: tuple) -> Result:
    return Result(row[0].decode(), *numbers(row[1:]))


def _key_for(name: str) -> bytes:
    return key_of(name).encode() + _END_OF_KEY


def _key_in(row: bytes) -> bytes:
    return row[: row.find(_END_OF_KEY) + 1]


def _unpack_row(row: bytes, with_results: bool = True) -> Regular | None:
    """Leaving out the results makes it several times quicker."""
    values = row[row.find(_END_OF_KEY) + 1 :]
    try:
        return unpack(values, _build_regular, None if with_results else _VALUES_BEFORE_RESULTS)
    except Refused:
        return None  # The file's checksum was right, so only a program can have spoilt it.


def _name_in(row: bytes) -> str | None:
    try:
        return unpack(row[row.find(_END_OF_KEY) + 1 :], lambda name: name.decode(), count=1)
    except Refused:
        return None


def _sum(one: Result, other: Result) -> Result:
    lowest_wins = one.kind in dict(GAMES) and rules_for(one.kind).lowest_wins
    return Result(
        one.kind,
        one.games + other.games,
        one.pins + other.pins,
        min(one.best, other.best) if lowest_wins else max(one.best, other.best),
        one.strikes + other.strikes,
        one.spares + other.spares,
    )
