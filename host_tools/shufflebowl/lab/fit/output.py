"""Writes the fitted numbers as the firmware's `sensing/fitted.py`."""

import textwrap
from collections.abc import Iterator

from scorekeeper.sensing.odds import Tables

_WIDTH = 94
_FILE = '''"""The referee's numbers, fitted to {source}.

Do not edit: `shufflebowl fit` writes this. odds.py says what they are. Bytes take the least heap.
"""

from scorekeeper.sensing.odds import Tables

# fmt: off
TABLES = Tables(
{fields}
)
'''


def as_source(tables: Tables, source: str) -> str:
    lines = []
    for name, value in tables._asdict().items():
        lines += [f"  {name}=(", *(f"    {line}" for line in _literal(value)), "  ),"]
    return _FILE.format(source=source, fields="\n".join(lines))


def _literal(value: bytes | tuple[int, ...] | tuple[bytes, ...]) -> list[str]:
    if isinstance(value, bytes):
        return list(_wrapped(value))
    if isinstance(value[0], int):
        return textwrap.wrap(", ".join(map(str, value)), _WIDTH)
    return [line for each in value for line in (*_wrapped(bytes(each)), ",")]


def _wrapped(numbers: bytes) -> Iterator[str]:
    start = 0
    for end in range(1, len(numbers) + 1):
        if end == len(numbers) or len(repr(numbers[start : end + 1])) > _WIDTH:
            yield repr(numbers[start:end])
            start = end
