"""Places the views of a game in play."""

from scorekeeper import const
from scorekeeper.screens.areas import (
    BLUE,
    BODY,
    CENTRE,
    GOLD,
    GREEN,
    GREY,
    HUGE,
    LARGE,
    MOODS,
    NIGHT,
    RED,
    RIGHT,
    SLATE,
    SMALL,
    WHITE,
    Area,
    dice_row,
    line,
    paragraph,
    running_text,
    strip,
    triangle,
)
from scorekeeper.screens.description import Side

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.screens.canvas import Canvas

_CODE_LEFT = const(228)
_NOTE_LETTER_WIDTH = const(8)

_SIDE_WIDTH = const(160)
_DIGIT_WIDTH = const(60)
_DIGIT_HEIGHT = const(112)
_DIGIT_GAP = const(10)
_STROKE = const(18)

# The font has nothing so large, so a digit is built of bars: (x, y, width, height).
_HALF = const((_DIGIT_HEIGHT + _STROKE) // 2)
_TOP = (0, 0, _DIGIT_WIDTH, _STROKE)
_MIDDLE = (0, _HALF - _STROKE, _DIGIT_WIDTH, _STROKE)
_BOTTOM = (0, _DIGIT_HEIGHT - _STROKE, _DIGIT_WIDTH, _STROKE)
_UPPER_LEFT = (0, 0, _STROKE, _HALF)
_UPPER_RIGHT = (_DIGIT_WIDTH - _STROKE, 0, _STROKE, _HALF)
_LOWER_LEFT = (0, _HALF - _STROKE, _STROKE, _HALF)
_LOWER_RIGHT = (_DIGIT_WIDTH - _STROKE, _HALF - _STROKE, _STROKE, _HALF)
_UPRIGHT = ((_DIGIT_WIDTH - _STROKE) // 2, 0, _STROKE, _DIGIT_HEIGHT)
_BARS = {
    "0": (_TOP, _BOTTOM, _UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT),
    "1": (_UPRIGHT,),
    "2": (_TOP, _MIDDLE, _BOTTOM, _UPPER_RIGHT, _LOWER_LEFT),
    "3": (_TOP, _MIDDLE, _BOTTOM, _UPPER_RIGHT, _LOWER_RIGHT),
    "4": (_MIDDLE, _UPPER_LEFT, _UPPER_RIGHT, _LOWER_RIGHT),
    "5": (_TOP, _MIDDLE, _BOTTOM, _UPPER_LEFT, _LOWER_RIGHT),
    "6": (_TOP, _MIDDLE, _BOTTOM, _UPPER_LEFT, _LOWER_LEFT, _LOWER_RIGHT),
    "7": (_TOP, _UPPER_RIGHT, _LOWER_RIGHT),
    "8": (_TOP, _MIDDLE, _BOTTOM, _UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT),
    "9": (_TOP, _MIDDLE, _BOTTOM, _UPPER_LEFT, _UPPER_RIGHT, _LOWER_RIGHT),
}


def arrange_glance(screen: dict) -> list[Area]:
    name = line(screen["title"], 4, 0, 314, HUGE, WHITE)
    frames = strip(screen["frames"], 180, BODY)
    if "sparkle" in screen:
        return [Area(3, 80, 314, 96, _cheer, (screen["word"], screen["sparkle"])), name] + frames
    word = line(screen["word"], 124, 77, 194, HUGE, MOODS[screen["mood"]])
    small_print = _beside_code(screen["detail"], screen["code"], 116, 159, SMALL, GREY)
    return [word, name] + frames + small_print + triangle(5, 80, screen)


def arrange_card(screen: dict) -> list[Area]:
    rows = screen["rows"]
    areas = _beside_code(screen["title"], screen["code"], 4, 0, BODY, WHITE)
    areas.append(line(screen["detail"], 4, 19, 314, SMALL, GREY))
    size = BODY if len(rows) < 4 else SMALL
    y = 34 + 4 * size
    for row, (name, note, total, is_up, frames) in enumerate(rows):
        ink = GOLD if is_up or row in screen.get("gold", ()) else WHITE
        total_left = 284 if total < 1000 else 272
        note_width = min(total_left - 104, _NOTE_LETTER_WIDTH * len(note) + 4)
        note_left = total_left - note_width
        areas.append(line(name, 4, y, note_left - 4, size, ink))
        areas.append(line(note, note_left, y + 3 * size, note_width, SMALL, GREY, RIGHT))
        areas.append(line(str(total), total_left, y, 316 - total_left, size, ink, RIGHT))
        areas += strip(frames, y + 17 + 5 * size, size)
        y += 45 + 15 * size
    return areas


def arrange_dice(screen: dict) -> list[Area]:
    code, word = screen["code"], screen["word"]
    ink = GOLD if word.endswith("!") else GREEN
    areas = strip(screen["frames"], 180, BODY) + [
        line(screen["title"], 4, 0, 192, LARGE, WHITE),
        line(screen["detail"], 196, 3, 120, SMALL, GREY, RIGHT),
        line(code and "Code " + code, 196, 21, 120, SMALL, GREY, RIGHT),
    ]
    if "pins" not in screen:
        areas += dice_row(screen, 48) + [line(word, 4, 80, 312, HUGE, ink, CENTRE)]
        return areas + [line("".join(screen["lines"][:1]), 4, 160, 312, SMALL, WHITE, CENTRE)]
    areas += triangle(5, 62, screen)
    if not screen["dice"]:
        return areas + [line(word, 140, 64, 176, HUGE, ink)]
    areas += dice_row(screen, 42, 124) + [line(word, 124, 86, 194, LARGE, ink)]
    return areas + [running_text(screen, 124, 128, 196, 50, SMALL)]


def arrange_tally(screen: dict) -> list[Area]:
    """Two totals that can be read from the table's far end."""
    left, right = screen["sides"]
    small_print = screen["detail"] + (" · Code " + screen["code"] if screen["code"] else "")
    areas = _side(left, 0, SLATE if right.is_scoring else RED)
    areas += _side(right, _SIDE_WIDTH, SLATE if left.is_scoring else BLUE)
    return areas + [Area(8, 181, 308, 34, paragraph, (small_print, SMALL, WHITE))]


def _beside_code(text: str, code: str, x: int, y: int, size: int, ink: int) -> list[Area]:
    return [
        line(text, x, y, (_CODE_LEFT if code else 316) - x, size, ink),
        line(code and "Code " + code, _CODE_LEFT, y, 89, SMALL, GREY, RIGHT),
    ]


def _cheer(canvas: "Canvas", width: int, height: int, text: str, sparkle: int) -> None:
    canvas.box(0, 0, width, height, GOLD, 2)
    canvas.text(text, width // 2, 70, HUGE, NIGHT, CENTRE)
    for row in range(3):
        ink = WHITE if (row + sparkle) % 2 else NIGHT
        for x in (9, 290):
            canvas.text("★", x, 28 + 28 * row, BODY, ink)


def _side(side: Side, x: int, ink: int) -> list[Area]:
    return [
        Area(x, 41, _SIDE_WIDTH, _DIGIT_HEIGHT, _number, (side.total, ink)),
        line(side.name, x + 4, 0, _SIDE_WIDTH - 8, LARGE, ink, CENTRE),
        Area(x + 15, 158, _SIDE_WIDTH - 30, 20, _hammer, (side.has_hammer,)),
    ]


def _number(canvas: "Canvas", width: int, height: int, number: int, ink: int) -> None:
    digits, pitch = str(number), _DIGIT_WIDTH + _DIGIT_GAP
    left = (width - len(digits) * pitch + _DIGIT_GAP) // 2
    for digit in digits:
        for x, y, bar_width, bar_height in _BARS[digit]:
            canvas.box(left + x, y, bar_width, bar_height, ink, 3)
        left += pitch


def _hammer(canvas: "Canvas", width: int, height: int, has_hammer: bool) -> None:
    if has_hammer:
        canvas.box(0, 0, width, height, WHITE, 2)
        canvas.text("HAMMER", width // 2, 17, BODY, NIGHT, CENTRE)
