"""No order of edges and commands raises, gives an impossible card, or leaves a trap."""

import random

import pytest

from scorekeeper.console.console import Console
from scorekeeper.games.game import Game
from scorekeeper.sensing.story import STEPS_KEPT
from shufflebowl.notation.script import PINS, Script
from shufflebowl.virtual.interpreter import Kind, choose_interpreter
from shufflebowl.virtual.micro.memory_files import MemoryFiles
from shufflebowl.virtual.session import run_trace
from support.gate import pass_gate

COMMANDS = (
    "miss|miss|foul|undo|undo|standing {pin}|fell {pin}|roll {count}|answer {player}|power|skip"
    "|pass|fix {player} {frame} {count}|fix {player} {frame} {count} 0|set beam on|set beam off"
    "|set gate on|set gate off"
)


def mayhem(seed, start_ms=0):
    chance = random.Random(seed)
    script = Script(start_ms).new("Ann, Bob").say(f"option notap 1 {chance.choice([8, 10])}")
    script.say(f"option frames {chance.choice([3, 10])}")
    for _ in range(chance.randint(1, 70)):
        script.wait(chance.choice([0, 20, 200, 700, 1500, 3000, 8000]))
        pins = chance.sample(PINS, chance.choice([1, 1, 2, 5, 10]))
        gap_ms = chance.choice([0, 30, 30, 400])
        kind = chance.random()
        if kind < 0.3:
            script.open(*pins, gap_ms=gap_ms)
        elif kind < 0.55:
            script.close(*pins, gap_ms=gap_ms)
        elif kind < 0.6:
            pass_gate(script, chance.choice([400, 2000, 4000]), back=chance.random() < 0.3)
        elif kind < 0.67:
            script.cross(chance.choice([30, 30, 900, 7000]))
        else:
            command = chance.choice(COMMANDS.split("|"))
            numbers = {"player": chance.randint(1, 2), "frame": chance.randint(1, 3)}
            script.say(command.format(pin=pins[0], count=chance.randint(0, 10), **numbers))
        script.say("state")
    return script


def assert_possible(state):
    for player in state["players"]:
        game = Game("shufflebowl", ["Ann"])
        game.frame_count = state["frames"]
        for roll in player["rolls"]:
            game.play(roll)
        assert game.card(0).totals == player["totals"]
    if question := state["question"]:
        assert question["outcomes"][0] == state["players"][question["player"] - 1]["rolls"]
        assert question["outcomes"][0] != question["outcomes"][1]


@pytest.mark.parametrize("batch", range(3))
def test_mayhem_leaves_a_possible_card_and_no_trap(micropython, batch):
    for seed in range(25 * batch, 25 * batch + 25):
        script = (
            mayhem(seed)
            .say("set beam off", "set gate off")
            .wait(6000)
            .set_up()
            .wait(6000)
            .say("state")
        )
        script.leave().say("state")
        states = [reply for reply in run_trace(micropython, script.lines) if "error" not in reply]
        for state in states:
            assert_possible(state)
        full, after = states[-2:]
        is_told_to_take_pins_off = (full["hint"] or "").startswith("Stand only")
        assert full["status"] in ("ready", "over") or is_told_to_take_pins_off, seed
        if full["status"] != "over":
            assert after["players"] != full["players"], seed


def test_both_interpreters_agree_and_so_does_a_run_across_the_tick_wrap(micropython):
    cpython = choose_interpreter(Kind.CPYTHON)
    for seed in range(100, 108):
        expected = run_trace(micropython, mayhem(seed, 200_000).lines)
        assert run_trace(cpython, mayhem(seed, 200_000).lines) == expected
        assert run_trace(micropython, mayhem(seed, 2**32 - 30_000).lines) == expected


def test_hours_of_chatter_keep_the_referee_small():
    chance = random.Random(1)
    console = Console(MemoryFiles(), 0x3FF, 0)
    console.new_game("shufflebowl", ["Ann"] * 10)
    referee = console.scorer.deck.referee
    at_ms = 0
    while at_ms < 2 * 3_600_000:
        at_ms += chance.choice([5, 100, 400, 2000, 9000])
        console.sample(console.inputs ^ 1 << chance.randrange(10), at_ms)
        console.step(at_ms)
        assert max(len(referee.steps), len(referee.story.rules)) <= STEPS_KEPT


def test_samples_that_waited_out_a_stall_are_judged_at_their_own_times():
    console = Console(MemoryFiles(), 0x3FF, 0)
    console.new_game("shufflebowl", ["Ann"])
    script = Script().leave(7, 10).shoot(7).set_up().leave(4).wait(1000)
    for line in script.lines:
        at_ms, _, pin, _ = line.split()
        console.sample(console.inputs ^ 1 << int(pin) - 1, int(at_ms))
    console.resync(console.inputs, script.now_ms)
    assert console.scorer.game.card(0).rolls == [8, 1, 9]
