"""The time spent on a game, which the game itself carries."""

from __future__ import annotations

import time

from tutor.rules import Game


def _is_timed(game: Game) -> bool:
    return game.rules.take_back and game.rules.scoring != "none"


class Clock:
    """Runs from a move until the game is won, or is left."""

    def __init__(self) -> None:
        #: The game being timed, and the moment at which its clock would have read nothing.
        self._timing: tuple[Game, float] | None = None

    def state(self, game: Game) -> dict[str, object] | None:
        if not _is_timed(game):
            return None
        seconds = game.seconds if self._timing is None else time.monotonic() - self._timing[1]
        return {"seconds": int(seconds), "running": self._timing is not None}

    def start(self, game: Game) -> None:
        self.stop()
        if _is_timed(game) and not game.won:
            self._timing = game, time.monotonic() - game.seconds

    def stop(self) -> None:
        self.read()
        self._timing = None

    def read(self) -> None:
        """Bring the game's ``seconds`` up to date."""
        if self._timing is not None:
            game, zero = self._timing
            game.seconds = time.monotonic() - zero
