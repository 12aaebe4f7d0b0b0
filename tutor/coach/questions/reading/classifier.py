"""What a question asks for, judged by its likeness to labelled examples.

A network with one hidden layer weighs the senses of the words, the encoder's vector for the whole
sentence, and the kind of the query before. ``tools/reader`` holds the examples, and fits it.
"""

from __future__ import annotations

import numpy as np

from tutor.coach.questions.reading.encoder import Array, arrays, encode, numbered, tokenise
from tutor.coach.questions.reading.features import features, plain
from tutor.coach.questions.reading.mentions import Token


def sparse_features(found: dict[str, float], rows: dict[str, int]) -> tuple[Array, Array]:
    """The rows of the features that the network knows, and their values."""
    known = {rows[key]: value for key, value in found.items() if key in rows}
    values = np.array([*known.values()], np.float32)
    return np.array([*known], np.intp), values / np.linalg.norm(values)


def probabilities(tokens: list[Token], after: str = "") -> dict[str, float]:
    """How likely each intent is, the likeliest first. They add up to 1."""
    net = arrays("reader.bin")
    rows, values = sparse_features(features(tokens, after), numbered("reader.bin", "features"))
    vector = encode(np.array([tokenise(plain(tokens))]))[0]
    hidden = (values * net["senses.step"][rows]) @ net["senses"][rows] + vector @ net["vector"]
    scores = np.maximum(hidden + net["inner.bias"], 0) @ net["outer"] + net["outer.bias"]
    odds = np.exp(scores - scores.max())
    found = zip(numbered("reader.bin", "intents"), (odds / odds.sum()).tolist(), strict=True)
    return dict(sorted(found, key=lambda pair: -pair[1]))
