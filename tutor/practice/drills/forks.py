"""Finding forks in real deals: tables where a tempting move breaks a habit and costs wins.

A cheap test comes first: the move must spoil a plan that was there. The fair odds then decide.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterator
from functools import reduce
from typing import NamedTuple

from tutor.coach.habits.planner import plans_to_turn
from tutor.engine import odds
from tutor.practice.drills.random_player import options, ramble
from tutor.practice.puzzles.lines import placing, placings
from tutor.rules import DRAW, Card, Game, Move, Position, View
from tutor.rules.cards import BLACK_SUITS, KING, RED_SUITS
from tutor.rules.reach import Line

DRILLED = ("hidden", "home", "empty", "step")

#: The most card moves in an answer: what a learner can hold in mind.
_LONGEST_ANSWER = 4
_MOST_DRAWS = 12
_LONGEST_RUN, _MOST_MOVERS = 6, 5
#: A card this far above a home pile of the other colour has run ahead, and is not just unsafe.
_OUT_OF_STEP = 4


class Fork(NamedTuple):
    """A position reached by ``moves`` in a deal, a good line from it, and a costly move."""

    habit: str
    deal: int
    moves: Line
    position: Position
    answer: Line
    tempting: Move
    cost: odds.Cost


def forks_in(
    deal: int,
    habits: Collection[str] = DRILLED,
    margin: float = 0.06,
    stop: Callable[[], bool] = lambda: False,
) -> Iterator[Fork]:
    """The forks of one game whose tempting move surely costs more than ``margin``."""
    for moves, reached in readable_tables(deal):
        for draws, position, tempting, habit in temptations(reached, habits):
            if stop():
                return
            view = position.view
            answer = _short_plan(view) if _spoils_a_plan(view, tempting) else ()
            if not card_robbed(view, answer, tempting):
                continue
            if (cost := odds.cost(view, tempting)).low > margin:
                yield Fork(habit, deal, moves + draws, position, answer, tempting, cost)


def readable_tables(deal: int) -> Iterator[tuple[Line, Position]]:
    """The tables of one game that have short runs and few moves, with the moves that led there."""
    for moves, position in ramble(Game.deal(deal).position, random.Random(deal)):
        longest_run = max(len(column.face_up) for column in position.columns)
        movers = {move.card for move in position.legal_moves() if move.card}
        if longest_run <= _LONGEST_RUN and len(movers) <= _MOST_MOVERS:
            yield moves, position


def habit_against(view: View, move: Move) -> str | None:
    """The habit that warns against ``move``, if it is of a kind that tempts."""
    card, source = move.card, view.column_of(move.card)
    if card is None:
        return None
    if move.is_home:
        lead = card.rank - min(view.home[s] for s in (BLACK_SUITS if card.red else RED_SUITS))
        return None if view.is_safe(card) else "step" if lead >= _OUT_OF_STEP else "home"
    if source and source.face_up[0] != card:
        return None  # splitting a run tempts nobody
    if source and not source.hidden:
        return None if card.rank == KING else "empty"
    return "empty" if card.rank == KING else "hidden"


def temptations(
    position: Position, habits: Collection[str]
) -> Iterator[tuple[Line, Position, Move, str]]:
    """Each tempting move, with the draws that bring its card to the top and the table then."""
    ways: dict[object, Line] = {}  # one for each card, though it may fit in two places
    for line, _ in options(position.view):
        ways.setdefault((line[-1].card, line[-1].is_home), line)
    for *draws, move in ways.values():
        if (habit := habit_against(position.view, move)) and habit in habits:
            yield tuple(draws), reduce(Position.after, draws, position), move, habit


def card_robbed(view: View, answer: Line, tempting: Move) -> Card | None:
    """The card that ``answer`` moves to a place which ``tempting`` fills or sends home.

    Only such a fork makes a drill, since its lesson can be pointed at on the table.
    """
    taken = placing(view, tempting)
    if taken is None or taken in (steps := placings(view, answer)):
        return None
    card, place = taken
    if place == "home":
        # The answer may only move the card off hidden ones, and so keep it in play.
        steps += tuple((card, card) for moved, _ in steps if moved == card)
        place = card
    return next((moved for moved, target in steps if target == place), None)


def _spoils_a_plan(view: View, move: Move) -> bool:
    short = {n for n, plan in plans_to_turn(view).items() if len(plan.moves) <= _LONGEST_ANSWER}
    if uncovered := view.column_uncovered_by(move):
        short.discard(uncovered.number)
    return bool(short) and not short <= plans_to_turn(view.after(move)).keys()


def _short_plan(view: View) -> Line:
    choice = odds.choose(view)
    if choice is None or choice.kind != "turn":
        return ()
    draws = choice.line.count(DRAW)
    short = draws <= _MOST_DRAWS and len(choice.line) - draws <= _LONGEST_ANSWER
    return choice.line if short else ()
