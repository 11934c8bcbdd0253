"""The display's settings, and two ways back from one that leaves it unreadable."""

from scorekeeper import const
from scorekeeper.console.console import Console
from scorekeeper.console.settings import CHOICES, Settings, default_of
from scorekeeper.screens.menus.widgets import Item, Menu, after
from scorekeeper.screens.page import ALL_PAGES, NO_KEY, Go, Key, Page, bound, go_back, go_home
from scorekeeper.screens.signals import ATTENTION
from scorekeeper.sensing.inputs import BUTTONS

_TRIAL_S = const(10)

# (the setting, its line in the menu, help)
_SETTINGS = (
    ("display", "Type", "The chip on the display's board."),
    ("rotation", "Rotation", "If the picture is upside down."),
    ("mirror", "Mirror", "If the writing runs backwards."),
    ("colours", "Colours", "This bar should be gold. Change this if it is blue."),
    ("invert", "Invert", "If the picture is a negative: the background should be dark."),
    ("spi_mhz", "Speed, MHz", "Faster draws sooner, and needs short wires."),
)


def display_menu(settings: Settings) -> Page:
    def items() -> list[Item]:
        return [
            Item(text, bound(Trial, settings, name), help, settings[name])
            for name, text, help in _SETTINGS
        ]

    return Menu("Display", items)


class Trial(Page):
    """Tries a setting's next value. Doing nothing puts the old one back."""

    tick_ms = 1000

    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        self._left_s = _TRIAL_S
        settings.try_out(name, after(CHOICES[name].split(), settings[name]))

    def keys(self) -> tuple[Key, ...]:
        return Key("Back", go_back), NO_KEY, Key("Keep", self._keep), NO_KEY

    def describe(self) -> dict:
        return {
            "view": "words",
            "title": "Can you read this?",
            "word": str(self._left_s),
            "lines": ["If not, wait: it goes back by itself."],
        }

    def tick(self) -> Go:
        self._left_s -= 1
        return Go() if self._left_s else go_back()

    def on_close(self) -> None:
        self._settings.revert()

    def _keep(self) -> Go:
        self._settings.keep()
        return go_back()


class Rescue(Page):
    """On show while Menu is held through power-on."""

    tick_ms = 50

    def __init__(self, console: Console) -> None:
        self._console = console

    def keys(self) -> tuple[Key, ...]:
        return NO_KEY, NO_KEY, NO_KEY, Key("Hold", None)

    def describe(self) -> dict:
        lines = ["Keep holding to reset the display."]
        return {"view": "words", "title": "Display", "lines": lines}

    def tick(self) -> Go | None:
        return None if self._console.inputs & BUTTONS else go_home()


def reset_display(settings: Settings) -> Go:
    """To the default settings or, if they are in use, to the other chip."""
    defaults = [(name, default_of(name)) for name, _, _ in _SETTINGS]
    if all(settings[name] == value for name, value in defaults):
        settings.change("display", after(CHOICES["display"].split(), settings["display"]))
    else:
        for name, value in defaults:
            settings.change(name, value)
    return Go(ALL_PAGES, "Display reset to " + settings["display"], ATTENTION)
