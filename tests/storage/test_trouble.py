"""Damaged, empty, newer and missing files, and a full disk."""

from binascii import crc32

import pytest

from scorekeeper.console.console import Console
from scorekeeper.storage.files import FlashFiles
from scorekeeper.storage.folder import set_aside_game
from scorekeeper.storage.packing import seal
from shufflebowl.device.stored import check
from support.stored import Pub, facts

NAMES = ("game", "settings", "highs", "regulars", "counts")


@pytest.fixture(scope="module")
def used():
    pub = Pub().say("set beam on").solo("Ann", 50).solo("Bob", 60).solo("Ann", 70)
    return pub.say("new shufflebowl Cy").roll(3).files.contents


def newer(data):
    data = data[:1] + bytes([data[1] + 1]) + data[2:-4]
    return data + crc32(data).to_bytes(4, "little")


HARMS = {
    "empty": (lambda name, data: b"", "is empty", ".bad"),
    "cut short": (lambda name, data: data[:-1], "is damaged", ".bad"),
    "one byte": (lambda name, data: data[:1], "is damaged", ".bad"),
    "erased": (lambda name, data: b"\xff" * len(data), "is damaged", ".bad"),
    "another file": (lambda name, data: seal("played", (1,)), "is damaged", ".bad"),
    "wrong shape": (lambda name, data: seal(name, ("a", 1)), "is damaged", ".bad"),
    "newer": (lambda name, data: newer(data), "newer firmware", ".newer"),
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_file_is_reported_and_kept_and_play_goes_on(used, name, harm):
    spoil, reason, suffix = HARMS[harm]
    bad = spoil(name, used[name])
    pub = Pub({**used, name: bad})
    assert pub.game is None if name == "game" else pub.game.card(0).rolls == [3]
    pub.say("set volume 1").solo("Di", 80).say("end")
    assert f"'{name}' " in pub.notices and reason in pub.notices
    assert pub.files.contents[name + suffix] == bad
    assert pub.power().highs()[0] == ("Di", 80, False)
    assert [game.card(0).total for game in pub.played()] == [50, 60, 70, 80]
    assert not pub.notices


@pytest.mark.parametrize("name", NAMES)
def test_a_missing_file_is_reported_once(used, name):
    pub = Pub({each: data for each, data in used.items() if each != name})
    assert f"'{name}' is missing" in pub.notices
    assert not pub.power().notices


def test_a_new_board_reports_nothing_even_with_settings_from_an_image(used):
    pub = Pub({"settings": used["settings"]})
    assert not pub.notices and pub.console.settings["beam"] == "on"


def test_no_flipped_bit_gives_a_game(used):
    for bit in range(8 * len(used["game"])):
        data = bytearray(used["game"])
        data[bit // 8] ^= 1 << bit % 8
        assert Pub({"game": bytes(data)}).game is None


def test_an_unknown_setting_is_reported_and_the_others_are_used():
    pub = Pub({"settings": seal("settings", [("beam", "on"), ("fog", "thick")])})
    assert "fog thick" in pub.notices and pub.console.settings["beam"] == "on"


def test_damage_among_past_games_costs_only_that_game(used):
    data = bytearray(used["played0"])
    data[len(data) // 2] ^= 1
    pub = Pub({**used, "played0": bytes(data) + b"p\1\xff"}).solo("Di", 80).say("end")
    assert [game.serial for game in pub.played()] == [1, 3, 4]
    assert "played0" in pub.notices


def test_past_games_are_set_aside_when_their_count_is_lost(used):
    pub = Pub({"played0": used["played0"]}).solo("Di", 80).say("end")
    assert [game.card(0).total for game in pub.played()] == [80]
    assert pub.files.contents["played0.bad"] == used["played0"]


def test_a_full_disk_stops_no_game_and_brings_back_no_stale_one(used):
    pub = Pub(used)
    pub.files.room = 0
    pub.say("set volume 1", "fix 1 1 4").roll(*[4] * 19)
    assert pub.game.card(0).total == 80 and "full" in pub.notices
    assert pub.power().game is None and "full" in pub.notices


def test_records_catch_up_when_there_is_room_again(used):
    pub = Pub(used).roll(*[4] * 19)
    pub.files.room = 0
    pub.say("new shufflebowl Di")
    pub.files.room = None
    pub.roll(5).power()
    assert pub.game.card(0).rolls == [5]
    assert pub.say("end").highs()[0] == ("Cy", 79, False)
    assert [game.serial for game in pub.played()] == [1, 2, 3, 4]


def test_the_corrected_racks_make_way_for_the_game(used):
    pub = Pub({**used, "evidence0": bytes(500)})
    pub.files.room = sum(map(len, pub.files.contents.values()))
    game = facts(pub.roll(4).game)
    assert "corrected racks were removed" in pub.notices
    assert facts(pub.power().game) == game


def test_with_room_for_only_one_save_the_game_is_still_kept(used):
    pub = Pub(used)
    pub.files.room = sum(map(len, pub.files.contents.values())) + 10
    assert "may lose this game" in pub.roll(4, 5).notices
    assert pub.power().game.card(0).rolls == [3, 4, 5]


def test_files_that_fail_in_every_way_do_not_block_play(used):
    def fail(*_):
        raise OSError(5)

    pub = Pub(used)
    for method in ("names", "part", "write", "append", "rename", "remove"):
        setattr(pub.files, method, fail)
    pub.power().say("set beam on").solo("Ann", 50).say("fix 1 1 0 0", "rematch")
    assert pub.game.turn == (0, 0) and "faulty" in pub.notices


def short_of_heap_for(pub, name):
    part = pub.files.part

    def failing(wanted, offset, count):
        if wanted == name:
            raise MemoryError
        return part(wanted, offset, count)

    pub.files.part = failing


def test_filing_that_runs_out_of_heap_waits_and_stops_no_game(used):
    pub = Pub(used).roll(*[4] * 19)
    write = pub.files.write

    def failing(name, pieces):
        if name == "regulars":
            raise MemoryError
        write(name, pieces)

    pub.files.write = failing
    pub.say("new shufflebowl Ann").power().roll(5)
    assert pub.game.card(0).rolls == [5] and "Memory ran short" in pub.notices
    pub.files.write = write
    assert pub.power().wait(0).results()["Cy"] == [("shufflebowl", 1, 79, 79, 0, 0)]
    assert [game.serial for game in pub.played()] == [1, 2, 3, 4] and not pub.notices


@pytest.mark.parametrize(
    ("name", "asked"),
    [("highs", "all_high_scores"), ("regulars", "regulars"), ("counts", "counts")],
)
def test_a_good_file_is_not_blamed_for_a_lack_of_heap_in_play(used, name, asked):
    pub = Pub(used)
    before = dict(pub.files.contents)
    short_of_heap_for(pub, name)
    with pytest.raises(MemoryError):
        getattr(pub.records(), asked)()
    assert pub.files.contents == before and not pub.notices


@pytest.mark.parametrize("name", NAMES)
def test_nor_is_it_at_the_start(used, name):
    pub = Pub(used)
    before = dict(pub.files.contents)
    short_of_heap_for(pub, name)
    with pytest.raises(MemoryError):
        pub.power()
    assert pub.files.contents[name] == before[name] and pub.files.names() == sorted(before)


def test_a_file_longer_than_any_record_is_set_aside_unread(tmp_path):
    (tmp_path / "game").write_bytes(bytes(1_000_000))
    console = Console(FlashFiles(str(tmp_path)), 0, 0)
    assert "'game' is damaged" in console.notices[0] and (tmp_path / "game.bad").exists()


def test_a_crashing_game_is_set_aside_and_reported_once(used):
    pub = Pub(used)
    assert set_aside_game(pub.files)
    assert pub.power().game is None
    assert len(pub.console.notices) == 1 and "crashed" in pub.notices
    assert pub.files.contents["game.crashed"] == used["game"]
    assert not pub.power().notices and len(pub.highs()) == 3


def test_a_check_names_each_bad_file_and_changes_nothing(used):
    files = Pub(used).files
    assert check(files) == []
    files.contents.update(highs=b"", played0=b"junk", game=newer(used["game"]))
    before = dict(files.contents)
    assert [text.split("'")[1] for text in check(files)] == ["played0", "game", "highs"]
    assert files.contents == before


def test_every_game_finished_on_a_full_disk_is_stored_once_there_is_room(used):
    pub = Pub(used)
    pub.files.room = 0
    pub.solo("Di", 80).solo("Ed", 81).solo("Flo", 82)
    pub.files.room = None
    pub.say("new shufflebowl Gus").power()
    assert [game.card(0).total for game in pub.played()] == [50, 60, 70, 80, 81, 82]
    assert [name for name, *_ in pub.highs()[:3]] == ["Flo", "Ed", "Di"]
    assert all(pub.results()[name] for name in ("Di", "Ed", "Flo"))


def test_a_file_of_false_starts_is_given_up_on(used):
    pub = Pub({**used, "played1": b"p" * 4_000_000})
    assert len(pub.played()) == 3 and "played1" in pub.notices


def test_a_table_memory_that_the_referee_refuses_is_set_aside(used):
    pub = Pub({**used, "table": seal("table", (b"nonsense",))})
    assert "table.bad" in pub.notices and pub.game.card(0).rolls == [3]


def test_only_so_many_games_wait_for_room_as_the_heap_can_hold():
    pub = Pub()
    pub.files.room = 0
    for _ in range(16):
        pub.say("new shufflebowl " + ",".join(f"Regular {number}" for number in range(10)))
        for _ in range(200):
            pub.console.scorer.roll(4)
    waiting = pub.console.store.saved.waiting
    assert 8 <= len(waiting) < 15 and sum(map(len, waiting)) < 12_000
