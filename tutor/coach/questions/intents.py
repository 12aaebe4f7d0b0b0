"""What a question asks for, judged by its likeness to labelled examples.

A small network weighs the senses of the words together with the encoder's vector for the whole
sentence. ``tools/reader`` holds the examples, and fits it.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from tutor.coach.questions.encoder import Array, arrays, encode, numbered, pieces
from tutor.coach.questions.features import features, plain
from tutor.coach.questions.mentions import Token, find_mentions
from tutor.coach.questions.words import read_words

UNCLEAR = "unclear"
_LONGEST_QUESTION = 500  # characters; of a longer text, the end is likeliest to be the question


def read(text: str) -> list[Token]:
    """The words and mentions of ``text``."""
    return find_mentions(read_words(text[-_LONGEST_QUESTION:]))


def noticed(tokens: list[Token], rows: dict[str, int]) -> tuple[Array, Array]:
    """The rows of the features that the reader knows, and their values."""
    found = {rows[key]: value for key, value in features(tokens).items() if key in rows}
    values = np.array([*found.values()], np.float32)
    return np.array([*found], np.intp), values / np.linalg.norm(values)


def likelihoods(tokens: list[Token]) -> dict[str, float]:
    """How likely each intent is, the likeliest first. They add up to 1."""
    return dict(_likelihoods(tuple(tokens)))


@lru_cache(maxsize=256)
def _likelihoods(said: tuple[Token, ...]) -> list[tuple[str, float]]:
    net, tokens = arrays("reader.bin"), list(said)
    rows, values = noticed(tokens, numbered("reader.bin", "features"))
    vector = encode(np.array([pieces(plain(tokens))]))[0]
    inner = (values * net["senses.step"][rows]) @ net["senses"][rows] + vector @ net["vector"]
    scores = np.maximum(inner + net["inner.bias"], 0) @ net["outer"] + net["outer.bias"]
    shares = np.exp(scores - scores.max())
    found = zip(numbered("reader.bin", "intents"), (shares / shares.sum()).tolist(), strict=True)
    return sorted(found, key=lambda pair: -pair[1])
