"""The scenario helper with its console in this process, for tests that look inside."""

import pytest

from scorekeeper import Refused
from shufflebowl.notation.script import Script
from shufflebowl.virtual.micro.history import played_games
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.micro.virtual_console import VirtualConsole
from support.table import Table


class Pub(Table):
    """Each line is obeyed as it is said, and the files are in memory."""

    def __init__(self, contents=None, now_ms=0):
        Script.__init__(self, now_ms)
        self.files = MemoryFiles(contents)
        self.virtual = VirtualConsole(self.files, now_ms=now_ms)

    @property
    def console(self):
        return self.virtual.console

    def power(self, inputs=None):
        self.virtual.boot(self.console.inputs if inputs is None else inputs)
        return self

    def say(self, *lines):
        for line in lines:
            self.virtual.tell(line)
        return self.wait(0)

    def wait(self, ms):
        self.virtual.step_now()  # The test may have reached inside.
        self.now_ms += ms
        self.virtual.wait_until(self.now_ms)
        while self.console.step(self.now_ms % 2**30) == 0:  # The store does a chore a step.
            pass
        return self

    def live(self, script):
        """Take the lines of a `Script` that have not been taken yet."""
        self.virtual.play(script.lines)
        script.lines = []
        return self.wait(script.now_ms - self.now_ms)

    def ask(self, line):
        return self.virtual.ask(line)

    def refusal(self, line):
        before = self.state(), dict(self.files.contents)
        with pytest.raises(Refused) as refused:
            self.virtual.tell(line)
        assert (self.wait(0).state(), self.files.contents) == before
        return str(refused.value)

    @property
    def game(self):
        return self.console.scorer.game

    @property
    def notices(self):
        return " ".join(self.console.notices)

    def records(self):
        return self.console.records()

    def highs(self, kind="shufflebowl", **table):
        return [each[:3] for each in self.records().high_scores(kind, **table)]

    def results(self):
        return {each.name: [r[:] for r in each.results] for each in self.records().regulars()}

    def played(self):
        return played_games(self.files, self.console.notify)


def facts(game):
    """Every attribute of a game and its players, but those that are derived."""
    people = {
        group: [{**vars(each), "cached_card": None} for each in getattr(game, group)]
        for group in ("players", "leavers")
    }
    return {**vars(game), **people, "rules": None, "undone": game.redoable()}
