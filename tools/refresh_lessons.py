"""Run lessons and store their outputs, so that they show their pictures before anyone runs them.

    uv run python -m tools.refresh_lessons [lessons/05-hidden-cards-first.ipynb ...]

It prints how long each lesson's cells took, which is meant to stay under 10 seconds.
"""

import argparse
import os
import tempfile
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tutor.launcher.pictures import keep_pictures

LESSONS = Path(__file__).parent.parent / "lessons"


def refresh(path: Path) -> float:
    """Run one lesson as a new learner would, save it, and return the seconds that it took."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as home:
        client = NotebookClient(notebook, store_widget_state=False, coalesce_streams=True)
        client.execute(cwd=home, env={**os.environ, "KLONDIKE_TUTOR_HOME": home})
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    seconds = sum(_seconds(cell.metadata.pop("execution")) for cell in cells)
    keep_pictures({"type": "notebook", "content": notebook})
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    return seconds


def _seconds(times: NotebookNode) -> float:
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", type=Path, default=sorted(LESSONS.glob("*.ipynb")))
    for path in parser.parse_args().lessons:
        print(f"{path.name:32} {refresh(path):5.1f} s", flush=True)


if __name__ == "__main__":
    main()
