"""A game: who played which shots in which frame. Turns, cards and winners are derived."""

from collections import namedtuple

from scorekeeper import Refused, const
from scorekeeper.games.catalogue import rules_for
from scorekeeper.games.names import is_placeholder, key_of
from scorekeeper.games.player import Player
from scorekeeper.games.rules import TALLY
from scorekeeper.scoring.card import BaseCard
from scorekeeper.scoring.frame import Frame

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

UNDO_STEPS = 32
TEAMS = (1, 2)
TEAM_NAMES: tuple[str, str] = ("Team 1", "Team 2")

_GIVEN_FRAMES = const((2, 5, 8))  # Under 3-6-9.
_STRIKE = const((10,))

# Points that a team has and none of its players: in each game, such as an absentee's score, and in
# the series, such as those of a match's games before it was interrupted.
HeadStart = namedtuple("HeadStart", ("team", "each_game", "brought_forward"))
# What a player's team scores in each game that they miss, unless a latecomer plays instead.
Blind = namedtuple("Blind", ("team", "seat", "points"))


# A game's history has one step for each thing that Undo takes back. A shot is one small number,
# from `shot_step`. A correction is a tuple of snapshots, in the order in which they are put back.
# Each is a frame and its player's standing, as they were.
Snapshot = namedtuple(
    "Snapshot", ("who", "frame", "shots", "corrected", "waits_for", "dropped", "leaving")
)

# A step that was undone: the history's length after that, the step in words, the step, and what
# went with it. That is `Snapshot`s, a `Newcomer` for JOINED, or a packed game for REMATCH.
Undone = namedtuple("Undone", ("depth", "text", "step", "lost"))
Newcomer = namedtuple("Newcomer", ("name", "strike_at", "handicap", "team"))

JOINED = "joined"  # The step for a newcomer.
DICE_ON_THE_TABLE = ()  # For dice that are not yet scored.
REMATCH = "the rematch"  # Undone like a step, but no history holds it.

_FRAMES_A_PLAYER = const(16)


class Game:
    """Players and frames count from 0 here. A place is `(player, frame)`."""

    def __init__(self, kind: str, names: list[str]) -> None:
        self.rules = rules = rules_for(kind)
        fewest, most = rules.fewest_players, rules.most_players
        if not fewest <= len(names) <= most:
            allowed = str(most) if fewest == most else "%d to %d" % (fewest, most)
            raise Refused("%s takes %s names, with commas between" % (rules.title, allowed))
        self.kind = kind
        self.players = [Player(name, who + 1) for who, name in enumerate(names)]
        self.frame_count = rules.frame_count
        self.target = rules.target
        self.threesixnine = False
        self.series_length = 1
        self.team_names = list(TEAM_NAMES)
        self.head_starts: list[HeadStart] = []
        self.blinds: list[Blind] = []
        self.leavers: list[Player] = []  # Those who played earlier in this series, but not now.
        self.ticket = ""  # What the pub's computer started it for. It means nothing here.
        # The store gives these. The serial orders games, as a board has no calendar, and the id
        # tells this game from one with the same serial on another console.
        self.serial = 0
        self.id = 0
        self.ending = 0  # A checksum of the cards when it first had a result. It never changes.
        self.struck = False  # Out of the records.
        self.is_rematch = False
        self.dice: list[int] = []  # A dice game's own state: see dice_play.py.
        self.history: list = []  # Oldest first.
        self.undone: list[Undone] = []  # See corrections.py.
        self.turn: tuple[int, int] | None = (0, 0)  # None once the game is over.

    def shots(self, who: int, index: int) -> tuple[int, ...]:
        frames = self.players[who].frames if who < len(self.players) else ()
        return frames[index] if index < len(frames) else ()

    def read(self, who: int, index: int, shots: tuple[int, ...] | None = None) -> Frame:
        """Apply the rules to a frame as it is, or as it would be with `shots`."""
        if shots is None:
            shots = self.shots(who, index)
        return self.rules.read(shots, index == self.frame_count - 1, self.players[who].strike_at)

    def card(self, who: int) -> BaseCard:
        player = self.players[who]
        if player.cached_card is None:
            player.cached_card = self.rules.card(player, self.frame_count, self.target)
        return player.cached_card

    def is_given(self, index: int) -> bool:
        """Whether this frame is a strike that nobody plays."""
        return self.threesixnine and index in _GIVEN_FRAMES

    def last_played(self, who: int) -> int:
        """The last frame in which this player has shot, or -1."""
        index = len(self.players[who].frames) - 1
        return index - 1 if self.is_given(index) else index

    def guests(self) -> list[int]:
        """Those who keep no records. Of two players with one name, the second is a guest."""
        guests, keys = [], []
        for who, player in enumerate(self.players):
            key = key_of(player.name)
            is_named = not is_placeholder(player.name) and not player.unlisted
            if key in keys or not is_named or not self.rules.keeps_records:
                guests.append(who)
            keys.append(key)
        return guests

    def has_result(self) -> bool:
        """It is over, and not merely because everybody dropped out."""
        seats = range(len(self.players))
        return not self.turn and any(self.card(who).finished for who in seats)

    def next_place(self) -> tuple[int, int]:
        if self.turn is None:
            raise Refused("the game is over; start a new one")
        return self.turn

    def latest_place(self) -> tuple[int, int] | None:
        """The frame that holds the latest shot."""
        for place in self.recent_places():
            return place
        index, who = max((self.last_played(who), who) for who in range(len(self.players)))
        return (who, index) if index >= 0 else None

    def recent_places(self) -> "Iterator[tuple[int, int]]":
        """The frame of each shot that the history remembers, the latest first."""
        for step in reversed(self.history):
            if isinstance(step, int):
                if self.shots(*place_of(step)):
                    yield place_of(step)
            elif step and step != JOINED:
                # A correction counts if it played on in a frame that was unfinished.
                before = step[0]
                who, index = before.who, before.frame
                has_grown = len(self.shots(who, index)) > len(before.shots)
                if has_grown and not self.read(who, index, before.shots).over:
                    yield who, index

    def number_in_series(self) -> int:
        """Counted from 1."""
        return len(self.players[0].earlier) + 1 if self.series_length > 1 else 1

    def has_games_to_come(self) -> bool:
        return self.number_in_series() < self.series_length

    def score(self, who: int, whole_series: bool = False) -> int:
        """With handicap."""
        player = self.players[who]
        score = self._with_handicap(self.card(who).total, player.handicap_due)
        if whole_series and self.series_length > 1:
            score += sum([self._with_handicap(past.pins, past.handicap) for past in player.earlier])
        return score

    def team_score(self, team: int, whole_series: bool = False) -> int:
        """An earlier game counts for the team that its player was in then."""
        score = sum([self.score(who) for who, each in enumerate(self.players) if each.team == team])
        if whole_series and self.series_length > 1:
            for player in self.players + self.leavers:
                for past in player.earlier:
                    if past.team == team:
                        score += self._with_handicap(past.pins, past.handicap)
        for given in self.head_starts:
            if given.team == team:
                score += given.each_game * (self.number_in_series() if whole_series else 1)
                score += given.brought_forward if whole_series and self.series_length > 1 else 0
        if self.blinds:
            this_game = len(self.players[0].earlier)
            for index in range(0 if whole_series else this_game, this_game + 1):
                score += self._blind_points(team, index)
        return score

    def winners(self, whole_series: bool = False) -> list[int]:
        """Who leads with handicap; in a team game, all of the leading team who are still in."""
        scores = {}
        for who, player in enumerate(self.players):
            if player.team and not player.dropped:
                scores[who] = self.team_score(player.team, whole_series)
            elif self.may_win(who, whole_series):
                scores[who] = self.score(who, whole_series)
        if not scores:
            return []
        best = min(scores.values()) if self.rules.lowest_wins else max(scores.values())
        return sorted([who for who in scores if scores[who] == best])

    def may_win(self, who: int, whole_series: bool = False) -> bool:
        """Where the lowest wins, a game that was missed would be an advantage."""
        player = self.players[who]
        gains_by_absence = whole_series and self.rules.lowest_wins and 0 in player.earlier_totals
        return not player.dropped and not gains_by_absence

    def require_player(self, who: int) -> None:
        if not 0 <= who < len(self.players):
            raise Refused("there is no player %d; this game has %d" % (who + 1, len(self.players)))

    def require_shots(self) -> None:
        """For the commands that mean nothing in a game of rounds."""
        if self.rules.played_with == TALLY:
            raise Refused("%s is kept in rounds; give a round's points" % self.rules.title)

    def play(self, shot: int) -> None:
        self.require_shots()
        who, index = self.next_place()
        self.revise(who, index, self.shots(who, index) + (shot,))

    def revise(self, who: int, index: int, shots: tuple[int, ...]) -> None:
        """Rewrite a frame as what was played. Each shot is one undo step; the rewriting is none."""
        added = len(shots) - len(self.shots(who, index))
        self.put(who, index, shots)
        step = shot_step(who, index)
        for _ in range(added):
            self.remember(step)
        for at in range(len(self.history) - 1, -1, -1):
            if added < 0 and self.history[at] == step:
                del self.history[at]
                added += 1

    def correct(self, who: int, index: int, shots: tuple[int, ...]) -> None:
        """Rewrite a frame on a person's word: one undo step, and the frame is marked."""
        before = self.snapshot(who, index)
        if shots != before.shots:
            self.put(who, index, shots)
            self.players[who].mark_corrected(index)
            self.remember((before,))

    def undo(self) -> None:
        step = self.history.pop()
        if isinstance(step, int):
            who, index = place_of(step)
            self.put(who, index, self.shots(who, index)[:-1])
        elif step == JOINED:
            self.keep_earlier_games(self.players.pop())
        else:
            self.restore(step)
        self.find_turn()

    def redoable(self) -> list[Undone]:
        """The undone steps that can still be brought back.

        A later shot or change makes the history longer, and so ends the offer. A pin that a hand
        knocks over and stands up again leaves it open.
        """
        is_current = self.undone and self.undone[-1].depth == len(self.history)
        return self.undone if is_current else []

    def snapshot(self, who: int, index: int) -> Snapshot:
        player, shots = self.players[who], self.shots(who, index)
        return Snapshot(
            who, index, shots, player.corrected, player.waits_for, player.dropped, player.leaving
        )

    def restore(self, snapshots: "tuple[Snapshot, ...] | list[Snapshot]") -> None:
        for before in snapshots:
            player = self.players[before.who]
            player.corrected = before.corrected
            player.waits_for = before.waits_for
            player.dropped, player.leaving = before.dropped, before.leaving
            self.put(before.who, before.frame, before.shots)

    def remember(self, step: int | tuple | str) -> None:
        self.history.append(step)
        if len(self.history) > UNDO_STEPS:
            del self.history[0]
            self.undone = []

    def keep_earlier_games(self, leaver: Player) -> None:
        """This person has left their seat, but their games of this series still count."""
        has_points = any(past.pins or past.handicap for past in leaver.earlier)
        if has_points or (self.ticket and leaver.seat):
            kept = Player(leaver.name, leaver.seat)
            kept.earlier = leaver.earlier
            kept.is_arriving = False
            self.leavers.append(kept)

    def put(self, who: int, index: int, shots: tuple[int, ...]) -> None:
        """Store a frame, if it is possible. No shots removes it, which suits a last frame only."""
        over = self.read(who, index, shots).over
        player = self.players[who]
        frames = player.frames
        if self.is_given(len(frames) - 1):
            frames.pop()  # It stands only after a finished frame, and that may be changing.
        self._give_strike(who, before_frame=index)
        frames[index : index + 1] = [shots] if shots else []
        self._give_strike(who, before_frame=self.frame_count)
        player.cached_card = None
        if over or not shots or self.turn != (who, index):
            self.find_turn()

    def find_turn(self) -> None:
        self.turn = self.rules.next_turn(self.players, self.frame_count, self.target)

    def _blind_points(self, team: int, index: int) -> int:
        """In this game of the series, from 0."""
        present, latecomers = [], 0
        for player in self.players + self.leavers:
            if index < len(player.earlier):
                past = player.earlier[index]
                came, side = past.pins or past.handicap, past.team
            else:
                came, side = player.team and (player.frames or not player.dropped), player.team
            if came:
                present.append(player.seat)
                latecomers += not player.seat and side == team
        absent = [each for each in self.blinds if each.team == team and each.seat not in present]
        return sum([each.points for each in absent[latecomers:]])

    def _give_strike(self, who: int, before_frame: int) -> None:
        frames = self.players[who].frames
        index = len(frames)
        if index < before_frame and self.is_given(index) and self.read(who, index - 1).over:
            frames.append(_STRIKE)

    def _with_handicap(self, pins: int, handicap: int) -> int:
        return pins - handicap if self.rules.lowest_wins else pins + handicap


def shot_step(who: int, index: int) -> int:
    return who * _FRAMES_A_PLAYER + index


def place_of(step: int) -> tuple[int, int]:
    return divmod(step, _FRAMES_A_PLAYER)
