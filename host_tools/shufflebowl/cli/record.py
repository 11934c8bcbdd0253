from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import ForceOption, PortOption, SecondsOption


def record(
    file: Annotated[Path | None, typer.Argument(help="The trace to write.")] = None,
    corrected: Annotated[
        Path | None,
        typer.Option(help="Fetch the stored corrected racks into this folder, a trace for each."),
    ] = None,
    port: PortOption = None,
    seconds: SecondsOption = None,
    force: ForceOption = False,
) -> None:
    """Record a trace that `replay` scores as the board did, until Ctrl-C."""
    from shufflebowl.device.recorder import fetch_racks, record_trace
    from shufflebowl.notation.local_files import check_writable

    if not file and not corrected:
        raise Failure("Name a trace to write, or a folder with --corrected, or both.")
    if file:
        check_writable(file, force)
    if corrected:
        fetch_racks(port, corrected)
    if file:
        record_trace(port, file, seconds)
