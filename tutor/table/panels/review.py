"""The review of a game: its story, the moves to look at again, and what to practise."""

from __future__ import annotations

from functools import partial

from tutor.coach.habits import ADVICE
from tutor.coach.habits.names import IDLE
from tutor.coach.judgement import reminder
from tutor.coach.review import Decision, Review, review
from tutor.practice.course import course
from tutor.rules import Game
from tutor.table.grader import Grader
from tutor.table.panels.compare import Compare
from tutor.table.panels.knot import KnotPanel
from tutor.table.panels.retry import Retry
from tutor.table.panels.skill import Skill
from tutor.table.panels.stage import Stage, or_else
from tutor.table.plugin import Change, Message, Panel, field
from tutor.table.worker import Job

_UNLUCKY = "By the cards that you had seen it was sound, but no play wins after it."


class Reviewer(Panel):
    """A review outlives the position: it stays in sight while its mistakes are tried again."""

    name = "review"

    def __init__(
        self,
        stage: Stage,
        grader: Grader,
        retry: Retry,
        skill: Skill,
        knot: KnotPanel,
        compare: Compare,
    ) -> None:
        super().__init__(stage.table)
        self.stage, self._grader, self._retry, self._skill = stage, grader, retry, skill
        self._knot, self._compare = knot, compare
        self._result: Review | None = None
        self._progress: tuple[int, int] | None = None
        #: The parts of the state that stay the same for as long as the review does.
        self._told: dict[str, object] = {}

    def changed(self, change: Change) -> None:
        if change == "start":
            self.on_stop({})

    def state(self) -> object:
        if not self.table.switches["explainer"] or self.stage.withheld:
            return None
        if (result := self._result) is None:
            return {"progress": self._progress, "result": None}
        solver = self.table.switches["solver"]
        changing = {
            "solver": result.solver if solver else None,
            "lost": solver and result.proof.lost is not None,
            "mended": sorted(self._retry.mended),
        }
        current = result.game.history == self.table.game.history
        return {"progress": None, "current": current, "result": self._told | changing}

    def on_start(self, message: Message) -> None:
        if self.stage.withheld:
            return
        # Left on for the next visit, it would keep every later game from counting towards skill.
        self.table.switch("explainer", True, remember=False)
        game, ready = self.table.game.copy(), self._grader.ready
        if self._result is not None and self._result.game.history == game.history:
            return
        if ready is not None and ready.is_of(game):
            self.take(game, ready)
            return

        def look_back(job: Job) -> Review:
            def progress(done: int, total: int) -> None:
                job.report(partial(self._progressed, done, total))

            return review(game, progress=progress, cancel=job.cancel)

        self._result, self._progress = None, (0, len(game.history))
        work = or_else(look_back, partial(self.on_stop, message))
        self.table.think(self.name, work, partial(self.take, game), keep=True)

    def on_stop(self, message: Message) -> None:
        self.table.forget(self.name)
        self._result = self._progress = None

    def on_retry(self, message: Message) -> None:
        result, move = self._result, self._move_in(message)
        if result and move and not result.was_lost(move.index):
            self._retry.begin(result.game, move, lost_the_deal=move is result.losing_move)

    def on_compare(self, message: Message) -> None:
        if move := self._move_in(message):
            self._compare.show(move.view, move.move, as_played=True)

    def on_cause(self, message: Message) -> None:
        """Show the knot as it stood when the deal was first proved lost."""
        if self._result is not None and (lost := self._result.proof.lost) is not None:
            self._knot.show(self._result.game.rewound(lost))

    def take(self, game: Game, result: Review) -> None:
        """Show a finished review of ``game``, and count its mistakes in the learner's progress."""
        self._result, self._progress, self._grader.ready = result, None, result
        self._told = {
            "outcome": result.outcome,
            "headline": result.headline,
            "story": result.story,
            "wentWell": result.went_well,
            "takeaway": _takeaway(result),
            "chart": _chart_of(result) if game.history else None,
            "summary": result.summary,
            "moves": [_move(result, each) for each in _listed(result)],
            "patterns": [each.text for each in result.patterns if each.name in IDLE],
        }
        self._retry.mended.clear()
        self._skill.reviewed(game, result)

    def _move_in(self, message: Message) -> Decision | None:
        index = field(message, "index", int)
        listed = _listed(self._result) if self._result else []
        return next((each for each in listed if each.index == index), None)

    def _progressed(self, done: int, total: int) -> None:
        self._progress = done, total


def _listed(result: Review) -> list[Decision]:
    """The move that lost the deal, whatever its grade, and then the poor moves in order."""
    poor = (each for each in result.decisions if not each.sound and each is not result.losing_move)
    return [*filter(None, [result.losing_move]), *poor]


def _move(result: Review, decision: Decision) -> dict[str, object]:
    """It does not give the better move away."""
    fault = _UNLUCKY if decision.sound else decision.fault
    if decision.habit and decision.diagnosis:
        fault = f"{fault} {reminder(decision.diagnosis)}"
    return {
        "index": decision.index,
        "words": decision.words,
        "grade": decision.grade,
        "fault": fault,
        "fatal": decision is result.losing_move,
        "wasLost": result.was_lost(decision.index),
    }


def _takeaway(result: Review) -> dict[str, object]:
    """The sentence, the habit's advice, and the pages that teach it and drill it."""
    if (habit := result.habit) is None:
        return {"text": result.takeaway}
    lesson = course().teaching(habit)
    drills = (
        {"file": page.file, "title": page.title, "cell": cell}
        for page in reversed(course().pages)
        for cell, code in page.code.items()
        if "Puzzle.drills()" in code
    )
    return {
        "text": result.takeaway,
        "advice": ADVICE[habit],
        "lesson": lesson and {"file": lesson.file, "title": lesson.title, "number": lesson.number},
        "drill": next(drills, None),
    }


def _chart_of(result: Review) -> dict[str, str]:
    chart = result.chart()
    return {"src": chart.data_uri(), "alt": chart.alt}
