"""The shipped runs: which of the same deals each player won, and how to play them again."""

from __future__ import annotations

import json
import random
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tutor.experiments.comparison import compare
from tutor.experiments.comparison.playing import Player
from tutor.experiments.evidence.players import BREAKERS, wins_at_random
from tutor.experiments.players import PLAYERS
from tutor.rules import PRACTICE, Game, Rules

VERSION = 1
#: The runs play this deal and those after it. No player was tuned on them.
FIRST_DEAL = 1
WON, NOT_WON, UNDECIDED = "1", "0", "?"
_SOLVER_NODES = 2_000_000


class Run(NamedTuple):
    """``player`` is "random", "tutor", "solver", or one of ``PLAYERS`` or ``BREAKERS``."""

    player: str
    rules: Rules = PRACTICE

    def __str__(self) -> str:
        return f"{self.player}; {self.rules}"

    def shipped(self) -> str:
        """One character for each deal from ``FIRST_DEAL`` on."""
        return _shipped()[str(self)]

    def play(self, deals: Sequence[int]) -> str:
        """The same, played afresh."""
        if self.player == "solver":
            return "".join(_solved(Game.deal(number, self.rules)) for number in deals)
        if self.player == "random":
            games = ((Game.deal(n, self.rules).position, random.Random(n)) for n in deals)
            return "".join(WON if wins_at_random(*game) else NOT_WON for game in games)
        result = compare({self.player: _player(self.player)}, deals, self.rules)
        if result.interrupted:
            raise KeyboardInterrupt
        return "".join(WON if won else NOT_WON for won in result.results[self.player])


def _player(name: str) -> Player:
    if name == "tutor":
        from tutor.coach.hints import hint

        return hint
    return {**PLAYERS, **BREAKERS}[name]


def _solved(game: Game) -> str:
    from tutor.engine.solver import solve

    status = solve(game, nodes=_SOLVER_NODES).status
    return {"winnable": WON, "unwinnable": NOT_WON}.get(status, UNDECIDED)


@cache
def _shipped() -> dict[str, str]:
    data = json.loads(files(__package__).joinpath("runs.json").read_text(encoding="utf-8"))
    assert (data["version"], data["first_deal"]) == (VERSION, FIRST_DEAL)
    return dict(data["runs"])
