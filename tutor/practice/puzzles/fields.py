"""The fields of a puzzle file, and what each may hold."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from tutor.practice.puzzles.source import in_field
from tutor.practice.topics import TOPICS
from tutor.rules import PRACTICE, TutorError
from tutor.rules.cards import join_words
from tutor.system.errors import shown

CHOICES = {
    "judge": ("goal", "odds", "solver"),
    "help": ("worked", "guided", "nudged", "alone"),
    "habit": tuple(TOPICS),
}
_AIDS = ("x-ray", "memory", "zones", "safe")
_KINDS: dict[str, type] = {
    **dict.fromkeys(("title", "task", "explanation", "idea"), str),
    **dict.fromkeys(("table", "moves", "answer", "also"), str),
    **dict.fromkeys(CHOICES, str),
    **dict.fromkeys(("deal", "within"), int),
    "against_odds": bool,
    **dict.fromkeys(("goal", "aids"), list),
    **dict.fromkeys(("rules", "wrong", "notes"), dict),
}
_KIND_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    list: "a list",
    dict: "a table",
    bool: "true or false",
}
_MOST_PARTS = 500
_NEEDED = ("title", "task", "goal", "answer", "explanation")


def check_fields(entry: dict[str, Any]) -> None:
    """Refuse a field that is unknown, missing or of the wrong kind. A lone goal becomes a list."""
    if isinstance(entry.get("goal"), str):
        entry["goal"] = [entry["goal"]]
    for key, value in entry.items():
        with in_field(key):
            _check_field(key, value)
    if missing := [key for key in _NEEDED if not entry.get(key)]:
        raise TutorError(f"It has no {join_words(missing, 'or')}.")


def _check_field(key: str, value: Any) -> None:
    _check_choice(key, _KINDS, "A field")
    # A deal may also have a name, such as "kpat 7".
    right_kind = type(value) is _KINDS[key] or (key == "deal" and type(value) is str)
    if not right_kind:
        raise TutorError(f"{key} must be {_KIND_NAMES[_KINDS[key]]}, not {shown(value)}.")
    if key in CHOICES:
        _check_choice(value, CHOICES[key], key)
    if key in ("goal", "aids", "wrong", "notes"):
        parts = value.values() if isinstance(value, dict) else value
        if len(parts) > _MOST_PARTS:
            raise TutorError(f"{key} holds at most {_MOST_PARTS} entries.")
        if not all(isinstance(part, str) for part in parts):
            raise TutorError(f"Everything in {key} must be text in quotes.")
    for aid in value if key == "aids" else ():
        _check_choice(aid, _AIDS, "An aid")
    for rule in value if key == "rules" else ():
        _check_choice(rule, vars(PRACTICE), "A rule")


def _check_choice(value: str, choices: Collection[str], what: str) -> None:
    if value not in choices:
        raise TutorError(f"{what} is one of {join_words(choices, 'or')}, not {value!r:.40}.")
