"""What the fair odds answer with."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.rules import Move

#: A move is a mistake only when it surely gives up more of the chance than this.
MISTAKE = 0.03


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
        if f"{self.low:.0%}" == f"{self.high:.0%}":
            return f"about {self.value:.0%}"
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
    better: Move | None = None
    #: Whether the odds part the two, either way. If not, it is a toss-up.
    clear: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.low > MISTAKE


def _bar(chance: Chance) -> str:
    """A bar that is solid up to the low end of the interval and paler up to the high end."""
    low, high = f"{chance.low:.0%}", f"{chance.high:.0%}"
    fill = f"linear-gradient(90deg,#0072b2 {low},#0072b277 {low} {high},#8883 {high})"
    style = f"display:inline-block;width:10em;height:.8em;border-radius:2px;background:{fill}"
    return f'<span aria-hidden="true" style="{style}"></span>'
