"""Which notebook cell is making a table, so that the cell finds its game again on its next run."""

from __future__ import annotations

from collections import Counter

from IPython.core.getipython import get_ipython

#: How many tables each run of a cell has made.
_made: Counter[str] = Counter()


def place_in_notebook() -> str | None:
    """A name for the next table of the running cell. None outside a notebook."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    # JupyterLab names the cell. Voila sends only its code.
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not cell:
        return None
    run = request["header"]["msg_id"]
    _made[run] += 1
    return f"{cell} {_made[run]}"
