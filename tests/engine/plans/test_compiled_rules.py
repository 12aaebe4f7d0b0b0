"""The packed rules say the same as the rules written for people."""

from dataclasses import replace

import pytest

from tests.coach.claims.facts import can_move_soon, soon
from tests.support import ALL_RULES, play_out, sketch
from tutor import Game, Rules
from tutor.engine import jit
from tutor.engine.cardsets import BIT, CARD_AT, cards_in
from tutor.engine.odds import samples
from tutor.engine.plans.encoding import FOCUSED, NOBODY, TIDY_COLUMNS, pack, safe_cards
from tutor.engine.plans.lines import moves_of
from tutor.engine.plans.listing import find_plans
from tutor.engine.plans.outcomes import outcome_between, outcomes
from tutor.rules import DECK, DRAW


def seen_views(rules):
    """Views from random play, as they would be with the pile already known."""
    for number in (20_001, 20_002):
        for game in play_out(number, rules, 50):
            if len(game.history) % 5 == 0:
                yield replace(game.view, draw_pile=game.position.draw_pile)


def test_the_cards_that_a_card_fits_on_are_four_places_up():
    for card in DECK:
        parents = {BIT[other] for other in DECK if card.fits_on(other)}
        assert parents == {BIT[card] + 4, BIT[card] + 4 ^ 1} & set(range(52))
        assert CARD_AT[BIT[card] ^ 1] == card.twin


def test_the_packed_safe_cards_are_the_safe_cards():
    view = sketch(home=(4, 2, 5, 3)).view
    safe = safe_cards(pack(view).state.home)
    for card in filter(view.is_next_home, DECK):
        assert bool(safe >> BIT[card] & 1) == view.is_safe(card)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.parametrize("manner", [0, FOCUSED | TIDY_COLUMNS], ids=["plain", "usual"])
def test_every_plan_is_legal_and_leads_where_the_search_said(rules, manner):
    checked = 0
    for view in seen_views(rules):
        for plan in find_plans(pack(view), manner, most=12):
            here = view
            for move in moves_of(view, plan.moves, tidy=bool(manner)):
                assert move in here.legal_moves()
                here = here.after(move)
            assert any(column.turning for column in here.columns) == (plan.end.left != NOBODY)
            # In draw 1 the line also sends home the safe pile cards that it passes.
            if not manner or rules.draw == 3:
                assert pack(here) == plan.scene()
            checked += 1
    assert checked


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_the_planner_finds_the_same_before_it_is_compiled(rules, monkeypatch):
    def found(view):
        plans = find_plans(pack(view), FOCUSED | TIDY_COLUMNS, most=12)
        return plans, plans and outcomes(pack(view), [plan.end for plan in plans])

    views = list(seen_views(rules))[::2]
    compiled = list(map(found, views))
    for kernel in jit.kernels("plans"):
        assert kernel.ready
        monkeypatch.setattr(kernel, "_compiled", None)
    assert list(map(found, views)) == compiled
    assert any(plans for plans, _ in compiled)


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(3, 3), Rules(3, None, True)], ids=str)
def test_looking_ahead_finds_what_every_line_of_three_moves_does(rules):
    for view in list(seen_views(rules))[::3]:
        outcome = outcome_between(view, view)
        assert outcome.exact
        for card in cards_in(outcome.unseen):
            assert bool(outcome.movable_soon >> BIT[card] & 1) == can_move_soon(view, card)
        for card in cards_in(outcome.covering | outcome.end.pile):
            assert bool(outcome.moved_soon >> BIT[card] & 1) == can_move_soon(view, card)
        shown = {card for table in soon(view) for card in table.draws_to_reach()}
        assert set(cards_in(outcome.shown_soon)) == shown


def test_drawing_changes_no_scene_in_draw_one():
    view = sketch("2C | 9H", pile="4S 5D KH").view
    assert pack(view) == pack(view.after(DRAW))


def test_a_plan_that_only_pads_another_is_dropped():
    view = sketch("2C | 9H", "TS", "4D", home=(0, 3, 0, 0)).view
    assert "4D>home" in map(str, view.legal_moves())
    assert [len(plan.moves) for plan in find_plans(pack(view), 0, most=9)] == [1]


def test_each_sample_lays_out_every_unseen_card_and_each_place_gets_each_card_equally():
    view = Game.deal(20_001, Rules()).view
    scene = pack(view)
    rows = samples.samples_of(scene)
    unseen = sorted(BIT[card] for card in view.unknown_cards())
    assert all(sorted(row) == unseen for row in rows.tolist())
    assert all(sorted(place) == unseen for place in rows[: len(unseen)].T.tolist())
