"""Remake tutor/practice/rated/deals.csv: winnable deals, rated by a careless habit player."""

from __future__ import annotations

import argparse
import csv
import itertools
import random
from collections.abc import Iterator

from tqdm import tqdm

from tutor import Game, Rules, solve
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.remarks import idle_shift
from tutor.engine import plans
from tutor.practice.rated import FILE, PLAYS, Rated
from tutor.rules import Position

FIRST_DEAL = 10_001
SOLVER_NODES = 100_000
#: How often the player takes any move that fits, and not the one that the habits choose.
CARELESSNESS = 0.35
#: The winnable deals to rate, by draw and trips.
COUNTS = {(1, None): 400, (3, None): 400, (1, 3): 80, (3, 3): 60, (1, 1): 45, (3, 1): 36}


def careless_player_wins(position: Position, rng: random.Random) -> bool:
    cannot_lose_face_up = position.rules.open_pile
    while not (position.won or (cannot_lose_face_up and not position.hidden)):
        view = position.view
        fitting = [m for m in view.legal_moves() if not m.is_draw and not idle_shift(view, m)]
        careless = fitting and rng.random() < CARELESSNESS
        line = (rng.choice(fitting),) if careless else habit_line(view)
        if not line:
            return False
        for move in line:
            position = position.after(move)
    return True


def is_winnable(number: int, rules: Rules) -> bool:
    return solve(Game.deal(number, rules), nodes=SOLVER_NODES).status == "winnable"


def rated_deals(draw: int, trips: int | None) -> Iterator[Rated]:
    rules = Rules(draw, trips)
    for number in itertools.count(FIRST_DEAL):
        if is_winnable(number, rules):
            start, rng = Game.deal(number, rules).position, random.Random(number)
            wins = sum(careless_player_wins(start, rng) for _ in range(PLAYS))
            whole_runs = is_winnable(number, rules.replace(split_runs=False))
            yield Rated(draw, trips, number, wins, whole_runs)


def main() -> None:
    plans.warm()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="rate this many times the deals")
    scale = parser.parse_args().scale
    rows = []
    for (draw, trips), usual in COUNTS.items():
        count = round(usual * scale)
        deals = itertools.islice(rated_deals(draw, trips), count)
        rows += tqdm(deals, str(Rules(draw, trips)), count, disable=None)
    with FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Rated._fields)
        writer.writerows((*row[:-1], int(row.whole_runs)) for row in rows)


if __name__ == "__main__":
    main()
