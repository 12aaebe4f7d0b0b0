"""A sentence as 384 numbers, so that sentences of like meaning lie close together.

These are the first four layers of all-MiniLM-L6-v2 (Apache 2.0, by the Sentence Transformers
project), rounded to about three bits a weight. ``tools/reader`` makes the file.
"""

from __future__ import annotations

import io
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
LAYERS, _HEADS, _LONGEST = 4, 12, 62


@cache
def arrays(name: str) -> dict[str, Array]:
    """The arrays in one of this package's data files."""
    packed = (files(__package__) / "data" / name).read_bytes()
    return dict(np.load(io.BytesIO(zlib.decompress(packed))))


@cache
def numbered(name: str, array: str) -> dict[str, int]:
    """The place of each line in a text that is stored as an array of bytes."""
    return {line: i for i, line in enumerate(bytes(arrays(name)[array]).decode().split("\n"))}


def tokenise(text: str, known: dict[str, int] | None = None) -> list[int]:
    """``text`` as WordPiece tokens: the longest that the encoder knows, between its two marks."""
    known, found = known or numbered("encoder.bin", "pieces"), []
    for word in text.split():
        rest = word[:30]
        while cut := next((n for n in range(len(rest), 0, -1) if rest[:n] in known), 0):
            found.append(known[rest[:cut]])
            rest = rest[cut:] and f"##{rest[cut:]}"
    return [known["[CLS]"], *found[-_LONGEST:], known["[SEP]"]]


def encode(sentences: Array, layers: int = LAYERS) -> Array:
    """A vector for each row of tokens."""
    stored = arrays("encoder.bin")

    def dense(x: Array, name: str) -> Any:
        y = x.reshape(-1, x.shape[-1]) @ stored[name].T.astype(np.float32)
        return (y * stored[f"{name}.step"] + stored[f"{name}.bias"]).reshape(*x.shape[:2], -1)

    def norm(x: Array, name: str) -> Any:
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * stored[name] + stored[f"{name}.bias"]

    token_embeddings = stored["words"][sentences] * stored["words.step"][sentences, None]
    position_embeddings = stored["places"][: sentences.shape[1]]
    x = norm(token_embeddings + position_embeddings, "norm")
    for layer in range(layers):
        heads = dense(x, f"{layer}.attend").reshape(*x.shape[:2], 3, _HEADS, -1)
        query, key, value = heads.transpose(2, 0, 3, 1, 4)
        attention = query @ key.swapaxes(-1, -2) / query.shape[-1] ** 0.5
        attention = np.exp(attention - attention.max(-1, keepdims=True))
        attention /= attention.sum(-1, keepdims=True)
        context = (attention @ value).swapaxes(1, 2).reshape(x.shape)
        x = norm(x + dense(context, f"{layer}.mix"), f"{layer}.norm")
        feed_forward = dense(x, f"{layer}.widen")
        feed_forward *= (1 + np.tanh(0.851 * feed_forward)) / 2
        x = norm(x + dense(feed_forward, f"{layer}.narrow"), f"{layer}.last")
    return np.asarray(x.mean(1))
