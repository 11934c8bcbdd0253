"""Keeps the display like the screen's description, a strip a step, drawing only what changed."""

from scorekeeper import const
from scorekeeper.screens.areas import GOLD
from scorekeeper.screens.canvas import Stroke
from scorekeeper.screens.font import Font
from scorekeeper.screens.layout import arrange, press_mark
from scorekeeper.screens.picture import SCREEN, Change, Picture, Rectangle, Sweep, fill

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.screens.front import Front
    from scorekeeper.screens.picture import Display

_MOST_CHANGES = const(30)  # Beyond this, one sweep of the screen is quicker.
_WAIT_FOR_DISPLAY_MS = const(5)
_IDLE_MS = const(60_000)


class Painter:
    def __init__(self, front: "Front", display: "Display") -> None:
        self.front = front
        self.display = display
        self._font = Font()
        self._picture = Picture(self._font)
        self._revision = self._epoch = -1  # As last seen.
        self._view = ""
        # What is left to draw, in the order in which it is drawn.
        self._sweep: Sweep | None = None
        self._stale: list[Rectangle] = []
        self._changes: list[Change] = []
        self._older: list[Rectangle] = []  # Left from earlier pictures, or marked by a press.
        if not self._font.is_whole:
            front.console.notify("font.bin is damaged; flash again")

    def step(self, now_ms: int) -> int:
        """Returns the ms until it is next needed: 0 while there is more to draw."""
        front, display = self.front, self.display
        if self._revision != front.revision:
            self._show(front.describe())
            self._revision = front.revision
        if not display.ready:
            return _WAIT_FOR_DISPLAY_MS
        if self._epoch != display.epoch:
            self._epoch = display.epoch
            self._older = [SCREEN]
            if SCREEN in self._stale:
                self._stale = []
        self._sweep = self._sweep or self._next_sweep()
        if not self._sweep:
            display.reveal()
            return _IDLE_MS
        self._sweep.draw_strip(display)
        if self._sweep.is_finished():
            self._sweep = None
        if self._changes:  # Laid out now, while the bus may still be sending that strip.
            self._stale += self._differences(self._changes.pop(0))
        return 0

    def show_press(self, button: int) -> None:
        """Mark a button's label at once, until whatever the press leads to has been drawn."""
        x, y, width, height = press_mark(button)
        mark = Rectangle(x, y, x + width, y + height)
        fill(self.display, mark, GOLD)
        self._older.append(mark)

    def is_drawing(self) -> bool:
        return bool(self._sweep or self._stale or self._changes or self._older)

    def close(self) -> None:
        self._font.close()

    def _show(self, screen: dict) -> None:
        areas = arrange(screen)
        self._font.make_room()
        if screen["view"] == self._view:
            if areas == self._picture.areas:
                return
            self._put_aside_unfinished()
            self._changes = self._picture.replace(areas)
            if len(self._changes) + len(self._older) <= _MOST_CHANGES:
                return
        self._view = screen["view"]
        self._picture.start_afresh(areas)
        self._sweep, self._stale, self._changes, self._older = None, [SCREEN], [], []

    def _put_aside_unfinished(self) -> None:
        """The newest change is drawn first."""
        unfinished = [self._sweep.undrawn()] if self._sweep else []
        unfinished += self._stale
        for change in self._changes:
            unfinished += self._differences(change)
        self._older += [each for each in unfinished if each not in self._older]
        self._sweep, self._stale = None, []

    def _next_sweep(self) -> Sweep | None:
        while self._changes and not self._stale:
            self._stale = self._differences(self._changes.pop(0))
        waiting = self._stale or self._older
        return Sweep(waiting.pop(0), self._picture) if waiting else None

    def _differences(self, change: Change) -> list[Rectangle]:
        old, new = change.old_marks, self._picture.marks(change.index)
        rectangles: list[Rectangle] = []
        for mark in new + old:
            is_unchanged = isinstance(mark, Stroke) and mark in old and mark in new
            if not is_unchanged:
                _include(rectangles, mark)
        return rectangles


def _include(rectangles: list[Rectangle], new: "Rectangle | Stroke") -> None:
    """Add a rectangle to the list, or grow one that it overlaps."""
    left, top = max(new.left, 0), max(new.top, 0)
    right, bottom = min(new.right, SCREEN.right), min(new.bottom, SCREEN.bottom)
    for index, old in enumerate(rectangles):
        if left < old.right and old.left < right and top < old.bottom and old.top < bottom:
            rectangles[index] = Rectangle(
                min(left, old.left),
                min(top, old.top),
                max(right, old.right),
                max(bottom, old.bottom),
            )
            return
    if left < right and top < bottom:
        rectangles.append(Rectangle(left, top, right, bottom))
