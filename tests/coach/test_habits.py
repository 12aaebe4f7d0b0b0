import pytest

from tests.support import ALL_RULES, play_out, sketch, with_unseen_shuffled
from tutor import HABITS, Game, Reason, Rules, TutorError, rank_moves, why
from tutor.cli import main
from tutor.coach.habits.players import _choice, beginner, favourite, habit_line
from tutor.coach.habits.scoring import is_recommended, weigh_all
from tutor.coach.hints import habit_hint
from tutor.coach.ranking import disagreement
from tutor.rules import DRAW


def order(game, habits=HABITS):
    return [str(advice.move) for advice in rank_moves(game, habits)]


def test_the_deepest_column_is_turned_first():
    game = sketch("2C | 7H", "3C 4C 5C | 7D", "8S")
    first, second = rank_moves(game)
    assert str(first) == (
        "Move the 7♦ onto the 8♠. Turns a hidden card in column 2, the deepest you can reach."
    )
    assert second.text == (
        "Turns the last hidden card in column 1. "
        "But the habits prefer the 7♦: that digs deeper, with 3 hidden cards against 1."
    )


def test_of_two_safe_cards_the_one_on_the_deeper_column_goes_first():
    assert order(sketch("2C | AH", "3C 4C 5C | AD")) == ["AD>home", "AH>home"]


def test_drawing_is_the_hint_when_a_pile_card_lets_a_hidden_card_turn():
    advice = habit_hint(sketch("TS", "2C 3C | 8C", pile="4D 9H"))
    assert str(advice) == (
        "To dig out column 2, the 8♣ needs the 9♥. Draw until the 9♥ shows and put it on the 10♠."
    )
    assert [str(move) for move in advice.line] == ["draw", "draw", "9H>1", "8C>1"]


def test_advice_comes_as_idea_then_card_then_move():
    idea, card, move = habit_hint(sketch("TS", "2C 3C | 8C", turned="9H")).steps
    assert (idea.text, idea.cards, idea.move) == (
        "A pile card opens the way to a hidden card.",
        (),
        None,
    )
    assert {str(each) for each in card.cards} == {"8C", "9H"}
    assert card.move is None
    assert str(move.move) == "9H>1"


def test_either_twin_from_the_pile_gets_the_plan_as_its_reason():
    for top, other in (("9H", "9D"), ("9D", "9H")):
        assert order(sketch("TS", "2C | 8C", turned=top, pile=other))[0] == f"{top}>1"


def test_a_pile_card_that_prepares_nothing_waits():
    game = sketch("TS", "2C | 4C", "6S", turned="9H", pile="5D")
    assert order(game) == ["draw", "9H>1"]
    assert "comes round again" in rank_moves(game).of("9H>1").text


def test_a_pile_card_does_not_wait_on_the_last_trip():
    game = sketch("TS", "2C | 4C", turned="9H", pile="5D", trip=1, trips=1)
    assert habit_hint(game).text == "Trips are limited, so play the 9♥ while you can."


def test_an_unsafe_card_that_turns_a_hidden_one_goes_home_with_both_sides_named():
    advice = habit_hint(sketch("KC | 5S", home=(0, 4, 2, 4)))
    assert advice.text == (
        "Turns the last hidden card in column 1. But the 4♥ is not home and may still need this 5♠."
    )


def test_an_unsafe_card_goes_home_only_when_nothing_else_helps():
    columns, home = ("KC | 6H 5S", "QC | 9D"), (0, 4, 3, 4)
    assert habit_hint(sketch(*columns, pile="JC", home=home, trip=1)).move == DRAW
    advice = habit_hint(sketch(*columns, pile="JC", home=home))
    assert str(advice.move) == "5S>home"
    assert advice.text.endswith("Their last resort is to send the 5♠ home.")


def test_a_column_is_emptied_for_a_waiting_king_and_not_otherwise():
    others = [f"4C | {rank}H" for rank in "35TQ"]
    assert order(sketch("7H", "2C | 8S", "3C | KD", *others))[0] == "7H>2"
    game = sketch("7H", "2C | 8S", "3C | QD", *others, pile="JC", trip=1)
    assert order(game) == ["draw", "7H>2"]
    assert rank_moves(game)[1].text == "No king is waiting for column 1, which this empties."


def test_of_two_kings_the_one_on_hidden_cards_gets_the_space():
    game = sketch("", "2C 3C | KD", *[f"4C | {rank}H" for rank in "35798"], turned="KS")
    assert order(game)[0] == "KD>1"
    against = why(game, "KS>1", odds=False, solver=False).deciding
    assert against.loss == "The K♠ takes the last empty column from column 2's K♦."


def test_the_colour_that_lags_goes_home_first():
    game = sketch("KD | 4H 3C", "KH | 3S 2H", home=(2, 2, 1, 4))
    assert order(game)[0] == "2H>home"
    assert "Red is 3 cards behind" in habit_hint(game).text


def test_equivalent_moves_show_once_and_pointless_ones_are_marked_and_last():
    ranking = rank_moves(sketch("2C | KD", "KS", "3C | 8S 7H", "4C | 8C"))
    assert [(str(advice.move), len(advice.same), advice.pointless) for advice in ranking] == [
        ("KD>5", 2, False),
        ("KS>5", 2, True),
        ("7H>4", 0, True),
    ]
    assert ranking.of("KD>7") is ranking[0]


def test_twins_are_two_different_places_when_runs_may_not_split():
    columns = "2C | 7H", "3C | 8S", "4C | 8C"
    assert len(rank_moves(sketch(*columns))) == 1
    assert len(rank_moves(sketch(*columns, split_runs=False))) == 2


def test_a_dead_pile_gives_no_hint_and_says_stuck():
    game = sketch("2C | 8S 7H", "3C | 8C", pile="JC 4D 9S")
    assert habit_hint(game) is None
    assert all(advice.pointless for advice in rank_moves(game))
    assert "You are stuck" in rank_moves(game).text(solver=False)


def test_the_hint_finds_a_split_run_that_opens_a_way():
    game = sketch("KC | 8S 7H", "KD | 8C", home=(0, 0, 0, 7))
    assert [str(move) for move in habit_hint(game).line] == ["7H>2", "8S>home"]


def test_the_hint_finds_a_take_back_that_opens_a_way():
    columns, home = ("KC | 6H", "KD | 4D"), (0, 0, 0, 5)
    assert habit_hint(sketch(*columns, home=home)) is None
    advice = habit_hint(sketch(*columns, home=home, take_back=True))
    assert [str(move) for move in advice.line] == ["5S>1", "4D>1"]


def loves_shifting(view, move):
    if move.is_draw or (move.column and move.card != view.top):
        return Reason("Looks busy.", weight=20)
    return None


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_following_the_habits_ends_in_a_win_or_stuck(rules):
    for number, habits in ((6001, HABITS), (6003, [loves_shifting])):
        game = Game.deal(number + 10 * ALL_RULES.index(rules), rules)
        while line := habit_line(game.view, habits):
            for move in line:
                game.play(move)
            assert len(game.history) < 2000
        assert game.won or game.stuck


@pytest.mark.parametrize("rules", [Rules(), Rules(3, take_back=True)], ids=str)
def test_the_hint_is_the_first_of_the_ranking_and_the_move_of_the_habit_player(rules):
    game = Game.deal(6301, rules)
    while advice := habit_hint(game):
        assert advice.move == rank_moves(game)[0].move == habit_line(game.view)[0]
        game.play(advice.move)
    assert game.won or game.stuck


@pytest.mark.parametrize("habits", [HABITS, HABITS[::2], [*HABITS, loves_shifting]])
def test_the_short_cut_to_the_favourite_move_agrees_with_the_whole_order(habits):
    for number, rules in enumerate(ALL_RULES[::2], 6401):
        for game in play_out(number, rules, 60):
            first = [w for w in weigh_all(game.view, habits)[:1] if is_recommended(game.view, w)]
            assert [favourite(game.view, habits)] == (first or [None])
            assert not first or _choice(game.view, habits) == first[0].move


def test_rearranging_unseen_cards_changes_no_ranking():
    for game in play_out(6501, Rules(3), 40):
        assert (
            rank_moves(game) == rank_moves(with_unseen_shuffled(game, 2)) == rank_moves(game.view)
        )


def test_a_beginner_sends_home_whatever_can_go():
    assert str(beginner(sketch("KC | 6H 5S", "2C | 7H", "8S", home=(0, 0, 0, 4)).view)) == "5S>home"


def test_a_learners_habit_changes_the_order_and_signs_its_reason():
    def draw_first(view, move):
        if move.is_draw:
            return Reason("<b>Look</b> first \x1b[2J", weight=10)

    ranking = rank_moves(Game.deal(7), [*HABITS, draw_first])
    assert ranking[0].move == DRAW
    assert ranking[0].reasons[0].habit == "draw_first"
    assert "<b>Look" not in ranking[0]._repr_html_()
    assert "\x1b" not in ranking.text(solver=False)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: "good", "must return a Reason"),
        (lambda: True, "must return a Reason"),
        (lambda: Reason("Good.", weight="high"), "must be a number"),
        (lambda: Reason("Good.", weight=float("nan")), "must be a number"),
        (lambda: Reason("Good.", cards=["7H"]), "must be cards"),
        (lambda: Reason(""), "needs some words"),
    ],
)
def test_a_habit_that_fails_is_reported_by_name(answer, message):
    def mine(view, move):
        return answer()

    with pytest.raises(TutorError, match=f'habit "mine".*{message}'):
        rank_moves(Game.deal(7), [*HABITS, mine])


def test_what_is_not_a_game_or_not_a_list_of_habits_is_refused():
    with pytest.raises(TutorError, match="needs a game"):
        rank_moves(7)
    with pytest.raises(TutorError, match="list of functions"):
        rank_moves(Game.deal(7), loves_shifting)


def test_a_verdict_is_about_the_position_that_was_ranked():
    game = Game.deal(7)
    advice = rank_moves(game)[0]
    game.play(advice.move)
    assert advice.verdict.status == "winnable"
    for move in advice.verdict.line:
        game.play(move)
    assert game.won


@pytest.mark.parametrize(
    ("statuses", "said"),
    [
        (("unwinnable", "winnable"), "still win if you draw a card"),
        (("unwinnable", "unwinnable"), None),
        (("unwinnable", "unknown"), None),
        (("winnable", "unwinnable"), None),
    ],
)
def test_the_explainer_says_where_habits_and_solver_disagree(statuses, said):
    ranking = rank_moves(Game.deal(7))
    word = disagreement(ranking, dict(zip((a.move for a in ranking), statuses, strict=True)))
    assert said in word if said else word is None


def test_explain_prints_the_ranked_moves_with_labelled_verdicts(capsys):
    assert main(["explain", "7"]) == 0
    printed = capsys.readouterr().out
    assert "1. Move the Q♦ onto the K♠ (the tutor's choice)  [QD>7]" in printed
    assert "Solver (has seen every card): can be won" in printed
    assert main(["explain", "7", "--no-solver"]) == 0
    assert "Solver" not in capsys.readouterr().out
