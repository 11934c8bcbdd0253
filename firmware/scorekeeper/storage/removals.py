"""Takes names and struck games out of the records and the past games.

That takes a board many seconds, so each job is a generator that does a record's work at a time. A
job may be given up at any point and begun again.
"""

from scorekeeper import Refused, const
from scorekeeper.games.game import Game
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.storage.folder import EVIDENCE, PLAYED, DataFolder, Entry, entries_of, names_of
from scorekeeper.storage.game_format import pack_game, unpack_game, with_names_erased
from scorekeeper.storage.highs import Highs
from scorekeeper.storage.packing import built, family_of, first_number, seal_in_pieces
from scorekeeper.storage.regulars import Regulars, result_in
from scorekeeper.storage.saved_games import Strike
from scorekeeper.storage.upgrades import map_games

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from scorekeeper.storage.files import Files

    Job = Iterator[None]
    Change = Callable[[bytes], bytes]  # Of a packed game.

_COPY = const("copy")  # A file that is being rewritten.


def erase_names(folder: DataFolder, names: list[str]) -> "Job":
    for name in names:
        regulars = Regulars(folder)
        if regulars.find(name):
            regulars.remove(name)
            _require(regulars.save())
        yield
        _require(Highs(folder).rename(name, FORMER_PLAYER))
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
    if wanted.is_struck:
        _require(Highs(folder).strike(wanted.id, wanted.serial))
    if not game or game.struck == wanted.is_struck:
        return
    game.struck = bool(wanted.is_struck)
    bests = {key_of(player.name): 0 for player in game.players}
    if game.struck:
        for _, packed in _played(files):
            yield
            _note_bests(bests, unpack_game(packed), game)
    else:
        highs = Highs(folder)
        _require(highs.strike(game.id, game.serial))  # A job that was cut short may have put it in.
        highs.enter_scores_of(game)
        _require(highs.save())
    serial, marked = game.serial, pack_game(game)
    yield from _rewrite(files, home, lambda old: marked if first_number(old) == serial else old)
    _change_results(folder, game, bests)


def _played(files: "Files") -> "Iterator[tuple[str, bytes]]":
    """Each packed game that is whole, after the name of its file."""
    for name in names_of(PLAYED, files.names()):
        for entry in entries_of(files, name):
            if entry.values:
                yield name, entry.values[0]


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
    regulars.fetch([player.name for player in game.players])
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
    _require(regulars.save())


def _rewrite(files: "Files", name: str, change: "Change") -> "Job":
    """A file in which nothing would change is only read."""
    for entry in entries_of(files, name):
        if _changed(name, entry, change):
            break
        yield
    else:
        return
    files.write(_COPY, [])
    for entry in entries_of(files, name):
        yield
        pieces = _changed(name, entry, change) or [files.part(name, entry.offset, entry.length)]
        files.append(_COPY, pieces)
    files.rename(_COPY, name)


def _changed(name: str, entry: Entry, change: "Change") -> list[bytes] | None:
    """The new record, in pieces. None if it would stay as it is, or cannot be read."""
    try:
        changed = built(lambda values: map_games(family_of(name), values, change), entry.values)
    except Refused:
        return None
    if changed == entry.values:
        return None
    listed = [list(each) if isinstance(each, tuple) else each for each in changed]  # To be cut up.
    return list(seal_in_pieces(name, lambda: listed))


def _require(was_saved: bool) -> None:
    if not was_saved:
        raise OSError
