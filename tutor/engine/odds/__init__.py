"""The fair odds: playing and judging from the cards seen, by sampling the rest.

Every answer is a function of the View alone. Numba is loaded at the first call, not on import.
"""

from __future__ import annotations

from tutor.engine import jit
from tutor.engine.odds.results import MISTAKE, Chance, Choice, Cost, Odds
from tutor.rules import Game, Move, TutorError, View
from tutor.rules.notation import legal_move

__all__ = [
    "MISTAKE",
    "Chance",
    "Choice",
    "Cost",
    "Odds",
    "chance",
    "choose",
    "cost",
    "move_chance",
    "odds",
    "ready",
    "warm",
]


def choose(view: View) -> Choice | None:
    """The tutor's plan. None when the game is won or stuck, or a card waits to be named."""
    from tutor.engine.odds import policy

    return policy.choose(_seen(view))


def chance(view: View) -> Chance:
    """How often the tutor wins from here, over the ways that the unseen cards could lie."""
    from tutor.engine.odds import estimates

    return estimates.chance(_seen(view))


def move_chance(view: View, move: Move) -> Chance:
    """How often the tutor wins after ``move``, before seeing any card that it turns."""
    from tutor.engine.odds import estimates

    return estimates.move_chance(view, legal_move(_seen(view), move))


def cost(view: View, move: Move) -> Cost:
    """What ``move`` gives up against the tutor's choice, on the same samples."""
    from tutor.engine.odds import estimates

    return estimates.cost(view, legal_move(_seen(view), move))


def odds(game: Game) -> Odds:
    """Each legal move's chance of winning with good play, from the cards seen alone."""
    if not isinstance(game, Game):
        raise TutorError(f"odds needs a Game, such as Game.deal(7), not {game!r:.40}.")
    from tutor.engine.odds.policy import next_move

    view = game.view
    # Of moves with equal chances, the tutor's own is listed before any that only marks time.
    moves = sorted(game.legal_moves(), key=lambda move: move != next_move(view))
    return Odds(view, {move: move_chance(view, move) for move in moves})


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
