"""What the pub's computer keeps: every game, leagues, knock-outs and the waiting list.

Facts go in one SQLite file, and every table of results is derived from them when asked for.
Functions that write leave the commit to their caller, which wraps them in `with db:`.

database, backups, recovery     the file, its copies, and going back to one
archive, versions, statistics   games from the console, and what they add up to
people, merging, forgetting     who is who; renaming; erasing a name or striking a game
tickets, filing, by_hand        how a game comes to count for a match
league/, knockouts, waiting     what the table is booked for
actions, notices, password      the organiser's Undo, news and key
evidence/                       what the sensors saw, in a file of its own
"""
