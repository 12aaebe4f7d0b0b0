"""What a review finds, before any of it is put into words."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.analysis import Grade
from tutor.coach.review.decisions import Decision
from tutor.coach.review.patterns import Pattern
from tutor.coach.review.turning_point import Proof
from tutor.rules import Game, TutorError


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    #: A copy of the game as it was reviewed.
    game: Game
    proof: Proof
    decisions: tuple[Decision, ...]
    patterns: tuple[Pattern, ...]
    #: The number of moves played, and the fair chance of winning from there.
    chances: tuple[tuple[int, float], ...]

    @property
    def turning_point(self) -> int | None:
        """The index in the history of the move that lost the deal, or None."""
        return self.proof.turning_point

    @property
    def losing_move(self) -> Decision | None:
        return next((each for each in self.decisions if each.index == self.turning_point), None)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in self.decisions if decision.grade == Grade.MISTAKE)

    @property
    def poor_moves(self) -> list[Decision]:
        """The mistakes and then the doubtful moves: any that lost the deal, then the costliest."""

        def order(poor: Decision) -> tuple[bool, bool, float]:
            return poor.grade != Grade.MISTAKE, poor.index != self.turning_point, -poor.cost.value

        return sorted((each for each in self.decisions if not each.sound), key=order)

    @property
    def given_away(self) -> float:
        """The fair chance that the decisions gave up, added together: 0.1 is 10 games in 100."""
        return max(0.0, sum(decision.cost.value for decision in self.decisions))

    @property
    def outcome(self) -> str:
        """One of "won", "open", "lost from the deal", "bad luck", "mistake" and "unknown"."""
        if self.game.won:
            return "won"
        if self.proof.winnable == len(self.game.history):
            return "open"
        if self.proof.lost == 0:
            return "lost from the deal"
        if self.losing_move is None:
            return "unknown"
        return "mistake" if self.losing_move.grade == Grade.MISTAKE else "bad luck"

    def was_lost(self, index: int) -> bool:
        """Whether the deal is proved to have been lost before ``history[index]`` was played."""
        return self.proof.lost is not None and index >= self.proof.lost

    def is_of(self, game: Game) -> bool:
        """Whether this is the review of ``game`` as it now stands."""
        return self.game.positions == game.positions

    def before(self, index: int) -> Game:
        """A copy of the game as it stood just before ``history[index]``, to try again."""
        moves = len(self.game.history)
        if type(index) is not int or not 0 <= index <= moves:
            raise TutorError(f"This game has {moves} moves: there is no {index!r:.20}.")
        return self.game.rewound(index)

    def rows(self) -> list[dict[str, object]]:
        """A flat dict for each decision, as ``pandas.DataFrame`` and ``csv`` take them."""
        chances = dict(self.chances)
        return [
            {
                "index": each.index,
                "move": str(each.move),
                "words": each.words,
                "hidden": each.view.hidden,
                "chance": float(chances[each.index]),
                "grade": str(each.grade),
                "cost": float(each.cost.value),
                "cost_low": float(each.cost.low),
                "cost_high": float(each.cost.high),
                "better": each.better and str(each.better),
                "name": each.name and str(each.name),
                "habit": each.habit,
                "lost_the_deal": each.index == self.turning_point,
            }
            for each in self.decisions
        ]
