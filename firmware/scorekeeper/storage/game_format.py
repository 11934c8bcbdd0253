"""A game as bytes. Unpacking trusts none of them."""

from binascii import crc32

from scorekeeper import Refused, const
from scorekeeper.games.game import (
    JOINED,
    REMATCH,
    TEAM_NAMES,
    UNDO_STEPS,
    Blind,
    Game,
    HeadStart,
    Newcomer,
    Snapshot,
    Undone,
    place_of,
)
from scorekeeper.games.names import FORMER_PLAYER, key_of
from scorekeeper.games.player import PastGame, Player, clean_name
from scorekeeper.scoring.shot import without_leave
from scorekeeper.storage.packing import as_tuple, numbers, pack, require, unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# Among a packed game's values.
_PLAYERS_AT = const(4)
_TEAM_NAMES_AT = const(10)
_LEAVERS_AT = const(11)
_TICKET_AT = const(13)

_SHOT_LIMIT = 1 << 16
_CHECKSUM_BITS = (1 << 29) - 1


def pack_game(game: Game, in_play: bool = True) -> bytes:
    """Without `in_play`, what only matters to further play (undo, dice) is left out."""
    return _pack(game, [player.frames for player in game.players], in_play)


def pack_card_only(game: Game) -> bytes:
    """At about half the size: a shot keeps its pins only if they were a split."""
    frames = [
        [_card_only(*frame) for frame in zip(player.frames, game.card(who).circled)]
        for who, player in enumerate(game.players)
    ]
    return _pack(game, frames, in_play=False)


def unpack_game(data: bytes) -> Game:
    try:
        return unpack(data, _build_game)
    except Refused:
        raise Refused("that is not a game that this firmware can read")


def build_undone(depth: int, text: bytes, step: "Any", lost: "Any") -> Undone:
    """It may speak of a player whom the game has not yet got back, so redo checks the rest."""
    if step == REMATCH.encode():
        unpack_game(lost)
        return Undone(depth, REMATCH, REMATCH, lost)
    if step == JOINED.encode():
        newcomer = Newcomer(lost[0].decode(), *numbers(lost[1:]))
        return Undone(depth, text.decode(), JOINED, newcomer)
    step = step if isinstance(step, int) else tuple(map(_build_snapshot, step))
    return Undone(depth, text.decode(), step, tuple(map(_build_snapshot, lost)))


def names_in(data: bytes) -> list[str]:
    """Of a packed game's players. It is quicker than unpacking the game."""
    return unpack(data, lambda serial, kind, frames, series, players, *rest: _names(players))


def _names(players: tuple) -> list[str]:
    return [name.decode() for name, *_ in players]


def without_names(packed: bytes) -> bytes:
    """The same cards, with nothing that says whose they are."""
    values = list(unpack(packed, as_tuple))
    players = enumerate(values[_PLAYERS_AT], 1)
    values[_PLAYERS_AT] = [("Player %d" % seat,) + row[1:] for seat, row in players]
    values[_TEAM_NAMES_AT], values[_LEAVERS_AT], values[_TICKET_AT] = TEAM_NAMES, (), ""
    return pack(values)


def with_names_erased(packed: bytes, keys: list[str]) -> bytes:
    """As `turns.erase_name` would leave it, without the time that working out the cards takes."""

    def kept_or(name: bytes, stand_in: str) -> bytes:
        return stand_in.encode() if key_of(name.decode()) in keys else name

    values = unpack(packed, as_tuple)
    teams, people = values[_TEAM_NAMES_AT], values[_PLAYERS_AT] + values[_LEAVERS_AT]
    changes = [(row, (kept_or(row[0], FORMER_PLAYER),) + row[1:]) for row in people]
    changes.append((teams, tuple(map(kept_or, teams, TEAM_NAMES))))
    for old, new in changes:
        if new != old:  # Packing the whole game again would need more gaps than a heap may have.
            packed = packed.replace(pack((old,)), pack((new,)))
    return packed


def checksum_of(values: tuple | list) -> int:
    """A number that can be stored, and is never 0."""
    return crc32(pack(values)) & _CHECKSUM_BITS or 1


def _card_only(shots: tuple[int, ...], circled: int) -> list[int]:
    return [shot if circled & (1 << at) else without_leave(shot) for at, shot in enumerate(shots)]


def _pack(game: Game, frames: list, in_play: bool) -> bytes:
    players = [
        (
            player.name,
            player.strike_at,
            player.handicap,
            player.team,
            player.earlier,
            player.corrected,
            player.waits_for,
            player.dropped,
            played,
            player.joined_late,
            player.unlisted,
            player.named_late,
            player.seat,
            player.leaving,
        )
        for player, played in zip(game.players, frames)
    ]
    return pack(
        (
            game.serial,
            game.kind,
            game.frame_count,
            game.series_length,
            players,
            game.history if in_play else (),
            game.dice if in_play else (),
            game.id,
            game.target,
            game.threesixnine,
            game.team_names,
            [(leaver.name, leaver.earlier, leaver.seat) for leaver in game.leavers],
            game.head_starts,
            game.ticket,
            game.ending,
            game.struck,
            game.blinds,
        )
    )


def _build_game(
    serial: int,
    kind: bytes,
    frame_count: int,
    series_length: int,
    players: tuple,
    history: tuple,
    dice: tuple,
    game_id: int,
    target: int,
    threesixnine: int,
    team_names: tuple,
    leavers: tuple,
    head_starts: tuple,
    ticket: bytes,
    ending: int,
    struck: int,
    blinds: tuple = (),
) -> Game:
    game = Game(kind.decode(), _names(players))
    game.serial, game.id, game.target, game.ending = numbers((serial, game_id, target, ending))
    game.ticket, game.struck = ticket.decode(), bool(struck)
    require(frame_count in ((3, 5, 10) if game.frame_count else (0,)))
    require(1 <= series_length <= 9 and len(history) <= UNDO_STEPS)
    game.frame_count, game.series_length = frame_count, series_length
    game.threesixnine = bool(threesixnine)
    require(not threesixnine or frame_count == 10)
    first_team, second_team = team_names
    game.team_names = [clean_name(first_team.decode()), clean_name(second_team.decode())]
    for who, row in enumerate(players):
        _fill_player(game, who, *row)
    game.leavers = [_build_leaver(*row) for row in leavers]
    game.head_starts = [HeadStart(*numbers(row)) for row in head_starts]
    game.blinds = [Blind(*numbers(row)) for row in blinds]
    game.history = [_build_step(game, step) for step in history]
    require(game.history.count(JOINED) < len(players))
    game.dice = list(numbers(dice))
    game.find_turn()
    return game


def _fill_player(
    game: Game,
    who: int,
    name: bytes,
    strike_at: int,
    handicap: int,
    team: int,
    earlier: tuple,
    corrected: int,
    waits_for: int,
    dropped: int,
    frames: tuple,
    joined_late: int,
    unlisted: int,
    named_late: int,
    seat: int,
    leaving: int,
) -> None:
    player = game.players[who]
    require(8 <= strike_at <= 10 and 0 <= team <= 2 and seat >= 0)
    require(len(frames) <= game.frame_count or not game.frame_count)
    player.strike_at, player.team, player.seat = strike_at, team, seat
    player.handicap, player.corrected, player.waits_for = numbers((handicap, corrected, waits_for))
    player.dropped, player.leaving = bool(dropped), bool(leaving)
    player.joined_late = bool(joined_late)
    player.unlisted = bool(unlisted)
    player.named_late = bool(named_late)
    player.is_arriving = False
    player.earlier = [PastGame(*numbers(past)) for past in earlier]
    player.frames = [numbers(shots, _SHOT_LIMIT) for shots in frames]
    game.card(who)  # Refuses an impossible frame.


def _build_leaver(name: bytes, earlier: tuple, seat: int) -> Player:
    leaver = Player(name.decode(), *numbers((seat,)))
    leaver.earlier = [PastGame(*numbers(past)) for past in earlier]
    leaver.is_arriving = False
    return leaver


def _build_step(game: Game, step: int | bytes | tuple) -> int | str | tuple:
    if isinstance(step, int):
        who, index = place_of(step)
        require(who < len(game.players) and index < game.frame_count)
        return step
    if isinstance(step, bytes):
        require(step.decode() == JOINED)
        return JOINED
    snapshots = tuple(map(_build_snapshot, step))
    for each in snapshots:
        game.read(each.who, each.frame, each.shots)  # Refuses an impossible frame.
    return snapshots


def _build_snapshot(row: tuple) -> Snapshot:
    who, index, shots, corrected, waits_for, dropped, leaving = row
    numbers((who, index, corrected, waits_for))
    shots = numbers(shots, _SHOT_LIMIT)
    return Snapshot(who, index, shots, corrected, waits_for, bool(dropped), bool(leaving))
