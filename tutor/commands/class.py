"""Turn a folder or a zip of learners' reports into one web page and one spreadsheet."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from tutor.commands.arguments import add_course_argument

_NAME = "klondike-class"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    holds = "holds the reports; or the zip from your school's system, beside which the results go"
    parser.add_argument("folder", metavar="FOLDER", type=Path, help=holds)
    for flag, kind in (("--page", "html"), ("--csv", "csv")):
        where = f"where to write it (default: FOLDER/{_NAME}.{kind})"
        parser.add_argument(flag, metavar="FILE", type=Path, help=where)
    add_course_argument(parser)


def run(args: argparse.Namespace) -> int:
    from tutor.practice.classroom import class_csv, class_page, read_folder, tally
    from tutor.rules import TutorError
    from tutor.system.files import as_path
    from tutor.system.saving import check_writable, make_room, write_file

    folder = as_path(args.folder)
    # Several classes' zips may lie in one folder.
    stem = f"{folder.with_suffix('')}-{_NAME}" if os.path.isfile(folder) else folder / _NAME
    usual = [Path(f"{stem}.html"), Path(f"{stem}.csv")]
    page, sheet = as_path(args.page or usual[0]), as_path(args.csv or usual[1])
    if os.path.realpath(page) == os.path.realpath(sheet):
        raise TutorError("The page and the spreadsheet need a file each.")
    roll = read_folder(folder, but=[*usual, page, sheet])
    for name, why in roll.skipped:
        print(f"Skipped {name}: {why}", file=sys.stderr)
    for name, why in roll.joined:
        print(f"{name}: {why}")
    if not roll.learners:
        raise TutorError(
            f"There is no report to use in {str(folder)!r:.200}. Each learner gets theirs from "
            "Download report, under their progress."
        )
    print("Grading the positions for the page. This may take some seconds.", flush=True)
    outputs: dict[Path, str | bytes] = {sheet: class_csv(roll), page: class_page(roll)}
    for file in outputs.keys() - usual:
        check_writable(file, outputs[file])
    for file, content in outputs.items():
        if file in usual and (news := make_room(file, content)):
            print(news)
        write_file(file, content)
    print(f"{tally(roll)}. Open {page} in a browser.")
    print(f"The spreadsheet is {sheet}.")
    return 0
