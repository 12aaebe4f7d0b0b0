"""The question box."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tutor.engine import odds
from tutor.table.panels.line import Line
from tutor.table.panels.review import Reviewer
from tutor.table.panels.stage import Adviser, Stage
from tutor.table.plugin import Message, field
from tutor.table.worker import Job

if TYPE_CHECKING:
    from tutor.coach.questions import Answer

Suggest = Callable[..., list[str]]

LONGEST_QUESTION = 300


class Questions(Adviser):
    """Most tables are never asked anything, so the vocabulary is loaded late, in the worker."""

    name = "ask"
    switches = ("solver",)

    def __init__(self, stage: Stage, line: Line, reviewer: Reviewer) -> None:
        super().__init__(stage)
        self._line, self._reviewer = line, reviewer
        self._suggest: Suggest = lambda game, refused: []
        self._question: str | None = None
        self._answer: Answer | None = None
        self._progress: tuple[int, int] | None = None

    def start_over(self) -> None:
        self._question = self._answer = self._progress = None

    def state(self) -> object:
        if not self.table.switches["explainer"] or self.stage.withheld:
            return None
        answer = self._answer
        follow_ups = answer.follow_ups if answer else ()
        return {
            "question": self._question,
            "progress": self._progress,
            "warming": not odds.ready(),
            "offers": list(
                follow_ups or self._suggest(self.stage.game, refused=self.table.refused)
            ),
            "answer": answer
            and {
                "paragraphs": list(answer.paragraphs),
                "solver": answer.solver,
                "hasLine": bool(answer.line),
                "hasReview": answer.review is not None and not self.table.fixed,
            },
        }

    def on_open(self, message: Message) -> None:
        def load(job: Job) -> Suggest:
            from tutor.coach.questions import suggestions

            return suggestions

        self.table.think("suggestions", load, partial(setattr, self, "_suggest"), keep=True)

    def on_ask(self, message: Message) -> None:
        self.refuse_if_withheld()
        question = field(message, "text", str).strip()[:LONGEST_QUESTION]
        if not question:
            return
        if self.stage.behind is not None:
            self._line.leave()
        game, refused = self.stage.game.copy(), self.table.refused
        solver = self.table.switches["solver"]

        def answer(job: Job) -> Answer:
            from tutor.coach.questions import ask

            def progress(done: int, total: int) -> None:
                job.report(partial(self._progressed, done, total))

            return ask(
                game, question, refused=refused, solver=solver, progress=progress, cancel=job.cancel
            )

        self._question, self._answer, self._progress = question, None, None
        self.think(answer, self._answered)

    def on_follow(self, message: Message) -> None:
        if self._answer is not None:
            self._line.show_what_if("What follows", self.stage.game, self._answer.line)

    def stop_waiting(self) -> None:
        self.start_over()

    def _progressed(self, done: int, total: int) -> None:
        self._progress = done, total

    def _answered(self, answer: Answer) -> None:
        self._answer, self._progress = answer, None
        legal = self.stage.game.legal_moves()
        if self.stage.behind is None:
            arrows = [move for move in answer.moves if move in legal and answer.review is None]
            self.table.point(arrows=arrows, cards=answer.cards)
        if answer.review is not None:
            self._reviewer.take(self.stage.game.copy(), answer.review)
