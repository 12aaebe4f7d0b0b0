"""Finding cases in real deals: readable tables where a tempting move is a mistake.

A cheap test comes first: the move must spoil a plan that was there. The tutor then decides.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterator
from functools import reduce

from tutor.coach.habits import HABITS
from tutor.coach.habits.scoring import plans_by
from tutor.engine.cardsets import BIT
from tutor.engine.plans.encoding import FOCUSED, NOBODY, pack
from tutor.engine.plans.listing import shortest_way
from tutor.practice.drills.cases import KINDS, Case, examine
from tutor.practice.drills.random_player import options, random_playout
from tutor.practice.topics import PILE
from tutor.rules import DRAW, PRACTICE, Game, Move, Position, Rules, View
from tutor.rules.cards import KING
from tutor.rules.reach import Line

#: The most card moves in an answer: what a learner can hold in mind.
_LONGEST_ANSWER = 4
_MOST_DRAWS = 12
_LONGEST_RUN, _MOST_MOVERS = 6, 5


def forks_in(
    deal: int,
    rules: Rules = PRACTICE,
    kinds: Collection[str] = KINDS,
    stop: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[Line, Case]]:
    """The cases of one game that make good drills, each with the moves that led to it."""
    for moves, reached in readable_tables(deal, rules):
        for draws, position, tempting in temptations(reached):
            if stop():
                return
            view = position.view
            if not _worth_trying(view, tempting, kinds) or not _spoils_a_plan(view, tempting):
                continue
            if (case := good_case(position, tempting)) and case.kind in kinds:
                yield moves + draws, case


def good_case(position: Position, tempting: Move) -> Case | None:
    """The case, if its lesson can be pointed at and a short plan turns a card."""
    case = examine(position, tempting)
    if case is None or not case.habit or not case.concrete:
        return None
    draws = case.answer.count(DRAW)
    short = draws <= _MOST_DRAWS and len(case.answer) - draws <= _LONGEST_ANSWER
    turns = reduce(Position.after, case.answer, position).hidden < position.hidden
    return case if short and turns else None


def readable_tables(deal: int, rules: Rules = PRACTICE) -> Iterator[tuple[Line, Position]]:
    """The tables of one game that have short runs and few moves, with the moves that led there."""
    for moves, position in random_playout(Game.deal(deal, rules).position, random.Random(deal)):
        longest_run = max(len(column.face_up) for column in position.columns)
        movers = {move.card for move in position.legal_moves() if move.card}
        if longest_run <= _LONGEST_RUN and len(movers) <= _MOST_MOVERS:
            yield moves, position


def temptations(position: Position) -> Iterator[tuple[Line, Position, Move]]:
    """Each move that a learner may make, with the draws that bring its card to the top."""
    ways: dict[object, Line] = {}  # one for each card, though it may fit in two places
    for line, _ in options(position.view):
        ways.setdefault((line[-1].card, line[-1].is_home), line)
    for *draws, move in ways.values():
        yield tuple(draws), reduce(Position.after, draws, position), move


def _worth_trying(view: View, move: Move, kinds: Collection[str]) -> bool:
    """Whether ``move`` looks like one of ``kinds``. This saves time, and blames nothing."""
    if move.is_home:
        return "home" in kinds or "step" in kinds
    column = view.column_uncovered_by(move)
    if (column and not column.hidden) or (move.card and move.card.rank == KING):
        return "empty" in kinds
    return "hidden" in kinds or (column is None and (PILE in kinds or "three" in kinds))


def _spoils_a_plan(view: View, move: Move) -> bool:
    """Whether a card that a short plan gets off its column has no way after ``move``."""
    before = (each.packed for each in plans_by(view, HABITS).ranked)
    short = {plan.end.left for plan in before if len(plan.moves) <= _LONGEST_ANSWER}
    short -= {BIT[move.card]} if move.card else set()
    after = view.after(move)
    return any(not shortest_way(pack(after), FOCUSED, 0, 1 << card) for card in short - {NOBODY})
