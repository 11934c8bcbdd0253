"""The README's animation: two frames of a game in the simulator, filmed in a real browser.

python -m artwork.sim_animation docs/pictures/sim.gif
"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from artwork.page_pictures import simulator_in_mid_game
from artwork.staging import chromium
from shufflebowl.table.physics.library import load_library
from shufflebowl.web.sim.pub import Pub

_SHOT_SEEDS = (11, 0, 13)  # Eight, the spare, and a strike.
_FRAME_MS = 80
_SETTING_UP_HASTE = 3
_LAST_FRAME_MS = 2000
_NEWS_MS = 120  # For the page to hear that the clock has stopped.
_WIDTH, _COLOURS = 720, 96
_TABLE_CONSOLE_AND_CARDS = """
    main { grid-template: "table console" auto "table cards" 1fr / 330px 500px; }
    #coach, #controls, #pub, #console p { display: none; }
    #cards { font-size: 14px; }
"""

Film = list[tuple[Image.Image, int]]  # Each frame, and how long it shows.


class _PausedPub(Pub):
    """Its clock waits for the camera, so that a slow computer makes as smooth a film."""

    until_ms = 5000

    def pace_now(self, menu_is_open: bool) -> int:
        return int(self.now_ms < self.until_ms)


def _film(page: Page, pub: _PausedPub) -> Film:
    film: Film = []
    page.add_style_tag(content=_TABLE_CONSOLE_AND_CARDS)
    table, console = (page.locator(part).bounding_box() for part in ("#table", "#console"))
    assert table and console
    right, bottom = console["x"] + console["width"], table["y"] + table["height"]
    box = (round(table["x"]), round(table["y"]), round(right), round(bottom))
    for seed in _SHOT_SEEDS:
        pub.table.luck.seed(seed)
        page.keyboard.press("Space")
        while not (view := pub.view())["rolling"]:
            pub.until_ms = pub.now_ms + _FRAME_MS
            page.wait_for_timeout(_NEWS_MS)
        while view["busy"] or "is up" not in page.locator("#coach").all_text_contents()[0]:
            haste = 1 if view["rolling"] else _SETTING_UP_HASTE
            from_ms = pub.now_ms
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").crop(box)
            pub.until_ms = from_ms + haste * _FRAME_MS
            while pub.now_ms < pub.until_ms:
                page.wait_for_timeout(_FRAME_MS / 4)
            page.wait_for_timeout(_NEWS_MS)
            film.append((picture, (pub.now_ms - from_ms) // haste))
            view = pub.view()
    return [*film, (film[-1][0], _LAST_FRAME_MS)]


def _save(film: Film, path: Path) -> None:
    """One palette and no dithering, so that a frame stores only what has moved."""
    first = film[0][0]
    size = (_WIDTH, first.height * _WIDTH // first.width)
    pictures = [picture.resize(size, Image.Resampling.LANCZOS) for picture, _ in film]
    samples = pictures[::10]
    strip = Image.new("RGB", (size[0], size[1] * len(samples)))
    for row, picture in enumerate(samples):
        strip.paste(picture, (0, row * size[1]))
    palette = strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    frames = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures]
    durations_ms = [ms for _, ms in film]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations_ms, loop=0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the file, such as docs/pictures/sim.gif.")
    paused = _PausedPub(load_library("reference"), seed=1)
    with chromium() as browser, simulator_in_mid_game(browser, paused) as opened:
        _save(_film(opened, paused), Path(sys.argv[1]))
