"""What a person says wins, is never counted twice, and leaves the referee in step."""

import pytest

from support.close_call import close_pause_ms, lone_pin_goes


def in_step(table, player=1):
    """Whether, once the pins are set up, the next frame is scored as it is played."""
    before = table.set_up().rolls(player)
    return table.leave(2, 4, 7).shoot(2, 4).set_up().rolls(player) == [*before, 7, 2]


def test_two_misses_are_two_shots(table):
    assert table.new().say("miss", "miss", "miss").leave().marks() == "-- -/"


@pytest.mark.parametrize("pins_set", [0, 1, 4, 8])
def test_miss_pressed_during_the_setting_up_counts_once(table, pins_set):
    table.new().leave(9, 10).wait(9000).close(*range(1, pins_set + 1)).wait(900).say("miss")
    assert table.set_up().marks() == "8-"
    assert in_step(table)


def test_miss_pressed_after_the_pins_were_lifted_is_no_spare(table):
    table.new().leave(10).wait(12_000).open(10).wait(1500).say("miss")
    assert table.set_up().marks() == "9-"


def test_standing_reopens_a_frame_and_the_respot_is_not_counted_again(table):
    table.new().leave().say("standing 6", "standing 6")
    assert (table.marks(), table.state()["standing"]) == ("9", [6])
    assert table.wait(1000).close(6).wait(3000).marks() == "9"
    assert table.shoot(6).marks() == "9/"
    assert in_step(table)


def test_a_second_slid_pin_may_come_back_after_one_was_named(table):
    table.new().leave(7).say("standing 6").close(6, 5).wait(3000)
    assert table.marks() == "7"


@pytest.mark.parametrize("set_up_first", [False, True])
def test_a_pin_that_slid_on_the_last_shot(table, set_up_first):
    table.new().leave(6, 10).leave()
    if set_up_first:
        table.set_up()
    assert "before the latest shot" in table.refusal("standing 1")
    assert table.say("standing 6").marks() == "81"
    assert in_step(table)


def test_fell_holds_while_the_switch_stays_closed_and_when_it_opens(table):
    table.new().leave(6, 7, 10).say("fell 6").wait(3000)
    assert table.open(6).wait(3000).marks() == "8"
    assert table.shoot(10).marks() == "81"
    assert in_step(table)


def test_standing_reopens_the_game(table):
    table.new().roll(*[0] * 18).leave(6, 10).shoot(6)
    assert table.status() == "over"
    assert table.say("fell 10").status() == "rack"
    assert table.set_up().leave().marks().endswith("8/X")


@pytest.mark.parametrize("after_ms", [100, 3000])
def test_a_foul_on_the_first_shot_has_the_pins_set_up_again(table, after_ms):
    table.new().shoot(1, 2, 3, rest_ms=after_ms).say("foul").wait(3000)
    assert table.status() == "rack"
    assert table.set_up().leave().marks() == "F/"
    assert in_step(table)


def test_an_undone_first_shot_waits_for_the_rack(table):
    table.new().leave(7, 10).say("undo").wait(3000)
    assert (table.marks(), table.status()) == ("", "rack")
    assert in_step(table)


def test_an_undone_second_shot_can_be_played_again(table):
    table.new().leave(4, 7, 8).shoot(4, 7).say("undo").close(4, 7).wait(3000)
    assert table.marks() == "7"
    assert table.leave().marks() == "7/"


@pytest.mark.parametrize("gap_ms", [40, 400, 2000])
def test_the_leave_can_be_restored_from_a_full_rack(table, gap_ms):
    table.new().leave(7, 8).leave().set_up().say("undo").wait(3000)
    assert table.open(1, 2, 3, 4, 5, 6, 9, 10, gap_ms=gap_ms).wait(3000).marks() == "8"
    assert table.shoot(7).marks() == "81"


@pytest.mark.parametrize("leave", [(), (7, 8), (3, 6)])
def test_playing_on_at_a_full_rack_closes_the_frame_before(table, leave):
    table.new("Ann, Bob").leave(7).leave().set_up().say("undo").leave(*leave)
    assert (table.marks(1), table.rolls(2)) == ("9-", [10 - len(leave)])


def test_playing_on_at_a_full_rack_after_a_typed_count_closes_its_frame(table):
    table.say("set beam on").new("Ann, Bob").roll(7).leave(10, beam=True)
    assert (table.marks(1), table.rolls(2)) == ("7-", [9])


def test_a_typed_count_needs_no_switch_to_move(table):
    table.new().roll(7, 2, 10, 3).wait(20_000)
    assert (table.marks(), table.status(), table.state()["standing"]) == ("72 X 3", "ready", None)
    assert table.shoot(1, 2).marks() == "72 X 32"
    assert in_step(table)


def test_a_count_typed_while_the_rack_is_being_set_up(table):
    table.new().leave().close(1, 2, 3).roll(6).set_up().wait(3000)
    assert table.marks() == "X 6"


def test_fixing_the_frame_in_play(table):
    table.new().leave(7, 10).say("fix 1 1 7").close(6).wait(3000)
    assert table.marks() == "7"
    assert table.shoot(6, 10).marks() == "72"
    assert in_step(table)


def test_a_fix_elsewhere_keeps_hindsight_and_a_revision_is_no_undo_step(table):
    table.new().roll(3, 4).leave(7, 10).say("fix 1 1 3 5").close(6).wait(3000)
    assert table.marks() == "35 7"
    assert table.say("undo").marks() == "34 7"
    assert table.say("undo").marks() == "34"


@pytest.mark.parametrize("gap_ms", [60, 300, 900, 2500])
@pytest.mark.parametrize("leave", [range(1, 11), (3, 6, 9, 10)])
def test_pins_taken_away_cost_one_undo_at_most(table, gap_ms, leave):
    before = table.new().leave(*leave).rolls()
    table.wait(8000).open(*leave, gap_ms=gap_ms).wait(60_000)
    is_undone = table.rolls() != before
    if is_undone:
        table.say("undo")
    if table.close(*leave).wait(3000).rolls() != before and not is_undone:
        table.say("undo")  # Setting them up made it look like a shot after all.
    assert table.rolls() == before
    assert table.leave().rolls() == [*before, len(leave)]


def close_call(table):
    return lone_pin_goes(table.new("Ann, Bob"), close_pause_ms())


def test_a_close_call_is_asked_and_answered(table):
    question = close_call(table).state()["question"]
    assert question["player"] == 1
    assert sorted(zip(question["choices"], question["outcomes"], strict=True)) == [
        ("No pins", [9, 0]),
        ("No shot", [9]),
        ("Spare", [9, 1]),
    ]
    assert table.rolls() == question["outcomes"][0]
    assert "choices 1 to 3" in table.refusal("answer 4")
    assert table.say("answer 2").rolls() == question["outcomes"][1]
    assert "no question" in table.refusal("answer 1")
    assert in_step(table, 2)


def test_an_unanswered_question_outlives_a_hand_but_not_the_next_shot(table):
    guess = close_call(table).rolls()
    assert table.open(3).wait(1500).close(3).wait(3000).state()["question"]
    assert table.leave(7).state()["question"] is None
    assert (table.rolls(1), table.rolls(2)) == (guess, [9])


def test_miss_pressed_as_a_hand_moves_a_pin_is_not_that_pin_falling(table):
    table.new().leave(4, 7, 8).wait(9000).open(7).wait(400).say("miss").wait(1000).close(7)
    assert table.wait(3000).marks() == "7-"


def test_still_standing_outlasts_a_pin_that_topples_late(table):
    table.new().shoot(1, 2, 4, rest_ms=400).say("standing 4").wait(300).open(7).wait(3000)
    assert table.marks() == "3"


def test_a_foul_called_as_the_weight_crosses_the_beam_is_that_shot(table):
    table.say("set beam on").new().wait(6000).cross().wait(300).say("foul").wait(3000)
    assert table.marks() == "F"


def test_a_count_typed_as_the_weight_crosses_the_beam_follows_that_miss(table):
    table.say("set beam on").new().wait(6000).cross().wait(300).roll(4).wait(3000)
    assert table.marks() == "-4"


def test_with_every_pin_gone_the_second_shot_waits_for_its_leave(table):
    table.new().leave(7, 10).leave().say("undo").wait(3000)
    assert (table.marks(), table.status()) == ("8", "rack")
    assert table.close(7, 10).wait(3000).status() == "ready"


def test_a_deck_made_to_agree_with_a_typed_count_is_not_a_shot(table):
    table.new().roll(3).wait(3000).open(1, 2, 3, gap_ms=500).wait(3000)
    assert table.marks() == "3"
    assert table.shoot(4, 7).marks() == "32"


def test_a_pin_set_up_after_the_fill_ball_did_not_slide(table):
    table.new().roll(*[0] * 18, 10, 10).leave().close(5).wait(9000)
    assert table.marks().endswith("XXX")


@pytest.mark.parametrize("line", ["rename 9 X", "roll 10", "drop 5", "fix 1 7 3", "join "])
def test_a_refused_line_changes_nothing_even_while_a_pin_wobbles(table, line):
    table.new().leave(7, 10).say("roll 1").set_up().wait(5000).shoot(1, 2)
    table.wait(4000).open(7).wait(100).refusal(line)
    assert table.wait(50).close(7).wait(15_000).marks() == "81 2"


def test_nor_does_a_line_about_something_else_make_a_wobble_a_shot(table):
    table.new().wait(5000).open(1).wait(100).say("rename 1 Bo").wait(50).close(1)
    assert table.wait(15_000).rolls() == []


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.parametrize("miss_after_ms", [3000, 12_000])
def test_a_slid_pin_put_back_is_not_undone_by_the_next_miss(table, power_cut, miss_after_ms):
    table.new().leave(7, 10)
    if power_cut:
        table.say("power").wait(4000)
    assert table.close(6).wait(miss_after_ms).say("miss").wait(3000).marks() == "7-"


def test_a_pin_taken_away_for_a_while_spoils_nothing(table):
    table.say("set beam on").new().leave(4, 7, 10, beam=True).wait(3000)
    table.open(4, 10, gap_ms=1200).wait(900).close(2).wait(2000).open(2).wait(14_000).close(10, 4)
    assert (table.wait(3000).marks(), table.shoot(4, 7, beam=True).marks()) == ("7", "72")
