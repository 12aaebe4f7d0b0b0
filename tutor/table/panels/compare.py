"""Two plans side by side, on two small tables that are stepped together."""

from __future__ import annotations

from typing import NamedTuple

from tutor.coach.analysis import Option, analyse
from tutor.coach.comparison import Comparison, compare
from tutor.coach.habits.names import TITLES
from tutor.coach.habits.plan import Plan
from tutor.engine import odds
from tutor.picture import still
from tutor.rules import Card, Move, View
from tutor.rules.notation import describe, legal_move
from tutor.table import scene
from tutor.table.panels.stage import Adviser, Stage, in_notation
from tutor.table.plugin import Message, field
from tutor.table.worker import Job
from tutor.words.grammar import sentence
from tutor.words.lines import played

_State = dict[str, object]


class _Step(NamedTuple):
    """A table and the move to be made on it. The end of a plan has no move."""

    view: View
    move: Move | None
    text: str


class _Question(NamedTuple):
    view: View
    move: Move
    #: Whether it is judged as a move that was made, which commits nobody to a plan.
    as_played: bool
    against: Move | None = None


class _Sides(NamedTuple):
    about: _State
    headings: list[_State]
    tables: list[list[_State]]
    #: The first step at which the plans differ.
    parting: int

    @property
    def last(self) -> int:
        return max(map(len, self.tables)) - 1

    def state(self, at: int) -> _State:
        """A plan that has ended waits at its end for the other."""
        both = zip(self.headings, self.tables, strict=True)
        sides = [heading | tables[min(at, len(tables) - 1)] for heading, tables in both]
        return self.about | {"at": at, "count": self.last, "parting": self.parting, "sides": sides}


class Compare(Adviser):
    name = "compare"
    switches = ("explainer",)

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._question: _Question | None = None
        self._sides: _Sides | None = None
        self._at = 0

    def show(self, view: View, move: Move, *, as_played: bool = False) -> None:
        """Set the plan of ``move`` beside the tutor's, or the tutor's beside its nearest rival."""
        self.refuse_if_withheld()
        self._sides = None
        self._ask(_Question(view, move, as_played))

    def start_over(self) -> None:
        self._question = self._sides = None

    def state(self) -> object:
        if (question := self._question) is None:
            return None
        asked: _State = {"against": str(question.against or ""), "thinking": self.thinking}
        return asked | self._sides.state(self._at) if self._sides else asked

    def on_against(self, message: Message) -> None:
        if (question := self._question) is not None:
            other = field(message, "move", str)
            against = legal_move(question.view, other) if other else None
            self._ask(question._replace(against=against))

    def on_go(self, message: Message) -> None:
        self._go(field(message, "at", int))

    def on_step(self, message: Message) -> None:
        self._go(self._at + field(message, "by", int))

    def on_close(self, message: Message) -> None:
        self.stop_thinking()
        self.start_over()

    def stop_waiting(self) -> None:
        self.start_over()

    def _ask(self, question: _Question) -> None:
        def work(job: Job) -> _Sides | None:
            if not odds.ready():
                by_habits = _sides(question, with_odds=False)
                job.report(lambda: self._take(by_habits))
            return _sides(question, with_odds=True)

        self._question = question
        self.think(work, self._take)

    def _take(self, sides: _Sides | None) -> None:
        self._sides, self._at = sides, sides.parting if sides else 0

    def _go(self, at: int) -> None:
        if self._sides is not None:
            self._at = max(0, min(at, self._sides.last))


def habit_title(compared: Comparison | None) -> str | None:
    """The habit that parts two plans."""
    return TITLES.get(compared.deciding.habit) if compared and compared.deciding else None


def _sides(question: _Question, with_odds: bool) -> _Sides | None:
    view, move, as_played, against = question
    analysis = analyse(view, odds=with_odds)
    mine = analysis.as_played(move) if as_played else analysis.of(move)
    compared = compare(mine, analysis.of(against) if against else None)
    if compared is None:
        return None
    unseen = view.unknown_cards()
    named = compared.deciding.cards if compared.deciding else ()
    lit = tuple(card for card in named if card not in unseen)
    options = compared.mine, compared.other
    headings = [
        _heading(compared, option, name.doing, lit)
        for option, name in zip(options, compared.names, strict=True)
    ]
    steps = [_steps(option.plan) for option in options]
    in_step = zip(*steps, strict=False)
    parting = next((at for at, (one, other) in enumerate(in_step) if one != other), 0)
    others = [
        {"move": str(row.move), "words": describe(view, row.move)}
        for row in analysis.candidates
        if move not in (row.move, *row.same)
    ]
    about: _State = {
        "habit": habit_title(compared),
        "text": compared.text,
        "habitsOnly": not with_odds,
        "usual": "Its nearest rival" if mine.chosen else "The tutor’s choice",
        "others": others,
        "lit": in_notation(lit),
    }
    return _Sides(about, headings, _tables(steps, lit), parting)


def _steps(plan: Plan) -> list[_Step]:
    """One for each card move, with the draws that lead up to it, and one for the end."""
    if not plan.legs:
        drawn = played(plan.view, plan.line)
        draws = "Draw." if len(plan.line) == 1 else f"Draw {len(plan.line)} times."
        return [_Step(plan.view, plan.move, draws), _Step(drawn, None, "No card has been played.")]
    steps = [_Step(leg.view, leg.move, sentence(leg.order)) for leg in plan.essential]
    end = f"A hidden card turns in column {plan.turns}." if plan.turns else "No hidden card turns."
    return [*steps, _Step(plan.end, None, end)]


def _heading(compared: Comparison, option: Option, name: str, lit: tuple[Card, ...]) -> _State:
    better, deciding, end = option is compared.order[0], compared.deciding, option.plan.end
    tally = None
    if deciding and deciding.tally:
        tally = {"label": deciding.count.label, "number": deciding.numbers[0 if better else 1]}
    pile_matters = end.rules.draw > 1 or any(
        card in lit for card in option.plan.view.turned + option.plan.view.draw_pile
    )
    return {
        "name": sentence(name).removesuffix("."),
        "mark": _mark(compared, better),
        "tally": tally,
        "pile": scene.pile_in_order(end) if pile_matters else None,
        "threes": end.rules.draw > 1,
    }


def _mark(compared: Comparison, better: bool) -> str | None:
    if compared.toss_up:
        return "either"
    if not better:
        return None
    return "better" if compared.cost else "habits"


def _tables(sides: list[list[_Step]], lit: tuple[Card, ...]) -> list[list[_State]]:
    """What is shown of each step of each plan."""
    every = [(view, [move] if move else []) for steps in sides for view, move, _ in steps]
    pictures = iter(still.small_svgs(every, lit))
    return [
        [
            {
                "src": still.data_uri(next(pictures)),
                "alt": still.in_words(view),
                "step": f"Step {number} of {len(steps) - 1}" if move else "The end",
                "text": text,
            }
            for number, (view, move, text) in enumerate(steps, 1)
        ]
        for steps in sides
    ]
