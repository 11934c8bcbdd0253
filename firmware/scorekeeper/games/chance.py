"""A seeded generator that rolls the same on every interpreter.

It is L'Ecuyer's combination of three multiplicative generators for 16-bit machines, with a period
of about 8 * 10^12. No product reaches 2^30, so the Pico never leaves its small ints.
"""

from scorekeeper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Pick = Callable[[Any], Any]  # One item of a string or list, each equally likely.

_STREAMS = ((32363, 157), (31727, 146), (31657, 142))  # (prime modulus, multiplier)
_OUTCOMES = const(32362)


def seeded(seed: int) -> list[int]:
    """A generator's state: three numbers, none of them 0."""
    low, high = seed & 0x7FFF, seed >> 15 & 0x7FFF
    state = []
    for modulus, multiplier in _STREAMS:
        # Squaring, as the streams are linear: seeds 1, 2 and 3 must not roll in a pattern.
        for _ in range(3):
            stirred = low * low % modulus + low * multiplier + 1
            low, high = (stirred ^ high) & 0x7FFF, low
        state.append(low % (modulus - 1) + 1)
    return state


def pick(state: list[int], count: int) -> int:
    """One of 0 to `count - 1`, all equally likely. Advances the first three numbers of `state`."""
    while True:
        for at, (modulus, multiplier) in enumerate(_STREAMS):
            state[at] = state[at] * multiplier % modulus
        value = (state[0] - state[1] + state[2]) % _OUTCOMES
        if value < _OUTCOMES - _OUTCOMES % count:  # The few left over would favour low faces.
            return value % count
