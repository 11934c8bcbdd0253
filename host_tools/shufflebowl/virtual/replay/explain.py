"""Tells in plain words why each shot was scored as it was."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.sensing import story
from scorekeeper.sensing.lane import RETURN, WEIGHT
from shufflebowl.virtual.replay.trace import Replay, Verdict

_SILENT_WORDS = ("pin", "beam", "gate", "state", "look", "revision", "file", "verdicts")
SHOTS = (story.HIT, story.UNSEEN_HIT, story.MISS, story.GUTTERED)
_FALLS = (story.FELL, story.LATE_HIT)
_RUNS = (story.LIFTED, story.SET_UP, story.JIGGED, story.SWEPT, story.UPSET, story.STOOD)
_GUESSED = " The rest had no switch to go by."


class Entry(NamedTuple):
    at_ms: int
    text: str


@dataclass
class Episode:
    """Steps that the referee read as one thing: a shot, the lifting of pins, and so on."""

    move: int
    start_ms: int
    end_ms: int
    pins: list[int]
    sort: int | None  # Of what the lane's sensor saw: see sensing/lane.py.
    speed: int  # At the gate, in mm/s.
    count: int = 0  # Of a shot.


def episodes(verdict: Verdict) -> list[Episode]:
    found: list[Episode] = []
    counts = iter(verdict["counts"][verdict["earlier"] :])
    shot = at_the_pins = None
    steps = zip(verdict["steps"], verdict["sorts"], verdict["speeds"], strict=True)
    for (at_ms, kind, pin, move), sort, speed in steps:
        pins = [] if kind == story.CROSSED else [pin]
        runs_on = at_the_pins and at_the_pins.move == move and move in _RUNS
        if episode := shot if move in _FALLS else at_the_pins if runs_on else None:
            episode.start_ms = episode.start_ms if episode.pins else at_ms
            episode.pins += pins
            episode.end_ms = at_ms
        elif move != story.ARRIVED:
            found.append(Episode(move, at_ms, at_ms, pins, sort, speed))
            at_the_pins = found[-1] if pins else at_the_pins
        if move in SHOTS:
            shot = found[-1]
            shot.count = next(counts, 0)
    return sorted(found, key=lambda episode: episode.start_ms)


def explain(replay: Replay) -> Iterator[str]:
    """The lines of the explanation, in the order of time."""
    racks = (entry for verdict in replay.verdicts() for entry in _about_rack(verdict))
    for entry in heapq.merge(_about_events(replay), racks, key=_time_of):
        yield entry.text


def _about_events(replay: Replay) -> Iterator[Entry]:
    """What people said. No verdict holds that."""
    for at_ms, text in replay.events():
        match text.lower().split():
            case [word, *_] if word not in _SILENT_WORDS and not _is_beside_the_point(text):
                yield _timed(at_ms, f"Told: {_told(text)}")


def _about_rack(verdict: Verdict) -> list[Entry]:
    told = episodes(verdict)
    times = [step[0] for step in verdict["steps"]]
    return [
        Entry(min(times), f"\n{verdict['name']}, frame {verdict['frame']}"),
        *(_timed(episode.start_ms, _sentence(episode)) for episode in told),
        Entry(max(times), _conclusion(verdict)),
    ]


def _timed(at_ms: int, text: str) -> Entry:
    return Entry(at_ms, f"{at_ms / 1000:9.1f} s  {text}")


def _time_of(entry: Entry) -> int:
    return entry.at_ms


def _is_beside_the_point(text: str) -> bool:
    """A button's release, or a setting that the referee never reads."""
    word, first, *rest = [*text.lower().split(), ""]
    if word == "set":
        return first not in ("beam", "gate", "disabled")
    return word == "button" and rest[0] == "0"


def _told(text: str) -> str:
    words = text.split()
    if words[0].lower() == "resume":
        return "go on from the game as the board had it"
    if words[0].lower() == "button":
        return f"button {words[1]} was pressed"
    return "".join(char if char.isprintable() else "?" for char in " ".join(words))


def _sentence(episode: Episode) -> str:
    pins = _pins(episode.pins)
    took_ms = episode.end_ms - episode.start_ms
    span = f" within {took_ms / 1000:.2f} s" if took_ms > 0 else ""
    speed = f" at {episode.speed / 1000:.1f} m/s"
    weight = f"a weight passed the gate{speed}" if episode.speed else "a weight crossed the beam"
    if episode.sort != WEIGHT:
        weight = "something unlike a clean weight was on the lane"
    if episode.move in SHOTS and episode.pins and episode.move != story.GUTTERED:
        cause = "" if episode.move == story.UNSEEN_HIT else f"{weight}, and "
        text = f"A shot: {cause}{pins} went{span}. It counts {episode.count}."
        return text + (_GUESSED if episode.count > len(set(episode.pins)) else "")
    if episode.move == story.STRAY and episode.sort == RETURN:
        return "A weight went back through the gate. Not a shot."
    text = {
        story.MISS: f"a shot: {weight} and no pin fell, so it is a miss.",
        story.GUTTERED: f"a shot: {weight} and never arrived, so it is a miss.",
        story.FELL: f"{pins} fell late, and belongs to the shot before.",
        story.LATE_HIT: f"{pins} fell late, and belongs to the shot before.",
        story.CAME_BACK: f"{pins} closed again at once: it only wobbled, and does not count.",
        story.SLID: f"{pins} closed: a pin had slid to that spot, and does not count.",
        story.PASSED_OVER: "a falling pin passed over a spot.",
        story.STRAY: f"{weight}, but it does not fit a shot.",
        story.UPSET: f"{pins} came off{span}, by a hand and not by a weight. Not a shot.",
        story.STOOD: f"{pins} went back up.",
        story.COVERED: f"something was put on the empty spot of {pins}.",
        story.UNCOVERED: f"the spot of {pins} was cleared.",
        story.RESPOTTED: f"{pins} came back before the next shot: it slid, and does not count.",
        story.CARRIED_BACK: f"{pins} was carried back from another's spot, and does not count.",
        story.LAY_THERE: f"{pins} had fallen, but lay on its switch until now. It counts.",
        story.SWEPT: f"{pins} went{span}, by a weight thrown with no shot owed. Not a shot.",
        story.LIFTED: f"{pins} came off{span}, and the timing fits a hand best. Not a shot.",
        story.SET_UP: f"set up: {pins}.",
        story.JIGGED: f"set up at once: {pins}.",
        story.PLAYED_ON: "play went on at a fresh rack.",
        story.WENT_ON: f"{pins} moved in that shot.",
    }[episode.move]
    return text[0].upper() + text[1:]


def _conclusion(verdict: Verdict) -> str:
    text = f"{'':11}  Scored: {_counts(verdict['counts'])}."
    if len(verdict["counts"]) > verdict["seen"]:
        text += " The pins were set up with a shot still owed, so that shot missed."
    if verdict["rival"] is not None:
        times = 2 ** (verdict["margin"] / 10)
        odds = "over 100 times less likely" if times > 100 else f"{times:.1f} times less likely"
        text += f" Next best: {_counts(verdict['rival'])}, {odds}."
    return text


def _counts(counts: list[int]) -> str:
    return " then ".join(map(str, counts)) or "no shot"


def _pins(pins: list[int]) -> str:
    unique = sorted(set(pins))
    return ("pin " if len(unique) == 1 else "pins ") + ", ".join(map(str, unique))
