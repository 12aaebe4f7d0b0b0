"""The class as one web page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date
from statistics import fmean, multimode

from tutor.practice.classroom.deals import shared_deals
from tutor.practice.classroom.grid import grid, scrolling
from tutor.practice.classroom.mistakes import commonest
from tutor.practice.classroom.names import folded, name_in_path
from tutor.practice.classroom.positions import gallery, mistake, shared_deal, wrong_answer
from tutor.practice.classroom.puzzles import commonest_wrong, syllabus
from tutor.practice.classroom.roll import FINISHED, Learner, Roll
from tutor.practice.course import course
from tutor.practice.drills.checkup import POSITIONS
from tutor.words import html
from tutor.words.grammar import count, day

_H2 = "font-size:1.25em;margin:1.6em 0 .4em"
_NONE = "–"
_HEADINGS = (
    *("Learner", "Next lesson", "Lessons done", "Deals won", "Skill before", "Skill after"),
    *(f"Check-ups, of {POSITIONS}", "Should practise"),
)
_NOTES = (
    "Skill is the share of draw-1 deals that a learner's unaided decisions would win, with a 95% "
    "interval. Before is from the first of their reviewed games, and after from as many of the "
    "latest, up to 20 each. With few games the interval is wide: trust the class's mean more "
    "than one learner's change. A report is the learner's own record, and is not tamper-proof."
)
_DEALS = (
    "These are first tries, less any moves that were undone. A move is graded by the cards that "
    "its player had seen, so a sound way can lose and a poor one can win."
)
_OLD = "A report from Klondike Tutor 0.1 holds only counts, so it is listed without skill."


def class_page(roll: Roll) -> str:
    learners, puzzles = roll.learners, syllabus()
    wrong = gallery(map(wrong_answer, commonest_wrong(learners, puzzles)))
    mistakes = gallery(map(mistake, commonest(learners)))
    deals = "".join(map(shared_deal, shared_deals(learners)))
    sections = {
        "Who is where": _learners(learners),
        "Lessons and puzzles": grid(learners, puzzles),
        "The commonest wrong answers": wrong or html.lines(["No report holds any."]),
        "Deals played by several": deals and html.lines([_DEALS]) + deals,
        "The commonest mistakes": mistakes or html.lines(["No review has found any."]),
        "Files left out": roll.skipped and html.pairs(roll.skipped),
        "Handed in more than once": roll.joined and html.pairs(roll.joined),
    }
    shown = list(enumerate((pair for pair in sections.items() if pair[1]), 1))
    return html.document(
        f"{course().title}: the class",
        html.lines([f"{tally(roll)} · {day(date.today())}"]),
        html.side_by_side(*(html.figure(*each) for each in _figures(learners)), least=12),
        '<nav style="margin-top:.8em">',
        " · ".join(f'<a href="#part-{at}">{title}</a>' for at, (title, _) in shown),
        "</nav>",
        *(f'<h2 id="part-{at}" style="{_H2}">{title}</h2>{body}' for at, (title, body) in shown),
        width=86,
    )


def _learners(learners: Sequence[Learner]) -> str:
    old = any(learner.progress is None for learner in learners)
    names = Counter(folded(learner.name) for learner in learners)
    rows = (_row(each, has_namesake=names[folded(each.name)] > 1) for each in learners)
    table = scrolling(html.table(_HEADINGS, rows), "The learners")
    return table + html.lines([_NOTES, *([_OLD] if old else [])])


def tally(roll: Roll) -> str:
    """How many learners there are, and what became of the other files."""
    parts = [count(len(roll.learners), "learner")]
    if roll.joined:
        parts.append(f"{count(len(roll.joined), 'further report')} of theirs")
    if roll.skipped:
        parts.append(f"{count(len(roll.skipped), 'file')} left out")
    return ", ".join(parts)


def _figures(learners: Sequence[Learner]) -> list[tuple[str, str]]:
    skills = [(a.value, b.value) for a, b in (each.skills for each in learners) if a and b]
    scores = [(a.score, b.score) for a, b in (e.checkups for e in learners) if a and b]
    lessons = fmean(learner.counts.lessons for learner in learners)
    figures = [("Lessons done, on average", f"{lessons:.1f} of {len(course().lessons)}")]
    places = [each.place for each in learners if each.place not in ("", FINISHED)]
    if len(commonest := multimode(places)) == 1:
        many = count(places.count(commonest[0]), "learner")
        figures.append((f"The largest group, at lesson {commonest[0]}", many))
    for label, pairs, form in (("skill", skills, ".0%"), ("check-up", scores, ".1f")):
        if pairs:
            before, after = map(fmean, zip(*pairs, strict=True))
            both = f"{before:{form}} → {after:{form}}"
            figures.append((f"Mean {label} of the {len(pairs)} with a before and after", both))
    return figures


def _row(learner: Learner, has_namesake: bool) -> list[str]:
    notes = [f"also as {name}" for name in learner.other_names]
    if has_namesake:
        notes.append(name_in_path(learner.file))
    small = "".join(
        f'<div style="font-size:.85em;overflow-wrap:anywhere">{html.text(note)}</div>'
        for note in notes
    )
    counts = learner.counts
    scores = " → ".join(f"{sitting.score:g}" for sitting in learner.checkups if sitting)
    return [
        f'<b style="overflow-wrap:break-word">{html.text(learner.name)}</b>{small}',
        html.text(learner.place or _NONE),
        str(counts.lessons),
        html.unbroken(f"{counts.won} of {counts.played}"),
        *(html.unbroken(str(skill or _NONE)) for skill in learner.skills),
        html.unbroken(scores or _NONE),
        html.text(learner.weakest or _NONE),
    ]
