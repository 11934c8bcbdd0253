"""Places the views of the menus, the start screen and the result."""

from scorekeeper import const
from scorekeeper.screens.areas import (
    BODY,
    CENTRE,
    GOLD,
    GREEN,
    GREY,
    HUGE,
    LARGE,
    LEFT,
    NIGHT,
    PANEL,
    RED,
    RIGHT,
    SLATE,
    SMALL,
    WHITE,
    Area,
    dice_row,
    is_numbered,
    line,
    paragraph,
    running_text,
    strip,
    triangle,
)
from scorekeeper.screens.description import Rank

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.screens.canvas import Canvas

_CAPITAL_HEIGHTS = const((11, 14, 24))  # For each size of text.


def arrange_list(screen: dict) -> list[Area]:
    items, (first, count) = screen["items"], screen["scroll"]
    heading, help = _framed(screen)
    areas = [heading]
    for row, (text, value) in enumerate(items):
        is_chosen = row == screen["chosen"]
        areas.append(Area(4, 32 + 29 * row, 306, 28, _item, (text, value, is_chosen)))
    if count > len(items):
        areas.append(Area(313, 32, 4, 144, _scroll_bar, (first, len(items), count)))
    return areas + [help]  # Last, as it is the slowest to lay out.


def arrange_words(screen: dict) -> list[Area]:
    areas, top = _framed(screen), 40
    if "word" in screen:
        areas.append(line(screen["word"], 5, 56, 310, HUGE, WHITE, CENTRE))
        top = 146
    return areas + [running_text(screen, 10, top, 302, 214 - top, BODY)]


def arrange_lobby(screen: dict) -> list[Area]:
    code = screen["code"]
    return triangle(14, 76, screen) + [
        Area(0, 0, 320, 62, _sign, (screen["title"],)),
        line(screen["word"], 140, 84, 176, LARGE, WHITE),
        line(screen["detail"], 141, 127, 176, BODY, GREEN),
        line(code and "Phone code " + code, 141, 155, 176, SMALL, GREY),
        running_text(screen, 8, 180, 306, 34, SMALL),
    ]


def arrange_table(screen: dict) -> list[Area]:
    items = screen["items"]
    areas, top, rows, pitch = _framed(screen), 34, 5, 29
    if "word" in screen:
        top, rows, pitch = (118, 4, 24) if len(items) <= 8 else (118, 5, 19)
        areas = [
            Area(4, 0, 312, 80, _winner, (screen["word"],)),
            line(screen["title"], 4, 77, 312, BODY, WHITE, CENTRE),
            line(screen["detail"], 4, 99, 312, SMALL, GREY, CENTRE),
        ]
    if "frames" in screen:
        areas += strip(screen["frames"], 140, BODY)
    if len(items) > rows:
        rows = (len(items) + 1) // 2
    width = 312 if len(items) <= rows else 154
    for index, item in enumerate(items):
        x, y = 4 + index // rows * 158, top + index % rows * pitch
        is_gold = index in screen["gold"] if "gold" in screen else item.rank == "1"
        areas.append(Area(x, y, width, pitch - 2, _ranked, (item, GOLD if is_gold else WHITE)))
    return areas


def arrange_keys(screen: dict) -> list[Area]:
    keys, columns = screen["keys"], screen["columns"]
    areas = _framed(screen)
    if "frames" in screen:
        areas += strip(screen["frames"], 37, BODY)
    elif "dice" in screen:
        areas += dice_row(screen, 34 if is_numbered(screen) else 42)
    else:
        areas.append(Area(6, 34, 308, 30, _field, (screen["word"],)))
    rows = (len(keys) + columns - 1) // columns
    width, height = 312 // columns, min(46, 112 // rows)
    left, top = 161 - width * columns // 2, (125 if rows > 2 else 129) - rows * height // 2
    for index, key in enumerate(keys):
        x, y = left + index % columns * width, top + index // columns * height
        if key:
            is_chosen = index == screen["key"]
            areas.append(Area(x, y, width - 2, height - 2, _key, (key, is_chosen)))
    return areas


def arrange_pins(screen: dict) -> list[Area]:
    areas = _framed(screen) + triangle(8, 34, screen, HUGE)
    return areas + [running_text(screen, 176, 36, 142, 144, BODY)]


def _framed(screen: dict) -> list[Area]:
    """The title above, and any help below."""
    help = Area(8, 180, 308, 34, paragraph, (screen.get("detail", ""), SMALL, GREY))
    return [Area(0, 0, 320, 30, _heading, (screen["title"],)), help]


def _heading(canvas: "Canvas", width: int, height: int, title: str) -> None:
    canvas.text(title, 10, 21, BODY, GOLD, LEFT, width - 16)
    canvas.box(4, height - 2, width - 8, 1, SLATE)


def _winner(canvas: "Canvas", width: int, height: int, name: str) -> None:
    """Smaller if it is long, as a team's name often is."""
    size, baseline = (HUGE, 64) if canvas.width(name, HUGE) <= width else (LARGE, 54)
    canvas.text(name, width // 2, baseline, size, GOLD, CENTRE, width)


def _item(canvas: "Canvas", width: int, height: int, text: str, value: str, chosen: bool) -> None:
    canvas.box(0, 0, width, height, GOLD if chosen else PANEL, 2)
    room = width - 20 - min(170, canvas.width(value, BODY))
    canvas.text(text, 8, 21, BODY, NIGHT if chosen else WHITE, LEFT, room)
    canvas.text(value, width - 8, 21, BODY, NIGHT if chosen else GREY, RIGHT, 170)


def _scroll_bar(canvas: "Canvas", width: int, height: int, first: int, shown: int, of: int) -> None:
    canvas.box(0, 0, width, height, PANEL)
    canvas.box(0, height * first // of, width, height * shown // of + 1, GREY)


def _sign(canvas: "Canvas", width: int, height: int, title: str) -> None:
    canvas.box(0, 0, width, height, PANEL)
    canvas.text(title, width // 2, 43, LARGE, GOLD, CENTRE)
    for x in (24, 47, width - 47, width - 24):
        canvas.text("♙", x, 53, LARGE, WHITE, CENTRE)
    canvas.box(0, height - 2, width, 2, RED)


def _ranked(canvas: "Canvas", width: int, height: int, item: Rank, ink: int) -> None:
    rank, name, score = item
    canvas.box(0, 0, width, height, PANEL, 1)
    size = BODY if width > 200 else SMALL
    y = height // 2 + 6 + size
    canvas.text(rank, 11, y - size, SMALL, GREY, CENTRE)
    canvas.text(name, 24, y, size, ink, LEFT, width - 33 - canvas.width(score, size))
    canvas.text(score, width - 5, y, size, ink, RIGHT)


def _field(canvas: "Canvas", width: int, height: int, text: str) -> None:
    canvas.box(0, 0, width, height, WHITE, 2)
    while canvas.width(text, BODY) > width - 20:
        text = text[1:]
    canvas.text(text, 8, 22, BODY, NIGHT)
    canvas.box(9 + canvas.width(text, BODY), 5, 2, 20, RED)


def _key(canvas: "Canvas", width: int, height: int, text: str, chosen: bool) -> None:
    canvas.box(0, 0, width, height, GOLD if chosen else PANEL, 2)
    size = LARGE if height > 40 and len(text) < 3 else BODY
    while size and canvas.width(text, size) > width - 4:
        size -= 1
    y = (height + _CAPITAL_HEIGHTS[size]) // 2
    canvas.text(text, width // 2, y, size, NIGHT if chosen else WHITE, CENTRE)
