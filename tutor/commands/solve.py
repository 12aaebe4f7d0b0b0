"""Say whether a deal can be won, and how. The solver sees every card.

Give a range, such as 1-1000, for the verdict on each of those deals, using every core.
"""

from __future__ import annotations

import argparse
import os
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby

from tutor.commands.arguments import add_game_arguments, game_from
from tutor.engine.solver import Verdict, solve
from tutor.engine.solver.many import solve_deals
from tutor.engine.solver.solving import DEFAULT_SECONDS, check_budget
from tutor.engine.solver.verdict import UNKNOWN, UNWINNABLE, WINNABLE
from tutor.rules import DealError, Game, Position, Rules
from tutor.rules.deals import deal_number
from tutor.words.knots import Knot
from tutor.words.verdicts import not_winnable

_RANGE = re.compile(r"([0-9]{1,23})(?:-|–|\.\.)([0-9]{1,23})")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    budget = parser.add_argument_group("budget for each deal")
    budget.add_argument(
        "--seconds", type=float, help=f"give up after this long (default: {DEFAULT_SECONDS:g})"
    )
    budget.add_argument(
        "--nodes", type=int, help="give up after this many states, the same on every machine"
    )


def run(args: argparse.Namespace) -> int:
    check_budget(args.seconds, args.nodes)
    ends = _RANGE.fullmatch(args.deal)
    if ends and not os.path.exists(args.deal):
        first, last = (deal_number(int(end)) for end in ends.groups())
        if first > last:
            raise DealError(f"The range {args.deal} runs backwards. Write {last}-{first}.")
        rules = game_from(argparse.Namespace(**{**vars(args), "deal": ends[1]})).rules
        _report_range(range(first, last + 1), rules, args.seconds, args.nodes)
    else:
        _report(game_from(args), args.seconds, args.nodes)
    return 0


def _report(game: Game, seconds: float | None, nodes: int | None) -> None:
    print(game, end="\n\n", flush=True)
    verdict = solve(game, seconds, nodes)
    if verdict.knot:
        print(not_winnable(verdict.status, verdict.knot.summary))
        print("", *_knot_rows(game.position, verdict.knot), sep="\n")
    else:
        print(verdict)
    if verdict.line:
        print("", *_numbered(game.position, verdict), sep="\n")


def _knot_rows(position: Position, knot: Knot) -> Iterator[str]:
    """Every obstacle, and then the cards as they lie, so that each can be checked."""
    for obstacle in knot.obstacles:
        yield textwrap.fill(obstacle.text, 80, initial_indent="- ", subsequent_indent="  ")
    yield "\nThe knot's cards are in [brackets]. A column begins with its deepest card."
    rows = {f"Column {c.number}": c.face_down + c.face_up for c in position.columns}
    for label, cards in {**rows, "Pile": position.turned + position.draw_pile}.items():
        if any(card in knot.cards + knot.needed for card in cards):
            names = (f"[{c.name}]" if c in knot.cards else c.name for c in cards if c)
            yield f"{label:>8}: {' '.join(names)}"


def _numbered(position: Position, verdict: Verdict) -> Iterator[str]:
    """The line in words. A run of draws takes one row, which says the card that it ends on."""
    _, *results = accumulate(verdict.line, Position.after, initial=position)
    done = 0
    for words, same in groupby(verdict.words()):
        times = len(list(same))
        numbers = f"{done + 1}-{done + times}" if times > 1 else f"{done + 1}"
        done += times
        top = results[done - 1].top if verdict.line[done - 1].is_draw else None
        repeats = f", {times} times" if times > 1 else ""
        yield f"{numbers:>7}. {words}{repeats}" + (f": the {top.name} shows" if top else "")


def _report_range(deals: range, rules: Rules, seconds: float | None, nodes: int | None) -> None:
    from tqdm import tqdm

    total, counts = deals.stop - deals.start, Counter[str]()
    # On a terminal the rows must make way for the bar.
    write = tqdm.write if sys.stdout.isatty() else print
    with tqdm(total=total, unit="deal", leave=False) as bar:
        for number, status in solve_deals(deals, rules, seconds, nodes):
            counts[status] += 1
            write(f"Deal {number}: {status}")
            bar.update()
    print(f"\nDeals {deals[0]} to {deals[-1]} ({rules}), seeing every card:")
    for status in (WINNABLE, UNWINNABLE, UNKNOWN):
        print(f"  {status:11}{counts[status]:7}{counts[status] / total:8.1%}")
