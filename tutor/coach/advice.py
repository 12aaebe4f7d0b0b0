"""A move with its reasons, as the ranking and the hint show it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.coach.analysis import Candidate, Grade
from tutor.coach.habits.reasons import Named, Prepares, Reason, both_sides
from tutor.coach.judgement import warning
from tutor.coach.rivals import what_habits_miss, why_first
from tutor.coach.steps import Clue, steps_of
from tutor.rules import Card, Game, Move, Position, TutorError, View
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.system.lazy import lazy
from tutor.words import html
from tutor.words.grammar import word_count

if TYPE_CHECKING:
    from tutor.engine.solver import Verdict

#: The solver's budget for each move. Counting nodes gives the same verdicts on every machine.
NODES = 1_000_000
#: More words than this are not read. Only a plan that cannot be told whole in fewer runs over.
MOST_WORDS = 45
#: Where the plan leaves no room for the cause of an exception, which ``why`` still gives.
EXCEPTIONS = ("An exception to the habits: this wins more often.", "An exception to the habits.")
#: An exception takes at least about this many words with its cause.
_CAUSE_WORDS = 18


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


class Advice:
    """One move, and what speaks for and against it. Only ``verdict`` knows the unseen cards."""

    def __init__(self, candidate: Candidate, position: Position) -> None:
        self._candidate, self._position = candidate, position

    @property
    def move(self) -> Move:
        return self._candidate.move

    @property
    def same(self) -> tuple[Move, ...]:
        """Moves that come to the same thing, and so are not listed again."""
        return self._candidate.same

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self._candidate.reasons

    @property
    def score(self) -> float:
        """What the habits make of the move. The ranking goes by this."""
        return self._candidate.score

    @property
    def pointless(self) -> bool:
        return self._candidate.pointless

    @property
    def line(self) -> Line:
        """The plan that the move begins, draws included, or just the move."""
        return self._candidate.line

    @property
    def chosen(self) -> bool:
        """Whether this is the tutor's choice."""
        return self._candidate.chosen

    @property
    def grade(self) -> Grade:
        """The grade that a review would give: "best", "sound", "doubtful" or "mistake"."""
        return self._candidate.grade

    @property
    def warning(self) -> str | None:
        """For a doubtful move or a mistake: the card that it harms, and what that costs."""
        return warning(self._candidate)

    @lazy
    def misses(self) -> str | None:
        """On the tutor's choice, where it goes against the habits: what their way misses."""
        return what_habits_miss(self._candidate.analysis) if self.chosen else None

    @property
    def toss_up(self) -> bool:
        """Whether this begins another plan than the tutor's, and the odds cannot part the two."""
        candidate = self._candidate
        plans = candidate.analysis.plans
        rival = candidate.analysis.with_odds and not self.chosen and plans.begun_by(self.move)
        return bool(rival) and not candidate.cost.clear

    @property
    def words(self) -> str:
        return describe(self._position.view, self.move)

    @property
    def text(self) -> str:
        """The reasons in one paragraph."""
        return self._told[1]

    @property
    def briefly(self) -> str:
        """The move and its purpose, without a word on any other move."""
        short = (told for told, _ in self._wordings if word_count(told) <= MOST_WORDS)
        return next(short, self._wordings[-1][0])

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

    @lazy
    def verdict(self) -> Verdict:
        """Whether the deal can be won after this move, by a solver that has seen every card."""
        return verdict_after(self._position, self.move)

    @lazy
    def _told(self) -> tuple[str, str]:
        """The fullest telling that is short enough, with the move in it and without."""
        if endings := self._disagreements:
            told = [
                (_joined(a, end), _joined(b, end)) for end in endings for a, b in self._wordings
            ]
        else:
            ending = why_first(self._candidate.analysis) if self.chosen else None
            fullest, without_move = self._wordings[0]
            told = [(_joined(fullest, ending), without_move), *self._wordings]
        return next((pair for pair in told if word_count(pair[0]) <= MOST_WORDS), told[-1])

    @property
    def _disagreements(self) -> tuple[str, ...]:
        """Ever shorter ways to say that the tutor goes against a habit, if it does."""
        exception = self.chosen and self._candidate.analysis.passed_over
        if exception and word_count(self._wordings[-1][0]) + _CAUSE_WORDS > MOST_WORDS:
            return EXCEPTIONS  # Finding a cause takes time, so none is sought that could not fit.
        return (self.misses, *(EXCEPTIONS if exception else ())) if self.misses else ()

    @lazy
    def _wordings(self) -> list[tuple[str, str]]:
        """Ever shorter: the purpose first, then the move, then the cards that make it so."""
        lead, *others = self.reasons
        own = [reason for reason in others if not isinstance(reason, Named)]
        against = [reason for reason in others if reason.against or reason in own]
        order = f"{self.words}."
        if not isinstance(lead, Prepares):
            said = (both_sides([lead, *rest]) for rest in (others, against, own))
            return [*((f"{order} {text}", text) for text in said), (order, "")]
        shorter = [
            (lead.aim, lead.aside, others),
            (lead.aim, lead.aside, against),
            (lead.aim, lead.aside, own),
            (lead.short_aim, lead.aside, own),
            (lead.short_aim, lead.short_aside, own),
        ]
        return [
            (
                _joined(aim, lead.drawing or order, aside, both_sides(rest, in_favour=True)),
                _joined(aim, lead.drawing, aside, both_sides(rest, in_favour=True)),
            )
            for aim, aside, rest in shorter
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Advice) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self.move)

    @property
    def _key(self) -> object:
        return self.move, self.reasons, self.same, self.misses

    def __str__(self) -> str:
        return self._told[0]

    def __repr__(self) -> str:
        return f"<Advice: {self}>"

    def _repr_html_(self) -> str:
        after = filter(None, (self.misses, self.warning))
        return html.card(self.words, html.reason_list(self.reasons), html.lines(after))


def _joined(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
