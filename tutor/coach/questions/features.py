"""What the reader of intents notices in a question."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator

from tutor.coach.questions.mentions import CARD, COLUMN, KIND, Token
from tutor.coach.questions.words import COMMA, STOP, UNKNOWN, families

Features = dict[str, float]

_GLUE = {"the", "a", "of", COMMA, STOP}
_MENTIONS = {CARD, KIND, COLUMN, "number", UNKNOWN, "elsewhere"}
_BEFORE_A_THING = {"the", "a", "my", "of", "in", "for", "about", "with", "play", "win"}
_WEIGHTS = {
    "sense": 1.0,
    "grammar": 0.5,
    "family": 0.8,
    "word": 0.4,
    "next": 0.5,
    "pair": 0.3,
    "shape": 1.0,
}
_ASIDE = 0.4  # what a clause counts for when another one is the question


def features(tokens: list[Token]) -> Features:
    """Each thing noticed, and how much it counts."""
    found: Features = defaultdict(float)
    noticed = [(1.0, "shape", shape) for shape in _shapes(tokens)]
    noticed += [(weight, *seen) for clause, weight in _clauses(tokens) for seen in _notice(clause)]
    for weight, kind, name in noticed:
        key = f"{kind} {name}"
        found[key] = max(found[key], _WEIGHTS[kind] * weight)
    return found


def _clauses(tokens: list[Token]) -> list[tuple[list[Token], float]]:
    """Each clause and its weight: in "I lost again. Any tips?" the second is the question."""
    openers = families()["opener"]
    clauses: list[list[Token]] = [[]]
    for token, following in itertools.zip_longest(tokens, tokens[1:]):
        clauses[-1].append(token)
        opens = following is not None and following.sense in openers
        if following and (token.sense == STOP or (token.sense == COMMA and opens)):
            clauses.append([])
    asks = [bool(c) and (c[0].sense in openers or c[-1].text == "?") for c in clauses]
    return [(c, 1 if a or not any(asks) else _ASIDE) for c, a in zip(clauses, asks, strict=True)]


def _notice(clause: list[Token]) -> Iterator[tuple[str, str]]:
    grammar = families()["grammar"]
    words = [token for token in clause if token.sense not in (STOP, COMMA, UNKNOWN)]
    senses = [token.sense for token in words if token.sense not in _GLUE]
    for token in words:
        yield "grammar" if token.sense in grammar else "sense", token.sense
        if token.sense not in _MENTIONS:
            yield "word", token.text
    for family, members in families().items():
        if family not in ("grammar", "opener", "anchor", "hint-of-game") and members.intersection(
            senses
        ):
            yield "family", family
            yield "pair", f"{senses[0]} ... {family}"
    for one, other in itertools.pairwise(words):
        if one.sense in ("a", "the") and other.sense not in grammar:
            yield "next", f"{one.sense} {other.sense}"
        if one.sense == "a" and other.sense in families()["thing"]:
            yield "family", "general"
    if any(token.sense in families()["thing"] and token.text.endswith("s") for token in words):
        yield "family", "plural"
    for first, second in itertools.pairwise(["^", *senses, "$"]):
        yield "next", f"{first} {second}"
    for first, second in itertools.combinations(sorted(set(senses) - grammar), 2):
        yield "pair", f"{first} {second}"


def _shapes(tokens: list[Token]) -> Iterator[str]:
    senses = [token.sense for token in tokens]
    yield f"cards {min(senses.count(CARD), 2)}"
    options = [i for i, sense in enumerate(senses) if sense in (CARD, COLUMN, "draw", "home")]
    if CARD in senses or COLUMN in senses:
        yield "on the table"
        if "or" in senses[options[0] : options[-1]]:
            yield "two options"
    bare = [sense for sense in senses if sense not in _GLUE]
    pairs = itertools.pairwise([STOP, *bare])
    if sum(one not in ("onto", "to") and other in (CARD, "draw") for one, other in pairs) > 1:
        yield "two movers"
    strangeness = _strangeness(senses)
    if strangeness > 0:
        yield "strange"
    if strangeness > 1:
        yield "very strange"


def _strangeness(senses: list[str]) -> int:
    """How far the words from outside the game outweigh those that belong to it.

    An unknown word counts double where it names a thing, as in "my spectacles".
    """
    strange = 2 * senses.count("elsewhere")
    for before, sense in itertools.pairwise([STOP, *senses]):
        if sense == UNKNOWN:
            strange += 2 if before in _BEFORE_A_THING else 1
    anchors = sum(sense in families()["anchor"] for sense in senses)
    return strange - 3 * anchors - sum(sense in families()["hint-of-game"] for sense in senses)
