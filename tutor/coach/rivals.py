"""What a hint says of the plan that it passes over."""

from __future__ import annotations

from tutor.coach.analysis import Analysis
from tutor.coach.habits.counts import moves_taken
from tutor.coach.habits.differences import name_of, preference
from tutor.coach.habits.hidden import hidden_in_the_column
from tutor.coach.habits.reasons import Named
from tutor.words.costs import in_games
from tutor.words.grammar import sentence


def what_habits_miss(analysis: Analysis) -> str | None:
    """That the tutor goes against its own habits, with the cause, or against the learner's."""
    choice = analysis.choice
    if choice is None:
        return None
    if usual := analysis.overruled:
        name = name_of(usual.plan, choice.option.plan)
        if (cause := analysis.cause(choice.option, usual)) is None:
            loss = f"in the samples that loses {in_games(analysis.gap(usual, choice.option).value)}"
        elif cause.told.culprit is None:
            loss = f"that {cause.told.loss}"
        else:
            culprit = f"in that plan the {cause.told.culprit.name}"
            loss = f"{'it' if name.card == cause.told.culprit else culprit} {cause.told.loss}"
        at_once = name.card is not None and name.card == usual.plan.essential[0].card
        mine = choice.option.plan
        later = mine.leaves_open(usual.plan) or (at_once and mine.puts_off(name.card, usual.plan))
        now = " now" if later else ""
        return f"An exception: the habits prefer {name.short}{now}, but {loss}."
    top = analysis.candidates[0]
    own = [r for r in choice.reasons if not isinstance(r, Named) and r.weight < 0]
    if not top.chosen:
        own += [r for r in top.reasons if not isinstance(r, Named) and r.weight > 0]
    if own:
        return f'The tutor disagrees with your habit "{own[0].habit}" here.'
    return None if top.chosen else "The tutor goes by all of its own habits here."


def why_first(analysis: Analysis) -> str | None:
    """What the habits like about their plan, where they had a choice. It blames no other."""
    choice, rival = analysis.choice, analysis.runner_up
    if choice is None or rival is None:
        return None
    mine, other = choice.plan, rival.plan
    if not mine.turns or mine.shares_with(other):
        return None  # The choice between the two is not this move's.
    found = preference(analysis.plans.counts, mine, other)
    if found is None or found.count.of is moves_taken:
        return None
    if found.count.of is hidden_in_the_column and len(mine.line) == len(other.line) == 1:
        return None  # The first reason says so.
    name = name_of(other, mine)
    if mine.leaves_open(other) or mine.puts_off(name.card, other):
        return sentence(f"{name.doing} can wait, and starting this way {found.told.gain}")
    return f"Unlike {name.doing}, this way {found.told.gain}."
