import time
from contextlib import suppress

from shufflebowl.cli._options import PortOption, SecondsOption

_POLL_S = 0.1


def monitor(port: PortOption = None, seconds: SecondsOption = None) -> None:
    """Show the live card and switches. It only looks."""
    from rich.console import Console
    from rich.live import Live

    from shufflebowl.device.link import Link
    from shufflebowl.device.live_view import draw_live

    terminal = Console()
    terminal.width = max(terminal.width, 80)
    with (
        suppress(KeyboardInterrupt),
        Link(port) as link,
        Live(console=terminal, auto_refresh=False) as live,
    ):
        end = time.monotonic() + (float("inf") if seconds is None else seconds)
        revision = shown = None
        while True:
            if revision != (revision := link.revision()):
                seen = link.state(), link.ask("switches")["inputs"]
                if seen != shown and terminal.is_terminal:
                    live.update(draw_live(*seen), refresh=True)
                elif seen != shown:  # In a pipe or a log, each change is printed below the last.
                    terminal.print(draw_live(*seen))
                shown = seen
            if time.monotonic() >= end:
                return
            time.sleep(_POLL_S)
