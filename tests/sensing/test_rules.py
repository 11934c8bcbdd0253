"""What counts and what does not, from switch edges."""

import pytest

from shufflebowl.notation.worked_game import worked_game

ALL = list(range(1, 11))


def test_the_worked_game(table):
    for line in worked_game().lines:
        at_ms, text = line.split(" ", 1)
        table.lines.append(f"{table.now_ms + int(at_ms)} {text}")
    table.wait(worked_game().now_ms)
    assert (table.marks(), table.player()["total"]) == ("63 8- 9/ 72 X 72 X X 54 X7/", 144)


def test_status_follows_the_rack(table):
    assert table.status() == "idle"
    assert table.new().status() == "ready"
    assert table.shoot(1, 2, rest_ms=50).status() == "rolling"
    assert table.wait(400).rolls() == [2]
    assert (table.wait(2600).status(), table.state()["standing"]) == ("ready", ALL[2:])
    assert (table.shoot(3).status(), table.state()["standing"]) == ("rack", ALL)
    assert table.set_up().status() == "ready"


@pytest.mark.parametrize("open_ms", [20, 260, 550])
def test_a_wobble_does_not_count(table, open_ms):
    table.new().wait(6000).wobble(1, open_ms).wait(3000)
    assert table.rolls() == []
    assert table.shoot(1, 2, 4, rest_ms=0).wobble(7, open_ms, 6).wait(3000).rolls() == [3]
    assert table.shoot(3, 6, rest_ms=0).wobble(10, open_ms).wait(3000).set_up().rolls() == [3, 2]


@pytest.mark.parametrize("closed_ms", [25, 400, 900])
def test_a_falling_pin_may_pass_over_a_spot(table, closed_ms):
    table.new().shoot(1, 2, 5, 8, rest_ms=350).close(8).wait(closed_ms).open(8).wait(3000)
    assert table.rolls() == [4]


@pytest.mark.parametrize("late_ms", [700, 1300, 1900])
def test_a_pin_may_topple_late(table, late_ms):
    assert table.new().shoot(1, 2, 4, rest_ms=late_ms).open(7).wait(3000).rolls() == [4]
    assert table.shoot(3, 5, rest_ms=late_ms).open(9).wait(4000).close(1).set_up().rolls() == [4, 3]


@pytest.mark.parametrize("slid", [(6,), (6, 4)])
@pytest.mark.parametrize("leave", [(), (7, 10)])
def test_slid_pins_that_are_put_back_do_not_count(table, slid, leave):
    count = 10 - len(leave) - len(slid)
    table.new().leave(*leave).close(*slid).wait(3000)
    assert (table.rolls(), table.state()["standing"]) == ([count], sorted(slid + leave))
    assert table.shoot(6).set_up().rolls() == [count, 1]


@pytest.mark.parametrize("eight_fell", [False, True])
def test_the_five_pin_stops_on_the_eight_spot(table, eight_fell):
    table.new().shoot(1, 3, 5, rest_ms=50)
    if eight_fell:
        table.open(8).wait(400).close(8)
    table.wait(3500).open(8).wait(900).close(5).wait(3000)
    assert (table.rolls(), table.state()["standing"]) == ([3], [2, 4, 5, 6, 7, 9, 10])
    assert table.leave().set_up().marks() == "3/"


def test_a_pin_on_an_empty_spot_after_the_second_shot_is_still_standing(table):
    table.new().leave(4, 5, 7).shoot(4, 5, rest_ms=200).close(9).wait(3000)
    assert table.rolls() == [7, 1]


@pytest.mark.parametrize("down_ms", [1000, 2500, 4000])
def test_a_pin_upset_by_hand_does_not_count_at_any_stage(table, down_ms):
    def upset(pin):
        return table.open(pin).wait(down_ms).close(pin).wait(3000)

    table.new()
    assert upset(4).rolls() == []
    table.leave(7, 8, 10)
    assert upset(10).rolls() == [7]
    table.shoot(7, 8).close(1, 2, 3)
    upset(2).set_up()
    assert upset(1).rolls() == [7, 2]


def test_brushes_drags_and_bumps_change_nothing(table):
    table.new().leave(4, 6, 7, 9, 10).close(5).wait(60).open(5).wait(900)
    table.open(4).wait(200).close(4).wait(900)
    table.open(4, 6, 7, 9, 10, gap_ms=0).wait(40).close(4, 6, 7, 9, 10, gap_ms=0).wait(3000)
    assert (table.rolls(), table.state()["faults"]) == ([5], [])


@pytest.mark.parametrize("gap_ms", [0, 300, 2000])
def test_setting_up_again_is_a_miss_if_a_shot_was_owed(table, gap_ms):
    table.new("Ann, Bob").leave(7, 8).wait(10_000).close(1, 2, 3, 4, 5, 6, 9, 10, gap_ms=gap_ms)
    assert (table.wait(1000).marks(), table.state()["up"]) == ("8-", 2)


def test_the_first_pin_set_up_after_a_miss_may_bounce(table):
    table.new().leave(7, 8, 9, 10).wait(14_000).close(2).wait(60).open(2).wait(400).set_up()
    assert (table.marks(), table.state()["question"]) == ("6-", None)


def test_lifting_the_pins_off_is_not_a_shot(table):
    table.new().leave(4, 6, 7, 10).shoot(4, 7).open(10, 6, gap_ms=300).wait(900).set_up()
    table.leave(2, 4, 6, 7, 10).wait(12_000).open(7, 10, 2, 6, 4, gap_ms=350).wait(900).set_up()
    assert table.marks() == "62 5-"


def test_a_pause_in_setting_up_after_a_strike_is_mended(table):
    table.new().leave().close(5).wait(7000).set_up()
    assert table.marks() == "X"


@pytest.mark.parametrize(
    ("leaves", "marks", "splits"),
    [
        ([(), (), ()], "XXX", []),
        ([(), (3, 10), ()], "X8/", [19]),
        ([(10,), (), (7,)], "9/9", []),
        ([(4, 7), (7,)], "81", []),
    ],
)
def test_setting_up_within_the_tenth_is_not_a_shot(table, leaves, marks, splits):
    table.new().roll(*[0] * 18)
    for leave in leaves:
        if not table.leave(*leave).closed:
            table.set_up()
    table.set_up().leave(1).set_up()
    assert (table.marks().split()[-1], table.player()["splits"]) == (marks, splits)
    assert table.status() == "over"


def test_hurrying_and_dawdling(table):
    table.new().leave().set_up().wait(1000).open(1, 2, 3).wait(2000).open(4, 5, 8)
    table.wait(2000).set_up().wait(600_000).leave(7, 10).wait(600_000).shoot(7).wait(600_000)
    assert table.close(1, 2, 3).wait(600_000).set_up().marks() == "X 33 81"


def test_clearing_the_pin_of_a_no_tap_strike_is_not_a_shot(table):
    table.new().say("option notap 1 9").leave(10).open(10).wait(900).set_up()
    table.leave(7).close(4).wait(3000).shoot(4).set_up()
    assert table.marks() == "X 81"


def test_practice_shots_are_not_kept(table):
    state = table.leave(7, 10).state()
    assert (state["status"], state["practice"], state["players"]) == ("idle", [8], [])
    assert table.new().status() == "rack"
    assert table.open(7, 10, gap_ms=200).wait(900).set_up().leave(1).rolls() == [9]


def test_a_shot_is_rolling_until_no_more_pins_can_fall(table):
    assert table.new().shoot(1, 2, rest_ms=1000).status() == "rolling"
    assert table.open(4).wait(1000).status() == "rolling"
    assert table.wait(500).status() == "ready"


def test_a_count_is_sure_only_once_the_pins_are_at_rest(table):
    def sure():
        return table.ask("audience")["sure"]

    assert sure()
    assert (table.new().shoot(1, 2, 4, rest_ms=600).rolls(), sure()) == ([3], False)
    table.wait(1000)
    assert sure()


def test_the_deck_asks_for_pins_from_the_first_one_lifted(table):
    table.new().leave(2, 4, 6, 7, 10).wait(12_000).open(7, 10, 2, 6, gap_ms=450).wait(400)
    assert (table.marks(), table.status()) == ("5", "rack")


def test_a_week_of_silence_is_not_taken_for_a_moment(table):
    table.new().shoot(1, 2, rest_ms=0).wait(2**30 + 100).open(4).wait(3000)
    assert table.rolls() == [2, 1]


def test_the_revision_rises_with_all_that_happens_and_only_then(table):
    table.say("set beam on").new().wait(6000)
    revisions = [table.ask("revision")["revision"]]
    for happen in (
        lambda: table.say("beam 1"),
        lambda: table.wait(7000),  # The beam is now blocked.
        lambda: table.open(1),
        lambda: table.wait(400),
        lambda: table.wait(60_000),
    ):
        revisions.append(happen().ask("revision")["revision"])
    assert revisions == sorted(set(revisions))
    assert table.wait(10_000).ask("revision")["revision"] == revisions[-1]


def test_lost_samples_score_nothing_but_what_came_before_them_counts(table):
    table.say("set beam on").new().shoot(1, 2, beam=True).say(f"resync {0b11111111000}")
    table.wait(7000)
    assert table.rolls() == [2]
    assert "blocked" in table.state()["faults"][0]["text"]


@pytest.mark.parametrize("late_ms", [(900, 400), (900, 900), (1300, 150), (600, 1500)])
def test_a_slow_cascade_is_counted_within_three_seconds(table, late_ms):
    table.new().shoot(3, 6, 10, rest_ms=late_ms[0]).open(4).wait(late_ms[1]).open(7)
    assert table.wait(3000).rolls() == [5]


def test_in_low_ball_a_miss_ends_the_rack_and_one_pin_is_a_shot(table):
    table.say("set beam on").new("Ann, Bob", "lowball").shoot(beam=True)
    table.shoot(7, beam=True).shoot(10, beam=True).set_up().shoot(10, beam=True).shoot(beam=True)
    assert (table.set_up().marks(1), table.marks(2)) == ("X 1/", "11")


def test_in_strike_90_a_strike_earns_another_rack(table):
    table.new("Ann, Bob", "strike90").leave().set_up().leave(7).close(4).wait(3000).shoot(4)
    assert (table.set_up().rolls(1), table.leave(10).rolls(2)) == ([10, 8, 1], [9])


def test_hindsight_takes_back_a_strike_and_the_one_given_after_it(table):
    table.new().say("option threesixnine 1").roll(3, 4).leave()
    assert table.marks() == "34 X X"
    assert table.close(6).wait(3000).marks() == "34 9"


@pytest.mark.parametrize(("pause_ms", "marks"), [(2000, "X"), (2200, "9/")])
def test_a_pin_that_goes_over_two_seconds_after_the_rest_is_a_second_shot(table, pause_ms, marks):
    table.new().shoot(1, 2, 3, 4, 5, 6, 8, 9, 10, rest_ms=pause_ms).open(7).wait(4000)
    assert table.set_up().marks() == marks


def test_a_slow_shot_is_shown_before_its_pins_are_at_rest(table):
    table.new().leave(1, 2, 4, 7, 8, 9).wait(17_000).open(1).wait(200).open(9).wait(150).open(2)
    assert table.wait(300).rolls() == [4, 3]


def test_a_late_pin_is_shown_at_once(table):
    table.new().shoot(3, 6, 10, rest_ms=900).open(4).wait(400).open(7)
    assert table.wait(300).rolls() == [5]


def test_a_narrow_first_shot_that_is_set_up_again_did_not_all_slide(table):
    table.new().shoot(4, 7).wait(9000).close(7, 4).wait(3000)
    assert table.marks() == "2-"


@pytest.mark.parametrize("beam", ["on", "off"])
def test_a_pin_carried_back_from_the_only_one_that_it_felled(table, beam):
    table.say(f"set beam {beam}").new()
    table.shoot(5, 8, beam=beam == "on", rest_ms=500).close(8).wait(3000)
    table.open(8).wait(1000).close(5)
    for _ in range(4):
        state = table.wait(1500).state()
        assert (table.rolls(), state["hint"]) == ([1], None)
    assert 8 not in state["standing"]


def test_a_strike_that_falls_from_the_back_counts_once_it_is_set_up(table):
    order = range(10, 0, -1)
    assert table.new().shoot(*order).set_up().shoot(*order).set_up().wait(6000).rolls() == [10, 10]
