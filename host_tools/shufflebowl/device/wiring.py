"""`doctor --wiring`: works out the wiring from one walk in which pins 1 to 10 are lifted in turn.

A line is a pin's input at the console, from 1. Its level is high when nothing pulls it down.
"""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from scorekeeper.board.gpio_map import BUTTON_GPIOS, GATE_GPIOS, IR_CARRIER_GPIO, PIN_GPIOS
from scorekeeper.console.console import Console
from shufflebowl.device.config import Config, write_config
from shufflebowl.device.remote import stopped
from shufflebowl.device.stored import as_files, read_stopped

PINS = range(1, 11)
HOLD_MS = 300  # Longer than the brush of a sleeve.
FIRST_WAIT_MS = 120_000
NEXT_WAIT_MS = 15_000

# A time in ms, and the levels: ten lines from bit 0, then five buttons, then the gate's two beams.
Reading = tuple[int, int]
BEAM_BITS = {1: 1 << 15, 2: 1 << 16}
_BUTTONS = 0b11111 << 10

GATE_WAIT_MS = 60_000
OTHER_BEAM_WAIT_MS = 3000


@dataclass
class Walk:
    resting: int = 0  # The levels with ten pins standing.
    lifts: list[tuple[int, int]] = field(default_factory=list)  # (ms, line), in order.


@dataclass(frozen=True)
class Finding:
    problems: list[str]
    settings: dict[str, str]  # The changes that would make the console see it rightly.


def check_wiring(port: str | None, agrees: Callable[[], bool]) -> bool:
    """Whether the console now sees every pin, and any gate, rightly."""
    say = partial(print, flush=True)
    say("All ten pins must be standing on their spots now. Nothing is scored meanwhile.")
    with stopped(port) as remote:
        data = read_stopped(remote)
        settings = Config.stored_in(data).settings
        gate_problems = []
        watch = f"watch({PIN_GPIOS + BUTTON_GPIOS + GATE_GPIOS}, {IR_CARRIER_GPIO})"
        with closing(remote.stream(watch, script="walk.py")) as readings:
            walk = follow(readings, say)
            finding = diagnose(walk, settings)
            say("\n".join(finding.problems) or "All ten switches are wired rightly.")
            if Console(as_files(data), 0, 0).scorer.deck.uses_gate:
                gate_problems = check_gate(readings, say)
                say("\n".join(gate_problems) or "The gate is wired rightly.")
            else:
                say("No gate is in use. If one is fitted, slide a weight through and walk again.")
        say("Stand the pins up again.")
        if not finding.settings:
            return not finding.problems and not gate_problems
        say("These settings would make up for it:")
        for name, value in finding.settings.items():
            say(f"  {name}: {settings[name]} -> {value}")
        if not agrees():
            say("Nothing was written.")
            return False
        write_config(remote, Config(finding.settings), force=True)
        say("Written.")
        return len(walk.lifts) == len(PINS) and not gate_problems


def is_press(before: int, levels: int) -> bool:
    return bool(before & ~levels & _BUTTONS)


def follow(readings: Iterable[Reading], say: Callable[[str], None]) -> Walk:
    """Until all ten lines have moved, a button is pressed, or nothing more happens."""
    walk, last = Walk(), None
    moved_ms: dict[int, int] = {}  # The lines that are away from rest, and since when.
    pressed = False
    for now_ms, levels in readings:
        if last is None:
            walk.resting = levels
            say("At the deck, lift pins 1 to 10 off, in order. Any button ends the walk early.")
        elif is_press(last, levels):
            pressed = True
        last = levels
        for line, since_ms in sorted(moved_ms.items(), key=lambda item: item[1]):
            if now_ms - since_ms >= HOLD_MS and line not in [seen for _, seen in walk.lifts]:
                walk.lifts.append((since_ms, line))
                say(f"  input {line} moved")
        away = [line for line in PINS if (levels ^ walk.resting) >> (line - 1) & 1]
        moved_ms = {line: moved_ms.get(line, now_ms) for line in away}
        settling = any(now_ms - since_ms < HOLD_MS for since_ms in moved_ms.values())
        ends_ms = walk.lifts[-1][0] + NEXT_WAIT_MS if walk.lifts else FIRST_WAIT_MS
        if len(walk.lifts) == len(PINS) or (pressed and not settling) or now_ms > ends_ms:
            break
    if pressed:
        say("A button ended the walk.")
    return walk


def diagnose(walk: Walk, settings: dict[str, str]) -> Finding:
    if not walk.lifts:
        return Finding(["No line moved. Check the deck's cables, and that it has power."], {})
    if bridged := _bridged(walk):
        return Finding(bridged, {})
    order = [int(line) for line in settings["order"].split(",")]
    seen = [line for _, line in walk.lifts]
    dead = [line for line in PINS if line not in seen]
    found = _place(seen, dead, order)
    if found is None:
        return Finding(
            [
                f"These inputs never moved: {_listed(dead)}. With those missing, the rest cannot "
                "be matched to pins. Check their wires and magnets, then walk again."
            ],
            {},
        )

    problems, changes = [], {"order": ",".join(map(str, found))}
    high = {pin for pin in PINS if walk.resting >> (found[pin - 1] - 1) & 1}
    dead_pins = {pin for pin in PINS if found[pin - 1] in dead}
    live = set(PINS) - dead_pins
    inverted = len(high & live) > len(live) / 2
    flipped = live - high if inverted else live & high
    changes["polarity"] = "inverted" if inverted else "normal"
    changes["flipped"] = _setting(flipped | _pins(settings["flipped"]) & dead_pins)
    changes["disabled"] = _setting(dead_pins | _pins(settings["disabled"]))
    for pin in PINS:
        line = found[pin - 1]
        expected_high = (settings["polarity"] == "inverted") != (pin in _pins(settings["flipped"]))
        if line != order[pin - 1]:
            problems.append(f"Pin {pin} is swapped: it is on input {line}, not {order[pin - 1]}.")
        if pin in dead_pins:
            cause = "its magnet, then its wire" if pin in high else "its spot, then for a short"
            problems.append(f"Pin {pin} is dead: input {line} never moved. Check {cause}.")
        elif (pin in high) != expected_high:
            problems.append(f"Pin {pin} is inverted: it reads as down while it stands.")
    if back := _pins(settings["disabled"]) & live:
        problems.append(f"Switched off in the settings, but working: pin {_listed(back)}.")
        changes["disabled"] = _setting(dead_pins)
    changes = {name: value for name, value in changes.items() if value != settings[name]}
    return Finding(problems, changes if problems else {})


def _bridged(walk: Walk) -> list[str]:
    return [
        f"Inputs {one} and {other} moved as one. Look for a short between them, then walk again."
        for (one_ms, one), (other_ms, other) in zip(walk.lifts, walk.lifts[1:], strict=False)
        if one_ms == other_ms
    ]


def _place(seen: list[int], dead: list[int], order: list[int]) -> list[int] | None:
    """Each pin's line. Dead lines leave gaps in the walk, which go where most else then agrees."""
    if not dead:
        return seen
    ranked = []
    for gaps in combinations(range(len(order)), len(dead)):
        lines = iter(seen)
        placed = [0 if index in gaps else next(lines) for index in range(len(order))]
        ranked.append((sum(a == b for a, b in zip(placed, order, strict=True)), placed))
    ranked.sort(reverse=True)
    (agreeing, placed), (runner_up, _) = ranked[:2]
    if agreeing == runner_up or agreeing * 2 <= len(seen):
        return None
    spare = iter([line for line in dead if placed[order.index(line)]])
    return [
        line or (usual if usual in dead else next(spare))
        for line, usual in zip(placed, order, strict=True)
    ]


def _pins(setting: str) -> set[int]:
    return set() if setting == "none" else set(map(int, setting.split(",")))


def _setting(pins: set[int]) -> str:
    return ",".join(map(str, sorted(pins))) or "none"


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(numbers)))


def check_gate(readings: Iterable[Reading], say: Callable[[str], None]) -> list[str]:
    """The problems that one weight shows. Beam 1 should break first, and then beam 2."""
    broke_ms: dict[int, int] = {}
    ends_ms = last = None
    for now_ms, levels in readings:
        if ends_ms is None or last is None:
            if dark := [beam for beam, bit in BEAM_BITS.items() if levels & bit]:
                return [_never_clear(beam) for beam in dark]
            say(
                "Now slide one weight slowly through the gate, towards the pins. A button skips it."
            )
            ends_ms, last = now_ms + GATE_WAIT_MS, levels
        for beam, bit in BEAM_BITS.items():
            if levels & bit and beam not in broke_ms:
                broke_ms[beam], ends_ms = now_ms, now_ms + OTHER_BEAM_WAIT_MS
                say(f"  beam {beam} broke")
        if len(broke_ms) == len(BEAM_BITS) or now_ms > ends_ms or is_press(last, levels):
            break
        last = levels
    return _gate_problems(broke_ms)


def _never_clear(beam: int) -> str:
    return (
        f"Gate beam {beam} is blocked: it reads as broken with nothing in it. Wipe it, line it up "
        "and check the gate's plug."
    )


def _gate_problems(broke_ms: dict[int, int]) -> list[str]:
    if not broke_ms:
        return [
            "The gate is not checked: neither beam broke. If a weight did pass, the beams are "
            "above it, or stray light reaches their receivers."
        ]
    if blind := BEAM_BITS.keys() - broke_ms.keys():
        return [
            f"Gate beam {blind.pop()} is blind: the weight did not break it. Check its height, and "
            "that the other beam's light cannot reach its receiver."
        ]
    if broke_ms[1] == broke_ms[2]:
        return ["The gate's beams broke as one. Look for a short between their wires."]
    if broke_ms[2] < broke_ms[1]:
        return ["The gate is reversed. Turn it round, so that beam 1 is nearer the players."]
    return []
