"""The moves ranked by habit, with the solver's verdict beside each."""

from __future__ import annotations

from functools import partial

from tutor.coach.advice import Advice
from tutor.coach.analysis import analyse
from tutor.coach.ranking import EITHER, LOST_ALREADY, Ranking, disagreement, is_lost, rank_moves
from tutor.engine import odds, solver
from tutor.rules import Game, Move, Position, TutorError
from tutor.rules.notation import describe
from tutor.system.turns import unasked
from tutor.table.panels.stage import ANSWER_FIRST, Adviser, Stage, in_notation
from tutor.table.worker import Job
from tutor.words.game_over import game_over_reason
from tutor.words.verdicts import VERDICT_MARKS, VERDICT_WORDS

#: Seconds for each round of the search. The easy verdicts show while the hard ones go on.
ROUNDS = (0.15, 1.0, 8.0)
_VERDICT_WORDS = {key: (VERDICT_MARKS[key], words) for key, words in VERDICT_WORDS.items()}


class Explainer(Adviser):
    name = "explainer"
    switches = ("explainer", "solver")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._ranking: Ranking | None = None
        self._rows: list[dict[str, object]] = []
        self._verdicts: dict[Move, str] = {}
        self._disagreement: str | None = None
        self._note: str | None = None
        self._rows_due = False

    def start_over(self) -> None:
        # Uncompiled, the habits may need a tenth of a second. The cards are then sent first.
        self._rows_due = bool(self._rows) and not odds.ready() and not self.stage.withheld
        if self._rows_due:
            self._ranking, self._verdicts = None, {}
        else:
            self._rank()

    def after_sync(self) -> bool:
        due, self._rows_due = self._rows_due, False
        if due:
            self._rank()
        return due

    def _rank(self) -> None:
        self._ranking, self._rows, self._verdicts = None, [], {}
        self._note = self._disagreement = None
        game = self.stage.game
        if not self.table.switches["explainer"]:
            return
        if self.stage.withheld:
            self._note = ANSWER_FIRST
            return
        try:
            by_habits = analyse(game.view, self.stage.habits, odds=False)
            self._ranking = Ranking(by_habits, game.position)
        except TutorError as error:  # A learner's own habit has failed.
            self._note = str(error)
            return
        # The habits rank at once. The odds then mark the rows, and never reorder them.
        self._rows = [_row(advice) for advice in self._ranking]
        self._note = game_over_reason(game.view)
        if self._rows:
            self.think(partial(self._deepen, game.position, self._solving), self._fill_in)

    def state(self) -> object:
        if not self.table.switches["explainer"]:
            return None
        lost = is_lost(self._ranking or (), self._verdicts)
        return {
            "withheld": self.stage.withheld,
            "note": self._note,
            "lost": LOST_ALREADY if lost and not self._note else None,
            "verdictWords": _VERDICT_WORDS,
            "rows": self._rows,
            "verdicts": {str(move): status for move, status in self._verdicts.items()},
            "solving": self._solving and not lost,
            "warming": self._solving and not solver.ready(),
            "disagreement": self._disagreement,
            "lastMove": None if self.stage.withheld else _last_move(self.stage.game),
        }

    def stop_waiting(self) -> None:
        self._verdicts = {advice.move: "unknown" for advice in self._ranking or ()} | self._verdicts

    @property
    def _solving(self) -> bool:
        return self.table.switches["solver"] and not self.stage.game.position.unknown_cards()

    def _deepen(self, position: Position, solving: bool, job: Job) -> dict[Move, str]:
        ranking, rows = rank_moves(position, self.stage.habits), []
        for advice in ranking:
            if job.cancel.is_set():
                return {}
            marks = {
                "chosen": advice.chosen,
                "warning": advice.warning,
                "misses": advice.misses,
                "either": EITHER if advice.toss_up else None,
            }
            rows.append(_row(advice) | marks)
        job.report(partial(self._mark, ranking, rows))
        return self._search(position, [advice.move for advice in ranking], job) if solving else {}

    def _mark(self, ranking: Ranking, rows: list[dict[str, object]]) -> None:
        self._ranking, self._rows = ranking, rows

    def _search(self, position: Position, moves: list[Move], job: Job) -> dict[Move, str]:
        """Report each verdict as it is proved, and return the moves left undecided."""
        for seconds in ROUNDS:
            found = solver.verdicts(position, moves, seconds=unasked(seconds), cancel=job.cancel)
            proved = {move: v.status for move, v in found.items() if v.status != "unknown"}
            moves = [move for move in moves if move not in proved]
            job.report(partial(self._fill_in, proved))
            if not moves or job.cancel.is_set():
                break
        return dict.fromkeys(moves, "unknown")

    def _fill_in(self, verdicts: dict[Move, str]) -> None:
        self._verdicts.update(verdicts)
        if self._ranking:
            self._disagreement = disagreement(self._ranking, self._verdicts)


def _row(advice: Advice) -> dict[str, object]:
    return {
        "move": str(advice.move),
        "words": advice.words,
        "reasons": [
            {"text": reason.text, "weight": -1 if reason.against else reason.weight}
            for reason in advice.reasons
        ],
        "pointless": advice.pointless,
        "cards": in_notation(advice.cards),
    }


def _last_move(game: Game) -> str | None:
    history = game.history
    return describe(game.positions[-2], history[-1]) if history else None
