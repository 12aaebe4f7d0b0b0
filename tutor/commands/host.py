"""Start somebody else's Jupyter server with the lessons and the launcher's settings.

For JupyterHub and Binder, which choose the server's command themselves:
klondike-tutor host jupyterhub-singleuser
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tutor.commands.arguments import add_folder_argument
from tutor.launcher.serving import prepare, start_warming, usual_folder
from tutor.rules import TutorError
from tutor.system.files import as_path

# Windows' exec starts a second process, and does not quote its arguments.
_CAN_EXEC = os.name != "nt"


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
    folder = prepare(_within_the_hubs_folder(args.dir or usual_folder()))
    start_warming()
    os.chdir(folder)
    command = [program, *args.arguments]
    if not _CAN_EXEC:
        return subprocess.call(command)
    # The server takes this process over, so that whoever started it can also stop it.
    os.execv(program, command)


def _within_the_hubs_folder(where: str) -> str:
    """A hub's ``Spawner.notebook_dir`` is all that its server can see, so the lessons go in it."""
    if not (hubs := os.environ.get("JUPYTERHUB_ROOT_DIR")):
        return where
    root, folder = as_path(hubs).resolve(), as_path(where).resolve()
    # The server starts among the lessons, where a relative path would mean another place.
    os.environ["JUPYTERHUB_ROOT_DIR"] = str(root)
    return str(folder if folder.is_relative_to(root) else root / folder.name)
