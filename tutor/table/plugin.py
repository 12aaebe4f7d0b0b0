"""The base of every part of a table that hears from the browser or has something to show."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from tutor.rules import Move, TutorError

if TYPE_CHECKING:
    from tutor.table.session import Session

Change = Literal["start", "move", "undo", "redo", "python", "shown", "switch"]
Message = Mapping[str, Any]
Value = TypeVar("Value")

NOT_UNDERSTOOD = "The table did not understand that. Nothing was changed."


class Panel:
    """One part of a table. A method ``on_<action>(message)`` answers an intention of that name.

    Every method is called under the session's lock, and the browser is told afterwards.
    """

    name: ClassVar[str]

    def __init__(self, table: Session) -> None:
        self.table = table

    def state(self) -> object:
        """What the browser needs, as JSON values. Asked after every change, so keep it cheap."""
        return None

    def changed(self, change: Change) -> None:
        """Hear that the game, the game shown or a switch has changed."""

    def hears(self, panel: str) -> None:
        """Hear that the learner has just asked something of the panel with that name."""

    def allows(self, move: Move) -> bool:
        """Whether the legal move that the learner is making may go ahead."""
        return True

    def picture(self) -> str | None:
        """HTML for a saved notebook, if it should not show the cards."""
        return None

    def close(self) -> None:
        """Let go of whatever outlives a job."""


def field(message: Message, name: str, kind: type[Value]) -> Value:
    """One value of a message from the browser, which must be of the kind given."""
    value = message.get(name)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TutorError(NOT_UNDERSTOOD)
    return value
