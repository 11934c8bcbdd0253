"""Changes a person's name, or makes two people one."""

from collections.abc import Iterable
from difflib import get_close_matches

from scorekeeper import Refused
from shufflebowl.club import people
from shufflebowl.club.actions import references_to_people
from shufflebowl.club.database import Database, insert, value_of

# Where nobody can be twice: the rows, the columns that pick one occasion, and what it is called.
_SCORES = """(SELECT match, number, person FROM typed_scores WHERE NOT is_replaced
              UNION ALL
              SELECT match, number, person FROM filed_games JOIN seats USING (lineup, side))"""
_OCCASIONS = (
    ("cards", "game", "have played in the same game"),
    (_SCORES, "match, number", "have played in the same game"),
    ("entrants", "knockout", "are in the same knock-out"),
)
_PLACES = """SELECT members.league,
                    coalesce(teams.name, 'the substitutes') || ' in ' || leagues.name
             FROM members JOIN leagues ON leagues.id = members.league
             LEFT JOIN teams ON teams.id = team WHERE person = ?"""
_ALIKE = 0.65  # Enough for "Gsu" to suggest Gus.


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The one that this may be a slip for."""
    by_spelling = {people.spelling_of(each): each for each in names}
    close = get_close_matches(people.spelling_of(name), by_spelling, n=1, cutoff=_ALIKE)
    return by_spelling[close[0]] if close else None


def person_named(db: Database, name: str) -> int:
    if person := people.find(db, name):
        return person
    raise Refused(f"Nobody called {people.tidy(name)!r} has played or is on a roster.")


def describe(db: Database, old: int, into: str) -> str:
    """What `merge` would do, for the organiser to agree to."""
    was, kept = people.name_of(db, old), _kept(db, old, into)
    if kept == old:
        return f"{was}'s name will change to {people.tidy(into)}, in {_games_of(db, old)}."
    stays = people.name_of(db, kept)
    sentences = [f"{was}'s {_games_of(db, old)} will join {stays}'s {_games_of(db, kept)}."]
    own_leagues = {league for league, _ in db.execute(_PLACES, [kept])}
    for league, place in db.execute(_PLACES, [old]):
        if league in own_leagues:
            sentences.append(f"{was} will be taken off the roster of {place}.")
        else:
            sentences.append(f"{stays} will play for {place}.")
    return " ".join(sentences)


def merge(db: Database, old: int, into: str) -> None:
    """All that was or will be played under the old name counts for `into`, which may be new."""
    kept = _kept(db, old, into)
    if kept == old:
        _rename(db, old, people.tidy(into))
        return
    # Where both are on one league's roster, the place of the name that stays is kept.
    query = """DELETE FROM members
               WHERE person = ? AND league IN (SELECT league FROM members WHERE person = ?)"""
    db.execute(query, [old, kept])
    for table, column in references_to_people(db):
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", [kept, old])
    db.execute("DELETE FROM people WHERE id = ?", [old])


def _kept(db: Database, old: int, into: str) -> int:
    """Who will have the name. Refuses two who cannot be one."""
    kept = people.find(db, people.checked_name(into)) or old
    for rows, columns, proof in _OCCASIONS if kept != old else ():
        of_one = f"SELECT {columns} FROM {rows} WHERE person = ?"
        if db.execute(f"{of_one} INTERSECT {of_one}", [old, kept]).fetchone():
            both = f"{people.name_of(db, old)} and {people.name_of(db, kept)}"
            raise Refused(f"{both} {proof}, so are two people.")
    return kept


def _rename(db: Database, person: int, name: str) -> None:
    """The old spelling still means them, unless it was a mistake that is being changed back."""
    old = people.spelling_of(people.name_of(db, person) or "")
    played_as = db.execute("SELECT DISTINCT name FROM cards WHERE person = ?", [person])
    if not people.find(db, name):
        insert(db, "spellings", key=people.spelling_of(name), person=person)
    elif old not in map(people.spelling_of, [name, *(each for (each,) in played_as)]):
        db.execute("DELETE FROM spellings WHERE key = ?", [old])
    people.respell(db, person, name)


def _games_of(db: Database, person: int) -> str:
    played = value_of(db, "SELECT count(*) FROM cards WHERE person = ?", person)
    query = "SELECT count(*) FROM typed_scores WHERE person = ? AND NOT is_replaced"
    typed = value_of(db, query, person)
    games = "1 game" if played == 1 else f"{played} games"
    return f"{games} and {typed} typed score{'s' * (typed != 1)}" if typed else games
