"""Why a position is lost: relax the game card by card, for as long as it stays lost.

The cards that must still obey the rules at the end are the *knot*. Which knot is left depends on
the order, so several orders are tried and the smallest knot is kept.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator

import numpy as np

from tutor.engine.cardsets import ALL, BIT, KINGS, card_set, cards_in
from tutor.engine.solver import relaxation
from tutor.engine.solver.encoding import dealt_columns, encode, pile_of
from tutor.engine.solver.relaxation import Relaxation, is_lost
from tutor.rules import Card, Position
from tutor.words.knots import Knot, KnotProof, knot_in_words, no_move_in_words

#: The nodes for finding a knot and making it smaller. Each search also counts for its call.
_NODES, _NODES_A_CALL = 1_500_000, 100
#: The nodes for the first proof. A later search may take a few times as many as the last proof.
_FIRST_NODES, _LEAST_NODES, _GROWTH = 300_000, 2_000, 3
#: For a search that is only repeated, and so is known to end.
_NO_LIMIT = 1 << 60
_ORDERS = 10
#: A knot with more sets of rivals than this is too large to be a cause.
_MOST_RIVALS = 14
#: The sets of cards that compete for the same places: each pair of twins, and the kings.
_RIVALS = (*(3 << bit for bit in range(0, 48, 2)), KINGS)


def find_knot(position: Position) -> Knot | None:
    """A knot that proves ``position`` lost. It is the same on every machine."""
    if position.won:
        return None
    if _nothing_can_move(position):
        return no_move_in_words(position)
    prover = _Prover(position)
    knots = sorted(prover.knots(), key=_size)
    if not knots or _size(knots[0])[0] > _MOST_RIVALS:
        return None
    return knot_in_words(position, prover.proof(knots[0]))


def _nothing_can_move(position: Position) -> bool:
    for _ in range(max(position.draws_to_reach().values(), default=0) + 1):
        moves = position.legal_moves()
        if any(move.card for move in moves):
            return False
        position = position.after(moves[0]) if moves else position
    return True


def _size(game: Relaxation) -> tuple[int, int]:
    return sum(game.kept & rivals != 0 for rivals in _RIVALS), game.kept.bit_count()


def _each(cards: int) -> list[int]:
    """Each card as a set of its own, the highest first."""
    return [1 << bit for bit in reversed(range(52)) if cards >> bit & 1]


class _Prover:
    """Searches the relaxations of one position, within one budget."""

    def __init__(self, position: Position) -> None:
        state, pile = encode(position), pile_of(position)
        self._layout = np.zeros((2, 53), np.int64)
        for cards in dealt_columns(position):
            for depth, card in enumerate(cards):
                self._layout[relaxation.BENEATH, BIT[card]] = card_set(cards[:depth])
        self._layout[relaxation.IN_ORDER, : len(pile)] = [1 << BIT[card] for card in pile]
        # A king at the bottom of a column has its place already, and never has to move.
        bottoms = card_set(cards[0] for cards in dealt_columns(position))
        gone = 0 if position.rules.take_back else state.home
        face_up = card_set(card for column in position.columns for card in column.face_up if card)
        kept = (state.dealt | state.pile | state.home | face_up) & ~gone
        self._whole = Relaxation(
            kept=kept,
            waiting=kept & ~state.home,
            awaited=ALL,
            goal=ALL,
            dealt=state.dealt & ~(bottoms & KINGS),
            pile=state.pile,
            gone=gone,
            shown=state.now | state.later,
            more_trips=state.trips > 0,
        )
        self._visits = np.zeros((1 << 14, relaxation.VISITS_WIDTH), np.int64)
        self._stack = np.empty(1 << 13, np.int64)
        self._report = np.zeros(relaxation.REPORT_WIDTH, np.int64)
        self._left, self._allowed = _NODES, _FIRST_NODES

    def knots(self) -> Iterator[Relaxation]:
        """Lost games in which no card can be let go, or as near to that as the budget allows."""
        whole = self._whole
        # This is far quicker to search, as no pile card takes up a place for long.
        pile_goes_home = whole._replace(waiting=whole.waiting & ~whole.pile)
        start = next(filter(self._is_lost, (pile_goes_home, whole)), None)
        if start is None:
            return
        allowed, rivals = self._allowed, list(reversed(_RIVALS))
        for order in range(_ORDERS):
            self._allowed = allowed
            knot = self._without(start, "kept", rivals)
            yield (knot := self._without(knot, "kept", _each(knot.kept)))
            if self._left <= 0 or knot.kept.bit_count() == 1:
                return
            random.Random(order).shuffle(rivals)

    def proof(self, knot: Relaxation) -> KnotProof:
        """The fewest facts that make this knot hold."""
        self._left = _NODES // 3
        self._is_lost(knot, _NO_LIMIT)
        knot = self._without(knot, "waiting", _each(knot.waiting))
        knot = self._without(knot, "awaited", _each(knot.awaited))
        self._is_lost(knot, _NO_LIMIT)
        _, moved, reached, out_of_reach, gates, _ = map(int, self._report)
        never = knot.kept & knot.dealt & reached & ~moved
        if not never:
            # Column cards are let go last, and the deepest of them last of all.
            knot = knot._replace(goal=knot.kept & knot.dealt | out_of_reach)
            knot = self._without(knot, "goal", sorted(_each(knot.goal), key=self._cards_beneath))
        sets = (never or knot.goal, knot.kept, knot.waiting, knot.awaited, out_of_reach, gates)
        return KnotProof(bool(never), *map(_cards, sets))

    def _cards_beneath(self, card: int) -> tuple[bool, int]:
        beneath = int(self._layout[relaxation.BENEATH, card.bit_length() - 1])
        return card & self._whole.dealt != 0, -beneath.bit_count()

    def _without(self, game: Relaxation, field: str, groups: Iterable[int]) -> Relaxation:
        """Take each group of cards out of one field of a lost game, if it then stays lost."""
        for cards in groups:
            if self._left > 0 and getattr(game, field) & cards:
                easier = game._replace(**{field: getattr(game, field) & ~cards})
                easier = easier._replace(waiting=easier.waiting & easier.kept)
                if self._is_lost(easier):
                    game = easier
        return game

    def _is_lost(self, game: Relaxation, allowed: int | None = None) -> bool:
        fields, report = np.array(game, np.int64), self._report
        allowed = allowed or self._allowed
        lost = is_lost(fields, self._layout, allowed, self._visits, self._stack, report)
        nodes = int(report[relaxation.NODES])
        self._left -= nodes + _NODES_A_CALL
        if lost:
            self._allowed = max(_LEAST_NODES, _GROWTH * nodes)
        return bool(lost)


def _cards(cards: int) -> tuple[Card, ...]:
    return tuple(cards_in(cards))
