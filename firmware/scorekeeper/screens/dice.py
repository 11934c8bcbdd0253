"""A dice game's screens: the console's own rolls and what they fell, and keying in real dice."""

from scorekeeper.console.console import Console
from scorekeeper.games import dice_play
from scorekeeper.games.corrections import latest_pins
from scorekeeper.games.game import Game
from scorekeeper.scoring.pins import ALL_PINS, mask_of
from scorekeeper.screens.cards import describe_card, frames_of, latest_place
from scorekeeper.screens.commentary import NEXT_PLAYER_SEEN, Commentary
from scorekeeper.screens.description import counted
from scorekeeper.screens.home import CARD_VIEW, Choices, fix_key, undo_key, with_advice
from scorekeeper.screens.menus.widgets import Chooser
from scorekeeper.screens.page import NO_KEY, Go, Key, Page, bound, go_home
from scorekeeper.screens.timers import DESERTED

_DONE = "Done"
_KEY_NAMES = {"b": "Blank", "p": "Pin", "x": "X"}


class DiceScreen(Page):
    def __init__(self, console: Console, commentary: Commentary, choices: Choices) -> None:
        self._console = console
        self._commentary = commentary
        self._choices = choices

    def keys(self) -> tuple[Key, ...]:
        console, game = self._console, self._console.scorer.current_game()
        if "add" in dice_play.describe(game)["actions"]:
            add = Key("Add die", bound(console.scorer.amend, dice_play.add))
            return add, undo_key(console), Key("Stop", bound(console.scorer.amend, dice_play.stop))
        roll = Key("Roll", console.throw_dice) if game.turn else NO_KEY
        return roll, undo_key(console), fix_key(console.scorer)

    def describe(self) -> dict:
        console, game = self._console, self._console.scorer.current_game()
        throw = dice_play.describe(game)
        up, index = game.turn or latest_place(game)
        name_up = game.players[up].name
        was_seen = self._commentary.since_shot.stage >= NEXT_PLAYER_SEEN and not throw["open"]
        if was_seen and self._choices.view == CARD_VIEW:
            return with_advice(describe_card(game, name_up + " to roll", up), console)
        faces = throw["faces"]
        who = throw["player"] - 1 if faces else up
        if was_seen and (who != up or not game.shots(up, index)):
            who, faces = up, []  # A frame's last dice give way to the next rack.
        screen = {
            "view": "dice",
            "title": game.players[who].name,
            "detail": "Frame %d" % (index + 1) if who == up else "Next: " + name_up,
            "frames": frames_of(game, who),
            "dice": faces,
            "green": throw["green"],
            "word": "Roll",
            "lines": [],
            "code": console.access_code or "",
        }
        if game.rules.dice.FACES.isdigit():  # Such dice fell pins by their numbers.
            standing = game.read(up, index).standing
            screen["pins"] = ALL_PINS if standing is None else standing
            screen["wanted"] = 0
        if faces:
            _add_throw(screen, game, throw)
            screen["word"] = self._commentary.cheer() or screen["word"]
        return screen


def _add_throw(screen: dict, game: Game, throw: dict) -> None:
    screen["word"] = counted(throw["count"], "pin") + (" so far" if throw["open"] else "")
    sums = [
        "%d=%s" % (each["pin"], "+".join(map(str, each["dice"])))
        for each in throw["sums"]
        if len(each["dice"]) > 1
    ]
    screen["lines"] = [text for text in (throw["note"], ", ".join(sums)) if text]
    if "pins" in screen:
        screen["wanted"] = mask_of(throw["felled"])
        standing = screen["pins"] if throw["open"] else latest_pins(game)[1] or 0
        screen["pins"] = standing & ~screen["wanted"]


class DiceKeys(Chooser):
    """Stays open from shot to shot, and shows each result until the next key."""

    closes_when = DESERTED

    def __init__(self, console: Console, commentary: Commentary, choices: Choices) -> None:
        self._console = console
        self._scorer = console.scorer
        self._since_shot = commentary.since_shot
        self._result = DiceScreen(console, commentary, choices)
        self._card_changes = console.scorer.card_changes
        self._keyed: list[str] = []
        self._at = 0
        self._has_just_scored = False

    def describe(self) -> dict:
        if self._shows_result():
            return self._result.describe()
        game = self._scorer.current_game()
        who, index = game.next_place()
        keys = [_KEY_NAMES.get(face, face) for face in self._choices()]
        numbers = (index + 1, len(game.shots(who, index)) + 1, len(self._keyed) + 1)
        return {
            "view": "keys",
            "title": game.players[who].name,
            "detail": "Frame %d, shot %d: what does die %d show?" % numbers,
            "dice": self._keyed[:],
            "keys": keys,
            "key": self._at % len(keys),
            "columns": 3 if len(keys) == 6 else 4,
        }

    def refresh(self) -> Go | None:
        if self._scorer.card_changes != self._card_changes:
            self._card_changes = self._scorer.card_changes
            self._keyed = []  # They were for another shot.
        return None if self._scorer.current_game().turn else go_home()

    def back(self) -> Go | None:
        if not self._keyed:
            return go_home()
        self._keyed.pop()
        return None

    def subject(self) -> int:
        return self._scorer.card_changes

    def move(self, step: int) -> None:
        self._at += step
        self._has_just_scored = False

    def choose(self) -> None:
        self._has_just_scored = False
        choices = self._choices()
        self._at %= len(choices)
        face = choices[self._at]
        if face != _DONE:
            self._keyed.append(face)
        if face == _DONE or self._choices() == [_DONE]:
            keyed, self._keyed, self._at = self._keyed, [], 0
            self._console.scorer.amend(dice_play.key_in, keyed)
            self._has_just_scored = True

    def _shows_result(self) -> bool:
        return self._has_just_scored and self._since_shot.stage < NEXT_PLAYER_SEEN

    def _choices(self) -> list[str]:
        """With no face left to give, Done is offered anyway, and scoring says what is wrong."""
        faces, may_end = dice_play.next_faces(self._scorer.current_game(), self._keyed)
        return list(faces) + ([_DONE] if may_end or not faces else [])
