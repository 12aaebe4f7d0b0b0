"""Why, or why not: any one move through each of the three lenses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from tutor.coach.advice import NODES, Advice, position_of, verdict_after
from tutor.coach.analysis import Analysis, Candidate, Grade, analyse
from tutor.coach.comparison import Comparison, compare
from tutor.coach.consequence import captions_of, consequence
from tutor.coach.habits import HABITS, Habit
from tutor.coach.habits.differences import Outdone
from tutor.coach.habits.reasons import Named, Reason
from tutor.coach.judgement import GRADE_WORDS, price
from tutor.rules import DRAW, Card, Game, IllegalMoveError, Move, Position, View
from tutor.rules.notation import describe, read_move
from tutor.rules.reach import Line
from tutor.rules.stuck import is_stuck
from tutor.words import html
from tutor.words.game_over import game_over_reason
from tutor.words.verdicts import ALREADY_LOST, LOST_BY_THIS_MOVE, NEEDS_CARDS, solver_finds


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
    #: The move that it is compared with, whether the odds cannot part the two, the reason that
    #: does, and all that in a paragraph.
    other: Advice | None = None
    toss_up: bool = False
    deciding: Reason | None = None
    comparison: str = ""
    #: The two plans, to show side by side.
    compared: Comparison | None = field(default=None, compare=False)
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
        costs = f"Against it: {' '.join(self.other_costs)}" if self.other_costs else None
        said = self.headline, gains, costs, self.comparison, self.instead, self.odds
        return tuple(filter(None, said))

    @property
    def other_costs(self) -> tuple[str, ...]:
        """The costs that the comparison does not give."""
        return tuple(cost for cost in self.costs if cost not in self.comparison)

    @property
    def instead(self) -> str | None:
        return f"Better: {self.better.briefly}" if self.better else None

    def __str__(self) -> str:
        return "\n".join(filter(None, (f"{self.words}?", *self.paragraphs, self.solver)))

    def __repr__(self) -> str:
        return f"<Explanation: {self.words}? {self.headline}>"

    def _repr_html_(self) -> str:
        sides = [*map(Reason, self.gains), *(Reason(text, -1) for text in self.other_costs)]
        return html.card(
            f"{self.words}?",
            html.lines([self.headline]),
            html.reason_list(sides),
            html.lines(filter(None, (self.comparison, self.instead, self.odds, self.solver))),
        )


def why(
    game: Game | Position | View,
    move: Move | str,
    *,
    against: Move | str | None = None,
    habits: Iterable[Habit] = HABITS,
    odds: bool = True,
    solver: bool = True,
) -> Explanation:
    """Explain any move, good, bad or illegal: ``why(game, "5H>home")``.

    It is compared with the move ``against``: by default the tutor's choice, or that choice's
    nearest rival. ``odds=False`` and ``solver=False`` leave those lenses out.
    """
    position = position_of(game)
    view = position.view
    analysis = analyse(view, habits, odds=odds)
    try:
        candidate = analysis.of(move)
    except IllegalMoveError as refusal:
        return _refused(analysis, position, move, str(refusal))
    advice, graded = Advice(candidate, position), odds and analysis.move is not None
    headline, better = (_by_odds if graded else _by_habits)(candidate)
    compared = compare(candidate, None if against is None else analysis.of(against))
    line = consequence(view, candidate.line)
    return Explanation(
        move=candidate.move,
        legal=True,
        words=advice.words,
        headline=headline,
        reasons=advice.reasons,
        gains=tuple(reason.text for reason in advice.reasons if not reason.against),
        costs=_costs(candidate, compared, graded),
        better=Advice(better, position) if better else None,
        other=Advice(analysis.of(compared.other.plan.move), position) if compared else None,
        toss_up=bool(compared and compared.toss_up),
        deciding=compared.deciding if compared else None,
        comparison=compared.text if compared else "",
        compared=compared,
        odds=_chance_in_words(candidate) if graded else None,
        solver=_by_solver(position, candidate, graded) if solver else None,
        cards=advice.cards,
        line=line,
        captions=captions_of(view, line),
    )


def _costs(candidate: Candidate, compared: Comparison | None, graded: bool) -> tuple[str, ...]:
    """What counts against a move. Of a toss-up, that is only that it may serve no purpose."""
    against = [reason for reason in candidate.reasons if reason.against]
    against = [reason for reason in against if not isinstance(reason, Outdone)]
    costs = []
    if graded and not candidate.grade.sound and candidate.diagnosis:
        costs.append(candidate.diagnosis.text)
        against = [reason for reason in against if reason.idle or not isinstance(reason, Named)]
    elif compared and compared.toss_up:
        against = [reason for reason in against if reason.idle or not isinstance(reason, Named)]
    elif compared and compared.deciding and compared.order[1] is compared.mine:
        costs.append(compared.deciding.loss)
    costs += [reason.text for reason in against]
    view = candidate.view
    if is_stuck(view.after(candidate.move)) and not is_stuck(view):
        costs.append("After it you are stuck.")
    return tuple(dict.fromkeys(costs))


def _by_habits(candidate: Candidate) -> tuple[str, Candidate | None]:
    """A headline and the better move, from the habits alone."""
    top = candidate.analysis.candidates[0]
    if over := game_over_reason(candidate.view):
        return over, None
    if top.move in (candidate.move, *candidate.same):
        return "The habits put this move first.", None
    if candidate.pointless:
        return "This move is pointless.", top
    if candidate.score < 0:
        return "The habits are against this move.", top
    if candidate.score == top.score:
        return "The habits like this move as much as any other.", None
    return "The habits put another move before this one.", top


def _by_odds(candidate: Candidate) -> tuple[str, Candidate | None]:
    grade, choice = candidate.grade, candidate.analysis.choice
    if grade is Grade.BEST and candidate is not choice:
        return "This comes to the same as the tutor's own choice.", None
    if grade is Grade.SOUND and candidate.pointless:
        return "This move is sound but pointless: it only costs you a move.", choice
    if grade is Grade.SOUND and candidate.score < 0:
        return "This move is sound here, though the habits are against it.", choice
    if (
        candidate.move.is_draw
        and not grade.sound
        and candidate.analysis.as_played(DRAW).grade.sound
    ):
        return (
            f"One draw does no harm, but the plan that it begins is {GRADE_WORDS[grade]}.",
            choice,
        )
    return f"This move is {GRADE_WORDS[grade]}.", None if grade.sound else choice


def _chance_in_words(candidate: Candidate) -> str:
    chance = f"From the cards seen, the chance of winning after it is {candidate.chance}."
    return chance if candidate.grade.sound else f"{chance} {price(candidate.cost)}"


def _by_solver(position: Position, candidate: Candidate, graded: bool) -> str:
    """The solver's verdict, and whether it shows luck."""
    from tutor.engine.solver import solve  # only now, as it loads Numba

    after, grade = verdict_after(position, candidate.move), candidate.grade if graded else None
    if after.needs_cards:
        return NEEDS_CARDS
    found = solver_finds(after.status, "after it")
    if after.status == "winnable" and grade is Grade.MISTAKE:
        return f"{found} That is luck, which you could not count on."
    if after.status != "unwinnable" or (before := solve(position, nodes=NODES).status) == "unknown":
        return found
    if before == "unwinnable":
        return ALREADY_LOST
    luck = " That is bad luck, not a mistake." if grade and grade.sound else ""
    return LOST_BY_THIS_MOVE + luck


def _refused(
    analysis: Analysis, position: Position, asked: Move | str, refusal: str
) -> Explanation:
    view = analysis.view
    try:
        move = read_move(view, asked)
    except IllegalMoveError:
        move = None
    card = move.card if move else None
    elsewhere = [
        Advice(each, position)
        for each in analysis.candidates
        if card and each.move.card == card and each.score > 0
        if not analysis.with_odds or each.grade.sound
    ]
    seen = (card,) if card and card not in view.unknown_cards() else ()
    words = _attempt(view, move) if move else "That move"
    # A won deal has no candidates, though a card may still be taken back.
    legal = view.won and move in view.legal_moves()
    return Explanation(move, legal, words, refusal, better=next(iter(elsewhere), None), cards=seen)


def _attempt(view: View, move: Move) -> str:
    """An illegal move in words."""
    if move.card is None or move.column is None:
        return describe(view, move)
    target = view.columns[move.column - 1] if 1 <= move.column <= len(view.columns) else None
    if target and target.last and move.card not in target.face_up:
        return describe(view, move)
    return f"Move the {move.card.name} to column {move.column}"
