"""Set up .venv when needed, then run the tests (`test`) or any `shufflebowl` command.

This runs before anything is installed, so it uses the standard library only.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    stamp = VENV / "installed-from"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not shutil.which("pip", path=PYTHON.parent):  # A Python that is running cannot be replaced.
        venv.create(VENV, with_pip=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[test]"]
    if subprocess.call(install, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("pip could not install the packages. Check the network, then run this again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked the version yet)
        sys.exit("Shufflebowl needs Python 3.11 or later.")
    set_up()
    if arguments[:1] == ["test"]:
        tests = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        return subprocess.call([*tests, *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "shufflebowl", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that signals reach the command itself.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
