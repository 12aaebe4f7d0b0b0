"""The network's compiled sums, its facts, and the samples that it cuts short."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.support import play_out, sketch
from tutor import Game, Rules, hint
from tutor.engine import jit
from tutor.engine.odds import evaluation, samples
from tutor.engine.odds.features import FACTS, MOST_FACTS, list_facts
from tutor.engine.plans.encoding import FOCUSED, PackedState, family, pack
from tutor.engine.plans.listing import find_plans, known_layout
from tutor.rules.cards import read_card

FAMILIES = [Rules(), Rules(draw=3), Rules(trips=3), Rules(3, 3)]


@jit.kernel("int64(int64[::1], int64[::1], int64, int64[::1], int64[::1])")
def facts_of(row, layout, flags, facts, scratch):
    return list_facts(state_in(row), layout, flags, facts, scratch)


state_in = jit.row_reader(PackedState)


def scenes(rules):
    for game in play_out(20_001, rules, 60):
        if len(game.history) % 6 == 0 and game.view.hidden:
            yield pack(replace(game.view, draw_pile=game.position.draw_pile))


@pytest.mark.parametrize("rules", FAMILIES, ids=str)
def test_the_compiled_evaluation_is_the_networks_plain_arithmetic(rules):
    checked = 0
    for scene in scenes(rules):
        weights = evaluation.weights_for(family(scene.flags)).astype(np.int64)
        for plan in find_plans(scene, FOCUSED, most=5):
            facts, scratch = np.zeros((2, MOST_FACTS), np.int64)
            layout, found = np.asarray(known_layout(scene)), np.zeros(1, np.int64)
            size = facts_of(np.array(plan.end), layout, scene.flags, facts, scratch)
            network = evaluation.network_of(evaluation.weights_for(family(scene.flags)))
            evaluation.evaluate_rows(np.array([plan.end]), layout, network, scene.flags, found)
            assert 0 <= facts[:size].min() <= facts[:size].max() < FACTS
            first = weights[facts[:size]].sum(axis=0) / evaluation.UNIT
            layer, (bias, output) = np.split(weights[evaluation.SECOND :] / evaluation.UNIT, [-2])
            log_odds = first[0] + (first.clip(0) @ layer + bias).clip(0) @ output
            assert found[0] / evaluation.SCALE == pytest.approx(log_odds.clip(-9, 9), abs=0.001)
            checked += 1
    assert checked


@pytest.mark.parametrize("rules", FAMILIES[:2], ids=str)
def test_a_sample_ends_the_same_alone_as_among_others(rules):
    for scene in scenes(rules):
        rows = samples.samples_of(scene)[:80]
        effort = samples.EFFORT[family(scene.flags)]
        alone = [samples.play(scene, rows[at : at + 1], effort)[0] for at in range(len(rows))]
        # The table of positions met forgets a few, and not always the same ones.
        assert np.mean(samples.play(scene, rows, effort) == alone) > 0.9


@pytest.mark.parametrize(("rules", "least"), [(FAMILIES[0], 0.68), (FAMILIES[1], 0.4)], ids=str)
def test_samples_cut_short_win_about_as_often_as_those_played_to_the_end(rules, least):
    short, whole = [], []
    for number in random.Random(0).sample(range(20_001, 30_000), 150):
        scene = pack(Game.deal(number, rules).view)
        rows = samples.samples_of(scene)[:20]
        effort = samples.EFFORT[family(scene.flags)]
        short.append(samples.play(scene, rows, effort))
        whole.append(samples.play(scene, rows, effort._replace(turns=52)))
    assert np.mean(whole) > least
    assert np.mean(short) == pytest.approx(np.mean(whole), abs=0.03)


@pytest.mark.parametrize(("pile", "nearer"), [("8H 9S 8D", "8H"), ("8D 9S 8H", "8D")])
def test_of_two_plans_that_both_win_the_one_with_fewer_draws_is_taken(pile, nearer):
    runs = "KH QC JH TC 9H 8C", "KD QS JD TS 9D 8S 7H", "KC QH JC TH 9C", "KS QD JS TD"
    view = sketch("7D 6S | 7S", *runs, pile=pile, home=(7, 6, 6, 5)).view
    assert not set(view.unknown_cards()) - set(map(read_card, ("7D", "6S")))
    assert [str(move.card or "draw") for move in hint(view).line] == ["draw", nearer, "7S"]
