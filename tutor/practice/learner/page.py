"""Progress as a piece of a web page."""

from __future__ import annotations

from tutor.practice.course import course
from tutor.practice.learner import sentences
from tutor.practice.learner.chart import mistakes_over_time, skill_over_time
from tutor.practice.learner.facts import Facts
from tutor.practice.learner.skill import shares
from tutor.practice.topics import TOPICS
from tutor.words import html
from tutor.words.grammar import count

_HOW = (
    "This goes by what your decisions gave up, so the luck of the deal hardly counts. "
    "Moves made with help or after an undo are left out."
)


def body(facts: Facts, notice: str | None = None) -> str:
    lessons = [(each.label, facts.state_of(each)) for each in course().lessons]
    half = (len(lessons) + 1) // 2
    parts = [
        f'<p role="alert">{html.text(notice)}</p>' if notice else "",
        html.side_by_side(*(html.figure(*each) for each in sentences.figures(facts)), least=7),
        html.heading("What next"),
        html.lines([sentences.practise_next(facts)]),
        html.heading("Your skill"),
        html.lines(sentences.standing(facts)),
        skill_over_time(facts.measures).html() + html.lines([_HOW]) if facts.skill else "",
        html.heading("Mistakes by habit"),
        _by_habit(facts),
        html.heading("Lessons"),
        html.side_by_side(html.pairs(lessons[:half]), html.pairs(lessons[half:])),
    ]
    return f'<div style="max-width:48em;line-height:1.4">{"".join(parts)}</div>'


def _by_habit(facts: Facts) -> str:
    finding, mistakes = sentences.finding(facts), facts.mistakes
    lost = shares(facts.measures) if facts.skill else {}
    if not any(mistakes.values()):
        return html.lines([finding])

    def share(habit: str) -> str:
        return f" · {lost[habit]:.0%} of what your games gave up" if habit in lost else ""

    rows = [(title, count(mistakes[title], "mistake") + share(h)) for h, title in TOPICS.items()]
    return html.pairs(rows) + mistakes_over_time(facts.rounds, finding).html()
