"""Takes names and struck games out of the records and the past games.

That takes a board many seconds, so each job is a generator that does a record's work at a time. A
job may be given up at any point and begun again. Jobs hold games only packed, and leave unpacking
to plain functions, as a generator on a board keeps hold of whatever it has touched.
"""

from scorekeeper import Refused, const
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.files import pieces_at, write_in_steps
from scorekeeper.storage.folder import (
    EVIDENCE,
    PLAYED,
    DataFolder,
    Entry,
    entries_of,
    names_of,
    values_of,
)
from scorekeeper.storage.game_format import names_in, pack_game, unpack_game, with_names_erased
from scorekeeper.storage.highs import Highs
from scorekeeper.storage.packing import built, family_of, first_number, seal_in_pieces
from scorekeeper.storage.regulars import Regulars, result_in
from scorekeeper.storage.saved_games import Strike
from scorekeeper.storage.upgrades import map_games

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from scorekeeper.storage.files import Files, Job

    Change = Callable[[bytes], bytes]  # Of a packed game.


def erase_names(folder: DataFolder, names: list[str]) -> "Job":
    regulars = Regulars(folder)
    yield
    regulars.fetch(names)
    for name in names:
        regulars.remove(name)
    _require((yield from regulars.save_in_steps()))
    yield
    highs = Highs(folder)
    highs.rename(names, FORMER_PLAYER)
    _require((yield from highs.save_in_steps()))
    present = folder.files.names()
    for name in names_of(PLAYED, present) + names_of(EVIDENCE, present):
        yield from _rewrite(folder.files, name, lambda packed: with_names_erased(packed, names))


def strike_game(folder: DataFolder, wanted: Strike) -> "Job":
    """Its card stays among the played games, marked, so that it is taken back only once."""
    files, serial, card, home = folder.files, wanted.serial, b"", ""
    for name, packed in _played(files):
        if first_number(packed) == serial:
            card, home = packed, name
        yield
    game_id, kind, was_struck = _facts_of(card) if card else (wanted.id, "", wanted.is_struck)
    if game_id != wanted.id:
        return  # It was played on another console.
    yield
    if wanted.is_struck or was_struck:  # A putting back that was cut short may have put them in.
        yield from _strike_scores(folder, wanted)
    if was_struck == wanted.is_struck:
        return
    yield
    marked = _marked(card, bool(wanted.is_struck))
    yield
    bests = {key_of(name): 0 for name in names_in(card)}
    if wanted.is_struck:
        for _, packed in _played(files):
            if first_number(packed) != serial:
                _note_bests(bests, kind, packed)
            yield
    else:
        _require((yield from _with_scores_of(folder, marked).save_in_steps()))
    regulars = Regulars(folder)
    yield
    regulars.fetch(names_in(card))
    yield
    _change_results(regulars, marked, bests)
    yield from _rewrite(files, home, lambda old: marked if first_number(old) == serial else old)
    _require(regulars.save())  # In the step that marks the card, or a fresh start would skip it.


def _facts_of(card: bytes) -> tuple[int, str, bool]:
    game = unpack_game(card)
    return game.id, game.kind, game.struck


def _marked(card: bytes, is_struck: bool) -> bytes:
    game = unpack_game(card)
    game.struck = is_struck
    return pack_game(game)


def _with_scores_of(folder: DataFolder, card: bytes) -> Highs:
    highs = Highs(folder)
    highs.enter_scores_of(unpack_game(card))
    return highs


def _strike_scores(folder: DataFolder, wanted: Strike) -> "Job":
    highs = Highs(folder)
    highs.strike(wanted.id, wanted.serial)
    _require((yield from highs.save_in_steps()))


def _played(files: "Files") -> "Iterator[tuple[str, bytes]]":
    """Each packed game that is whole, after the name of its file."""
    for name in names_of(PLAYED, files.names()):
        for entry in entries_of(files, name):
            try:
                values = values_of(files, name, entry)
            except Refused:
                continue
            if values:
                yield name, values[0]


def _note_bests(bests: dict[str, int], kind: str, card: bytes) -> None:
    """Raise these people's bests at that kind of game by what they scored in this one."""
    game = unpack_game(card)
    if game.struck or game.kind != kind:
        return
    better = min if game.rules.lowest_wins else max
    for who, player in enumerate(game.players):
        key, result = key_of(player.name), result_in(game, who)
        if result and key in bests:
            bests[key] = better(result.best, bests[key] or result.best)


def _change_results(regulars: Regulars, card: bytes, bests: dict[str, int]) -> None:
    game = unpack_game(card)
    guests = game.guests()
    for who, player in enumerate(game.players):
        person, result = regulars.find(player.name), result_in(game, who)
        if not person or who in guests or not game.card(who).finished:
            continue
        person.games = max(0, person.games + (-1 if game.struck else 1))
        if result and game.struck:
            person.take_back(result, bests[key_of(player.name)])
        elif result:
            person.add_result(result)
        regulars.put(person)


def _rewrite(files: "Files", name: str, change: "Change") -> "Job":
    """A file in which nothing would change is only read."""
    for entry in entries_of(files, name):
        if _changed(files, name, entry, change):
            break
        yield
    else:
        return
    yield
    records = (
        _changed(files, name, entry, change)
        or list(pieces_at(files, name, entry.offset, entry.length))
        for entry in entries_of(files, name)
    )
    yield from write_in_steps(files, name, records)


def _changed(files: "Files", name: str, entry: Entry, change: "Change") -> list[bytes] | None:
    """The new record, in pieces. None if it would stay as it is, or cannot be read."""
    try:
        old = values_of(files, name, entry)
        new = built(lambda values: map_games(family_of(name), values, change), old)
    except Refused:
        return None
    return None if new == old else seal_in_pieces(name, new)


def _require(was_saved: bool) -> None:
    if not was_saved:
        raise OSError
