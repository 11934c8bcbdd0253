"""Takes names and struck games out of the records and the past games.

That takes a board many seconds, so each job is a generator that does a record's work at a time. A
job may be given up at any point and begun again.
"""

from scorekeeper import Refused, const
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.game_format import pack_game, unpack_game, with_names_erased
from scorekeeper.storage.highs import Highs
from scorekeeper.storage.packing import as_tuple, family_of, first_number, seal, unpack
from scorekeeper.storage.regulars import Regulars, result_in
from scorekeeper.storage.rings import EVIDENCE, PLAYED, Piece, map_games, names_of, pieces_of
from scorekeeper.storage.saved_games import Strike
from scorekeeper.storage.upgrades import up_to_date

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from scorekeeper.storage.files import Files

    Job = Iterator[None]
    Change = Callable[[bytes], bytes]  # Of a packed game.

_COPY = "copy"  # A file that is being rewritten.


def erase_names(folder: DataFolder, names: list[str]) -> "Job":
    for name in names:
        _erase_regular(Regulars(folder), name)
        yield
        _erase_from_highs(Highs(folder), name)
        yield
    present = folder.files.names()
    for name in names_of(PLAYED, present) + names_of(EVIDENCE, present):
        yield from _rewrite(folder.files, name, lambda packed: with_names_erased(packed, names))


def strike_game(folder: DataFolder, wanted: Strike) -> "Job":
    """Its card stays among the played games, marked, so that it is taken back only once."""
    files, game, home = folder.files, None, ""
    for name, packed in _played(files):
        if first_number(packed) == wanted.serial:
            game, home = unpack_game(packed), name
        yield
    if game and game.id != wanted.id:
        return  # It was played on another console.
    highs = Highs(folder)
    if wanted.is_struck and highs.strike(wanted.id, wanted.serial):
        _require(highs.save())
    if not game or game.struck == wanted.is_struck:
        return
    game.struck = bool(wanted.is_struck)
    bests = {key_of(player.name): 0 for player in game.players}
    if game.struck:
        for _, packed in _played(files):
            yield
            _note_bests(bests, unpack_game(packed), game)
    else:
        highs.strike(game.id, game.serial)  # A job that was cut short may have entered them.
        highs.enter_scores_of(game)
        _require(highs.save())
    serial, marked = game.serial, pack_game(game)
    yield from _rewrite(files, home, lambda old: marked if first_number(old) == serial else old)
    _change_results(folder, game, bests)


def _erase_regular(regulars: Regulars, name: str) -> None:
    if regulars.find(name):
        regulars.remove(name)
        _require(regulars.save())


def _erase_from_highs(highs: Highs, name: str) -> None:
    if highs.rename(name, FORMER_PLAYER):
        _require(highs.save())


def _played(files: "Files") -> "Iterator[tuple[str, bytes]]":
    """Each packed game that is whole, after the name of its file."""
    for name in names_of(PLAYED, files.names()):
        for piece in pieces_of(files, name):
            if piece.record:
                yield name, unpack(up_to_date(name, piece.record), lambda packed: packed)


def _note_bests(bests: dict[str, int], game: Game, struck: Game) -> None:
    """Raise the bests of those who played the `struck` game by what they scored in this one."""
    if game.struck or game.serial == struck.serial or game.kind != struck.kind:
        return
    better = min if game.rules.lowest_wins else max
    for who, player in enumerate(game.players):
        key, result = key_of(player.name), result_in(game, who)
        if result and key in bests:
            bests[key] = better(result.best, bests[key] or result.best)


def _change_results(folder: DataFolder, game: Game, bests: dict[str, int]) -> None:
    regulars, guests = Regulars(folder), game.guests()
    for who, player in enumerate(game.players):
        person, result = regulars.find(player.name), result_in(game, who)
        if person and result and who not in guests:
            if game.struck:
                person.take_back(result, bests[key_of(player.name)])
            else:
                person.add_result(result)
            regulars.put(person)
    _require(regulars.save())


def _rewrite(files: "Files", name: str, change: "Change") -> "Job":
    """A file in which nothing would change is only read."""
    for piece in pieces_of(files, name):
        if _changed(name, piece, change) != piece.data:
            break
        yield
    else:
        return
    files.write(_COPY, b"")
    for piece in pieces_of(files, name):
        yield
        files.append(_COPY, _changed(name, piece, change))
    files.rename(_COPY, name)


def _changed(name: str, piece: Piece, change: "Change") -> bytes:
    """What cannot be read stays as it is."""
    if not piece.record:
        return piece.data
    family = family_of(name)
    try:
        body = up_to_date(name, piece.record)
        changed = unpack(body, lambda *values: map_games(family, values, change))
        return piece.data if changed == unpack(body, as_tuple) else seal(name, changed)
    except Refused:
        return piece.data


def _require(was_saved: bool) -> None:
    if not was_saved:
        raise OSError
