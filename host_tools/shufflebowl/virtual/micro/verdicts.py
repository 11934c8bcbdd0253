"""The `verdicts` word of `drive`: the referee's reading of each rack since it was last asked.

After `verdicts follow`, each rack is instead printed as it closes, and none is kept.
"""

import json
import sys

from scorekeeper.sensing.rules import moves_of
from scorekeeper.sensing.story import CROSSED, Step
from scorekeeper.ticks import TICKS_MAX, ticks_diff

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from virtual_console import VirtualConsole

    from scorekeeper.console.console import Console
    from scorekeeper.sensing.referee import Referee

_MOST_KEPT = 500


class Verdicts:
    """Keeps nothing until it is first asked. The rack still in play comes last, marked `open`."""

    def __init__(self, virtual: "VirtualConsole") -> None:
        self._virtual = virtual
        self._closed: list[dict] = []
        self._follows = False

    def word(self, console: "Console", text: str) -> "Callable[[], dict]":
        return lambda: self._report(console, text.lower() == "follow")

    def _report(self, console: "Console", follow: bool) -> dict:
        self._virtual.on_rack_closed = self._on_rack_closed
        self._follows |= follow
        verdicts, self._closed = self._closed, []
        if in_play := self._describe(console.scorer.deck.referee, still_open=True):
            verdicts.append(in_play)
        return {"verdicts": verdicts}

    def _on_rack_closed(self, referee: "Referee") -> None:
        verdict = self._describe(referee, still_open=False)
        if verdict and self._follows:
            sys.stdout.buffer.write(json.dumps({"verdict": verdict}).encode() + b"\n")
            sys.stdout.buffer.flush()
        elif verdict:
            self._closed = self._closed[1 - _MOST_KEPT :] + [verdict]

    def _unwrapped(self, step: Step) -> int:
        """A step's time on the trace's clock."""
        now_ms = self._virtual.now_ms
        at_ms = step.sighting.passed_ms if step.kind == CROSSED else step.at_ms
        return now_ms + ticks_diff(at_ms, now_ms & TICKS_MAX)

    def _describe(self, referee: "Referee", still_open: bool) -> dict | None:
        scorer = self._virtual.console.scorer
        moves = moves_of(referee.story)
        if not moves or not scorer.game or not scorer.place:
            return None
        who, frame = scorer.place
        rival, margin = referee.rival()
        steps = referee.steps[-len(moves) :]
        return {
            "open": still_open,
            "name": scorer.game.players[who].name if who < len(scorer.game.players) else "",
            "frame": frame + 1,
            "steps": [
                (self._unwrapped(step), step.kind, step.index + 1, move)
                for move, step in zip(moves, steps)
            ],
            "speeds": [step.sighting.speed if step.sighting else 0 for step in steps],
            "sorts": [step.sighting and step.sighting.sort for step in steps],
            "earlier": len(referee.rack.played),
            "counts": referee.rack.counts(referee.leaves),
            "seen": len(referee.story.leaves),
            "rival": rival and referee.rack.counts(referee.final_leaves(rival)),
            "margin": margin,
        }
