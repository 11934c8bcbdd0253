"""Plays a trace on real littlefs, and starts a console from every state a power cut could leave.

MicroPython only. Argument: a seed. Input: the trace, in which `cuts on` and `cuts off` may stand
as lines, and the word `play-out` finishes a game in one save. Output: one JSON report. What is
expected comes from the objects in the playing console's memory, never from the stored bytes.
"""

import json
import random
import sys

import vfs
from cut_flash import CutFlash
from history import KEPT_GAMES, corrected_racks, played_games
from memory_files import MemoryFiles
from virtual_console import VirtualConsole

from scorekeeper.console.console import Console
from scorekeeper.console.settings import CHOICES
from scorekeeper.games.game import Game
from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.storage.files import FlashFiles
from scorekeeper.storage.records import Records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECOND_CUT_ONE_IN = 40  # Of the cuts, how many have their recovery cut as well.


def facts_of(game: Game | None) -> str:
    """Every attribute, so that one which the format forgets is noticed."""
    things = [game] + game.players + game.leavers if game else []
    derived = ("players", "leavers", "rules", "cached_card", "undone")
    facts = [sorted(i for i in each.__dict__.items() if i[0] not in derived) for each in things]
    return repr((facts, game and game.redoable()))  # What can no longer be redone is not saved.


def result_of(game: Game | None) -> list[tuple]:
    if not game or game.turn:
        return []
    cards = [(each.name, game.card(who).total) for who, each in enumerate(game.players)]
    return [(game.kind, game.frame_count, cards)]


def settings_of(console: Console) -> list[str]:
    return [console.settings[name] for name in sorted(CHOICES)]


class Witness(FlashFiles):
    """The playing console's files. After each write it checks every cut within that write."""

    def __init__(self, flash: CutFlash, virtual: VirtualConsole) -> None:
        super().__init__("/flash/data")
        self.flash, self.virtual = flash, virtual
        self.report: dict[str, Any] = {"cuts": {}, "failures": [], "game_bytes": 0}
        self._game = self._resumed = None
        self._writing = ""
        self._replaced: list[tuple] = []  # The results of the finished games before it.
        self._result: list[tuple] = []
        self._saved = {facts_of(None): []}  # What may be resumed, and the results with each.
        self._settings = [settings_of(virtual.console)]

    def write(self, name: str, pieces: "Any") -> None:
        console, pieces = self.virtual.console, list(pieces)
        saved, settings = self._saved, self._settings
        if name == "game":
            game = console.store.saved.current
            if game is not self._game and not self._was_resumed(game):
                self._replaced = self._replaced + self._result
            self._game, self._result = game, result_of(game)
            saved = {facts_of(game): self._replaced + self._result}
            self.report["game_bytes"] = max(self.report["game_bytes"], sum(map(len, pieces)))
        elif name == "settings":
            settings = [settings_of(console)]
        super().write(name, pieces)
        self._writing = name
        self._check_cuts(dict(list(self._saved.items()) + list(saved.items())), settings)
        self._saved, self._settings = saved, settings

    def append(self, name: str, pieces: "Any") -> None:
        super().append(name, pieces)
        self._writing = name
        self._check_cuts(self._saved, [])

    def note_boot(self, console: Console) -> None:
        self._resumed = console.scorer.game

    def _was_resumed(self, game: Game | None) -> bool:
        return game is not None and game is self._resumed

    def _check_cuts(self, saved: dict, settings: list) -> None:
        cuts, self.flash.cuts = self.flash.cuts, []
        for kind, blocks in cuts:
            flash = CutFlash(blocks)
            flash.cutting = not random.randrange(SECOND_CUT_ONE_IN)
            self._try(kind, flash, saved, settings)
            for _, again in flash.cuts:
                self._try("during recovery", CutFlash(again), saved, settings)

    def _try(self, kind: str, flash: CutFlash, saved: dict, settings: list) -> None:
        cuts = self.report["cuts"]
        cuts[kind] = cuts.get(kind, 0) + 1
        flash.mount("/cut")
        try:
            trouble = restart(flash, saved, self._settings + settings)
            if not trouble and self._writing.startswith(("evidence", "counts")):
                notices: list[str] = []
                corrected_racks(FlashFiles("/cut/data"), notices.append)
                trouble = "; ".join(notices)
        finally:
            vfs.umount("/cut")
        if trouble:
            self.report["failures"].append("%s at %d ms: %s" % (kind, self.virtual.now_ms, trouble))


def restart(flash: CutFlash, saved: dict, settings: list) -> str:
    """What is wrong with a console started from this flash, if anything."""
    files = FlashFiles("/cut/data")
    console = Console(files, ALL_PINS, 0)
    flash.cutting = False
    results = saved.get(facts_of(console.scorer.game))
    if results is None:
        return "the game is neither the one before the save nor the one after"
    if settings_of(console) not in settings:
        return "the settings are wrong"
    # Storage must also go on working, and the next game must count the last one just once.
    console.new_game("shufflebowl", ["Player 1"])
    console.save()
    records = Records.stored(files, console.notify)
    kept = [result_of(game)[0] for game in played_games(files, console.notify)]
    if kept != results[-max(KEPT_GAMES, len(kept)) :] or records.counts().games != len(results):
        return "the games kept are wrong"
    plain = [(kind,) + card for kind, frames, cards in results if frames == 10 for card in cards]
    plain = [each for each in plain if not each[1].startswith("Player ")]
    for kind in {each[0] for each in plain}:
        best = sorted([total for each, _, total in plain if each == kind], reverse=True)
        if [each.score for each in records.high_scores(kind)] != best[:10]:
            return "the high scores are wrong"
    pins = sum(result.pins for each in records.regulars() for result in each.results)
    if pins != sum(total for _, _, total in plain):
        return "the regulars' results are wrong"
    return "; ".join(console.notices)


def play_out(game: Game) -> None:
    while game.turn:
        game.play(4)


def main() -> None:
    random.seed(int(sys.argv[1]))
    flash, virtual = CutFlash({}), VirtualConsole(MemoryFiles())
    filesystem = flash.mount("/flash", blank=True)
    flash.cutting = True
    witness = Witness(flash, virtual)
    virtual.files, virtual.on_boot = witness, witness.note_boot  # type: ignore
    virtual.words["play-out"] = lambda console, _: lambda: console.scorer.amend(play_out)
    virtual.take(b"0 power")
    while line := sys.stdin.buffer.readline():
        if line.startswith(b"cuts "):
            flash.cutting = line.strip() == b"cuts on"
        elif reply := virtual.take(line):
            witness.report["failures"].append(reply)
    blocks, free = filesystem.statvfs("/")[2:4]
    racks = corrected_racks(witness, witness.report["failures"].append)
    games = Records.stored(witness, witness.report["failures"].append).counts().games
    witness.report.update(blocks=blocks - free, racks=len(racks), games=games)
    print(json.dumps(witness.report))


main()
