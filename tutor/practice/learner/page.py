"""Progress as a piece of a web page."""

from __future__ import annotations

from tutor.picture import charts
from tutor.practice.course import course
from tutor.practice.learner import sentences
from tutor.practice.learner.chart import mistakes_over_time, skill_over_time
from tutor.practice.learner.costs import HabitCost
from tutor.practice.learner.facts import Facts
from tutor.words import html
from tutor.words.grammar import count

_HOW = (
    "This goes by what your decisions gave up, so the luck of the deal hardly counts. "
    "Moves made with help or after an undo are left out."
)
_GAP = (
    "Each figure is that habit's part of the gap between you and the tutor, in games out of 100. "
    "Once there are games enough, your latest are set beside your first."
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
        _skill_charts(facts),
        _habit_costs(facts),
        html.heading("Mistakes by habit"),
        _by_habit(facts),
        html.heading("Lessons"),
        html.side_by_side(html.pairs(lessons[:half]), html.pairs(lessons[half:])),
    ]
    return f'<div style="max-width:48em;line-height:1.4">{"".join(parts)}</div>'


def _skill_charts(facts: Facts) -> str:
    measured = (draw for draw, skill in facts.skills.items() if skill)
    drawn = [skill_over_time(facts.measures[draw], draw).html() for draw in measured]
    return html.side_by_side(*drawn) + html.lines([_HOW]) if drawn else ""


def _habit_costs(facts: Facts) -> str:
    draws = [_costs_in(costs, draw) for draw, costs in facts.costs.items() if costs]
    if not draws:
        return ""
    return html.heading("What the habits cost you") + html.side_by_side(*draws) + html.lines([_GAP])


def _costs_in(costs: list[HabitCost], draw: int) -> str:
    largest = max(costs[0].cost, 0.01)
    bars = "".join(_bar(each, each.cost / largest) for each in costs)
    return f'{html.lines([sentences.costliest(costs, draw)])}<div role="list">{bars}</div>'


def _bar(each: HabitCost, share: float) -> str:
    figure = f"{100 * each.cost:.0f}" if not 0 < each.cost < 0.005 else "under 1"
    row = '<div style="display:flex;align-items:center;justify-content:space-between;gap:.8em">'
    fill = f"linear-gradient(90deg,{charts.RED} {share:.0%},#8883 {share:.0%})"
    change = html.text(sentences.cost_change(each))
    return (
        f'<div role="listitem" style="margin:.6em 0">{row}'
        f"{html.text(sentences.habit_name(each.habit))} {html.words(figure)}</div>{row}"
        f'<span style="flex:1;height:6px;border-radius:3px;background:{fill}"></span> '
        f'<span style="width:12.5em;font-size:.85em;text-align:right">{change}</span></div></div>'
    )


def _by_habit(facts: Facts) -> str:
    finding = sentences.finding(facts)
    rows = [(title, count(made, "mistake")) for title, made in facts.mistakes.items() if made]
    if not rows:
        return html.lines([finding])
    return html.side_by_side(html.pairs(rows), mistakes_over_time(facts.rounds, finding).html())
