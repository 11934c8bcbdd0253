"""A slip on the command line costs nothing, and is answered with what to type."""

from pathlib import Path

import pytest

from shufflebowl.notation.models import PICO2
from shufflebowl.table.physics.library import check_may_hold_shots, write_shots
from support.field import made_up_uf2


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["image mp.uf2 --model pico2 --out", "shots --racks 1"])
def test_a_backup_is_not_replaced_by_another_kind_of_file(run, command):
    Path("mp.uf2").write_bytes(made_up_uf2(PICO2))
    Path("backup.zip").write_bytes(b"PK precious")
    assert "backup.zip exists, and is not a" in run(*command.split(), "backup.zip").text
    assert Path("backup.zip").read_bytes() == b"PK precious"


@pytest.mark.parametrize("name", ["shots.jsonl", "shots.xz"])
def test_an_earlier_library_of_shots_may_be_replaced(name):
    write_shots(Path(name), [], {})
    check_may_hold_shots(Path(name))


def test_a_file_that_holds_no_settings_is_asked_about(run):
    Path("friday.trace").write_text("0 file game " + "A" * 400)
    assert "Is this a settings file?" in run("config", "check", "friday.trace").text


def test_yes_is_not_ignored_without_the_walk_that_asks(run):
    assert "Add --wiring" in run("doctor", "--yes", "--port", "no-such-port").text
