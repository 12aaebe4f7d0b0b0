"""From a question's text to the part of the tutor that can answer it, with no guessing."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.habits.planner import in_pile
from tutor.coach.questions.about_chances import fair_chance
from tutor.coach.questions.about_klondike import tell_fact
from tutor.coach.questions.about_lines import supposing
from tutor.coach.questions.answer import Answer, Unanswerable, Unclear, say
from tutor.coach.questions.context import in_context, needed_named, with_the_one
from tutor.coach.questions.features import clauses
from tutor.coach.questions.follow_ups import all_about, next_layer
from tutor.coach.questions.intents import UNCLEAR, likelihoods, read
from tutor.coach.questions.mentions import CARD, COLUMN, Token
from tutor.coach.questions.move_phrases import Wish, cards_meant
from tutor.coach.questions.question import Question, Setting
from tutor.coach.questions.replies import KIN, replies, topic_of
from tutor.coach.questions.suggest import suggestions
from tutor.coach.questions.whereabouts import where_are
from tutor.coach.questions.words import COMMA, STOP, UNKNOWN, families
from tutor.rules import Card, Game
from tutor.rules.cards import QUEEN, name_cards

#: A reading is taken when it and its kin are this likely. Rivals are offered from the second share.
_SURE, _RIVAL = 0.5, 0.08
_CLEARLY, _LIKELY, _CARDLESS = 0.8, 0.6, 0.25
#: These tell one thing of a card, so they are no answer at all if another was meant.
_NARROW = ("where", "where.find", "where.under", "where.onto", "plan.home")
_RULES_OF_CARDS = {"rule.building", "rule.colours", "rule.ranks", "rule.runs"}
_RULES_OF_CARDS |= {"rule.word", "rule.notation"}
_DIGS_DEEPER = ("why", "when", "explain")
_ANY_TIME = ("rule", "progress", "unclear")


def reply(game: Game, text: str, setting: Setting) -> Answer:
    """The answer to ``text``, ready to be carried on from."""
    question = with_the_one(Question(game.copy(), read(text), setting))
    intent = UNCLEAR
    try:
        intent, question, answer = _with_a_second(question)
    except Unanswerable as reason:
        answer = reason.answer
    thread, view = answer._thread, question.view
    told = (*(question.thread.told if question.after else ()), *answer.moves[:1])
    unseen = view.unknown_cards()
    named = tuple(card for t in question.mentions()[:1] if t.card for card in t.card.cards)
    kept = (named or question.thread.about * bool(question.after)) * (answer.topic == UNCLEAR)
    same_subject = question.after and intent in ("move.hint", "follow.not", "move.simply", UNCLEAR)
    return replace(
        answer,
        topic=answer.topic or topic_of(intent),
        cards=tuple(card for card in answer.cards if card not in unseen),
        follow_ups=tuple(dict.fromkeys(answer.follow_ups)),
    )._noting(
        intent=thread.intent or intent,
        tokens=thread.tokens or tuple(question.tokens),
        view=view,
        about=thread.about or answer.cards or kept,
        needed=thread.needed or (question.thread.needed if same_subject else ()),
        told=told,
        surroundings=(setting.screen, setting.refused),
    )


def _answer(question: Question) -> tuple[str, Question, Answer]:
    if all(token.sense in (STOP, COMMA, UNKNOWN) for token in question.tokens):
        raise _not_understood(question)
    if needed := needed_named(question):
        asked = question.with_tokens(needed)
        answer = replace(_answered("where.find", asked), reading="Which card do I need?")
        return "where.find", asked, answer.opening(f"You need {name_cards(_cards(asked), 'or')}.")
    shares = _shares(question)
    likely = [intent for intent in list(shares)[:4] if shares[intent] > _RIVAL]
    if not likely or likely[0] == UNCLEAR:
        raise _not_understood(question)
    likely = [intent for intent in likely if intent != UNCLEAR]
    kin = max((sum(shares[i] for i in group) for group in KIN if likely[0] in group), default=0)
    narrow = likely[0] in _NARROW and len(question.mentions()) == 1 and shares[likely[0]] < _LIKELY
    # A follow-up has few words to go by, so it takes more to be sure of one.
    leans = question.after and not question.mentions(CARD, COLUMN) and likely[1:]
    if narrow or max(kin, shares[likely[0]]) < (_LIKELY if leans else _SURE):
        return _in_doubt(question, likely)
    # The likeliest reading is passed over if its answer leaves out every card that was asked about.
    for intent in likely[:3]:
        meant, asked = in_context(intent, question)
        answer = _answered(meant, asked)
        after = question.after
        if after and answer.paragraphs == after.paragraphs and asked.says(*_DIGS_DEEPER):
            return meant, asked, next_layer(question, after)
        named, missed = _named(asked), _left_out(asked, answer)
        general = topic_of(intent) == "rule" and shares[intent] > _SURE - _RIVAL
        if len(missed) < len(named) or not named or general or answer.topic == UNCLEAR:
            names = [token.card.cards for token in missed if token.card]
            cards = [card for name in names if not (general and name[2:]) for card in name]
            answer = answer.adding(where_are(asked.view, cards) * (answer.topic != UNCLEAR))
            doubts = [_offer(question, i) for i in likely if shares[i] > 3 * _RIVAL and i != intent]
            offers = (*answer.follow_ups, *filter(None, doubts))
            return meant, asked, replace(answer, follow_ups=offers)
    raise _offering(question, [*likely, "move", "plan.free"])


def _in_doubt(question: Question, likely: list[str]) -> tuple[str, Question, Answer]:
    """The readings to choose from, under what is known of the card if just one is named."""
    offering = _offering(question, likely)
    if len(question.mentions()) != 1 or question.mentions()[0].plural or question.game.awaited:
        raise offering
    answer = all_about(question)
    if answer.topic == UNCLEAR or cards_meant(question.view, Wish(question.mentions()[0]))[2:]:
        raise offering
    return "where", question, replace(answer, follow_ups=offering.answer.follow_ups)


def _shares(question: Question) -> dict[str, float]:
    """How likely each intent is. One that has no use for a card that is named counts for less."""
    shares = likelihoods(question.tokens)
    if _named(question):
        for intent in shares:
            cardless = topic_of(intent) in ("rule", "progress") and intent not in _RULES_OF_CARDS
            shares[intent] *= _CARDLESS if cardless else 1
    if (after := question.after) and _leans_on(question):
        for intent in shares:
            astray = topic_of(intent) in ("rule", "progress") and topic_of(intent) != after.topic
            shares[intent] *= _CARDLESS if astray and intent != "rule.word" else 1
    if after and after.topic == "plan" and question.says("it") and not question.says("win"):
        shares["follow.show"] += shares["winnable.fewest"]
        shares["winnable.fewest"] = 0
    named = [card for token in _named(question)[:1] if token.card for card in token.card.cards]
    view = question.view
    if any(map(view.column_of, named)) and not any(in_pile(view, card) for card in named):
        shares["pile.reach"] *= _CARDLESS
    if (ranks := {t.card.rank for t in question.mentions() if t.card}) and ranks <= {*range(QUEEN)}:
        shares["plan.king"] *= _CARDLESS
    total = sum(shares.values())
    return {i: shares[i] / total for i in sorted(shares, key=shares.__getitem__, reverse=True)}


def _leans_on(question: Question) -> bool:
    """Whether the words make sense only after something else: "how do I change that?"."""
    senses = [token.sense for token in question.tokens if token.sense not in (STOP, COMMA)]
    return senses[-1:] == ["it"] or senses[:1] in (["and"], ["so"]) or senses[1:2] == ["about"]


def _with_a_second(question: Question) -> tuple[str, Question, Answer]:
    """The answer, or two in one if the text clearly asks two different things."""
    asking = [clause for clause, asks in clauses(question.tokens) if asks and len(clause) > 2]
    aside = [t for clause, asks in clauses(question.tokens) if not asks for t in clause if t.card]
    if len(asking) == 2 and not aside:
        parts = [question.with_tokens(clause) for clause in asking]
        (one, sure), (other, also) = (next(iter(_shares(part).items())) for part in parts)
        apart = not any({one, other} <= group for group in KIN) and one != other
        alone = (
            not any(t.sense in ("it", "this") for t in asking[1]) or topic_of(other) == "winnable"
        )
        plain = {topic_of(one), topic_of(other)}.isdisjoint((UNCLEAR, "what-if"))
        if min(sure, also) > _CLEARLY and apart and alone and plain and "follow" not in other:
            (intent, asked, first), (*_, second) = map(_answer, parts)
            both = replace(first, reading=f"{first.reading} {second.reading}")
            return (
                intent,
                asked,
                replace(both, solver=first.solver or second.solver).adding(*second.paragraphs),
            )
    return _answer(question)


def _answered(intent: str, question: Question) -> Answer:
    topic, offer = topic_of(intent), replies()[intent]
    if (awaited := question.game.awaited) and topic not in _ANY_TIME:
        return say(f"{awaited.request} first, then ask again.", reading=offer.ask)._noting(
            about=_cards(question)
        )
    try:
        answer = supposing(question, intent, offer.answer)
    except Unanswerable as reason:
        answer = reason.answer._noting(intent=intent, tokens=tuple(question.tokens))
        answer = answer._noting(about=_cards(question) * (answer.topic != UNCLEAR))
        return replace(answer, reading=_offer(question, intent) * (answer.topic != UNCLEAR))
    if intent == "rule.odds" and not question.says(*families()["general"], "deal", "game"):
        # A bare "what are the odds?" may as well be about this game.
        answer = answer.adding(fair_chance(question).paragraphs[0]) if not awaited else answer
    if [token.text for token in question.tokens if token.sense not in (STOP, COMMA)] == ["help"]:
        # A bare "help" may be about the position or about the question box, so it gets both.
        answer = answer.adding(*tell_fact(question, "rule.questions").paragraphs)
    return replace(answer, reading=answer.reading or offer.ask)


def _cards(question: Question) -> tuple[Card, ...]:
    return tuple(card for token in _named(question) if token.card for card in token.card.cards)


def _named(question: Question) -> list[Token]:
    """The cards and columns that the question is about, as against those of an aside."""
    asking = [token for clause, asks in clauses(question.tokens) if asks for token in clause]
    return [token for token in asking if token.sense in (CARD, COLUMN)]


def _left_out(question: Question, answer: Answer) -> list[Token]:
    """The mentions that the answer neither names nor points at."""
    view, text = question.view, " ".join((answer.reading, *answer.paragraphs))
    spoken = {*answer.cards, *answer._thread.about, *(move.card for move in answer.moves)}

    def met(token: Token) -> bool:
        if token.card is None:
            there = [
                c
                for column in view.columns
                if column.number == token.number
                for c in column.face_up
            ]
            return str(token.number) in text or any(card.name in text for card in there)
        return str(token.card) in text or any(
            c in spoken or c.name in text for c in token.card.cards
        )

    return [token for token in _named(question) if not met(token)]


def _offer(question: Question, intent: str) -> str:
    """The tutor's own wording of a question with this intent, or nothing if it needs a card."""
    offer = replies()[intent]
    cards = [token.card for token in question.mentions(CARD) if token.card]
    if cards and offer.of_card:
        return offer.of_card.format(cards[0])
    needs_card = intent in ("where.onto", "where.find", "follow.same") or intent.startswith("chat")
    return "" if needs_card else offer.ask


def _offering(question: Question, intents: list[str]) -> Unclear:
    offers = [*dict.fromkeys(filter(None, (_offer(question, intent) for intent in intents)))]
    if not offers:
        return _not_understood(question)
    return Unclear(f"Do you mean {'one of these' if offers[1:] else 'this'}?", *offers[:4])


def _not_understood(question: Question) -> Unclear:
    examples = [*suggestions(question.game), "What can I ask?"]
    return Unclear(
        "I did not understand that. I know only about Klondike. You could ask:", *examples
    )
