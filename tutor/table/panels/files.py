"""Opening a deal of your own, and taking a game away with you."""

from __future__ import annotations

from tutor.coach.review import review
from tutor.practice.annotated import AnnotatedDeal
from tutor.practice.opening import open_game
from tutor.rules import Game, TutorError
from tutor.rules.links import link_in, read_link
from tutor.system.files import MAX_BYTES
from tutor.table.panels.transfer import Transfer, received
from tutor.table.panels.visit import Visit
from tutor.table.plugin import Change, Message, field
from tutor.table.worker import Job


class Files(Transfer):
    name = "files"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.table)
        self._visit = visit
        self._reading = ""

    def changed(self, change: Change) -> None:
        if change == "start" and not self.table.fixed:
            self._reading = self.table.game.reading
        elif change == "move":
            self._reading = ""

    def state(self) -> dict[str, object]:
        return super().state() | {"maxBytes": MAX_BYTES, "reading": self._reading}

    def on_seen(self, message: Message) -> None:
        self._reading = ""

    def on_open(self, message: Message) -> None:
        if self.table.fixed:
            return
        try:
            text = received(message)
            link = link_in(text) if isinstance(text, str) else None
            game = read_link(link) if link else open_game(text, self.table.game.rules)
        except TutorError as error:
            self.report(message, str(error), failed=True)
        else:
            self.report(message, "")
            self._visit.bring(game, "link" if link else "file")

    def on_save(self, message: Message) -> None:
        game = self.table.game
        self.hand_over(message, f"{file_stem(game)}.json", game.to_json())

    def on_annotate(self, message: Message) -> None:
        field(message, "request", str)
        game = self.table.game.copy()
        if not game.history:
            raise TutorError("Play some moves first. There is nothing to write notes on yet.")

        def write(job: Job) -> str:
            return AnnotatedDeal.from_game(game, review(game, cancel=job.cancel)).to_text()

        def done(text: str) -> None:
            self.hand_over(message, f"{file_stem(game)}-notes.txt", text)
            self.table.say("The notes are ready. Look in your downloads.")

        self.table.say("The tutor is reviewing the game to write its notes.")
        self.table.think(self.name, write, done, keep=True)


def file_stem(game: Game) -> str:
    return "klondike-game" if game.number is None else f"klondike-deal-{game.number}"
