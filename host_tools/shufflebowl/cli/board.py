import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.notation.models import MODELS, ModelName


def board(
    model: Annotated[
        ModelName | None,
        typer.Option(case_sensitive=False, show_default="that of --disk, or else pico2"),
    ] = None,
    flashed: Annotated[
        bool, typer.Option("--flashed", help="Install the scorekeeper on a new disk.")
    ] = False,
    disk: Annotated[
        Path | None, typer.Option(help="Keep its flash in this file from one run to the next.")
    ] = None,
) -> None:
    """Run a blank virtual Pico 2, and print its port. Linux and macOS only.

    Type `pin 5 0`, `gate 1 1` or `button 2 1` to move its switches, and `power` to cut its power.
    """
    if sys.platform == "win32":
        raise Failure("The virtual board needs Linux or macOS. On Windows, run it in WSL.")
    from shufflebowl.device.disk import make_disk
    from shufflebowl.device.firmware import build
    from shufflebowl.notation.local_files import write_file
    from shufflebowl.virtual.board import VirtualBoard, model_of

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        flash = disk or Path(scratch) / "flash"
        chosen = MODELS[model] if model else model_of(flash)
        if flashed and not flash.exists():
            chosen.check_is_supported()
            write_file(flash, make_disk(build(), chosen))
        with VirtualBoard(flash, chosen) as virtual:
            print(virtual.port, flush=True)
            print(f"A virtual {chosen.title}. Ctrl-C stops it.", file=sys.stderr)
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # Or `&` would stop it at a read.
            with suppress(OSError):
                for typed in sys.stdin.buffer if sys.stdin else ():
                    line = typed.decode(errors="replace").strip()
                    try:
                        if line.lower() == "power":
                            virtual.power_cut()
                        elif line:
                            virtual.table(line)
                    except Failure as failure:
                        print(failure, file=sys.stderr)
            while True:
                time.sleep(3600)
