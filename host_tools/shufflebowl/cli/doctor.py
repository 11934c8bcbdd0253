from contextlib import suppress
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import PortOption


def doctor(
    port: PortOption = None,
    wiring: Annotated[
        bool,
        typer.Option("--wiring", help="Check the switches and the gate, by a walk to the deck."),
    ] = False,
    selftest: Annotated[
        bool, typer.Option("--selftest", help="Measure heap, speed and sampling on the board.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="With --wiring: remap without asking.")
    ] = False,
) -> None:
    """Report on a board's health. Exits with 1 if it finds a problem."""
    from shufflebowl.device.checkup import examine, run_selftest
    from shufflebowl.device.remote import stopped
    from shufflebowl.device.wiring import check_wiring

    if wiring and selftest:
        raise Failure("Choose one of --wiring and --selftest.")
    if yes and not wiring:
        raise Failure("--yes accepts the settings that --wiring offers. Add --wiring.")
    if wiring:
        raise typer.Exit(0 if check_wiring(port, lambda: yes or _agrees()) else 1)
    if selftest:
        with stopped(port) as remote:
            report = run_selftest(remote)
    else:
        report = examine(port)
    print(report)
    raise typer.Exit(1 if report.problems else 0)


def _agrees() -> bool:
    with suppress(typer.Abort):
        return typer.confirm("Write them to the board?")
    return False
