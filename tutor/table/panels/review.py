"""The review of a game, and "Try that again" for each of its mistakes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from tutor.coach.judgement import reminder
from tutor.coach.review import Decision, Review, judge, review
from tutor.rules import Game
from tutor.table.panels.compare import Compare
from tutor.table.panels.knot import KnotPanel
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.skill import Skill
from tutor.table.panels.stage import Stage, or_else, rewound
from tutor.table.panels.timeline import Timeline
from tutor.table.plugin import Message, Panel, field
from tutor.table.session import Change
from tutor.table.worker import Job


class Reviewer(Panel):
    """A review outlives the position: it stays in sight while its mistakes are tried again."""

    name = "review"

    def __init__(
        self, stage: Stage, retry: Retry, skill: Skill, knot: KnotPanel, compare: Compare
    ) -> None:
        super().__init__(stage.table)
        self.stage, self._retry, self._skill, self._knot = stage, retry, skill, knot
        self._compare = compare
        self._reviewed: tuple[Game, Review] | None = None
        self._progress: tuple[int, int] | None = None
        self._chart: dict[str, str] | None = None

    def changed(self, change: Change) -> None:
        if change == "start":
            self.on_stop({})

    def state(self) -> object:
        if not self.table.switches["explainer"] or self.stage.withheld:
            return None
        if self._reviewed is None:
            return {"progress": self._progress, "result": None}
        game, result = self._reviewed
        return {
            "progress": None,
            "current": game.history == self.table.game.history,
            "result": {
                "outcome": result.outcome,
                "headline": result.headline,
                "summary": result.summary,
                "solver": result.solver if self.table.switches["solver"] else None,
                "lost": self.table.switches["solver"] and result.proof.lost is not None,
                "chart": self._chart,
                "mistakes": self._mistakes(result),
                "patterns": [pattern.text for pattern in result.patterns],
            },
        }

    def on_start(self, message: Message) -> None:
        if self.stage.withheld:
            return
        # Left on for the next visit, it would keep every later game from counting towards skill.
        self.table.switch("explainer", True, remember=False)
        game = self.table.game.copy()
        if self._reviewed is not None and self._reviewed[0].history == game.history:
            return

        def look_back(job: Job) -> Review:
            def progress(done: int, total: int) -> None:
                job.report(partial(self._progressed, done, total))

            return review(game, progress=progress, cancel=job.cancel)

        self._reviewed, self._progress = None, (0, len(game.history))
        work = or_else(look_back, partial(self.on_stop, message))
        self.table.think(self.name, work, partial(self.take, game), keep=True)

    def on_stop(self, message: Message) -> None:
        self.table.forget(self.name)
        self._reviewed = self._progress = None

    def on_retry(self, message: Message) -> None:
        if self._reviewed is not None and (mistake := self._mistake_in(message)):
            self._retry.begin(self._reviewed[0], mistake)

    def on_compare(self, message: Message) -> None:
        if mistake := self._mistake_in(message):
            self._compare.show(mistake.view, mistake.move, as_played=True)

    def on_cause(self, message: Message) -> None:
        """Show the knot as it stood when the deal was first proved lost."""
        if self._reviewed is not None and (lost := self._reviewed[1].proof.lost) is not None:
            self._knot.show(rewound(self._reviewed[0], lost))

    def take(self, game: Game, result: Review) -> None:
        """Show a finished review of ``game``, and count its mistakes in the learner's progress."""
        self._reviewed, self._progress, self._chart = (game, result), None, None
        self._retry.mended.clear()
        if game.history:
            self.table.think(self.name, lambda job: _chart_of(result), self._charted, keep=True)
        self._skill.reviewed(game, result)

    def _mistake_in(self, message: Message) -> Decision | None:
        index = field(message, "index", int)
        mistakes = self._reviewed[1].mistakes if self._reviewed else ()
        return next((mistake for mistake in mistakes if mistake.index == index), None)

    def _progressed(self, done: int, total: int) -> None:
        self._progress = done, total

    def _charted(self, chart: dict[str, str]) -> None:
        self._chart = chart

    def _mistakes(self, result: Review) -> list[dict[str, object]]:
        """The one that lost the game, and then the others in order. None gives its answer away."""
        return [
            {
                "index": mistake.index,
                "words": mistake.words,
                "fault": f"{mistake.fault} {reminder(mistake.diagnosis)}".strip(),
                "fatal": mistake.index == result.turning_point,
                "mended": mistake.index in self._retry.mended,
            }
            for mistake in sorted(result.mistakes, key=lambda d: d.index != result.turning_point)
        ]


def _chart_of(result: Review) -> dict[str, str]:
    chart = result.chart()
    return {"src": chart.data_uri(), "alt": chart.alt}


@dataclass
class _Try:
    before: Game
    mistake: Decision
    #: "open", "checking", "sound", "unsound" or "shown"
    status: str = "open"
    text: str = ""


class Retry(Panel):
    name = "retry"

    def __init__(self, stage: Stage, line: LinePlayer, timeline: Timeline) -> None:
        super().__init__(stage.table)
        self._line, self._timeline = line, timeline
        self._try: _Try | None = None
        #: The mistakes, by their place in the history, for which a sound move has been found.
        self.mended: set[int] = set()

    @property
    def under_way(self) -> bool:
        return self._try is not None and self._try.status != "sound"

    def begin(self, game: Game, mistake: Decision) -> None:
        self._line.leave()
        self._timeline.bookmark(self.table.game)
        self._try = None
        before = rewound(game, mistake.index)
        self.table.adopt(before)
        self._try = _Try(before, mistake, text=mistake.prompt)

    def changed(self, change: Change) -> None:
        attempt, history = self._try, self.table.game.history
        if attempt is None or change in ("shown", "switch"):
            return
        gone_back = history[: attempt.mistake.index] != attempt.before.history
        if change in ("start", "python") or gone_back or attempt.status == "sound":
            self.on_close({})
        else:
            attempt.status = "checking"
            first_choice = partial(_first_choice, self.table.game.copy(), attempt.mistake.index)
            judged = partial(self._judged, attempt)
            work = or_else(first_choice, partial(judged, None))
            self.table.think(self.name, work, judged, keep=True)

    def state(self) -> object:
        if (attempt := self._try) is None:
            return None
        return {"index": attempt.mistake.index, "status": attempt.status, "text": attempt.text}

    def on_again(self, message: Message) -> None:
        if self._try is not None:
            self.begin(self._try.before, self._try.mistake)

    def on_show(self, message: Message) -> None:
        self.on_again(message)
        if (attempt := self._try) is not None:
            self.table.forget(self.name)
            attempt.status, attempt.text = "shown", attempt.mistake.text
            if better := attempt.mistake.better:
                self.table.point(arrows=[better])

    def on_close(self, message: Message) -> None:
        self.table.forget(self.name)
        self._try = None

    def _judged(self, attempt: _Try, decision: Decision | None) -> None:
        if decision is None:
            attempt.status, attempt.text = "open", attempt.mistake.prompt
            return
        if decision.sound:
            attempt.status, attempt.text = "sound", decision.text
            self.mended.add(attempt.mistake.index)
        else:
            attempt.status, attempt.text = "unsound", decision.fault


def _first_choice(game: Game, since: int, job: Job) -> Decision | None:
    """The grade of the first move from ``since`` on that is more than a draw on the way."""
    for index, move in enumerate(game.history[since:], since):
        if job.cancel.is_set():
            break
        decision = judge(rewound(game, index), move)
        if not decision.waiting:
            return decision
    return None
