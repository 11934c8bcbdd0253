"""How closely `serve` follows a virtual board, with 100 watchers and some ill-behaved clients.

Meanwhile 30 phones sit on the page of the largest league, whose results keep changing.

The board plays on the real clock. Its edges are then replayed on the virtual clock, which tells
to the millisecond when the card changed; a delay runs from then until a watcher has the change.
"""

import asyncio
import contextlib
import json
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from random import Random

import aiohttp
from rich import print
from rich.table import Table
from yarl import URL

from shufflebowl.club.database import open_database
from shufflebowl.device.disk import make_disk
from shufflebowl.device.firmware import build
from shufflebowl.device.link import Link
from shufflebowl.lab.bench import league
from shufflebowl.lab.bench.served import serving
from shufflebowl.notation.models import PICO2
from shufflebowl.notation.new_game import NewGame
from shufflebowl.notation.script import PINS, Script
from shufflebowl.virtual.board import VirtualBoard
from shufflebowl.virtual.interpreter import Kind, choose_interpreter
from shufflebowl.virtual.session import Session

WATCHERS = 100
NUISANCES_OF_EACH_KIND = 8
PHONES = 30
PHONE_REFRESH_S = 1.0  # Four times as often as a real one.
RESULT_CHANGES_S = 2.0
TARGET_MS = 250
PLAYERS = 10
EARLIER_SHOTS = [4, 3] * PLAYERS * 7  # Seven frames each, so that the state is near its largest.
SET_UP = [
    "set beam on",
    NewGame([f"Player {number + 1}" for number in range(PLAYERS)]).start_line(),
    *(f"roll {count}" for count in EARLIER_SHOTS),
]

Rolls = list[list[int]]
History = list[tuple[float, Rolls]]  # Each change of the cards, with its time in ms.

_POST = b"POST /api/command HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
# What each kind sends at once, and what it then sends twice a second.
NUISANCES = {
    "silent": (b"", b""),
    "slow headers": (b"GET /api/state HTTP/1.1\r\nX-Slow: ", b"x"),
    "slow body": (_POST + b"Content-Length: 2000\r\n\r\n", b" "),
    "oversized header": (b"GET / HTTP/1.1\r\nX-Large: " + b"x" * 100_000, b""),
    "oversized body": (_POST + b"Content-Length: 1000000\r\n\r\n" + b" " * 1_000_000, b""),
}


def run(quick: bool) -> None:
    script, truth = _frames(2 if quick else PLAYERS)
    with _board() as board, serving(league.fill, board.port) as served:
        played = asyncio.run(_play(board, served.address, served.folder, script))
    sent, histories, ended, pages_ms = played

    changes = _changes_on_virtual_clock(sent, script.now_ms)
    delays = sorted(delay for history in histories for delay in _delays(changes, history))
    earlier = len(EARLIER_SHOTS) // PLAYERS
    shown = [
        [roll for rolls in history[-1][1] for roll in rolls[earlier:]] for history in histories
    ]

    table = Table("measure", "measured", "target", title="Scoreboard, on a virtual board")
    right = sum(rolls == truth for rolls in shown)
    table.add_row(f"watchers with all {len(truth)} shots right", str(right), str(WATCHERS))
    table.add_row(f"delay of {len(changes)} changes, median", f"{statistics.median(delays):.0f} ms")
    table.add_row("99th percentile", f"{delays[len(delays) * 99 // 100]:.0f} ms")
    table.add_row("longest", f"{delays[-1]:.0f} ms", f"{TARGET_MS} ms")
    table.add_row(f"{len(pages_ms)} league pages, median", f"{statistics.median(pages_ms):.0f} ms")
    table.add_row("longest", f"{max(pages_ms):.0f} ms")
    for kind in NUISANCES:
        table.add_row(f"connections ended: {kind}", str(ended[kind]))
    print(table)


def _frames(count: int) -> tuple[Script, list[int]]:
    random, script, truth = Random(1), Script(), []
    for _ in range(count):
        for _ in range(2):
            pins = random.sample(sorted(script.closed), random.randint(1, len(script.closed)))
            script.wait(2000).cross().wait(120).open(*sorted(pins)).wait(2000)
            truth.append(len(pins))
            if not script.closed:
                break
        script.close(*(pin for pin in PINS if pin not in script.closed), gap_ms=350).wait(1000)
    return script, truth


@contextlib.contextmanager
def _board() -> Iterator[VirtualBoard]:
    with tempfile.TemporaryDirectory() as scratch:
        flash = Path(scratch) / "flash"
        flash.write_bytes(make_disk(build(), PICO2))
        with VirtualBoard(flash) as board:
            with Link(board.port) as link:
                for line in SET_UP:
                    link.tell(line)
            yield board


async def _play(
    board: VirtualBoard, address: URL, data: Path, script: Script
) -> tuple[list[tuple[int, str]], list[History], Counter[str], list[float]]:
    histories: list[History] = [[] for _ in range(WATCHERS)]
    ended: Counter[str] = Counter()
    pages_ms: list[float] = []
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    async with (
        aiohttp.ClientSession(connector=connector, timeout=timeout) as client,
        asyncio.TaskGroup() as group,
    ):
        tasks = [group.create_task(_watch(client, address, history)) for history in histories]
        for kind in list(NUISANCES) * NUISANCES_OF_EACH_KIND:
            tasks.append(group.create_task(_pester(address, kind, ended)))
        async with asyncio.timeout(60):
            while not all(histories):
                await asyncio.sleep(0.1)
        tasks.append(group.create_task(_change_results(data)))
        for phone in range(PHONES):
            tasks.append(group.create_task(_sit_on_page(client, address, phone, pages_ms)))
        start_ms = _now_ms()
        sent = await asyncio.to_thread(_move_switches, board, script, start_ms)
        for task in tasks:
            task.cancel()
    histories = [[(ms - start_ms, rolls) for ms, rolls in each] for each in histories]
    return sent, histories, ended, pages_ms


def _move_switches(board: VirtualBoard, script: Script, start_ms: float) -> list[tuple[int, str]]:
    sent = []
    for due_ms, _, edge in (line.partition(" ") for line in script.lines):
        time.sleep(max(0, start_ms + int(due_ms) - _now_ms()) / 1000)
        sent.append((int(_now_ms() - start_ms), edge))
        board.table(edge)
    time.sleep(1)
    return sent


async def _watch(client: aiohttp.ClientSession, address: URL, history: History) -> None:
    async with client.ws_connect(address / "api/live") as messages:
        async for message in messages:
            if message.data and (rolls := _rolls_in_scene(message.data)):
                history.append((_now_ms(), rolls))


async def _sit_on_page(
    client: aiohttp.ClientSession, address: URL, phone: int, pages_ms: list[float]
) -> None:
    await asyncio.sleep(PHONE_REFRESH_S * phone / PHONES)
    while True:
        asked_ms = _now_ms()
        async with client.get(address / "leagues/1", raise_for_status=True) as page:
            await page.read()
        pages_ms.append(_now_ms() - asked_ms)
        await asyncio.sleep(PHONE_REFRESH_S)


async def _change_results(data: Path) -> None:
    def change() -> None:
        with contextlib.closing(open_database(data)) as db, db:
            db.execute("UPDATE typed_scores SET pins = (pins + 1) % 300 WHERE id = 1")

    while True:
        await asyncio.sleep(RESULT_CHANGES_S)
        await asyncio.to_thread(change)


@lru_cache  # Real watchers each have a processor of their own; these hundred share one.
def _rolls_in_scene(scene: str) -> Rolls | None:
    state = json.loads(scene)["state"]
    return state and _rolls(state)


async def _pester(address: URL, kind: str, ended: Counter[str]) -> None:
    opening, trickle = NUISANCES[kind]
    while True:
        reader, writer = await asyncio.open_connection(address.host, address.port)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            writer.write(opening)
            while not reader.at_eof():
                writer.write(trickle)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(reader.read(), 0.5)
        ended[kind] += 1
        await asyncio.sleep(1)


def _changes_on_virtual_clock(sent: list[tuple[int, str]], end_ms: int) -> History:
    changes: History = []
    waiting = sent[::-1]
    with Session(choose_interpreter(Kind.MICROPYTHON)) as session:
        for line in SET_UP:
            session.tell(line)
        rolls, revision = _rolls(session.ask("state")), None
        for ms in range(end_ms):
            session.wait_until(ms)
            while waiting and waiting[-1][0] == ms:
                session.tell(waiting.pop()[1])
            if revision != (revision := session.ask("revision")) and rolls != (
                rolls := _rolls(session.ask("state"))
            ):
                changes.append((ms, rolls))
    return changes


def _delays(changes: History, history: History) -> Iterator[float]:
    """A watcher may skip a count that is still ticking up; a later one then stands for it."""
    for index, (changed_ms, _) in enumerate(changes):
        as_new = [rolls for _, rolls in changes[index:]]
        arrivals = (ms for ms, rolls in history if rolls in as_new)
        yield next(arrivals, float("inf")) - changed_ms


def _rolls(state: dict) -> Rolls:
    return [player["rolls"] for player in state["players"]]


def _now_ms() -> float:
    return 1000 * time.monotonic()
