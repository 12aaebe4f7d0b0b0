"""The class as one web page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date
from statistics import fmean

from tutor import picture
from tutor.practice.classroom.mistakes import Common, commonest
from tutor.practice.classroom.names import folded, name_in_path
from tutor.practice.classroom.roll import FINISHED, Learner, Roll
from tutor.practice.course import course
from tutor.practice.drills.checkup import POSITIONS
from tutor.practice.drills.setting import explanation
from tutor.words import html
from tutor.words.grammar import count, day

_TITLE = "Klondike Tutor: the class"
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
_OLD = "A report from Klondike Tutor 0.1 holds only counts, so it is listed without skill."


def class_page(roll: Roll) -> str:
    learners = roll.learners
    old = any(learner.progress is None for learner in learners)
    names = Counter(folded(learner.name) for learner in learners)
    rows = (_row(each, has_namesake=names[folded(each.name)] > 1) for each in learners)
    parts = [
        html.lines([f"{tally(roll)} · {day(date.today())}"]),
        html.side_by_side(*(html.figure(*each) for each in _figures(learners)), least=12),
        html.heading("Who is where"),
        '<div style="overflow-x:auto" tabindex="0" role="group" aria-label="The learners">'
        f"{html.table(_HEADINGS, rows)}</div>",
        html.lines([_NOTES, *([_OLD] if old else [])]),
        html.heading("The commonest mistakes"),
        "".join(map(_mistake, commonest(learners))) or html.lines(["No review has found any."]),
    ]
    if roll.skipped:
        parts += [html.heading("Files left out"), html.pairs(roll.skipped)]
    if roll.joined:
        parts += [html.heading("Handed in more than once"), html.pairs(roll.joined)]
    return html.document(_TITLE, *parts, width=86)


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
    scores = [(sum(a.sound), sum(b.sound)) for a, b in (e.checkups for e in learners) if a and b]
    lessons = fmean(learner.counts.lessons for learner in learners)
    figures = [("Lessons done, on average", f"{lessons:.1f} of {len(course().lessons)}")]
    places = Counter(each.place for each in learners if each.place not in ("", FINISHED))
    for place, many in places.most_common(1):
        figures.append((f"The largest group, at lesson {place}", count(many, "learner")))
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
    scores = " → ".join(str(sum(sitting.sound)) for sitting in learner.checkups if sitting)
    return [
        f'<b style="overflow-wrap:break-word">{html.text(learner.name)}</b>{small}',
        html.text(learner.place or _NONE),
        str(counts.lessons),
        html.unbroken(f"{counts.won} of {counts.played}"),
        *(html.unbroken(str(skill or _NONE)) for skill in learner.skills),
        html.unbroken(scores or _NONE),
        html.text(learner.weakest or _NONE),
    ]


def _mistake(common: Common) -> str:
    made = f"Made by {count(common.learners, 'learner')}, {count(common.times, 'time')} in all."
    if (case := common.case) is None:
        return html.card(common.name, html.lines([made]))
    view = case.position.view
    pile = [card for card in view.turned + view.draw_pile if card]
    words = [made, "Ask the class what is wrong with the move that the arrow shows."]
    if pile:
        words.append(f"Seen in the pile, in order: {' '.join(card.name for card in pile)}.")
    if view.rules.draw == 3:
        words.append("This game is draw 3.")
    answer = html.lines(explanation(case).split("\n\n")[::-1])
    told = f"{html.lines(words)}<details><summary>The answer</summary>{answer}</details>"
    table = picture.html(view, arrows=[case.tempting])
    beside = html.side_by_side(table, html.words(common.name) + told)
    return f'<div style="margin:1em 0;break-inside:avoid">{beside}</div>'
