"""When two names are one person. MicroPython knows the case of A to Z only, hence the tables."""

FORMER_PLAYER = "Former player"  # Stands in the results for a name that was erased.

_LAST_ASCII = 0x7F
_APOSTROPHES = "\u2018\u2019\u02bb\u02bc\u2032\u00b4"

# Capitals that stand a fixed distance before their small letters: (first, last, distance).
_ALPHABETS = (
    (0x00C0, 0x00D6, 32),  # Latin-1, on either side of the multiplication sign
    (0x00D8, 0x00DE, 32),
    (0x0391, 0x03AB, 32),  # Greek
    (0x0400, 0x040F, 80),  # Cyrillic
    (0x0410, 0x042F, 32),
)

# Runs of Latin, Cyrillic and Vietnamese in which each capital comes just before its small letter.
_ALTERNATING = (
    (0x0100, 0x012F),
    (0x0132, 0x0137),
    (0x0139, 0x0148),
    (0x014A, 0x0177),
    (0x0179, 0x017E),
    (0x01A0, 0x01A1),
    (0x01AF, 0x01B0),
    (0x0218, 0x021B),
    (0x0490, 0x0491),
    (0x1EA0, 0x1EF9),
)

# Turkish pairs its four i's in its own way, and Greek drops its accents in capitals.
_IRREGULAR = "İıŸςΆάΈέΉήΊίΌόΎύΏώΐΰ"
_IRREGULAR_AS = "iiÿσααεεηηιιοουυωωϊϋ"  # noqa: RUF001 (they are meant to be Greek)


def key_of(name: str) -> str:
    """The same for every way of writing a name that differs only in case or apostrophes."""
    utf8 = name.encode()  # Bytes, as a board takes 0.3 ms to make each string.
    key = utf8.lower().replace(b"`", b"'").decode()
    if len(utf8) > len(name):
        for character in set(bytes([byte for byte in utf8 if byte > _LAST_ASCII]).decode()):
            if (folded := _folded(character)) != character:
                key = key.replace(character, folded)
    return key


def is_placeholder(name: str) -> bool:
    """Whether this is a name that the console gives a guest, such as "Player 2"."""
    lowered = name.encode().lower()
    first_word, _, rest = lowered.partition(b" ")
    return (first_word == b"player" and rest.isdigit()) or lowered == b"former player"


def _folded(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    if character in "ßẞ":
        return "ss"
    if character in _IRREGULAR:
        return _IRREGULAR_AS[_IRREGULAR.index(character)]
    code = ord(character)
    for first, last, distance in _ALPHABETS:
        if first <= code <= last:
            return chr(code + distance)
    for first, last in _ALTERNATING:
        if first <= code <= last:
            is_capital = (code - first) % 2 == 0
            return chr(code + is_capital)
    return character
