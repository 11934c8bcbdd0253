"""A season's awards, as they stand."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from shufflebowl.club.league.rules import Result
from shufflebowl.club.league.season import Season

Entry = tuple[int, int]  # A person and their figure.


class Award(NamedTuple):
    title: str
    figure: int
    winners: list[int]  # People, who share it if they are level.


def awards_of(season: Season) -> list[Award]:
    """Those that somebody has earned."""
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for match in season.matches.values():
        for title, figure, winners in _awards_of_match(match.result, match.terms.games):
            entries[title] += [(person, figure) for person in winners]
    needed = season.rules.qualifying_games
    qualified = {person: pins for person, pins in season.pins.items() if len(pins) >= needed}
    averages = {person: season.rules.average(pins, None) for person, pins in qualified.items()}
    for person, average in averages.items():
        began_on = season.starting_averages.get(person) or sum(qualified[person][:needed]) // needed
        entries["Best average"].append((person, average))
        entries["Most improved"].append((person, average - began_on))
    return [award for title in entries if (award := _best_of(title, entries[title])).figure > 0]


@lru_cache(maxsize=2000)  # A large league has a thousand matches, and one changes at a time.
def _awards_of_match(result: Result, games: int) -> list[Award]:
    """A series is all the games of a match."""
    played = result.series.items()
    whole = [(person, own) for person, own in played if len(own.pins) == games]
    return [
        _best_of("High game", [(who, max(own.pins)) for who, own in played]),
        _best_of("High game with handicap", [(who, max(own.with_handicap)) for who, own in played]),
        _best_of("High series", [(who, sum(own.pins)) for who, own in whole]),
        _best_of(
            "High series with handicap", [(who, sum(own.with_handicap)) for who, own in whole]
        ),
    ]


def _best_of(title: str, entries: list[Entry]) -> Award:
    best = max((figure for _, figure in entries), default=0)
    winners = dict.fromkeys(person for person, figure in entries if figure == best)
    return Award(title, best, list(winners))
