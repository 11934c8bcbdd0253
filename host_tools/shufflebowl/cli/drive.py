import subprocess

import typer

from shufflebowl.cli._options import InterpreterOption, SeedOption
from shufflebowl.virtual.interpreter import choose_interpreter
from shufflebowl.virtual.session import drive_command


def drive(interpreter: InterpreterOption = None, seed: SeedOption = 1) -> None:
    """Run the firmware on a virtual clock: protocol lines in, JSON lines out."""
    chosen = choose_interpreter(interpreter)
    raise typer.Exit(subprocess.call(drive_command(chosen, seed), env=chosen.environment()))
