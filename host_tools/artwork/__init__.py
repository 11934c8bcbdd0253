"""Generators of committed files: the console's font, the manual's pictures and the wall card."""

import shufflebowl  # noqa: F401 (it makes the firmware importable)
