"""Start somebody else's Jupyter server with the lessons and the launcher's settings.

For JupyterHub and Binder, which choose the server's command themselves:
klondike-tutor host jupyterhub-singleuser
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from tutor.commands.arguments import add_folder_argument
from tutor.launcher.serving import prepare, start_warming
from tutor.rules import TutorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("command", help="the program that starts the server")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to it")


def run(args: argparse.Namespace) -> int:
    # A spawner's PATH often lacks the environment that the course is installed in.
    beside_python = str(Path(sys.executable).parent)
    program = shutil.which(args.command) or shutil.which(args.command, path=beside_python)
    if program is None:
        raise TutorError(f"There is no program {args.command!r:.100} to start.")
    program = os.path.abspath(program)
    folder = prepare(args.dir)
    start_warming()
    os.chdir(folder)
    # The server takes this process over, so that whoever started it can also stop it.
    os.execv(program, [program, *args.arguments])
