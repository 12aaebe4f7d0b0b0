"""Check a puzzle file or an annotated deal, and name the line of each fault.

The exit status is 0 for a file that can be used, even with warnings, and 2 for one that cannot.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from tutor.rules.formats import read_file
from tutor.words.grammar import count, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a puzzle file or an annotated deal")


def run(args: argparse.Namespace) -> int:
    from tutor.practice.checking import check

    name = printable(Path(args.file).name)
    holds, warnings = check(read_file(args.file), name)
    for line, warning in warnings:
        print(f"Line {line}: {warning}")
    outcome = f"with {count(len(warnings), 'warning')}" if warnings else "and no fault"
    print(f"{name} holds {holds}, {outcome}.")
    return 0
