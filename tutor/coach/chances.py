"""Each legal move's fair chance of winning."""

from __future__ import annotations

from typing import Any

from tutor.coach.advice import position_of
from tutor.coach.analysis import Analysis, analyse
from tutor.coach.ranking import CHOICE
from tutor.engine.odds import Chance
from tutor.rules import Game, Move, Position, TutorError, View
from tutor.rules.notation import describe, legal_move
from tutor.words import html
from tutor.words.game_over import game_over_reason


def odds(game: Game | Position | View) -> Odds:
    """Each legal move's chance of winning with good play, from the cards seen alone."""
    return Odds(analyse(position_of(game).view))


class Odds(dict[Any, Chance]):
    """Each legal move's Chance, best first. A move may be looked up as text: ``["7H>3"]``."""

    def __init__(self, analysis: Analysis) -> None:
        moves = [move for each in analysis.candidates for move in (each.move, *each.same)]
        chances = {move: analysis.as_played(move).chance for move in moves}
        # Of moves with equal chances, the tutor's own is listed before any that only marks time.
        moves.sort(key=lambda move: (-chances[move].value, move != analysis.move))
        super().__init__((move, chances[move]) for move in moves)
        self._view, self._choice = analysis.view, analysis.move

    def __missing__(self, move: Move | str) -> Chance:
        # A move that is not legal is refused here with its reason.
        if chance := super().get(legal_move(self._view, move)):
            return chance
        raise KeyError(move)

    def __contains__(self, move: object) -> bool:
        try:
            return isinstance(move, Move | str) and bool(self[move])
        except (TutorError, KeyError):
            return False

    def get(self, move: Move | str, default: Any = None) -> Any:
        return self[move] if move in self else default  # noqa: SIM401

    def _rows(self) -> list[tuple[str, Chance, str]]:
        return [
            (describe(self._view, move), chance, CHOICE * (move == self._choice))
            for move, chance in self.items()
        ]

    def __str__(self) -> str:
        rows = self._rows()
        width = max((len(words) for words, _, _ in rows), default=0)
        lines = [f"{words:<{width}}  {chance}  {tag}".rstrip() for words, chance, tag in rows]
        return "\n".join(lines) or game_over_reason(self._view) or "There is no move to make."

    def _repr_html_(self) -> str:
        if not self:
            return html.lines([str(self)])
        rows = [(html.words(words, tag), each._repr_html_()) for words, each, tag in self._rows()]
        return html.table(("Move", "Chance of winning, without peeking"), rows)
