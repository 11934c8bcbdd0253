"""What the table's sensors saw and what was made of it, with no name in it.

store       the file, and its limit of space
transcript  turns the console's events into traces, a rack at a time
pins        what a frame's shots say about each pin
figures     counts by week and by pin, and doubtful sensors
reports     those counts as tables and as a picture
traces      a game's trace, and the bundle of them all
"""
