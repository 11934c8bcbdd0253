"""The parts that screens are built from: sizes, colours, text, the pins, the frames and dice.

An area is drawn by `draw(canvas, width, height, *values)`, which must depend on nothing else.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.screens.description import COUNT, GO, NEWS, QUESTION, STOP
from scorekeeper.screens.font import TOO_WIDE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from scorekeeper.screens.canvas import Canvas


Area = namedtuple("Area", ("x", "y", "width", "height", "draw", "values"))

# Sizes of text, whose capitals are 11, 14, 24 and 50 pixels high.
SMALL = const(0)
BODY = const(1)
LARGE = const(2)
HUGE = const(3)

LEFT = const(0)
CENTRE = const(1)
RIGHT = const(2)

# RGB565.
NIGHT = const(0x0843)
PANEL = const(0x2189)
SLATE = const(0x3A6D)
GREY = const(0x9D77)
WHITE = const(0xFFFF)
GOLD = const(0xFE26)
GREEN = const(0x46F0)
RED = const(0xFB0A)
BLUE = const(0x5DBF)

_LINE_HEIGHTS = const((18, 23, 42, 80))  # For each size.
_BASELINES = const((14, 17, 33, 64))
_LARGE_FOR_HUGE_BASELINE = const(54)

# Pins 1 to 10 as the shooter sees them: rows from the back, and half-spacings from the left.
_PIN_ROWS = const((3, 2, 2, 1, 1, 1, 0, 0, 0, 0))
_PIN_COLUMNS = const((3, 2, 4, 1, 3, 5, 0, 2, 4, 6))

_STRIP_LEFT = const(3)
_STRIP_RIGHT = const(317)
_WIDEST_MARK_PITCH = const(32)


MOODS = {GO: GREEN, NEWS: GOLD, STOP: RED, COUNT: WHITE, QUESTION: BLUE}

# For 1 to 6, where a die has its pips: a 3 x 3 grid, numbered from 0 along its rows.
_PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def line(text: str, x: int, y: int, width: int, size: int, ink: int, align: int = LEFT) -> Area:
    """One line of text. Scripts that HUGE lacks are drawn LARGE."""
    return Area(x, y, width, _LINE_HEIGHTS[size], _line, (text, size, ink, align))


def triangle(x: int, y: int, screen: dict, size: int = LARGE) -> list[Area]:
    """The screen's `pins` in white, and those that are `wanted` in gold."""
    side = 12 * size
    standing, wanted = screen["pins"], screen["wanted"]
    areas = []
    for index in range(10):
        bit = 1 << index
        ink = GOLD if wanted & bit else WHITE if standing & bit else None
        left = x + _PIN_COLUMNS[index] * (side // 2 + 2)
        top = y + _PIN_ROWS[index] * side
        areas.append(Area(left, top, side, side, _pin, (index + 1, size, ink)))
    return areas


def strip(frames: "Sequence[tuple]", y: int, size: int) -> list[Area]:
    """One player's frames, with marks in this size. The last is half as wide again."""
    last = len(frames) - 1
    pitch = 2 * _STRIP_RIGHT // (2 * last + 3)
    height = 29 + 5 * size
    areas = [
        Area(_STRIP_LEFT + pitch * index, y, pitch - 2, height, _frame, (frames[index], size, 2))
        for index in range(last)
    ]
    x = _STRIP_LEFT + pitch * last
    areas.append(Area(x, y, _STRIP_RIGHT - x, height, _frame, (frames[last], size, 3)))
    return areas


def _line(
    canvas: "Canvas", width: int, height: int, text: str, size: int, ink: int, align: int
) -> None:
    baseline = _BASELINES[size]
    if size == HUGE and canvas.width(text, size) >= TOO_WIDE:
        size, baseline = LARGE, _LARGE_FOR_HUGE_BASELINE
    canvas.text(text, width * align // 2, baseline, size, ink, align, width)


def _pin(canvas: "Canvas", width: int, height: int, pin: int, size: int, ink: int | None) -> None:
    if ink is None:
        canvas.text("○", 0, height, size, SLATE)
    else:
        canvas.text("●", 0, height, size, ink)
        canvas.paper = ink
        canvas.text(b"%d" % pin, width // 2, 8 * size + 1, size - 2, NIGHT, CENTRE)


def _frame(canvas: "Canvas", width: int, height: int, cell: tuple, size: int, slots: int) -> None:
    marks, total, circled, corrected, in_play = cell
    if in_play or corrected:
        canvas.box(0, 0, width, height, GOLD if in_play else BLUE, 1)
        canvas.box(1, 1, width - 2, height - 2, PANEL)
    else:
        canvas.box(0, 0, width, height, PANEL, 1)
    if marks:
        _marks(canvas, width, marks.encode(), circled, size, slots)
    if total is not None:
        squeeze = 1 if total > 999 else 0
        baseline = height - 2 - size
        canvas.text(b"%d" % total, width // 2, baseline, SMALL, GREY, CENTRE, 320, squeeze)


def _marks(canvas: "Canvas", width: int, marks: bytes, circled: int, size: int, slots: int) -> None:
    """Spread over the cell's width, so that 4 and 5 never read as 45."""
    baseline = 14 + 3 * size
    if marks == b"X" and slots == 2:
        slots = 1
    pitch = min((width - 4) // slots & ~1, _WIDEST_MARK_PITCH)
    if len(marks) > slots:
        slots = len(marks)
        pitch = min(width // slots, pitch)
        size = SMALL if pitch < 12 else size
    for shot in range(len(marks)):
        mark = marks[shot : shot + 1]
        x = width // 2 + (2 * shot + 1 - slots) * pitch // 2
        ink = GOLD if mark in b"X/" else WHITE
        if circled & (1 << shot):
            canvas.text("○", x, baseline + 2 - size, SMALL, RED, CENTRE)
            canvas.text(mark, x, baseline - size, SMALL, ink, CENTRE)
        else:
            canvas.text(mark, x, baseline, size, ink, CENTRE)


def running_text(screen: dict, x: int, y: int, width: int, height: int, size: int) -> Area:
    text = "\n".join(screen.get("lines", ()))
    return Area(x, y, width, height, paragraph, (text, size, WHITE))


def paragraph(canvas: "Canvas", width: int, height: int, text: str, size: int, ink: int) -> None:
    """Wrapped between words, in a smaller size if it is too long for its area."""
    lines = canvas.wrap(text, size, width)
    pitch = 16 + 8 * size
    last = height // pitch - 1
    if size and len(lines) > last + 1:
        paragraph(canvas, width, height, text, SMALL, ink)
        return
    overflow = b" ".join(lines[last : last + 3])  # More than will fit, but not pages of it.
    for row, words in enumerate(lines[:last] + [overflow]):
        canvas.text(words.rstrip(), 0, pitch * row + 13 + 6 * size, size, ink, LEFT, width)


def dice_row(screen: dict, y: int, x: int = 0) -> list[Area]:
    """Numbered dice are large; picture dice, of which there are ten, are small."""
    dice, areas = screen["dice"], []
    side = 44 if is_numbered(screen) else 26
    x = x or 162 - len(dice) * (side + 4) // 2
    for index, face in enumerate(dice):
        green = index == screen.get("green")
        areas.append(Area(x + index * (side + 4), y, side, side, _die, (face, green)))
    return areas


def is_numbered(screen: dict) -> bool:
    return "".join(screen["dice"]).isdigit()


def _die(canvas: "Canvas", width: int, height: int, face: str, green: bool) -> None:
    colour = GREEN if green else WHITE
    canvas.text("■", 0, height, LARGE if face.isdigit() else BODY, colour)
    canvas.paper = colour
    if face.isdigit():
        for pip in _PIPS[int(face) - 1]:
            row, column = divmod(pip, 3)
            canvas.text("●", 7 + 11 * column, 15 + 11 * row, SMALL, NIGHT)
    elif face == "p":
        canvas.text("♙", width // 2, 23, BODY, NIGHT, CENTRE)
    elif face != "b":
        canvas.text(face.upper(), width // 2, 20, BODY, RED, CENTRE)
