"""Fit the classifier of questions to the examples, and write reader.bin. It needs no download.

uv run python -m tools.reader.fit
"""

import hashlib
import random
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.reader.files import DATA, Example, as_array, read_examples, rounded, save
from tutor.coach.questions.answers import ANSWERS
from tutor.coach.questions.facts import facts, glossary
from tutor.coach.questions.queries import More, Unclear
from tutor.coach.questions.reading import tokens_of
from tutor.coach.questions.reading.classifier import sparse_features
from tutor.coach.questions.reading.encoder import LAYERS, encode, tokenise
from tutor.coach.questions.reading.features import features, plain

INNER, ROUNDS, BATCH, STEP, DROPPED, SMOOTHING = 192, 24, 48, 0.004, 0.3, 0.02
ASIDES = ("aside", "aside.card")
#: What people put before a follow-up, and how many kinds of query one is fitted after.
LEAD_INS = (
    "ok",
    "ok and",
    "so",
    "and",
    "wait",
    "oh ok,",
    "right,",
    "i see.",
    "fine,",
    "yeah but",
    "no",
)
MOST_CONTEXTS = 3
#: The kinds of query that a question can follow.
KINDS = [kind.__name__ for kind in ANSWERS if kind not in (More, Unclear)]


class Cases(NamedTuple):
    intents: list
    features: list
    vectors: np.ndarray

    def only(self, rows):
        return Cases(*([part[i] for i in rows] for part in self[:2]), self.vectors[rows])


def all_examples():
    """The examples, the tutor's own wording of each fact, and a question on each of its terms."""
    rng, found = random.Random(0), read_examples()
    found += [Example(f"rule.{name}", fact.ask) for name, fact in facts().items()] * 2
    forms = ("what does {} mean", "what do you mean by {}", "what is a {}", "define {}", "whats {}")
    terms = dict.fromkeys(name for name, _ in glossary().values())
    return found + [Example("define", rng.choice(forms).format(term)) for term in terms]


def with_asides(examples):
    """The questions, and some again with idle talk, or with talk of the card that "it" means."""
    idle, of_cards = ([e.text for e in examples if e.intent == kind] for kind in ASIDES)
    asked = [example for example in examples if example.intent not in ASIDES]
    forms = ("{aside}. {text}?", "{aside}, {text}", "{aside} {text}", "{text}? {aside}")
    chatty = []
    for example in asked:
        # Seeded by the text, so that a new example leaves the others' cached vectors of use.
        rng, words = random.Random(example.text), example.text.split()
        asides = [rng.choice(idle)] if rng.random() < 1 / 3 else []
        if "it" in words and example.intent.startswith(("card", "move")):
            asides = rng.sample(of_cards, 3)
        if example.after and not asides[1:]:
            text = f"{rng.choice(LEAD_INS)} {example.text}"
            chatty.append(Example(example.intent, text, (rng.choice(example.after),)))
        elif not example.intent.startswith(("unclear", "more", "follow")):
            texts = (rng.choice(forms).format(aside=aside, text=example.text) for aside in asides)
            after = () if asides[1:] else example.after
            chatty += [Example(example.intent, text, after) for text in texts]
    return asked + chatty


def in_contexts(examples):
    """Each example with the kind of query before it: those that it names, or else any or none."""
    rng = random.Random(0)
    for example in examples:
        if example.after:
            kinds = rng.sample(example.after, min(len(example.after), MOST_CONTEXTS))
        elif example.intent.startswith(("more", "follow")):
            kinds = [rng.choice(KINDS), rng.choice(["", *KINDS[:5]])]
        else:
            # A short question is the likeliest to mean something else as a follow-up.
            short = len(example.text.split()) <= 4
            kinds = ["", rng.choice(KINDS)] if short else [rng.choice(["", rng.choice(KINDS)])]
        yield from ((example, kind) for kind in kinds)


def vectors_of(sentences, layers=LAYERS):
    """The encoder's vectors. They take most of the time, so they are kept between runs."""
    encoder = hashlib.sha256((DATA / "encoder.bin").read_bytes()).hexdigest()[:12]
    path = Path(tempfile.gettempdir()) / f"klondike-vectors-{encoder}-{layers}.npz"
    known = dict(zip(*np.load(path).values(), strict=True)) if path.exists() else {}
    rows = {sentence: tokenise(sentence) for sentence in sentences if sentence not in known}
    for length in set(map(len, rows.values())):
        alike = [sentence for sentence, row in rows.items() if len(row) == length]
        known.update(zip(alike, encode(np.array([rows[s] for s in alike]), layers), strict=True))
    if rows:
        np.savez(path, np.array([*known]), np.array([*known.values()], np.float32))
    return np.array([known[sentence] for sentence in sentences], np.float32)


def cases_of(examples, layers=LAYERS):
    cases = [(each.intent, tokens_of(each.text), kind) for each, kind in in_contexts(examples)]
    return Cases(
        [intent for intent, _, _ in cases],
        [features(tokens, kind) for _, tokens, kind in cases],
        vectors_of([plain(tokens) for _, tokens, _ in cases], layers),
    )


class Network:
    """One inner layer over the features and the vectors, or with ``inner=0`` none."""

    def __init__(self, cases, inner=INNER, senses=True):
        uses = Counter(key for found in cases.features for key in found)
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
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return inner, odds / odds.sum(1, keepdims=True)

    def _fit(self, cases):
        sparse = [sparse_features(found, self.rows) for found in cases.features]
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
                inner, odds = self._forward(used, x, self._drop)
                error = odds - right[batch]
                if self.inner:
                    slope = np.vstack([inner.T @ error, error.sum(0)])
                    error = error @ self.outer[:-1].T * (inner > 0)
                    descend(self.outer, squares[1], slice(None), slope, step)
                descend(self.first, squares[0], used, x.T @ error, step)

    def probabilities(self, cases):
        sparse = [sparse_features(found, self.rows) for found in cases.features]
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
    save("reader.bin", Network(cases_of(with_asides(all_examples()))).arrays())


if __name__ == "__main__":
    main()
