"""The console's face: joins the buttons, the pages, the sound and the lamps to the game.

The board's loop calls `step` and `button`, and shows `describe()`, `tone_hz`, `backlight` and
`lamps`. The screen needs describing again only when `revision` has moved.
"""

from scorekeeper import const
from scorekeeper.console.console import Console
from scorekeeper.console.scorer import Scorer
from scorekeeper.games.rules import DICE, PINS, TALLY
from scorekeeper.screens import dice, lobby, tally
from scorekeeper.screens.buttons import DECK_BUTTON, MENU_BUTTON, Buttons
from scorekeeper.screens.commentary import Commentary
from scorekeeper.screens.description import NEWS, QUESTION, Banner
from scorekeeper.screens.home import Choices
from scorekeeper.screens.menus import display, fix, landlord, main
from scorekeeper.screens.page import NO_KEY, Go, Hold, Key, Navigation, Page, bound
from scorekeeper.screens.play import PlayScreen
from scorekeeper.screens.short_names import tell_apart_in_menu
from scorekeeper.screens.signals import ATTENTION, CLICK, Lamps, Sound
from scorekeeper.screens.timers import ASLEEP, MENU_FORGOTTEN, Idle
from scorekeeper.sensing.inputs import FIRST_BUTTON
from scorekeeper.ticks import ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.screens.page import Action


# The home screens, besides one for each thing that a game is played with.
_START = const("start")
_CONTINUE = const("continue")
_RESULT = const("result")

_LONG_PRESS_MS = const(3000)
_BEATS_A_SPARKLE = const(4)


class Front:
    def __init__(self, console: Console, now_ms: int) -> None:
        self.console = console
        self.revision = 0
        self.show_press: Callable[[int], None] | None = None  # Is handed the button, from 0.
        self._lamps = Lamps()
        self._lamps_are_stale = True
        self._menu_key = Key("Menu", self._open_menu, Hold(_LONG_PRESS_MS, 0, self._open_landlord))
        self.restart(now_ms, players_have_left=True)
        if console.inputs & (FIRST_BUTTON << MENU_BUTTON):
            self._perform(lambda: display.Rescue(console), now_ms)
            reset = bound(display.reset_display, console.settings)
            self._buttons.begin_hold(Hold(_LONG_PRESS_MS, 0, reset), now_ms)

    def restart(self, now_ms: int, players_have_left: bool = False) -> None:
        """Forget every menu, timer and press."""
        scorer = self.console.scorer
        self.sound = Sound()
        self._navigation = Navigation(self.sound)
        self._buttons = Buttons(now_ms)
        self._idle = Idle(now_ms, players_have_left)
        self._commentary = Commentary(scorer)
        self._choices = Choices()
        self._home = Page()
        self._home_kind = ""
        self._question = None  # The one on show.
        self._seen = _Seen(self.console)
        self._due_ms = now_ms
        self._screen_changed(now_ms)
        self._buttons.lift_guards(now_ms)

    @property
    def tone_hz(self) -> int:
        return 0 if self.console.settings["volume"] == "0" else self.sound.tone_hz

    @property
    def backlight(self) -> int:
        return self._idle.backlight_percent()

    @property
    def lamps(self) -> bytearray:
        """Red, green and blue for pins 1 to 10."""
        if self._lamps_are_stale:
            self._light_lamps()
        return self._lamps.levels

    def showing(self) -> str:
        """What has the screen: "asleep", "menu", "continue" (a game that was left) or "home"."""
        if self._idle.stage >= ASLEEP:
            return "asleep"
        if self._navigation.page:
            return "menu"
        return _CONTINUE if self._home_kind == _CONTINUE else "home"

    def describe(self) -> dict:
        """The screen in plain terms: see description.py."""
        self.step(self.console.now_ms)
        screen = (self._navigation.page or self._home).describe()
        game = self.console.scorer.game
        if game and screen["view"] in ("list", "keys"):
            tell_apart_in_menu(screen, game)
        screen["labels"] = self._buttons.labels
        if "sparkle" in screen:
            screen["sparkle"] = self._sparkle()
        if self._question:
            screen["banner"] = Banner(self._question.text, QUESTION)
        elif self._navigation.message:
            screen["banner"] = Banner(self._navigation.message, NEWS)
        return screen

    def disguise(self, button: int) -> int:
        """The button, from 0, that a trace should show if this one were pressed now."""
        page = self._navigation.page
        return page.disguise(button) if page and button != DECK_BUTTON else button

    def button(self, number: int, down: bool, at_ms: int) -> None:
        """Buttons are numbered 1 to 4 from the left, and the deck's is 5."""
        self.step(at_ms)
        button = number - 1
        self._due_ms = at_ms
        if not self._buttons.edge(button, down, at_ms):
            return
        was_asleep = self._idle.stage >= ASLEEP
        self._idle.start(at_ms)
        if was_asleep:
            self._buttons.guard(button, at_ms)
        if self._buttons.is_guarded(button, at_ms):
            self._screen_changed(at_ms)
            return
        key = self._deck_key() if button == DECK_BUTTON else self._buttons.keys[button]
        if key.label and self.show_press:
            self.show_press(button)
        if not key.repeats:
            self._buttons.guard_against_double(button, at_ms)
        self._navigation.message = ""
        self.sound.play(CLICK, at_ms)
        self._perform(key.action, at_ms, by_console_button=button != DECK_BUTTON)
        self._buttons.begin_hold(key.hold, at_ms)

    def step(self, now_ms: int) -> int:
        """Returns the ms until it is next needed. With nothing to do, it allocates nothing."""
        revision = self.console.revision
        if revision != self._seen.revision:
            if self._only_the_picture_is_outdated():
                self._seen.revision = revision
                self.revision += 1
                self._lamps_are_stale = True
            else:
                self._follow_console(now_ms)
                self._screen_changed(now_ms)
        wait_ms = ticks_diff(self._due_ms, now_ms)
        if wait_ms <= 0:
            wait_ms = self._run_timers(now_ms)
            self._due_ms = ticks_add(now_ms, wait_ms)
        return wait_ms

    def _perform(
        self, action: "Action | None", now_ms: int, by_console_button: bool = True
    ) -> None:
        if action:
            self._navigation.perform(action, now_ms)
        if by_console_button:  # A page is not outdated by what it did itself.
            self._seen.note_game(self.console.scorer)
        if self.console.revision != self._seen.revision:
            self._follow_console(now_ms)
        self._screen_changed(now_ms, by_console_button)

    def _only_the_picture_is_outdated(self) -> bool:
        """As after most edges of a switch in play: there is nothing to announce, ask or close."""
        shows_play = self._home_kind == PINS and not self._navigation.page
        return shows_play and self._seen.news == _news(self.console)

    def _follow_console(self, now_ms: int) -> None:
        console, scorer = self.console, self.console.scorer
        seen, navigation = self._seen, self._navigation
        seen.revision, seen.news = console.revision, _news(console)
        if self._commentary.is_behind():
            self._idle.resume_game()
            self._idle.start(now_ms)
            if scorer.is_sure():
                navigation.follow(self._commentary.announce(now_ms), now_ms)
        if not scorer.game or scorer.game.turn or self._commentary.is_behind():
            seen.pins_stood_after_game = False
        elif scorer.deck.settle.closed:
            seen.pins_stood_after_game = True
        if scorer.practice != seen.practice:
            seen.practice = scorer.practice
            self._idle.start(now_ms)
        if console.notices is not seen.notices:
            seen.notices = console.notices
            if console.notices:
                navigation.follow(Go(say=console.notices[-1]), now_ms)
        if page := navigation.page:
            if seen.outdates(page, scorer):
                navigation.close()
            else:
                navigation.perform(page.refresh, now_ms)
            if navigation.page is not page:
                self._buttons.end_hold()
        seen.note_game(scorer)

    def _run_timers(self, now_ms: int) -> int:
        idle, since_shot, navigation = self._idle, self._commentary.since_shot, self._navigation
        idle_stage, shot_stage, sparkle = idle.stage, since_shot.stage, self._sparkle()
        if action := self._buttons.held_action(now_ms):
            self._perform(action, now_ms)
        wait_ms = min(idle.step(now_ms), since_shot.step(now_ms))
        if navigation.page and idle.stage >= navigation.page.closes_when:
            navigation.close()
        if idle.stage >= MENU_FORGOTTEN and self._pins_were_packed_away():
            idle.players_have_left = True
        has_changed = navigation.run_timers(now_ms)
        self.sound.step(now_ms)
        if has_changed or idle.stage != idle_stage or since_shot.stage != shot_stage:
            self._screen_changed(now_ms)
        elif self._sparkle() != sparkle:
            self.revision += 1
        self._lamps_are_stale = True
        wait_ms = min(wait_ms, self.sound.step(now_ms), navigation.wait_ms(now_ms))
        return min(wait_ms, self._buttons.wait_ms(now_ms))

    def _screen_changed(self, now_ms: int, by_press: bool = False) -> None:
        """Choose what has the screen, and give the buttons its keys."""
        self.revision += 1
        self._due_ms = now_ms
        scorer, page = self.console.scorer, self._navigation.page
        question = None if page or self._idle.players_have_left else scorer.open_question()
        if question and question is not self._question and not self._commentary.cheer():
            self.sound.play(ATTENTION, now_ms)
        self._question = question
        if page:
            keys = page.keys()
        else:
            self._choose_home()
            keys = self._home.keys() + (self._menu_key,)
        if question:
            first, second = question.choices[:2]  # Undo does for a later "No shot".
            keys = keys[:2] + (
                Key(first, bound(scorer.answer, 0), about=question),
                Key(second, bound(scorer.answer, 1), about=question),
            )
        by_label = not page or page.guards_new_labels
        self._buttons.assign(keys, (page, scorer.game), now_ms, by_press, by_label)

    def _choose_home(self) -> None:
        game = self.console.scorer.game
        if not game or self._idle.players_have_left:
            kind = _CONTINUE if lobby.can_continue(self.console) else _START
        elif not game.turn and self._commentary.has_shown_last_shot():
            kind = _RESULT
        else:
            kind = game.rules.played_with
        if kind != self._home_kind:
            self._home = self._make_home(kind)
            self._home_kind = kind

    def _make_home(self, kind: str) -> Page:
        console, commentary = self.console, self._commentary
        if kind == _START:
            return lobby.StartScreen(console, self._idle, self._choices)
        if kind == _CONTINUE:
            return lobby.ContinueScreen(console, self._idle, self._choices)
        if kind == _RESULT:
            return lobby.ResultScreen(console, commentary, self._idle)
        if kind == TALLY:
            return tally.TallyScreen(console)
        if kind == DICE:
            return dice.DiceScreen(console, commentary, self._choices)
        return PlayScreen(console, commentary, self._choices)

    def _pins_were_packed_away(self) -> bool:
        """After a game, and not by its last shot. That leaves the table free for shuffleboard."""
        deck = self.console.scorer.deck
        game = self.console.scorer.game
        if not game or game.turn or game.rules.played_with != PINS or deck.settle.closed:
            return False
        return self._seen.pins_stood_after_game or bool(deck.health.unplugged)

    def _light_lamps(self) -> None:
        self._lamps_are_stale = False
        scorer = self.console.scorer
        if self._idle.stage >= ASLEEP or (scorer.game and scorer.game.rules.played_with != PINS):
            self._lamps.switch_off()
        else:
            is_cheering = bool(self._commentary.cheer())
            self._lamps.follow(scorer, self.sound, is_cheering, self.console.settings["lamps"])

    def _sparkle(self) -> int:
        return self.sound.beat // _BEATS_A_SPARKLE % 2 if self._commentary.cheer() else 0

    def _deck_key(self) -> Key:
        """Whoever is at the deck cannot see the console, so a menu that is open stays open."""
        scorer, page = self.console.scorer, self._navigation.page
        game = scorer.game
        if not game or game.rules.played_with != PINS or self._idle.players_have_left:
            return NO_KEY
        if page and page.takes_deck_button:
            return NO_KEY
        return Key("", bound(fix.deck_button, scorer))

    def _open_menu(self) -> Page:
        return main.MainMenu(self.console, self._commentary, self._idle, self._choices)

    def _open_landlord(self) -> Go:
        return landlord.enter(self.console)


def _news(console: Console) -> tuple:
    scorer = console.scorer
    return scorer.card_changes, scorer.is_sure(), scorer.open_question(), console.notices


class _Seen:
    """The console as the front last looked at it."""

    def __init__(self, console: Console) -> None:
        self.revision = -1
        self.news = ()
        self.practice = console.scorer.practice
        self.notices: list[str] | None = None
        self.pins_stood_after_game = False
        self.note_game(console.scorer)

    def note_game(self, scorer: Scorer) -> None:
        self._game = game = scorer.game
        self._seats = len(game.players) if game else 0
        self._card_changes = scorer.card_changes

    def outdates(self, page: Page, scorer: Scorer) -> bool:
        """Whether the page may speak of a game, a player or a shot that is no longer there."""
        game = scorer.game
        if game is not self._game or (game and len(game.players) < self._seats):
            return True
        return page.closes_on_shot and scorer.card_changes != self._card_changes
