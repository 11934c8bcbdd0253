"""The text of a line: cleaning it, and reading its arguments. Nothing here changes anything."""

from binascii import b2a_base64

from scorekeeper import Refused, const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from scorekeeper.console.console import Console

    Reply = dict | None
    Action = Callable[[], Reply]

MAX_LINE_BYTES = 2048

LEVEL = range(2)
ONE_TO_TEN = range(1, 11)
ANY_NUMBER = range(1_000_000_000)

_BYTE_ORDER_MARK = const(b"\xef\xbb\xbf")
# Word processors put such spaces where plain ones were typed, and only CPython splits at them.
_OTHER_SPACES = (28, 29, 30, 31, 0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)


def clean(line: str | bytes) -> str:
    """The line as text without its padding; empty if it is to be skipped."""
    if isinstance(line, str):
        line = line.encode()
    if line.startswith(_BYTE_ORDER_MARK):
        line = line[len(_BYTE_ORDER_MARK) :]
    stripped = line.strip()
    if stripped.startswith(b"#"):
        return ""
    if len(line) > MAX_LINE_BYTES + 2 or len(stripped) > MAX_LINE_BYTES:
        raise Refused("the line is too long; the limit is %d bytes" % MAX_LINE_BYTES)
    try:
        text = stripped.decode()
        if len(text) != len(stripped) or (stripped and min(stripped) < 32):
            unusual = bytes(byte for byte in stripped if not 32 <= byte < 128).decode()
            for char in set(unusual):  # Only these, as a board is slow to walk a string.
                text = text.replace(char, _checked(char))
            text = text.strip()
    except UnicodeError:
        raise Refused("the line is not UTF-8 text; save the file as UTF-8")
    return text


def _checked(char: str) -> str:
    """MicroPython decodes overlong forms and surrogates, which no JSON reader would take back."""
    code = ord(char)
    if 0xD800 <= code < 0xE000 or code > 0x10FFFF or chr(code) != char:
        raise UnicodeError
    return " " if 0x2000 <= code <= 0x200A or code in _OTHER_SPACES else char


def lower(text: str) -> str:
    """Only A to Z, on both interpreters."""
    return text.encode().lower().decode()


def first_and_rest(text: str) -> tuple[str, str]:
    parts = text.split(None, 1) + ["", ""]
    return parts[0], parts[1]


def numbers(text: str, usage: str, *ranges: range) -> list[int]:
    """The arguments as whole numbers, one for each range; otherwise refuses with `usage`."""
    parts = text.split()
    if len(parts) != len(ranges):
        raise Refused("expected: " + usage)
    values = []
    for part, allowed in zip(parts, ranges):
        is_number = len(part) <= 9 and not part.strip("0123456789")
        # Not `in`, which on MicroPython walks the whole range.
        if not is_number or not allowed.start <= int(part) < allowed.stop:
            raise Refused("%s is out of range; expected: %s" % (quoted(part), usage))
        values.append(int(part))
    return values


def as_base64(data: bytes) -> str:
    return b2a_base64(data).decode().strip()


def quoted(text: str) -> str:
    return "'%s'" % (text if len(text) <= 24 else text[:24] + "...")


def plain(word: str, action: "Callable[[Console], Reply]") -> "Callable[[Console, str], Action]":
    """A word that takes no arguments. `action` is given the console."""

    def read(console: "Console", text: str) -> "Action":
        if text:
            raise Refused("%s takes nothing after it" % word)
        return lambda: action(console)

    return read
