"""What is true of Klondike on any table: the facts, the glossary and the lessons, from data/."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Lesson(NamedTuple):
    """A lesson to read next: its notebook, beside the others of the course, and its title."""

    file: str
    title: str


class FactText(NamedTuple):
    """One entry of facts.toml, which explains these fields."""

    ask: str
    say: list[str]
    why: str = "That is simply how Klondike is played."
    simply: str = ""
    here: str = ""
    lesson: str = ""


def _data(name: str) -> str:
    return (files(__package__) / "data" / name).read_text(encoding="utf-8")


@cache
def facts() -> dict[str, FactText]:
    return {name: FactText(**fact) for name, fact in tomllib.loads(_data("facts.toml")).items()}


@cache
def lessons() -> dict[str, Lesson]:
    """The lessons that facts point to, by their short names."""
    return {name: Lesson(*entry) for name, entry in tomllib.loads(_data("lessons.toml")).items()}


@cache
def glossary() -> dict[str, tuple[str, str]]:
    """For each way to write a term: the term and its meaning."""
    entries = [line.partition(": ") for line in _data("glossary.txt").splitlines()]
    return {
        name: (names.split(", ")[0], meaning)
        for names, _, meaning in entries
        if meaning and not names.startswith("#")
        for name in names.split(", ")
    }
