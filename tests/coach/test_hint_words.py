"""A hint reads as a person would play it, and says so where it leaves the habits."""

from tests.support import DATA, sketch
from tutor import Game, Rules, hint, rank_moves
from tutor.coach.analysis import analyse
from tutor.engine import odds
from tutor.engine.odds.results import Choice
from tutor.rules.notation import legal_move


def hint_for(monkeypatch, game, *moves, first=None, kind="turn"):
    """The hint when the fair odds choose ``moves``, over the plan ``first`` if one is given."""

    def line(texts):
        view, read = game.view, []
        for text in texts:
            read.append(legal_move(view, text))
            view = view.after(read[-1])
        return tuple(read)

    choice = Choice(line(moves), kind, line(first or moves), 0.05)
    monkeypatch.setattr(odds, "choose", lambda view: choice)
    return hint(game)


def test_a_safe_pile_card_goes_home_with_no_stop_on_a_column(monkeypatch):
    game = sketch("2S", "KD 9C | 2H", turned="AH", draw=3)
    advice = hint_for(monkeypatch, game, "AH>1", "AH>home", "2H>home")
    assert str(advice.move) == "AH>home"


def test_going_straight_home_leads_where_the_fair_odds_would_go():
    by_hint, by_odds = Game.deal(7006, Rules(draw=3)), Game.deal(7006, Rules(draw=3))
    while advice := hint(by_hint):
        by_hint.play(advice.move)
    while choice := analyse(by_odds.view).plan:
        by_odds.play(choice.move)
    assert by_hint.view.home == by_odds.view.home


def test_a_move_that_the_habits_share_is_not_set_against_them(monkeypatch):
    game = sketch("AS", "KD 9C | 8C", "KH | 8S", "9H")
    advice = hint_for(monkeypatch, game, "AS>home", "8S>4", first=("AS>home", "8C>4"))
    assert advice.misses is None


def test_looking_first_says_that_the_column_move_can_wait(monkeypatch):
    game = sketch("9H", "KD | 8C", pile="2C 3C", trip=1)
    advice = hint_for(monkeypatch, game, "draw", kind="look")
    assert advice.misses.endswith("But that can wait: drawing changes nothing in the columns.")


def test_drawing_past_a_card_as_good_says_so(monkeypatch):
    game = sketch("KH", "4D | JH", pile="QC", turned="QS")
    advice = hint_for(monkeypatch, game, "draw", "QC>1", "JH>1")
    assert advice.misses == "By habit you could as well move the Q♠ onto the K♥."


def test_putting_off_an_unsafe_card_names_what_goes_home_first(monkeypatch):
    game = sketch("KH | 3D", pile="2C", home=(1, 2, 2, 2))
    advice = hint_for(monkeypatch, game, "draw", "2C>home", "3D>home")
    assert advice.misses.endswith("This way sends the 2♣ home first.")


def test_with_real_cards_a_ranking_says_once_that_the_solver_needs_them():
    ranking = rank_moves(Game.load(DATA / "deals" / "unknown-cards.txt"))
    for shown in (str(ranking), ranking._repr_html_()):
        assert shown.count("it needs every card") == 1
        assert "has seen every card" not in shown
    assert "solver" not in ranking.text(solver=False)


def test_a_start_that_both_plans_share_is_not_given_as_the_difference(monkeypatch):
    game = sketch("TS", "KD | 8C", "KH | 8S", turned="9H")
    advice = hint_for(monkeypatch, game, "9H>1", "8S>1", first=("9H>1", "8C>1"))
    assert "start the same way, and then move the 8♣ onto the 9♥" in advice.misses
