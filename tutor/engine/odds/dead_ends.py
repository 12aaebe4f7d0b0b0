"""Where the samples that one way wins, and another loses, come to a stop."""

from __future__ import annotations

from typing import NamedTuple

from tutor.engine.cardsets import cards_in
from tutor.engine.odds.encoding import PackedState
from tutor.engine.odds.estimates import judged_scene, outcomes
from tutor.engine.odds.samples import CHOOSING, furthest
from tutor.rules import DECK, Card, View
from tutor.rules.cards import KING, PARENTS

#: This many lost samples are enough to see what they share.
_LOOKED_AT = 24


class DeadEnd(NamedTuple):
    """The cards of a lost sample, as far as it got."""

    #: The first cards of columns, which found no place.
    stranded: frozenset[Card]
    pile: frozenset[Card]
    #: The cards that home is waiting for.
    wanted: frozenset[Card]
    #: The pile cards that would fit on a column.
    fitting: frozenset[Card]


def dead_ends(better: View, worse: View) -> list[DeadEnd]:
    """The ends of the samples that lose most by ``worse``, against ``better``."""
    gains = outcomes(worse) - outcomes(better)
    lost = [int(i) for i in gains.argsort(kind="stable")[:_LOOKED_AT] if gains[i] < 0]
    scene = judged_scene(worse) if lost else None
    return [_dead_end(furthest(scene, CHOOSING + index)) for index in lost if scene]


def _dead_end(state: PackedState) -> DeadEnd:
    up, bases, pile, home = (
        frozenset(cards_in(part)) for part in (state.up, state.bases, state.pile, state.home)
    )
    wanted = {card for card in DECK if card.rank == 1 or Card(card.rank - 1, card.suit) in home}

    def fits(card: Card) -> bool:
        if card.rank == KING:
            return state.spaces > 0
        return len(up.intersection(PARENTS[card])) > (card.twin in up - bases)

    return DeadEnd(bases, pile, frozenset(wanted - home), frozenset(filter(fits, pile)))
