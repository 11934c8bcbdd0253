from typing import Annotated

import typer

from scorekeeper.games import GAMES
from shufflebowl.cli._options import InterpreterOption, RandomSeedOption


def play(
    game: Annotated[str, typer.Argument(help=", ".join(name for name, _ in GAMES))],
    names: Annotated[
        list[str] | None, typer.Argument(help="1 to 10 players", show_default="Player 1")
    ] = None,
    seed: RandomSeedOption = None,
    frames: Annotated[int | None, typer.Option(show_default="10", help="3, 5 or 10.")] = None,
    notap: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=PINS", help="9 or 8 pins are a strike, as in Ann=9 or 1=9."),
    ] = None,
    handicap: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=POINTS", help="Points of head start, as in Ann=30."),
    ] = None,
    teams: Annotated[bool, typer.Option("--teams", help="Two teams, of alternate names.")] = False,
    series: Annotated[bool, typer.Option("--series", help="Three games, added up.")] = False,
    threesixnine: Annotated[
        bool, typer.Option("--threesixnine", "--369", help="Frames 3, 6 and 9 are free strikes.")
    ] = False,
    target: Annotated[
        int | None,
        typer.Option(show_default="15", help="The points that win: 11, 15 or 21."),
    ] = None,
    interpreter: InterpreterOption = None,
) -> None:
    """Play a dice game in the terminal, or keep any other game's score by hand."""
    import random

    from shufflebowl.virtual.interpreter import choose_interpreter
    from shufflebowl.virtual.session import Session
    from shufflebowl.virtual.terminal_game import TerminalGame, typed_game

    options = {
        "frames": frames,
        "target": target,
        "teams": 2 if teams else None,
        "series": 3 if series else None,
        "threesixnine": 1 if threesixnine else None,
    }
    personal = {"notap": notap or [], "handicap": handicap or []}
    new_game = typed_game(game, names or [], options, personal)
    seed = random.randrange(1_000_000) if seed is None else seed
    with Session(choose_interpreter(interpreter), seed) as session:
        TerminalGame(session, new_game).play(seed)
