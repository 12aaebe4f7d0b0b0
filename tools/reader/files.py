"""The labelled examples, and the packing of arrays."""

import io
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

DATA = Path(__file__).parents[2] / "tutor" / "coach" / "questions" / "reading" / "data"
EXAMPLES = Path(__file__).with_name("examples")


class Example(NamedTuple):
    intent: str
    text: str
    #: The kinds of query that it follows. With none it means the same after any.
    after: tuple[str, ...] = ()


def read_examples(*paths):
    """The examples of files that list them under "[intent]" or "[intent after Kind Kind]"."""
    found, intent, after = [], "", ""
    for path in paths or sorted(EXAMPLES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                intent, _, after = line.strip("[]").partition(" after ")
            elif line and not line.startswith("#"):
                found += [Example(intent, text, tuple(after.split())) for text in line.split(" | ")]
    return found


def as_array(lines):
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def rounded(name, weights, step):
    """Each row as small whole numbers, and the size of its step: ``step`` times its spread."""
    steps = np.maximum(step * weights.std(1), np.abs(weights).max(1) / 127 + 1e-9)
    whole = np.round(weights / steps[:, None]).astype(np.int8)
    return {name: whole, f"{name}.step": steps.astype(np.float32)}


def save(name, arrays):
    plain = io.BytesIO()
    np.savez(plain, **arrays)
    # Rounded weights have few values and no repeats, so looking for repeats only costs room.
    packer = zlib.compressobj(9, strategy=zlib.Z_HUFFMAN_ONLY)
    size = (DATA / name).write_bytes(packer.compress(plain.getvalue()) + packer.flush())
    print(f"{name}: {size / 1e6:.2f} MB")
