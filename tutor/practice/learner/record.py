"""The stored form of a learner's progress.

It is a few tables of rows. Two records are merged row by row, keeping the one that says more, so
that merging loses nothing, can be repeated, and gives the same result in any order.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tutor.practice.learner import rows
from tutor.practice.learner.upgrade import upgraded
from tutor.storage import Store
from tutor.system.times import TIMES, now

Record = dict[str, Any]
Row = TypeVar("Row", bound=tuple[Any, ...])

VERSION = 3
#: An hour of practice a day adds about half a megabyte a year.
MAX_PROGRESS_BYTES = 25_000_000
#: Only the latest of the positions that went wrong are kept, since each takes some 300 bytes.
MOST_MISSED = 1000

TABLES: dict[str, type[Any]] = {
    "learner": rows.Done,
    "lessons": rows.Done,
    "reading": rows.Reading,
    "puzzles": rows.Done,
    "wrong": rows.Wrong,
    "answers": rows.Answer,
    "missed": rows.Missed,
    "games": rows.Played,
    "reviews": rows.Reviewed,
    "mistakes": rows.Found,
    "measures": rows.Measured,
    "measures_3": rows.Measured,
    "takeaway": rows.Takeaway,
    "checkups": rows.Sitting,
}
#: The table of each draw's measures.
MEASURES = {1: "measures", 3: "measures_3"}
_FIELDS = {table: get_type_hints(kind) for table, kind in TABLES.items()}
_LARGEST_FIGURE = 1e6

_watchers: set[Callable[[], object]] = set()


def store() -> Store:
    """The progress file of this learner."""
    return Store("progress", VERSION, check, upgrade=upgraded, limit=MAX_PROGRESS_BYTES)


def table(record: Record, name: str, kind: Callable[..., Row]) -> dict[str, Row]:
    """The rows of one table, by their keys."""
    return {key: kind(*row) for key, row in record.get(name, {}).items()}


def check(record: Record) -> None:
    """Raise ValueError unless every row has its fields."""
    for name, fields in _FIELDS.items():
        if not _is_table(record.get(name, {}), fields):
            raise ValueError(f"its list of {name} is not as it should be")


def _is_table(found: Any, fields: dict[str, Any]) -> bool:
    if type(found) is not dict:
        return False
    if not all(type(row) is list and len(row) == len(fields) for row in found.values()):
        return False
    columns = zip(*found.values(), strict=True)
    return all(map(_fits, fields, fields.values(), columns))


def _fits(field: str, kind: Any, values: Any) -> bool:
    """Whether all the ``values`` of one field are of its ``kind``, and within reason."""
    container = get_origin(kind)
    if kind is object or not values:
        return True
    if set(map(type, values)) != {container or kind}:
        return False
    if container:
        parts = (value.values() if container is dict else value for value in values)
        return _fits("", get_args(kind)[-1], [item for part in parts for item in part])
    if field in ("when", "earliest"):
        return min(values) in TIMES and max(values) in TIMES
    return kind not in (int, float) or all(0 <= value <= _LARGEST_FIGURE for value in values)


def merge(record: Record, other: Record) -> None:
    """Add to ``record`` all that ``other`` holds."""
    for name in TABLES:
        for key, row in other.get(name, {}).items():
            kept = record.setdefault(name, {})
            if kept.setdefault(key, row) != row:
                lesser, kept[key] = sorted((row, kept[key]), key=_rank)
                if name == "checkups" and rows.Sitting(*lesser).finished:
                    # It was finished in two ways, on two computers.
                    kept[key + " " + "".join(str(int(each)) for each in lesser[0])] = lesser
    if len(missed := record.get("missed", {})) > MOST_MISSED:
        for key in sorted(missed, key=lambda key: (missed[key][0], key))[:-MOST_MISSED]:
            del missed[key]


def _rank(row: list[Any]) -> list[Any]:
    """Of two lists the longer says more, as of a check-up that has got further."""
    return [
        (len(value), json.dumps(value, sort_keys=True)) if type(value) in (dict, list) else value
        for value in row
    ]


def remove(record: Record, other: Record) -> None:
    """Take out of ``record`` just what ``other`` holds."""
    for name in TABLES:
        for key, row in other.get(name, {}).items():
            if record.get(name, {}).get(key) == row:
                del record[name][key]


def add(**tables: Mapping[str, tuple[Any, ...]]) -> str | None:
    """Save some rows of each of ``tables``. Says if saving failed.

    A learner who has no id gets one.
    """
    new = {name: {key: list(row) for key, row in some.items()} for name, some in tables.items()}
    identity = {secrets.token_hex(8): [now()]}

    def change(record: Record) -> None:
        record["learner"] = record.get("learner") or dict(identity)
        merge(record, new)

    saved = store()
    saved.update(change)
    if new:
        announce()
    return saved.problem


def watch(watcher: Callable[[], object]) -> Callable[[], None]:
    """Call ``watcher`` whenever this process changes the record. Gives a function that stops it."""
    _watchers.add(watcher)
    return lambda: _watchers.discard(watcher)


def announce() -> None:
    for watcher in tuple(_watchers):
        watcher()
