import base64
import random
import re
import struct
from pathlib import Path

import pytest
import serial

from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.saved_games import SavedGames
from shufflebowl import Failure
from shufflebowl.device import firmware, flashing, ports, remote, update
from shufflebowl.device.backups import read_backup
from shufflebowl.device.disk import make_disk, read_disk
from shufflebowl.device.link import Link
from shufflebowl.device.remote import Remote
from shufflebowl.device.stored import as_files, read_live
from shufflebowl.notation.models import PICO, PICO2, PICO_W, model_called
from support.field import (
    data_after,
    files_on,
    filled,
    in_data,
    rolls,
    wait_for,
)

pytestmark = pytest.mark.usefixtures("one_build")

DATA = in_data(data_after("set volume 3", "new shufflebowl Ann", *rolls(*[10] * 12), "rematch"))


def toy(version, **modules):
    """A small firmware, whose start notes what it finds."""
    start = f"open('/started', 'w').close()\nopen('/started-{version}', 'w').close()\n"
    noise = random.Random(version)
    files = {f"scorekeeper/{name}.bin": noise.randbytes(size) for name, size in modules.items()}
    return {
        "main.py": f"from scorekeeper.start import *  # {version}\n".encode(),
        "scorekeeper/start.py": start.encode(),
        "scorekeeper/same.bin": b"same" * 300,
        f"scorekeeper/only_{version}/file.bin": b"x" * 600,
        **files,
    }


OLD, NEW = toy(1, big=5000, gone=700, small=40), toy(2, big=14_000, small=50, empty=0)


def program_on(files):
    return {path: data for path, data in files.items() if path.startswith(("main.py", "score"))}


def data_on(files):
    return {path: data for path, data in files.items() if path.startswith("data/")}


def install(board, files, advance=lambda _: None):
    with Remote(board.port) as reached:
        facts, plan = update.inspect(reached, files, tidy=True)
        update.check_room(plan, facts["flash_free"])
        update.apply(reached, plan, advance)


def test_only_bytecode_and_the_font_are_flashed(built_firmware):
    others = {path for path in built_firmware if not path.endswith(".mpy")}
    assert others == {"main.py", "scorekeeper/screens/font.bin"}


def test_a_blank_board_and_then_a_second_flash(run, blank_board, built_firmware):
    result = run("flash", "--port", blank_board.port)
    assert result.status == 0 and "is running" in result.text, result.text
    found = files_on(blank_board)
    assert {path: found[path] for path in found.keys() - data_on(found)} == built_firmware

    result = run("flash", "--port", blank_board.port)
    assert result.status == 0 and "Up to date" in result.text and "is running" in result.text


def test_an_update_in_mid_game_keeps_everything(run, start_board, built_firmware):
    stale = {"scorekeeper/ticks.py": Path(firmware.FIRMWARE, "scorekeeper/ticks.py").read_bytes()}
    stale["scorekeeper/old/thing.mpy"] = b"old"
    changed = {"main.py": built_firmware["main.py"] + b"# Older.\n"}
    board = start_board(built_firmware | stale | changed | DATA | {"notes.txt": b"mine"})
    with Link(board.port) as link:
        link.tell("roll 7")
        link.tell("save")
        wait_for(lambda: not SavedGames.load(DataFolder(as_files(read_live(link)), print)).waiting)
        before, records = link.state(), data_on(files_on(board))

    result = run("flash", "--dry-run", "--port", board.port)
    assert "Would copy main.py\nWould remove scorekeeper/old" in result.text
    assert program_on(files_on(board)) == built_firmware | stale | changed

    result = run("flash", "--port", board.port)
    assert "Files copied: 1. Stale files removed: 2." in result.text
    found = files_on(board)
    assert program_on(found) == built_firmware and found["notes.txt"] == b"mine"
    assert all(found[f"data/{n}"] == records[f"data/{n}"] for n in ("settings", "highs", "played0"))
    with Link(board.port) as link:
        assert link.state()["players"] == before["players"]


@pytest.mark.parametrize("model", [PICO, PICO_W], ids=["running", "stopped"])
def test_an_rp2040_is_refused_unchanged_and_can_still_be_backed_up(
    run, start_board, built_firmware, model
):
    program = built_firmware if model is PICO else OLD | {"main.py": b"", "update/0": b"left over"}
    board = start_board(program | DATA, model)
    assert run("backup", "old.zip", "--port", board.port).status == 0
    assert read_backup(Path("old.zip"))["highs"] == DATA["data/highs"]
    before = files_on(board)

    result = run("flash", "--port", board.port)
    assert result.status == 1 and f"A {model.title} has too little memory" in result.text
    assert re.search("backup.*Pico 2.*flash.*restore", result.text, re.DOTALL)
    assert files_on(board) == before


def test_a_board_is_followed_to_its_new_port_after_a_reset(running_board, blank_board, monkeypatch):
    before = Remote(blank_board.port, "E661")
    before.close()
    blank_board.close()
    listings = iter([{}, {"made-up": "other", running_board.port: "E661"}])
    monkeypatch.setattr(ports, "boards_on_usb", lambda: next(listings))
    with before.reconnect() as link:
        assert link.port == running_board.port


def test_someone_elses_main_is_kept(start_board):
    board = start_board({"main.py": b"print('blink')"})
    install(board, NEW)
    assert files_on(board) == NEW | {update.KEPT_MAIN: b"print('blink')"}


def cuts(image, journal):
    """The disk after each write in the journal, and with each write torn in half."""
    image, at = bytearray(image), 0
    while at < len(journal):
        address, length = struct.unpack_from("<II", journal, at)
        data, at = journal[at + 8 : at + 8 + length], at + 8 + length
        for written in (data[: length // 2], data):
            image[address : address + len(written)] = written
            yield bytes(image)


def test_an_update_cut_off_at_any_write_starts_the_old_or_the_new(start_board, tmp_path):
    image = make_disk(OLD | DATA | {"started": b"", "started-1": b""}, PICO2)
    board = start_board(image, journal=tmp_path / "journal")
    install(board, NEW)
    board.close()

    outcomes, half_done = [], {}
    for cut in cuts(image, (tmp_path / "journal").read_bytes()):
        files = read_disk(cut)
        assert data_on(files) == DATA
        program = program_on(files)
        if program not in (OLD, NEW):
            half_done.setdefault(tuple(sorted(files.items())), cut)
        outcomes.append("old" if program == OLD else "new" if program == NEW else "installer")
    assert list(dict.fromkeys(outcomes)) == ["old", "installer", "new"]
    assert len(half_done) > len(NEW)

    for cut in half_done.values():  # Each different state is started, and must finish by itself.
        board = start_board(cut)
        wait_for(lambda board=board: "started-2" in files_on(board))
        assert files_on(board) == NEW | DATA | dict.fromkeys(
            ["started", "started-1", "started-2"], b""
        )
        board.close()


@pytest.mark.parametrize("copied", [0, 5, 10, 12])
def test_a_cable_pulled_during_the_copy_and_then_another_try(start_board, copied):
    board = start_board(OLD | DATA)
    announced = []

    def pull(size):
        announced.append(size)
        if len(announced) > copied:
            board.close()

    with pytest.raises(ports.BoardLost, match="old or its new"):
        install(board, NEW, pull)
    board = start_board(board.flash.read_bytes())
    assert program_on(files_on(board)) == OLD
    install(board, NEW)
    found = files_on(board)
    assert program_on(found) == NEW and data_on(found) == DATA
    assert not any(path.startswith("update") for path in found)


def test_a_board_that_hangs_in_mid_copy(start_board, monkeypatch):
    board = start_board(OLD)

    def hang(_):
        monkeypatch.setattr(serial.Serial, "read", lambda *_: b"")  # As when its wait runs out.
        board.freeze()

    with pytest.raises(ports.BoardLost, match=r"did not answer.*old or its new"):
        install(board, NEW, hang)
    assert program_on(files_on(board)) == OLD


def test_an_installer_whose_parts_are_damaged_does_not_block_the_next_flash(start_board):
    staged = update.Update(NEW, {}).staged
    wreck = {f"update/{name}": data for name, data in staged.items()} | {"update/files": b"?"}
    board = start_board(OLD | wreck | {"main.py": staged["installer"]})
    install(board, NEW)
    assert files_on(board) == NEW


def test_a_full_disk_changes_nothing_and_the_game_goes_on(run, start_board, built_firmware):
    present = built_firmware | DATA | {"scorekeeper/screens/font.bin": b""}
    board = start_board(filled(present, spare_blocks=6))
    result = run("flash", "--port", board.port)
    assert result.status == 1 and "too full" in result.text and "Nothing was changed" in result.text
    with Link(board.port) as link:
        assert link.state()["game"] == "shufflebowl"
    assert program_on(files_on(board)) == program_on(present)


def test_a_disk_that_fills_during_the_copy(start_board):
    board = start_board(OLD | {"hoard": bytes(752 * 4080)})
    with Remote(board.port) as reached:
        _, plan = update.inspect(reached, NEW, tidy=True)
        with pytest.raises(remote.DiskFull):
            update.apply(reached, plan, lambda _: None)
    found = files_on(board)
    assert program_on(found) == OLD and not any(path.startswith("update") for path in found)


def test_a_damaged_copy_is_never_installed(start_board, monkeypatch):
    board = start_board(OLD)
    monkeypatch.setattr(remote, "b64encode", lambda data: base64.b64encode(data[:-1] + b"?"))
    with pytest.raises(Failure, match="arrived damaged"):
        install(board, NEW)
    assert program_on(files_on(board)) == OLD


def test_firmware_that_does_not_start_is_not_called_a_success(run, blank_board, monkeypatch):
    monkeypatch.setattr(firmware, "build", lambda: NEW)
    result = run("flash", "--port", blank_board.port)
    assert result.status == 1 and "did not answer after its restart" in result.text


def test_the_sources_also_run_when_copied_by_hand(start_board):
    sources = {
        path.relative_to(firmware.FIRMWARE).as_posix(): path.read_bytes()
        for path in firmware.FIRMWARE.rglob("*")
        if path.suffix in (".py", ".bin")
    }
    board = start_board(sources)
    Link(board.port).close()
    with remote.stopped(board.port) as stopped:
        assert stopped.call("answer(exists('/data/settings'))") == [True]
    with Link(board.port) as link:
        assert link.state()["status"] == "idle"


@pytest.mark.parametrize(
    ("machine", "title"),
    [
        ("Raspberry Pi Pico with RP2040", "Pico"),
        ("Raspberry Pi Pico W with RP2040", "Pico W"),
        ("Raspberry Pi Pico2 with RP2350", "Pico 2"),
        ("Raspberry Pi Pico 2 W with RP2350-RISCV", "Pico 2 W"),
    ],
)
def test_models_are_told_apart(machine, title):
    assert model_called(machine).title == title


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"machine": "Generic ESP32 module with ESP32"}, "Use a Pico 2"),
        ({"micropython": [1, 24, 1]}, r"1\.24\.1.*download/RPI_PICO2/.*--uf2"),
        ({"mpy": 7}, "download/RPI_PICO2/"),
    ],
)
def test_the_wrong_board_or_micropython(change, advice):
    facts = {"machine": "Raspberry Pi Pico2 with RP2350", "micropython": [1, 25, 0], "mpy": 6}
    assert update.check_board(facts) == PICO2
    with pytest.raises(Failure, match=advice):
        update.check_board(facts | change)


@pytest.mark.parametrize("path", ["scorekeeper/big.bin", "main.py", "data/played1"])
def test_a_file_whose_last_block_was_erased_is_repaired_or_named(
    run, start_board, monkeypatch, path
):
    wanted = NEW | {"main.py": NEW["main.py"] + b"#" * 5000}
    content = (wanted.get(path) or bytes(9000))[:-8] + b"the tail"
    disk = bytearray(make_disk(wanted | DATA | {path: content}, PICO2))
    start = disk.index(b"the tail") // 4096 * 4096
    disk[start : start + 4096] = b"\xff" * 4096
    board = start_board(bytes(disk))
    monkeypatch.setattr(firmware, "build", lambda: wanted)
    monkeypatch.setattr(flashing, "_confirm", lambda _: None)

    result = run("flash", "--dry-run", "--port", board.port)
    assert result.status == 0 and f"Would remove {path}, which" in result.text
    result = run("flash", "--port", board.port)
    assert result.status == 0 and f"Removed {path}, which could not be read" in result.text
    assert ("restore" in result.text) == path.startswith("data/")
    found = files_on(board)
    assert program_on(found) == wanted and data_on(found) == DATA


def test_an_update_of_every_file_leaves_room_for_scores_and_fits_its_estimate(
    start_board, built_firmware
):
    old = {path: data + b"\n" for path, data in built_firmware.items()} | {"main.py": b""}
    needed_blocks = update.Update(built_firmware, {}).needed_bytes // 4096
    present = filled(old, needed_blocks + 40, PICO2)  # MicroPython counts folders twice.
    assert len(present["hoard"]) > 600_000  # More than the records ever take.
    board = start_board(present, PICO2)
    install(board, built_firmware)
    assert program_on(files_on(board)) == built_firmware
