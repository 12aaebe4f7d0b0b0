"""The learner's progress, with the buttons that a notebook's output alone cannot have."""

from __future__ import annotations

from tutor.practice.learner import Progress, progress
from tutor.practice.learner.report import MAX_REPORT_BYTES
from tutor.rules import TutorError
from tutor.table.panels.transfer import Transfer, received
from tutor.table.plugin import Message, field
from tutor.table.session import Session
from tutor.words import html


class ProgressPanel(Transfer):
    name = "progress"

    def __init__(self, table: Session, snapshot: Progress) -> None:
        super().__init__(table)
        self._html = snapshot.html()
        table.fixed, table.felt, table.title = True, False, "Your progress"

    def state(self) -> dict[str, object]:
        return super().state() | {"html": self._html, "maxBytes": MAX_REPORT_BYTES}

    def picture(self) -> str:
        # Saved figures would pass for today's when the notebook is opened again.
        return html.lines(["Your progress shows here when the notebook runs."])

    def on_refresh(self, message: Message) -> None:
        # In the worker, because the chart takes long enough to hold up another table's click.
        self.table.think(self.name, lambda job: progress().html(), self._show, keep=True)

    def on_report(self, message: Message) -> None:
        page = progress().report(field(message, "learner", str).strip())
        self.hand_over(message, "klondike-report.html", page)

    def on_save(self, message: Message) -> None:
        self.hand_over(message, "klondike-progress.json", progress().to_text())

    def on_restore(self, message: Message) -> None:
        try:
            merged = progress().bring_back(received(message, MAX_REPORT_BYTES))
        except TutorError as error:
            self.report(message, str(error), failed=True)
        else:
            back = "Your progress is back, added to what was here."
            self.report(message, merged.notice or back, failed=bool(merged.notice))
            self.on_refresh(message)

    def on_reset(self, message: Message) -> None:
        copy = progress().reset()
        self.report(
            message, f"A copy is kept in {copy}." if copy else "There was nothing to clear."
        )
        self.on_refresh(message)

    def _show(self, page: str) -> None:
        self._html = page
