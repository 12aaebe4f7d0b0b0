"""Making a puzzle of a fork, with words worked out from its cards. This needs no fair odds."""

from __future__ import annotations

from tutor.practice.drills.forks import Fork, card_robbed
from tutor.practice.puzzles.exercise import Exercise, Recipe, Remark
from tutor.practice.puzzles.goals import Goal
from tutor.practice.puzzles.judges import fault_in_words
from tutor.practice.topics import TOPICS
from tutor.rules import Move, TutorError, View
from tutor.rules.formats import read_position, write_position
from tutor.rules.move_lists import read_moves, write_moves
from tutor.rules.notation import describe
from tutor.words.grammar import lower, sentence
from tutor.words.lines import legs, tell

_TASK = (
    "Play on until a hidden card turns, and keep your chance of winning as high as you can. "
    "You have seen the whole draw pile, and draws are free."
)
_IDEAS = {
    "hidden": "Find every hidden card that you could turn. Does one way block a better one?",
    "home": "Before a card goes home, ask which card might need to lie on it.",
    "empty": "Ask which king should have an empty column, and whether one is waiting at all.",
    "step": "One colour is well ahead at home. The other colour still needs its cards to lie on.",
}


def recipe_of(fork: Fork) -> Recipe:
    lines = write_moves(fork.answer), str(fork.tempting)
    return Recipe(fork.habit, fork.deal, write_position(fork.position), lines)


def drill_from(recipe: Recipe, *, again: bool = False) -> Exercise:
    """The drill that ``recipe`` describes. Its title does not give the habit away."""
    start = read_position(recipe.table)
    lines = [read_moves(start, line) for line in recipe.lines]
    goal = Goal(("turn a card",))
    if recipe.habit not in _IDEAS or len(lines) != 2 or not all(lines) or start.unknown_cards():
        raise TutorError("This drill is not whole.")
    answer, tempting = lines
    if not goal.reached_by(start, answer):
        raise TutorError("This drill's answer turns no card.")
    view = start.view
    plan = sentence(tell(list(legs(view, answer))))
    fault = _fault(view, answer, tempting[0])
    lure = f"It was tempting to {lower(describe(view, tempting[0]))}."
    return Exercise(
        name=f"drill-{recipe.deal}-{recipe.habit}",
        title="One that you missed before" if again else "What would you play?",
        task=_TASK,
        start=start,
        goal=goal,
        answer=answer,
        explanation=f"{plan}\n\n{lure} {fault} The habit: {lower(TOPICS[recipe.habit])}.",
        judge="odds",
        idea=_IDEAS[recipe.habit],
        wrong=(Remark(tempting, f"{fault} That clearly lowers your chance of winning."),),
        aids=frozenset({"memory"}),
        deal=recipe.deal,
        habit=recipe.habit,
        recipe=recipe,
    )


def _fault(view: View, answer: tuple[Move, ...], tempting: Move) -> str:
    card, robbed = tempting.card, card_robbed(view, answer, tempting)
    if card is None or robbed is None or robbed == card:
        return fault_in_words(view, tempting, answer[0])
    if tempting.is_home:
        return f"The {robbed.name} needs the {card.name} to lie on, so it is too soon for home."
    source = view.column_uncovered_by(tempting)
    gain = f"empties column {source.number}, but " if source and not source.hidden else ""
    return f"The {card.name} {gain}takes a place that the {robbed.name} would use better."
