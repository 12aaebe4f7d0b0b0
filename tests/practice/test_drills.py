"""Drills: that they are sound, fresh, and follow what the learner gets wrong."""

import random
import threading
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest

from tests.practice.course import after
from tests.support import with_unseen_shuffled
from tests.table.panels.games import BLUNDER, MISTAKE, thrown_away
from tutor import CLASSIC, Game, Puzzle, Rules, TutorError, progress
from tutor.coach.habits.players import beginner
from tutor.coach.review import judge
from tutor.engine import odds
from tutor.practice.drills import Drills
from tutor.practice.drills.cases import KINDS, examine, stocked
from tutor.practice.drills.checkup import LEVELS, POSITIONS, bank
from tutor.practice.drills.disguise import completed, disguised
from tutor.practice.drills.forks import _spoilers, forks_in
from tutor.practice.drills.schedule import RETURN_AFTER, due, level_of, weights
from tutor.practice.drills.setting import drill_from
from tutor.practice.learner import record_review, record_takeaway
from tutor.practice.learner.record import add
from tutor.practice.learner.rows import Sitting
from tutor.practice.puzzles import Attempt
from tutor.practice.topics import TOPICS, stored_keys
from tutor.system import times

HABITS = ("hidden", "home", "empty", "step")


@pytest.fixture
def cold(monkeypatch):
    """As while the fair odds compile."""
    monkeypatch.setattr(odds, "ready", lambda: False)


@pytest.fixture
def drills():
    odds.warm()
    return Drills(random.Random(1))


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that puts it forward."""
    clock = [times.time.time_ns()]
    monkeypatch.setattr(times, "time", type("Clock", (), {"time_ns": lambda: clock[0]}))

    def forward(by):
        clock[0] += round(by.total_seconds() * 1e9)

    return forward


@pytest.fixture
def blunder():
    mistake = judge(thrown_away(MISTAKE), BLUNDER)
    record_review(thrown_away(MISTAKE + 1), [mistake])
    return mistake


def answer(puzzle, *, right):
    line = puzzle.answer if right else puzzle.wrong[0].line
    assert Attempt(puzzle).check(after(puzzle, line)).status == ("solved" if right else "wrong")


def shape(position):
    """What no disguise changes."""
    columns = ([c.hidden, *(card.rank for card in c.face_up)] for c in position.columns)
    return sorted(columns), sorted(position.home), [card.rank for card in position.turned]


@pytest.mark.parametrize("weak", HABITS)
def test_a_learner_who_fails_one_habit_gets_mostly_that_habit(cold, weak):
    drills, met = Drills(random.Random(1)), Counter()
    for _ in range(100):
        puzzle = drills.next()
        answer(puzzle, right=puzzle.habit != weak)
        met[puzzle.habit] += 1
    assert met[weak] > met.total() / 2
    assert len(met) > 2


def test_a_mistake_from_a_review_is_the_next_drill_in_disguise(drills, blunder):
    puzzle, position = drills.next(), thrown_away(MISTAKE).position
    assert (puzzle.title, puzzle.habit) == (
        "From a game of yours",
        stored_keys(blunder)[0],
    )
    assert puzzle.start != position
    assert shape(puzzle.start) == shape(position)
    assert judge(puzzle.game(), puzzle.wrong[0].line[0]).grade == "mistake"
    found = weights(progress(), TOPICS)
    assert max(found, key=found.get) == puzzle.habit


def test_a_mistake_put_right_comes_back_at_growing_intervals(drills, blunder, wait):
    days = []
    for day in range(90):
        if due(progress()):
            answer(Drills(random.Random(day)).next(), right=True)
            days.append(day)
        wait(timedelta(days=1))
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert len(gaps) >= 3
    assert gaps == sorted(set(gaps))


def test_a_missed_drill_comes_back_in_a_few_minutes_in_any_sitting(drills, wait):
    missed = drills.next()
    answer(missed, right=False)
    assert drills.next().name != missed.name
    wait(RETURN_AFTER)
    again = Puzzle.drills().next()
    assert (again.title, shape(again.start)) == ("One that you missed before", shape(missed.start))
    answer(again, right=True)
    wait(10 * RETURN_AFTER)
    assert (due(progress()), progress().drills, progress().puzzles) == ([], 2, [])


@pytest.mark.parametrize("damage", [{"table": "?"}, {"move": "?"}, {"rules": {"draw": 2}}])
def test_a_stored_drill_that_cannot_be_set_is_passed_over(drills, damage):
    key, row = stocked()[0].row()
    add(missed={key: row._replace(**damage)})
    assert drills.next().title == "What would you play?"


@pytest.mark.parametrize(("number", "draw"), [(6, 1)])
def test_every_mistake_of_a_careless_game_makes_a_drill_that_its_answer_solves(number, draw):
    game, cases = Game.deal(number, Rules(draw=draw)), []
    while len(cases) < 2 and len(game.history) < 30:
        move = beginner(game.view)
        cases += filter(None, [move.card and examine(game.position, move)])
        game.play(move)
    assert cases
    for case in cases:
        answer(drill_from(case), right=True)
        answer(drill_from(case), right=False)


def test_a_disguise_keeps_the_moves_and_can_be_saved():
    for seed, case in enumerate(stocked()[::9]):
        twin, move = disguised(case.position, case.tempting, random.Random(seed))
        assert move.card != case.tempting.card
        assert move in twin.legal_moves()
        assert len(twin.legal_moves()) == len(case.position.legal_moves())
        assert Game.from_text(Game(twin).to_json()).position == twin


def test_real_cards_that_were_never_named_are_dealt_by_chance():
    view = thrown_away(MISTAKE).view
    position = completed(type(Game.deal(1).position)(*vars(view).values()), random.Random(1))
    assert (position.unknown_cards(), position.view) == ([], view)


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_drills_keep_to_the_habit_and_the_draw_asked_for(cold, kind, draw):
    puzzle = Puzzle.drills(kind, Rules(draw=draw)).next()
    assert kind in (puzzle.habit, puzzle.recipe.row.mistake)
    assert puzzle.start.rules == Rules(draw=3 if kind == "three" else draw)
    answer(puzzle, right=True)


def test_the_search_for_drills_on_a_new_habit_tries_every_move_that_the_others_do():
    def tried(kinds):
        found = _spoilers(100_001, Rules(), kinds, lambda: False)
        return {(moves, tempting) for moves, _, tempting in found}

    assert set() < tried(["twin"]) <= tried(KINDS) <= tried(["a new habit"])


def test_drills_under_other_rules_are_judged_by_them():
    puzzle = Puzzle.drills(rules=CLASSIC).next()
    assert puzzle.start.rules.take_back
    assert judge(puzzle.game(), puzzle.wrong[0].line[0]).grade == "mistake"


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"habit": "luck"}, '"hidden"'),
        ({"rules": 3}, "Rules"),
        ({"rules": Rules(trips=1)}, "trips"),
    ],
)
def test_drills_that_cannot_be_had_are_refused(asked, said):
    with pytest.raises(TutorError, match=said):
        Puzzle.drills(**asked)


def test_a_fresh_drill_comes_from_its_deal():
    deal, moves, case = next((deal, *fork) for deal in range(1, 9) for fork in forks_in(deal))
    game = Game.deal(deal)
    for move in moves:
        game.play(move)
    assert drill_from(case).start == game.position


def test_preparing_finds_fresh_drills_and_can_be_cancelled(drills, monkeypatch):
    monkeypatch.setattr("tutor.practice.drills.supply._DEALS_A_DRILL", 2)
    cancel = threading.Event()
    cancel.set()
    drills.prepare(cancel)
    assert not any(drills._found.values())
    drills.prepare()
    fresh = {case.position for cases in drills._found.values() for case in cases}
    assert fresh & {drills.next().start for _ in range(8)}


def test_the_stock_says_what_the_review_says():
    """If this fails after a change to the tutor, run tools/stock_drills.py."""
    for case in stocked()[::9]:
        assert examine(case.position, case.tempting) == case
        reviewed = judge(Game(case.position), case.tempting)
        assert (reviewed.grade, stored_keys(reviewed)[0]) == ("mistake", case.habit)


def test_a_drills_words_do_not_depend_on_the_hidden_cards():
    for case in stocked()[::20]:
        twin = with_unseen_shuffled(Game(case.position), 1).position
        assert drill_from(examine(twin, case.tempting)).explanation == drill_from(case).explanation


@pytest.mark.parametrize("draw", [1, 3])
def test_the_checkups_positions_fill_each_level_and_hold_a_mistake(draw):
    """If this fails after a change to the tutor, run tools/checkup_bank.py."""
    questions = list(bank(draw).values())
    levels = Counter(each.level for each in questions)
    assert all(levels[level] >= POSITIONS for level in range(1, LEVELS + 1))
    assert all(examine(each.position, each.tempting) for each in questions[::12])


def test_after_a_restart_the_learners_own_drill_still_comes_first(blunder, cold):
    assert Puzzle.drills().must_wait
    assert Puzzle.drills().next().title == "From a game of yours"


def test_new_drills_rise_with_right_answers_and_fall_with_a_miss(cold, wait):
    drills, levels = Drills(random.Random(1), "hidden"), []
    for right in [*[True] * 6, False, True]:
        puzzle = drills.next()
        levels.append(min(3, sum(not move.is_draw for move in puzzle.answer)))
        answer(puzzle, right=right)
        wait(timedelta(seconds=1))
    assert levels == [1, 1, 1, 2, 2, 2, 3, 2]


def test_a_beginner_gets_the_first_four_habits_and_a_strong_player_starts_higher(cold):
    assert {Drills(random.Random(seed)).next().habit for seed in range(25)} == set(HABITS)
    add(checkups={"c": Sitting([True] * 10, 0, ["a"] * 10, 1, LEVELS)})
    assert level_of(progress()) == 3
    assert {Drills(random.Random(seed)).next().habit for seed in range(25)} > set(HABITS)


def test_the_first_drill_after_a_review_is_on_its_takeaway_and_in_its_draw(cold):
    record_takeaway(Game.deal(1, Rules(draw=3)), "twin")
    drills = Drills(random.Random(1))
    first = drills.next()
    assert (first.habit, first.start.rules.draw) == ("twin", 3)
    answer(first, right=True)
    assert drills.next().start.rules.draw == 1


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3), Rules(trips=2), CLASSIC], ids=str)
@pytest.mark.parametrize("moves", [0, 9, 30])
def test_any_position_can_be_kept_and_comes_back_until_it_is_answered(drills, rules, moves):
    game = Game.deal(43, rules)
    for _ in range(moves):
        game.play(beginner(game.view))
    progress().keep_as_drill(game)
    puzzle = drills.next()
    assert (puzzle.title, shape(puzzle.start)) == ("One that you kept", shape(game.position))
    answer(puzzle, right=True)
    assert (due(progress()), sum(progress().mistakes.values())) == ([], 0)


def test_a_position_with_no_move_is_not_kept():
    with pytest.raises(TutorError, match="You are stuck"):
        progress().keep_as_drill(thrown_away())
    with pytest.raises(TutorError, match="made from a game"):
        progress().keep_as_drill(7)
