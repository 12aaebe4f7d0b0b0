"""The player called "checklist" does what its two lessons say, and their figures are its own."""

import random
import re

import pytest

from tests.course.lessons import FOLDER, text
from tests.course.test_prose import costs_of_breaking, says, win_rates
from tests.support import cards, sketch
from tutor import HABITS, PLAYERS, AnnotatedDeal, Game, Puzzle, Rules, compare, evidence
from tutor.coach.habits.plans import listed_plans, quickest_start
from tutor.engine.plans.encoding import pack
from tutor.experiments.checklist import LONGEST_PLAN, POINTS, short_plans
from tutor.experiments.comparison.playing import ending
from tutor.experiments.evidence.players import BREAKERS
from tutor.experiments.evidence.runs import WON, Run

checklist = PLAYERS["checklist"]
THREE = Rules(draw=3)


def choice(game):
    return str(checklist(game.view))


def tables_of(deal, rules):
    game = Game.deal(deal, rules)
    while game.view.hidden and len(game.history) < 200 and (move := checklist(game.view)):
        yield game.view, move
        game.play(move)


def test_the_points_in_the_lessons_are_the_players():
    table = text("10e").split("| Count | Points |")[1].split("\n\n")[0].replace("−", "-")
    depth, *listed = map(int, re.findall(r"\| ([+-]\d) \|", table))
    assert (depth, listed) == (1, [points.each for points in POINTS if 1 in points.draws])
    assert says("11d", "take off **1 point for each pile card left out of reach**")
    assert [points.each for points in POINTS if 1 not in points.draws] == [-1]
    assert all(says(lesson, "up to three card moves") for lesson in ("10e", "11d"))
    assert LONGEST_PLAN == 3


def test_the_printed_sheet_has_the_same_points():
    sheet = (FOLDER.parent / "docs" / "sheet.html").read_text("utf-8").replace("−", "-")
    listed = list(map(int, re.findall(r">([+-]\d)</td>", sheet)))
    assert listed == [1, *(points.each for points in POINTS)]


def test_the_worked_tally_is_the_players():
    assert says("10e", "| 5♦, then 4♣ | Q♥, then J♣ | Q♥, then J♠ |", "**3** | **0** | **−2**")
    view, scores = Puzzle.load("tally").start.view, {}
    for plan, outcome in short_plans(pack(view)):
        moved = " ".join(str(leg.card) for leg in quickest_start(view, plan).plan.legs)
        scores[moved] = checklist.score(outcome, 1)
    assert [scores[plan] - scores["QH JC"] for plan in ("5D 4C", "QH JC", "QH JS")] == [3, 0, -2]
    assert str(checklist(view)) == "5D>5"


def test_a_safe_card_goes_home_first_but_not_from_the_pile_in_draw_3():
    columns = ("KD | 7H", "8S", "QD | 7D")
    assert choice(sketch("AS", *columns)) == "AS>home"
    one, three = (Game.deal(2, rules) for rules in (Rules(), THREE))
    for game in (one, three):
        while not (game.view.top and game.view.top.rank == 1):
            game.play("draw")
    assert checklist(one.view).is_home
    assert checklist(three.view).card != three.view.top


@pytest.mark.parametrize("name", ["look-worked", "look-1", "look-2", "look-3"])
def test_a_plan_with_a_price_waits_until_the_pile_is_seen(name):
    game = Puzzle.load(name).game()
    assert checklist.best_plan(game.view)
    assert choice(game) == "draw"


@pytest.mark.parametrize("rules", [Rules(), THREE], ids=str)
def test_no_plan_is_over_three_card_moves_while_a_shorter_one_exists(rules):
    passed_over = 0
    for view, _ in (table for deal in (1, 2, 3) for table in tables_of(deal, rules)):
        lengths = [len(plan.moves) for plan in listed_plans(pack(view))]
        if best := checklist.best_plan(view):
            assert len(best[0].packed.moves) <= max(3, min(lengths))
            passed_over += max(lengths) > 3 >= min(lengths)
    assert passed_over


def test_in_draw_3_no_pile_card_is_taken_until_the_pile_is_seen():
    early = [(v, move) for deal in range(1, 9) for v, move in tables_of(deal, THREE) if v.trip == 1]
    assert not [
        move for view, move in early if view.draw_pile and view.top and move.card == view.top
    ]


def test_every_move_of_the_annotated_deal_is_the_checklists():
    deal = AnnotatedDeal.load("trip-by-trip")
    game = deal.game(len(deal.steps))
    assert game.won
    assert [checklist(position.view) for position in game.positions[:-1]] == list(game.history)


@pytest.mark.parametrize("rules", [Rules(), THREE, Rules(trips=2), Rules(3, 3, True)], ids=str)
def test_every_public_player_plays_legal_moves_to_the_end(rules):
    deals = random.Random(1).sample(range(1, 1000), 2)
    assert list(compare(PLAYERS, deals, rules, progress=False).results) == list(PLAYERS)


def test_the_checklist_wins_what_its_lessons_say():
    assert says("10e", "about seven deals in ten", "within a few games in 100 of the tutor")
    assert says("11d", "about four deals in ten", "far fewer")
    one, three = (Run("checklist", rules).shipped() for rules in (Rules(), THREE))
    assert len(one) == len(three) == 2000
    assert 0.67 < one.count(WON) / 2000 < 0.73
    assert 0.38 < three.count(WON) / 2000 < 0.43
    assert 0 < win_rates("players")["tutor"] - win_rates("players")["checklist"] < 0.05
    assert win_rates("players-draw-3")["four habits"] < three.count(WON) / 4000


@pytest.mark.parametrize(
    ("taken", "row", "reached"),
    [
        (3, "| the 3rd | 2nd | 6th, 9th, 12th | 4th, 7th, 10th, 12th | 7 cards |", 7),
        (9, "| the 9th | 8th | 12th | 3rd, 6th, 10th, 12th | 5 cards |", 5),
    ],
)
def test_the_cards_that_a_shift_brings_within_reach(taken, row, reached):
    assert says("11c", row)
    pile = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "TC", "JC", "QC", "KC"]
    pile[taken - 1] = "AH"
    game = sketch("KD | 7H", pile=" ".join(pile), draw=3)
    for move in ["draw"] * (taken // 3) + ["AH home"]:
        game.play(move)
    listed = {pile[int(place) - 1] for place in re.findall(r"(\d+)(?:nd|rd|th)", row)[1:]}
    assert set(game.view.draws_to_reach()) == set(cards(" ".join(listed)))
    assert len(listed) == reached


def test_what_breaking_each_further_habit_costs():
    assert says("10b", "about 3 games in 100", "less than any of the first four", "clear of chance")
    assert says("10c", "Neither half is shown to pay", "It does pay in draw 3", "about 3 games")
    (next_move,) = costs_of_breaking("next-draw-3")
    assert (next_move.clear, round(100 * next_move.value)) == (True, 3)
    assert says("10d", "about 2 more games in 100", "at the edge", "lose about 1 game in 100")
    assert says("11c", "About 17 games in 100", "No other habit costs so much")
    costs = {habit.key: costs_of_breaking(habit.key) for habit in HABITS}
    (twin,), (three,), (looking, shortening) = costs["twin"], costs["three"], costs["trips"]
    assert [round(100 * c.value) for c in (twin, three, looking, shortening)] == [3, 17, 2, -1]
    assert twin.clear
    assert abs(looking.low) < 0.002
    assert not any(cost.clear for cost in costs["next"])
    dearest = {key: max(cost.value for cost in each) for key, each in costs.items()}
    assert all(twin.value < dearest[habit.key] for habit in HABITS[:4])
    assert max(dearest, key=dearest.get) == "three"


def test_shortening_the_pile_saves_moves():
    assert says("10d", "only saves moves")
    found = evidence("breaking-trips")
    won = [
        deal for deal, *wins in zip(found.deals, *found.results.values(), strict=True) if all(wins)
    ]
    short, long = (
        sum(ending("habits", habits, deal, Rules()).moves for deal in won[:10])
        for habits in (HABITS, BREAKERS["habits, no shortening"])
    )
    assert short < long


@pytest.mark.parametrize(("lesson", "rules"), [("10e", Rules()), ("11d", THREE)])
def test_the_checklist_wins_the_deal_that_its_lesson_sets(lesson, rules):
    (deal,) = re.findall(r"Game\.deal\((\d+)", text(lesson, "code"))
    assert ending("checklist", checklist, int(deal), rules).won
