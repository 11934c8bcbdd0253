"""The records at their largest, on MicroPython with little heap."""

import json
from itertools import product
from pathlib import Path

import pytest

from scorekeeper.games import GAMES
from scorekeeper.storage import files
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
    lines = ["new shufflebowl " + ",".join(NAMES[50:60]), "regulars", "highs"]
    lines += [f"strike {full.game.id} 1", f"unstrike {full.game.id} 1"]
    lines += [f"merge {NAMES[0]},{NAMES[1]}", f"erase {NAMES[2]}"]
    (tmp_path / "lines").write_text("\n".join(lines), encoding="utf-8")
    printed = run_case(micropython, SCRIPT, folder, tmp_path / "lines")
    listed, best = map(json.loads, printed.strip().splitlines())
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
    part, write, pieces_written = pub.files.part, pub.files.write, []

    def noting_write(target, pieces):
        pieces_written.clear()
        write(target, (pieces_written.append(target) or piece for piece in pieces))

    def failing_part(target, offset, count):
        if target == name and offset and pieces_written.count(name) > 9:
            raise OSError(5)
        return part(target, offset, count)

    pub.files.part, pub.files.write = failing_part, noting_write
    pub.say("end")
    assert pub.files.contents[name + ".bad"] == old and name not in pub.files.contents
