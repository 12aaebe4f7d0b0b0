"""How long ``ask`` takes, on questions as learners put them.

uv run python benchmarks/questions.py
"""

from __future__ import annotations

import argparse
import csv
import time
from pathlib import Path

import numpy as np

from tutor import Game, Rules, ask
from tutor.rules.move_lists import read_moves

QUESTIONS = Path(__file__).parents[1] / "tests" / "data" / "questions"


def game_of(row: dict[str, str]) -> Game:
    game = Game.deal(int(row["deal"]), Rules(draw=int(row["draw"])))
    for move in read_moves(game.position, row["played"]) if row["played"] else ():
        game.play(move)
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, help="the most questions to take from each file")
    parser.add_argument("--show", action="store_true", help="print each answer, to be graded")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    args = parser.parse_args()
    clock = time.process_time if args.cpu else time.perf_counter
    start = time.perf_counter()
    ask(Game.deal(1), "can I still win?")
    print(f"The first answer, with the loading: {time.perf_counter() - start:.1f} s")
    times = []
    for path in sorted(QUESTIONS.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))[: args.size]
        for row in rows:
            game, after = game_of(row), None
            *earlier, question = row["questions"].split(" >> ")
            for text in earlier:
                after = ask(game, text, after=after, progress=False)
            start = clock()
            answer = ask(game, question, after=after, progress=False)
            times.append(clock() - start)
            if args.show:
                print(f"\n{row['questions']}\n[{answer.reading}]\n{answer}")
    median, most = np.percentile(times, [50, 95])
    quick = np.mean(np.array(times) < 0.2)
    print(f"{len(times)} answers: median {median:.3f} s, 95% within {most:.3f} s")
    print(f"Under 0.2 s: {quick:.0%}. Slowest: {max(times):.1f} s")


if __name__ == "__main__":
    main()
