import itertools
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import Refused
from shufflebowl.club.league.fixtures import Dates, draw, read_day, running_order
from shufflebowl.club.league.rules import SIDES, Result, Rules, Score, Series, pins_before, places
from support.naive_league import NaiveLeague

# Few different pins, so that ties are common. A side of no places has yet to bowl.
PLACES = st.tuples(
    st.sampled_from(["played", "played", "left", "absent", "vacant"]),
    st.sampled_from([0, 110, 251]),
)
GAMES = st.lists(st.lists(PLACES, max_size=2), min_size=3, max_size=3)
NIGHTS = st.integers(0, 3).map(lambda days: date(2027, 1, 5) + timedelta(days))
MATCHES = st.lists(st.tuples(st.tuples(NIGHTS, GAMES), st.tuples(NIGHTS, GAMES)), max_size=5)
STARTING = st.lists(st.sampled_from([None, 0, 7, 149, 230]), min_size=4, max_size=4)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(MATCHES, STARTING)
def test_the_rules_agree_with_a_naive_calculation(matches, averages):
    rules, starting = Rules(), dict(enumerate(averages, 1))
    naive, scores = NaiveLeague(SIDES, starting), []  # Each with its week, which is its match.
    for week, sides in enumerate(matches):
        for side, (night, games) in zip(SIDES, sides, strict=True):
            for number, game in enumerate(games, 1):
                for seat, (how, pins) in enumerate(game):
                    person = None if how == "vacant" else side + 2 * seat
                    naive.add(week, side, 3 - side, night, number, person, how, pins)
                    so_far = [result_of(scores, each).series for each in range(week + 1)]
                    played = [
                        (at, each[person]) for at, each in enumerate(so_far) if person in each
                    ]
                    average = rules.average(pins_before(played, week, night), starting.get(person))
                    if how in ("absent", "vacant"):
                        pins = rules.pins_unplayed(how, average)
                    figures = pins, rules.handicap(average)
                    scores.append((week, Score(number, side, person, "", *figures, how, night)))
    results = [result_of(scores, week) for week in range(len(matches))]
    records = [
        (
            sum(result.points(side, rules.terms) for result in results),
            sum(result.pins[side] for result in results),
        )
        for side in SIDES
    ]
    table = [(places(records)[side - 1], side, *records[side - 1]) for side in SIDES]
    assert sorted(table) == naive.table()


def result_of(scores, week):
    return Result(score for its_week, score in scores if its_week == week)


def test_fractions_are_dropped_and_nothing_goes_under_zero():
    rules = Rules()
    assert [rules.handicap(average) for average in (149, 190, 199, 230)] == [45, 9, 0, 0]
    assert [rules.average([100, 100], each) for each in (149, 0, None)] == [149, 120, 120]
    assert rules.average([100, 100, 102], 149) == 100
    assert [rules.pins_unplayed("absent", average) for average in (149, 4)] == [139, 0]


def test_without_dates_a_weeks_matches_are_one_night():
    played = [(week, Series((100 + week,), (0,), (None,))) for week in (1, 2, 3)]
    assert pins_before(played, 2, date(2027, 1, 5)) == pins_before(played, 2, None) == [101, 103]


@pytest.mark.parametrize("slots", range(2, 25, 2))
def test_every_team_meets_every_other_once_a_round_and_waits_as_long_as_the_rest(slots):
    weeks = draw(slots, rounds=2)
    first_round = weeks[: slots - 1]
    met = sorted(tuple(sorted(pair)) for week in first_round for pair in week)
    assert met == list(itertools.combinations(range(slots), 2))
    assert all(len({*itertools.chain(*week)}) == slots for week in weeks)
    assert len({pair for week in weeks for pair in week}) == slots * (slots - 1)
    at_home = Counter(home for week in first_round for home, _ in week)
    assert all(abs(2 * at_home[team] - (slots - 1)) <= 1 for team in range(slots))
    for team in range(slots):
        turns = [
            at for week in running_order(weeks) for at, pair in enumerate(week) if team in pair
        ]
        assert sum(turns) / len(turns) == pytest.approx((slots / 2 - 1) / 2, abs=0.5)


def test_weeks_are_dated_round_the_breaks():
    dates = Dates(date(2027, 1, 5), (date(2027, 1, 12), date(2027, 1, 19)))
    assert list(itertools.islice(dates.nights(), 2)) == [date(2027, 1, 5), date(2027, 1, 26)]
    with pytest.raises(Refused, match="Wednesday 2027-01-13 is not a league night"):
        Dates(date(2027, 1, 5), (date(2027, 1, 13),))
    for text in ("05/01/2027", "2027-02-30", "9999-12-28"):
        with pytest.raises(Refused, match="year, month and day"):
            read_day(text)
