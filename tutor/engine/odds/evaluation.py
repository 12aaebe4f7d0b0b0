"""How good the end of a plan looks at a glance, from the cards seen alone."""

from __future__ import annotations

from tutor.engine.cardsets import ALL, KINGS, Ints, next_home, twins
from tutor.engine.jit import count, inlined
from tutor.engine.odds.encoding import LIMITED, NOBODY, PackedState
from tutor.engine.odds.movegen import DEPTH, column_ends, fitting, safe_for_home, within_reach

# Up to the 5s, and from the 10s up.
_LOW, _HIGH = (1 << 20) - 1, ALL & ~((1 << 36) - 1)


@inlined
def evaluate(state: PackedState, layout: Ints, weights: Ints, flags: int) -> int:
    """A weighted sum of what a player would notice, in the order of ``weights.FEATURES``."""
    unseen = ALL & ~(state.up | state.home | state.pile)
    buried = unseen | state.bases
    ends = column_ends(state)
    welcome = fitting(ends) | (KINGS if state.spaces else 0)
    wanted = next_home(state.home)
    playable = within_reach(welcome | wanted, state, layout, flags)
    depth = layout[DEPTH + state.left] if state.left != NOBODY else 0
    pile = count(state.pile)
    places = ends | state.pile | unseen
    spare = (places & twins(places)) >> 4
    cramped = ~spare & ~KINGS
    both_buried = buried & twins(buried)
    features = (
        depth,
        min(depth, 1),
        int(depth == 1),
        pile,
        count(state.home & ~safe_for_home(state.home)),
        count(state.home),
        state.spaces,
        min(state.spaces, count(buried & KINGS)),
        count(unseen & welcome),
        count(state.bases & welcome),
        count(buried & wanted),
        count(buried & ~fitting(places) & ~KINGS),
        count(both_buried & cramped),
        count(state.pile & ~fitting(places) & ~KINGS),
        count(buried & fitting(playable & welcome)),
        count(buried & fitting(state.pile)),
        count(playable),
        min(count(playable), 1),
        count(state.pile & _LOW),
        count(state.pile & _HIGH),
        count(state.bases & _HIGH),
        count(state.bases & _LOW),
        count(state.bases & KINGS),
        pile - state.turned if flags & LIMITED else int(state.turned > 0),
        state.trips,
    )
    total = 0
    for index in range(len(features)):
        total += weights[index] * features[index]
    return total
