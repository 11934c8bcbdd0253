import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl.cli._options import DataOption


def accuracy(
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the totals as JSON.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Draw the counts by week and by pin.")
    ] = None,
    bundle: Annotated[
        Path | None, typer.Option(metavar="ZIP", help="Write the evidence as nameless traces.")
    ] = None,
) -> None:
    """Say how often the table asks or is corrected, from the evidence that `serve` has kept."""
    from shufflebowl.club.database import data_folder
    from shufflebowl.club.evidence import reports, store, traces
    from shufflebowl.club.evidence.figures import figures_of, total_of

    folder = data_folder(data)
    if not (folder / store.FILE_NAME).exists():
        print(f"`serve` has kept no evidence in {folder}. Check --data.", file=sys.stderr)
    with store.reading(folder) as db:
        if bundle:
            print(f"Traces in {bundle}: {traces.save_bundle(db, bundle):,}.", file=sys.stderr)
        if plot:
            reports.chart(figures_of(db)).save(plot)
        if as_json:
            print(json.dumps(total_of(db)._asdict()))
        elif not bundle:
            reports.print_figures(figures_of(db))
