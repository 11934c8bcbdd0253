"""Stands in for the flash: see scorekeeper.storage.files."""

from errno import ENOENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

ENOSPC = 28  # MicroPython's errno lacks it.


class MemoryFiles:
    def __init__(self, contents: dict[str, bytes] | None = None) -> None:
        self.contents = dict(contents or {})
        self.commits = 0
        self.room: int | None = None  # The most bytes that the files may hold together.

    def names(self) -> list[str]:
        return sorted(self.contents)

    def read(self, name: str) -> bytes | None:
        return self.contents.get(name)

    def part(self, name: str, offset: int, count: int) -> bytes:
        if name not in self.contents:
            raise OSError(ENOENT)
        return self.contents[name][offset : offset + count]

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        data = b"".join(pieces)
        self._check_room(data)  # The old contents go only once the new are safe.
        self.contents[name] = data
        self.commits += 1

    def append(self, name: str, pieces: "Iterable[bytes]") -> None:
        data = b"".join(pieces)
        self._check_room(data)
        self.contents[name] = self.contents.get(name, b"") + data
        self.commits += 1

    def rename(self, name: str, new_name: str) -> None:
        self.contents[new_name] = self._take(name)

    def remove(self, name: str) -> None:
        self._take(name)

    def _take(self, name: str) -> bytes:
        if name not in self.contents:
            raise OSError(ENOENT)
        self.commits += 1
        return self.contents.pop(name)

    def _check_room(self, data: bytes) -> None:
        if self.room is not None and sum(map(len, self.contents.values())) + len(data) > self.room:
            raise OSError(ENOSPC)
