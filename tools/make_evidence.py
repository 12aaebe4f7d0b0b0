"""Play the runs behind ``evidence()`` again, and write them into the package.

uv run python tools/make_evidence.py [--deals N] [--only TEXT] [--extend]
"""

import argparse
import json
from pathlib import Path

from tutor.experiments.evidence import runs
from tutor.experiments.evidence.findings import RUNS

TARGET = Path(runs.__file__).with_name("runs.json")


def read():
    return json.loads(TARGET.read_text(encoding="utf-8"))["runs"] if TARGET.exists() else {}


def store(run, marks):
    kept = read() | {str(run): marks}
    ordered = {str(run): kept[str(run)] for run in RUNS if str(run) in kept}
    data = {"version": runs.VERSION, "first_deal": runs.FIRST_DEAL, "runs": ordered}
    TARGET.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, help="deals in each run (default: as many as now)")
    parser.add_argument("--only", default="", help="only the runs whose name holds this text")
    parser.add_argument("--extend", action="store_true", help="keep the deals already played")
    args = parser.parse_args()
    for run in RUNS:
        if args.only not in str(run):
            continue
        before = read().get(str(run), "")
        marks = before if args.extend else ""
        deals = range(runs.FIRST_DEAL, runs.FIRST_DEAL + (args.deals or len(before) or 1000))
        if left := deals[len(marks) :]:
            marks += run.play(left)
            store(run, marks)
        print(f"{run}: {marks.count(runs.WON)} of {len(marks)} won", flush=True)


if __name__ == "__main__":
    main()
