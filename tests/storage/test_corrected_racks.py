from scorekeeper.storage.evidence import MAX_EDGE_BYTES
from shufflebowl.device.trace_writer import rack_trace
from shufflebowl.notation.script import Script
from shufflebowl.table.evening import NAMES, simulate_games
from shufflebowl.table.habits import PLAIN
from shufflebowl.table.lane import edge_line
from shufflebowl.table.physics.library import load_library
from shufflebowl.virtual.micro.history import corrected_racks
from shufflebowl.virtual.session import run_trace
from support.stored import Pub


def racks_of(pub):
    return corrected_racks(pub.files, pub.console.notify)


def replayed(interpreter, rack):
    (state,) = run_trace(interpreter, rack_trace(rack))
    return [player["rolls"] for player in state["players"]]


def test_a_rack_corrected_after_the_next_began_replays_as_it_was_scored(interpreter):
    start_ms = 2**30 - 40_000  # The ticks wrap on the way.
    script = Script(start_ms).say("set beam on").new("Ann, Bob").leave(beam=True).set_up()
    script.leave(7, 8, beam=True).leave(beam=True).set_up().wait(4000).wobble(3).wait(4000)
    pub = Pub(now_ms=start_ms).live(script.say("standing 7"))
    (rack,) = racks_of(pub.power())
    assert replayed(interpreter, rack) == [[10], [8, 2]]
    assert rack.corrected.card(1).rolls == [8, 1]


def test_a_command_between_two_stretches_is_replayed_too(interpreter):
    script = Script().new("Ann").leave(7, 8).say("miss").set_up().leave(1, 2).say("undo")
    (rack,) = racks_of(Pub().live(script))
    assert replayed(interpreter, rack) == [[8, 0, 8]]


def test_a_run_of_corrections_keeps_its_rack_once_and_typed_shots_keep_none():
    pub = Pub().say("new shufflebowl Ann", "roll 3", "undo")
    assert racks_of(pub) == []
    pub.live(Script().leave(7, 8).say("fell 7", "standing 7", "undo", "undo"))
    assert len(racks_of(pub)) == 1
    assert pub.records().counts().corrections == 5


def test_the_last_twenty_are_kept_in_bounded_space():
    pub, script, sizes = Pub(), Script().new("Ann"), []
    for _ in range(65):
        pub.live(script.leave(7).say("undo").set_up())
        sizes.append(sum(map(len, pub.files.contents.values())))
    assert [rack.number for rack in racks_of(pub)] == list(range(46, 66))
    assert max(sizes[30:]) < max(sizes[:30]) * 1.1


def test_a_chattering_switch_cannot_fill_the_heap():
    script = Script().new("Ann").leave(7, 8)
    for _ in range(1000):
        script.close(1).wait(3).open(1).wait(3)
    pub = Pub().live(script.wait(4000))
    assert len(pub.console.store.evidence.stretches[-1].edges) < MAX_EDGE_BYTES + 8
    assert racks_of(pub.say("undo"))[0].stretches[-1].cut_short


def test_simulated_racks_with_every_habit_replay_as_they_were_scored(micropython):
    turns = next(simulate_games(load_library("slick"), PLAIN, seed=5))
    pub, cards = Pub().say("set beam on", f"new shufflebowl {', '.join(NAMES)}"), []
    for turn in turns[:24]:
        script = Script(turn.end_ms)
        script.lines = [edge_line(edge) for edge in turn.edges]
        if pub.live(script).console.store.evidence.has_new_edges:
            pub.console.autosave.keep_evidence()
            cards.append([pub.game.card(who).rolls for who in range(len(NAMES))])
    assert [replayed(micropython, rack) for rack in racks_of(pub)[-8:]] == cards[-8:]
