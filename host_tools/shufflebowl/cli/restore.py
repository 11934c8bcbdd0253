from pathlib import Path
from typing import Annotated

import typer

from shufflebowl.cli._options import PortOption


def restore(
    file: Annotated[Path, typer.Argument(help="A zip from `backup`.")], port: PortOption = None
) -> None:
    """Replace the board's settings, records and game with a backup's. The old ones are saved."""
    from shufflebowl.device.backups import check_suits, keep_before, read_backup, replace_data
    from shufflebowl.device.remote import stopped
    from shufflebowl.device.stored import as_files, check, read_stopped

    data = read_backup(file)
    for problem in check(as_files(data)):
        print(f"Warning, in the backup: {problem}")
    with stopped(port) as remote:
        check_suits(data, remote.firmware_version)
        if present := read_stopped(remote):
            print(f"What the board held is saved in {keep_before('restore', present, file)}.")
        replace_data(remote, data)
        is_installed = remote.has_scorekeeper()
    print(f"Restored {file}: all {len(data)} files match by hash.")
    if not is_installed:
        print("The scorekeeper is not on this board yet. Run `shufflebowl flash`.")
