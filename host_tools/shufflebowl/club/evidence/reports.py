"""The figures as tables in a terminal, and as bars that can be read at a phone's width."""

from collections.abc import Collection

from rich.console import Console
from rich.table import Column, Table

from shufflebowl.club.evidence.figures import Counts, Figures, week_name
from shufflebowl.notation.plotting import BLUE, FAINT, GREY, INK, ORANGE, RULE, Picture, Sheet

MOST_WEEKS = 10

_WIDTH, _MARGIN = 720, 16
_TITLE, _ROW, _BAR, _LABELS = 56, 112, 56, 44  # Heights.
_PANEL = _TITLE + 3 * _ROW + _LABELS
_TEXT = 22
_ROWS = (("shots", GREY), ("questions", BLUE), ("corrections", ORANGE))


def chart(figures: Figures) -> Picture:
    sheet = Sheet(_WIDTH, 2 * _PANEL)
    weeks = [
        (f"{monday.day} {monday:%b}" if monday else "none", counts)
        for monday, counts in figures.weeks.items()
    ]
    pins = [(str(pin), counts) for pin, counts in figures.pins.items()]
    _draw_panel(sheet, 0, "By week, from Monday", weeks[-MOST_WEEKS:])
    _draw_panel(sheet, _PANEL, "By pin", pins, [str(pin) for pin in figures.doubts])
    return sheet


def _draw_panel(
    sheet: Sheet, top: int, title: str, bars: list[tuple[str, Counts]], marked: Collection[str] = ()
) -> None:
    sheet.text(_MARGIN, top + _TITLE / 2, title, size=28)
    pitch = (_WIDTH - 2 * _MARGIN) / MOST_WEEKS
    middles = [_MARGIN + pitch * (place + 0.5) for place in range(len(bars))]
    for row, (name, colour) in enumerate(_ROWS):
        floor = top + _TITLE + (row + 1) * _ROW
        sheet.text(_MARGIN, floor - _ROW + 16, name, FAINT, _TEXT)
        sheet.draw.line((_MARGIN, floor, _WIDTH - _MARGIN, floor), RULE, 2)
        values = [getattr(counts, name) for _, counts in bars]
        for x, value in zip(middles, values, strict=True):
            height = _BAR * value / max(*values, 1)
            if value:
                sheet.draw.rectangle((x - 24, floor - height, x + 24, floor), colour)
            sheet.text(x, floor - height - 13, str(value), INK, _TEXT - 2, "mm")
    y = top + _PANEL - _LABELS / 2
    for x, (label, _) in zip(middles, bars, strict=True):
        if label in marked:
            sheet.draw.circle((x, y), 18, outline=ORANGE, width=4)
        sheet.text(x, y, label, INK, _TEXT - 4 if len(label) > 2 else _TEXT, "mm")


def print_figures(figures: Figures) -> None:
    by_week = [(week_name(monday), counts) for monday, counts in figures.weeks.items()]
    by_pin = [(str(pin), counts) for pin, counts in figures.pins.items()]
    for heading, rows in (("week from", [*by_week, ("in all", figures.total)]), ("pin", by_pin)):
        names = ("shots", "questions", "corrections")
        table = Table(heading, *(Column(name, justify="right") for name in names), box=None)
        for label, counts in rows:
            table.add_row(label, *(f"{getattr(counts, name):,}" for name in names))
        Console().print(table, "")
    no_doubts = "No switch looks doubtful." if figures.total.shots else "No shots have been kept."
    print("\n".join(figures.doubts.values()) or no_doubts)
