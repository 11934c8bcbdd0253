"""Commands take turns at the port, and a program that stays connected steps aside for them."""

import threading
from pathlib import Path

import pytest
import serial

from shufflebowl.device import turns
from shufflebowl.device.backups import pack_backup
from shufflebowl.device.link import BoardLost, LendingLink, Lent, Link
from shufflebowl.device.remote import Remote
from support.field import PATIENCE_S, data_after, spawn, wait_for


@pytest.fixture
def followed(running_board, monkeypatch):
    """The games seen by a program that follows the console as `serve` does."""
    monkeypatch.setattr(turns, "GIVE_WAY_S", PATIENCE_S)
    seen, done = [], threading.Event()

    def follow():
        while not done.is_set():
            try:
                with LendingLink(running_board.port) as link:
                    while not done.wait(0.02):
                        seen.append(link.state()["game"])
            except BoardLost as lost:
                seen.append(type(lost))
                done.wait(0.02)

    thread = threading.Thread(target=follow)
    thread.start()
    wait_for(lambda: seen)
    yield seen
    done.set()
    thread.join()


def test_every_command_works_while_the_console_is_followed(run, running_board, followed, one_build):
    Path("dice.zip").write_bytes(pack_backup(data_after("new dice Ann")))
    Path("pub.toml").write_text("volume = 0")
    for command in (
        "restore dice.zip",
        "backup",
        "export",
        "doctor",
        "config read",
        "config write pub.toml",
        "flash",
    ):
        followed.clear()
        result = run(*command.split(), "--port", running_board.port)
        assert result.status == 0, result.text
        wait_for(lambda: Lent in followed and followed[-1] == "dice")


def test_the_port_stays_locked_from_the_first_step_of_a_restore_to_the_last(
    run, running_board, monkeypatch
):
    Path("dice.zip").write_bytes(pack_backup(data_after("new dice Ann")))
    call, refusals = Remote.call, []

    def call_after_an_intrusion(remote, *statements):
        with pytest.raises(serial.SerialException, match="lock"):
            serial.Serial(running_board.port, exclusive=True)
        if not refusals:
            with spawn("backup", "--port", running_board.port) as other:
                refusals.append(other.stdout.read())
        return call(remote, *statements)

    monkeypatch.setattr(Remote, "call", call_after_an_intrusion)
    assert run("restore", "dice.zip", "--port", running_board.port).status == 0
    assert "another shufflebowl command is using it" in refusals[0]


def test_a_turn_covers_every_name_of_the_port_and_ends_with_a_killed_command(running_board):
    Path("by-id").symlink_to(running_board.port)
    with spawn("monitor", "--port", "by-id") as monitor:
        monitor.stdout.readline()
        with pytest.raises(Lent):
            LendingLink(running_board.port)
        monitor.kill()
    LendingLink(running_board.port).close()


def test_a_name_that_looks_like_the_prompt(running_board, monkeypatch):
    with Link(running_board.port) as link:
        link.tell("new dice Ann >>> Bob")
        monkeypatch.setattr(serial.Serial, "in_waiting", 0)  # So the reply comes byte by byte.
        assert link.state()["players"][0]["name"] == "Ann >>> Bob"


def test_a_turn_leaves_no_file_behind(tmp_path):
    port = str(tmp_path / "port")
    with turns.turn(port):
        with turns.turn(port):
            pass
        assert turns.is_taken(port)
    assert not turns.is_taken(port) and not turns._lock_path(port).exists()
