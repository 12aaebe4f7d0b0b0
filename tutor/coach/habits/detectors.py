"""What the habits notice on the table: waiting kings, lagging colours, plans that a move begins."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tutor.coach.habits import reasons
from tutor.coach.habits.planner import (
    Plan,
    cost_of,
    has_unseen,
    once_per_view,
    plans_to_send_home,
    plans_to_turn,
)
from tutor.coach.habits.reasons import Reason
from tutor.rules import Card, Column, Move, View
from tutor.rules.cards import BLACK_SUITS, CHILDREN, KING, PARENTS, RED_SUITS

#: A colour lags when it has this many fewer cards home than the other.
_LAG = 2
#: More kinds of card than this are too many to look out for.
_MOST_WANTED = 3


def spaces(view: View) -> list[int]:
    return [column.number for column in view.columns if column.empty]


def has_place(view: View, card: Card) -> bool:
    """Whether a column would take ``card``."""
    if card.rank == KING:
        return bool(spaces(view))
    parents = PARENTS[card]
    return any(face_up[-1] in parents for _, _, face_up in view.columns if face_up)


def turning(view: View, column: Column) -> Reason:
    """The reason for turning a card in ``column``, weighed against the other columns."""
    uncovered = filter(None, map(view.column_uncovered_by, view.legal_moves()))
    rivals = [other for other in uncovered if other.hidden and other != column]
    facts = column.face_up[0], column.number, column.hidden
    if not rivals:
        return reasons.TurnsHiddenCard(*facts)
    rival = max(rivals, key=lambda other: other.hidden)
    return reasons.TurnsHiddenCard(*facts, rival.number, rival.hidden)


def needs_no_plan(view: View, move: Move) -> bool:
    """Whether ``move`` is an end in itself: it turns a hidden card, or sends a safe one home."""
    card = move.card
    if card is None:
        return False
    return card in _on_hidden_cards(view) or (move.column is None and _is_spare(view, card))


def _is_spare(view: View, card: Card) -> bool:
    return view.is_safe(card) or is_as_good_as_won(view)


def is_as_good_as_won(view: View) -> bool:
    """Whether the lowest card left can always be had, so that sending cards home must win."""
    if _on_hidden_cards(view):
        return False
    return view.rules.open_pile or not (view.turned or view.draw_pile)


def pile_is_dead(view: View) -> bool:
    """Whether the whole pile has been seen, and drawing shows no card that can be played."""
    return not has_unseen(view) and not any(cards_worth_drawing(view))


def cards_worth_drawing(view: View) -> Iterator[Card]:
    """The pile cards that drawing can show and that have somewhere to go, the nearest first."""
    for card, draws in view.draws_to_reach().items():
        if draws and (view.is_next_home(card) or has_place(view, card)):
            yield card


@once_per_view
def _on_hidden_cards(view: View) -> list[Card]:
    return [face_up[0] for _, face_down, face_up in view.columns if face_down and face_up]


def prepared_turn(view: View, move: Move) -> Reason | None:
    """The best plan for turning a hidden card that ``move`` begins."""
    if needs_no_plan(view, move):
        return None
    begun = _turns_by_first_move(view).get(move, [])
    if move.card and move.card == view.top:
        begun = _turns_through_top_card(view, move, move.card) or begun
    found = [reasons.PreparesTurn(view, plan, number) for number, plan in begun]
    return max(found, key=lambda reason: reason.precedence) if found else None


@once_per_view
def _turns_by_first_move(view: View) -> dict[Move, list[tuple[int, Plan]]]:
    begun: dict[Move, list[tuple[int, Plan]]] = {}
    for number, plan in plans_to_turn(view).items():
        begun.setdefault(plan.first(view), []).append((number, plan))
    return begun


def _turns_through_top_card(view: View, move: Move, card: Card) -> list[tuple[int, Plan]]:
    """The plans name one of two twins, and do not count threes. Trying the move covers both."""
    before = plans_to_turn(view)
    used = (step.card for plan in before.values() for step in plan.moves)
    if view.rules.open_pile and {card, card.twin, *CHILDREN[card]}.isdisjoint(used):
        return []
    return [
        (number, Plan((move, *rest.moves), cost_of(view, move) + rest.cost))
        for number, rest in plans_to_turn(view.after(move)).items()
        if number not in before or len(rest.moves) < len(before[number].moves)
    ]


def looking(view: View) -> Reason:
    """The reason for drawing on the first trip, with the cards that would help at once."""
    unseen = set(view.unknown_cards())
    wanted: dict[tuple[Card, ...], Card] = {}
    for column in sorted(view.columns, key=lambda column: -column.hidden):
        if column.hidden and column.face_up and not has_place(view, column.face_up[0]):
            parents = PARENTS[column.face_up[0]]
            for parent in unseen.intersection(parents):
                if has_place(view, parent):
                    wanted[parents] = parents[0]
    return reasons.LooksInPile(view.draw_pile.count(None), tuple(wanted.values())[:_MOST_WANTED])


def idle_pile_card(view: View, card: Card) -> Reason | None:
    """What to do with a pile card that fits but prepares nothing."""
    if view.rules.trips is not None:
        return reasons.FewTripsLeft(card, view.rules.trips - view.trip)
    if not view.hidden:
        return None
    return reasons.CanWait(card, comes_round=view.rules.draw == 1)


def may_need(view: View, card: Card) -> tuple[Card, ...]:
    """The cards not yet home that could lie on ``card``."""
    return tuple(child for child in CHILDREN[card] if not view.is_home(child))


def home_plans_begun_by(view: View, move: Move) -> list[tuple[Card, Plan]]:
    """The cards that ``move`` helps to free for home, each with its plan, the easiest first."""
    return [] if needs_no_plan(view, move) else _home_plans_by_first_move(view).get(move, [])


@once_per_view
def _home_plans_by_first_move(view: View) -> dict[Move, list[tuple[Card, Plan]]]:
    plans = list(plans_to_send_home(view).items())
    if len(plans) > 1:
        draws = view.draws_to_reach()
        plans.sort(key=lambda pair: (pair[1].effort, draws.get(pair[0], 0)))
    begun: dict[Move, list[tuple[Card, Plan]]] = {}
    for card, plan in plans:
        if (first := plan.first(view)).card != card:
            begun.setdefault(first, []).append((card, plan))
    return begun


def freed_safe_card(view: View, move: Move) -> Reason | None:
    """The reason for a move that frees a safe card for home and uses nothing up."""
    for card, plan in home_plans_begun_by(view, move):
        if view.is_safe(card) and not plan.cost:
            return reasons.FreesSafeCard(view, plan, card)
    return None


def column_emptied_by(view: View, move: Move) -> Column | None:
    """The column that ``move`` gives up. A king's shift or a safe card home gives up nothing."""
    column = view.column_uncovered_by(move)
    if column is None or column.face_down:
        return None
    card = column.face_up[0]
    harmless = _is_spare(view, card) if move.is_home else card.rank == KING
    return None if harmless else column


def kings_on_hidden_cards(view: View) -> list[Column]:
    """The columns that a king leads with hidden cards under it, the deepest first."""
    led = [c for c in view.columns if c.face_down and c.face_up and c.face_up[0].rank == KING]
    return sorted(led, key=lambda column: -column.hidden)


def waiting_king(view: View) -> Card | None:
    """A king that wants a space and that the columns already empty do not serve."""
    kings = [column.face_up[0] for column in kings_on_hidden_cards(view)]
    kings += [card for card in view.draws_to_reach() if card.rank == KING]
    return next(iter(kings[len(spaces(view)) :]), None)


def choice_of_king(view: View, move: Move) -> Reason | None:
    """The reason when a king from the pile and a king on hidden cards want the same space."""
    king, top = move.card, view.top
    if not (king and top and king.rank == top.rank == KING) or move.is_home:
        return None
    led = kings_on_hidden_cards(view)
    if not led or len(spaces(view)) != 1:
        return None
    if king == top:
        return reasons.WrongKing(king, led[0].face_up[0], led[0].number)
    column = view.column_of(king)
    return reasons.RightKing(king, column.hidden, top) if column in led and column else None


def lagging_cards(view: View) -> tuple[int, tuple[Card, ...]]:
    """How far one colour is behind at home, and the safe cards that it needs next."""
    return _lagging(view.home)


@lru_cache(maxsize=256)
def _lagging(home: tuple[int, ...]) -> tuple[int, tuple[Card, ...]]:
    lead = sum(home[suit] for suit in BLACK_SUITS) - sum(home[suit] for suit in RED_SUITS)
    if abs(lead) < _LAG:
        return 0, ()
    piles = View((), home=home)
    wanted = (Card(home[suit] + 1, suit) for suit in (RED_SUITS if lead > 0 else BLACK_SUITS))
    return abs(lead), tuple(card for card in wanted if card.rank <= KING and piles.is_safe(card))
