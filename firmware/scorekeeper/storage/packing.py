"""Values as bytes, and records with a version and a checksum. Reading trusts nothing."""

from binascii import crc32
from collections import namedtuple
from errno import EIO

from scorekeeper import Refused, const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

# The version that this firmware writes. Raising one needs a step in upgrades.py.
VERSIONS = {
    "settings": 1,
    "counts": 1,
    "table": 1,
    "game": 3,
    "highs": 4,
    "regulars": 3,
    "played": 3,
    "evidence": 3,
}

DAMAGED = "is damaged"
NEWER = "is from newer firmware"

Record = namedtuple("Record", ("version", "values"))  # The values can be gone through once.

# What bytes of the wrong shape can raise on their way to becoming objects.
MALFORMED = (ValueError, TypeError, IndexError, AttributeError)
_SEQUENCES = (list, tuple)
VERSION_AT = 1
_HEADER_BYTES = const(4)
_CHECKSUM_BYTES = const(4)
_CRC_OF_ANY_RECORD = 0x2144DF1C  # Whatever ends in its own CRC-32 has this one.
_DEEPEST = const(5)

# A value's head is seven bits a byte. Its lowest bits say what kind of value it is.
_MORE = const(0x80)
_SEVEN_BITS = const(0x7F)
_LARGEST_IN_ONE_BYTE = const(63)
_LONGEST_HEAD_BITS = const(35)
_NOT_A_NUMBER = const(0b01)
_LIST = const(0b01)
_BYTES = const(0b11)
_KIND_BITS = const(0b11)


def family_of(name: str) -> str:
    """The name that a ring of files shares, without its number."""
    return name.rstrip("0123456789")


def put(out: bytearray, values: "Any") -> bytearray:
    """Add each value: a whole number from 0, text, bytes, or a list or tuple of values."""
    for value in values:
        kind = type(value)
        if kind is int and value <= _LARGEST_IN_ONE_BYTE:  # Most values, so it is spared a call.
            out.append(value << 1)
        elif kind is int or kind is bool:
            _put_head(out, value << 1)
        elif isinstance(value, _SEQUENCES):
            _put_head(out, len(value) << 2 | _LIST)
            put(out, value)
        else:
            data = value.encode() if isinstance(value, str) else value
            _put_head(out, len(data) << 2 | _BYTES)
            out.extend(data)
    return out


def pack(values: "Any") -> bytes:
    return bytes(put(bytearray(), values))


def seal(name: str, values: "Any") -> bytes:
    """A record for the file of this name: its initial, version, length, values and checksum."""
    return b"".join(seal_in_pieces(name, values))


def seal_in_pieces(name: str, values: "Any") -> list[bytes]:
    """The same, for one that the heap may have no gap for."""
    pieces = list(pack_in_pieces(values))
    return list(framed(name, sum(map(len, pieces)), pieces))


def pack_in_pieces(values: "Any") -> "Iterator[bytes]":
    """Bytes are not copied, even from a list."""
    for value in values:
        if isinstance(value, _SEQUENCES):
            yield _put_head(bytearray(), len(value) << 2 | _LIST)
            yield from pack_in_pieces(value)
        elif isinstance(value, bytes):
            yield _put_head(bytearray(), len(value) << 2 | _BYTES)
            yield value
        else:
            yield pack((value,))


def framed(name: str, length: int, pieces: "Iterable[bytes]") -> "Iterator[bytes]":
    """Packed values, of this length in all, between their header and checksum."""
    header = bytes((ord(name[0]), VERSIONS[family_of(name)])) + length.to_bytes(2, "little")
    checksum = crc32(header)
    yield header
    for piece in pieces:
        length -= len(piece)
        checksum = crc32(piece, checksum)
        yield piece
    if length:
        raise OSError(EIO)  # They came from a file, which failed meanwhile.
    yield checksum.to_bytes(_CHECKSUM_BYTES, "little")


def record_length(header: bytes) -> int:
    """Of the whole record that begins with these bytes."""
    return _HEADER_BYTES + int.from_bytes(header[2:_HEADER_BYTES], "little") + _CHECKSUM_BYTES


def checked(name: str, pieces: "Iterable[bytes]") -> "Iterator[bytes]":
    """Hands on the pieces of one record. After the last, a refusal says if anything is wrong."""
    header, length, checksum = b"", 0, 0
    for piece in pieces:
        header = header or piece[:_HEADER_BYTES]
        length += len(piece)
        if length > record_length(header):
            break
        checksum = crc32(piece, checksum)
        yield piece
    if not header:
        raise Refused("is empty")
    is_whole = length == record_length(header) and checksum == _CRC_OF_ANY_RECORD
    if not is_whole or header[0] != ord(name[0]) or not header[VERSION_AT]:
        raise Refused(DAMAGED)
    if header[VERSION_AT] > VERSIONS[family_of(name)]:
        raise Refused(NEWER)


def values_in(pieces: "Iterator[bytes]") -> "Iterator[Any]":
    """Those of a whole record, one at a time. Only one of its pieces is held."""
    reader = _Reader(pieces)
    end = record_length(reader.read(_HEADER_BYTES)) - _CHECKSUM_BYTES
    while reader.offset < end:
        yield reader.value(_DEEPEST)
    require(reader.offset == end)
    list(pieces)  # Whatever checks them has its say after the last.


def built(build: "Callable[[Any], Any]", values: "Any") -> "Any":
    """What `build` makes of the values, unless they have the wrong shape."""
    try:
        return build(values)
    except MALFORMED:
        raise Refused(DAMAGED)


def unpack(data: bytes, build: "Callable[..., Any]", count: int | None = None) -> "Any":
    """What `build` makes of the values in `data`, or of the first `count` of them.

    Text comes back as bytes, and a list as a tuple.
    """
    try:
        values = []
        _take(values, data, 0, len(data) if count is None else count, _DEEPEST)
        return build(*values)
    except MALFORMED:
        raise Refused(DAMAGED)


def first_of(values: "Iterator[Any]") -> "Any":
    """The rest are left to be gone through."""
    for value in values:
        return value
    raise ValueError


def as_tuple(*values: "Any") -> tuple:
    return values


def first_number(data: bytes) -> int:
    """The serial that a packed game starts with, without reading the rest."""
    return unpack(data, lambda first: numbers((first,))[0], count=1)


def require(truth: object) -> None:
    if not truth:
        raise ValueError


def numbers(values: "Any", below: int = 1 << 29) -> "Any":
    """The same tuple, once it is known to hold numbers only."""
    require(type(values) is tuple)
    for value in values:
        require(0 <= value < below)
    return values


def all_bytes(values: "Iterable[Any]") -> "Iterator[bytes]":
    """The same values, each once it is known to be bytes."""
    for value in values:
        require(type(value) is bytes)
        yield value


def _put_head(out: bytearray, head: int) -> "Any":
    while head > _SEVEN_BITS:
        out.append(head & _SEVEN_BITS | _MORE)
        head >>= 7
    out.append(head)
    return out


class _Reader:
    """Unpacks values that lie across pieces. `_take` is quicker, for those that do not."""

    def __init__(self, pieces: "Iterator[bytes]") -> None:
        self.offset = 0
        self._pieces = pieces
        self._piece, self._at = b"", 0

    def read(self, count: int) -> bytes:
        data = self._piece[self._at : self._at + count]
        self._at += count
        self.offset += count
        while len(data) < count:
            self._piece, self._at = first_of(self._pieces), count - len(data)
            data += self._piece[: self._at]
        return data

    def value(self, depth: int) -> "Any":
        head, shift, byte = 0, 0, _MORE
        while byte & _MORE:
            require(shift < _LONGEST_HEAD_BITS)
            (byte,) = self.read(1)
            head |= (byte & _SEVEN_BITS) << shift
            shift += 7
        if not head & _NOT_A_NUMBER:
            return head >> 1
        if head & _KIND_BITS == _BYTES:
            return self.read(head >> 2)
        require(depth > 0)
        return tuple([self.value(depth - 1) for _ in range(head >> 2)])


def _take(values: list, data: bytes, at: int, count: int, depth: int) -> int:
    """Add that many to `values`, or as many as there are. Returns the offset after them."""
    end = len(data)
    while count and at < end:
        count -= 1
        head = shift = 0
        while True:
            byte = data[at]
            at += 1
            head |= (byte & _SEVEN_BITS) << shift
            if byte < _MORE:
                break
            shift += 7
            if shift >= _LONGEST_HEAD_BITS:
                raise ValueError
        if not head & _NOT_A_NUMBER:
            values.append(head >> 1)
            continue
        size = head >> 2
        require(depth > 0 and at + size <= end)
        if head & _KIND_BITS == _BYTES:
            values.append(bytes(data[at : at + size]))
            at += size
        else:
            items = []
            at = _take(items, data, at, size, depth - 1)
            require(len(items) == size)
            values.append(tuple(items))
    return at
