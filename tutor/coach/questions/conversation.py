"""One turn of a conversation: read each part of the question, answer it, and keep the thread."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.questions import reading
from tutor.coach.questions.answer import Answer, Thread
from tutor.coach.questions.answers import answer_to
from tutor.coach.questions.answers.card_facts import cover_of
from tutor.coach.questions.answers.situation import Setting, Situation
from tutor.coach.questions.queries import AboutCard, Compare, More, Query, Unclear
from tutor.coach.questions.subject import Subject
from tutor.rules import Game
from tutor.words.lines import cards_of, legs


def reply(game: Game, question: str | Query, setting: Setting) -> Answer:
    """The answer to a typed question, or to the query of a button or of a card pointed at."""
    game, after = game.copy(), setting.after
    offered = {offer.words: offer for offer in after.offers} if after else {}
    if isinstance(question, Query) or question in offered:
        query = question if isinstance(question, Query) else offered[question]
        return _threaded(query, _situation(game, setting))
    answer = None
    for part in reading.parts(question):
        here = _situation(game, replace(setting, after=answer or after))
        refused = None if here.last or setting.screen else setting.refused
        held = setting.screen.move if setting.screen and setting.screen.questioned else None
        context = reading.Context(game, here.thread.query, here.subject, refused, held)
        query = reading.read(part, context)
        if answer is None or answer.topic == Unclear.TOPIC:
            answer = _threaded(query, here)
        elif not (isinstance(query, Unclear) or _is_answered(query, answer)):
            answer = _joined(answer, _threaded(query, here))
    assert answer is not None
    return answer


def _is_answered(query: Query, answer: Answer) -> bool:
    return reading.answer_shared_by(query) in map(reading.answer_shared_by, answer.queries)


def _situation(game: Game, setting: Setting) -> Situation:
    """The subject is the last answer's, unless the table has changed since."""
    if (after := setting.after) and after.thread.view == game.view:
        surroundings = zip(
            (setting.screen, setting.refused), after.thread.surroundings, strict=True
        )
        if all(now in (None, then) for now, then in surroundings):
            return Situation(game, setting, after, after.subject)
    return Situation(game, setting, None, setting.screen or _last_played(game))


def _last_played(game: Game) -> Subject:
    if not game.history:
        return Subject()
    move = game.history[-1]
    card = move.card or game.view.top
    return Subject((card,) if card else (), move, len(game.history) - 1)


def _threaded(query: Query, here: Situation) -> Answer:
    answer, before = answer_to(query, here), here.thread
    thread = Thread(
        here.view,
        (here.setting.screen, here.setting.refused),
        before.query if isinstance(query, More | Unclear) else query,
        before.said.union(answer.body),
        tuple(dict.fromkeys(answer.moves[:1] + before.moves)),
    )
    return replace(answer, queries=(query,), thread=thread, subject=_subject(query, answer, here))


def _subject(query: Query, answer: Answer, here: Situation) -> Subject:
    """The learner's cards stay "it", whichever others the answer has gone on to."""
    subject, before = answer.subject, here.subject if here.last else Subject()
    lines = (answer.line, here.line) if answer.advice else (answer.line,)
    told = [card for line in lines if not answer.spoils for card in cards_of(legs(here.view, line))]
    covers = filter(None, (cover_of(here.view, card) for card in subject.cards + subject.needed))
    subject = replace(subject, mentioned=(*answer.cards, *subject.needed, *covers, *told))
    if not (asked := query.about):
        return subject
    cards = tuple(card for card in subject.cards if card in asked)
    cards = cards or (asked[:1] if isinstance(query, Compare) else asked)
    rest = [card for card in asked if card not in cards]
    others = [card for card in rest if card in answer.cards or not isinstance(query, AboutCard)]
    if cards[0] in before.cards + before.others:
        others += [card for card in before.cards + before.others if card not in cards]
    earlier = before.earlier if cards[0] in before.cards else before.cards
    return replace(subject, cards=cards, others=tuple(dict.fromkeys(others)), earlier=earlier)


def _joined(first: Answer, second: Answer) -> Answer:
    """Two answers as one, with nothing said twice. What follows goes on from the second."""
    return replace(
        second,
        body=tuple(dict.fromkeys(first.body + second.body)),
        advice=second.advice or ("" if second.moves else first.advice),
        solver=first.solver or second.solver,
        lesson=first.lesson or second.lesson,
        review=first.review or second.review,
        moves=tuple(dict.fromkeys(first.moves + second.moves)),
        cards=tuple(dict.fromkeys(first.cards + second.cards)),
        queries=first.queries + second.queries,
    )
