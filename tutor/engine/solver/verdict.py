"""What the solver answers."""

from __future__ import annotations

import html
from collections.abc import Callable
from functools import cached_property

from tutor.rules import Move, Position
from tutor.rules.notation import describe_line
from tutor.rules.stuck import is_stuck
from tutor.words.knots import Knot
from tutor.words.verdicts import ALL_HOME, STUCK, not_winnable, winnable_in

WINNABLE, UNWINNABLE, UNKNOWN = "winnable", "unwinnable", "unknown"


class Verdict:
    """Whether a position can be won, by a solver that has seen every card.

    ``status`` is "winnable", with a ``line`` of moves that wins; "unwinnable", which is proved;
    or "unknown". ``cause`` tells the ``knot`` of cards that loses, or why the solver does not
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
        if self.status != UNWINNABLE:
            return self._cause
        if self.knot:
            return str(self.knot)
        return STUCK if is_stuck(self._position.view) else None

    @property
    def knot(self) -> Knot | None:
        """The cards that prove the loss, with what each needs. None if they are too many."""
        return self._knot if self.status == UNWINNABLE else None

    @cached_property
    def _knot(self) -> Knot | None:
        from tutor.engine.solver.causes import find_knot  # This loads Numba.

        return find_knot(self._position)

    def words(self) -> list[str]:
        """Each move of the line in words."""
        return describe_line(self._position, self.line)

    def __str__(self) -> str:
        if self._position.won:
            return ALL_HOME
        if self.status == WINNABLE:
            return winnable_in(len(self.line))
        return not_winnable(self.status, self.cause)

    def __repr__(self) -> str:
        return f"<Verdict: {self.status}>"

    def _repr_html_(self) -> str:
        label, rows = "Show the moves", self.words()
        if self.knot and self.knot.untold:
            label, rows = "Show every obstacle", [each.text for each in self.knot.obstacles]
        items = "".join(f"<li>{html.escape(row)}</li>" for row in rows)
        more = f'<details><summary>{label}</summary><ol style="columns:18em">{items}</ol></details>'
        return f"<p>{html.escape(str(self))}</p>{more if rows else ''}"
