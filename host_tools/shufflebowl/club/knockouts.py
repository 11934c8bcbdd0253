"""A knock-out: the draw and each bout's scores are stored, and the bracket is derived."""

import json
import random
from dataclasses import dataclass, field
from sqlite3 import Row
from typing import NamedTuple

from scorekeeper import Refused
from scorekeeper.games import TABLE_GAME
from shufflebowl.club import people, statistics, tickets
from shufflebowl.club.database import Database, insert, value_of
from shufflebowl.notation.new_game import NewGame

FEWEST, MOST = 3, 32
FRAME_COUNTS = (10, 5, 3)
MOST_PLAYOFF_SHOTS = 50

_THE_BOUT = "WHERE knockout = ? AND first = ? AND second = ?"


class Entrant(NamedTuple):
    seed: int
    person: int
    name: str


@dataclass
class Bout:
    number: int
    first: Entrant | None  # None until the bout before is decided.
    second: Entrant | None
    is_bye: bool = False
    scores: tuple[int, int] | None = None
    playoff: list[list[int]] = field(default_factory=list)

    @property
    def pair(self) -> list[Entrant]:
        return [entrant for entrant in (self.first, self.second) if entrant]

    @property
    def title(self) -> str:
        return " v ".join(entrant.name for entrant in self.pair)

    @property
    def seeds(self) -> str:
        return "v".join(str(entrant.seed) for entrant in self.pair)

    @property
    def winner(self) -> Entrant | None:
        if self.is_bye:
            return self.first
        for first, second in [self.scores, *self.playoff] if self.scores else []:
            if first != second:
                return self.first if first > second else self.second
        return None

    @property
    def is_due(self) -> bool:
        return len(self.pair) == 2 and not self.winner

    @property
    def is_level(self) -> bool:
        return self.is_due and self.scores is not None


class Knockout:
    def __init__(self, db: Database, knockout: int) -> None:
        self._db = db
        row = db.execute("SELECT * FROM knockouts WHERE id = ?", [knockout]).fetchone()
        self.id, self.name, self.frames, self.running = row
        query = """SELECT seed, person, name FROM entrants JOIN people ON people.id = person
                   WHERE knockout = ?"""
        entrants = {row["seed"]: Entrant(*row) for row in db.execute(query, [knockout])}
        field = [entrants.get(seed) for seed in draw_order(len(entrants))]
        self.rounds: list[list[Bout]] = []
        self.bouts: list[Bout] = []
        while len(field) > 1:
            pairs = zip(field[::2], field[1::2], strict=True)
            self.rounds.append([self._add_bout(first, second) for first, second in pairs])
            field = [bout.winner for bout in self.rounds[-1]]
        self.champion = field[0]

    @property
    def next_bout(self) -> Bout | None:
        return next((bout for bout in self.bouts if bout.is_due), None)

    @property
    def rounds_left(self) -> int:
        return sum(not all(bout.winner for bout in bouts) for bouts in self.rounds)

    def game_for(self, bout: Bout) -> NewGame:
        """Everyone plays level, whatever the console remembers."""
        level = [("handicap", 1, 0), ("handicap", 2, 0), ("notap", 1, 10), ("notap", 2, 10)]
        options = [
            ("frames", self.frames),
            ("ticket", tickets.for_bout(self._db, *self.key(bout))),
        ]
        return NewGame([each.name for each in bout.pair], options=[*options, *level])

    def enter_scores(self, bout: Bout, scores: tuple[int, int] | None) -> None:
        """None clears them. Either way, any play-off begins afresh."""
        self._db.execute(f"DELETE FROM bouts {_THE_BOUT}", self.key(bout))
        if scores:
            query = "INSERT INTO bouts VALUES (?, ?, ?, NULL, ?, ?, '[]')"
            self._db.execute(query, [*self.key(bout), *scores])

    def add_playoff(self, bout: Bout, first: int, second: int) -> None:
        """The pins that each felled with one shot at a full rack."""
        if not bout.is_level:
            raise Refused("That match is not level, so it needs no play-off.")
        if len(bout.playoff) >= MOST_PLAYOFF_SHOTS:
            raise Refused(f"A play-off has at most {MOST_PLAYOFF_SHOTS} shots. Enter a result.")
        self._db.execute(
            f"UPDATE bouts SET playoff = ? {_THE_BOUT}",
            [json.dumps([*bout.playoff, [first, second]]), *self.key(bout)],
        )

    def key(self, bout: Bout) -> tuple[int, ...]:
        return self.id, *(entrant.seed for entrant in bout.pair)

    def _add_bout(self, first: Entrant | None, second: Entrant | None) -> Bout:
        bout = Bout(len(self.bouts) + 1, first, second, is_bye=not self.rounds and not second)
        self.bouts.append(bout)
        query = f"SELECT * FROM bouts {_THE_BOUT}"
        if first and second and (row := self._db.execute(query, self.key(bout)).fetchone()):
            bout.playoff = json.loads(row["playoff"])
            typed = row["first_score"], row["second_score"]
            bout.scores = self._scores_in(row["game"], first) if row["game"] else typed
        return bout

    def _scores_in(self, game: int, first: Entrant) -> tuple[int, int] | None:
        """Whoever drops out has no score."""
        query = """SELECT iif(dropped, 0, total + handicap) FROM cards JOIN games ON id = game
                   WHERE game = ? ORDER BY person IS NOT ?, seat"""
        scores = [row[0] for row in self._db.execute(query, [game, first.person])]
        return (scores[0], scores[1]) if scores else None


def draw_order(entrants: int) -> list[int]:
    """Seeds down the bracket, so that the best meet last. Seeds that nobody has are the byes."""
    order = [1]
    while len(order) < entrants:
        size = 2 * len(order)
        order = [each for seed in order for each in (seed, size + 1 - seed)]
    return order


def listed(db: Database) -> list[Row]:
    return db.execute("SELECT id, name FROM knockouts ORDER BY id DESC").fetchall()


def running(db: Database) -> Knockout | None:
    knockout = value_of(db, "SELECT id FROM knockouts WHERE running")
    return Knockout(db, knockout) if knockout else None


def set_running(db: Database, knockout: int | None) -> None:
    """Only one has the table and the TV at a time."""
    db.execute("UPDATE knockouts SET running = (id IS ?)", [knockout])


def create(db: Database, name: str, names: list[str], frames: int, seeded: bool) -> int:
    name = people.checked_title(name, "A knock-out")
    entrants = list(dict.fromkeys(people.find_or_add(db, each) for each in names))
    if not FEWEST <= len(entrants) <= MOST:
        raise Refused(f"A knock-out takes {FEWEST} to {MOST} players, not {len(entrants)}.")
    if frames not in FRAME_COUNTS:
        raise Refused("A game has 3, 5 or 10 frames.")
    random.shuffle(entrants)
    if seeded:
        entrants.sort(key=lambda person: -(statistics.career(db, person, TABLE_GAME).average or 0))
    knockout = insert(db, "knockouts", name=name, frames=frames, running=False)
    for seed, person in enumerate(entrants, 1):
        insert(db, "entrants", knockout=knockout, seed=seed, person=person)
    set_running(db, knockout)
    return knockout


def rename(db: Database, knockout: int, name: str) -> None:
    title = people.checked_title(name, "A knock-out")
    db.execute("UPDATE knockouts SET name = ? WHERE id = ?", [title, knockout])


def remove(db: Database, knockout: int) -> None:
    db.execute("DELETE FROM knockouts WHERE id = ?", [knockout])
