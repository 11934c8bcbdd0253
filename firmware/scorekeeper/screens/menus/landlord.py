"""The landlord's menu, behind a long press on Menu and an optional code."""

from scorekeeper import VERSION, Refused, const
from scorekeeper.console.console import Console
from scorekeeper.console.settings import CHOICES, NO_CODE, STAND_IN_CODE, Settings
from scorekeeper.screens.menus import display, records, switch_test
from scorekeeper.screens.menus.widgets import Confirm, Item, Menu, Reader, after
from scorekeeper.screens.page import ALL_PAGES, Go, Key, Page, bound
from scorekeeper.screens.signals import ATTENTION
from scorekeeper.screens.timers import QUIET
from scorekeeper.sensing.deck import Deck
from scorekeeper.storage import folder

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_LEVELS = {"0": "off", "1": "low", "2": "medium", "3": "high"}

# (the setting, its line in the menu, help)
_SETTINGS = (
    ("gate", "Gate", "Auto uses the gate once it has seen a weight."),
    ("beam", "Beam", "On if a single beam is fitted at the deck, and no gate."),
    (
        "polarity",
        "Switch polarity",
        "Change it if the switch test shows every pin the wrong way round.",
    ),
    ("volume", "Sound", ""),
    ("lamps", "Deck lamps", ""),
    ("lamp_timing", "Lamp type", "Try the other if the lamps show wrong colours."),
)


_DIGITS = const("1234")
_CODE_LENGTH = const(4)


def enter(console: Console) -> Go:
    def check(typed: str) -> Page:
        if typed != console.settings["code"]:
            raise Refused("wrong code")
        return _landlord_menu(console)

    if console.settings["code"] == NO_CODE:
        return Go(ALL_PAGES, tune=ATTENTION, then=bound(_landlord_menu, console))
    ask = bound(CodePad, "Landlord's code", check, console.settings["code"])
    return Go(ALL_PAGES, tune=ATTENTION, then=ask)


def _landlord_menu(console: Console) -> Page:
    menu = Menu("Landlord · version " + VERSION, lambda: _items(console))
    menu.closes_when = QUIET
    return menu


def _items(console: Console) -> list[Item]:
    settings = console.settings
    help = "Shows every switch, the beams and the deck's button, live."
    items = [Item("Switch test", lambda: switch_test.SwitchTest(console), help)]
    help = "Shows both beams live, and a weight's direction and speed."
    items.append(Item("Aim the gate", lambda: switch_test.GateTest(console), help))
    sensors = bound(_sensors_menu, settings, console.scorer.deck)
    items.append(Item("Sensors", sensors, "Switch off one that is faulty."))
    items += [_setting_item(settings, name, text, help) for name, text, help in _SETTINGS]
    notices = str(len(console.notices))
    code = "none" if settings["code"] == NO_CODE else "set"
    return items + [
        Item("Display", lambda: display.display_menu(settings), "Type, rotation and colours."),
        Item("Counts", bound(_counts_menu, console), "Games, corrections and resets."),
        Item("Notices", bound(_notices_menu, console), "Read them, then clear them.", notices),
        Item("Code", lambda: change_code(settings), "Four presses guard this menu.", code),
        Item("Regulars", lambda: records.tidy_menu(console), "Remove one, or merge two names."),
        Item("Relearn the table", bound(_relearn, console), "After moving the deck or the gate."),
        Item("Clear high scores", bound(_clear_scores, console), "The regulars' records stay."),
        Item("Factory reset", bound(_factory_reset, console), "Erases everything."),
    ]


def _setting_item(settings: Settings, name: str, text: str, help: str) -> Item:
    value = settings[name]
    change = bound(settings.change, name, after(sorted(CHOICES[name].split()), value))
    return Item(text, change, help, _LEVELS.get(value, value))


def _sensors_menu(settings: Settings, deck: Deck) -> Page:
    def toggle(pin: int) -> None:
        pins = sorted(set(settings.numbers("disabled")) ^ {pin})
        settings.change("disabled", " ".join(map(str, pins)) or "none")

    def items() -> list[Item]:
        switched_off, faults = settings.numbers("disabled"), dict(deck.faults())
        items = []
        for pin in range(1, 11):
            state = "off" if pin in switched_off else "faulty" if pin in faults else "on"
            help = faults.get(pin, "With a sensor off, players use Fix when that pin falls.")
            items.append(Item("Pin %d" % pin, bound(toggle, pin), help, state))
        return items

    return Menu("Sensors", items)


def _counts_menu(console: Console) -> Page:
    counts = console.records().counts()
    items = [
        Item("Games", None, "Played to the end.", str(counts.games)),
        Item("Corrections", None, "Many of these may mean a poor switch.", str(counts.corrections)),
        Item("Resets", None, "Every start but the first.", str(counts.resets)),
    ]
    return Menu("Counts", lambda: items)


def _notices_menu(console: Console) -> Page:
    def clear() -> None:
        console.notices = []
        console.touch()

    def items() -> list[Item]:
        if not console.notices:
            return [Item("No notices")]
        read = bound(Reader, "Notice", console.notices)
        return [Item("Read", read, console.notices[-1]), Item("Clear", clear)]

    return Menu("Notices", items)


def _relearn(console: Console) -> Page:
    def forget() -> Go:
        console.forget_table()
        return Go(say="The table will be learned afresh")

    text = "The console forgets the pace of play and the lane, and trusts every switch again."
    return Confirm("Relearn the table?", text, "Forget", forget)


def _clear_scores(console: Console) -> Page:
    def clear() -> Go:
        console.records().clear_high_scores()
        return Go(say="High scores cleared")

    text = "Those of every game. This cannot be undone."
    return Confirm("Clear the high scores?", text, "Clear", clear)


def _factory_reset(console: Console) -> Page:
    def erase() -> None:
        folder.factory_reset(console.store.files)
        console.cut_power()

    text = "The game, settings, regulars and all records. This cannot be undone."
    return Confirm("Erase everything?", text, "Erase", erase)


class CodePad(Page):
    """The four presses that guard the menu."""

    def __init__(self, title: str, take: "Callable[[str], object]", right: str = "") -> None:
        """`right` is the code that `take` accepts, unless any will do."""
        self._right = right
        self._title = title
        self._take = take
        self._typed = ""

    def keys(self) -> tuple[Key, ...]:
        return tuple([Key(digit, bound(self._type, digit), repeats=True) for digit in _DIGITS])

    def describe(self) -> dict:
        dots = "●" * len(self._typed) + "○" * (_CODE_LENGTH - len(self._typed))
        return {"view": "words", "title": self._title, "word": " ".join(dots)}

    def disguise(self, button: int) -> int:
        """Spells the stand-in code, but for the last press of a wrong one."""
        typed = self._typed + _DIGITS[button]
        stand_in = _DIGITS.index(STAND_IN_CODE[len(self._typed)])
        is_wrong = len(typed) == len(self._right) and typed != self._right
        return (stand_in + 1) % len(_DIGITS) if is_wrong else stand_in

    def _type(self, digit: str) -> Go | None:
        self._typed += digit
        if len(self._typed) < _CODE_LENGTH:
            return None
        return Go(back=1, then=bound(self._take, self._typed))


def change_code(settings: Settings) -> Page:
    def ask_again(first: str) -> Page:
        def compare(second: str) -> Go:
            if second != first:
                raise Refused("the two codes differ; nothing changed")
            settings.change("code", first)
            return Go(say="Code set")

        return CodePad("The same code again", compare, first)

    if settings["code"] == NO_CODE:
        return CodePad("New code", ask_again)
    remove = bound(settings.change, "code", NO_CODE)
    return Confirm("Remove the code?", "You can then set another.", "Remove", remove)
