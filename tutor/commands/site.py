"""Build the whole course as a static site, in which Python runs in the learner's browser.

Any file server can serve the folder, under any path. The build needs the extra called site,
Node.js, and a network the first time. A former build in the folder is replaced, and files that
you have added there stay.
"""

import argparse

from tutor.commands.arguments import add_course_argument
from tutor.launcher.site.build import build
from tutor.system.files import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", help="where to put the site")
    add_course_argument(parser)


def run(args: argparse.Namespace) -> int:
    folder = as_path(args.folder).resolve()
    build(folder, lambda line: print(line, flush=True))
    print(f"The site is in {folder}. To try it, run `python -m http.server` there.")
    return 0
