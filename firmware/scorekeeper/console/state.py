"""The words for a scoreboard on the USB cable: `state`, and the other things that it asks for."""

from binascii import crc32
from collections import OrderedDict  # MicroPython's plain dicts have no order.

from scorekeeper import Refused, const
from scorekeeper.console import advice
from scorekeeper.console.syntax import ANY_NUMBER, LEVEL, first_and_rest, lower, numbers, plain
from scorekeeper.games import corrections, dice_play, results, tally, turns
from scorekeeper.games.catalogue import all_rules
from scorekeeper.games.game import TEAMS, Game
from scorekeeper.games.player import NO_NOTAP
from scorekeeper.games.rules import DICE, TALLY, Rules
from scorekeeper.scoring.pins import pins_in
from scorekeeper.storage.highs import Table, best_first, plain_table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from scorekeeper.console.console import Console
    from scorekeeper.console.syntax import Action

_PLAYER_ID_BITS = const(0xFFFFFF)
CODE_DIGITS = 6  # Of the code that the console shows, for a phone to be let in.


def describe(console: "Console") -> dict:
    game = console.scorer.game
    facts = OrderedDict()
    _add_turn(facts, console)
    facts["players"] = (
        [describe_player(game, who) for who in range(len(game.players))] if game else []
    )
    _add_console(facts, console)
    if game:
        _add_game(facts, game)
        facts["result"] = _result(console, game)
    else:
        facts["practice"] = console.scorer.practice
    return facts


def describe_player(game: Game, who: int) -> dict:
    player, card = game.players[who], game.card(who)
    is_tally = game.rules.played_with == TALLY  # A round's one mark may have two digits.
    facts = OrderedDict()
    facts["name"] = player.name
    facts["rolls"] = card.rolls
    facts["marks"] = [[mark] for mark in card.marks] if is_tally else card.marks_by_shot()
    facts["totals"] = card.totals
    facts["splits"] = card.splits
    facts["total"] = card.total
    facts["best"] = card.total if player.dropped or not game.turn else card.best
    # The rest appear only where they apply.
    if player.corrected:
        facts["corrected"] = player.corrected_frames()
    if player.strike_at != NO_NOTAP:
        facts["notap"] = player.strike_at
    if player.handicap_due:
        facts["handicap"] = player.handicap
    if player.team:
        facts["team"] = player.team
    if game.ticket:
        facts["seat"] = player.seat
    if player.dropped:
        facts["dropped"] = True
    if player.leaving:
        facts["leaving"] = True
    if player.joined_late:
        facts["late"] = True
    if game.series_length > 1:
        facts["earlier_totals"] = player.earlier_totals
        facts["series_total"] = game.score(who, whole_series=True)
    return facts


def describe_rules(rules: Rules) -> dict:
    facts = OrderedDict()
    facts["name"] = rules.name
    facts["title"] = rules.title
    facts["help"] = rules.help
    facts["played_with"] = rules.played_with
    facts["options"] = rules.options
    facts["fewest"] = rules.fewest_players
    facts["most"] = rules.most_players
    facts["most_shots"] = rules.most_shots
    facts["lowest_wins"] = rules.lowest_wins
    facts["miss_ends_rack"] = rules.miss_ends_rack
    return facts


def player_ids(game: Game) -> list[int]:
    """Never 0. Each changes if another name takes that seat."""
    return [
        (crc32(player.name.encode(), who) & _PLAYER_ID_BITS) + 1
        for who, player in enumerate(game.players)
    ]


def _add_turn(facts: dict, console: "Console") -> None:
    scorer = console.scorer
    game, question = scorer.game, scorer.open_question()
    facts["game"] = game.kind if game else None
    facts["status"] = advice.status(scorer)
    for key in ("up", "frame", "shot", "standing", "question"):
        facts[key] = None
    if game and game.turn:
        who, index = game.turn
        frame = game.read(who, index)
        facts["up"], facts["frame"], facts["shot"] = who + 1, index + 1, len(frame.rolls) + 1
        facts["standing"] = None if frame.standing is None else pins_in(frame.standing)
    if game and question:
        facts["question"] = {
            "text": question.text,
            "choices": question.choices,
            "player": question.who + 1,
            "outcomes": question.outcomes(game),
        }
    facts["faults"] = [{"pin": pin, "text": text} for pin, text in console.faults()]


def _add_console(facts: dict, console: "Console") -> None:
    scorer, game, offer = console.scorer, console.scorer.game, console.offer
    facts["hint"] = advice.hint(scorer)
    facts["notices"] = console.notices
    facts["gate"] = scorer.deck.uses_gate
    facts["speed"] = scorer.deck.speed
    facts["game_id"] = game.id if game else 0
    facts["ticket"] = game.ticket if game and game.ticket else None
    facts["free"] = console.is_free()
    facts["pending"] = console.store.pending_removals()
    facts["undo"] = console.describe_undo()
    facts["redo"] = corrections.describe_redo(game)
    facts["at_stake"] = results.at_stake(game)
    facts["offer"] = offer and {
        "number": offer.number,
        "names": [player.name for player in offer.game.players],
        "taken": offer.taken,
    }


def _add_game(facts: dict, game: Game) -> None:
    seats = range(len(game.players))
    facts["frames"] = game.frame_count
    facts["winners"] = [] if game.turn else [who + 1 for who in game.winners()]
    facts["scores"] = [game.score(who) for who in seats]
    facts["player_ids"] = player_ids(game)
    facts["guests"] = [who + 1 for who in game.guests()]
    facts["replaceable"] = [who + 1 for who in seats if turns.is_replaceable(game, who)]
    place = game.rules.played_with != TALLY and game.latest_place()
    latest = place and {"player": place[0] + 1, "text": results.describe_shot(game, *place)}
    facts["latest"] = latest or None
    facts["rules"] = describe_rules(game.rules)
    if game.threesixnine:
        facts["threesixnine"] = True
    if game.series_length > 1:
        facts["series"] = {"game": game.number_in_series(), "of": game.series_length}
    if game.players[0].team:
        facts["team_names"] = game.team_names
        facts["teams"] = [
            {"total": game.team_score(team), "series_total": game.team_score(team, True)}
            for team in TEAMS
        ]
    if game.rules.played_with == TALLY:
        hammer = tally.hammer(game)
        facts["hammer"] = None if hammer is None else hammer + 1
        facts["target"] = game.target
    if game.rules.played_with == DICE:
        facts["dice"] = dice_play.describe(game)
        facts["dice"]["keys"] = game.rules.dice.FACES


def _result(console: "Console", game: Game) -> dict | None:
    result = results.result_of(game)
    if result is None:
        return None
    notap = max([player.strike_at for player in game.players])
    table = [game.kind, game.frame_count, notap] + [1] * game.threesixnine
    return {
        "who": result.who,
        "verdict": result.verdict,
        "detail": result.detail,
        "winners": [who + 1 for who in result.winners],
        "teams": result.teams,
        "record": results.record_text(game, console.record_holders()),
        "table": table if game.rules.keeps_records else None,
    }


state = plain("state", describe)


def code(console: "Console", text: str) -> "Action":
    digits = None if lower(text) == "off" else text
    if digits is not None and (len(digits) != CODE_DIGITS or digits.strip("0123456789")):
        raise Refused("expected: code <%d digits, or off>" % CODE_DIGITS)

    def show() -> None:
        if digits != console.access_code:
            console.access_code = digits
            console.touch()

    return show


def events(console: "Console", text: str) -> "Action":
    (after,) = numbers(text, "events <the number of the last one received, or 0>", ANY_NUMBER)
    return lambda: {"events": [list(event) for event in console.journal.collect(after)]}


def highs(console: "Console", text: str) -> "Action":
    """The table that is named, or else the plain table of every game."""
    tables = [plain_table(rules.name) for rules in all_rules()]
    if text:
        kind, rest = first_and_rest(lower(text))
        usage = "highs [<game> <frames> <no-tap> [<3-6-9: 0 or 1>]]"
        rest += " 0" if len(rest.split()) == 2 else ""
        frames, notap, threesixnine = numbers(rest, usage, range(11), range(8, 11), LEVEL)
        tables = [Table(kind, frames, notap, bool(threesixnine))]

    def act() -> dict:
        stored = console.records().highs()
        stored.fetch(tables)
        listed = (
            {
                "game": each.table.kind,
                "name": each.name,
                "total": each.score,
                "corrected": each.corrected,
                "keyed": each.keyed,
            }
            for each in best_first(high for table in tables for high in stored.table(table))
        )
        return {"highs": listed}

    return act


def _cues(console: "Console") -> dict:
    """What the console's own cheers and lamps go by."""
    scorer = console.scorer
    return {"sure": scorer.is_sure(), "wanted": pins_in(advice.wanted_pins(scorer))}


def _regulars(console: "Console") -> dict:
    """The most recent first."""
    listed = (
        {"name": each.name, "notap": each.notap, "handicap": each.handicap, "games": each.games}
        for each in console.records().regulars().without_results()
    )
    return {"regulars": listed}


revision = plain("revision", lambda console: {"revision": console.revision})
switches = plain("switches", lambda console: {"inputs": console.inputs})
cues = plain("audience", _cues)
games = plain("games", lambda _: {"games": [describe_rules(rules) for rules in all_rules()]})
regulars = plain("regulars", _regulars)
