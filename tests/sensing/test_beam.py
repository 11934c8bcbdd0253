import pytest


@pytest.fixture
def lane(table):
    return table.say("set beam on").new()


def test_a_beam_that_is_not_fitted_is_ignored(table):
    state = table.new().shoot(beam=True).say("beam 1").wait(60_000).state()
    assert (state["players"][0]["rolls"], state["faults"]) == ([], [])


def test_misses_need_no_button(lane):
    lane.shoot(beam=True).shoot(beam=True).shoot(beam=True).leave(beam=True)
    assert lane.marks() == "-- -/"


@pytest.mark.parametrize("pause_ms", [3500, 5000, 7000, 10_000, 40_000])
def test_a_beam_that_has_never_misled_shows_a_second_shot_s_miss(lane, pause_ms):
    lane.shoot(1, 2, 3, beam=True, rest_ms=pause_ms).cross()
    assert (lane.wait(3000).marks(), lane.wait(15_000).marks()) == ("3-", "3-")


def test_a_weight_on_its_way_is_not_yet_a_miss(lane):
    assert lane.wait(5000).cross().wait(600).rolls() == []
    assert lane.open(7, 4).wait(3000).rolls() == [2]


@pytest.mark.parametrize("after_ms", [50, 2000, 8000])
def test_miss_pressed_as_well_only_confirms(lane, after_ms):
    assert lane.shoot(beam=True, rest_ms=after_ms).say("miss").wait(3000).marks() == "-"
    assert lane.say("miss").marks() == "--"


def test_miss_pressed_long_after_is_another_shot(lane):
    assert lane.shoot(beam=True, rest_ms=9000).say("miss").marks() == "--"


def test_miss_pressed_before_the_weight_arrives(lane):
    assert lane.wait(5000).say("miss").wait(500).cross().wait(3000).marks() == "-"


@pytest.mark.parametrize("arm_ms", [200, 2000])
def test_an_arm_is_not_a_weight(lane, arm_ms):
    lane.leave(7, 10, beam=True).wait(4000).cross(arm_ms).wait(50).cross().wait(3000)
    assert (lane.marks(), lane.state()["faults"]) == ("8", [])


def test_an_arm_that_is_in_the_beam_when_the_power_returns(lane):
    assert lane.say("beam 1").wait(900).say("power").wait(50).say("beam 0").wait(3000).rolls() == []


def test_weights_sent_back_are_not_shots(lane):
    lane.leave(beam=True).cross().close(1, 2, 3).cross().wait(4000).cross().set_up().cross()
    assert lane.wait(3000).marks() == "X"
    assert lane.leave(7, beam=True).marks() == "X 9"


def test_where_weights_are_often_sent_back_a_zero_waits_for_the_setting_up(table):
    table.say("set beam on").new("Ann, Bob")
    for _ in range(6):
        table.leave(7, 10, beam=True).wait(3000).cross(60).wait(4000).shoot(7, beam=True).set_up()
    assert table.leave(7, 10, beam=True).wait(9000).cross().wait(5000).marks() == "81 81 81 8"
    assert table.set_up().marks() == "81 81 81 8-"


def test_a_shot_may_still_come_soon_after_a_weight_was_sent_back(lane):
    lane.leave(7, 10, beam=True).wait(3000).cross(90).wait(4000).cross().wait(120).open(7)
    assert lane.wait(4000).set_up().marks() == "81"


def test_a_lifted_pin_is_no_spare(lane):
    lane.leave(10, beam=True).shoot(beam=True).open(10).wait(5000).set_up()
    lane.leave(10, beam=True).wait(12_000).open(10).wait(1000).set_up()  # After a gutter shot.
    assert (lane.marks(), lane.state()["question"]) == ("9- 9-", None)


def test_a_pin_upset_by_hand_never_shows(lane):
    assert lane.leave(7, 10, beam=True).wait(5000).open(7).wait(3000).marks() == "8"


def test_a_lone_slid_pin_makes_a_miss(lane):
    assert lane.shoot(7, beam=True).close(7).wait(3000).marks() == "-"


def test_a_second_weight_two_seconds_after_the_first(lane):
    assert lane.shoot(1, 2, beam=True, rest_ms=1820).cross().wait(3000).marks() == "2-"


def test_a_blocked_beam_is_reported_and_play_goes_on(lane):
    lane.say("beam 1").leave(10).shoot(10).set_up()
    (fault,) = lane.state()["faults"]
    assert (fault["pin"], "blocked" in fault["text"], lane.marks()) == (None, True, "9/")
    assert lane.say("beam 0").shoot(beam=True).marks() == "9/ -"
    assert lane.state()["faults"] == []


def test_a_pin_lying_in_the_beam_is_no_fault(lane):
    lane.shoot(1, 2, beam=True, rest_ms=2500).say("beam 1").wait(15_000)
    assert lane.state()["faults"] == []


def test_a_beam_that_sees_nothing_is_reported_and_play_goes_on(lane):
    for _ in range(3):
        lane.leave(10).shoot(10).set_up()
    assert lane.marks() == "9/ 9/ 9/"
    assert "sees no weights" in lane.state()["faults"][0]["text"]


def test_a_flickering_beam_is_reported_and_recovers(lane):
    for _ in range(100):
        lane.cross().wait(150)
    assert "flickers" in lane.state()["faults"][0]["text"]
    assert len(lane.rolls()) <= 1
    assert lane.wait(30_000).state()["faults"] == []


def test_weights_sent_back_before_a_jig_do_not_make_a_lifted_pin_a_spare(lane):
    lane.leave(7, 8, beam=True).shoot(7, beam=True, rest_ms=2000).open(8)
    lane.wait(4000).cross().wait(600).cross().wait(1300).close(*range(1, 11), gap_ms=5)
    assert lane.wait(3000).marks() == "81"


@pytest.mark.parametrize("pins_set", [(), (6,)])
def test_miss_pressed_as_well_keeps_a_slid_pin_put_back(lane, pins_set):
    lane.leave(7, 10, beam=True).wait(12_000).close(2).wait(9000).cross().wait(1400)
    lane.close(*pins_set).wait(600).say("miss")
    assert lane.wait(1000).set_up().marks() == "7-"


def test_weights_sent_back_from_a_full_rack_are_not_misses(lane):
    lane.leave(beam=True).set_up().wait(1900).cross(60).wait(1940).cross(70).wait(7000)
    assert lane.marks() == "X"


def test_a_wiped_lane_is_not_a_miss(lane):
    lane.leave(7, 10, beam=True).wait(7000)
    for for_ms in (45, 120, 60, 200):
        lane.cross(for_ms).wait(400)
    assert (lane.wait(5000).marks(), lane.shoot(7, beam=True).marks()) == ("8", "81")


def test_a_lagged_weight_is_a_shot_if_it_fells_a_pin(lane):
    assert (
        lane.leave(7, 10, beam=True).wait(6000).cross(400).wait(900).open(7).wait(3000).marks()
        == "81"
    )


def test_a_beam_that_keeps_misleading_loses_its_weight(table):
    """A lone crossing at a full rack is a miss on a new console, but not after these racks."""
    table.say("set beam on").new("Ann, Bob")
    for _ in range(10):
        table.leave(beam=True).cross().close(1).cross().set_up().wait(4000).cross().wait(
            900
        ).cross()
    rolls = table.wait(3000).leave(beam=True).set_up().wait(4000).cross().wait(6000).rolls(2)
    assert rolls == [10] * 5
