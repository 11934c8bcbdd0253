"""The regulars: those who play under a name, with their no-tap, handicap and results."""

from collections import namedtuple
from hashlib import sha256

from scorekeeper import Refused, const
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.game import Game
from scorekeeper.games.names import key_of
from scorekeeper.games.player import NO_NOTAP
from scorekeeper.storage.folder import DataFolder, serial_in
from scorekeeper.storage.highs import is_plain, table_of
from scorekeeper.storage.packing import first_of, numbers, pack, require, unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

GAMES_TO_STAY = 3  # With fewer, and no options, a name may give way to a new one.

_END_OF_KEY = b"\0"
_VALUES_BEFORE_RESULTS = const(4)

# Of the plain games of one kind.
Result = namedtuple("Result", ("kind", "games", "pins", "best", "strikes", "spares"))


MAX_REGULARS = 100
MAX_REFUSED = 200

_DIGEST_BYTES = const(6)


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
        return self.games < GAMES_TO_STAY and self.notap == NO_NOTAP and not self.handicap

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


def _pack_row(person: Regular) -> bytes:
    values = (person.name, person.notap, person.handicap, person.games, person.results)
    return _row_start(person.name) + pack(values)


def _build_regular(
    name: bytes, notap: int, handicap: int, games: int, results: tuple = ()
) -> Regular:
    require(8 <= notap <= 10 and handicap >= 0 and games >= 0)
    return Regular(name.decode(), notap, handicap, games, tuple(map(_build_result, results)))


def _build_result(row: tuple) -> Result:
    return Result(row[0].decode(), *numbers(row[1:]))


def _row_start(name: str) -> bytes:
    return key_of(name).encode() + _END_OF_KEY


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


def result_in(game: Game, who: int) -> Result | None:
    """What this game adds to a regular's results, if anything."""
    card = game.card(who)
    if not card.finished or not is_plain(table_of(game, who)):
        return None
    marks = "".join(card.marks)
    return Result(game.kind, 1, card.total, card.total, marks.count("X"), marks.count("/"))


def refuses_any(folder: DataFolder, names: list[str]) -> bool:
    """As `Regulars.refuses`, without the time and heap that the rows take."""
    _, refused = folder.load("regulars", _serial_and_refused)
    return bool(refused) and any(_digest(name) in refused for name in names)


class Regulars:
    """The most recent first. Unpacking a hundred is slow, so each stays a row of bytes.

    A row starts with its name's key, so that finding one unpacks no other. What `find` and
    iteration give are copies: `put` stores a change.
    """

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        # No game up to this serial is added again.
        (self.serial, self._refused), self._rows = folder.load(
            "regulars", lambda values: (_serial_and_refused(values), _all_bytes(values))
        )
        self._may_go: list[Regular] | None = None  # Worked out when the list is first full.

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> "Iterator[Regular]":
        for row in self._rows:
            if person := _unpack_row(row):
                yield person

    def without_results(self, most: int = MAX_REGULARS) -> "Iterator[Regular]":
        """For when only names, options and the number of games are wanted."""
        for row in self._rows[:most]:
            if person := _unpack_row(row, with_results=False):
                yield person

    def names_in_order(self) -> list[str]:
        """Of the alphabet."""
        shuffled = set(self._rows)  # MicroPython sorts rows that are nearly in order very slowly.
        return [name for name in map(_name_in, sorted(shuffled)) if name]

    def refuses(self, name: str) -> bool:
        return bool(self._refused) and _digest(name) in self._refused

    def refuse(self, name: str) -> None:
        """Only a digest is kept, so that the name is nowhere on the console."""
        self._refused = self._refused[1 - MAX_REFUSED :] + [_digest(name)]

    def allow(self, name: str) -> None:
        if self.refuses(name):
            self._refused.remove(_digest(name))

    def find(self, name: str) -> Regular | None:
        at = self._position_of(name)
        return None if at is None else _unpack_row(self._rows[at])

    def put(self, person: Regular, to_front: bool = False) -> None:
        at = self._position_of(person.name)
        if at is not None:
            del self._rows[at]
        self._rows.insert(0 if to_front or at is None else at, _pack_row(person))

    def remove(self, name: str) -> None:
        at = self._position_of(name)
        if at is not None:
            del self._rows[at]

    def replace_all(self, people: list[Regular]) -> None:
        self._rows = [_pack_row(person) for person in people]

    def enrol(self, name: str, busy_names: list[str]) -> Regular | None:
        """List a new name, if there is room. Nobody in `busy_names` gives way for it."""
        if len(self) >= MAX_REGULARS:
            going = self._next_to_go([key_of(each) for each in busy_names])
            if going is None:
                return None
            self.remove(going.name)
        person = Regular(name)
        self.put(person)
        return person

    def add(self, game: Game) -> bool:
        """Take in a finished game. Returns whether it was new."""
        if game.serial <= self.serial:
            return False
        self.serial = game.serial
        guests = game.guests()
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
        return self._folder.save("regulars", [self.serial, self._refused] + self._rows)

    def _next_to_go(self, busy_keys: list[str]) -> Regular | None:
        """Whoever has played least; of those, longest ago."""
        if self._may_go is None:
            self._may_go = [person for person in self.without_results() if person.may_give_way()]
        while self._may_go:
            going = min(reversed(self._may_go), key=lambda person: person.games)
            self._may_go.remove(going)
            if key_of(going.name) not in busy_keys:
                return going
        return None

    def _position_of(self, name: str) -> int | None:
        start = _row_start(name)
        for row in self._rows:  # `enumerate` would allocate for each.
            if row.startswith(start):
                return self._rows.index(row)
        return None


def _digest(name: str) -> bytes:
    return sha256(key_of(name).encode()).digest()[:_DIGEST_BYTES]


def _serial_and_refused(values: "Iterator[Any]") -> tuple[int, list[bytes]]:
    return serial_in(values), _all_bytes(first_of(values))


def _all_bytes(values: "Iterable[Any]") -> list[bytes]:
    listed = list(values)
    require(set(map(type, listed)) <= {bytes})
    return listed
