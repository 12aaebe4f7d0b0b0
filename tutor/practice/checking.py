"""Checking an author's file: refuse what cannot be used, and warn of what may not be meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from tutor.engine.solver import solve
from tutor.practice.annotated.near_misses import near_miss
from tutor.practice.annotated.reading import LABELLED, prose_lines, read_script
from tutor.practice.puzzles import Exercise, reading
from tutor.practice.puzzles.source import line_of
from tutor.rules import Position, TutorError
from tutor.words.grammar import count, printable

#: Work and not time, so that a file gets the same warnings on every machine.
SOLVER_NODES = 200_000

_PUZZLE_FIELD = re.compile(r"^[ \t]*(version|title|task|goal|answer)[ \t]*=", re.MULTILINE)


class Checked(NamedTuple):
    """What a usable file holds, in a few words, and its warnings with their lines."""

    holds: str
    warnings: list[tuple[int, str]]


def check(text: str, name: str) -> Checked:
    """Check the puzzles or the annotated deal in ``text``, which is from the file ``name``."""
    lines = [line.strip() for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    if lines and "annotated deal" in lines[0].lower() and "=" not in lines[0]:
        return _annotated(text)
    if _PUZZLE_FIELD.search(text):
        return _puzzles(text, name)
    if any(LABELLED.match(line) for line in lines):
        return _annotated(text)
    raise TutorError(f"{name} is neither a puzzle nor an annotated deal.")


def _annotated(text: str) -> Checked:
    script = read_script(text)
    warnings = [
        (
            number,
            f'This is read as prose. If it is an instruction, start it with "{label}". '
            'If it is prose, put "\\" before it.',
        )
        for number, line in prose_lines(text)
        if (label := near_miss(line))
    ]
    moves = count(sum(len(step.moves) for step in script.steps), "move")
    size = f"{count(len(script.steps), 'step')} and {moves}"
    return Checked(f'the annotated deal "{printable(script.title)}", of {size}', sorted(warnings))


def _puzzles(text: str, name: str) -> Checked:
    first = reading.read(text, name)
    warnings = {
        (line_of(text, number, field) or 1, warning): None
        for number, puzzle in enumerate((first, *first.rest), 1)
        for field, warning in _doubts(puzzle, numbered=_has(text, number, "deal"))
    }
    one = f'the puzzle "{printable(first.title)}"'
    return Checked(count(first.place[1], "puzzle") if first.rest else one, sorted(warnings))


def _has(text: str, number: int, field: str) -> bool:
    return line_of(text, number, field) != line_of(text, number, "")


def _doubts(puzzle: Exercise, *, numbered: bool) -> Iterator[tuple[str, str]]:
    """Each doubt, with the field that it is about."""
    if _is_lost(puzzle.start):
        yield (
            "deal" if numbered else "table",
            "The solver proves that this position cannot be won, so the ranking will mark every "
            "move as lost, the answer too.",
        )
    elif _is_lost(reduce(Position.after, puzzle.answer, puzzle.start)):
        yield "answer", "The solver proves that the deal cannot be won after this answer."


def _is_lost(position: Position) -> bool:
    return solve(position, nodes=SOLVER_NODES).status == "unwinnable"
