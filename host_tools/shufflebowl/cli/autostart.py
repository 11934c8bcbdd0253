import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import CopiesOption, DataOption, PortOption, TrustClockOption

UNITS_FOLDER = "/etc/systemd/system"

Step = tuple[list[str], str]  # A command to run as root, and its input.


def autostart(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print what would be done, and do nothing.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Stop and remove both. The archive stays.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Show the TV page on this computer.")] = True,
    write_to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only write the files, in this folder.")
    ] = None,
    http: Annotated[int, typer.Option(min=1024, max=65535, help="The pages' port.")] = 8080,
    port: PortOption = None,
    data: DataOption = None,
    copies: CopiesOption = None,
    trust_clock: TrustClockOption = False,
) -> None:
    """Have Raspberry Pi OS or Debian start `serve` and a full-screen browser at power-on.

    Run it as yourself: it uses sudo where it must. The browser takes the desktop's place.
    """
    from shufflebowl.club.database import data_folder
    from shufflebowl.notation.local_files import make_folder, write_file
    from shufflebowl.web import autostart as units

    serve = [sys.executable, "-m", "shufflebowl", "serve", "--host", "0.0.0.0", "--http", str(http)]
    serve += ["--data", str(data_folder(data).absolute())]
    serve += ["--port", str(Path(port).absolute())] if port else []
    serve += ["--copies", str(copies.absolute())] if copies else []
    serve += ["--trust-clock"] if trust_clock else []
    wanted = {} if remove else {units.SERVICE: units.service_unit(serve)}
    xorg_file, has_browser = Path(units.XORG_FILE), browser and not remove
    if has_browser:
        wanted[units.BROWSER] = units.browser_unit(http)

    if write_to and not dry_run:
        if remove:
            raise Failure("--write-to only writes files. Leave it out to remove the services.")
        make_folder(write_to)
        xorg = {xorg_file.name: units.XORG_SETTINGS} if has_browser else {}
        for name, text in (wanted | xorg).items():
            write_file(write_to / name, text.encode())
            print(f"Wrote {write_to / name}")
        return

    present = [name for name in (units.BROWSER, units.SERVICE) if Path(UNITS_FOLDER, name).exists()]
    steps = _steps(wanted, [name for name in present if name not in wanted])
    if has_browser:
        steps.append((["mkdir", "-p", str(xorg_file.parent)], ""))
        steps.append((["tee", str(xorg_file)], units.XORG_SETTINGS))
    elif xorg_file.exists():
        steps.append((["rm", str(xorg_file)], ""))
    if not steps:
        print("Nothing is set to start by itself, so there is nothing to remove.")
    elif dry_run:
        for command, text in steps:
            print(shlex.join(["sudo", *command]) + (f" <<'END'\n{text}END" if text else ""))
    elif remove:
        _run(steps)
        print("Removed. The archive is still in its folder.")
    else:
        _check_computer(units.BROWSER_NEEDS if browser else {})
        _run([*steps, (["systemctl", "restart", units.SERVICE], "")])
        print(f"The pages are on port {http}." + " Restart the computer to see the TV." * browser)


def _steps(wanted: dict[str, str], unwanted: list[str]) -> list[Step]:
    steps: list[Step] = []
    for name in unwanted:
        steps.append((["systemctl", "disable", "--now", name], ""))
        steps.append((["rm", f"{UNITS_FOLDER}/{name}"], ""))
    steps += [(["tee", f"{UNITS_FOLDER}/{name}"], text) for name, text in wanted.items()]
    if steps:
        steps.append((["systemctl", "daemon-reload"], ""))
    if wanted:
        steps.append((["systemctl", "enable", *wanted], ""))
    return steps


def _check_computer(needs: dict[str, str]) -> None:
    if not Path("/run/systemd/system").is_dir():
        raise Failure("This needs a computer that runs systemd, such as one with Raspberry Pi OS.")
    if os.getuid() == 0:
        raise Failure("Run this as yourself, without sudo, so that the scoreboard is not root.")
    if missing := [package for program, package in needs.items() if not shutil.which(program)]:
        raise Failure(f"First run `sudo apt install {' '.join(missing)}`, or add --no-browser.")


def _run(steps: list[Step]) -> None:
    for command, text in steps:
        try:
            as_root = ["sudo", *command]
            subprocess.run(as_root, input=text.encode(), stdout=subprocess.DEVNULL, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            advice = "Mend that, and run this again."
            raise Failure(f"`sudo {shlex.join(command)}` failed. {advice}") from error
