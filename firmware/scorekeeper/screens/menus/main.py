"""The Menu button, and its pages for a new game, the card and help."""

from scorekeeper import VERSION
from scorekeeper.console.console import Console
from scorekeeper.games import GAMES, TABLE_GAME
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.corrections import describe_redo
from scorekeeper.games.game import Game
from scorekeeper.games.names import is_placeholder
from scorekeeper.games.results import has_names
from scorekeeper.games.rules import DICE, PINS, TALLY
from scorekeeper.games.turns import who_stays
from scorekeeper.screens import dice, tally
from scorekeeper.screens.cards import CARD_ROWS, describe_card
from scorekeeper.screens.commentary import Commentary
from scorekeeper.screens.home import (
    AUTOMATIC_VIEW,
    BIG_VIEW,
    CARD_VIEW,
    Choices,
    asking_first,
    end_game,
    rematch,
    start_for_guests,
    with_advice,
)
from scorekeeper.screens.menus import naming, players, records
from scorekeeper.screens.menus.widgets import Chooser, Dial, Item, Menu, Reader, after
from scorekeeper.screens.page import ALL_PAGES, Go, bound, go_home
from scorekeeper.screens.timers import QUIET, Idle

_HELP = {
    PINS: (
        "Clear fallen pins between shots, and set all ten up after each frame. The console keeps "
        "the score.",
        "Only a pin that is knocked right over counts. If one slides and stays up, put it back on "
        "its spot. After a frame's last shot, also press Fix, or the button by the pins.",
        "Press Miss when a shot moves no pin. Undo takes back the last shot or correction. Fix has "
        "everything else.",
        "The lamps by the pins: amber wants a pin, green is ready, red is wait.",
    ),
    DICE: ("Roll throws the console's dice. To roll your own, choose Menu, Key in real dice.",),
    TALLY: (
        "After each round, press the side that scored, and then its points. If nobody scored, "
        "press Menu and OK. The side with the hammer has the last weight.",
    ),
}
_VERSION = "This console has version %s." % VERSION


class MainMenu(Menu):
    def __init__(
        self, console: Console, commentary: Commentary, idle: Idle, choices: Choices
    ) -> None:
        super().__init__("Menu", self._all_items)
        self._console = console
        self._commentary = commentary
        self._idle = idle
        self._choices = choices

    def _all_items(self) -> list[Item]:
        console, choices, game = self._console, self._choices, self._console.scorer.game
        items = []
        if game:
            items += self._items_for_game_on(game) if game.turn else self._items_for_game_over(game)
        if undone := describe_redo(game):
            redo = Item("Redo " + undone, bound(self._redo, undone), "Takes the last Undo back.")
            keeps_top_line = game and game.turn and game.rules.played_with == TALLY  # No score.
            items.insert(1 if keeps_top_line else 0, redo)
        help = "Choose the game and the players."
        items.append(Item("New game", lambda: NewGame(console, choices), help))
        if game:
            help = "Back to the start screen."
            items.append(Item("End this game", lambda: end_game(console), help))
        if game and game.rules.played_with != TALLY:
            items.append(Item("View", self._next_view, "What stays on show in play.", choices.view))
        help = "The best games, and the regulars' records."
        items.append(Item("High scores", lambda: records.tables_menu(console), help))
        if faults := [text for _, text in console.faults()] + console.notices:
            read = bound(Reader, "Fault", faults)
            items.append(Item("Faults", read, faults[0], str(len(faults))))
        return items + [Item("Help", lambda: _help_pages(game), "How to play.")]

    def _items_for_game_on(self, game: Game) -> list[Item]:
        console, items = self._console, []
        if game.rules.played_with == TALLY:
            help = "For a round in which neither side scored."
            items.append(Item("No score", lambda: tally.no_score(console.scorer), help))
        if game.latest_place():
            items.append(self._card_item(game))
        else:
            if any(is_placeholder(player.name) for player in game.players):
                help = "Name each guest in turn, so that their scores are kept."
                items.append(Item("Enter names", lambda: naming.name_the_guests(console), help))
            help = "Regulars, and the house options."
            items.append(Item("Names and options", lambda: players.setup_menu(console), help))
        if game.rules.played_with == DICE:
            items.append(Item("Key in real dice", self._key_in_dice, "For when you roll your own."))
        if game.rules.played_with == TALLY:
            return items + [self._players_item("Change a side's name.")]
        return items + [self._players_item("Join, skip a turn, drop out, change a name.")]

    def _items_for_game_over(self, game: Game) -> list[Item]:
        items = [self._card_item(game)]
        if self._idle.players_have_left:
            help = "To correct it, or replay it."
            return items + [Item("Back to the last game", self._resume, help)]
        help = "The same players and options."
        again = Item("Rematch", lambda: rematch(self._console), help)
        help = "A guest who takes a name now keeps this game."
        if game.has_games_to_come():
            help = "Leave the series, or change a name."
        return items + [again, self._players_item(help)]

    def _card_item(self, game: Game) -> Item:
        if game.rules.played_with == TALLY:
            help = "Every round so far."
            return Item("Correct a round", lambda: tally.rounds_menu(self._console.scorer), help)
        return Item("Show the card", bound(CardPage, self._console), "Every player's frames.")

    def _players_item(self, help: str) -> Item:
        return Item("Players", lambda: players.players_menu(self._console), help)

    def _key_in_dice(self) -> object:
        return dice.DiceKeys(self._console, self._commentary, self._choices)

    def _redo(self, undone: str) -> Go:
        self._console.redo()
        return go_home("Redone: " + undone)

    def _resume(self) -> Go:
        self._idle.resume_game()
        return go_home()

    def _next_view(self) -> None:
        self._choices.view = after((AUTOMATIC_VIEW, CARD_VIEW, BIG_VIEW), self._choices.view)


class CardPage(Chooser):
    """The whole card, a page of players at a time."""

    labels = ("Back", "▲", "▼", "Close")
    closes_when = QUIET

    def __init__(self, console: Console) -> None:
        self._console = console
        self._game = game = console.scorer.current_game()
        self._page = game.turn[0] // CARD_ROWS if game.turn else 0

    def describe(self) -> dict:
        pages = self._pages()
        self._page %= pages
        title = "Card, page %d of %d" % (self._page + 1, pages) if pages > 1 else "Card"
        return with_advice(describe_card(self._game, title, self._page * CARD_ROWS), self._console)

    def move(self, step: int) -> None:
        self._page = (self._page + step) % self._pages()

    def _pages(self) -> int:
        return (len(self._game.players) - 1) // CARD_ROWS + 1


def _help_pages(game: Game | None) -> Reader:
    rules = game.rules if game else rules_for(TABLE_GAME)
    rules_in_brief = rules.title + "\n\n" + " ".join(rules.help)
    return Reader("Help", (rules_in_brief,) + _HELP[rules.played_with] + (_VERSION,))


class NewGame(Menu):
    def __init__(self, console: Console, choices: Choices) -> None:
        super().__init__("New game", self._all_items)
        self._console = console
        self._choices = choices
        self._rules = rules_for(TABLE_GAME)

    def _all_items(self) -> list[Item]:
        rules, how_to_play = self._rules, "\n".join(self._rules.help)
        items = [
            Item("Start", bound(asking_first, self._console, self._start), how_to_play),
            Item("Game", self._next_game, how_to_play, rules.title),
        ]
        names = self._party()
        if rules.fewest_players <= len(names) <= rules.most_players:
            start = bound(asking_first, self._console, bound(self._start_for, names))
            items.append(Item("Same players", start, "Start for " + ", ".join(names)))
        if rules.fewest_players < rules.most_players:
            guests = self._choices.guests_for(rules)
            allowed = range(rules.fewest_players, rules.most_players + 1)
            dial = bound(Dial, "Players", allowed, guests, self._seat)
            items.append(Item("Players", dial, "More can join later.", str(guests)))
        set_up = bound(asking_first, self._console, self._start_with_options)
        return items + [Item("Names and options", set_up, "Start, and then set these.")]

    def _party(self) -> list[str]:
        """Those who are still in the latest game, if any of them is there by name."""
        game = self._console.scorer.game
        if not game or not has_names(game):
            return []
        return [game.players[who].name for who in who_stays(game)]

    def _next_game(self) -> None:
        self._rules = rules_for(after([name for name, _ in GAMES], self._rules.name))

    def _seat(self, count: int) -> None:
        self._choices.guests = count

    def _start(self) -> Go:
        return start_for_guests(self._console, self._choices, self._rules.name)

    def _start_for(self, names: list[str]) -> Go:
        self._console.new_game(self._rules.name, names)
        return go_home()

    def _start_with_options(self) -> Go:
        self._start()
        return Go(ALL_PAGES, then=bound(players.setup_menu, self._console))
