"""The home screen of a game at the pins: the glance view, or the card."""

from scorekeeper.console import advice
from scorekeeper.console.console import Console
from scorekeeper.games.game import Game
from scorekeeper.scoring.shot import leave_of
from scorekeeper.scoring.splits import split_name
from scorekeeper.screens.cards import describe_card, frames_of, latest_place
from scorekeeper.screens.commentary import NEXT_PLAYER_SEEN, SHOT_IS_OLD, SHOWING_COUNT, Commentary
from scorekeeper.screens.description import COUNT, GO, NEWS, STOP, speed_text
from scorekeeper.screens.home import (
    AUTOMATIC_VIEW,
    CARD_VIEW,
    Choices,
    fix_key,
    undo_key,
    with_advice,
)
from scorekeeper.screens.page import Key, Page
from scorekeeper.screens.short_names import IN_BIG_LETTERS, brief, told_apart

_WORDS_FOR_MARKS = {"-": "Miss", "F": "Foul"}


class PlayScreen(Page):
    def __init__(self, console: Console, commentary: Commentary, choices: Choices) -> None:
        self._console = console
        self._scorer = scorer = console.scorer
        self._commentary = commentary
        self._choices = choices
        self._keys = (Key("Miss", scorer.miss), undo_key(console), fix_key(scorer))

    def keys(self) -> tuple[Key, ...]:
        return self._keys

    def describe(self) -> dict:
        game = self._scorer.current_game()
        who, index = self._place_on_show(game)
        screen = self._glance(game, who, index)
        if cheer := self._commentary.cheer():
            screen["word"] = cheer
            screen["sparkle"] = 0  # The front makes it twinkle in time with the tune.
        elif self._wants_card(screen["wanted"]):
            title = "%s · %s" % (screen["word"], screen["title"])
            card = describe_card(game, title, who, screen["detail"])
            return self._with_speed(with_advice(card, self._console))
        with_advice(screen, self._console)
        cell = screen["frames"][index]
        if cell.marks and cell.circled & (1 << (len(cell.marks) - 1)):
            screen["detail"] = split_name(leave_of(game.shots(who, index)[-1]) or 0) or "Split"
            screen["code"] = ""  # The split's name needs its room.
        return self._with_speed(screen)

    def _with_speed(self, screen: dict) -> dict:
        """For a few seconds after a shot that the gate has timed."""
        commentary, speed = self._commentary, self._scorer.deck.speed
        if speed and (commentary.is_behind() or commentary.since_shot.stage < SHOT_IS_OLD):
            which = "" if self._shows_count() else "last "
            screen["detail"] += " · " + which + speed_text(speed)
            screen["code"] = ""
        return screen

    def _shows_count(self) -> bool:
        commentary = self._commentary
        return commentary.is_behind() or commentary.since_shot.stage == SHOWING_COUNT

    def _place_on_show(self, game: Game) -> tuple[int, int]:
        """The change of turn waits until the count is sure, and has been seen."""
        if self._commentary.is_behind() and self._scorer.place:
            return self._scorer.place
        if game.turn and not self._shows_count():
            return game.turn
        return latest_place(game)

    def _wants_card(self, wanted_pins: int) -> bool:
        """It comes up while the pins are being set: nobody is shooting, and all want to see it."""
        if self._choices.view != AUTOMATIC_VIEW:
            return self._choices.view == CARD_VIEW
        has_been_told = self._commentary.since_shot.stage >= NEXT_PLAYER_SEEN
        return bool(wanted_pins) and has_been_told and not advice.hint(self._scorer)

    def _glance(self, game: Game, who: int, index: int) -> dict:
        deck, status = self._scorer.deck, advice.status(self._scorer)
        frame = game.read(who, index)
        pins, wanted = deck.settle.closed, 0
        detail = "Frame %d, shot %d" % (index + 1, len(frame.rolls) + 1)
        if frame.rolls and self._shows_count():
            word, mood = _WORDS_FOR_MARKS.get(frame.marks[-1], str(frame.rolls[-1])), COUNT
            detail = "Frame %d, shot %d" % (index + 1, len(frame.rolls))
            if game.turn and game.turn[0] != who and not self._commentary.is_behind():
                detail = "Next: " + brief(game.players[game.turn[0]].name, game)  # Miss is theirs.
        elif status == "rack":
            word, mood = "Set up", NEWS
            wanted = advice.wanted_pins(self._scorer)
        elif status == "ready":
            word, mood = "Shoot", GO
            pins = frame.standing or pins
        else:
            word, mood = "Wait", STOP
        return {
            "view": "glance",
            "title": told_apart(game.players[who].name, game, IN_BIG_LETTERS),
            "detail": detail,
            "word": word,
            "mood": mood,
            "pins": pins,
            "wanted": wanted,
            "frames": frames_of(game, who),
        }
