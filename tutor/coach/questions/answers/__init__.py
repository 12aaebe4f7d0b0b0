"""From a Query to an Answer. Nothing here sees a word of the question, or grades a move itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import (
    cards,
    choices,
    comparisons,
    follow_ups,
    general,
    moves,
    outlook,
    past,
    pile,
    plans,
    spaces,
    what_if,
)
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.answers.suggestions import suggestions
from tutor.words.game_over import game_over_reason


def _unclear(query: q.Unclear, here: Situation) -> Answer:
    if query.rivals:
        said = f"Do you mean {'one of these' if query.rivals[1:] else 'this'}?"
        return say(said, subject=here.subject)
    said = "I did not understand that. I know only about Klondike. You could ask:"
    return say(said, offers=(*suggestions(here.game), q.Fact("questions")), subject=here.subject)


ANSWERS: dict[type[q.Query], Callable[[Any, Situation], Answer]] = {
    q.AboutMove: moves.about_move,
    q.SkipMove: moves.skip_move,
    q.Compare: comparisons.compare,
    q.WhatIf: what_if.what_if,
    q.Choose: choices.choose,
    q.AboutCard: cards.about_card,
    q.AboutTable: plans.about_table,
    q.HomePiles: plans.home_piles,
    q.MakeSpace: spaces.make_space,
    q.FillSpace: spaces.fill_space,
    q.Plan: plans.plan,
    q.AboutPile: pile.about_pile,
    q.CardChance: pile.card_chance,
    q.Outlook: outlook.outlook,
    q.Worry: outlook.worry,
    q.PastMove: past.past_move,
    q.LookBack: past.look_back,
    q.Fact: general.tell_fact,
    q.Define: general.define,
    q.More: follow_ups.more,
    q.Unclear: _unclear,
}
#: These can be answered while a real card waits to be named, and these once the game is over.
_AT_ANY_TIME = (q.Fact, q.Define, q.Unclear)
_AFTER_THE_END = (
    *_AT_ANY_TIME,
    q.AboutTable,
    q.AboutPile,
    q.CardChance,
    q.Outlook,
    q.PastMove,
    q.LookBack,
    q.More,
)
_WHEN_STUCK = (
    *_AFTER_THE_END,
    q.AboutMove,
    q.WhatIf,
    q.AboutCard,
    q.HomePiles,
    q.MakeSpace,
    q.FillSpace,
    q.Worry,
)
#: Asked twice, these get the same answer. Any other goes a step deeper instead.
_REPEATABLE = (*_AT_ANY_TIME, q.Choose, q.More, q.LookBack)
_OF_CARDS = (q.AboutMove, q.WhatIf, q.Compare, q.AboutCard)


def answer_to(query: q.Query, here: Situation) -> Answer:
    if (awaited := here.game.awaited) and not isinstance(query, _AT_ANY_TIME):
        return say(f"{awaited.request} first, then ask again.")
    if game_over_reason(here.view) and not isinstance(
        query, _AFTER_THE_END if here.game.won else _WHEN_STUCK
    ):
        return outlook.game_over(here)
    answer = ANSWERS[type(query)](query, here)
    if here.is_repeat(query, answer) and not isinstance(query, _REPEATABLE):
        answer = _gist_and_next_reason(query, answer, here)
    elif (
        here.last
        and isinstance(query, _OF_CARDS)
        and not (isinstance(query, q.AboutCard) and answer.line[1:])
    ):
        # Past the verdict, what the last answer has just said is not said again.
        fresh = [text for text in answer.body[1:] if text not in here.last.body]
        if fresh != [*answer.body[1:]]:
            body = (answer.body[0], *fresh)
            answer = replace(answer, body=body, advice=answer.advice or here.advice)
    unseen = here.view.unknown_cards()
    offers = [each for each in dict.fromkeys(query.rivals + answer.offers) if each != query]
    return replace(
        _with_yes_or_no(answer, query.form),
        cards=tuple(card for card in dict.fromkeys(answer.cards) if card not in unseen),
        offers=tuple(offers or answer.offers),
    )


def _gist_and_next_reason(query: q.Query, answer: Answer, here: Situation) -> Answer:
    """In place of the same answer again: a line step by step, or else the next reason."""
    gist, cards_moved = answer.simply or answer.body[0], sum(bool(m.card) for m in answer.line)
    if isinstance(query, q.AboutCard | q.MakeSpace | q.FillSpace) and 0 < cards_moved <= 4:
        steps = follow_ups.step_by_step(here, answer.line)
        if not here.thread.said.issuperset(steps.body):
            return replace(answer, body=(gist, *steps.body), advice=steps.advice or answer.advice)
    if not isinstance(query, q.AboutMove | q.Compare | q.WhatIf | q.PastMove):
        fresh = [text for text in answer.because if text not in here.thread.said]
        return replace(answer, body=(gist, *(fresh or answer.body[1:])[:2]))
    thread = replace(here.thread, said=here.thread.said.union(answer.body))
    told = replace(here, last=replace(answer, thread=thread), subject=answer.subject)
    reason = follow_ups.deeper(told)
    return replace(answer, body=(gist, *reason.body), lesson=reason.lesson)


def _with_yes_or_no(answer: Answer, form: q.Form) -> Answer:
    if answer.yes is None or form is q.Form.OPEN:
        return answer
    word = "Yes." if answer.yes == (form is not q.Form.BAD) else "No."
    word = "Not yet." if answer.later and word == "No." else word
    return replace(answer, body=(f"{word} {answer.body[0]}", *answer.body[1:]))
