"""Looks for what is wrong with the stored files, and changes nothing. This suits a host."""

from scorekeeper import const
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.history import corrected_racks, played_games
from scorekeeper.storage.records import Records

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from scorekeeper.storage.files import Files


def check(files: "Files") -> list[str]:
    """In plain words."""
    found: list[str] = []
    untouched: Any = _Untouched(files)
    folder = DataFolder(untouched, found.append)
    folder.load_settings()
    folder.load("table", tuple)
    records = Records.stored(untouched, found.append)
    records.all_high_scores()
    list(records.regulars())
    records.counts()
    played_games(untouched, found.append)
    corrected_racks(untouched, found.append)
    return sorted(set(found))


class _Untouched:
    """Files that can be read, but not set aside."""

    def __init__(self, files: "Files") -> None:
        self.names, self.part = files.names, files.part

    def rename(self, name: str, new_name: str) -> None:
        raise OSError
