"""What the solver answers."""

from __future__ import annotations

import html
from collections.abc import Callable
from functools import cached_property

from tutor.engine.solver.causes import simple_cause
from tutor.rules import Move, Position
from tutor.rules.notation import describe_line

WINNABLE, UNWINNABLE, UNKNOWN = "winnable", "unwinnable", "unknown"


class Verdict:
    """Whether a position can be won, by a solver that has seen every card.

    ``status`` is "winnable", with a ``line`` of moves that wins; "unwinnable", which is proved;
    or "unknown". ``cause`` gives a simple cause of a loss in words, or why the solver does not
    know, or is None.
    """

    def __init__(
        self,
        position: Position,
        status: str,
        nodes: int = 0,
        cause: str | None = None,
        make_line: Callable[[], tuple[Move, ...]] = tuple,
    ) -> None:
        self._position, self._status, self._nodes = position, status, nodes
        self._cause, self._make_line = cause, make_line

    @property
    def status(self) -> str:
        return self._status

    @property
    def nodes(self) -> int:
        """How many states the search looked at."""
        return self._nodes

    @property
    def needs_cards(self) -> bool:
        """Whether the position holds cards that nobody knows."""
        return bool(self._position.unknown_cards())

    @property
    def line(self) -> tuple[Move, ...]:
        """Ordinary moves, draws included, that win from here. Empty unless winnable."""
        return self._line

    @cached_property
    def _line(self) -> tuple[Move, ...]:
        return self._make_line()

    @property
    def cause(self) -> str | None:
        return self._cause_of_loss if self.status == UNWINNABLE else self._cause

    @cached_property
    def _cause_of_loss(self) -> str | None:
        return simple_cause(self._position)

    def words(self) -> list[str]:
        """Each move of the line in words."""
        return describe_line(self._position, self.line)

    def __str__(self) -> str:
        if self._position.won:
            return "Won: every card is home."
        if self.status == WINNABLE:
            moves = "one move" if len(self.line) == 1 else f"{len(self.line)} moves"
            return f"Winnable. The solver, which sees every card, wins from here in {moves}."
        if self.status == UNWINNABLE:
            proof = "The solver, which sees every card, has checked every line, and none wins."
            return f"Unwinnable. {self.cause or proof}"
        return f"Unknown. {self.cause}"

    def __repr__(self) -> str:
        return f"<Verdict: {self.status}>"

    def _repr_html_(self) -> str:
        steps = "".join(f"<li>{html.escape(step)}</li>" for step in self.words())
        line = f'<details><summary>Show the moves</summary><ol style="columns:18em">{steps}</ol>'
        return f"<p>{html.escape(str(self))}</p>" + (f"{line}</details>" if steps else "")
