"""What the console keeps on its flash. docs/storage.md describes the files.

store        the console's one way in: saves the game, and files it when it has been replaced
records      high scores (highs) and regulars, as people see and edit them
removals     takes erased names and struck games out of past games
evidence     the switch edges of corrected racks
saved_games  the game in play, and those on their way to the records
folder       loads and saves one file, a piece at a time, and reports trouble; the factory reset
packing, game_format, upgrades    the bytes, and how older ones are brought up to date
"""
