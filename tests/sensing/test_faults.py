import pytest

ALL = tuple(range(1, 11))


def faulty_pins(table):
    return [fault["pin"] for fault in table.state()["faults"]]


def test_a_pin_off_its_spot_is_named_and_the_frame_is_scored_anyway(table):
    state = table.new().leave().set_up(but=(7,)).wait(2000).state()
    assert (state["status"], state["hint"]) == ("rack", "Straighten pin 7")
    assert table.shoot(1, 2, 3).marks() == "X 3"
    assert table.leave().set_up().marks() == "X 3/"
    assert (table.state()["hint"], faulty_pins(table)) == (None, [])


def test_a_straightened_pin_makes_the_rack_ready(table):
    table.new().leave(10).wait(10_000).set_up(but=(7,)).wait(2000)
    assert table.marks() == "9-"
    assert (table.close(7).wait(500).status(), table.marks()) == ("ready", "9-")


def test_a_dead_switch_is_named_and_the_game_can_be_finished(table):
    table.new().leave()
    for _ in range(2):
        table.set_up(but=(7,)).leave()
    assert faulty_pins(table) == [7]
    assert "magnet" in table.state()["faults"][0]["text"]
    for _ in range(9):
        table.set_up(but=(7,)).leave()
    assert (table.status(), table.player()["total"]) == ("over", 300)
    assert faulty_pins(table.set_up()) == []


def test_a_switch_that_is_dead_from_the_start(table):
    table.open(3).wait(1000).new().shoot(1, 2, 4).shoot(7, 8).set_up(but=(3,)).leave()
    assert (table.marks(), faulty_pins(table)) == ("32 X", [3])


def test_a_steady_aim_never_changes_a_count(table):
    table.new("Ann, Bob")
    hints = set()
    for _ in range(20):
        table.shoot(1, 2, 3, 5, 8, 9).wait(4000).shoot(10).wait(1900).set_up()
        hints.add(table.state()["hint"])
    assert (table.rolls(1), table.rolls(2), faulty_pins(table)) == ([6, 1] * 10, [6, 1] * 10, [])
    assert hints == {None, "Lift pin 4 to test its switch"}


def test_a_switch_is_stuck_once_a_person_says_that_its_pin_fell(table):
    table.new().leave(5).say("fell 5")
    assert faulty_pins(table) == []  # A fallen pin may be lying on its spot.
    assert faulty_pins(table.set_up()) == [5]
    assert table.leave(5).marks() == "X X"
    assert faulty_pins(table.open(5).wait(500)) == []


def test_a_switch_is_stuck_if_it_stays_closed_whenever_the_pins_are_lifted_off(table):
    table.new("Ann, Bob")
    for rack in range(9):
        assert faulty_pins(table) == [], rack
        table.leave(5, 6, 7, 10).shoot(7).open(6, 10, gap_ms=300).wait(1200).set_up()
    assert faulty_pins(table) == [5]


@pytest.mark.parametrize("sensor", ["beam", "gate"])
@pytest.mark.parametrize("gap_ms", [30, 150, 600, 6000])
def test_pins_packed_away_at_any_pace_are_no_shot(table, sensor, gap_ms):
    """In a shot's own order and at its pace, they would be a strike that the sensor missed."""
    order = ALL if gap_ms > 100 else (9, 4, 10, 2, 6, 5, 7, 3, 1, 8)
    table.say(f"set {sensor} on").new().wait(20_000).open(*order, gap_ms=gap_ms)
    assert (table.wait(3000).rolls(), table.wait(60_000).rolls()) == ([], [])


@pytest.mark.parametrize("gap_ms", [150, 200, 600, 2500, 6000, 10_000, 15_000])
@pytest.mark.parametrize("leave", [ALL, (2, 4, 6, 7, 10)])
def test_ten_switches_know_packing_from_a_shot_by_its_pace(table, leave, gap_ms):
    before = table.new().leave(*leave).rolls()
    could_be_a_spare = leave != ALL and gap_ms < 300  # Until nobody comes to set up.
    table.wait(12_000).open(*leave, gap_ms=gap_ms)
    assert table.wait(31_000 if could_be_a_spare else 20_000).rolls() == before


@pytest.mark.parametrize("gap_ms", [15, 60, 100])
@pytest.mark.parametrize("order", [(9, 4, 10, 2, 6, 5, 7, 3, 1, 8), (10, 7, 9, 6, 4, 2)])
def test_ten_switches_know_an_armful_by_its_order_once_nobody_sets_up(table, order, gap_ms):
    before = table.new().leave(*order).rolls()
    assert table.wait(12_000).open(*order, gap_ms=gap_ms).wait(31_000).rolls() == before
    assert table.close(*order).wait(3000).leave().rolls() == [*before, len(order)]


@pytest.mark.parametrize("gap_ms", [1200, 4000, 10_000])
def test_ten_switches_take_back_three_pins_once_nobody_sets_up(table, gap_ms):
    table.new().leave(4, 7, 8).wait(12_000).open(4, 7, 8, gap_ms=gap_ms).wait(31_000)
    assert (table.marks(), table.state()["question"]) == ("7", None)


@pytest.mark.parametrize(("choice", "marks"), [("Spare", "9/"), ("No shot", "9")])
def test_a_lone_pin_that_nobody_sets_up_is_asked_about(table, choice, marks):
    question = table.new().leave(10).shoot(10).wait(30_000).state()["question"]
    assert table.say(f"answer {question['choices'].index(choice) + 1}").marks() == marks


@pytest.mark.parametrize("leaves", [[()], [(2, 4, 5, 8), ()]])
def test_a_clean_shot_stands_however_long_the_pins_lie(table, leaves):
    table.new()
    for leave in leaves:
        table.leave(*leave)
    assert (sum(table.wait(600_000).rolls()), table.state()["question"]) == (10, None)


def test_nobody_need_set_up_after_the_last_shot_of_a_game(table):
    table.new().roll(*[0] * 18, 10).leave(10).shoot(10).wait(60_000)
    assert (table.marks().split()[-1], table.state()["question"]) == ("X9/", None)


def test_a_game_of_misses_blames_no_switch(table):
    table.say("set beam on").new()
    for _ in range(20):
        table.shoot(beam=True)
    assert (table.status(), faulty_pins(table)) == ("over", [])


@pytest.mark.parametrize(("open_ms", "closed_ms"), [(7, 20), (120, 200), (30, 1500)])
def test_a_chattering_switch_is_named_within_three_racks(table, open_ms, closed_ms):
    start_ms = table.new().now_ms
    for _ in range(3):
        table.leave(4, 7, 8).shoot(8).set_up()
    for at_ms in range(start_ms, table.now_ms - open_ms, open_ms + closed_ms):
        table.lines += [f"{at_ms} pin 7 0", f"{at_ms + open_ms} pin 7 1"]
    table.lines.sort(key=lambda line: int(line.split()[0]))
    assert (table.marks(), faulty_pins(table)) == ("71 71 71", [7])
    for _ in range(4):
        table.leave().set_up()
    assert (table.marks(), faulty_pins(table)) == ("71 71 71 X X X X", [])


@pytest.mark.parametrize("pins", [ALL[:5], ALL[5:], ALL, (1, 3, 6, 10)])
@pytest.mark.parametrize("gap_ms", [0, 2])
def test_a_pulled_cable_is_a_fault_and_not_a_shot(table, pins, gap_ms):
    table.new().wait(6000).open(*pins, gap_ms=gap_ms).wait(5000)
    assert (table.rolls(), faulty_pins(table)) == ([], [None])
    table.close(*pins, gap_ms=gap_ms).wait(1000)
    assert (table.rolls(), faulty_pins(table), table.status()) == ([], [], "ready")
    assert table.leave(7).rolls() == [9]


def test_a_cable_pulled_between_two_shots(table):
    table.new().shoot(1, 2, 3).open(*ALL[5:], gap_ms=1).wait(9000)
    assert table.close(*ALL[5:], gap_ms=1).wait(3000).rolls() == [3]
    assert table.shoot(4, 7).rolls() == [3, 2]


def test_four_pins_in_eleven_ms_are_a_shot(table):
    table.new().wait(6000).open(1, 2, 3, gap_ms=4).wait(3).open(5).wait(3000)
    assert (table.rolls(), faulty_pins(table)) == ([4], [])


def test_with_the_deck_unplugged_a_game_is_kept_by_hand(table):
    table.open(*ALL, gap_ms=0).wait(1000).new()
    for count in [7, 2] * 10:
        table.roll(count).wait(6000)
    assert (table.status(), table.player()["total"]) == ("over", 90)


def test_a_switch_can_be_switched_off(table):
    table.say("set disabled 10").open(10).wait(1000).new().leave().set_up(but=(10,))
    assert (table.marks(), table.status(), faulty_pins(table)) == ("X", "ready", [10])


def test_a_pin_switched_off_during_the_setting_up_completes_the_rack(table):
    assert table.new().leave().set_up(but=(7,)).status() == "rack"
    assert table.say("set disabled 7").status() == "ready"


@pytest.mark.parametrize(
    ("missing", "hint"),
    [
        ((7, 10), "Straighten pin 7 and pin 10"),
        ((4, 7, 10), None),
        (ALL[5:], "Check pins 6 to 10, and their cable"),
    ],
)
def test_what_is_said_of_a_rack_left_unfinished(table, missing, hint):
    assert table.new().leave().set_up(but=missing).wait(6000).state()["hint"] == hint


def test_a_leave_of_eight_is_not_a_rack_to_straighten(table):
    assert table.new().shoot(1, 2).wait(6000).state()["hint"] is None


def test_one_pin_lifted_from_a_crooked_rack_and_put_back_is_no_shot(table):
    table.new().leave().set_up(but=(7,)).wait(6000).open(4).wait(3000).close(4).wait(6000)
    assert (table.marks(), table.state()["hint"]) == ("X", "Straighten pin 7")
    assert table.shoot(10, rest_ms=6000).marks() == "X 1"


def test_a_weight_that_fells_four_pins_at_once_is_no_cable(table):
    table.say("set beam on").new().wait(6000).cross().wait(120).open(1, 2, 3, 5, gap_ms=1)
    assert (table.wait(3000).rolls(), faulty_pins(table)) == ([4], [])


def test_a_cable_pulled_some_time_after_a_miss_is_still_a_cable(table):
    table.say("set beam on").new().shoot(beam=True).open(*ALL[:5], gap_ms=1)
    assert (table.wait(3000).rolls(), faulty_pins(table)) == ([0], [None])


def test_a_chattering_switch_does_not_hide_a_miss(table):
    table.say("set beam on", "set disabled 7").open(7).wait(1000).new().wait(6000)
    assert table.close(7).wait(50).cross().wait(3000).marks() == "-"


def test_a_cable_that_comes_back_one_switch_short(table):
    table.new().wait(6000).open(*ALL[5:], gap_ms=1).wait(5000).close(6, 8, 9, 10, gap_ms=1)
    assert table.wait(6000).shoot(1, 2, 3).rolls() == [3]


def test_a_pin_that_comes_onto_its_switch_after_the_first_shot_is_seen_again(table):
    table.new().leave().set_up(but=(7,)).wait(2000).leave(4, 8).close(7).wait(3000)
    assert table.shoot(7).marks() == "X 71"


def test_two_pins_do_not_accuse_the_beam(table):
    table.say("set beam on").new()
    for pins in ((1, 2), (3, 6), (4, 7), (9, 10)):
        table.shoot(*pins).wait(9000).set_up()
    assert faulty_pins(table) == []
