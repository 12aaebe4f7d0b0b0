"""Checking a cause: take it away from two plans alike, and most of the gap between them must go."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tutor.engine.cardsets import KINGS
from tutor.engine.odds.estimates import outcomes
from tutor.engine.odds.samples import FRESH, SAMPLES, wins
from tutor.engine.plans.encoding import LIMITED, NOBODY, THREE, Scene

#: The same change to the end of either plan.
Change = Callable[[Scene], Scene]
#: The share of the gap that may be left.
_LEFT = 0.5


def accounts_for(change: Change, better: Scene, worse: Scene) -> bool:
    """Whether the gap between the two mostly goes with ``change``, on fresh samples."""
    before = _gap(outcomes(better).mean(), outcomes(worse).mean())
    shares = (wins(change(end), SAMPLES, SAMPLES + FRESH).mean() for end in (better, worse))
    return before > 0 and _gap(*shares) < _LEFT * before


def _gap(better: float, worse: float) -> float:
    """A change may make the whole game easier, so a gap is measured against the room for one."""
    middle = (better + worse) / 2
    return float((better - worse) / (middle * (1 - middle) + 0.01))


def with_an_open_pile(scene: Scene) -> Scene:
    """Every pile card is within reach."""
    state = scene.state._replace(turned=0, trips=0)
    return scene._replace(state=state, flags=scene.flags & ~(THREE | LIMITED))


def with_depths_swapped(one: int, other: int) -> Change:
    """The two stacks of hidden cards, by their index, change places."""

    def change(scene: Scene) -> Scene:
        stacks = list(scene.stacks)
        stacks[one] = scene.stacks[one][0], scene.stacks[other][1]
        stacks[other] = scene.stacks[other][0], scene.stacks[one][1]
        return scene._replace(stacks=tuple(stacks))

    return change


def with_nothing_under(index: int) -> Change:
    """The hidden cards of one stack go to the end of the pile, so the card on it need not move."""

    def change(scene: Scene) -> Scene:
        (cover, depth), state = scene.stacks[index], scene.state
        state = state._replace(
            hidden=state.hidden - depth,
            spaces=state.spaces + (cover == NOBODY),
            bases=state.bases if cover == NOBODY else state.bases & ~(KINGS & 1 << cover),
        )
        stacks = scene.stacks[:index] + scene.stacks[index + 1 :]
        return Scene(state, stacks, scene.order + (NOBODY,) * depth, scene.flags)

    return change


def with_these_in_the_pile(cards: Iterable[int]) -> Change:
    """Unseen cards go to the pile, where they hide nothing, from the deepest column if need be."""

    def change(scene: Scene) -> Scene:
        state, stacks, order = scene.state, list(scene.stacks), list(scene.order)
        for card in cards:
            deepest = max(range(len(stacks)), key=lambda index: stacks[index][1], default=None)
            if NOBODY in order:
                order[len(order) - 1 - order[::-1].index(NOBODY)] = card
            elif deepest is not None and stacks[deepest][1] > 1:
                stacks[deepest] = stacks[deepest][0], stacks[deepest][1] - 1
                state, order = state._replace(hidden=state.hidden - 1), [*order, card]
            else:
                break
            state = state._replace(pile=state.pile | 1 << card)
        return Scene(state, tuple(stacks), tuple(order), scene.flags)

    return change
