"""Making a drill of a case, or of a position that the learner has kept."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tutor.coach.analysis import analyse
from tutor.coach.hints import hint
from tutor.practice.drills.cases import Case, tutors_answer
from tutor.practice.puzzles.exercise import Exercise, Recipe, Remark
from tutor.practice.puzzles.goals import Goal
from tutor.practice.topics import TOPICS, mistake_words
from tutor.rules import PRACTICE, Layout, Position, View
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.words.grammar import lower, sentence
from tutor.words.lines import legs, tell

TURN_A_CARD = Goal(("turn a card",))

_IDEAS = {
    "hidden": "Find every hidden card that you could turn. Does one way block a better one?",
    "pile": "A pile card fits. Before you play it, ask what it prepares, and what it blocks.",
    "home": "Before a card goes home, ask which card might need to lie on it.",
    "empty": "Ask which king should have an empty column, and whether one is waiting at all.",
    "step": "One colour is well ahead at home. The other colour still needs its cards to lie on.",
    "twin": "Before a card takes a place, ask where its twin is, and whether that needs the place.",
    "next": "For each way to turn a card, ask which other ways would still be there afterwards.",
    "trips": "What does the turn that you see cost you? Would it still be there after more draws?",
    "three": "Count the pile. Which cards does a trip show, and which after you play one?",
}
_ANY_IDEA = "For each move, ask which place it uses up, and which other card might want it."


@dataclass(frozen=True)
class _Commit(Goal):
    """Met by any step that cannot be taken back, for a position with no card to turn."""

    #: Whether a column card sent home is such a step. Otherwise it may be a safe one on the way.
    by_going_home: bool = False

    def met(self, start: Layout, now: Layout) -> bool:
        return (
            now.hidden < start.hidden
            or len(now.turned + now.draw_pile) < len(start.turned + start.draw_pile)
            or (not start.pile_seen and len(now.draw_pile) < len(start.draw_pile))
            or (self.by_going_home and sum(now.home) > sum(start.home))
        )


def drill_from(case: Case, kept: Recipe | None = None) -> Exercise:
    """The drill of ``case``, which may be a ``kept`` position in disguise.

    Its title does not give the habit away.
    """
    title = "What would you play?"
    if kept:
        title = "From a game of yours" if kept.row.own else "One that you missed before"
    return replace(
        _drill(title, case.position, case.answer, kept or Recipe(*case.row())),
        explanation=explanation(case),
        idea=_IDEAS.get(case.kind, _ANY_IDEA),
        wrong=(Remark((case.tempting,), f"{case.fault} {_named(case)}".strip()),),
        habit=case.habit or None,
    )


def kept_drill(position: Position, recipe: Recipe) -> Exercise | None:
    """The drill of a position that the learner chose to keep. This waits for the fair odds."""
    if (advice := hint(position.view)) is None:
        return None
    drill = _drill("One that you kept", position, tutors_answer(position.view), recipe)
    return replace(drill, explanation=str(advice))


def _drill(title: str, start: Position, answer: Line, recipe: Recipe) -> Exercise:
    turns = TURN_A_CARD.reached_by(start, answer)
    goal = TURN_A_CARD if turns else _Commit((), answer[-1].is_home)
    return Exercise(
        name=f"drill-{recipe.key}",
        title=title,
        task=task_in(start, turns=turns),
        start=start,
        goal=goal,
        answer=_up_to(goal, start, answer),
        explanation="",
        judge="odds",
        idea=_ANY_IDEA,
        aids=frozenset({"memory"}),
        recipe=recipe,
    )


def _up_to(goal: Goal, start: Position, answer: Line) -> Line:
    """``answer`` cut where it meets ``goal``, or carried on by the tutor until it does."""
    line: Line = ()
    now = start
    while not (goal.met(start, now) or now.won):
        move = answer[len(line)] if len(line) < len(answer) else analyse(now.view).move
        if move is None:
            break
        line, now = (*line, move), now.after(move)
    return line


def task_in(position: Position, *, turns: bool = True) -> str:
    aim = "Play on until a hidden card turns" if turns else "Choose your next real move"
    rules = position.rules
    return " ".join(
        [
            f"{aim}, and keep your chance of winning as high as you can.",
            *(["You have seen the whole draw pile."] if position.pile_seen else []),
            *([] if rules == PRACTICE else [f"The rules: {rules}."]),
        ]
    )


def explanation(case: Case) -> str:
    view = case.position.view
    temptation = f"It was tempting to {lower(describe(view, case.tempting))}."
    return (
        f"{_plan(view, case)}\n\n{' '.join(filter(None, (temptation, case.fault, _named(case))))}"
    )


def _plan(view: View, case: Case) -> str:
    steps = list(legs(view, case.answer))
    return sentence(tell(steps)) if steps else "Draw, and see more of the pile first."


def _named(case: Case) -> str:
    if (words := mistake_words(case.mistake)) and case.habit != "trips":
        return f"To avoid: {words}."
    if case.habit in TOPICS:
        return f"The habit: {lower(TOPICS[case.habit])}."
    return "That clearly lowers your chance of winning."
