"""Who may do what on the pages, and their limits."""

import io
import re
import sys
from datetime import datetime

import pytest

from shufflebowl.club import made_up, password, waiting
from shufflebowl.web.access import Recent
from shufflebowl.web.club import (
    backup_pages,
    game_pages,
    knockout_pages,
    league_pages,
    match_pages,
    organiser_pages,
    roster_pages,
    waiting_pages,
)
from shufflebowl.web.server import Denied
from support.club import Visitor
from support.web import eventually

ROSTER = 'team,player,average\n"Lions, The: A",Ann,149\nRats,Bob,100\n'


def names_on(visitor):
    return [player["name"] for player in visitor.state()["players"]]


def offered(visitor, names):
    return eventually(lambda: (visitor.state()["offer"] or {}).get("names") == names)


def test_every_change_to_a_competition_needs_the_password_and_our_own_page(visitor, organiser):
    paths = ["/waiting/clear"] + [
        re.sub(r"\{change:(\w+).*", r"\1", route.path).replace("{id:[0-9]{1,15}}", "1")
        for pages in (
            backup_pages,
            game_pages,
            roster_pages,
            league_pages,
            match_pages,
            knockout_pages,
            organiser_pages,
        )
        for route in pages.routes
        if route.method == "POST" and "sign-" not in route.path
    ]
    assert len(paths) > 10
    assert {visitor.post(path)[0] for path in paths} == {401}
    assert {organiser.post(path, {"Origin": "http://other.test"})[0] for path in paths} == {403}
    assert {organiser.post(path)[0] for path in paths} == {303, 404, 422}
    organiser.post("/organiser/sign-out")
    assert organiser.post("/waiting/clear")[0] == 401


def test_the_password_is_set_on_the_computer_and_tries_are_limited(run, visitor, db, monkeypatch):
    assert "shufflebowl password" in visitor.post("/organiser/sign-in", password="")[1]["error"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("short\nlong enough\nanother one\n"))
    assert "8 to 200" in run("password").text
    assert run("password").status == 0
    assert password.stored_hash(db).startswith("$argon2id$")
    assert visitor.post("/organiser/sign-in", password="long enough")[0] == 303
    assert visitor.post("/waiting/clear")[0] == 303
    run("password")
    assert visitor.post("/waiting/clear")[0] == 401
    tries = ["wrong"] * 5 + ["another one"]
    assert [visitor.post("/organiser/sign-in", password=each)[0] for each in tries] == [401] * 5 + [
        429
    ]


def test_the_next_party_starts_from_its_phone_or_the_console(cable, address, visitor):
    other = Visitor(address)
    cable.say("start frames 3 : shufflebowl Ann", "roll 10")
    eventually(lambda: names_on(visitor) == ["Ann"])
    assert visitor.post("/waiting", names="ann")[0] == 303
    assert other.post("/waiting", names="Bob,\nZoë", game="lowball")[0] == 303
    assert "not free" in visitor.post("/waiting/1/start")[1]["error"]
    cable.say(*["roll 10"] * 4)
    cable.wait(31_000)
    eventually(lambda: "/waiting/1/start" in visitor.get("/waiting")[1])
    assert other.post("/waiting/1/start")[0] == other.post("/waiting/1/leave")[0] == 403
    assert "not your turn" in other.post("/waiting/2/start")[1]["error"]
    assert visitor.post("/waiting/1/start")[0] == 303
    assert (names_on(visitor), visitor.state()["status"]) == (["ann"], "ready")
    offered(visitor, ["Bob", "Zoë"])
    cable.plug(cable.files.contents)  # A console that restarts is offered the party again.
    offered(visitor, ["Bob", "Zoë"])
    eventually(lambda: cable.lines.count("offer 2 : lowball Bob, Zoë") == 2)
    cable.press_offer()
    eventually(lambda: "Nobody is waiting" in visitor.get("/waiting")[1])
    assert (visitor.state()["game"], names_on(visitor)) == ("lowball", ["Bob", "Zoë"])


def test_the_consoles_code_starts_the_next_party_and_opens_nothing_else(cable, visitor):
    visitor.post("/waiting", names="Ann")
    code = next(line for line in cable.lines if line.startswith("code ")).split()[1]
    tries = [visitor.post_json("/api/next/1", code=each)[0] for each in ("wrong", code, code)]
    assert (tries, names_on(visitor)) == ([401, 200, 422], ["Ann"])
    assert visitor.post("/waiting/clear", code=code)[0] == 401


def test_the_waiting_list_has_limits(visitor, organiser, db):
    for names in ("", "A,a", "x" * 33, "A\x00", ",".join("ABCDEFGHIJK")):
        assert visitor.post("/waiting", names=names)[0] == 422
    assert visitor.post("/waiting", names="A", game="darts\nend")[0] == 422
    assert visitor.post("/waiting", names="A" * 5000)[0] == 413
    assert [visitor.post("/waiting", names=name)[0] for name in "AABCD"] == [
        303,
        422,
        303,
        303,
        429,
    ]
    assert [organiser.post("/waiting", names=name)[0] for name in "DEFGHIJKLM"] == [303] * 9 + [422]
    assert waiting.parties(db, datetime.now().timestamp() + 7 * 3600) == []
    organiser.post("/waiting/clear")
    assert visitor.get("/slides/next")[0] == 204
    eventually(lambda: visitor.state()["offer"] is None)


def test_joins_from_all_addresses_together_are_limited_for_a_while():
    joins = Recent(waiting_pages.WINDOW_S)
    for phone in range(waiting_pages.JOINS_IN_ALL):
        waiting_pages.count_join(joins, str(phone), 0)
    with pytest.raises(Denied, match="9 min"):
        waiting_pages.count_join(joins, "another", 60)
    waiting_pages.count_join(joins, "another", waiting_pages.WINDOW_S)


def test_starting_a_match_asks_before_it_erases_a_game(cable, organiser):
    assert organiser.post("/leagues", name="Winter", roster=ROSTER, games=2)[0] == 303
    cable.say("new shufflebowl Ann", "option notap 1 8", "option handicap 1 7", "roll 3")
    eventually(lambda: organiser.state()["at_stake"])
    assert organiser.post("/matches/1/start")[0] == 409
    assert organiser.post("/matches/1/start", anyway="yes")[0] == 303
    state = organiser.state()
    assert (state["team_names"], state["series"]["of"]) == (["Lions The A", "Rats"], 2)
    assert [(each["handicap"], each.get("notap")) for each in state["players"]] == [
        (45, None),
        (90, None),
    ]


def test_the_console_counts_absentees_and_earlier_games_as_the_league_does(cable, organiser):
    organiser.post("/leagues", name="Winter", roster=ROSTER + "Rats,Cy,110\n")
    organiser.post("/matches/1/start")
    cable.say(*["roll 10"] * 24)  # 300 + 45 against 300 + 90.
    eventually(organiser.games)
    lineup = {"1-1-name": "Ann", "2-1-name": "Bob", "2-2-name": "Cy", "2-2-attendance": "absent"}
    assert organiser.post("/matches/1/start", **lineup)[0] == 303
    game = ["roll 10", "roll 0", "roll 0"] * 10 + ["roll 0"] * 2
    cable.say(*game, "rematch", *game)  # 270 + 45, against 0 + 90 and Cy's 100 + 81.
    eventually(lambda: len(organiser.games()) == 3)
    teams = [(team["total"], team["series_total"]) for team in organiser.state()["teams"]]
    assert teams == [(315, 975), (271, 932)]
    assert re.findall(r">(975|932)<", organiser.get("/matches/1")[1]) == ["975", "932"]


def test_a_stale_form_cannot_wipe_out_a_game_that_was_filed_meanwhile(cable, organiser):
    organiser.post("/leagues", name="Winter", roster=ROSTER)
    organiser.post("/matches/1/start")
    version, *_ = re.findall(r'name="version" value="(\d+)"', organiser.get("/matches/1")[1])
    cable.say(*["roll 10"] * 24)
    eventually(organiser.games)
    assert "has changed" in organiser.post("/matches/1/result", version=version)[1]["error"]


def test_a_score_without_a_name_is_not_dropped(organiser):
    organiser.post("/leagues", name="Winter", roster=ROSTER)
    version, *_ = re.findall(r'name="version" value="(\d+)"', organiser.get("/matches/1")[1])
    _, answer = organiser.post(
        "/matches/1/result", version=version, **{"2-2-name": "", "2-2-pins-3": 140}
    )
    assert "140 has no name" in answer["error"]


def test_a_merge_first_says_what_it_will_move(cable, organiser):
    organiser.post("/leagues", name="Winter", roster=ROSTER)
    cable.say("start frames 3 : shufflebowl Bob", *["roll 10"] * 5)
    eventually(organiser.games)
    assert organiser.post("/organiser/merge", name="bob", into="ann") == (
        409,
        {
            "error": "Bob's 1 game will join Ann's 0 games. "
            "Bob will be taken off the roster of Rats in Winter."
        },
    )
    assert (
        "Bob's name will change to An,"
        in organiser.post("/organiser/merge", name="Bob", into="An")[1]["error"]
    )
    assert organiser.get("/players/2")[0] == 200
    assert organiser.post("/organiser/merge", name="bob", into="ann", anyway="yes")[0] == 303
    status, page = organiser.get("/players/2")
    assert (status, 'href="/players"' in page) == (404, True)


def test_a_knock_out_offers_each_match_in_turn_and_waits_for_a_play_off(cable, organiser):
    organiser.post("/waiting", names="Zed")
    organiser.post("/knockouts", name="Cup", names="Ann\nBob\nCy", frames=3)
    first = eventually(
        lambda: (offer := organiser.state()["offer"]) and offer["names"][1:] and offer
    )
    cable.press_offer()
    cable.say("end")  # Given up, and so offered again.
    eventually(lambda: cable.lines.count("offer off") and organiser.state()["offer"] == first)
    assert organiser.post("/knockouts/1/start", seeds="2v3")[0] == 303
    cable.say(*["roll 10"] * 10)
    eventually(lambda: "Play-off" in organiser.get("/slides/knockout/1")[1])
    eventually(lambda: organiser.state()["offer"] is None)
    shots = {"seeds": "2v3", "shots": 0, "first": 6, "second": 7}
    assert [organiser.post("/knockouts/1/playoff", **shots)[0] for _ in "12"] == [303, 422]
    (bye,) = {"Ann", "Bob", "Cy"} - set(first["names"])
    offered(organiser, [bye, first["names"][1]])
    organiser.post("/knockouts/1/results", **{"1v3-first": 1, "1v3-second": 0})
    assert f"{bye}</bdi> is the champion" in organiser.get("/knockouts/1")[1]
    offered(organiser, ["Zed"])


def test_every_page_opens_and_a_name_is_only_text(organiser, visitor, db, monkeypatch):
    monkeypatch.setattr(made_up, "WEEKS_PLAYED", 1)
    monkeypatch.setitem(made_up.TEAMS, '<x-team a="', ("<x-name>", "{{ 7 * 191 }}", "'; --"))
    with db:
        made_up.fill(db, datetime.now().astimezone(), seed=1)
    organiser.post("/waiting", names="<x-party>")
    slides = ["tonight", "week", "next", "league/1", "fixtures/1", "knockout/1"]
    found = ["/organiser", *(f"/slides/{slide}" for slide in slides)]
    for path in found:  # It grows as links are found.
        status, page = organiser.get(path)
        assert status == 200, path
        assert "<x-" not in page or path.endswith(".ics"), path
        found += set(re.findall(r'href="(/(?!organiser/backups/)[^"]*)"', page)) - set(found)
        assert "post" not in visitor.get(path)[1].replace('post" action="/waiting', "") or path in (
            *("/organiser", "/phone"),
        ), path
    assert {"/players/20", "/matches/40", "/leagues/1/league.xlsx", "/games"} < set(found)
    assert "{{ 7 * 191 }}" in visitor.get("/leagues/1/averages")[1]
    assert "Zoë" in visitor.get("/players?name=zoe")[1]
    assert visitor.get("/players/999")[0] == 404
    assert "&#39;; --" in visitor.get("/players?name=%27")[1]
