"""Follows the game as the room should hear of it: a count is announced only once it is sure."""

from scorekeeper.console.scorer import Scorer
from scorekeeper.games.game import Game
from scorekeeper.games.rules import DICE
from scorekeeper.screens.cards import latest_place
from scorekeeper.screens.page import Go
from scorekeeper.screens.signals import ATTENTION, CHEERS, COUNTED, WON
from scorekeeper.screens.timers import Timer

# The stages of `since_shot`: at once, and after 2.5, 4.5 and 8 s.
SHOWING_COUNT = 0
COUNT_SEEN = 1
NEXT_PLAYER_SEEN = 2
SHOT_IS_OLD = 3


class Commentary:
    def __init__(self, scorer: Scorer) -> None:
        self.since_shot = Timer(2500, 4500, 8000)
        self._scorer = scorer
        self._cheer = ""
        # These are as last announced.
        self._card_changes = scorer.card_changes
        self._counts_overturned = scorer.counts_overturned
        self._shot_count = _shot_count(scorer.game)
        self._latest = _latest_frame(scorer.game)
        self._game = scorer.game

    def cheer(self) -> str:
        """Such as "Strike!", for as long as its count is on show."""
        return self._cheer if self.since_shot.stage == SHOWING_COUNT else ""

    def is_behind(self) -> bool:
        """Whether the card has a change that has not been announced."""
        return self._scorer.card_changes != self._card_changes

    def has_shown_last_shot(self) -> bool:
        """Dice take a little longer to read than a count."""
        has_dice = self._scorer.current_game().rules.played_with == DICE
        enough = NEXT_PLAYER_SEEN if has_dice else COUNT_SEEN
        return self.since_shot.stage >= enough and not self.is_behind()

    def announce(self, now_ms: int) -> Go:
        """Catch up with the card. Returns what to say and play."""
        scorer, game = self._scorer, self._scorer.game
        shot_count, latest = _shot_count(game), _latest_frame(game)
        news = Go()
        if scorer.counts_overturned != self._counts_overturned:
            news = Go(say=self._what_was_revised(game), tune=ATTENTION)
        if latest != self._latest:
            self._cheer = ""
            self.since_shot.start(now_ms)
        if shot_count < self._shot_count or game is not self._game:
            self.since_shot.stop()  # An undo has no count to show, and nor has another game.
        elif game and shot_count > self._shot_count:
            self._cheer = _cheer_for(game)
            news.tune = CHEERS.get(self._cheer, COUNTED if game.turn else WON)
        self._card_changes = scorer.card_changes
        self._counts_overturned = scorer.counts_overturned
        self._game, self._shot_count, self._latest = game, shot_count, latest
        return news

    def _what_was_revised(self, game: Game | None) -> str:
        if game and self._latest:
            (who, index), shots = self._latest
            old = " ".join(game.read(who, index, shots).marks)
            new = " ".join(game.read(who, index).marks)
            if old != new:
                return "%s: %s is now %s" % (game.players[who].name, old, new or "no shot")
        return "A count was revised"


def _shot_count(game: Game | None) -> int:
    return sum([sum(map(len, player.frames)) for player in game.players]) if game else 0


def _latest_frame(game: Game | None) -> tuple | None:
    """The place of the frame that holds the latest shot, and its shots."""
    place = game and game.latest_place()
    return (place, game.shots(*place)) if game and place else None


def _cheer_for(game: Game) -> str:
    if game.rules.lowest_wins:
        return ""
    who, index = latest_place(game)
    card = game.card(who)
    marks = "".join(card.marks[: index + 1])  # Not a strike that has been given after it.
    strikes_in_a_row = len(marks) - len(marks.rstrip("X"))
    if not strikes_in_a_row:
        return "Spare!" if marks.endswith("/") else ""
    if card.finished and strikes_in_a_row == len(marks):
        return "Perfect!"
    return "Strike!" if strikes_in_a_row % 3 else "Turkey!"
