"""A close call, put to the players in plain words."""

from collections import OrderedDict

from scorekeeper.games.game import Game
from scorekeeper.scoring.shot import COUNT, miss_at

_ORDINALS = ("first", "second", "third")
_NO_SHOT, _NO_PINS = "No shot", "No pins"
_MOST_GUESSES = 4


class Question:
    """Ways to fill one frame. The first is the likeliest, and is what the card shows."""

    def __init__(self, game: Game, who: int, index: int, frames: list[tuple[int, ...]]) -> None:
        """It is about the first shot on which the two likeliest of `frames` differ."""
        self.who, self.index, self._player = who, index, game.players[who]
        worded = [self._in_words(game, shots) + [_NO_SHOT] for shots in frames]
        shot = 0
        while worded[0][shot] == worded[1][shot] != _NO_SHOT:
            shot += 1
        self._ordinal = _ORDINALS[shot] if shot < len(_ORDINALS) else "last"
        offers, earlier = OrderedDict(), frames[0][:shot]
        for words, shots in list(zip(worded, frames))[:_MOST_GUESSES]:
            if words[:shot] == worded[0][:shot]:
                offers.setdefault(words[shot], shots)
        if len(offers) > 1 and earlier == frames[0]:  # If there was a shot, it may have missed.
            offers[_NO_PINS] = earlier + (miss_at(game.read(who, index, earlier).standing),)
        elif len(offers) > 1:
            offers.setdefault(_NO_SHOT, earlier)
        self.choices: list[str] = list(offers)
        self.frames: list[tuple[int, ...]] = list(offers.values())

    @property
    def text(self) -> str:
        return "What was %s's %s shot?" % (self._player.name, self._ordinal)

    def is_like(self, other: "Question") -> bool:
        mine = self._player, self.index, self.frames
        return mine == (other._player, other.index, other.frames)

    def outcomes(self, game: Game) -> list[list[int]]:
        """For each choice, what the player's rolls would become."""
        who, index = self.who, self.index
        earlier = [roll for each in range(index) for roll in game.read(who, each).rolls]
        outcomes = []
        for shots in self.frames:
            frame = game.read(who, index, shots)
            given_strike = [10] if frame.over and game.is_given(index + 1) else []
            outcomes.append(earlier + frame.rolls + given_strike)
        return outcomes

    def _in_words(self, game: Game, shots: tuple[int, ...]) -> list[str]:
        """By the pins that fell, since a game may score a miss as a strike."""
        names = {"X": "Strike", "/": "Spare", "1": "1 pin"}
        marks = game.read(self.who, self.index, shots).marks
        return [
            names.get(mark, mark + " pins") if shot & COUNT else _NO_PINS
            for shot, mark in zip(shots, marks)
        ]
