"""The console's one way in to storage. Trouble with files is reported, and never raised."""

from scorekeeper import Refused, const
from scorekeeper.games.game import Game
from scorekeeper.games.names import is_placeholder, key_of
from scorekeeper.games.turns import erase_name
from scorekeeper.storage import removals
from scorekeeper.storage.evidence import Evidence
from scorekeeper.storage.folder import EVIDENCE, DataFolder
from scorekeeper.storage.game_format import checksum_of, names_in
from scorekeeper.storage.packing import family_of, first_number
from scorekeeper.storage.records import Records
from scorekeeper.storage.saved_games import SavedGames, Strike

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.storage.files import Files, Job
    from scorekeeper.storage.folder import Notify, Saving

_MOST_REMOVALS = const(50)  # That may wait at once.

_SEED_BITS = const(0x1FFFFFFF)


class Store:
    """Slow work on the records is done as chores, a piece at a time, so that no press waits."""

    def __init__(self, files: "Files", notify: "Notify", found: list[str]) -> None:
        """Reads the saved game. `found` is the files that were there at power-on."""
        self.files = files
        self.notify = notify
        self.folder = DataFolder(files, notify)
        self.saved = SavedGames.load(self.folder)
        self.folder.take_stock(found)
        self.evidence = Evidence(self.folder)
        self.removals_done = 0
        self._latest_id = self.saved.current.id if self.saved.current else 0
        self._names_to_list: set[str] = set()
        self._chores: Job | None = None
        self._chores_have_changed = True
        self._rewrites = 0  # The folder's, after the latest chore.
        self._card_filed = 0  # The serial of the latest game added to those played.
        self._plan_chores()

    def records(self) -> Records:
        return Records(self.folder, self.saved)

    def replace_game(self, game: Game | None, seed: int) -> None:
        """Give a new game its serial and id. The next save puts it in the old one's place."""
        if len(self.saved.waiting) > 1:  # Games are following each other with no pause for chores.
            self.finish_filing()
        if game:
            game.serial = self.saved.next_serial()
            names = [player.name for player in game.players]
            game.id = checksum_of((seed & _SEED_BITS, self._latest_id, game.serial, names))
            self._latest_id = game.id
        self.saved.replace(game)
        self.evidence.forget()
        self._add_filing()
        if game:
            game.is_rematch = False

    def undo_rematch(self, again: Game) -> Game:
        return self._return_to(self.saved.undo_rematch(again))

    def redo_rematch(self, game: Game) -> Game:
        return self._return_to(self.saved.redo_rematch(game))

    def forget_rematch(self) -> None:
        """A shot has been played, so the game before is final."""
        self.saved.forget_rematch()
        self._add_filing()

    def has_arrivals(self, game: Game) -> bool:
        return any(each.is_arriving or each.options_to_remember for each in game.players)

    def welcome(self, game: Game) -> None:
        """Give arriving regulars their own options, list new names, and keep chosen options."""
        has_names = not all(is_placeholder(player.name) for player in game.players)
        needs_records = has_names and game.rules.keeps_records
        if needs_records and not self.records().welcome(game):
            # The disk is full. Each save tries again, and so does the filing.
            self._names_to_list.update([each.name for each in game.players if each.is_arriving])
            return
        for player in game.players:
            player.is_arriving = False
            player.options_given = player.options_to_remember = ()
            player.former_name = ""

    def save_game(self) -> None:
        game = self.saved.current
        if game and not game.ending and game.has_result():
            game.ending = checksum_of([player.frames for player in game.players])
        pieces = self.saved.sealed()
        try:
            self.files.write("game", pieces)
        except OSError:
            self._make_room(pieces)
        self._plan_chores()

    def merge_regulars(self, name: str, into: str) -> None:
        """Save the game next, as the games that are not yet filed have the new name too."""
        self.finish_filing()
        self.records().merge_regulars(name, into)
        self._restart_chores()

    def erase_name(self, name: str, refuse: bool) -> None:
        """From the games here at once; from the other files once the game has been saved."""
        self._require_room_for_removal()
        if refuse:
            self.records().set_refused(name, True)
        self.saved.change_all(lambda game: erase_name(game, name))
        self.evidence.forget()
        if key_of(name) not in self.saved.names_to_erase:
            self.saved.names_to_erase.append(key_of(name))
        self._restart_chores()

    def strike_game(self, wanted: Strike) -> None:
        """Likewise, from the high scores and the regulars' results; or puts it back."""

        def strike(game: Game) -> None:
            if (game.id, game.serial) == (wanted.id, wanted.serial):
                game.struck = wanted.is_struck

        self._require_room_for_removal()
        self.finish_filing()  # A game that is only partly in the records could not be put back.
        self.saved.change_all(strike)
        if self.saved.games_to_strike[-1:] != [wanted]:
            self.saved.games_to_strike.append(wanted)
        self._restart_chores()

    def pending_removals(self) -> int:
        return len(self.saved.names_to_erase) + len(self.saved.games_to_strike)

    def has_chores(self) -> bool:
        return self._chores is not None

    def do_a_chore(self) -> None:
        if not self._chores:
            return
        if self._rewrites != self.folder.rewrites:  # What they had read may be out of date.
            self._chores = self._all_chores()
        try:
            next(self._chores)
            self._rewrites = self.folder.rewrites
            return
        except StopIteration:
            pass
        except (OSError, Refused):
            self.notify("Storage is full or faulty, so past games are not changed. Run doctor.")
        except MemoryError:  # A restart would begin the same chore, and might fail for ever.
            self.notify("Memory ran short, so the records must wait. Switch off and on.")
        self._chores = None
        self.folder.discard_copy()
        self._plan_chores()

    def finish_filing(self) -> None:
        while self._chores and self.saved.waiting:
            self.do_a_chore()

    def load_table_memory(self, recall: "Callable[[bytes], None]") -> None:
        """What the referee has learned of this table. A new console has none."""
        for memory in self.folder.load("table", tuple):
            try:
                recall(memory if isinstance(memory, bytes) else b"")
            except Refused:
                self.folder.set_aside("table", "is not one that this firmware knows")

    def save_table_memory(self, memory: bytes) -> None:
        self.folder.save("table", (memory,))

    def _return_to(self, game: Game) -> Game:
        self._latest_id = game.id
        self.evidence.forget()
        return game

    def _add_filing(self) -> None:
        """Filing that is under way goes on. A removal is long, so it gives way."""
        self._chores_have_changed = True
        if self.pending_removals():
            self._restart_chores()

    def _restart_chores(self) -> None:
        """They begin afresh after the next save, so the records never run ahead of the game."""
        self._chores, self._chores_have_changed = None, True

    def _plan_chores(self) -> None:
        """Only after a change, or on a full disk they would be tried again at each shot."""
        if self._chores_have_changed and not self._chores:
            has_work = self.saved.waiting or self.pending_removals()
            self._chores = self._all_chores() if has_work else None
            self._chores_have_changed = False

    def _all_chores(self) -> "Job":
        saved = self.saved
        yield  # The save that has just been made was enough for one pass.
        while saved.waiting:
            was_filed = yield from self._file(saved.waiting[0])
            if not was_filed:
                return
            saved.drop_oldest()
            yield
        while saved.games_to_strike:
            yield from removals.strike_game(self.folder, saved.games_to_strike[0])
            del saved.games_to_strike[0]
            self.removals_done += 1
            self.save_game()
        if saved.names_to_erase:
            yield from removals.erase_names(self.folder, saved.names_to_erase)
            saved.names_to_erase = []
            self.removals_done += 1
            self.save_game()

    def _file(self, packed: bytes) -> "Saving":
        records, serial = self.records(), first_number(packed)
        if not (yield from records.file_scores(packed)):
            return False
        yield
        if self._card_filed != serial and not (yield from records.file_card(packed)):
            return False
        self._card_filed = serial
        yield
        if not (yield from records.file_results(packed, self._names_to_list)):
            return False
        self._names_to_list.difference_update(names_in(packed))
        return True

    def _require_room_for_removal(self) -> None:
        if self.pending_removals() >= _MOST_REMOVALS:
            raise Refused("%d removals are under way; try again in a minute" % _MOST_REMOVALS)

    def _make_room(self, pieces: list[bytes]) -> None:
        """The game could not be saved. The corrected racks make way, and then its last save."""
        for spare, notice in (
            (EVIDENCE.family, "Storage was full, so the corrected racks were removed."),
            # If even that fails, an older card at least cannot come back as if it were the latest.
            ("game", "Storage is full or faulty: a power cut may lose this game. Run doctor."),
        ):
            try:
                for name in self.files.names():
                    if family_of(name) == spare:
                        self.files.remove(name)
                        self.notify(notice)
                return self.files.write("game", pieces)
            except OSError:
                pass
        self.notify("Storage is full or faulty, so this game is not being saved. Run doctor.")
