"""The manual's pictures of the pages, taken in a real browser from the real firmware.

python -m artwork.page_pictures docs/pictures
"""

import contextlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from artwork.staging import ScriptedConsole, chromium, serving_in_background
from shufflebowl.notation.new_game import NewGame
from shufflebowl.table.physics.library import load_library
from shufflebowl.virtual.interpreter import choose_interpreter
from shufflebowl.virtual.session import Session
from shufflebowl.web.scoreboard import scoreboard_application
from shufflebowl.web.sim.application import sim_application
from shufflebowl.web.sim.console import SimulatedConsole
from shufflebowl.web.sim.pub import Pub

_FRAMES = {
    "Ann": "6 3, 8 0, 9 1, 7 2, 10, 7 2, 10",
    "Bob": "10, 7 3, 9 0, 10, 10, 8 2",
    "Zoë": "7 3, 10, 10, 8 1, 5 5, 9 0",
    "Dev": "8 1, 9 1, 6 2, 10, 7 2, 10",
}

_SEED = 1
_ROUNDS = ("6 3 10", "8 0 7 3", "9 1 9 0", "7 2 10", "10 10", "7 2 8 2", "10 6 3")  # Ann, then Bob.


def a_team_game(browser: Browser) -> Iterator[tuple[str, Page]]:
    codes: list[str] = []
    with contextlib.ExitStack() as stack:
        console = ScriptedConsole(stack.enter_context(Session(choose_interpreter())))
        _play_until_bob_leaves_a_split(console)
        address = stack.enter_context(
            serving_in_background(
                lambda listener: scoreboard_application(
                    lambda: console, listener, [lambda _, board: codes.append(board.lock.code)]
                )
            )
        )
        tv = browser.new_page(viewport={"width": 960, "height": 540})
        tv.goto(address + "tv")
        tv.wait_for_selector(".mark.split")
        yield "tv", tv

        phone = browser.new_page(viewport={"width": 360, "height": 740})
        phone.goto(address + "phone")
        phone.fill("#code", codes[0])
        phone.get_by_role("button", name="Unlock").click()
        phone.wait_for_selector("#undo:not([aria-disabled])")  # The buttons rest at first.
        phone.evaluate("scrollTo(0, 0)")
        phone.mouse.move(0, 0)
        yield "phone", phone


def _play_until_bob_leaves_a_split(console: ScriptedConsole) -> None:
    cards = [frames.split(",") for frames in _FRAMES.values()]
    with console.playing() as table:
        game = NewGame(list(_FRAMES), options=[("teams", 2), ("handicap", 3, 20)])
        table.say("set gate on", game.start_line())
        for index in range(len(cards[0])):
            counts = " ".join(card[index] for card in cards if index < len(card))
            table.say(*(f"roll {count}" for count in counts.split()))
        table.wait(20_000).say("gate 1 1").wait(24).say("gate 1 0")
        table.wait(18).say("gate 2 1").wait(24).say("gate 2 0")
        table.wait(1500).open(1, 2, 3, 5, 4, 6, 8, 9).wait(4000)


def a_shot_in_the_simulator(browser: Browser) -> Iterator[tuple[str, Page]]:
    pub = Pub(load_library("reference"), _SEED)
    pub.setter = False  # So that the fallen pins stay where they are.
    with simulator_in_mid_game(browser, pub) as page:
        page.keyboard.press("Space")
        page.wait_for_selector(".pin.fallen")
        page.wait_for_selector("#screen[aria-label*='Shoot. Frame 8, shot 2']")
        yield "sim", page


@contextmanager
def simulator_in_mid_game(browser: Browser, pub: Pub) -> Iterator[Page]:
    interpreter = choose_interpreter()
    with Session(interpreter, _SEED) as session:
        console = SimulatedConsole(session)
        console.tell(NewGame(["Ann", "Bob"]).start_line())
        for count in " ".join(_ROUNDS).split():
            console.tell(f"roll {count}")
        runs_on = interpreter.kind.title_name
        with serving_in_background(
            lambda listener: sim_application(pub, console, listener, runs_on)
        ) as address:
            page = browser.new_page(viewport={"width": 1280, "height": 720}, bypass_csp=True)
            page.goto(address)
            page.wait_for_selector("#screen[aria-label*='Shoot. Frame 8, shot 1']")
            yield page


def make_pictures() -> dict[str, Image.Image]:
    """A scenario yields each page as it should be pictured, with the picture's name."""
    with chromium() as browser:
        return {
            name: Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            for scenario in (a_team_game, a_shot_in_the_simulator)
            for name, page in scenario(browser)
        }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the folder for the pictures, such as docs/pictures.")
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in make_pictures().items():
        picture.convert("RGB").quantize().save(folder / f"{name}.png", optimize=True)
        print(folder / f"{name}.png")
