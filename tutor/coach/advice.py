"""A move with its reasons, a ranked list of them, and the solver's word beside each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from tutor.coach.habits.reasons import Prepares, Reason, both_sides
from tutor.coach.habits.remarks import Pointless
from tutor.coach.steps import Clue, steps_of
from tutor.rules import Card, Game, IllegalMoveError, Move, Position, TutorError, View
from tutor.rules.notation import describe, legal_move
from tutor.rules.reach import Line
from tutor.words import html
from tutor.words.grammar import lower
from tutor.words.standstill import standstill
from tutor.words.verdicts import NEEDS_CARDS, SOLVER_LABEL, VERDICT_WORDS

if TYPE_CHECKING:
    from tutor.engine.solver import Verdict

#: The solver's budget for each move. Counting nodes gives the same verdicts on every machine.
NODES = 1_000_000


def position_of(game: Game | Position | View) -> Position:
    """The position of a game. That of a View has ``??`` for every card not seen."""
    if isinstance(game, Game):
        return game.position
    if isinstance(game, Position):
        return game
    if isinstance(game, View):
        return Position(game.columns, game.draw_pile, game.turned, game.home, game.trip, game.rules)
    raise TutorError(f"This needs a game, such as Game.deal(7) or table.game, not {game!r:.40}.")


def verdict_after(position: Position, move: Move) -> Verdict:
    from tutor.engine.solver import solve  # only now, as most advice is never put to the solver

    return solve(position.after(move), nodes=NODES)


@dataclass(frozen=True, repr=False)
class Advice:
    """One move, and what speaks for and against it. Only ``verdict`` knows the unseen cards."""

    move: Move
    reasons: tuple[Reason, ...]
    _position: Position = field(compare=False)
    #: Moves that come to the same thing, and so are not listed again.
    same: tuple[Move, ...] = ()
    #: For a hint that departs from the habits: what they miss.
    misses: str | None = None

    @property
    def words(self) -> str:
        return describe(self._position.view, self.move)

    @property
    def text(self) -> str:
        """The reasons in one paragraph."""
        return " ".join(filter(None, (both_sides(self.reasons), self.misses)))

    @property
    def score(self) -> float:
        return sum(reason.weight for reason in self.reasons)

    @property
    def pointless(self) -> bool:
        return any(isinstance(reason, Pointless) for reason in self.reasons)

    @cached_property
    def line(self) -> Line:
        """The plan that the move begins, draws included, or just the move."""
        lead = self.reasons[0]
        return lead.line if isinstance(lead, Prepares) else (self.move,)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The seen cards that the advice is about."""
        unseen = self._position.view.unknown_cards()
        named = [self.move.card, *(card for reason in self.reasons for card in reason.cards)]
        return tuple(card for card in dict.fromkeys(named) if card and card not in unseen)

    @property
    def steps(self) -> tuple[Clue, Clue, Clue]:
        """The advice a little at a time: the idea, the card, the move."""
        idea, card = steps_of(self._position.view, self.line, self.reasons[0])
        return idea, card, Clue(str(self), self.cards, self.move)

    @cached_property
    def verdict(self) -> Verdict:
        """Whether the deal can be won after this move, by a solver that has seen every card."""
        return verdict_after(self._position, self.move)

    def __str__(self) -> str:
        # "Draw a card. Draw until …" would say it twice.
        return self.text if self.text.startswith("Draw until") else f"{self.words}. {self.text}"

    def __repr__(self) -> str:
        return f"<Advice: {self}>"

    def _repr_html_(self) -> str:
        after = [self.misses] if self.misses else []
        return html.card(self.words, html.reason_list(self.reasons), html.lines(after))


class Ranking(list[Advice]):
    """The candidate moves, the habits' favourite first."""

    def __init__(self, advice: Iterable[Advice], view: View) -> None:
        super().__init__(advice)
        self._view = view

    def of(self, move: Move | str) -> Advice:
        """The advice that covers a legal move."""
        move = legal_move(self._view, move)
        for advice in self:
            if move == advice.move or move in advice.same:
                return advice
        raise IllegalMoveError(standstill(self._view))

    def text(self, solver: bool = True) -> str:
        """The ranking for a terminal, with or without the solver's verdicts."""
        rows = []
        notes = self._notes(solver)
        solver = solver and not self._needs_cards
        for place, advice in enumerate(self, 1):
            tag = " (pointless)" if advice.pointless else ""
            rows.append(f"{place}. {advice.words}{tag}  [{advice.move}]")
            rows += [f"   {html.sign(r)} {r.text}" for r in advice.reasons]
            if solver:
                rows.append(f"   {SOLVER_LABEL}: {VERDICT_WORDS[advice.verdict.status]}")
        return "\n\n".join(filter(None, ("\n".join(rows), *notes)))

    @property
    def _needs_cards(self) -> bool:
        return any(advice._position.unknown_cards() for advice in self[:1])

    def _notes(self, solver: bool) -> list[str]:
        if solver and self._needs_cards:
            return list(filter(None, (standstill(self._view), NEEDS_CARDS)))
        statuses = {advice.move: advice.verdict.status for advice in self if solver}
        return list(filter(None, (standstill(self._view) or disagreement(self, statuses),)))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Ranking: {', '.join(str(advice.move) for advice in self) or 'no moves'}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                html.words(f"{place}. {advice.words}", "pointless" * advice.pointless),
                html.reason_list(advice.reasons),
                html.verdict(advice.verdict.status),
            )
            for place, advice in enumerate(self, 1)
        ]
        headings = ("Move", "What the habits say", SOLVER_LABEL)[: 2 if self._needs_cards else 3]
        table = html.table(headings, (row[: len(headings)] for row in rows)) if rows else ""
        return table + html.lines(self._notes(solver=True))


def disagreement(ranking: list[Advice], statuses: Mapping[Move, str]) -> str | None:
    """A word on where the solver's verdicts go against the habits' order, if they do."""
    if not ranking or statuses.get(ranking[0].move) != "unwinnable":
        return None
    winners = [advice for advice in ranking if statuses.get(advice.move) == "winnable"]
    if winners:
        return (
            "Habits and solver disagree. Having seen every card, the solver finds that the first "
            f"move loses, and that you can still win if you {lower(winners[0].words)}. "
            "The habits go only by the cards that you have seen."
        )
    if all(statuses.get(advice.move) == "unwinnable" for advice in ranking):
        return "Having seen every card, the solver finds that no move wins from here."
    return None
