"""High scores and regulars as people see them: what is stored, and the games not yet filed.

Each call reads its file afresh, and holds only what is asked for.
"""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.games.game import Game
from scorekeeper.games.names import key_of
from scorekeeper.games.player import NO_NOTAP, Player, clean_name
from scorekeeper.games.turns import respell
from scorekeeper.storage.folder import PLAYED, DataFolder
from scorekeeper.storage.game_format import names_in, pack_card_only, unpack_game
from scorekeeper.storage.highs import Highs, HighScore, Table, best_first, table_of
from scorekeeper.storage.packing import first_number
from scorekeeper.storage.regulars import Regular, Regulars
from scorekeeper.storage.saved_games import SavedGames

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.storage.files import Files
    from scorekeeper.storage.folder import Notify, Saving

Totals = namedtuple("Totals", ("games", "corrections", "resets"))

NOT_ALLOWED = "that name is not allowed here; choose another"


class Records:
    def __init__(self, folder: DataFolder, saved: SavedGames) -> None:
        self._folder = folder
        self._saved = saved

    @staticmethod
    def stored(files: "Files", notify: "Notify") -> "Records":
        """From the files alone, as the host tools have them."""
        folder = DataFolder(files, notify)
        return Records(folder, SavedGames.load(folder))

    def highs(self) -> Highs:
        highs = Highs(self._folder)
        for game in self._saved.finished():
            highs.add(game)
        return highs

    def all_high_scores(self) -> list[HighScore]:
        """This suits a host: a board may have no room for all."""
        return best_first(self.highs())

    def high_scores(
        self, kind: str, frames: int = 10, notap: int = NO_NOTAP, threesixnine: bool = False
    ) -> list[HighScore]:
        return self.highs().table(Table(kind, frames, notap, threesixnine))

    def record_holders(self, game: Game) -> list[int]:
        """The players whose score in this finished game has gone to the top of its table."""
        highs, guests, holders = self.highs(), game.guests(), []
        for who, player in enumerate(game.players):
            table = highs.table(table_of(game, who))
            tops = table and (table[0].serial, table[0].name) == (game.serial, player.name)
            if tops and who not in guests:
                holders.append(who)
        return holders

    def regulars(self) -> Regulars:
        regulars = Regulars(self._folder)
        for game in self._saved.finished():
            regulars.add(game)
        return regulars

    def regulars_names(self) -> list[str]:
        return Regulars(self._folder).names_in_order()

    def counts(self) -> Totals:
        counts = self._folder.counts()
        serials = [game.serial for game in self._saved.finished()]
        games = max(serials + [self._folder.serial_of("regulars")])
        return Totals(games, counts.corrections, counts.resets)

    def clear_high_scores(self) -> None:
        _require_saved(self.highs().clear())

    def remove_regular(self, name: str) -> None:
        """Their options and results go. Their high scores stay."""
        regulars = Regulars(self._folder)
        regulars.remove(_listed(regulars, name).name)
        _require_saved(regulars.save())

    def merge_regulars(self, name: str, into: str) -> None:
        """Two names are one person: everything of the first goes to the second."""
        regulars = Regulars(self._folder)
        going, staying = _listed(regulars, name), _listed(regulars, into)
        if going.name == staying.name:
            raise Refused("those are the same regular; choose two")
        staying.absorb(going)
        regulars.remove(going.name)
        regulars.put(staying)
        highs = Highs(self._folder)
        highs.rename([key_of(going.name)], staying.name)
        _require_saved(highs.save() and regulars.save())
        self._saved.change_all(lambda game: respell(game, going.name, staying.name))

    def set_refused(self, name: str, is_refused: bool) -> None:
        regulars = Regulars(self._folder)
        if regulars.refuses(name) != is_refused:
            regulars.toggle_refusal(name)
            _require_saved(regulars.save())

    def require_allowed(self, names: list[str]) -> None:
        if any(map(Regulars(self._folder).refuses, names)):
            raise Refused(NOT_ALLOWED)

    def welcome(self, game: Game) -> bool:
        """Tell the regulars of this game's new names and options. False if that was not saved."""
        busy_names = [player.name for player in game.players] + self._saved.names_waiting()
        regulars, has_changed = Regulars(self._folder), False
        guests = game.guests()
        regulars.fetch([player.name for player in game.players])
        for who, player in enumerate(game.players):
            if who in guests or not (player.is_arriving or player.options_to_remember):
                continue
            person, to_remember = regulars.find(player.name), player.options_to_remember
            if person is None:
                former = player.former_name and regulars.find(player.former_name)
                person = regulars.enrol(player.name, busy_names)
                if person and former:
                    person.notap, person.handicap = former.notap, former.handicap
                    regulars.put(person)
                brought = [
                    each for each in ("notap", "handicap") if each not in player.options_given
                ]
                to_remember += tuple(brought)
                has_changed = has_changed or person is not None
            elif player.is_arriving and not player.frames:
                _give_options(person, player)
            if person is None:
                player.unlisted = True
                self._folder.notify(
                    "The list of regulars is full, so %s plays as a guest." % player.name
                )
            elif _take_options(person, player, to_remember):
                regulars.put(person)
                has_changed = True
        return not has_changed or regulars.save()

    def file_scores(self, packed: bytes) -> "Saving":
        highs = Highs(self._folder)
        yield
        tables = _tables_in(packed)
        yield
        highs.fetch(tables)
        yield
        return not _add(highs, packed) or (yield from highs.save_in_steps())

    def file_card(self, packed: bytes) -> "Saving":
        serial = first_number(packed)
        if serial <= self._folder.serial_of("regulars"):  # It stands for the played games too.
            return True
        yield
        card = _card_in(packed)
        yield
        return self._folder.log(PLAYED, serial, (card,))

    def file_results(self, packed: bytes, names_to_list: set[str]) -> "Saving":
        """A full disk kept `names_to_list` off the list of regulars."""
        regulars, names = Regulars(self._folder), names_in(packed)
        yield
        regulars.fetch(names)
        yield
        if names_to_list:
            _enrol(regulars, packed, names_to_list)
        return not _add(regulars, packed) or (yield from regulars.save_in_steps())


# A job leaves unpacking to these, as a generator on a board keeps hold of whatever it has touched.


def _tables_in(packed: bytes) -> list[Table]:
    game = unpack_game(packed)
    return [table_of(game, who) for who in range(len(game.players))]


def _card_in(packed: bytes) -> bytes:
    return pack_card_only(unpack_game(packed))


def _add(records: Highs | Regulars, packed: bytes) -> bool:
    return records.add(unpack_game(packed))


def _enrol(regulars: Regulars, packed: bytes, wanted: set[str]) -> None:
    names, guests = names_in(packed), unpack_game(packed).guests()
    for who, name in enumerate(names):
        if name in wanted and who not in guests and not regulars.find(name):
            regulars.enrol(name, names)


def _give_options(person: Regular, player: Player) -> None:
    """An option that the seat already has is kept, unless the regular has one of their own."""
    if "notap" not in player.options_given and person.notap != NO_NOTAP:
        player.strike_at = person.notap
    if "handicap" not in player.options_given and person.handicap:
        player.handicap = person.handicap
    player.cached_card = None


def _take_options(person: Regular, player: Player, names: tuple[str, ...]) -> bool:
    """Returns whether any changed."""
    before = person.notap, person.handicap
    if "notap" in names:
        person.notap = player.strike_at
    if "handicap" in names:
        person.handicap = player.handicap
    return before != (person.notap, person.handicap)


def _listed(regulars: Regulars, name: str) -> Regular:
    person = regulars.find(clean_name(name))
    if person is None:
        raise Refused("%s is not a regular; `regulars` lists them" % clean_name(name))
    return person


def _require_saved(was_saved: bool) -> None:
    if not was_saved:
        raise Refused("storage is full or faulty, so nothing was changed; run doctor")
