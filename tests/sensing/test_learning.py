"""The referee learns a table's paces, and can hand what it knows to a replay."""

from pathlib import Path

import pytest

from scorekeeper import Refused
from scorekeeper.scoring.pins import mask_of
from scorekeeper.sensing import habits, memory
from scorekeeper.sensing.fitted import TABLES
from scorekeeper.sensing.odds import MOST_SHIFT, Odds
from scorekeeper.sensing.story import GATE, NO_SENSOR, PAUSES_MS, bin_of
from shufflebowl.notation.script import PINS, Script
from support.close_call import close_pause_ms, lone_pin_goes
from support.stored import Pub

NO_SEVEN = mask_of([pin for pin in PINS if pin != 7])


def shifts(odds):
    return [odds.shift(cell) for cell in range(habits.CELLS)]


def pause(ms):
    return bin_of(ms, PAUSES_MS)


def seen(pub, start):
    (row,) = [each for each in habits.ROWS if each.start == start]
    counts = pub.console.scorer.deck.referee.odds.seen[start : start + row.size]
    return {outcome: count for outcome, count in enumerate(counts) if count}


def sample(name):
    return bytes.fromhex((Path(__file__).parent / "samples" / name).read_text())


def test_sightings_shift_a_cost_within_bounds_and_old_ones_fade():
    odds, no, yes = Odds(TABLES), habits.USES_JIG, habits.USES_JIG + 1
    for common, rare, sightings in ((yes, no, 150), (no, yes, 1500)):
        for _ in range(sightings):
            odds.learn((common,))
        assert odds.shift(common) <= 0 and 20 < odds.shift(rare) <= MOST_SHIFT
    assert sum(odds.seen) < 200


def test_what_a_sensor_has_taught_is_not_used_while_it_is_out():
    odds = Odds(TABLES)
    odds.use(GATE)
    odds.learn((habits.HIT_UNSEEN,) * 100)
    assert any(shifts(odds))
    odds.use(NO_SENSOR)
    assert not any(shifts(odds))


def test_a_rack_set_by_hand_teaches_its_paces():
    script = Script().new().leave(7, 8, 10).shoot(7).open(8, 10, gap_ms=300).wait(1200).set_up()
    pub = Pub().live(script)
    assert (seen(pub, habits.LIFTS_FIRST), seen(pub, habits.JIG_AFTER_LIFTING)) == ({1: 1}, {0: 1})
    assert seen(pub, habits.REACH) == {pause(3000): 1}
    assert seen(pub, habits.LIFT_TO_SET) == {pause(1200): 1}
    assert seen(pub, habits.SET) == {pause(700): 9}


def test_a_jig_is_learned_apart_from_hands():
    pub = Pub().live(Script().new().leave().wait(3000).close(*PINS, gap_ms=5).wait(3000))
    assert (seen(pub, habits.USES_JIG), seen(pub, habits.LIFTS_FIRST)) == ({1: 1}, {})
    assert seen(pub, habits.JIG)[0] >= 8
    assert seen(pub, habits.FIRST_JIG) == {pause(6000): 1}


def test_a_close_call_teaches_nothing():
    pub = Pub().live(lone_pin_goes(Script().new(), close_pause_ms()))
    assert pub.console.scorer.question
    assert not any(pub.console.scorer.deck.referee.odds.seen)


def test_where_nobody_lifts_pins_off_a_close_call_becomes_a_spare():
    script = Script().new("Ann, Bob, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo")
    for rack in range(80):
        script.leave(7, 8 + rack % 3).wait(9000).shoot(7, rest_ms=close_pause_ms()).set_up()
    pub = Pub().live(lone_pin_goes(script, close_pause_ms()))
    assert (pub.game.card(0).rolls[-2:], pub.console.scorer.question) == ([9, 1], None)


@pytest.fixture
def seasoned():
    """A deck that has learned some paces, and that switch 7 is dead."""
    script = Script().new().leave().set_up().leave(10).shoot(10)
    for _ in range(2):
        script.set_up(but=(7,)).leave()
    return Pub().live(script).console.scorer.deck


def test_memory_carries_paces_and_faults_to_another_deck(seasoned):
    deck = Pub().power(NO_SEVEN).console.scorer.deck
    deck.recall(seasoned.memory())
    assert deck.faults() == seasoned.faults() != []
    assert any(shifts(deck.referee.odds))
    assert shifts(deck.referee.odds) == shifts(seasoned.referee.odds)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda m: m[:-1],
        lambda m: b"\4" + m[1:],
        lambda m: m[:-1] + b"\xff",
        lambda m: m + bytes(4),
        lambda m: b"",
    ],
)
def test_a_memory_that_is_not_one_changes_nothing(seasoned, spoil):
    deck = Pub().console.scorer.deck
    blank = deck.memory()
    with pytest.raises(Refused):
        deck.recall(spoil(seasoned.memory()))
    assert deck.memory() == blank


def test_a_memory_from_the_first_release_is_read_whole():
    pub = Pub().power(NO_SEVEN)
    deck = pub.console.scorer.deck
    deck.recall(sample("memory-1.hex"))
    assert [pin for pin, _ in deck.faults()] == [7]
    assert (seen(pub, habits.LIFTS_FIRST), seen(pub, habits.USES_JIG)[1]) == ({1: 1}, 1)
    assert seen(pub, habits.LIFT_TO_SET) == {pause(1200): 1}
    assert seen(pub, habits.JIG) == {0: 9}
    assert deck.memory()[0] == 3


def test_a_memory_from_the_second_release_keeps_its_lane_and_its_people():
    pub = Pub().power(NO_SEVEN)
    deck = pub.console.scorer.deck
    deck.recall(sample("memory-2.hex"))
    assert ([pin for pin, _ in deck.faults()], deck.uses_gate) == ([7], True)
    assert deck.travel.trips == [(2500, 596)] * 9
    assert (seen(pub, habits.LIFTS_FIRST), seen(pub, habits.HIT_UNSEEN)) == ({1: 3}, {0: 6})
    assert seen(pub, habits.LIFT_TO_SET) == {pause(1200): 3}


def test_a_change_to_the_learned_rows_needs_a_new_version():
    assert (memory.VERSION, len(memory.BLANK)) == (3, 530)


def test_a_switch_that_was_mended_overnight_is_trusted_again(seasoned):
    deck = Pub().console.scorer.deck
    deck.recall(seasoned.memory())
    assert deck.faults() == []


def test_forgetting_the_table_leaves_a_blank_memory(seasoned):
    lessons = seasoned.lessons
    seasoned.forget()
    assert seasoned.memory() == Pub().console.scorer.deck.memory()
    assert (seasoned.faults(), seasoned.lessons) == ([], lessons + 1)
