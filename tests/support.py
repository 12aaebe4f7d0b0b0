"""Positions and games that tests in every folder share."""

import csv
import itertools
import random
from dataclasses import replace
from pathlib import Path

from tutor import Game, Rules
from tutor.coach import analysis, choice
from tutor.coach.review import grading
from tutor.engine.odds import samples
from tutor.rules import Column, Position
from tutor.rules.cards import read_card

DATA = Path(__file__).parent / "data"

ALL_RULES = [
    Rules(draw, trips, take_back, split_runs)
    for draw, trips, take_back, split_runs in itertools.product(
        (1, 3), (None, 1, 3), (False, True), (True, False)
    )
]


def reference(name):
    """The rows of a file of right answers."""
    with (DATA / "reference" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cards(text):
    return tuple(read_card(word) for word in text.split())


def sketch(*columns, pile="", turned="", home=(0, 0, 0, 0), trip=2, **rules):
    """A game holding only the cards that matter. Write a column as "hidden cards | face up"."""
    parts = [column.rpartition("|") for column in (*columns, *[""] * (7 - len(columns)))]
    laid = tuple(Column(n, cards(down), cards(up)) for n, (down, _, up) in enumerate(parts, 1))
    return Game(Position(laid, cards(pile), cards(turned), home, trip, Rules(**rules)))


def play_out(number, rules, moves):
    """Yield one game again and again, as a seeded player who likes progress moves in it."""
    game, rng = Game.deal(number, rules), random.Random(number)
    for _ in range(moves):
        yield game
        view, legal = game.view, game.legal_moves()
        if not legal:
            return
        weights = [
            8 if move.is_home or move.card == view.top or view.column_uncovered_by(move) else 1
            for move in legal
        ]
        game.play(rng.choices(legal, weights)[0])


def forget():
    """Empty what the tutor remembers, so that the next answer is worked out afresh."""
    tutor = choice.tutors_step, choice._raced, choice._stretch, choice._challenger
    for cached in (*tutor, samples.wins, samples.orders, analysis._usual, grading._graded):
        cached.cache_clear()


def with_unseen_shuffled(game, seed):
    """A game that looks the same to the learner, with the unseen cards lying differently."""
    view = game.view
    unseen = view.unknown_cards()
    random.Random(seed).shuffle(unseen)

    def fill(pile):
        return tuple(card or unseen.pop() for card in pile)

    columns = tuple(column._replace(face_down=fill(column.face_down)) for column in view.columns)
    return Game(replace(game.position, columns=columns, draw_pile=fill(view.draw_pile)))
