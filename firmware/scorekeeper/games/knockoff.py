"""Knock-off: ordinary table shuffleboard, kept by hand for two sides.

A round is a frame on both cards, and holds one number: that side's points.
"""

from scorekeeper import Refused
from scorekeeper.games.player import Player
from scorekeeper.games.rules import TALLY, Rules
from scorekeeper.scoring.card import BaseCard
from scorekeeper.scoring.frame import Frame

MOST_POINTS = 20  # Four weights, at a house that gives five for a hanger on the corner.


class Round(Frame):
    def __init__(self, shots: tuple[int, ...]) -> None:
        if len(shots) > 1 or sum(shots) > MOST_POINTS:
            raise Refused("a round scores one number, from 0 to %d" % MOST_POINTS)
        super().__init__((), False)
        self.rolls = list(shots)
        self.marks = "".join([str(points) if points else "-" for points in shots])
        self.over = bool(shots)
        self.standing = None


class KnockOff(Rules):
    help = ("Ordinary shuffleboard, with the pins away.", "Give each round's points to one side.")
    played_with = TALLY
    options = ("target",)
    fewest_players = most_players = 2
    frame_count = 0
    most_shots = 1
    target = 15
    keeps_records = False

    def read(self, shots: tuple[int, ...], is_last: bool, strike_at: int) -> Frame:
        return Round(shots)

    def card(self, player: Player, frame_count: int, target: int) -> BaseCard:
        worth = [sum(shots) for shots in player.frames]
        total = sum(worth)
        has_won = total >= target
        best = total if has_won else target - 1 + MOST_POINTS
        rounds: dict = {shots: Round(shots) for shots in set(player.frames)}  # Most are alike.
        return BaseCard([rounds[shots] for shots in player.frames], worth, total, best, has_won)

    def next_turn(
        self, players: list[Player], frame_count: int, target: int
    ) -> tuple[int, int] | None:
        """The side that shoots first. The other has the last weight: the hammer."""
        one, two = [[sum(shots) for shots in player.frames] for player in players]
        if max(sum(one), sum(two)) >= target:
            return None
        first = 0
        for points_one, points_two in zip(one, two):
            if points_one:
                first = 0
            elif points_two:
                first = 1
            else:
                first = 1 - first
        return first, min(len(one), len(two))


RULES = KnockOff
