"""The candidate moves in the habits' order, with the tutor's marks and the solver's verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tutor.coach.advice import Advice, position_of
from tutor.coach.analysis import Analysis, analyse
from tutor.coach.habits import HABITS, Habit
from tutor.rules import Game, Move, Position, View
from tutor.words import html
from tutor.words.game_over import game_over_reason
from tutor.words.grammar import lower
from tutor.words.verdicts import (
    ALREADY_LOST,
    NEEDS_CARDS,
    SOLVER_LABEL,
    VERDICT_WORDS,
    against_the_habits,
)

CHOICE = "the tutor's choice"
EITHER = "Either will do: the odds cannot part this from the tutor's choice."
LOST_ALREADY = f"{ALREADY_LOST} The ranking still shows good play with the cards you have seen."


def rank_moves(game: Game | Position | View, habits: Iterable[Habit] = HABITS) -> Ranking:
    """An Advice for each candidate move, the habits' favourite first.

    Moves that come to the same thing are listed once, and pointless ones come last.
    """
    position = position_of(game)
    return Ranking(analyse(position.view, habits), position)


class Ranking(list[Advice]):
    """The candidate moves, the habits' favourite first."""

    def __init__(self, analysis: Analysis, position: Position) -> None:
        super().__init__(Advice(candidate, position) for candidate in analysis.candidates)
        self._analysis, self._position = analysis, position

    def of(self, move: Move | str) -> Advice:
        """The advice that covers a legal move."""
        move = self._analysis.of(move).move
        return next(advice for advice in self if move == advice.move or move in advice.same)

    def text(self, solver: bool = True) -> str:
        """The ranking for a terminal, with or without the solver's verdicts."""
        above, verdicts, below = self._solver_says(solver)
        rows = []
        for place, advice in enumerate(self, 1):
            tag = f" ({label})" if (label := tag_of(advice)) else ""
            rows.append(f"{place}. {advice.words}{tag}  [{advice.move}]")
            rows += [f"   {html.sign(reason)} {reason.text}" for reason in advice.reasons]
            rows += [f"   ! {note}" for note in notes_on(advice)]
            if verdicts:
                rows.append(f"   {SOLVER_LABEL}: {VERDICT_WORDS[verdicts[advice.move]]}")
        return "\n\n".join(filter(None, (above, "\n".join(rows), below)))

    def _solver_says(self, solver: bool) -> tuple[str | None, dict[Move, str], str | None]:
        """What stands above the list, the verdict beside each row, and what stands below."""
        over = game_over_reason(self._analysis.view)
        if not solver or over:
            return over, {}, None
        if self._position.unknown_cards():
            return None, {}, NEEDS_CARDS
        verdicts = {advice.move: advice.verdict.status for advice in self}
        if is_lost(self, verdicts):
            return LOST_ALREADY, {}, None
        return None, verdicts, disagreement(self, verdicts)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Ranking: {', '.join(str(advice.move) for advice in self) or 'no moves'}>"

    def _repr_html_(self) -> str:
        above, verdicts, below = self._solver_says(solver=True)
        rows = [
            (
                html.words(f"{place}. {advice.words}", tag_of(advice)),
                html.reason_list(advice.reasons) + html.lines(notes_on(advice)),
                *([html.verdict(verdicts[advice.move])] if verdicts else []),
            )
            for place, advice in enumerate(self, 1)
        ]
        headings = ("Move", "Why", SOLVER_LABEL)[: 3 if verdicts else 2]
        table = html.table(headings, rows) if rows else ""
        return html.lines(filter(None, [above])) + table + html.lines(filter(None, [below]))


def tag_of(advice: Advice) -> str:
    return CHOICE if advice.chosen else "pointless" if advice.pointless else ""


def notes_on(advice: Advice) -> list[str]:
    """What the fair odds add to a row."""
    either = EITHER if advice.toss_up else None
    return list(filter(None, (advice.warning, advice.misses, either)))


def is_lost(ranking: Sequence[Advice], statuses: Mapping[Move, str]) -> bool:
    return bool(ranking) and all(statuses.get(each.move) == "unwinnable" for each in ranking)


def disagreement(ranking: Sequence[Advice], statuses: Mapping[Move, str]) -> str | None:
    """A word on where the solver's verdicts go against the habits' order, if they do."""
    if not ranking or statuses.get(ranking[0].move) != "unwinnable":
        return None
    winners = [advice for advice in ranking if statuses.get(advice.move) == "winnable"]
    if not winners:
        return None
    winner = max(winners, key=lambda advice: advice.chosen)
    return against_the_habits(lower(winner.words))
