"""What a question asks for, judged by its likeness to labelled examples.

The words become senses, so that "blunder" counts as "mistake" and any card as a card. A logistic
regression over those senses, their pairs and the words themselves is fitted to the examples on
first use. It is seeded, so the same question always gets the same reading.
"""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.coach.questions.features import Features, features
from tutor.coach.questions.mentions import Token, find_mentions
from tutor.coach.questions.words import COMMA, STOP, UNKNOWN, data, read_words

UNCLEAR = "unclear"

_EXAMPLE_FILES = ("about-this-game.txt", "about-klondike.txt")
_ROUNDS, _STEP = 8, 3.0
_RARITY, _SHARED = 0.5, 0.5
_SURE_OF_TOPIC, _SURE_OF_INTENT, _RIVAL = 0.38, 0.2, 0.1
_LEADERS = 6
_LONGEST_QUESTION = 500  # characters; of a longer text, the end is likeliest to be the question


class Example(NamedTuple):
    intent: str
    text: str


def examples() -> list[Example]:
    """The labelled questions that the reader learns from."""
    return read_examples("\n".join(map(data, _EXAMPLE_FILES)))


def read_examples(text: str) -> list[Example]:
    """The questions of a file that lists them under "[intent]" headings."""
    found, intent = [], ""
    for line in text.splitlines():
        if line.startswith("["):
            intent = line.strip("[]")
        elif line and not line.startswith("#"):
            found += [Example(intent, text) for text in line.split(" | ")]
    return found


def read(text: str) -> list[Token]:
    """The words and mentions of ``text``."""
    return find_mentions(read_words(text))


def topic_of(intent: str) -> str:
    return intent.partition(".")[0]


class Reader:
    """A reader of intents, fitted to ``lessons``."""

    def __init__(self, lessons: list[Example]) -> None:
        self.intents = sorted({lesson.intent for lesson in lessons})
        noticed = [features(read(lesson.text)) for lesson in lessons]
        uses = Counter(key for found in noticed for key in found)
        self._rows = {key: row for row, key in enumerate(sorted(uses))}
        self._rarity = {key: math.log(1 + len(lessons) / n) ** _RARITY for key, n in uses.items()}
        self._weights = np.zeros((len(self._rows), len(self.intents)), np.float32)
        self._fit(noticed, [self.intents.index(lesson.intent) for lesson in lessons])

    def _fit(self, noticed: list[Features], labels: list[int]) -> None:
        cases = [(*self._encode(found), i) for found, i in zip(noticed, labels, strict=True)]
        # What is learned about one intent is partly learned about the others of its topic.
        topics = np.array([topic_of(intent) for intent in self.intents])
        spread = np.eye(len(topics)) + _SHARED * (topics[:, None] == topics)
        spread = spread.astype(np.float32)
        order = random.Random(0)
        for done in range(_ROUNDS):
            step = _STEP * (1 - done / _ROUNDS)
            order.shuffle(cases)
            for rows, values, right in cases:
                error = self._shares(rows, values)
                error[right] -= 1
                self._weights[rows] -= values[:, None] * (step * error @ spread)

    def _encode(self, found: Features) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        known = sorted(key for key in found if key in self._rows)
        rows = np.array([self._rows[key] for key in known], np.intp)
        values = np.array([found[key] * self._rarity[key] for key in known], np.float32)
        return rows, values / np.linalg.norm(values)

    def _shares(self, rows: NDArray[np.intp], values: NDArray[np.float32]) -> NDArray[np.float32]:
        scores = values @ self._weights[rows]
        shares: NDArray[np.float32] = np.exp(scores - scores.max())
        shares /= shares.sum()
        return shares

    def likelihoods(self, tokens: list[Token]) -> dict[str, float]:
        """How likely each intent is. They add up to 1."""
        shares = self._shares(*self._encode(features(tokens)))
        return dict(zip(self.intents, shares.tolist(), strict=True))


@cache
def reader() -> Reader:
    """The reader that has learned from all the examples."""
    return Reader(examples())


class Reading(NamedTuple):
    """A question as understood. With an ``intent`` of "unclear", ``rivals`` are what it may be."""

    intent: str
    rivals: tuple[str, ...]
    tokens: list[Token]


def understand(text: str) -> Reading:
    """What ``text`` asks for. It is "unclear" unless one topic is well ahead of the rest."""
    tokens = read(text[-_LONGEST_QUESTION:])
    if all(token.sense in (STOP, COMMA, UNKNOWN) for token in tokens):
        return Reading(UNCLEAR, (), tokens)
    shares = reader().likelihoods(tokens)
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    # Only the leaders count, or the forty intents about rules would win by their crumbs.
    topics: dict[str, float] = defaultdict(float)
    for intent in ranked[:_LEADERS]:
        topics[topic_of(intent)] += shares[intent]
    topic = max(topics, key=topics.__getitem__)
    best = next(intent for intent in ranked if topic_of(intent) == topic)
    if best == UNCLEAR:
        return Reading(UNCLEAR, (), tokens)
    rivals = tuple(intent for intent in ranked[:3] if intent != UNCLEAR and shares[intent] > _RIVAL)
    if topics[topic] < _SURE_OF_TOPIC or shares[best] < _SURE_OF_INTENT:
        return Reading(UNCLEAR, rivals, tokens)
    return Reading(best, tuple(intent for intent in rivals if intent != best), tokens)
