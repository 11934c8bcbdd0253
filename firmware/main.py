"""MicroPython runs this file at power-on.

Loading the whole firmware takes seconds. So the imports here come in the order in which they are
used, and the players see a picture first. Everywhere else they are at the top of the file.
"""

from scorekeeper.board.memory import Loading

with Loading():
    from scorekeeper.board.outputs import Outputs

    outputs = Outputs()
    outputs.reset_display()

    from scorekeeper.board.first_picture import show_first_picture

    show_first_picture(outputs)

    from scorekeeper.board.start import run

run(outputs)
