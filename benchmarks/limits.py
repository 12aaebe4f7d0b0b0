"""How long the worst inputs take to read or refuse: ``python -m benchmarks.limits``.

The target is one second each.
"""

import contextlib
import json
import random
import time
from collections.abc import Callable
from functools import partial

from tutor import AnnotatedDeal, Game, Puzzle, TutorError, ask
from tutor.rules.limits import MAX_MOVES
from tutor.system.files import MAX_BYTES

DEAL = Game.deal(1).to_text()
SAVED = json.loads(Game.deal(1).to_json())


def filled(piece: str, start: str = "") -> str:
    return start + piece * ((MAX_BYTES - len(start)) // len(piece))


def saved(**changes: object) -> str:
    return json.dumps({**SAVED, **changes})


def cases() -> dict[str, Callable[[], object]]:
    texts: dict[str, str | bytes] = {
        "a saved game of 1 MB": saved(moves=["draw"] * 120_000 + ["QH>home"]),
        "the longest game, with a bad last move": saved(
            moves=["draw"] * (MAX_MOVES - 1) + ["QH>home"]
        ),
        "a move that names 300,000 cards": saved(moves=["draw" + " 4H" * 300_000]),
        "a start of 1 MB": saved(start=["4H " * 150] * 499),
        "one line of cards": filled("4H "),
        "500 full lines of cards": ("<4H> | " * 50 + "\n") * 500,
        "500 long notes": ("last draw pile " * 130 + "\n") * 500,
        "500 rows of a spreadsheet": ("4H," * 7 + "," * 1900 + "\n") * 500,
        "blank lines": filled("\n", DEAL),
        "digits": filled("1"),
        "digits in groups": filled("011 "),
        "brackets": filled("[", '{"a":'),
        "keys": json.dumps({f"draw {n}": n for n in range(50_000)} | {"tableau": [[]] * 7}),
        "quotes": filled('"\\', '{"a":'),
        "random bytes": random.Random(1).randbytes(MAX_BYTES),
        "too large": "x" * 50 * MAX_BYTES,
    }
    annotated = "Klondike Tutor annotated deal 1\nDeal: 1\n"
    puzzle = 'version = 1\ndeal = 1\ntask = "Win."\ngoal = "win"\nmoves = "'
    return {
        **{name: partial(Game.from_text, text) for name, text in texts.items()},
        "a typed move": partial(Game.deal(1).play, filled("draw ")),
        "a named card": partial(Game.deal(1).reveal, filled("4H ")),
        "a question": partial(ask, Game.deal(1), filled("why ")),
        "a puzzle's moves": partial(Puzzle.from_text, puzzle + "draw*999 " * 9000 + '"'),
        "an annotated deal's moves": partial(
            AnnotatedDeal.from_text, filled("Play: draw\n", annotated)
        ),
    }


def main() -> None:
    ask(Game.deal(1), "what is a run?")  # Its first call reads the word lists.
    for name, read in cases().items():
        began = time.process_time()
        with contextlib.suppress(TutorError):
            read()
        print(f"{time.process_time() - began:6.2f} s  {name}")


if __name__ == "__main__":
    main()
