"""`shufflebowl doctor`: what a board says of itself, and the figures of its self-test."""

from dataclasses import dataclass, field
from typing import Any

from scorekeeper import VERSION
from scorekeeper.scoring.pins import ALL_PINS, pins_in
from scorekeeper.sensing.inputs import BEAM, GATE_FAR, GATE_NEAR
from scorekeeper.storage.records import Records
from shufflebowl import Failure
from shufflebowl.device import firmware, ports, update
from shufflebowl.device.config import Config
from shufflebowl.device.firmware import Tree
from shufflebowl.device.link import Link, NotRunning, Reply, Silent
from shufflebowl.device.live_view import buttons_down
from shufflebowl.device.remote import MAKE_ROOM, Remote, stopped
from shufflebowl.device.stored import (
    CRASH_LOG,
    as_files,
    check,
    files_set_aside,
    read_live,
    read_stopped,
)
from shufflebowl.notation.models import OLDEST_MICROPYTHON, SUPPORTED, model_called

LOW_HEAP_BYTES = 20_000
LOW_FLASH_BYTES = 32_000

_LONGEST_STEP_US = 1_800_000  # As much as the sampler's ring covers.


@dataclass
class Report:
    rows: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, label: str, text: object) -> None:
        self.rows.append((label, str(text)))

    def __str__(self) -> str:
        width = max(len(label) for label, _ in self.rows) + 2
        lines = [
            label.ljust(width) + text.replace("\n", "\n" + " " * width) for label, text in self.rows
        ]
        verdict = [f"Problem: {text}" for text in self.problems] or ["No problems found."]
        return "\n".join([*lines, "", *verdict])


def examine(port: str | None) -> Report:
    """A running game is not disturbed."""
    port, report = ports.choose_port(port), Report()
    report.add("Port", port)
    try:
        with Link(port) as link:
            facts = link.ask("health")
            state, inputs = link.state(), link.ask("switches")["inputs"]
            data = read_live(link)
    except (NotRunning, Silent):
        _examine_stopped(report, port)
        return report
    _add_board(report, facts)
    report.add("Scorekeeper", f"{facts['version']}, running (this tool is {VERSION})")
    if facts["version"] != VERSION and _is_supported(facts):
        report.problems.append("The board and this tool differ. Run `shufflebowl flash`.")
    _add_room(report, facts)
    if any(notice.startswith("Storage is full") for notice in state["notices"]):
        report.problems.append(f"The console has failed to save since it was started. {MAKE_ROOM}")
    _add_play(report, state, inputs, Config.stored_in(data, lambda _: None).settings)
    _add_data(report, data)
    return report


def _add_board(report: Report, facts: dict[str, Any]) -> None:
    report.add("Board", facts["machine"])
    report.add("MicroPython", update.dotted(facts["micropython"]))
    if not _is_supported(facts):
        report.problems.append("This version needs a Pico 2. `shufflebowl flash` says how to move.")
    elif tuple(facts["micropython"][:2]) < OLDEST_MICROPYTHON:
        report.problems.append("MicroPython is too old. `shufflebowl flash` says what to get.")


def _is_supported(facts: dict[str, Any]) -> bool:
    return model_called(facts["machine"]) in SUPPORTED


def _examine_stopped(report: Report, port: str) -> None:
    with stopped(port) as remote:
        facts, plan = update.inspect(remote, firmware.build(), tidy=False)
        data = read_stopped(remote)
    _add_board(report, facts)
    fix = "Run `shufflebowl flash`."
    if not any(path.startswith(firmware.PACKAGE) for path in plan.present):
        found = "not installed"
    elif plan.changed or plan.stale:
        found = f"not running; {len(plan.changed + plan.stale)} files differ from this tool's"
    else:
        found = "not running, although its files are whole"
        fix = "The board has been restarted: run doctor again. `mpremote repl` shows any error."
    report.add("Scorekeeper", found)
    if _is_supported(facts):
        report.problems.append(f"The scorekeeper did not answer. {fix}")
    _add_room(report, facts)
    _add_data(report, data)


def _add_room(report: Report, facts: dict[str, Any]) -> None:
    report.add("Free heap", f"{facts['heap_free'] // 1000} kB")
    flash_free = update.free_bytes(facts["flash_free"])
    report.add("Free flash", f"{flash_free // 1024} kB")
    if facts["heap_free"] < LOW_HEAP_BYTES:
        report.problems.append("The heap is nearly full. Run `shufflebowl flash`, which compiles.")
    if flash_free < LOW_FLASH_BYTES:
        report.problems.append(f"The flash is nearly full. {MAKE_ROOM}")


def _add_play(report: Report, state: Reply, inputs: int, settings: dict[str, str]) -> None:
    game = "none"
    if state["game"]:
        place = f"frame {state['frame']}" if state["frame"] else "over"
        game = f"{state['game']}, {place}: {', '.join(each['name'] for each in state['players'])}"
    report.add("Game", game)
    empty = " ".join(map(str, pins_in(~inputs & ALL_PINS)))
    faulty = sum(fault["pin"] is not None for fault in state["faults"])
    trust = f"{faulty or 'none'} at fault" if state["faults"] else "all trusted"
    report.add("Switches", f"{trust}; " + (f"no pin on {empty}" if empty else "a pin on each"))
    if state.get("gate", settings["gate"] == "on"):
        report.add("Gate", f"beam 1 {_beam(inputs & GATE_NEAR)}, beam 2 {_beam(inputs & GATE_FAR)}")
    else:
        report.add("Gate", "no weight seen yet" if settings["gate"] == "auto" else "not in use")
        report.add("Beam", _beam(inputs & BEAM) if settings["beam"] == "on" else "not in use")
    report.add("Buttons down", buttons_down(inputs))
    report.add("Notices", "\n".join(state["notices"]) or "none")
    report.problems += [fault["text"] for fault in state["faults"]]


def _beam(broken: int) -> str:
    return "broken now" if broken else "clear"


def _add_data(report: Report, data: Tree) -> None:
    counts = Records.stored(as_files(data), lambda _: None).counts()
    report.add(
        "Counts",
        f"games {counts.games}, corrections {counts.corrections}, restarts {counts.resets}",
    )
    if set_aside := files_set_aside(data):
        report.add("Set aside", ", ".join(set_aside))
    crashes = data.get(CRASH_LOG, b"").decode(errors="replace").strip()
    report.add("Crash log", crashes or "empty")
    if crashes:
        report.problems.append(
            "The console has crashed. Please report the crash log above. "
            f"`mpremote rm :/{firmware.DATA}/{CRASH_LOG} + reset` then clears it."
        )
    report.problems += check(as_files(data))


def run_selftest(remote: Remote) -> Report:
    """The figures that only a real board can give."""
    (facts,) = remote.call("describe()")
    update.check_board(facts)
    if not remote.has_scorekeeper():
        raise Failure("The scorekeeper is not on this board. Run `shufflebowl flash` first.")
    (found,) = remote.stream("measure()", script="selftest.py")
    return summarise(facts, found)


def summarise(facts: dict, found: dict) -> Report:
    report = Report()
    _add_board(report, facts)
    if facts["virtual"]:
        report.add("Virtual", "These figures are this computer's, and say nothing of a Pico.")
    report.add("Scorekeeper", found["version"])
    used, free = found["heap_used"] // 1000, found["heap_free"] // 1000
    report.add("Heap", f"{used} kB used, {free} kB free, with ten players in the last frame")
    report.add("Idle step", "mean {}, longest {}".format(*map(_ms, found["idle_us"])))
    report.add("Step in a shot", f"longest {_ms(found['shot_us'])}, a save included")
    report.add("Whole redraw", "{}, longest step {}".format(*map(_ms, found["redraw_us"])))
    report.add("Sampler", f"polling ({found['polling']})" if found["polling"] else "PIO and DMA")
    first, second = ("broken or not fitted" if each else "clear" for each in found["beams_broken"])
    report.add("Gate", f"as sampled, beam 1 is {first}, and beam 2 is {second}")
    sampled = not found["gaps"] and not found["polling"]
    verdict = "sampling went on" if sampled else "sampling STOPPED"
    report.add("Flash write", f"{verdict} through {found['write_ms']} ms of writing")
    if not sampled:
        report.problems.append("A switch that moves during a save may be missed. Please report it.")
    if found["heap_free"] < LOW_HEAP_BYTES:
        report.problems.append("The heap is nearly full. Please report it.")
    if found["shot_us"] > _LONGEST_STEP_US:
        report.problems.append("A step is slow enough to lose samples. Please report it.")
    return report


def _ms(us: int) -> str:
    return f"{us / 1000:.2f} ms"
