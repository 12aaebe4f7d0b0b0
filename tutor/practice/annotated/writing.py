"""Write an annotated deal as text that a teacher can edit."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from tutor.practice.annotated.near_misses import near_miss
from tutor.practice.annotated.reading import FORMAT, LABELLED, MAX_LINES, VERSION
from tutor.practice.annotated.script import AIDS, Script, Step
from tutor.rules import Game, TutorError
from tutor.rules.deals import names_deal
from tutor.rules.limits import MAX_MOVES
from tutor.rules.move_lists import write_moves
from tutor.system.files import MAX_BYTES


def write_script(script: Script) -> str:
    """Text that ``read_script`` turns back into ``script``."""
    check_length(sum(len(step.moves) for step in script.steps))
    lines = [f"{FORMAT} {VERSION}", f"Title: {' '.join(script.title.split())}"]
    lines.append(f"Rules: {script.start.rules}")
    if not names_deal(script.number, script.start):
        lines += ["Layout:", textwrap.indent(Game(script.start).to_text().strip(), "    ")]
    else:
        lines.append(f"Deal: {script.number}")
    lines += _show(script.aids)
    if script.intro:
        lines += ["", *_prose(script.intro)]
    for step in script.steps:
        lines += ["", *_step(step)]
    text = "\n".join(lines) + "\n"
    if text.count("\n") > MAX_LINES or len(text.encode(errors="replace")) > MAX_BYTES:
        limit = f"{MAX_BYTES:,} bytes and {MAX_LINES:,} lines"
        raise TutorError(f"These notes are too long to save: the limit is {limit}.")
    return text


def check_length(moves: int) -> None:
    """Refuse a game that no annotated deal could hold."""
    if moves > MAX_MOVES:
        raise TutorError(
            f"This game has {moves:,} moves, and an annotated deal holds {MAX_MOVES:,}."
        )


def _step(step: Step) -> Iterator[str]:
    if step.question:
        yield "Your move:"
        yield from _prose(step.question)
        if step.also:
            yield f"Also: {', '.join(map(str, step.also))}"
        for wrong in step.wrong:
            yield f"Wrong: {wrong.moves[-1]}, {write_moves(wrong.sequel)}".rstrip(", ")
            yield from _prose(wrong.note)
    yield f"Play: {write_moves(step.moves)}" if step.moves else "Note:"
    yield from _show(step.aids)
    yield from _prose(step.note)


def _show(aids: frozenset[str]) -> list[str]:
    return [f"Show: {', '.join(aid for aid in AIDS if aid in aids)}"] if aids else []


def _prose(text: str) -> Iterator[str]:
    for index, paragraph in enumerate(text.split("\n\n")):
        if index:
            yield ""
        for line in textwrap.wrap(paragraph, 88, break_long_words=False, break_on_hyphens=False):
            like_a_label = LABELLED.match(line) or near_miss(line) or line[0] in "#\\"
            yield "\\" + line if like_a_label else line
