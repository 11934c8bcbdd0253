"""A flat folder of small files, each of which changes whole or not at all."""

import os

from scorekeeper import const

PIECE_BYTES = const(1024)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Protocol

    class Files(Protocol):
        """Any of these may raise OSError, as on a full disk."""

        def names(self) -> list[str]: ...

        def part(self, name: str, offset: int, count: int) -> bytes:
            """Fewer bytes, or none, at the end of the file. No file is ever read whole."""
            ...

        def write(self, name: str, pieces: "Iterable[bytes]") -> None: ...

        def append(self, name: str, pieces: "Iterable[bytes]") -> None: ...

        def rename(self, name: str, new_name: str) -> None:
            """Replaces any file of the new name."""
            ...

        def remove(self, name: str) -> None: ...


class FlashFiles:
    def __init__(self, folder: str) -> None:
        self._folder = folder + "/"
        try:  # Even if it fails, this first write makes littlefs finish an interrupted rename.
            os.mkdir(folder)
        except OSError:
            pass  # It is there already, or the first write will report why not.

    def names(self) -> list[str]:
        return os.listdir(self._folder[:-1])

    def part(self, name: str, offset: int, count: int) -> bytes:
        with open(self._folder + name, "rb") as file:
            file.seek(offset)
            return file.read(count)

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        # littlefs would survive a power cut in a plain rewrite, but Ctrl-C would commit a fragment.
        self._write("tmp", "wb", pieces)
        self.rename("tmp", name)

    def append(self, name: str, pieces: "Iterable[bytes]") -> None:
        self._write(name, "ab", pieces)

    def rename(self, name: str, new_name: str) -> None:
        os.rename(self._folder + name, self._folder + new_name)

    def remove(self, name: str) -> None:
        os.remove(self._folder + name)

    def _write(self, name: str, mode: str, pieces: "Iterable[bytes]") -> None:
        with open(self._folder + name, mode) as file:
            for piece in pieces:
                file.write(piece)


def pieces_of(files: "Files", name: str, first: bytes = b"") -> "Iterator[bytes]":
    """End to end, they are the whole file. Give the `first` if it has been read already."""
    piece, offset = first or files.part(name, 0, PIECE_BYTES), 0
    yield piece
    while len(piece) == PIECE_BYTES:
        offset += PIECE_BYTES
        piece = files.part(name, offset, PIECE_BYTES)
        yield piece
