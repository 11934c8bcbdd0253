"""A question's choices: the referee's guesses, and the plain answers that it may lack."""

import pytest

from scorekeeper.console.question import Question
from scorekeeper.games.game import Game


@pytest.mark.parametrize(
    ("guesses", "offered"),
    [
        ([(4, 4), (4, 6)], {"4 pins": [4, 4], "Spare": [4, 6], "No shot": [4]}),
        ([(4, 0), (4,)], {"No pins": [4, 0], "No shot": [4]}),
        ([(), (3, 0)], {"No shot": [], "3 pins": [3, 0], "No pins": [0]}),
        ([(), (0, 0)], {"No shot": [], "No pins": [0]}),
    ],
)
def test_no_shot_is_always_offered_and_a_doubtful_shot_may_be_one_miss(guesses, offered):
    game = Game("shufflebowl", ["Ann"])
    question = Question(game, 0, 0, guesses)
    assert list(zip(question.choices, question.outcomes(game), strict=True)) == [*offered.items()]
