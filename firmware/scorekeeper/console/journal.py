"""Notes what the sensors saw and what was made of it, until a host collects it with `events`.

It only listens, so play is the same with it or without. It holds no name, and no press of a button.
docs/protocol.md lists the events.
"""

from collections import namedtuple

from scorekeeper import const
from scorekeeper.console.settings import Settings
from scorekeeper.console.syntax import as_base64
from scorekeeper.games import corrections, options, turns
from scorekeeper.games.game import JOINED, REMATCH, Game, Undone
from scorekeeper.games.rules import PINS
from scorekeeper.scoring.shot import COUNT, FOUL, leave_of
from scorekeeper.sensing.inputs import BUTTONS
from scorekeeper.storage.evidence import Evidence, PackedStretch, edges_of
from scorekeeper.storage.game_format import pack_game, unpack_game, without_names
from scorekeeper.storage.saved_games import sealed_game
from scorekeeper.ticks import TICKS_MAX

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.console.scorer import Scorer

Event = namedtuple("Event", ("number", "at_ms", "kind", "value"))

# More than this waiting means that the host has gone, so the journal stops.
_MOST_EVENTS = const(500)
_MOST_BESIDES_EDGES = const(80)  # Each takes the heap of some ten edges.
_MOST_GAMES = const(6)
_EVENTS_A_REPLY = const(60)


class Journal:
    def __init__(self, scorer: "Scorer", settings: Settings, evidence: Evidence) -> None:
        self._scorer = scorer
        self._settings = settings
        self._evidence = evidence  # It has the start of the rack in play, and its edges so far.
        self._is_on = False
        self._events: list[Event] = []
        self._collected = 0  # The number of the last event that the host is known to have.
        self._owes_game = False  # A replay of the events so far would not have this game.
        self._was_sure = False
        self._question = None  # The last one noted.

    def collect(self, after: int) -> list[Event]:
        """Those that follow the event of this number. If it cannot tell, it begins afresh."""
        received = after - self._collected
        if self._is_on and after and 0 <= received <= len(self._events):
            self._events = self._events[received:]
            self._collected = after
        else:
            self._begin(after)
        return self._events[:_EVENTS_A_REPLY]

    def note(self, kind: str, value: object = None, at_ms: int | None = None) -> None:
        if self._is_on:
            self._owes_game |= kind == "said" and value is None
            number = self._collected + len(self._events) + 1
            at_ms = self._scorer.deck.now_ms if at_ms is None else at_ms
            self._events.append(Event(number, at_ms, kind, value))
            if len(self._events) > _MOST_EVENTS or (kind != "edge" and self._is_heavy()):
                self._stop()

    def note_edge(self, inputs: int, at_ms: int) -> None:
        if self._is_on and self._scorer.place:
            self.note("edge", inputs & ~BUTTONS, at_ms)

    def note_settings(self) -> None:
        self.note("settings", dict(self._settings.of_sensing()))

    def note_rack(self) -> None:
        """The referee has begun on a rack."""
        if not self._is_on:
            return
        game, place, stretches = self._scorer.game, self._scorer.place, self._evidence.stretches
        self._was_sure = False
        if not game or not place or not stretches:
            self._owes_game = True
            self.note("rack")
        elif self._owes_game and sum(map(_has_game, self._events)) >= _MOST_GAMES:
            self._stop()
        else:
            stretch = stretches[-1]
            rack: dict = {"game_id": game.id, "player": place[0] + 1, "frame": place[1] + 1}
            if self._owes_game:
                self._owes_game = False
                rack["file"] = as_base64(_nameless_at_start(game, place, stretch))
                rack["inputs"], rack["memory"] = stretch.inputs, as_base64(stretch.memory)
            self.note("rack", rack, stretch.start_ms)

    def step(self) -> None:
        """Note what the players have been told."""
        scorer = self._scorer
        if not self._is_on or not scorer.game or scorer.game.rules.played_with != PINS:
            return
        is_sure = bool(scorer.place and scorer.deck.referee.leaves) and scorer.is_sure()
        if is_sure and not self._was_sure:
            self.note("sure")
        self._was_sure = is_sure
        question, noted = scorer.open_question(), self._question
        if question and question is not noted:
            self._question = question
            if not noted or not question.is_like(noted):
                place = {"player": question.who + 1, "frame": question.index + 1}
                self.note("question", dict(place, choices=question.frames))

    def _begin(self, after: int) -> None:
        """With the rack in play, as far as it has got."""
        self._is_on, self._events, self._collected = True, [], after
        self._question, self._owes_game = None, True
        self.note("begin")
        self.note_settings()
        self.note_rack()
        if self._scorer.place and self._evidence.stretches:
            stretch = self._evidence.stretches[-1]
            for at_ms, inputs in edges_of(bytes(stretch.edges), stretch.start_ms):
                self.note_edge(inputs, at_ms & TICKS_MAX)
            if leaves := self._scorer.deck.referee.leaves:
                self._scorer.report_verdict(leaves)
        self.step()

    def _is_heavy(self) -> bool:
        return sum(event.kind != "edge" for event in self._events) > _MOST_BESIDES_EDGES

    def _stop(self) -> None:
        self._is_on, self._events = False, []


def _has_game(event: Event) -> bool:
    return event.kind == "rack" and "file" in (event.value or ())


def _nameless(undone: Undone) -> Undone:
    lost = ("Player",) + tuple(undone.lost[1:]) if undone.step == JOINED else undone.lost
    return Undone(undone.depth, "a step", undone.step, lost)


def _nameless_at_start(game: Game, place: tuple[int, int], stretch: PackedStretch) -> bytes:
    """The file `game` as the rack in play began. The stretch's own copy has nothing to undo."""
    undone = [_nameless(each) for each in game.redoable() if each.step != REMATCH]
    if stretch.edges:
        shots = unpack_game(stretch.game).shots(*place)  # First, so that one copy is held, not two.
        game = unpack_game(pack_game(game))
        game.revise(place[0], place[1], shots)
    return sealed_game(without_names(pack_game(game)), undone)


def as_lines(game: Game, change: object, arguments: tuple) -> list[str] | None:
    """`change(game, *arguments)`, before it is called, as lines of the protocol with no names.

    None means that no line will do, so a replay must be given the changed game itself.
    """
    if change is turns.skip:
        words = ["skip"]
    elif change is turns.pass_frame:
        words = ["pass", arguments[0]]
    elif change is turns.drop:
        words = ["drop", arguments[0] + 1]
    elif change is turns.come_back:
        words = ["back", arguments[0] + 1]
    elif change is turns.join:
        words = ["join", "Player", len(game.players) + 1]
    elif change is options.set_option:
        words = ["option"] + list(arguments)
    elif change is corrections.take_one_off:
        words = ["oneless"]
    elif change is corrections.fix_frame:
        return [_fix_line(*arguments)]
    else:
        return None
    return [" ".join(map(str, words))]


def as_fixes(game: Game, turn: tuple[int, int] | None, frames: list[dict]) -> list[str] | None:
    """For frames that have changed in any other way. `turn` is as it was before."""
    lines = []
    for frame in frames:
        who, index, shots = frame["player"] - 1, frame["frame"] - 1, frame["after"]
        is_whole = frame["before"] and game.read(who, index).over
        if not shots or game.is_given(index) or not (is_whole or (who, index) == turn):
            return None
        # `fix` knows no pins. But once the game is over, there is no rack to resume from.
        if game.turn and leave_of(shots[-1]) is not None:
            return None
        lines.append(_fix_line(who, index, shots))
    return lines


def seating_of(game: Game) -> list[tuple]:
    """What decides turns and scores, besides the frames. `fix` changes none of it."""
    return [
        (player.strike_at, player.handicap, player.team, player.dropped, player.waits_for)
        for player in game.players
    ]


def _fix_line(who: int, index: int, shots: tuple[int, ...]) -> str:
    counts = ["F" if shot & FOUL else str(shot & COUNT) for shot in shots]
    return "fix %d %d %s" % (who + 1, index + 1, " ".join(counts))


def changed_frames(game: Game, cards: list[list[tuple[int, ...]]]) -> list[dict]:
    """`cards` is each player's frames as they were."""
    changed = []
    for who, (old_frames, player) in enumerate(zip(cards, game.players)):
        if old_frames == player.frames:
            continue
        for index in range(max(len(old_frames), len(player.frames))):
            before = old_frames[index] if index < len(old_frames) else ()
            after = game.shots(who, index)
            if before != after:
                changed.append(
                    {"player": who + 1, "frame": index + 1, "before": before, "after": after}
                )
    return changed
