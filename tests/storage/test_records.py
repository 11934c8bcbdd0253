import pytest

from scorekeeper import Refused
from scorekeeper.games.names import is_placeholder
from scorekeeper.storage.folder import factory_reset
from scorekeeper.storage.regulars import MAX_REGULARS
from shufflebowl.device.config import set_regulars
from shufflebowl.virtual.micro.history import series_of
from support.stored import Pub

WORKED_GAME = (6, 3, 8, 0, 9, 1, 7, 2, 10, 7, 2, 10, 10, 5, 4, 10, 7, 3)


def every_record(pub):
    cards = [(game.serial, game.card(0).total) for game in pub.played()]
    return pub.highs(), pub.results(), cards, pub.records().counts().games


@pytest.mark.parametrize("ending", [[], ["end"], ["rematch"], ["new dice Ann", "end"]])
def test_a_finished_game_counts_once_whatever_follows(ending):
    pub = Pub().say("new shufflebowl Ann").roll(*WORKED_GAME).power().say(*ending).power()
    results = {"Ann": [("shufflebowl", 1, 144, 144, 4, 2)]}
    assert every_record(pub) == ([("Ann", 144, False)], results, [(1, 144)], 1)


def test_a_correction_after_the_last_shot_reaches_every_record_and_marks_the_score():
    pub = Pub().solo("Ann", 90).power().say("fix 1 1 2 0")
    expected = ([("Ann", 83, True)], {"Ann": [("shufflebowl", 1, 83, 83, 0, 0)]}, [(1, 83)], 1)
    assert every_record(pub) == expected
    assert every_record(pub.say("end")) == expected


def test_undoing_the_last_shot_takes_the_game_out_of_the_records():
    pub = Pub().solo("Ann", 90).say("undo")
    assert every_record(pub) == ([], {"Ann": []}, [], 0)
    assert pub.roll(1, 5).say("end").highs() == [("Ann", 96, False)]


def test_a_game_that_was_just_replaced_is_in_the_records_before_the_save():
    pub = Pub().solo("Ann", 50)
    pub.console.start(None)
    assert pub.highs() == [("Ann", 50, False)]


def test_abandoned_games_and_players_who_dropped_out_keep_no_result():
    pub = Pub().say("new shufflebowl Ann").roll(10).say("new shufflebowl Ann", "drop 1")
    pub.say("new shufflebowl Ann, Bob", "drop 2").roll(*[4] * 20).say("end")
    results = {"Ann": [("shufflebowl", 1, 80, 80, 0, 0)], "Bob": []}
    assert every_record(pub) == ([("Ann", 80, False)], results, [(1, 80)], 1)


def test_the_ten_best_of_each_game_are_kept_and_a_tie_goes_below():
    pub = Pub().solo("Dot", 5, "dice").solo("First", 70)
    for total in (70, *range(10, 22)):
        pub.solo("Later", total)
    assert [each[1] for each in pub.highs()] == [70, 70, *range(21, 13, -1)]
    assert pub.highs()[0][0] == "First"
    assert pub.highs("dice") == [("Dot", 5, False)]


def test_no_tap_and_short_games_have_their_own_tables_and_handicap_is_in_none():
    pub = Pub().say("new shufflebowl Ann, Bob", "option notap 1 9", "option handicap 2 50")
    pub.roll(*[9, 4, 4] * 9, 9, 9, 9, 4, 4).say("new shufflebowl Cy", "option frames 3")
    pub.roll(*[10] * 5).say("end")
    assert pub.highs() == [("Bob", 80, False)]
    assert pub.highs(notap=9) == [("Ann", 300, False)]
    assert pub.highs(frames=3) == [("Cy", 90, False)]
    assert pub.results() == {"Ann": [], "Bob": [("shufflebowl", 1, 80, 80, 0, 0)], "Cy": []}


def test_a_guest_keeps_no_record_unless_they_give_a_name():
    pub = Pub().solo("Player 1", 40).say("new shufflebowl Player 1", "option handicap 1 9")
    assert pub.say("new shufflebowl Player 1").game.players[0].handicap == 0
    pub.solo("Player 1", 60).say("rename 1 Ann", "end")
    assert pub.results() == {"Ann": [("shufflebowl", 1, 60, 60, 0, 0)]}
    assert pub.highs() == [("Ann", 60, False)]
    assert is_placeholder("player 10")
    assert not is_placeholder("Player One") and not is_placeholder("Player")


def options_of(pub):
    return [(each.strike_at, each.handicap) for each in pub.game.players]


def test_a_regulars_options_are_remembered_until_they_are_changed():
    pub = Pub().say("new shufflebowl Ann", "option notap 1 9", "option handicap 1 30").power()
    assert options_of(pub.say("new shufflebowl Bob, ANN")) == [(10, 0), (9, 30)]
    assert options_of(pub.say("new shufflebowl Bob", "roll 3", "join Ann").power())[1] == (9, 30)
    pub.say("new shufflebowl Player 1", "rename 1 Ann", "new shufflebowl Ann")
    assert options_of(pub) == [(9, 30)]
    pub.say("option notap 1 10", "option handicap 1 0", "new shufflebowl Ann")
    assert options_of(pub) == [(10, 0)]


def test_passers_by_do_not_push_out_someone_who_plays():
    pub = Pub().solo("Ann", 50)
    for number in range(2 * MAX_REGULARS):
        pub.say(f"new shufflebowl Visitor {number}")
    assert len(pub.results()) == MAX_REGULARS
    assert {"Ann", f"Visitor {2 * MAX_REGULARS - 1}"} <= set(pub.results())


def test_the_landlord_replaces_the_list_of_regulars():
    pub = Pub().solo("Ann", 50).solo("Bob", 60)
    set_regulars(pub.files, [("ann", 9, 12), ("Cy", 10, 0)])
    assert options_of(pub.say("new shufflebowl Ann")) == [(9, 12)]
    assert pub.results() == {"ann": [("shufflebowl", 1, 50, 50, 0, 0)], "Cy": []}


@pytest.mark.parametrize(
    ("people", "reason"),
    [
        ([("Ann", 7, 0)], "no-tap"),
        ([("Ann", 9, 301)], "handicap"),
        ([("Ann", 9, 0), ("ANN", 9, 0)], "twice"),
        ([("Player 2", 9, 0)], "guest"),
        ([("A,B", 9, 0)], "comma"),
        ([(f"N{number}", 10, 0) for number in range(MAX_REGULARS + 1)], "room"),
    ],
)
def test_a_wrong_list_of_regulars_writes_nothing(people, reason):
    pub = Pub().solo("Bob", 60)
    before = dict(pub.files.contents)
    with pytest.raises(Refused, match=reason):
        set_regulars(pub.files, people)
    assert pub.files.contents == before


def test_every_game_that_the_ring_holds_is_given_and_its_space_is_bounded():
    pub, sizes = Pub(), []
    oldest_at = {230: 1, 501: 1, 502: 51, 560: 101}  # The latest game is not in the ring yet.
    for serial in range(1, 561):
        pub.say("new shufflebowl Ann", "option frames 3").roll(10, 10, serial % 10, 0)
        sizes.append(sum(map(len, pub.files.contents.values())))
        if serial in oldest_at:
            games = pub.played()
            assert [game.serial for game in games] == list(range(oldest_at[serial], serial + 1))
            assert all(game.card(0).rolls[2] == game.serial % 10 for game in games)
    assert max(sizes[510:]) < max(sizes[:510]) * 1.02


def test_past_games_keep_their_options_splits_and_series():
    pub = Pub().solo("Cy", 9).say("new tenpin Ann, Bob", "option frames 3", "option series 3")
    pub.say("option teams 2", "option handicap 2 7")
    for _ in range(4):
        pub.say(*["dice 2 2 2", "dice 1 1 1"] * 6, "rematch", "throw", "rematch")
    games = pub.played()
    assert series_of(games) == {2: 2, 3: 2, 4: 2, 5: 5}
    assert games[3].score(1, whole_series=True) == 3 * (15 + 7)
    assert [each.team for each in games[3].players] == [1, 2]
    pub.say("new gutterball13 Ann", "option frames 3", *["dice 1 3 4 4", "miss"] * 3)
    splits = pub.game.card(0).splits
    assert splits and pub.say("end").played()[-1].card(0).splits == splits


def test_cleared_high_scores_stay_cleared_but_a_game_in_play_still_counts():
    pub = Pub().solo("Ann", 50).solo("Bob", 60)
    pub.records().clear_high_scores()
    assert pub.power().highs() == pub.say("new shufflebowl Cy").highs() == []
    pub.roll(*[1] * 19).records().clear_high_scores()
    assert pub.roll(1).highs() == [("Cy", 20, False)]
    assert len(pub.played()) == 3


def test_counts_of_games_corrections_and_resets():
    pub = Pub().solo("Ann", 50).say("fix 1 1 2 2", "undo").power().power()
    assert pub.records().counts() == (1, 2, 2)


def test_a_factory_reset_leaves_a_new_board_and_the_crash_log():
    pub = Pub({"crash.log": b"old"}).say("set beam on").solo("Ann", 50).solo("Bob", 60)
    factory_reset(pub.files)
    assert pub.power().files.contents == {**Pub().files.contents, "crash.log": b"old"}
    assert not pub.notices
