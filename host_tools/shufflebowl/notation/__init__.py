"""What the other packages share.

marks, cards            a game as people write it, and as a terminal shows it
traces, trace_files     the format of a trace, and reading one
script, worked_game     writing one from what happens at the table
new_game, client        the line that starts a game; what every connection to a console offers
local_files, plotting   the user's own files and pictures
models                  the kinds of Pico
"""
