"""One move, graded by the fair odds that it gave up. Nothing here sees an unseen card."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.analysis import Candidate, Grade, analyse
from tutor.coach.habits.mistakes import Diagnosis
from tutor.coach.habits.names import IDLE, HabitKey, Mistake
from tutor.coach.hints import hint
from tutor.coach.judgement import GRADE_WORDS, fault, reminder
from tutor.engine import odds
from tutor.rules import Game, Move, View
from tutor.rules.notation import describe, legal_move
from tutor.words.grammar import lower


@dataclass(frozen=True, repr=False)
class Decision:
    """A move and its grade: "best", "sound", "doubtful" or "mistake"."""

    index: int
    view: View
    move: Move
    grade: Grade
    cost: odds.Cost
    diagnosis: Diagnosis | None = None
    #: The key of the habit that a poor move breaks. None where no one habit explains it.
    habit: str | None = None

    @property
    def words(self) -> str:
        return describe(self.view, self.move)

    @property
    def sound(self) -> bool:
        return self.grade.sound

    @property
    def better(self) -> Move | None:
        """The tutor's move, where this one was shown to be worse."""
        return None if self.sound else self.cost.better

    @property
    def name(self) -> str | None:
        """The mistake or the habit involved."""
        return self.diagnosis.name if self.diagnosis else None

    @property
    def waiting(self) -> bool:
        """Whether the move does no harm and settles nothing, so that the choice is still ahead."""
        if not self.sound:
            return False
        if not self.move.is_draw:
            return self.name in IDLE
        line = analyse(self.view).way.line
        return not line or not all(move.is_draw for move in line)

    @property
    def fault(self) -> str:
        """What a poor move does and costs, without the better move: finding that is the lesson."""
        return fault(self.diagnosis, self.cost)

    @property
    def text(self) -> str:
        """The judgement, its reason, and what was better."""
        if self.sound:
            return " ".join(filter(None, (self.judgement, self.diagnosis and self.diagnosis.text)))
        better = hint(self.view)
        parts = [self.judgement, self.fault, reminder(self.diagnosis)]
        return " ".join(filter(None, (*parts, f"Better: {better.briefly}" if better else "")))

    @property
    def prompt(self) -> str:
        """An invitation to try again, which does not give the answer away."""
        opening = f"At move {self.index + 1} you chose to {lower(self.words)}."
        return f"{opening} {self.judgement} Find a {'sound' if self.sound else 'better'} move."

    @property
    def judgement(self) -> str:
        return f"That is {GRADE_WORDS[self.grade]}."

    def __str__(self) -> str:
        return f"Move {self.index + 1}: {self.words}. {self.text}"

    def __repr__(self) -> str:
        return f"<Decision: move {self.index + 1}, {self.move}, {self.grade}>"


def decide(index: int, view: View, move: Move) -> Decision:
    """The grade of the legal ``move``, which is number ``index`` of a history."""
    if view.won:
        return Decision(index, view, move, Grade.SOUND, odds.Cost(0.0, 0.0, 0.0, None))
    candidate = analyse(view).as_played(move)
    grade, cost, diagnosis = candidate.grade, candidate.cost, candidate.diagnosis
    return Decision(index, view, move, grade, cost, diagnosis, broken_habit(candidate))


def broken_habit(candidate: Candidate) -> str | None:
    """The key of the habit that would have kept a learner from a poor move, if there is one."""
    diagnosis, best = candidate.diagnosis, candidate.analysis.choice
    if candidate.grade.sound or diagnosis is None or best is None:
        return None
    if best.move.is_draw and best.reasons and best.reasons[0].habit == HabitKey.TRIPS:
        return str(HabitKey.TRIPS)
    explained = candidate.cause is not None or isinstance(diagnosis.name, Mistake)
    return str(diagnosis.habit) if explained and diagnosis.habit else None


def judge(game: Game, move: Move | str) -> Decision:
    """Grade ``move`` before it is played. A retry is accepted when the answer is ``sound``."""
    return decide(len(game.history), game.view, legal_move(game.view, move))
