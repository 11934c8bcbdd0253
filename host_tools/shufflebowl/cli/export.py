from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.cli._options import PortOption


def export(
    out: Annotated[
        Path,
        typer.Argument(
            help="A folder for everything; or one file: .csv (games), .json or .html (score sheet)."
        ),
    ] = Path("shufflebowl-export"),
    backup: Annotated[
        Path | None, typer.Option("--from", help="Read this backup instead of a board.")
    ] = None,
    game: Annotated[
        int | None, typer.Option(show_default="the latest", help="The game for the score sheet.")
    ] = None,
    port: PortOption = None,
) -> None:
    """Write games and records as CSV and JSON, and a score sheet to print. Play goes on."""
    from shufflebowl.device import export_tables as tables
    from shufflebowl.device.backups import read_backup
    from shufflebowl.device.export import collect
    from shufflebowl.device.score_sheet import score_sheet
    from shufflebowl.device.stored import fetch_data
    from shufflebowl.notation.local_files import make_folder, write_file

    writers = {
        "games.csv": tables.games_csv,
        "series.csv": tables.series_csv,
        "high-scores.csv": tables.high_scores_csv,
        "regulars.csv": tables.regulars_csv,
        "everything.json": tables.as_json,
        "score-sheet.html": lambda everything: score_sheet(everything, game),
    }
    suffix = "" if out.is_dir() else out.suffix.lower()
    single = next((name for name in writers if Path(name).suffix == suffix), None)
    if suffix in (".xlsx", ".xls", ".ods", ".pdf", ".txt", ".zip"):
        raise Failure(
            f"export cannot write {suffix}. Name a folder, or a .csv, .json or .html file."
        )

    data = read_backup(backup) if backup else fetch_data(port)
    warnings: list[str] = []
    everything = collect(data, warnings.append)
    for warning in dict.fromkeys(warnings):
        print(f"Warning: {warning}")
    if single:
        files = {out: writers[single](everything)}
    else:
        if not everything["games"] and game is None:
            del writers["score-sheet.html"]
        files = {out / name: write(everything) for name, write in writers.items()}
        make_folder(out)
    if not data and any(path.is_file() for path in files):
        raise Failure(
            f"The board holds no scorekeeper data, so {out} is left as it is. Check the board."
        )
    for path, content in files.items():
        write_file(path, content)
        print(path)
    print(f"Finished games: {len(everything['games'])}.")
