"""MicroPython runs this file at power-on.

Loading the whole firmware takes seconds. So the imports here fill the display's two waits, and
the players see a picture before the rest. Everywhere else they are at the top of the file.
"""

from scorekeeper.board.memory import Loading

with Loading():
    from scorekeeper.board.outputs import Outputs

    outputs = Outputs()
    outputs.advance_display()

    from scorekeeper.board.first_picture import show_first_picture, stored_settings

    outputs.display.follow(stored_settings())
    outputs.advance_display()

    import scorekeeper.games.game  # noqa: F401

    show_first_picture(outputs)

    from scorekeeper.board.start import run

run(outputs)
