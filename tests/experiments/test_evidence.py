import html

import pytest

from tutor import TutorError, evidence
from tutor.experiments.evidence.findings import RUNS, TOPICS
from tutor.experiments.evidence.runs import FIRST_DEAL, UNDECIDED


@pytest.mark.parametrize("run", RUNS, ids=str)
def test_a_sample_of_each_shipped_run_comes_out_the_same_again(run):
    """If this fails after a change to a player, run tools/make_evidence.py."""
    shipped = run.shipped()
    each = 1 if run.player == "tutor" else 2
    places = [
        place
        for mark in "01"
        for place in [place for place, found in enumerate(shipped) if found == mark][:each]
    ]
    again = run.play([FIRST_DEAL + place for place in places])
    assert len(again) == 2 * each
    for place, mark in zip(places, again, strict=True):
        assert mark in (shipped[place], UNDECIDED)


@pytest.mark.parametrize("name", TOPICS)
def test_evidence_shows_a_chart_and_one_sentence_drawn_from_its_figures(name):
    found = evidence(name)
    assert len(found.deals) >= 1000
    assert str(found).count(". ") == 0
    assert name == "take-back" or all(found.percent(label) in str(found) for label in found.rates)
    page = html.unescape(found._repr_html_())
    assert found.title in page
    assert found.sentence in page


def test_no_fair_player_wins_a_deal_that_the_solver_proved_lost():
    for run in RUNS:
        proof = run._replace(player="solver", rules=run.rules.replace(trips=None)).shipped()
        assert ("1", "0") not in zip(run.shipped(), proof, strict=False), str(run)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(TutorError, match=r'"breaking-hidden", "breaking-home".*"take-back"'):
        evidence("luck")


def test_with_no_name_it_shows_the_players():
    assert evidence().name == "all-players"
