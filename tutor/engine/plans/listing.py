"""The plans of a scene, read out of the search's tree."""

from __future__ import annotations

from typing import NamedTuple

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.jit import zeros
from tutor.engine.plans.encoding import (
    NOBODY,
    SPLIT,
    TIDY_COLUMNS,
    PackedState,
    Scene,
    standard_crossing,
)
from tutor.engine.plans.movegen import BEFORE, DEPTH, LAYOUT_SIZE
from tutor.engine.plans.search import (
    EVALUATION,
    FOUND,
    MOVE,
    PARENT,
    ROW_SIZE,
    SPARE_ROWS,
    find_way,
    list_plans,
    read,
    write,
)

#: A search that has found nothing goes on to this many positions.
MOST_POSITIONS = 12_000


class PackedPlan(NamedTuple):
    start: Scene
    end: PackedState
    #: Packed moves, without the draws, the splits and the safe cards that go home on the way.
    moves: tuple[int, ...]
    #: Whether the safe cards do go home on the way.
    tidy: bool

    def scene(self) -> Scene:
        """Where it leads, with the hidden card bare but not yet seen."""
        start, end = self.start, self.end
        state = end._replace(
            crossed=standard_crossing(end.up, end.bases) if start.flags & SPLIT else end.crossed,
            hidden=start.state.hidden,
            turned=end.turned + buried(start),
            focus=ALL,
            left=NOBODY,
        )
        stacks = tuple((NOBODY if card == end.left else card, n) for card, n in start.stacks)
        order = tuple(card for card in start.order if card == NOBODY or end.pile >> card & 1)
        return Scene(state, stacks, order, start.flags)


def find_plans(scene: Scene, manner: int, most: int, enough: int = 400) -> list[PackedPlan]:
    """About ``most`` plans, fewest moves first. ``manner`` adds to the scene's flags.

    Once it has one, it looks at no more than ``enough`` positions.
    """
    # Nearly every search fits in the small array, which is much quicker to make.
    for positions in (enough + 2 * SPARE_ROWS, MOST_POSITIONS):
        rows, layout, seen = _tree(scene, positions)
        size = list_plans(rows, layout, seen, scene.flags | manner, enough, most)
        found = [row for row in range(size) if rows[row, EVALUATION] == FOUND]
        if found or size < positions - SPARE_ROWS:
            break
    return [_plan_at(scene, rows, row, manner) for row in found]


def shortest_way(scene: Scene, manner: int, to_home: int, to_leave: int) -> PackedPlan | None:
    """The fewest moves that get a card of ``to_home`` home, or move one of ``to_leave``."""
    rows, layout, seen = _tree(scene, MOST_POSITIONS)
    row = find_way(rows, layout, seen, scene.flags | manner, to_home, to_leave)
    return None if row == NOBODY else _plan_at(scene, rows, row, manner)


def _tree(scene: Scene, positions: int) -> tuple[Ints, Ints, Ints]:
    rows = zeros(positions, ROW_SIZE)
    write(rows, 0, scene.state._replace(turned=scene.state.turned - buried(scene)))
    return rows, known_layout(scene), zeros(4 << positions.bit_length())


def _plan_at(scene: Scene, rows: Ints, row: int, manner: int) -> PackedPlan:
    end, moves = read(rows, row), []
    while row:
        moves.append(rows[row, MOVE])
        row = rows[row, PARENT]
    return PackedPlan(scene, end, tuple(reversed(moves)), bool(manner & TIDY_COLUMNS))


def buried(scene: Scene) -> int:
    """How many turned-over cards no plan can count on: a forgotten one, and all under it."""
    turned = scene.order[: scene.state.turned]
    return len(turned) - turned[::-1].index(NOBODY) if NOBODY in turned else 0


def known_layout(scene: Scene) -> Ints:
    """The order of the seen pile cards, and how many cards lie hidden under each column."""
    layout: Ints = zeros(LAYOUT_SIZE)
    before, out_of_reach = 0, buried(scene)
    for place, card in enumerate(scene.order):
        if card != NOBODY and place < out_of_reach:
            layout[BEFORE + card] = ALL
        elif card != NOBODY:
            layout[BEFORE + card] = before
            before |= 1 << card
    for card, depth in scene.stacks:
        layout[DEPTH + card] = depth
    return layout
