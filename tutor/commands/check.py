"""Check a course, puzzle files or annotated deals, and name the file and the line of each fault.

A course's lessons are run, so check only one that you trust. The exit status is 0 if all can be
used, even with warnings, and otherwise 2.
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from tutor.commands import REFUSED, refuse
from tutor.launcher.checking import faults_in, material_of
from tutor.practice.checking import check
from tutor.practice.course import COURSE_FILE, use_course
from tutor.system.errors import TutorError
from tutor.system.files import as_path, read_file
from tutor.words.grammar import count, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    holds = "a course's folder, a puzzle file or an annotated deal"
    parser.add_argument("paths", metavar="PATH", nargs="+", help=holds)


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in map(as_path, args.paths):
        if os.path.isdir(path) or path.name == COURSE_FILE:
            status |= _check_course(path)
        else:
            status |= _check_file(path, str(path) if len(args.paths) > 1 else path.name)
    return status


def _check_file(path: Path, name: str) -> int:
    name = printable(name)
    try:
        holds, warnings, faults = check(read_file(path), name)
    except TutorError as error:
        return refuse(error if path.name in str(error) else f"{name}: {error}")
    for line, remark in sorted(warnings + faults):
        print(f"{name}: Line {line}: {remark}")
    kinds = {"fault": faults, "warning": warnings}
    found = " and ".join(count(len(some), kind) for kind, some in kinds.items() if some)
    print(f"{name} holds {holds}, {f'with {found}' if found else 'and no fault'}.", flush=True)
    return REFUSED if faults else 0


def _check_course(folder: Path) -> int:
    try:
        course = use_course(folder)
        at_fault = [name for name, path in material_of(course).items() if _check_file(path, name)]
        for page, faults in faults_in(course):
            for fault in faults or [f"{page.file} runs, with no fault."]:
                print(printable(fault), flush=True)
            at_fault += [page.file] if faults else []
    except TutorError as error:
        return refuse(error)
    if not any("progress()" in code for page in course.pages for code in page.code.values()):
        print('Warning: no lesson has Download report. Add "practice" to a part of the course.')
    title, lessons = printable(course.title), count(len(course.lessons), "lesson")
    if at_fault:
        return refuse(printable(f'The course "{title}" has faults in {", ".join(at_fault)}.'))
    print(f'The course "{title}" has {lessons}, and no fault.')
    return 0
