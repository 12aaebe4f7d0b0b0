"""Open the course in JupyterLab.

Flags not listed here go to JupyterLab, such as --port=8890 and --no-browser.
"""

import argparse
import os
import tempfile

from tutor.commands.arguments import add_folder_argument
from tutor.launcher.serving import course_in, usual_folder

# Somebody who gives no flags has no use for the server's log.
_QUIET = ["--ServerApp.log_level=ERROR", "--LabApp.log_level=ERROR"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)


def run(args: argparse.Namespace) -> int:
    with (
        course_in(args.dir or usual_folder()) as folder,
        tempfile.TemporaryDirectory() as workspaces,
    ):
        # The user's own JupyterLab keeps its layout, and yesterday's lessons do not all reopen.
        os.environ.setdefault("JUPYTERLAB_WORKSPACES_DIR", workspaces)
        from jupyterlab.labapp import LabApp

        # Jupyter would refuse root, whom the launcher warns instead.
        ours = [f"--ServerApp.root_dir={folder}", "--allow-root"]
        flags = [flag for flag in args.flags if flag not in ours]
        LabApp.launch_instance([*ours, *(flags or _QUIET)])
    return 0
