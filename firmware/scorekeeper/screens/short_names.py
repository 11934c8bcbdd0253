"""Shortens the players' names to fit, so that no two of them come out alike."""

from scorekeeper import const
from scorekeeper.games.game import Game
from scorekeeper.screens.description import ListLine

# The room for a name, in letters.
IN_BIG_LETTERS = 7  # Also on a button.
IN_A_LINE = 14
IN_A_HEADLINE = 19

_ALWAYS_FITS = const(9)  # As "Player 10" does.

# Screens are described far more often than names change. By room: the names, and their stand-ins.
_known: dict[int, tuple[list[str], dict[str, str]]] = {}


def told_apart(name: str, game: Game, room: int = IN_A_LINE) -> str:
    """Names that would be alike with their ends cut off lose their middles instead."""
    return _stand_ins(game, room).get(name, name)


def brief(name: str, game: Game | None = None) -> str:
    """Short enough that what is said of it still fits on the line."""
    name = told_apart(name, game) if game else name
    return name if len(name) <= IN_A_LINE else name[: IN_A_LINE - 1].rstrip() + "…"


def with_brief_names(text: str, game: Game) -> str:
    for name in _longest_first(_names(game)):
        text = text.replace(name, brief(name, game))
    return text


def tell_apart_in_menu(screen: dict, game: Game) -> None:
    stand_ins = _stand_ins(game, IN_A_LINE)
    if not stand_ins:
        return
    names = _longest_first(list(stand_ins))

    def changed(text: str) -> str:
        for name in names:
            if name in text:
                return text.replace(name, stand_ins[name])
        return text

    screen["title"] = changed(screen["title"])
    screen["items"] = [ListLine(changed(text), value) for text, value in screen.get("items", ())]


def _names(game: Game) -> list[str]:
    return [player.name for player in game.players] + game.team_names


def _longest_first(names: list[str]) -> list[str]:
    """One name may be the start of another."""
    return sorted(names, key=len, reverse=True)


def _stand_ins(game: Game, room: int) -> dict[str, str]:
    names = _names(game)
    if room not in _known or _known[room][0] != names:
        stand_ins = {}
        for name in names:
            if len(name) > max(room, _ALWAYS_FITS):
                head = name[: room - 1]
                if alike := [each for each in names if each != name and each.startswith(head)]:
                    stand_ins[name] = _without_middle(name, alike, room)
        _known[room] = names, stand_ins
    return _known[room][1]


def _without_middle(name: str, alike: list[str], room: int) -> str:
    """Keeps the word in which it first differs from all the others."""
    shared = room - 1
    while shared < len(name):
        head = name[: shared + 1]
        if not any(other.startswith(head) for other in alike):
            break
        shared += 1
    word_start = name.rfind(" ", 0, shared) + 1
    start = word_start if shared - word_start < room - 1 else shared - room // 2
    tail = name[start : start + room - 1]
    return name[: room - 1 - len(tail)].rstrip() + "…" + tail
