"""A learner's progress: to read, to hand in, to carry about and to clear."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.practice.learner import copies, sentences
from tutor.practice.learner.facts import Facts
from tutor.practice.learner.first_tries import first_tries
from tutor.practice.learner.record import Record, add, store
from tutor.practice.learner.recording import record_kept
from tutor.practice.learner.report import write_report
from tutor.rules import Game, TutorError
from tutor.storage import open_library
from tutor.system.files import read_file
from tutor.system.saving import write_file
from tutor.words.grammar import count

if TYPE_CHECKING:
    from tutor.picture.charts import Chart


class Progress(Facts):
    """Lessons, puzzles, games, skill and mistakes by habit, as they stood when asked."""

    def __init__(self, record: Record, notice: str | None = None) -> None:
        super().__init__(record)
        #: Any trouble with the saved file.
        self.notice = notice

    @property
    def standing(self) -> tuple[str, ...]:
        """In sentences: the learner's skill, its change, and their check-ups."""
        return sentences.standing(self)

    @property
    def practise_next(self) -> str:
        """The one thing to practise next, and where."""
        return sentences.practise_next(self)

    def chart(self) -> Chart:
        """The mistakes under each habit, over time."""
        from tutor.practice.learner.chart import mistakes_over_time

        return mistakes_over_time(self.rounds, sentences.finding(self))

    def keep_as_drill(self, game: Game) -> None:
        """Have the position of ``game`` come back in Practice, as a mistake does."""
        if problem := record_kept(game):
            raise TutorError(problem)

    def html(self) -> str:
        """The progress as a piece of a web page."""
        from tutor.practice.learner import page

        return page.body(self, self.notice)

    def report(self, name: str = "") -> str:
        """A whole web page to hand in or print, headed with the learner's ``name``."""
        record = self.record | {"learner": self.record["learner"] or _identified()["learner"]}
        tries = first_tries(open_library())
        return write_report(str(name), self.html(), store().text_of(record), tries)

    def to_text(self) -> str:
        """The saved progress and games, for ``bring_back`` on another computer."""
        return copies.write_copy(_identified(), open_library())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the saved progress to a file for ``bring_back``, but never over another's."""
        write_file(path, self.to_text(), owner=_first_id())

    def save_report(self, path: str | os.PathLike[str], name: str = "") -> None:
        """Write ``report(name)`` to a file, but never over another learner's or another name's."""
        write_file(path, self.report(name), owner=f"{_first_id()} {name.strip().casefold()}")

    def bring_back(self, copy: str | bytes | os.PathLike[str]) -> Progress:
        """Add a copy or a report (its content, or a ``Path``) to what is here, losing nothing."""
        content = read_file(copy, copies.MAX_COPY_BYTES) if isinstance(copy, os.PathLike) else copy
        return Progress(*copies.bring_back(content))

    def reset(self) -> Path | None:
        """Clear progress and games. Gives the path of the copy kept: None if there was nothing."""
        return copies.start_afresh()

    def __str__(self) -> str:
        lines = [f"{label}: {figure}" for label, figure in sentences.figures(self)]
        if ahead := self.next_lesson():
            lines.append(f"Next: lesson {ahead.number}, {ahead.title}")
        lines += ["", *self.standing]
        lines += [sentences.costliest(costs, draw) for draw, costs in self.costs.items() if costs]
        lines += ["", sentences.finding(self)]
        lines += [f"  {habit}: {count(n, 'mistake')}" for habit, n in self.mistakes.items() if n]
        lines += [self.practise_next] if sentences.weakest(self) else []
        return "\n".join(lines + (["", self.notice] if self.notice else []))

    def __repr__(self) -> str:
        return "<Progress>"

    def _repr_html_(self) -> str:
        return self.html()


def _identified() -> Record:
    """The stored record, which is given an id before any copy of it leaves this computer."""
    add()
    return store().read()


def _first_id() -> str:
    """The id that this computer's record began with, which a merge leaves first."""
    return str(next(iter(_identified().get("learner", ())), ""))


def progress() -> Progress:
    """What you have done so far on this computer."""
    saved = store()
    return Progress(saved.read(), saved.problem)
