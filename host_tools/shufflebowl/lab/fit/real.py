"""Lessons from a real table's bundle, where only each rack's final counts are known."""

from pathlib import Path

from scorekeeper.sensing import story as told
from scorekeeper.sensing.rack import Rack
from scorekeeper.sensing.story import CROSSED, RESET, new_story
from shufflebowl.lab.fit.contests import Evening
from shufflebowl.lab.fit.evenings import with_truths
from shufflebowl.lab.fit.lessons import Heard, Lesson, listen
from shufflebowl.table.bundles import RealRack, read_bundle, real_evening

_LONG_AGO_MS = -45_000


def real_lessons(bundle: Path) -> list[Evening]:
    """Those of each trace."""
    evenings = []
    for name, text in read_bundle(bundle):
        build, edges, racks = real_evening(name, text)
        heard = list(listen(edges, build))
        evenings.append(with_truths(lesson for rack in racks if (lesson := _lesson(rack, heard))))
    return [lessons for lessons in evenings if lessons]


def _lesson(rack: RealRack, heard: list[Heard]) -> Lesson | None:
    if rack.start_ms is None or rack.end_ms is None:
        return None
    earlier = [each.step for each in heard if each.at_ms <= rack.start_ms]
    mine = [each for each in heard[len(earlier) :] if each.at_ms <= rack.end_ms]
    if not mine or any(each.step.kind == RESET for each in mine):
        return None
    moved_ms = max((step.at_ms for step in earlier if step.kind != CROSSED), default=_LONG_AGO_MS)
    claimed = max((step.sighting.number for step in earlier if step.kind == CROSSED), default=0)
    first = new_story(told.WAITING, (), told.SET_UP, moved_ms, claimed)
    return Lesson(Rack(), first, mine, rack.end_ms, rack.counts)
