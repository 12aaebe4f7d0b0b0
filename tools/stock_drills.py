"""Remake tutor/practice/drills/stock.jsonl: the drills that are set when none is found in time."""

from __future__ import annotations

import argparse
import itertools
import json

from tqdm import tqdm

from tutor.practice.drills.forks import DRILLED, forks_in
from tutor.practice.drills.setting import recipe_of
from tutor.practice.drills.supply import STOCK

FIRST_DEAL = 100_001
#: Wider than for a fresh drill, so that the stock stays right when the odds are improved.
MARGIN = 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=25, help="drills for each habit")
    each = parser.parse_args().each
    recipes = {habit: [] for habit in DRILLED}
    with tqdm(total=each * len(DRILLED), disable=None) as bar:
        for deal in itertools.count(FIRST_DEAL):
            wanted = [habit for habit in DRILLED if len(recipes[habit]) < each]
            if not wanted:
                break
            if fork := next(forks_in(deal, wanted, MARGIN), None):
                recipes[fork.habit].append(recipe_of(fork))
                bar.update()
    rows = (json.dumps(recipe) + "\n" for habit in DRILLED for recipe in recipes[habit])
    STOCK.write_text("".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
