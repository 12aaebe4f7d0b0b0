"""The class page's table of every lesson and puzzle, with a column for each learner."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tutor.practice.classroom.puzzles import Result, Syllabus, lesson_result, puzzle_result
from tutor.practice.classroom.roll import Learner
from tutor.words import html

#: Each result's sign and colour. The signs differ in shape, for print.
_SIGNS = {
    Result.DONE: ("●", "#cfe9dc"),
    Result.BEGUN: ("○", "#eef1f3"),
    Result.SOLVED: ("✓", "#cfe9dc"),
    Result.SOLVED_LATER: ("↻", "#fdeab8"),
    Result.MISSED: ("✗", "#f8cfc9"),
}
_GOOD = (Result.DONE, Result.SOLVED, Result.SOLVED_LATER)
#: With more learners than this, their names stand on end.
_MOST_UPRIGHT = 8
_STYLE = """<style>
.grid{min-width:0}
.grid th{text-align:left;font-weight:400;padding:.15em 1em .15em 1.2em;background:#fff}
.grid tbody th{position:sticky;left:0;min-width:8em;overflow-wrap:anywhere}
.grid .lesson th{font-weight:600;padding-left:0}
.grid .lesson>*{border-top:1px solid #c9ced3}
.grid thead th{padding:.2em .35em;vertical-align:bottom;text-align:center}
.grid thead div{max-width:8em;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.grid.crowded thead div{writing-mode:vertical-rl;rotate:180deg;max-height:9em;margin:auto}
.grid td{text-align:center;min-width:1.6em;border:1px solid #fff;white-space:nowrap}
.grid td:first-of-type{padding-right:.8em;text-align:right}
.grid td,.key{print-color-adjust:exact}
.key{display:inline-block;width:1.6em;text-align:center;border-radius:3px}
</style>"""


def grid(learners: Sequence[Learner], puzzles: Syllabus) -> str:
    learners = [learner for learner in learners if learner.progress]
    names = "".join(f'<th scope="col"><div>{html.text(each.name)}</div></th>' for each in learners)
    key = " &emsp;".join(
        f'<span style="white-space:nowrap"><span class="key" style="background:{colour}">{sign}'
        f"</span> {result}</span>"
        for result, (sign, colour) in _SIGNS.items()
    )
    table = (
        f'<table class="grid{" crowded" if len(learners) > _MOST_UPRIGHT else ""}"><thead><tr>'
        f'<td></td><th scope="col">Of {len(learners)}</th>{names}</tr></thead>'
        f"<tbody>{''.join(_rows(learners, puzzles))}</tbody></table>"
    )
    return f"{_STYLE}<p>{key}</p>{scrolling(table, 'Lessons and puzzles by learner')}"


def scrolling(table: str, label: str) -> str:
    return (
        f'<div style="overflow-x:auto" tabindex="0" role="group" aria-label="{label}">{table}</div>'
    )


def _rows(learners: Sequence[Learner], puzzles: Syllabus) -> Iterator[str]:
    """A puzzle that nobody has answered has no row."""
    for lesson, shown in puzzles.items():
        results = [(p.title, [puzzle_result(each, p) for each in learners]) for p in shown]
        answered = [_row(title, row, "puzzle") for title, row in results if any(row)]
        if lesson.number:
            yield _row(lesson.label, [lesson_result(e, lesson, shown) for e in learners], "lesson")
        elif answered:
            yield f'<tr class="lesson"><th scope="row">{html.text(lesson.label)}</th></tr>'
        yield from answered


def _row(title: str, results: Sequence[Result], kind: str) -> str:
    good = sum(result in _GOOD for result in results)
    cells = "".join(map(_cell, results))
    return f'<tr class="{kind}"><th scope="row">{html.text(title)}</th><td>{good}</td>{cells}</tr>'


def _cell(result: Result) -> str:
    if not result:
        return "<td></td>"
    sign, colour = _SIGNS[result]
    return f'<td style="background:{colour}" title="{result}" aria-label="{result}">{sign}</td>'
