"""What the home screens share. One of them is on show whenever no menu is open.

Every way from one game to the next is here, so that none loses work or jumps the queue unasked.
"""

from scorekeeper import const
from scorekeeper.console import advice
from scorekeeper.console.console import Console
from scorekeeper.console.scorer import Scorer
from scorekeeper.games import results
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.rules import TALLY, Rules
from scorekeeper.games.tally import SIDES
from scorekeeper.screens.description import NEWS, STOP, Banner
from scorekeeper.screens.menus import fix, widgets
from scorekeeper.screens.page import Go, Key, go_home, undone
from scorekeeper.screens.short_names import brief

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.screens.page import Action

# What stays on show in play.
AUTOMATIC_VIEW = "automatic"
CARD_VIEW = "card"
BIG_VIEW = "big"


class Choices:
    """What the players have chosen that is not part of a game. None of it is stored."""

    def __init__(self) -> None:
        self.view = AUTOMATIC_VIEW
        self.guests = 2  # How many players the next game is for.

    def guests_for(self, rules: Rules) -> int:
        return max(rules.fewest_players, min(self.guests, rules.most_players))


def undo_key(console: Console) -> Key:
    return Key("Undo", lambda: undone(console.undo()))


def fix_key(scorer: Scorer) -> Key:
    return Key("Fix", lambda: fix.fix_menu(scorer))


def waiting_party(console: Console) -> list[str]:
    """The names that the waiting list has sent, until their game is started."""
    offer = console.offer
    return [player.name for player in offer.game.players] if offer and not offer.taken else []


def with_advice(screen: dict, console: Console) -> dict:
    """Adds the code for phones, and a banner if the deck needs someone's attention."""
    screen["code"] = console.access_code or ""
    if hint := advice.hint(console.scorer):
        screen["banner"] = Banner(hint, NEWS)
    elif faults := console.faults():
        _, text = faults[0]
        more = " More in Menu." if len(faults) > 1 else ""
        screen["banner"] = Banner(text + more, STOP)
    return screen


def asking_first(console: Console, start: "Action", from_third_button: bool = False) -> object:
    """For a game that is not the waiting party's."""
    party = _party_in_words(console)
    if results.at_stake(console.scorer.game):
        return _ask_to_end(console, start, from_third_button, party)
    return _ask_to_go_ahead(party, start) if party else start()


def start_for_guests(console: Console, choices: Choices, kind: str) -> Go:
    rules = rules_for(kind)
    names = ["Player %d" % (seat + 1) for seat in range(choices.guests_for(rules))]
    console.new_game(kind, list(SIDES) if rules.played_with == TALLY else names)
    choices.view = AUTOMATIC_VIEW
    return go_home()


def next_party_key(console: Console) -> Key:
    start, party = _then_home(console.take_offer), waiting_party(console)
    return Key("Next", lambda: _ask_to_end(console, start, from_third_button=True), about=party)


def rematch(console: Console) -> object:
    """Undo brings the last game back. A series that is under way keeps the table."""
    party, start = _party_in_words(console), _then_home(console.rematch)
    if party and not console.scorer.current_game().has_games_to_come():
        return _ask_to_go_ahead(party, start)
    return start()


def end_game(console: Console) -> object:
    return _ask_to_end(console, _then_home(lambda: console.start(None)))


def _ask_to_end(
    console: Console, action: "Action", from_third_button: bool = False, note: str = ""
) -> object:
    warning = results.at_stake(console.scorer.game)
    if not warning:
        return action()
    in_series = console.scorer.current_game().series_length > 1
    title = "End this series?" if in_series else "End this game?"
    text = (warning + " " + note).strip()
    return widgets.Confirm(title, text, "End it", action, from_third_button)


def _ask_to_go_ahead(party: str, start: "Action") -> object:
    return widgets.Confirm("Play ahead of the next party?", party, "Play", start)


def _party_in_words(console: Console) -> str:
    names = waiting_party(console)
    return "Waiting for the table: %s." % ", ".join(map(brief, names)) if names else ""


def _then_home(change: "Action") -> "Action":
    def act() -> Go:
        change()
        return go_home()

    return act
