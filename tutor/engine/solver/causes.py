"""The simple causes of a loss, in words."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import cast

from tutor.rules import Card, Position
from tutor.rules.cards import KING, PARENTS, join_words, name_cards, rank_word
from tutor.rules.stuck import is_stuck


def simple_cause(position: Position) -> str | None:
    """Why a lost position is lost, if a sentence or two can prove it."""
    covers = _covers(position)
    suspects = _largest_knot(position, covers)
    for size in (1, 2, 3):
        for knot in combinations(suspects, size):
            buried = {card for member in knot for card in covers[member]}
            if all(_is_trapped(position, card, buried) for card in knot):
                return _knot_in_words(position, knot, buried)
        if size == 1 and (cause := _place_taken_by_twin(position, covers)):
            return cause
    if is_stuck(position.view):
        return "No moves can turn a hidden card, show a new pile card or get more cards home."
    return None


def _covers(position: Position) -> dict[Card, set[Card]]:
    """For each card that has not moved, the cards that cannot be had until it does."""
    stacks = [column.face_down + column.face_up[:1] for column in position.columns]
    if position.rules.trips is not None and position.trip >= position.rules.trips:
        stacks.append(position.turned)
    return {
        card: set(stack[:depth])
        for stack in cast("list[tuple[Card, ...]]", stacks)
        for depth, card in enumerate(stack)
    }


def _lower(card: Card, buried: set[Card]) -> Card | None:
    """A buried card that must go home before this one."""
    return max((c for c in buried if c.suit == card.suit and c.rank < card.rank), default=None)


def _free_parents(position: Position, card: Card, buried: set[Card]) -> list[Card]:
    """The cards that this one might yet lie on."""
    parents = (parent for parent in PARENTS[card] if parent not in buried)
    return [p for p in parents if position.rules.take_back or not position.is_home(p)]


def _is_trapped(position: Position, card: Card, buried: set[Card]) -> bool:
    if card.rank == KING or _lower(card, buried) is None:
        return False
    return not _free_parents(position, card, buried)


def _largest_knot(position: Position, covers: dict[Card, set[Card]]) -> list[Card]:
    """The most cards of which none can be the first to move."""
    knot = list(covers)
    while True:
        buried = {card for member in knot for card in covers[member]}
        trapped = [card for card in knot if _is_trapped(position, card, buried)]
        if trapped == knot:
            return knot
        knot = trapped


def _knot_in_words(position: Position, knot: tuple[Card, ...], buried: set[Card]) -> str:
    parents = {parent for card in knot for parent in PARENTS[card]}
    lower = {low for card in knot if (low := _lower(card, buried - parents))}
    needed = _name(parents & buried, lower)
    gone = f"{_are_home(parents - buried)}. " if parents - buried else ""
    if len(knot) == 1:
        return f"{gone}The {knot[0].name} covers {needed}, so it can never move."
    nobody = "neither" if len(knot) == 2 else "none of them"
    return (
        f"{gone}{_sentence(name_cards(knot))} block each other. "
        f"Between them they cover {needed}, so {nobody} can ever move."
    )


def _place_taken_by_twin(position: Position, covers: dict[Card, set[Card]]) -> str | None:
    """A card with one parent left, on which its twin lies and must stay."""
    for card, buried in covers.items():
        twin, parents = card.twin, _free_parents(position, card, buried)
        lower = {low for each in (card, twin) if (low := _lower(each, buried))}
        if (
            len(parents) == 1
            and len(lower) == 2
            and twin not in covers
            and position.column_of(twin)
        ):
            other = parents[0].twin
            gone = "" if other in buried else f"{_are_home({other})}. "
            return (
                f"{gone}The {card.name} covers {_name({other} & buried, lower)}, so it can go only "
                f"onto the {parents[0].name}. The {twin.name} lies there, and can never leave."
            )
    return None


def _name(parents: set[Card], others: Iterable[Card] = ()) -> str:
    """``both red 7s and the 5♣``."""
    names = [
        f"both {card.colour} {rank_word(card.rank)}s"
        if card.twin in parents
        else f"the {card.name}"
        for card in sorted(parents, reverse=True)
    ]
    return join_words([*dict.fromkeys(names), *(f"the {card.name}" for card in sorted(others))])


def _are_home(cards: set[Card]) -> str:
    return _sentence(f"{_name(cards)} {'is' if len(cards) == 1 else 'are'} home for good")


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
