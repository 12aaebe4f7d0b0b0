"""All that an answer may draw on: the game, its analysis, and the answer before."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Protocol

from tutor.coach.analysis import Analysis, Candidate, analyse
from tutor.coach.explanation import Explanation, why
from tutor.coach.habits import HABITS, Habit
from tutor.coach.questions.answer import Answer, Thread
from tutor.coach.questions.queries import Query
from tutor.coach.questions.subject import Subject
from tutor.coach.review.report import Progress
from tutor.rules import Game, Move, View
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.words.grammar import lower
from tutor.words.lines import legs, tell


class Learner(Protocol):
    """The learner's record, which is kept above the coach."""

    @property
    def standing(self) -> tuple[str, ...]: ...

    @property
    def practise_next(self) -> str: ...


@dataclass(frozen=True)
class Setting:
    """What a question may refer to, and what its answer may use."""

    learner: Callable[[], Learner]
    after: Answer | None = None
    #: The open warning, the hint or the card picked up.
    screen: Subject | None = None
    refused: Move | str | None = None
    habits: tuple[Habit, ...] = tuple(HABITS)
    solver: bool = True
    progress: Progress | bool = False
    cancel: Event | None = None


@dataclass(frozen=True)
class Situation:
    """One table, at one point of a conversation. ``last`` is the answer before, on this table."""

    game: Game
    setting: Setting
    last: Answer | None
    subject: Subject

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def thread(self) -> Thread:
        return self.last.thread if self.last else Thread()

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.view, self.setting.habits)

    @property
    def choice(self) -> Candidate:
        """The tutor's move. No answer that needs it is reached once the game is over."""
        assert self.analysis.choice is not None
        return self.analysis.choice

    @property
    def line(self) -> Line:
        """The tutor's plan, if the game is not over."""
        return self.analysis.choice.line if self.analysis.choice else ()

    def before(self, index: int) -> Situation:
        """The situation as it was before ``history[index]``."""
        return Situation(self.game.rewound(index), self.setting, None, Subject())

    def ranked(self, moves: Iterable[Move]) -> list[Candidate]:
        """Legal moves, the tutor's first, then those of its plan, the sound ones, and the rest."""
        order = [candidate.move for candidate in self.analysis.candidates]

        def rank(each: Candidate) -> tuple[bool, bool, bool, int]:
            row = min(order.index(move) for move in (each.move, *each.same) if move in order)
            planned = each.move in self.choice.line and each.grade.sound
            return not each.chosen, not planned, not each.grade.sound, row

        return sorted(map(self.analysis.of, dict.fromkeys(moves)), key=rank)

    def explain(self, move: Move, against: Move | None = None) -> Explanation:
        return why(self.view, move, against=against, habits=self.setting.habits, solver=False)

    def comparison(self, one: Move, other: Move) -> str:
        """Which of two moves to play, or that either will do, and why."""
        if other in self.analysis.of(one).same:
            return (
                f"Either will do: it comes to the same if you {self.do(one)} or {self.do(other)}."
            )
        return self.explain(one, other).comparison

    def against(self, fault: Candidate | None) -> str:
        """What Why? holds against the poor move of a line, on the table where it comes."""
        if fault is None:
            return ""
        return " ".join(why(fault.view, fault.move, habits=self.setting.habits, solver=False).costs)

    def do(self, move: Move) -> str:
        """``move the 7♥ onto the 8♠``."""
        return lower(describe(self.view, move))

    @property
    def plan(self) -> str:
        """The tutor's plan, to stand inside a sentence. Of a long one, the start and the aim."""
        told = list(legs(self.view, self.choice.line))
        if not told:
            drawing = self.do(self.choice.move)
            return f"{drawing}, to see more of the pile" if self.view.draws_to_unseen() else drawing
        if not told[2:]:
            return tell(told)
        last = told[-1]
        aim = f"turn a card in column {last.turns}" if last.turns else f"play the {last.card.name}"
        return f"{told[0].order}, the first of {len(told)} card moves that {aim}"

    @property
    def advice(self) -> str:
        """What to do now, to end an answer that is about something else."""
        if self.analysis.choice:
            return f"For now, {self.plan}."
        return "You are stuck, so undo some moves, or take a new deal." if self.game.stuck else ""

    def is_repeat(self, query: Query, answer: Answer) -> bool:
        """Whether ``answer`` is an earlier one over again, but for an opening yes or no."""
        last = self.last.body if self.last and len(answer.body) >= len(self.last.body) - 1 else ()
        said = self.thread.said if query == self.thread.query else last
        return all(any(old.endswith(text) for old in said) for text in answer.body)
