"""Write an annotated deal as text that a teacher can edit."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterable, Iterator

from tutor.practice.annotated.reading import FORMAT, LABELLED, VERSION
from tutor.practice.annotated.script import AIDS, Script, Step
from tutor.rules import Game, Move


def write_script(script: Script) -> str:
    """Text that ``read_script`` turns back into ``script``."""
    lines = [f"{FORMAT} {VERSION}", f"Title: {' '.join(script.title.split())}"]
    lines.append(f"Rules: {script.start.rules}")
    if script.number is None:
        lines += ["Layout:", textwrap.indent(Game(script.start).to_text().strip(), "    ")]
    else:
        lines.append(f"Deal: {script.number}")
    lines += _show(script.aids)
    if script.intro:
        lines += ["", *_prose(script.intro)]
    for step in script.steps:
        lines += ["", *_step(step)]
    return "\n".join(lines) + "\n"


def _step(step: Step) -> Iterator[str]:
    if step.question:
        yield "Your move:"
        yield from _prose(step.question)
        if step.also:
            yield f"Also: {_moves(step.also)}"
    yield f"Play: {_moves(step.moves)}" if step.moves else "Note:"
    yield from _show(step.aids)
    yield from _prose(step.note)


def _moves(moves: Iterable[Move]) -> str:
    counted = ((move, len(list(same))) for move, same in itertools.groupby(moves))
    return ", ".join(f"{move} x{count}" if count > 1 else str(move) for move, count in counted)


def _show(aids: frozenset[str]) -> list[str]:
    return [f"Show: {', '.join(aid for aid in AIDS if aid in aids)}"] if aids else []


def _prose(text: str) -> Iterator[str]:
    for index, paragraph in enumerate(text.split("\n\n")):
        if index:
            yield ""
        for line in textwrap.wrap(paragraph, 88, break_long_words=False, break_on_hyphens=False):
            yield "\\" + line if LABELLED.match(line) or line[0] in "#\\" else line
