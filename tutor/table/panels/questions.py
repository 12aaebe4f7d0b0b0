"""The conversation with the tutor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tutor.engine import odds
from tutor.practice import learner
from tutor.practice.course import course
from tutor.rules import Card, Game
from tutor.rules.cards import read_card
from tutor.rules.notation import legal_move
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.review import Reviewer
from tutor.table.panels.stage import Adviser, Stage
from tutor.table.plugin import Message, field
from tutor.table.worker import Job

if TYPE_CHECKING:
    from tutor.coach.questions import Answer
    from tutor.coach.questions.queries import Query

    Suggest = Callable[..., tuple[Query, ...]]

LONGEST_QUESTION, MOST_KEPT = 300, 20


class _Exchange(NamedTuple):
    question: str
    answer: Answer
    #: How many moves had been played.
    played: int


class Questions(Adviser):
    """Most tables are never asked anything, so the vocabulary is loaded late, in the worker."""

    name = "ask"
    switches = ("solver",)

    def __init__(self, stage: Stage, line: LinePlayer, reviewer: Reviewer) -> None:
        super().__init__(stage)
        self._line, self._reviewer = line, reviewer
        self._suggest: Suggest = lambda game, refused: ()
        self._exchanges: deque[_Exchange] = deque(maxlen=MOST_KEPT)
        self._serial = self.table.serial
        #: The latest question and its answer, for as long as their position is on the table.
        self._question: str | None = None
        self._answer: Answer | None = None
        self._progress: tuple[int, int] | None = None

    def start_over(self) -> None:
        self._question = self._answer = self._progress = None
        if self._serial != self.table.serial:
            self._serial = self.table.serial
            self._exchanges.clear()

    def state(self) -> object:
        if not self.table.switches["explainer"] or self.stage.withheld:
            return None
        answer, played = self._answer, len(self.stage.game.history)
        return {
            "question": self._question,
            "progress": self._progress,
            "warming": not odds.ready(),
            "offers": list(self._offers()),
            "answer": answer
            and {
                **self._words(answer),
                "hasLine": bool(answer.line),
                "hasReview": answer.review is not None and not self.table.fixed,
            },
            "earlier": [
                {
                    "question": each.question,
                    "when": None if each.played == played else f"Before move {each.played + 1}",
                    **self._words(each.answer),
                }
                for each in reversed(self._exchanges)
                if each.answer is not answer
            ],
        }

    def _offers(self) -> dict[str, Query]:
        """The questions on the buttons, by their words."""
        offers = self._answer.offers if self._answer else ()
        offers = offers or self._suggest(self.stage.game, refused=self.table.refused)
        return {offer.words: offer for offer in offers}

    def _words(self, answer: Answer) -> dict[str, object]:
        solver = answer.solver if self.table.switches["solver"] else None
        return {
            "reading": answer.reading,
            "paragraphs": list(answer.paragraphs),
            "solver": solver,
            "lesson": answer.lesson
            and course().page(answer.lesson.file)
            and answer.lesson._asdict(),
        }

    def on_open(self, message: Message) -> None:
        def load(job: Job) -> Suggest:
            from tutor.coach.questions.answers.suggestions import suggestions

            return suggestions

        self.table.think("suggestions", load, partial(setattr, self, "_suggest"), keep=True)

    def on_ask(self, message: Message) -> None:
        held = read_card(str(message.get("held")))
        text = field(message, "text", str).strip()[:LONGEST_QUESTION]
        self._ask(text, self._offers().get(text), held)

    def on_point(self, message: Message) -> None:
        """Ask about a ranked move, a card or a pile."""
        from tutor.coach.questions import pointing

        view = self.stage.game.view
        if "move" in message:
            query = pointing.at_move(view, legal_move(view, field(message, "move", str)))
        else:
            card = read_card(str(message.get("card")))
            query = pointing.at_place(view, card, str(message.get("pile")))
        self._ask(query.words, query)

    def _ask(self, question: str, query: Query | None, held: Card | None = None) -> None:
        self.refuse_if_withheld()
        if not question:
            return
        if self.stage.behind is not None:
            self._line.leave()
        game, refused, habits = self.stage.game.copy(), self.table.refused, self.stage.habits
        solver = self.table.switches["solver"]
        after = self._exchanges[-1].answer if self._exchanges else None
        on_screen = filter(None, (adviser.shown for adviser in self.stage.advisers))
        shown = max(on_screen, key=lambda each: each.questioned, default=None)

        def answer(job: Job) -> Answer:
            from tutor.coach.questions import Setting, Subject, reply

            def progress(done: int, total: int) -> None:
                job.report(partial(self._progressed, done, total))

            move, index, questioned = shown or (None, None, False)
            cards = tuple(filter(None, [held or (move.card if move else None)]))
            screen = Subject(cards, move, index, questioned=questioned) if shown or held else None
            setting = Setting(
                learner.progress, after, screen, refused, habits, solver, progress, job.cancel
            )
            return reply(game, query or question, setting)

        self._question, self._answer, self._progress = question, None, None
        self.think(answer, partial(self._answered, question, game))

    def on_follow(self, message: Message) -> None:
        if (answer := self._answer) is None:
            return
        if answer.spoils:
            self._line.show("A winning line", self.stage.game, answer.line)
        else:
            self._line.show_what_if("What follows", self.stage.game, answer.line)

    def stop_waiting(self) -> None:
        self.start_over()

    def _progressed(self, done: int, total: int) -> None:
        self._progress = done, total

    def _answered(self, question: str, game: Game, answer: Answer) -> None:
        self._answer, self._progress = answer, None
        self._exchanges.append(_Exchange(question, answer, len(game.history)))
        legal = self.stage.game.legal_moves()
        if self.stage.behind is None:
            arrows = [move for move in answer.moves if move in legal and answer.review is None]
            self.table.point(arrows=arrows, cards=answer.cards)
        if answer.review is not None:
            self._reviewer.take(self.stage.game.copy(), answer.review)
