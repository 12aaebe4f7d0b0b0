"""What more than one habit notices on the table."""

from __future__ import annotations

from tutor.coach.habits import threes
from tutor.coach.habits.planner import Plan, has_unseen, once_per_view, plans_to_send_home
from tutor.rules import Card, Move, View
from tutor.rules.cards import KING, PARENTS


def spaces(view: View) -> list[int]:
    return [column.number for column in view.columns if column.empty]


def has_place(view: View, card: Card) -> bool:
    """Whether a column would take ``card``."""
    if card.rank == KING:
        return bool(spaces(view))
    parents = PARENTS[card]
    return any(face_up[-1] in parents for _, _, face_up in view.columns if face_up)


def needs_no_plan(view: View, move: Move) -> bool:
    """Whether ``move`` is an end in itself: it turns a hidden card, or sends a safe one home."""
    card = move.card
    if card is None:
        return False
    return card in _on_hidden_cards(view) or (move.column is None and is_free_for_home(view, card))


def is_free_for_home(view: View, card: Card) -> bool:
    """Whether nothing is lost by sending ``card`` home. With trips limited, waiting costs more."""
    if view.rules.trips is None and threes.regroups(view, Move(card)):
        return False
    return view.is_safe(card) or is_as_good_as_won(view)


def is_as_good_as_won(view: View) -> bool:
    """Whether the lowest card left can always be had, so that sending cards home must win."""
    if _on_hidden_cards(view):
        return False
    return view.rules.open_pile or not (view.turned or view.draw_pile)


def pile_is_dead(view: View) -> bool:
    """Whether the whole pile has been seen, and drawing shows no card that can be played."""
    return not has_unseen(view) and not cards_worth_drawing(view)


def playable_in_pile(view: View) -> list[Card]:
    """The pile cards within reach that have somewhere to go, the nearest first."""
    return [c for c in view.draws_to_reach() if view.is_next_home(c) or has_place(view, c)]


def cards_worth_drawing(view: View) -> list[Card]:
    return [card for card in playable_in_pile(view) if card != view.top]


@once_per_view
def _on_hidden_cards(view: View) -> list[Card]:
    return [face_up[0] for _, face_down, face_up in view.columns if face_down and face_up]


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
