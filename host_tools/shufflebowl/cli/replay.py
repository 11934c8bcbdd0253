import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from shufflebowl.cli._options import InterpreterOption, JsonOption, SeedOption
from shufflebowl.notation.client import Reply

_REFUSALS_OF_A_WRONG_FILE = 10


def replay(
    file: Annotated[Path, typer.Argument(help="A trace: the lines that `drive` takes.")],
    as_json: JsonOption = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each shot was scored as it was.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Draw the switches and the verdicts.")
    ] = None,
    interpreter: InterpreterOption = None,
    seed: SeedOption = 1,
) -> None:
    """Score a trace file and print the final cards. Refused lines go to standard error."""
    from shufflebowl.notation.cards import print_cards
    from shufflebowl.notation.trace_files import read_trace
    from shufflebowl.virtual.interpreter import choose_interpreter
    from shufflebowl.virtual.replay.trace import replay_lines

    chosen = choose_interpreter(interpreter)
    with _progress_bar() as on_progress:
        result = replay_lines(chosen, read_trace(file), seed, explain or bool(plot), on_progress)
    obeyed = sum(1 for _ in islice(result.events(), len(result.errors) + 1))
    _print_refusals(result.errors, is_a_trace=obeyed >= len(result.errors))
    if not obeyed:
        print(f"{file} has no line to obey. One reads like: 1500 pin 5 0", file=sys.stderr)
    if explain:
        from shufflebowl.virtual.replay.explain import explain as explanation

        for line in chain(explanation(result), [""]):
            print(line, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(result.state))
    else:
        print_cards(result.state)
    if plot:
        from shufflebowl.virtual.replay.plot import MAX_RACKS
        from shufflebowl.virtual.replay.plot import plot as draw

        draw(result).save(plot)
        if result.rack_count > MAX_RACKS:
            print(
                f"The plot has the last {MAX_RACKS} racks of {result.rack_count:,}.",
                file=sys.stderr,
            )
    if not obeyed and result.errors:
        raise typer.Exit(1)


def _print_refusals(errors: list[Reply], is_a_trace: bool) -> None:
    shown = errors if is_a_trace else errors[:_REFUSALS_OF_A_WRONG_FILE]
    for error in shown:
        print(json.dumps(error), file=sys.stderr)
    if more := len(errors) - len(shown):
        print(f"{more:,} more lines were refused. Is this file a trace?", file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None] | None]:
    """Only on a terminal: a program that reads standard error expects refusals there."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Replaying", total=None)
        yield lambda share: progress.update(task, total=1, completed=share)
