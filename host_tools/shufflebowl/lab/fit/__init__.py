"""Fits the referee's numbers.

evenings.py, drills/ and real.py make lessons: racks whose truth is known. contests.py runs the
firmware's search on them, costs.py learns from the close calls, and training.py goes round.
"""

from pathlib import Path

FITTED_FILE = Path("scorekeeper/sensing/fitted.py")  # In the firmware.
EVENINGS = 600  # Of the simulated pub, in the fit that ships.
