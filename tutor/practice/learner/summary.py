"""A learner's progress, as figures and as words."""

from __future__ import annotations

import os
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tutor.practice.learner import page
from tutor.practice.learner.record import TABLES, Record, merge, remove, store
from tutor.practice.topics import LESSONS, TOPICS, Lesson
from tutor.rules import TutorError
from tutor.storage.folder import free_name
from tutor.system.files import as_path, read_file, write_file

if TYPE_CHECKING:
    from tutor.picture.charts import Chart

#: How many of the latest rounds count as "lately".
LATELY = 20


class Round(NamedTuple):
    """A habit puzzle, a drill or a reviewed game, and the habit of each mistake made in it."""

    when: datetime
    mistakes: tuple[str, ...]


class Progress:
    """Lessons done, puzzles solved, games won and mistakes by habit, as they stood when asked."""

    def __init__(self, record: Record, notice: str | None = None) -> None:
        self._record = {table: dict(record.get(table, {})) for table in TABLES}
        #: Any trouble with the saved file.
        self.notice = notice

    @property
    def lessons(self) -> list[str]:
        """The names of the lessons that are done."""
        return [lesson.name for lesson in LESSONS if self._is_done(lesson)]

    @property
    def puzzles(self) -> list[str]:
        """The names of the puzzles solved."""
        return sorted(self._record["puzzles"])

    @property
    def drills(self) -> int:
        """How many drills have been answered."""
        return sum(answer["drill"] for answer in self._record["answers"].values())

    @property
    def played(self) -> int:
        """How many different deals have been played."""
        return len(self._record["games"])

    @property
    def won(self) -> int:
        """How many different deals have been won."""
        return sum(game["won"] for game in self._record["games"].values())

    @property
    def mistakes(self) -> dict[str, int]:
        """The mistakes under each habit, in puzzles, drills and reviewed games."""
        counts = Counter(habit for round_ in self._rounds() for habit in round_.mistakes)
        return {TOPICS[habit]: counts[habit] for habit in TOPICS}

    def chart(self) -> Chart:
        """The mistakes under each habit, over time."""
        from tutor.practice.learner.chart import mistakes_over_time

        return mistakes_over_time(self._rounds(), self._finding())

    def html(self) -> str:
        """The progress as a piece of a web page."""
        return page.body(self._sheet())

    def report(self, name: str = "") -> str:
        """A whole web page to hand in or print, headed with the learner's ``name``."""
        return page.report(self._sheet(), str(name))

    def to_text(self) -> str:
        """The saved progress, for ``bring_back`` on another computer."""
        return store().export()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the saved progress to a new file, for ``bring_back``."""
        if os.path.lexists(as_path(path)):
            # It may be another learner's copy, or hold progress that was never brought back.
            raise TutorError(f"{os.fspath(path)} already exists. Choose another name.")
        write_file(path, self.to_text())

    def bring_back(self, copy: str | bytes | os.PathLike[str]) -> Progress:
        """Add a copy (its content, or a ``Path``) to what is saved here, losing none of either."""
        saved = store()
        brought = saved.parse(read_file(copy) if isinstance(copy, os.PathLike) else copy)
        return Progress(saved.update(lambda record: merge(record, brought)), saved.problem)

    def reset(self) -> Path | None:
        """Start afresh, and give the path of the copy that was kept: None if there was nothing."""
        saved = store()
        text = saved.export()
        if saved.problem:
            raise TutorError(f"Nothing was reset. {saved.problem}")
        copied = saved.parse(text)
        if not any(copied.get(table) for table in TABLES):
            return None
        copy = free_name(saved.path, f"-{datetime.now():%Y-%m-%d-%H%M}")
        try:
            write_file(copy, text)
        except TutorError as error:
            raise TutorError(f"Nothing was reset, since no copy could be kept. {error}") from None
        # Whatever another notebook has saved meanwhile is not in the copy, so it stays.
        saved.update(lambda record: remove(record, copied))
        if saved.problem:
            raise TutorError(f"A copy is kept in {copy}, but the reset failed. {saved.problem}")
        return copy

    def _is_done(self, lesson: Lesson) -> bool:
        solved = all(name in self._record["puzzles"] for name in lesson.puzzles)
        return lesson.name in self._record["lessons"] or (bool(lesson.puzzles) and solved)

    def _next_lesson(self) -> Lesson | None:
        """The first that is not done, counting on from the lesson of the puzzle solved last."""
        solved = self._record["puzzles"]
        _, start = max(
            (
                (solved[name]["when"], index)
                for index, lesson in enumerate(LESSONS)
                for name in lesson.puzzles
                if name in solved
            ),
            default=("", 0),
        )
        onward = (*LESSONS[start:], *LESSONS[:start])
        return next((lesson for lesson in onward if not self._is_done(lesson)), None)

    def _state_of(self, lesson: Lesson) -> str:
        if self._is_done(lesson):
            return page.DONE
        if len(lesson.puzzles) > 1:
            solved = sum(name in self._record["puzzles"] for name in lesson.puzzles)
            return f"{solved} of {len(lesson.puzzles)} puzzles"
        return lesson.deed or "Solve its puzzle"

    def _rounds(self) -> list[Round]:
        answers, reviews = self._record["answers"].values(), self._record["reviews"].values()
        rounds = [(a["when"], [a["habit"]] * a["missed"]) for a in answers]
        rounds += [(review["when"], review["mistakes"]) for review in reviews]
        return [
            Round(datetime.fromisoformat(when).astimezone(), tuple(h for h in made if h in TOPICS))
            for when, made in sorted(rounds)
        ]

    def _finding(self) -> str:
        rounds = self._rounds()
        if not rounds:
            return "Your mistakes will be counted here, habit by habit, once you have practised."
        lately = Counter(habit for round_ in rounds[-LATELY:] for habit in round_.mistakes)
        if not lately:
            return f"No habit missed in your last {_count(len(rounds[-LATELY:]), 'round')}."
        (habit, most), *others = lately.most_common()
        if others and others[0][1] == most:
            return "Lately no one habit stands out in your mistakes."
        return f"The habit you have missed most lately: {TOPICS[habit].lower()}."

    def _sheet(self) -> page.Sheet:
        return page.Sheet(
            figures=self._figures(),
            lessons=[(lesson.number, lesson.title, self._state_of(lesson)) for lesson in LESSONS],
            finding=self._finding(),
            mistakes=self.mistakes if self._rounds() else {},
            chart=self.chart().html() if any(self.mistakes.values()) else "",
            notice=self.notice,
        )

    def _figures(self) -> list[tuple[str, str]]:
        return [
            ("Lessons done", f"{len(self.lessons)} of {len(LESSONS)}"),
            ("Puzzles solved", str(len(self.puzzles))),
            ("Drills answered", str(self.drills)),
            ("Deals won", f"{self.won} of {self.played}" if self.played else "0"),
        ]

    def __str__(self) -> str:
        lines = [f"{label}: {figure}" for label, figure in self._figures()]
        if ahead := self._next_lesson():
            lines.append(f"Next: lesson {ahead.number}, {ahead.title}")
        lines += ["", self._finding()]
        lines += [f"  {habit}: {_count(n, 'mistake')}" for habit, n in self.mistakes.items() if n]
        return "\n".join(lines + (["", self.notice] if self.notice else []))

    def __repr__(self) -> str:
        return "<Progress>"

    def _repr_html_(self) -> str:
        return self.html()


def progress() -> Progress:
    """What you have done so far on this computer."""
    saved = store()
    return Progress(saved.read(), saved.problem)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
