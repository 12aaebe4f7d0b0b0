"""Skill is measured from the learner's own moves, and the check-up from positions new to them."""

import pytest

from tests.support import DATA
from tests.table.panels.games import BLUNDER, MISTAKE, thrown_away
from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, Rules, TutorError, hint, progress, review
from tutor.coach.habits.players import beginner, habit_line
from tutor.practice.drills.checkup import bank
from tutor.practice.drills.schedule import due
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.sentences import _trend
from tutor.practice.learner.skill import FITS, estimate, measure, step_of, then_and_now
from tutor.rules.notation import legal_move
from tutor.table.switches import AIDS


def measured(seat):
    seat.do("review", "start")
    return progress().measures[1]


def test_a_careless_game_gives_a_skill_a_chart_and_drills():
    seat = Seat(Game.deal(43))
    seat.play(*thrown_away().history)
    assert (progress().skill, len(measured(seat))) == (None, 1)
    skill = progress().skill
    assert 0 <= skill.low < skill.value < 0.55 < skill.high + 0.2
    assert seat["skill"][-1] == progress().standing[0]
    assert f"{skill.value:.0%}" in progress().standing[0]
    assert "Skill over time" in progress().html()
    assert len(due(progress())) == len(review(seat.game).mistakes) > 0


def test_moves_that_were_made_elsewhere_measure_nothing():
    assert measured(Seat(thrown_away())) == []


@pytest.mark.parametrize("aid", ["hint", "explainer", "coach"])
def test_moves_made_with_help_measure_nothing(aid):
    seat = Seat(Game.deal(43), **({} if aid == "hint" else {aid: True}))
    for _ in range(6):
        if aid == "hint":
            seat.do("hint", "more")
        seat.play(hint(seat.game).move)
    assert measured(seat) == []
    assert "without help" in seat["skill"][-1]


def test_help_lasts_until_the_next_hidden_card_turns():
    seat = Seat(Game.deal(43))
    seat.do("hint", "more")
    seat.play("5S>4", "AS>home")
    (game,) = measured(seat)
    assert game.moves == 1
    assert 0 < game.stake <= 1


@pytest.mark.parametrize(("panel", "way_back"), [("board", "undo"), ("dealer", "again")])
def test_a_mistake_that_is_taken_back_counts_and_its_mending_does_not(panel, way_back):
    seat = Seat(Game.deal(43))
    seat.play(*thrown_away(MISTAKE).history, BLUNDER)
    seat.do(panel, way_back)
    seat.play(*thrown_away(MISTAKE).history[len(seat.game.history) :])
    seat.play(hint(seat.game).move)
    (game,) = measured(seat)
    assert game.moves == MISTAKE + 1
    assert sum(game.lost.values()) > 0.2


def test_a_second_try_at_a_deal_on_another_day_changes_nothing():
    first, second = Seat(Game.deal(43)), Seat(Game.deal(43))
    first.play(*thrown_away(3).history)
    before = measured(first)
    second.play(*thrown_away(9).history)
    assert measured(second) == before != []


@pytest.mark.parametrize("from_the_start", [False, True])
def test_an_explainer_that_was_opened_for_a_review_is_shut_for_the_next_deal(from_the_start):
    seat = Seat(thrown_away(3), explainer=from_the_start)
    seat.switch("explainer", True)
    seat.do("review", "start")
    seat.do("dealer", "new")
    assert seat.table.switches["explainer"] == from_the_start


def test_a_card_turned_in_a_game_that_is_decided_earns_no_credit():
    view = Game.deal(43).view
    step = step_of(view, legal_move(view, "5S>4"))
    stakes = [measure([step._replace(chance=chance)], 0).stake for chance in (0, 0.5, 0.9, 1)]
    assert stakes == [0, 1, 0.36, 0]


def games(count, loss):
    return [Measured(-1, 100, 16.0, {"home": loss})] * count


def test_the_estimate_falls_with_the_loss_narrows_with_play_and_forgets_old_games():
    flawless, good, poor = (estimate(games(20, loss), FITS[1]) for loss in (0.0, 0.5, 2.8))
    assert FITS[1].best == flawless.value > good.high - 0.05 > good.low > poor.high
    assert estimate(games(1, 0.5), FITS[1]).low < good.low - 0.1
    assert estimate(games(50, 1.4) + games(20, 0.5), FITS[1]) == good


def test_a_change_is_claimed_only_when_it_is_clear():
    assert "got better" in _trend(*then_and_now(games(10, 1.4) + games(10, 0.3)), 10)
    assert "No clear change" in _trend(*then_and_now(games(2, 0.9) + games(2, 0.6)), 2)
    assert then_and_now(games(1, 0.5)) is None


def take_checkup(seat, sound, positions=10):
    """Answer that many soundly and pass on the rest. Gives the positions met."""
    met = []
    for number in range(positions):
        if seat["checkup"]["status"] != "open":
            seat.do("checkup", "next")
        met.append(seat.game.position)
        if number < sound:
            while seat["checkup"]["status"] == "open":
                seat.play(hint(seat.game).move)
        else:
            seat.do("checkup", "pass")
    return met


def test_two_checkups_share_no_position_and_show_the_change():
    seat = Seat(Puzzle.checkup())
    first = take_checkup(seat, 1)
    assert seat["checkup"]["result"][0] == "You scored 0.5 of 10."
    assert len(due(progress())) == 9
    assert len({*first, *take_checkup(seat, 6)}) == 20
    assert progress().standing[-1] == "Your first check-up was 0.5 of 10 and your latest 5.7 of 10."


def test_a_mistake_in_a_checkup_is_counted_unannounced_and_survives_a_reload():
    seat = Seat(Puzzle.checkup())
    seat.play(seat.table.panel("checkup")._checkup.question.tempting)
    while seat["checkup"]["status"] == "open" and not seat.game.stuck:
        seat.play(hint(seat.game).move)
    seat.do("checkup", "pass")
    assert (seat["checkup"]["status"], seat["checkup"]["result"]) == ("answered", [])
    again = Seat(Puzzle.checkup())
    assert again["checkup"]["at"] == 2
    assert again.table.panel("checkup")._checkup.sitting.sound == [False]
    assert progress().checkups == []


def test_a_checkup_that_was_finished_elsewhere_outlives_a_later_answer_here(tmp_path, monkeypatch):
    here = Seat(Puzzle.checkup())
    take_checkup(here, 0, positions=1)
    begun = progress().to_text()
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path))
        progress().bring_back(begun)
        take_checkup(Seat(Puzzle.checkup()), 0, positions=9)
        finished = progress().to_text()
    take_checkup(here, 1, positions=1)
    assert len(progress().bring_back(finished).checkups) == 1
    state = Seat(Puzzle.checkup())["checkup"]
    assert (state["at"], [each["score"] for each in state["past"]]) == (1, ["0 of 10"])


def test_a_checkup_allows_no_aid_but_the_memory_of_the_pile():
    seat = Seat(Puzzle.checkup(), xray=True)
    for aid in AIDS:
        seat.switch(aid, aid != "memory")
    assert [aid for aid in AIDS if seat.board["switches"][aid]] == ["memory"]


def test_a_checkup_gets_harder_after_a_sound_answer_and_easier_after_a_miss():
    seat = Seat(Puzzle.checkup())
    seat.do("checkup", "other-draw")
    met = take_checkup(seat, 3, positions=5)
    seat = Seat(Puzzle.checkup())
    met += take_checkup(seat, 0, positions=5)
    levels = {each.position: each.level for each in bank(3).values()}
    assert [levels[position] for position in met] == [2, 3, 4, 4, 3, 2, 1, 1, 1, 1]
    assert progress().standing[-1] == "In your check-up in draw 3 you scored 2.4 of 10."
    with pytest.raises(TutorError, match="draw"):
        Puzzle.checkup(2)


def test_a_checkup_of_release_0_2_is_listed_and_not_compared_with_a_new_one():
    progress().bring_back(DATA / "practice" / "progress-2.json")
    seat = Seat(Puzzle.checkup())
    past = [(each["score"], each["easier"]) for each in seat["checkup"]["past"]]
    assert past == [("1 of 3", True), ("3 of 3", True)]
    take_checkup(seat, 0)
    assert (len(progress().checkups), len(progress().checkups_in(1))) == (3, 1)


def test_a_game_in_draw_3_measures_the_skill_in_draw_3():
    seat = Seat(Game.deal(900, Rules(draw=3)))
    for _ in range(30):
        seat.play(beginner(seat.game.view))
    assert measured(seat) == []
    assert f"{progress().skills[3].value:.0%} of shuffled deals in draw 3" in seat["skill"][-1]


def test_missing_one_of_the_tutors_exceptions_counts_for_less_than_a_slip_of_ones_own():
    game = Game.deal(206_001, Rules(draw=3))
    while (step := step_of(game.view, habit_line(game.view)[0])).cost.low <= 0:
        game.play(step.move)
    slip = step_of(thrown_away(MISTAKE).view, BLUNDER)
    assert sum(measure([step], 0).lost.values()) < step.cost.value**0.5 / 2
    assert sum(measure([slip], 0).lost.values()) == pytest.approx(slip.cost.value**0.5, abs=0.001)
