"""The referee on real racks: a zip of traces, whose only labels are what the people there did.

A card that nobody touched is taken to be right. One that somebody changed is taken to be right
afterwards, so a correction that this firmware no longer needs is not counted.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from shufflebowl import Failure
from shufflebowl.table.bundles import read_bundle
from shufflebowl.table.evening import Rolls
from shufflebowl.table.players import State, Tally, Trouble
from shufflebowl.virtual.interpreter import Interpreter
from shufflebowl.virtual.session import replies_to

_RACKS_LISTED = 20
_QUIET_MS = 3000  # The console is looked at after each such pause, as a player would.

_SENSED, _CORRECTED, _OTHER = "sensed", "corrected", "other"
_SENSOR_WORDS = ("pin", "beam", "gate", "state")
_SLID_WORDS = ("standing", "oneless")
_CARD_WORDS = ("miss", "fell", "roll", "fix", "undo", "redo", "answer")
_CORRECTING_WORDS = (*_SLID_WORDS, *_CARD_WORDS, "button")


class LabelledRack(NamedTuple):
    """One at which somebody changed the card."""

    trace: str
    at_ms: int
    trouble: Trouble
    shown: Rolls
    truth: Rolls


@dataclass
class Findings:
    tally: Tally = field(default_factory=Tally)
    racks: list[LabelledRack] = field(default_factory=list)
    refused_lines: int = 0


@dataclass
class _Stretch:
    """Lines of one kind, with no long pause between a sensor's."""

    kind: str
    from_ms: int
    until_ms: int
    lines: list[str] = field(default_factory=list)


def report_on_bundle(path: Path, interpreter: Interpreter, console: Console) -> None:
    findings = judge_bundle(path, interpreter)
    tally = findings.tally
    if not tally.shots:
        raise Failure(f"No shot in {path} was scored from the sensors. Check that it has a game.")
    table = Table("", "count", "per 1,000", title=f"{tally.shots:,} shots scored from the sensors")
    counts = {"wrong cards": tally.wrong, "questions": tally.questions, "presses": tally.presses}
    for name, count in counts.items():
        table.add_row(name, f"{count:,}", f"{tally.per_thousand(count):.1f}")
    console.print(table, "A wrong card that nobody corrected is not seen.")
    if findings.refused_lines:
        console.print(f"Lines refused: {findings.refused_lines:,}. `replay` says which, and why.")
    for rack in findings.racks[:_RACKS_LISTED]:
        console.print(Text(f"{rack.trace}, {rack.at_ms} ms: {rack.trouble}"))


def judge_bundle(path: Path, interpreter: Interpreter) -> Findings:
    findings = Findings()
    for name, text in read_bundle(path):
        _judge_trace(name, _stretches(text), interpreter, findings)
    return findings


def _stretches(text: str) -> list[_Stretch]:
    stretches, resumes_as_corrected = [_Stretch(_OTHER, 0, 0)], False
    for line in text.splitlines():
        last = stretches[-1]
        stamp, word, *_ = [*line.split(), "", ""]
        if not stamp.isdecimal():  # A comment, or a line for the console to refuse.
            last.lines.append(line)
            # Where no line can make a correction, a bundle goes on from the corrected game.
            resumes_as_corrected = word == "correction"
            continue
        at_ms = max(int(stamp), last.until_ms)
        kind = _CORRECTED if resumes_as_corrected and word == "resume" else _kind_of(word)
        if last.kind == _SENSED and at_ms - last.until_ms >= _QUIET_MS:
            last.until_ms = at_ms
            stretches.append(_Stretch(kind, at_ms, at_ms))
        elif kind != last.kind:
            # What time alone does before this line is the referee's doing.
            stretches += [_Stretch(_SENSED, last.until_ms, at_ms), _Stretch(kind, at_ms, at_ms)]
        stretches[-1].until_ms = at_ms
        if word != "state":
            stretches[-1].lines.append(line)
    end_ms = stretches[-1].until_ms
    return [*stretches, _Stretch(_SENSED, end_ms, end_ms + _QUIET_MS)]


def _kind_of(word: str) -> str:
    if word in _SENSOR_WORDS:
        return _SENSED
    return _CORRECTED if word in _CORRECTING_WORDS else _OTHER


def _judge_trace(
    name: str, stretches: list[_Stretch], interpreter: Interpreter, findings: Findings
) -> None:
    lines = (line for each in stretches for line in [*each.lines, f"{each.until_ms} state"])
    tally = findings.tally
    racks: list[LabelledRack] = []

    def states() -> Iterator[State]:
        for reply in replies_to(interpreter, lines):
            findings.refused_lines += "error" in reply
            if "players" in reply and "question" in reply:
                yield reply

    for stretch, (before, after) in zip(stretches[1:], pairwise(states()), strict=False):
        shown, truth = _rolls(before), _rolls(after)
        if stretch.kind == _SENSED:
            tally.shots += sum(map(len, truth)) - sum(map(len, shown))
            tally.questions += bool(after["question"]) and after["question"] != before["question"]
        elif stretch.kind == _CORRECTED and truth != shown and not _starts_a_game(before, after):
            trouble = _trouble(stretch, before, truth)
            if racks and racks[-1].truth == shown and racks[-1].trouble is trouble is Trouble.WRONG:
                racks[-1] = racks[-1]._replace(truth=truth)  # One mending, in several steps.
            else:
                racks.append(LabelledRack(name, stretch.from_ms, trouble, shown, truth))
    troubles = [rack.trouble for rack in racks]
    tally.add(Tally(wrong=troubles.count(Trouble.WRONG), presses=troubles.count(Trouble.PRESS)))
    findings.racks += racks


def _trouble(stretch: _Stretch, before: State, truth: Rolls) -> Trouble:
    """As in the simulated pub, a press is for what no sensor can show: a miss, or a slid pin."""
    shown, question = _rolls(before), before["question"]
    if question and truth[question["player"] - 1] in question["outcomes"]:
        return Trouble.QUESTION
    adds_misses = all(
        new[: len(old)] == old and not any(new[len(old) :])
        for old, new in zip(shown, truth, strict=True)
    )
    said = "".join(f"{line} " for line in stretch.lines)
    says_slid = any(f" {words} " in said for words in (*_SLID_WORDS, "button 5"))
    return Trouble.PRESS if adds_misses or says_slid else Trouble.WRONG


def _starts_a_game(before: State, after: State) -> bool:
    """The buttons do that too, and seat or drop players."""
    shots_before = sum(map(len, _rolls(before)))
    is_wiped = shots_before > 1 and not any(_rolls(after))
    return is_wiped or len(before["players"]) != len(after["players"])


def _rolls(state: State) -> Rolls:
    return [player.get("rolls", []) for player in state["players"]]
