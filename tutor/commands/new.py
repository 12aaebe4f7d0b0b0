"""Write a small course of your own to start from, in a new or empty folder."""

from __future__ import annotations

import argparse
import shlex

from tutor.practice.course.writing import FIRST_LESSON, starter_files
from tutor.system.errors import TutorError
from tutor.system.files import as_path, cause_of
from tutor.system.saving import write_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to put the course")
    parser.add_argument("--title", default="", help="its name (default: the folder's)")


def run(args: argparse.Namespace) -> int:
    folder = as_path(args.folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
        raise TutorError(f"The course cannot be put in {folder}: {cause}.") from None
    if any(folder.glob("[!.]*")):
        raise TutorError(f"{folder} has files in it, which are left. Name a new or empty folder.")
    name = folder.resolve().name.replace("-", " ").replace("_", " ").strip() or "My course"
    files = starter_files(args.title.strip() or name[0].upper() + name[1:])
    for file, content in files.items():
        write_file(folder / file, content)
    here, lesson = (shlex.quote(str(path)) for path in (folder, folder / FIRST_LESSON))
    print(
        f"{folder} now holds {', '.join(files)}.\n"
        f"  To try it:        klondike-tutor --course {here}\n"
        f"  To edit it:       klondike-tutor --course {here} --dir {here}\n"
        f"  To add a puzzle:  klondike-tutor add {lesson} PUZZLE.toml\n"
        f"  To check it:      klondike-tutor check {here}"
    )
    return 0
