"""The simulated table, to play at in a browser. The firmware does all the judging."""
