"""Two plans side by side."""

import pytest

from tests.support import play_out, with_unseen_shuffled
from tests.table.panels.games import MISTAKE, buried_ace, thrown_away, two_queens
from tests.table.panels.seat import Seat
from tutor import CLASSIC, PRACTICE, Game, Puzzle, why
from tutor.engine import odds
from tutor.picture.still import in_words


@pytest.fixture(autouse=True)
def compiled():
    odds.warm()


def comparing(game, move):
    seat = Seat(game, explainer=True, solver=False)
    seat.do("why", "ask", move=str(move))
    seat.do("why", "compare")
    return seat


def each_step(seat):
    return [seat.do("compare", "go", at=at) for at in range(seat["compare"]["count"] + 1)]


def of_both(shown, part):
    return [side[part] for side in shown["sides"]]


def test_why_and_the_two_tables_give_the_habit_the_counts_and_the_cards_that_decide():
    seat, said = comparing(two_queens(), "QH>5"), why(two_queens(), "QH>5", solver=False)
    shown = seat["compare"]
    assert seat["why"]["comparison"] == shown["text"] == said.comparison
    assert seat["why"]["habit"] == shown["habit"] == "Keep a place for the twin"
    assert not any(cost in shown["text"] for cost in seat["why"]["costs"])
    assert of_both(shown, "name") == ["Playing the Q♥", "Playing the Q♦"]
    assert of_both(shown, "mark") == [None, "better"]
    assert [tally["number"] for tally in of_both(shown, "tally")] == [1, 0]
    assert sorted(shown["lit"]) == ["QD", "QH"]
    assert of_both(shown, "pile") == [None, None]


def test_of_a_toss_up_neither_is_marked_better_and_no_card_is_lit():
    shown = comparing(Game.deal(1), "AH>home")["compare"]
    assert of_both(shown, "mark") == ["either", "either"]
    assert (shown["habit"], shown["lit"]) == (None, [])


def test_in_draw_3_each_plan_shows_the_pile_that_it_leaves():
    shown = comparing(buried_ace(), "3S>5")["compare"]
    assert shown["lit"] == ["AD"]
    first, second = of_both(shown, "pile")
    assert first.index({"card": "AD", "reach": True}) + 1 == 12
    assert second.index({"card": "AD", "reach": False}) + 1 == 14


def test_any_other_row_can_be_chosen_and_an_illegal_move_changes_nothing():
    seat = comparing(two_queens(), "QH>5")
    usual, rows = seat["compare"], [row["move"] for row in seat["explainer"]["rows"]]
    assert [other["move"] for other in usual["others"]] == [row for row in rows if row != "QH>5"]
    for other in usual["others"]:
        shown = seat.do("compare", "against", move=other["move"])
        assert shown["text"] == why(seat.game, "QH>5", against=other["move"]).comparison
    assert seat.do("compare", "against", move="KS>home") == shown
    assert seat.do("compare", "against", move="") == usual


@pytest.mark.parametrize("rules", [PRACTICE, PRACTICE.replace(draw=3), CLASSIC], ids=str)
def test_plans_open_where_they_part_end_where_they_are_judged_and_show_no_unseen_card(rules):
    for game in [game.copy() for game in play_out(4, rules, 40)][::8]:
        for move in game.legal_moves()[:2]:
            if (compared := why(game, move, solver=False).compared) is None:
                continue
            seat = comparing(game.copy(), move)
            opened_at, steps = seat["compare"]["at"], each_step(seat)
            same = [
                len({*of_both(step, "src")}) == len({*of_both(step, "text")}) == 1 for step in steps
            ]
            assert opened_at == same.index(False) if not all(same) else opened_at == 0
            assert of_both(steps[-1], "step") == ["The end"] * 2
            for alt, option in zip(
                of_both(steps[-1], "alt"), (compared.mine, compared.other), strict=True
            ):
                assert not option.plan.legs or alt == in_words(option.plan.end)
            assert seat.cards_sent().isdisjoint(map(str, game.view.unknown_cards()))
            assert seat.game.history == game.history


def test_the_tables_do_not_depend_on_the_unseen_cards():
    told = [
        each_step(comparing(with_unseen_shuffled(two_queens(), seed), "draw")) for seed in (1, 2)
    ]
    assert told[0] == told[1]


def test_the_habits_compare_while_the_odds_compile(monkeypatch):
    monkeypatch.setattr(odds, "ready", lambda: False)
    seat, sent = Seat(two_queens(), explainer=True, solver=False), []
    seat.do("why", "ask", move="QD>5")
    seat.table.on_sync = lambda: sent.append(seat["compare"])
    seat.do("why", "compare")
    marks = [(each["habitsOnly"], of_both(each, "mark")) for each in sent if "sides" in each]
    assert (marks[0], marks[-1]) == ((True, ["habits", None]), (False, ["better", None]))


def test_a_mistake_in_the_review_is_set_beside_the_tutors_plan():
    seat = Seat(thrown_away())
    seat.do("review", "start")
    seat.do("review", "compare", index=MISTAKE)
    assert of_both(seat["compare"], "mark") == [None, "better"]
    assert seat["compare"]["sides"][0]["alt"] == in_words(thrown_away(MISTAKE).view)
    assert seat.game.history == thrown_away().history


def test_it_goes_with_the_position_and_gives_no_puzzle_away():
    seat = comparing(two_queens(), "QD>5")
    seat.play("draw")
    assert seat["compare"] is None
    puzzle = Seat(Puzzle.load("hidden-1"), explainer=True)
    puzzle.do("why", "ask", move="draw")
    puzzle.do("why", "compare")
    assert puzzle["compare"] is None
