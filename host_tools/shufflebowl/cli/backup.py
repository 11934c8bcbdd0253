from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import ForceOption, PortOption


def backup(
    file: Annotated[
        Path | None, typer.Argument(show_default="shufflebowl-DATE.zip", help="The zip to write.")
    ] = None,
    port: PortOption = None,
    force: ForceOption = False,
) -> None:
    """Copy the settings, the records and the game in progress to a file. Play goes on."""
    from shufflebowl.device.backups import pack_backup, unused_name
    from shufflebowl.device.stored import as_files, check, fetch_data
    from shufflebowl.notation.local_files import check_writable, write_file
    from shufflebowl.virtual.micro.history import played_games

    if file is None or file.is_dir():
        file = unused_name(file or Path(), "shufflebowl")
    check_writable(file, force)
    data = fetch_data(port)
    if not data:
        raise Failure("The board holds no scorekeeper data, so there is nothing to back up.")
    write_file(file, pack_backup(data))
    for problem in check(as_files(data)):
        print(f"Warning: {problem}")
    games = played_games(as_files(data), lambda _: None)
    print(f"Saved {file}. Files: {len(data)}. Finished games: {len(games)}.")
