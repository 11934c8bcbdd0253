from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from shufflebowl import Failure
from shufflebowl.table.physics.deck import DECKS

_USUAL = DECKS["reference"]


def _dimension(description: str, least: float, most: float, usual_si: float | None) -> Any:
    return typer.Option(
        help=description,
        min=least,
        max=most,
        show_default=f"{1000 * usual_si:g}" if usual_si else "by deck",
    )


def shots(
    out: Annotated[Path, typer.Argument(help="The file to write; compressed if it ends in .xz.")],
    deck: Annotated[str, typer.Option(help=f"One of: {', '.join(DECKS)}.")] = "reference",
    racks: Annotated[int, typer.Option(min=1, max=50_000, help="Each takes about 0.3 s.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="The same seed plays the same racks.")] = 1,
    spacing_mm: Annotated[
        float | None, _dimension("Between spots.", 45, 140, _USUAL.spacing)
    ] = None,
    base_friction: Annotated[
        float | None, _dimension("Of a standing pin.", 0.02, 1.5, None)
    ] = None,
    pin_g: Annotated[float | None, _dimension("A pin's mass.", 10, 200, _USUAL.pin_kg)] = None,
    centre_of_mass_mm: Annotated[
        float | None, _dimension("Above the base.", 20, 70, _USUAL.centre_of_mass)
    ] = None,
    base_mm: Annotated[
        float | None, _dimension("The base's diameter.", 10, 36, _USUAL.base_diameter)
    ] = None,
    magnet_mm: Annotated[
        float | None, _dimension("The magnet's diameter.", 4, 20, _USUAL.magnet_diameter)
    ] = None,
    magnet_height_mm: Annotated[
        float | None, _dimension("Its centre's height.", 1.5, 10, _USUAL.magnet_height)
    ] = None,
    sensor_depth_mm: Annotated[
        float | None, _dimension("Below the surface.", 0.5, 10, _USUAL.sensor_depth)
    ] = None,
    operate_mt: Annotated[
        float | None, _dimension("A switch closes above this.", 1, 50, _USUAL.operate_tesla)
    ] = None,
    release_mt: Annotated[
        float | None, _dimension("It opens below this.", 0.5, 50, _USUAL.release_tesla)
    ] = None,
) -> None:
    """Make a library of shots with the rigid-body model."""
    from rich.console import Console
    from rich.progress import track

    from shufflebowl.table.physics.library import check_may_hold_shots, write_shots

    if deck not in DECKS:
        raise Failure(f"There is no deck called {deck}. Choose one of: {', '.join(DECKS)}.")
    check_may_hold_shots(out)
    try:
        from shufflebowl.table.physics.racks import play_rack
    except ModuleNotFoundError as error:
        raise Failure(
            f'The model needs {error.name}. In the checkout, run: pip install -e ".[physics]"'
        ) from error

    thousandths = {
        "spacing": spacing_mm,
        "pin_kg": pin_g,
        "centre_of_mass": centre_of_mass_mm,
        "base_diameter": base_mm,
        "magnet_diameter": magnet_mm,
        "magnet_height": magnet_height_mm,
        "sensor_depth": sensor_depth_mm,
        "operate_tesla": operate_mt,
        "release_tesla": release_mt,
    }
    design = replace(
        DECKS[deck],
        base_friction=base_friction or DECKS[deck].base_friction,
        **{name: value / 1000 for name, value in thousandths.items() if value is not None},
    )
    if design.release_tesla >= design.operate_tesla:
        raise Failure("A switch must release below its operate level. Lower --release-mt.")
    progress = track(range(racks), "Playing racks", console=Console(stderr=True), transient=True)
    played = [shot for rack in progress for shot in play_rack(design, seed, rack)]
    write_shots(out, played, {"seed": seed, "racks": racks, "design": asdict(design)})

    first = [shot for shot in played if shot.parent is None]
    print(
        f"{len(played)} simulated shots are in {out}. First shots: "
        f"{sum(len(shot.fallen) for shot in first) / racks:.1f} pins on average, "
        f"{sum(not shot.leave for shot in first) / racks:.1%} strikes, "
        f"{sum(bool(shot.off_spot) for shot in first) / racks:.1%} leave a pin off its spot."
    )
    held = sum(bool(shot.fallen & shot.closed_after) for shot in played)
    print(f"Shots that leave a fallen pin's switch closed: {held}.")
