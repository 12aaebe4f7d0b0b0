"""What the fair odds answer with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from tutor.rules import Move, TutorError, View
from tutor.rules.notation import describe, legal_move
from tutor.words.standstill import standstill

Kind = Literal["turn", "look", "pile", "finish", "last resort"]

#: A move is a mistake only when it surely gives up more of the chance than this.
MISTAKE = 0.03


@dataclass(frozen=True)
class Choice:
    """The tutor's plan, as ordinary moves."""

    line: tuple[Move, ...]
    kind: Kind
    #: The plan that the habits put first, and the chance that ``line`` gains over it.
    first: tuple[Move, ...]
    gain: float

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def departs(self) -> bool:
        """Whether the samples overruled the habits."""
        return self.first != self.line


@dataclass(frozen=True, repr=False)
class Chance:
    """How often the tutor goes on to win, from 0 to 1, with a 95% interval for the sampling."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{self.value:.0%}"
        # Only a proof may read as 0% or 100%.
        if self.value < 0.005:
            return "under 1%"
        if self.value >= 0.995:
            return "over 99%"
        return f"{self.value:.0%} ({100 * self.low:.0f} to {self.high:.0%})"

    def __repr__(self) -> str:
        return f"<Chance: {self}>"

    def _repr_html_(self) -> str:
        return f"{_bar(self)} {self}"


@dataclass(frozen=True)
class Cost:
    """The chance that a move gives up against the tutor's, with a 95% interval."""

    value: float
    low: float
    high: float
    #: The tutor's move, or None when this one does just as well on every sample.
    better: Move | None

    @property
    def is_mistake(self) -> bool:
        return self.low > MISTAKE


class Odds(dict[Any, Chance]):
    """Each legal move's Chance, best first. A move may be looked up as text: ``["7H>3"]``."""

    def __init__(self, view: View, chances: Mapping[Move, Chance]) -> None:
        super().__init__(sorted(chances.items(), key=lambda item: -item[1].value))
        self._view = view

    def __missing__(self, move: Move | str) -> Chance:
        # A move that is not legal is refused here with its reason.
        if chance := super().get(legal_move(self._view, move)):
            return chance
        raise KeyError(move)

    def __contains__(self, move: object) -> bool:
        try:
            return isinstance(move, Move | str) and bool(self[move])
        except (TutorError, KeyError):
            return False

    def get(self, move: Move | str, default: Any = None) -> Any:
        return self[move] if move in self else default  # noqa: SIM401

    def _rows(self) -> list[tuple[str, Chance]]:
        return [(describe(self._view, move), chance) for move, chance in self.items()]

    def __str__(self) -> str:
        rows = self._rows()
        width = max((len(words) for words, _ in rows), default=0)
        lines = [f"{words:<{width}}  {chance}" for words, chance in rows]
        return "\n".join(lines) or standstill(self._view) or "There is no move to make."

    def _repr_html_(self) -> str:
        if not self:
            return f"<p>{self}</p>"
        cell = 'style="text-align:left"'
        rows = "".join(
            f"<tr><td {cell}>{escape(words)}</td><td {cell}>{chance._repr_html_()}</td></tr>"
            for words, chance in self._rows()
        )
        head = f"<tr><th {cell}>Move</th><th {cell}>Chance of winning, without peeking</th></tr>"
        return f"<table><thead>{head}</thead><tbody>{rows}</tbody></table>"


def _bar(chance: Chance) -> str:
    """A bar that is solid up to the low end of the interval and paler up to the high end."""
    low, high = f"{chance.low:.0%}", f"{chance.high:.0%}"
    fill = f"linear-gradient(90deg,#0072b2 {low},#0072b277 {low} {high},#8883 {high})"
    style = f"display:inline-block;width:10em;height:.8em;border-radius:2px;background:{fill}"
    return f'<span aria-hidden="true" style="{style}"></span>'
