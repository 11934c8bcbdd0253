"""The archive, the waiting list, leagues and knock-outs, as a part of `serve` and of `sim`.

application                 puts it all together
club, worker                follow the console; the one thread that touches the archive
archivist, forgetter        games from the console; erased names and struck games back to it
table_watch, caretaker      whose turn it is; the clock and backups
evidence_keeper             the console's events
*_pages                     the routes, whose templates are in `../pages/club`
forms, changes, sessions    what a page sends; Undo and questions; who is the organiser
templates, wording          filling a page in
"""
