"""All that the tutor thinks about one view. Whatever shows advice only selects from this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.detectors import has_unseen
from tutor.coach.habits.differences import Difference, Outdone
from tutor.coach.habits.hidden import PREPARED, BeginsPlan
from tutor.coach.habits.mistakes import Diagnosis, diagnose, name_mistake
from tutor.coach.habits.names import IDLE, Key
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Start
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.reasons import Named, Prepares, Reason
from tutor.coach.habits.scoring import Weighed, checked_habits, plans_by
from tutor.coach.order import groups_in_order, sameness
from tutor.engine import odds
from tutor.engine.plans.encoding import Scene, pack
from tutor.rules import DRAW, IllegalMoveError, Move, View
from tutor.rules.notation import legal_move
from tutor.rules.reach import Line
from tutor.system.lazy import lazy
from tutor.words.game_over import game_over_reason

if TYPE_CHECKING:
    from tutor.coach import causes, choice
    from tutor.coach.choice import Judged
else:

    class _OnFirstUse:
        """A module that needs NumPy, which the habits must be able to talk without."""

        def __init__(self, name):
            self._name = name

        def __getattr__(self, name):
            return getattr(import_module(self._name), name)

    causes, choice = _OnFirstUse("tutor.coach.causes"), _OnFirstUse("tutor.coach.choice")

_FREE = odds.Cost(0.0, 0.0, 0.0)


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


class Option(NamedTuple):
    """A plan as one side of a comparison."""

    plan: Plan
    #: Its place in the habits' order, the first being 0. A row's second plan is half a place on.
    rank: float
    #: Where the samples take over, if the odds are in use.
    end: Scene
    #: The moves that lead there. Its first move may do better with another sequel than its own.
    judged: Line = ()


class Analysis:
    """Each part is worked out when it is first read."""

    def __init__(self, view: View, habits: tuple[Habit, ...], with_odds: bool) -> None:
        self.view, self.habits, self.with_odds = view, habits, with_odds
        #: The plans as the tutor's own habits rank them.
        self.plans = plans_by(view, HABITS)
        self._causes: dict[tuple[Option, Option], Difference | None] = {}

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
        """The candidate for a legal move. That for a draw is graded by the plan that it advises."""
        if candidate := self._by_move.get(legal_move(self.view, move)):
            return candidate
        raise IllegalMoveError(game_over_reason(self.view))

    def as_played(self, move: Move | str) -> Candidate:
        """The same for a move that somebody makes, since one draw commits them to no plan."""
        candidate = self.of(move)
        return self._one_draw if candidate.move.is_draw and not candidate.chosen else candidate

    @lazy
    def _one_draw(self) -> Candidate:
        row = self.of(DRAW)
        return Candidate(self, Weighed(DRAW, row.reasons, row.score), (), committed=False)

    @lazy
    def move(self) -> Move | None:
        """The tutor's move. None when the game is won or stuck, or a card waits to be named."""
        if not self.with_odds:
            return None if game_over_reason(self.view) else habit_line(self.view)[0]
        move = choice.tutors_move(self.view)
        if move is None or move.column is None:
            return move
        listed = (group[0].move for group in groups_in_order(self.view, HABITS))
        return next(
            each for each in listed if sameness(self.view, each) == sameness(self.view, move)
        )

    @property
    def choice(self) -> Candidate | None:
        return self._by_move[self.move] if self.move else None

    @lazy
    def passed_over(self) -> Start | None:
        """The start of the habits' own plan, where the tutor makes an exception."""
        step = choice.tutors_step(self.view) if self.with_odds and self.move else None
        if step is None or step.overruled is None:
            return None
        row = analyse(self.view).of(step.overruled.move)
        if not row.chosen:
            return step.overruled
        # Choosing again after each move may come back to the habits' plan after all.
        mine, theirs = (
            {leg.what for leg in p.essential} for p in (row.option.plan, step.overruled.plan)
        )
        return None if mine == theirs else step.overruled

    @lazy
    def overruled(self) -> Option | None:
        """That plan as one side of a comparison, which takes more samples to make."""
        if (start := self.passed_over) is None:
            return None
        row = analyse(self.view).of(start.move)
        return self._option_of(start, -1) if row.chosen else row.option

    @lazy
    def rival(self) -> Option | None:
        """The plan that comes nearest to the tutor's choice: the habits' own, or their next."""
        if self.overruled or self.choice is None:
            return self.overruled
        usual = analyse(self.view, odds=self.with_odds)
        if start := self.runner_up:
            row = usual.of(start.move)
            own = not row.chosen and self.plans.begun_by(start.move) == start
            return row.option if own else self._option_of(start, row.rank + 0.5)
        others = (row for row in usual.candidates if not row.chosen and not row.pointless)
        return next((row.option for row in others), None)

    @lazy
    def runner_up(self) -> Start | None:
        """The habits' second plan, where their first is what they would play."""
        best = self.plans.best
        return self.plans.runner_up if best and habit_line(self.view)[:1] == (best.move,) else None

    def _option_of(self, start: Start, rank: float) -> Option:
        return Option(start.plan, rank, start.packed.scene())

    @lazy
    def way(self) -> Judged:
        return choice.tutors_way(self.view)

    @lazy
    def chance(self) -> odds.Chance:
        """How often the tutor wins from here."""
        return choice.chance_of(self.view, self.way)

    def gap(self, option: Option, other: Option) -> odds.Cost:
        """The chance that one option gives up against the other."""
        cost = choice.cost_of(self.view, option.end, other.end)
        worse, better = (option, other) if cost.value > 0 else (other, option)
        if not (cost.clear and self.choice and worse is self.choice.option):
            return cost
        # The tutor's move gets the same credit as any other for a plan that it does not block.
        if worse.plan.move.is_draw and self.view.rules.trips is None and has_unseen(self.view):
            return _FREE
        rival = choice.Judged(better.judged or better.plan.line, better.end)
        end = choice.way_after(self.view, worse.plan.move, rival).end
        ends = (end, better.end) if worse is option else (better.end, end)
        credited = choice.cost_of(self.view, *ends)
        cost = min(cost, credited, key=lambda each: abs(each.value))
        # Among many rivals one may lead by chance, so a lead over the tutor's move must be sure.
        return replace(cost, clear=cost.low > odds.MISTAKE or cost.high < -odds.MISTAKE)

    def cause(self, better: Option, worse: Option) -> Difference | None:
        """Why the odds put one option clearly ahead of the other."""
        if (better, worse) not in self._causes:
            found = causes.cause_of(better.plan, worse.plan, (better.end, worse.end))
            self._causes[better, worse] = found
        return self._causes[better, worse]


class Candidate:
    """One legal move: its plan, reasons, chance, cost and grade, and what is to blame."""

    def __init__(
        self, analysis: Analysis, weighed: Weighed, same: tuple[Move, ...], committed: bool = True
    ) -> None:
        self.view, self._with_odds = analysis.view, analysis.with_odds
        # A cached analysis is looked up, not held. Circles of references would outlive the cache,
        # and collecting them would stall a hint now and then.
        self._uncached = None if analysis.habits == HABITS else analysis
        self.move, self._said, self.score = weighed
        #: The moves that come to the same thing.
        self.same = same
        self._committed = committed

    def __repr__(self) -> str:
        return f"<Candidate: {self.move}>"

    @property
    def analysis(self) -> Analysis:
        return self._uncached or _usual(self.view, self._with_odds)

    @property
    def chosen(self) -> bool:
        """Whether it is the tutor's move, or comes to the same."""
        return self.analysis.move in (self.move, *self.same)

    @property
    def _row(self) -> Candidate:
        """The row that stands for it in the tutor's own ranking, whatever the habits are here."""
        usual = analyse(self.view, odds=self._with_odds)
        if not self._committed:
            return usual.as_played(self.move)
        return next(each for each in usual.candidates if each.move in (self.move, *self.same))

    @property
    def rank(self) -> int:
        rows = analyse(self.view, odds=False).candidates
        return next(at for at, row in enumerate(rows) if self.move in (row.move, *row.same))

    @lazy
    def reasons(self) -> tuple[Reason, ...]:
        """The habits' reasons. For the tutor's move, the plan that it will follow leads."""
        analysis = self.analysis
        if not self.chosen:
            return self._said
        if analysis.habits != HABITS:
            own = tuple(reason for reason in self._said if not isinstance(reason, Named))
            return analyse(self.view, odds=self._with_odds).of(self.move).reasons + own
        return self._with_the_tutors_plan() if self._with_odds else self._said

    def _with_the_tutors_plan(self) -> tuple[Reason, ...]:
        step, said = choice.tutors_step(self.view), self._said
        if step is None or not (step.start or step.overruled):
            return said
        kept = [each for each in said if not (each.idle or isinstance(each, Outdone))]
        if step.start is None or any(reason.enough for reason in kept[:1]):
            return tuple(kept) or said
        # The listed move may put a card on the other twin than the tutor's first thought did.
        after = self.view.after(self.move)
        more = len(step.start.plan.line) > 1 and not after.awaits_card
        plan = Plan(self.view, (self.move, *(choice.tutors_line(after) if more else ())))
        if not plan.legs or (step.start.plan.turns and not plan.turns):
            plan = step.start.plan
        weight = said[0].weight if isinstance(said[0], BeginsPlan) else PREPARED
        lead = BeginsPlan(plan, self.analysis.plans.counts, weight)
        return lead, *(each for each in kept if not each.against or lead.bears_out(each))

    @lazy
    def plan(self) -> Plan:
        """The plan that its reasons tell of, or just the move."""
        plans = (reason.plan for reason in self.reasons if isinstance(reason, Prepares))
        return next(plans, None) or Plan(self.view, (self.move,))

    @lazy
    def line(self) -> Line:
        """The plan that the move begins, draws included, or just the move."""
        line = self.plan.line
        if not (self._with_odds and self.chosen and len(line) > 1):
            return line
        # The tutor announces no more than it will go on to advise.
        sequel = zip(line[1:], choice.tutors_line(self.view.after(self.move)), strict=False)
        return self.move, *(move for move, _ in takewhile(lambda pair: pair[0] == pair[1], sequel))

    @property
    def pointless(self) -> bool:
        return any(reason.pointless for reason in self.reasons)

    @lazy
    def option(self) -> Option:
        """The move with all that would follow it, up to the next card turned."""
        if self._row is not self:
            return self._row.option
        start = self.analysis.plans.begun_by(self.move) if self._committed else None
        own = self.plan.line if self._committed and len(self.plan.line) > 1 else None
        if not self._with_odds:
            plan = Plan(self.view, own or self._with_the_habits_sequel())
            return Option(plan, self.rank, pack(plan.end))
        way = self._way(start)
        return Option(
            Plan(self.view, own or way.line or (self.move,)), self.rank, way.end, way.line
        )

    def _way(self, start: Start | None) -> Judged:
        best = self.analysis.way
        if self.chosen:
            return best
        if start and self.move.is_draw:
            return choice.Judged(start.plan.line, start.packed.scene())
        return choice.way_after(self.view, self.move, best, start)

    def _with_the_habits_sequel(self) -> Line:
        after = self.view.after(self.move)
        sequel = plans_by(after, HABITS).best
        return (self.move, *(sequel.plan.line if sequel else ()))

    @lazy
    def _priced(self) -> Candidate:
        usual = analyse(self.view)
        return (usual.of(self.move) if self._committed else usual.as_played(self.move))._row

    @lazy
    def chance(self) -> odds.Chance:
        if self._priced is not self:
            return self._priced.chance
        best = self.analysis.chance
        if self.chosen:
            return best
        chance = choice.chance_of(self.view, choice.Judged(self.option.plan.line, self.option.end))
        # A lead over the tutor's own move that is within the noise is not quoted.
        return best if chance.value > best.value and self.cost.high > -odds.MISTAKE else chance

    @lazy
    def cost(self) -> odds.Cost:
        """The chance that it gives up against the tutor's move."""
        if self._priced is not self:
            return self._priced.cost
        analysis = self.analysis
        if analysis.move is None or self.chosen:
            return _FREE
        cost = choice.cost_of(self.view, self.option.end, analysis.way.end)
        return cost if cost == _FREE else replace(cost, better=analysis.move)

    @property
    def grade(self) -> Grade:
        if self._priced.chosen:
            return Grade.BEST
        cost = self.cost
        if cost.is_mistake:
            return Grade.MISTAKE
        # It surely costs something, and probably enough to be a mistake.
        return Grade.DOUBTFUL if cost.low > 0 and cost.value > odds.MISTAKE else Grade.SOUND

    @property
    def cause(self) -> Difference | None:
        """What parts a poor move from the tutor's."""
        usual = analyse(self.view)
        if self.grade.sound or usual.choice is None:
            return None
        return usual.cause(usual.choice.option, self._priced.option)

    @lazy
    def diagnosis(self) -> Diagnosis | None:
        """What is to blame for a poor move, or for a sound one that only wastes time."""
        if self.grade is Grade.BEST or analyse(self.view).move is None:
            return None
        diagnosis = name_mistake(self.view, self.move, self.cost.better)
        if self.grade.sound:
            return diagnosis if diagnosis and diagnosis.name in IDLE else None
        return diagnose(diagnosis, self.cause)
