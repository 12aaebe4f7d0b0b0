"""The tutor's words in an annotated deal: notes on a game, and why an answer is not the one."""

from __future__ import annotations

from tutor.coach.advice import Advice
from tutor.coach.analysis import Grade, analyse
from tutor.coach.habits.differences import differences
from tutor.coach.habits.plan import Plan
from tutor.coach.judgement import warning
from tutor.coach.review import Decision, Review
from tutor.practice.annotated.script import Step
from tutor.rules import Game, Move, Position, View

_NOT_ASKED = "It has no clear cost, but it is not what the question asks for."


def steps_of(game: Game, review: Review) -> tuple[Step, ...]:
    """A step for each card moved and each mistaken draw, with the draws that led up to it."""
    poor = {decision.index: decision for decision in review.decisions if not decision.sound}
    steps: list[Step] = []
    waiting: list[Move] = []
    for index, (position, move) in enumerate(zip(game.positions, game.history, strict=False)):
        waiting.append(move)
        decision = poor.get(index)
        if not move.is_draw or (decision and decision.grade is Grade.MISTAKE):
            steps.append(Step(tuple(waiting), _note(position, move, decision)))
            waiting = []
    ending = "\n\n".join(filter(None, (*review.paragraphs, review.solver))) or review.headline
    return (*steps, Step(tuple(waiting), ending))


def _note(position: Position, move: Move, poor: Decision | None) -> str:
    if poor:
        return f"{poor.words}. {poor.text}"
    return Advice(analyse(position.view).of(move), position).briefly


def why_not(step: Step, view: View, move: Move) -> str:
    """What is wrong with ``move`` as the answer to the step's question, and where to look."""
    candidate = analyse(view).as_played(move)
    said = warning(candidate) or _harm_to_the_answer(step, view, move)
    if not said and move.is_draw:
        said = "The answer needs no draw."
    if not said:
        against = [reason.text for reason in candidate.reasons if reason.weight < 0]
        said = " ".join([*against[:1], _NOT_ASKED])
    return f"{said} {_where_to_look(view, step.answer)}"


def _where_to_look(view: View, answer: Move) -> str:
    if answer.card is None or not (view.column_of(answer.card) or view.is_home(answer.card)):
        on_top = answer.card and answer.card == view.top
        return "Look at the turned-over pile." if on_top else "Look in the draw pile."
    return "Look in the columns." if view.column_of(answer.card) else "Look at the home piles."


def _harm_to_the_answer(step: Step, view: View, move: Move) -> str | None:
    """How a move that costs nothing clear still gets in the way of the author's."""
    if move.is_draw or step.answer not in view.legal_moves():
        return None
    counts, moved = analyse(view).plans.counts, {each.card for each in step.moves}
    found = differences(counts, Plan(view, (step.answer,)), Plan(view, (move,)))
    return next((each.loss for each in found if moved.intersection(each.told.victims)), None)
