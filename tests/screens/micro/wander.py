"""Presses random buttons through the menus of one game, among shots, commands and power cuts.

Throughout, it holds the console to four promises:

- A double press acts once, unless its button only moves or types.
- A press just after its meaning has changed by itself does nothing.
- After half a second of calm, every press acts.
- A press that changes a card or the line-up answers a question, or can be taken back.

Arguments: the game, a seed and a number of steps. Prints the kinds of page that it has seen.
"""

import sys

from memory_files import MemoryFiles
from virtual_console import VirtualConsole

from scorekeeper.screens.layout import arrange

SHOTS = ("roll 10", "roll 3", "roll 0", "miss", "foul", "throw", "stop", "points 1 4", "points 0 0")
CHANGES = (
    "undo",
    "undo",
    "fix 1 1 4",
    "fix 1 1 3 4",
    "fix 2 1 10",
    "redo",
    "drop 1",
    "skip",
    "pass",
    "join Di",
    "join Ed",
    "rename 1 Player 1",
    "option frames 3",
    "option series 3",
    "option teams 2",
    "option threesixnine 1",
    "set gate on",
    "set code none",
    "offer 1 : shufflebowl Eve, Flo",
    "offer 2 : dice Gus",
    "offer off",
    "rematch",
    "end",
    "power",
)

MOVES = ("▲", "▼", "◀", "▶", "\u2013", "+", "Fewer", "More", "Players")
TYPING = ("Speller", "CodePad")
# Each of these is a question, or is reached only through one.
ASKING = ("Confirm", "NameMenu", "Speller")


def is_as_it_starts(game):
    """As one press starts it: no shot, no name and no option."""
    names = ["Player %d" % (seat + 1) for seat in range(len(game.players))]
    is_plain = game.series_length == 1 and game.frame_count in (0, 10) and game.target in (0, 15)
    is_used = any(each.frames or each.handicap or each.team for each in game.players)
    is_named = any(each.name not in names + ["Red", "Blue"] for each in game.players)
    return is_plain and not is_used and not is_named


class Wanderer:
    def __init__(self, game, seed):
        self.game, self.seed = game, seed
        self.virtual = VirtualConsole(MemoryFiles())
        self.now_ms = 1000
        self.pages = set()
        self.times_chosen = {}

    def pick(self, *choices):
        self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
        return choices[(self.seed >> 8) % len(choices)]

    def say(self, line, then_ms=600):
        self.virtual.take(("%d %s" % (self.now_ms, line)).encode())
        self.now_ms += then_ms
        self.virtual.wait_until(self.now_ms)

    @property
    def front(self):
        return self.virtual.console.front

    def page(self):
        return self.front._navigation.page or self.front._home

    def cards(self):
        game = self.virtual.console.scorer.game
        players = game.players if game else ()
        return [(each.name, each.frames[:], each.dropped, each.leaving) for each in players]

    def meaning(self, button):
        """As far as the screen shows it."""
        screen = self.front.describe()
        label = screen["labels"][button - 1]
        if label == "OK" and screen["view"] == "list":
            return screen["title"], screen["items"][screen["chosen"]].text
        if label == "OK" and screen["view"] == "keys":
            return screen["title"], screen["detail"]
        return (label, self.virtual.console.offer.number) if label == "Next" else label

    def touch(self, button, hold_ms, then_ms):
        """Returns whether the button acted."""
        acted = []
        self.front.show_press = acted.append
        self.say("button %d 1" % button, hold_ms)
        self.say("button %d 0" % button, then_ms)
        return bool(acted)

    def press(self, button, hold_ms=60):
        if self.front.showing() == "asleep":
            assert not self.touch(button, 60, 100) and not self.touch(button, 60, 600)
        self.wait_for_calm()
        before, page, screen = self.cards(), type(self.page()).__name__, self.front.describe()
        opened = self.front._navigation.page
        label = screen["labels"][button - 1] if button < 5 else ""
        game = self.virtual.console.scorer.game
        is_asked = page in ASKING or self.front._question or self.is_choosing_a_name()
        may_lose = game and (game.turn or game.has_games_to_come()) and not is_as_it_starts(game)
        assert self.touch(button, hold_ms, 40) or not label, ("swallowed", screen, button)
        after = self.cards()
        if hold_ms == 60 and label != "Erase" and self.pick(True, False):  # That one restarts it.
            gap_ms = (
                self.pick(0, 80, 180)
                if button == 5 or self.front._navigation.page is opened
                else 380
            )
            self.press_again(button, gap_ms, label in MOVES or page in TYPING, screen)
        if before != after == self.cards() and not is_asked:  # Or a new shot is what Undo takes.
            is_new_game = self.virtual.console.scorer.game is not game
            if may_lose or not is_new_game:
                self.take_back(before, screen)
        self.say("state", 560)

    def press_again(self, button, gap_ms, may_repeat, screen):
        page, scorer = self.page(), self.virtual.console.scorer
        commands = scorer.commands_obeyed  # Not the cards, which the referee may add to meanwhile.
        self.say("state", gap_ms)
        is_as_it_was = page is self.page()
        acted = self.touch(button, 60, 40)
        assert scorer.commands_obeyed == commands, ("acted twice", screen, button)
        if may_repeat and acted:
            is_code = type(page).__name__ == "CodePad"
            assert is_code or not is_as_it_was or page is self.page()
        else:
            assert not acted, ("fell through", screen, button)

    def take_back(self, before, screen):
        """And bring it back again, so as to wander on."""
        after = self.cards()
        for back, forth in (("undo", "redo"), ("redo", "undo")):
            if self.virtual.ask("state")[back]:
                self.virtual.tell(back)
                is_restored = self.cards() == before
                self.virtual.tell(forth)
                assert self.cards() == after, ("not brought back", screen)
                if is_restored:
                    return
        raise AssertionError(("neither asked nor undoable", screen))

    def is_choosing_a_name(self):
        return any(type(page).__name__ == "NameMenu" for page in self.front._navigation._pages)

    def wait_for_calm(self):
        while True:
            revision = self.front.revision
            meanings = [self.page()] + [self.meaning(button) for button in (1, 2, 3, 4)]
            self.say("state", 501)
            if revision == self.front.revision or meanings == [self.page()] + [
                self.meaning(button) for button in (1, 2, 3, 4)
            ]:
                return

    def interrupt(self, line):
        """A phone's line arrives just before a press."""
        button = self.pick(1, 3, 4, 4)
        meant = self.meaning(button)
        self.say(line, self.pick(0, 200, 450))
        if line != "power" and self.meaning(button) != meant:
            assert not self.touch(button, 60, 0), ("fell through", meant, self.meaning(button))
        self.say("state")

    def look(self):
        screen, page = self.front.describe(), type(self.page()).__name__
        assert len(screen["labels"]) == 4 and (screen["view"] == "list" or arrange(screen))
        self.pages.add(page)
        return screen

    def choose_from_list(self, screen):
        """Favours the lines that it has tried least, so as to get into every corner."""
        line = (screen["title"], screen["items"][screen["chosen"]].text)
        times = self.times_chosen.get(line, 0)
        if self.pick(*range(min(times, 4) + 1)):
            self.press(self.pick(3, 3, 3, 3, 3, 3, 2, 1))
        else:
            self.times_chosen[line] = times + 1
            self.press(4)

    def step(self):
        screen, kind = self.look(), self.pick(*range(100))
        game = self.virtual.console.scorer.game
        if kind < 78 and screen.get("chosen") is not None:
            self.choose_from_list(screen)
        elif kind < 84:
            self.press(self.pick(1, 2, 3, 3, 4, 4, 4, 5), self.pick(*[60] * 14 + [3200]))
        elif kind < 86:
            self.interrupt(self.pick(*SHOTS))
        elif kind < 90:
            for _ in range(self.pick(1, 1, 2, 30)):
                self.say(self.pick(*SHOTS), self.pick(0, 0, 3000))
        elif kind < 94:
            self.interrupt(self.pick(*CHANGES))
        elif kind < 96:
            level = self.pick(0, 1, 1)
            for pin in range(1, 11):
                self.say("pin %d %d" % (pin, level or self.pick(0, 0, 1)), self.pick(0, 40))
        elif kind < 98:
            self.say("state", self.pick(9000, 9000, 130_000, 1_000_000))
        elif not game or not game.turn or game.kind != self.game:
            self.say("new %s Ann, Player 2" % self.game)


wanderer = Wanderer(sys.argv[1], int(sys.argv[2]))
wanderer.say("new %s Ann, Player 2" % wanderer.game)
for _ in range(int(sys.argv[3])):
    wanderer.step()
print(" ".join(sorted(wanderer.pages)))
