"""Answers about how a game ends: can it be won, and what went wrong."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import cast

from tutor.coach.questions.about_moves import STUCK, WON, about_move, what_now
from tutor.coach.questions.answer import Answer, Question
from tutor.coach.review import last_winnable, review
from tutor.coach.review.turning_point import PROOF_NODES
from tutor.engine import odds
from tutor.engine.solver import Verdict, solve
from tutor.rules import View
from tutor.rules.notation import describe
from tutor.words.grammar import count
from tutor.words.lines import legs
from tutor.words.verdicts import SOLVER

_SOLVER_OFF = "Only the solver could tell, and its verdicts are hidden."
_NEEDS_CARDS = "The solver needs every card, and some of these are unknown."
_WHAT_WENT_WRONG = ("Where did I go wrong?", "How far back should I undo?")
_MOST_TOLD = 5


def fair_chance(question: Question) -> str:
    """The chance from here, by the cards seen."""
    if question.game.won or question.game.stuck:
        return WON if question.game.won else STUCK
    chance = odds.chance(question.view)
    return (
        f"By the cards you have seen, the chance of winning this game with good play is {chance}."
    )


def chances(question: Question) -> Answer:
    """The fair chance, and the solver's verdict without its line or its cause."""
    if question.says("was") and question.game.history and not question.game.won:
        return _ever_winnable(question)
    answer = Answer("winnable", (fair_chance(question),))
    if question.game.stuck:
        return replace(answer, follow_ups=_WHAT_WENT_WRONG)
    if question.game.won or not question.solver:
        return answer
    verdict = _solve(question)
    follow_ups = {"winnable": ("What now?",), "unwinnable": _WHAT_WENT_WRONG}
    return replace(answer, solver=_said(verdict), follow_ups=follow_ups.get(verdict.status, ()))


def _solve(question: Question) -> Verdict:
    return solve(question.game, nodes=PROOF_NODES, cancel=question.cancel)


def _said(verdict: Verdict, where: str = "from here") -> str:
    if verdict.needs_cards:
        return _NEEDS_CARDS
    return {
        "winnable": f"{SOLVER} says that this deal can be won {where}.",
        "unwinnable": f"{SOLVER} has checked every line {where}: this deal cannot be won.",
        "unknown": f"{SOLVER} ran out of time, so it does not know.",
    }[verdict.status]


def _ever_winnable(question: Question) -> Answer:
    start = question.game.positions[0]
    text = f"At the start, the fair chance of winning was {odds.chance(start.view)}."
    answer = Answer("winnable", (text, fair_chance(question)), follow_ups=_WHAT_WENT_WRONG[:1])
    if not question.solver:
        return answer
    verdict = solve(start, nodes=PROOF_NODES, cancel=question.cancel)
    return replace(answer, solver=_said(verdict, "from the start"))


def am_i_stuck(question: Question) -> Answer:
    """Whether any progress is left, which needs no unseen card."""
    if question.game.won or question.game.stuck:
        return chances(question)
    way = what_now(question)
    paragraphs = ("You are not stuck: there is still a way on.", *way.paragraphs)
    return replace(way, topic="winnable", paragraphs=paragraphs, follow_ups=("Can I still win?",))


def winning_line(question: Question) -> Answer:
    """The solver's line. It gives cards away, and it was asked for."""
    answer = Answer("winnable", (fair_chance(question),), follow_ups=("What now?",))
    if question.game.won or question.game.stuck or not question.solver:
        return chances(question)
    verdict = _solve(question)
    if verdict.status != "winnable":
        return replace(answer, solver=_said(verdict))
    if not question.says("solution", "show", "solver") and not _says_solve(question):
        offer = ("What now?", "Show me the solution")
        return replace(answer, solver=_said(verdict), follow_ups=offer)
    # Asked for the line, the solver tells it with every card in sight.
    open_view = cast(View, question.game.position)
    steps = "; ".join(leg.order for leg in islice(legs(open_view, verdict.line), _MOST_TOLD))
    text = f"{SOLVER} wins in {count(len(verdict.line), 'move')}. To start: {steps}."
    return replace(answer, solver=text, moves=verdict.line[:1], line=verdict.line)


def _says_solve(question: Question) -> bool:
    return any(token.text == "solve" for token in question.tokens)


def cause_of_loss(question: Question) -> Answer:
    """Why the deal cannot be won. A simple cause gives cards away, and it was asked for."""
    if question.game.won or not question.solver:
        return chances(question)
    verdict = _solve(question)
    text = _said(verdict)
    if verdict.status == "unwinnable":
        text += f" {verdict.cause or 'It finds no single simple cause.'}"
    follow_ups = _WHAT_WENT_WRONG if verdict.status == "unwinnable" else ("What now?",)
    return Answer("winnable", (fair_chance(question),), solver=text, follow_ups=follow_ups)


def what_went_wrong(question: Question) -> Answer:
    """The review of the game so far."""
    game = question.game
    if not game.history:
        text = "You have not played a move yet, so nothing has gone wrong."
        return Answer("mistake", (text,), follow_ups=("Can I win this deal?", "What now?"))
    found = review(game, progress=question.progress, cancel=question.cancel)
    moves = [mistake.move for mistake in found.mistakes if mistake.index != found.turning_point]
    if found.turning_point is not None and (question.solver or found.outcome == "mistake"):
        moves.insert(0, game.history[found.turning_point])
    answer = Answer("mistake", found.paragraphs, tuple(moves), review=found)
    if game.won:
        return replace(answer, paragraphs=(found.headline, *found.paragraphs))
    if not question.solver:
        return answer
    return replace(answer, solver=f"{found.headline} {found.solver}")


def was_it_a_mistake(question: Question) -> Answer:
    """One move of the history, explained."""
    answer = about_move(question)
    return replace(answer, topic="mistake", follow_ups=_WHAT_WENT_WRONG[:1])


def last_fork(question: Question) -> Answer:
    """How far to undo to reach a position that is proved winnable."""
    game = question.game
    answer = Answer("mistake", (fair_chance(question),), follow_ups=_WHAT_WENT_WRONG[:1])
    if game.won:
        return answer
    if not question.solver:
        return answer.adding(_SOLVER_OFF)
    played = last_winnable(game, cancel=question.cancel)
    if played is None:
        start = solve(game.positions[0], nodes=PROOF_NODES, cancel=question.cancel)
        return replace(answer, solver=_said(start, "from the start"))
    if played == len(game.history):
        return replace(answer, solver=f"{SOLVER} can still win from here, with no undo.")
    move = game.history[played]
    text = (
        f"{SOLVER} can win if you undo {count(len(game.history) - played, 'move')}, "
        f"to just before move {played + 1} ({describe(game.positions[played], move)})."
    )
    return replace(answer, solver=text, moves=(move,))
