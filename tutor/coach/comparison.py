"""Two plans set side by side: which to play or that either will do, and what parts them."""

from __future__ import annotations

from tutor.coach.analysis import Analysis, Candidate, Option
from tutor.coach.habits.detectors import has_unseen
from tutor.coach.habits.differences import (
    Difference,
    Name,
    advantages,
    deciding,
    name_of,
    preference,
)
from tutor.coach.habits.plan import Plan
from tutor.engine.odds import Cost
from tutor.rules.cards import join_words, name_cards
from tutor.system.lazy import lazy
from tutor.words.costs import in_games
from tutor.words.grammar import lower, sentence

NO_CAUSE = "The tutor finds no single cause for that."
#: More cards than this at the start of both plans are counted, and not named.
_MOST_SHARED = 3


class Comparison:
    """The plan of ``mine`` against that of ``other``. Only with the odds can it be a toss-up."""

    def __init__(self, analysis: Analysis, mine: Option, other: Option) -> None:
        self._analysis, self.mine, self.other = analysis, mine, other

    @lazy
    def cost(self) -> Cost | None:
        """What ``mine`` gives up against ``other``. It is below 0 if it gains."""
        return self._analysis.gap(self.mine, self.other) if self._analysis.with_odds else None

    @property
    def toss_up(self) -> bool:
        return self.cost is not None and not self.cost.clear

    @lazy
    def order(self) -> tuple[Option, Option]:
        """The better and the worse: by the odds where they part the two, and else by habit."""
        if self.cost and self.cost.clear:
            mine_first = self.cost.value < 0
        else:
            mine_first = self.mine.rank <= self.other.rank
        return (self.mine, self.other) if mine_first else (self.other, self.mine)

    @property
    def names(self) -> tuple[Name, Name]:
        """What to call ``mine`` and ``other``."""
        return name_of(self.mine.plan, self.other.plan), name_of(self.other.plan, self.mine.plan)

    @lazy
    def deciding(self) -> Difference | None:
        """The one difference that parts the two. None for a toss-up, or if no cause is found."""
        if self.toss_up:
            return None
        better, worse = self.order
        if self.cost:
            return self._analysis.cause(better, worse)
        return deciding(self._analysis.plans.counts, better.plan, worse.plan)

    @property
    def is_exception(self) -> bool:
        """Whether the odds go against the habits' order."""
        better, worse = self.order
        return better.rank > worse.rank

    @lazy
    def text(self) -> str:
        better, worse = (option.plan for option in self.order)
        if self.cost is None:
            return _shared_start(better, worse) + self.deciding.text if self.deciding else ""
        if self.toss_up:
            return f"{_either(better, worse)} {self._preference(better, worse)}".strip()
        one, other = name_of(better, worse).doing, name_of(worse, better).doing
        gain = f"{one} wins {in_games(abs(self.cost.value))} more than {other}"
        choice = self._analysis.choice
        if choice and self.order[1] is choice.option:
            lead = f"With more samples than the tutor chose by, {gain}."
        else:
            lead = f"An exception to the habits: {gain}." if self.is_exception else sentence(gain)
        lead = f"{lead} {_shared_start(better, worse)}"
        if self.deciding is None:
            return lead + _without_a_difference(better, worse)
        if self.is_exception:
            return lead + self._outweighed(better, worse) + self.deciding.text
        # The hint gives what the habits like, so that is said too where it is not the cause.
        liked = preference(self._analysis.plans.counts, better, worse)
        if liked and liked.count.of_order and not self.deciding.count.of_order:
            return f"{lead}{self.deciding.text} Besides, {lower(liked.gain)}"
        return lead + self.deciding.text

    def _outweighed(self, better: Plan, worse: Plan) -> str:
        """What the habits went by, since the cause of an exception is one of their counts too."""
        found = next(advantages(self._analysis.plans.counts, worse, better), None)
        if found is None or found.points <= 0:
            return "The habits give this too little weight here. "
        liked = f"The habits like the other plan, which {found.told.gain}"
        return f"{liked}. Here something else counts for more. "

    def _preference(self, better: Plan, worse: Plan) -> str:
        """What the habits would do about a toss-up, with nothing held against either plan."""
        found = preference(self._analysis.plans.counts, better, worse)
        if found is None or _comes_to_the_same(better, worse):
            return ""
        verb = "start with" if better.leaves_open(worse) else "prefer"
        return f"The habits {verb} {name_of(better, worse).short}: that {found.told.gain}."


def _without_a_difference(better: Plan, worse: Plan) -> str:
    card = name_of(worse, better).card
    # A draw that only shows a card differs from a plan in nothing else, so that is the cause.
    looks = not better.legs and better.view.rules.trips is None and has_unseen(better.view)
    cause = "You see more of the pile before you choose, and give nothing up."
    if not looks:
        cause = f"{NO_CAUSE} {_contrast(better, worse)}".strip()
    if card and better.puts_off(card, worse):
        return f"{cause} The {card.name} can still be played later."
    return cause


def _contrast(better: Plan, worse: Plan) -> str:
    """What each plan does that the other does not. None of it is called a cause."""
    sides = []
    for which, plan, other in (("better", better, worse), ("other", worse, better)):
        theirs = {leg.what for leg in other.essential}
        own = [leg for leg in plan.essential if leg.what not in theirs]
        does = [
            words.format(name_cards(cards))
            for words, home in (("moves {}", False), ("sends {} home", True))
            if (cards := [leg.card for leg in own if leg.move.is_home == home])
        ]
        if plan.turns and plan.turns != other.turns:
            does.append(f"digs in column {plan.turns} ({plan.outcome.depth} hidden)")
        if does:
            sides.append(f"only the {which} plan {join_words(does)}")
    return f"What you can see is that {'; '.join(sides)}." if sides else ""


def _shared_start(one: Plan, other: Plan) -> str:
    """That the choice between two plans is not the one at hand, where it is not."""
    shared = list(dict.fromkeys(leg.card for leg in one.shares_with(other)))
    if not shared:
        return ""
    cards = (
        name_cards(shared) if len(shared) <= _MOST_SHARED else f"{len(shared)} of the same cards"
    )
    return f"Both plans play {cards}, so the choice is only about what else to play. "


def _either(better: Plan, worse: Plan) -> str:
    if _comes_to_the_same(better, worse):
        if worse.move.is_draw and not better.move.is_draw:
            return "Either will do: a draw only puts the same plan off."
        return "Either will do: both come to the same plan."
    names = name_of(better, worse), name_of(worse, better)
    one_card = names[0].card and names[0].card == names[1].card
    both = ", and you can play both" if better.leaves_open(worse) and not one_card else ""
    # "Sending the 4♥ home or the 10♦" would read as if both went home.
    bare = all(name.card and name.short == f"the {name.card.name}" for name in names)
    one, other = (name.short if bare else name.doing for name in names)
    if better.turns != worse.turns:
        one, other = one + _goal(better, names[0]), other + _goal(worse, names[1])
    return f"Either will do, {one} or {other}{both}. {_shared_start(better, worse)}".strip()


def _goal(plan: Plan, name: Name) -> str:
    """What a plan is for, where the card that it is named after only prepares that."""
    prepares = plan.turns and any(leg.card == name.card for leg in plan.needed[:-1])
    return f" (towards column {plan.turns})" if prepares else ""


def _comes_to_the_same(one: Plan, other: Plan) -> bool:
    ends = [(plan.outcome.end.up, plan.outcome.end.bases, plan.end.home) for plan in (one, other)]
    return ends[0] == ends[1] and bool(one.turns) and one.end.columns == other.end.columns


def compare(candidate: Candidate, against: Candidate | None = None) -> Comparison | None:
    """``candidate`` against another move: by default the tutor's choice, or its nearest rival."""
    analysis = candidate.analysis
    if analysis.choice is None:
        return None
    if against is None or against.move in (candidate.move, *candidate.same):
        other = analysis.rival if candidate.chosen else analysis.choice.option
    else:
        other = against.option
    return Comparison(analysis, candidate.option, other) if other else None
