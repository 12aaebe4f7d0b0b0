"""Drills: that they are sound, fresh, and follow what the learner gets wrong."""

import random
import threading
from collections import Counter

import pytest

from tests.practice.course import after
from tests.support import with_unseen_shuffled
from tutor import Game, Puzzle, progress
from tutor.engine import odds
from tutor.practice.drills import Drills
from tutor.practice.drills.forks import DRILLED, forks_in
from tutor.practice.drills.schedule import RETURN_AFTER, weights
from tutor.practice.drills.setting import drill_from, recipe_of
from tutor.practice.drills.supply import stock
from tutor.practice.learner import record_mistakes
from tutor.practice.learner.record import add, store
from tutor.practice.puzzles import Attempt


@pytest.fixture
def drills(monkeypatch):
    """Drills from the stock alone, as while the fair odds compile."""
    monkeypatch.setattr(odds, "ready", lambda: False)
    return Drills(random.Random(1))


def answer(puzzle, *, right):
    line = puzzle.answer if right else puzzle.wrong[0].line
    assert Attempt(puzzle).check(after(puzzle, line)).status == ("solved" if right else "wrong")


@pytest.mark.parametrize("weak", DRILLED)
def test_a_learner_who_fails_one_habit_gets_mostly_that_habit(drills, weak):
    new_drills = Counter()
    for _ in range(70):
        puzzle = drills.next()
        answer(puzzle, right=puzzle.habit != weak)
        new_drills[puzzle.habit] += "missed" not in puzzle.title
    assert new_drills[weak] > new_drills.total() / 2
    assert len(+new_drills) > 2


def test_mistakes_in_reviewed_games_steer_the_drills_too():
    game = Game.deal(1)
    record_mistakes(game, ["sending everything home"] * 3, 20)
    found = weights(store().read())
    assert max(found, key=found.get) == "home"


def test_a_missed_drill_comes_back_later_until_it_is_answered_right(drills):
    missed = drills.next()
    answer(missed, right=False)
    names = []
    for _ in range(12):
        puzzle = drills.next()
        answer(puzzle, right=True)
        names.append(puzzle.name)
    assert names.index(missed.name) == RETURN_AFTER
    assert names.count(missed.name) == 1
    assert (progress().drills, progress().puzzles) == (13, [])


def test_a_missed_drill_comes_back_in_another_sitting(drills):
    first, *others = (drills.next() for _ in range(RETURN_AFTER + 1))
    answer(first, right=False)
    for puzzle in others:
        answer(puzzle, right=True)
    assert Puzzle.drills().next().start == first.start


def test_a_stored_drill_that_cannot_be_set_is_passed_over(drills):
    entry = {"when": "2000-01-01", "habit": "home", "deal": 1, "table": "?", "lines": []}
    add({"drills": {"drill-1-home": entry}})
    for _ in range(RETURN_AFTER + 2):
        answer(drills.next(), right=True)
    assert progress().drills == RETURN_AFTER + 2


def test_a_fresh_drill_comes_from_its_deal_and_the_odds_are_against_its_temptation():
    forks = [fork for deal in range(1, 9) for fork in forks_in(deal)]
    assert len(forks) > 3
    for fork in forks:
        game = Game.deal(fork.deal)
        for move in fork.moves:
            game.play(move)
        puzzle = drill_from(recipe_of(fork))
        assert puzzle.start == game.position
        assert odds.cost(game.view, fork.tempting).is_mistake
        answer(puzzle, right=True)


def test_prepared_drills_are_fresh_and_preparing_can_be_cancelled(monkeypatch):
    monkeypatch.setattr("tutor.practice.drills.supply._READY_FOR_EACH_HABIT", 1)
    drills, cancel = Drills(random.Random(2)), threading.Event()
    cancel.set()
    drills.prepare(cancel)
    monkeypatch.setattr(odds, "ready", lambda: False)
    assert drills.next().recipe in stock()
    drills.prepare()
    assert drills.next().recipe not in stock()


def test_the_odds_are_against_the_temptations_in_a_sample_of_the_stock():
    assert min(Counter(recipe.habit for recipe in stock())[habit] for habit in DRILLED) >= 20
    for puzzle in map(drill_from, stock()[::4]):
        assert odds.cost(puzzle.start.view, puzzle.wrong[0].line[0]).is_mistake, puzzle.name


def test_a_drills_words_do_not_depend_on_the_hidden_cards():
    for recipe in stock()[::5]:
        puzzle = drill_from(recipe)
        twin = drill_from(recipe._replace(table=with_unseen_shuffled(puzzle.game(), 1).to_text()))
        assert (twin.explanation, twin.wrong) == (puzzle.explanation, puzzle.wrong)
