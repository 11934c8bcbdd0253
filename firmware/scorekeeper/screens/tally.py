"""A game that is kept in rounds for two sides: its home screen, and correcting a round."""

from scorekeeper import const
from scorekeeper.console.console import Console
from scorekeeper.console.scorer import Scorer
from scorekeeper.games import tally
from scorekeeper.games.game import Game
from scorekeeper.screens.description import Side
from scorekeeper.screens.home import undo_key
from scorekeeper.screens.menus.widgets import Dial, Item, Menu
from scorekeeper.screens.page import ALL_PAGES, NO_KEY, Go, Hold, Key, Page, bound, go_back, go_home
from scorekeeper.screens.short_names import IN_BIG_LETTERS, brief, told_apart

_COUNT_UP_MS = const(600)
_NO_SCORE_MS = const(1200)
_MOST_ON_A_BUTTON = const(3)
_MOST_IN_A_ROUND = const(20)
_MOST_ROUNDS_LISTED = const(60)  # More than any real game has, and all that the heap allows.


class TallyScreen(Page):
    def __init__(self, console: Console) -> None:
        self._console = console

    def keys(self) -> tuple[Key, ...]:
        scorer = self._console.scorer
        game = scorer.current_game()
        nobody = Hold(_NO_SCORE_MS, 0, bound(no_score, scorer))
        left, right = [
            Key(label, bound(PointsPage, scorer, who), nobody) if game.turn else NO_KEY
            for who, label in enumerate(_side_names(game))
        ]
        return left, undo_key(self._console), right

    def describe(self) -> dict:
        game = self._console.scorer.current_game()
        detail = "First to %d" % game.target
        if game.turn:
            detail += " · Round %d: who scored?" % (game.turn[1] + 1)
            detail += "\nIf nobody did, hold either name"
        screen = describe_tally(game, detail)
        screen["code"] = self._console.access_code or ""
        return screen


class PointsPage(Page):
    """The second press of a round."""

    closes_on_shot = True
    guards_new_labels = False

    def __init__(self, scorer: Scorer, who: int) -> None:
        self._scorer = scorer
        self._game = scorer.current_game()
        self._who = who
        self._card_changes = scorer.card_changes
        self._points = 0

    def keys(self) -> tuple[Key, ...]:
        keys = [Key(str(points), bound(self._score, points)) for points in (1, 2)]
        count_up = Hold(_COUNT_UP_MS, _COUNT_UP_MS, self._one_more)
        most = Key("3+", bound(self._score, _MOST_ON_A_BUTTON), count_up)
        return tuple([Key("Back", go_back)] + keys + [most])

    def describe(self) -> dict:
        name = brief(self._game.players[self._who].name, self._game)
        detail = "How many for %s?\nHold 3+ to count further." % name
        return describe_tally(self._game, detail, self._who)

    def _score(self, points: int) -> Go:
        self._scorer.amend(tally.score_round, self._who, points)
        self._points = points
        self._card_changes = self._scorer.card_changes
        return go_home("%s scores %d" % (self._game.players[self._who].name, points))

    def _one_more(self) -> Go | None:
        is_still_latest = self._points and self._scorer.card_changes == self._card_changes
        if not is_still_latest or self._points == _MOST_IN_A_ROUND:
            return None
        self._scorer.undo()
        return self._score(self._points + 1)


def describe_tally(game: Game, detail: str, scoring: int | None = None) -> dict:
    hammer = tally.hammer(game)
    sides = [
        Side(name, game.card(who).total, who == hammer, who == scoring)
        for who, name in enumerate(_side_names(game))
    ]
    return {"view": "tally", "sides": sides, "detail": detail, "code": ""}


def _side_names(game: Game) -> list[str]:
    return [told_apart(side.name, game, IN_BIG_LETTERS) for side in game.players]


def no_score(scorer: Scorer) -> Go:
    scorer.amend(tally.score_round, None, 0)
    return go_home("No score: the hammer changes")


def rounds_menu(scorer: Scorer) -> Page:
    game = scorer.current_game()

    def items() -> list[Item]:
        rounds, played = [], len(game.players[0].frames)
        for index in range(max(0, played - _MOST_ROUNDS_LISTED), played):
            who, points = _scorer_of(game, index)
            score = "%d to %s" % (points, game.players[who].name) if points else "no score"
            correct = bound(_round_menu, scorer, index)
            rounds.append(Item("Round %d" % (index + 1), correct, "OK corrects it.", score))
        return rounds or [Item("No rounds yet")]

    return Menu("Rounds", items, chosen=tally.MAX_ROUNDS)


def _scorer_of(game: Game, index: int) -> tuple[int, int]:
    """The side that scored in this round, and its points."""
    one, two = sum(game.shots(0, index)), sum(game.shots(1, index))
    return (1, two) if two else (0, one)


def _round_menu(scorer: Scorer, index: int) -> Page:
    game = scorer.current_game()
    old_side, old_points = _scorer_of(game, index)

    def correct(who: int, points: int) -> Go:
        scorer.amend(tally.fix_round, who, index, (points,))
        return Go(ALL_PAGES, "Round %d corrected" % (index + 1))

    def dial(who: int) -> Page:
        title = "Points for " + game.players[who].name
        values = range(1, _MOST_IN_A_ROUND + 1)
        return Dial(title, values, old_points or 1, lambda points: correct(who, points))

    items = [Item(side.name, bound(dial, who)) for who, side in enumerate(game.players)]
    items.append(Item("Nobody", bound(correct, old_side, 0)))
    return Menu("Who scored in round %d?" % (index + 1), lambda: items, chosen=old_side)
