"""What `export` collects, as JSON and as CSV.

Each table always has the columns of format 1. Those that only some games need come after them,
and only when a row has something to put there.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from scorekeeper.games.options import MAX_SERIES
from shufflebowl.device.export import Row

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_LOOKS_LIKE_A_VALUE = re.compile(rf"[\W\d_]|(true|false)$|({_MONTHS})[a-z]*\W*\d", re.IGNORECASE)


def as_json(everything: Row) -> bytes:
    return json.dumps(everything, indent=2, ensure_ascii=False).encode() + b"\n"


def games_csv(everything: Row) -> bytes:
    """A row for each player of each game."""
    frames = [f"frame_{number}" for number in range(1, 11)]
    rows = (
        {
            **game,
            **player,
            **dict(zip(frames, player["totals"], strict=False)),
            # In brackets, since a spreadsheet takes -5 for a number and 9/ for a date.
            "marks": " ".join(f"[{marks}]" for marks in player["marks"]),
            "corrected": bool(player["corrected"]),
        }
        for game in everything["games"]
        for player in game["players"]
    )
    first = "game kind series series_game name team notap total handicap with_handicap series_total"
    columns = [*first.split(), "won", "dropped", "corrected", "marks", *frames]
    return _csv(columns, rows, if_used=["threesixnine", "target", "team_name", "struck"])


def series_csv(everything: Row) -> bytes:
    games = [f"game_{number + 1}" for number in range(MAX_SERIES)]
    rows = (
        {**series, **player, **dict(zip(games, player["totals"], strict=False))}
        for series in everything["series"]
        for player in series["players"]
    )
    columns = ["series", "kind", "complete", "name", "team", *games[:3], "handicap", "total"]
    return _csv(columns, rows, if_used=[*games[3:], "struck"])


def high_scores_csv(everything: Row) -> bytes:
    columns = ["kind", "frames", "notap", "name", "score", "game", "corrected"]
    return _csv(columns, everything["high_scores"], if_used=["threesixnine", "keyed"])


def regulars_csv(everything: Row) -> bytes:
    columns = "name notap handicap kind games average best strikes spares"
    rows = (
        {**person, **result}
        for person in everything["regulars"]
        for result in person["results"] or [{}]
    )
    return _csv(columns.split(), rows)


def _csv(columns: Sequence[str], rows: Iterable[Row], if_used: Sequence[str] = ()) -> bytes:
    rows = list(rows)
    columns = [*columns, *(each for each in if_used if any(row.get(each) for row in rows))]
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns)
    writer.writerows([_cell(column, row.get(column)) for column in columns] for row in rows)
    return output.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses a code page.


def as_text_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    text = re.sub(r';(?=[\s"]*[=+\-@])', ";'", text)  # Some split their columns at semicolons.
    return f"'{text}" if _LOOKS_LIKE_A_VALUE.match(text) else text


def _cell(column: str, value: Any) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return as_text_cell(value) if column.endswith("name") and value else value
