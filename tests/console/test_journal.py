"""Following play with `events`, and keeping the landlord's code out of a trace."""

import json
from base64 import b64decode

import pytest

from scorekeeper.console.question import Question
from scorekeeper.console.service import READ_IN_PLAY, checksum_of
from scorekeeper.scoring.shot import COUNT, leave_of
from scorekeeper.screens.front import Front
from shufflebowl.device.trace_writer import TraceWriter
from shufflebowl.notation.script import Script
from shufflebowl.virtual.session import run_trace
from support.stored import Pub


class Followed(Pub):
    """Collects the events after every line, as the pub's computer would."""

    def __init__(self):
        super().__init__()
        self.events = []

    def collect(self):
        while new := self.ask(f"events {len(self.events)}")["events"]:
            assert new[0][0] == len(self.events) + 1
            self.events += new
        return self

    def say(self, *lines):
        super().say(*lines)
        return self.collect()

    def values(self, kind):
        return [value for _, _, each, value in self.collect().events if each == kind]


def an_evening(pub):
    pub.say("start ticket t1, teams 2, teamname 1 Red Lion : shufflebowl Ann, Bob").wait(5000)
    pub.leave(7, 10).leave(7).set_up().leave(6).say("standing 10").leave().set_up()
    return pub.roll(3).say("undo").wait(5000).leave().wait(5000)


def test_following_changes_nothing_and_tells_no_name():
    pub = an_evening(Followed())
    plain = an_evening(Pub())
    assert (pub.state(), pub.files.contents) == (plain.state(), plain.files.contents)
    told = json.dumps(pub.events).encode()
    told += b"".join(b64decode(rack.get("file", "")) for rack in pub.values("rack") if rack)
    assert not any(word in told for word in (b"Ann", b"Bob", b"Red Lion"))


def test_verdicts_entries_and_corrections():
    pub = an_evening(Followed())
    (pin_back,), (undone,) = pub.values("correction")
    assert (pin_back["player"], pin_back["frame"]) == (2, 1)
    assert leave_of(pin_back["before"][0]) ^ leave_of(pin_back["after"][0]) == 1 << 9
    assert (undone["before"][0] & COUNT, undone["after"]) == (3, [])
    assert len(pub.values("entry")) == 1 and pub.values("sure")
    judged = []
    for _, _, kind, value in pub.events:
        if kind == "rack":
            judged.append(0)
        elif kind == "verdict":
            judged[-1] = value["judged"]
    assert sum(judged) == 5


def test_a_question_and_its_answer():
    pub = Followed().say("new shufflebowl Ann").roll(4, 4)
    pub.console.scorer.question = Question(pub.game, 0, 0, [(4, 4), (4, 6)])
    pub.wait(1000).say("answer 2")
    assert pub.values("question") == [{"player": 1, "frame": 1, "choices": [[4, 4], [4, 6], [4]]}]
    assert ["answer 2"] in pub.values("said") and len(pub.values("correction")) == 1


def test_the_racks_replay_as_they_were_scored(interpreter):
    pub, trace = an_evening(Followed()), TraceWriter()
    for _, at_ms, kind, value in pub.collect().events:
        if kind == "said":
            for line in value or []:
                trace.line(at_ms, line)
        elif kind == "rack" and value and "file" in value:
            game = {"game": b64decode(value["file"])}
            trace.resume(at_ms, game, value["inputs"], 1, value["memory"])
        elif kind == "edge":
            trace.sample(at_ms, value)
    (state,) = run_trace(interpreter, [*trace.lines, f"{pub.now_ms} state"])
    assert [each["rolls"] for each in state["players"]] == [[8, 1, 10], [8, 2]]
    assert [each["rolls"] for each in pub.state()["players"]] == [[8, 1, 10], [8, 2]]


def test_a_host_that_comes_in_mid_rack_gets_all_of_it(interpreter):
    script = Script().new("Ann").leave(7, 10).wait(3000).say("events 0", "events 3")
    first, second = [reply["events"] for reply in run_trace(interpreter, script.lines)]
    kinds = ["begin", "settings", "rack", *["edge"] * 8, "verdict", "sure"]
    assert [kind for _, _, kind, _ in first] == kinds and second == first[3:]


def test_a_host_that_fell_behind_or_missed_a_restart_is_told():
    pub = Followed().say("new shufflebowl Ann")
    for edge in range(600):
        pub.console.line(f"pin 1 {edge % 2}")
    assert len(pub.values("begin")) == 2
    assert len(pub.power().values("begin")) == 3


def press(pub, *buttons, hold_ms=100):
    """Each bounces as it goes down and as it comes up."""
    for button in buttons:
        for level, wait_ms in ((1, 2), (0, 2), (1, hold_ms), (0, 2), (1, 2), (0, 600)):
            pub.say(f"button {button} {level}").wait(wait_ms)


def traced_visit(code, typed):
    """The landlord's menu is tried for, and then a new code set by a line."""
    pub, trace = Pub().say(f"set code {code}"), TraceWriter()
    console = pub.console
    console.front = Front(console, 0)
    files = {name: pub.files.contents[name] for name in READ_IN_PLAY}
    at_ms, *start = pub.ask(f"trace force {checksum_of(console, READ_IN_PLAY)}")["started"]
    trace.resume(at_ms, files, *start)

    def take(line):
        _, at_ms, kind, value = json.loads(line)["event"]
        getattr(trace, kind)(at_ms, value)

    console.outbox = take
    press(pub.wait(600), 4, hold_ms=3200)
    press(pub, *typed)
    pub.say(f"set code {typed}")
    return [*trace.lines, f"{pub.now_ms} look text"]


@pytest.mark.parametrize(
    ("tries", "shown"),
    [
        ((("4132", "4132"), ("2234", "2234")), "Switch test"),
        ((("4132", "4133"), ("2234", "1111")), "Wrong code"),
    ],
)
def test_a_trace_is_the_same_whatever_the_code_and_leads_the_same_way(interpreter, tries, shown):
    one, other = [traced_visit(*each) for each in tries]
    assert one == other
    assert shown in " ".join(run_trace(interpreter, one)[-1]["text"])


def test_keyed_shots_cannot_fill_the_heap_once_the_host_has_gone():
    pub = Pub().say("new shufflebowl Ann, Bob, Cy")
    last = pub.ask("events 0")["events"][-1][0]
    pub.say(*["roll 4"] * 20)
    assert "begin" not in [kind for _, _, kind, _ in pub.ask(f"events {last}")["events"]]
    pub.say(*["roll 4"] * 20)
    assert pub.ask(f"events {last}")["events"][0][2] == "begin"
