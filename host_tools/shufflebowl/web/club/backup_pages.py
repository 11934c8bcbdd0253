"""The organiser's page of backups: what there is, downloading one, and going back to one."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from aiohttp import web

from scorekeeper import Refused
from shufflebowl.club import backups, forgetting, recovery
from shufflebowl.club.database import Database
from shufflebowl.web.club.club import CLUB, Club
from shufflebowl.web.club.forms import go_to, organisers_form
from shufflebowl.web.club.sessions import require_organiser
from shufflebowl.web.club.templates import Values, page
from shufflebowl.web.server import Denied

MOST_UPLOAD_BYTES = 250_000_000
UPLOAD_DEADLINE_S = 600.0
CHUNK_BYTES = 256 * 1024

routes = web.RouteTableDef()


@routes.get("/organiser/backups")
async def backups_page(request: web.Request) -> web.Response:
    def values(db: Database) -> Values:
        return {"console_owes": bool(forgetting.owed(db))}

    require_organiser(request)
    club = request.app[CLUB]
    on_disk = await asyncio.to_thread(_on_disk, club)
    known = {"erased": "erased" in request.query, "troubles": club.troubles}
    return await page(request, "backups.html", values, **on_disk, **known)


@routes.get("/organiser/backups/now")
async def download_archive(request: web.Request) -> web.StreamResponse:
    """A fresh copy, made elsewhere, so that it can be had even if backups cannot be written."""
    require_organiser(request)
    club = request.app[CLUB]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, backups.ARCHIVE.format(club.today or "undated"))
        await asyncio.to_thread(backups.copy_archive, club.archive.folder, copy)
        return await _send(request, copy)


@routes.get("/organiser/backups/{name}")
async def download_backup(request: web.Request) -> web.StreamResponse:
    require_organiser(request)
    return await _send(request, await _backup_named(request, request.match_info["name"]))


@routes.post("/organiser/restore")
async def restore(request: web.Request) -> web.Response:
    """From the form's file, or else from the backup that it names."""
    club = request.app[CLUB]
    form = await organisers_form(request, MOST_UPLOAD_BYTES, UPLOAD_DEADLINE_S)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if upload := form.file("file"):
                copy = Path(scratch, "upload")
                with copy.open("wb") as file:
                    await asyncio.to_thread(shutil.copyfileobj, upload, file)
            elif form.text("name"):
                copy = await _backup_named(request, form.text("name"))
            else:
                raise Refused("Choose the backup's file.")
            await club.archive.restore(copy)
    except OSError as error:
        advice = "Nothing was changed. Check that the disk is not full."
        raise Denied(503, f"The backup cannot be restored: {error.strerror}. {advice}") from error
    finally:
        club.changed()
    return go_to("/organiser")


def _on_disk(club: Club) -> Values:
    kept, stick = club.caretaker.backups, club.caretaker.stick
    set_aside = club.archive.folder / recovery.SET_ASIDE

    def by_name(kind: str) -> dict[str, Path]:
        found = {path.name: path for path in kept.listed(kind)}
        for path in stick.listed(kind) if stick else []:  # A new computer has only these.
            found.setdefault(path.name, path)
        return found

    return {
        "archives": by_name(backups.ARCHIVE),
        "consoles": by_name(backups.CONSOLE),
        "folder": kept.folder,
        "stick": stick and stick.folder,
        "set_aside": set_aside if set_aside.exists() else None,
    }


async def _backup_named(request: web.Request, name: str) -> Path:
    listed = await asyncio.to_thread(_on_disk, request.app[CLUB])
    if not (path := (listed["archives"] | listed["consoles"]).get(name)):
        raise Denied(404, "There is no such backup. Reload the page.")
    return path


async def _send(request: web.Request, path: Path) -> web.StreamResponse:
    response = web.StreamResponse()
    response.headers["Content-Disposition"] = f'attachment; filename="{path.name}"'
    with path.open("rb") as file:
        response.content_length = path.stat().st_size
        await response.prepare(request)
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            await response.write(chunk)
    return response
