"""Reads a league's roster as leagues keep them. Every row is used, refused or named in a note."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper import Refused
from shufflebowl.club.league.rules import MOST_PINS
from shufflebowl.club.league.sheets import (
    NO_VALUE,
    Row,
    Sheet,
    is_workbook,
    read_workbook,
    split_text,
)
from shufflebowl.club.people import checked_name, checked_title, spelling_of, tidy
from shufflebowl.notation.local_files import as_text

MOST_BYTES = 1_000_000
MOST_ROWS = 2000  # That are not empty.
MOST_TEAMS = 24
MOST_MEMBERS = 20  # Of one team.
MOST_SUBSTITUTES = 100
VACANT, SUBSTITUTES = "Vacant", "Substitutes"  # As we write them.

# Matched against a heading in small letters, without its spaces and punctuation.
_HEADINGS = {
    "team": re.compile(r"teams?(name)?"),
    "team_number": re.compile(r"(team|tm)(#|no|nr|num|number|id)"),
    "player": re.compile(r"(player|bowler)s?(full)?(name)?"),
    "name": re.compile(r"(full)?names?|members?"),  # Means the player, if no column says so.
    "first": re.compile(r"(player|bowler)?(first(name)?|fname|forename|(given|christian)name)"),
    "last": re.compile(r"(player|bowler)?(last(name)?|lname|surname|familyname)"),
    "average": re.compile(r".*(average|avg).*|(entering|starting|book)?ave?"),
}
_AVERAGE = re.compile(r"\+?\d+([.,]\d*)?([eE]\+?\d{1,2})?")
_NO_AVERAGE = re.compile(r"[-\u2013\u2014?]*|n/?a|none|null|nan|new|#[a-z/0]+[!?]?", re.IGNORECASE)
_SUM = re.compile(r"(grand |team |sub-?)?(totals?|average):?", re.IGNORECASE)
_VACANCY = re.compile(r"(\W*(vacant|vacancy|blind|tb[acd]))+[\W\d]*|\?+", re.IGNORECASE)
_SUBSTITUTES = re.compile(r"0+|(0\W+)?(subs?|substitutes?)( list| pool)?:?", re.IGNORECASE)
_DITTO = re.compile(r"ditto|[\"'\u201c\u201d\u3003]+", re.IGNORECASE)
_SUFFIX = re.compile(r"[js]n?r\.?|i{2,3}|iv", re.IGNORECASE)
_LIKE_A_NAME = re.compile(r"[^\W\d][^\s\d:]*( [^\s\d:]+){0,4}( \d{1,3})?")
_TEAM_COLUMNS = "team", "team_number"
_FROM_ABOVE = "Players with no team beside them were put in the team named above."


class Member(NamedTuple):
    name: str
    starting_average: int | None


@dataclass
class Roster:
    teams: dict[str, list[Member]] = field(default_factory=dict)  # In the file's order.
    vacancies: Counter[str] = field(default_factory=Counter)  # By team.
    substitutes: list[Member] = field(default_factory=list)
    notes: list[str] = field(default_factory=list, compare=False)  # What was left out or assumed.


class _Entry(NamedTuple):
    row: Row
    team: str
    team_number: str
    player: str
    average: str


Columns = dict[str, int]


def is_vacancy(name: str) -> bool:
    return bool(_VACANCY.fullmatch(name))


def checked_team(text: str) -> str:
    if _SUBSTITUTES.fullmatch(tidy(text)):
        raise Refused(f"{tidy(text)!r} means the substitutes. Give the team another name.")
    return checked_title(text, "A team")


def read_roster(data: bytes) -> Roster:
    if len(data) > MOST_BYTES:
        raise Refused(f"A roster is at most {MOST_BYTES:,} bytes. Check that this is the file.")
    if is_workbook(data):
        return _roster_in(read_workbook(data))
    return _roster_in([_split(as_text(data, "The roster"))])


def typed_roster(text: str) -> Roster:
    """It may leave out the usual headings."""
    sheet = _split(text)
    if not _has_headings(sheet):
        sheet.rows.insert(0, Row(0, ["team", "player", "average"]))
    return _roster_in([sheet])


def _split(text: str) -> Sheet:
    readings = (split_text(text, delimiter) for delimiter in "\t,;|")
    return next(filter(_has_headings, readings), None) or split_text(text, ",")


def _has_headings(sheet: Sheet) -> bool:
    return any(_columns(row.cells) for row in sheet.rows[:MOST_ROWS])


def _roster_in(sheets: list[Sheet]) -> Roster:
    found = [sheet for sheet in sheets if _has_headings(sheet)]
    if not found:
        raise Refused(
            "The roster needs a row of headings (team, player and, if wanted, average), "
            "and below it a row for each player."
        )
    if len(found) > 1:
        raise Refused("More than one sheet holds a roster. Save the right one by itself.")
    if len(found[0].rows) > MOST_ROWS:
        raise Refused(f"A roster has at most {MOST_ROWS:,} rows.")
    roster = Roster()
    for other in (sheet for sheet in sheets if sheet is not found[0]):
        roster.notes.append(
            f"Left out the sheet {other.title!r}: it has no team and player columns."
        )
    _add_entries(roster, _with_teams(*_entries(found[0], roster.notes), roster.notes))
    if not 2 <= len(roster.teams) <= MOST_TEAMS:
        count = len(roster.teams)
        raise Refused(f"A league has 2 to {MOST_TEAMS} teams, and this roster has {count}.")
    return roster


def _columns(cells: list[str]) -> Columns | None:
    """Where each thing is, if this is the row of headings."""
    words = [re.sub(r"\(.*\)|[^\w#]|_", "", cell.lower()) for cell in cells]
    places = {
        column: [at for at, word in enumerate(words) if pattern.fullmatch(word)]
        for column, pattern in _HEADINGS.items()
    }
    names = places.pop("name")
    if places["last"] and not places["first"]:
        places["first"], places["player"] = names or places["player"], []
    places["player"] = places["player"] or ([] if places["first"] else names)
    if not places["last"]:
        places["player"], places["first"] = places["player"] or places["first"], []
    if len(places["team"]) == 2 and not places["team_number"]:  # As in "Team" and "Team name".
        places["team_number"] = [at for at in places["team"] if words[at] == "team"][:1]
        places["team"] = [at for at in places["team"] if at not in places["team_number"]]
    if not (places["team"] or places["team_number"]) or not (places["player"] or places["first"]):
        return None
    for rivals in places.values():
        if len(rivals) > 1:
            both = " and ".join(repr(cells[at]) for at in rivals)
            raise Refused(f"The columns {both} could mean the same. Remove or rename one.")
    return {column: at[0] for column, at in places.items() if at}


def _entries(sheet: Sheet, notes: list[str]) -> tuple[list[_Entry], Columns]:
    """The rows under the headings, but for sums and repeats of the headings."""
    entries, columns, width = [], {}, 0
    for row in sheet.rows:
        if headings := _columns(row.cells):
            notes += [] if columns else _unused_columns(row, headings)
            columns, width = headings, len(row.cells)
            continue
        if row.runs_on:
            notes.append(f"Row {row.number}: a quotation mark takes in the lines below. Check it.")
        if columns and any(row.cells[width:]) and not sheet.title:
            raise _refusal(row, "there are more cells than headings. Look for a stray comma.")
        cells = {column: "".join(row.cells[at : at + 1]) for column, at in columns.items()}
        entry = _entry(row, cells)
        if entries and _DITTO.fullmatch(entry.team):
            entry = entry._replace(team=entries[-1].team)
        is_a_rule = not re.search(r"\w", "".join(row.cells))  # Such as a row of dashes.
        if (
            not columns
            or is_a_rule
            or _SUM.fullmatch(entry.player or entry.team or entry.team_number)
        ):
            notes.append(_left_out(row))
        elif NO_VALUE in cells.values():
            advice = "Open the workbook in a spreadsheet and save it, or type the value."
            raise _refusal(row, f"a formula was saved without its value. {advice}")
        else:
            entries.append(entry)
    return entries, columns


def _unused_columns(headings: Row, columns: Columns) -> list[str]:
    unused = [cell for at, cell in enumerate(headings.cells) if cell and at not in columns.values()]
    return [f"Left out the columns headed {', '.join(unused)[:200]}."] if unused else []


def _entry(row: Row, cells: dict[str, str]) -> _Entry:
    in_two_columns = tidy(f"{cells.get('first', '')} {cells.get('last', '')}".replace(",", " "))
    player = in_two_columns or cells.get("player", "")
    team, number = (re.sub(r"^(\d+)\.0+$", r"\1", cells.get(each, "")) for each in _TEAM_COLUMNS)
    if _SUBSTITUTES.fullmatch(player) and not (team or number or cells.get("average")):
        team, player = SUBSTITUTES, ""  # A heading, in the column of names.
    return _Entry(row, team, number, player, cells.get("average", ""))


def _with_teams(entries: list[_Entry], columns: Columns, notes: list[str]) -> list[_Entry]:
    """The rows that name a player, each with its team's name."""
    entries = _named_by_number(entries)
    runs_down = _teams_run_down(entries, columns)
    players, above = [], ""
    for entry in entries:
        if entry.team and (runs_down or not entry.player):
            above = entry.team
        elif entry.team:
            above = ""
        if entry.player:
            if not (entry.team or above):
                notes.append(
                    f"Row {entry.row.number}: {entry.player} has no team, so is a substitute."
                )
            elif not entry.team and _FROM_ABOVE not in notes:
                notes.append(_FROM_ABOVE)
            players.append(entry._replace(team=entry.team or above or SUBSTITUTES))
    for entry in entries:
        if not entry.player:
            _account_for(entry, players, notes)
    return players


def _named_by_number(entries: list[_Entry]) -> list[_Entry]:
    """A team's number stands for the name that is beside it in some row."""
    titles: dict[str, str] = {}
    for entry in entries:
        if _SUBSTITUTES.fullmatch(entry.team_number):
            titles[entry.team_number] = SUBSTITUTES
        elif entry.team and entry.team_number:
            title = titles.setdefault(entry.team_number, entry.team)
            if spelling_of(title) != spelling_of(entry.team):
                both = f"both {title!r} and {entry.team!r}"
                raise _refusal(entry.row, f"team {entry.team_number} is {both}. Give it one name.")
    return [
        entry._replace(team=titles.get(entry.team_number) or entry.team or entry.team_number)
        for entry in entries
    ]


def _teams_run_down(entries: list[_Entry], columns: Columns) -> bool:
    """Whether each team is named only beside its first player, as merged cells leave it."""
    teams = [spelling_of(entry.team) for entry in entries if entry.player]
    named = [team for team in teams if team and not _SUBSTITUTES.fullmatch(team)]
    if len(named) != len(set(named)):
        return False
    leftmost = min((at, column) for column, at in columns.items() if column != "average")[1]
    each_has_more = all(
        not below for team, below in zip(teams, [*teams[1:], "end"], strict=False) if team
    )
    return leftmost in _TEAM_COLUMNS or each_has_more


def _account_for(entry: _Entry, players: list[_Entry], notes: list[str]) -> None:
    """A row without a player is a team's heading, a remark or a slip."""
    teams = {spelling_of(each.team) for each in players}
    text = spelling_of(entry.team)
    if not entry.average and (text in teams or _SUBSTITUTES.fullmatch(text)):
        return
    stands_apart = not players or entry.row.number > players[-1].row.number + 1
    may_be_a_player = _LIKE_A_NAME.fullmatch(text) and not stands_apart and text != "bye"
    if entry.average or may_be_a_player or any(text.startswith(f"{team} ") for team in teams):
        advice = "Give a team and a player, each in its own column, or remove the row."
        raise _refusal(entry.row, f"{_quoted(entry.row)} has no player. {advice}")
    notes.append(_left_out(entry.row))


def _add_entries(roster: Roster, entries: list[_Entry]) -> None:
    titles: dict[str, str] = {}
    rows: dict[str, int] = {}
    for entry in entries:
        is_substitute = _SUBSTITUTES.fullmatch(entry.team)
        if is_vacancy(entry.player) and (is_substitute or spelling_of(entry.team) == "bye"):
            roster.notes.append(_left_out(entry.row))
            continue
        try:
            title, members, most = SUBSTITUTES, roster.substitutes, MOST_SUBSTITUTES
            if not is_substitute:
                title = titles.setdefault(spelling_of(entry.team), checked_team(entry.team))
                members, most = roster.teams.setdefault(title, []), MOST_MEMBERS
            if len(members) + roster.vacancies[title] >= most:
                raise Refused(f"{title} may have {most} players at most.")
            if is_vacancy(entry.player):
                roster.vacancies[title] += 1
                continue
            member = _member(entry)
            first_row = rows.setdefault(spelling_of(member.name), entry.row.number)
            if first_row != entry.row.number:
                advice = "If they are two people, add an initial."
                raise Refused(f"{member.name} is also in row {first_row}. {advice}")
        except Refused as refusal:
            raise _refusal(entry.row, str(refusal)) from refusal
        members.append(member)
    if turned := next((entry.player for entry in entries if "," in entry.player), None):
        roster.notes.append(f"Names such as {turned!r} were read as {_first_name_first(turned)!r}.")


def _member(entry: _Entry) -> Member:
    if _AVERAGE.fullmatch(entry.player):
        advice = "Give the team, the player and the average, each in its own column."
        raise Refused(f"{_quoted(entry.row)} has a number for its player. {advice}")
    name = checked_name(_first_name_first(entry.player))
    if _NO_AVERAGE.fullmatch(entry.average):
        return Member(name, None)
    is_number = _AVERAGE.fullmatch(entry.average)
    if not is_number or (average := float(entry.average.replace(",", "."))) > MOST_PINS:
        advice = f"Give a number from 0 to {MOST_PINS}, or leave it empty."
        raise Refused(f"{name}'s average is {entry.average[:40]!r}. {advice}")
    return Member(name, int(average) or None)


def _first_name_first(name: str) -> str:
    before, _, after = (part.strip() for part in name.partition(","))
    if "," in after:
        raise Refused(f"{name[:60]!r} may be several players. Give each a row.")
    return tidy(f"{before} {after}" if _SUFFIX.fullmatch(after) else f"{after} {before}")


def _quoted(row: Row) -> str:
    return repr(", ".join(cell for cell in row.cells if cell and cell != NO_VALUE)[:60])


def _left_out(row: Row) -> str:
    return f"Left out row {row.number}: {_quoted(row)}."


def _refusal(row: Row, cause: str) -> Refused:
    return Refused(f"Row {row.number} of the roster: {cause}")
