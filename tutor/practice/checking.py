"""Checking an author's file: refuse what cannot be used, and warn of what may not be meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.engine.solver import solve
from tutor.practice.annotated.near_misses import near_miss
from tutor.practice.annotated.reading import LABELLED, prose_lines, read_script
from tutor.practice.annotated.script import Script
from tutor.practice.puzzles import Exercise, reading
from tutor.practice.puzzles.judges import fault_by_odds
from tutor.practice.puzzles.source import line_of
from tutor.rules import Position, TutorError
from tutor.words.grammar import count, printable
from tutor.words.lines import played

#: Work and not time, so that a file gets the same warnings on every machine.
SOLVER_NODES = 200_000

_PUZZLE_FIELD = re.compile(r"^[ \t]*(version|title|task|goal|answer)[ \t]*=", re.MULTILINE)


class Checked(NamedTuple):
    """What a readable file holds, in a few words, and what is said of it, with the lines."""

    holds: str
    warnings: list[tuple[int, str]]
    faults: list[tuple[int, str]]


def read_material(text: str, name: str) -> Exercise | Script:
    """The puzzles or the annotated deal in ``text``, which is from the file ``name``."""
    lines = [line.strip() for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    is_headed = lines and "annotated deal" in lines[0].lower() and "=" not in lines[0]
    if not is_headed and _PUZZLE_FIELD.search(text):
        return reading.read(text, name)
    if not is_headed and not any(LABELLED.match(line) for line in lines):
        raise TutorError(f"{name} is neither a puzzle nor an annotated deal.")
    try:
        return read_script(text)
    except TutorError as error:
        raise TutorError(f"{name} cannot be used. {error}") from None


def check(text: str, name: str) -> Checked:
    material = read_material(text, name)
    if isinstance(material, Exercise):
        return _puzzles(text, material)
    return _annotated(text, material)


def _annotated(text: str, script: Script) -> Checked:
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
    holds = f'the annotated deal "{printable(script.title)}", of {size}'
    return Checked(holds, sorted(warnings), [])


def _puzzles(text: str, first: Exercise) -> Checked:
    puzzles = list(enumerate((first, *first.rest), 1))
    warnings = {
        (line_of(text, number, field) or 1, warning): None
        for number, puzzle in puzzles
        for field, warning in _doubts(puzzle, numbered=_has(text, number, "deal"))
    }
    faults = [
        (line_of(text, number, "answer") or 1, fault)
        for number, puzzle in puzzles
        if (fault := _mistake_in_answer(puzzle))
    ]
    one = f'the puzzle "{printable(first.title)}"'
    return Checked(count(len(puzzles), "puzzle") if first.rest else one, sorted(warnings), faults)


def _mistake_in_answer(puzzle: Exercise) -> str:
    """A learner who played it would be told by the same tutor that it is wrong."""
    position = puzzle.start
    for move in () if puzzle.against_odds else puzzle.answer:
        is_free = move.is_draw and position.rules.open_pile
        if not is_free and (fault := fault_by_odds(position.view, move)):
            return (
                f"The tutor grades {move} in this answer as a mistake. {fault} Change the answer "
                "or, if that is the puzzle's point, add the line: against_odds = true"
            )
        position = position.after(move)
    return ""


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
    elif _is_lost(played(puzzle.start, puzzle.answer)):
        yield "answer", "The solver proves that the deal cannot be won after this answer."


def _is_lost(position: Position) -> bool:
    return solve(position, nodes=SOLVER_NODES).status == "unwinnable"
