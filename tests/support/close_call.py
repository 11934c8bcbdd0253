"""A rack that the referee cannot call, wherever the fit has put the line."""

from functools import cache

from shufflebowl.notation.script import Script
from support.stored import Pub


def lone_pin_goes(script, pause_ms):
    """By a shot or by a hand? Only the pause before the setting up can tell."""
    return script.leave(10).wait(15_000).open(10).wait(pause_ms).set_up()


@cache
def close_pause_ms():
    def margin(pause_ms):
        pub, margins = Pub(), []
        pub.say("new shufflebowl Ann").virtual.on_rack_closed = lambda it: margins.append(
            it.rival()[1]
        )
        pub.say("state").live(lone_pin_goes(Script(), pause_ms))
        return margins[-1]

    return min((600, 900, 1300, 1800, 2300, 3000, 3800), key=margin)
