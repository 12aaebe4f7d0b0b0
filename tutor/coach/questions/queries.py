"""What a learner asked, with its cards, columns and moves resolved, and none of their words.

The value of an aspect is the question in the tutor's own words.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from tutor.coach.questions.facts import facts
from tutor.coach.questions.steps import Cards, Step, any_of
from tutor.rules.cards import SUIT_NAMES, SUITS, join_words, name_cards


class Form(Enum):
    """What a "yes" would mean to the learner."""

    OPEN = auto()  # why, where, which: nothing
    CAN = auto()  # the rules allow it
    GOOD = auto()  # it is good, it is there, it works
    BAD = auto()  # it is bad, it is lost, it should wait


@dataclass(frozen=True)
class Query:
    """A question, understood. ``topic`` is the manual's name for its kind."""

    form: Form = field(default=Form.OPEN, kw_only=True, compare=False, repr=False)
    #: What else the question may have meant.
    rivals: tuple[Query, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    TOPIC: ClassVar[str]

    @property
    def has_cards(self) -> bool:
        """Whether it is the kind of query that is about particular cards."""
        return not isinstance(self, Choose | Plan | Outlook | LookBack | Fact | Define | Unclear)

    @property
    def about(self) -> Cards:
        """The cards that "it" may mean afterwards."""
        match self:
            case AboutMove(step) | SkipMove(step) | WhatIf((*_, step)):
                return step.cards
            case PastMove(_, Step(cards)):
                return cards
            case Unclear(rivals=(likeliest, *_)):
                return likeliest.about
            case Compare(options):
                return tuple(card for step in options for card in step.cards)
            case AboutCard(cards) | CardChance(cards) | Worry(_, cards) | AboutPile(_, cards):
                return cards
        return ()

    @property
    def topic(self) -> str:
        return self.TOPIC

    @property
    def words(self) -> str:
        """The question as the tutor would put it."""
        raise NotImplementedError


@dataclass(frozen=True)
class AboutMove(Query):
    """Can I, should I, why, why not? Or with ``safety``, is the card safe at home?"""

    step: Step
    safety: bool = False
    TOPIC = "move"

    @property
    def words(self) -> str:
        if self.safety:
            return f"Is it safe to {self.step.words}?"
        return f"{'Can' if self.form is Form.CAN else 'Should'} I {self.step.words}?"


@dataclass(frozen=True)
class SkipMove(Query):
    step: Step
    TOPIC = "what-if"

    @property
    def words(self) -> str:
        return f"What if I do not {self.step.words}?"


@dataclass(frozen=True)
class Compare(Query):
    """Which is better, or which goes first? What is not named is taken from the tutor's moves."""

    options: tuple[Step, ...] = ()
    order: bool = False
    TOPIC = "compare"

    @property
    def words(self) -> str:
        if not self.options:
            return "Does the order matter here?" if self.order else "Which move is better?"
        options = join_words((step.words for step in self.options), "or")
        if not self.options[1:]:
            return f"What is the best way to {options}?"
        return f"Should I {options}{' first' if self.order else ''}?"


@dataclass(frozen=True)
class WhatIf(Query):
    """Some moves in a row, and perhaps a card that they are meant to help."""

    steps: tuple[Step, ...]
    goal: Cards = ()
    TOPIC = "what-if"

    @property
    def words(self) -> str:
        steps = ", then ".join(step.words for step in self.steps)
        if self.steps[1:] and set(self.steps) == {Step()}:
            steps = f"draw {len(self.steps)} times"
        if self.goal:
            return f"If I {steps}, does that help {any_of(self.goal)}?"
        return f"What if I {steps}?"


class ChoiceAspect(Enum):
    NOW = "What now?"
    LIST = "What are my options?"
    ROW = "What about option {}?"
    OTHER = "What else could I do?"
    WORST = "Which move should I avoid here?"
    CLUE = "Can I have a clue, but not the answer?"


@dataclass(frozen=True)
class Choose(Query):
    aspect: ChoiceAspect = ChoiceAspect.NOW
    row: int = 0
    TOPIC = "best"

    @property
    def words(self) -> str:
        return self.aspect.value.format(self.row if self.row > 0 else "last")


class CardAspect(Enum):
    ALL = "Tell me about {}"
    GO = "Where can {} go?"
    TAKES = "What can go on {}?"
    FIND = "Where can I find {}?"
    IN_PILE = "Does the pile hold {}?"
    UNDER = "What is under {}?"
    FREE = "How do I free {}?"
    HOME = "How do I get {} home?"
    USE = "What use is {}?"
    REACH = "When will {} come up?"


@dataclass(frozen=True)
class AboutCard(Query):
    cards: Cards
    aspect: CardAspect = CardAspect.ALL

    @property
    def topic(self) -> str:
        if self.aspect in (CardAspect.FREE, CardAspect.HOME, CardAspect.USE):
            return "plan"
        return "pile" if self.aspect is CardAspect.REACH else "where"

    @property
    def words(self) -> str:
        return self.aspect.value.format(any_of(self.cards))


class TableAspect(Enum):
    ALL = "What does the table look like?"
    COLUMN = "What is in column {}?"
    HIDDEN = "What are the face-down cards?"
    COUNTS = "How do the counts stand in this game?"


@dataclass(frozen=True)
class AboutTable(Query):
    aspect: TableAspect = TableAspect.ALL
    column: int = 0

    @property
    def topic(self) -> str:
        return "rule" if self.aspect is TableAspect.COUNTS else "where"

    @property
    def words(self) -> str:
        return self.aspect.value.format(self.column)


@dataclass(frozen=True)
class HomePiles(Query):
    suits: tuple[int, ...] = SUITS
    TOPIC = "best"

    @property
    def words(self) -> str:
        if self.suits == SUITS:
            return "What can go home next?"
        return f"What comes next on the {join_words(SUIT_NAMES[suit] for suit in self.suits)}?"


@dataclass(frozen=True)
class MakeSpace(Query):
    column: int | None = None
    TOPIC = "plan"

    @property
    def words(self) -> str:
        return f"Should I empty {f'column {self.column}' if self.column else 'a column'}, and how?"


@dataclass(frozen=True)
class FillSpace(Query):
    """Which king, of these or of all?"""

    kings: Cards = ()
    TOPIC = "plan"

    @property
    def words(self) -> str:
        among = f": {name_cards(self.kings, 'or')}" if self.kings else ""
        return f"Which king should get an empty column{among}?"


class PlanAspect(Enum):
    MOVES = "What is the plan?"
    COLUMN = "Which column should I work on?"
    BLOCKED = "What is blocking me?"
    HOPE = "Which cards should I hope for?"


@dataclass(frozen=True)
class Plan(Query):
    aspect: PlanAspect = PlanAspect.MOVES
    TOPIC = "plan"

    @property
    def words(self) -> str:
        return self.aspect.value


class PileAspect(Enum):
    LEFT = "What is still to come in the pile?"
    NEXT = "Which cards will come up on the next trip?"
    SEEN = "Which cards have I passed in the pile?"
    USEFUL = "Is anything in the pile useful?"
    SHIFT = "What shifts in the pile if I play {}?"


@dataclass(frozen=True)
class AboutPile(Query):
    aspect: PileAspect = PileAspect.LEFT
    cards: Cards = ()
    TOPIC = "pile"

    @property
    def words(self) -> str:
        return self.aspect.value.format(any_of(self.cards) if self.cards else "a card")


@dataclass(frozen=True)
class CardChance(Query):
    """How likely some cards are, or with none a useful card, in a column or wherever they lie."""

    cards: Cards = ()
    column: int | None = None
    TOPIC = "pile"

    @property
    def words(self) -> str:
        where = f" in column {self.column}" if self.column else ""
        return f"How likely is {any_of(self.cards) if self.cards else 'a useful card'}{where}?"


class OutlookAspect(Enum):
    WIN = "Can I still win?"
    STANDING = "How am I doing in this game?"
    RESTART = "Should I play on, or start again?"
    STUCK = "Am I stuck?"
    START = "Could this deal be won from the start?"
    CAUSE = "Why can't this deal be won?"
    LENGTH = "How many moves will it take to win?"
    SOLUTION = "Can you show me the solution?"


@dataclass(frozen=True)
class Outlook(Query):
    aspect: OutlookAspect = OutlookAspect.WIN
    TOPIC = "winnable"

    @property
    def words(self) -> str:
        return self.aspect.value


class Concern(Enum):
    CARDS = "Should I worry about {}?"
    HOME = "Is it a problem how my home piles stand?"
    COLOURS = "Is it bad that so many cards are of one colour?"
    TRIPS = "Is it a problem how much I have drawn?"
    SPACES = "Is it a problem how many columns are empty?"
    TABLE = "Is it bad that the table looks like this?"


@dataclass(frozen=True)
class Worry(Query):
    """Is it bad that…?"""

    concern: Concern = Concern.TABLE
    cards: Cards = ()
    TOPIC = "winnable"

    @property
    def words(self) -> str:
        return self.concern.value.format(any_of(self.cards) if self.cards else "")


@dataclass(frozen=True)
class PastMove(Query):
    """The move at ``index`` of the history, or with none a ``step`` that was never played."""

    index: int | None
    #: What could have been played instead.
    step: Step | None = None
    undo: bool = False
    TOPIC = "mistake"

    @property
    def words(self) -> str:
        if self.index is None:
            return f"Was I wrong not to {self.step.words}?" if self.step else "Was that a mistake?"
        if self.undo:
            return f"Should I undo move {self.index + 1}?"
        return f"Was move {self.index + 1} a good move?"


class LookBackAspect(Enum):
    MISTAKES = "Where did I go wrong?"
    UNDO = "How far back should I undo?"
    RECORD = "Am I getting better?"
    PRACTISE = "What should I practise?"


@dataclass(frozen=True)
class LookBack(Query):
    aspect: LookBackAspect = LookBackAspect.MISTAKES

    @property
    def topic(self) -> str:
        this_game = self.aspect in (LookBackAspect.MISTAKES, LookBackAspect.UNDO)
        return "mistake" if this_game else "progress"

    @property
    def words(self) -> str:
        return self.aspect.value


@dataclass(frozen=True)
class Fact(Query):
    """An entry of facts.toml, and the kinds of card that it was asked of."""

    name: str
    kinds: tuple[Cards, ...] = ()
    TOPIC = "rule"

    @property
    def words(self) -> str:
        return facts()[self.name].ask

    @property
    def here(self) -> Query | None:
        """The question that brings the fact to this table."""
        return {
            "now": Choose(),
            "worst": Choose(ChoiceAspect.WORST),
            "home": HomePiles(),
            "space": MakeSpace(),
            "king": FillSpace(),
            "column": Plan(PlanAspect.COLUMN),
            "pile": AboutPile(),
            "useful": AboutPile(PileAspect.USEFUL),
            "win": Outlook(OutlookAspect.STANDING),
        }.get(facts()[self.name].here)


@dataclass(frozen=True)
class Define(Query):
    """Entries of glossary.txt."""

    terms: tuple[str, ...]
    TOPIC = "rule"

    @property
    def words(self) -> str:
        return f"What is meant by {join_words(f'“{term}”' for term in self.terms)}?"


class MoreAspect(Enum):
    WHY = "Why?"
    SIMPLY = "Can you say that more simply?"
    SHOW = "Can you show me exactly?"
    THEN = "What then?"
    GAIN = "What does that do for me?"
    DOWNSIDE = "Is there any downside?"
    SURE = "Is that right, and by how much?"
    THANKS = "Thank you."


@dataclass(frozen=True)
class More(Query):
    """More on the answer before, or with none on the tutor's move."""

    aspect: MoreAspect = MoreAspect.WHY
    TOPIC = "move"

    @property
    def words(self) -> str:
        return self.aspect.value


@dataclass(frozen=True)
class Unclear(Query):
    """Not understood."""

    TOPIC = "unclear"

    @property
    def words(self) -> str:
        return ""
