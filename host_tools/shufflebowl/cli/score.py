import json
import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from shufflebowl.cli._options import JsonOption


def score(
    marks: Annotated[list[str], typer.Argument(help='Marks or counts: "63 8- 9/ X" or 6 3 8 0')],
    as_json: JsonOption = False,
) -> None:
    """Work out a card from typed marks or counts."""
    from scorekeeper.console.state import describe_player
    from shufflebowl.notation.cards import print_cards
    from shufflebowl.notation.marks import read_arguments

    game = read_arguments(marks)
    card = describe_player(game, 0)
    del card["name"]
    if as_json:
        print(json.dumps({**card, "finished": game.turn is None}))
        return
    print_cards({"players": [{"name": "", **card}]})
    if game.turn:
        print(f"Unfinished: {card['total']} so far, and {card['best']} is still possible.")


class _MarksParser(TyperCommand):
    """A miss is a dash, so all but the command's own options are marks, `--` included."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [each for each in args if re.match("--[a-z]{2}", each)]
        marks = [each for each in args if each not in options]
        return super().parse_args(ctx, [*options, "--", *marks])


PARSER = _MarksParser
