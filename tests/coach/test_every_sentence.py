"""Every sentence is read back as a learner would read it, and checked against the table."""

import re
from itertools import permutations

import pytest

from tests.coach.claims import CARD, check, check_difference
from tests.support import ALL_RULES, forget, play_out, with_unseen_shuffled
from tutor import Game, Rules, hint, rank_moves, why
from tutor.coach.analysis import analyse
from tutor.coach.habits.differences import differences
from tutor.coach.habits.mistakes import name_mistake
from tutor.coach.habits.players import habit_line
from tutor.coach.ranking import Ranking
from tutor.rules.cards import read_card

MORE = rf"( (or|and) (the )?{CARD})?"


def by_habit(game):
    return Ranking(analyse(game.view, odds=False), game.position)


def followed(choose, number, rules):
    game = Game.deal(number, rules)
    while line := choose(game.view):
        for move in line:
            yield game
            game.play(move)


def test_every_reason_in_thousands_of_positions_is_true():
    names, positions = set(), 0
    for number, rules in enumerate([*ALL_RULES, *[Rules()] * 6], 5001):
        for games in (play_out(number, rules, 90), followed(habit_line, number, rules)):
            for game in games:
                positions += 1
                for advice in by_habit(game):
                    for reason in advice.reasons:
                        check(game.view, advice.move, reason)
                        names.add(reason.name)
    assert positions > 4000
    assert len(names) >= 20


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(3), Rules(trips=3), Rules(3, take_back=True)], ids=str
)
def test_every_reason_of_the_hint_is_true(rules):
    for game in followed(lambda view: (advice := hint(view)) and [advice.move], 5101, rules):
        advice = hint(game)
        for reason in advice.reasons:
            check(game.view, advice.move, reason)
        assert not re.search(CARD, advice.steps[0].text)


def fair_text(game):
    """All that the tutor can say here without the solver."""
    said = [by_habit(game).text(solver=False)]
    for advice in by_habit(game):
        explanation = why(game, advice.move, odds=False, solver=False)
        said += [*explanation.paragraphs, *explanation.captions]
        said += [step.text for step in advice.steps]
        said.append(str(name_mistake(game.view, advice.move)))
    return "\n".join(said)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_no_fair_text_places_an_unseen_card_or_depends_on_one(rules):
    for game in play_out(5201 + ALL_RULES.index(rules), rules, 80):
        if len(game.history) % 8 == 0:
            text = fair_text(game)
            assert text == fair_text(with_unseen_shuffled(game, 1))
            # All that can be said of a card not seen is that it is not seen, and not home.
            text = re.sub(rf"{CARD}( and the {CARD})? (is|are) not home", "", text)
            text = re.sub(rf"(unseen|in play for the|free place from the) {CARD}{MORE}", "", text)
            text = re.sub(rf"{CARD}{MORE} may still need it", "", text)
            named = set(map(read_card, re.findall(CARD, text)))
            assert named.isdisjoint(game.view.unknown_cards()), text


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(trips=2), Rules(3, 3)], ids=str)
def test_every_difference_that_can_be_named_is_true_of_one_plan_and_not_of_the_other(rules):
    counts = set()
    for number in range(5401, 5405):
        for game in play_out(number, rules, 70):
            analysis = analyse(game.view, odds=False)
            rows = [row for row in analysis.candidates if not row.pointless]
            for one, other in permutations(rows[:3] if len(game.history) % 3 == 0 else (), 2):
                for found in differences(analysis.plans.counts, one.option.plan, other.option.plan):
                    check_difference(found)
                    counts.add(found.count)
    assert len(counts) >= 7


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(3, 3)], ids=str)
def test_no_warning_or_departure_depends_on_an_unseen_card(rules, hasty):
    for game in play_out(5501, rules, 41):
        if len(game.history) % 10 == 0:
            texts = []
            for twin in (game, with_unseen_shuffled(game, 4)):
                forget()
                texts.append((str(hint(twin)), rank_moves(twin).text(solver=False)))
            assert texts[0] == texts[1]


def test_a_consequence_replays():
    for number, rules in enumerate(ALL_RULES[::3], 5301):
        for game in play_out(number, rules, 60):
            for move in () if game.won else game.legal_moves()[:2]:
                explanation = why(game, move, odds=False, solver=False)
                assert explanation.line[0] == move
                assert len(explanation.captions) == len(explanation.line)
                copy = game.copy()
                for step in explanation.line:
                    copy.play(step)
                assert ("Now you are stuck." in explanation.captions[-1]) <= copy.stuck
