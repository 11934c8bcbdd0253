"""Reads the last games and the corrected racks. It runs on both interpreters."""

from collections import namedtuple

from scorekeeper import Refused
from scorekeeper.games.game import Game
from scorekeeper.storage.evidence import MAX_EDGE_BYTES, PackedStretch, edges_of
from scorekeeper.storage.folder import (
    EVIDENCE,
    PLAYED,
    DataFolder,
    Ring,
    entries_of,
    names_of,
    values_of,
)
from scorekeeper.storage.game_format import unpack_game
from scorekeeper.storage.packing import built, numbers
from scorekeeper.storage.saved_games import SavedGames
from scorekeeper.ticks import TICKS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from scorekeeper.storage.files import Files
    from scorekeeper.storage.folder import Notify

KEPT_GAMES = (PLAYED.files - 1) * PLAYED.records_a_file  # At least.
KEPT_RACKS = 20

# Each costs a checksum of up to 16 kB. Real damage is a flash block or two, which has far fewer.
_MOST_FALSE_STARTS = 1000

# Times are in ms from the start of the first stretch. `corrected` is the game as it was put right.
CorrectedRack = namedtuple(
    "CorrectedRack", ("number", "settings", "stretches", "end_ms", "corrected")
)
# From one start of the referee to the next. `by_hand`: a command came since the stretch before.
Stretch = namedtuple(
    "Stretch", ("game", "memory", "inputs", "start_ms", "edges", "by_hand", "cut_short")
)


def played_games(files: "Files", notify: "Notify") -> list[Game]:
    """Oldest first."""
    games = _read_ring(files, notify, PLAYED, unpack_game)
    games.extend(SavedGames.load(DataFolder(files, notify)).finished())
    return _in_order({game.serial: game for game in games})


def series_of(games: list[Game]) -> dict[int, int]:
    """For the serial of each game in a series, the serial of the first of that series here."""
    firsts: dict[int, int] = {}
    before = None
    for game in games:
        if before and before.serial in firsts and _follows(before, game):
            firsts[game.serial] = firsts[before.serial]
        elif game.series_length > 1:
            firsts[game.serial] = game.serial
        before = game
    return firsts


def corrected_racks(files: "Files", notify: "Notify") -> list[CorrectedRack]:
    """Oldest first."""
    racks = _read_ring(files, notify, EVIDENCE, _build_rack)
    return _in_order({rack.number: rack for rack in racks})[-KEPT_RACKS:]


def _follows(before: Game, game: Game) -> bool:
    is_next_in_series = game.number_in_series() == before.number_in_series() + 1
    return game.serial == before.serial + 1 and is_next_in_series


def _in_order(by_number: dict) -> list:
    """A power cut can make the board append a record again, so each number counts once."""
    return [by_number[number] for number in sorted(by_number)]


def _read_ring(files: "Files", notify: "Notify", ring: Ring, build: "Callable[..., Any]") -> list:
    found = []
    for name in names_of(ring, files.names()):
        troubles = []
        for entry in entries_of(files, name):
            try:
                found.append(built(lambda values: build(*values), values_of(files, name, entry)))
            except Refused as refusal:
                troubles.append(str(refusal))
            if len(troubles) >= _MOST_FALSE_STARTS:
                break
        if troubles:
            notify("Part of the file '%s' %s, and is left out." % (name, troubles[0]))
    return found


def _build_rack(number: int, settings: tuple, rows: tuple, end_ms: int, game: bytes) -> "Any":
    packed = [PackedStretch(*row) for row in rows]
    zero_ms, commands_before = packed[0].start_ms, None
    stretches = []
    for each in packed:
        start_ms = (each.start_ms - zero_ms) & TICKS_MAX
        stretches.append(
            Stretch(
                game=unpack_game(each.game),
                memory=each.memory,
                inputs=each.inputs,
                start_ms=start_ms,
                edges=edges_of(each.edges, start_ms),
                by_hand=each.commands_obeyed != commands_before,
                cut_short=len(each.edges) >= MAX_EDGE_BYTES,
            )
        )
        commands_before = each.commands_obeyed
    (number,) = numbers((number,))
    chosen = {name.decode(): value.decode() for name, value in settings}
    end_ms = (end_ms - zero_ms) & TICKS_MAX
    return CorrectedRack(number, chosen, stretches, end_ms, unpack_game(game))
