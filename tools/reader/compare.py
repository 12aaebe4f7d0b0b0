"""Compare classifiers on the held-out questions, which none of them is fitted to.

uv run python -m tools.reader.compare
"""

from pathlib import Path

import numpy as np

from tools.reader.files import read_examples
from tools.reader.fit import Network, all_examples, cases_of, with_asides

HELD_OUT = Path(__file__).parents[2] / "tests" / "data" / "questions" / "held-out.txt"
#: For each: the encoder's layers, or None for no vectors, and the network's options.
CLASSIFIERS = {
    "senses, logistic regression": (None, {"inner": 0}),
    "senses and word vectors": (0, {}),
    "encoder alone": (4, {"senses": False}),
    "senses and encoder (shipped)": (4, {}),
}


def main():
    examples = with_asides(all_examples()), read_examples(HELD_OUT)
    print(f"The very intent, for {len(examples[1])} held-out questions:")
    for name, (layers, options) in CLASSIFIERS.items():
        fitted, held = (cases_of(each, layers or 0) for each in examples)
        if layers is None:
            fitted, held = (each._replace(vectors=0 * each.vectors) for each in (fitted, held))
        network = Network(fitted, **options)
        read_as = [network.intents[best] for best in network.probabilities(held).argmax(1)]
        print(f"{name:30} {np.mean(np.array(read_as) == held.intents):.0%}")


if __name__ == "__main__":
    main()
