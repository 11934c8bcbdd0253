"""Reads what a page's form sends. `forms.js` shows a refusal beside the form, as it was typed."""

import asyncio
import re
import sqlite3
from collections.abc import Callable, Mapping
from typing import IO, cast

from aiohttp import web

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club.league import roster
from shufflebowl.web.access import require_own_page
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.server import DEADLINE_S, MOST_BODY_BYTES, Denied

ID = r"{id:[0-9]{1,15}}"  # In a route.
MOST_ORGANISER_BYTES = roster.MOST_BYTES + 100_000
MOST_ROWS = 200
UPLOAD_DEADLINE_S = 30.0


class Form:
    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields

    def text(self, name: str) -> str:
        value = self._fields.get(name, "")
        return value if isinstance(value, str) else ""

    def texts(self, prefix: str) -> dict[str, str]:
        return {name: self.text(name) for name in self._fields if name.startswith(prefix)}

    def rows(self, field: str) -> list[str]:
        """In a table whose fields are named `row-field`, each row that has this field."""
        rows = [
            name.removesuffix(f"-{field}") for name in self._fields if name.endswith(f"-{field}")
        ]
        if len(rows) > MOST_ROWS:
            raise Refused(f"A form has at most {MOST_ROWS} rows.")
        return list(dict.fromkeys(rows))

    def file(self, name: str) -> bytes:
        value = self._fields.get(name)
        return value.file.read() if isinstance(value, web.FileField) else b""

    def stream(self, name: str) -> IO[bytes] | None:
        """For a file that may be too large to hold in memory."""
        value = self._fields.get(name)
        return cast(IO[bytes], value.file) if isinstance(value, web.FileField) else None

    def number_or_none(self, name: str, what: str, most: int, least: int = 0) -> int | None:
        text = self.text(name).strip()
        if not text:
            return None
        if not re.fullmatch("[0-9]{1,15}", text) or not least <= int(text) <= most:
            raise Refused(f"{what} must be a whole number from {least} to {most}.")
        return int(text)

    def number(self, name: str, what: str, most: int, least: int = 0) -> int:
        number = self.number_or_none(name, what, most, least)
        if number is None:
            raise Refused(f"{what} is missing.")
        return number


async def public_form(request: web.Request) -> Form:
    return await _read(request, MOST_BODY_BYTES, DEADLINE_S)


async def organisers_form(
    request: web.Request,
    most_bytes: int = MOST_ORGANISER_BYTES,
    deadline_s: float = UPLOAD_DEADLINE_S,
) -> Form:
    if not is_organiser(request):
        raise Denied(401, "Only the organiser can do that. Sign in on the Organiser page.")
    return await _read(request, most_bytes, deadline_s)


def go_to(address: str) -> web.Response:
    return web.Response(status=303, headers={"Location": address})


@web.middleware
async def answer_refusals(request: web.Request, handler: Callable) -> web.StreamResponse:
    try:
        return await handler(request)
    except (Refused, Failure) as refusal:
        raise Denied(422, str(refusal)) from refusal
    except sqlite3.OperationalError as error:
        raise Denied(503, f"The archive cannot be used: {error}. Check the disk.") from error


async def _read(request: web.Request, most_bytes: int, deadline_s: float) -> Form:
    require_own_page(request)
    too_large = Denied(413, f"This form takes at most {most_bytes:,} bytes.")
    if (request.content_length or 0) > most_bytes:
        raise too_large
    try:
        async with asyncio.timeout(deadline_s):
            return Form(await request.clone(client_max_size=most_bytes).post())
    except web.HTTPRequestEntityTooLarge as error:
        raise too_large from error
    except TimeoutError as error:
        raise Denied(408, f"The form did not arrive within {deadline_s:g} seconds.") from error
    except (ValueError, LookupError, AssertionError, web.RequestPayloadError) as error:
        raise Denied(400, "The form could not be read. Reload the page.") from error
