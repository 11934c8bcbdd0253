"""The simulated people, at a table in real time. They go by what the console and its lamps show."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from shufflebowl.table.clock import Chore
from shufflebowl.table.evening import NAMES, TEN_PIN
from shufflebowl.table.habits import CAREFUL, PLAIN, ROUGH, Habit, Habits
from shufflebowl.table.people import People
from shufflebowl.table.physics.deck import FULL_RACK
from shufflebowl.table.physics.shot import Shot
from shufflebowl.table.table import Stance, Table
from shufflebowl.web.follower import Scene

MISS_BUTTON, DECK_BUTTON = 1, 5

_SETTLE_MS = 700  # Of stillness, before anyone moves.
_WAIT_FOR_REPORT_MS = 10_000
_WAIT_FOR_ZERO_MS = 6000
_ADMIRE_MS = 12_000  # The final cards, before the next game.


def _brisk(habits: Habits) -> Habits:
    """Nobody wants to watch a walk to the far end, or a trip to the bar."""
    return replace(
        habits,
        chances={**habits.chances, Habit.WALKS_DOWN: 0, Habit.GOES_TO_BAR: 0},
        reach_ms=(1300, 1700),
        place_ms=(310, 480),
        aim_ms=(3500, 4500),
    )


CROWDS = {"careful": _brisk(CAREFUL), "plain": _brisk(PLAIN), "rough": _brisk(ROUGH)}


def uses_pins(state: dict[str, Any]) -> bool:
    """With no game on, shots are practice."""
    return not state.get("rules") or state["rules"]["played_with"] == "pins"


class Companions:
    """Someone who tends the pins, and someone who plays when the visitor does not."""

    def __init__(self, table: Table, say: Callable[[str], None]) -> None:
        self.crowd = "careful"
        self.people = People(table)
        table.habits = CROWDS[self.crowd]
        self.unreported: list[int] = []  # Slid on a last shot, and counted as down.
        # The visitor has had a hand on the pins, so the lamps may be asking for the wrong ones.
        self.stands_back = False
        self._table, self._say = table, say
        self._shot: Shot | None = None  # Until it has been cleared up after.
        self._cards_at_rest: list[Any] | None = None
        self._cards_before_miss: list[Any] | None = None
        self._has_aimed = False
        self._counted = self._counted_before_shot = 0  # The pins on all the cards.

    def change_crowd(self, crowd: str) -> None:
        self.crowd, self._table.habits = crowd, CROWDS[crowd]

    def release(self, shot: Shot, oddity: Habit | None = None) -> None:
        for pin in self._table.with_stance(Stance.FALLEN):
            self._table.lift(pin)
        self._shot = self.people.release(shot, oddity)
        self._has_aimed = self.stands_back = False
        self.unreported, self._cards_at_rest = [], None
        self._counted_before_shot = self._counted

    def watch_card(self, scene: Scene) -> None:
        """After a rack's last shot no switch can show that a pin only slid: a person must."""
        state, table = scene["state"], self._table
        self._counted = sum(sum(player["rolls"]) for player in state["players"])
        if not self._shot or not table.with_stance(Stance.SLID):
            self.unreported = []
        elif not table.clock.is_still or not scene["sure"] or not state["players"]:
            return
        elif self._cards_at_rest is None:
            if scene["wanted"] or state["status"] == "over":
                self._cards_at_rest = state["players"]
                slid = sorted(self._shot.off_spot - self._shot.strays.keys())
                # Someone quick may have said so already.
                too_many = self._counted - self._counted_before_shot - len(self._shot.fallen)
                self.unreported = slid[: max(too_many, 0)]
        elif state["players"] != self._cards_at_rest:  # Someone has said so, by whichever button.
            self._cards_at_rest, self.unreported = state["players"], self.unreported[1:]

    def has_chores(self, scene: Scene) -> bool:
        return bool(self._shot or self._wanted(scene))

    def tend(self, scene: Scene, reports: bool) -> None:
        """Begin the next chore at the pins. Unless it `reports`, the deck's button is left to
        the visitor."""
        table, clock = self._table, self._table.clock
        if self._still_ms < _SETTLE_MS or not scene["sure"]:
            return
        if self.unreported and reports:
            clock.begin(self._press(DECK_BUTTON, times=len(self.unreported)))
            self.unreported = []
        elif self.unreported and self._still_ms < _WAIT_FOR_REPORT_MS:
            return
        elif self._shot and table.with_stance(Stance.SLID):
            self._begin(self.people.clear())
        elif self._wanted(scene) and table.held_spots.union(scene["wanted"]) == FULL_RACK:
            self._begin(self._set_up())
        elif wanted := self._wanted(scene):
            self._begin(self.people.setter.stand_each(wanted))
        elif self._shot:
            self._begin(self.people.clear())
        else:
            table.fetch_weight()

    def play(self, scene: Scene) -> None:
        """Do the next thing that a player would, once the pins need no more tending."""
        state, table = scene["state"], self._table
        if self._still_ms < 0 or self.has_chores(scene) or not scene["sure"]:
            return
        if state["status"] == "idle" or (state["status"] == "over" and self._still_ms > _ADMIRE_MS):
            plays_on = state["status"] == "over" and uses_pins(state)
            for line in ["rematch"] if plays_on else TEN_PIN.lines(NAMES[:2]):
                self._say(line)
        elif state["status"] != "ready" or not uses_pins(state):
            return
        elif self._cards_before_miss == state["players"]:
            if self._still_ms > _WAIT_FOR_ZERO_MS:
                self._cards_before_miss = None
                table.clock.begin(self._press(MISS_BUTTON))
        elif not self._has_aimed:
            self._has_aimed = True
            table.clock.begin(self.people.aim())
        else:
            shot, oddity = self.people.choose_shot(table.held_spots)
            self.release(shot, oddity)
            self._cards_before_miss = None if shot.fallen else state["players"]

    @property
    def _still_ms(self) -> int:
        return self._table.clock.now_ms - self._table.clock.still_from_ms

    def _wanted(self, scene: Scene) -> list[int]:
        wanted = [] if self.stands_back else scene["wanted"]
        return [pin for pin in wanted if pin not in self._table.held_spots]

    def _begin(self, chore: Chore) -> None:
        self._shot, self.unreported = None, []
        self._table.clock.begin(chore)

    def _set_up(self) -> Chore:
        yield from self.people.set_up()
        yield from self.people.finish_rack()

    def _press(self, button: int, times: int = 1) -> Chore:
        for _ in range(times):
            self._say(f"button {button} 1")
            yield 120
            self._say(f"button {button} 0")
            yield 800
