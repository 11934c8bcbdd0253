"""What should be on the screen, and how a rectangle of it is drawn, a strip at a time."""

from collections import namedtuple

from framebuf import RGB565, FrameBuffer

from scorekeeper import const
from scorekeeper.screens.areas import NIGHT, Area
from scorekeeper.screens.canvas import Canvas, Stroke, display_order, paint
from scorekeeper.screens.font import Font

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Display(Protocol):
        ready: bool  # Whether `draw` reaches the panel.
        epoch: int  # Goes up whenever the whole picture has to be drawn again.

        def draw(self, x: int, y: int, width: int, height: int, pixels: Any) -> None: ...

        def reveal(self) -> None: ...


Rectangle = namedtuple("Rectangle", ("left", "top", "right", "bottom"))
# An area that has been replaced: its place in the list, and the marks that it made.
Change = namedtuple("Change", ("index", "old_marks"))

SCREEN = Rectangle(0, 0, 320, 240)
STRIP_PIXELS = const(1920)  # Six rows. The board holds two strips.
_BACKGROUND = display_order(NIGHT)
_SMALL_AREA_PIXELS = const(2700)

_pixels = memoryview(bytearray(2 * STRIP_PIXELS))  # Holds nothing from one strip to the next.


class Picture:
    """The areas that should be on the screen, back to front, and their strokes.

    A large area keeps its strokes, so that only those that change are drawn again. A card has too
    many small areas for that, so each of those is drawn whole, and its strokes then forgotten.
    """

    def __init__(self, font: Font) -> None:
        self.areas: list[Area] = []
        self._canvas = Canvas(font, NIGHT)
        self._strokes: dict[int, list[Stroke]] = {}  # By the area's index.

    def start_afresh(self, areas: list[Area]) -> None:
        self.areas, self._strokes = areas, {}

    def replace(self, areas: list[Area]) -> list[Change]:
        old, changes = self.areas, []
        for index in range(max(len(old), len(areas))):
            if index >= len(old):
                changes.append(Change(index, []))
            elif index >= len(areas) or areas[index] != old[index]:
                strokes = self._strokes.pop(index, None)
                changes.append(Change(index, [_bounds(old[index])] if strokes is None else strokes))
        self.areas = areas
        return changes

    def strokes(self, index: int) -> list[Stroke]:
        if index not in self._strokes:
            self._strokes[index] = self._canvas.lay_out(self.areas[index])
        return self._strokes[index]

    def marks(self, index: int) -> "list[Any]":
        """What an area puts on the screen: its strokes, or for a small one just its bounds."""
        if index >= len(self.areas):
            return []
        area = self.areas[index]
        return [_bounds(area)] if _is_small(area) else self.strokes(index)

    def finish_with(self, index: int) -> None:
        if _is_small(self.areas[index]):
            self._strokes.pop(index, None)


class Sweep:
    """Draws one rectangle from the top down, a strip at a time."""

    def __init__(self, rectangle: Rectangle, picture: Picture) -> None:
        left, top, right, bottom = self._rectangle = rectangle
        self._y = top
        self._picture = picture
        self._strokes: list[Stroke] = []  # Of the areas that the latest strip crossed.
        self._next_area_top = top
        self._crossed: list[tuple[int, int, int]] = []  # Each area's index, top and bottom.
        for index in range(len(picture.areas)):  # `enumerate` would allocate for each.
            x, y, width, height, _, _ = picture.areas[index]
            if top - height < y < bottom and left - width < x < right:
                self._crossed.append((index, y, min(y + height, bottom)))
        self._to_lay_out = self._crossed[:]
        width, height = right - left, bottom - top
        self._rows = rows = min(height, STRIP_PIXELS // width)
        self._strip = FrameBuffer(_pixels, width, rows, RGB565)
        self._pixels = _pixels[: 2 * width * rows]
        self._last_pixels = _pixels[: 2 * width * (height % rows or rows)]

    def draw_strip(self, display: "Display") -> None:
        left, _, right, bottom = self._rectangle
        top = self._y
        self._y = end = min(top + self._rows, bottom)
        self._strip.fill(_BACKGROUND)
        if end > self._next_area_top:
            self._gather_strokes(top, end)
        paint(self._strokes, self._strip, left, top, right, end)
        pixels = self._last_pixels if end == bottom else self._pixels
        display.draw(left, top, right - left, end - top, pixels)
        if end == bottom:
            self._gather_strokes(bottom, bottom)
        self._lay_out_ahead()

    def is_finished(self) -> bool:
        return self._y == self._rectangle.bottom

    def undrawn(self) -> Rectangle:
        left, _, right, bottom = self._rectangle
        return Rectangle(left, self._y, right, bottom)

    def _lay_out_ahead(self) -> None:
        """One area that is still to come, while the bus sends the last strip."""
        while self._to_lay_out:
            index, top, _ = self._to_lay_out.pop(0)
            if top >= self._y:
                self._picture.strokes(index)
                return

    def _gather_strokes(self, top: int, end: int) -> None:
        """Lay out the areas that begin in these rows, and let go of those that have ended."""
        self._strokes, self._next_area_top, unfinished = [], SCREEN.bottom, []
        for crossed in self._crossed:
            index, area_top, area_bottom = crossed
            if area_bottom <= top:
                self._picture.finish_with(index)
                continue
            unfinished.append(crossed)
            if area_top < end:
                self._strokes += self._picture.strokes(index)
            elif area_top < self._next_area_top:
                self._next_area_top = area_top
        self._crossed = unfinished


def fill(display: "Display", rectangle: Rectangle, colour: int) -> None:
    """Draw a rectangle of one colour, and of at most a strip's size, over the picture."""
    left, top, right, bottom = rectangle
    width, height = right - left, bottom - top
    FrameBuffer(_pixels, width, height, RGB565).fill(display_order(colour))
    display.draw(left, top, width, height, _pixels[: 2 * width * height])


def _is_small(area: Area) -> bool:
    return area.width * area.height <= _SMALL_AREA_PIXELS


def _bounds(area: Area) -> Rectangle:
    return Rectangle(area.x, area.y, area.x + area.width, area.y + area.height)
