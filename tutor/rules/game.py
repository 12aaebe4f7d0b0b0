"""A game: a starting position, the moves played from it, and undo."""

from __future__ import annotations

import copy
from typing import NamedTuple

from tutor.rules.deals import deal_number, numbered_deal
from tutor.rules.errors import TutorError
from tutor.rules.moves import Move
from tutor.rules.notation import legal_move
from tutor.rules.options import PRACTICE, Rules
from tutor.rules.position import Position, View
from tutor.rules.scoring import opening_score, score_after
from tutor.rules.stuck import is_stuck


class _Step(NamedTuple):
    position: Position
    score: int


class Game:
    """A game of Klondike. Start one with ``Game.deal``, ``Game.from_text`` or ``Game.load``."""

    def __init__(self, start: Position, number: int | None = None) -> None:
        #: The deal's number, or None for a deal that came from elsewhere.
        self.number = number
        self._steps = [_Step(start, opening_score(start))]
        self._moves: list[Move] = []
        self._undone: list[Move] = []

    @classmethod
    def deal(cls, number: int, rules: Rules = PRACTICE) -> Game:
        """Deal ``number``, as PySolFC numbers them."""
        return cls(numbered_deal(number, _checked(rules)), deal_number(number))

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def position(self) -> Position:
        """Where every card lies now. Anything that must not peek takes ``view`` instead."""
        return self._steps[-1].position

    @property
    def positions(self) -> list[Position]:
        """The position before each move of ``history``, and then the present one."""
        return [step.position for step in self._steps]

    @property
    def view(self) -> View:
        """The position without the cards that have not been seen."""
        return self.position.view

    @property
    def history(self) -> list[Move]:
        """The moves played so far, draws included."""
        return list(self._moves)

    @property
    def undone(self) -> list[Move]:
        """The moves that ``redo`` would play again, in order."""
        return self._undone[::-1]

    @property
    def score(self) -> int:
        """The score under this game's rules. It stays 0 when they have no scoring."""
        return self._steps[-1].score

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def stuck(self) -> bool:
        """No moves can turn a hidden card, show a new pile card or get more cards home."""
        return is_stuck(self.view)

    def legal_moves(self) -> list[Move]:
        """Every legal move, pointless ones too. Each empty column is its own target."""
        return self.position.legal_moves()

    def play(self, move: Move | str) -> None:
        """Play a Move, or text such as ``"7H>3"``, ``"7♥ on 8♠"``, ``"AS home"`` or ``"draw"``."""
        self._advance(legal_move(self.view, move))
        self._undone.clear()

    def undo(self) -> None:
        """Take the last move back. At the start of a game this does nothing."""
        if self._moves:
            self._steps.pop()
            self._undone.append(self._moves.pop())

    def redo(self) -> None:
        """Play the move last undone. With none undone this does nothing."""
        if self._undone:
            self._advance(self._undone.pop())

    def copy(self) -> Game:
        """An independent game with the same history."""
        twin = copy.copy(self)
        twin._steps, twin._moves = self._steps[:], self._moves[:]
        twin._undone = self._undone[:]
        return twin

    def _advance(self, move: Move) -> None:
        position, score = self._steps[-1]
        self._steps.append(_Step(position.after(move), score_after(score, position, move)))
        self._moves.append(move)

    def __repr__(self) -> str:
        deal = "own deal" if self.number is None else f"deal {self.number}"
        return f"<Game: {deal}; {self.rules}; moves played: {len(self._moves)}>"


def _checked(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TutorError(f"The rules must be a Rules, such as Rules(draw=3), not {rules!r:.40}.")
    return rules
