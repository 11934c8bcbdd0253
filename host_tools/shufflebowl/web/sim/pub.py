"""What a visitor to the page may do at the table, and what the console is told of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.table import on_the_lane
from shufflebowl.table.clock import Chore
from shufflebowl.table.lane import Build, Lane, edge_line
from shufflebowl.table.luck import Luck
from shufflebowl.table.physics import deck
from shufflebowl.table.physics.deck import FULL_RACK, SPOTS_MM
from shufflebowl.table.physics.library import Library
from shufflebowl.table.physics.shot import BEAM, Edge
from shufflebowl.table.table import Deed, Stance, Table
from shufflebowl.web.follower import Scene
from shufflebowl.web.sim.companions import CROWDS, Companions, uses_pins
from shufflebowl.web.sim.staged_shot import TOOLS, Fate, StagedShot

WIDEST_AIM_MM = 200
AIM_SCATTER_MM = 30  # One sigma: a good player's.
SPEED_SCATTER = 0.06
PACES = (1, 3, 10)

_DEED_SHOWN_MS = 4000
_STAND_BACK_MS = 1000  # From the last hand out to a shot that waited for it.
_ON_THE_LANE: dict[str, Callable[[Table], Chore]] = {
    "arm": on_the_lane.reach_through_beams,
    "wipe": on_the_lane.wipe_both_ends,
    "send_back": on_the_lane.send_one_home,
}


class Pub:
    def __init__(self, library: Library, seed: int) -> None:
        self.table = Table(library, Lane(), Luck(seed))
        if not self.table.shots.can_be_aimed:
            raise Failure("These shots have no paths to draw. Make them with `shufflebowl shots`.")
        self.pace = 1
        self.autoplay = False
        self.setter = True
        self.build = Build.GATE
        self.deck_lifted = False
        self._companions = Companions(self.table, self._say)
        self._staged = StagedShot(self.table)
        self._setter_is_due = False
        self._waiting_shot: Callable[[], None] | None = None
        self._buttons_held: set[int] = set()
        self._deed: Deed | None = None
        self._state: dict[str, Any] | None = None  # The console's, as last seen.
        self._lines: list[str] = []
        self._levels_told = dict(self.table.levels)
        self._fit(self.build)

    @property
    def now_ms(self) -> int:
        return self.table.clock.now_ms

    @property
    def geometry_mm(self) -> dict[str, Any]:
        return {
            "spots": list(SPOTS_MM.values()),
            "half_width": 1000 * deck.HALF_WIDTH,
            "end_y": 1000 * deck.Design().end_y,
            "beams_y": self.table.lane.beams_y,
            "release_y": self.table.lane.release_y,
            "weight_radius": self.table.lane.weight_mm / 2,
            "pin_height": 1000 * deck.PIN_HEIGHT,
        }

    def pace_now(self, menu_is_open: bool) -> int:
        """A visitor's fingers are no faster for the clock: at 10x a tap would be a long press."""
        return 1 if menu_is_open or self._buttons_held else self.pace

    def advance(self, to_ms: int, scene: Scene) -> list[str]:
        """Let the people act on the scene, and live until then. Returns the console's lines."""
        companions = self._companions
        self._setter_is_due, self._state = False, scene["state"]
        if scene["state"] and not self.deck_lifted:
            companions.stands_back &= not self.autoplay
            companions.watch_card(scene)
            if self.setter or self.autoplay:
                self._setter_is_due = companions.has_chores(scene) and uses_pins(scene["state"])
                companions.tend(scene, reports=self.autoplay)
            if self.autoplay:
                companions.play(scene)
        stood_back = self.now_ms - self.table.clock.still_from_ms >= _STAND_BACK_MS
        if self._waiting_shot and stood_back and not self._is_busy:
            self._waiting_shot()
        self.table.clock.advance(to_ms)
        self._pass_on_edges()
        for deed in self.table.take_deeds():
            self._deed = deed
        lines, self._lines = self._lines, []
        return lines

    def view(self) -> dict[str, Any]:
        table, deed = self.table, self._deed
        return {
            "pins": [{"stance": pin.stance, "frames": pin.frames} for pin in table.pins.values()],
            "weight": table.weight,
            "high": [source for source, level in self._levels_told.items() if level],
            "rolling": self.now_ms < table.rolling_until_ms,
            "busy": self._is_busy,
            "shot_waits": self._waiting_shot is not None,
            "deed": deed.habit.what if deed and self.now_ms - deed.at_ms < _DEED_SHOWN_MS else None,
            "unreported": list(self._companions.unreported),
            "fates": dict(self._staged.fates),
            "pace": self.pace,
            "autoplay": self.autoplay,
            "setter": self.setter,
            "setter_stands_back": self._companions.stands_back,
            "build": self.build,
            "crowd": self._companions.crowd,
            "deck_lifted": self.deck_lifted,
        }

    def act(self, request: object) -> None:
        """Do what the page asks, or raise `Refused`."""
        table = self.table
        match request:
            case {"do": "shoot", "aim_mm": int(aim), "speed_mm_s": int(speed)} if (
                abs(aim) <= WIDEST_AIM_MM and 0 < speed <= 1000 * deck.FASTEST
            ):
                self._shoot_when_clear(aim, speed)
            case {"do": str(tool), "pin": int(pin)} if tool in TOOLS and pin in FULL_RACK:
                self._need_resting_pins()
                self._staged.mark(int(pin), Fate(tool))
            case {"do": "unmark"}:
                self._call_off_shot()
            case {"do": "lift", "pin": int(pin)} if pin in FULL_RACK:
                self._need_resting_pins()
                self._staged.fates.pop(pin, None)
                self._companions.stands_back |= table.pins[pin].stance is Stance.STANDING
                table.lift(int(pin))
            case {"do": "set_up", "pin": int(pin)} if pin in FULL_RACK:
                self._need_resting_pins()
                table.clock.begin(self._companions.people.setter.put_back(int(pin)))
            case {"do": "rack"}:
                self._need_resting_pins()
                self._set_up_for_next_shot()
            case {"do": str(action)} if action in _ON_THE_LANE:
                self._need_stillness()
                table.clock.begin(_ON_THE_LANE[action](table))
            case {"do": "button", "number": int(number), "down": bool(down)} if 1 <= number <= 5:
                self.hold_button(int(number), down)
            case {"do": "power"}:
                self._say("power")
            case {"do": "choose", **choice}:
                self._choose(choice)
            case _:
                raise Refused("The table cannot do that. Reload the page.")

    def hold_button(self, number: int, down: bool) -> None:
        (self._buttons_held.add if down else self._buttons_held.discard)(number)
        self._companions.stands_back = False
        self._say(f"button {number} {int(down)}")

    def _choose(self, choice: object) -> None:
        match choice:
            case {"build": str(build)} if build in list(Build):
                self._fit(Build(build))
            case {"crowd": str(crowd)} if crowd in CROWDS:
                self._companions.change_crowd(crowd)
            case {"deck_lifted": bool(lifted)}:
                self.deck_lifted = lifted
                self._companions.stands_back |= lifted
                self._call_off_shot()
                self._tell_levels()
            case {"autoplay": bool(autoplay)}:
                self.autoplay = autoplay
                self._call_off_shot()
            case {"setter": bool(setter)}:
                self.setter = setter
            case {"pace": int(pace)} if pace in PACES:
                self.pace = pace
            case _:
                raise Refused("The table has no such choice. Reload the page.")

    @property
    def _is_busy(self) -> bool:
        return self._setter_is_due or not self.table.clock.is_still

    def _set_up_for_next_shot(self) -> None:
        """Between two shots that is only the leave: a full rack would say that the shot missed."""
        table, state = self.table, self._state
        standing = set(FULL_RACK)
        if state and uses_pins(state) and state["standing"]:
            standing = set[int](state["standing"])
        standing.update(table.with_stance(Stance.SLID))
        if state and standing != FULL_RACK and standing <= set(table.with_stance(Stance.STANDING)):
            name = state["players"][state["up"] - 1]["name"]
            raise Refused(f"{name} still has a shot at these pins. Shoot, or press Miss.")
        self._companions.stands_back = False
        table.fetch_weight()
        table.clock.begin(self._companions.people.setter.stand_each(standing))

    def _shoot_when_clear(self, aim_mm: int, speed_mm_s: int) -> None:
        """A click waits for hands, but not for a weight, or a double click would be two shots."""
        if not self._is_busy:
            self._shoot(aim_mm, speed_mm_s)
        elif self.autoplay:
            raise Refused("It is playing by itself. Press P to take over.")
        else:
            self._need_resting_weight()
            self._waiting_shot = partial(self._shoot, aim_mm, speed_mm_s)

    def _call_off_shot(self) -> None:
        self._staged.fates.clear()
        self._waiting_shot = None

    def _shoot(self, aim_mm: int, speed_mm_s: int) -> None:
        table, luck = self.table, self.table.luck
        self._waiting_shot = None
        aim_mm = round(luck.gauss(aim_mm, AIM_SCATTER_MM))
        speed_mm_s = round(speed_mm_s * luck.gauss(1, SPEED_SCATTER))
        if self.deck_lifted:
            table.slide_with_no_pins(aim_mm, speed_mm_s)
        elif self._staged.fates:
            self._companions.release(self._staged.take())
        else:
            self._companions.release(table.shots.aimed(table.held_spots, aim_mm, speed_mm_s))

    def _need_stillness(self) -> None:
        if not self.table.clock.is_still:
            raise Refused("Wait until the table is still and the hands are out.")

    def _need_resting_pins(self) -> None:
        if self.deck_lifted:
            raise Refused("The deck is lifted off. Put it back first.")
        self._need_resting_weight()

    def _need_resting_weight(self) -> None:
        if self.now_ms < self.table.rolling_until_ms:
            raise Refused("Wait for the weight.")

    def _fit(self, build: Build) -> None:
        self._pass_on_edges()
        for source in self._levels_told.keys() - FULL_RACK:
            self._tell((self.now_ms, source, 0))
        self.build = build
        # Unlike a new console, this one may remember the sensor that has just been taken off.
        self._say(f"set beam {'on' if build is Build.BEAM else 'off'}")
        self._say(f"set gate {'auto' if build is Build.GATE else 'off'}")
        self._tell_levels()

    def _tell_levels(self) -> None:
        self._pass_on_edges()
        for source, level in self.table.levels.items():
            self._tell((self.now_ms, source, level))

    def _pass_on_edges(self) -> None:
        for edge in self.table.take_edges():
            self._tell(edge)

    def _tell(self, edge: Edge) -> None:
        """Only what a fitted, plugged-in sensor sees."""
        at_ms, source, level = edge
        unplugged = self.deck_lifted and (source in FULL_RACK or source == BEAM)
        level = int(level and self.build.sees(source) and not unplugged)
        if self._levels_told[source] != level:
            self._levels_told[source] = level
            self._lines.append(edge_line((at_ms, source, level)))

    def _say(self, line: str) -> None:
        self._pass_on_edges()
        self._lines.append(f"{self.now_ms} {line}")
