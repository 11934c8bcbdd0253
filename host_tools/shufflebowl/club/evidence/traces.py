"""The evidence as traces that `replay` plays."""

import io
import json
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import IO, NamedTuple

from shufflebowl import Failure
from shufflebowl.club.database import Database
from shufflebowl.club.evidence.store import text_of
from shufflebowl.notation.local_files import check_writable, write_file

_RACKS_SEARCHED = 200  # For recent frames.
_FRAME = "max(id), trace, game_id, player, frame, counts, sum(corrections)"


class RecentFrame(NamedTuple):
    rack: int  # The latest of its racks that had a shot.
    trace: int
    game_id: int
    player: int
    frame: int
    counts: str
    corrections: int


def recent_frames(db: Database, most: int) -> list[RecentFrame]:
    """Those with a shot that was judged from the sensors, the latest first."""
    query = f"""
        SELECT {_FRAME} FROM (SELECT * FROM racks ORDER BY id DESC LIMIT ?) WHERE shots
        GROUP BY trace, player, frame ORDER BY 1 DESC LIMIT ?
    """
    return [RecentFrame(*row) for row in db.execute(query, [_RACKS_SEARCHED, most])]


def frame_of(db: Database, rack: int) -> RecentFrame | None:
    """The frame that this rack is part of, as far as it has now got."""
    query = f"""
        SELECT {_FRAME} FROM racks WHERE shots
        AND (trace, player, frame) = (SELECT trace, player, frame FROM racks WHERE id = ?)
        GROUP BY trace
    """
    row = db.execute(query, [rack]).fetchone()
    return row and RecentFrame(*row)


def trace_through(db: Database, frame: RecentFrame) -> list[str]:
    """From its trace's start to the end of the next rack, during which it may be corrected."""
    query = "SELECT lines FROM racks WHERE trace = ? AND id <= ? ORDER BY id"
    rows = db.execute(query, [frame.trace, frame.rack + 1])
    return _trace_of(packed for (packed,) in rows).splitlines()


def save_bundle(db: Database, path: Path) -> int:
    """An earlier bundle may be replaced, but a slip in the name must not cost a backup."""
    check_writable(path)
    if path.is_file() and path.stat().st_size and not _is_a_bundle(path):
        raise Failure(f"{path} exists, and is not a bundle. Choose another name.")
    traces = write_bundle(db, zipped := io.BytesIO())
    write_file(path, zipped.getvalue())
    return traces


def write_bundle(db: Database, file: IO[bytes]) -> int:
    """A zip of every trace that has a shot judged from the sensors. Returns how many they are."""
    query = """
        SELECT trace, night, lines FROM racks
        WHERE trace IN (SELECT trace FROM racks WHERE shots) ORDER BY trace, id
    """
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        for trace, rows in groupby(db.execute(query), lambda row: row["trace"]):
            racks = list(rows)
            name = f"{trace:06}-{racks[0]['night'] or 'undated'}.trace"
            bundle.writestr(name, _trace_of(rack["lines"] for rack in racks))
        return len(bundle.namelist())


def _is_a_bundle(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as zipped:
        return all(name.endswith(".trace") for name in zipped.namelist())
    return False


def _trace_of(racks: Iterable[bytes]) -> str:
    """A verdict may come long after the last edge, and a replay must go on until then."""
    text = "".join(map(text_of, racks))
    last_line = text.rstrip().rpartition("\n")[2]
    if last_line.startswith("# ") and (facts := "".join(last_line.partition("{")[1:])):
        text += f"{json.loads(facts)['ms']} state\n"
    return text
