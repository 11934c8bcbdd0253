"""The gate sees every weight leave, and the referee learns when it will arrive."""

import pytest

from scorekeeper.sensing.lane import WEIGHT, Sighting
from scorekeeper.sensing.travel import Travel
from shufflebowl.notation.script import PINS, Script
from shufflebowl.virtual.replay.explain import explain
from shufflebowl.virtual.replay.trace import replay_lines
from support.gate import pass_gate, slide, travel_ms
from support.stored import Pub


@pytest.fixture
def lane(table):
    return table.say("set gate on").new()


def fault(table):
    (only,) = table.state()["faults"]
    assert only["pin"] is None
    return only["text"]


@pytest.mark.parametrize("length_mm", [1500, 5500])
def test_hits_and_misses_need_no_button_on_any_lane(lane, length_mm):
    for pins, speed in (((1, 2, 3), 2400), ((), 3500), ((), 2300), ((7,), 4000), ((), 2600)):
        slide(lane, *pins, speed=speed, length_mm=length_mm)
        if speed in (3500, 4000):
            lane.set_up()
    assert (lane.marks(), lane.state()["question"]) == ("3- -1 -", None)


@pytest.mark.parametrize("lifted", [(), (6, 10, 7)])
@pytest.mark.parametrize("racks_before", [0, 4])
def test_setting_up_with_no_second_weight_keeps_the_first_count(lane, racks_before, lifted):
    for _ in range(racks_before):
        slide(slide(lane, 1, 2, 3, 5, 4, 8, 9), 6).set_up()
    slide(lane, 1, 2, 3, 5, 4, 8, 9, rest_ms=6000).open(*lifted, gap_ms=500).wait(2000).set_up()
    assert slide(lane, 1, 2, 3).rolls() == [7, 1] * racks_before + [7, 0, 3]


@pytest.mark.parametrize("pins", [(10,), (9, 10), (1, 2, 9, 10), (1, 2, 3, 5, 6, 8, 9), PINS[:9]])
@pytest.mark.parametrize(("pause_ms", "gap_ms"), [(2000, 200), (2000, 700), (4000, 400)])
def test_pins_set_up_too_soon_and_taken_off_again_keep_the_frame(lane, pins, pause_ms, gap_ms):
    slide(lane, *pins).close(*pins, gap_ms=900).wait(pause_ms).open(*pins, gap_ms=gap_ms)
    assert slide(lane, min(set(PINS) - set(pins))).rolls() == [len(pins), 1]


@pytest.mark.parametrize("lifted", [(10,), (7, 10)])
@pytest.mark.parametrize("after_ms", [3300, 8000])
def test_no_spare_is_given_unasked_with_no_second_weight(lane, lifted, after_ms):
    felled = [pin for pin in PINS if pin not in lifted]
    slide(lane, *felled, rest_ms=after_ms).open(*lifted, gap_ms=500).wait(2000).set_up().wait(6000)
    question = lane.state()["question"]
    assert [len(felled), 0] in (question["outcomes"][:2] if question else [lane.rolls()])


@pytest.mark.parametrize("hit", [(8,), (8, 9), (7, 8, 9, 10)])
def test_a_weight_at_a_part_set_rack_leaves_the_strike_alone(lane, hit):
    slide(lane, *PINS).close(7, 8, 9, 10, gap_ms=900)
    assert slide(lane, *hit).set_up().marks() == "X"


@pytest.mark.parametrize("pause_ms", [300, 600])
@pytest.mark.parametrize("at_once", [1, 3])
def test_a_pause_in_one_fall_of_pins_makes_no_second_shot(lane, at_once, pause_ms):
    slide(lane, *PINS[:at_once], rest_ms=pause_ms).open(*PINS[at_once:]).wait(3000)
    assert (lane.set_up().marks(), lane.state()["question"]) == ("X", None)


def test_a_last_pin_that_swings_back_over_its_spot_still_counts(lane):
    slide(slide(lane, *PINS[:9]), 10, rest_ms=285).close(10).wait(280).open(10).wait(2200)
    assert lane.set_up().marks() == "9/"


def test_a_weight_that_set_off_before_the_last_pin_was_placed_is_no_miss(lane):
    pass_gate(slide(lane, *PINS).set_up(but=(1,))).wait(300).close(1)
    assert lane.wait(9000).marks() == "X"


def test_two_weights_under_a_second_apart_are_two_shots(lane):
    pass_gate(pass_gate(lane.wait(6000)).wait(650)).wait(650).open(1, 2, 3, 4, 5, 6)
    assert lane.wait(550).open(7, 8, 9, 10).wait(4000).set_up().marks() == "6/"


def test_the_speed_is_shown(lane):
    assert lane.state()["speed"] is None
    assert slide(lane, 1, 2, speed=2000, size_mm=54).state()["speed"] == 2000
    assert pass_gate(lane, 900, back=True).state()["speed"] == 2000


def test_a_weight_on_its_way_is_not_yet_a_miss(lane):
    pass_gate(lane.wait(6000), 2300)
    assert lane.wait(3700).rolls() == []
    assert lane.open(1, 2).wait(500).rolls() == [2]


def test_what_is_not_a_shot(lane):
    pass_gate(lane.wait(5000), 800, back=True)
    pass_gate(lane.wait(100), 900, back=True)
    for size_mm, back in ((80, False), (250, True), (120, False)):
        pass_gate(lane.wait(5000), 1200, size_mm, back)
    lane.wait(5000).say("gate 1 1").wait(900).say("gate 1 0")
    assert (lane.wait(9000).rolls(), lane.state()["faults"]) == ([], [])


@pytest.mark.parametrize("hand_ms", [30, 400])
def test_a_follow_through_does_not_hide_a_miss(lane, hand_ms):
    assert slide(lane, hand_ms=hand_ms, rest_ms=5000).marks() == "-"


@pytest.mark.parametrize("learned", [False, True])
def test_a_second_weight_may_pass_before_the_first_arrives(lane, learned):
    if learned:
        slide(lane, *PINS, speed=2400, length_mm=5500).set_up()
    start_ms = lane.wait(6000).now_ms
    pass_gate(pass_gate(lane, 2400).wait(1930), 2400)
    lane.wait(start_ms + travel_ms(5500, 2400) - lane.now_ms).open(1, 2, 3).wait(1930).open(7, 4)
    assert lane.wait(3000).rolls()[-2:] == [3, 2]


def test_a_spare_weight_does_not_count(lane):
    slide(slide(lane, 1, 2, 3))
    slide(lane, 4, 7, 8).set_up()
    assert (lane.marks(), lane.state()["question"]) == ("3-", None)


def test_nor_does_one_thrown_at_once_at_the_rack_that_two_misses_left_full(lane):
    slide(slide(lane, *PINS).set_up())
    pass_gate(slide(lane, rest_ms=700)).wait(travel_ms(3000, 2500)).open(1, 2, 3).wait(3000)
    assert lane.set_up().marks() == "X --"


@pytest.mark.parametrize("after_ms", [300, 4000, 9000])
def test_miss_pressed_as_well_only_confirms(lane, after_ms):
    pass_gate(lane.wait(6000)).wait(after_ms).say("miss")
    assert lane.wait(9000).marks() == "-"
    assert slide(lane, 1, 2).marks() == "-2"


def test_a_foul_called_while_the_weight_is_on_its_way_is_that_shot(lane):
    pass_gate(lane.wait(6000)).wait(500).say("foul").wait(900).open(1, 2, 3).wait(5000)
    assert (lane.marks(), lane.status()) == ("F", "rack")
    assert slide(lane.set_up(), *PINS).marks() == "F/"


def test_a_correction_while_a_weight_is_on_its_way_adds_no_miss(lane):
    slide(lane, 1, 2, 3)
    pass_gate(lane.wait(6000)).wait(200).say("fix 1 1 3", "rename 1 Bo").wait(1100).open(4, 7)
    assert lane.wait(3000).marks() == "32"


@pytest.mark.parametrize("beams", [(1,), (2,), (1, 2)])
def test_a_blocked_gate_is_named_and_play_goes_on(lane, beams):
    lane.say(*(f"gate {beam} 1" for beam in beams)).leave(10).shoot(10).set_up()
    assert ("blocked" in fault(lane), lane.marks()) == (True, "9/")
    lane.say(*(f"gate {beam} 0" for beam in beams))
    assert (slide(lane, rest_ms=5000).marks(), lane.state()["faults"]) == ("9/ -", [])


def test_a_blind_gate_is_named_and_play_goes_on(lane):
    lane.leave().set_up().leave(10).shoot(10).set_up().leave(7, 10).shoot(7).set_up()
    assert ("sees no weights" in fault(lane), lane.marks()) == (True, "X 9/ 81")
    assert slide(lane, 1, 2, 3).state()["faults"] == []


def test_a_reversed_gate_is_named_and_play_goes_on(lane):
    for _ in range(3):
        slide(lane, *PINS[:8], back=True)
        slide(lane, 9, back=True).set_up()
        pass_gate(lane.wait(6000), 1400)  # On its way back.
    assert ("reversed" in fault(lane), lane.wait(9000).marks()) == (True, "81 81 81")


@pytest.mark.parametrize("length_mm", [1500, 3000, 5500])
def test_the_time_of_travel_is_learned_in_spite_of_a_wrong_trip(length_mm):
    travel = Travel()
    travel.learn(2500, 8000)
    for speed in (2400, 3000, 3800, 2700):
        travel.learn(speed, travel_ms(length_mm, speed))
    for speed in (2500, 4500):
        travel.foretell(weight := Sighting(WEIGHT, 0, 0, speed))
        assert weight.due_ms == pytest.approx(travel_ms(length_mm, speed), rel=0.03)


def test_the_time_of_travel_survives_the_night():
    script = Script().say("set gate on").new()
    pub = Pub().live(slide(script, *PINS, length_mm=1500).set_up().wait(60_000)).power()
    pass_gate(script.wait(6000))
    assert pub.live(script.wait(2500)).game.card(0).rolls == [10, 0]


def test_a_replay_explains_what_the_gate_saw(interpreter):
    script = slide(Script().say("set gate on").new(), 1, 2)
    slide(pass_gate(script, 900, back=True), speed=2000)
    replay = replay_lines(interpreter, [line.encode() for line in script.lines], with_verdicts=True)
    text = "\n".join(explain(replay))
    assert "a weight passed the gate at 2.5 m/s, and pins 1, 2 went within 0.04 s." in text
    assert "A weight went back through the gate." in text
    assert "at 2.0 m/s and no pin fell, so it is a miss." in text


def test_a_replay_explains_pins_that_were_taken_back(interpreter):
    script = Script().new().shoot(9, 4, 10, 2, 6, 5, 7, 3, 1, 8).wait(30_000).say("state")
    replay = replay_lines(interpreter, [line.encode() for line in script.lines], with_verdicts=True)
    text = "\n".join(explain(replay))
    assert "Pins 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 came off" in text
    assert "Scored: no shot." in text


def test_the_gate_may_be_fitted_in_the_middle_of_a_rack(table):
    table.say("set beam on").new().leave(7, 10, beam=True).cross(400).say("set gate on")
    assert slide(table, 7).set_up().marks() == "81"


def test_two_weights_close_together_do_not_cut_one_cascade_in_two(lane):
    pass_gate(pass_gate(lane.wait(9000), 2440).wait(635), 2440)
    assert sorted(lane.wait(2990).open(1, 2, 3, 5, 8, 9).wait(6000).rolls()) == [0, 6]


def test_with_the_deck_unplugged_a_weight_is_no_miss(lane):
    assert slide(lane.wait(5000).open(*PINS, gap_ms=0), rest_ms=9000).rolls() == []
    assert slide(lane.close(*PINS, gap_ms=0), rest_ms=9000).rolls() == [0]


def test_a_pin_that_is_only_guessed_to_have_fallen_is_explained(interpreter):
    script = slide(Script().say("set gate on").new(), *PINS).set_up(but=(7,))
    slide(slide(script, 1, 2, 3, 5, 6), 4, 8).set_up()
    replay = replay_lines(interpreter, [line.encode() for line in script.lines], with_verdicts=True)
    text = "\n".join(explain(replay))
    assert "It counts 5.\n" in text
    assert "It counts 3. The rest had no switch to go by." in text
