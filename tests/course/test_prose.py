"""What the lessons say in words is true. Each test first finds the words that it vouches for."""

import re
from pathlib import Path

import pytest

from tests.course.lessons import COURSE, text
from tests.support import cards, sketch
from tutor import (
    CLASSIC,
    AnnotatedDeal,
    Game,
    Rules,
    ask,
    evidence,
    hint,
    rank_moves,
    review,
    solve,
    why,
)
from tutor.coach.habits import BEGINNER_HABITS, HABITS
from tutor.coach.habits.names import Mistake
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.trips import ShortensPile
from tutor.coach.review import judge
from tutor.practice.annotated.deal import built_in_names

#: Blake and Gent, Table 3: deals that can be won with take-back, and without.
PUBLISHED = {1: (0.9048, 0.9020), 3: (0.8195, 0.8152)}


def says(lesson, *phrases):
    whole = text(lesson) + text(lesson, "code")
    return all(phrase in whole for phrase in phrases)


def status(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return solve(game, nodes=2_000_000).status


def by_habit(game, habits=HABITS):
    """Yield ``game`` after each move, as the habits play it to its end."""
    while line := habit_line(game.view, habits):
        for move in line:
            game.play(move)
            yield game


def test_every_deal_set_to_be_played_can_be_won():
    code = "\n".join(text(name, "code") for name in COURSE)
    deals = re.findall(r"Table\(Game\.deal\((\d+)(?:, (.+?))?\), ", code)
    rules = {"": Rules(), "Rules(draw=3)": Rules(draw=3), "CLASSIC": CLASSIC, "vegas": Rules(3, 3)}
    assert len(deals) > 10
    for number, rule in deals:
        assert status(Game.deal(int(number), rules[rule])) == "winnable", number


def test_the_first_moves_that_lesson_1_asks_for_keep_the_deal_winnable():
    assert says("01", "deal(10002)", "Click the A♣", "Put the 9♥ on the 10♣")
    assert status(Game.deal(10002), "AC home", "9H on TC") == "winnable"


def test_the_tour_takes_about_two_minutes():
    assert says("01", "about two minutes")
    script = Path(__file__).parents[2] / "tutor/table/panels/front/annotated.js"
    pace = dict(re.findall(r"const (\w+)_MS = (\d+);", script.read_text(encoding="utf-8")))
    move, caption, word = (int(pace[name]) / 1000 for name in ("MOVE", "CAPTION", "WORD"))
    steps = AnnotatedDeal.load("tour").steps
    seconds = sum(move * len(s.moves) + caption + word * len(s.note.split()) for s in steps)
    assert 90 < seconds < 150


def test_the_counts_of_a_fresh_table():
    assert says("02", "28 cards in all", "other 21", "The 24 cards left over")
    view = Game.deal(7).view
    assert (view.hidden + len(view.columns), view.hidden, len(view.draw_pile)) == (28, 21, 24)


@pytest.mark.parametrize(("move", "reason"), [("TD on JH", "colour"), ("5C on JH", "rank")])
def test_lesson_3_earns_the_refusals_that_it_promises(move, reason):
    assert says("03", "deal(2045)", "10♦ on the J♥", "the 5♣ there")
    with pytest.raises(ValueError, match=f"Wrong {reason}"):
        Game.deal(2045).play(move)


def costs_of_breaking(habit):
    found = evidence(f"breaking-{habit}")
    taught, *broken = found.results
    return [found.difference(taught, name) for name in broken]


def test_both_halves_of_the_first_habit_pay_and_none_is_dearer_to_break_than_patience():
    assert says("05", "Both halves count", "counts more")
    assert says("06", "None of the four habits costs more to break")
    shallow, pile = costs_of_breaking("hidden")
    assert 0 < shallow.low < shallow.high < pile.low
    (rushing,) = costs_of_breaking("home")
    others = [shallow, pile, *costs_of_breaking("empty"), *costs_of_breaking("step")]
    assert all(rushing.value > other.value for other in others)


def test_the_explainer_of_lesson_5_passes_over_a_deeper_column_and_shortens_the_pile():
    assert says("05", "deal(5121)", "not always the deepest column", "drawing on is sound too")
    passes_over, drawing_on = False, []
    for game in by_habit(Game.deal(5121)):
        if not game.view.hidden:
            break
        top, *others = rank_moves(game)
        depth = [hidden_under(game, row.line[-1]) for row in (top, *others)]
        passes_over |= 0 < depth[0] < max(depth)
        if isinstance(top.reasons[0], ShortensPile):
            drawing_on.append(judge(game, "draw").grade)
    assert passes_over
    assert set(drawing_on) == {"sound"}


def hidden_under(game, move):
    column = game.view.column_of(move.card)
    return column.hidden if column and column.face_up[0] == move.card else 0


def test_a_low_card_sent_early_can_lose_the_deal_of_lesson_6():
    assert says("06", "deal(8263)", "can lose the game")
    (three,) = cards("3S")
    assert any(
        status(game) == "winnable" and status(game, "3S home") == "unwinnable"
        for game in by_habit(Game.deal(8263), BEGINNER_HABITS)
        if game.view.top == three and game.view.is_next_home(three)
    )


def test_the_last_two_habits_are_costly_to_break():
    assert says("07", "about one game in 14")
    assert says("08", "run ahead is expensive", "changed no result")
    (gaps,) = costs_of_breaking("empty")
    ahead, no_help = costs_of_breaking("step")
    assert 13 < 1 / gaps.value < 15
    assert min(gaps.low, ahead.low) > 0.03
    assert (no_help.gained, no_help.lost) == (0, 0)


def win_rates(name):
    return {player: rate.value for player, rate in evidence(name).rates.items()}


def test_the_beginners_list_doubles_the_wins_of_whatever_fits_which_trails_random_play():
    assert says("08", "more than doubles", "worse even than moving at random", "more again")
    fits, at_random, four, checklist, habits, *_ = evidence("all-players").rates.values()
    assert four.value > 2 * fits.value
    assert says("10-", "the first four habits do most of the work")
    assert four.value - fits.value > habits.value - four.value
    assert fits.high < at_random.low < four.high < checklist.low


@pytest.mark.parametrize(
    ("piles", "clubs", "spades", "highest"),
    [("4♣ and 4♠", 4, 4, 5), ("7♣ and 3♠", 7, 3, 4), ("6♣ and no spade", 6, 0, 2)],
)
def test_the_table_of_safe_red_cards(piles, clubs, spades, highest):
    assert says("08", f"| {piles} | the {highest}s")
    view = sketch(home=(clubs, 0, 0, spades)).view
    hearts = cards("AH 2H 3H 4H 5H 6H 7H 8H")
    assert max(card.rank for card in hearts if view.is_safe(card)) == highest


def test_lesson_9_shows_every_annotated_deal_but_the_tour_and_the_draw_3_checklists():
    assert says("09", "five games")
    shown = re.findall(r'load\("(.+?)"\)', text("09", "code"))
    assert len(shown) == 5
    assert sorted([*shown, "tour", "trip-by-trip"]) == built_in_names()


def test_lesson_10_lists_every_mistake_that_a_review_names():
    listed = re.findall(r"^\d\. \*\*(.+?)\.\*\*", text("10-"), re.MULTILINE)
    assert listed == [name.capitalize() for name in Mistake]


def test_the_tutor_uses_the_words_that_lesson_10_explains():
    assert says("10-", "**Either will do** means", "**An exception** means")
    toss_up = why(AnnotatedDeal.load("patient-win").game(2), "3C home", solver=False)
    assert toss_up.toss_up
    assert "Either will do" in toss_up.comparison
    game = AnnotatedDeal.load("clean-win").game(6)
    advice, by_habits = hint(game), rank_moves(game)[0]
    assert "An exception" in str(advice)
    assert advice.move != by_habits.move
    assert not why(game, by_habits.move, solver=False).toss_up


def test_the_deeper_queen_of_lesson_10_is_bad_luck():
    assert says("10-", "deal(5105)", "The Q♠ opens the deeper column")
    game = Game.deal(5105)
    assert status(game, "QC on KH") == "winnable"
    game.play(rank_moves(game)[0].move)
    assert (str(game.history[0].card), review(game).outcome) == ("QS", "bad luck")


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("why not send the black 4 home?", "move"),
        ("where can the 3 of hearts go?", "where"),
        ("can I still win?", "winnable"),
    ],
)
def test_the_questions_that_lesson_10_suggests_are_understood(question, topic):
    assert says("10-", question, '"patient-win").game(steps=10)')
    assert ask(AnnotatedDeal.load("patient-win").game(10), question).topic == topic


def test_draw_three_costs_the_habits_far_more_than_the_solver():
    assert says("11-", "about twice as much as the solver", "nearly three wins in four")
    one, three = win_rates("players"), win_rates("players-draw-3")
    habits, solver = (one[name] - three[name] for name in ("habits", "solver"))
    assert 2.5 * solver > habits > 2 * solver > 0
    assert 0.7 < 1 - three["beginner"] / one["beginner"] < 0.75


def test_planning_multiplies_a_beginners_wins_far_more_in_draw_three():
    assert says("11b", "several times as many deals", "far larger share")
    one, three = (evidence(name).wins for name in ("players", "players-draw-3"))
    assert three["tutor"] / three["beginner"] > max(3, 2 * one["tutor"] / one["beginner"])


def test_lesson_12_ends_the_forked_game_in_three_cards_and_names_a_cause_of_loss():
    assert says("12", '"the-fork").game(steps=7)', "some seventy moves", "deal(7573)")
    deal = AnnotatedDeal.load("the-fork")
    assert [str(move.card) for move in deal.steps[7].moves if move.card] == ["3D", "4D", "5D"]
    assert 65 <= len(deal.game(8).history) - len(deal.game(5).history) <= 75
    assert "Q♣" in solve(Game.deal(7573), nodes=1_000_000).cause


def test_the_odds_of_lesson_12():
    assert says("12", "About 90% of draw-1 deals", "31%", "79 to 82%")
    assert says("01", "four habits that win most deals")
    _, four, _, habits, tutor, solver = evidence("players").rates.values()
    assert solver.low < PUBLISHED[1][1] < solver.high
    assert 0.5 < four.low < habits.low
    assert habits.low < tutor.high < solver.low
    assert all(0.79 <= share <= 0.82 for share in PUBLISHED[3])


def test_trips_matter_most_and_take_back_hardly():
    assert says("13", "3 or 4 more deals in 1,000", "changes the game most")
    assert {round(1000 * (back - plain)) for back, plain in PUBLISHED.values()} == {3, 4}
    trips = [rate.value for rate in evidence("trips").rates.values()]
    assert min(trips) < win_rates("players-draw-3")["habits"] < win_rates("players")["habits"]


def test_eleven_cards_home_make_a_profit_in_vegas_and_the_deal_allows_it():
    assert says("13", "need 11 cards home", "deal(6290, vegas)")
    game = Game.deal(6290, Rules(draw=3, trips=3, scoring="vegas"))
    in_profit = next(game for game in by_habit(game) if game.score > 0)
    assert sum(in_profit.view.home) == 11


def test_the_weights_that_lesson_14_quotes():
    assert says("14", "weighs 9", "weighs 6 if it turns", "4 if it has to prepare", "up to 2 less")
    assert says("14", "the tutor's eight")
    assert len(HABITS) == 8
    game = sketch("AS", "KD | 7H", "8S", "QD | 4C", "6C", pile="5H")
    weights = {str(advice.move): advice.score for advice in rank_moves(game)}
    assert (weights["AS>home"], weights["7H>3"]) == (9, 6)
    assert 4 <= weights["draw"] < 6
    assert rank_moves(sketch("QD | 4C", "6C", pile="5H"))[0].score == 4
    assert says("14", "an unseen card already weighs 2", "weight=3", "raises that to 5")
    assert round(rank_moves(sketch("KD | 7H", pile="2C", trip=1))[0].score) == 2
