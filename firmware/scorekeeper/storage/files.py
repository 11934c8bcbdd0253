"""A flat folder of small files, each of which changes whole or not at all."""

import os

from scorekeeper import const

PIECE_BYTES = const(512)
COPY = "copy"  # A file that is being written in steps.

_FLASH_BLOCK_BYTES = const(4096)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Protocol

    Job = Iterator[None]  # Slow work, of which each `next` does a short step.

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
        self._reading: tuple[str, Any] | None = None  # A name, and that file.
        try:  # Even if it fails, this first write makes littlefs finish an interrupted rename.
            os.mkdir(folder)
        except OSError:
            pass  # It is there already, or the first write will report why not.

    def names(self) -> list[str]:
        return os.listdir(self._folder[:-1])

    def part(self, name: str, offset: int, count: int) -> bytes:
        """The file is left open for its next part, as opening one takes 3 ms and a 1 kB gap."""
        if not self._reading or self._reading[0] != name:
            self._stop_reading()
            self._reading = name, open(self._folder + name, "rb")  # noqa: SIM115
        _, file = self._reading
        file.seek(offset)
        data = file.read(count)
        if len(data) < count:
            self._stop_reading()
        return data

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        # littlefs would survive a power cut in a plain rewrite, but Ctrl-C would commit a fragment.
        self._write("tmp", "wb", pieces)
        self.rename("tmp", name)

    def append(self, name: str, pieces: "Iterable[bytes]") -> None:
        self._write(name, "ab", pieces)

    def rename(self, name: str, new_name: str) -> None:
        self._stop_reading()
        os.rename(self._folder + name, self._folder + new_name)

    def remove(self, name: str) -> None:
        self._stop_reading()
        os.remove(self._folder + name)

    def _write(self, name: str, mode: str, pieces: "Iterable[bytes]") -> None:
        self._stop_reading()
        with open(self._folder + name, mode) as file:
            for piece in pieces:
                file.write(piece)

    def _stop_reading(self) -> None:
        reading, self._reading = self._reading, None
        if reading:
            reading[1].close()


def pieces_of(files: "Files", name: str, first: bytes = b"") -> "Iterator[bytes]":
    """End to end, they are the whole file. Give the `first` if it has been read already."""
    piece, offset = first or files.part(name, 0, PIECE_BYTES), 0
    yield piece
    while len(piece) == PIECE_BYTES:
        offset += PIECE_BYTES
        piece = files.part(name, offset, PIECE_BYTES)
        yield piece


def pieces_at(files: "Files", name: str, offset: int, count: int) -> "Iterator[bytes]":
    for done in range(0, count, PIECE_BYTES):
        yield files.part(name, offset + done, min(PIECE_BYTES, count - done))


def write_in_steps(files: "Files", name: str, batches: "Iterable[list[bytes]]") -> "Job":
    """A step for each batch of pieces, which it empties. The file changes only in the last."""
    unwritten, size, has_copy = [], 0, False
    for batch in batches:
        unwritten += batch
        size += sum(map(len, batch))
        batch.clear()
        yield
        if size >= _FLASH_BLOCK_BYTES:  # Not sooner, as each write erases a block.
            write = files.append if has_copy else files.write
            write(COPY, unwritten)
            unwritten.clear()
            size, has_copy = 0, True
            yield
    if has_copy:
        files.append(COPY, unwritten)
        files.rename(COPY, name)
    else:
        files.write(name, unwritten)
