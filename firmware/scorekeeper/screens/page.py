"""What every screen is made of (a description, and a key for each button), and which are open.

A press calls its key's action. The action changes the game or a setting, and returns where the
press leads: a `Page` to open, a `Go`, or None to stay. So no page knows who shows it.
"""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.screens.description import capitalised
from scorekeeper.screens.signals import REFUSED, Sound
from scorekeeper.screens.timers import MENU_FORGOTTEN, Timer
from scorekeeper.ticks import LONGEST_WAIT_MS, ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Action = Callable[[], object]

ALL_PAGES = 99

# While a button stays down, `action` follows after `first_ms`, and then every `every_ms` unless 0.
Hold = namedtuple("Hold", ("first_ms", "every_ms", "action"))


_MESSAGE_MS = const(5000)


class Key:
    """What a button says and does.

    A double press counts as one, unless the key `repeats`. `about` is whom or what the key acts on
    where its label does not say: a change to either is a change of meaning. See buttons.py.
    """

    def __init__(
        self,
        label: str,
        action: "Action | None",
        hold: Hold | None = None,
        repeats: bool = False,
        about: object = None,
    ) -> None:
        self.label = label
        self.action = action
        self.hold = hold
        self.repeats = repeats
        self.about = about


NO_KEY = Key("", None)


class Go:
    """Close `back` pages, show `say` in the banner, play `tune`, and `then` call an action."""

    def __init__(
        self, back: int = 0, say: str = "", tune: str = "", then: "Action | None" = None
    ) -> None:
        self.back = back
        self.say = say
        self.tune = tune
        self.then = then


def go_back() -> Go:
    return Go(back=1)


def go_home(say: str = "") -> Go:
    """Close every page that is open."""
    return Go(ALL_PAGES, say)


def undone(what: str) -> Go:
    return Go(say="Undone: %s. Menu has Redo" % what)


def bound(action: "Callable[..., object]", *arguments: object) -> "Action":
    """MicroPython has no `functools.partial`."""
    return lambda: action(*arguments)


class Page:
    closes_when = MENU_FORGOTTEN  # A stage of the idle timer.
    closes_on_shot = False  # For a page that speaks of the card as it was.
    guards_new_labels = True  # See buttons.py.
    takes_deck_button = False
    tick_ms = 0  # If not 0, `tick` is called this often.

    def describe(self) -> dict:
        raise NotImplementedError

    def keys(self) -> tuple[Key, ...]:
        """From the left. A home screen gives three, since its fourth is always Menu."""
        raise NotImplementedError

    def refresh(self) -> object:
        """The game or the console has changed under the page. Returns what an action would."""

    def tick(self) -> object:
        """Returns what an action would, and None only if the page looks the same as before."""

    def disguise(self, button: int) -> int:
        """What a trace shows for this button. Only a page that takes a secret changes it."""
        return button

    def on_close(self) -> None:
        """Called however the page is closed."""


class Navigation:
    """The pages that are open over the home screen, and the message in the banner."""

    def __init__(self, sound: Sound) -> None:
        self.page: Page | None = None  # The one on top.
        self.message = ""
        self._sound = sound
        self._pages: list[Page] = []
        self._message_timer = Timer(_MESSAGE_MS)
        self._tick_due_ms = 0

    def perform(self, action: "Action", now_ms: int) -> bool:
        """Call an action and go where it leads. Returns whether it led anywhere."""
        try:
            outcome = action()
        except Refused as refusal:
            outcome = Go(say=capitalised(str(refusal)), tune=REFUSED)
        if isinstance(outcome, Page):
            self._pages.append(outcome)
            self.page = outcome
            self._tick_due_ms = ticks_add(now_ms, outcome.tick_ms)
        elif isinstance(outcome, Go):
            self.follow(outcome, now_ms)
        return outcome is not None

    def follow(self, go: Go, now_ms: int) -> None:
        self.close(go.back)
        if go.say:
            self.message = go.say
            self._message_timer.start(now_ms)
        if go.tune:
            self._sound.play(go.tune, now_ms)
        if go.then:
            self.perform(go.then, now_ms)

    def close(self, count: int = ALL_PAGES) -> None:
        for _ in range(min(count, len(self._pages))):
            self._pages.pop().on_close()
        self.page = self._pages[-1] if self._pages else None

    def run_timers(self, now_ms: int) -> bool:
        """Returns whether the screen has changed."""
        changed = False
        self._message_timer.step(now_ms)
        if self.message and self._message_timer.stage:
            self.message = ""
            changed = True
        page = self.page
        if page and page.tick_ms and ticks_diff(self._tick_due_ms, now_ms) <= 0:
            self._tick_due_ms = ticks_add(now_ms, page.tick_ms)
            changed |= self.perform(page.tick, now_ms)
        return changed

    def wait_ms(self, now_ms: int) -> int:
        ticks = self.page and self.page.tick_ms
        tick_ms = ticks_diff(self._tick_due_ms, now_ms) if ticks else LONGEST_WAIT_MS
        return min(tick_ms, self._message_timer.step(now_ms))
