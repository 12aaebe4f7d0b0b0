"""Puzzle files. docs/authoring.md describes the format."""

from __future__ import annotations

import difflib
import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tutor.practice.puzzles.exercise import Exercise, Remark
from tutor.practice.puzzles.fields import CHOICES, check_fields
from tutor.practice.puzzles.goals import ONE_MOVE, Goal
from tutor.practice.puzzles.lines import placings, same_line
from tutor.practice.puzzles.source import SET_MARK, FieldError, in_field, line_of
from tutor.rules import PRACTICE, Move, Position, TutorError
from tutor.rules.cards import join_words
from tutor.rules.deals import deal_in_file
from tutor.rules.formats import read_position
from tutor.rules.move_lists import MoveListError, count_moves, read_moves, split_moves
from tutor.rules.notation import read_move
from tutor.rules.real_cards import with_dealt
from tutor.system.files import MAX_BYTES, decode, read_file
from tutor.system.toml_text import read_toml
from tutor.system.versions import checked_version

VERSION = 3
MAX_PUZZLES = 2000
#: In all the lists of one file. The course's longest puzzle has 250.
MAX_MOVES_IN_ALL = 200_000
DATA = Path(__file__).parent / "data"

Result = TypeVar("Result")

_PROSE = ("title", "task", "explanation", "idea")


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


def read(text: str | bytes, given: str = "") -> Exercise:
    """The first puzzle of a file, with any others following it. ``given`` is its name."""
    called = given or "This puzzle"
    try:
        text = decode(text)
        version, entries = _entries(text)
    except TutorError as error:
        raise TutorError(f"{called} cannot be used. {error}") from None
    # Progress is kept by name, so two texts must not share one.
    name = given or f"own puzzle {hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"
    count, moves, puzzles = len(entries), 0, []
    try:
        for number, entry in enumerate(entries, 1):  # noqa: B007
            check_fields(entry)
            moves += _moves_in(entry)
            if moves > MAX_MOVES_IN_ALL:
                raise TutorError(f"A puzzle file holds at most {MAX_MOVES_IN_ALL:,} moves in all.")
        for number, entry in enumerate(entries, 1):
            puzzle = _puzzle(entry, name if count == 1 else f"{name}-{number}", version)
            puzzles.append(replace(puzzle, place=(number, count)))
    except TutorError as error:
        field, near = (error.field, error.near) if isinstance(error, FieldError) else ("", "")
        line = line_of(text, number, field, near)
        which = called if count == 1 else f"Puzzle {number} of {given or 'this set'}"
        where = f"Line {line}: " if line else ""
        raise TutorError(f"{which} cannot be used. {where}{error}") from None
    return replace(puzzles[0], rest=tuple(puzzles[1:]))


def _entries(text: str) -> tuple[int, list[dict[str, Any]]]:
    """The file's version, and the fields of each puzzle."""
    data = read_toml(text)
    if "version" not in data:
        raise TutorError(f"A puzzle file starts with the line: version = {VERSION}")
    version = checked_version(data.pop("version"), VERSION, "puzzle file")
    entries = data.pop("puzzle", [{}])
    if not entries or not isinstance(entries, list) or any(type(e) is not dict for e in entries):
        raise TutorError("Start each puzzle of a set with the line: [[puzzle]]")
    if len(entries) > MAX_PUZZLES:
        raise TutorError(f"A set holds at most {MAX_PUZZLES:,} puzzles.")
    # What stands above the first puzzle of a set holds for all of them.
    if len(SET_MARK.split(text, 1)[0]) * (len(entries) - 1) > 5 * MAX_BYTES:
        raise TutorError(f"With its shared fields written out it is over {5 * MAX_BYTES:,} bytes.")
    return version, [data | entry for entry in entries]


def _moves_in(entry: dict[str, Any]) -> int:
    lists = [(field, entry.get(field, "")) for field in ("moves", "answer", "also")]
    lists += [(field, line) for field in ("wrong", "notes") for line in entry.get(field, ())]
    return sum(_listed(count_moves, text, field) for field, text in lists)


def _puzzle(entry: dict[str, Any], name: str, version: int) -> Exercise:
    start, deal = _position(entry, version)
    answer = _listed(partial(read_moves, start), entry["answer"], "answer")
    as_given = {key: entry[key] for key in (*CHOICES, "within", "against_odds") if key in entry}
    as_given |= {key: _prose(entry[key]) for key in _PROSE if key in entry}
    puzzle = Exercise(
        name=name,
        start=start,
        deal=deal,
        goal=Goal(tuple(dict.fromkeys(entry["goal"]))),
        answer=answer,
        notes=tuple(_note(start, answer, *note) for note in entry.get("notes", {}).items()),
        also=_also(start, entry.get("also", "")),
        aids=frozenset(entry.get("aids", ())),
        **as_given,
    )
    _check_one_move(puzzle)
    _check_answer(puzzle)
    return replace(puzzle, wrong=_wrong_lines(puzzle, entry.get("wrong", {})))


def _position(entry: dict[str, Any], version: int) -> tuple[Position, int | None]:
    """The puzzle's position, and the number of the deal that it comes from."""
    if ("deal" in entry) == ("table" in entry):
        raise TutorError("It needs either a deal number (deal) or a layout (table), and not both.")
    with in_field("rules"):
        rules = PRACTICE.replace(**entry.get("rules", {}))
    if (deal := entry.get("deal")) is not None:
        with in_field("deal"):
            position, deal, _ = deal_in_file(deal, rules, version)
    else:
        with in_field("table"):
            position = read_position(entry["table"], rules)
            # Low cards first, which seldom loses a deal, and is the same in every release.
            position = with_dealt(position, sorted(position.unknown_cards()))
    for move in _listed(partial(read_moves, position), entry.get("moves", ""), "moves"):
        position = position.after(move)
    return position, deal


def _listed(read: Callable[[str], Result], text: str, field: str) -> Result:
    """Read a list of moves, and say where it goes wrong if it does."""
    try:
        return read(text)
    except MoveListError as error:
        near = text if field in ("wrong", "notes") else text[error.offset :].partition("\n")[0]
        raise FieldError(f"In {field}: {error}", field, near) from None


def _also(start: Position, text: str) -> tuple[Move, ...]:
    items = [item.text for item in split_moves(text)]
    lines = [_listed(partial(read_moves, start), item, "also") for item in items]
    for item, line in zip(items, lines, strict=True):
        if len(line) != 1:
            raise FieldError(f"In also: {item!r:.40} is not one move.", "also", item)
    return tuple(line[0] for line in lines)


def _note(start: Position, answer: tuple[Move, ...], move: str, text: str) -> Remark:
    written = [item.text for item in split_moves(move)]
    for count, played in enumerate(answer, 1):
        with suppress(TutorError):
            if played.card and len(written) == 1 and read_move(start.view, written[0]) == played:
                return Remark(answer[:count], _prose(text))
        start = start.after(played)
    raise FieldError(f"In notes: {move!r:.40} is not a card move of the answer.", "notes", move)


def _prose(text: str) -> str:
    """Lines joined into paragraphs, which a blank line separates."""
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))


def _check_one_move(puzzle: Exercise) -> None:
    if not puzzle.goal.is_one_move:
        if puzzle.also:
            raise FieldError(f'also goes only with goal = "{ONE_MOVE}".', "also")
    elif len(puzzle.goal.aims) > 1:
        raise FieldError(f'The goal "{ONE_MOVE}" stands alone.', "goal")
    elif len(puzzle.answer) > 1:
        cause = f"Its answer has {len(puzzle.answer)} moves, counting draws, but its goal is one."
        raise FieldError(cause, "answer")


def _check_answer(puzzle: Exercise) -> None:
    start = here = puzzle.start
    with in_field("goal"):
        if puzzle.goal.met(start, start):
            raise TutorError("Its goal is met before any move is made.")
    for move in puzzle.answer:
        if puzzle.goal.met(start, here):
            raise FieldError("Its goal is met before the answer's last move.", "answer")
        here = here.after(move)
    if not puzzle.goal.met(start, here):
        raise FieldError("Its answer does not reach its goal.", "answer")
    taught = len(placings(start, puzzle.answer))
    if puzzle.within is not None and taught > puzzle.within:
        cause = f"Its answer has {taught} card moves, but within is {puzzle.within}."
        raise FieldError(cause, "within")


def _wrong_lines(puzzle: Exercise, wrong: dict[str, str]) -> tuple[Remark, ...]:
    start, taught, remarks = puzzle.start, placings(puzzle.start, puzzle.answer), []
    for text, reason in wrong.items():
        line = _listed(partial(read_moves, start), text, "wrong")
        if not line or not _prose(reason):
            raise FieldError("Each line in wrong needs a move and a reason.", "wrong", text)
        if puzzle.goal.is_one_move and len(line) > 1:
            raise FieldError(f"{text!r:.40} is more than the goal's one move.", "wrong", text)
        if any(same_line(start, (move,), line) for move in puzzle.also):
            raise FieldError(f'"{line[-1]}" is in wrong, but also has it too.', "wrong", text)
        made, whole = (line, puzzle.answer) if line[-1].is_draw else (placings(start, line), taught)
        if made == whole[: len(made)]:
            cause = f'"{line[-1]}" is in wrong, but the answer plays it too.'
            raise FieldError(cause, "wrong", text)
        remarks.append(Remark(line, _prose(reason)))
    return tuple(remarks)
