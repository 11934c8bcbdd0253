"""The data folder: loads and saves one file at a time. Trouble is reported and survived."""

from collections import namedtuple
from errno import ENOENT, ENOMEM

from scorekeeper import Refused, const
from scorekeeper.storage.files import COPY, PIECE_BYTES, pieces_at, pieces_of, write_in_steps
from scorekeeper.storage.packing import (
    DAMAGED,
    MALFORMED,
    NEWER,
    VERSION_AT,
    Record,
    built,
    checked,
    family_of,
    first_of,
    framed,
    numbers,
    pack_in_pieces,
    record_length,
    seal,
    seal_in_pieces,
    values_in,
)
from scorekeeper.storage.upgrades import up_to_date

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from typing import Any

    from scorekeeper.storage.files import Files

    Notify = Callable[[str], None]
    Values = Iterator[Any]
    Saving = Generator[None, None, bool]  # A job that ends with whether it could save.


# The files that every console has, with their values on a new one. `counts` is made last.
_BLANKS = (
    ("settings", ()),
    ("game", (b"", (), b"", (), (), ())),
    ("highs", (0,)),
    ("regulars", (0, ())),
    ("counts", (0, 0, 0)),
)
_CRASHING_GAME = const("game.crashing")  # Until it has been reported.

Counts = namedtuple("Counts", ("resets", "corrections", "corrected_racks"))


# Files that records are appended to in turn, the oldest being replaced.
Ring = namedtuple("Ring", ("family", "files", "records_a_file"))
# Older firmware had five `played` files. A multiple of that never replaces one of those early.
PLAYED = Ring("played", 10, 50)
EVIDENCE = Ring("evidence", 3, 10)

# A part of a ring's file: one record and its `version`, or else what is wrong with it.
Entry = namedtuple("Entry", ("offset", "length", "version", "trouble"))

_READ_AHEAD_BYTES = const(512)
_LONGEST_RECORD_BYTES = const(16_000)
_PIECES_A_STEP = const(6)
_NOT_KEPT = const("Storage is full or faulty, so settings and records are not kept. Run doctor.")


class DataFolder:
    def __init__(self, files: "Files", notify: "Notify") -> None:
        self.files = files
        self.notify = notify
        self.rewrites = 0  # Each may have changed a file that a job was part-way through.

    def names(self) -> list[str]:
        try:
            return self.files.names()
        except OSError:
            return []

    def stream(
        self, name: str, read: "Callable[[Values], Iterable[Any]]", check_first: bool = False
    ) -> "Values":
        """What `read` finds among the file's values, one by one. A bad file gives no more.

        In a long one damage shows only at the end, so `load` something from it beforehand.
        """
        try:
            first = next(pieces_of(self.files, name))  # It is the whole of most files.
            if check_first or len(first) < PIECE_BYTES:
                for _ in checked(name, pieces_of(self.files, name, first)):
                    pass
            values = values_in(checked(name, pieces_of(self.files, name, first)))
            yield from read(up_to_date(name, Record(first[VERSION_AT], values)))
        except Refused as refusal:
            self.set_aside(name, str(refusal))
        except MALFORMED:
            self.set_aside(name, DAMAGED)
        except OSError as error:
            if ENOMEM in error.args:
                raise  # The heap ran out, which is no fault of the file's.
            if ENOENT not in error.args:
                self.set_aside(name, "cannot be read")

    def load(self, name: str, build: "Callable[[Values], Any]") -> "Any":
        """What `build` makes of the file's values, or else of blank ones."""
        for loaded in self.stream(name, lambda values: [build(values)], check_first=True):
            return loaded
        return build(iter(dict(_BLANKS).get(name, ())))

    def load_settings(self) -> list[tuple[str, str]]:
        return self.load("settings", _texts)

    def serial_of(self, name: str) -> int:
        """The serial of the latest game that the file has taken in, without unpacking the rest."""
        return self.load(name, serial_in)

    def counts(self) -> Counts:
        return self.load("counts", lambda values: Counts(*numbers(tuple(values))))

    def save(self, name: str, values: "Any", append: bool = False) -> bool:
        write = self.files.append if append else self.files.write
        return self._attempt(write, name, seal_in_pieces(name, values))

    def rewrite(self, name: str, values: "Callable[[], Values]") -> bool:
        """`values` is called twice, and may be streaming the very file that it replaces."""
        self.rewrites += 1
        length = sum(map(len, pack_in_pieces(values())))
        return self._attempt(self.files.write, name, framed(name, length, pack_in_pieces(values())))

    def rewrite_in_steps(self, name: str, values: "Callable[[], Values]") -> "Saving":
        length = 0
        yield  # Making the change was enough for one step.
        for batch in _in_batches(pack_in_pieces(values())):
            length += sum(map(len, batch))
            yield
        pieces = framed(name, length, pack_in_pieces(values()))
        try:
            yield from write_in_steps(self.files, name, _in_batches(pieces))
            return True
        except OSError:
            self.notify(_NOT_KEPT)
            return False

    def discard_copy(self) -> None:
        """What a job that was given up had written takes room, and may hold an erased name."""
        try:
            self.files.remove(COPY)
        except OSError:
            pass  # As a rule there is none.

    def log(self, ring: Ring, number: int, values: "Any") -> bool:
        """Keep record `number`, from 1. The first of each file replaces the ring's oldest."""
        file, place = divmod(number - 1, ring.records_a_file)
        if number == 1:  # The count was lost, so what is here would pass for later records.
            for old in names_of(ring, self.names()):
                if not self._holds_only(old, values):
                    self.set_aside(old, "is from before the count restarted")
        return self.save(ring.family + str(file % ring.files), values, append=place > 0)

    def set_aside(self, name: str, why: str) -> None:
        kept = name + (".newer" if why == NEWER else ".bad")
        try:
            self.files.rename(name, kept)
            self.notify("The file '%s' %s. It is kept as '%s', and not used." % (name, why, kept))
        except OSError:
            self.notify("The file '%s' %s, and is not used. Run doctor." % (name, why))

    def take_stock(self, found: list[str]) -> None:
        """At the start: report and replace what is gone, and count this start.

        `found` is the files that were there before any was set aside.
        """
        if _CRASHING_GAME in found:
            self.notify("The saved game crashed the console. It is kept as 'game.crashed'.")
            try:
                self.files.rename(_CRASHING_GAME, "game.crashed")
            except OSError:
                pass
            found = found + ["game"]
        counts, names = self.counts(), self.names()
        # A first start that was cut short leaves no `counts`, but nor has it played any game.
        was_used = "counts" in found or "played0" in found
        for name, blank in _BLANKS:
            if was_used and name not in found:
                self.notify("The file '%s' is missing. Restore a backup to get it back." % name)
            if name != "counts" and name not in names:
                self.save(name, blank)
        resets = counts.resets + was_used
        self.save("counts", Counts(resets, counts.corrections, counts.corrected_racks))

    def _attempt(self, write: "Callable[..., None]", name: str, pieces: "Iterable[bytes]") -> bool:
        try:
            write(name, pieces)
            return True
        except OSError:
            self.notify(_NOT_KEPT)
            return False

    def _holds_only(self, name: str, values: "Any") -> bool:
        record = seal(name, values)
        try:
            return self.files.part(name, 0, len(record) + 1) in (b"", record)
        except OSError:
            return False


def serial_in(values: "Values") -> int:
    """The files of records begin with it."""
    return numbers((first_of(values),))[0]


def _in_batches(pieces: "Iterable[bytes]") -> "Iterator[list[bytes]]":
    batch = []
    for piece in pieces:
        batch.append(piece)
        if len(batch) == _PIECES_A_STEP:
            yield batch
            batch = []
    yield batch


def _texts(pairs: "Iterator[tuple[bytes, bytes]]") -> list[tuple[str, str]]:
    return [(name.decode(), value.decode()) for name, value in pairs]


def names_of(ring: Ring, present: list[str]) -> list[str]:
    return sorted([name for name in present if family_of(name) == ring.family])


def entries_of(files: "Files", name: str) -> "Iterator[Entry]":
    """End to end, they are the whole of a ring's file, which may be larger than the free heap."""
    offset = 0
    while entry := _entry_at(files, name, offset):
        offset += entry.length
        yield entry


def values_of(files: "Files", name: str, entry: Entry) -> tuple:
    """Brought up to date. Refuses a bad record."""
    if entry.trouble:
        raise Refused(entry.trouble)
    values = values_in(pieces_at(files, name, entry.offset, entry.length))
    return built(tuple, up_to_date(name, Record(entry.version, values)))


def _entry_at(files: "Files", name: str, offset: int) -> Entry | None:
    ahead = files.part(name, offset, _READ_AHEAD_BYTES)
    if not ahead:
        return None
    length = record_length(ahead)
    try:
        if length > _LONGEST_RECORD_BYTES:
            raise Refused(DAMAGED)
        for _ in checked(name, pieces_at(files, name, offset, length)):
            pass
        return Entry(offset, length, ahead[VERSION_AT], "")
    except Refused as refusal:
        next_start = ahead.find(name[0].encode(), 1)
        return Entry(offset, next_start if next_start > 0 else len(ahead), 0, str(refusal))


def set_aside_game(files: "Files") -> bool:
    """For a saved game that keeps crashing the console. The next start reports it."""
    try:
        files.rename("game", _CRASHING_GAME)
        return True
    except OSError:
        return False


def factory_reset(files: "Files") -> None:
    """Remove all but the crash log. The console must then start again, saving nothing first."""
    # The saved game goes before the records that it would refill, and the two files that mark a
    # used board go first, so that a reset cut short does not report the others as lost.
    first = ("counts", "played0", "game")
    try:
        names = files.names()
        for name in [each for each in first if each in names]:
            files.remove(name)
        for name in names:
            if name not in first and name != "crash.log":
                files.remove(name)
    except OSError:
        raise Refused("storage is faulty, so the reset is not complete; run doctor")
