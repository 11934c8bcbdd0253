"""The console and its line protocol.

console    `Console`: takes samples, lines and time, and starts and ends games
scorer     keeps the card, from the referee's verdicts and what people say
advice     what to tell the players about the deck; question puts a close call to them
cooldown   when the last game can no longer change, so that the table is free
autosave   when things are written to the flash
journal    what the sensors saw and what was made of it, for the pub's computer
commands   obeys a line, by its table of every word; syntax reads the text
shot_words, game_words, state, service, tracing    the words themselves
"""
