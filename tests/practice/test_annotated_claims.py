"""The course's annotated deals say only true things.

A ``# check:`` comment in a deal's file states what the note above it claims, about the position
reached at that line. ``after MOVES:`` in front tests the claim further down a side line.
"""

import re
from functools import reduce
from importlib.resources import files

import pytest

from tutor import AnnotatedDeal
from tutor.coach.analysis import analyse
from tutor.engine.solver import solve
from tutor.practice.annotated.deal import built_in_names
from tutor.practice.puzzles.search import card_lines
from tutor.rules import Position
from tutor.rules.cards import read_card
from tutor.rules.notation import legal_move


def cost(game, move):
    return analyse(game.view).of(legal_move(game.view, move)).cost


def covers(game, card, *others):
    column = game.position.column_of(read_card(card))
    return set(map(read_card, others)) <= set(column.face_down)


def no_turn(game):
    """Whether no move in the columns turns a card."""
    return not any((c := game.view.column_uncovered_by(m)) and c.hidden for m in game.legal_moves())


def place(game, card, number):
    """Whether ``card`` comes at that place in a trip through the pile."""
    return (game.view.turned + game.view.draw_pile)[int(number) - 1] == read_card(card)


CLAIMS = {
    "won": lambda game: game.won,
    "stuck": lambda game: game.stuck,
    "winnable": lambda game: solve(game, nodes=5_000_000).status == "winnable",
    "lost": lambda game: solve(game, nodes=5_000_000).status == "unwinnable",
    "hidden": lambda game, count: game.view.hidden == int(count),
    "moves": lambda game, count: len(game.history) == int(count),
    "safe": lambda game, card: game.view.is_safe(read_card(card)),
    "unsafe": lambda game, card: not game.view.is_safe(read_card(card)),
    "home": lambda game, *cards: all(game.view.is_home(read_card(card)) for card in cards),
    "sound": lambda game, *move: analyse(game.view).of(" ".join(move)).grade.sound,
    "mistake": lambda game, *move: cost(game, " ".join(move)).is_mistake,
    "no-turn": no_turn,
    "covers": covers,
    "reach": lambda game, card: read_card(card) in game.view.draws_to_reach(),
    "misses": lambda game, card: read_card(card) not in game.view.draws_to_reach(),
    "place": place,
}


def claims():
    for name in built_in_names():
        text = (files("tutor.practice.annotated") / "deals" / f"{name}.txt").read_text("utf-8")
        for match in re.finditer(r"^# check: (?:after (.+): )?(.+)$", text, re.MULTILINE):
            # A question that is still open at this line has no answer to play yet.
            before = re.sub(r"^(Your move|Also):.*", "", text[: match.start()], flags=re.MULTILINE)
            side_line = f"Play: {match[1]}" if match[1] else ""
            yield pytest.param(before + side_line, match[2], id=f"{name}-{match[2]}")


@pytest.mark.parametrize(("text", "claim"), list(claims()))
def test_each_claim_of_a_note_holds(text, claim):
    deal = AnnotatedDeal.from_text(text)
    kind, *details = claim.split()
    assert CLAIMS[kind](deal.game(len(deal.steps)), *details)


@pytest.mark.parametrize("name", built_in_names())
def test_every_step_has_a_note_and_the_file_is_written_back_the_same(name):
    deal = AnnotatedDeal.load(name)
    assert all(step.note for step in deal.steps)
    assert AnnotatedDeal.from_text(deal.to_text()) == deal


@pytest.mark.parametrize("name", built_in_names())
def test_no_question_is_answered_with_a_mistake(name):
    deal = AnnotatedDeal.load(name)
    for index, step in enumerate(deal.steps):
        if step.question:
            start = deal.game(index).position
            for line in card_lines(start):
                if line[-1] in (step.answer, *step.also):
                    view = reduce(Position.after, line[:-1], start).view
                    assert not analyse(view).of(line[-1]).cost.is_mistake, step.question
