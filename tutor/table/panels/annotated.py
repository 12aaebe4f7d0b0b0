"""An annotated deal: notes to step through, "your move?" pauses, and room to wander off."""

from __future__ import annotations

from itertools import accumulate, groupby

from tutor.practice.annotated import AnnotatedDeal, Step
from tutor.practice.annotated.answers import foreseen, reply_to
from tutor.practice.annotated.notes import why_not
from tutor.practice.annotated.script import WrongAnswer
from tutor.practice.course import Goal
from tutor.practice.learner import record_goal
from tutor.rules import Move
from tutor.rules.notation import describe_line
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Stage
from tutor.table.plugin import Change, Message, Panel, field

REPLIES = {
    "same": "Yes, that is the move.",
    "early": "Yes. This game plays the same moves in another order.",
    "also": "That is as good. Go on to see the move that this game plays.",
    "other": "That is not the answer.",
}


class Annotated(Panel):
    """The browser keeps the time: it sends a tick for each move of a step, and for each caption."""

    name = "annotated"

    def __init__(self, stage: Stage, line: LinePlayer, deal: AnnotatedDeal, autoplay: bool) -> None:
        super().__init__(stage.table)
        self._line = line
        self.stage, self._deal, self._playing = stage, deal, autoplay
        #: Watching a deal that plays itself does not count as the lesson on annotated deals.
        self._tour = autoplay
        self._whole = deal.game(len(deal.steps))
        #: The moves played by the end of each step. Step 0 is the introduction.
        self._ends = [0, *accumulate(len(step.moves) for step in deal.steps)]
        self._step = self._played = 0
        #: Counts what has been shown, so that a tick from a second view is not acted on twice.
        self._beat = 0
        self._asking = False
        self._reply: str | None = None
        self._reason = ""
        #: The author's answer to the wrong move that has just been made.
        self._wrong: WrongAnswer | None = None
        self.table.fixed, self.table.title = True, deal.title
        self.table.lend(deal.aids)
        self.table.start(deal.game())

    def changed(self, change: Change) -> None:
        if change in ("start", "shown", "switch"):
            return
        history = self.table.game.history
        if self._asking and history[: self._played] == self._whole.history[: self._played]:
            self._hear(history[self._played :])
        elif self._away:
            self._playing = False
            self._enter(self._step)
            self.stage.withhold(False)
            if len(history) in self._ends and history == self._whole.history[: len(history)]:
                self._go(self._ends.index(len(history)))

    def state(self) -> object:
        running = self._played < self._ends[self._step]
        note = self._steps[self._step - 1].note if self._step else self._deal.intro
        return {
            "step": self._step,
            "count": len(self._steps),
            "beat": self._beat,
            "moves": self._moves_in_words(),
            "moveCount": self._ends[self._step] - self._ends[max(self._step - 1, 0)],
            "note": None if running else note,
            "running": running,
            "playing": self._playing,
            "question": self._steps[self._step].question if self._asking else None,
            "reply": self._reply,
            "replyText": REPLIES.get(self._reply or ""),
            "reason": self._reason,
            "hasLine": bool(self._reply == "other" and self._wrong and self._wrong.sequel),
            "away": self._away and not self._asking,
        }

    def on_next(self, message: Message) -> None:
        if self._played < self._ends[self._step] or (self._away and not self._asking):
            self._go(self._step)
        elif self._step == len(self._steps):
            self._playing = False
        elif not self._steps[self._step].question:
            self._run_next()
        elif not self._asking:  # Only "show" passes a pause, so that a double click cannot.
            self._ask()

    def on_show(self, message: Message) -> None:
        if self._asking:
            self._run_next()

    def on_back(self, message: Message) -> None:
        self._playing = False
        self._go(self._step if self._asking or self._away else self._step - 1)

    def on_go(self, message: Message) -> None:
        self._playing = False
        self._go(field(message, "at", int))

    def on_again(self, message: Message) -> None:
        if self._asking:
            self._ask()

    def on_follow(self, message: Message) -> None:
        """Step through what the wrong move leads to, from just after it."""
        if self._reply == "other" and (wrong := self._wrong):
            game = self._whole.rewound(self._played)
            for move in wrong.moves:
                game.play(move)
            self._line.show("What it leads to", game, wrong.sequel)

    def on_play(self, message: Message) -> None:
        self._playing = field(message, "playing", bool)
        if self._playing and self._step == len(self._steps):
            self._go(0)
        elif self._playing and self._away and not self._asking:
            self._go(self._step)

    def on_tick(self, message: Message) -> None:
        if field(message, "beat", int) != self._beat or self._asking or self._away:
            return
        if self._played < self._ends[self._step]:
            self._show(self._played + 1)
        elif self._playing:
            self.on_next(message)

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self._deal.steps

    @property
    def _away(self) -> bool:
        return self.table.game.history != self._whole.history[: self._played]

    def _go(self, step: int) -> None:
        self._enter(max(0, min(step, len(self._steps))))
        self._show(self._ends[self._step])

    def _run_next(self) -> None:
        """Play the first move of the next step. Ticks play the others."""
        self._enter(self._step + 1)
        self._show(min(self._played + 1, self._ends[self._step]))
        self._count_if_finished()

    def _ask(self) -> None:
        self._go(self._step)
        self._asking = True
        self.table.point()
        self.stage.withhold(True)

    def _enter(self, step: int) -> None:
        self._step, self._asking, self._reply, self._reason = step, False, None, ""

    def _show(self, played: int) -> None:
        self._played = played
        self._beat += 1
        self.table.adopt(self._whole.rewound(played))
        self.stage.withhold(False)
        step = self._steps[self._step - 1] if self._step else None
        self.table.lend(self._deal.aids | (step.aids if step else frozenset()))
        if played == self._ends[self._step]:
            self._light(step or Step())
            if self._step == len(self._steps):
                self._playing = False

    def _light(self, step: Step) -> None:
        self.table.point(cards=sorted(set(step.cards) - set(self.table.game.view.unknown_cards())))

    def _hear(self, tried: list[Move]) -> None:
        """Answer the first of the learner's moves that is more than a draw on the way."""
        step, self._reply, self._reason = self._steps[self._step], None, ""
        start = self._whole.positions[self._played]
        for index, move in enumerate(tried):
            if reply := reply_to(step, start, index, move):
                self._wrong = foreseen(step, start, index, move)
                self._answer(reply, step, tried[: index + 1])
                return

    def _answer(self, reply: str, step: Step, tried: list[Move]) -> None:
        played = self._played + len(tried)
        if reply in ("same", "early"):
            on_the_line = tried == list(step.moves[: len(tried)])
            self._enter(self._step + 1)
            self._show(played if on_the_line else self._ends[self._step])
            self._count_if_finished()
        elif self._wrong:
            self._reason = self._wrong.note
            self._light(Step(note=self._reason))
        elif reply == "other":
            before = self.table.game.positions[played - 1].view
            self.table.think(self.name, lambda job: why_not(step, before, tried[-1]), self._explain)
        self._reply = reply
        self.stage.withhold(False)

    def _explain(self, reason: str) -> None:
        self._reason = reason

    def _count_if_finished(self) -> None:
        finished = self._step == len(self._steps) and not self._tour
        if finished and (problem := record_goal(Goal.ANNOTATED)):
            self.table.say(problem)

    def _moves_in_words(self) -> list[str]:
        """The step's moves so far: ``Draw a card (3 times).``, ``Move the 7♥ onto the 8♠.``"""
        if not self._step:
            return []
        first = self._ends[self._step - 1]
        moves = self._whole.history[first : self._played]
        sentences = []
        for words, same in groupby(describe_line(self._whole.positions[first], moves)):
            times = len(list(same))
            sentences.append(f"{words} ({times} times)." if times > 1 else f"{words}.")
        return sentences
