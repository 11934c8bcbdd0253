"""Fills in the Jinja templates of `pages/club`. Every value is escaped, so a name is only text."""

import sqlite3
from collections.abc import Callable
from typing import Any

import jinja2
from aiohttp import web

from scorekeeper import Refused
from shufflebowl import Failure
from shufflebowl.club.database import Database, value_of
from shufflebowl.web.club import wording
from shufflebowl.web.club.club import CLUB
from shufflebowl.web.club.sessions import is_organiser
from shufflebowl.web.club.worker import Job
from shufflebowl.web.server import PAGES, Denied

Values = dict[str, Any]


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(PAGES / "club"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=lambda value: "" if value is None else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= wording.FILTERS


async def page(
    request: web.Request, template: str, values: Job[Values | None], **known: object
) -> web.Response:
    """Built off the event loop, and kept until the archive changes. No values means no content.

    Whatever else the page depends on, such as the console's state, must be among `known`.
    """
    club = request.app[CLUB]
    now = club.clock.now()
    key = request.path_qs, is_organiser(request), now and (now.date(), now.hour), repr(known)

    def build(db: Database) -> bytes | None:
        found = values(db)
        return None if found is None else _filled(request, template, known | found).encode()

    body = await club.read(lambda _: club.archive.cached(key, build))
    if body is None:
        return web.Response(status=204)
    return web.Response(body=body, content_type="text/html", charset="utf-8")


def render(request: web.Request, template: str, **values: object) -> web.Response:
    """At once, so only for a page that is small or is built inside a job."""
    return web.Response(text=_filled(request, template, values), content_type="text/html")


def compile_all() -> None:
    for template in _TEMPLATES.list_templates(extensions=["html"]):
        _TEMPLATES.get_template(template)


def row_id(db: Database, request: web.Request, table: str) -> int:
    """The row of this table that the address names."""
    wanted = int(request.match_info["id"])
    if not value_of(db, f"SELECT 1 FROM {table} WHERE id = ?", wanted):
        raise Denied(404, "There is no such page. It may have been removed, or merged.")
    return wanted


@web.middleware
async def answer_refusals(request: web.Request, handler: Callable) -> web.StreamResponse:
    """With a page for someone who has followed a link, and as JSON for a form or a program."""
    try:
        return await handler(request)
    except (Refused, Failure) as refusal:
        denial = Denied(422, str(refusal))
    except sqlite3.OperationalError as error:
        denial = Denied(503, f"The archive cannot be used: {error}. Check the disk.")
    except Denied as caught:
        denial = caught
    if request.method == "POST" or request.path.startswith("/api/"):
        raise denial
    text = _filled(request, "refused.html", {"why": str(denial)})
    return web.Response(
        text=text, content_type="text/html", status=denial.status, headers=denial.headers
    )


def _filled(request: web.Request, template: str, values: Values) -> str:
    about_request = {"organiser": is_organiser(request), "here": request.path}
    return _TEMPLATES.get_template(template).render(about_request | values)
