"""Serve the course through Voila, with no code in sight.

Flags not listed here go to Voila, such as --port=8867 and --no-browser.
"""

import argparse

from tutor.commands.arguments import add_folder_argument
from tutor.launcher.serving import course_in, usual_folder

# Somebody who gives no flags has no use for the server's log.
_QUIET = ["--Voila.log_level=ERROR"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)


def run(args: argparse.Namespace) -> int:
    with course_in(args.dir or usual_folder()) as folder:
        from tutor.launcher.app import CourseApp

        # Voila needs no leave to run as root, and does not know JupyterLab's flag for it.
        flags = [flag for flag in args.flags if flag != "--allow-root"]
        CourseApp.launch_instance([str(folder), *(flags or _QUIET)])
    return 0
