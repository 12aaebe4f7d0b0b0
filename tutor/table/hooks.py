"""What a session asks of each part of a table, and tells it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from tutor.rules import Move

Change = Literal["start", "move", "undo", "redo", "python", "shown", "switch"]
Message = Mapping[str, Any]

NOT_UNDERSTOOD = "The table did not understand that. Nothing was changed."


class Hooks:
    """Every method is called under the session's lock, and the browser is told afterwards."""

    name: ClassVar[str]

    def state(self) -> object:
        """What the browser needs, as JSON values. Asked after every change, so keep it cheap."""
        return None

    def changed(self, change: Change) -> None:
        """Hear that the game, the game shown or a switch has changed."""

    def before_message(self, message: Message) -> bool:
        """Get ready for an intention. True drops it, as being about cards that have now gone."""
        return False

    def after_sync(self) -> bool:
        """Do what must not delay the drawing of a move. True has the browser told again."""
        return False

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
