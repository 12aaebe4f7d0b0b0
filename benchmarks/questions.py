"""How many of the test's questions are understood, and how long reading one takes.

uv run python benchmarks/questions.py --misses
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from tutor.coach.questions.intents import UNCLEAR, read_examples, reader, topic_of, understand

VOICES = Path(__file__).parents[1] / "tests" / "data" / "questions"


def score(path: Path, size: int | None, *, misses: bool) -> None:
    questions = read_examples(path.read_text(encoding="utf-8"))[:size]
    right = asked_back = 0
    start = time.process_time()
    for meant, text in questions:
        intent = understand(text).intent
        # A question about the rules must get the very fact that it asks for.
        if intent == meant or topic_of(intent) == topic_of(meant) != "rule":
            right += 1
            continue
        asked_back += intent == UNCLEAR
        if misses:
            print(f"    {text!r}: read as {intent}, meant as {meant}")
    each = 1000 * (time.process_time() - start) / len(questions)
    total = len(questions)
    print(
        f"{path.stem:18} {right:3} of {total:3} understood ({right / total:.0%}), "
        f"{asked_back} asked back, {total - right - asked_back} misread; {each:.1f} ms each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, help="the most questions to take from each voice")
    parser.add_argument("--misses", action="store_true", help="list what was not understood")
    args = parser.parse_args()
    start = time.process_time()
    reader()
    print(f"Learning from the examples, once: {time.process_time() - start:.1f} s of CPU")
    for path in sorted(VOICES.glob("*.txt")):
        score(path, args.size, misses=args.misses)


if __name__ == "__main__":
    main()
