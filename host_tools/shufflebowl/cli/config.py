import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import PortOption


class Action(StrEnum):
    READ = "read"
    WRITE = "write"
    CHECK = "check"
    NEW = "new"


def config(
    action: Annotated[
        Action,
        typer.Argument(
            case_sensitive=False,
            help="read from the board; write to it; check a file; or make a new one.",
        ),
    ] = Action.READ,
    file: Annotated[
        Path | None, typer.Argument(help="Without it, read and new print instead.")
    ] = None,
    port: PortOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file; or write every line, whatever is lost.")
    ] = False,
) -> None:
    """Read and write the settings and the regulars, as a commented TOML file."""
    from shufflebowl.device.config import DEFAULTS, Config, write_config
    from shufflebowl.device.config_file import read_config
    from shufflebowl.device.remote import stopped
    from shufflebowl.device.stored import fetch_data
    from shufflebowl.notation.local_files import check_writable, write_file

    if action in (Action.READ, Action.NEW):
        if file:
            check_writable(file, force)
        if action is Action.READ:
            found = Config.stored_in(fetch_data(port), lambda text: print(text, file=sys.stderr))
        else:
            found = Config(DEFAULTS, [], blank=True)
        text = found.as_toml()
        if file:
            write_file(file, text.encode())
            print(f"Edit {file}, then run: shufflebowl config write {file}")
        else:
            sys.stdout.buffer.write(text.encode())
        return
    if file is None:
        raise Failure(f"Name the file, as in: shufflebowl config {action} settings.toml")
    wanted = read_config(file)
    if action is Action.CHECK:
        for name, value in sorted(wanted.settings.items()):
            print(f"{name}: {value}")
        for person in wanted.regulars or ():
            left_out = ", unless the board has other options" if None in person else ""
            print(f"regular: {person.name} ({person.options}){left_out}")
        print("No mistakes.")
        return
    with stopped(port) as remote:
        changes = write_config(remote, wanted, force, file)
    print("\n".join(changes) or "The board had these settings already.")
