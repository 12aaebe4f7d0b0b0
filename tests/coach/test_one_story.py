"""A move has one plan, one price, one grade and one thing to blame, wherever it is shown."""

import random
import re

import pytest

from tests.table.panels.seat import Seat
from tutor import Game, Rules, hint, odds, rank_moves, review, why
from tutor.coach.analysis import analyse
from tutor.coach.judgement import GRADE_WORDS
from tutor.coach.review import judge
from tutor.practice.drills.cases import examine
from tutor.practice.puzzles.judges import fault_by_odds
from tutor.practice.topics import stored_keys
from tutor.words.grammar import word_count
from tutor.words.needs import line_of

RULES = [
    Rules(),
    Rules(3),
    Rules(trips=3),
    Rules(3, trips=3),
    Rules(3, take_back=True),
    Rules(split_runs=False),
]
MOVES, CARELESS = 45, 0.3


def check_hint(game, ranking):
    advice = hint(game)
    assert (advice is None) == (game.won or game.stuck)
    if advice is None:
        return None
    assert [row for row in ranking if row.chosen] == [advice]
    assert (advice.grade, advice.warning, advice.pointless) == ("best", None, False)
    assert advice.misses or ranking[0] == advice
    assert bool(advice.misses) == bool(analyse(game.view).overruled)
    assert advice.misses is None or re.search("[♣♦♥♠]", advice.misses)
    assert word_count(str(advice)) <= 45
    return advice


def check_row(game, row, advice, chances):
    """Every place that speaks of this move says the same. Gives its decision."""
    decision, explanation = judge(game, row.move), why(game, row.move, solver=False)
    if row.move.is_draw and len(row.line) > 1 and not row.chosen:
        # The row is graded by the plan that it advises, and one draw commits nobody to that.
        assert bool(row.warning) == (not row.grade.sound) == (explanation.better == advice)
        return decision
    assert decision.grade == row.grade
    assert explanation.reasons == row.reasons
    assert explanation.line[: len(row.line)] == row.line[: len(explanation.line)]
    assert str(chances[row.move]) in explanation.odds
    assert chances[row.move].value <= chances[advice.move].value or decision.cost.high < 0
    assert all(judge(game, twin).cost == decision.cost for twin in row.same)
    told = f"{row.warning} {explanation} {decision.text}"
    if decision.sound:
        assert row.warning is None
        assert "in 100" not in told.replace(explanation.comparison or "\0", "")
        assert not (explanation.toss_up and "in 100" in told)
    else:
        assert GRADE_WORDS[row.grade] in explanation.headline
        assert row.warning.endswith(decision.fault)
        assert explanation.costs[0] == decision.diagnosis.text
        assert explanation.better == advice
        assert decision.name != "wasting moves"
        assert decision.better == advice.move
        gap = chances[advice.move].value - chances[row.move].value
        assert set(re.findall(r"(\d+) games? in 100", told)) == {str(round(100 * gap))}
    case, in_puzzle = examine(game.position, row.move), fault_by_odds(game.view, row.move)
    assert bool(case) == bool(in_puzzle) == (row.grade == "mistake")
    if case:
        assert in_puzzle == decision.fault
        assert (case.fault, case.answer) == (decision.diagnosis.text, plain_line(game))
        assert (case.habit, case.mistake) == stored_keys(decision)
    return decision


def plain_line(game):
    choice = analyse(game.view).choice
    return line_of(choice.option.plan.essential) or choice.line


def check_coach(game, decision):
    seat = Seat(game.copy(), coach=True)
    seat.play(decision.move)
    assert seat["coach"] == {"words": decision.words, "text": decision.fault, "played": False}
    seat.table.close()


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_part_of_the_tutor_tells_the_same_story(rules):
    mistakes = 0
    for number in range(31_010, 31_030) if rules == Rules() else range(31_001, 31_010):
        game, dice, made = Game.deal(number, rules), random.Random(number), {}
        while len(game.history) < MOVES and (advice := check_hint(game, rows := rank_moves(game))):
            row = dice.choice(rows) if dice.random() < CARELESS else advice
            if len(rows) > 1 and (row != advice or advice.misses):
                chances = odds(game)
                decisions = {each.move: check_row(game, each, advice, chances) for each in rows}
                made[len(game.history)] = decisions[row.move]
                for decision in [d for d in decisions.values() if d.grade == "mistake"][:1]:
                    check_coach(game, decision)
                    mistakes += 1
            game.play(row.move)
        reviewed = {decision.index: decision for decision in review(game).decisions}
        assert {index: reviewed[index] for index in made} == made
        if mistakes:
            break
    assert mistakes
