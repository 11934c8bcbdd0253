"""`shufflebowl sim` in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from support.web import Site, browser, eventually, open_page  # noqa: F401

# ruff: noqa: F811

COLOURS_ON_SCREEN = """() => new Set(new Uint32Array(
    document.getElementById("screen").getContext("2d").getImageData(0, 0, 320, 240).data.buffer
)).size"""
# Counted as they fall: after a strike they are soon being set up again.
NOTE_FALLEN_PINS = """() => {
    window.fallen = new Set();
    new MutationObserver(() => document.querySelectorAll(".pin").forEach(
        (pin, index) => pin.matches(".fallen") && window.fallen.add(index)
    )).observe(document.getElementById("table"), {subtree: true, attributeFilter: ["class"]});
}"""


@pytest.fixture
def site():
    with Site("sim", "--no-browser", "--seed", "1", known_code=False) as site:
        yield site


@pytest.fixture
def page(site, open_page):
    page = open_page(site.url, 1024, 700)
    expect(page.locator("#coach")).to_contain_text("Start a game")
    return page


def press(page, label):
    """By its key, until the console takes it: it ignores a press on a label that is new."""
    button = page.get_by_role("button", name=re.compile(rf"Button \d: {label}$"))
    key = button.inner_text().lower()

    def is_taken():
        told = page.inner_text("#lines")
        page.keyboard.press(key)
        expect(page.locator("#lines")).not_to_have_text(told)
        expect(page.locator("#lines")).to_have_text(re.compile(r"button \d 0$"))
        return not button.count()

    eventually(is_taken)


def screen_text(page):
    return page.get_attribute("#screen", "aria-label")


def test_a_frame_by_keyboard_alone_survives_the_plug(site, page):
    assert eventually(lambda: page.evaluate(COLOURS_ON_SCREEN) > 3)
    press(page, "Start")
    expect(page.locator("#coach")).to_contain_text("Player 1 is up")
    expect(page.locator("#lamps .lit")).to_have_count(10)

    page.evaluate(NOTE_FALLEN_PINS)
    page.click('[name=pace][value="3"]')  # Which must not keep the keyboard to itself.
    expect(page.locator('[name=pace][value="3"]')).not_to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#aim")).to_have_value("20")
    page.keyboard.press("Space")
    expect(page.locator(".pin.away").first).to_be_attached()
    down = page.evaluate("window.fallen.size")
    assert site.rolls() == [[down], []]

    page.locator("#power").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Button 1: Continue")).to_be_visible()
    assert site.rolls() == [[down], []]

    page.keyboard.down("f")
    expect(page.locator("#screen")).to_have_attribute("aria-label", re.compile("Landlord"))
    page.keyboard.up("f")


def test_clicked_pins_reach_the_card_the_piezo_and_the_phone(site, page, open_page):
    page.evaluate("""() => { const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { start.call(this, at); window.beeped = 1 }
    }""")
    phone = open_page(site.url / "phone", 390, 800)
    phone.fill("#code", re.search(r"\d{6}", screen_text(page))[0])
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="New game").click()
    phone.get_by_label("Player 1's name").fill("Zoë")
    phone.get_by_role("button", name="Remove Player 2").click()
    phone.get_by_role("button", name="Start for 1 player").click()
    expect(page.locator("#screen")).to_have_attribute("aria-label", re.compile("Zoë"))

    page.click('[name=pace][value="3"]')
    page.get_by_label("Someone sets").click()
    page.locator(".pin").nth(6).click()
    page.get_by_label("Wobble").click()
    page.locator(".pin").nth(0).click()
    expect(page.locator(".pin.marked")).to_have_count(2)
    page.get_by_role("button", name="Play marks").click()
    expect(phone.locator(".mark")).to_have_text(["1"])
    expect(page.get_by_role("button", name="Pin 7, fallen")).to_be_attached()
    eventually(lambda: page.evaluate("window.beeped"))
    expect(page.locator("#coach")).to_contain_text("Zoë is up")
    page.keyboard.press("r")
    expect(page.locator("#coach")).to_contain_text("Zoë still has a shot")
    expect(page.get_by_role("button", name="Pin 7, fallen")).to_be_attached()
    page.locator("#deck-button").click()
    assert "still has a shot" not in page.inner_text("#coach")
    expect(page.locator(".mark")).to_have_text(["-"])


def test_it_plays_itself(site, page):
    page.click('[name=pace][value="10"]')
    page.get_by_role("button", name="Play itself").click()
    expect(page.get_by_role("group", name="Bob").locator(".mark").first).to_be_visible()
    for part in ("#table", "#console", "#cards"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 1024
    site.stop()
    expect(page.locator("#stopped")).to_contain_text("has stopped")


def test_knock_off_keeps_the_deck_in_reach_and_says_that_it_cannot_play_itself(page):
    page.click("#deck_lifted")
    press(page, "Knock-off")
    expect(page.locator("#cards .side")).to_have_count(2)
    page.keyboard.press("p")
    expect(page.locator("#coach")).to_contain_text("only at the pins")
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(page.locator("#deck_lifted")).to_be_in_viewport(ratio=1)


def test_space_shoots_after_tabbing_to_a_button_and_a_small_window_hides_nothing(page):
    page.set_viewport_size({"width": 900, "height": 700})
    page.locator("#deck_lifted").focus()
    page.keyboard.press("Space")
    expect(page.locator("#lines")).to_contain_text("pin")
    expect(page.locator("#deck_lifted")).to_have_text("Lift deck off")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    log, settings = (page.locator(part).bounding_box() for part in ("#lines", "#pub"))
    assert log["y"] + log["height"] <= settings["y"]


def test_another_sites_page_cannot_reach_the_table(site):
    assert site.request("GET", "/table", headers={"Origin": "http://other.example"})[0] == 403


def test_it_runs_where_there_is_no_micropython(open_page):
    with Site("sim", "--no-browser", "--interpreter", "cpython") as site:
        page = open_page(site.url, 390, 800)
        expect(page.locator("#runs-on")).to_contain_text("CPython")
        assert eventually(lambda: page.evaluate(COLOURS_ON_SCREEN) > 3)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
