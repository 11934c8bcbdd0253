"""Places a description on a 320 x 240 display, as a list of areas, back to front.

An area that is equal to the one at its place in the last list is not drawn again. So what comes
and goes is best put last, where it leaves the others their places.
"""

from scorekeeper import const
from scorekeeper.screens.areas import BLUE, BODY, CENTRE, MOODS, NIGHT, SLATE, SMALL, WHITE, Area
from scorekeeper.screens.description import QUESTION
from scorekeeper.screens.layout import menus, play

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.screens.canvas import Canvas

_FIRST_ANSWER = const(2)  # A question takes the last two buttons.

_VIEWS = {
    "glance": play.arrange_glance,
    "card": play.arrange_card,
    "dice": play.arrange_dice,
    "tally": play.arrange_tally,
    "lobby": menus.arrange_lobby,
    "table": menus.arrange_table,
    "list": menus.arrange_list,
    "words": menus.arrange_words,
    "keys": menus.arrange_keys,
    "pins": menus.arrange_pins,
}


def arrange(screen: dict) -> list[Area]:
    view, banner = screen["view"], screen.get("banner")
    areas = _VIEWS[view](screen)
    mood = ""
    if banner:
        text, mood = banner
        top = 0 if view == "card" else 180
        areas.append(Area(0, top, 320, 34, _banner, (text, MOODS[mood])))
    return _labels(screen["labels"], mood == QUESTION) + areas


def press_mark(button: int) -> tuple[int, int, int, int]:
    """The x, y, width and height of a bar along the top of the button's label."""
    return 80 * button + 3, 216, 74, 3


def _labels(labels: tuple[str, ...], is_asking: bool) -> list[Area]:
    return [
        Area(80 * index + 1, 216, 78, 24, _label, (text, is_asking and index >= _FIRST_ANSWER))
        for index, text in enumerate(labels)
    ]


def _banner(canvas: "Canvas", width: int, height: int, text: str, ink: int) -> None:
    canvas.box(0, 0, width, height, ink)
    if canvas.width(text, BODY) < width:
        canvas.text(text, width // 2, 24, BODY, NIGHT, CENTRE)
    else:
        cut = text.rfind(" ", 0, min(len(text) // 2 + 16, 50)) + 1
        canvas.text(text[:cut], width // 2, 14, SMALL, NIGHT, CENTRE, width)
        canvas.text(text[cut:], width // 2, 29, SMALL, NIGHT, CENTRE, width)


def _label(canvas: "Canvas", width: int, height: int, text: str, is_answer: bool) -> None:
    if text:
        canvas.box(0, 0, width, height + 2, BLUE if is_answer else SLATE, 2)  # Square at the foot.
        room = width - 4
        size, baseline = (BODY, 19) if canvas.width(text, BODY) <= room else (SMALL, 18)
        canvas.text(text, width // 2, baseline, size, NIGHT if is_answer else WHITE, CENTRE, room)
