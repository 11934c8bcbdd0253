from pathlib import Path
from typing import Annotated

import typer

from shufflebowl import Failure
from shufflebowl.notation.models import MODELS, ModelName


def image(
    micropython: Annotated[Path, typer.Argument(help="MicroPython's own .uf2 for the board.")],
    model: Annotated[
        ModelName,
        typer.Option(case_sensitive=False, metavar="pico2|pico2_w", help="The board it is for."),
    ],
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path("shufflebowl.uf2"),
    settings: Annotated[Path | None, typer.Option(help="A file as `config` writes it.")] = None,
) -> None:
    """Make one drag-and-drop UF2 of MicroPython, the scorekeeper and your settings."""
    from shufflebowl.device.config_file import read_config
    from shufflebowl.device.disk import make_disk
    from shufflebowl.device.firmware import DATA, build
    from shufflebowl.device.uf2 import read_uf2
    from shufflebowl.notation.local_files import check_same_kind, write_file

    uf2 = read_uf2(micropython, MODELS[model])
    data = read_config(settings).applied_to({}) if settings else {}
    check_same_kind(out, "a UF2 file", b"UF2\n")
    if out.exists() and out.samefile(micropython):
        raise Failure(f"{out} is one of the inputs. Choose another name with --out.")
    files = build() | {f"{DATA}/{name}": content for name, content in data.items()}
    write_file(out, uf2.with_disk(make_disk(files, uf2.model)))
    if uf2.on_trust:
        print(f"Warning: {micropython} does not say which board it is for. Be sure of it.")
    print(f"Plug in a {uf2.model.title} with BOOTSEL held down, and drop {out} on its drive.")
    print(
        "Warning: this replaces everything on the board, stored scores included. To keep them, "
        "run `shufflebowl backup` first, or use `shufflebowl flash` instead."
    )
