"""Gives a seat a name: a regular's, a new one, or a guest's."""

from scorekeeper import Refused, const
from scorekeeper.console.console import Console
from scorekeeper.games import turns
from scorekeeper.games.names import is_placeholder, key_of
from scorekeeper.games.player import MAX_NAME_LENGTH, clean_name
from scorekeeper.games.rules import TALLY
from scorekeeper.games.tally import SIDES
from scorekeeper.screens.menus.widgets import Item, Menu, name_list
from scorekeeper.screens.page import Go, Hold, Key, Page, bound, go_back, go_home
from scorekeeper.screens.short_names import brief
from scorekeeper.screens.timers import QUIET
from scorekeeper.storage.regulars import MAX_REGULARS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.screens.page import Action

_RECENT_REGULARS = const(8)


_SPACE, _ACCENT, _CASE, _DIGITS, _CANCEL = "_", "é", "Aa", "#", "◀"

_FIRST_HALF = ("A B C D", "E F G H", "I J K L", "M N O P")
_SECOND_HALF = ("Q R S T", "U V W X", "Y Z _ é", "- ' Aa #")
_DIGIT_GROUPS = ("1 2 3 4", "5 6 7 8", "9 0 . &", _CANCEL)

_DELETE_MS = const(350)

_HELP = {
    _SPACE: "_ is a space. é gives the last letter its next accent.",
    _CASE: "Aa changes the last letter's case. # has the digits.",
}

# Each letter and its accented forms. MicroPython's own `upper` knows only ASCII.
_SMALL = "aáàâäãåæāăą cçćč dďđð eéèêëēėęě gğģ iíìîïīįı kķ lłļľ nñńňņ oóòôöõøőœ rř sśšşșß tťțþ uúùûüūůűų yýÿ zźżž"  # noqa: RUF001, E501
_CAPITAL = "AÁÀÂÄÃÅÆĀĂĄ CÇĆČ DĎĐÐ EÉÈÊËĒĖĘĚ GĞĢ IÍÌÎÏĪĮİ KĶ LŁĻĽ NÑŃŇŅ OÓÒÔÖÕØŐŒ RŘ SŚŠŞȘß TŤȚÞ UÚÙÛÜŪŮŰŲ YÝŸ ZŹŻŽ"  # noqa: E501


def name_the_guests(console: Console, first_seat: int = 0) -> Page | Go:
    """One after another, with no menu between them."""
    players = console.scorer.current_game().players
    for who in range(first_seat, len(players)):
        if is_placeholder(players[who].name):
            return NameMenu(console, who, bound(name_the_guests, console, who + 1))
    return go_home()


def change_name(console: Console, who: int) -> Page:
    """A name's options and series are its bearer's, so it asks who is to bear the new one."""
    game = console.scorer.current_game()
    name = game.players[who].name
    if is_placeholder(name) or game.rules.played_with == TALLY:
        return NameMenu(console, who)

    def choose(is_substitute: bool) -> Go:
        return Go(back=1, then=lambda: NameMenu(console, who, is_substitute=is_substitute))

    def items() -> list[Item]:
        help = "They keep their handicap, no-tap and scores."
        same = Item("The same person", bound(choose, False), help)
        if not turns.is_replaceable(game, who):
            help = "Not on this card. Drop %s out, and add a player." % name
            return [same, Item("A substitute", None, help, "no")]
        help = "Starts from nothing, on their own options. %s leaves." % name
        return [same, Item("A substitute", bound(choose, True), help)]

    return Menu("Still %s, or a substitute?" % brief(name, game), items)


class NameMenu(Menu):
    """For the player in seat `who` or, if that is None, for a newcomer."""

    def __init__(
        self,
        console: Console,
        who: int | None,
        then: "Action | None" = None,
        is_substitute: bool = False,
    ) -> None:
        self._is_substitute = is_substitute
        self._console = console
        self._game = game = console.scorer.current_game()
        self._who = who
        self._then = then
        self._number = (len(game.players) if who is None else who) + 1
        self._records = console.records()
        regulars = self._records.regulars()
        self._regular_count = len(regulars)
        self._recent = [
            each.name for _, each in zip(range(_RECENT_REGULARS), regulars.without_results())
        ]
        super().__init__("Who is player %d?" % self._number, self._all_items)

    def _all_items(self) -> list[Item]:
        help = "Becomes a regular." if self._game.rules.keeps_records else ""
        if help and self._regular_count >= MAX_REGULARS:
            help = "The list of regulars is full, so they may have to play as a guest."
        guest = "Player %d" % self._number
        items = [
            Item("A new name", self._spell, help),
            Item("Guest", bound(self._take, guest), "Keeps no records.", guest),
        ]
        old_name = "" if self._who is None else self._game.players[self._who].name
        if old_name and not (self._is_substitute or is_placeholder(old_name) or old_name in SIDES):
            items.insert(0, Item("Mend the spelling", bound(self._spell, old_name), "", old_name))
        if self._regular_count > _RECENT_REGULARS:
            help = "In the order of the alphabet. Those who played last are below."
            items.append(Item("All regulars", self._list_all, help, str(self._regular_count)))
        playing = self._others()
        for name in self._recent:
            if key_of(name) not in playing:
                items.append(Item(name, bound(self._take, name)))
        return items

    def _spell(self, old_name: str = "") -> Page:
        title = "Spell player %d's name" % self._number
        return Speller(title, lambda name: self._take(name, pages_open=2), old_name)

    def _list_all(self) -> Page:
        return name_list(self._title, self._records.regulars_names(), self._take)

    def _others(self) -> list[str]:
        seats = enumerate(self._game.players)
        return [key_of(player.name) for seat, player in seats if seat != self._who]

    def _take(self, name: str, pages_open: int = 1) -> Go:
        name = clean_name(name)
        if not is_placeholder(name) and key_of(name) in self._others():
            raise Refused("%s is playing already; add an initial" % name)
        if self._who is not None:
            self._console.rename(self._who, name, self._is_substitute)
            return Go(back=pages_open, then=self._then)
        self._console.join(name)
        team = self._game.players[-1].team
        if not team:
            return Go(pages_open, name + " joins. Choose them to set a handicap.")
        team_name = self._game.team_names[team - 1]
        return Go(pages_open, "%s joins %s. Choose them to change that." % (name, team_name))


class Speller(Page):
    """Three presses a letter: half the alphabet, a group of four, the letter."""

    closes_when = QUIET
    guards_new_labels = False  # They change at every press, and nobody should have to wait.

    def __init__(self, title: str, take: "Callable[[str], object]", name: str = "") -> None:
        self._title = title
        self._take = take
        self._name = name
        self._choices: tuple[str, ...] = ()  # One for each button, or none between letters.

    def keys(self) -> tuple[Key, ...]:
        if self._choices:
            return tuple([self._choice_key(button) for button in range(4)])
        hold = Hold(_DELETE_MS, _DELETE_MS, self._delete)
        delete = Key("Delete", self._delete, hold)
        return (
            delete if self._name else Key("Back", go_back),
            Key("A\u2013P", bound(self._offer, _FIRST_HALF), repeats=True),
            Key("Q\u2013Z", bound(self._offer, _SECOND_HALF), repeats=True),
            Key("Done", lambda: self._take(self._name)),
        )

    def describe(self) -> dict:
        """Each column of keys stands over the button that leads to it."""
        keys = list(self._choices)
        help = "Press the button under the letter."
        if not keys:
            for first, second in zip(_FIRST_HALF, _SECOND_HALF):
                keys += ["", first, second, ""]
        for key in self._choices:
            help = _HELP.get(key, help)
        return {
            "view": "keys",
            "title": self._title,
            "word": self._name,
            "keys": keys,
            "key": None,
            "columns": 4,
            "detail": help,
        }

    def _choice_key(self, button: int) -> Key:
        """The outer buttons are Delete and Done once a letter is typed, so must not repeat then."""
        choice = self._choices[button]
        repeats = " " in choice or button in (1, 2)
        return Key(choice.replace(" ", ""), bound(self._pick, choice), repeats=repeats)

    def _offer(self, choices: tuple[str, ...]) -> None:
        self._choices = choices

    def _delete(self) -> None:
        self._name = self._name[:-1]

    def _pick(self, choice: str) -> None:
        self._choices = ()
        if " " in choice:
            self._offer(tuple(choice.split()))
        elif choice == _DIGITS:
            self._offer(_DIGIT_GROUPS)
        elif choice != _CANCEL:
            self._name = _typed(self._name, choice)


def _typed(name: str, key: str) -> str:
    if key in (_ACCENT, _CASE):
        change = _next_accent if key == _ACCENT else _other_case
        return name and name[:-1] + change(name[-1])
    if len(name) == MAX_NAME_LENGTH:
        raise Refused("a name has %d characters at most" % MAX_NAME_LENGTH)
    if key == _SPACE:
        return name and name.rstrip() + " "
    starts_a_word = name[-1:] in " -'."
    return name + (key if starts_a_word else key.lower())


def _next_accent(letter: str) -> str:
    for family in _SMALL.split() + _CAPITAL.split():
        if letter in family:
            return family[(family.find(letter) + 1) % len(family)]
    return letter


def _other_case(letter: str) -> str:
    for these, those in ((_SMALL, _CAPITAL), (_CAPITAL, _SMALL)):
        if letter in these:
            return those[these.find(letter)]
    return letter.upper() if letter.islower() else letter.lower()
