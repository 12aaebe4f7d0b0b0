"""What the classifier notices in a question."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, Token
from tutor.coach.questions.reading.words import COMMA, STOP, UNKNOWN, families
from tutor.rules.cards import ACE, KING

_GLUE = {"the", "a", "of", COMMA, STOP}
_UNNOTICED = ("grammar", "opener", "unlinking", "breaking", "aiming", "open", "leading", "positive")
_WEIGHTS = {"grammar": 0.5, "family": 0.8, "word": 0.5, "next": 0.5, "pair": 0.3}
_ASIDE = 0.4  # what a clause counts for when another one is the question
_CONTEXT = 0.7  # what the query before counts for
#: To the encoder every card is the same card, so that it attends to what is asked of it.
_STAND_INS = {CARD: "jack", KIND: "jacks", COLUMN: "column 3", STOP: ".", COMMA: ","}


def plain(tokens: list[Token]) -> str:
    """The question as the encoder is given it."""
    return " ".join(_STAND_INS.get(token.sense, token.text) for token in tokens).strip(" .")


def features(tokens: list[Token], after: str) -> dict[str, float]:
    """Each thing noticed, and how much it counts. ``after`` is the kind of the query before."""
    found = {f"cards {min(sum(token.sense == CARD for token in tokens), 3)}": 1.0}
    found[f"length {min(sum(token.sense not in _GLUE for token in tokens), 5)}"] = 1.0
    for clause, asks in sorted(clauses(tokens), key=lambda pair: pair[1]):
        for kind, name in _notice(clause):
            found[f"{kind} {name}"] = _WEIGHTS.get(kind, 1) * (1 if asks else _ASIDE)
    found[f"after {after}"] = _CONTEXT
    if after and not any(token.sense in (CARD, COLUMN) for token in tokens):
        found["follows"] = _CONTEXT
        found |= {f"pair after {after} {token.sense}": _WEIGHTS["pair"] for token in tokens}
    return found


def clauses(tokens: list[Token]) -> list[tuple[list[Token], bool]]:
    """Each clause, and whether it asks: in "I lost again. Any tips?" only the second does."""
    openers = families()["opener"]
    found: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        found[-1].append(token)
        following = [each.sense for each in tokens[at + 1 : at + 4]]
        opens = bool(following) and following[0] in openers
        states = found[-1][0].sense in openers and bool({"is", "have", "need"} & set(following))
        joins = token.sense == "and" and len(found[-1]) > 3 and opens
        if following and (
            token.sense == STOP or (token.sense == COMMA and (opens or states)) or joins
        ):
            found.append([])
    # A word or two, as in "nowhere?? so I draw?", only reacts to the answer before.
    marked = [bool(c) and c[-1].text == "?" and (c is found[-1] or len(c) > 2) for c in found]
    asks = [m or (bool(c) and c[0].sense in openers) for c, m in zip(found, marked, strict=True)]
    return [(clause, a or not any(asks)) for clause, a in zip(found, asks, strict=True)]


def _notice(clause: list[Token]) -> Iterator[tuple[str, str]]:
    grammar = families()["grammar"]
    words = [token for token in clause if token.sense not in (STOP, COMMA)]
    senses = [token.sense for token in words if token.sense not in (*_GLUE, UNKNOWN)]
    for token in words:
        yield "grammar" if token.sense in grammar else "sense", token.sense
        if token.card and token.card.rank in (ACE, KING):
            yield "word", f"rank {token.card.rank}"
        elif not token.card and token.number is None:
            yield "word", token.text
    for family, members in families().items():
        if family not in _UNNOTICED and members.intersection(senses):
            yield "family", family
            yield "pair", f"{senses[0]} ... {family}"
    for one, other in itertools.pairwise(words):
        if one.sense in ("a", "the") and other.sense not in grammar:
            yield "next", f"{one.sense} {other.sense}"
    for first, second in itertools.pairwise(["^", *senses, "$"]):
        yield "next", f"{first} {second}"
    for first, second in itertools.combinations(sorted(set(senses) - grammar), 2):
        yield "pair", f"{first} {second}"
