"""Which move to try first. The order changes how soon a win is found, never the verdict."""

from typing import NamedTuple

from tutor.engine.cardsets import Ints, other_colour, with_twins
from tutor.engine.jit import count, inner, row_reader
from tutor.engine.solver.encoding import DEPTH, HOME, PLACE, UNLIMITED, State
from tutor.engine.solver.sets import ACTION, HELPERS, MERIT
from tutor.engine.solver.transpositions import scramble


class MoveOrder(NamedTuple):
    """What each feature adds to the merit of a move. Moving a dealt card is worth 100."""

    each_helper: int
    each_hidden_card: int
    emptying_a_column: int
    placed_card_home: int
    pile_card_home: int
    pile_card_placed: int
    each_rank_placed: int
    making_a_place: int
    twin_still_dealt: int
    each_rank_ahead_home: int
    freeing_a_way_home: int
    each_place_in_pile: int
    another_trip: int
    #: After the first run: the most that chance adds, for a whole run and in each state.
    bias: int
    noise: int


_read_move_order = row_reader(MoveOrder)

# Fitted to winnable deals from 30001 up, by random search for the fewest nodes.
_WITH_FREE_PILE = MoveOrder(-21, 5, 13, 34, 44, 15, 2, 44, -12, -5, 14, 0, 0, 65, 15)
_WITH_ENDLESS_TRIPS = MoveOrder(-14, 9, -14, 42, 53, -14, -4, 29, -23, -11, 30, 3, 0, 119, 10)
_WITH_FEW_TRIPS = MoveOrder(-8, -3, -70, 31, 89, 28, 5, 31, -5, -1, 1, -8, -278, 68, 19)

#: The rows of ``move_order``: a MoveOrder, and for each action how early the last win played it.
WEIGHTS, GUIDE = range(2)
MOVE_ORDER_SHAPE = (2, 4 * 52)
#: The seed of a run that keeps to the guide.
FOLLOW_GUIDE = -1


def move_order_for(state: State) -> MoveOrder:
    if state.free == state.pile:
        return _WITH_FREE_PILE
    return _WITH_ENDLESS_TRIPS if state.trips == UNLIMITED else _WITH_FEW_TRIPS


@inner
def _merit(state: State, deal: Ints, move_order: MoveOrder, action: int, helpers: int) -> int:
    bit, home = action >> 2, action & 3 == HOME
    card, rank = 1 << bit, bit // 4
    merit = move_order.each_helper * count(helpers)
    if card & state.dealt:
        hidden = deal[DEPTH, bit]
        merit += 100 + (
            move_order.each_hidden_card * hidden if hidden else move_order.emptying_a_column
        )
    elif card & state.home:
        merit -= 200
    elif not card & state.pile:
        merit += move_order.placed_card_home
    elif home:
        merit += move_order.pile_card_home
    else:
        merit += move_order.pile_card_placed + move_order.each_rank_placed * rank
        merit += move_order.making_a_place if with_twins(card) >> 4 & state.tops else 0
        merit += move_order.twin_still_dealt if with_twins(card) & state.dealt else 0
    if home:
        merit += move_order.each_rank_ahead_home * (rank - count(state.home) // 4)
        merit += move_order.freeing_a_way_home if other_colour(card) << 4 & state.tops else 0
    if card & state.pile:
        merit += move_order.each_place_in_pile * deal[PLACE, bit]
        merit += move_order.another_trip if card & state.later & ~state.now else 0
    return merit


@inner
def insert_by_merit(moves: Ints, start: int, row: int, merit: int) -> None:
    """Move this row up among the sorted rows from ``start`` on."""
    action, helpers = moves[row, ACTION], moves[row, HELPERS]
    while row > start and moves[row - 1, MERIT] < merit:
        for column in range(3):
            moves[row, column] = moves[row - 1, column]
        row -= 1
    moves[row, ACTION], moves[row, HELPERS], moves[row, MERIT] = action, helpers, merit


@inner
def sort_moves(
    moves: Ints,
    start: int,
    end: int,
    state: State,
    deal: Ints,
    move_orders: Ints,
    seed: int,
    node: int,
) -> None:
    move_order = _read_move_order(move_orders[WEIGHTS])
    for row in range(start, end):
        action = moves[row, ACTION]
        merit = _merit(state, deal, move_order, action, moves[row, HELPERS])
        if seed == FOLLOW_GUIDE:
            merit += 1000 * move_orders[GUIDE, action]
        elif seed:
            merit += scramble(seed, action) * move_order.bias >> 31
            merit += scramble(node, action) * move_order.noise >> 31
        insert_by_merit(moves, start, row, merit)
