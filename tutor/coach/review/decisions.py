"""One move, graded by the fair odds that it gave up. Nothing here sees an unseen card."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.habits.mistakes import MISTAKES, SHIFTING, WASTING, Slip, is_doubtful, name_mistake
from tutor.coach.hints import tutors_plan
from tutor.engine import odds
from tutor.rules import Game, Move, View
from tutor.rules.notation import describe, legal_move
from tutor.words.grammar import count, lower
from tutor.words.lines import legs, tell

BEST, SOUND, DOUBTFUL, MISTAKE = "best", "sound", "doubtful", "mistake"

#: The slips that cost moves and not odds.
IDLE = (SHIFTING, WASTING)


@dataclass(frozen=True, repr=False)
class Decision:
    """A move and its grade: "best", "sound", "doubtful" or "mistake"."""

    index: int
    view: View
    move: Move
    grade: str
    cost: odds.Cost
    slip: Slip | None = None

    @property
    def words(self) -> str:
        return describe(self.view, self.move)

    @property
    def sound(self) -> bool:
        return self.grade in (BEST, SOUND)

    @property
    def better(self) -> Move | None:
        """The tutor's move, where this one was shown to be worse."""
        return None if self.sound else self.cost.better

    @property
    def name(self) -> str | None:
        """The mistake or the habit involved."""
        return self.slip.name if self.slip else None

    @property
    def waiting(self) -> bool:
        """Whether the move does no harm and settles nothing, so that the choice is still ahead."""
        if not self.sound:
            return False
        if not self.move.is_draw:
            return self.name in IDLE
        choice = odds.choose(self.view)
        return choice is None or not all(move.is_draw for move in choice.line)

    @property
    def text(self) -> str:
        """The judgement, its reason, and what was better."""
        return " ".join(filter(None, (self._judgement(), self._reason(), self._better_plan())))

    @property
    def prompt(self) -> str:
        """An invitation to try again, which does not give the answer away."""
        opening = f"At move {self.index + 1} you chose to {lower(self.words)}."
        return f"{opening} {self._judgement()} Find a {'sound' if self.sound else 'better'} move."

    def _judgement(self) -> str:
        if self.grade == BEST:
            return "That is the tutor's own choice."
        if self.grade == SOUND:
            return "That is sound: the fair odds show no clear cost."
        price = f"about {count(points(self.cost.value), 'point')} of winning chance"
        if self.grade == DOUBTFUL:
            return f"That is doubtful: it gives up {price}, too few or too unsure to be a mistake."
        named = f" ({_as_fault(self.slip)})" if self.slip else ""
        return f"That is a mistake{named}: it gives up {price}."

    def _reason(self) -> str | None:
        return self.slip.text if self.slip else None

    def _better_plan(self) -> str | None:
        choice = None if self.sound else tutors_plan(self.view)
        if choice is None:
            return None
        plan = list(legs(self.view, choice.line))
        return f"Better: {tell(plan) if plan else 'draw, and see more of the pile first'}."

    def __str__(self) -> str:
        return f"Move {self.index + 1}: {self.words}. {self.text}"

    def __repr__(self) -> str:
        return f"<Decision: move {self.index + 1}, {self.move}, {self.grade}>"


def points(share: float) -> int:
    return round(100 * share)


def _as_fault(slip: Slip) -> str:
    return slip.name if slip.name in MISTAKES else f"against the habit “{slip.name}”"


def decide(index: int, view: View, move: Move) -> Decision:
    """Grade the legal ``move``, which is number ``index`` of a history."""
    # Only now, as it loads Numba. The whole plan would cost far more than its first move.
    from tutor.engine.odds.policy import next_move

    own, cost = next_move(view), odds.cost(view, move)
    if own is None or move == own:
        return Decision(index, view, move, BEST if own else SOUND, cost)
    slip = name_mistake(view, move, cost.better)
    if cost.is_mistake:
        return Decision(index, view, move, MISTAKE, cost, slip)
    if is_doubtful(cost):
        return Decision(index, view, move, DOUBTFUL, cost, slip)
    return Decision(index, view, move, SOUND, cost, slip if slip and slip.name in IDLE else None)


def judge(game: Game, move: Move | str) -> Decision:
    """Grade ``move`` before it is played. A retry is accepted when the answer is ``sound``."""
    return decide(len(game.history), game.view, legal_move(game.view, move))
