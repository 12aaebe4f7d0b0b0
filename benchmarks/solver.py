"""The solver's speed, memory and win rates. Each part prints its figures.

    uv run --group benchmark python -m benchmarks.solver speed [--deals N] [--pyksolve N]
    uv run python -m benchmarks.solver {moves,lines,rules,rates,start,memory} [--deals N]

Everything but ``rates`` runs on one core. ``--cpu`` reads the processor's clock, not the wall's,
for a machine that is busy with other work.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from tests.support import ALL_RULES, reference
from tutor import Game, Rules
from tutor.engine.solver import solve, verdicts, warm
from tutor.engine.solver.many import solve_deals

LIMIT = 10
#: Deals that nothing was tuned on, beside the reference deals.
FRESH = 100_001
#: Blake and Gent, JAIR 85, Table 3: per cent winnable, by draw and take-back.
PUBLISHED = {(1, True): 90.48, (1, False): 90.20, (3, True): 81.95, (3, False): 81.52}
clock = time.perf_counter


def timed(function, *args):
    start = clock()
    return function(*args), clock() - start


def solve_within(game, seconds):
    deadline = clock() + seconds
    return solve(game, math.inf, cancel=lambda: clock() > deadline)


def replay(game, line):
    game = game.copy()
    for move in line:
        game.play(move)
    assert game.won, f"The line does not win {game!r}."


def print_row(name, results):
    """One solver's statuses and times."""
    counts = Counter(status for status, _ in results)
    tally = " / ".join(str(counts[status]) for status in ("winnable", "unwinnable", "unknown"))
    shares = (
        np.mean([status != "unknown" and seconds <= limit for status, seconds in results])
        for limit in (0.01, 0.1, 1)
    )
    mean = 1000 * statistics.mean(seconds for _, seconds in results)
    print(f"{name:46}{tally:>18}", *(f"{s:8.1%}" for s in shares), f"{mean:9.1f} ms", flush=True)


def print_heading(title):
    print(f"\n{title:46}{'won / lost / ?':>18}", *(f"{t:>8}" for t in ("10 ms", "0.1 s", "1 s")),
          f"{'mean':>12}")  # fmt: skip


def our_results(games, seconds=LIMIT):
    results = [timed(solve_within, game, seconds) for game in games]
    return [(verdict.status, took) for verdict, took in results]


def pyksolve_status(game):
    from pyksolve.solver import Solitaire, SolveResult

    columns = [column.face_down + column.face_up for column in game.position.columns]
    cards = [column[row] for row in range(7) for column in columns[row:]]
    cards += game.position.draw_pile
    solitaire = Solitaire()
    solitaire.draw_count = game.rules.draw
    solitaire.load_solitaire("".join(f"{card.rank:02}{card.suit + 1}" for card in cards))
    solitaire.reset_game()
    result = solitaire.solve_fast(max_closed_count=200_000)
    statuses = {SolveResult.Impossible: "unwinnable", SolveResult.CouldNotComplete: "unknown"}
    return statuses.get(result, "winnable")


def speed(args):
    """The reference deals with take-back, beside lonelybot's record and pyksolve."""
    for draw in (1, 3):
        rules = Rules(draw, take_back=True)
        rows = [row for row in reference("verdicts.csv") if row["draw"] == str(draw)][: args.deals]
        games = [Game.deal(int(row["deal"]), rules) for row in rows]
        ours = our_results(games)
        print_heading(f"draw {draw}, take-back, deals 1 to {len(rows)}")
        print_row("this solver", ours)
        print_row("lonelybot, as recorded", [(r["verdict"], float(r["seconds"])) for r in rows])
        if few := games[: args.pyksolve]:
            print_row(f"pyksolve, first {len(few)}", [timed(pyksolve_status, g) for g in few])
        fresh = (Game.deal(FRESH + index, rules) for index in range(len(rows)))
        print_row(f"this solver, as many deals from {FRESH}", our_results(fresh))
        clashes = [
            row["deal"]
            for row, (status, _) in zip(rows, ours, strict=True)
            if {status, row["verdict"]} == {"winnable", "unwinnable"}
        ]
        print("verdicts that contradict lonelybot:", ", ".join(clashes) or "none")


def rules(args):
    """Every combination of rules, with a second for each deal."""
    print_heading(f"{args.deals} deals from {FRESH}, 1 s limit")
    for each in ALL_RULES:
        games = (Game.deal(FRESH + index, each) for index in range(args.deals))
        print_row(str(each).replace(" runs only", ""), our_results(games, 1))


def lines(args):
    """The length of the winning lines, each of which is replayed."""
    for draw in (1, 3):
        lengths, times = [], []
        for number in range(1, args.deals + 1):
            game = Game.deal(number, Rules(draw, take_back=True))
            verdict = solve(game, nodes=1_000_000)
            if verdict.status == "winnable":
                line, took = timed(getattr, verdict, "line")
                replay(game, line)
                lengths.append(len(line))
                times.append(took)
        print(
            f"draw {draw}: {len(lengths)} lines replay; median {np.median(lengths):.0f} moves, "
            f"{np.mean(np.array(lengths) < 150):.1%} under 150, longest {max(lengths)}; "
            f"{1000 * np.mean(times):.0f} ms to tidy one"
        )


def moves(args):
    """Verdicts on all the moves of a position 10 to 60 hints into a deal that is new to it."""
    from tutor.coach.hints import habit_hint

    for draw in (1, 3):
        times = []
        for index in range(args.deals):
            game = Game.deal(FRESH + index, Rules(draw))
            for _ in range(10 + index % 51):
                if advice := habit_hint(game):
                    game.play(advice.move)
            found, took = timed(verdicts, game, game.legal_moves(), None, 2_000_000)
            decided = all(verdict.status != "unknown" for verdict in found.values())
            times.append(took if decided else math.inf)
        print(
            f"draw {draw}: all moves decided within 0.1 s in {np.mean(np.array(times) <= 0.1):.1%} "
            f"of {len(times)} positions; median {1000 * np.median(times):.1f} ms"
        )


def rates(args):
    """Win rates against the published ones, with the undecided deals counted both ways."""
    deals = range(args.first, args.first + args.deals)
    for (draw, take_back), published in PUBLISHED.items():
        each = Rules(draw, take_back=take_back)
        found = solve_deals(deals, each, nodes=10_000_000, processes=args.processes)
        counts = Counter(status for _, status in found)
        low = 100 * counts["winnable"] / len(deals)
        high = low + 100 * counts["unknown"] / len(deals)
        error = math.sqrt(published * (100 - published) / len(deals))
        print(
            f"{each}: {low:.2f} to {high:.2f}% ({counts['unknown']} undecided); published "
            f"{published:.2f}%; {(low - published) / error:+.1f} to "
            f"{(high - published) / error:+.1f} standard errors",
            flush=True,
        )


def start(args):
    """The time to the first verdict of a new process, with an empty cache and then a full one."""
    program = (
        f"import time, tutor; start = time.{clock.__name__}(); tutor.solve(tutor.Game.deal(1)); "
        f"print(f'{{time.{clock.__name__}() - start:.2f}} s')"
    )
    with tempfile.TemporaryDirectory() as cache:
        for name in ("first compilation", "from the cache"):
            print(f"{name}: ", end="", flush=True)
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", program], env=environment, check=True)


def memory(args):
    """The whole process, around ten long searches at once of a deal that is hard to decide."""
    process, samples, done = psutil.Process(), [], threading.Event()

    def sample():
        while not done.wait(0.01):
            samples.append(process.memory_info().rss)

    print(f"with the solver loaded: {process.memory_info().rss / 1e6:.0f} MB")
    threading.Thread(target=sample, daemon=True).start()
    game = Game.deal(20022, Rules(3, take_back=True))
    with ThreadPoolExecutor(10) as pool:
        found = list(pool.map(lambda _: solve_within(game, 2 * LIMIT), range(10)))
    done.set()
    print(f"at the peak of {sum(v.nodes for v in found):,} nodes: {max(samples) / 1e6:.0f} MB")
    print(f"idle again: {process.memory_info().rss / 1e6:.0f} MB")


PARTS = {
    speed: 1000,
    moves: 500,
    lines: 1000,
    rules: 100,
    rates: 10_000,
    start: 0,
    memory: 0,
}


def main():
    global clock
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", nargs="?", default="speed", choices=parts)
    parser.add_argument("--deals", type=int, help="how many deals")
    parser.add_argument("--pyksolve", type=int, default=100, help="deals for pyksolve, or 0")
    parser.add_argument("--first", type=int, default=1, help="for rates: the first deal")
    parser.add_argument("--processes", type=int, help="for rates (default: one for each core)")
    parser.add_argument("--cpu", action="store_true", help="measure processor time")
    args = parser.parse_args()
    part = parts[args.part]
    args.deals = args.deals or PARTS[part]
    clock = time.process_time if args.cpu else time.perf_counter
    if part is not start:
        warm()
    part(args)


if __name__ == "__main__":
    main()
