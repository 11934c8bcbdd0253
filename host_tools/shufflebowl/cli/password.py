import sys

import typer

from shufflebowl.cli._options import DataOption


def password(data: DataOption = None) -> None:
    """Set the password for the organiser's pages. It is asked for, or read from a pipe."""
    from shufflebowl.club.password import set_password
    from shufflebowl.club.recovery import open_for_command

    with open_for_command(data) as db:
        if sys.stdin.isatty():
            typed = typer.prompt("New password", hide_input=True, confirmation_prompt=True)
        else:
            typed = sys.stdin.readline().rstrip("\r\n")
        set_password(db, typed)
    print("The organiser's password is set. Anyone who was signed in must sign in again.")
