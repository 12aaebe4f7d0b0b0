"""Remake the positions that ship in tutor/practice/drills: the drills' stock, and the check-up's.

Those that the tutor still calls mistakes are kept, with today's words. New deals fill the gaps.
"""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from tutor import Rules
from tutor.practice.drills.cases import CHECKUP, DRILLS, KINDS, Case, stocked, write_stock
from tutor.practice.drills.forks import forks_in, good_case

#: Each shelf's file and draw, how many it holds of each kind, and the deals that it comes from.
SHELVES = [
    (DRILLS, 1, 15, range(100_001, 110_000)),
    (DRILLS, 3, 8, range(110_001, 120_000)),
    (CHECKUP, 1, 10, range(120_001, 130_000)),
]


def shelf(file: Path, draw: int, each: int, deals: range) -> list[Case]:
    cases: dict[object, Case] = {}
    held: Counter[str] = Counter()
    kinds = [kind for kind in KINDS if draw == 3 or kind != "three"]

    def take(case: Case | None) -> bool:
        if case is None or case.kind not in kinds or held[case.kind] >= each:
            return False
        new = cases.setdefault(deal_of(case), case) is case
        held[case.kind] += new
        return new

    # A draw-1 table is often a drill in draw 3 too, which saves searching for the rarer kinds.
    kept = [old for old in stocked(file) if old.position.rules.draw <= draw]
    for old in sorted(kept, key=lambda old: -old.position.rules.draw):
        if old.position.rules.draw == draw or held[old.kind] < each:
            take(good_case(replace(old.position, rules=Rules(draw=draw)), old.tempting))
    for deal in tqdm(deals, disable=None):
        if not (wanted := [kind for kind in kinds if held[kind] < each]):
            break
        any(take(case) for _, case in forks_in(deal, Rules(draw=draw), wanted))
    print(f"{file.name}, draw {draw}: {dict(held)}", flush=True)
    return sorted(cases.values(), key=lambda case: case.kind)


def deal_of(case: Case) -> object:
    """What tells the deals apart: the deepest hidden cards."""
    return next(c.face_down[:3] for c in reversed(case.position.columns) if c.face_down)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="the most to search for a shelf")
    most = parser.parse_args().deals
    found: dict[Path, list[Case]] = {DRILLS: [], CHECKUP: []}
    for file, draw, each, deals in SHELVES:
        found[file] += shelf(file, draw, each, deals[:most])
    for file, cases in found.items():
        write_stock(file, cases)


if __name__ == "__main__":
    main()
