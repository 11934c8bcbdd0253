"""Watches the console's scenes for the waiting list: whose turn has come, and who has gone home."""

import time

from shufflebowl.club import waiting
from shufflebowl.club.database import Database
from shufflebowl.club.waiting import GameSeen, Gone
from shufflebowl.web.follower import Scene

DESERTED_S = 15 * 60  # As long as the console waits before it asks "Continue this game?".
FRAMES_TO_BEGIN = 3  # A game that is given up within these was not a party's turn.


class TableWatch:
    def __init__(self) -> None:
        self.unheard: list[GameSeen] = []  # By the list.
        self._game_seen: GameSeen | None = None
        self._play: list[object] = []
        self._played_s = time.monotonic()

    @property
    def is_deserted(self) -> bool:
        return time.monotonic() - self._played_s >= DESERTED_S

    def notice(self, scene: Scene) -> None:
        state = scene["state"] or {}
        play = [scene["problem"], *(state.get(key) for key in ("game_id", "players", "up", "dice"))]
        if play != self._play:
            self._play, self._played_s = play, time.monotonic()
        if scene["problem"] or not state.get("game"):
            return
        game_seen = GameSeen(
            id=state.get("game_id", 0),
            names=[player["name"] for player in state["players"]],
            may_be_turn=bool(state["up"]) and state.get("series", {}).get("game", 1) == 1,
            is_well_under_way=not state["up"] or state["frame"] > FRAMES_TO_BEGIN,
        )
        if game_seen != self._game_seen:
            self._game_seen = game_seen
            self.unheard.append(game_seen)


def tell_list(db: Database, games_seen: list[GameSeen], state: Scene) -> None:
    offer, now_s = state.get("offer"), time.time()
    for game_seen in games_seen:
        waiting.note_game(db, game_seen, now_s)
    if offer and offer["taken"]:
        waiting.take_off(db, offer["number"], Gone.STARTED, now_s, state["game_id"])
