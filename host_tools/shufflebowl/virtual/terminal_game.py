"""A game played at the keyboard. The firmware keeps the card and rolls the dice."""

import io
import re
import sys

from scorekeeper import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.names import key_of
from scorekeeper.games.rules import DICE, PINS, TALLY
from shufflebowl import Failure
from shufflebowl.notation.cards import State, print_cards
from shufflebowl.notation.new_game import NewGame, Option
from shufflebowl.virtual.session import Session

# Longer than the firmware's window for a foul, so that F is always a shot of its own.
_LINE_MS = 20_000
_LONGEST_LINE = 4096
_SHOT_WORDS = ("roll", "miss", "foul", "points")
_DICE_WORDS = ("throw", "add", "stop", "dice")
_CARD_WORDS = ("undo", "redo", "fix", "skip", "join", "drop", "rename", "pass")
_SHORT_WORDS = {"u": "undo", "f": "foul", "-": "miss", "a": "add", "s": "stop", "t": "throw"}

_CARD_HELP = "u undoes; fix PLAYER FRAME COUNTS, skip, join NAME, drop PLAYER; ? helps; q quits."
_HELP = {
    PINS: ["Type each shot: 0 to 10, X, / or -, or F for a foul.", _CARD_HELP],
    DICE: ["Enter rolls. Or type real dice, as in 1563, or a count, as in: roll 7.", _CARD_HELP],
    TALLY: [
        "Type each round: a side's name or number and its points, as in 2 4; or - for no score.",
        "u undoes; fix SIDE ROUND POINTS; ? helps; q quits.",
    ],
}


class TerminalGame:
    def __init__(self, session: Session, game: NewGame) -> None:
        self._session = session
        self._state: State = {}
        try:
            self._obey(game.start_line())
        except Refused as refusal:
            raise Failure(f"Cannot start: {refusal}.") from None

    def play(self, seed: int) -> None:
        """Until the players finish or quit, or the input ends."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace", newline=None)
        if self._played_with == DICE:
            print(f"Seed {seed}.")
        self._help()
        while (typed := _read(self._prompt())) not in (None, "q", "quit"):
            if typed in ("?", "help"):
                self._help()
                continue
            if not typed and self._state["status"] == "over" and not self._has_next_game():
                return
            try:
                self._take(typed or "")
            except Refused as refusal:
                print(f"Refused: {refusal}.")
        if self._state["status"] != "over":
            print_cards(self._state)
            print("The game was not finished.")

    @property
    def _played_with(self) -> str:
        return self._state["rules"]["played_with"]

    def _take(self, typed: str) -> None:
        line, before = self._line_for(typed), self._state
        if line is None:
            self._help()
        else:
            self._obey(line)
            state, word = self._state, line.split()[0]
            if word in _DICE_WORDS:
                print(_tell_dice(state["dice"]))
            if word == "undo":
                print(f"Took back {before['undo']}.")
            frame_ended = (state["up"], state["frame"]) != (before["up"], before["frame"])
            if frame_ended or word in _CARD_WORDS:
                print_cards(state)

    def _line_for(self, typed: str) -> str | None:
        state, dice = self._state, self._state.get("dice")
        if not typed:
            if state["status"] == "over":
                return "rematch"
            return dice and dice["actions"][-1]
        if self._played_with == TALLY and (points := _round(typed, state)):
            return points
        first, *rest = typed.split()
        word = _SHORT_WORDS.get(first.lower(), first.lower())
        if word in _SHOT_WORDS + _DICE_WORDS + _CARD_WORDS:
            return " ".join([word, *rest])
        if self._played_with == TALLY:
            return None
        if dice:
            return f"dice {typed}" if _could_be_dice(typed, dice["keys"]) else None
        if state["status"] != "over" and not rest and word in ("x", "/"):
            left, is_fresh = _pins_left(state)
            if is_fresh != (word == "x"):
                raise Refused("a strike, X, is a first shot at the pins; a spare, /, is a second")
            return f"roll {left}"
        return f"roll {typed}" if word.isdecimal() else None

    def _obey(self, line: str) -> None:
        self._session.wait_until(self._session.now_ms + _LINE_MS)
        self._session.tell(line)
        self._state = self._session.ask("state")

    def _prompt(self) -> str:
        state = self._state
        if state["status"] == "over":
            return f"Enter {'starts the next game' if self._has_next_game() else 'ends'}> "
        name = state["players"][state["up"] - 1]["name"]
        if self._played_with == TALLY:
            return f"Round {state['frame']}, {name} first> "
        if state.get("dice", {}).get("open"):
            return f"{name}: a adds a die, Enter stops> "
        left, is_fresh = _pins_left(state)
        pins = f" ({'-'.join(map(str, state['standing']))})" if state["standing"] else ""
        standing = "" if is_fresh else f", {left} standing{pins}"
        return f"{name}, frame {state['frame']}{standing}> "

    def _has_next_game(self) -> bool:
        series = self._state.get("series")
        return bool(series) and series["game"] < series["of"]

    def _help(self) -> None:
        print(*self._state["rules"]["help"])
        print(*_HELP[self._played_with], sep="\n")


def _could_be_dice(typed: str, faces: str) -> bool:
    """As in 1 5 6 3, 1563 or 1,5,6,3. The firmware says what is wrong with a face."""
    return all(key.isdigit() or key in f"{faces} ,".lower() for key in typed.lower())


def _round(typed: str, state: State) -> str | None:
    """The line for a round's points, if that is what was typed."""
    if typed in ("-", "0", "0 0"):
        return "points 0 0"
    found = re.fullmatch(r"(.+?)[\s,:=]+(\d+)", typed)
    seat = found and seat_of(found[1], [player["name"] for player in state["players"]])
    return f"points {seat} {found[2]}" if found and seat else None


def _pins_left(state: State) -> tuple[int, bool]:
    """How many pins the next shot faces, and whether it is the first at them."""
    player = state["players"][state["up"] - 1]
    if state["shot"] == 1 or player["marks"][-1][-1] in "X/":
        return 10, True
    return 10 - player["rolls"][-1], False


def _tell_dice(dice: State) -> str:
    faces = [
        f"[{'green ' if at == dice['green'] else ''}{face.upper() if face == 'x' else face}]"
        for at, face in enumerate(dice["faces"])
    ]
    count = f"{dice['count']} {'would fall' if dice['open'] else 'down'}"
    sums = ", ".join(
        f"{each['pin']}={'+'.join(map(str, each['dice']))}"
        if each["dice"][1:]
        else str(each["pin"])
        for each in dice["sums"]
    )
    note = f"{dice['note']}. " if dice["note"] else ""
    return f"  {' '.join(faces)}  {note}{count}{': ' if sums else ''}{sums}"


def _read(prompt: str) -> str | None:
    """A typed line, or None at the end of the input. Piped lines are shown as if typed."""
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(_LONGEST_LINE)
    typed = " ".join(line.lstrip("\ufeff").split())
    if not line or not sys.stdin.isatty():
        print(typed)
    return typed if line else None


def typed_game(
    game: str, names: list[str], options: dict[str, int | None], personal: dict[str, list[str]]
) -> NewGame:
    """`game` may be a title, as in "Low ball". Each personal option is typed as PLAYER=VALUE."""
    by_title = {_squeezed(title): name for name, title in GAMES}
    rules = rules_for(by_title.get(_squeezed(game), _squeezed(game)))
    names = [" ".join(part.split()) for name in names for part in name.strip(", ").split(",")]
    names = names or [f"Player {seat + 1}" for seat in range(rules.fewest_players)]
    listed: list[Option] = [(name, value) for name, value in options.items() if value is not None]
    for option, choices in personal.items():
        listed += [_player_option(option, each, names) for each in choices]
    return NewGame(names, rules.name, listed)


def seat_of(typed: str, names: list[str]) -> int | None:
    """From 1, for a player's name or number."""
    labels = [key_of(name) for name in names] + [str(seat + 1) for seat in range(len(names))]
    return labels.index(key_of(typed)) % len(names) + 1 if key_of(typed) in labels else None


def _player_option(option: str, choice: str, names: list[str]) -> Option:
    player, _, value = (part.strip() for part in choice.rpartition("="))
    seat = seat_of(player, names)
    if seat is None or not value.isdecimal():
        raise Failure(
            f"--{option} takes a player's name or number and a value, as in "
            f"'{names[0]}=9', not '{choice}'."
        )
    return option, seat, value


def _squeezed(text: str) -> str:
    return re.sub(r"[\s-]", "", text.lower())
