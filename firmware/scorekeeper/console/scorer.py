"""Keeps the card: writes down the referee's verdicts, and what people say that overrules them."""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.console.journal import as_fixes, as_lines, changed_frames, seating_of
from scorekeeper.console.question import Question
from scorekeeper.games import corrections
from scorekeeper.games.game import Game
from scorekeeper.games.rules import PINS
from scorekeeper.scoring.pins import ALL_PINS, count_pins
from scorekeeper.scoring.shot import COUNT, FOUL, KEYED, make_shot, miss_at
from scorekeeper.sensing.deck import Deck
from scorekeeper.sensing.rack import Rack
from scorekeeper.ticks import ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_FOUL_WINDOW_MS = const(15_000)
_MISS_WINDOW_MS = const(7000)
_RECENT_SHOTS = const(6)

# When a shot came on the card, its `(player, frame)`, and its position in that frame from 0.
TimedShot = namedtuple("TimedShot", ("at_ms", "place", "position"))


class Scorer:
    """Provisional shots go straight into the game, so the card has only one source.

    Every command either raises `Refused` and changes nothing, or leaves the referee in step.
    """

    def __init__(self, game: Game | None, inputs: int, now_ms: int) -> None:
        self.game = game
        self.place: tuple[int, int] | None = None  # The frame that the referee writes to.
        self.question: Question | None = None
        self.practice: list[int] = []  # The counts at the rack in play, when no game is on.
        self.card_changes = 0  # Goes up whenever the game does.
        self.commands_obeyed = 0  # Goes up whenever a person changes the game.
        self.new_corrections = 0  # Until the store has been told of them.
        self.counts_overturned = 0  # Goes up when hindsight changes a count that was sure.
        self.on_rack: Callable[[], None] = lambda: None
        self.report: Callable[[str, object], None] = lambda kind, value: None  # To the journal.
        self._earlier: tuple[int, ...] = ()  # The frame's shots that the referee cannot change.
        self._recent: list[TimedShot] = []  # Young enough to be made a foul.
        self._own_zero: TimedShot | None = None  # A miss that nobody has confirmed yet.
        self._was_sure = self._asks_about_rack_in_play = False
        self.deck = Deck(self, inputs, now_ms)

    def step(self, now_ms: int) -> int:
        wait_ms = self.deck.step(now_ms)
        referee = self.deck.referee
        self._was_sure = referee.sure and bool(referee.leaves)
        if self._was_sure and self.place and not self._asks_about_rack_in_play:
            self.question = None
        while self._recent and ticks_diff(now_ms, self._recent[0].at_ms) > _FOUL_WINDOW_MS:
            del self._recent[0]
        if self._own_zero and ticks_diff(now_ms, self._own_zero.at_ms) > _MISS_WINDOW_MS:
            self._own_zero = None
        return wait_ms

    # What the referee calls.

    def next_rack(self, closed: int, revisable: bool = False) -> Rack:
        """The shots shown so far are final, bar a first shot if it is `revisable`."""
        if self.place and self.deck.referee.leaves and not self._asks_about_rack_in_play:
            self.question = None
        self._asks_about_rack_in_play, self.practice = False, []
        game = self.game
        self.place = place = game.turn if game and game.rules.played_with == PINS else None
        self.on_rack()
        if not game or not place:
            return Rack()
        self._earlier = shots = game.shots(*place)
        frame = game.read(*place)
        rack = Rack(shots_left=frame.shots_left, aims_low=game.rules.lowest_wins)
        standing = frame.standing
        if revisable and standing is not None and frame.left < 10 and not closed & ~standing:
            self._earlier = shots[:-1]
            rack.shots_left, rack.played = 2, (standing,)
        elif not frame.first:
            if standing is None:  # Only a count is known, so the switches must say which pins.
                in_play = closed and not self.deck.referee.wants_pins()
                standing = closed if in_play or count_pins(closed) == frame.left else ALL_PINS
            rack.standing, rack.count, rack.shots_left, rack.first = standing, frame.left, 1, False
            return rack
        rack.strike_at = game.players[place[0]].strike_at
        rack.miss_ends_it = game.rules.miss_ends_rack
        return rack

    def show(self, leaves: tuple[int, ...]) -> None:
        """These are the rack's shots, as far as can be told now."""
        game, place = self.game, self.place
        if not game or not place:
            self.practice = self.deck.referee.rack.counts(leaves)
            return
        old, shots = game.shots(*place), self._frame_with(leaves)
        if shots == old:
            return
        game.revise(place[0], place[1], shots)
        self.report_verdict(leaves)
        self.deck.referee.rack.ends_game = not game.turn
        self.card_changes += 1
        if self._was_sure and shots[: len(old)] != old:
            self.counts_overturned += 1
        self._was_sure = False
        self._note_shots(place, len(old), len(shots))
        self._own_zero = self._new_zero(old, shots) or self._own_zero

    def ask(self, leaves: tuple[int, ...], rivals: tuple[tuple[int, ...], ...]) -> None:
        """With no rivals, any question about the rack in play has answered itself."""
        if self._asks_about_rack_in_play:
            self.question, self._asks_about_rack_in_play = None, False
        if rivals and self.game and self.place:
            frames = [self._frame_with(each) for each in (leaves,) + rivals]
            question = Question(self.game, self.place[0], self.place[1], frames)
            if len(question.choices) > 1:
                self.question, self._asks_about_rack_in_play = question, True

    # What people see, and say.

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
        self.deck.referee.report_rack_closed()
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
            undone.append(corrections.undo(game))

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
        changed = changed_frames(game, cards)
        if turn and has_added_shot:
            self._note_shots(turn, len(in_play), len(now_in_play))
        elif changed:
            self.new_corrections += 1
        if game.rules.played_with == PINS:
            if said is None and seating_of(game) == seating:
                said = as_fixes(game, turn, changed)
            self.report("said", said)
            if changed:
                self.report("entry" if has_added_shot else "correction", changed)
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
        self.deck.referee.report_rack_closed()
        self.deck.restart(self.next_rack(self.deck.settle.closed, revisable), may_be_set)

    def _commanded(self) -> None:
        self.card_changes += 1
        self.commands_obeyed += 1

    def report_verdict(self, leaves: tuple[int, ...]) -> None:
        judged = max(0, len(leaves) - len(self.deck.referee.rack.played))
        self.report("verdict", {"shots": self._frame_with(leaves), "judged": judged})

    def _frame_with(self, leaves: tuple[int, ...]) -> tuple[int, ...]:
        rack = self.deck.referee.rack
        shots, left = self._earlier, rack.count
        for count, leave in zip(rack.counts(leaves), leaves):
            left -= count
            shots += (make_shot(count, leave) if count_pins(leave) == left else count,)
        return shots

    def _new_zero(self, old: tuple[int, ...], shots: tuple[int, ...]) -> TimedShot | None:
        """The miss that ends the referee's frame as `shots`, unless `old` had it already."""
        is_zero = len(shots) > len(self._earlier) and not shots[-1] & COUNT
        if is_zero and (len(shots) > len(old) or old[len(shots) - 1] & COUNT):
            return TimedShot(self.deck.now_ms, self.place, len(shots) - 1)
        return None

    def _note_shots(self, place: tuple[int, int], start: int, end: int) -> None:
        added = [TimedShot(self.deck.now_ms, place, position) for position in range(start, end)]
        self._recent = (self._recent + added)[-_RECENT_SHOTS:]


def _latest_position(game: Game) -> tuple | None:
    """The latest shot's place, and its position in that frame."""
    place = game.latest_place()
    return place and (place, len(game.shots(*place)) - 1)


def _roll(game: Game, count: int) -> None:
    game.require_shots()
    standing = game.read(*game.next_place()).standing
    if count:
        game.play(count | KEYED)
    else:
        game.play(miss_at(standing))
