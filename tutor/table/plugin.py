"""The base of every part of a table that hears from the browser or has something to show."""

from __future__ import annotations

from typing import TypeVar

from tutor.rules import Card, TutorError
from tutor.rules.cards import read_card
from tutor.table.hooks import NOT_UNDERSTOOD, Change, Hooks, Message
from tutor.table.session import Session

__all__ = ["NOT_UNDERSTOOD", "Change", "Message", "Panel", "card_in", "field"]

Value = TypeVar("Value")


class Panel(Hooks):
    """One part of a table. A method ``on_<action>(message)`` answers an intention of that name."""

    def __init__(self, table: Session) -> None:
        self.table = table


def field(message: Message, name: str, kind: type[Value]) -> Value:
    """One value of a message from the browser, which must be of the kind given."""
    value = message.get(name)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TutorError(NOT_UNDERSTOOD)
    return value


def card_in(message: Message) -> Card:
    card = read_card(field(message, "card", str))
    if card is None:
        raise TutorError(NOT_UNDERSTOOD)
    return card
