"""What people can say about shots that are already on the card, with Undo and Redo."""

from scorekeeper import Refused
from scorekeeper.games import results, tally, turns
from scorekeeper.games.game import JOINED, Game, Newcomer, Undone, place_of
from scorekeeper.games.rules import TALLY
from scorekeeper.scoring.frame import Frame
from scorekeeper.scoring.pins import pins_in
from scorekeeper.scoring.shot import COUNT, FOUL, leave_of, make_shot


def fix_frame(game: Game, who: int, index: int, shots: tuple[int, ...]) -> None:
    game.require_player(who)
    if game.rules.played_with == TALLY:
        return tally.fix_round(game, who, index, shots)
    if game.is_given(index):
        raise Refused("frame %d is given as a strike, and is not played" % (index + 1))
    if not 0 <= index < game.frame_count:
        raise Refused("there is no frame %d; this game has %d" % (index + 1, game.frame_count))
    old = game.shots(who, index)
    if not old and game.turn != (who, index):
        raise Refused("frame %d has not been played yet" % (index + 1))
    frame = game.read(who, index, shots)
    if not shots or not (frame.over or may_stay_open(game, who, index, frame)):
        raise Refused("give the whole frame: only the frame in play may be left unfinished")
    # Shots that keep their marks are not corrected, so they keep their pins and a split's circle.
    old_marks, kept = game.read(who, index).marks, 0
    while kept < min(len(old), len(shots)) and old_marks[kept] == frame.marks[kept]:
        kept += 1
    game.correct(who, index, old[:kept] + shots[kept:])


def may_stay_open(game: Game, who: int, index: int, frame: Frame) -> bool:
    """The frame in play may, and so may a last frame that has earned a fill shot."""
    earns_fill = index == game.frame_count - 1 and ("X" in frame.marks or "/" in frame.marks)
    return earns_fill or game.turn == (who, index)


def make_foul(game: Game) -> None:
    who, index, earlier, _ = _latest_shot(game)
    game.correct(who, index, earlier + (FOUL,))


def latest_pins(game: Game) -> tuple[int | None, int | None]:
    """The pins that stood before and after the latest shot; None where only a count is known."""
    who, index, earlier, shot = _latest_shot(game)
    frame = game.read(who, index, earlier)
    if shot & COUNT == frame.left:
        return frame.standing, 0
    return frame.standing, leave_of(shot) if shot & COUNT else frame.standing


def mark_pin(game: Game, pin: int, upright: bool) -> None:
    """After the latest shot, `pin` (1 to 10) was in fact upright, or down."""
    who, index, earlier, shot = _latest_shot(game)
    before, after = latest_pins(game)
    bit = 1 << (pin - 1)
    if shot & FOUL:
        raise Refused("the latest shot is a foul, which counts no pins; undo or fix it")
    if after is None:
        raise Refused("only a count is known for the latest shot; fix the frame instead")
    if bool(after & bit) == upright:
        return
    if upright and (not shot & COUNT or (before is not None and not before & bit)):
        raise Refused("pin %d fell before the latest shot; fix the frame instead" % pin)
    count = (shot & COUNT) + (-1 if upright else 1)
    game.correct(who, index, earlier + (make_shot(count, after ^ bit),))


def take_one_off(game: Game) -> None:
    """One of the pins that the latest shot counted is still standing; nobody says which."""
    who, index, earlier, shot = _latest_shot(game)
    before, after = latest_pins(game)
    if not shot & COUNT:
        raise Refused("the latest shot counted no pins")
    if shot & COUNT == 1 and before is not None and after is not None:
        mark_pin(game, pins_in(before & ~after)[0], True)
    else:
        game.correct(who, index, earlier + ((shot & COUNT) - 1,))


def _latest_shot(game: Game) -> tuple[int, int, tuple[int, ...], int]:
    """Its player and frame, the frame's earlier shots, and the shot itself."""
    game.require_shots()
    place = game.latest_place()
    if place is None:
        raise Refused("no shot has been played yet")
    shots = game.shots(*place)
    who, index = place
    return who, index, shots[:-1], shots[-1]


def describe_redo(game: Game | None) -> str | None:
    steps = game.redoable() if game else []
    return steps[-1].text if steps else None


def undo(game: Game) -> str:
    """Returns what was taken back, such as "Ann's strike"."""
    text = results.describe_undo(game)
    if text is None:
        raise Refused("there is nothing to undo")
    earlier, step = game.redoable(), game.history[-1]
    lost = _lost_by_undoing(game, step)
    game.undo()
    game.undone = earlier + [Undone(len(game.history), text, step, lost)]
    return text


def redo(game: Game) -> None:
    if not game.redoable():
        raise Refused("there is nothing to redo; an undo can be taken back until the next shot")
    _, _, step, lost = game.undone[-1]
    if step == JOINED:
        turns.join(game, lost.name)
        player = game.players[-1]
        player.strike_at, player.handicap, player.team = lost.strike_at, lost.handicap, lost.team
        player.is_arriving = False  # Their usual options must not replace these.
    else:
        for snapshot in lost:
            game.require_player(snapshot.who)  # It may have come from a file.
        game.restore(lost)
        game.remember(step)
        game.find_turn()
    game.undone.pop()


def _lost_by_undoing(game: Game, step: int | tuple | str) -> tuple:
    if isinstance(step, int):
        return (game.snapshot(*place_of(step)),)
    if isinstance(step, str):
        player = game.players[-1]
        return Newcomer(player.name, player.strike_at, player.handicap, player.team)
    return tuple([game.snapshot(before.who, before.frame) for before in reversed(step)])
