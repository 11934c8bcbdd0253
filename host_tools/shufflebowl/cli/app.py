"""The `shufflebowl` command."""

import importlib
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from scorekeeper import VERSION, Refused
from shufflebowl import Failure

COMMANDS = {  # As `--help` shows them.
    "Play and simulate": "sim demo score play replay",
    "Work with a board": "flash image doctor monitor config backup restore record export",
    "Run the pub's computer": "serve password autostart league accuracy",
    "For developers": "drive board bench shots fit",
}


class _GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for group, names in COMMANDS.items():
            rows = [(name, self.commands[name].get_short_help_str(200)) for name in names.split()]
            with formatter.section(group):
                formatter.write_dl(rows)


app = typer.Typer(
    cls=_GroupedHelp,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"shufflebowl {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """\b
    Where to start:
      shufflebowl sim      try it in the browser, with no hardware
      shufflebowl flash    install it on a Pico 2
      shufflebowl doctor   check a table that you have built
      shufflebowl serve    add a TV, phones and leagues

    Shufflebowl keeps score at ten-pin bowling on a shuffleboard table.
    """


for _name in " ".join(COMMANDS.values()).split():
    _module = importlib.import_module(f"shufflebowl.cli.{_name}")
    _command = getattr(_module, _name)
    if isinstance(_command, typer.Typer):  # It has commands of its own.
        app.add_typer(_command, name=_name)
    else:
        app.command(cls=getattr(_module, "PARSER", None))(_command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit an old terminal's code page.
    try:
        app(prog_name="shufflebowl")
    except (Failure, Refused) as failure:
        sys.exit(f"Error: {failure}")
