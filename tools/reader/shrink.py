"""Make encoder.bin from the public sentence encoder. Run ``tools.reader.fit`` afterwards.

uv run --with huggingface_hub --with safetensors python -m tools.reader.shrink
"""

import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from tools.reader.files import DATA, as_array, read_examples, rounded, save
from tutor.coach.questions.reading.encoder import LAYERS, tokenise

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PIECES, PLACES, STEP = 7000, 64, 0.5
PARTS = {"mix": "attention.output.dense", "widen": "intermediate.dense", "narrow": "output.dense"}
NORMS = {"norm": "attention.output.LayerNorm", "last": "output.LayerNorm"}


def kept_pieces(every):
    """Those that the examples and the vocabulary use, and then the commonest."""
    number = {piece: i for i, piece in enumerate(every)}
    texts = [example.text for example in read_examples()]
    texts += [path.read_text(encoding="utf-8") for path in DATA.parents[1].rglob("*.t*")]
    words = set(re.findall(r"[a-z]+|\d+", " ".join(texts).lower()))
    used = {i for word in words for i in tokenise(word, number)}
    used |= {i for piece, i in number.items() if re.fullmatch(r"(##)?[a-z0-9.,?]", piece)}
    common = [i for piece, i in number.items() if re.fullmatch(r"(##)?[a-z]+", piece)]
    return sorted(list(dict.fromkeys([*used, *common]))[:PIECES])


def main():
    model = load_file(hf_hub_download(MODEL, "model.safetensors"))
    every = Path(hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf-8").splitlines()
    kept = kept_pieces(every)
    places = model["embeddings.position_embeddings.weight"][:PLACES]
    arrays = {
        "pieces": as_array(every[i] for i in kept),
        "english": as_array(piece for piece in every if re.fullmatch("[a-z]{3,}", piece)),
        "places": (places + model["embeddings.token_type_embeddings.weight"][0]).astype(np.float16),
        "norm": model["embeddings.LayerNorm.weight"],
        "norm.bias": model["embeddings.LayerNorm.bias"],
        **rounded("words", model["embeddings.word_embeddings.weight"][kept], STEP),
    }
    for layer in range(LAYERS):
        at = f"encoder.layer.{layer}"
        attend = [f"attention.self.{part}" for part in ("query", "key", "value")]
        for name, parts in {"attend": attend, **{k: [v] for k, v in PARTS.items()}}.items():
            weights, bias = (
                np.concatenate([model[f"{at}.{part}.{kind}"] for part in parts])
                for kind in ("weight", "bias")
            )
            arrays |= rounded(f"{layer}.{name}", weights, STEP) | {f"{layer}.{name}.bias": bias}
        for name, part in NORMS.items():
            arrays[f"{layer}.{name}"] = model[f"{at}.{part}.weight"]
            arrays[f"{layer}.{name}.bias"] = model[f"{at}.{part}.bias"]
    save("encoder.bin", arrays)


if __name__ == "__main__":
    main()
