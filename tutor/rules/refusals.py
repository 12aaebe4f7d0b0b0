"""Why a move is not allowed, in a beginner's words.

These work on a View, so a refusal cannot give away where an unseen card lies.
"""

from __future__ import annotations

from typing import NamedTuple

from tutor.rules.cards import ACE, KING, SUIT_NAMES, Card, rank_word
from tutor.rules.moves import Move
from tutor.rules.position import ALL_HOME, Column, View


class Refusal(NamedTuple):
    """A broken rule: ``kind`` names it for programs, ``text`` explains it to people."""

    kind: str
    text: str


def refusal(view: View, move: Move, home_suit: int | None = None) -> Refusal | None:
    """Why ``move`` is illegal, or None if it is legal.

    ``home_suit`` is the home pile that the card was put on, where the learner chose one.
    """
    card = move.card
    if view.won and not (card and view.rules.take_back):
        return Refusal("won", ALL_HOME)
    if card is None:
        return _cannot_draw(view)
    if refused := cannot_pick_up(view, card):
        return refused
    if move.column is None:
        return _cannot_go_home(view, card, home_suit)
    if not 1 <= move.column <= len(view.columns):
        return Refusal("no column", f"There is no column {move.column}: they go from 1 to 7.")
    return _cannot_go_on(view, card, view.columns[move.column - 1])


def cannot_pick_up(view: View, card: Card) -> Refusal | None:
    """Why ``card`` is out of reach, wherever it might go."""
    the_card = f"The {card.name}"
    if card == view.top or view.column_of(card):
        return None
    if view.is_home(card):
        if not view.rules.take_back:
            return Refusal(
                "no take-back",
                f"{the_card} is already home, and under these rules it cannot be taken back.",
            )
        cover = Card(view.home[card.suit], card.suit)
        if cover == card:
            return None
        return Refusal(
            "covered",
            f"{the_card} is covered by the {cover.name}. "
            "Only the top card of a home pile can be taken back.",
        )
    if card in view.turned:
        return Refusal(
            "covered", f"{the_card} is covered. Only the top card of the turned-over pile plays."
        )
    if card in view.draw_pile:
        return Refusal(
            "covered", f"{the_card} is in the draw pile. It can play only when a draw shows it."
        )
    # "Hidden" would place it in a column, when it may as well be in the draw pile.
    unseen = "has not been seen yet" if None in view.draw_pile + view.turned else "is still hidden"
    return Refusal("hidden", f"{the_card} {unseen}. Only a face-up card can move.")


def _cannot_draw(view: View) -> Refusal | None:
    if view.can_draw:
        return None
    if not view.turned:
        return Refusal("no cards", "There is nothing to draw: every pile card has been played.")
    allowed = "one trip" if view.rules.trips == 1 else f"{view.rules.trips} trips"
    return Refusal(
        "no trips", f"No trips are left: these rules allow {allowed} through the draw pile."
    )


def _cannot_go_home(view: View, card: Card, home_suit: int | None) -> Refusal | None:
    if view.is_home(card):
        return Refusal("same place", f"The {card.name} is already home.")
    column = view.column_of(card)
    if column and column.face_up[-1] != card:
        return Refusal(
            "covered",
            f"The {card.name} is covered by the {column.face_up[-1].name}. "
            "Only the last card of a column can go home.",
        )
    if home_suit not in (None, card.suit):
        return Refusal(
            "wrong suit",
            f"Wrong suit: the {card.name} belongs on the home pile for {SUIT_NAMES[card.suit]}.",
        )
    if view.is_next_home(card):
        return None
    needed = Card(view.home[card.suit] + 1, card.suit)
    order = "starts with" if needed.rank == ACE else "next needs"
    return Refusal(
        "not next",
        f"The {card.name} is not the next card: "
        f"the home pile for {SUIT_NAMES[card.suit]} {order} the {needed.name}.",
    )


def _cannot_go_on(view: View, card: Card, target: Column) -> Refusal | None:
    source = view.column_of(card)
    if source == target:
        return Refusal("same place", f"The {card.name} is already in column {target.number}.")
    if refused := _does_not_fit(card, target):
        return refused
    if source and not view.rules.split_runs and source.face_up[0] != card:
        return Refusal(
            "no split runs",
            f"Under these rules a run cannot be split: the {card.name} changes column only "
            f"together with the {source.face_up[0].name}.",
        )
    return None


def _does_not_fit(card: Card, target: Column) -> Refusal | None:
    if target.empty:
        if card.rank == KING:
            return None
        return Refusal("not a king", f"Only a king goes into an empty column, not the {card.name}.")
    last = target.last
    if last is None:
        return Refusal("hidden", f"The last card of column {target.number} is not known yet.")
    if card.fits_on(last):
        return None
    if last.rank == ACE:
        return Refusal("wrong rank", f"Nothing can go on the {last.name}: no rank is below an ace.")
    needs = f"a {'black' if last.red else 'red'} {rank_word(last.rank - 1)}"
    if card.rank == last.rank - 1:
        return Refusal(
            "wrong colour",
            f"Wrong colour: the {card.name} and the {last.name} are both {card.colour}. "
            f"The {last.name} takes {needs}.",
        )
    return Refusal(
        "wrong rank",
        f"Wrong rank: the {card.name} is not one lower than the {last.name}. "
        f"The {last.name} takes {needs}.",
    )
