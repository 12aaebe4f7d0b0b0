"""What the habits know of draw 3: taking a pile card changes which others the draws show."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.names import HabitKey, Mistake
from tutor.coach.habits.planner import has_unseen
from tutor.coach.habits.reasons import Named
from tutor.rules import Card, Move, View
from tutor.words.grammar import count


def is_learning_pile(view: View) -> bool:
    """Whether the pile is best left as it is until all of it has been seen."""
    return view.rules.draw == 3 and view.rules.trips is None and has_unseen(view)


def regroups(view: View, move: Move) -> bool:
    """Whether ``move`` takes a pile card, and so shifts other cards on a later trip."""
    later_trip = view.trip != view.rules.trips
    takes = move.card is not None and move.card == view.top
    return takes and view.rules.draw == 3 and later_trip and len(view.draw_pile) > 1


def shown_each_trip(view: View) -> set[Card]:
    """The known cards that a fresh trip brings to the top, while no card is taken."""
    pile, step = view.turned + view.draw_pile, view.rules.draw
    return set(filter(None, pile[step - 1 :: step] + pile[-1:]))


@dataclass(frozen=True)
class LearnsPile(Named):
    unseen: int
    habit = HabitKey.HIDDEN
    weight = 2

    @property
    def text(self) -> str:
        return f"Learn the order of the pile first: {count(self.unseen, 'card')} still to see."


@dataclass(frozen=True)
class PileNotSeen(Named):
    card: Card
    habit = HabitKey.HIDDEN
    weight = -2
    idle = True
    mistake = Mistake.FITTING

    @property
    def text(self) -> str:
        return (
            f"The {self.card.name} can wait until you have seen the whole pile: "
            "taking it now regroups the threes."
        )


@dataclass(frozen=True)
class ShiftsThrees(Named):
    card: Card
    caveat = True
    idle = True

    @property
    def text(self) -> str:
        return f"Taking the {self.card.name} regroups the threes behind it on the next trip."
