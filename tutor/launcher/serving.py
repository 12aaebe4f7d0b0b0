"""What JupyterLab and Voila both need before they start."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tutor.launcher.lessons import copy_lessons
from tutor.practice.course import course, use_course_home
from tutor.practice.course.files import course_files
from tutor.storage import home
from tutor.system.files import as_path

#: Jupyter's configuration, kernel and extension for the course. Binder and JupyterHub use it too.
JUPYTER_FOLDER = Path(__file__).parent / "jupyter"
#: Tells the server's extension where the learner's lessons are.
FOLDER_VARIABLE = "KLONDIKE_TUTOR_LESSONS"
#: The address that leads to where the learner left off.
FRONT_DOOR = "/course"


def usual_folder() -> str:
    """Where the learner's copy of the lessons goes. Each course has a folder of its own."""
    return os.path.join("~", "-".join(filter(None, ("klondike-lessons", course().id))))


def prepare(where: str) -> Path:
    """Put the lessons in a folder, and the course's settings in this process's environment."""
    folder = as_path(where).absolute()
    files = course_files(course())
    if folder.resolve() == course().folder:
        # Its author is at work on it, and needs only the lessons that it takes from ours.
        files = {page.file: files[page.file] for page in course().pages if not course().owns(page)}
    for news in copy_lessons(folder, files):
        print(news, flush=True)
    use_course_home()
    # Kernels start in the lessons' folder, where a relative path would mean another place.
    os.environ["KLONDIKE_TUTOR_HOME"] = str(home())
    os.environ[FOLDER_VARIABLE] = str(folder)
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        paths = [str(JUPYTER_FOLDER), os.environ.get(variable, "")]
        os.environ[variable] = os.pathsep.join(filter(None, paths))
    return folder


def start_warming() -> subprocess.Popen[bytes] | None:
    """Compile in a process of its own, which gives its memory back when it is done."""
    if os.environ.get("KLONDIKE_TUTOR_WARM") == "0":
        return None
    command = [sys.executable, "-P", "-m", "tutor.launcher.warm"]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL)


@contextlib.contextmanager
def course_in(where: str) -> Iterator[Path]:
    """The lessons' folder, with the solver warming for as long as a server shows them."""
    folder = prepare(where)
    print(f"Your lessons are in {folder}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        print("Warning: you are root, so any notebook that you run can change the whole computer.")
    print("Keep this window open while you play. To stop, press Ctrl+C twice.", flush=True)
    warming = start_warming()
    # Jupyter has no use for this optional part of jsonschema, which takes half of its start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        yield folder
    finally:
        if warming:
            warming.terminate()
            warming.wait()
