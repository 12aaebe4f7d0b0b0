"""How each learner did in each lesson and puzzle, and which wrong answers were commonest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from tutor.practice.classroom.roll import Learner
from tutor.practice.course import Lesson, course
from tutor.practice.course.notebooks import puzzles_loaded
from tutor.practice.puzzles import Attempt, Exercise, reading
from tutor.practice.puzzles.lines import placings
from tutor.practice.puzzles.recording import wrong_key
from tutor.rules import Move, TutorError
from tutor.rules.move_lists import read_moves

_SHOWN = 6


class Result(StrEnum):
    NONE = ""
    DONE = "done"
    BEGUN = "begun"
    SOLVED = "solved"
    SOLVED_LATER = "solved after a miss"
    MISSED = "missed"


class WrongAnswer(NamedTuple):
    puzzle: Exercise
    lesson: Lesson
    line: tuple[Move, ...]
    learners: list[Learner]
    #: How many learners answered the puzzle at all.
    among: int

    def reason(self) -> str:
        """What the learner was told, or "" if the puzzle has since come to accept it."""
        game = self.puzzle.game()
        for move in self.line:
            game.play(move)
        feedback = Attempt(self.puzzle, record=False).check(game)
        return feedback.text if feedback.status == "wrong" else ""


#: Each page of the course, with the puzzles that it shows.
Syllabus = dict[Lesson, list[Exercise]]


def syllabus() -> Syllabus:
    """A puzzle that two lessons show is listed under the first."""
    found: Syllabus = {}
    seen: set[str] = set()
    for page in course().pages:
        own = {puzzle.name: puzzle for puzzle in _shown_by(page) if puzzle.name not in seen}
        seen |= own.keys()
        if own or page.number:
            found[page] = [*own.values()]
    return found


def _shown_by(page: Lesson) -> Iterator[Exercise]:
    for name in (name for code in page.code.values() for name in puzzles_loaded(code)):
        # No learner can have answered one that does not load, and `check` tells of it.
        with suppress(TutorError):
            first = reading.load(name if name in reading.names() else course().folder / name)
            yield from (first, *first.rest)


def lesson_result(learner: Learner, lesson: Lesson, puzzles: Sequence[Exercise]) -> Result:
    if learner.progress is None or not lesson.number:
        return Result.NONE
    if learner.progress.is_done(lesson):
        return Result.DONE
    has_tried = any(puzzle_result(learner, puzzle) for puzzle in puzzles)
    return Result.BEGUN if has_tried or lesson.name in learner.progress.reading else Result.NONE


def puzzle_result(learner: Learner, puzzle: Exercise) -> Result:
    """A miss is a wrong answer, or asking to be shown the right one."""
    missed = bool(misses(learner, puzzle))
    if puzzle.name in learner.record.get("puzzles", ()):
        return Result.SOLVED_LATER if missed else Result.SOLVED
    return Result.MISSED if missed else Result.NONE


def misses(learner: Learner, puzzle: Exercise) -> list[str]:
    """The moves of each, the first first. Asking for the answer has none."""
    rows = learner.wrong.get(puzzle.name, {})
    return [row.line for key, row in rows.items() if key == wrong_key(puzzle, row.line)]


def commonest_wrong(learners: Sequence[Learner], puzzles: Syllabus) -> list[WrongAnswer]:
    """Those that the most learners gave, and of equals the one from the later lesson."""
    found = [
        answer
        for lesson in reversed(puzzles)
        for puzzle in puzzles[lesson]
        for answer in _wrong_answers(learners, lesson, puzzle)
    ]
    return sorted(found, key=lambda answer: -len(answer.learners))[:_SHOWN]


def _wrong_answers(
    learners: Sequence[Learner], lesson: Lesson, puzzle: Exercise
) -> list[WrongAnswer]:
    """Lines that differ only in their draws are one answer."""
    answers: dict[object, WrongAnswer] = {}
    among = sum(bool(puzzle_result(learner, puzzle)) for learner in learners)
    for learner in learners:
        for text in filter(None, misses(learner, puzzle)):
            try:
                line = read_moves(puzzle.start, text)
            except TutorError:
                continue
            if line:
                same = placings(puzzle.start, line), line[-1].is_draw
                answer = answers.setdefault(same, WrongAnswer(puzzle, lesson, line, [], among))
                answer.learners.extend({learner}.difference(answer.learners))
    return [*answers.values()]
