"""Runs a lesson's cells, given in JSON on standard input: ``python -m tutor.launcher.trial LOG``.

The log gets the id of each cell as it starts, and then the line and the words of any error.
"""

from __future__ import annotations

import json
import os
import sys
import traceback
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell


def _run(cells: dict[str, str], log: Path) -> None:
    shell = InteractiveShell.instance()
    for cell, code in cells.items():
        log.write_text(json.dumps([cell, 1, "Python stopped in this cell."]), "utf-8")
        result = shell.run_cell(code)
        if error := result.error_before_exec or result.error_in_exec:
            # The shell drops the blank lines that a cell begins with.
            line = _line_of(error) + code[: len(code) - len(code.lstrip())].count("\n")
            words = error.msg if isinstance(error, SyntaxError) else error
            log.write_text(json.dumps([cell, line, f"{type(error).__name__}: {words}"]), "utf-8")
            return
    log.write_text("null", "utf-8")


def _line_of(error: BaseException) -> int:
    """The line of the cell itself, however deep the error arose."""
    frames = traceback.extract_tb(error.__traceback__)
    own = next((frame.lineno for frame in frames if frame.name == "<module>"), None)
    is_unread = isinstance(error, SyntaxError) and "ipython-input" in (error.filename or "")
    return (getattr(error, "lineno", None) if is_unread else own) or 1


if __name__ == "__main__":
    _run(json.load(sys.stdin), Path(sys.argv[1]))
    os._exit(0)  # The tables' threads may still be thinking.
