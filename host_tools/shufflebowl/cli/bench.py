import importlib
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure


class Section(StrEnum):
    REFEREE = "referee"
    SPEED = "speed"
    BUDGETS = "budgets"
    POWER_CUTS = "power_cuts"
    SCOREBOARD = "scoreboard"
    ARCHIVE = "archive"
    LEAGUE = "league"
    CHIP = "chip"


class ChipPart(StrEnum):
    START = "start"
    GAME = "game"
    SHOTS = "shots"
    MENUS = "menus"


NEEDS_UF2 = (
    "Measuring the chip needs MicroPython for a Pico 2. "
    "Get its .uf2 from https://micropython.org/download/RPI_PICO2/ and name it with --uf2."
)


def bench(
    sections: Annotated[
        list[Section] | None, typer.Argument(show_default="all", help="What to measure.")
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Small samples, for a first look.")
    ] = False,
    evenings: Annotated[
        int | None, typer.Option(min=1, max=1000, help="referee: evenings of 5 games a case.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="referee: the first evening's seed.")] = 1000,
    shots: Annotated[
        Path | None, typer.Option(help="referee: a library made by the `shots` command.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="referee: draw the headline figures.")
    ] = None,
    bundle: Annotated[
        Path | None,
        typer.Option(metavar="ZIP", help="referee: measure on these real traces instead."),
    ] = None,
    uf2: Annotated[
        Path | None, typer.Option(metavar="FILE", help="chip: MicroPython's .uf2 for a Pico 2.")
    ] = None,
    only: Annotated[
        list[ChipPart] | None, typer.Option(help="chip: run just this part; may be repeated.")
    ] = None,
) -> None:
    """Measure the product against its targets, in simulation."""
    implied = {Section.REFEREE: evenings or shots or plot or bundle, Section.CHIP: uf2 or only}
    chosen = sections or [section for section, is_implied in implied.items() if is_implied]
    if Section.CHIP in chosen and not uf2:
        raise Failure(NEEDS_UF2)
    for section in chosen or Section:
        run = importlib.import_module(f"shufflebowl.lab.bench.{section}").run
        if section is Section.REFEREE:
            run(quick, evenings, seed, shots, plot, bundle)
        elif section is not Section.CHIP:
            run(quick)
        elif uf2:
            run(quick, uf2, only or list(ChipPart))
        else:
            print(NEEDS_UF2)
