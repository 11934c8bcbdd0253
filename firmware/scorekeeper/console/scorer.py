"""The people's side of the game: what they are told, and what they can say."""

from scorekeeper import Refused, const
from scorekeeper.console.question import Question
from scorekeeper.console.retelling import as_fixes, as_lines, seating_of
from scorekeeper.console.scorecard import Scorecard
from scorekeeper.games import corrections, redo
from scorekeeper.games.game import Game
from scorekeeper.games.rules import PINS
from scorekeeper.scoring.pins import ALL_PINS, count_pins, pins_in
from scorekeeper.scoring.shot import COUNT, FOUL, KEYED, make_shot
from scorekeeper.sensing.search import MOVING, STALLED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class Scorer(Scorecard):
    """Every command either raises `Refused` and changes nothing, or leaves the referee in step."""

    commands_obeyed = 0  # Goes up whenever a person changes the game.
    new_corrections = 0  # Until the store has been told of them.

    def status(self) -> str:
        game = self.game
        if game is None:
            return "idle"
        if game.turn is None:
            return "over"
        if game.rules.played_with != PINS:
            return "ready"
        if self.deck.is_rolling():
            return "rolling"
        referee = self.deck.referee
        return "rack" if referee.wants_pins() or referee.surplus_pins() else "ready"

    def hint(self) -> str | None:
        """What to do about a rack that is not as it should be, or a switch that may be stuck."""
        if not self.place:
            return None
        referee = self.deck.referee
        if self.deck_belies_correction():
            return "Stand exactly %d for this shot" % referee.rack.count
        if referee.may_lack_a_miss():
            return "If that was a shot, press Miss"
        if referee.stage > MOVING and (advice := self._how_to_match_card()):
            return advice
        pins = pins_in(referee.straighten()) if referee.stage >= STALLED else []
        if len(pins) > 2:
            return "Check pins %d to %d, and their cable" % (pins[0], pins[-1])
        if pins:
            return "Straighten pin " + " and pin ".join(map(str, pins))
        suspect = self.deck.health.suspect()
        return "Lift pin %d to test its switch" % suspect if suspect else None

    def wanted_pins(self) -> int:
        """The spots that need a pin. None do, if all that is known is how many should stand."""
        referee = self.deck.referee
        return 0 if self._knows_only_a_count() else referee.wants_pins()

    def deck_belies_correction(self) -> bool:
        """A corrected count names no pins, so the lamps cannot show which to stand."""
        deck = self.deck
        if not self.game or not self.place or deck.health.unplugged:
            return False
        who, index = self.place
        is_mismatched = deck.referee.rack.count != count_pins(deck.settle.closed)
        is_corrected = bool(self.game.players[who].corrected >> index & 1)
        return is_corrected and is_mismatched and self._knows_only_a_count()

    def is_sure(self) -> bool:
        """Whether the latest shot is firm enough for a sound, a cheer and a change of turn."""
        return self.deck.referee.sure

    def open_question(self) -> Question | None:
        """Held back while something that may be the next shot is being judged."""
        is_held_back = self.place and self.deck.referee.leaves and not self._asks_about_rack_in_play
        return None if is_held_back else self.question

    def current_game(self) -> Game:
        if self.game is None:
            raise Refused("no game is on; start a new one")
        return self.game

    def start(self, game: Game | None) -> None:
        """Drop any game that is on, for this one or for none."""
        self.deck.hurry()
        self.deck.believe_switches()
        self.deck.referee.testify()
        self.game, self.question, self._recent, self._own_zero = game, None, [], None
        self.deck.speed = None
        self._commanded()
        self.report("said", None)
        self.deck.restart(self.next_rack(self.deck.settle.closed), True)

    def miss(self) -> None:
        """Adds a zero, unless the referee has just added it or was about to."""
        game, deck, place = self.current_game(), self.deck, self.place
        about_weight = not self._own_zero
        leaves = deck.foresee(about_weight, missed=True)
        shots = self._frame_with(leaves)
        zero = (place and self._new_zero(game.shots(*place), shots)) or self._own_zero
        if zero and zero.place != place:
            shots = game.shots(*zero.place)
        from_zero = shots[zero.position :] if zero else ()
        said = ["miss"]
        if not zero or not from_zero or from_zero[0] & (COUNT | FOUL):
            self._change(leaves, lambda game: _roll(game, 0), about_weight=about_weight, said=said)
        elif zero.place == place and len(from_zero) == 1:  # Confirmed: hindsight must leave it.
            self.show(leaves)
            self.report("said", said)
            self._restart(about_weight=about_weight)
        else:
            self.report("said", said)
            if self.question and zero.place == (self.question.who, self.question.index):
                self.question = None
        self._own_zero = None
        deck.saw_miss()
        self._commanded()

    def roll(self, count: int) -> None:
        self.amend(_roll, count, said=["roll %d" % count])

    def foul(self, which: str = "") -> None:
        """`which` shot: the "last" on the card, the "next", or else the last if it is recent."""
        said = [("foul " + which).strip()]
        if which == "last":
            return self.amend(corrections.make_foul, said=said)
        on_the_card = _latest_position(self.current_game())

        def declare(game: Game) -> None:
            game.require_shots()
            latest = _latest_position(game)
            is_being_judged = latest != on_the_card
            is_recent = any((shot.place, shot.position) == latest for shot in self._recent)
            if is_being_judged if which == "next" else is_recent:
                corrections.make_foul(game)
            else:
                game.play(FOUL)

        weight = self.deck.weight_on_its_way()
        self._change(self.deck.foresee(about_weight=True), declare, about_weight=True, said=said)
        if weight:
            self.deck.disregard(weight)

    def undo(self) -> str:
        """Returns what was taken back, such as "Ann's strike"."""
        undone = []

        def take_back(game: Game) -> None:
            undone.append(redo.undo(game))

        self.amend(take_back, may_be_set=True, said=["undo"])
        return undone[-1]

    def mark_pin(self, pin: int, upright: bool) -> None:
        line = "%s %d" % ("standing" if upright else "fell", pin)
        self.amend(corrections.mark_pin, pin, upright, others_may_return=True, said=[line])
        if not upright and self.deck.settle.closed & (1 << (pin - 1)):
            self.deck.called_down(pin - 1)

    def answer(self, choice: int) -> None:
        """`choice` counts from 0."""
        question = self.open_question()
        if question is None:
            raise Refused("no question is open")
        if not 0 <= choice < len(question.frames):
            raise Refused("the question has choices 1 to %d" % len(question.frames))
        self.report("said", ["answer %d" % (choice + 1)])
        if choice:
            self.amend(Game.revise, question.who, question.index, question.frames[choice], said=[])
        elif self._asks_about_rack_in_play:  # Hindsight must now leave it alone.
            self._restart()
        self.question = self._own_zero = None
        self._commanded()

    def amend(
        self,
        change: "Callable[..., object]",
        *arguments: object,
        may_be_set: bool = False,
        others_may_return: bool = False,
        said: list[str] | None = None,
    ) -> None:
        """Call `change(game, *arguments)`: the way in for anything that alters a game.

        `said` is for the journal: lines of the protocol that do the same, and hold no name.
        """

        def apply(game: Game) -> None:
            change(game, *arguments)

        if said is None:
            said = as_lines(self.current_game(), change, arguments)
        self._change(self.deck.foresee(), apply, may_be_set, others_may_return, said=said)

    def resync(self, inputs: int, at_ms: int) -> None:
        self.deck.resync(inputs, at_ms)
        self.report("said", None)
        self._restart(may_be_set=True, revisable=True)

    def _how_to_match_card(self) -> str | None:
        referee = self.deck.referee
        if referee.surplus_pins():
            return "Stand only " + _pins_in_words(referee.standing())
        missing = referee.wants_pins() if referee.shot_is_owed() else 0
        return "Stand " + _pins_in_words(missing) if missing else None

    def _knows_only_a_count(self) -> bool:
        referee = self.deck.referee
        return not referee.leaves and count_pins(referee.rack.standing) != referee.rack.count

    def _change(
        self,
        leaves: tuple[int, ...],
        change: "Callable[[Game], None]",
        may_be_set: bool = False,
        others_may_return: bool = False,
        about_weight: bool = False,
        said: list[str] | None = None,
    ) -> None:
        """Make a change to the game as it would be with `leaves`, the shots still being judged.

        Those stay on the card only if the change is accepted and bears on the rack in play.
        Otherwise the referee goes on as if nobody had spoken.
        """
        game, place = self.current_game(), self.place
        history, recent = game.history[:], self._recent
        shown = game.shots(*place) if place else ()
        pending = self._frame_with(leaves) if place else ()
        self._rewrite(shown, pending)
        expected, turn, question = self._expected(game), game.turn, self.question
        in_play = game.shots(*turn) if turn else ()
        cards, seating = [player.frames[:] for player in game.players], seating_of(game)
        try:
            change(game)
        except Refused:
            self._rewrite(pending, shown)
            game.history, self._recent = history, recent
            raise
        self._commanded()
        ends_story = self._expected(game) != expected or others_may_return
        if ends_story and pending != shown:
            self.report_verdict(leaves)
        now_in_play = game.shots(*turn) if turn else ()
        has_added_shot = bool(now_in_play) and now_in_play[:-1] == in_play
        changed_frames = _changed_frames(game, cards)
        if turn and has_added_shot:
            self._note_shots(turn, len(in_play), len(now_in_play))
        elif changed_frames:
            self.new_corrections += 1
        if game.rules.played_with == PINS:
            if said is None and seating_of(game) == seating:
                said = as_fixes(game, turn, changed_frames)
            self.report("said", said)
            if changed_frames:
                self.report("entry" if has_added_shot else "correction", changed_frames)
        if ends_story:
            self._restart(may_be_set, others_may_return, about_weight)
            return
        self._rewrite(pending, shown)
        self._recent = recent
        if question and game.shots(question.who, question.index) != question.frames[0]:
            self.question = None

    def _rewrite(self, old: tuple[int, ...], shots: tuple[int, ...]) -> None:
        if self.game and self.place and shots != old:
            self.game.revise(self.place[0], self.place[1], shots)
            self._note_shots(self.place, len(old), len(shots))

    def _expected(self, game: Game) -> tuple:
        """All that the referee's story depends on."""
        turn = game.turn
        in_play = game.shots(*turn) if turn else ()
        strike_at = turn and game.players[turn[0]].strike_at
        return turn, in_play, strike_at, self.place and game.shots(*self.place)

    def _restart(
        self, may_be_set: bool = False, revisable: bool = False, about_weight: bool = False
    ) -> None:
        self.question = None
        self.deck.believe_switches(about_weight)
        self.deck.referee.testify()
        self.deck.restart(self.next_rack(self.deck.settle.closed, revisable), may_be_set)

    def _commanded(self) -> None:
        self.card_changes += 1
        self.commands_obeyed += 1


def _latest_position(game: Game) -> tuple | None:
    """The latest shot's place, and its position in that frame."""
    place = game.latest_place()
    return place and (place, len(game.shots(*place)) - 1)


def _pins_in_words(pins: int) -> str:
    if pins == ALL_PINS:
        return "all ten pins"
    return ("pin " if count_pins(pins) == 1 else "pins ") + " ".join(map(str, pins_in(pins)))


def _changed_frames(game: Game, cards: list[list[tuple[int, ...]]]) -> list[dict]:
    """`cards` is each player's frames as they were."""
    changed = []
    for who, (old_frames, player) in enumerate(zip(cards, game.players)):
        if old_frames == player.frames:
            continue
        for index in range(max(len(old_frames), len(player.frames))):
            before = old_frames[index] if index < len(old_frames) else ()
            after = game.shots(who, index)
            if before != after:
                changed.append(
                    {"player": who + 1, "frame": index + 1, "before": before, "after": after}
                )
    return changed


def _roll(game: Game, count: int) -> None:
    game.require_shots()
    standing = game.read(*game.next_place()).standing
    if count:
        game.play(count | KEYED)
    else:
        game.play(0 if standing is None else make_shot(0, standing))
