"""How long a learner waits for a drill, and how many come fresh and not from the stock."""

from __future__ import annotations

import argparse
import os
import random
import statistics
import tempfile
import time

from tutor.engine import odds
from tutor.practice.drills import Drills


def measure(label: str, count: int, *, prepare: bool) -> None:
    drills, waits, fresh = Drills(random.Random(count + prepare)), [], 0
    for _ in range(count):
        if prepare:
            drills.prepare()
        found = {case.position for cases in drills._found.values() for case in cases}
        start = time.perf_counter()
        puzzle = drills.next()
        waits.append(time.perf_counter() - start)
        fresh += puzzle.start in found
    print(
        f"{label}: median {statistics.median(waits):.3f} s, longest {max(waits):.3f} s; "
        f"{fresh} of {count} fresh"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drills", type=int, default=40, help="drills for each figure")
    count = parser.parse_args().drills
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KLONDIKE_TUTOR_HOME"] = folder
        measure("before the odds are loaded", count, prepare=False)
        odds.warm()
        measure("from the stock, in disguise", count, prepare=False)
        measure("prepared while the learner thinks", count, prepare=True)


if __name__ == "__main__":
    main()
