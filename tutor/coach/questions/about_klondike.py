"""Answers about the game itself, fitted to the rules that this game is played by."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tutor.coach.questions.answer import Answer, Question
from tutor.coach.questions.mentions import CardName
from tutor.coach.questions.words import data
from tutor.rules import Game
from tutor.rules.cards import ACE, KING
from tutor.words.grammar import count

_CONDITION = re.compile(r"\[(.+?)\] ")


class Fact(NamedTuple):
    ask: str
    say: list[str]


@cache
def facts() -> dict[str, Fact]:
    """Each fact, under the intent that asks for it."""
    table = tomllib.loads(data("facts.toml"))
    return {f"rule.{name}": Fact(**fact) for name, fact in table.items()}


def tell_fact(question: Question, intent: str) -> Answer:
    """The fact that ``intent`` asks for."""
    said = _asked_for(question, facts()[intent].say)
    holding, figures = _conditions(question.game), _figures(question.game)
    paragraphs = [
        _CONDITION.sub("", paragraph).format_map(figures)
        for paragraph in said
        if all(c in holding or c.startswith("?") for c in _CONDITION.findall(paragraph))
    ]
    if intent == "rule.building":
        paragraphs[:0] = dict.fromkeys(_neighbours(question))
    return Answer("rule", tuple(paragraphs))


def _asked_for(question: Question, paragraphs: list[str]) -> list[str]:
    """Of a glossary, only the entries that the question names, if it names any."""
    entries = [paragraph for paragraph in paragraphs if paragraph.startswith("[?")]
    others = [entry for entry in entries if not question.says(*entry[2 : entry.index("]")].split())]
    return paragraphs if others == entries else [p for p in paragraphs if p not in others]


def _conditions(game: Game) -> set[str]:
    rules = game.rules
    return {
        f"draw {rules.draw}",
        "unlimited" if rules.trips is None else "limited",
        "last trip" if game.view.trip == rules.trips else "another trip",
        "take-back" if rules.take_back else "no take-back",
        "split" if rules.split_runs else "whole",
        rules.scoring,
        "" if rules.scoring == "none" else "scored",
        "stuck" if game.stuck else "" if game.won else "playing",
    }


def _figures(game: Game) -> dict[str, object]:
    view = game.view
    return {
        "deal": "a deal with no number" if game.number is None else f"deal {game.number}",
        "rules": game.rules,
        "draw": game.rules.draw,
        "trips": count(game.rules.trips or 0, "trip"),
        "trip": view.trip,
        "moves": count(len(game.history), "move"),
        "score": str(game.score).replace("-", "−"),
        "hidden": view.hidden,
        "draw_pile": len(view.draw_pile),
        "turned": len(view.turned),
        "home": sum(view.home),
    }


def _neighbours(question: Question) -> Iterator[str]:
    """What each kind of card in the question goes on, and what it takes."""
    for token in question.tokens:
        if token.card and token.card.rank:
            red = None if len({c.red for c in token.card.cards}) > 1 else token.card.cards[0].red
            name = CardName(token.card.rank, red=red)
            yield f"{a_kind(name).capitalize()} {goes_on(name)} and {takes(name)}."


def a_kind(name: CardName) -> str:
    """``a red 7``, ``an ace``."""
    return f"{'an' if str(name).startswith(('a', '8')) else 'a'} {name}"


def _neighbour(name: CardName, step: int) -> str:
    rank = (name.rank or 0) + step
    if name.red is None:
        return f"{a_kind(CardName(rank))} of the other colour"
    return a_kind(CardName(rank, red=not name.red))


def goes_on(name: CardName) -> str:
    return "goes into an empty column" if name.rank == KING else f"goes on {_neighbour(name, 1)}"


def takes(name: CardName) -> str:
    return "takes no card" if name.rank == ACE else f"takes {_neighbour(name, -1)}"
