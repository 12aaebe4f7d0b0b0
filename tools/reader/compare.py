"""Compare readers on examples that none of them was fitted to.

uv run python -m tools.reader.compare
"""

import numpy as np

from tools.reader.files import read_examples
from tools.reader.fit import ASIDE, Network, cases_of, vectors_of


def main():
    cases = cases_of([example for example in read_examples() if example[0] != ASIDE])
    order = np.random.default_rng(0).permutation(len(cases.intents))
    held, rest = np.split(order, [len(order) // 5])
    no_vectors = cases._replace(vectors=0 * cases.vectors)
    word_vectors = cases._replace(vectors=vectors_of(cases.tokens, layers=0))
    readers = {
        "senses, logistic regression": (no_vectors, {"inner": 0}),
        "word vectors alone": (word_vectors, {"senses": False}),
        "encoder alone": (cases, {"senses": False}),
        "senses and word vectors": (word_vectors, {}),
        "senses and encoder (shipped)": (cases, {}),
    }
    print(f"The very intent, of {len(set(cases.intents))}, for {len(held)} held-out examples:")
    for name, (given, options) in readers.items():
        network, test = Network(given.only(rest), **options), given.only(held)
        read_as = [network.intents[best] for best in network.shares(test).argmax(1)]
        print(f"{name:30} {np.mean(np.array(read_as) == test.intents):.0%}")


if __name__ == "__main__":
    main()
