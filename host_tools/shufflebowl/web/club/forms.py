"""Reads what a page's form sends. `forms.js` shows a refusal beside the form, as it was typed."""

import re
from collections.abc import Mapping
from typing import IO, cast

from aiohttp import web

from scorekeeper import Refused
from shufflebowl.club.league import roster
from shufflebowl.web.access import require_own_page
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.server import DEADLINE_S, MOST_BODY_BYTES, Denied, within_limits

ID = r"{id:[0-9]{1,15}}"  # In a route.
LARGEST_ID = 10**15 - 1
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

    def file(self, name: str) -> IO[bytes] | None:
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


async def _read(request: web.Request, most_bytes: int, deadline_s: float) -> Form:
    require_own_page(request)
    try:
        async with within_limits(request, most_bytes, deadline_s) as limited:
            return Form(await limited.post())
    except (ValueError, LookupError, AssertionError, web.RequestPayloadError) as error:
        raise Denied(400, "The form could not be read. Reload the page.") from error
