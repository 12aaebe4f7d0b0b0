"""The plans of one table, ranked by the habits' counts, and the best that each move begins."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tutor.coach.habits.counts import Count, moves_taken, score
from tutor.coach.habits.detectors import in_pile, is_as_good_as_won, sure_finish
from tutor.coach.habits.plan import Plan
from tutor.engine.cardsets import BIT, CARD_AT
from tutor.engine.plans.encoding import (
    CARD_BITS,
    COLUMN,
    FOCUSED,
    LIMITED,
    NO_PILE,
    NOBODY,
    REACH_BACK,
    TAKE_BACK,
    THREE,
    TIDY_COLUMNS,
    TOP_ONLY,
    Scene,
    pack,
)
from tutor.engine.plans.lines import moves_of
from tutor.engine.plans.listing import PackedPlan, find_plans
from tutor.engine.plans.outcomes import outcomes
from tutor.rules import Move, View
from tutor.rules.reach import Line
from tutor.system.lazy import lazy
from tutor.words.lines import played

#: The habits choose among this many of the shortest plans.
MOST_PLANS = 40
_MOST_DROPPED = 2
#: With limited trips, playing a pile card is a plan too, but one that turns a card comes first.
_TURNS_NOTHING = -1000


class Scored(NamedTuple):
    score: int
    packed: PackedPlan


class Start(NamedTuple):
    """A plan, begun by one particular move."""

    view: View
    move: Move
    score: int
    packed: PackedPlan
    #: The packed moves that are left after ``move``.
    rest: tuple[int, ...]

    @property
    def line(self) -> Line:
        """Its ordinary moves, up to where the search left it."""
        return self.move, *moves_of(self.view.after(self.move), self.rest, self.packed.tidy)

    @property
    def plan(self) -> Plan:
        line = self.line
        if self.packed.end.left == NOBODY:
            # Its goal is a pile card, and not the safe cards that follow that home.
            pile = (at for at, move in enumerate(line, 1) if in_pile(self.view, move.card))
            line = line[: next(pile, None)]
        return Plan(self.view, line)

    @property
    def length(self) -> int:
        """Its draws and moves to columns, counted without playing them. Every win goes home."""
        view, step = self.view, self.view.rules.draw
        order, turned = list(self.packed.start.order), len(view.turned)
        if self.move.card and self.move.card == view.top:
            turned -= 1
            del order[turned]
        moves = int(bool(self.move.column))
        for move in self.rest:
            moves += move >= COLUMN
            if (card := move & CARD_BITS) in order:
                place = order.index(card) + 1
                if place < turned or ((place - turned) % step and place < len(order)):
                    moves, turned = moves + ceil((len(order) - turned) / step) + 1, 0
                moves, turned = moves + ceil((place - turned) / step), place - 1
                order.remove(card)
        return moves


class Plans:
    """A move begins the best plan that can start with it. Its score falls with its length.

    A draw towards a plan saves it one move and no other plan more, so the choice holds.
    """

    def __init__(self, view: View, counts: tuple[Count, ...]) -> None:
        self.view, self.counts = view, counts
        self._begun: dict[Move, Start | None] = {}

    @lazy
    def ranked(self) -> tuple[Scored, ...]:
        if self.view.awaits_card or is_as_good_as_won(self.view) or sure_finish(self.view):
            return ()
        return _ranked(pack(self.view), self.counts)

    @lazy
    def best(self) -> Start | None:
        """The plan that the habits pick. Of its possible starts, a card move comes first."""
        return self._first_among(self.view.legal_moves(), self._kept)

    @lazy
    def runner_up(self) -> Start | None:
        """The best plan that does more than add to the habits' pick, or leave a little out."""
        if self.best is None:
            return None
        mine = set(self.best.packed.moves)
        others = [
            scored
            for scored in self._kept
            if scored.packed.end.left != self.best.packed.end.left
            or not (mine <= (theirs := set(scored.packed.moves)) or theirs <= mine)
        ]
        return self._first_among(self.view.legal_moves(), others)

    @property
    def deepest(self) -> int:
        """The most cards hidden in any column that a plan turns."""
        plans = (scored.packed for scored in self.ranked)
        depths = (dict(plan.start.stacks).get(plan.end.left, 0) for plan in plans)
        return max(depths, default=0)

    def begun_by(self, move: Move) -> Start | None:
        if move not in self._begun:
            is_best = self.best is not None and self.best.move == move
            self._begun[move] = self.best if is_best else self._that_needs(move)
        return self._begun[move]

    def _that_needs(self, move: Move) -> Start | None:
        """Any move could be put in front of a plan, which would not make it that move's."""
        kept = self._kept
        while (start := self._first_among([move], kept)) and not start.plan.needs_first:
            kept = tuple(scored for scored in kept if scored.packed != start.packed)
        return start

    @lazy
    def _kept(self) -> tuple[Scored, ...]:
        """The plans, but for a favourite or two that would be dropped after their first move."""
        kept = self.ranked
        for _ in range(min(_MOST_DROPPED, len(kept) - 1)):
            start = self._first_among(self.view.legal_moves(), kept)
            if start is None or self._keeps_its_goal(start.packed):
                break
            kept = tuple(scored for scored in kept if scored.packed != start.packed)
        return kept

    def _keeps_its_goal(self, packed: PackedPlan) -> bool:
        """Looking one move further from there, the habits may turn to another column."""
        if len(packed.moves) < 2 or packed.end.left == NOBODY:
            return True
        view, card = self.view, CARD_AT[packed.moves[0] & CARD_BITS]
        view = view.drawn_to(card) if in_pile(view, card) else view
        later = _pick_after(view, packed.moves[0], packed.tidy, self.counts)
        return later is None or later.packed.end.left == packed.end.left

    def _first_among(self, moves: list[Move], ranked: Iterable[Scored]) -> Start | None:
        best, three = None, self.view.rules.draw == 3
        # This one count changes with each draw, so it is left out of a scene's ranking.
        price = -sum(count.weights[three] for count in self.counts if count.of is moves_taken)
        for scored in ranked:
            if best and scored.score <= best.score:
                break
            for move in moves:
                if start := start_of(self.view, move, scored):
                    start = start._replace(score=start.score - price * start.length)
                    best = start if best is None or start.score > best.score else best
        return best


def start_of(view: View, move: Move, scored: Scored) -> Start | None:
    """The plan begun by ``move``, if it can be. Its moves may be made in another order."""
    packed = scored.packed
    first = CARD_AT[packed.moves[0] & CARD_BITS]
    if move.card is None:
        draws = packed.start.state.pile >> BIT[first] & 1 and first != view.top
        return Start(view, move, *scored, packed.moves) if draws else None
    card = BIT[move.card]
    for at, each in enumerate(packed.moves):
        if each & CARD_BITS == card and (each < COLUMN) == move.is_home:
            start = Start(view, move, *scored, packed.moves[:at] + packed.moves[at + 1 :])
            as_found = not at and view.rules.split_runs
            return start if as_found or _comes_to_the_same(start) else None
    if packed.moves[0] < COLUMN and move.column and move.card.fits_on(first):
        # A run steps across to the twin of the first card, so that this one can go home.
        uncovers = view.card_under(move.card) == first
        return Start(view, move, *scored, packed.moves) if uncovers else None
    return None


def quickest_start(view: View, packed: PackedPlan) -> Start | None:
    """The start of a plan that the habits have not scored."""
    starts = (start_of(view, move, Scored(0, packed)) for move in view.legal_moves())
    return min(filter(None, starts), key=lambda start: start.length, default=None)


def _comes_to_the_same(start: Start) -> bool:
    end, expected = pack(played(start.view, start.line)), start.packed.scene()
    if start.view.rules.open_pile and start.view.rules.split_runs:
        # There a line also sends home the safe pile cards that it passes.
        return end.stacks == expected.stacks and not end.state.pile & ~expected.state.pile
    return end == expected


@lru_cache(maxsize=256)
def plans_of(view: View, counts: tuple[Count, ...]) -> Plans:
    return Plans(view, counts)


@lru_cache(maxsize=64)
def _pick_after(view: View, move: int, tidy: bool, counts: tuple[Count, ...]) -> Start | None:
    """The best plan after a packed move. Each draw on the way to that move asks the same."""
    there = plans_of(played(view, moves_of(view, (move,), tidy)), counts)
    return there._first_among(there.view.legal_moves(), there.ranked)


def usual_manner(scene: Scene) -> int:
    """Which pile cards a plan may use."""
    if scene.flags & LIMITED:
        return TOP_ONLY  # drawing on is a decision of its own
    if scene.looking:
        return NO_PILE if scene.flags & THREE else TOP_ONLY
    return 0


@lru_cache(maxsize=256)
def _ranked(scene: Scene, counts: tuple[Count, ...]) -> tuple[Scored, ...]:
    found = listed_plans(scene) if counts else []
    if len(found) < 2:
        return tuple(Scored(0, plan) for plan in found)
    draw = 3 if scene.flags & THREE else 1
    scores = (
        score(counts, outcome, draw) + _TURNS_NOTHING * (not outcome.depth)
        for outcome in outcomes(scene, [plan.end for plan in found])
    )
    return tuple(sorted(map(Scored, scores, found), key=lambda scored: -scored.score))


def listed_plans(scene: Scene) -> list[PackedPlan]:
    """The plans to choose among, the shortest first."""
    manner = usual_manner(scene) | FOCUSED
    found = find_plans(scene, manner | TIDY_COLUMNS, MOST_PLANS)
    if found and not found[0].moves:
        # A safe card turns one by itself. The other moves still have their plans.
        return find_plans(scene, manner, MOST_PLANS)
    if found or manner != FOCUSED:
        return found
    # Now and then the only way needs a take-back, or moves in an order that focus leaves out.
    return find_plans(scene, REACH_BACK * bool(scene.flags & TAKE_BACK), most=1)[:1]
