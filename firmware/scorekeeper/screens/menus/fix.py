"""The Fix button, and the deck's button: what people know better than the switches do."""

from scorekeeper import Refused
from scorekeeper.console.scorer import Scorer
from scorekeeper.games import corrections, results, turns
from scorekeeper.games.corrections import fix_frame, may_stay_open
from scorekeeper.games.game import Game
from scorekeeper.games.rules import PINS
from scorekeeper.scoring.frame import Frame
from scorekeeper.scoring.pins import ALL_PINS, mask_of, pins_in
from scorekeeper.scoring.shot import COUNT, FOUL
from scorekeeper.screens.cards import cell_for, frames_of
from scorekeeper.screens.description import FrameCell, capitalised
from scorekeeper.screens.menus.widgets import Chooser, Item, Menu
from scorekeeper.screens.page import Go, Page, bound, go_back, go_home, undone
from scorekeeper.screens.signals import ACKNOWLEDGED
from scorekeeper.screens.timers import DESERTED


def deck_button(scorer: Scorer) -> Go:
    scorer.amend(corrections.take_one_off)
    return Go(say="One pin taken off", tune=ACKNOWLEDGED)


def fix_menu(scorer: Scorer) -> Page:
    menu = Menu("Fix " + _latest_shot(scorer), lambda: _items(scorer))
    menu.closes_on_shot = True
    return menu


class PinPicker(Chooser):
    closes_on_shot = True

    def __init__(self, scorer: Scorer, candidates: list[int], upright: bool) -> None:
        self._scorer = scorer
        self._candidates = candidates
        self._upright = upright
        self._at = 0

    def describe(self) -> dict:
        pin = self._candidates[self._at]
        return {
            "view": "pins",
            "title": "Which pin is still standing?" if self._upright else "Which pin fell?",
            "pins": mask_of(self._candidates),
            "wanted": mask_of([pin]),
            "detail": "After " + _latest_shot(self._scorer),
            "lines": ["", "", "Pin %d" % pin],
        }

    def move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._candidates)

    def choose(self) -> Go:
        return _mark_pin(self._scorer, self._candidates[self._at], self._upright)


def _items(scorer: Scorer) -> list[Item]:
    game = scorer.current_game()
    latest = game.latest_place()
    items = []
    if game.rules.played_with == PINS:
        items += _pin_items(scorer) + _foul_items(scorer)
    if game.turn:
        help = "Keep the score by hand, shot after shot."
        items.append(Item("Key in shots", lambda: ShotKeys(scorer), help))
    if latest:
        help = "Any frame of any player. Later frames stay as they are."
        items.append(Item("Correct a frame", lambda: pick_frame(scorer), help))
    if latest and len(game.players) > 1:
        items.append(_pass_item(scorer, "That was the next player's frame", 1))
        if len(game.shots(*latest)) == 1 and len(game.history) > 1:  # Noticed a shot late.
            items.append(_pass_item(scorer, "So was the frame before it", 2))
    return items or [Item("Nothing to fix")]


def _latest_shot(scorer: Scorer) -> str:
    game = scorer.current_game()
    place = game.latest_place()
    return results.describe_shot(game, *place) if place else "the score"


def _foul_items(scorer: Scorer) -> list[Item]:
    game, items = scorer.current_game(), []
    latest = game.latest_place()
    if latest and not game.shots(*latest)[-1] & FOUL:
        help = "That shot was a foul, and scores nothing."
        items.append(Item("Foul: " + _latest_shot(scorer), bound(_foul, scorer, "last"), help))
    if game.turn:
        text = "Add a foul for " + game.players[game.turn[0]].name
        items.append(Item(text, bound(_foul, scorer, "next"), "For one that is not on the card."))
    return items


def _pin_items(scorer: Scorer) -> list[Item]:
    """The likeliest fix comes first, so that it takes two presses."""
    game = scorer.current_game()
    place = game.latest_place()
    if not place or game.shots(*place)[-1] & FOUL:
        return []
    before, after = corrections.latest_pins(game)
    items = []
    if game.shots(*place)[-1] & COUNT:
        help = "It slid or wobbled, and was counted as down."
        felled = 0 if after is None else (ALL_PINS if before is None else before) & ~after
        if not felled:  # Only the count is known.
            items.append(Item("A pin is still standing", bound(_take_one_off, scorer), help))
        else:
            items.append(_pin_item(scorer, pins_in(felled), True, help))
    if after:
        items.append(_pin_item(scorer, pins_in(after), False, "It is down, and was not counted."))
    return items


def _pin_item(scorer: Scorer, candidates: list[int], upright: bool, help: str) -> Item:
    verb = "is still standing" if upright else "did fall"
    if len(candidates) > 1:
        return Item("A pin " + verb, bound(PinPicker, scorer, candidates, upright), help)
    (pin,) = candidates
    return Item("Pin %d %s" % (pin, verb), bound(_mark_pin, scorer, pin, upright), help)


def _mark_pin(scorer: Scorer, pin: int, upright: bool) -> Go:
    scorer.mark_pin(pin, upright)
    return go_home("Pin %d is %s" % (pin, "standing" if upright else "down"))


def _take_one_off(scorer: Scorer) -> Go:
    scorer.amend(corrections.take_one_off)
    return go_home("One pin taken off")


def _foul(scorer: Scorer, which: str) -> Go:
    scorer.foul(which)
    return go_home(capitalised(_latest_shot(scorer)))


def _pass_item(scorer: Scorer, text: str, frame_count: int) -> Item:
    game = scorer.current_game()

    def help() -> str:
        try:
            return turns.describe_pass(game, frame_count)
        except Refused as refusal:
            return capitalised(str(refusal))

    def pass_frames() -> Go:
        message = turns.describe_pass(game, frame_count)
        scorer.amend(turns.pass_frame, frame_count)
        return go_home(message)

    return Item(text, pass_frames, help)


class _Keypad(Chooser):
    """Offers only what the next shot of a frame could be, starting at all the pins."""

    more_keys: tuple[str, ...] = ("F",)

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._game = scorer.current_game()
        self._moves = 0

    def move(self, step: int) -> None:
        self._moves += step

    def _screen(self, title: str, cells: tuple[FrameCell, ...], frame: Frame, detail: str) -> dict:
        keys = [str(count) for count in range(frame.left)] + ["X" if frame.first else "/"]
        return {
            "view": "keys",
            "title": title,
            "detail": detail,
            "frames": cells,
            "keys": keys + list(self.more_keys),
            "key": self._position(frame),
            "columns": 5 + len(self.more_keys),
        }

    def _take_shot(self, frame: Frame) -> int | None:
        """The chosen count, or FOUL; None for any other key."""
        position = self._position(frame)
        self._moves = 0
        if position <= frame.left:
            return position
        return FOUL if position == frame.left + 1 else None

    def _position(self, frame: Frame) -> int:
        key_count = frame.left + 1 + len(self.more_keys)
        return (frame.left + self._moves) % key_count


class ShotKeys(_Keypad):
    """Stays open from shot to shot, for a game with the deck unplugged."""

    more_keys = ("F", "Undo")
    closes_when = DESERTED

    def describe(self) -> dict:
        game = self._game
        who, index = game.next_place()
        frame = game.read(who, index)
        detail = "Frame %d, shot %d: how many fell?" % (index + 1, len(frame.rolls) + 1)
        return self._screen(game.players[who].name, frames_of(game, who), frame, detail)

    def subject(self) -> int:
        return self._scorer.card_changes

    def refresh(self) -> Go | None:
        return None if self._game.turn else go_home()

    def back(self) -> Go:
        return go_home()

    def choose(self) -> Go | None:
        shot = self._take_shot(self._game.read(*self._game.next_place()))
        if shot is None:
            return undone(self._scorer.undo())
        if shot == FOUL:  # Unlike the Foul command, this is always a shot of its own.
            self._scorer.amend(Game.play, FOUL)
        else:
            self._scorer.roll(shot)
        return None


class FrameKeys(_Keypad):
    """Asks for every shot. Nothing changes until the frame is whole or Done is chosen."""

    def __init__(self, scorer: Scorer, who: int, index: int) -> None:
        super().__init__(scorer)
        self._who = who
        self._index = index
        self._old_shots = self._game.shots(who, index)
        self._shots: tuple[int, ...] = ()

    def describe(self) -> dict:
        frame = self._read(self._shots)
        cells = [
            FrameCell(cell.marks, cell.total, cell.circled, cell.corrected, False)
            for cell in frames_of(self._game, self._who)
        ]
        cells[self._index] = cell_for(frame.marks, None, 0, False, True)
        title = "Frame %d · %s" % (self._index + 1, self._game.players[self._who].name)
        old_marks = " ".join(self._read(self._old_shots).marks)
        detail = "It was %s. What was shot %d?" % (old_marks, len(self._shots) + 1)
        if "Done" in self.more_keys:
            detail += "\nChoose Done if it is still to be played."
        return self._screen(title, tuple(cells), frame, detail)

    def subject(self) -> tuple:
        return self._shots, self._game.players[self._who].name

    def refresh(self) -> Go | None:
        """What was keyed in is out of date if someone else has changed this frame."""
        return None if self._is_as_it_was() else go_home()

    def back(self) -> Go | None:
        if not self._shots:
            return go_back()
        return self._ask_after(self._shots[:-1])

    def choose(self) -> Go | None:
        shot = self._take_shot(self._read(self._shots))
        shots = self._shots if shot is None else self._shots + (shot,)
        if shot is not None and not self._read(shots).over:
            return self._ask_after(shots)
        self._scorer.amend(fix_frame, self._who, self._index, shots)
        name = self._game.players[self._who].name
        verdict = "is unchanged" if self._is_as_it_was() else "corrected"
        return go_home("%s's frame %d %s" % (name, self._index + 1, verdict))

    def _ask_after(self, shots: tuple[int, ...]) -> None:
        self._shots, self._moves = shots, 0
        may_stop = shots and may_stay_open(self._game, self._who, self._index, self._read(shots))
        self.more_keys = ("F", "Done") if may_stop else ("F",)

    def _is_as_it_was(self) -> bool:
        return self._game.shots(self._who, self._index) == self._old_shots

    def _read(self, shots: tuple[int, ...]) -> Frame:
        return self._game.read(self._who, self._index, shots)


def pick_frame(scorer: Scorer) -> Page:
    game = scorer.current_game()
    if len(game.players) == 1:
        return _frames_menu(scorer, 0)

    def items() -> list[Item]:
        return [
            Item(player.name, bound(_frames_menu, scorer, who), value=str(game.card(who).total))
            for who, player in enumerate(game.players)
        ]

    latest_player, _ = game.latest_place() or (0, 0)
    return Menu("Whose frame?", items, chosen=latest_player)


def _frames_menu(scorer: Scorer, who: int) -> Page:
    game = scorer.current_game()

    def items() -> list[Item]:
        frames = []
        for index, marks in enumerate(game.card(who).marks):
            if not game.is_given(index):
                correct = bound(FrameKeys, scorer, who, index)
                frames.append(Item("Frame %d" % (index + 1), correct, value=" ".join(marks)))
        return frames or [Item("No frames yet")]

    return Menu(game.players[who].name, items, chosen=game.frame_count - 1)
