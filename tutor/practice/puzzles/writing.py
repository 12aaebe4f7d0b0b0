"""Write a puzzle as a file that its author can edit."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict

from tutor.practice.puzzles.exercise import Exercise
from tutor.practice.puzzles.reading import VERSION
from tutor.rules import PRACTICE
from tutor.rules.formats import write_position
from tutor.rules.move_lists import write_moves
from tutor.words.grammar import printable

_WIDTH = 80


def write_puzzle(first: Exercise) -> str:
    """Text that ``read`` turns back into ``first`` and the rest of its set."""
    lines = [f"version = {VERSION}"]
    for puzzle in (first, *first.rest):
        lines += ["", "[[puzzle]]"] if first.rest else []
        lines += _fields(puzzle)
        lines += _remarks(puzzle, "puzzle." if first.rest else "")
    return "\n".join(lines) + "\n"


def _fields(puzzle: Exercise) -> Iterator[str]:
    usual = asdict(PRACTICE)
    rules = [
        f"{name} = {json.dumps(value)}"
        for name, value in asdict(puzzle.start.rules).items()
        if value != usual[name]
    ]
    aims = puzzle.goal.aims
    fields = {
        "title": _prose(puzzle.title),
        "rules": rules and f"{{ {', '.join(rules)} }}",
        "table": f'"""\n{write_position(puzzle.start)}"""',
        "task": _prose(puzzle.task),
        "goal": json.dumps(aims if aims[1:] else aims[0], ensure_ascii=False),
        "within": puzzle.within,
        "answer": json.dumps(write_moves(puzzle.answer)),
        "also": puzzle.also and json.dumps(", ".join(map(str, puzzle.also))),
        "judge": puzzle.judge != "goal" and json.dumps(puzzle.judge),
        "against_odds": puzzle.against_odds and "true",
        "help": puzzle.help != "alone" and json.dumps(puzzle.help),
        "habit": puzzle.habit and json.dumps(puzzle.habit),
        "aids": puzzle.aids and json.dumps(sorted(puzzle.aids)),
        "idea": puzzle.idea and _prose(puzzle.idea),
        "explanation": _prose(puzzle.explanation),
    }
    # A limit of no card moves is a limit.
    return (f"{key} = {value}" for key, value in fields.items() if value or type(value) is int)


def _remarks(puzzle: Exercise, prefix: str) -> Iterator[str]:
    notes = [(line[-1:], text) for line, text in puzzle.notes]
    for name, remarks in (("notes", notes), ("wrong", puzzle.wrong)):
        yield from ["", f"[{prefix}{name}]"] if remarks else []
        yield from (f'"{write_moves(line)}" = {_prose(text)}' for line, text in remarks)


def _prose(text: str) -> str:
    """``text`` as a TOML string, on several lines if it is long."""
    paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
    lines = [
        textwrap.wrap(_escaped(part), _WIDTH, break_long_words=False, break_on_hyphens=False)
        for part in paragraphs
    ]
    body = "\n\n".join("\n".join(part) for part in lines if part)
    return f'"""\n{body}\n"""' if "\n" in body else f'"{body}"'


def _escaped(text: str) -> str:
    whole = text.encode(errors="replace").decode()
    # What joins the parts of an emoji or of a Persian word is not printable, but is text.
    plain = "".join(each if each > "\x9f" else printable(each) for each in whole)
    return plain.replace("\\", "\\\\").replace('"', '\\"')
