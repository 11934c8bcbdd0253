from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import FIRMWARE, Failure
from shufflebowl.lab.fit import EVENINGS, FITTED_FILE


def fit(
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", show_default="the firmware's own", help="The file to write."),
    ] = None,
    evenings: Annotated[
        int, typer.Option(min=1, max=1000, help="Simulated evenings; each takes about 1 s.")
    ] = EVENINGS,
    bundle: Annotated[
        list[Path] | None,
        typer.Option(metavar="ZIP", help="Add the real traces that `accuracy --bundle` wrote."),
    ] = None,
) -> None:
    """Fit the referee's numbers to labelled play, the same each time on one computer."""
    from shufflebowl.lab.fit.real import real_lessons
    from shufflebowl.lab.fit.training import fitted_source

    path = out or FIRMWARE / FITTED_FILE
    if path.is_dir() or not path.parent.is_dir():
        raise Failure(f"Cannot write {path}. Name a file, in a folder that exists.")
    real = [evening for each in bundle or () for evening in real_lessons(each)]
    if bundle and not real:
        raise Failure("No rack in those traces can be learned from. Check that they have a game.")
    source = fitted_source(evenings, None, real, lambda text: print(text, flush=True))
    try:
        path.write_text(source, encoding="utf-8", newline="\n")
    except OSError as error:
        raise Failure(
            f"Cannot write {path} ({error.strerror}). Name another with --out."
        ) from error
    print(f"Wrote {path}.")
