"""How long a deal stayed winnable, as far as the solver can prove it.

A position from which a winnable one was reached is winnable too. So along one game the winnable
positions all come first, and halving finds the last of them in a few searches.
"""

from __future__ import annotations

from threading import Event
from typing import NamedTuple

from tutor.engine.solver import solve
from tutor.rules import Game, TutorError

#: Budgets are in nodes, so that every machine gives the same review. Wins are found quickly, so
#: the halving uses small ones. The one proof of loss that matters gets the large one.
_HALVING_NODES = (20_000, 200_000)
PROOF_NODES = 5_000_000


class Cancelled(TutorError):
    """The work was called off before it ended."""


def stop_if(cancel: Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("The review was cancelled.")


class Proof(NamedTuple):
    """Counts of moves played: the last proved winnable, and the first proved lost."""

    winnable: int | None
    lost: int | None

    @property
    def turning_point(self) -> int | None:
        """The index of the move that led from a winnable position to a lost one."""
        exact = self.winnable is not None and self.lost == self.winnable + 1
        return self.winnable if exact else None


class _Bracket:
    """The positions of a game, narrowed to those between ``winnable`` and ``lost``."""

    def __init__(self, game: Game, cancel: Event | None) -> None:
        self.positions, self.cancel = game.positions, cancel
        self.winnable, self.lost = -1, len(self.positions) - game.stuck

    def probe(self, played: int, nodes: int) -> str:
        status = solve(self.positions[played], nodes=nodes, cancel=self.cancel).status
        stop_if(self.cancel)
        if status == "winnable":
            self.winnable = played
        elif status == "unwinnable":
            self.lost = played
        return status

    def halve(self, nodes: int, *, undecided_is_lost: bool) -> None:
        low, high = self.winnable, self.lost
        while high - low > 1:
            middle = (low + high) // 2
            status = self.probe(middle, nodes)
            if status == "unwinnable" or (status == "unknown" and undecided_is_lost):
                high = middle
            else:
                low = middle

    def narrow(self) -> None:
        for nodes in _HALVING_NODES:
            self.halve(nodes, undecided_is_lost=True)
        while self.lost - self.winnable > 1:
            if self.probe(self.winnable + 1, PROOF_NODES) == "unknown":
                self.halve(_HALVING_NODES[-1], undecided_is_lost=False)
                return
            self.halve(_HALVING_NODES[0], undecided_is_lost=True)


def prove(game: Game, cancel: Event | None = None) -> Proof:
    """Where in its history ``game`` was winnable, and where lost."""
    played = len(game.history)
    if game.won:
        return Proof(played, None)
    bracket = _Bracket(game, cancel)
    if not game.position.unknown_cards():
        bracket.narrow()
    return Proof(
        bracket.winnable if bracket.winnable >= 0 else None,
        bracket.lost if bracket.lost <= played else None,
    )


def last_winnable(game: Game, *, cancel: Event | None = None) -> int | None:
    """The most moves of ``game`` after which the deal is proved winnable, or None."""
    return prove(game, cancel).winnable
