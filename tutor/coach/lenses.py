"""One move judged three ways: by the habits, by the fair odds and by the solver."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.coach.advice import NODES, Advice, Ranking, verdict_after
from tutor.coach.contrast import advantage
from tutor.coach.habits import Habit
from tutor.coach.habits.mistakes import is_doubtful
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.scoring import weigh
from tutor.coach.hints import hint
from tutor.engine import odds as fair_odds
from tutor.engine.odds.results import Cost
from tutor.rules import Move, Position, View
from tutor.words.grammar import count, lower
from tutor.words.standstill import standstill
from tutor.words.verdicts import NEEDS_CARDS


class Judgement(NamedTuple):
    """``sound`` is None where the lens cannot tell."""

    advice: Advice
    headline: str
    odds: str | None = None
    sound: bool | None = None
    better: Advice | None = None
    gains: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()


def by_habits(view: View, ranking: Ranking, advice: Advice) -> Judgement:
    best = ranking[0]
    if over := standstill(view):
        return Judgement(advice, over)
    if advice is best:
        return Judgement(advice, "The habits put this move first.")
    if advice.pointless:
        headline = "This move is pointless."
    elif advice.score < 0:
        headline = "The habits are against this move."
    elif advice.score == best.score and advice.reasons[0].precedence == best.reasons[0].precedence:
        return Judgement(advice, "The habits like this move as much as any other.")
    else:
        headline = "The habits put another move before this one."
    return Judgement(advice, headline, better=best)


def by_odds(position: Position, ranking: Ranking, advice: Advice, move: Move) -> Judgement:
    view = position.view
    best = hint(position)
    assert best is not None
    odds = (
        "Over the ways that the unseen cards could lie, the chance of winning after it is "
        f"{fair_odds.move_chance(view, move)}."
    )
    if move == best.move:
        gains = (best.misses,) if best.misses else ()
        return Judgement(
            best, "This is the move that the tutor would play.", odds, True, gains=gains
        )
    cost = fair_odds.cost(view, move)
    if cost.is_mistake or is_doubtful(cost):
        return _costly(view, advice, best, cost, odds)
    if advice is ranking.of(best.move):
        return Judgement(advice, "This comes to the same as the tutor's move.", odds, True)
    if advice.pointless:
        return Judgement(
            advice, "This move does little harm, but it is pointless.", odds, better=best
        )
    if advice.score < 0:
        headline = "The habits are against this move, though here the odds show no clear harm."
        return Judgement(advice, headline, odds, better=best)
    return Judgement(advice, "This move is sound: the odds show none clearly better.", odds, True)


def _costly(view: View, advice: Advice, best: Advice, cost: Cost, odds: str) -> Judgement:
    """A move that gives up more than a little of the chance, clearly or not."""
    points, low, high = (round(100 * share) for share in (cost.value, cost.low, cost.high))
    more = f"about {count(points, 'more game')} in 100"
    # Where the habits see nothing wrong, say what the odds may have seen.
    edge = advantage(view, best.line, advice.line) if advice.reasons[-1].weight >= 0 else None
    costs = (f"The tutor's way {edge}.",) if edge else ()
    if cost.is_mistake:
        odds += f" The better move wins {more} ({low} to {high})."
        return Judgement(advice, "This move is a mistake.", odds, False, best, costs=costs)
    odds += f" The tutor's move seems to win {more}."
    headline = "This move is doubtful, but no clear mistake."
    return Judgement(advice, headline, odds, better=best, costs=costs)


def as_played(position: Position, advice: Advice, move: Move, habits: Sequence[Habit]) -> Advice:
    """``advice`` for ``move``, which comes to the same as the move that the ranking shows."""
    own = weigh(position.view, move, habits)
    if len(advice.line) == 1 or own.score >= advice.score:
        return replace(advice, move=move, reasons=own.reasons)
    twin = Reason(f"Comes to the same as this: {lower(str(advice))}", advice.score)
    return replace(advice, move=move, reasons=(twin,))


def by_solver(position: Position, move: Move, sound: bool | None) -> str:
    """The solver's verdict, and whether it shows luck."""
    from tutor.engine.solver import solve  # only now, as it loads Numba

    finds = "Having seen every card, the solver"
    after = verdict_after(position, move)
    if after.needs_cards:
        return NEEDS_CARDS
    if after.status == "winnable":
        luck = " That is luck, which you could not count on." if sound is False else ""
        return f"{finds} finds that the deal can still be won after it.{luck}"
    if after.status == "unknown":
        return f"{finds} still does not know whether the deal can be won after it."
    before = solve(position, nodes=NODES).status
    if before == "unwinnable":
        return f"{finds} finds that the deal is already lost, whatever you play."
    if before == "unknown":
        return f"{finds} finds that the deal cannot be won after it."
    luck = " That is bad luck, not a mistake." if sound else ""
    return f"{finds} finds that the deal can be won now, but not after this move.{luck}"
