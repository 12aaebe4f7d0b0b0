"""Links to a game: giving one, and opening the one that the learner came by."""

from __future__ import annotations

import os

from tutor.rules import Game, TutorError
from tutor.rules.links import read_link, write_link
from tutor.table.panels.visit import Visit
from tutor.table.plugin import Change, Message, Panel, field

#: The address of the static site. It sets this itself, and a teacher may set it anywhere.
SITE = "KLONDIKE_TUTOR_SITE"


class Share(Panel):
    name = "share"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.table)
        self._visit = visit
        self._site = os.environ.get(SITE, "").partition("#")[0]
        self._address: str | None = None
        self._problem: str | None = None

    def state(self) -> dict[str, object]:
        return {"offered": bool(self._site), "address": self._address, "problem": self._problem}

    def changed(self, change: Change) -> None:
        if change != "switch":
            self._address = self._problem = None

    def offer(self, game: Game) -> None:
        if self._site and not self.table.fixed:
            self._address, self._problem = f"{self._site}#{write_link(game)}", None

    def on_open(self, message: Message) -> None:
        """The site sends what followed the ``#`` in its address."""
        try:
            self._visit.bring(read_link(field(message, "link", str)), "link")
        except TutorError as error:
            self._address, self._problem = None, str(error)

    def on_make(self, message: Message) -> None:
        self.offer(self.table.game)

    def on_close(self, message: Message) -> None:
        self._address = self._problem = None
