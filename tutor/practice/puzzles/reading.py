"""Puzzle files. docs/puzzles.md describes the format."""

from __future__ import annotations

import difflib
import os
import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutor.practice.puzzles.exercise import Exercise, Remark
from tutor.practice.puzzles.goals import Goal
from tutor.practice.puzzles.lines import placings, same_line
from tutor.practice.topics import TOPICS
from tutor.rules import PRACTICE, Game, Move, Position, TutorError
from tutor.rules.cards import join_words
from tutor.rules.formats import decode, read_file, read_position
from tutor.rules.move_lists import read_moves
from tutor.system.versions import checked_version

VERSION = 1
DATA = Path(__file__).parent / "data"

_CHOICES = {
    "judge": ("goal", "odds", "solver"),
    "help": ("worked", "guided", "nudged", "alone"),
    "habit": tuple(TOPICS),
}
_AIDS = ("x-ray", "memory", "zones", "safe")
_KINDS: dict[str, type] = {
    **dict.fromkeys(("title", "task", "answer", "explanation", "idea", "moves", "table"), str),
    **dict.fromkeys(_CHOICES, str),
    **dict.fromkeys(("deal", "within"), int),
    **dict.fromkeys(("goal", "aids"), list),
    **dict.fromkeys(("rules", "wrong", "notes"), dict),
}
_KIND_NAMES = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}
_PROSE = ("title", "task", "explanation", "idea")
_NEEDED = ("title", "task", "goal", "answer", "explanation")


def names() -> list[str]:
    """The names of the course's puzzles."""
    return sorted(path.stem for path in DATA.glob("*.toml"))


def load(name: str | os.PathLike[str]) -> Exercise:
    if not isinstance(name, str | os.PathLike):
        raise TutorError(f'A puzzle is loaded by its name, such as "hidden-1", not {name!r:.40}.')
    if name in names():
        return read(read_file(DATA / f"{name}.toml"), str(name))
    if isinstance(name, str) and re.fullmatch(r"[\w -]*", name) and not os.path.isfile(name):
        near = difflib.get_close_matches(name.lower(), names(), cutoff=0.5) or ["hidden-1"]
        choices = join_words((f'"{other}"' for other in near), "or")
        raise TutorError(f"There is no puzzle called {name!r:.60}. Try {choices}.")
    return read(read_file(name), Path(name).name)


def read(text: str | bytes, name: str = "own puzzle") -> Exercise:
    """The first puzzle of a file, with any others following it."""
    try:
        entries = _entries(decode(text))
    except TutorError as error:
        raise TutorError(f"{name} cannot be used. {error}") from None
    puzzles = []
    for number, entry in enumerate(entries, 1):
        own_name = name if len(entries) == 1 else f"{name}-{number}"
        try:
            puzzles.append(replace(_puzzle(entry, own_name), place=(number, len(entries))))
        except TutorError as error:
            where = name if len(entries) == 1 else f"Puzzle {number} of {name}"
            raise TutorError(f"{where} cannot be used. {error}") from None
    return replace(puzzles[0], rest=tuple(puzzles[1:]))


def _entries(text: str) -> list[dict[str, Any]]:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise TutorError(f"It is not written in TOML: {error}.") from None
    if "version" not in data:
        raise TutorError(f"A puzzle file starts with the line: version = {VERSION}")
    checked_version(data.pop("version"), VERSION, "puzzle file")
    entries = data.pop("puzzle", [{}])
    if not entries or not isinstance(entries, list) or any(type(e) is not dict for e in entries):
        raise TutorError("Start each puzzle of a set with the line: [[puzzle]]")
    # What stands above the first puzzle of a set holds for all of them.
    return [data | entry for entry in entries]


def _puzzle(entry: dict[str, Any], name: str) -> Exercise:
    if isinstance(entry.get("goal"), str):
        entry["goal"] = [entry["goal"]]
    _check_fields(entry)
    start = _position(entry)
    answer = _line(start, entry["answer"], "answer")
    as_given = {key: entry[key] for key in (*_CHOICES, "within", "deal") if key in entry}
    as_given |= {key: _prose(entry[key]) for key in _PROSE if key in entry}
    puzzle = Exercise(
        name=name,
        start=start,
        goal=Goal(tuple(entry["goal"])),
        answer=answer,
        wrong=tuple(
            Remark(_line(start, line, "wrong"), _prose(text))
            for line, text in entry.get("wrong", {}).items()
        ),
        notes=tuple(_note(answer, *note) for note in entry.get("notes", {}).items()),
        aids=frozenset(entry.get("aids", ())),
        **as_given,
    )
    _check_answers(puzzle)
    return puzzle


def _check_fields(entry: dict[str, Any]) -> None:
    for key, value in entry.items():
        _check_choice(key, _KINDS, "A field")
        if type(entry[key]) is not _KINDS[key]:
            raise TutorError(f"{key} must be {_KIND_NAMES[_KINDS[key]]}, not {value!r:.40}.")
        if key in _CHOICES:
            _check_choice(value, _CHOICES[key], key)
        if key in ("goal", "aids", "wrong", "notes"):
            parts = value.values() if isinstance(value, dict) else value
            if not all(isinstance(part, str) for part in parts):
                raise TutorError(f"Everything in {key} must be text in quotes.")
    if missing := [key for key in _NEEDED if not entry.get(key)]:
        raise TutorError(f"It has no {join_words(missing, 'or')}.")
    for aid in entry.get("aids", ()):
        _check_choice(aid, _AIDS, "An aid")


def _check_choice(value: str, choices: Collection[str], what: str) -> None:
    if value not in choices:
        raise TutorError(f"{what} is one of {join_words(choices, 'or')}, not {value!r:.40}.")


def _position(entry: dict[str, Any]) -> Position:
    if ("deal" in entry) == ("table" in entry):
        raise TutorError("It needs either a deal number (deal) or a layout (table), and not both.")
    for rule in entry.get("rules", {}):
        _check_choice(rule, vars(PRACTICE), "A rule")
    rules = PRACTICE.replace(**entry.get("rules", {}))
    if "deal" in entry:
        position = Game.deal(entry["deal"], rules).position
    else:
        position = read_position(entry["table"], rules)
    if position.unknown_cards():
        raise TutorError("Its table must name every card: a puzzle cannot hold ??.")
    for move in _line(position, entry.get("moves", ""), "moves"):
        position = position.after(move)
    return position


def _line(start: Position, text: str, field: str) -> tuple[Move, ...]:
    try:
        return read_moves(start, text)
    except TutorError as error:
        raise TutorError(f"In {field}, {error}") from None


def _note(answer: tuple[Move, ...], move: str, text: str) -> Remark:
    for count, played in enumerate(answer, 1):
        if not played.is_draw and str(played).lower() == move.lower().replace("10", "t"):
            return Remark(answer[:count], _prose(text))
    raise TutorError(f"In notes, {move!r:.40} is not a card move of the answer.")


def _prose(text: str) -> str:
    """Lines joined into paragraphs, which a blank line separates."""
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))


def _check_answers(puzzle: Exercise) -> None:
    start = here = puzzle.start
    for count, move in enumerate(puzzle.answer):
        if puzzle.goal.met(start, here):
            when = "before the answer's last move" if count else "before any move is made"
            raise TutorError(f"Its goal is met {when}.")
        here = here.after(move)
    if not puzzle.answer or not puzzle.goal.met(start, here):
        raise TutorError("Its answer does not reach its goal.")
    taught = placings(start, puzzle.answer)
    if puzzle.within is not None and len(taught) > puzzle.within:
        raise TutorError(f"Its answer has {len(taught)} card moves, but within is {puzzle.within}.")
    for remark in puzzle.wrong:
        if not remark.line or not remark.text:
            raise TutorError("Each line in wrong needs a move and a reason.")
        beginnings = (puzzle.answer[:count] for count in range(1, len(puzzle.answer) + 1))
        if any(same_line(start, remark.line, beginning) for beginning in beginnings):
            raise TutorError(f'"{remark.line[-1]}" is in wrong, but the answer plays it too.')
