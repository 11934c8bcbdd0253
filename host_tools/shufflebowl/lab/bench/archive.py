"""How quickly the real `serve` answers, and how much memory it takes, with a large archive."""

import re
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from rich.console import Console
from rich.table import Table

from scorekeeper.games import TABLE_GAME
from scorekeeper.games.game import Game
from shufflebowl.club import knockouts, people, waiting
from shufflebowl.club.database import FILE_NAME, Database, insert, value_of
from shufflebowl.club.league.roster import Member, Roster
from shufflebowl.club.made_up import MadeUpPub
from shufflebowl.lab.bench.served import serving

TARGET_MS, TARGET_MB = 200, 150
GAMES, QUICK_GAMES = 100_000, 5_000
GAMES_A_DAY = 40
PEOPLE = 2000
CASUAL_GAMES = 500  # Played shot by shot. The rest are copies of these, for other people and days.
TEAMS, TEAM_SIZE = 12, 4
ASKS = 5
REGULAR = "Regular"  # In every casual game, which is the worst case for a player's page.
PAGES = [
    *("/api/games?limit=50", "/api/games?limit=1000", "/games", "/games?before=100"),
    *("/games/600", "/games/600?match=1", "/organiser/backups"),
    *("/players", "/players?name=7", "/players/1", "/players/1?before=100"),
    *("/waiting", "/competitions", "/organiser", "/knockouts/1", "/matches/1"),
    *(f"/leagues/1{page}" for page in ("", "/sheet", "/settings", "/league.xlsx")),
    *(f"/slides/{slide}" for slide in ("tonight", "week", "next", "league/1", "knockout/1")),
]


def run(quick: bool) -> None:
    if sys.platform != "linux":
        print("The archive's benchmark needs Linux.")
        return
    games = QUICK_GAMES if quick else GAMES
    table = Table("page", f"slowest of {ASKS}, ms ({TARGET_MS})", "most CPU, ms")
    with serving(lambda db: _fill(db, games)) as served:
        file_mb = (served.folder / FILE_NAME).stat().st_size / 1e6
        for path in PAGES:
            timings = [served.time(path) for _ in range(ASKS)]
            table.add_row(path, *(f"{max(column):.0f}" for column in zip(*timings, strict=True)))
        status = Path(f"/proc/{served.pid}/status").read_text()
    table.title = f"serve with {games:,} made-up games ({file_mb:.0f} MB), on this PC"
    peak_mb = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
    table.caption = f"Most memory in use: {peak_mb:.0f} MB ({TARGET_MB})"
    Console().print(table)


def _fill(db: Database, games: int) -> None:
    now, random, pub = datetime.now().astimezone(), Random(1), MadeUpPub(db, seed=1)
    names = [f"Name {number}" for number in range(PEOPLE)]
    for name in [REGULAR, *names]:
        people.find_or_add(db, name)
    for _ in range(CASUAL_GAMES):
        pub.play(Game(TABLE_GAME, [REGULAR, *random.sample(names, 3)]), now)
    roster = {
        f"Team {team + 1}": [Member(name, 140) for name in names[team : TEAMS * TEAM_SIZE : TEAMS]]
        for team in range(TEAMS)
    }
    pub.play_league("League", Roster(roster), weeks=2 * (TEAMS - 1), last_night=now)
    pub.play_knockout("Cup", names[: knockouts.MOST], now)
    for number in range(waiting.MOST_PARTIES):
        waiting.join(db, TABLE_GAME, names[number : number + 4], "", time.time(), 0)
    _copy_games(db, games - (value_of(db, "SELECT count(*) FROM games") or 0), now)


def _copy_games(db: Database, count: int, now: datetime) -> None:
    for number in range(count):
        finished = now - timedelta(days=(count - number) / GAMES_A_DAY)
        facts = {"kind": TABLE_GAME, "frames": 10, "status": "final", "serial": number}
        date = finished.isoformat(timespec="seconds")
        game = insert(db, "games", console_id=number, finished=date, **facts)
        db.execute(
            """INSERT INTO cards SELECT :game, seat, name,
                   iif(seat, 2 + (person + :game) % :people, person), team, handicap, notap,
                   dropped, shots, marks, total, counts_for, racks, strikes, spare_tries, spares,
                   keyed
               FROM cards WHERE game = :copied""",
            {"game": game, "people": PEOPLE, "copied": 1 + number % CASUAL_GAMES},
        )
        db.execute("INSERT INTO sightings VALUES (randomblob(12))")
