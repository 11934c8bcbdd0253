"""Reads glyphs from font.bin, and keeps those in use at hand.

The file's format is in host_tools/artwork/font.py, which makes it. Text is handled as
character codes, since MicroPython searches all of its names for each string that it makes.
"""

from collections import namedtuple
from struct import unpack

from framebuf import GS2_HMSB, FrameBuffer

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# `bitmap` is a FrameBuffer, or None if blank. `left` and `top` are from the pen, on the baseline.
Glyph = namedtuple("Glyph", ("bitmap", "width", "height", "left", "top", "advance"))
# Glyphs in a row, each `squeeze` closer than usual. The bounds are its ink's, from the first pen.
Run = namedtuple("Run", ("glyphs", "squeeze", "left", "top", "right", "bottom"))

TOO_WIDE = const(9999)  # The width of a character that a size lacks.

_PATH = __file__[: __file__.rfind("font")] + "font.bin"
_FIRST_ASCII = const(32)
_ASCII_COUNT = const(95)
_SIZES = const(4)
_HEADER_BYTES = const(6)
_ENTRY = const("<BbbBBHB")
_ENTRY_BYTES = const(8)
_ABSENT = const(255)
_BYTES_BESIDE_BITMAP = const(64)
# These stay at hand for good, in the two smaller sizes. Others go once they take so many bytes.
_COMMON = const(b" ,-./0123456789?Xabcdefghijklmnoprstuvwxyz")
_SMALLER_SIZES = const(2)
_MOST_BYTES_KEPT = const((1000, 1000, 1200, 0))  # For each size. Huge letters seldom repeat.
_BLANK = Glyph(None, 0, 0, 0, 0, 0)


class Font:
    def __init__(self) -> None:
        self.is_whole = False  # If it is not, no text is drawn.
        self._file: Any = None
        self._advances = [bytes(_FIRST_ASCII + _ASCII_COUNT)] * _SIZES  # By size, then by code.
        self._kept: list[dict[int, Glyph]] = [{} for _ in range(_SIZES)]  # By size, then by code.
        self._kept_bytes = [0] * _SIZES
        try:
            self._open()
        except Exception:  # Missing, cut short or not a font: none of them may stop the scoring.
            pass

    def close(self) -> None:
        if self._file:
            self._file.close()

    def run(self, codes: "Sequence[int]", size: int, squeeze: int = 0) -> Run:
        """A hot path."""
        kept, glyphs, pen = self._kept[size], [], 0
        left = top = TOO_WIDE
        right = bottom = -TOO_WIDE
        for code in codes:
            glyph = kept.get(code) or self._fetch(code, size)
            glyphs.append(glyph)
            bitmap, width, height, x, y, advance = glyph
            if bitmap:
                x += pen
                if x < left:
                    left = x
                if x + width > right:
                    right = x + width
                if y < top:
                    top = y
                if y + height > bottom:
                    bottom = y + height
            pen += advance - squeeze
        return Run(glyphs, squeeze, left, top, right, bottom)

    def width(self, codes: "Sequence[int]", size: int) -> int:
        advances, total = self._advances[size], 0
        for code in codes:
            if code < _FIRST_ASCII + _ASCII_COUNT:
                advance = advances[code]
            else:
                advance = (self._kept[size].get(code) or self._fetch(code, size)).advance
            total += TOO_WIDE if advance == _ABSENT else advance
        return total

    def make_room(self) -> None:
        """Only between pictures. Within one, a letter that was read twice would be held twice."""
        for size, kept in enumerate(self._kept):
            if self._kept_bytes[size] > _MOST_BYTES_KEPT[size]:
                self._kept_bytes[size] = 0
                for code in [code for code in kept if not _is_common(code, size)]:
                    del kept[code]

    def _open(self) -> None:
        self._file = file = open(_PATH, "rb")  # noqa: SIM115
        magic, length = unpack("<4sH", file.read(_HEADER_BYTES))
        self._characters = file.read(length).decode()
        count = len(self._characters)
        advances = [bytes(_FIRST_ASCII) + file.read(_ASCII_COUNT) for _ in range(_SIZES)]
        self._entries_at = file.tell()
        entries_end = self._entries_at + _SIZES * _ENTRY_BYTES * count
        if magic == b"SBF1" and file.seek(0, 2) > entries_end:
            self._advances = advances
            self.is_whole = True

    def _fetch(self, code: int, size: int) -> Glyph:
        if not self.is_whole or code < _FIRST_ASCII:
            return _BLANK
        glyph = self._read(code, size)
        if not _is_common(code, size):
            bitmap_bytes = _bitmap_bytes(glyph.width, glyph.height)
            self._kept_bytes[size] += bitmap_bytes + _BYTES_BESIDE_BITMAP
        self._kept[size][code] = glyph
        return glyph

    def _read(self, code: int, size: int) -> Glyph:
        slot = code - _FIRST_ASCII
        if slot >= _ASCII_COUNT:
            slot = self._characters.find(chr(code))
        if slot < 0:
            return self._read(ord("?"), size)
        file = self._file
        file.seek(self._entries_at + (_SIZES * slot + size) * _ENTRY_BYTES)
        advance, left, top, width, height, offset, plain = unpack(_ENTRY, file.read(_ENTRY_BYTES))
        file.seek(4 * offset)
        pixels = bytearray(_bitmap_bytes(width, height))
        file.readinto(pixels)
        bitmap = FrameBuffer(pixels, width, height, GS2_HMSB) if pixels else None
        glyph = Glyph(bitmap, width, height, left, top, advance)
        if plain:
            return _with_accent(self._read(_FIRST_ASCII + plain, size), glyph)
        return glyph


def codes_of(text: "str | bytes") -> "Sequence[int]":
    """The character codes of a text, or of its UTF-8."""
    utf8 = text if isinstance(text, bytes) else text.encode()
    if not utf8 or max(utf8) < 0x80:
        return utf8
    codes = []
    for byte in utf8:
        if byte < 0x80:
            codes.append(byte)
        elif byte < 0xC0:  # Six more bits of the same character.
            codes[-1] = codes[-1] << 6 | byte & 0x3F
        else:
            codes.append(byte & (0x1F if byte < 0xF0 else 0x07))
    return codes


def cropped(run: Run, left: int, top: int, right: int, bottom: int) -> Run:
    """The same text as one glyph that ends at these bounds."""
    width, height = right - left, bottom - top
    bitmap = FrameBuffer(bytearray(_bitmap_bytes(width, height)), width, height, GS2_HMSB)
    pen = 0
    for glyph in run.glyphs:
        if glyph.bitmap:
            bitmap.blit(glyph.bitmap, pen + glyph.left - left, glyph.top - top, 0)
        pen += glyph.advance - run.squeeze
    return Run([Glyph(bitmap, width, height, left, top, pen)], 0, left, top, right, bottom)


def _is_common(code: int, size: int) -> bool:
    return size < _SMALLER_SIZES and code < 0x80 and bytes((code,)) in _COMMON


def _with_accent(letter: Glyph, accent: Glyph) -> Glyph:
    """The two are squeezed until they share one pen."""
    left, top = min(letter.left, accent.left), min(letter.top, accent.top)
    right = max(letter.left + letter.width, accent.left + accent.width)
    bottom = max(letter.top + letter.height, accent.top + accent.height)
    both = Run([letter, accent], letter.advance, left, top, right, bottom)
    bitmap = cropped(both, left, top, right, bottom).glyphs[0].bitmap
    return Glyph(bitmap, right - left, bottom - top, left, top, accent.advance)


def _bitmap_bytes(width: int, height: int) -> int:
    return (width + 3) // 4 * height
