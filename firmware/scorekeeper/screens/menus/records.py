"""The high scores and the regulars: for anyone to see, and for the landlord to tidy."""

from scorekeeper.console.console import Console
from scorekeeper.games import GAMES
from scorekeeper.screens.description import Rank, counted
from scorekeeper.screens.menus.widgets import Confirm, Item, LongList, Menu, name_list
from scorekeeper.screens.page import NO_KEY, Go, Key, Page, bound, go_back, go_home
from scorekeeper.storage.highs import Table, best_first, plain_table, title_of
from scorekeeper.storage.records import Records


class IdleTable:
    """The high scores for a home screen that nobody has touched for a while, read only once."""

    def __init__(self, console: Console, kind: str) -> None:
        self._console = console
        self._screen = _describe_table(console.records(), plain_table(kind))

    def describe(self, advice: str) -> dict | None:
        """None if there are no scores."""
        if not self._screen["items"]:
            return None
        screen = dict(self._screen)
        lines = [(advice + " " + screen["detail"]).strip()]
        if self._console.access_code:
            lines.append("Phone code " + self._console.access_code)
        screen["detail"] = "\n".join(lines).strip()
        return screen


class TablePage(Page):
    def __init__(self, records: Records, table: Table) -> None:
        self._screen = _describe_table(records, table)

    def keys(self) -> tuple[Key, ...]:
        return Key("Back", go_back), NO_KEY, NO_KEY, Key("Close", go_home)

    def describe(self) -> dict:
        return dict(self._screen)


def tables_menu(console: Console) -> Page:
    records = console.records()
    tables = [top.table for top in best_first(records.highs().tops())]
    help = "Guests keep no records. Take a name under Menu, Players."
    regulars = Item("Regulars", lambda: show_records(console), help)
    if not tables:
        return Menu("High scores", lambda: [Item("No high scores yet", help=help), regulars])

    def item_for(table: Table | None) -> Item:
        return Item(title_of(table), bound(TablePage, records, table)) if table else regulars

    return Menu("High scores", lambda: LongList(tables + [None], item_for))


def _describe_table(records: Records, table: Table) -> dict:
    scores = records.high_scores(*table)
    ranks, detail = [], ""
    for place, entry in enumerate(scores):
        is_tied = place and entry.score == scores[place - 1].score
        rank = ranks[-1].rank if is_tied else str(place + 1)
        mark = "*" if entry.corrected or entry.keyed else ""
        ranks.append(Rank(rank, entry.name, str(entry.score) + mark))
    if any(entry.keyed for entry in scores):
        detail = "* Keyed in or corrected."
    elif any(entry.corrected for entry in scores):
        detail = "* Corrected by hand."
    title = "High scores: " + title_of(table)
    return {"view": "table", "title": title, "items": ranks, "detail": detail}


def show_records(console: Console) -> Page:
    return name_list("Regulars", _names(console), lambda name: _records_of(console, name))


def tidy_menu(console: Console) -> Page:
    def remove() -> Page:
        return name_list("Remove whom?", _names(console), lambda name: _remove(console, name))

    def merge() -> Page:
        return name_list("Which name is to go?", _names(console), merge_into)

    def merge_into(name: str) -> Page:
        others = [each for each in _names(console) if each != name]
        return name_list("Who is %s?" % name, others, lambda into: _merge(console, name, into))

    items = [
        Item("Remove a regular", remove, "Makes room in the list for a new name."),
        Item("Merge two regulars", merge, "For one person who has played under two names."),
    ]
    return Menu("Regulars", lambda: items)


def _names(console: Console) -> list[str]:
    return console.records().regulars_names()


def _records_of(console: Console, name: str) -> Page:
    items = []
    regular = console.records().regulars().find(name)
    for result in regular.results if regular else ():
        if result.games:
            title = dict(GAMES).get(result.kind, result.kind)
            help = "%s, best %d" % (counted(result.games, "game"), result.best)
            items.append(Item(title, None, help, "avg %d" % (result.pins // result.games)))
    items = items or [Item("No plain game yet", help="Only full games without no-tap count.")]
    return Menu(name, lambda: items)


def _remove(console: Console, name: str) -> Page:
    def remove() -> Go:
        console.records().remove_regular(name)
        return Go(say=name + " has been removed")

    text = "%s's averages, no-tap and handicap will be erased for good. High scores stay." % name
    return Confirm("Remove this regular?", text, "Remove", remove)


def _merge(console: Console, name: str, into: str) -> Page:
    def merge() -> Go:
        console.merge_regulars(name, into)
        return Go(say="%s is now %s" % (name, into))

    text = "%s's games and high scores will become %s's. This cannot be undone." % (name, into)
    return Confirm("Merge these two?", text, "Merge", merge)
