"""The table as lines of plain text, showing only what a player can see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.rules.awaited import awaited_in
from tutor.rules.cards import Card

if TYPE_CHECKING:
    from tutor.rules.position import Column, View


def table_in_words(view: View, drawn: int | None = None) -> list[str]:
    """One line for each pile, and a last one if the deal is won or a card must be named."""
    home = " ".join(Card(rank, suit).name for suit, rank in enumerate(view.home) if rank)
    fanned = " ".join(card.name if card else "??" for card in view.turned[-view.rules.draw :])
    link = ", ending in" if len(view.turned) > view.rules.draw else ":"
    lines = [
        f"Home piles:  {home or 'empty'}",
        f"Draw pile:   {_count(len(view.draw_pile))}, trip {view.trip}",
        f"Turned over: {_count(len(view.turned))}{f'{link} {fanned}' if fanned else ''}",
        *(f"Column {column.number}:    {_column(column)}" for column in view.columns),
    ]
    if view.won:
        lines.append("All 52 cards are home: the deal is won.")
    if waiting := awaited_in(view, drawn):
        lines.append(waiting.question)
    return lines


def _count(cards: int) -> str:
    return {0: "empty", 1: "1 card"}.get(cards, f"{cards} cards")


def _column(column: Column) -> str:
    hidden = [f"({column.hidden} hidden)"] if column.hidden else []
    face_up = ["??"] if column.turning else [card.name for card in column.face_up]
    return " ".join([*hidden, *face_up]) or "empty"
