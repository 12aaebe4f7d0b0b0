"""Remake the stock of drills that ships in tutor/practice/drills.

Those that the tutor still calls mistakes are kept, with today's words. New deals fill the gaps.
"""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace

from tqdm import tqdm

from tutor import Rules
from tutor.engine import odds
from tutor.practice.drills.cases import KINDS, STOCK, Case, stock_text, stocked
from tutor.practice.drills.forks import forks_in, good_case

#: For each draw, the deals that its drills come from.
DEALS = {1: range(100_001, 110_000), 3: range(110_001, 120_000)}
#: The search goes on until each kind has the fewest, and keeps up to the most.
FEWEST, MOST = 6, 15


def shelf(draw: int, deals: range) -> list[Case]:
    cases: dict[object, Case] = {}
    held: Counter[str] = Counter()
    kinds = [kind for kind in KINDS if draw == 3 or kind != "three"]

    def take(case: Case | None) -> bool:
        if case is None or case.kind not in kinds or held[case.kind] >= MOST:
            return False
        new = cases.setdefault(deal_of(case), case) is case
        held[case.kind] += new
        return new

    # A draw-1 table is often a drill in draw 3 too, which saves searching for the rarer kinds.
    kept = [old for old in stocked() if old.position.rules.draw <= draw]
    for old in sorted(kept, key=lambda old: -old.position.rules.draw):
        if old.position.rules.draw == draw or held[old.kind] < FEWEST:
            take(good_case(replace(old.position, rules=Rules(draw=draw)), old.tempting))
    for deal in tqdm(deals, disable=None):
        if not (wanted := [kind for kind in kinds if held[kind] < FEWEST]):
            break
        any(take(case) for _, case in forks_in(deal, Rules(draw=draw), wanted))
    print(f"Draw {draw}: {dict(held)}", flush=True)
    return sorted(cases.values(), key=lambda case: case.kind)


def deal_of(case: Case) -> object:
    """What tells the deals apart: the deepest hidden cards."""
    return next(c.face_down[:3] for c in reversed(case.position.columns) if c.face_down)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="the most to search in a draw")
    most = parser.parse_args().deals
    odds.warm()
    for draw, deals in DEALS.items():
        cases = shelf(draw, deals[:most]) + [c for c in stocked() if c.position.rules.draw != draw]
        text = stock_text(sorted(cases, key=lambda case: case.position.rules.draw))
        STOCK.write_text(text, encoding="utf-8", newline="\n")
        stocked.cache_clear()


if __name__ == "__main__":
    main()
