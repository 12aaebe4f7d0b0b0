"""The fair odds: playing and judging from the cards seen, by sampling the rest.

Every answer is a function of the View alone. Numba is loaded at the first call, not on import.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tutor.engine import jit
from tutor.engine.odds.results import MISTAKE, Chance, Choice, Cost
from tutor.rules import Move, TutorError, View
from tutor.rules.notation import legal_move

if TYPE_CHECKING:
    from tutor.engine.odds.dead_ends import DeadEnd
    from tutor.engine.odds.policy import Step

__all__ = ["MISTAKE", "Chance", "Choice", "Cost"]


def next_step(view: View) -> Step | None:
    """The move that the samples favour. None when won or stuck, or a card waits to be named."""
    from tutor.engine.odds import policy

    return policy.next_step(_seen(view))


def choose(view: View, mover: Callable[[View], Move | None] | None = None) -> Choice | None:
    """The plan that the samples favour, or the one that ``mover`` makes in its place."""
    from tutor.engine.odds import policy

    return policy.choose(_seen(view), mover or policy.next_move)


def is_as_good(view: View, line: Sequence[Move], end: View) -> bool:
    """Whether ``line``, which leads to ``end``, ties with the plan that the samples favour."""
    from tutor.engine.odds import policy

    return policy.is_as_good(_seen(view), line, _seen(end))


def can_come_first(view: View, move: Move) -> bool:
    """Whether ``move`` ties with the favoured plan, given that its preparations can follow."""
    from tutor.engine.odds.overtaking import with_preparations

    end = with_preparations(_seen(view), move)
    return end is not None and is_as_good(view, (move,), end)


def thinning_move(view: View) -> Move | None:
    """A move of the top pile card that shortens later trips and costs nothing."""
    from tutor.engine.odds import thinning

    return thinning.thinning_move(_seen(view))


def chance(view: View) -> Chance:
    """How often the tutor wins from here, over the ways that the unseen cards could lie."""
    from tutor.engine.odds import estimates

    return estimates.chance(_seen(view))


def chance_after(view: View, move: Move) -> Chance:
    """How often the tutor wins after ``move``, before seeing any card that it turns."""
    from tutor.engine.odds import estimates

    return estimates.chance_after(view, legal_move(_seen(view), move))


def cost(view: View, move: Move, better: Move) -> Cost:
    """What ``move`` gives up against the best plan, which ``better`` begins."""
    from tutor.engine.odds import estimates

    return estimates.cost(view, legal_move(_seen(view), move), better)


def dead_ends_of(better: View, worse: View) -> list[DeadEnd]:
    """Where samples that are won from ``better`` come to a stop from ``worse``."""
    from tutor.engine.odds.dead_ends import dead_ends

    return dead_ends(_seen(better), _seen(worse))


def warm() -> None:
    """Compile the searches, or load them from the cache."""
    jit.load("odds")


def ready() -> bool:
    """Whether an answer would start at once. This never waits, and never imports Numba."""
    return jit.state("odds") is jit.State.READY


def _seen(view: View) -> View:
    if not isinstance(view, View):
        raise TutorError("The fair odds take game.view, so that they cannot see a hidden card.")
    return view
