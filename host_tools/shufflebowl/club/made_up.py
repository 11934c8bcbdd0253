"""A made-up season to look at: a league half played, casual games, and a knock-out."""

from datetime import datetime, time, timedelta
from random import Random

from scorekeeper.games import TABLE_GAME
from scorekeeper.games.game import Game
from scorekeeper.games.options import set_option
from scorekeeper.scoring.pins import ALL_PINS, mask_of, pins_in
from scorekeeper.scoring.shot import make_shot
from shufflebowl.club import archive, knockouts
from shufflebowl.club.database import Database
from shufflebowl.club.league import leagues, matches
from shufflebowl.club.league.fixtures import Dates
from shufflebowl.club.league.matches import MatchNight
from shufflebowl.club.league.roster import Member, Roster
from shufflebowl.club.league.rules import SIDES, Attendance, Rules
from shufflebowl.club.league.season import Match, Season
from shufflebowl.notation.new_game import NewGame

TEAMS = {
    "Red Lion": ("Ann", "Bob", "Cy"),
    "Kingpins": ("Dee", "Ed", "Flo"),
    "Gutter Rats": ("Gus", "Hal", "Ivy"),
    "Spare Parts": ("Jo", "Kit", "Lou"),
    "Last Orders": ("Mo", "Ned", "Olive"),
    "Split Ends": ("Pat", "Quinn", "Zoë"),
}
SUBSTITUTE = "Sam"
WEEKS_PLAYED = 6
_CORNER_PINS = (7, 10)


class MadeUpPub:
    """Plays games with dice for an arm, and archives them as a console's would be."""

    def __init__(self, db: Database, seed: int) -> None:
        self._db = db
        self._random = Random(seed)
        self._skill: dict[str, float] = {}
        self._serial = 0

    def play(self, game: Game, finished: datetime) -> None:
        self._serial += 1
        game.serial, game.id = self._serial, self._random.getrandbits(29) + 1
        while game.turn:
            standing = game.read(*game.turn).standing or ALL_PINS
            game.play(self._shot(game.players[game.turn[0]].name, pins_in(standing)))
        archive.take_in(self._db, [game])
        archive.set_date(self._db, game, finished)

    def play_league(self, name: str, roster: Roster, weeks: int, last_night: datetime) -> None:
        first_night = last_night - timedelta(weeks=weeks - 1)
        dates = Dates(first_night.date(), starts_at=time(20))
        league = leagues.create(self._db, name, roster, Rules(rounds=2), dates)
        for week in Season(self._db, league).weeks[:weeks]:
            for match in week.matches:
                self._play_match(match, first_night + timedelta(weeks=week.number - 1))

    def play_knockout(self, name: str, names: list[str], night: datetime) -> None:
        knockout = knockouts.create(self._db, name, names, frames=10, seeded=True)
        while bout := knockouts.Knockout(self._db, knockout).next_bout:
            if bout.is_level:
                knockouts.Knockout(self._db, knockout).add_playoff(bout, 9, 7)
            else:
                line = knockouts.Knockout(self._db, knockout).game_for(bout)
                self.play(_game_of(line), night)
        knockouts.set_running(self._db, None)

    def _play_match(self, match: Match, night: datetime) -> None:
        for number in match.games:
            tonight = MatchNight.of(self._db, match.id, night.date())
            seats = [seat for side in SIDES for seat in matches.expected_seats(tonight, side)]
            if match.id % 7 == 2 and number == 1:  # Later games follow the first.
                seats[0] = seats[0]._replace(attendance=Attendance.ABSENT)
            elif match.id % 7 == 5:
                seats[-1] = seats[-1]._replace(name=SUBSTITUTE)
            self.play(_game_of(matches.start(tonight, seats)), night)

    def _shot(self, name: str, standing: list[int]) -> int:
        skill = self._skill.setdefault(name, self._random.uniform(0.72, 0.88))
        aim = skill + self._random.uniform(-0.3, 0.3)
        left = [
            pin for pin in standing if self._random.random() > aim - 0.1 * (pin in _CORNER_PINS)
        ]
        return make_shot(len(standing) - len(left), mask_of(left))


def _game_of(line: NewGame) -> Game:
    """With those of its options that the archive reads."""
    game = Game(line.kind, list(line.names))
    for name, *values in line.options:
        if name == "ticket":
            game.ticket = str(values[0])
        elif name in ("team", "handicap"):
            set_option(game, name, *map(int, values))
    return game


def fill(db: Database, now: datetime, seed: int) -> None:
    pub, random = MadeUpPub(db, seed), Random(seed)
    names = [name for members in TEAMS.values() for name in members]
    teams = {
        team: [Member(name, random.randrange(120, 170)) for name in members]
        for team, members in TEAMS.items()
    }
    pub.play_league("Made-up League", Roster(teams), WEEKS_PLAYED, now - timedelta(days=6))
    pub.play_knockout("Made-up Cup", random.sample(names, 11), now - timedelta(days=3))
    for _ in range(4):
        pub.play(Game(TABLE_GAME, random.sample(names, 3)), now)
