"""Progress as earlier releases stored it, brought up to date."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from tutor.practice.learner.rows import Answer, Done, Found, Missed, Played, Reviewed, Sitting


def upgraded(old: dict[str, Any], version: int) -> dict[str, Any]:
    return _from_version_1(old) if version == 1 else _from_version_2(old)


def _from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """It lacks some tables, and its check-ups were in draw 1 and all at one level."""
    sittings = {key: list(Sitting(*row)) for key, row in old.get("checkups", {}).items()}
    return old | {"checkups": sittings}


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """The same record in rows. Its keys are kept, so a copy brought back twice counts once."""

    def each(name: str) -> Any:
        return old.get(name, {}).items()

    tables: dict[str, dict[str, tuple[Any, ...]]] = {
        "lessons": {key: Done(_time(entry)) for key, entry in each("lessons")},
        "puzzles": {key: Done(_time(entry)) for key, entry in each("puzzles")},
        "answers": {
            key: Answer(_time(entry), entry["habit"], entry["missed"], entry["drill"], "")
            for key, entry in each("answers")
        },
        "missed": {
            key: Missed(
                _time(entry), entry["habit"], "", entry["table"], {}, _tempting_move(entry), False
            )
            for key, entry in each("drills")
        },
        "games": {key: Played(entry["won"], _time(entry)) for key, entry in each("games")},
        "reviews": {key: Reviewed(_time(entry)) for key, entry in each("reviews")},
        "mistakes": {
            f"{key} {index}": Found(habit, "")
            for key, entry in each("reviews")
            for index, habit in enumerate(entry["mistakes"])
        },
    }
    return {name: {key: list(row) for key, row in rows.items()} for name, rows in tables.items()}


def _time(entry: dict[str, Any]) -> int:
    return round(1000 * datetime.fromisoformat(entry["when"]).timestamp())


def _tempting_move(drill: dict[str, Any]) -> Any:
    """The tempting move, which followed the answer."""
    return (drill["lines"] or [""])[-1]
