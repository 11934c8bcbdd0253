"""Changes to who plays when: joining, skipping, dropping out, the next game."""

from collections import namedtuple

from scorekeeper import Refused
from scorekeeper.games.game import JOINED, TEAM_NAMES, Game, Snapshot
from scorekeeper.games.names import FORMER_PLAYER, is_placeholder, key_of
from scorekeeper.games.player import NO_NOTAP, NOT_PLAYED, PastGame, Player, clean_name

# A frame that changes hands: the two players, from 0, and the frame's marks.
Handover = namedtuple("Handover", ("giver", "taker", "marks"))

_PERSONAL_OPTIONS = ("notap", "handicap")


def join(game: Game, name: str) -> None:
    """The newcomer plays last in this round, and then catches up frame after frame."""
    who, index = game.next_place()
    if len(game.players) == game.rules.most_players:
        raise Refused("the game is full: it takes %d players" % len(game.players))
    player = Player(name)
    player.joined_late = True
    player.waits_for = max(index, game.players[who].waits_for)
    _take_up_series(game, player, player.name)
    teams = [each.team for each in game.players if not each.dropped]
    if game.players[0].team:
        own_teams = [past.team for past in player.earlier if past.team]
        smaller_team = 1 if teams.count(1) <= teams.count(2) else 2
        player.team = own_teams[-1] if own_teams else smaller_team
    game.players.append(player)
    game.remember(JOINED)
    game.find_turn()


def rename(game: Game, who: int, name: str, is_substitute: bool | None = None) -> None:
    """A substitute plays as themselves. The same person keeps their options and their series.

    If nobody says which it is, it is a substitute wherever there could be one.
    """
    game.require_player(who)
    player, name = game.players[who], clean_name(name)
    if key_of(name) != key_of(player.name):
        is_guest = is_placeholder(player.name) and not game.ticket
        if is_substitute is None:
            is_substitute = not is_guest and is_replaceable(game, who)
        elif not is_substitute and not is_guest:
            player.former_name = player.former_name or player.name
        if is_substitute:
            _substitute(game, who, name)
        player.named_late |= is_guest and bool(player.frames)
        player.options_given = () if is_guest or is_substitute else _PERSONAL_OPTIONS
        player.options_to_remember = ()
        player.is_arriving, player.unlisted = True, False
        game.undone = []
    player.name = name


def is_replaceable(game: Game, who: int) -> bool:
    """Not once they have shot, nor in a game with a ticket, whose seats each stand for a person."""
    player = game.players[who]
    return not (player.frames or player.dropped or game.ticket)


def respell(game: Game, name: str, new_name: str) -> bool:
    """Change a name wherever it stands, and nothing else. Returns whether it stood anywhere."""
    key, game.undone = key_of(name), []  # What was undone may hold the name too.
    bearers = [player for player in game.players + game.leavers if key_of(player.name) == key]
    for player in bearers:
        player.name = new_name
    return bool(bearers)


def erase_name(game: Game, name: str) -> bool:
    """Whether of a player or a team. Returns whether it stood anywhere."""
    teams = [at for at, each in enumerate(game.team_names) if key_of(each) == key_of(name)]
    for at in teams:
        game.team_names[at] = TEAM_NAMES[at]
    return respell(game, name, FORMER_PLAYER) or bool(teams)


def skip(game: Game) -> None:
    """The player who is up sits out this round, and makes the frame up at their next turn."""
    game.require_shots()
    who, index = _unbegun_turn(game)
    player = game.players[who]
    others_rounds = [
        max(len(each.frames), each.waits_for)
        for other, each in enumerate(game.players)
        if other != who and _has_frames_left(game, other)
    ]
    if not others_rounds:
        raise Refused("nobody else has a frame to play")
    game.remember((game.snapshot(who, index),))
    player.waits_for = min(others_rounds) + 1
    if player.waits_for > 2 * game.frame_count:  # Everyone keeps skipping: keep the numbers small.
        for each in game.players:
            each.waits_for = max(0, each.waits_for - 1)
    game.find_turn()


def drop(game: Game, who: int) -> None:
    """Someone whose card is finished keeps that result, and leaves only the rest of the series."""
    game.require_shots()
    game.require_player(who)
    player = game.players[who]
    if not may_drop(game, who):
        raise Refused("%s has no frames left to play" % player.name)
    _remember_standing(game, who)
    if game.card(who).finished:
        player.leaving = True
    else:
        player.dropped = True
        game.find_turn()


def may_drop(game: Game, who: int) -> bool:
    player = game.players[who]
    has_more_to_play = not game.card(who).finished or game.has_games_to_come()
    return has_more_to_play and not (player.dropped or player.leaving)


def come_back(game: Game, who: int) -> None:
    """Someone who dropped out takes up their card again, and catches up like a latecomer."""
    game.require_player(who)
    player = game.players[who]
    if player.leaving:
        _remember_standing(game, who)
        player.leaving = False
        return
    if not player.dropped:
        raise Refused("%s has not left" % player.name)
    up, index = _unbegun_turn(game)
    _remember_standing(game, who)
    player.dropped = False
    player.waits_for = max(index, game.players[up].waits_for)
    game.find_turn()


def pass_frame(game: Game, count: int = 1) -> None:
    """The latest frame was played by the next player; whoever it was given to still owes theirs.

    With a `count` of 2, it was noticed a shot late, and the frame before moves on as well.
    """
    _, before = _hand_over(game, count)
    game.remember(tuple(before))


def describe_pass(game: Game, count: int = 1) -> str:
    """Who would give and who would get in `pass_frame`. Refuses as it would."""
    turn = game.turn
    handovers, before = _hand_over(game, count)
    game.restore(before)
    game.turn = turn
    sentences = []
    for handover in handovers:
        giver, taker = game.players[handover.giver], game.players[handover.taker]
        sentences.append("%s's %s goes to %s." % (giver.name, " ".join(handover.marks), taker.name))
    return " ".join(sentences)


def rematch(game: Game) -> Game:
    """The same players and options again: the next game of a series, if one is under way.

    A game that is not over is played again in its place.
    """
    staying = who_stays(game) or list(range(len(game.players)))
    again = Game(game.kind, [game.players[who].name for who in staying])
    again.is_rematch = True
    again.frame_count, again.target = game.frame_count, game.target
    again.threesixnine, again.series_length = game.threesixnine, game.series_length
    again.team_names = game.team_names[:]
    for who, player in zip(staying, again.players):
        old = game.players[who]
        player.strike_at, player.handicap, player.team = old.strike_at, old.handicap, old.team
        player.is_arriving = old.named_late or old.unlisted  # There may be room by now.
        player.options_given = _PERSONAL_OPTIONS if old.unlisted else ()

    is_last_game = game.number_in_series() == game.series_length
    series_is_over = is_last_game and not game.turn
    again.head_starts = [] if series_is_over else game.head_starts
    # A last game that Undo has reopened has its result already, which a rematch must not replace.
    has_ended = is_last_game and (game.ending or not game.turn)
    again.ticket = "" if has_ended else game.ticket
    if (game.series_length > 1 or again.ticket) and not series_is_over:
        again.blinds = game.blinds
        for who, old in enumerate(game.players + game.leavers):
            player = again.players[staying.index(who)] if who in staying else Player(old.name)
            player.seat = old.seat
            player.earlier = old.earlier + ([] if game.turn else [_as_played(game, who)])
            if who not in staying:
                again.keep_earlier_games(player)
    return again


def who_stays(game: Game) -> list[int]:
    """For the next game."""
    return [who for who, each in enumerate(game.players) if not (each.dropped or each.leaving)]


def _substitute(game: Game, who: int, name: str) -> None:
    player = game.players[who]
    if not is_replaceable(game, who):
        raise Refused("this card stays %s's; drop them, and add the newcomer" % player.name)
    game.keep_earlier_games(player)
    _take_up_series(game, player, name)
    player.strike_at, player.handicap, player.cached_card = NO_NOTAP, 0, None
    player.former_name = ""


def _remember_standing(game: Game, who: int) -> None:
    game.remember((game.snapshot(who, len(game.players[who].frames)),))


def _unbegun_turn(game: Game) -> tuple[int, int]:
    who, index = game.next_place()
    if game.shots(who, index):
        raise Refused("this frame is begun; finish it first, with Miss if need be")
    return who, index


def _as_played(game: Game, who: int) -> PastGame:
    if who >= len(game.players):
        return NOT_PLAYED
    player = game.players[who]
    return PastGame(game.card(who).total, player.handicap_due, player.team)


def _take_up_series(game: Game, player: Player, name: str) -> None:
    """Someone who comes back to a series has their own seat and games again."""
    player.seat, player.earlier = 0, [NOT_PLAYED] * len(game.players[0].earlier)
    for leaver in game.leavers:
        if key_of(leaver.name) == key_of(name):
            game.leavers.remove(leaver)
            player.seat, player.earlier = leaver.seat, leaver.earlier
            return


def _has_frames_left(game: Game, who: int) -> bool:
    return not game.players[who].dropped and not game.card(who).finished


def _hand_over(game: Game, count: int) -> tuple[list[Handover], list[Snapshot]]:
    """Moves the frames, or else changes nothing. Also returns what puts them back."""
    game.require_shots()
    places = _latest_frames(game, count)
    frames = [(who, game.shots(who, index), game.read(who, index).marks) for who, index in places]
    handovers, before = [], []
    try:
        for giver, index in places:
            before.insert(0, game.snapshot(giver, index))
            game.put(giver, index, ())
            game.players[giver].corrected &= ~(1 << index)
        for giver, shots, marks in reversed(frames):
            taker = _next_player(game, giver)
            index = len(game.players[taker].frames)
            if index and not game.read(taker, index - 1).over:
                raise Refused("a later frame is begun; fix the frames one by one instead")
            before.insert(0, game.snapshot(taker, index))
            game.put(taker, index, shots)
            game.players[taker].mark_corrected(index)
            handovers.append(Handover(giver, taker, marks))
    except Refused:
        game.restore(before)
        game.find_turn()
        raise
    return handovers, before


def _latest_frames(game: Game, count: int) -> list[tuple[int, int]]:
    """The latest first. Each must be the last that its player has played."""
    latest = game.latest_place()
    if latest is None:
        raise Refused("no frame has been played yet")
    places = [latest]
    for place in game.recent_places():
        if len(places) < count and place not in places:
            places.append(place)
    if len(places) < count:
        raise Refused("there is no frame before the latest to pass on")
    if any(index != game.last_played(who) for who, index in places):
        raise Refused("a later frame is begun; fix the frames one by one instead")
    return places


def _next_player(game: Game, who: int) -> int:
    count = len(game.players)
    for step in range(1, count):
        if _has_frames_left(game, (who + step) % count):
            return (who + step) % count
    raise Refused("nobody else has a frame to play")
