import secrets
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl.cli._options import InterpreterOption, RandomSeedOption
from shufflebowl.virtual.interpreter import choose_interpreter

PASSWORD = "organiser"  # No secret: only this computer can reach `sim`, and it keeps nothing.


def sim(
    http: Annotated[
        int,
        typer.Option(
            "--http", "--port", min=0, max=65535, help="The page's port; 0 is any free one."
        ),
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    deck: Annotated[
        str, typer.Option(help="reference, slick, or a file from `shufflebowl shots`.")
    ] = "reference",
    seed: RandomSeedOption = None,
    interpreter: InterpreterOption = None,
    season: Annotated[
        bool, typer.Option("--season", help="Start with a made-up league and its players.")
    ] = False,
) -> None:
    """Play at a simulated table in the browser, scored by the real firmware."""
    from shufflebowl.table.physics.library import load_library
    from shufflebowl.virtual.session import Session
    from shufflebowl.web import server
    from shufflebowl.web.club.application import club_extension
    from shufflebowl.web.sim.application import sim_application
    from shufflebowl.web.sim.console import SimulatedConsole
    from shufflebowl.web.sim.pub import Pub

    seed = secrets.randbits(30) if seed is None else seed
    pub = Pub(load_library(deck), seed)
    with server.listen(server.LOOPBACK, http, "--http") as listener:
        print(server.address_of(listener), flush=True)
        chosen = choose_interpreter(interpreter)
        runs_on = chosen.kind.title_name
        print(f"The firmware is running on {runs_on}. Ctrl-C stops it.", flush=True)
        print(f"The organiser's password is: {PASSWORD}", flush=True)
        with Session(chosen, seed) as session, tempfile.TemporaryDirectory() as scratch:
            _prepare_archive(Path(scratch), season, seed)
            club = club_extension(Path(scratch), trust_clock=True)
            app = sim_application(pub, SimulatedConsole(session), listener, runs_on, [club])
            server.run(app, listener, open_browser=browser)


def _prepare_archive(folder: Path, season: bool, seed: int) -> None:
    from shufflebowl.club import made_up
    from shufflebowl.club.database import open_database
    from shufflebowl.club.password import set_password

    with closing(open_database(folder)) as db, db:
        set_password(db, PASSWORD)
        if season:
            made_up.fill(db, datetime.now().astimezone(), seed)
