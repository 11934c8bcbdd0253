"""A party never loses its place without being told why, and has a way back."""

import time
from random import Random

from playwright.sync_api import expect

from shufflebowl.club import forgetting, waiting
from shufflebowl.web.club import club, table_watch, waiting_pages
from support.club import Visitor
from support.thumb import Thumb
from support.web import browser, clipped_text, open_page  # noqa: F401

# ruff: noqa: F811


def party(evening, names):
    phone = Visitor(evening.address)
    assert phone.post("/waiting", names=names)[0] == 303
    return phone


def listed(evening):
    with evening.archive() as db:
        return [each.names for each in waiting.parties(db, time.time())]


def page_of(phone):
    return phone.get("/waiting")[1]


def on_table(evening):
    return [player["name"] for player in evening.cable.state()["players"]]


def test_those_ahead_are_passed_over_only_after_a_question_and_can_come_back(evening, monkeypatch):
    ann, bob, _ = (party(evening, name) for name in ("Ann", "Bob", "Cy"))
    assert bob.post("/waiting/2/start", anyway="yes")[0] == 422
    monkeypatch.setattr(club, "NO_SHOW_S", 0)
    status, answer = bob.post("/waiting/2/start")
    assert (status, "Ann came first" in answer["error"], on_table(evening)) == (409, True, [])
    assert bob.post("/waiting/2/start", anyway="yes")[0] == 303
    assert (on_table(evening), listed(evening)) == (["Bob"], ["Cy"])
    assert "passed over" in page_of(ann)
    assert bob.post("/waiting/1/back")[0] == 403
    assert ann.post("/waiting/1/back")[0] == 303
    assert listed(evening) == ["Ann", "Cy"]


def test_a_party_that_joins_during_its_own_series_stays(evening):
    evening.say("start frames 3, series 2 : shufflebowl Ann", "roll 1")
    party(evening, "Ann")
    evening.say(*["roll 1"] * 5, "rematch")
    evening.say(*["roll 1"] * 6)
    assert listed(evening) == ["Ann"]


def test_a_turn_that_is_cut_short_gives_the_place_back_but_a_whole_game_does_not(evening):
    ann, _ = party(evening, "Ann"), party(evening, "Bob")
    assert ann.post("/waiting/1/start")[0] == 303
    assert "is on the table" in page_of(ann)
    assert ann.post("/waiting/1/back")[0] == 422
    evening.say("roll 3", "end")
    assert "ended or replaced" in page_of(ann)
    assert ann.post("/waiting/1/back")[0] == 303
    assert listed(evening) == ["Ann", "Bob"]
    assert ann.post("/waiting/1/start")[0] == 303
    evening.play(50)
    evening.say("end")
    assert "had their game" in page_of(ann)
    assert (ann.post("/waiting/1/back")[0], listed(evening)) == (422, ["Bob"])


def test_a_game_that_was_left_can_be_started_over_after_a_question(evening, monkeypatch):
    evening.say("new shufflebowl Zed", "roll 3")
    ann = party(evening, "Ann")
    assert "left for 15 minutes" in page_of(ann)
    assert ann.post("/waiting/1/start", anyway="yes")[0] == 422
    monkeypatch.setattr(table_watch, "DESERTED_S", 0)
    assert "/waiting/1/start" in page_of(ann)
    status, answer = ann.post("/waiting/1/start")
    assert (status, "Zed left a game" in answer["error"]) == (409, True)
    assert ann.post("/waiting/1/start", anyway="yes")[0] == 303
    assert (on_table(evening), listed(evening)) == (["Ann"], [])


def test_a_phone_that_lost_its_cookie_gets_its_party_back_with_the_code(evening):
    first, again = party(evening, "Ann, Bob"), Visitor(evening.address)
    code = next(line for line in evening.cable.lines if line.startswith("code ")).split()[1]
    for _, answer in (again.post("/waiting", names="bob, ann"), again.post("/waiting/1/leave")):
        assert "One of these is ours" in answer["error"]
    assert again.post("/waiting/ours", party=1, code="1")[0] == 401
    assert again.post("/waiting/ours", party=1, code=code)[0] == 303
    assert (again.post("/waiting/1/leave")[0], listed(evening)) == (303, [])
    assert (first.post("/waiting/1/back")[0], listed(evening)) == (303, ["Ann, Bob"])


def test_only_the_organiser_undoes_the_organisers_removal(evening):
    ann = party(evening, "Ann")
    evening.send("/waiting/clear")
    assert "removed by the organiser" in page_of(ann)
    assert "Ann" not in page_of(Visitor(evening.address)).replace("Ann, Bob", "")
    assert ann.post("/waiting/1/back")[0] == 422
    evening.send("/waiting/1/back")
    assert listed(evening) == ["Ann"]


def test_a_party_whose_names_are_erased_is_told_without_them(evening):
    rude = party(evening, "Rudeword")
    with evening.archive() as db, db:
        forgetting.erase(db, forgetting.Erasure(["Rudeword"], None, False), is_offensive=True)
    assert ("erased its names" in page_of(rude), "Rudeword" in page_of(rude)) == (True, False)
    assert (rude.post("/waiting/1/back")[0], listed(evening)) == (422, [])


def test_a_party_is_told_that_it_expired_and_is_later_forgotten(db):
    waiting.join(db, "shufflebowl", ["Ann"], "phone", 0, 0)
    assert [each.why_gone for each in waiting.everyone(db, 7 * 3600)] == ["expired"]
    waiting.join(db, "shufflebowl", ["Bob"], "phone", 10 * 3600, 0)
    assert [row["names"] for row in db.execute("SELECT names FROM parties")] == ["Bob"]


def test_the_page_and_the_tv_are_true_with_a_party_waiting_and_then_no_server(evening, open_page):
    alike = [f"Christopher Featherstonehaugh {letter}" for letter in "AB"]
    for name in alike:
        party(evening, f"Alexandra Montgomery, {name}")
    tv = open_page(evening.address / "tv", 960, 540)
    expect(tv.locator("#detail")).to_have_text("Press Next on the console")
    expect(tv.locator("#slide .party")).to_contain_text(alike)
    assert clipped_text(tv) == []

    phone = open_page(evening.address / "waiting", 320, 640)
    evening.stop()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#stale")).to_contain_text("Not live")


def test_random_and_doubled_taps_lose_no_place_for_good(evening, browser, monkeypatch):
    monkeypatch.setattr(waiting_pages, "JOINS_EACH", 9)
    random = Random(0)
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        for names in ("Ann", "Bob", "Cy", "Dee"):
            context.request.post(str(evening.address / "waiting"), form={"names": names})
        order = listed(evening)
        monkeypatch.setattr(club, "NO_SHOW_S", 0)
        thumb = Thumb(context, evening.address / "waiting", random)
        # Start would leave this page. It is sent all the same, and then the page stays.
        thumb.page.route("**/start", lambda route: stay(route, evening.address / "waiting"))
        for _ in range(14):
            labels, before = thumb.labels("#parties button"), listed(evening)
            at = random.randrange(len(labels))
            thumb.tap(at)
            after = listed(evening)
            assert not thumb.tap_again()
            assert listed(evening) == after == [names for names in order if names in after]
            lost = [names for names in before if names not in after + on_table(evening)]
            assert thumb.questions or len(lost) == (labels[at] == "Remove")
            if labels[at] == "Put back":
                assert len(after) == len(before) + 1
            for names in lost:
                told = thumb.page.locator(".gone", has_text=f"{names}:")
                expect(told.get_by_role("button", name="Put back")).to_be_visible()
            if on_table(evening):
                evening.say("end")
                thumb.page.reload()


def stay(route, address):
    answer = route.fetch(max_redirects=0)
    if answer.status == 303:
        route.fulfill(status=303, headers={"Location": str(address)})
    else:
        route.fulfill(response=answer)
