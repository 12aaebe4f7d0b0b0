"""Plans: moves with known cards that end by turning a hidden one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.coach.fair.moving import BEFORE, DEPTH, LIE_SIZE, Numbers
from tutor.coach.fair.packing import (
    EVERY_CARD,
    NOBODY,
    SPLIT,
    Scene,
    State,
    safe_cards,
    standard_crossing,
)
from tutor.coach.fair.search import APPEAL, MOVE, ON_THE_WAY, PARENT, REACH, ROW_SIZE, list_plans
from tutor.coach.fair.weights import weights_for

#: The search stops at this many positions once it has a plan, and at the next without one.
ENOUGH_POSITIONS, MOST_POSITIONS = 2000, 30_000
MOST_PLANS = 200


class Plan(NamedTuple):
    start: Scene
    end: State
    #: Packed moves, without the draws, the splits and the safe cards that go home on the way.
    moves: tuple[int, ...]
    #: How many cards lay hidden in the column that it turns. 0 if it turns none.
    depth: int
    appeal: int
    #: The pile cards within reach afterwards.
    reach: int

    @property
    def unsafe(self) -> int:
        """The cards that it sends home before they are safe."""
        return self.end.home & ~self.start.state.home & ~safe_cards(self.end.home)

    @property
    def from_pile(self) -> int:
        return self.start.state.pile & ~self.end.pile

    @property
    def price(self) -> int:
        """How many cards it commits: pile cards put on columns, and unsafe cards sent home."""
        return (self.from_pile & self.end.up | self.unsafe).bit_count()

    def habit_order(self) -> tuple[int, ...]:
        """Cheapest first, then no drawing, then the deepest column."""
        return self.price, bool(self.from_pile), -self.depth, -self.appeal

    def scene(self) -> Scene:
        """Where it leads, with the hidden card bare but not yet seen."""
        start, end = self.start, self.end
        state = end._replace(
            crossed=standard_crossing(end.up, end.bases) if start.style & SPLIT else end.crossed,
            hidden=start.state.hidden,
            focus=EVERY_CARD,
            left=NOBODY,
        )
        stacks = tuple((NOBODY if card == end.left else card, n) for card, n in start.stacks)
        order = tuple(card for card in start.order if card == NOBODY or end.pile >> card & 1)
        return Scene(state, stacks, order, start.style)


def find_plans(scene: Scene, manner: int, most: int = MOST_PLANS) -> list[Plan]:
    """The plans from ``scene``, fewest moves first. ``manner`` adds to its style."""
    rows = np.empty((MOST_POSITIONS, ROW_SIZE), np.int64)
    rows[0, : len(scene.state)] = scene.state
    seen = np.zeros(1 << MOST_POSITIONS.bit_length(), np.int64)
    weights = np.array(weights_for(scene.style), np.int64)
    style = scene.style | manner
    size = list_plans(rows, _known_lie(scene), seen, weights, style, ENOUGH_POSITIONS, most)
    found = np.flatnonzero(rows[:size, APPEAL] != ON_THE_WAY)
    parents, moves = rows[:size, PARENT].tolist(), rows[:size, MOVE].tolist()
    depths = dict(scene.stacks)
    plans = []
    for row, values in zip(found.tolist(), rows[found].tolist(), strict=True):
        end = State._make(values[:PARENT])
        path = tuple(_moves_back(row, parents, moves))[::-1]
        plans.append(Plan(scene, end, path, depths.get(end.left, 0), values[APPEAL], values[REACH]))
    return plans


def _moves_back(row: int, parents: list[int], moves: list[int]) -> Iterator[int]:
    while row:
        yield moves[row]
        row = parents[row]


def _known_lie(scene: Scene) -> Numbers:
    lie = np.zeros(LIE_SIZE, np.int64)
    before = 0
    for card in scene.order:
        if card != NOBODY:
            lie[BEFORE + card] = before
            before |= 1 << card
    for card, depth in scene.stacks:
        lie[DEPTH + card] = depth
    return lie


def without_padding(plans: list[Plan]) -> list[Plan]:
    """Drop each plan that is a shorter one plus moves that could as well wait for the new card."""
    kept: list[Plan] = []
    by_goal: dict[tuple[int, int], list[Plan]] = {}
    for plan in plans:
        rivals = by_goal.setdefault((plan.end.left, 0 if plan.depth else plan.moves[-1]), [])
        if not any(_pads(plan, shorter) for shorter in rivals):
            rivals.append(plan)
            kept.append(plan)
    return kept


def _pads(plan: Plan, shorter: Plan) -> bool:
    long, short = plan.end, shorter.end
    if long.pile & ~short.pile or short.home & ~long.home or long.bases & ~short.bases:
        return False
    if len(plan.moves) == len(shorter.moves):
        return False
    return not short.pile & ~long.pile & ~shorter.reach
