"""Brings a record that older firmware wrote up to date, one version at a time.

A step takes the values of one version and gives those of the next, as `unpack` would. The samples
of each version in tests/storage hold every step to that.
"""

from scorekeeper import const
from scorekeeper.games.names import key_of
from scorekeeper.storage.packing import (
    VERSIONS,
    Record,
    as_tuple,
    family_of,
    first_of,
    pack,
    unpack,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    Values = Iterator[Any]


def up_to_date(name: str, record: Record) -> "Values":
    """The record's values, as this firmware would have written them."""
    family, values = family_of(name), record.values
    for version in range(record.version, VERSIONS[family]):
        values = iter(STEPS[family][version - 1](values))
    yield from values


def map_games(family: str, values: "Iterable[Any]", change: "Callable[[bytes], bytes]") -> tuple:
    """The values of a `played` or `evidence` record, with each packed game changed."""
    if family == "played":
        return tuple(map(change, values))
    number, settings, rows, end_ms, corrected = values
    stretches = tuple([(change(row[0]),) + row[1:] for row in rows])
    return number, settings, stretches, end_ms, change(corrected)


def _packed_game_to_2(data: bytes) -> bytes:
    """Adds the game's id, target, 3-6-9, team names and leavers."""
    if data == b"":
        return data
    serial, kind, frames, series, players, history, dice = unpack(data, as_tuple)
    players = [_player_to_2(*player) for player in players]
    added = (0, 0, False, ("Team 1", "Team 2"), ())
    return pack((serial, kind, frames, series, players, history, dice) + added)


def _player_to_2(
    name: bytes, notap: int, handicap: int, team: int, totals: tuple, *rest: object
) -> tuple:
    """Version 1 counted a series' earlier games with the handicap and team of the latest."""
    earlier = [(pins, handicap, team) for pins in totals]
    joined_late = unlisted = False
    return (name, notap, handicap, team, earlier) + rest + (joined_late, unlisted)


def _game_to_2(values: "Values") -> "Values":
    current, previous = map(_packed_game_to_2, values)
    yield from (current, (previous,) if previous else (), b"")


def _highs_to_2(values: "Values") -> "Values":
    yield first_of(values)
    threesixnine = 0
    for score in values:
        yield score + (threesixnine,)


def _regulars_to_2(people: "Values") -> "Values":
    """Version 1 counted only plain games, and told apart some names that are one person."""
    yield first_of(people)
    keys, merged = [], {}
    for name, notap, handicap, results in people:
        key = key_of(name.decode())
        if key not in merged:
            keys.append(key)
            merged[key] = name, notap, handicap, results
            continue
        first_name, first_notap, first_handicap, first_results = merged[key]
        notap = notap if first_notap == 10 else first_notap
        merged[key] = first_name, notap, first_handicap or handicap, results + first_results
    for key in keys:
        yield _regular_to_2(key, *merged.pop(key))


def _regular_to_2(key: str, name: bytes, notap: int, handicap: int, results: tuple) -> bytes:
    kinds = []
    for kind, *_ in results:
        if kind not in kinds:
            kinds.append(kind)
    summed = []
    for kind in kinds:
        _, games, pins, bests, strikes, spares = zip(*[row for row in results if row[0] == kind])
        summed.append((kind, sum(games), sum(pins), max(bests), sum(strikes), sum(spares)))
    games = sum([row[1] for row in results])
    return key.encode() + b"\0" + pack((name, notap, handicap, games, summed))


def _packed_game_to_3(data: bytes) -> bytes:
    """Gathers the head starts in a list, and adds seats, leaving, ticket, ending and struck."""
    if data == b"":
        return data
    values = list(unpack(data, as_tuple))
    players_at, history_at, leavers_at = 4, 5, 11
    fields, head_starts = values[: leavers_at + 1], values[leavers_at + 1 :]
    fields[players_at] = [_player_to_3(who, row) for who, row in enumerate(fields[players_at])]
    fields[history_at] = [_step_to_3(step) for step in fields[history_at]]
    fields[leavers_at] = [leaver + (0,) for leaver in fields[leavers_at]]
    return pack(fields + [head_starts, "", 0, False])


def _player_to_3(who: int, row: tuple) -> tuple:
    """Version 2 could leave out its last field, `named_late`."""
    joined_late_at, field_count = 9, 12
    seat = 0 if row[joined_late_at] else who + 1
    return (row + (False,))[:field_count] + (seat, False)


def _step_to_3(step: int | bytes | tuple) -> object:
    return [snapshot + (False,) for snapshot in step] if isinstance(step, tuple) else step


def _game_to_3(values: "Values") -> "Values":
    current, waiting, before_rematch = values
    upgraded = tuple(map(_packed_game_to_3, waiting))
    yield from (_packed_game_to_3(current), upgraded, _packed_game_to_3(before_rematch), (), (), ())


def _highs_to_3(values: "Values") -> "Values":
    yield first_of(values)
    keyed = game_id = 0  # Neither was kept.
    for score in values:
        yield score + (keyed, game_id)


def _regulars_to_3(values: "Values") -> "Values":
    refused_names = ()
    yield from (first_of(values), refused_names)
    yield from values


def _highs_to_4(values: "Values") -> "Values":
    """A table's scores may lie far apart, so each gets a row until that table next changes."""
    yield first_of(values)
    for name, score, corrected, serial, *table, keyed, game_id in values:
        yield pack(table) + pack([(name, score, corrected, serial, keyed, game_id)])


# The first step of each starts from version 1.
STEPS = {
    "game": (_game_to_2, _game_to_3),
    "played": (
        lambda values: map_games("played", values, _packed_game_to_2),
        lambda values: map_games("played", values, _packed_game_to_3),
    ),
    "evidence": (
        lambda values: map_games("evidence", values, _packed_game_to_2),
        lambda values: map_games("evidence", values, _packed_game_to_3),
    ),
    "highs": (_highs_to_2, _highs_to_3, _highs_to_4),
    "regulars": (_regulars_to_2, _regulars_to_3),
}
