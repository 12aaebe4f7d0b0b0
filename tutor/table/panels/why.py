"""“Why?” for one move: what it gains and costs, what each lens says, and what follows."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.explanation import Explanation, why
from tutor.rules import Game, Move
from tutor.rules.notation import read_move
from tutor.table.panels.compare import Compare, habit_title
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Adviser, Stage
from tutor.table.plugin import Message, field
from tutor.table.worker import Job
from tutor.words.game_over import game_over_reason

LAST_MOVE = "last"


class Why(Adviser):
    name = "why"
    switches = ("solver", "explainer")

    def __init__(self, stage: Stage, line: LinePlayer, compare: Compare) -> None:
        super().__init__(stage)
        self._line, self._compare = line, compare
        self._about = ""
        self._game = stage.game
        self._explanation: Explanation | None = None
        self._better: str | None = None

    def start_over(self) -> None:
        self._explanation = None

    def state(self) -> object:
        if (explanation := self._explanation) is None:
            return None
        return {
            "about": self._about,
            "words": explanation.words,
            "headline": explanation.headline,
            "gains": explanation.gains,
            "costs": explanation.other_costs,
            "comparison": explanation.comparison,
            "habit": habit_title(explanation.compared),
            "canCompare": explanation.other is not None,
            "better": self._better,
            "odds": explanation.odds,
            "solver": explanation.solver,
            "thinking": self.thinking,
            "hasLine": bool(explanation.line),
        }

    def on_ask(self, message: Message) -> None:
        self.refuse_if_withheld()
        about = field(message, "move", str)
        game, move = self._subject(about)
        habits, solver = self.stage.habits, self.table.switches["solver"]
        # The habits answer at once. The odds and the solver join them when they can.
        first = why(game, move, habits=habits, odds=False, solver=False)
        if first.legal and not game_over_reason(game.view):
            # Only the odds can tell a real difference from a toss-up.
            costs = tuple(reason.text for reason in first.reasons if reason.against)
            first = replace(first, headline="", comparison="", compared=None, costs=costs)
        self._explanation = first
        self._better = None  # The habits' favourite may not be the tutor's.
        self._about, self._game = about, game

        def explain(job: Job) -> Explanation:
            explanation = why(game, move, habits=habits, solver=solver)
            str(explanation)  # The better move's plan is made on first use: do that in the worker.
            return explanation

        self.think(explain, self._complete)

    def on_close(self, message: Message) -> None:
        self.stop_thinking()
        self._explanation = None
        if self.stage.behind is not None:
            self._line.leave()

    def on_follow(self, message: Message) -> None:
        if (explanation := self._explanation) is not None:
            self._line.show_what_if(
                "What follows", self._game, explanation.line, explanation.captions
            )

    def on_compare(self, message: Message) -> None:
        if (said := self._explanation) is not None and said.move and said.other:
            self._compare.show(self._game.view, said.move)

    def _subject(self, about: str) -> tuple[Game, Move]:
        game, history = self.stage.game, self.stage.game.history
        if about == LAST_MOVE and history:
            return game.rewound(len(history) - 1), history[-1]
        return game.copy(), read_move(game.view, about)

    def _complete(self, explanation: Explanation) -> None:
        self._explanation, self._better = explanation, explanation.instead
