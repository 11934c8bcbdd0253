"""The firmware on a PC.

interpreter             finds MicroPython
session                 talks to the virtual console: the firmware's core, on a virtual clock
buttons, panel          presses its buttons, and decodes its display
terminal_game, replay/  `play` and `replay`, which use it
board, board_process    a stand-in Pico 2 on a serial port, in real time
micro/                  what runs inside MicroPython; `cpython/` has what CPython lacks for that
"""
