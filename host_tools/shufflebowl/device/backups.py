"""A backup is a zip of the board's /data folder, with a manifest."""

import io
import json
import lzma
import os
import re
import zipfile
import zlib
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper import VERSION, Refused
from scorekeeper.storage.packing import (
    NEWER,
    VERSION_AT,
    VERSIONS,
    checked,
    family_of,
    record_length,
)
from shufflebowl import Failure
from shufflebowl.device.firmware import DATA, Tree, digest
from shufflebowl.device.remote import Remote
from shufflebowl.device.update import unreadable_files
from shufflebowl.notation.local_files import read_file, write_file

FORMAT = 1
MANIFEST = "shufflebowl-backup.json"
MOST_BYTES = 4_000_000  # More than any Pico holds.
MOST_FILES = 100
STAGING = "data.new"

_NEWEST_FORMAT_READ_BY: dict[tuple[int, ...], int] = {(0, 1): 1, (0, 2): 2}  # By release.
_NAME = re.compile(r"[\w-][\w. -]{0,63}", re.ASCII)
_STEP_BYTES = 4096
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    MemoryError,  # A damaged LZMA header can ask for gigabytes.
    OSError,
    OverflowError,
    RuntimeError,
    TypeError,
    ValueError,
)


def pack_backup(data: Tree) -> bytes:
    manifest = {
        "format": FORMAT,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
        "tool": VERSION,
        "files": {name: digest(data[name]) for name in sorted(data) if _NAME.fullmatch(name)},
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
        for name in manifest["files"]:
            archive.writestr(f"{DATA}/{name}", data[name])
    return output.getvalue()


def read_backup(path: Path) -> Tree:
    damaged = Failure(f"{path} is damaged, or is not from `shufflebowl backup`. Use another.")
    try:
        with zipfile.ZipFile(io.BytesIO(read_file(path, MOST_BYTES))) as archive:
            # Unpacked and zipped again, it has gained a folder round everything.
            (top,) = [
                name.removesuffix(MANIFEST)
                for name in archive.namelist()
                if name.rpartition("/")[2] == MANIFEST
            ]
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise damaged
            manifest = json.loads(_member(archive, top + MANIFEST))
            if manifest["format"] > FORMAT:
                raise Failure(f"{path} is from a newer Shufflebowl. Update this tool to read it.")
            hashes = manifest["files"]
            if not 0 < len(hashes) <= MOST_FILES or not all(map(_NAME.fullmatch, hashes)):
                raise damaged
            data = {name: _member(archive, f"{top}{DATA}/{name}") for name in hashes}
    except _SIGNS_OF_DAMAGE as error:
        raise damaged from error
    if {name: digest(content) for name, content in data.items()} != hashes:
        raise damaged
    return data


def check_suits(data: Tree, firmware_version: str | None) -> None:
    """Older firmware would set aside the files that it cannot read, and start with no records."""
    if firmware_version is None or _release(firmware_version) >= _release(VERSION):
        return
    newest = _NEWEST_FORMAT_READ_BY.get(_release(firmware_version), 1)
    if any(_is_past(newest, name, content) for name, content in data.items()):
        raise Failure(
            f"The board runs {firmware_version}, which may not read this backup. Run "
            "`shufflebowl flash` first, and then restore it. Nothing was written."
        )


def replace_data(remote: Remote, data: Tree) -> None:
    """The folders change places only when the new one is whole and checked."""
    unreadable_files(remote, remove=True)
    remote.stage(STAGING, data)
    remote.call(
        f"remove('/{DATA}.old')",
        f"if exists('/{DATA}'): os.rename('/{DATA}', '/{DATA}.old')",
        f"os.rename('/{STAGING}', '/{DATA}')",
        f"remove('/{DATA}.old')",
    )


def keep_before(doing: str, data: Tree, beside: Path) -> Path:
    """Back up what is about to be replaced, beside the file that replaces it if that can be."""
    folder = beside.parent if os.access(beside.parent, os.W_OK) else Path()
    kept = unused_name(folder, f"before-{doing}")
    write_file(kept, pack_backup(data))
    return kept


def unused_name(folder: Path, stem: str) -> Path:
    stem = f"{stem}-{datetime.now():%Y-%m-%d}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.zip" for number in range(1, 10_000))
    return next(folder / name for name in names if not (folder / name).exists())


def _release(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version)[:2])


def _is_past(version: int, name: str, content: bytes) -> bool:
    if family_of(name) not in VERSIONS:
        return False
    try:
        (first_record,) = checked(name, [content[: record_length(content)]])
        return first_record[VERSION_AT] > version
    except Refused as refusal:
        return str(refusal) == NEWER


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """In small steps, since zipfile compares with the stated size only after each step."""
    if archive.getinfo(name).compress_type == zipfile.ZIP_BZIP2:  # One step can make gigabytes.
        raise Failure("That backup has been packed again with bzip2. Use an ordinary zip.")
    with archive.open(name) as member:
        return b"".join(iter(lambda: member.read(_STEP_BYTES), b""))
