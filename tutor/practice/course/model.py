"""A course and its lessons."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Goal(StrEnum):
    """What completes a lesson."""

    PUZZLES = "puzzles"
    READ = "read"
    WIN = "win"
    ANNOTATED = "annotated"
    REVIEW = "review"
    OTHER_RULES = "other-rules"


@dataclass(frozen=True, eq=False)
class Lesson:
    """A notebook of a course. Progress knows it by its ``name``, wherever it stands."""

    path: Path
    title: str
    #: The code of each code cell, by the cell's id.
    code: dict[str, str]
    part: str
    #: Its place, counted from 1. A page such as Free play has none, and is never "done".
    number: int | None
    goal: Goal
    puzzles: tuple[str, ...]
    #: The keys of the habits that it teaches.
    teaches: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def file(self) -> str:
        return self.path.name

    @property
    def label(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title


@dataclass(frozen=True)
class Course:
    title: str
    #: What its progress and reports are known by. It can name a folder, and ours is "".
    id: str
    folder: Path
    #: Every notebook, in order.
    pages: tuple[Lesson, ...]
    #: Where Continue leads once every lesson is done.
    afterwards: Lesson
    #: The notebook that opens a link to a game, if there is one.
    links: Lesson | None

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        """The pages that have a number, and count towards progress."""
        return tuple(page for page in self.pages if page.number)

    def page(self, file: str) -> Lesson | None:
        return next((page for page in self.pages if page.file == file), None)

    def owns(self, page: Lesson) -> bool:
        """Whether ``page`` was written for this course, and not taken from ours."""
        return page.path.parent == self.folder

    def teaching(self, habit: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if habit in lesson.teaches), None)
