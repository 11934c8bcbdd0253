"""The console: samples, lines and time go in. It never sleeps and touches no hardware."""

# Each nested import takes stack, so the lower layers are loaded first.
import scorekeeper.games.game
import scorekeeper.sensing.deck
import scorekeeper.storage.store  # noqa: F401
from scorekeeper import Refused, const
from scorekeeper.console import commands
from scorekeeper.console.autosave import Autosave
from scorekeeper.console.cooldown import MENDING_MS, Cooldown
from scorekeeper.console.journal import Journal
from scorekeeper.console.scorer import Scorer
from scorekeeper.console.settings import Settings, read_settings, write_settings
from scorekeeper.games import corrections, dice_play, results, turns
from scorekeeper.games.game import REMATCH, TEAM_NAMES, Game
from scorekeeper.games.names import is_placeholder
from scorekeeper.games.player import clean_name
from scorekeeper.games.rules import PINS as PLAYED_WITH_PINS
from scorekeeper.scoring.pins import mask_of
from scorekeeper.sensing.inputs import BUTTONS, FIRST_BUTTON, PINS
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.store import Store

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from scorekeeper.console.game_words import Offer
    from scorekeeper.console.tracing import Recorder
    from scorekeeper.storage.files import Files
    from scorekeeper.storage.records import Records

    class Front(Protocol):
        """The screens and buttons, as the console sees them."""

        def disguise(self, button: int) -> int: ...

        def button(self, number: int, down: bool, at_ms: int) -> None: ...

        def step(self, now_ms: int) -> int: ...

        def restart(self, now_ms: int) -> None: ...


_MAX_NOTICES = const(6)
_BUTTON_COUNT = const(5)


class Console:
    def __init__(self, files: "Files", inputs: int, now_ms: int, seed: int = 1) -> None:
        self.inputs = inputs
        self.now_ms = now_ms
        self.seed = seed  # For dice, and for games' ids.
        self.notices: list[str] = []  # For the landlord.
        self.access_code: str | None = None  # Shown while a scoreboard is attached.
        self.offer: Offer | None = None
        self.recent_taps: list[str] = []  # Of the pages' commands, so that a repeat acts once.
        self.front: Front | None = None
        self.recorder: Recorder | None = None
        self.outbox: Callable[[str], None] | None = None
        self.power_cut = False  # Asks the loop to build a new console, saving nothing first.
        self.settings = Settings()
        self._lines_taken = 0
        self._touches = 0
        self._open(files)

    @property
    def revision(self) -> int:
        """Changes whenever anything on show may have."""
        scorer = self.scorer
        of_play = scorer.card_changes + scorer.deck.revision + self._cooldown.revision
        return self._touches + self.settings.revision + self.store.removals_done + of_play

    def line(self, text: str | bytes) -> "Iterable[str]":
        """Obey one line of the protocol, without its time. Returns the pieces of any reply."""
        self._lines_taken += 1
        return commands.obey(self, text, self._lines_taken)

    def restart(self, memory: bytes) -> None:
        """Go on from the files as after a power cut, but knowing what `Deck.memory` gave."""
        self._touches = self.revision + 1
        self.offer = None
        self.settings.revert()
        self._open(self.store.files)
        self.scorer.deck.recall(memory)
        if self.front:
            self.front.restart(self.now_ms)

    def touch(self) -> None:
        self._touches += 1

    def notify(self, text: str) -> None:
        if text not in self.notices:
            self.notices = self.notices[1 - _MAX_NOTICES :] + [text]
            self.touch()

    def sample(self, inputs: int, at_ms: int) -> None:
        """The inputs (see sensing/inputs.py) changed at this time, which never goes back."""
        if self.recorder:
            self.recorder.sample(inputs, at_ms)
        changed = inputs ^ self.inputs
        self.inputs, self.now_ms = inputs, at_ms
        if changed & ~BUTTONS:
            self._sense(inputs, changed, at_ms)
        if changed & BUTTONS and self.front:
            self.catch_up(at_ms)
            for index in range(_BUTTON_COUNT):
                bit = FIRST_BUTTON << index
                if changed & bit:
                    self.front.button(index + 1, bool(inputs & bit), at_ms)

    def resync(self, inputs: int, at_ms: int) -> None:
        """Samples were lost, or have changed their meaning: go on from these, scoring nothing."""
        if self.recorder:
            self.recorder.resync(inputs, at_ms)
        self.inputs = (inputs & ~BUTTONS) | (self.inputs & BUTTONS)
        self.now_ms = at_ms
        self.scorer.resync(inputs, at_ms)

    def divert(self, watcher: "Callable[[int, int], None] | None") -> None:
        """For the switch test: `watcher(inputs, at_ms)` gets the samples, and nothing is scored."""
        was_diverted, self._watcher = bool(self._watcher), watcher
        if was_diverted and not watcher:
            self.scorer.resync(self.inputs, self.now_ms)

    def step(self, now_ms: int) -> int:
        """Live through the time up to `now_ms`. Returns the ms until the next step is needed."""
        wait_ms = self.catch_up(now_ms)
        if self.front:
            wait_ms = min(wait_ms, self.front.step(now_ms))
        if self.settings.revision != self._applied_settings:
            self._apply_settings()
            wait_ms = 0
        if self.settings.is_unsaved:
            write_settings(self.store.files, self.notify, self.settings)
        return min(wait_ms, self.autosave.step(now_ms))

    def catch_up(self, now_ms: int) -> int:
        """The part of a step that a command needs before it: the time, and what it has decided."""
        self.now_ms = now_ms
        wait_ms = self.scorer.step(now_ms)
        self.journal.step()
        return min(wait_ms, self._cooldown.step(now_ms))

    def cut_power(self) -> None:
        self.power_cut = True

    def save(self) -> None:
        """The game, and the records of those before it."""
        self.autosave.save_game()
        self.store.finish_filing()

    def new_game(self, kind: str, names: list[str]) -> None:
        self.start(Game(kind, names))

    def start(self, game: Game | None) -> None:
        """Drop any game that is on, for this one or for none."""
        if game:
            self.require_names_allowed(game)
        self.scorer.deck.hurry()
        if self.autosave.is_behind():
            # A guest may have taken a name, or a correction left evidence to keep.
            self.autosave.save_game()
        self.store.replace_game(game, self.seed)
        if game and self.store.has_arrivals(game):
            self.store.welcome(game)
        self.scorer.start(game)

    def rematch(self) -> None:
        self.start(turns.rematch(self.scorer.current_game()))

    def join(self, name: str) -> None:
        self.require_allowed([name])
        self.scorer.amend(turns.join, name)

    def rename(self, who: int, name: str, is_substitute: bool | None = None) -> None:
        self.require_allowed([name])
        self.scorer.amend(turns.rename, who, name, is_substitute, said=[])

    def require_allowed(self, names: list[str]) -> None:
        if own_names := [clean_name(name) for name in names if not is_placeholder(name)]:
            self.records().require_allowed(own_names)

    def require_names_allowed(self, game: Game) -> None:
        team_names = [name for name in game.team_names if name not in TEAM_NAMES]
        self.require_allowed([player.name for player in game.players] + team_names)

    def is_free(self) -> bool:
        """Whether others could start a game now, and nobody lose anything by it."""
        game = self.scorer.game
        return not game or (
            not game.turn and not results.at_stake(game) and self._cooldown.is_over()
        )

    def take_offer(self) -> None:
        """Someone at the console may give up a game that was left, but not one that may change."""
        offer = self.offer
        if offer is None or offer.taken:
            raise Refused("nobody is waiting")
        if self.scorer.open_question():
            raise Refused("the last game has a question to answer first")
        if not self._cooldown.is_over():
            raise Refused("the last players get %d s to fix their score" % (MENDING_MS // 1000))
        self.start(offer.game)
        offer.taken = True

    def deck_is_away(self) -> bool:
        """No switch answers and no game needs them: the table is being used for shuffleboard."""
        game = self.scorer.game
        needs_pins = game and game.turn and game.rules.played_with == PLAYED_WITH_PINS
        return not self.inputs & PINS and not needs_pins

    def faults(self) -> list[tuple[int | None, str]]:
        """Each input that is no longer trusted: its pin, if it has one, and what to do."""
        return [] if self.deck_is_away() else self.scorer.deck.faults()

    def describe_undo(self) -> str | None:
        """What `undo` would take back, such as "Ann's strike"."""
        game = self.scorer.game
        if game and game.history:
            return results.describe_undo(game)
        return REMATCH if self.store.saved.before_rematch else None

    def undo(self) -> str:
        """Returns what was taken back, in the words of `describe_undo`."""
        if self.store.saved.before_rematch and not self.scorer.current_game().history:
            self.scorer.deck.hurry()  # The first shot may be falling even now.
            if not self.scorer.current_game().history:
                self.scorer.start(self.store.undo_rematch(self.scorer.current_game()))
                return REMATCH
        return self.scorer.undo()

    def redo(self) -> None:
        game = self.scorer.current_game()
        if corrections.describe_redo(game) == REMATCH:
            self.scorer.start(self.store.redo_rematch(game))
        else:
            self.scorer.amend(corrections.redo, said=["redo"])

    def throw_dice(self) -> None:
        is_first = not dice_play.is_seeded(self.scorer.current_game())
        self.scorer.amend(dice_play.throw, self.seed)
        self.seed += is_first  # The next game must not roll the same.

    def records(self) -> "Records":
        return self.store.records()

    def record_holders(self) -> list[int]:
        """Once the game is over, the players whose own score in it is a record."""
        game = self.scorer.game
        if not game or not game.has_result():
            return []
        asked_at, holders = self._record_holders
        if asked_at != self.scorer.card_changes:  # Reading the high scores is slow.
            holders = self.records().record_holders(game)
            self._record_holders = (self.scorer.card_changes, holders)
        return holders

    def merge_regulars(self, name: str, into: str) -> None:
        self.store.merge_regulars(name, into)
        self.records_changed()

    def records_changed(self) -> None:
        self._record_holders = (-1, [])
        self.autosave.save_game()
        self.touch()

    def forget_table(self) -> None:
        """Have the referee start again, as at a table that it has never seen."""
        self.scorer.deck.forget()
        self.journal.note("said", ["forget"])
        self.autosave.save_lessons()

    def _open(self, files: "Files") -> None:
        found = DataFolder(files, self.notify).names()
        for name, value in read_settings(files, self.notify).items():
            self.settings.change(name, value)
        self.settings.is_unsaved = False
        self.store = Store(files, self.notify, found)
        self.scorer = Scorer(self.store.saved.current, self.inputs, self.now_ms)
        self.journal = Journal(self.scorer, self.settings, self.store.evidence)
        self._cooldown = Cooldown(self.scorer, self.now_ms)
        self._apply_settings()
        self.store.load_table_memory(self.scorer.deck.recall)
        self.autosave = Autosave(self.store, self.scorer, self.settings, self.now_ms)
        self._watcher: Callable[[int, int], None] | None = None
        self._record_holders: tuple[int, list[int]] = (-1, [])
        self.scorer.on_rack, self.scorer.report = self._note_rack, self.journal.note
        self.scorer.resync(self.inputs, self.now_ms)

    def _note_rack(self) -> None:
        scorer, deck = self.scorer, self.scorer.deck
        inputs = deck.inputs() & ~BUTTONS
        self.store.evidence.begin_stretch(
            scorer.game, deck.memory(), inputs, deck.now_ms, scorer.commands_obeyed
        )
        self.journal.note_rack()

    def _sense(self, inputs: int, changed: int, at_ms: int) -> None:
        if self._watcher:
            self._watcher(inputs, at_ms)
            self.touch()
            return
        deck = self.scorer.deck
        if changed & PINS & ~deck.health.untrusted:
            self.autosave.pin_moved(at_ms)
        deck.sample(inputs, at_ms)
        self.store.evidence.note_edge(inputs & ~BUTTONS, at_ms)
        self.journal.note_edge(inputs, at_ms)

    def _apply_settings(self) -> None:
        settings, deck = self.settings, self.scorer.deck
        self._applied_settings = settings.revision
        self.journal.note_settings()
        deck.fit(beam=settings["beam"] == "on", gate=settings["gate"])
        deck.disable(mask_of(settings.numbers("disabled")))
