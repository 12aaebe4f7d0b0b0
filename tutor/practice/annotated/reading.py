"""Read the text of an annotated deal. docs/authoring.md describes the format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from tutor.practice.annotated.script import AIDS, Script, Step, WrongAnswer
from tutor.rules import PRACTICE, DealError, Game, Move, Position, TutorError
from tutor.rules.cards import CARD_PATTERN
from tutor.rules.deals import deal_in_file
from tutor.rules.formats.rule_lines import read_rules
from tutor.rules.limits import MAX_MOVES
from tutor.rules.move_lists import TOO_MANY, count_moves, is_move_list, read_moves, split_moves
from tutor.system.versions import checked_version

FORMAT = "Klondike Tutor annotated deal"
VERSION = 3
MAX_LINES = 100_000

LABELS = ("title", "deal", "rules", "layout", "show", "play", "your move", "also", "wrong", "note")
LABELLED = re.compile(rf"({'|'.join(LABELS)})\s*:\s*(.*)", re.IGNORECASE)
_BARE_PAIR = re.compile(rf"(^|[,;]) *({CARD_PATTERN}) +({CARD_PATTERN})(?=[ .]*([,;]|$))", re.I)
_HEADER = ("title", "deal", "rules", "layout")
_STARTS_STEP = ("play", "your move", "note")
_HOLD_MOVES = ("play", "also", "wrong")


@dataclass
class _Entry:
    """A labelled line, or a line of prose, whose label is empty."""

    line: int
    label: str
    text: str


def read_script(text: str) -> Script:
    """The annotated deal in ``text``, or a DealError that names the line at fault."""
    version, entries = _entries(text)
    _check_length(entries)
    head, *blocks = _blocks(entries)
    header = _header(head)
    start, number = _opening(header, version)
    here, steps, played = start, [], 0
    for block in blocks:
        steps.append(step := _step(block, here))
        here, played = reduce(Position.after, step.moves, here), played + len(step.moves)
        if played > MAX_MOVES:
            raise DealError(f"Line {block[0].line}: {TOO_MANY}")
    title = header["title"].text if "title" in header else "Annotated deal"
    return Script(title, start, number, _prose(head), _aids(head), tuple(steps))


def prose_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is read as prose and is not marked as such, with its number."""
    lines = text.splitlines()
    for entry in _entries(text)[1]:
        line = lines[entry.line - 1].lstrip()
        if not entry.label and not line.startswith("\\") and not LABELLED.match(line):
            yield entry.line, entry.text


@contextmanager
def _at(entry: _Entry) -> Iterator[None]:
    try:
        yield
    except TutorError as error:
        raise DealError(f"Line {entry.line}: {error}") from None


def _entries(text: str) -> tuple[int, list[_Entry]]:
    """The file's version, and its lines."""
    if len(every_line := text.splitlines()) > MAX_LINES:
        raise DealError(f"This is too long: the limit is {MAX_LINES:,} lines.")
    lines = [(number, line.rstrip()) for number, line in enumerate(every_line, 1)]
    lines = [(number, line) for number, line in lines if not line.lstrip().startswith("#")]
    first = next((index for index, (_, line) in enumerate(lines) if line), 0)
    version = _version(lines[first][1] if lines else "")
    entries: list[_Entry] = []
    for number, line in lines[first + 1 :]:
        if entries and _carries_on(entries[-1], line):
            entries[-1].text += "\n" + line.strip()
        elif (match := LABELLED.fullmatch(line.strip())) and _is_label(match[1], version):
            entries.append(_Entry(number, match[1].lower(), match[2]))
        else:
            entries.append(_Entry(number, "", line.strip().removeprefix("\\")))
    for entry in entries if version == 1 else ():
        if entry.label in _HOLD_MOVES:  # There, "7H 8S" between commas was one move.
            entry.text = _BARE_PAIR.sub(r"\1\2 on \3", entry.text)
    return version, entries


def _is_label(word: str, version: int) -> bool:
    """Before version 3, a line that began with "Wrong:" was prose."""
    return version >= 3 or word.lower() != "wrong"


def _carries_on(entry: _Entry, line: str) -> bool:
    """Whether ``line`` is more of ``entry``: of its layout, or of moves that have wrapped."""
    if entry.label == "layout":
        return line[:1].isspace()
    if entry.label not in _HOLD_MOVES or LABELLED.match(line.strip()):
        return False
    is_open = not entry.text or entry.text.lower().endswith((",", ";", " then"))
    if not (is_open or line[:1].isspace()):
        return False
    # After a comma, a line that only begins with moves has a slip in it, which must be named.
    return is_move_list(line) or (is_open and is_move_list(re.split("[,;]", line)[0]))


def _check_length(entries: list[_Entry]) -> None:
    """Refuse a file that is too long before playing any of it."""
    counts = dict.fromkeys(_HOLD_MOVES, 0)
    for entry in filter(lambda entry: entry.label in _HOLD_MOVES, entries):
        with _at(entry):
            counts[entry.label] += count_moves(entry.text)
            if counts[entry.label] > MAX_MOVES:
                raise DealError(TOO_MANY)


def _version(line: str) -> int:
    match = re.fullmatch(rf"{FORMAT}\s+([0-9]{{1,9}})", line.strip(), re.IGNORECASE)
    if not match:
        raise DealError(f'An annotated deal starts with the line "{FORMAT} {VERSION}".')
    return checked_version(int(match[1]), VERSION, "annotated deal")


def _blocks(entries: list[_Entry]) -> list[list[_Entry]]:
    """The header, and then the lines of each step."""
    blocks: list[list[_Entry]] = [[]]
    asking = False
    for entry in entries:
        if entry.label in _STARTS_STEP:
            if not (asking and entry.label == "play"):
                blocks.append([])
            asking = entry.label == "your move"
        if entry.label in _HEADER and len(blocks) > 1:
            raise DealError(
                f'Line {entry.line}: "{entry.label.capitalize()}:" belongs before the first step.'
            )
        if entry.label in ("also", "wrong") and not asking:
            raise DealError(
                f'Line {entry.line}: "{entry.label.capitalize()}:" belongs between "Your move:" '
                'and "Play:".'
            )
        blocks[-1].append(entry)
    return blocks


def _header(head: list[_Entry]) -> dict[str, _Entry]:
    header: dict[str, _Entry] = {}
    for entry in head:
        if entry.label in _HEADER and header.setdefault(entry.label, entry) is not entry:
            raise DealError(f'Line {entry.line}: "{entry.label.capitalize()}:" is given twice.')
    if ("deal" in header) == ("layout" in header):
        raise DealError('An annotated deal needs either "Deal:" with a number, or "Layout:".')
    return header


def _opening(header: dict[str, _Entry], version: int) -> tuple[Position, int | None]:
    rules = PRACTICE
    if entry := header.get("rules"):
        with _at(entry):
            rules = read_rules(entry.text)
    if entry := header.get("deal"):
        with _at(entry):
            deal = deal_in_file(entry.text, rules, version)
            return deal.start, deal.number
    entry = header["layout"]
    # Padded, so that the layout's own messages count lines as the whole file does.
    game = Game.from_text("\n" * (entry.line - 1) + entry.text, rules)
    return game.position, None


def _step(block: list[_Entry], position: Position) -> Step:
    """Read the step that begins at ``position``."""
    play = next((index for index, entry in enumerate(block) if entry.label == "play"), 0)
    step = Step(note=_prose(block[play:]), aids=_aids(block))
    ends = [*(index for index, entry in enumerate(block) if entry.label == "wrong"), play]
    if block[0].label == "your move":
        if not play:
            cause = '"Your move:" needs a "Play:" line as its answer.'
            raise DealError(f"Line {block[0].line}: {cause}")
        step = replace(step, question=_prose(block[: ends[0]]) or "What would you play?")
    also: list[Move] = []
    for entry in block:
        with _at(entry):
            if entry.label == "also":
                lines = (read_moves(position, item.text) for item in split_moves(entry.text))
                also += [move for line in lines for move in line[-1:]]
            elif entry.label == "play":
                if not count_moves(entry.text):
                    raise DealError('"Play:" needs a move, such as "7H>3" or "draw".')
                step = replace(step, moves=read_moves(position, entry.text))
    step = replace(step, also=tuple(also))
    for first, end in pairwise(ends):
        with _at(block[first]):
            step = replace(step, wrong=(*step.wrong, _wrong(block[first:end], step, position)))
    return step


def _wrong(block: list[_Entry], step: Step, position: Position) -> WrongAnswer:
    """The first move listed is the wrong one. The rest are what it leads to."""
    first, note = next(split_moves(block[0].text), None), _prose(block)
    moves = read_moves(position, first.text) if first else ()
    if not moves or not note or (moves[-1].is_draw and len(moves) > 1):
        raise DealError('"Wrong:" starts with one move, such as "7H home", and has a note below.')
    if moves[-1] in (step.answer, step.moves[0], *step.also):
        raise DealError(f"{moves[-1]} is given as wrong, and as right too.")
    if any(moves == other.moves for other in step.wrong):
        raise DealError(f"{moves[-1]} is given as wrong twice.")
    return WrongAnswer(moves, note, read_moves(position, block[0].text)[len(moves) :])


def _aids(block: list[_Entry]) -> frozenset[str]:
    aids: set[str] = set()
    for entry in block:
        for aid in _items(entry.text.lower()) if entry.label == "show" else ():
            if aid not in AIDS:
                raise DealError(
                    f"Line {entry.line}: There is no aid {aid!r:.40}. "
                    f"Choose from: {', '.join(AIDS)}."
                )
            aids.add(aid)
    return frozenset(aids)


def _prose(block: list[_Entry]) -> str:
    """The text of ``block``, with each paragraph on one line."""
    text = "\n".join(entry.text for entry in block if entry.label in ("", "note", "your move"))
    paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split("[,;]", text) if item.strip()]
