"""Answers about what to play now: the move, the list, another, the worst, or just a clue."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.analysis import Candidate
from tutor.coach.hints import hint
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import POOR, effects
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.subject import Subject
from tutor.rules.cards import join_words
from tutor.words.grammar import count, sentence

_MOST_LISTED = 6


def choose(query: q.Choose, here: Situation) -> Answer:
    if query.aspect is not q.ChoiceAspect.ROW:
        return _ANSWERS[query.aspect](here)
    rows = here.analysis.candidates
    if query.row > len(rows):
        return _listed(here).opening(f"There is no option {query.row}.")
    return moves.judge(here, [rows[query.row - 1 if query.row > 0 else -1].move])


def what_now(here: Situation) -> Answer:
    advice = hint(here.view, here.setting.habits)
    assert advice is not None
    return say(
        str(advice),
        offers=(moves.WHY, moves.THEN, moves.WHAT_ELSE),
        moves=(advice.move,),
        cards=advice.cards,
        line=advice.line,
        subject=replace(moves.subject_of(here.choice), line=advice.line),
    )


def _listed(here: Situation) -> Answer:
    every = here.analysis.candidates
    rows = [each for each in every if not each.pointless or each.chosen][:_MOST_LISTED]
    if any(each.move.card for each in every):
        legal = count(len(here.view.legal_moves()), "move")
        lead = f"You have {legal} to choose from. I would {here.plan}."
    else:
        lead = f"No card can move now, so {here.plan}."
    idle = [here.do(each.move) for each in every if each.pointless and each not in rows]
    return replace(
        what_now(here),
        body=(
            lead,
            *(f"{n}. {_row(here, each)}" for n, each in enumerate(rows, 1) if every[1:]),
            *([f"It gains nothing to {join_words(idle[:3], 'or')}."] if idle else []),
        ),
        moves=tuple(dict.fromkeys((here.choice.move, *(each.move for each in rows)))),
    )


def _row(here: Situation, candidate: Candidate) -> str:
    if candidate.chosen:
        grade = "my choice"
    elif candidate.grade.sound:
        grade = "sound" if moves.is_useful(candidate) else "no clear harm, but not needed yet"
    else:
        grade = POOR[candidate.grade]
    done = effects(here.view, (candidate.move,))
    does = f" It {join_words(done)}." if done else ""
    same = [f" It comes to the same to {here.do(move)}." for move in candidate.same[:1]]
    return f"{sentence(f'{here.do(candidate.move)}: {grade}')}{does}{''.join(same)}"


def _another(here: Situation) -> Answer:
    """The best move that has not been spoken of yet."""
    if (
        isinstance(here.thread.query, q.AboutCard | q.MakeSpace)
        and here.last
        and len(here.subject.line) != 1
    ):
        if here.subject.line:
            lead = "That is the shortest way that I find with the cards seen."
        else:
            lead = "I find no way at all with the cards seen, so a new card has to show first."
        if lead not in here.thread.said:
            last = here.last
            return say(lead, *last.because[:1], advice=here.advice, subject=here.subject)
    told = {*here.thread.moves} or {here.choice.move}
    fresh = [c.move for c in here.analysis.candidates if told.isdisjoint((c.move, *c.same))]
    if not (fresh := [each.move for each in here.ranked(fresh) if not each.pointless]):
        return say("There is no other move worth making.", advice=here.advice, subject=here.subject)
    answer = moves.judge(here, fresh[:1])
    if here.subject.move == here.choice.move and here.subject.index is None:
        lead = "I know of no better move than that. This is the next best."
        answer = replace(
            answer, body=(lead, answer.body[0], here.comparison(here.choice.move, fresh[0]))
        )
    return replace(answer, yes=None, subject=replace(answer.subject, rival=here.subject.move))


def _worst(here: Situation) -> Answer:
    poor = [each for each in here.analysis.candidates if not each.grade.sound]
    if poor:
        worst = max(poor, key=lambda each: each.cost.value)
        return replace(moves.judge(here, [worst.move]), yes=None)
    lead = "No move here is a clear mistake."
    idle = [c for c in here.analysis.candidates if not (c.chosen or moves.is_useful(c))]
    if not (idle := [each for each in idle if each.move.card]):
        return say(lead, advice=here.advice)
    return moves.judge(here, [idle[-1].move]).opening(lead, yes=None)


def _clue(here: Situation) -> Answer:
    """The hint's next step: the idea, then the card, then the move."""
    advice = hint(here.view, here.setting.habits)
    assert advice is not None
    clue = next((each for each in advice.steps if each.text not in here.thread.said), None)
    if clue is None or clue.move:
        return what_now(here)
    offers = q.Choose(q.ChoiceAspect.CLUE), q.Choose()
    return say(clue.text, cards=clue.cards, offers=offers, subject=Subject(clue.cards))


_ANSWERS = {
    q.ChoiceAspect.NOW: what_now,
    q.ChoiceAspect.LIST: _listed,
    q.ChoiceAspect.OTHER: _another,
    q.ChoiceAspect.WORST: _worst,
    q.ChoiceAspect.CLUE: _clue,
}
