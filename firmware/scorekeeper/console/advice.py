"""What the players should be told about the deck. Nothing here changes anything."""

from scorekeeper.console.scorer import Scorer
from scorekeeper.games.rules import PINS
from scorekeeper.scoring.pins import ALL_PINS, count_pins, pins_in
from scorekeeper.sensing.search import MOVING, STALLED


def status(scorer: Scorer) -> str:
    game = scorer.game
    if game is None:
        return "idle"
    if game.turn is None:
        return "over"
    if game.rules.played_with != PINS:
        return "ready"
    if scorer.deck.is_rolling():
        return "rolling"
    referee = scorer.deck.referee
    return "rack" if referee.wants_pins() or referee.surplus_pins() else "ready"


def hint(scorer: Scorer) -> str | None:
    """What to do about a rack that is not as it should be, or a switch that may be stuck."""
    if not scorer.place:
        return None
    referee = scorer.deck.referee
    if deck_belies_correction(scorer):
        return "Stand exactly %d for this shot" % referee.rack.count
    if referee.may_lack_a_miss():
        return "If that was a shot, press Miss"
    if referee.stage > MOVING and (advice := _how_to_match_card(scorer)):
        return advice
    pins = pins_in(referee.straighten()) if referee.stage >= STALLED else []
    if len(pins) > 2:
        return "Check pins %d to %d, and their cable" % (pins[0], pins[-1])
    if pins:
        return "Straighten pin " + " and pin ".join(map(str, pins))
    suspect = scorer.deck.health.suspect()
    return "Lift pin %d to test its switch" % suspect if suspect else None


def wanted_pins(scorer: Scorer) -> int:
    """The spots that need a pin. None do, if all that is known is how many should stand."""
    referee = scorer.deck.referee
    return 0 if _knows_only_a_count(scorer) else referee.wants_pins()


def deck_belies_correction(scorer: Scorer) -> bool:
    """A corrected count names no pins, so the lamps cannot show which to stand."""
    deck = scorer.deck
    if not scorer.game or not scorer.place or deck.health.unplugged:
        return False
    who, index = scorer.place
    is_mismatched = deck.referee.rack.count != count_pins(deck.settle.closed)
    is_corrected = bool(scorer.game.players[who].corrected >> index & 1)
    return is_corrected and is_mismatched and _knows_only_a_count(scorer)


def _how_to_match_card(scorer: Scorer) -> str | None:
    referee = scorer.deck.referee
    if referee.surplus_pins():
        return "Stand only " + _pins_in_words(referee.standing())
    missing = referee.wants_pins() if referee.shot_is_owed() else 0
    return "Stand " + _pins_in_words(missing) if missing else None


def _knows_only_a_count(scorer: Scorer) -> bool:
    referee = scorer.deck.referee
    return not referee.leaves and count_pins(referee.rack.standing) != referee.rack.count


def _pins_in_words(pins: int) -> str:
    if pins == ALL_PINS:
        return "all ten pins"
    return ("pin " if count_pins(pins) == 1 else "pins ") + " ".join(map(str, pins_in(pins)))
