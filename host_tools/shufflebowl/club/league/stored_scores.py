"""Reads a match's scores: those filed from the console, and those that were typed."""

from datetime import date

from shufflebowl.club.database import Database
from shufflebowl.club.league.rules import Result, Score

# A night at the pub goes on past midnight, so a game's own date is taken six hours earlier.
_SCORES = """
    SELECT number, side, person, iif(person, '', coalesce(name, '')), pins, handicap,
           iif(name IS NULL, 'vacant', attendance),
           coalesce(night, date(substr(finished, 1, 19), '-6 hours'))
      FROM filed_scores JOIN filed_games USING (match, number, side, game)
      JOIN lineups ON lineups.id = lineup JOIN games ON games.id = game
     WHERE filed_scores.match = :match
    UNION ALL
    SELECT number, side, person, iif(person, '', name), pins, handicap, attendance, night
      FROM typed_scores WHERE match = :match AND NOT is_replaced
"""
# Those in a line-up who took no shot in one of its games. A latecomer plays for the first of them.
_WENT_HOME = """
    WITH missing AS (
        SELECT filed.*, person, pins_if_absent, handicap, night,
               row_number() OVER (PARTITION BY number, side ORDER BY seats.id) AS turn
          FROM filed_games filed JOIN seats USING (lineup, side) JOIN lineups ON lineups.id = lineup
         WHERE filed.match = :match AND pins_if_absent IS NOT NULL AND NOT EXISTS (
               SELECT 1 FROM cards
                WHERE game = filed.game AND trim(marks) != '' AND person = seats.person))
    SELECT number, side, person, '', pins_if_absent, handicap, 'absent', night FROM missing
     WHERE turn > (
           SELECT count(*) FROM cards
            WHERE game = missing.game AND trim(marks) != '' AND team IN (0, side) AND NOT EXISTS (
                  SELECT 1 FROM seats WHERE lineup = missing.lineup AND person = cards.person))
"""
_results: dict[int, tuple[int, Result]] = {}  # By match, with the stamp that it had when read.


def result_of(db: Database, match: int, stamp: int) -> Result:
    """A large league has 30,000 scores, so only those of a match that has changed are read."""
    known = _results.get(match)
    if not known or known[0] != stamp:
        absent = _read_scores(db, _WENT_HOME, match)
        gone = {(score.number, score.person) for score in absent}
        scores = [s for s in _read_scores(db, _SCORES, match) if (s.number, s.person) not in gone]
        known = _results[match] = stamp, Result(scores + absent)
    return known[1]


def _read_scores(db: Database, query: str, match: int) -> list[Score]:
    rows = db.execute(query, {"match": match})
    return [Score._make([*facts, night and date.fromisoformat(night)]) for *facts, night in rows]


def filed_games(db: Database, match: int) -> list[tuple[int, int]]:
    """The number in the match, and the id, of each game from the console."""
    query = "SELECT DISTINCT number, game FROM filed_games WHERE match = ? ORDER BY number, side"
    return [tuple(row) for row in db.execute(query, [match])]
