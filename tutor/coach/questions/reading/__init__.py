"""From typed text to a Query. No other part of the tutor sees a word of the question.

words, spelling, mentions   the text as tokens, each with a sense
features, encoder, classifier   the intent, learned from examples
phrases, references, slots   the cards and moves that are meant
intents   the query for that intent and those slots
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from tutor.coach.questions import queries as q
from tutor.coach.questions.reading.classifier import probabilities
from tutor.coach.questions.reading.features import clauses
from tutor.coach.questions.reading.intents import intents
from tutor.coach.questions.reading.mentions import CARD, COLUMN, Token, find_mentions
from tutor.coach.questions.reading.references import Context
from tutor.coach.questions.reading.slots import Slots
from tutor.coach.questions.reading.words import COMMA, STOP, UNKNOWN, families, read_words
from tutor.coach.questions.steps import Step
from tutor.rules import Move

__all__ = ["Context", "answer_shared_by", "parts", "read"]

_LONGEST_QUESTION = 500  # characters; of a longer text, the end is likeliest to be the question
#: How likely a reading must be to be taken, to be offered beside it, and to be offered in doubt.
_SURE, _POSSIBLE, _CONCEIVABLE = 0.4, 0.15, 0.05
#: Answers about a card overlap so much that a near miss still tells what was asked.
_SURE_OF_CARDS = 0.25
_POOR_FIT, _DOUBT = 0.2, 0.2
_MOST_READINGS, _MOST_OFFERED, _SHORTEST_PART = 12, 4, 3


def tokens_of(text: str) -> list[Token]:
    return find_mentions(read_words(text[-_LONGEST_QUESTION:]))


def parts(text: str) -> list[list[Token]]:
    """The tokens of each question in ``text``: one, or two if it asks two things."""
    tokens, seen = tokens_of(text), 0
    ends = []
    for clause, asks in clauses(tokens):
        seen += len(clause)
        if asks and len(clause) >= _SHORTEST_PART:
            ends.append(seen)
    if len(ends) != 2 or not any(
        token.sense in families()["opener"] for token in tokens[ends[0] :]
    ):
        return [tokens]
    return [tokens[: ends[0]], tokens[ends[0] :]]


def read(tokens: list[Token], context: Context) -> q.Query:
    """The likeliest query, which carries the other readings. In doubt, it is only those."""
    if all(token.sense in (STOP, COMMA, UNKNOWN) for token in tokens):
        return q.Unclear()
    slots = Slots(tokens, context, _refused_step(context))
    if beyond := [n for n in slots.numbers() if not 1 <= n <= len(slots.view.columns)]:
        return q.AboutTable(q.TableAspect.COLUMN, beyond[0])
    if slots.row:
        return q.Choose(q.ChoiceAspect.ROW, slots.row)
    (first, likelihood), *others = _readings(slots)
    sure = likelihood >= (_SURE_OF_CARDS if isinstance(first, q.AboutCard) else _SURE)
    rivals = [each for each, share in others if share >= (_POSSIBLE if sure else _CONCEIVABLE)]
    if slots.says(CARD) and slots.named and not (sure and first.has_cards):
        rivals.insert(1, q.AboutCard(slots.named))
    if not sure and first.has_cards and slots.says(CARD, COLUMN) and slots.named:
        # Whatever was asked of a card, its full answer most likely holds the reply.
        first, sure, rivals = q.AboutCard(slots.named), True, [first, *rivals]
    offered = dict.fromkeys(each for each in (*([] if sure else [first]), *rivals) if each.words)
    return replace(
        first if sure else q.Unclear(), form=slots.form, rivals=tuple(offered)[:_MOST_OFFERED]
    )


def _readings(slots: Slots) -> list[tuple[q.Query, float]]:
    """The queries that may be meant, and how likely each is, the likeliest first."""
    after = type(slots.context.last).__name__ if slots.context.last else ""
    weights: dict[q.Query, float] = defaultdict(float)
    for intent, probability in islice(probabilities(slots.tokens, after).items(), _MOST_READINGS):
        query = intents()[intent](slots)
        weights[query] += probability * (_POOR_FIT if _leaves_out(query, slots) else 1)
    # What a poor fit loses goes partly to the other readings, and partly to doubt.
    total = _DOUBT + (1 - _DOUBT) * sum(weights.values())
    alike: dict[object, list[q.Query]] = defaultdict(list)
    for query in sorted(weights, key=weights.__getitem__, reverse=True):
        alike[answer_shared_by(query)].append(query)
    pooled = [(group[0], sum(weights[each] for each in group) / total) for group in alike.values()]
    return sorted(pooled, key=lambda pair: -pair[1])


def answer_shared_by(query: q.Query) -> object:
    """A value that is equal for queries that get much the same answer."""
    match query:
        case q.AboutCard(cards, q.CardAspect.ALL | q.CardAspect.GO | q.CardAspect.FREE):
            return Step(cards)
        case q.AboutCard(cards, q.CardAspect.FIND | q.CardAspect.IN_PILE):
            return cards
        case q.AboutMove(step) | q.WhatIf((step,), ()):
            return step
        case q.Outlook(q.OutlookAspect.WIN | q.OutlookAspect.STANDING | q.OutlookAspect.RESTART):
            return q.Outlook()
        case q.Compare(()) | q.Plan(q.PlanAspect.MOVES):
            return q.Choose()
    return query


def _leaves_out(query: q.Query, slots: Slots) -> bool:
    """Whether ``query`` has no use for a card or a move that is named, or for a pronoun."""
    if any(token.sense == CARD for token in slots.asking):
        moved = any(p.source and p.target and p.target.card and not p.goal for p in slots.phrases)
        of_one_card = isinstance(query, q.AboutCard | q.Worry | q.CardChance)
        return not query.has_cards or (moved and of_one_card)
    goes_on = slots.context.last and slots.subject.cards and slots.says("it") and not slots.kinds
    return bool(goes_on) and isinstance(query, q.Fact | q.Define)


def _refused_step(context: Context) -> Step | None:
    refused = context.refused
    if isinstance(refused, Move):
        return Step.of(context.game.view, refused)
    steps = Slots(tokens_of(refused), Context(context.game)).steps if refused else ()
    return next(iter(steps), None)
