"""Checks that need the firmware's own objects. Arguments: the case's name, then its own."""

import sys

from look import Onlooker
from memory_files import MemoryFiles
from screen_text import screen_text
from virtual_console import VirtualConsole

from scorekeeper.games import GAMES
from scorekeeper.screens import canvas, font
from scorekeeper.screens.painter import Painter


class Rig:
    def __init__(self):
        self.virtual = VirtualConsole(MemoryFiles())
        self.now_ms = 1000

    def say(self, *lines, then_ms=700):
        for line in lines:
            self.virtual.take(("%d %s" % (self.now_ms, line)).encode())
        self.now_ms += then_ms
        self.virtual.wait_until(self.now_ms)

    def press(self, button, hold_ms=100):
        self.say("button %d 1" % button, then_ms=hold_ms)
        self.say("button %d 0" % button)


def case_an_idle_step_allocates_nothing():
    import micropython

    rig = Rig()
    console = rig.virtual.console
    onlooker = Onlooker(console)
    for line in ("state", "new shufflebowl Ann", "button 4 1", "new tenpin Ann"):
        rig.say(line, then_ms=100)
        rig.say("button 4 0", then_ms=10_000)
        onlooker.draw()
        front, painter, now_ms = console.front, onlooker.painter, rig.now_ms
        lamps = front.lamps
        micropython.heap_lock()
        waits = front.step(now_ms + 1) > 1000 and painter.step(now_ms + 1) > 1000
        same = front.lamps is lamps
        micropython.heap_unlock()
        assert waits and same


def case_no_step_sends_over_20_ms_of_bus_and_a_press_is_drawn_before_a_refresh():
    rig = Rig()
    onlooker = Onlooker(rig.virtual.console)
    rig.press(4)
    onlooker.draw()
    bus, painter = onlooker.bus, onlooker.painter
    bus.take()
    painter.display.epoch += 1
    painter.step(0)
    rig.press(3)
    bus.take()
    painter.step(0)
    assert b"\x2bD\0\0\0\4\0\x20" in bus.take()  # It starts at row 32, the list's first line.
    before = bus.sent_bytes
    while not painter.step(0):
        assert 0 < bus.sent_bytes - before <= 20_000
        before = bus.sent_bytes


class CountingDisplay:
    """Allocates nothing."""

    ready, epoch, strips, pixels = True, 0, 0, 0

    def draw(self, x, y, width, height, pixels):
        self.strips += 1
        self.pixels += width * height

    def reveal(self):
        pass


def watch(rig):
    display = CountingDisplay()
    painter = Painter(rig.virtual.console.front, display)
    return painter, display


def draw(painter):
    while not painter.step(0):
        pass


def case_a_strip_is_painted_and_sent_without_allocating():
    import micropython

    rig = Rig()
    rig.say("new shufflebowl Zoë, Bob")
    painter, display = watch(rig)
    draw(painter)
    display.epoch += 1
    painter.step(0)
    painter._sweep._to_lay_out = []  # Laying out the areas below does allocate.
    strips = display.strips
    micropython.heap_lock()
    for _ in range(5):  # Through the name, in the largest letters.
        painter.step(0)
    micropython.heap_unlock()
    assert display.strips == strips + 5


def case_an_area_is_laid_out_once_and_a_glyph_is_read_once():
    rig = Rig()
    rig.say("new shufflebowl A, B, C, D", *["roll 4"] * 70)
    rig.say("button 4 1", "button 4 0")
    rig.press(4)  # Show the card.
    painter, display = watch(rig)
    laid_out, read = [], []
    lay_out, read_glyph = canvas.Canvas.lay_out, font.Font._read
    canvas.Canvas.lay_out = lambda self, area: laid_out.append(id(area)) or lay_out(self, area)
    font.Font._read = lambda self, *glyph: read.append(glyph) or read_glyph(self, *glyph)
    draw(painter)
    assert len(laid_out) == len(set(laid_out)) > 50 and display.pixels == 320 * 240
    display.epoch += 1
    draw(painter)
    assert len(read) == len(set(read)) > 20


def case_common_glyphs_stay_at_hand_while_rare_ones_come_and_go():
    letters, read = font.Font(), []
    letters.run(b"new game, 10 frames?", 0)
    read_glyph = font.Font._read
    font.Font._read = lambda self, code, size: read.append(code) or read_glyph(self, code, size)
    for _ in range(2):
        letters.run(range(0xC0, 0x100), 0)
        assert 0xC0 in read
        read.clear()
        letters.make_room()
        letters.run(b"new game, 10 frames?", 0)
        assert not read


def case_a_list_that_moves_sends_under_60_ms_of_pixels():
    rig = Rig()
    rig.say("new shufflebowl Ann, Bob", "roll 3")
    rig.press(4)
    painter, display = watch(rig)
    draw(painter)
    for _ in range(12):
        display.pixels = 0
        rig.press(3)
        draw(painter)
        assert 0 < 2 * display.pixels < 60_000, display.pixels


def case_a_move_in_a_list_is_described_once_from_the_items_that_it_had():
    rig = Rig()
    rig.say("new shufflebowl Ann", then_ms=10_000)
    rig.press(4)
    front = rig.virtual.console.front
    front.describe()
    menu, revision = front._navigation.page, front.revision
    items = menu._items
    rig.press(3)  # With its click and its release.
    assert front.describe()["chosen"] == 1
    assert front.revision == revision + 1 and menu._items is items


def case_a_shot_leaves_the_other_players_frames_as_they_were_described():
    rig = Rig()
    rig.say("new shufflebowl Ann, Bob", "roll 10", "roll 3")
    rig.press(4)
    rig.press(4)  # Show the card.
    front = rig.virtual.console.front
    ann, bob = [row.frames for row in front.describe()["rows"]]
    rig.say("fix 2 1 4")
    rows = front.describe()["rows"]
    assert rows[0].frames is ann and rows[1].frames != bob


def case_each_games_two_lines_of_help_fit():
    forbid_cutting_short()
    rig = Rig()
    onlooker = Onlooker(rig.virtual.console)
    for button in [4, 4, 3] + [4] * len(GAMES):  # Menu, New game, Game.
        rig.press(button)
        onlooker.draw()
        onlooker.bus.take()
    assert rig.virtual.console.front.describe()["items"][1] == ("Game", GAMES[0][1])


def case_a_missing_font_is_reported_and_play_goes_on():
    font._PATH = "/nowhere/font.bin"
    rig = Rig()
    console = rig.virtual.console
    onlooker = Onlooker(console)
    for _ in range(2):
        rig.press(1)
        onlooker.draw()
    assert console.scorer.game.card(0).rolls == [0]
    assert "font.bin" in console.notices[0]


def case_notices_are_shown_once_in_play_and_kept_for_the_landlord():
    rig = Rig()
    console = rig.virtual.console

    def shown():
        return "The disk is full" in screen_text(console.front.describe())

    rig.say("new shufflebowl Ann")
    console.notify("The disk is full")
    assert shown()
    rig.say("roll 1", then_ms=6000)
    assert not shown()
    rig.say("end")
    assert shown()
    rig.press(4, hold_ms=3100)
    for button in (2, 2, 2, 2, 2, 2, 4, 4):  # Up to Notices, and Read.
        rig.press(button)
    assert shown() and console.front.describe()["title"] == "Notice 1 of 1"
    for button in (1, 3, 4):  # Back, and Clear.
        rig.press(button)
    assert console.notices == []


def forbid_cutting_short():
    """From now on, text that has to end in dots is an error."""
    draw = canvas.Canvas.text

    def whole(self, text, x, y, size, ink, align=0, room=320, squeeze=0):
        assert self.width(text, size) <= room, text
        draw(self, text, x, y, size, ink, align, room, squeeze)

    canvas.Canvas.text = whole


def case_the_phone_code_and_the_landlords_help_are_never_cut_short():
    forbid_cutting_short()
    rig = Rig()
    onlooker = Onlooker(rig.virtual.console)
    game = ["new shufflebowl Ann, Bob"] + ["roll 10"] * 20
    for lines in (["code 888888"], game, ["roll 10"] * 4, ["new tenpin Ann"], game):
        rig.say(*lines)
        for _ in range(3):
            rig.say(then_ms=3000)
            onlooker.draw()
            onlooker.bus.take()
    rig.press(4, hold_ms=3100)
    for _ in range(17):
        rig.press(3)
        onlooker.draw()
        onlooker.bus.take()


def monkey(seed, steps):
    """Presses anything at any time, among shots, commands and power cuts."""
    rig, state, views = Rig(), [int(seed)], set()

    def pick(*choices):
        state[0] = (state[0] * 1103515245 + 12345) & 0x7FFFFFFF
        return choices[(state[0] >> 8) % len(choices)]

    onlooker = None
    forbid_cutting_short()
    for _ in range(int(steps)):
        kind = pick(*range(40))
        if kind < 29:
            rig.press(pick(1, 2, 3, 3, 3, 4, 4, 4, 4, 5), pick(*[60] * 12 + [3200]))
        elif kind < 33:
            level = pick(0, 1, 1)
            pins = [pin for pin in range(1, 11) if level or pick(0, 1)]
            for pin in pins:
                rig.say("pin %d %d" % (pin, level), then_ms=40)
            rig.say(then_ms=pick(10, 400, 3000))
        elif kind < 39:
            rig.say(*[pick("roll 10", "roll 3", "miss", "undo", "throw", "drop 1")] * pick(1, 1, 9))
        else:
            game = pick("shufflebowl", "dice", "tenpin", "gutterball13")
            rig.say(pick("power", "end", "new %s Ann, Bob" % game), then_ms=pick(0, 130_000, 10**6))
        rig.say("code 888888", then_ms=0)
        console = rig.virtual.console
        if not onlooker or onlooker.console is not console:
            onlooker = Onlooker(console)
        onlooker.draw()
        onlooker.bus.take()
        screen = console.front.describe()
        views.add(screen["view"])
        assert len(screen["labels"]) == 4 and screen_text(screen)
    print(" ".join(sorted(views)))


globals()[sys.argv[1]](*sys.argv[2:])
