"""A board on a cable.

ports, turns                    finding its port, and sharing that with `serve`
link, stored                    talking to a running console, and reading its files
remote, raw_repl, micro/        stopping it to run Python there
flashing, update, firmware      `flash`; with bootsel, uf2 and disk for a blank board and `image`
checkup, wiring, live_view      `doctor` and `monitor`
config, config_file, backups    `config`, `backup` and `restore`
recorder, trace_writer          `record`
export, export_tables, score_sheet    `export`
"""

from pathlib import Path

MICRO = Path(__file__).resolve().parent / "micro"
