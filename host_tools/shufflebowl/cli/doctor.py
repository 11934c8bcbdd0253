from contextlib import closing, suppress
from functools import partial
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli import BOARD
from shufflebowl.cli._options import PortOption

PANEL = BOARD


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
    from shufflebowl.device.checkup import examine
    from shufflebowl.device.remote import stopped
    from shufflebowl.device.selftest import run_selftest

    if wiring and selftest:
        raise Failure("Choose one of --wiring and --selftest.")
    if yes and not wiring:
        raise Failure("--yes accepts the settings that --wiring offers. Add --wiring.")
    if wiring:
        raise typer.Exit(0 if _check_wiring(port, yes) else 1)
    if selftest:
        with stopped(port) as remote:
            report = run_selftest(remote)
    else:
        report = examine(port)
    print(report)
    raise typer.Exit(1 if report.problems else 0)


def _check_wiring(port: str | None, yes: bool) -> bool:
    """Whether the console now sees every pin, and any gate, rightly."""
    from scorekeeper.console.console import Console
    from shufflebowl.device.config import Config
    from shufflebowl.device.configure import write_config
    from shufflebowl.device.gate_check import check_gate
    from shufflebowl.device.remote import stopped
    from shufflebowl.device.stored import as_files, read_stopped
    from shufflebowl.device.wiring import PINS, diagnose, follow, watch_inputs

    say = partial(print, flush=True)
    say("All ten pins must be standing on their spots now. Nothing is scored meanwhile.")
    with stopped(port) as remote:
        data = read_stopped(remote)
        settings = Config.stored_in(data).settings
        gate_problems = []
        with closing(watch_inputs(remote)) as readings:
            walk = follow(readings, say)
            finding = diagnose(walk, settings)
            say("\n".join(finding.problems) or "All ten switches are wired rightly.")
            if Console(as_files(data), 0, 0).scorer.deck.uses_gate:
                gate_problems = check_gate(readings, say)
                say("\n".join(gate_problems) or "The gate is wired rightly.")
            else:
                say("No gate is in use. If one is fitted, slide a weight through and walk again.")
        say("Stand the pins up again.")
        pins_work = not finding.problems
        if finding.settings:
            agreed = _offer(settings, finding.settings, yes)
            if agreed:
                write_config(remote, Config(finding.settings), force=True)
            say("Written." if agreed else "Nothing was written.")
            pins_work = agreed and len(walk.lifts) == len(PINS)
        return pins_work and not gate_problems


def _offer(settings: dict[str, str], changes: dict[str, str], yes: bool) -> bool:
    print("These settings would make up for it:")
    for name, value in changes.items():
        print(f"  {name}: {settings[name]} -> {value}")
    with suppress(typer.Abort):
        return yes or typer.confirm("Write them to the board?")
    return False
