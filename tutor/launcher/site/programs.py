"""Running the programs that a build needs, and saying why one failed."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from tutor.system.errors import TutorError

_LAST_LINES = 8


def run(purpose: str, *command: str | Path, cwd: Path, **environment: str) -> str:
    """What the command printed. ``purpose`` ends the sentence "The build could not…"."""
    program, *arguments = command
    done = subprocess.run(
        [shutil.which(program) or program, *arguments],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).strip().splitlines()[-_LAST_LINES:])
        raise TutorError(f"The build could not {purpose}. The last that it heard was:\n{said}")
    return done.stdout
