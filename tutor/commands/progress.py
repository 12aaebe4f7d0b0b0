"""Show your progress, write a report to hand in, or start afresh."""

from __future__ import annotations

import argparse
from pathlib import Path

from tutor.commands.arguments import add_course_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--report", metavar="FILE", type=Path, help="write a web page to hand in")
    action.add_argument("--save", metavar="FILE", type=Path, help="write a copy to take with you")
    action.add_argument(
        "--bring-back", metavar="FILE", type=Path, help="add a copy to the progress saved here"
    )
    action.add_argument("--reset", action="store_true", help="start afresh, keeping a copy")
    parser.add_argument("--name", default="", help="the name to put on the report")
    add_course_argument(parser)


def run(args: argparse.Namespace) -> int:
    from tutor.practice.course import use_course_home
    from tutor.practice.learner import progress
    from tutor.rules import TutorError
    from tutor.storage.store import all_saved

    if args.name and not args.report:
        raise TutorError("--name goes on a report, so it needs --report FILE.")
    use_course_home()
    current = progress()
    if args.report:
        current.save_report(args.report, args.name)
        print(f"The report is in {args.report}. Open it in a browser to read or print it.")
    elif args.save:
        current.save(args.save)
        print(f"A copy of your progress is in {args.save}.")
    elif args.reset:
        copy = current.reset()
        print(f"Progress is reset. A copy is in {copy}." if copy else "There is nothing to reset.")
    else:
        if args.bring_back:
            current = current.bring_back(args.bring_back)
            # A table would hold it in memory and try again, but a command ends here.
            if not all_saved():
                raise TutorError(f"Nothing was brought back. {current.notice}")
        print(current)
        return 0
    if current.notice:
        print(current.notice)
    return 0
