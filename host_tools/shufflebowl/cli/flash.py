from pathlib import Path
from typing import Annotated

import typer

from shufflebowl.cli._options import PortOption


def flash(
    port: PortOption = None,
    uf2: Annotated[
        Path | None, typer.Option("--uf2", help="MicroPython, for a board in BOOTSEL mode.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")
    ] = False,
) -> None:
    """Install or update the scorekeeper. Settings, records and the game in progress are kept."""
    from shufflebowl.device.flashing import flash_board

    flash_board(port, uf2, dry_run)
