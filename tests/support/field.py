"""Runs the field commands as a user would, and makes the things that they work on."""

import bisect
import signal
import struct
import subprocess
import sys
import time
from dataclasses import dataclass

from shufflebowl import Failure
from shufflebowl.cli import app as cli
from shufflebowl.device.disk import make_disk, read_disk
from shufflebowl.notation.models import PICO2
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.micro.virtual_console import VirtualConsole

PATIENCE_S = 60


@dataclass
class Result:
    status: int
    text: str


def make_runner(capfd, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["shufflebowl", *map(str, arguments)])
        capfd.readouterr()
        try:
            cli.main()
            code = 0
        except SystemExit as end:
            code = end.code or 0
        text = "".join(capfd.readouterr())
        return Result(1, text + code) if isinstance(code, str) else Result(code, text)

    return run


def spawn(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "shufflebowl", *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A shell's `&` leaves Ctrl-C ignored, and a child would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def read_until(process, text):
    seen = ""
    while text not in seen:
        line = process.stdout.readline()
        assert line, seen
        seen += line
    return seen


def mpremote(port, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", port, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, check=True)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return found


def files_on(board):
    board.freeze()
    try:
        return read_disk(board.flash.read_bytes())
    finally:
        board.thaw()


def filled(files, spare_blocks, model=PICO2):
    """These files, with one more that leaves only so many blocks free."""

    def overflows(blocks):
        try:
            return not make_disk(files | {"hoard": bytes(blocks * 4080)}, model)
        except Failure:
            return True

    most_blocks = bisect.bisect(range(model.blocks), False, key=overflows) - 1
    return files | {"hoard": bytes((most_blocks - spare_blocks) * 4080)}


def data_after(*lines):
    """The files of a console that was given these lines. A number among them is a wait in ms."""
    files = MemoryFiles()
    virtual = VirtualConsole(files)
    for line in lines:
        if isinstance(line, int):
            virtual.wait_until(virtual.now_ms + line)
        else:
            virtual.tell(line)
    virtual.console.save()
    return dict(files.contents)


def in_data(data):
    return {f"data/{name}": content for name, content in data.items()}


def rolls(*counts):
    return [f"roll {count}" for count in counts]


def made_up_uf2(model, version="1.29.0", says_board=True):
    """Not MicroPython: only its shape, and the records that say what it is for."""
    program = bytes(range(256)) * 17
    if says_board:
        record = struct.pack(
            "<H2sIII", 7, b"MP", 0x10001000, model.files_address, model.blocks * 4096
        )
        program += record + f"MicroPython v{version} on 2026-01-01\0".encode()
    pages = [program[at : at + 256] for at in range(0, len(program), 256)]

    def block(address, number, count, family, data):
        head = struct.pack(
            "<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, count, family
        )
        return head + data.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)

    first = block(0x10FFFF00, 0, 2, 0xE48BFF57, b"\xef" * 256) if model.chip == "RP2350" else b""
    return first + b"".join(
        block(0x10000000 + 256 * number, number, len(pages), model.families[0], page)
        for number, page in enumerate(pages)
    )
