"""From typed text to a Query. No other part of the tutor sees a word of the question.

words, spelling, mentions   the text as tokens, each with a sense
features, encoder, classifier   the intent, learned from examples
phrases, slots   the cards and moves that are meant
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
from tutor.coach.questions.reading.mentions import CARD, Token, find_mentions
from tutor.coach.questions.reading.slots import Context, Slots
from tutor.coach.questions.reading.words import COMMA, STOP, UNKNOWN, families, read_words
from tutor.coach.questions.steps import Step
from tutor.rules import Move

__all__ = ["Context", "parts", "read"]

_LONGEST_QUESTION = 500  # characters; of a longer text, the end is likeliest to be the question
#: A reading is taken when it is this likely, and offered when it is this likely.
_SURE, _POSSIBLE = 0.22, 0.15
_CARDLESS, _MOST_READINGS, _SHORTEST_PART = 0.2, 12, 3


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
    """The likeliest query. Where that is in doubt, it carries the other readings."""
    if all(token.sense in (STOP, COMMA, UNKNOWN) for token in tokens):
        return q.Unclear()
    slots = Slots(tokens, context, _refused_step(context))
    if beyond := [n for n in slots.numbers() if not 1 <= n <= len(slots.view.columns)]:
        return q.AboutTable(q.TableAspect.COLUMN, beyond[0])
    if slots.row:
        return q.Choose(q.ChoiceAspect.ROW, slots.row)
    readings = _readings(slots)
    first, *others = sorted(readings, key=readings.__getitem__, reverse=True)
    rivals = tuple(each for each in others if readings[each] >= _POSSIBLE and each.words)
    if slots.says(CARD) and slots.named and not first.has_cards:
        rivals += (q.AboutCard(slots.named),)
    if readings[first] >= _SURE:
        return replace(first, form=slots.form, rivals=rivals)
    if slots.kinds and slots.named:
        return q.AboutCard(slots.named, rivals=(first, *rivals) if first.words else rivals)
    return q.Unclear(rivals=(first, *rivals) if first.words else rivals)


def _readings(slots: Slots) -> dict[q.Query, float]:
    """How likely each query is. One that has no use for a card that is named counts for less."""
    after = type(slots.context.last).__name__ if slots.context.last else ""
    names_card = any(token.sense == CARD for token in slots.asking)
    weights: dict[q.Query, float] = defaultdict(float)
    for intent, probability in islice(probabilities(slots.tokens, after).items(), _MOST_READINGS):
        query = intents()[intent](slots)
        weights[query] += probability * (_CARDLESS if names_card and not query.has_cards else 1)
    total = sum(weights.values())
    return {query: weight / total for query, weight in weights.items()}


def _refused_step(context: Context) -> Step | None:
    refused = context.refused
    if isinstance(refused, Move):
        return Step.of(context.game.view, refused)
    steps = Slots(tokens_of(refused), Context(context.game)).steps if refused else ()
    return next(iter(steps), None)
