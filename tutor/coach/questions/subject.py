"""What a conversation is about, which is what its pronouns mean."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.rules import Card, Move
from tutor.rules.reach import Line


@dataclass(frozen=True)
class Subject:
    """Each answer leaves one. Before any answer, it is what is on screen or was last played."""

    #: "It": the cards spoken of, seen or not.
    cards: tuple[Card, ...] = ()
    #: "That": the move spoken of, which is legal on its table.
    move: Move | None = None
    #: The place of that move in the history, if it has been played.
    index: int | None = None
    #: "The other one": the move that it was compared with.
    rival: Move | None = None
    #: "One" and "they": the cards that are waited for.
    needed: tuple[Card, ...] = ()
    #: "Both", and failing a rival "the other one": the rest of the cards that were asked about.
    others: tuple[Card, ...] = ()
    #: With "it", the choice in "which one first?": the cards that were "it" before.
    earlier: tuple[Card, ...] = ()
    #: "The king": every card that the tutor has just named.
    mentioned: tuple[Card, ...] = ()
    #: "Then": the moves that have been played out in words.
    line: Line = ()
    #: Whether the coach has just held the move back, so that "was that bad?" means it too.
    questioned: bool = False
