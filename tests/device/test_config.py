from pathlib import Path

import pytest

from scorekeeper.console.settings import CHOICES
from scorekeeper.storage.regulars import MAX_REGULARS
from shufflebowl import Failure
from shufflebowl.device.backups import read_backup
from shufflebowl.device.config import ABOUT, DEFAULTS, Config, Person
from shufflebowl.device.config_file import read_config
from shufflebowl.device.link import Link
from support.field import data_after, files_on, in_data, rolls

SAMPLE = Path(__file__).parent / "samples" / "settings-1.toml"
PLAIN = 'regulars = ["Zoë"]\n[settings]\nbeam = "on"\ndisabled = [7, 10]\nvolume = 1\n'


def read(content):
    Path("file.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_config(Path("file.toml"))


def test_every_setting_is_explained():
    assert ABOUT.keys() == CHOICES.keys()


def test_a_file_of_format_1_still_reads():
    config = read_config(SAMPLE)
    assert config.regulars == [Person("Ann"), Person("Bob Lee", 9, 30)]
    assert (config.settings["order"], config.settings["code"]) == ("2,1,3,4,5,6,7,8,9,10", "1423")


def test_awkward_names_survive_the_file_and_the_board():
    people = [Person(name) for name in ('Al "Ace" \\', "=1+1", "“Zoë” 🎳", "# [x]")]
    config = Config.stored_in(Config({"code": "1111"}, people).applied_to({}))
    assert config.regulars == people
    assert read(config.as_toml()) == config


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace('"on"', "“on”").replace(" = ", "\u00a0= "),
        PLAIN.replace("[settings]\n", ""),
        PLAIN.replace("[settings]", "[Settings]").replace('beam = "on"', "Beam = true"),
        PLAIN.replace("[7, 10]", '"7 10"').replace("= 1", '= "1"'),
        PLAIN.partition("\n")[2] + 'regulars = [" Zoë "]',
        PLAIN.partition("\n")[2] + '[[regulars]]\nname = "Zoë"',
    ],
    ids=range(10),
)
def test_the_ways_that_people_save_it(content):
    assert read(content) == Config(
        {"beam": "on", "disabled": "7,10", "volume": "1"}, [Person("Zoë")]
    )


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        ('colors = "rgb"\nvolume = 11', ["did you mean colours", "volume takes 0 or 1 or 2 or 3"]),
        ('display = "oled"', ["'oled'", "ili9341 or st7789"]),
        ("order = [1, 2, 2]", ["1 to 10, each once"]),
        ("volume = 1\nbeam = on", ["line 2", "straight quotes"]),
        ("volume = 1\nvolume = 2", ["volume"]),
        ("volume = 1\n[settings]\nvolume = 2", ["volume is given twice"]),
        ('regulars = ["Ann", "ann"]', ["listed twice"]),
        ('regulars = ["Lee, Bob"]', ["comma"]),
        ('regulars = "Ann"', ["is a list"]),
        ('regulars = [{ name = "Ann", handycap = 3 }]', ["no key handycap", "name, notap"]),
        ('regulars = [{ name = "Ann", notap = 7 }]', ["8, 9 or 10"]),
        ('regulars = [{ name = "Ann", handicap = 2.5 }]', ["whole numbers"]),
        (f"regulars = {[f'P{n}' for n in range(MAX_REGULARS + 1)]}", ["there is room for"]),
        ("volume = 0x" + "f" * 60_000, ["line 1", "too long"]),
        ("\nregulars = [{ name = 'A', handicap = 1" + "0" * 9000 + " }]", ["line 2", "too long"]),
        ("volume = 1e999", ["volume takes"]),
        ("".join(f"k{n}=1\n" for n in range(8000)), ["k19 = 1", "and more"]),
        ("format = 2", ["format 2"]),
        ("# nothing", ["holds no settings"]),
        ("#" * 70_000, ["too large"]),
        ('regulars = ["Zoë"]'.encode("cp1252"), ["UTF-8"]),
    ],
    ids=range(21),
)
def test_a_mistake_is_named_before_any_board_is_sought(run, content, phrases):
    Path("file.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = run("config", "write", "file.toml")
    assert result.status == 1 and all(phrase in result.text for phrase in phrases), result.text
    assert len(result.text) < 5000


def test_read_edit_and_write_in_mid_game(run, start_board, built_firmware):
    played = data_after("new shufflebowl Ann", *rolls(*[10] * 12), "rematch", "roll 4")
    board = start_board(built_firmware | in_data(played))
    port, file = ("--port", board.port), Path("pub.toml")
    assert run("config", "read", file, *port).status == 0
    assert "already exists" in run("config", "read", file, *port).text
    text = file.read_text("utf-8")

    file.write_text(text.replace('    "Ann",', '"Bob"').replace("volume = 2", "volume = 0"))
    result = run("config", "write", file, *port)
    assert result.status == 1 and "forget the averages of Ann" in result.text
    assert files_on(board)["data/settings"] == played["settings"]

    edited = text.replace('    "Ann",', '"Ann", { name = "Bob", notap = 9 }')
    file.write_text(edited.replace('disabled = "none"', "disabled = [7]"))
    result = run("config", "write", file, *port)
    assert result.text == "disabled: none -> 7\nregulars: Ann, Bob\n"
    with Link(board.port) as link:
        link.tell("join Bob")
        state = link.state()
    assert state["faults"][0]["pin"] == 7
    assert (state["players"][0]["rolls"], state["players"][1]["notap"]) == ([4], 9)


def test_check_does_not_say_that_a_name_alone_loses_its_options(run):
    Path("pub.toml").write_text('regulars = ["Ann", { name = "Bob", notap = 9, handicap = 0 }]')
    assert run("config", "check", "pub.toml").text.splitlines()[:2] == [
        "regular: Ann (no-tap 10, handicap 0), unless the board has other options",
        "regular: Bob (no-tap 9, handicap 0)",
    ]


def test_a_new_file_needs_no_board(run):
    assert run("config", "new", "fresh.toml").status == 0
    assert "beam: off" in run("config", "check", "fresh.toml").text


SET_UP = Config(
    {"order": "2,1,3,4,5,6,7,8,9,10", "gate": "on"}, [Person("Ann", 9, 30), Person("Bob")]
)


@pytest.fixture
def write(run, start_board):
    """Writes a file to a board that has been set up. Gives the result, and what it then holds."""
    board = start_board(in_data(SET_UP.applied_to(data_after())))

    def write(text, *options):
        Path("pub.toml").write_text(text, "utf-8")
        result = run("config", "write", "pub.toml", "--port", board.port, *options)
        data = {path.removeprefix("data/"): content for path, content in files_on(board).items()}
        return result, Config.stored_in(data)

    return write


def test_a_new_file_changes_only_what_was_edited_in_it(run, write):
    fresh = run("config", "new").text
    result, held = write(fresh)
    assert held == Config(DEFAULTS | SET_UP.settings, SET_UP.regulars)
    assert result.status == 0 and "left as on the board: gate on, order 2,1" in result.text

    _, held = write(fresh.replace("volume = 2", "volume = 0").replace("= [\n", '= ["Cy", "ann"'))
    assert held.settings == DEFAULTS | SET_UP.settings | {"volume": "0"}
    assert held.regulars == [Person("Cy"), Person("ann", 9, 30), Person("Bob")]

    _, held = write(fresh, "--force")
    assert held == Config(DEFAULTS, [])
    assert Config.stored_in(read_backup(*Path().glob("before-config-*"))).regulars[1].handicap == 30


def test_a_file_from_before_the_board_was_set_up_is_refused(write):
    result, held = write(Config.stored_in({}).as_toml())
    assert result.status == 1 and held.regulars == SET_UP.regulars
    assert "forget the options of Ann, and reset order (now 2,1," in result.text


def test_an_option_that_is_left_out_stays_and_one_that_is_given_changes(write):
    _, held = write('regulars = ["Ann", "Bob"]')
    assert held.regulars == SET_UP.regulars
    result, held = write('regulars = [{ name = "Ann", handicap = 0 }, "Bob"]')
    assert result.text == "Ann: no-tap 9, handicap 30 -> no-tap 9, handicap 0\n"
    _, held = write("order = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]")
    assert held.settings["order"] == DEFAULTS["order"]


def test_nothing_is_written_for_other_firmware_to_misread(run, running_board, monkeypatch):
    monkeypatch.setattr("shufflebowl.device.config.VERSION", "9.0.0")
    Path("pub.toml").write_text("volume = 0")
    result = run("config", "write", "pub.toml", "--port", running_board.port)
    assert result.status == 1 and "shufflebowl flash" in result.text


def test_a_hundred_regulars_go_to_the_board_and_back():
    people = [Person(f"Regular {number}", 9, number) for number in range(100)]
    stored = Config.stored_in(read(Config({}, people).as_toml()).applied_to({}))
    assert stored.regulars == people


@pytest.mark.parametrize(
    ("first", "again"), [("O'Neil", "o\u2019neil"), ("Åsa", "åSA"), ("Юра", "ЮРА")]
)
def test_a_name_is_one_person_however_it_is_typed(first, again):
    data = Config({}, [Person(first, 9, 30)]).applied_to({})
    assert Config.stored_in(Config({}, [Person(again)]).applied_to(data)).regulars == [
        Person(again, 9, 30)
    ]
    assert read(f'regulars = ["{first}", "{again}"]').regulars == [Person(first)]


def test_two_spellings_in_an_old_file_are_merged_unless_they_disagree():
    first = '{ name = "O\'Neil", notap = 9, handicap = 0 }'
    again = '{ name = "O\u2019Neil", notap = 10, handicap = 30 }'
    merged = read(f'regulars = [{first}, "Ann", {again}]').regulars
    assert merged == [Person("O'Neil", 9, 30), Person("Ann")]
    with pytest.raises(Failure, match="listed twice, each with its own notap"):
        read(f"regulars = [{first}, {again.replace('10', '8')}]")
