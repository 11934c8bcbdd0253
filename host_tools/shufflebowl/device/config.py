"""The settings and the regulars: what a board holds, the file's text, and writing them back."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import tomlkit

from scorekeeper import VERSION, Refused
from scorekeeper.console.settings import CHOICES, Settings, read_settings, write_settings
from scorekeeper.games.names import is_placeholder, key_of
from scorekeeper.games.player import MAX_HANDICAP, clean_name
from scorekeeper.storage.folder import DataFolder
from scorekeeper.storage.records import NOT_ALLOWED, Records
from scorekeeper.storage.regulars import MAX_REGULARS, Regular, Regulars
from shufflebowl import Failure
from shufflebowl.device.backups import STAGING, keep_before
from shufflebowl.device.firmware import DATA, Tree
from shufflebowl.device.remote import Remote
from shufflebowl.device.stored import as_files, read_stopped
from shufflebowl.virtual.micro.memory_files import MemoryFiles

FORMAT = 1
DEFAULTS = {name: Settings()[name] for name in CHOICES}
NO_TAP_OFF = 10

ABOUT = {
    "beam": "Whether a single beam is fitted just in front of the pins.",
    "gate": "The two beams at the players' end; auto uses them once they see a weight.",
    "polarity": "normal: a standing pin pulls its line low. inverted: the reverse.",
    "flipped": 'Pins whose switches work the other way round, such as [3], or "none".',
    "order": "For pins 1 to 10, the input that each is wired to. `doctor --wiring` finds it.",
    "disabled": 'Pins whose switches are ignored, such as [7, 10], or "none".',
    "display": "The display's controller chip.",
    "rotation": "Turns the picture, in degrees.",
    "mirror": "For a picture that is back to front.",
    "colours": "For red and blue that are swapped.",
    "invert": "For a picture that is a negative.",
    "spi_mhz": "The display's clock. Over 8 is beyond an ILI9341's rating.",
    "volume": "0 is silent.",
    "lamps": "The brightness of the deck's lamps. 0 is off.",
    "lamp_timing": "Try v5 if the lamps flicker or stay white.",
    "code": 'Four buttons that open the landlord\'s menu, such as "1423", or "none".',
}

_BLANK_LINES = [
    "# This file was not read from a board. So what you leave as it is here stays as it is there,",
    "# and the names below are added to the board's.",
    "blank = true",
    "",
    "# The names that the console offers. Each is in quotes, or such as",
]
_READ_LINES = [
    "",
    "# The names that the console offers; this list replaces the board's. Each is in quotes,",
    "# which keeps their options as they are, or such as",
]

# Found by a walk to the deck, or by trial on an unreadable display.
_HARD_WON = ("order", "polarity", "flipped", "display", "rotation", "mirror", "colours", "invert")


class Person(NamedTuple):
    """An option that is None stays as it is."""

    name: str
    notap: int | None = None
    handicap: int | None = None

    def over(self, stored: "Person | None" = None) -> "Person":
        """With both options given: its own, or else those stored, or else the defaults."""
        stored = stored.over() if stored else Person(self.name, NO_TAP_OFF, 0)
        return Person(
            self.name,
            stored.notap if self.notap is None else self.notap,
            stored.handicap if self.handicap is None else self.handicap,
        )

    @property
    def has_options(self) -> bool:
        return self.over() != Person(self.name).over()

    @property
    def options(self) -> str:
        return f"no-tap {self.over().notap}, handicap {self.over().handicap}"


@dataclass(frozen=True)
class Config:
    """What a file leaves out is None or absent here, and stays as it is on the board."""

    settings: dict[str, str]
    regulars: list[Person] | None = None
    blank: bool = False  # From `config new`: a default in it is only a line that was not edited.

    @staticmethod
    def stored_in(data: Tree, notify: Callable[[str], None] = print) -> "Config":
        files = as_files(data)
        regulars = Records.stored(files, notify).regulars()
        people = [Person(each.name, each.notap, each.handicap) for each in regulars]
        return Config(
            DEFAULTS | read_settings(files, notify),
            [each if each.has_options else Person(each.name) for each in people],
        )

    def edits_to(self, board: "Config") -> "Config":
        """Of a blank file, only what was filled in, added to what the board has."""
        if not self.blank:
            return self
        named = by_name(self.regulars)
        others = [each for key, each in by_name(board.regulars).items() if key not in named]
        return Config(
            {name: value for name, value in self.settings.items() if value != DEFAULTS[name]},
            [*named.values(), *others] if named else None,
        )

    def applied_to(self, data: Tree) -> Tree:
        files, before = as_files(data), Config.stored_in(data, lambda _: None)
        if before.settings | self.settings != before.settings:
            settings = Settings()
            for name, value in (before.settings | self.settings).items():
                settings.change(name, value)
            write_settings(files, print, settings)
        if self.regulars is not None:
            stored = by_name(before.regulars)
            people = [each.over(stored.get(key)) for key, each in by_name(self.regulars).items()]
            if people != [each.over() for each in stored.values()]:
                store_regulars(files, people)
        return files.contents

    def as_toml(self) -> str:
        lines = [
            "# Shufflebowl settings. Put them on a board with: shufflebowl config write FILE",
            "# Whatever you leave out stays as it is on the board.",
            f"format = {FORMAT}",
            *(_BLANK_LINES if self.blank else _READ_LINES),
            '# { name = "Ann", notap = 9, handicap = 30 }.',
            "regulars = [",
            *(f"    {_person_text(person)}," for person in self.regulars or ()),
            "]",
            "",
            "[settings]",
        ]
        for name, value in self.settings.items():
            choices = CHOICES[name].split()
            listed = f" Choices: {', '.join(_in_order(choices))}." if choices[1:] else ""
            comment = f"# {ABOUT.get(name, '')}{listed}"
            lines += [comment, f"{name} = {_value_text(name, value)}", ""]
        return "\n".join(lines)


def by_name(people: list[Person] | None) -> dict[object, Person]:
    """Under the key that makes one person of all the ways to type a name."""
    return {key_of(person.name): person for person in people or ()}


def store_regulars(files: MemoryFiles, people: list[Person]) -> None:
    """Raises Refused for a list that the console would not take."""
    set_regulars(files, [tuple(each.over()) for each in people])  # type: ignore


def set_regulars(files: MemoryFiles, people: list[tuple[str, int, int]]) -> None:
    """Replace the list with these (name, no-tap, handicap). Names that stay keep their results."""
    if len(people) > MAX_REGULARS:
        raise Refused(f"there is room for {MAX_REGULARS} regulars")
    regulars = Regulars(DataFolder(files, print))
    listed = {key_of(person.name): person for person in regulars}
    chosen: dict[str, Regular] = {}
    for name, notap, handicap in people:
        name = clean_name(name)
        if is_placeholder(name):
            raise Refused(f"{name} is a guest's name; choose another")
        if regulars.refuses(name):
            raise Refused(NOT_ALLOWED)
        if key_of(name) in chosen:
            raise Refused(f"{name} is listed twice")
        if notap not in (8, 9, 10) or handicap not in range(MAX_HANDICAP + 1):
            raise Refused(f"{name}: no-tap is 8, 9 or 10 (off), and a handicap 0 to {MAX_HANDICAP}")
        person = chosen[key_of(name)] = listed.get(key_of(name)) or Regular(name)
        person.name, person.notap, person.handicap = name, int(notap), int(handicap)
    regulars.fetch([person.name for person in (listed | chosen).values()])
    for person in listed.values():
        regulars.remove(person.name)
    for person in reversed(chosen.values()):
        regulars.put(person)
    regulars.save()


def _person_text(person: Person) -> str:
    name = tomlkit.string(person.name).as_string()
    if not person.has_options:
        return name
    person = person.over()
    return f"{{ name = {name}, notap = {person.notap}, handicap = {person.handicap} }}"


def _value_text(name: str, value: str) -> str:
    if name in ("order", "disabled", "flipped") and value != "none":
        return f"[{value.replace(',', ', ')}]"
    return value if value.isdecimal() and name != "code" else f'"{value}"'


def _in_order(choices: list[str]) -> list[str]:
    return sorted(choices, key=lambda choice: choice.rjust(12) if choice.isdecimal() else choice)


def write_config(
    remote: Remote, config: Config, force: bool = False, source: Path | None = None
) -> list[str]:
    """Returns what was done, in words. `force` takes every line of the file at its word."""
    if remote.firmware_version not in (None, VERSION):
        raise Failure(
            f"The board runs {remote.firmware_version}, which may not read what this tool "
            f"({VERSION}) writes. Run `shufflebowl flash` first. Nothing was written."
        )
    before = read_stopped(remote)
    old = Config.stored_in(before, lambda _: None)
    after = (config if force else config.edits_to(old)).applied_to(before)
    new = Config.stored_in(after, lambda _: None)
    if not force and (losses := _losses(before, old, new, config)):
        raise Failure(
            f"This would {', and '.join(losses)}, so nothing was written. Start from the board's "
            "own file (`shufflebowl config read FILE`), or add --force if you mean it."
        )
    told = _changes(old, new)
    if by_name(old.regulars).keys() - by_name(new.regulars).keys():
        kept = keep_before("config", before, source or Path())
        told.append(f"What the board held is saved in {kept}.")
    _replace_files(remote, {name: data for name, data in after.items() if before.get(name) != data})
    if left := [name for name, value in config.settings.items() if new.settings[name] != value]:
        values = ", ".join(f"{name} {new.settings[name]}" for name in left)
        told.append(f"Not edited in the file, so left as on the board: {values}.")
    return told


def _losses(data: Tree, old: Config, new: Config, file: Config) -> list[str]:
    staying = by_name(new.regulars)
    regulars = Records.stored(as_files(data), lambda _: None).regulars()
    averages = [each.name for each in regulars if each.results and key_of(each.name) not in staying]
    leaving = [each for key, each in by_name(old.regulars).items() if key not in staying]
    options = [each.name for each in leaving if each.has_options]
    # A file that lists most settings was written by a tool, perhaps before the board was set up.
    is_generated = len(file.settings) > len(_HARD_WON)
    reset = [
        f"{name} (now {old.settings[name]})"
        for name in _HARD_WON
        if is_generated and old.settings[name] != new.settings[name] == DEFAULTS[name]
    ]
    found = (
        ("forget the averages of", averages),
        ("forget the options of", options),
        ("reset", reset),
    )
    return [f"{deed} {', '.join(sorted(names))}" for deed, names in found if names]


def _changes(old: Config, new: Config) -> list[str]:
    changes = [
        f"{name}: {old.settings[name]} -> {value}"
        for name, value in new.settings.items()
        if value != old.settings[name]
    ]
    were, are = by_name(old.regulars), by_name(new.regulars)
    names = [each.name for each in are.values()]
    if names != [each.name for each in were.values()]:
        changes.append(f"regulars: {', '.join(names) or 'none'}")
    for key, person in are.items():
        if key in were and were[key].options != person.options:
            changes.append(f"{person.name}: {were[key].options} -> {person.options}")
    return changes


def _replace_files(remote: Remote, files: Tree) -> None:
    if files:
        remote.stage(STAGING, files)
        remote.call(
            f"make_folders_for('/{DATA}/')",
            f"for name in {list(files)}: os.rename('/{STAGING}/' + name, '/{DATA}/' + name)",
            f"remove('/{STAGING}')",
        )
