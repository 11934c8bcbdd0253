"""The pin deck as one input: samples go in, and the referee's verdicts reach the card."""

from scorekeeper import const
from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.sensing import habits, memory
from scorekeeper.sensing.fitted import TABLES
from scorekeeper.sensing.lane import WEIGHT, Sighting
from scorekeeper.sensing.odds import Odds
from scorekeeper.sensing.referee import Referee, Verdict
from scorekeeper.sensing.rules import moves_of
from scorekeeper.sensing.search import ASLEEP
from scorekeeper.sensing.sensors import Sensors
from scorekeeper.sensing.story import GUTTERED, HIT, LIFTED, MISS, RESET, UNSEEN_HIT, Step
from scorekeeper.ticks import LONGEST_WAIT_MS, ticks_add, ticks_diff

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from scorekeeper.sensing.rack import Rack

    class Scorecard(Protocol):
        """What the referee needs of whoever keeps the score."""

        def next_rack(self, closed: int) -> Rack: ...

        def show(self, leaves: tuple[int, ...]) -> None: ...

        def ask(self, leaves: tuple[int, ...], rivals: tuple[tuple[int, ...], ...]) -> None: ...


_SHOT_LASTS_MS = const(2500)


class Deck(Sensors):
    def __init__(self, card: "Scorecard", inputs: int, now_ms: int) -> None:
        super().__init__(inputs, now_ms)
        self.card = card
        self.referee = Referee(Odds(TABLES), self.health, now_ms)
        self.speed: int | None = None  # Of the latest shot at the gate, in mm/s.
        self._foul_until_ms: int | None = None  # Pins that fall before this count for nothing.
        self._shown: tuple[int, ...] = ()
        self._asked: tuple[tuple[int, ...], ...] = ()

    def sample(self, inputs: int, at_ms: int) -> None:
        self._catch_up(at_ms)
        self.take_edges(inputs, at_ms)

    def step(self, now_ms: int) -> int:
        """Live through the time up to `now_ms`; returns how long nothing more will happen."""
        wait_ms = self._catch_up(now_ms)
        fault = self.lane.fault
        wait_ms = min(wait_ms, self.lane.check(now_ms))
        if fault != self.lane.fault:
            self.revision += 1
        if self.referee.stage >= ASLEEP:
            self.referee.forget_time(now_ms)
        return wait_ms

    def foresee(self, about_weight: bool = False, missed: bool = False) -> tuple[int, ...]:
        """The rack's shots if the switches stayed as they are now. It changes nothing.

        `about_weight`: a weight that is still far from the pins counts as played.
        """
        settle, closed, steps = self.settle, self.settle.closed, []
        changing = 0 if self._may_be_a_wobble() else (settle.raw ^ closed) & ~self.health.untrusted
        for index in settle.queue:
            if changing >> index & 1:
                closed ^= 1 << index
                steps.append(self.change_of(index, closed))
        steps += [self.crossing(each, closed) for each in self._played(about_weight)]
        return self.referee.foresee([step for step in steps if step], missed)

    def hurry(self) -> None:
        """Put the pending shot on the card now, because the game is about to be dropped."""
        self._act_on(Verdict(self.foresee(), (), None))

    def believe_switches(self, about_weight: bool = False) -> None:
        """What `foresee` said is on the card, so those steps must not be heard as well."""
        settle, wobble = self.settle, self._may_be_a_wobble()
        del self.lane.sightings[: len(self._played(about_weight))]
        while settle.moving and not wobble:
            before, index = settle.closed, settle.take()
            if before != settle.closed:
                self.health.moved(index, settle.closed > before)

    def restart(self, rack: "Rack", may_be_set: bool) -> None:
        """Freeze the story so far. `may_be_set`: a rack short of a pin or two may be shot at."""
        self.referee.restart(rack, self.settle.closed, may_be_set, self.now_ms)
        self._shown, self._asked = rack.played, ()
        self.revision += 1

    def weight_on_its_way(self) -> Sighting | None:
        for sighting in self.lane.sightings:
            if sighting.sort == WEIGHT and sighting.number > self.referee.story.claimed:
                return sighting
        return None

    def disregard(self, weight: Sighting) -> None:
        """This weight was called a foul before it reached the pins."""
        latest_ms = max(_SHOT_LASTS_MS, ticks_diff(weight.expires_ms, weight.due_ms))
        self._foul_until_ms = ticks_add(weight.due_ms, latest_ms)

    def called_down(self, index: int) -> None:
        """A person says that this pin fell, although its switch is closed."""
        self.health.called_down(index)
        self.lessons += 1

    def saw_miss(self) -> None:
        self.referee.saw_miss(self.now_ms)
        self.lane.saw_miss(self.now_ms)

    def resync(self, inputs: int, at_ms: int) -> None:
        """Take these levels as they are: what happened since the last sample is unknown."""
        self._catch_up(at_ms)
        self._take_levels(inputs)

    def disable(self, pins: int) -> None:
        if pins != self.health.disabled:
            self.health.disabled = pins
            self.health.sum_up()
            self._act_on(self.referee.judge(self.now_ms))

    def memory(self) -> bytes:
        """What has been learned about this table and its switches."""
        return memory.pack(self.health, self.referee.odds, self.travel)

    def recall(self, stored: bytes) -> None:
        """Take back what `memory` gave, or raise `Refused` and change nothing."""
        memory.unpack(stored, self.health, self.referee.odds, self.travel)
        self.health.agree_with(self.settle.closed)
        self._start_lane()
        self._act_on(self.referee.judge(self.now_ms))

    def forget(self) -> None:
        """Start again as at a table never seen, with every switch trusted."""
        self.recall(memory.BLANK)
        self.lessons += 1

    def is_busy(self) -> bool:
        """Whether something is still being judged, which a restart would lose."""
        moving = self.settle.moving & ~self.health.untrusted
        on_the_lane = self.lane.sightings or self.lane.reads_ms is not None
        return bool(moving or on_the_lane) or self.referee.stage < ASLEEP

    def is_rolling(self) -> bool:
        if self.referee.shot_is_moving():
            return True
        return self.opening_pins() > 0 and not self.referee.wants_pins()

    def _sensor_replaced(self) -> None:
        super()._sensor_replaced()
        odds = self.referee.odds
        of_people = bytes(odds.seen[: habits.FIRST_OF_LANE])
        odds.recall(of_people + bytes(habits.CELLS - len(of_people)))

    def _catch_up(self, now_ms: int) -> int:
        """Judge all that has fallen due, in order. Returns how long until more will."""
        while True:
            senses = self.next_due_ms(now_ms)
            look_ms = self.referee.due_ms()
            looks = LONGEST_WAIT_MS if look_ms is None else ticks_diff(look_ms, now_ms)
            first = min(senses, looks)
            if first > 0:
                self.now_ms = now_ms
                break
            due_ms = ticks_add(now_ms, first)
            self.now_ms = due_ms if ticks_diff(due_ms, self.now_ms) > 0 else self.now_ms
            self.revision += 1
            if senses > first:
                self._act_on(self.referee.judge(self.now_ms))
            elif step := self.take_step():
                self._take(step)
        if self._foul_until_ms is not None and ticks_diff(now_ms, self._foul_until_ms) > 0:
            self._foul_until_ms = None
        return first

    def _played(self, about_weight: bool) -> list[Sighting]:
        """The oldest sightings, as far as someone who speaks now must have seen them arrive."""
        sightings = self.lane.sightings
        if about_weight or self.opening_pins() > 1:
            return sightings[:]
        arrived = 0
        while arrived < len(sightings) and ticks_diff(self.now_ms, sightings[arrived].due_ms) >= 0:
            arrived += 1
        return sightings[:arrived]

    def _may_be_a_wobble(self) -> bool:
        """One pin has just left its switch, with no other sign of a shot. It is left to settle."""
        return self.opening_pins() == 1 and not (
            self.referee.shot_is_moving() or self._played(False)
        )

    def _take(self, step: Step) -> None:
        referee, foul_ms = self.referee, self._foul_until_ms
        if step.kind != RESET and (foul_ms is None or ticks_diff(self.now_ms, foul_ms) > 0):
            referee.hear(step, self.now_ms)
            # A count waits for the pins that are going with this one, and so is saved only once.
            changing = (self.settle.raw ^ step.closed) & ~self.health.untrusted
            if not changing or step.closed | self.health.untrusted == ALL_PINS:
                self._act_on(referee.judge(self.now_ms))
        elif step.kind == RESET and self.health.untrusted >> step.index & 1:
            referee.closed = step.closed
            self._act_on(referee.judge(self.now_ms))
        else:  # A foul's pins, or a cable that is back.
            self.restart(self.card.next_rack(step.closed), step.kind == RESET)

    def _act_on(self, verdict: Verdict) -> None:
        referee, (leaves, rivals, ending) = self.referee, verdict
        if leaves != self._shown:
            if len(leaves) != len(self._shown):
                self._note_speed()
            self._shown = leaves
            self.card.show(leaves)
        if rivals != self._asked:
            self._asked = rivals
            self.card.ask(leaves, rivals)
        if not ending:
            return
        if ending.played:
            self.health.rack_played(ending.closed, moves_of(referee.story).count(LIFTED))
            self.lessons += 1
        referee.report_rack_closed()
        rack = self.card.next_rack(ending.closed | ending.absent)
        referee.begin(rack, ending.closed, ending.absent)
        self._shown, self._asked = rack.played, ()
        self.health.played_without(ending.absent)
        for step in ending.steps:
            referee.hear(step, self.now_ms)
        if ending.steps:
            self._act_on(referee.judge(self.now_ms))

    def _note_speed(self) -> None:
        for step, move in zip(self.referee.steps, moves_of(self.referee.story)):
            if move in (HIT, UNSEEN_HIT, MISS, GUTTERED):
                weight = step.sighting if move != UNSEEN_HIT else None
                self.speed = weight.speed or None if weight and weight.sort == WEIGHT else None
