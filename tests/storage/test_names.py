"""A name is a person."""
# ruff: noqa: RUF001 (the names are meant to be Greek and Cyrillic)

import pytest

from artwork.font import ASCII, LATIN, OTHER_SCRIPTS
from scorekeeper.games.names import key_of
from scorekeeper.storage.packing import VERSIONS, seal
from scorekeeper.storage.regulars import MAX_REGULARS
from shufflebowl.device.config import set_regulars
from support.stored import Pub


@pytest.fixture
def pub():
    return Pub()


def regulars(pub):
    return {each["name"]: each["handicap"] for each in pub.ask("regulars")["regulars"]}


def test_the_regulars_are_listed_by_the_alphabet_whatever_their_case(pub):
    pub.say("new shufflebowl zed, Ann Lee, bob, Ann, Anna, Cy")
    listed = pub.console.records().regulars_names()
    assert listed == ["Ann", "Ann Lee", "Anna", "bob", "Cy", "zed"]


def test_every_letter_of_the_display_has_one_key_in_both_cases():
    letters = [each for each in ASCII + LATIN + OTHER_SCRIPTS if each.isalpha()]
    for letter in letters:
        for other in (letter.upper(), letter.lower()):
            if len(other) == 1:
                assert key_of(letter) == key_of(other), letter
    assert len({key_of(each) for each in "aäáàbeéëzžźжзαβ"}) == 15


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Dea", "o\u2019dea"),
        ("Zoë", "ZOË"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Пётр", "ПЁТР"),
        ("Weiß", "WEISS"),
    ],
)
def test_a_regular_is_known_however_the_name_is_typed(table, one, other):
    table.new(one).say("option handicap 1 30").new(other)
    assert (table.player()["handicap"], regulars(table)) == (30, {one: 30})


def test_the_second_of_one_name_plays_as_a_guest(pub):
    pub.new("Ann").say("option handicap 1 30").new("Ann, ANN").say("option handicap 2 5")
    assert (pub.state()["guests"], pub.state()["scores"]) == ([2], [30, 5])
    pub.roll(*[1, 0, 9, 0] * 10).say("end")
    assert (pub.highs(), regulars(pub)) == ([("Ann", 10, False)], {"Ann": 30})
    assert pub.results() == {"Ann": [("shufflebowl", 1, 10, 10, 0, 0)]}


@pytest.mark.parametrize(
    ("lines", "seat"),
    [
        (["rename 1 Bob"], 1),
        (["rename 2 Bob"], 2),
        (["roll 10", "rename 2 Bob"], 2),
        (["roll 10", "join Bob"], 3),
        (["seat notap 9 : Bob"], 3),
        (["rematch", "rename 1 Bob"], 1),
    ],
)
def test_a_substitute_plays_on_their_own_handicap(pub, lines, seat):
    pub.new("Bob").say("option handicap 1 5").new("Ann, Player 2")
    pub.say("option handicap 1 30", "option handicap 2 40", *lines)
    assert (pub.player(seat)["handicap"], regulars(pub)) == (5, {"Ann": 30, "Bob": 5})


def test_a_new_name_does_not_inherit_another_persons_handicap(pub):
    pub.new("Ann").say("option handicap 1 30", "rename 1 Bob")
    assert "handicap" not in pub.player()
    pub.new("Ann").say("roll 3", "rename 1 Cy")
    assert regulars(pub) == {"Ann": 30, "Bob": 0, "Cy": 0}


def test_options_given_with_start_are_for_that_game_unless_remembered(pub):
    pub.new("Ann").say("option handicap 1 30", "start handicap 1 0, handicap 2 9: dice Ann, Bob")
    assert (pub.say("rematch").state()["scores"], regulars(pub)) == ([0, 9], {"Ann": 30, "Bob": 0})
    assert regulars(pub.say("start remember 1, handicap 1 7: dice Ann"))["Ann"] == 7


def full_list(pub, *spare):
    keepers = [(f"Keeper {number}", 10, 1) for number in range(MAX_REGULARS - len(spare))]
    set_regulars(pub.files, [(name, 10, 0) for name in spare] + keepers)


def test_only_a_name_with_no_options_and_under_three_games_gives_way(pub):
    full_list(pub, "Three", "Two", "Playing")
    for name in ["Three"] * 3 + ["Two"] * 2:
        pub.new(name, "dice").say("option frames 3").roll(*[1] * 6)
    pub.say("end").new("Playing, New")
    assert {"Three", "Two", "Playing", "New"} - set(regulars(pub)) == {"Two"}
    assert not pub.notices


def test_with_no_room_a_new_name_plays_as_a_guest_and_is_told(pub):
    full_list(pub)
    before = regulars(pub)
    pub.solo("Cy", 50)
    assert "Cy plays as a guest" in pub.notices
    assert (pub.power().state()["guests"], pub.highs(), regulars(pub)) == ([1], [], before)
    assert pub.say("remove keeper 3", "rematch").state()["guests"] == []


def test_merging_moves_everything_even_from_the_game_on_show(pub):
    pub.solo("Rob", 50).solo("Bob", 60).new("Rob").say("option handicap 1 7").solo("Rob", 70)
    pub.say("merge rob, Bob").power().say("end")
    assert (regulars(pub), {name for name, *_ in pub.highs()}) == ({"Bob": 7}, {"Bob"})
    assert pub.results() == {"Bob": [("shufflebowl", 3, 180, 70, 0, 0)]}
    assert "not a regular" in pub.refusal("merge Rob, Bob")
    assert "same regular" in pub.refusal("merge bob, BOB")


def test_a_person_whom_version_1_stored_twice_is_merged_whole(monkeypatch):
    rows = [
        ("O\u2019Dea", 10, 0, [("shufflebowl", 1, 90, 90, 1, 2)]),
        ("o'dea", 9, 30, [("dice", 1, 50, 50, 0, 0), ("shufflebowl", 2, 200, 120, 3, 4)]),
    ]
    with monkeypatch.context() as older:
        older.setitem(VERSIONS, "regulars", 1)
        stored = seal("regulars", [4, *rows])
    (person,) = Pub({"regulars": stored}).records().regulars()
    assert (person.notap, person.handicap, person.games) == (9, 30, 4)
    assert set(person.results) == {("shufflebowl", 3, 290, 120, 4, 6), ("dice", 1, 50, 50, 0, 0)}
