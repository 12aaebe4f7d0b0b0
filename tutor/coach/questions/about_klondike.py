"""Answers about the game itself, fitted to the rules that this game is played by."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from typing import NamedTuple

from tutor.coach.questions.answer import Answer, Unclear, say
from tutor.coach.questions.obstacles import pair_rule
from tutor.coach.questions.question import Question
from tutor.coach.questions.words import data
from tutor.rules import Game
from tutor.rules.cards import join_words
from tutor.words.grammar import count, sentence

_CONDITION = re.compile(r"\[(.+?)\] ")
#: The fact behind each habit, for a learner who asks "why?" once more.
PRINCIPLES = {
    "hidden": "rule.hidden-first",
    "home": "rule.safe",
    "empty": "rule.emptying",
    "step": "rule.in-step",
    "pile": "rule.pile-sense",
    "twin": "rule.twins",
}


class Fact(NamedTuple):
    ask: str
    say: list[str]
    #: The answer to "why?", and a question that brings the fact to this table.
    why: str = "That is simply how Klondike is played."
    here: str = ""


@cache
def facts() -> dict[str, Fact]:
    """Each fact, under the intent that asks for it."""
    table = tomllib.loads(data("facts.toml"))
    return {f"rule.{name}": Fact(**fact) for name, fact in table.items()}


def tell_fact(question: Question, intent: str) -> Answer:
    """The fact that ``intent`` asks for."""
    fact, game = facts()[intent], question.game
    holding, figures = _conditions(game), _figures(game)
    paragraphs = [
        _CONDITION.sub("", paragraph).format_map(figures)
        for paragraph in _asked_for(question, fact.say)
        if all(c in holding or c.startswith("?") for c in _CONDITION.findall(paragraph))
    ]
    if intent in ("rule.building", "rule.colours", "rule.ranks", "rule.space"):
        at = int(intent == "rule.space")
        paragraphs[at:at] = _neighbours(question, every=intent == "rule.building")
    if question.says("mean"):
        terms = terms_in(" ".join(token.text for token in question.tokens))
        paragraphs[:0] = [meaning for name, meaning in terms[:1] if name not in _EVERYDAY]
    offers = [fact.here] if fact.here and "playing" in holding else []
    return say(*paragraphs, follow_ups=offers)._noting(because=(fact.why,))


def _asked_for(question: Question, paragraphs: list[str]) -> list[str]:
    """Of a list, only the entries that the question names, if it names any."""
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


def _neighbours(question: Question, every: bool) -> list[str]:
    """Whether the two kinds of card in the question fit, or what the one goes on and takes."""
    names = [token.card for token in question.mentions() if token.card]
    if len(names) == 2 and question.says("onto", "to"):
        return [pair_rule(*names)]
    said = [sentence(f"{name.one} {name.goes_on} and {name.takes}") for name in names]
    return list(dict.fromkeys(said)) if every or question.says("space", "onto") else []


@cache
def glossary() -> dict[str, tuple[str, str]]:
    """For each way to write a term: the term and its meaning."""
    entries = [line.partition(": ") for line in data("glossary.txt").splitlines()]
    return {
        name: (names.split(", ")[0], meaning)
        for names, _, meaning in entries
        if meaning and not names.startswith("#")
        for name in names.split(", ")
    }


def terms_in(text: str) -> list[tuple[str, str]]:
    """The terms that ``text`` uses, in order, each with its meaning."""
    names = "|".join(sorted(glossary(), key=len, reverse=True))
    found = re.findall(rf"\b({names})(?:s|es|ed|ing)?\b", text.lower().replace("-", " "))
    return list(dict.fromkeys(glossary()[name] for name in found))


def define(question: Question) -> Answer:
    """What the words in the question mean."""
    terms = terms_in(" ".join(token.text for token in question.tokens))
    # "Move" and "card" turn up in many a question about another word.
    terms = [term for term in terms if term[0] not in _EVERYDAY] or terms
    if terms:
        reading = f"What is meant by {join_words(f'“{name}”' for name, _ in terms)}?"
        return say(*(meaning for _, meaning in terms), reading=reading)._noting(gist=terms[0][1])
    parts = [glossary()[name][1] for name in ("tableau", "stock", "waste", "foundation")]
    if question.says("unknown", "elsewhere"):
        said = "That is not a word that I can explain. You could ask:"
        raise Unclear(said, facts()["rule.word"].ask, "Can you say that more simply?")
    return say(*parts)


_EVERYDAY = ("move", "pile", "column", "deal", "tutor", "turn a card", "draw", "hint")
