from shufflebowl.cli._options import InterpreterOption


def demo(interpreter: InterpreterOption = None) -> None:
    """Score the rules' worked game from switch edges alone, and print the card."""
    from shufflebowl.notation.cards import print_cards
    from shufflebowl.notation.worked_game import worked_game
    from shufflebowl.virtual.interpreter import choose_interpreter
    from shufflebowl.virtual.session import run_trace

    chosen = choose_interpreter(interpreter)
    script = worked_game()
    edges = sum(" pin " in line for line in script.lines)
    state = run_trace(chosen, [*script.lines, f"{script.now_ms} state"])[-1]
    print(f"{edges} simulated switch edges, judged by the firmware on {chosen.kind.title_name}.")
    print("Pins wobble, a hand upsets one, and in frame 4 the 5-pin slides to the 8 spot.")
    print_cards(state)
