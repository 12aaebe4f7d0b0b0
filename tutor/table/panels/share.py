"""Links to a game: giving one, and opening the one that the learner came by."""

from __future__ import annotations

import os

from tutor.rules import TutorError
from tutor.rules.links import read_link, write_link
from tutor.table.plugin import Change, Message, Panel
from tutor.table.session import Session

#: The address of the static site. It sets this itself, and a teacher may set it anywhere.
SITE = "KLONDIKE_TUTOR_SITE"
#: What followed the ``#`` in the address that the site was opened by.
ARRIVAL = "KLONDIKE_TUTOR_LINK"


class Share(Panel):
    name = "share"

    def __init__(self, table: Session) -> None:
        super().__init__(table)
        self._site = os.environ.get(SITE, "").partition("#")[0]
        self._address: str | None = None
        self._problem: str | None = None

    def state(self) -> dict[str, object]:
        return {"offered": bool(self._site), "address": self._address, "problem": self._problem}

    def changed(self, change: Change) -> None:
        if change != "switch":
            self._address = self._problem = None

    def open_arrival(self) -> None:
        """Only one table gets the linked game, and only once."""
        if link := os.environ.pop(ARRIVAL, ""):
            try:
                self.table.start(read_link(link))
            except TutorError as error:
                self._problem = str(error)

    def on_make(self, message: Message) -> None:
        if self._site and not self.table.fixed:
            self._address, self._problem = f"{self._site}#{write_link(self.table.game)}", None

    def on_close(self, message: Message) -> None:
        self._address = self._problem = None
