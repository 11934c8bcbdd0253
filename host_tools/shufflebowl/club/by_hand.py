"""Files any archived game to a match or a knock-out, as the organiser chooses."""

from datetime import datetime
from sqlite3 import Row
from typing import NamedTuple

from scorekeeper import Refused
from shufflebowl.club import filing, knockouts, tickets, versions
from shufflebowl.club.clock import start_of_night
from shufflebowl.club.database import Database, value_of
from shufflebowl.club.filing import Replacing
from shufflebowl.club.league.matches import MatchNight
from shufflebowl.club.league.season import Match
from shufflebowl.club.tickets import BoutTicket, Place

MOST_MATCHES_OFFERED = 200


class Proposal(NamedTuple):
    """How the form for filing a game to this match begins."""

    match: Match
    number: int
    players: list[Place]  # One for each card. Side 0 is neither.


def matches_for(db: Database, game: int) -> list[Row]:
    """Those whose teams have most of its players come first."""
    query = """
        WITH theirs AS (SELECT members.team, count(*) AS players FROM cards
                        JOIN members USING (person) WHERE game = ? GROUP BY members.team)
        SELECT matches.id, printf('%s v %s (%s, week %d)',
                                  home.name, away.name, leagues.name, matches.week) AS title
          FROM matches JOIN leagues ON leagues.id = matches.league
          JOIN teams home ON home.id = matches.home JOIN teams away ON away.id = matches.away
         ORDER BY (SELECT total(players) FROM theirs WHERE team IN (home.id, away.id)) DESC,
                  leagues.id DESC, matches.week LIMIT ?"""
    return db.execute(query, [game, MOST_MATCHES_OFFERED]).fetchall()


def bouts_for(db: Database, game: int) -> list[tuple[str, BoutTicket]]:
    """Each meeting of two of its players in a knock-out, with a title."""
    query = "SELECT DISTINCT knockout FROM entrants JOIN cards USING (person) WHERE game = ?"
    players = {card.person for card in versions.standing(db, game)}
    found = []
    for row in db.execute(query, [game]).fetchall():
        knockout = knockouts.Knockout(db, row["knockout"])
        for bout in knockout.bouts:
            if len(bout.pair) == 2 and all(each.person in players for each in bout.pair):
                first, second = bout.pair
                title = f"{first.name} v {second.name} ({knockout.name})"
                found.append((title, BoutTicket(knockout.id, first.seed, second.seed)))
    return found


def propose(db: Database, game: int, match_id: int) -> Proposal:
    """Sides by the rosters, and handicaps by the match's line-up or else by the league's rules."""
    _require_match(db, match_id)
    finished = db.execute("SELECT finished FROM games WHERE id = ?", [game]).fetchone()[0]
    night = MatchNight.of(
        db, match_id, finished and start_of_night(datetime.fromisoformat(finished)).date()
    )
    match = night.match
    query = "SELECT person, side, handicap FROM seats WHERE lineup = ?"
    lineup = value_of(db, "SELECT max(id) FROM lineups WHERE match = ?", match_id)
    seated = {person: (side, handicap) for person, side, handicap in db.execute(query, [lineup])}
    players = []
    for card in versions.standing(db, game):
        own_sides = [side for side in (1, 2) if card.person in match.team(side).members]
        side = own_sides[0] if own_sides else card.team
        handicap = night.handicap_of(card.person)
        if card.person and card.person in seated:
            side, handicap = seated[card.person]
        players.append(Place(side, card.person, handicap, card=card.seat))
    return Proposal(match, min(match.games_left(1) + match.games_left(2), default=1), players)


def file_to_match(
    db: Database, game: int, match: int, number: int, players: list[Place], may_replace: bool
) -> None:
    """Whoever was absent from the match's latest line-up, on these sides, still is."""
    _require_match(db, match)
    if number > (games := MatchNight.of(db, match, None).match.terms.games):
        raise Refused(f"That match has only {games} games.")
    if not players:
        raise Refused("Put at least one player on a side.")
    query = """SELECT side, person, handicap, absent_pins FROM seats WHERE absent_pins IS NOT NULL
               AND lineup = (SELECT max(id) FROM lineups WHERE match = ? AND NOT by_hand)"""
    sides, present = {each.side for each in players}, {each.person for each in players} - {None}
    absentees = [Place(*row) for row in db.execute(query, [match])]
    absentees = [each for each in absentees if each.side in sides and each.person not in present]
    lineup = tickets.add_lineup(db, match, players + absentees, ticket=None)
    filing.file_to_match(db, game, lineup, number, Replacing.of(may_replace))


def file_to_bout(db: Database, game: int, bout: BoutTicket, may_replace: bool) -> None:
    if bout not in [each for _, each in bouts_for(db, game)]:
        raise Refused("Two of this game's players do not meet there. Reload the page.")
    filing.file_to_bout(db, game, bout, Replacing.of(may_replace))


def _require_match(db: Database, match: int) -> None:
    if not value_of(db, "SELECT 1 FROM matches WHERE id = ?", match):
        raise Refused("There is no such match. Reload the page.")
