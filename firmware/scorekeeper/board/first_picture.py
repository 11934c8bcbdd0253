"""Shows the console's name at power-on, while the rest of the firmware loads."""

from errno import EPERM
from time import ticks_ms

from scorekeeper.board.chip import pause
from scorekeeper.board.outputs import Outputs
from scorekeeper.console.settings import Settings, read_settings
from scorekeeper.screens.areas import BODY, CENTRE, GOLD, GREY, LARGE, line
from scorekeeper.screens.font import Font
from scorekeeper.screens.picture import SCREEN, Picture, Sweep
from scorekeeper.storage.files import FlashFiles

DATA_FOLDER = "/data"


def show_first_picture(outputs: Outputs) -> None:
    display = outputs.display
    while not display.ready:
        pause(display.step(ticks_ms()))  # type: ignore
    picture = Picture(Font())
    picture.start_afresh(
        [
            line("Shufflebowl", 0, 80, SCREEN.right, LARGE, GOLD, CENTRE),
            line("Starting", 0, 126, SCREEN.right, BODY, GREY, CENTRE),
        ]
    )
    sweep = Sweep(SCREEN, picture)
    while not sweep.is_finished():
        sweep.draw_strip(display)
    display.reveal()
    outputs.set_backlight(100)


class _UntouchedFiles(FlashFiles):
    """A damaged file is left for the console to set aside, as only that can tell the landlord."""

    def rename(self, name: str, new_name: str) -> None:
        raise OSError(EPERM)


def stored_settings() -> Settings:
    settings = Settings()
    for name, value in read_settings(_UntouchedFiles(DATA_FOLDER), lambda _notice: None).items():
        settings.change(name, value)
    return settings
