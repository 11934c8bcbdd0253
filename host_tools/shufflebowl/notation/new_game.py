"""The lines that start a game. Nothing else spells them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper import Refused
from scorekeeper.games import TABLE_GAME

Option = tuple[str | int, ...]  # Its name and values, such as ("handicap", 2, 30).


@dataclass(frozen=True)
class NewGame:
    names: Sequence[str]
    kind: str = TABLE_GAME
    options: Sequence[Option] = ()

    def start_line(self) -> str:
        """Starts it with all its options, or else does nothing."""
        return f"start {self._options_and_players()}"

    def take_line(self) -> str:
        """Starts it only if the table is free."""
        return f"take {self._options_and_players()}"

    def offer_line(self, number: int) -> str:
        """Offers it to whoever is at the console, where one press starts it."""
        return f"offer {number} {self._options_and_players()}"

    def new_lines(self) -> list[str]:
        """Starts it as the console's menu would, so that regulars keep these options."""
        return [f"new {self._players()}", *(f"option {_spelled(each)}" for each in self.options)]

    def _options_and_players(self) -> str:
        options = ", ".join(map(_spelled, self.options))
        return f"{options} : {self._players()}".lstrip()

    def _players(self) -> str:
        for name in self.names:
            if "," in name:
                raise Refused(f"a name cannot hold a comma, as '{name}' does")
        return f"{self.kind} {', '.join(self.names)}"


def _spelled(option: Option) -> str:
    """A comma or a colon, as in a team's name, would end the option."""
    return re.sub("[,:]", " ", " ".join(map(str, option)))
