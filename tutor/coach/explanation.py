"""Why, or why not: any one move through each of the three lenses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutor.coach import lenses
from tutor.coach.advice import Advice, Ranking, position_of
from tutor.coach.consequence import captions_of, consequence, side_effects
from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.remarks import ShiftsThrees
from tutor.coach.habits.scoring import checked_habits
from tutor.coach.ranking import rank_moves
from tutor.rules import Card, Game, IllegalMoveError, Move, Position, View
from tutor.rules.notation import describe, legal_move, read_move
from tutor.rules.reach import Line
from tutor.words import html
from tutor.words.grammar import lower
from tutor.words.standstill import standstill


@dataclass(frozen=True, repr=False)
class Explanation:
    """What a move gains and costs, what would be better, and what each lens says.

    Only ``solver`` rests on cards that have not been seen.
    """

    move: Move | None
    legal: bool
    words: str
    #: The judgement in one sentence. For an illegal move, the rule that it breaks.
    headline: str
    reasons: tuple[Reason, ...] = ()
    gains: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()
    better: Advice | None = None
    odds: str | None = None
    solver: str | None = None
    cards: tuple[Card, ...] = ()
    #: What follows, to step through, with a caption for each move. It stops at an unseen card.
    line: Line = ()
    captions: tuple[str, ...] = ()

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """All that can be said from the cards seen."""
        gains = f"For it: {' '.join(self.gains)}" if self.gains else None
        costs = f"Against it: {' '.join(self.costs)}" if self.costs else None
        return tuple(filter(None, (self.headline, gains, costs, self._instead, self.odds)))

    @property
    def _instead(self) -> str | None:
        return f"Instead, {lower(str(self.better))}" if self.better else None

    def __str__(self) -> str:
        return "\n".join(filter(None, (f"{self.words}?", *self.paragraphs, self.solver)))

    def __repr__(self) -> str:
        return f"<Explanation: {self.words}? {self.headline}>"

    def _repr_html_(self) -> str:
        sides = [*(Reason(text) for text in self.gains), *(Reason(text, -1) for text in self.costs)]
        return html.card(
            f"{self.words}?",
            html.lines([self.headline]),
            html.reason_list(sides),
            html.lines(filter(None, (self._instead, self.odds, self.solver))),
        )


def why(
    game: Game | Position | View,
    move: Move | str,
    *,
    habits: Iterable[Habit] = HABITS,
    odds: bool = True,
    solver: bool = True,
) -> Explanation:
    """Explain any move, good, bad or illegal: ``why(game, "5H>home")``.

    ``odds=False`` and ``solver=False`` leave those lenses out.
    """
    position, habits = position_of(game), checked_habits(habits)
    view = position.view
    ranking = rank_moves(position, habits)
    try:
        advice = ranking.of(move)
    except IllegalMoveError as refusal:
        refused = _refused(view, ranking, move, str(refusal))
        # A won deal has no ranking, though a card may still be taken back.
        return replace(refused, legal=view.won and refused.move in view.legal_moves())
    move = legal_move(view, move)
    judgement = lenses.by_habits(view, ranking, advice)
    if odds and not standstill(view):
        judgement = lenses.by_odds(position, ranking, advice, move)
    advice = judgement.advice
    if move != advice.move:
        advice = lenses.as_played(position, advice, move, habits)
    line = consequence(view, advice, habits)
    against = [r for r in advice.reasons if r.weight < 0 or isinstance(r, ShiftsThrees)]
    explanation = Explanation(
        move=move,
        legal=True,
        words=describe(view, move),
        headline=judgement.headline,
        reasons=advice.reasons,
        gains=(*(r.text for r in advice.reasons if r not in against), *judgement.gains),
        costs=(*(reason.text for reason in against), *side_effects(view, move), *judgement.costs),
        better=judgement.better,
        odds=judgement.odds,
        cards=advice.cards,
        line=line,
        captions=captions_of(view, line),
    )
    if not solver:
        return explanation
    return replace(explanation, solver=lenses.by_solver(position, move, judgement.sound))


def _refused(view: View, ranking: Ranking, asked: Move | str, refusal: str) -> Explanation:
    try:
        move = read_move(view, asked)
    except IllegalMoveError:
        move = None
    card = move.card if move else None
    elsewhere = (a for a in ranking if card and a.move.card == card and a.score > 0)
    seen = (card,) if card and card not in view.unknown_cards() else ()
    words = _attempt(view, move) if move else "That move"
    return Explanation(move, False, words, refusal, better=next(elsewhere, None), cards=seen)


def _attempt(view: View, move: Move) -> str:
    """An illegal move in words."""
    if move.card is None or move.column is None:
        return describe(view, move)
    target = view.columns[move.column - 1] if 1 <= move.column <= len(view.columns) else None
    if target and target.last and move.card not in target.face_up:
        return describe(view, move)
    return f"Move the {move.card.name} to column {move.column}"
