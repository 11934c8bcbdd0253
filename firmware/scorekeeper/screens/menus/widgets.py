"""The kinds of page that menus are built from."""

from scorekeeper import const
from scorekeeper.screens.description import ListLine
from scorekeeper.screens.page import NO_KEY, Go, Hold, Key, Page, bound, go_back, go_home

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from scorekeeper.screens.page import Action

    T = TypeVar("T")
    MakeItems = Callable[[], "list[Item] | LongList"]

_LIST_ROWS = const(5)

_FIRST_REPEAT_MS = const(500)
_REPEAT_MS = const(120)
_NAMES_A_VOLUME = const(10)
_LETTERS_IN_A_HEADING = const(9)


class Item:
    """A line of a menu. `help` is shown below the list while the line is chosen.

    Help that is slow to work out can be given as a function.
    """

    def __init__(
        self,
        text: str,
        action: "Action | None" = None,
        help: "str | Callable[[], str]" = "",
        value: str = "",
    ) -> None:
        self.text = text
        self.action = action
        self.help = help
        self.value = value


class LongList:
    """An item for each subject, made only while it is in view, as all would fill the heap."""

    def __init__(self, subjects: list, item_for: "Callable[[Any], Item]") -> None:
        self._subjects = subjects
        self._item_for = item_for

    def __len__(self) -> int:
        return len(self._subjects)

    def __getitem__(self, at: int) -> Item:
        return self._item_for(self._subjects[at])


class Chooser(Page):
    """A page whose buttons go back, move either way, and choose. Moving repeats if it is held."""

    labels = ("Back", "◀", "▶", "OK")
    _keys: tuple[Key, ...] = ()  # The first three, which never change.

    def keys(self) -> tuple[Key, ...]:
        back, previous, following, choose = self.labels
        if not self._keys:
            self._keys = (
                Key(back, self.back),
                _repeating_key(previous, bound(self.move, -1)),
                _repeating_key(following, bound(self.move, 1)),
            )
        return self._keys + (Key(choose, self.choose, about=self.subject()),)

    def subject(self) -> object:
        """What choosing would act on, if that can change while the page is open."""

    def back(self) -> object:
        return go_back()

    def move(self, step: int) -> None:
        raise NotImplementedError

    def choose(self) -> object:
        return go_home()


class Menu(Chooser):
    """A list. Its items are made afresh after a choice or a change in the game, not at a move."""

    labels = ("Back", "▲", "▼", "OK")

    def __init__(self, title: str, make_items: "MakeItems", chosen: int = 0) -> None:
        self._title = title
        self._make_items = make_items
        self._items: list[Item] | LongList = []
        self._chosen = chosen

    def describe(self) -> dict:
        items = self._current_items()
        help = items[self._chosen].help
        first = max(0, min(self._chosen - _LIST_ROWS // 2, len(items) - _LIST_ROWS))
        in_view = [items[at] for at in range(first, min(first + _LIST_ROWS, len(items)))]
        return {
            "view": "list",
            "title": self._title,
            "items": [ListLine(item.text, item.value) for item in in_view],
            "chosen": self._chosen - first,
            "scroll": (first, len(items)),
            "detail": help if isinstance(help, str) else help(),
        }

    def subject(self) -> str:
        items = self._current_items()
        return items[self._chosen].text

    def refresh(self) -> None:
        self._items = []

    def move(self, step: int) -> None:
        count = len(self._current_items())
        self._chosen = (self._chosen + step) % count

    def choose(self) -> object:
        action = self._current_items()[self._chosen].action
        self._items = []
        return action() if action else None

    def _current_items(self) -> "list[Item] | LongList":
        if not self._items:
            self._items = self._make_items()
            self._chosen = min(self._chosen, len(self._items) - 1)
        return self._items


class Confirm(Page):
    """Yes must not be the button that opened it, so that pressing that one twice is safe."""

    def __init__(
        self, title: str, text: str, yes: str, action: "Action", from_third_button: bool = False
    ) -> None:
        self._title = title
        self._text = text
        agree = Key(yes, lambda: Go(back=1, then=action))
        middle = (agree, NO_KEY) if from_third_button else (NO_KEY, agree)
        self._keys = (Key("Back", go_back),) + middle + (NO_KEY,)

    def keys(self) -> tuple[Key, ...]:
        return self._keys

    def describe(self) -> dict:
        return {"view": "words", "title": self._title, "lines": [self._text]}


class Dial(Chooser):
    """Picks a whole number."""

    labels = ("Back", "\u2013", "+", "OK")

    def __init__(
        self, title: str, values: range, value: int, take: "Callable[[int], object]"
    ) -> None:
        self._title = title
        self._values = values
        self._value = value
        self._take = take

    def describe(self) -> dict:
        return {"view": "words", "title": self._title, "word": str(self._value)}

    def move(self, step: int) -> None:
        lowest = self._values[0]
        self._value = lowest + (self._value - lowest + step) % len(self._values)

    def choose(self) -> Go:
        return Go(back=1, then=bound(self._take, self._value))


class Reader(Chooser):
    """Texts to leaf through."""

    labels = ("Back", "◀", "▶", "Close")

    def __init__(self, title: str, texts: "Sequence[str]") -> None:
        self._title = title
        self._texts = texts
        self._at = 0

    def describe(self) -> dict:
        title = "%s %d of %d" % (self._title, self._at + 1, len(self._texts))
        return {"view": "words", "title": title, "lines": [self._texts[self._at]]}

    def move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._texts)


def name_list(title: str, in_order: list[str], take: "Callable[[str], object]") -> Page:
    """Many names are shown in tens, like the volumes of a dictionary. That uses up `in_order`.

    Its own pages have closed by the time that `take` is called.
    """

    def volume(names: list[str], pages_open: int) -> Page:
        def chosen(name: str) -> Go:
            return Go(back=pages_open, then=bound(take, name))

        items = [Item(name, bound(chosen, name)) for name in names] or [Item("No regulars yet")]
        return Menu(title, lambda: items)

    def heading(names: list[str]) -> Item:
        first, last = names[0][:_LETTERS_IN_A_HEADING], names[-1][:_LETTERS_IN_A_HEADING]
        listed = ", ".join(names)  # It takes far less heap than they do. No name holds a comma.
        return Item("%s to %s" % (first, last), lambda: volume(listed.split(", "), 2), listed)

    if len(in_order) <= _NAMES_A_VOLUME:
        return volume(in_order, 1)
    volumes = []
    while in_order:
        volumes.append(heading(in_order[:_NAMES_A_VOLUME]))
        del in_order[:_NAMES_A_VOLUME]
    return Menu(title, lambda: volumes)


def after(values: "Sequence[T]", value: "T") -> "T":
    """The next of the choices, round and round."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def _repeating_key(label: str, action: "Action") -> Key:
    return Key(label, action, Hold(_FIRST_REPEAT_MS, _REPEAT_MS, action), repeats=True)
