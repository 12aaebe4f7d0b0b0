"""Fit the reader of questions to the examples, and write reader.bin. It needs no download.

uv run python -m tools.reader.fit
"""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from tools.reader.files import as_array, read_examples, rounded, save
from tutor.coach.questions.about_klondike import glossary
from tutor.coach.questions.encoder import LAYERS, encode, pieces
from tutor.coach.questions.features import features, plain
from tutor.coach.questions.intents import noticed, read
from tutor.coach.questions.replies import replies

INNER, ROUNDS, BATCH, STEP, DROPPED, SMOOTHING = 160, 24, 48, 0.004, 0.25, 0.02
ASIDE = "aside"


class Cases(NamedTuple):
    intents: list
    tokens: list
    vectors: np.ndarray

    def only(self, rows):
        return Cases(*([part[i] for i in rows] for part in self[:2]), self.vectors[rows])


def lessons():
    """The examples, the tutor's own wordings, and a question or two on each of its terms."""
    rng, found = random.Random(0), read_examples()
    for intent, reply in replies().items():
        found += [(intent, text.format("7♥")) for text in (reply.ask, reply.of_card) if text] * 2
    forms = ("what does {} mean", "what do you mean by {}", "what is a {}", "define {}", "whats {}")
    terms = dict.fromkeys(name for name, _ in glossary().values())
    return found + [("rule.word", rng.choice(forms).format(term)) for term in terms]


def with_asides(examples):
    """The questions, and a third of them again with idle talk before or after."""
    rng = random.Random(0)
    asides = [text for intent, text in examples if intent == ASIDE]
    asked = [example for example in examples if example[0] != ASIDE]
    forms = ("{aside}. {text}?", "{aside}, {text}", "{aside} {text}", "{text}? {aside}")
    chatty = [
        (intent, rng.choice(forms).format(aside=rng.choice(asides), text=text))
        for intent, text in asked
        if not intent.startswith(("unclear", "chat", "follow")) and rng.random() < 1 / 3
    ]
    return asked + chatty


def vectors_of(tokens, layers=LAYERS):
    rows = [pieces(plain(each)) for each in tokens]
    vectors = np.zeros((len(rows), 384), np.float32)
    for length in set(map(len, rows)):
        alike = [i for i, row in enumerate(rows) if len(row) == length]
        vectors[alike] = encode(np.array([rows[i] for i in alike]), layers)
    return vectors


def cases_of(examples):
    tokens = [read(text) for _, text in examples]
    return Cases([intent for intent, _ in examples], tokens, vectors_of(tokens))


class Network:
    """One inner layer over the features and the vectors, or with ``inner=0`` none."""

    def __init__(self, cases, inner=INNER, senses=True):
        uses = Counter(key for tokens in cases.tokens for key in features(tokens))
        kept = sorted(key for key, n in uses.items() if n >= (5 if key[:4] == "pair" else 2))
        self.rows = {key: row for row, key in enumerate(kept)}
        self.intents = sorted(set(cases.intents))
        self.mean = cases.vectors.mean(0)
        self.spread = np.linalg.norm(cases.vectors - self.mean, axis=1).mean() or 1
        self.inner, self.senses, self.rng = inner, senses, np.random.default_rng(0)
        width = inner or len(self.intents)
        self.first = np.zeros((len(kept) + 385, width), np.float32)
        self.first[len(kept) :] = self.rng.normal(0, 0.1, (385, width))
        self.outer = self.rng.normal(0, 0.1, (width + 1, len(self.intents))).astype(np.float32)
        self._fit(cases)

    def _inputs(self, sparse, vectors):
        """The rows of ``first`` that a batch uses, and the batch's values for them."""
        used = np.unique(np.concatenate([rows for rows, _ in sparse]))
        x = np.zeros((len(sparse), len(used)), np.float32)
        for i, (rows, values) in enumerate(sparse):
            x[i, np.searchsorted(used, rows)] = values * self.senses
        x = np.hstack([x, (vectors - self.mean) / self.spread, np.ones((len(x), 1), np.float32)])
        return np.concatenate([used, len(self.rows) + np.arange(385)]), x

    def _drop(self, x):
        return x * (self.rng.random(x.shape, np.float32) > DROPPED) / np.float32(1 - DROPPED)

    def _forward(self, used, x, noise=lambda x: x):
        inner = scores = x @ self.first[used]
        if self.inner:
            inner = noise(np.maximum(inner, 0))
            scores = inner @ self.outer[:-1] + self.outer[-1]
        shares = np.exp(scores - scores.max(1, keepdims=True))
        return inner, shares / shares.sum(1, keepdims=True)

    def _fit(self, cases):
        sparse = [noticed(tokens, self.rows) for tokens in cases.tokens]
        right = np.eye(len(self.intents), dtype=np.float32) * (1 - SMOOTHING)
        right = right[list(map(self.intents.index, cases.intents))] + SMOOTHING / len(right)
        squares = np.zeros_like(self.first), np.zeros_like(self.outer)

        def descend(weights, squared, rows, slope, step):
            squared[rows] = mean = 0.99 * squared[rows] + 0.01 * slope**2
            weights[rows] -= step * slope / (np.sqrt(mean) + 1e-2)

        for done in range(ROUNDS):
            step = STEP * (1 - done / ROUNDS) * (1 if self.inner else 10)
            for batch in np.array_split(self.rng.permutation(len(sparse)), len(sparse) // BATCH):
                used, x = self._inputs([sparse[i] for i in batch], cases.vectors[batch])
                x = self._drop(x)
                inner, shares = self._forward(used, x, self._drop)
                error = shares - right[batch]
                if self.inner:
                    slope = np.vstack([inner.T @ error, error.sum(0)])
                    error = error @ self.outer[:-1].T * (inner > 0)
                    descend(self.outer, squares[1], slice(None), slope, step)
                descend(self.first, squares[0], used, x.T @ error, step)

    def shares(self, cases):
        sparse = [noticed(tokens, self.rows) for tokens in cases.tokens]
        return self._forward(*self._inputs(sparse, cases.vectors))[1]

    def arrays(self):
        vector = self.first[len(self.rows) : -1] / self.spread
        return {
            "features": as_array(self.rows),
            "intents": as_array(self.intents),
            **rounded("senses", self.first[: len(self.rows)], 0.9),
            "vector": vector.astype(np.float16),
            "inner.bias": self.first[-1] - self.mean @ vector,
            "outer": self.outer[:-1].astype(np.float16),
            "outer.bias": self.outer[-1],
        }


def main():
    save("reader.bin", Network(cases_of(with_asides(lessons()))).arrays())


if __name__ == "__main__":
    main()
