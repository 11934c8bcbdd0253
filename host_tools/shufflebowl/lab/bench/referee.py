"""How often the card is wrong on simulated evenings, for each build of table.

The honest figure is for habits that were left out: the referee is fitted without one group, and
measured on evenings that have all of that group.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.table import Table

from shufflebowl.lab.bench.bundle import report_on_bundle
from shufflebowl.lab.fit.trials import calibration, firmware_with, source_without
from shufflebowl.notation.plotting import BLUE, FAINT, GREY, RULE, Sheet
from shufflebowl.table.evening import TEN_PIN, Match, simulate_games
from shufflebowl.table.habits import Group, draw_habits
from shufflebowl.table.lane import Build
from shufflebowl.table.physics.library import load_library
from shufflebowl.table.players import Players, Tally
from shufflebowl.virtual.interpreter import Interpreter, choose_interpreter
from shufflebowl.virtual.session import Session

FIRST_SEED = 1000  # The referee is fitted on seeds below this.
GAMES_AN_EVENING = 5  # Each evening has its own habits, and a console that has learned nothing.
EVENINGS = 32  # For the fitted habits. Every other case gets a quarter as many.

FITTED, LEFT_OUT = "fitted", "left out"
OTHER_GAMES = {
    "Low ball": Match("lowball"),
    "Strike-90": Match("strike90"),
    "3-6-9": Match(threesixnine=True),
}
# With the gate: wrong cards and questions in 1,000 shots, and games right and untouched.
TARGETS = {FITTED: ("0.5", "1", "90%"), LEFT_OUT: ("2", "3", "75%")}


@dataclass(frozen=True)
class Case:
    build: Build
    deck: str = "reference"
    forced: Group | None = None
    match: Match = TEN_PIN


Results = dict[tuple[str, Build], Tally]  # By the name of the row.


def run(
    quick: bool,
    evenings: int | None = None,
    seed: int = FIRST_SEED,
    shots: Path | None = None,
    plot: Path | None = None,
    bundle: Path | None = None,
) -> None:
    interpreter, console = choose_interpreter(), Console()
    if bundle:
        report_on_bundle(bundle, interpreter, console)
        return
    deck = str(shots or "reference")
    load_library(deck)  # A bad file fails here, and not in a worker.
    seeds = range(seed, seed + (evenings or (2 if quick else EVENINGS)))
    few = max(1, len(seeds) // 4)
    headline: Results = {}
    groups: Results = {}
    others: Results = {}
    with ProcessPoolExecutor() as pool, console.status("Playing") as status:

        def measure(firmware: Interpreter, case: Case, seeds: range) -> Tally:
            return total(pool.map(partial(play_evening, firmware, case), seeds))

        for build in Build:
            headline[FITTED, build] = measure(interpreter, Case(build, deck), seeds)
        status.update(f"Fitting without each of {len(Group)} groups, and playing it")
        fits = pool.map(partial(source_without, quick=quick), Group)
        for number, (group, source) in enumerate(zip(Group, fits, strict=True)):
            own_seeds = range(seeds.stop + number * few, seeds.stop + (number + 1) * few)
            with firmware_with(source) as firmware:
                for build in Build:
                    groups[group, build] = measure(firmware, Case(build, deck, group), own_seeds)
        for build in Build:
            headline[LEFT_OUT, build] = total(groups[group, build] for group in Group)
        if not quick and not shots:
            status.update("Playing the other games")
            for name, case in _other_cases():
                others[name, case.build] = measure(interpreter, case, seeds[:few])
    console.print(
        f"Simulated four-player games, with the firmware on {interpreter.kind.title_name}.",
        "Rates are per 1,000 shots. Untouched games were right with no press and no question.",
        sep="\n",
    )
    console.print(_rates("All habits (targets in brackets)", headline))
    console.print(_rates("Each group, when left out of the fit", groups))
    if others:
        console.print(_rates("Other games, and pins that slide", others))
    console.print(_delays(headline))
    console.print(_calibration_table(calibration(seeds)))
    if plot:
        _plot(headline, plot)


def play_evening(firmware: Interpreter, case: Case, seed: int) -> Tally:
    """Only its second game is timed, as that takes long."""
    library, habits = load_library(case.deck), draw_habits(seed, forced=case.forced)
    games = simulate_games(library, habits, seed, build=case.build, match=case.match)
    with Session(firmware) as session:
        players = Players(session, case.build, match=case.match)
        for number, game in enumerate(islice(games, GAMES_AN_EVENING)):
            players.play(game, timed=number == 1 and case.match == TEN_PIN)
    return players.tally


def total(tallies: Iterable[Tally]) -> Tally:
    whole = Tally()
    for tally in tallies:
        whole.add(tally)
    return whole


def _other_cases() -> Iterator[tuple[str, Case]]:
    for name, match in OTHER_GAMES.items():
        yield name, Case(Build.GATE, match=match)
    yield "slick pins", Case(Build.GATE, "slick")


def _rates(title: str, results: Results) -> Table:
    headings = ("shots", "wrong", "asked", "presses", "right", "untouched")
    table = Table("sensors", "", *headings, title=title, box=None, padding=(0, 1, 0, 0))
    for name, build in sorted(results, key=lambda row: list(Build).index(row[1])):
        tally = results[name, build]
        wrong, asked, presses = (
            f"{tally.per_thousand(count):.1f}"
            for count in (tally.wrong, tally.questions, tally.presses)
        )
        right = f"{tally.right_games / tally.games:.0%}"
        untouched = f"{tally.untouched_games / tally.games:.0%}"
        if build is Build.GATE and name in TARGETS:
            wrong, asked, untouched = map(
                "{} ({})".format, (wrong, asked, untouched), TARGETS[name]
            )
        table.add_row(build, name, f"{tally.shots:,}", wrong, asked, presses, right, untouched)
    whole = total(results.values())
    table.caption = f"{whole.unanswerable} of {whole.questions} questions lacked the true answer."
    return table


def _delays(results: Results) -> Table:
    table = Table("sensors", "", "shots", "median (0.5 s)", "99% (1.6 s)")
    table.title = "From the first pin's movement to the true count"
    for (name, build), tally in results.items():
        if delays := sorted(tally.delays_ms):
            seconds = [f"{delays[len(delays) * share // 100] / 1000:.2f} s" for share in (50, 99)]
            table.add_row(build, name, f"{len(delays):,}", *seconds)
    return table


def _calibration_table(rows: list[tuple[float, int, int]]) -> Table:
    table = Table("stated chance", "readings", "right", title="How sure, and how right")
    for chance, readings, right in rows:
        table.add_row(f"{chance:.1%}", f"{readings:,}", f"{right / max(1, readings):.1%}")
    return table


def _plot(results: Results, path: Path) -> None:
    left, width, row = 130, 480, 20
    sheet = Sheet(left + width + 130, 70 + len(TARGETS) * (4 * row + 12))
    sheet.text(12, 18, "Simulated four-player games that end up right", size=16)
    sheet.text(12, 40, "Blue: with no press and no question. Grey: with some.", FAINT)
    y = 70
    for habits in TARGETS:
        sheet.text(12, y, f"Habits that were {habits}")
        for build in Build:
            y += row
            tally = results[habits, build]
            right, untouched = tally.right_games / tally.games, tally.untouched_games / tally.games
            sheet.text(left - 8, y, build, FAINT, anchor="rm")
            for share, colour in ((1, RULE), (right, GREY), (untouched, BLUE)):
                sheet.draw.rectangle((left, y - 7, left + share * width, y + 7), colour)
            sheet.text(left + width + 8, y, f"{untouched:.0%}, {right:.0%} in all")
        y += row + 12
    sheet.save(path)
