"""The records at their largest, on MicroPython with little heap."""

import json
from itertools import product
from pathlib import Path

import pytest

from scorekeeper.games import GAMES
from scorekeeper.storage import files
from scorekeeper.storage.folder import entries_of
from scorekeeper.storage.highs import OTHER_PLACES, PLAIN_PLACES, Highs, HighScore, Table, is_plain
from scorekeeper.storage.regulars import MAX_REFUSED, MAX_REGULARS, Regular, Regulars, Result
from support.micro_cases import run_case
from support.stored import Pub

SCRIPT = Path(__file__).parent / "micro" / "short_of_heap.py"
NAMES = [f"Александра Константиновская {number:03}" for number in range(MAX_REGULARS)]
KINDS = [kind for kind, _ in GAMES if kind != "knockoff"]


@pytest.fixture(scope="module")
def full():
    """Every regular has played every game, every table is full, and ten have just finished."""
    pub = Pub()
    regulars, highs = Regulars(pub.console.store.folder), Highs(pub.console.store.folder)
    results = tuple(Result(kind, 200, 20_000, 200, 300, 300) for kind in KINDS)
    for name in NAMES:
        regulars.put(Regular(name, games=1200, results=results))
    for number in range(MAX_REFUSED):
        regulars.toggle_refusal(f"Rude {number}")
    lengths = ((10, False), (10, True), (5, False), (3, False))
    for kind, (frames, threesixnine), notap in product(KINDS, lengths, (8, 9, 10)):
        table = Table(kind, frames, notap, threesixnine)
        for name in NAMES[: PLAIN_PLACES if is_plain(table) else OTHER_PLACES]:
            highs.table(table).append(HighScore(name, 70, False, 0, table, False, 0))
    assert regulars.save() and highs.save()
    return pub.say("new shufflebowl " + ",".join(NAMES[:10])).roll(*[4] * 200)


def test_they_are_filed_listed_and_changed_in_a_heap_with_no_large_gap(micropython, full, tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    for name, content in full.files.contents.items():
        (folder / name).write_bytes(content)
    lines = ["state", "trace state", "games", "files", "events 0"]
    lines += ["new shufflebowl " + ",".join(NAMES[50:60]), "regulars", "highs"]
    lines += [f"strike {full.game.id} 1", f"unstrike {full.game.id} 1"]
    lines += [f"merge {NAMES[0]},{NAMES[1]}", f"refuse {NAMES[2]}", f"allow {NAMES[2]}"]
    (tmp_path / "lines").write_text("\n".join(lines), encoding="utf-8")
    printed = run_case(micropython, SCRIPT, folder, tmp_path / "lines")
    state, traced, *_, listed, best = map(json.loads, filter(None, printed.splitlines()))
    assert state == traced["state"] and len(state["players"]) == 10
    assert len(listed["regulars"]) == 100 and len(best["highs"]) == 60

    pub = Pub({path.name: path.read_bytes() for path in folder.iterdir()})
    results = pub.results()
    assert len(results) == 98 and all(len(each) == len(KINDS) for each in results.values())
    assert ("shufflebowl", 402, 40_160, 200, 600, 600) in results[NAMES[1]]
    assert [name for name, *_ in pub.highs()[:3]] == [NAMES[1], NAMES[1], "Former player"]
    assert len(pub.records().all_high_scores()) == 258 and not pub.notices


@pytest.mark.parametrize("piece_bytes", [4, 5, 7, 64])
def test_a_file_reads_the_same_wherever_its_pieces_end(monkeypatch, piece_bytes):
    pub = Pub().solo("Ann", 50).solo("Zoë", 60).say("new shufflebowl Cy").roll(3)
    before = pub.highs(), pub.results(), pub.rolls()
    monkeypatch.setattr(files, "PIECE_BYTES", piece_bytes)
    pub.power()
    assert (pub.highs(), pub.results(), pub.rolls()) == before and not pub.notices


@pytest.mark.parametrize("name", ["highs", "regulars"])
def test_a_file_that_fails_while_it_is_being_rewritten_is_not_replaced(full, name):
    pub, old = Pub(full.files.contents), full.files.contents[name]
    part = pub.files.part

    def failing_part(target, offset, count):
        if target == name and "copy" in pub.files.contents:
            raise OSError(5)
        return part(target, offset, count)

    pub.files.part = failing_part
    pub.say("end")
    assert pub.files.contents[name + ".bad"] == old and name not in pub.files.contents
    assert "copy" not in pub.files.contents


def test_no_step_of_filing_or_erasing_reads_or_writes_much(full):
    pub, counts = Pub(full.files.contents), {"read": 0, "written": 0}
    part, write, append = pub.files.part, pub.files.write, pub.files.append

    def counting_part(*where):
        counts["read"] += len(data := part(*where))
        return data

    def counting(commit):
        def counted(name, pieces):
            counts["written"] += sum(map(len, pieces))
            commit(name, pieces)

        return counted

    pub.console.line("end")
    pub.console.line(f"erase {NAMES[2]}")
    pub.files.part, pub.files.write = counting_part, counting(write)
    pub.files.append = counting(append)
    while pub.console.store.has_chores():
        counts.update(read=0, written=0)
        pub.console.store.do_a_chore()
        assert counts["read"] < 30_000 and counts["written"] < 8000  # One pass; two blocks.
    assert len(pub.results()) == 99 and not pub.notices


@pytest.mark.parametrize("line", [f"remove {NAMES[99]}", f"erase {NAMES[99]}"])
@pytest.mark.parametrize("steps", range(1, 150, 12))
def test_a_change_in_the_middle_of_filing_is_kept_and_the_game_counts_once(full, line, steps):
    pub = Pub(full.files.contents)
    pub.console.line("end")
    for _ in range(steps):
        pub.console.step(0)
    results = pub.say(line).results()
    assert (
        NAMES[99] not in results
        and ("shufflebowl", 201, 20_080, 200, 300, 300) in results[NAMES[0]]
    )
    assert len(list(entries_of(pub.files, "played0"))) == 1
    assert "copy" not in pub.files.contents and not pub.notices


def test_only_the_latest_200_names_are_refused(full):
    pub = Pub(full.files.contents).say("allow Rude 7", "refuse Ruder", "refuse Rudest")
    regulars = pub.power().records().regulars()
    allowed = [number for number in range(200) if not regulars.refuses(f"Rude {number}")]
    assert allowed == [0, 7] and regulars.refuses("Ruder") and regulars.refuses("Rudest")
