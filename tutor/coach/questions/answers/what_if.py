"""Answers that play a line out: what it does, what it opens, and what would follow."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.analysis import analyse
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import effect, opens, tell_way
from tutor.coach.questions.answers.pile import shift_by
from tutor.coach.questions.answers.plans import hoped_for
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Step
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import graded
from tutor.rules import Card, View
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.words.grammar import lower
from tutor.words.lines import legs, played, tell

_LONGEST_LINE = 200


def what_if(query: q.WhatIf, here: Situation) -> Answer:
    view = here.view
    if here.analysis.choice is None:
        answer, after = (
            moves.about_move(q.AboutMove(query.steps[0]), here),
            query.steps[0].lines(view),
        )
        helped = (
            _for_goal(view, played(view, after[0]), query.goal[0])[1]
            if after and query.goal
            else ""
        )
        return answer.opening(helped, yes=None)
    line: Line = ()
    for step in query.steps:
        there = played(view, line)
        if not (found := step.lines(there)):
            if not line:
                return replace(moves.about_move(q.AboutMove(step), here), yes=None)
            return _played_out(here, line).opening(_breaks_down(there, step), yes=False)
        if not line and not found[0][1:]:
            found = [(here.ranked(each[0] for each in found)[0].move,)]
        line += min(found, key=lambda each: each[-1] not in here.choice.line)
    answer = _played_out(here, line)
    if query.goal and query.goal[0] not in (move.card for move in line):
        helps, said = _for_goal(view, played(view, line), query.goal[0])
        if (
            not helps
            and graded(here.analysis, line).planned
            and query.goal[0] in (m.card for m in here.line)
        ):
            return answer.opening("Not by itself, but the rest of my plan does.", yes=None)
        return answer.opening(said, yes=helps if query.form is not q.Form.BAD else None)
    return replace(answer, yes=True) if query.steps[1:] and query.form is q.Form.CAN else answer


def _played_out(here: Situation, line: Line) -> Answer:
    """The line with its grade, what it changes on the table, and what would follow."""
    view, way = here.view, graded(here.analysis, line)
    done = effect(view, line) or ("That turns no hidden card." if line[-1].card else "")
    if line[1:]:
        answer = tell_way(here, way, "you can ").adding("" if effect(view, line) else done)
    else:
        answer = moves.judge(here, [*line])
        answer = replace(answer, body=(f"{answer.body[0]} {done}".strip(), *answer.body[1:]))
    then = ""
    if played(view, line).awaits_card:
        then = f"What comes next depends on the card that shows. {opens(view, line)}".strip()
    elif way.planned or (line[1:] and not way.fault):
        then = _continuation(here, line)
    return answer.adding(
        " ".join(
            filter(
                None, (_uncovers(view, line), shift_by(view, line) if view.rules.draw > 1 else "")
            )
        ),
        then,
        yes=None,
        moves=tuple(move for move in line if move.card) or line[:1],
        line=line,
        subject=replace(answer.subject, line=line),
        offers=(moves.THEN, moves.WHY, q.More(q.MoreAspect.SHOW)),
    )


def _continuation(here: Situation, line: Line) -> str:
    after = played(here.view, line)
    if (choice := analyse(after, here.setting.habits).choice) is None:
        return "That wins the game." if after.won else "After that you would be stuck."
    told = list(legs(after, choice.line))
    return f"From there I would {tell(told) if told else 'draw'}."


def _breaks_down(there: View, step: Step) -> str:
    if not step.cards:
        return "The last part fails: there is nothing left to draw."
    return f"You could not then {step.words}. {moves.broken_rule(there, step, step.cards[0])}"


def _uncovers(view: View, line: Line) -> str:
    """The face-up cards that ``line`` brings to the end of a column or the top of the pile."""
    after = played(view, line)
    ends = [c.last for c in after.columns if c.last and facts.cover_of(view, c.last)]
    moved = {card for leg in legs(view, line) for card in _run_of(leg.view, leg.card)}
    said = [f"The {card.name} is uncovered." for card in ends if card not in moved]
    if after.top and after.top != view.top:
        said.append(f"The {after.top.name} is then on top of the pile.")

    return " ".join(said)


def _run_of(view: View, card: Card) -> tuple[Card, ...]:
    run = column.face_up if (column := view.column_of(card)) else (card,)
    return run[run.index(card) :]


def _for_goal(view: View, after: View, card: Card) -> tuple[bool, str]:
    """Whether the card is better off afterwards, and how."""
    name, could = f"the {card.name}", bool(Step((card,)).moves(view))
    if after.is_home(card) or card in after.unknown_cards():
        return after.is_home(card), f"Afterwards {name} {facts.place_of(after, card)}."
    if can := Step((card,)).moves(after):
        still = "still" if could else "then"
        return True, f"You can {still} {lower(describe(after, can[0]))}."
    if facts.cover_of(view, card) and not facts.cover_of(after, card):
        return True, f"It uncovers {name}."
    if card in after.draws_to_reach() and card not in view.draws_to_reach():
        return True, f"Afterwards {name} {facts.place_of(after, card)}."
    if cover := facts.cover_of(after, card):
        return False, f"Afterwards {name} is covered by the {cover.name}, until that moves on."
    if card in facts.pile_of(after):
        where = f"Afterwards {name} {facts.place_of(after, card)}."
        return bool(Step((card,)).lines(after)), f"{where} {facts.needs(after, card)}"
    lost = f"It leaves {name} with no move." if could else f"It does not free {name}."
    return False, f"{lost} {facts.needs(after, card)}"


def what_then(here: Situation) -> Answer:
    """What the tutor would do after the moves just spoken of."""
    view, subject = here.view, here.subject
    if not (line := subject.line if subject.index is None else ()):
        first = what_then(replace(here, subject=Subject(line=here.choice.line)))
        return first.opening(here.advice)
    after = played(view, line)
    subject = replace(subject, line=line, move=line[0], index=None)
    if not after.awaits_card:
        if (then := _continuation(here, line)) in here.thread.said:
            return _further(here, line)
        choice = analyse(after, here.setting.habits).choice
        whole = line + (choice.line if choice else ())
        way = graded(here.analysis, line)
        answer = say(
            then,
            f"But that line has a poor move in it. It is better to {here.plan}."
            if way.fault
            else "",
            moves=line[:1],
            line=whole,
        )
        return replace(answer, subject=replace(subject, line=whole), offers=(moves.THEN,))
    waiting = [
        here.do(each.move)
        for each in here.analysis.candidates
        if each.move.card and each.move not in line and each.move in after.legal_moves()
        if moves.is_useful(each)
    ]
    return say(
        "After that, a card shows that you have not seen, and the next move depends on it.",
        f"Whatever it is, you can still {waiting[0]}, which is a sound move now."
        if waiting
        else "",
        f"{opens(view, line)} {hoped_for(after)[0]}".strip(),
        "If the new card cannot move, and nothing else turns a hidden card, draw.",
        moves=line[:1],
        subject=subject,
        offers=(q.Plan(q.PlanAspect.HOPE),),
    )


def _further(here: Situation, line: Line) -> Answer:
    """The tutor's next plan has been told already, so go on from its end."""
    choice = analyse(played(here.view, line), here.setting.habits).choice
    if choice is None or len(line) > _LONGEST_LINE:
        return say("That is as far as I can plan.", subject=here.subject)
    return what_then(replace(here, subject=replace(here.subject, line=line + choice.line)))
