import sys
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import CopiesOption, DataOption, PortOption, TrustClockOption


def serve(
    port: PortOption = None,
    http: Annotated[
        int, typer.Option(min=0, max=65535, help="The pages' port; 0 is any free one.")
    ] = 8080,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets phones in.")
    ] = "127.0.0.1",
    data: DataOption = None,
    copies: CopiesOption = None,
    show_code: Annotated[
        bool, typer.Option("--show-code", help="Print the code that the console shows.")
    ] = False,
    trust_clock: TrustClockOption = False,
) -> None:
    """Show a board's game on a TV and on phones, keep every game, and run leagues."""
    from shufflebowl.club.database import data_folder
    from shufflebowl.device.link import LendingLink
    from shufflebowl.web import server
    from shufflebowl.web.club.application import CLUB, club_extension
    from shufflebowl.web.scoreboard import scoreboard_application

    last_news = ""

    def report(news: str) -> None:
        nonlocal last_news
        if news != last_news:
            print(news, file=sys.stderr, flush=True)
        last_news = news

    def connect() -> LendingLink:
        try:
            link = LendingLink(port)
        except Failure as failure:
            report(f"Waiting for the console. {failure}")
            raise
        report(f"Following the console on {link.port}. Ctrl-C stops this, and not the game.")
        return link

    with server.listen(host, http, "--http") as listener:
        folder = data_folder(data)
        club = club_extension(folder, trust_clock, stick=copies)
        app = scoreboard_application(connect, listener, [club])
        print(server.address_of(listener), flush=True)
        if show_code:
            print(f"The console's code is {app[CLUB].scoreboard.lock.code}", flush=True)
        report(f"Keeping games in {folder}")
        server.run(app, listener)
