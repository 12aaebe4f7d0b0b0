"""The review of a whole game, and its words."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING

from tutor.coach.analysis import Grade
from tutor.coach.judgement import price
from tutor.coach.review.decisions import Decision
from tutor.coach.review.findings import Findings
from tutor.coach.review.grading import grade_all
from tutor.coach.review.patterns import find_patterns
from tutor.coach.review.story import story, takeaway, went_well
from tutor.coach.review.turning_point import prove
from tutor.rules import Game, TutorError
from tutor.system.meter import meter
from tutor.words import html
from tutor.words.grammar import count
from tutor.words.verdicts import (
    FOUND_A_WIN,
    LOST_FROM_THE_START,
    NEEDS_CARDS,
    lost_by_move,
    partly_proved,
)

if TYPE_CHECKING:
    from tutor.picture.charts import Chart

Progress = Callable[[int, int], object]

_GOOD = {Grade.BEST: "the tutor's own choice", Grade.SOUND: "sound"}
_MOST_TOLD = 5


@dataclass(frozen=True, repr=False, eq=False)
class Review(Findings):
    """A game looked back on."""

    #: Up to two sentences.
    went_well: tuple[str, ...]

    @property
    def headline(self) -> str:
        number = (self.turning_point or 0) + 1
        doubtful = any(d.index == number - 1 and d.grade == Grade.DOUBTFUL for d in self.decisions)
        blameless = "no clear mistake" if doubtful else "not a mistake"
        unknown = "This game is lost, but it is not known whether it could have been won."
        if self.proof.lost is None:
            unknown = "It is not known whether this game can still be won."
        elif self.proof.winnable is not None:
            unknown = "This game could have been won, but the move that lost it is not known."
        return {
            "won": f"You won in {count(len(self.game.history), 'move')}.",
            "open": "This game can still be won.",
            "lost from the deal": "This game was lost from the deal: no play could have won it.",
            "bad luck": f"Bad luck: move {number} lost this game, but it was {blameless}.",
            "mistake": f"A mistake at move {number} lost this game.",
            "unknown": unknown,
        }[self.outcome]

    @property
    def solver(self) -> str | None:
        """What the solver proved. It names no card that the learner has not seen."""
        winnable, lost = self.proof
        if self.game.won:
            return None
        if self.game.position.unknown_cards():
            return NEEDS_CARDS
        if self.outcome == "open":
            return FOUND_A_WIN
        if lost == 0:
            return LOST_FROM_THE_START
        if self.losing_move:
            return self._turn(self.losing_move)
        return partly_proved(winnable, lost)

    def _turn(self, decision: Decision) -> str:
        index = decision.index
        text = lost_by_move(index + 1, decision.words)
        if decision.grade == Grade.DOUBTFUL:
            return f"{text} The fair odds lean against that move, but not clearly enough to blame."
        if decision.sound:
            return f"{text} By the cards you had seen, that move was {_GOOD[decision.grade]}."
        return text

    @property
    def summary(self) -> str:
        """How the decisions were graded."""
        if not self.decisions:
            return "There is no decision to grade yet."
        mistakes = len(self.mistakes)
        found = count(mistakes, "mistake") if mistakes else "no mistake"
        if doubtful := len(self.poor_moves) - mistakes:
            found += f" {'and' if mistakes else 'but'} {count(doubtful, 'doubtful move')}"
        return f"The fair odds find {found} in your {count(len(self.decisions), 'decision')}."

    @property
    def story(self) -> str:
        """How the game went, in a few sentences."""
        return story(self)

    @property
    def takeaway(self) -> str:
        """The one thing to practise, in a sentence."""
        return takeaway(self).text

    @property
    def habit(self) -> str | None:
        """The key of the habit that ``takeaway`` is about, if it is about one."""
        return takeaway(self).habit

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The fair part: the summary, the poor moves with the costliest first, the patterns."""
        worst, rest = (
            sorted(some, key=lambda decision: decision.index)
            for some in (self.poor_moves[:_MOST_TOLD], self.poor_moves[_MOST_TOLD:])
        )
        told = [str(decision) for decision in worst]
        told += [f"Move {d.index + 1}: {d.words}. {d.judgement} {price(d.cost)}" for d in rest]
        named = [(decision.index,) for decision in worst]
        patterns = [pattern.text for pattern in self.patterns if pattern.indices not in named]
        return (self.summary, *told, *patterns)

    @property
    def _opening(self) -> list[str]:
        return list(filter(None, (self.story, self.solver, " ".join(self.went_well))))

    def chart(self) -> Chart:
        """The fair chance across the game, with its mistakes and its turning point."""
        from tutor.coach.review.chart import draw_chances

        return draw_chances(self)

    def __str__(self) -> str:
        return "\n".join((self.headline, *self._opening, *self.paragraphs, self.takeaway))

    def __repr__(self) -> str:
        return f"<Review: {self.outcome}; {count(len(self.mistakes), 'mistake')}>"

    def _repr_html_(self) -> str:
        return html.card(
            self.headline,
            html.lines(self._opening),
            self.chart().html() if self.decisions else "",
            html.lines(self.paragraphs),
            f"<b>{html.lines([self.takeaway])}</b>",
        )


def check_controls(progress: object, cancel: object) -> None:
    """Refuse a ``progress`` or a ``cancel`` that a review could not use."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TutorError(f"progress must be True, False or a function, not {progress!r:.40}.")
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise TutorError(f"cancel must be a threading.Event, not {cancel!r:.40}.")


def review(game: Game, *, progress: Progress | bool = True, cancel: Event | None = None) -> Review:
    """Grade every decision of ``game``, and say whether luck or a mistake lost it.

    It shows its progress, unless ``progress`` is False or a function to call with
    ``(done, total)`` instead. Setting ``cancel`` stops it.
    """
    if not isinstance(game, Game):
        raise TutorError(f"review needs a game, such as table.game, not {game!r:.40}.")
    check_controls(progress, cancel)
    game = game.copy()
    # A step for each position, and a last one for the solver.
    total = len(game.history) + 2
    report = progress if callable(progress) else lambda done, total: None
    report(0, total)
    decisions, chances = [], []
    with meter(total, "steps", shown=progress is True) as advance:
        with closing(grade_all(game, cancel)) as grades:
            for played, (chance, decision) in enumerate(grades):
                if chance is not None:
                    chances.append((played, chance))
                if decision:
                    decisions.append(decision)
                advance(1)
                report(played + 1, total)
        proof, patterns = prove(game, cancel), find_patterns(game, decisions)
        found = Findings(game, proof, tuple(decisions), patterns, tuple(chances))
        result = Review(**vars(found), went_well=went_well(found))
    report(total, total)
    return result
