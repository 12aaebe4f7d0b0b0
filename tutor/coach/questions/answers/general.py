"""Answers about Klondike itself, fitted to the rules that this game is played by."""

from __future__ import annotations

import re
from dataclasses import replace

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.facts import facts, glossary, lessons
from tutor.coach.questions.steps import Cards, any_of
from tutor.coach.questions.subject import Subject
from tutor.rules import Game
from tutor.words.grammar import count, sentence
from tutor.words.kinds import CardName

_CONDITION = re.compile(r"\[(.+?)\] ")
#: The facts that say something of a pair of cards.
_OF_CARDS = ("building", "colours", "ranks")


def tell_fact(query: q.Fact, here: Situation) -> Answer:
    fact, game = facts()[query.name], here.game
    holding, figures = _conditions(game), _figures(game)
    paragraphs = [
        _CONDITION.sub("", paragraph).format_map(figures)
        for paragraph in fact.say
        if holding.issuperset(_CONDITION.findall(paragraph))
    ]
    answer = say(
        _of_cards(query.kinds) if query.name in _OF_CARDS else "",
        *paragraphs,
        lesson=lessons().get(fact.lesson),
        because=(fact.why,),
        simply=fact.simply,
        subject=here.subject if here.last and query.kinds else Subject(),
    )
    if query.here and "playing" in holding:
        return replace(answer, advice=f"On this table I would {here.plan}.", offers=(query.here,))
    return replace(answer, advice=here.advice) if query.here else answer


def _conditions(game: Game) -> set[str]:
    rules = game.rules
    return {
        f"draw {rules.draw}",
        "unlimited" if rules.trips is None else "limited",
        "last trip" if game.view.trip == rules.trips else "another trip",
        "take-back" if rules.take_back else "no take-back",
        "split" if rules.split_runs else "whole",
        rules.scoring,
        "stuck" if game.stuck else "" if game.won or game.awaited else "playing",
    }


def _figures(game: Game) -> dict[str, object]:
    return {
        "rules": game.rules,
        "draw": game.rules.draw,
        "trips": count(game.rules.trips or 0, "trip"),
        "trip": game.view.trip,
        "score": str(game.score).replace("-", "−"),
        "hidden": game.view.hidden,
    }


def _of_cards(kinds: tuple[Cards, ...]) -> str:
    """Whether one kind of card goes on another, or what the one goes on and takes."""
    if len(kinds) == 2:
        fits = [card.fits_on(place) for card in kinds[0] for place in kinds[1]]
        can = "can" if any(fits) else "cannot"
        colour = " of the other colour" if any(fits) and not all(fits) else ""
        return sentence(f"in the columns {any_of(kinds[0])} {can} go on {any_of(kinds[1])}{colour}")
    if len(kinds) != 1:
        return ""
    colours = {card.red for card in kinds[0]}
    name = CardName(kinds[0][0].rank, red=colours.pop() if len(colours) == 1 else None)
    return sentence(f"{name.one} {name.goes_on}, and {name.takes}")


def define(query: q.Define, here: Situation) -> Answer:
    return say(*(glossary()[term][1] for term in query.terms), subject=here.subject)
