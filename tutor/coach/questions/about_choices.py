"""The answer to "this or that?"."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.advice import NODES
from tutor.coach.analysis import analyse
from tutor.coach.choice import tutors_plan
from tutor.coach.explanation import why
from tutor.coach.questions.about_moves import list_moves, preferred_first, when_played
from tutor.coach.questions.answer import Answer, Question
from tutor.coach.questions.move_phrases import (
    Wish,
    attempt,
    cards_meant,
    find_wishes,
    legal_moves_meant,
    one_card,
)
from tutor.coach.ranking import rank_moves
from tutor.engine.solver import verdicts
from tutor.rules import DRAW, Move, Position, View
from tutor.rules.notation import describe
from tutor.words.grammar import lower
from tutor.words.verdicts import SOLVER

_VERDICTS = {
    "winnable": "can still be won",
    "unwinnable": "cannot be won",
    "unknown": "is too hard to decide in time",
}


def compare_moves(question: Question) -> Answer:
    """Weigh the moves named. One alone is weighed against the best of the others."""
    wishes = find_wishes(question)
    index = when_played(question, wishes) if question.says("was", "should-have") else None
    position = question.game.position if index is None else question.game.positions[index]
    view = position.view
    moves, refused = _options(question, view, wishes)
    if not moves and not refused and len(rank_moves(view)) < 2:
        return replace(list_moves(question), topic="compare")
    opening = [] if index is None else [f"As the table stood before move {index + 1}:"]
    if len(moves) + len(refused) < 2:
        others = [a.move for a in rank_moves(view) if not {a.move, *a.same}.intersection(moves)]
        if not wishes:
            opening.append("You named no moves, so here are the two that the habits like best.")
        moves += others[: 2 - len(moves) - len(refused)]
    refusals = [why(position, move, odds=False, solver=False) for move in refused]
    paragraphs = [*opening, *(told.headline for told in refusals), *_weighed(view, moves)]
    return Answer(
        "compare",
        tuple(paragraphs),
        moves=(*moves, *(told.move for told in refusals if told.move)),
        solver=_solver(question, position, moves),
        cards=tuple(dict.fromkeys(move.card for move in moves if move.card and index is None)),
    )


def _options(
    question: Question, view: View, wishes: list[Wish]
) -> tuple[list[Move], list[Move | str]]:
    """The legal moves that are meant, and those that the rules forbid."""
    moves: list[Move] = []
    refused: list[Move | str] = []
    for wish in wishes:
        # In "the 7♥ or the 7♦ onto the 8♠", both go to the one place.
        shared = replace(wish, target=wish.target or wishes[-1].target)
        if found := legal_moves_meant(view, shared) or legal_moves_meant(view, wish):
            alone = len(wishes) == 1 and len({move.card for move in found}) == 1
            moves += found if alone else _best_of_each(view, found)
        elif wish.is_draw:
            refused.append(DRAW)
        elif wish.source:
            card = one_card(question, wish.source, cards_meant(view, wish))
            refused.append(attempt(question, view, wish, card))
    return list(dict.fromkeys(moves)), refused


def _best_of_each(view: View, moves: list[Move]) -> list[Move]:
    """One move for each card and kind of place: "7♥ or 7♦" is not about which 8 takes them."""
    best: dict[object, Move] = {}
    for move in preferred_first(view, moves):
        best.setdefault((move.card, move.is_home), move)
    return [move for move in moves if move in best.values()]


def _weighed(view: View, moves: list[Move]) -> list[str]:
    """The verdict of the fair odds, then each move with its reasons and its chance."""
    if not moves:
        return []
    ranking, choice = rank_moves(view), tutors_plan(view)
    lines = [
        f"{describe(view, move)}. {ranking.of(move).text} "
        f"Fair chance of winning: {analyse(view).of(move).chance}."
        for move in moves
    ]
    if choice is None:
        return ["You are stuck, so it makes no difference."]
    if len(moves) > 1:
        lines.insert(0, _preference(view, moves, choice.move))
    if choice.move not in moves:
        lines.append(f"My own choice is another: {lower(describe(view, choice.move))}.")
    return lines


def _preference(view: View, moves: list[Move], own: Move) -> str:
    costs = {move: analyse(view).of(move).cost for move in moves}
    best = min(moves, key=lambda move: costs[move].value)
    if all(costs[move].low > costs[best].high for move in moves if move != best):
        return f"By the fair odds it is better to {lower(describe(view, best))}."
    close = "The fair odds show no clear winner."
    if own in moves:
        return f"{close} I would {lower(describe(view, own))}."
    ranking = rank_moves(view)
    first, second, *_ = preferred_first(view, moves)
    if ranking.of(first).score == ranking.of(second).score:
        return f"{close} Nor do the habits."
    return f"{close} The habits would {lower(describe(view, first))}."


def _solver(question: Question, position: Position, moves: list[Move]) -> str | None:
    if not question.solver or not moves or position.unknown_cards():
        return None
    found = verdicts(position, moves, nodes=NODES, cancel=question.cancel)
    statuses = {verdict.status for verdict in found.values()}
    if len(statuses) == 1 and len(moves) > 1:
        return f"{SOLVER} says that the deal {_VERDICTS[statuses.pop()]}, whichever you choose."
    clauses = [
        f"if you {lower(describe(position, move))}, the deal {_VERDICTS[verdict.status]}"
        for move, verdict in found.items()
    ]
    return f"{SOLVER} says: {'; '.join(clauses)}."
