"""The home screens between games: the start, the game that was left, and the last one's result."""

from scorekeeper import const
from scorekeeper.console.console import Console
from scorekeeper.games import GAMES, NO_PINS_GAME, TABLE_GAME
from scorekeeper.games.results import Result, at_stake, record_text, result_of
from scorekeeper.games.rules import MAX_PLAYERS, PINS, TALLY
from scorekeeper.screens import tally
from scorekeeper.screens.cards import CARD_ROWS, describe_card, frames_of, summary
from scorekeeper.screens.commentary import SHOT_IS_OLD, Commentary
from scorekeeper.screens.description import Rank, counted
from scorekeeper.screens.home import (
    Choices,
    asking_first,
    fix_key,
    next_party_key,
    rematch,
    start_for_guests,
    undo_key,
    waiting_party,
    with_advice,
)
from scorekeeper.screens.menus import records
from scorekeeper.screens.page import NO_KEY, Key, Page, bound
from scorekeeper.screens.short_names import IN_A_HEADLINE, brief, told_apart, with_brief_names
from scorekeeper.screens.timers import MENU_FORGOTTEN, QUIET, Idle

_SMALL_PRINT_LENGTH = const(47)


def can_continue(console: Console) -> bool:
    game = console.scorer.game
    return bool(game and game.turn) or bool(at_stake(game))


class _Lobby(Page):
    def __init__(self, console: Console, idle: Idle, choices: Choices) -> None:
        self._console = console
        self._idle = idle
        self._choices = choices

    def _start_key(self, label: str, kind: str) -> Key:
        start = bound(start_for_guests, self._console, self._choices, kind)
        return Key(label, lambda: asking_first(self._console, start, from_third_button=True))

    def _players_key(self) -> Key:
        def one_more() -> None:
            self._choices.guests = self._choices.guests % MAX_PLAYERS + 1

        return Key("Players", one_more, repeats=True)


class StartScreen(_Lobby):
    _best: records.IdleTable | None = None

    def keys(self) -> tuple[Key, ...]:
        if waiting_party(self._console):
            return next_party_key(self._console), NO_KEY, NO_KEY
        start = self._start_key("Start", TABLE_GAME)
        if self._pins_are_away():
            other_game = self._start_key(dict(GAMES)[NO_PINS_GAME], NO_PINS_GAME)
            return start, self._players_key(), other_game
        fewer, more = bound(self._add_guests, -1), bound(self._add_guests, 1)
        return start, Key("Fewer", fewer, repeats=True), Key("More", more, repeats=True)

    def describe(self) -> dict:
        console, scorer = self._console, self._console.scorer
        if names := waiting_party(console):
            return self._describe_party(names)
        players = counted(self._choices.guests, "player")
        if best := self._describe_high_scores("Start: %s." % players):
            return best
        screen = {
            "view": "lobby",
            "title": dict(GAMES)[TABLE_GAME],
            "word": players,
            "detail": "Press Start",
            "pins": scorer.deck.settle.closed,
            "wanted": 0,
            "lines": console.notices[-1:],
        }
        if self._pins_are_away():
            screen["detail"] = "The pins are away"
            advice = "For ordinary shuffleboard, press %s." % dict(GAMES)[NO_PINS_GAME]
            screen["lines"] = screen["lines"] or [advice]
        elif scorer.practice:
            screen["detail"] = "Practice: " + " then ".join(map(str, scorer.practice))
        return with_advice(screen, console)

    def _describe_party(self, names: list[str]) -> dict:
        detail = "Press Next. Not here? Use Menu, New game."
        if code := self._console.access_code:
            detail += "\nPhone code " + code
        seats = [Rank(str(seat + 1), name, "") for seat, name in enumerate(names)]
        title = "Next on the table"
        return {"view": "table", "title": title, "detail": detail, "items": seats, "gold": ()}

    def _describe_high_scores(self, advice: str) -> dict | None:
        if self._idle.stage < QUIET or self._pins_are_away():
            self._best = None
            return None
        self._best = self._best or records.IdleTable(self._console, TABLE_GAME)
        return self._best.describe(advice)

    def _pins_are_away(self) -> bool:
        """No pin stands, and not because a practice shot has just felled them."""
        scorer = self._console.scorer
        if not self._console.deck_is_away():
            return False
        is_unplugged = bool(scorer.deck.health.unplugged)
        return is_unplugged or not scorer.practice or self._idle.stage >= MENU_FORGOTTEN

    def _add_guests(self, count: int) -> None:
        self._choices.guests = max(1, min(self._choices.guests + count, MAX_PLAYERS))


class ContinueScreen(_Lobby):
    """For an unfinished game or series whose players may have gone."""

    def keys(self) -> tuple[Key, ...]:
        resume = Key("Continue", self._idle.resume_game)
        if waiting_party(self._console):
            return resume, NO_KEY, next_party_key(self._console)
        kind = NO_PINS_GAME if self._was_without_pins() else TABLE_GAME
        return resume, self._players_key(), self._start_key("New", kind)

    def _was_without_pins(self) -> bool:
        game = self._console.scorer.current_game()
        return game.rules.played_with == TALLY and self._console.deck_is_away()

    def describe(self) -> dict:
        game = self._console.scorer.current_game()
        title = "Continue this game?" if game.turn else "Continue this series?"
        if names := waiting_party(self._console):
            detail = "Or press Next for " + ", ".join(names)
        else:
            detail = "Or press New to start one for " + counted(self._choices.guests, "player")
        if game.rules.played_with == TALLY:
            screen = tally.describe_tally(game, title + "\n" + detail)
        else:
            screen = describe_card(game, title, game.turn[0] if game.turn else 0)
            screen["detail"] = detail
        screen["code"] = self._console.access_code or ""
        return screen


class ResultScreen(Page):
    """First the winner and the order, then the card. A fault gets no banner, to cover either."""

    def __init__(self, console: Console, commentary: Commentary, idle: Idle) -> None:
        self._console = console
        self._since_shot = commentary.since_shot
        self._idle = idle
        self._best: records.IdleTable | None = None

    def keys(self) -> tuple[Key, ...]:
        console, scorer = self._console, self._console.scorer
        played_with = scorer.current_game().rules.played_with
        if self._since_shot.stage < SHOT_IS_OLD:
            # A Miss that is pressed late for the last shot must not start another game.
            first = Key("Miss", scorer.miss) if played_with == PINS else NO_KEY
        elif self._next_party():
            first = next_party_key(console)
        else:
            first = Key("Rematch", bound(rematch, console))
        if played_with == TALLY:
            return first, undo_key(console), Key("Fix", lambda: tally.rounds_menu(scorer))
        return first, undo_key(console), fix_key(scorer)

    def describe(self) -> dict:
        console, game = self._console, self._console.scorer.current_game()
        result = result_of(game)
        assert result
        if best := self._describe_high_scores():
            return best
        # One player's frames fit under the verdict, and five or more stay as a list.
        fits_the_card = 1 < len(game.players) <= CARD_ROWS and game.rules.played_with != TALLY
        is_asking = console.scorer.open_question()  # Its banner would cover the card's title.
        if fits_the_card and self._since_shot.stage >= SHOT_IS_OLD and not is_asking:
            return self._describe_card(result)
        return self._describe_winner(result)

    def _describe_card(self, result: Result) -> dict:
        game = self._console.scorer.current_game()
        who = brief(result.who, game)
        screen = describe_card(game, "%s %s" % (who, result.verdict), 0)
        notes = (self._invitation(), screen["detail"], self._briefly(result.detail), self._fault())
        screen["detail"], screen["gold"] = _as_many_as_fit(*notes), result.winners
        screen["code"] = self._console.access_code or ""
        return screen

    def _describe_winner(self, result: Result) -> dict:
        console, game = self._console, self._console.scorer.current_game()
        record = self._briefly(record_text(game, console.record_holders()) or "")
        code = console.access_code and "Phone code " + console.access_code
        # If the two do not fit together, a record has its moment and then the series has the line.
        is_old = self._since_shot.stage >= SHOT_IS_OLD
        detail = self._briefly(result.detail)
        if game.players[0].team and (is_old or not detail):
            detail = summary(game)  # The order below has no line for a team.
        first, second = (detail, record) if is_old else (record, detail)
        notes = (self._invitation(), first, second, self._fault(), code)
        screen = {
            "view": "table",
            "word": told_apart(result.who, game, IN_A_HEADLINE),
            "title": result.verdict,
            "detail": _as_many_as_fit(*notes),
            "items": [],
        }
        if len(game.players) == 1:
            screen["frames"] = frames_of(game, 0)
        else:
            screen["gold"] = []
            for line, row in enumerate(result.standings):
                name = told_apart(row.name, game)
                screen["items"].append(Rank(str(row.rank or ""), name, str(row.score)))
                if row.who in result.winners:
                    screen["gold"].append(line)
        return screen

    def _briefly(self, text: str) -> str:
        if len(text) < _SMALL_PRINT_LENGTH:
            return text
        return with_brief_names(text, self._console.scorer.current_game())

    def _describe_high_scores(self) -> dict | None:
        game = self._console.scorer.current_game()
        if self._idle.stage < QUIET or self._next_party() or at_stake(self._console.scorer.game):
            self._best = None
            return None
        self._best = self._best or records.IdleTable(self._console, game.kind)
        return self._best.describe("")

    def _next_party(self) -> list[str]:
        """The table is not free in the middle of a series."""
        return [] if at_stake(self._console.scorer.game) else waiting_party(self._console)

    def _invitation(self) -> str:
        if self._since_shot.stage >= SHOT_IS_OLD and (names := self._next_party()):
            return "Next: " + ", ".join(names)
        return ""

    def _fault(self) -> str:
        return "A fault: see Menu" if self._console.faults() else ""


def _as_many_as_fit(*parts: str | None) -> str:
    """One line of small print, from parts in their order of importance."""
    line = ""
    for part in parts:
        if part and not line:
            line = part
        elif part and len(line) + len(part) < _SMALL_PRINT_LENGTH:
            line += " · " + part
    return line
