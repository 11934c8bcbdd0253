import os
import shutil
import subprocess
import sys

import pytest

from shufflebowl.cli import autostart
from shufflebowl.web import autostart as files_of_autostart

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(autouse=True)
def units(monkeypatch, tmp_path):
    """A scratch folder in place of the system's, and a sudo that only takes notes for systemctl."""
    for folder in ("units", "bin"):
        (tmp_path / folder).mkdir()
    sudo = tmp_path / "bin" / "sudo"
    sudo.write_text(f'#!/bin/sh\n[ $1 = systemctl ] || exec "$@"\necho "$@" >> {tmp_path}/asked\n')
    sudo.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{sudo.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(autostart, "UNITS_FOLDER", str(tmp_path / "units"))
    monkeypatch.setattr(files_of_autostart, "XORG_FILE", str(tmp_path / "xorg" / "tv.conf"))
    monkeypatch.setattr(autostart, "_check_computer", lambda needs: None)
    return tmp_path / "units"


def test_systemd_finds_nothing_wrong_with_the_units(run, tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("no systemd-analyze on the PATH")
    run("autostart", "--write-to", "out", "--data", '/srv/100% Bob\'s "$pub"')
    files = sorted((tmp_path / "out").glob("*.service"))
    assert [file.name for file in files] == ["shufflebowl-tv.service", "shufflebowl.service"]
    assert r'''--data "/srv/100%% Bob's \"$$pub\""''' in files[1].read_text()
    done = subprocess.run(["systemd-analyze", "verify", *files], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_a_dry_run_shows_all_and_does_nothing(run, units, tmp_path):
    shown = run("autostart", "--dry-run").text
    assert "serve --host 0.0.0.0 --http 8080" in shown
    assert "--kiosk" in shown
    assert "sudo systemctl enable shufflebowl.service shufflebowl-tv.service" in shown
    assert not list(units.iterdir())
    assert not (tmp_path / "asked").exists()


def test_what_is_installed_can_be_removed(run, units, tmp_path):
    assert "Restart the computer" in run("autostart").text
    assert len(list(units.iterdir())) == 2
    assert 'MatchDriver "vc4"' in (tmp_path / "xorg" / "tv.conf").read_text()
    run("autostart", "--no-browser", "--copies", "/media/stick")
    assert "--copies /media/stick" in (units / "shufflebowl.service").read_text()
    assert not list((tmp_path / "xorg").iterdir())
    assert [file.name for file in units.iterdir()] == ["shufflebowl.service"]
    run("autostart", "--remove")
    assert not list(units.iterdir())
    asked = (tmp_path / "asked").read_text().splitlines()
    assert asked[-2:] == ["systemctl disable --now shufflebowl.service", "systemctl daemon-reload"]
    assert "nothing to remove" in run("autostart", "--remove").text
