"""The learner's progress, with the buttons that a notebook's output alone cannot have."""

from __future__ import annotations

from collections.abc import Callable

from tutor.practice.learner import Progress, progress, record
from tutor.practice.learner.copies import MAX_COPY_BYTES, kept_copies, undo_fresh_start
from tutor.rules import TutorError
from tutor.table.panels.transfer import Transfer, for_file_name, received
from tutor.table.plugin import Message, field
from tutor.table.session import Session
from tutor.words import html


class ProgressPanel(Transfer):
    name = "progress"

    def __init__(self, table: Session, snapshot: Progress) -> None:
        super().__init__(table)
        self._html, self._copies = snapshot.html(), kept_copies()
        table.fixed, table.felt, table.title = True, False, "Your progress"
        self._unwatch = record.watch(self._refresh)

    def state(self) -> dict[str, object]:
        shown = {"html": self._html, "copies": self._copies, "maxBytes": MAX_COPY_BYTES}
        return super().state() | shown

    def picture(self) -> str:
        # Saved figures would pass for today's when the notebook is opened again.
        return html.lines(["Your progress shows here when the notebook runs."])

    def close(self) -> None:
        self._unwatch()

    def on_refresh(self, message: Message) -> None:
        self._refresh()

    def on_report(self, message: Message) -> None:
        learner = field(message, "learner", str).strip()
        # A class's reports go in one folder, where files of one name would replace each other.
        name = for_file_name(f"klondike report {learner}")
        self.hand_over(message, f"{name}.html", progress().report(learner))

    def on_save(self, message: Message) -> None:
        self.hand_over(message, "klondike-progress.json", progress().to_text())

    def on_restore(self, message: Message) -> None:
        self._bring(
            message, lambda: progress().bring_back(received(message, MAX_COPY_BYTES)).notice
        )

    def on_undo_reset(self, message: Message) -> None:
        self._bring(message, lambda: undo_fresh_start(field(message, "copy", str)))

    def on_reset(self, message: Message) -> None:
        try:
            cleared = progress().reset()
        except TutorError as error:
            self.report(message, str(error), failed=True)
            return
        done = "Your progress and your games are cleared. You can undo that, now or later."
        self._copies = kept_copies()
        self.report(message, done if cleared else "There was nothing to clear.")

    def _bring(self, message: Message, bring: Callable[[], str | None]) -> None:
        try:
            problem = bring()
        except TutorError as error:
            problem = str(error)
        self._copies = kept_copies()
        back = "Your progress is back, added to what was here."
        self.report(message, problem or back, failed=bool(problem))

    def _refresh(self) -> None:
        # In the worker, because a long record would hold up another table's click.
        self.table.think(self.name, lambda job: progress().html(), self._show, keep=True)

    def _show(self, page: str) -> None:
        self._html, self._copies = page, kept_copies()
