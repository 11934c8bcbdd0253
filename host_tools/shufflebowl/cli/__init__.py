"""One module a command: `x.py` has a function `x`, and `app.py` lists them.

All are imported at every start, so each imports what is slow inside its function.
"""
