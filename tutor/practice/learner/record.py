"""The stored form of a learner's progress.

It is a few tables of entries. Two records are merged entry by entry, keeping the one that says
more, so that merging loses nothing, can be repeated, and gives the same result in any order.
"""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

from tutor.storage import Store

Record = dict[str, Any]

#: Each table's fields. Where two entries share a key, the greater by these fields is kept.
TABLES: dict[str, dict[str, type]] = {
    "lessons": {"when": str},
    "puzzles": {"when": str},
    "answers": {"when": str, "habit": str, "missed": bool, "drill": bool},
    # The drills that were missed and have yet to come back.
    "drills": {"when": str, "habit": str, "deal": int, "table": str, "lines": list},
    "games": {"won": bool, "when": str},
    "reviews": {"decisions": int, "when": str, "mistakes": list},
}


def store() -> Store:
    """The progress file of this learner."""
    return Store("progress", version=1, check=check)


def now() -> str:
    """The time, written so that later times sort later."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def check(record: Record) -> None:
    """Raise ValueError unless every entry has its fields."""
    for table, fields in TABLES.items():
        entries = record.get(table, {})
        if not isinstance(entries, dict) or not all(_is_entry(e, fields) for e in entries.values()):
            raise ValueError(f"its list of {table} is not as it should be")


def _is_entry(entry: Any, fields: dict[str, type]) -> bool:
    return (
        isinstance(entry, dict)
        and all(type(entry.get(field)) is kind for field, kind in fields.items())
        and all(isinstance(item, str) for f in fields if fields[f] is list for item in entry[f])
        and 1971 <= datetime.fromisoformat(entry["when"]).year < 3000
    )


def merge(record: Record, other: Record) -> None:
    """Add to ``record`` all that ``other`` holds."""
    for table, fields in TABLES.items():
        for key, entry in other.get(table, {}).items():
            entries = record.setdefault(table, {})
            entries[key] = max(
                entry,
                entries.get(key, entry),
                key=lambda e: ([e[field] for field in fields], json.dumps(e, sort_keys=True)),
            )


def remove(record: Record, other: Record) -> None:
    """Take out of ``record`` just what ``other`` holds."""
    for table in TABLES:
        for key, entry in other.get(table, {}).items():
            if record.get(table, {}).get(key) == entry:
                del record[table][key]


def add(entries: Record, *, settled: str | None = None) -> str | None:
    """Save ``entries``, and drop the missed drill called ``settled``. Says if saving failed."""

    def change(record: Record) -> None:
        merge(record, entries)
        record.get("drills", {}).pop(settled, None)

    saved = store()
    saved.update(change)
    return saved.problem
