"""Turns a CSV file, pasted text or an xlsx workbook into rows of text, within fixed limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from scorekeeper import Refused
from shufflebowl.club.people import tidy

MOST_SHEETS = 30
MOST_CELLS = 100_000  # In all sheets together, with the empty ones that lie between.
MOST_UNPACKED_BYTES = 20_000_000
MOST_TAGS = 5 * MOST_CELLS
NO_VALUE = "\0"  # Stands for a formula that was saved without its result.

_ADVICE = "Copy just the roster to a new workbook, or save it as CSV."
_TOO_MANY_CELLS = f"A workbook may have {MOST_CELLS:,} cells, empty ones included. {_ADVICE}"


class Row(NamedTuple):
    number: int
    cells: list[str]
    runs_on: bool = False  # A quotation mark has taken in lines that look like rows.


class Sheet(NamedTuple):
    title: str
    rows: list[Row]  # Without the empty ones.


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # A zip, or an old Office file.


def split_text(text: str, delimiter: str) -> Sheet:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for number, cells in enumerate(lines, 1):
            is_pasted = cells and "\t" in (cells[0].strip() if cells[1:] else cells[0])
            if is_pasted:  # From a spreadsheet, below headings that were typed with commas.
                cells = delimiter.join(cells).split("\t")
            runs_on = any(delimiter in cell.partition("\n")[2] for cell in cells)
            rows.append(Row(number, [tidy(cell) for cell in cells], runs_on))
    except csv.Error as error:
        raise Refused(f"The roster is not CSV ({error}). Save it as CSV or xlsx.") from error
    return Sheet("", [row for row in rows if any(row.cells)])


def read_workbook(data: bytes) -> list[Sheet]:
    """Its visible sheets."""
    try:
        _refuse_if_large(data)
        sheets: dict[str, list[Row]] = {}
        both = zip(_rows(data, data_only=True), _rows(data, data_only=False), strict=True)
        for (title, number, values), (_, _, formulas) in both:
            cells = list(map(_text_of, values, formulas))
            if any(cells):
                sheets.setdefault(title, []).append(Row(number, cells))
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise Refused(f"The roster cannot be read as an xlsx file. {_ADVICE}") from error
    return [Sheet(*each) for each in sheets.items()]


def _refuse_if_large(data: bytes) -> None:
    """Before any XML is parsed, as a few kilobytes can unpack to a minute's work."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_BYTES:
            raise Refused(f"A workbook may unpack to {MOST_UNPACKED_BYTES:,} bytes. {_ADVICE}")
        parts = [packed.read(name) for name in packed.namelist() if name.endswith(".xml")]
    if sum(part.count(b"<") for part in parts) > MOST_TAGS:
        raise Refused(_TOO_MANY_CELLS)
    if sum(len(re.findall(rb"<(?:\w+:)?sheet\s", part)) for part in parts) > MOST_SHEETS:
        raise Refused(f"A workbook may have {MOST_SHEETS} sheets. {_ADVICE}")


def _rows(data: bytes, data_only: bool) -> Iterator[tuple[str, int, Any]]:
    import openpyxl  # Slow to import, and large.

    with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which are not needed.
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    cells = 0
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()  # A sheet may claim to be smaller than it is.
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells += len(row) or 1
            if cells > MOST_CELLS:
                raise Refused(_TOO_MANY_CELLS)
            yield sheet.title, number, row


def _text_of(cell: Any, formula: Any) -> str:
    if cell.value is not None:
        return tidy(str(cell.value))
    gives_empty_text = cell.data_type == "str"
    return NO_VALUE if formula.data_type == "f" and not gives_empty_text else ""
