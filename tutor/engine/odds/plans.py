"""Plans: moves with known cards that end by turning a hidden one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.odds.encoding import (
    NOBODY,
    SPLIT,
    PackedState,
    Scene,
    family,
    safe_cards,
    standard_crossing,
)
from tutor.engine.odds.evaluation import network_of, weights_for
from tutor.engine.odds.movegen import BEFORE, DEPTH, LAYOUT_SIZE
from tutor.engine.odds.search import (
    EVALUATION,
    MOVE,
    ON_THE_WAY,
    PARENT,
    ROW_SIZE,
    list_plans,
)

#: The search stops at this many positions once it has a plan, and at the next without one.
ENOUGH_POSITIONS, MOST_POSITIONS = 1500, 30_000
MOST_PLANS = 120


class PackedPlan(NamedTuple):
    start: Scene
    end: PackedState
    #: Packed moves, without the draws, the splits and the safe cards that go home on the way.
    moves: tuple[int, ...]
    #: How many cards lay hidden in the column that it turns. 0 if it turns none.
    depth: int
    evaluation: int

    @property
    def goal(self) -> int:
        """The card that it moves off a hidden one, or else its last move."""
        return self.end.left if self.depth else self.moves[-1] + 256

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

    def cheapness(self) -> tuple[int, ...]:
        """Cheapest first, then no drawing, then the deepest column."""
        return self.price, bool(self.from_pile), -self.depth, -self.evaluation

    def scene(self) -> Scene:
        """Where it leads, with the hidden card bare but not yet seen."""
        start, end = self.start, self.end
        state = end._replace(
            crossed=standard_crossing(end.up, end.bases) if start.flags & SPLIT else end.crossed,
            hidden=start.state.hidden,
            turned=end.turned + _buried(start),
            focus=ALL,
            left=NOBODY,
        )
        stacks = tuple((NOBODY if card == end.left else card, n) for card, n in start.stacks)
        order = tuple(card for card in start.order if card == NOBODY or end.pile >> card & 1)
        return Scene(state, stacks, order, start.flags)


def find_plans(scene: Scene, manner: int, most: int = MOST_PLANS) -> list[PackedPlan]:
    """The plans from ``scene``, fewest moves first. ``manner`` adds to its flags."""
    rows = np.empty((MOST_POSITIONS, ROW_SIZE), np.int64)
    buried = _buried(scene)
    rows[0, : len(scene.state)] = scene.state._replace(turned=scene.state.turned - buried)
    seen = np.zeros(1 << MOST_POSITIONS.bit_length(), np.int64)
    network = network_of(weights_for(family(scene.flags)))
    flags = scene.flags | manner
    size = list_plans(rows, _known_layout(scene), seen, network, flags, ENOUGH_POSITIONS, most)
    found = np.flatnonzero(rows[:size, EVALUATION] != ON_THE_WAY)
    parents, moves = rows[:size, PARENT].tolist(), rows[:size, MOVE].tolist()
    depths = dict(scene.stacks)
    plans = []
    for row, values in zip(found.tolist(), rows[found].tolist(), strict=True):
        end = PackedState._make(values[:PARENT])
        packed = tuple([moves[step] for step in _path_to(row, parents)])
        plans.append(PackedPlan(scene, end, packed, depths.get(end.left, 0), values[EVALUATION]))
    return plans


def _path_to(row: int, parents: list[int]) -> list[int]:
    path = []
    while row:
        path.append(row)
        row = parents[row]
    return path[::-1]


def _buried(scene: Scene) -> int:
    """How many turned-over cards no plan can count on: a forgotten one, and all under it."""
    turned = scene.order[: scene.state.turned]
    return len(turned) - turned[::-1].index(NOBODY) if NOBODY in turned else 0


def _known_layout(scene: Scene) -> Ints:
    layout = np.zeros(LAYOUT_SIZE, np.int64)
    layout[BEFORE : BEFORE + 52] = ALL
    before = 0
    for card in scene.order[_buried(scene) :]:
        if card != NOBODY:
            layout[BEFORE + card] = before
            before |= 1 << card
    for card, depth in scene.stacks:
        layout[DEPTH + card] = depth
    return layout
