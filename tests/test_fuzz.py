"""Mangled input is refused in plain words or taken; it never crashes a parser or what follows it.

The seeds are fixed. For a longer search, set FUZZ_SEEDS to how many to try.
"""

import json
import os
from binascii import crc32
from pathlib import Path
from random import Random

import pytest

from scorekeeper.console.commands import COMMANDS, TAP
from scorekeeper.screens.front import Front
from shufflebowl import Failure
from shufflebowl.device import export, export_tables
from shufflebowl.device.backups import read_backup
from shufflebowl.device.config_file import read_config
from shufflebowl.device.trace_writer import rack_trace
from shufflebowl.device.uf2 import read_uf2
from shufflebowl.notation.models import SUPPORTED
from shufflebowl.virtual.interpreter import MICRO, Kind, choose_interpreter
from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace
from support.field import made_up_uf2
from support.stored import Pub

TESTS = Path(__file__).parent
STORED = {
    version: json.loads((TESTS / f"storage/samples/version-{version}.json").read_text())
    for version in (1, 2, 3)
}
LINES = (
    "new shufflebowl Ann, Zoë|new dice A, B|new tenpin A|new gutterball13 A, B|pin 5 0|pin 5 1"
    "|oneless|unstrike 1 1"
    "|pin 1 0|beam 1|beam 0|button 3 1|button 3 0|button 4 1|button 4 0|power|set beam on"
    "|set disabled 1,2|set order 2,1,3,4,5,6,7,8,9,10|option frames 3|option notap 1 9"
    "|option handicap 2 30|option teams 2|option team 1 2|option series 3|miss|foul|undo|roll 7"
    "|roll 10|standing 6|fell 6|fix 1 1 9 1|fix 2 1 F 10|answer 1|dice 1 5 6 3|dice 2 3"
    "|dice p p b b x b b p b /|throw|throw|add|stop|join Cy|skip|drop 2|rename 1 Bo|pass|rematch"
    "|end|state|switches|save|read 0 game|code 123456|audience|highs|resync 1023|look text"
    "|new lowball A, B|new strike90 A|new knockoff A, B|option threesixnine 1|option target 21"
    "|redo|back 2|respell 1 Jo|substitute 2 Flo|foul last|foul next"
    "|passes|start teams 2, headstart 1 140 20: shufflebowl Ann, Bob"
    "|start frames 3, handicap 2 30: shufflebowl Ann, Bob|seat team 2, notap 9: Di|points 2 4"
    "|tap n1 0 0 roll 3|tap n2 123456789 1 miss|pass 2|offer 7 : dice A, B|offer off|remove Cy"
    "|merge Bo, Ann|set gate on|gate 1 1|gate 1 0|gate 2 1|gate 2 0|forget|games|regulars"
    "|highs dice 5 9 1|start teams 2, teamname 1 Red Lion, remember 1: lowball Ann, Bob|code off"
    "|revision|health|files|trace|trace stop|trace start 0123456789abcdef|file game ZwIAAA=="
    "|resume 1023 7 AA==|dice 1563|erase Bob|refuse Cy|allow Cy|strike 0 1|events 0|events 3"
    "|take ticket m7-a, series 2, frames 3: shufflebowl Ann, Bob"
)
SPLICES = (b" ", b"\t", b",", b"-", b"0", b"10", b"99999999999", b"\0", b"\x1c", b'"', b"\\", b"%s")
SPLICES += tuple(text.encode() for text in ("\u00a0", "\u2003", "\u0663", "\u0130", "\U0001f3b3"))


@pytest.fixture(params=range(int(os.environ.get("FUZZ_SEEDS", 1))))
def chance(request):
    return Random(request.param)


def mangled(data, chance, among=None):
    """`among` keeps the harm to those offsets, and the length as it was."""
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at = chance.choice(among or range(len(data) + 1))
        byte = bytes([chance.choice((0, 1, 2, 3, 5, 255, chance.randrange(256)))])
        if among or chance.random() < 0.4:
            data[at : at + 1] = byte
        else:
            data[at : at + chance.choice((0, 0, 1, 5))] = chance.choice((b"", *SPLICES))
    return bytes(data)


def test_every_word_is_among_the_lines():
    assert {line.split()[0] for line in LINES.split("|")} >= {*COMMANDS, TAP}


def test_protocol_lines_get_the_same_answers_on_both_interpreters(micropython, chance):
    lines = []
    for number in range(1500):
        text = chance.choice(LINES.split("|")).encode()
        text = mangled(text, chance).replace(b"\n", b"") if chance.random() < 0.4 else text
        lines += [b"%d %s" % (700 * number, text), b"%d state" % (700 * number)]
    replies = run_trace(micropython, lines)
    assert 300 < sum("error" in reply for reply in replies) < 1300
    assert replies == run_trace(choose_interpreter(Kind.CPYTHON), lines)


@pytest.mark.parametrize(
    ("version", "name"), [(version, name) for version in STORED for name in STORED[version]]
)
def test_stored_files_with_a_good_checksum_over_bad_values(version, name, chance, monkeypatch):
    monkeypatch.syspath_prepend(MICRO.parent / "cpython")  # For `framebuf`.
    from scorekeeper.screens.layout import arrange

    files = {each: bytes.fromhex(text) for each, text in STORED[version].items()}
    end = 4 + int.from_bytes(files[name][2:4], "little")
    reported = 0
    for _ in range(30):
        record = mangled(files[name][:end], chance, range(4, end))
        harmed = {**files, name: record + crc32(record).to_bytes(4, "little")}
        warnings = []
        everything = export.collect(harmed, warnings.append)
        assert export_tables.games_csv(everything) and export_tables.as_json(everything)
        pub = Pub(harmed)
        for rack in corrected_racks(pub.files, warnings.append):
            assert rack_trace(rack)
        pub.console.front = front = Front(pub.console, 0)
        for line in ("highs", "add", "stop", "undo", "undo", "undo", "throw", "roll 0", "rematch"):
            pub.console.line(line)
            assert json.loads("".join(pub.wait(3000).console.line("state")))["status"]
            assert arrange(front.describe())
        assert pub.solo("Ann", 50).say("end").highs()
        reported += bool(warnings or pub.notices)
    assert reported


def outcomes(read, path, samples):
    found = []
    for sample in samples:
        path.write_bytes(sample)
        try:
            found.append(read(path))
        except Failure as failure:
            assert path.name in str(failure)
            found.append(None)
    assert None in found
    return [each for each in found if each]


@pytest.mark.parametrize("model", SUPPORTED, ids=lambda model: model.name)
def test_uf2_files(model, chance, tmp_path):
    whole = made_up_uf2(model)
    headers = [at for at in range(len(whole)) if at % 512 < 32 or at > len(whole) - 512]
    samples = [mangled(whole, chance, chance.choice((headers, None))) for _ in range(150)]
    disk = bytes(range(256)) * 16
    for uf2 in outcomes(lambda path: read_uf2(path, model), tmp_path / "a.uf2", samples):
        assert uf2.model == model
        flash = range(0x10000000, model.files_address + 4096 * model.blocks)
        assert all(address in flash for address in uf2.pages)
        assert uf2.with_disk(disk).count(disk[:256]) >= 16


def test_backups(chance, tmp_path):
    sample = TESTS / "device/samples/backup-1.zip"
    samples = [mangled(sample.read_bytes(), chance) for _ in range(500)]
    for data in outcomes(read_backup, tmp_path / "a.zip", samples):
        assert data == read_backup(sample)


def test_settings_files(chance, tmp_path):
    lines = (TESTS / "device/samples/settings-1.toml").read_bytes().splitlines(keepends=True)
    whole = b"".join(line for line in lines if not line.startswith(b"#"))
    samples = [mangled(whole, chance) for _ in range(150)]
    for config in outcomes(read_config, tmp_path / "a.toml", samples):
        pub = Pub().say(*(f"set {name} {value}" for name, value in config.settings.items()))
        assert not pub.power().notices
