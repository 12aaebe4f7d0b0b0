"""All that the tutor thinks about one view. Whatever shows advice only selects from this."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from tutor.coach.choice import tutors_move, tutors_plan
from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.mistakes import Slip, name_mistake, neglect
from tutor.coach.habits.names import IDLE, HabitKey, Key, Mistake, Neglect
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.coach.habits.scoring import Weighed, checked_habits, weigh
from tutor.coach.harm import Harm, Loss, harm_of
from tutor.coach.order import groups_in_order, sameness
from tutor.coach.purpose import reasons_for_plan
from tutor.engine import odds
from tutor.rules import IllegalMoveError, Move, View
from tutor.rules.notation import legal_move
from tutor.rules.reach import Line
from tutor.system.lazy import lazy
from tutor.words.standstill import standstill

#: In place of a habit, for what goes wrong only where the order of the pile matters.
THREES = "three"
_FREE = odds.Cost(0.0, 0.0, 0.0, None)


class Grade(Key):
    BEST = "best"
    SOUND = "sound"
    DOUBTFUL = "doubtful"
    MISTAKE = "mistake"

    @property
    def sound(self) -> bool:
        return self in (Grade.BEST, Grade.SOUND)


def analyse(view: View, habits: Iterable[Habit] = HABITS, *, odds: bool = True) -> Analysis:
    """The analysis of ``view``. With ``odds=False`` it is the habits' alone, and needs no Numba.

    Other ``habits`` order the candidates and give reasons. They change no choice and no grade.
    """
    habits = checked_habits(habits)
    return _usual(view, odds) if habits == HABITS else Analysis(view, habits, odds)


@lru_cache(maxsize=512)
def _usual(view: View, odds: bool) -> Analysis:
    return Analysis(view, HABITS, odds)


class Analysis:
    """Each part is worked out when it is first read."""

    def __init__(self, view: View, habits: tuple[Habit, ...], with_odds: bool) -> None:
        self.view, self.habits, self.with_odds = view, habits, with_odds

    @lazy
    def _by_move(self) -> dict[Move, Candidate]:
        return {
            weighed.move: Candidate(self, weighed, tuple(w.move for w in group if w is not weighed))
            for group in groups_in_order(self.view, self.habits)
            for weighed in group
        }

    @lazy
    def candidates(self) -> tuple[Candidate, ...]:
        """One for each different move, the habits' favourite first."""
        listed: dict[object, Candidate] = {}
        for move, candidate in self._by_move.items():
            listed.setdefault(sameness(self.view, move), candidate)
        return tuple(listed.values())

    def of(self, move: Move | str) -> Candidate:
        """The candidate for a legal move."""
        if candidate := self._by_move.get(legal_move(self.view, move)):
            return candidate
        raise IllegalMoveError(standstill(self.view))

    @lazy
    def move(self) -> Move | None:
        """The tutor's move. None when the game is won or stuck, or a card waits to be named."""
        if self.with_odds:
            return tutors_move(self.view)
        return None if standstill(self.view) else habit_line(self.view)[0]

    @property
    def choice(self) -> Candidate | None:
        return self._by_move[self.move] if self.move else None

    @lazy
    def plan(self) -> odds.Choice | None:
        return tutors_plan(self.view)

    @lazy
    def chance(self) -> odds.Chance:
        """How often the tutor wins from here."""
        return odds.chance(self.view)


class Candidate:
    """One legal move: its plan, reasons, chance, cost and grade, and what is to blame."""

    def __init__(self, analysis: Analysis, weighed: Weighed, same: tuple[Move, ...]) -> None:
        self.view, self._with_odds = analysis.view, analysis.with_odds
        # A cached analysis is looked up, not held. Circles of references would outlive the cache,
        # and collecting them would stall a hint now and then.
        self._uncached = None if analysis.habits == HABITS else analysis
        self.move, self._said, self.score = weighed
        #: The moves that come to the same thing.
        self.same = same

    def __repr__(self) -> str:
        return f"<Candidate: {self.move}>"

    @property
    def analysis(self) -> Analysis:
        return self._uncached or _usual(self.view, self._with_odds)

    @property
    def chosen(self) -> bool:
        """Whether it is the tutor's move, or comes to the same."""
        return self.analysis.move in (self.move, *self.same)

    @lazy
    def reasons(self) -> tuple[Reason, ...]:
        """The habits' reasons. For the tutor's move they are led by the tutor's own plan."""
        analysis, view = self.analysis, self.view
        if not self.chosen:
            return self._said
        own = tuple(reason for reason in self._said if not isinstance(reason, Named))
        if analysis.habits != HABITS:
            return analyse(view, odds=analysis.with_odds).of(self.move).reasons + own
        if not analysis.with_odds or (plan := self._plan) is None:
            return self._said
        return tuple(reasons_for_plan(view, plan, weigh(view, self.move, HABITS).reasons))

    @property
    def _plan(self) -> odds.Choice | None:
        if self.move == self.analysis.move:
            return self.analysis.plan
        after = self.view.after(self.move)
        rest = None if after.awaits_card else tutors_plan(after)
        return odds.Choice((self.move, *rest.line), rest.kind) if rest else None

    @lazy
    def line(self) -> Line:
        """The plan that the move begins, draws included, or just the move."""
        plans = (reason.line for reason in self.reasons if isinstance(reason, Prepares))
        return next(plans, (self.move,))

    @property
    def pointless(self) -> bool:
        return any(reason.pointless for reason in self.reasons)

    @property
    def _priced(self) -> Candidate:
        """The one candidate that is priced for all that come to the same, under any habits."""
        moves = (self.move, *self.same)
        return next(each for each in analyse(self.view).candidates if each.move in moves)

    @lazy
    def chance(self) -> odds.Chance:
        if self._priced is not self:
            return self._priced.chance
        best = self.analysis.chance
        chance = best if self.chosen else odds.chance_after(self.view, self.move)
        # A lead over the tutor's own move that is within the noise is not quoted.
        return best if chance.value > best.value and self.cost.high > -odds.MISTAKE else chance

    @lazy
    def cost(self) -> odds.Cost:
        """The chance that it gives up against the tutor's move."""
        if self._priced is not self:
            return self._priced.cost
        better = self.analysis.move
        return _FREE if better is None or self.chosen else odds.cost(self.view, self.move, better)

    @property
    def grade(self) -> Grade:
        if self._priced.chosen:
            return Grade.BEST
        cost = self.cost
        if cost.is_mistake:
            return Grade.MISTAKE
        # It surely costs something, and probably enough to be a mistake.
        return Grade.DOUBTFUL if cost.low > 0 and cost.value > odds.MISTAKE else Grade.SOUND

    @lazy
    def harmed(self) -> Harm | None:
        """What a poor move does to a card, and the tutor's plan does not."""
        plan = None if self.grade.sound else analyse(self.view).plan
        return harm_of(self.view, (self.move,), plan.line) if plan else None

    @property
    def harm(self) -> str | None:
        """That in a sentence, which names the card that the move blocks or deprives."""
        return str(self.harmed) if self.harmed else None

    @lazy
    def slip(self) -> Slip | None:
        """What is to blame for a poor move, or for a sound one that only wastes time."""
        if self.grade is Grade.BEST or analyse(self.view).move is None:
            return None
        slip = name_mistake(self.view, self.move, self.cost.better)
        if self.grade.sound:
            return slip if slip and slip.name in IDLE else None
        if self.harmed is None:
            return slip or neglect(HabitKey.HIDDEN, "It leaves fewer ways to the hidden cards.")
        if slip is None or not _accounts_for(slip, self.harmed.loss):
            slip = _BLAME.get(self.harmed.loss, _BLAME_PLACE)
        return slip._replace(text=f"{self.harm} {slip.note}".strip())


def _accounts_for(slip: Slip, loss: Loss) -> bool:
    """Whether the habit that the move breaks is the lesson of the harm that it does."""
    if slip.name == Mistake.WASTING or (loss is Loss.REACH and slip.name == Mistake.RUSHING):
        return False
    return isinstance(slip.name, Mistake) or slip.habit == HabitKey.STEP


_BLAME_PLACE = Slip(Neglect.PLACE, HabitKey.HIDDEN, "")
_BLAME = {
    Loss.SPACE: neglect(HabitKey.EMPTY, ""),
    Loss.SENT_HOME: neglect(HabitKey.HOME, ""),
    Loss.REACH: Slip(Neglect.PILE, THREES, ""),
}
