"""Finding cases in real deals: readable tables where a tempting move is a mistake.

A cheap test comes first: the move must spoil a plan that was there. The tutor then decides.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterator
from itertools import chain

from tutor.coach.habits import HABITS
from tutor.coach.habits.names import HabitKey
from tutor.coach.habits.players import favourite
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
from tutor.words.lines import played

#: The most card moves in an answer: what a learner can hold in mind.
_LONGEST_ANSWER = 4
_MOST_DRAWS = 12
_LONGEST_RUN, _MOST_MOVERS = 6, 5
#: The kinds that ``_worth_trying`` can rule out by the move alone. For another, any move is tried.
_SCREENED = {"hidden", "home", "empty", "step", "twin", "next", "three", "trips", PILE}


def forks_in(
    deal: int,
    rules: Rules = PRACTICE,
    kinds: Collection[str] = KINDS,
    stop: Callable[[], bool] = lambda: False,
) -> Iterator[tuple[Line, Case]]:
    """The cases of one game that make good drills, each with the moves that led to it."""
    early = _dear_turns(deal, rules) if HabitKey.TRIPS in kinds else ()
    for moves, position, tempting in chain(early, _spoilers(deal, rules, kinds, stop)):
        if stop():
            return
        if (case := good_case(position, tempting)) and case.kind in kinds:
            yield moves, case


def _spoilers(
    deal: int, rules: Rules, kinds: Collection[str], stop: Callable[[], bool]
) -> Iterator[tuple[Line, Position, Move]]:
    for moves, reached in readable_tables(deal, rules) if set(kinds) != {HabitKey.TRIPS} else ():
        for draws, position, tempting in temptations(reached):
            if stop():
                return
            view = position.view
            if _worth_trying(view, tempting, kinds) and _spoils_a_plan(view, tempting):
                yield moves + draws, position, tempting


def _dear_turns(deal: int, rules: Rules) -> Iterator[tuple[Line, Position, Move]]:
    """Where the habits see the pile first, the move that would begin their plan at once."""
    game, met = Game.deal(deal, rules), set()
    while not game.view.pile_seen and (usual := favourite(game.view)):
        best = plans_by(game.view, HABITS).best
        if best and best.move.card and usual.move.is_draw and best.move not in met:
            met.add(best.move)
            yield tuple(game.history), game.position, best.move
        game.play(usual.move)


def good_case(position: Position, tempting: Move) -> Case | None:
    """The case, if its lesson is to look first, or can be pointed at and has a short plan."""
    case = examine(position, tempting)
    if case and case.habit == HabitKey.TRIPS and set(case.answer) == {DRAW}:
        return case
    if case is None or not case.habit or not case.concrete:
        return None
    draws = case.answer.count(DRAW)
    short = draws <= _MOST_DRAWS and len(case.answer) - draws <= _LONGEST_ANSWER
    turns = played(position, case.answer).hidden < position.hidden
    return case if short and turns else None


def readable_tables(deal: int, rules: Rules = PRACTICE) -> Iterator[tuple[Line, Position]]:
    """The tables of one game that have short runs and few moves, with the moves that led there."""
    for moves, position in random_playout(Game.deal(deal, rules).position, random.Random(deal)):
        if is_readable(position):
            yield moves, position


def is_readable(position: Position) -> bool:
    longest_run = max(len(column.face_up) for column in position.columns)
    movers = {move.card for move in position.legal_moves() if move.card}
    return longest_run <= _LONGEST_RUN and len(movers) <= _MOST_MOVERS


def temptations(position: Position) -> Iterator[tuple[Line, Position, Move]]:
    """Each move that a learner may make, with the draws that bring its card to the top."""
    ways: dict[object, Line] = {}  # one for each card, though it may fit in two places
    for line, _ in options(position.view):
        ways.setdefault((line[-1].card, line[-1].is_home), line)
    for *draws, move in ways.values():
        yield tuple(draws), played(position, draws), move


def _worth_trying(view: View, move: Move, kinds: Collection[str]) -> bool:
    """Whether ``move`` looks like one of ``kinds``. This saves time, and blames nothing."""
    if not _SCREENED.issuperset(kinds):
        return True
    if move.is_home:
        return "home" in kinds or "step" in kinds
    column = view.column_uncovered_by(move)
    if (column and not column.hidden) or (move.card and move.card.rank == KING):
        return "empty" in kinds
    wanted = {"hidden", "twin", "next"} | ({PILE, "three"} if column is None else set())
    return not wanted.isdisjoint(kinds)


def _spoils_a_plan(view: View, move: Move) -> bool:
    """Whether a card that a short plan gets off its column has no way after ``move``."""
    before = (each.packed for each in plans_by(view, HABITS).ranked)
    short = {plan.end.left for plan in before if len(plan.moves) <= _LONGEST_ANSWER}
    short -= {BIT[move.card]} if move.card else set()
    after = view.after(move)
    return any(not shortest_way(pack(after), FOCUSED, 0, 1 << card) for card in short - {NOBODY})
