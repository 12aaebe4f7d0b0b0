"""On games that the tutor plays, what it says of two plans is what really parts them."""

import re
from functools import cache

import pytest

from tests.coach.claims import CARD, check, check_difference
from tests.coach.claims.differences import has_way
from tests.coach.claims.facts import replays
from tests.coach.test_voice import THREE, after
from tests.support import forget, play_out, sketch
from tutor import Game, Rules, hint, rank_moves, why
from tutor.coach.analysis import analyse
from tutor.coach.habits.differences import preference
from tutor.coach.habits.plans import quickest_start

DEALS = [(640_002, Rules()), (640_003, THREE), (640_005, THREE)]


@cache
def decisions():
    """The first choice between plans for each hidden card, with the hint and the comparison."""
    found = []
    for number, rules in DEALS:
        game, asked = Game.deal(number, rules), None
        while game.view.hidden and (advice := hint(game)):
            if analyse(game.view).runner_up and asked != (asked := game.view.hidden):
                found.append((game.view, advice, why(game, advice.move, solver=False).compared))
            game.play(advice.move)
    assert len(found) > 30
    return found


def test_a_hint_names_every_card_that_its_goal_needs():
    long_plans = 0
    for view, advice, _ in decisions():
        lead = advice.reasons[0]
        check(view, advice.move, lead)
        if lead.name == "BeginsPlan":
            assert all(leg.card.name in str(advice) for leg in lead.plan.needed), advice
            assert ("does not need" in str(advice)) == (not lead.plan.needs_first), advice
            long_plans += len(lead.plan.needed) > 4
    assert long_plans


def test_a_card_is_plainly_needed_only_if_no_plan_reaches_the_goal_without_it():
    hedged = set()
    for view, advice, _ in decisions():
        if "dig out" in advice.reasons[0].text:
            plan = advice.reasons[0].plan
            others = [quickest_start(view, each.packed) for each in analyse(view).plans.ranked]
            needed = {leg.card for leg in plan.needed}
            spared = any(
                other.plan.turns == plan.turns and needed - {leg.card for leg in other.plan.legs}
                for other in filter(None, others)
            )
            assert not spared or str(advice).startswith("As one way"), advice
            hedged.add(spared)
    assert hedged == {True, False}


def test_why_never_favours_the_rival_and_its_cause_holds():
    for _, advice, compared in decisions():
        assert compared.toss_up or compared.order[0] is compared.mine, compared.text
        assert not (advice.misses and compared.toss_up)
        if compared.deciding:
            check_difference(compared.deciding)
            better, worse = (option.plan for option in compared.order)
            two_columns = len({better.turns, worse.turns} - {None}) == 2
            if two_columns and replays(better.end, worse.needed):
                assert "only a reason to wait" in compared.text


def test_a_choice_that_comes_after_the_move_is_said_to():
    later = 0
    for _, advice, compared in decisions():
        mine, other = (
            [leg.what for leg in option.plan.essential]
            for option in (compared.mine, compared.other)
        )
        if mine and mine[:1] == other[:1] and set(mine) != set(other):
            assert re.search("Both plans play|same plan", compared.text)
            assert not re.search("Unlike|can wait", str(advice))
            later += 1
    assert later


@pytest.mark.parametrize("rules", [Rules(), THREE], ids=str)
def test_the_habits_hold_nothing_against_a_plan_that_can_follow_their_own(rules):
    told = 0
    for number in range(5601, 5607):
        for game in play_out(number, rules, 70):
            plans = analyse(game.view, odds=False).plans
            if len(game.history) % 2 or not plans.runner_up:
                continue
            best, second = plans.best.plan, plans.runner_up.plan
            if (found := preference(plans.counts, best, second)) is None:
                continue
            check_difference(found)
            assert not found.count.tell(second, best)
            if found.told.culprit and replays(best.end, second.needed):
                assert "until the next card is seen" in found.told.gain
                told += 1
            elif found.habit == "next" and (both := second.then(best)):
                assert not all(has_way(both, card) for card in found.told.victims)
    assert told


def test_the_tutors_move_is_compared_by_the_sequel_that_it_was_chosen_for():
    moves = (
        "AC>home AD>home draw*8 8S>4 draw*3 2D>home draw*4 AH>home KH>2 QS>2 draw 9C>1 8D>1 "
        "2C>home draw*4 AS>home JH>2 draw*4 3C>home draw*4 2H>home draw*4 3H>home draw*2 2S>home "
        "3S>home 7C>1 9S>3 6H>1"
    )
    game = after(640030, moves, THREE)
    explanation = why(game, hint(game).move, solver=False)
    assert explanation.compared.order[0] is explanation.compared.mine


def test_a_rival_gains_nothing_by_a_sequel_that_the_tutors_move_can_have_too():
    moves = (
        "AC>home QD>1 draw*13 5H>4 4C>4 draw*3 TC>3 9D>3 draw*4 2H>6 AH>home 2H>home 2D>6 QH>7 "
        "KC>2 6C>7 8C>3 7H>3 6H>5 7C>4 draw*2 8S>7 draw*8 9S>5 draw*9 JC>1 TD>1 draw*7 3H>3 "
        "draw*4 2S>3 draw*6 5C>4 draw*7 2C>home 3C>home 9H>5 JS>2 draw*4 8D>1 draw 7D>5 6S>5 "
        "draw*2 5D>5 draw*2 4S>5 3H>5 4C>home 5C>home 5S>4"
    )
    game = after(641004, moves, THREE)
    assert why(game, hint(game).move, solver=False).toss_up


def test_a_card_that_lies_on_the_twin_is_not_said_to_need_a_place():
    game = sketch("KC | 5S", "QD | 5C 4H", home=(0, 3, 0, 4))
    assert not re.search(f"{CARD}.* need", str(why(game, "5S home", odds=False, solver=False)))


def test_a_harmless_draw_is_warned_against_only_for_its_plan():
    moves = (
        "4D>7 5S>4 6C>2 draw AH>home draw*2 QS>5 3S>4 KD>3 draw*4 AS>home draw*3 AC>home draw*4 "
        "2S>home draw JH>3 TS>3 draw*6 2C>home draw*6 QC>5 draw*7 9H>3 8S>3"
    )
    game = after(640014, moves)
    assert (
        rank_moves(game)
        .of("draw")
        .warning.startswith("A mistake only if you go on to play this plan before the tutor’s. ")
    )


def test_a_king_is_not_said_to_need_a_second_space_when_the_plan_makes_an_earlier_one():
    moves = (
        "9S>3 4S>5 TH>4 draw*15 AC>home 2C>home draw*4 6C>1 5D>1 QD>3 AD>home draw 8D>4 draw*2 "
        "3H>1 2S>1 JS>3 8C>4 7S>3 AS>home 2S>home JC>2 draw 7D>4 draw*5 TD>2 9C>2 6D>3 draw 6S>4 "
        "draw 4C>7 draw*2 AH>home 2H>home 3H>home 5H>4 draw*4 5S>3 3C>home 3S>home KC>6 draw 3D>4 "
        "QS>3 JD>3 4H>home 9H>5"
    )
    advice = hint(game := after(720012, moves, THREE))
    assert "the K♥ is to take the column left by the Q♥" in str(advice)
    for reason in advice.reasons:
        check(game.view, advice.move, reason)


def test_a_hint_is_the_same_whatever_was_analysed_before():
    forget()
    game, said = Game.deal(640_030, THREE), []
    while len(game.history) < 40:
        said.append((game.view, str(advice := hint(game))))
        game.play(advice.move)
    forget()
    for view, words in said[::-3]:
        rank_moves(view).text(solver=False)
        assert str(hint(view)) == words
