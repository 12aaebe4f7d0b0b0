"""The best fair move, with its plan in words."""

from __future__ import annotations

from tutor.coach import fair, sight
from tutor.coach.advice import Advice, Ranking, position_of
from tutor.coach.contrast import advantage
from tutor.coach.fair.results import Choice
from tutor.coach.habits import HABITS
from tutor.coach.plans import Plan, has_unseen
from tutor.coach.ranking import habit_hint, rank_moves, with_caveats, without_idleness
from tutor.coach.reasons import PreparesTurn, Reason, SafeHome, TurnsHiddenCard
from tutor.coach.remarks import Finishes, LastResort, LooksFirst, MakesWay
from tutor.coach.telling import count, instead_of, legs
from tutor.coach.weighing import weigh
from tutor.rules import Game, Position, View
from tutor.rules.reach import Line


def hint(game: Game | Position | View) -> Advice | None:
    """The Advice to follow, or None when won or stuck. It uses only the cards that you have seen.

    It is the habits' choice, unless the fair odds are clearly better elsewhere.
    """
    position = position_of(game)
    view = position.view
    if sight.is_as_good_as_won(view):
        return habit_hint(position)
    choice = fair.choose(view)
    if choice is None:
        return None
    reasons = with_caveats(view, choice.move, reasons_for_line(view, choice.line, choice.kind))
    ranking = rank_moves(position)
    listed = ranking.of(choice.move)
    same = tuple(move for move in (listed.move, *listed.same) if move != choice.move)
    return Advice(choice.move, reasons, position, same, _misses(view, choice, ranking))


def reasons_for_line(view: View, line: Line, kind: str) -> list[Reason]:
    """The reasons for the first move of ``line``, led by what the line is for."""
    said = weigh(view, line[0], HABITS).reasons
    if isinstance(said[0], SafeHome | TurnsHiddenCard):
        return list(said)
    plan = list(legs(view, line))
    if not plan:
        looks = [LooksFirst()] if isinstance(said[0], PreparesTurn) else []
        return [sight.looking(view), *looks] if has_unseen(view) else list(said)
    lead: Reason
    if column := plan[-1].turns:
        lead = PreparesTurn(view, Plan(line), column)
    elif kind == "last resort":
        lead = LastResort(view, Plan(line))
    elif kind == "finish":
        lead = Finishes(view, Plan(line))
    elif line[0].card == view.top and not line[0].is_draw and said[0].weight > 0:
        return list(said)
    else:
        lead = MakesWay(view, Plan(line))
    return [lead, *(reason for reason in without_idleness(said) if reason.habit != "hidden")]


def _misses(view: View, choice: Choice, ranking: Ranking) -> str | None:
    """What the habits would do, and why the tutor does not."""
    usual = ranking[0]
    if choice.departs:
        gain = f"wins about {count(max(1, round(100 * choice.gain)), 'more game')} in 100"
        edge = advantage(view, choice.line, choice.first)
        lead = "By habit you would" if ranking.of(choice.first[0]) is usual else "You could also"
        return (
            f"{lead} {instead_of(view, choice.first, choice.line)}. "
            f"This way {f'{edge}, and {gain}' if edge else gain}."
        )
    if ranking.of(choice.move).score >= usual.score:
        return None
    habit = f"By habit you would {instead_of(view, usual.line, choice.line)}."
    if view.rules.draw == 3 and usual.move.card and usual.move.card == view.top:
        until = "you have seen the whole pile" if has_unseen(view) else "a plan needs it"
        return f"{habit} But taking a pile card regroups the threes, so wait until {until}."
    edge = advantage(view, choice.line, usual.line)
    return f"{habit} This way {edge}." if edge else None
