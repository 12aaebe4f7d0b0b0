import json
import shutil

import pytest

from tests.support import DATA
from tests.table.driving import board, nearly_won, opened, played, put, said, send
from tutor import CLASSIC, PRACTICE, Game, progress
from tutor.practice.rated import level_of


def recorded_games():
    return list(json.loads(progress().to_text())["data"].get("games", {}).values())


def dealer(table):
    return table.snapshot()["panels"]["dealer"]


def test_a_table_with_no_game_deals_an_easy_one_and_shows_its_number():
    table = opened()
    assert table.game.rules == PRACTICE
    assert level_of(table.game.number, PRACTICE) == dealer(table)["rated"] == "easy"
    assert board(table)["title"] == f"Deal {table.game.number}"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_new_deals_keep_to_the_level_chosen_and_do_not_repeat(level):
    table, numbers = opened(), set()
    send(table, "level", to="dealer", level=level)
    for _ in range(10):
        send(table, "new", to="dealer")
        numbers.add(table.game.number)
    assert [level_of(number, PRACTICE) for number in numbers] == [level] * 10


def test_changing_a_rule_deals_afresh_and_undo_brings_the_game_back():
    game = Game.deal(7, CLASSIC)
    table = opened(game)
    put(table, "draw")
    send(table, "rules", to="dealer", rules={"draw": 3})
    assert (table.game.rules, played(table)) == (CLASSIC.replace(draw=3), "")
    assert said(table) == "Undo brings your last game back."
    send(table, "new", to="dealer")
    send(table, "undo")
    assert table.game is game
    assert played(table) == "draw"


def test_one_undo_too_many_loses_neither_game():
    table = opened(Game.deal(7))
    put(table, "draw")
    send(table, "number", to="dealer", number="8")
    put(table, "draw")
    titles = [send(table, action)["title"] for action in ["undo"] * 3 + ["redo"] * 3]
    assert titles == [f"Deal {number}" for number in (8, 7, 7, 7, 8, 8)]
    assert played(table) == "draw"


def test_the_same_deal_again_starts_from_its_first_position():
    table = opened(Game.deal(7))
    put(table, "QD>7")
    send(table, "again", to="dealer")
    assert (table.game.number, table.game.position) == (7, Game.deal(7).position)


@pytest.mark.parametrize(
    ("typed", "number"), [(" 12 ", 12), ("#1,000", 1000), ("9" * 20, 10**20 - 1)]
)
def test_a_deal_is_dealt_by_its_number(typed, number):
    table = opened(Game.deal(7))
    assert send(table, "number", to="dealer", number=typed)["title"] == f"Deal {number}"


@pytest.mark.parametrize("typed", ["", "0", "-3", "1.5", "seven", "²", "9" * 5000])
def test_a_bad_deal_number_is_refused_and_the_game_stays(typed):
    table = opened(Game.deal(7))
    assert send(table, "number", to="dealer", number=typed)["title"] == "Deal 7"
    assert "number" in said(table)


def test_a_set_position_cannot_be_dealt_away():
    table = opened(Game.deal(7))
    table.fixed = True
    assert send(table, "new", to="dealer")["title"] == "Deal 7"


def test_a_table_that_resumes_brings_back_its_game_level_and_aids_but_not_x_ray():
    table = opened(resume="free-play")
    send(table, "level", to="dealer", level="hard")
    put(table, "draw")
    for name in ("memory", "xray"):
        send(table, "switch", name=name, on=True)
    again = opened(resume="free-play")
    assert (again.game.position, played(again)) == (table.game.position, "draw")
    assert dealer(again)["level"] == "hard"
    assert (again.switches["memory"], again.switches["xray"]) == (True, False)


def test_a_won_game_stays_on_the_table_until_the_next_deal_under_the_same_rules():
    table = opened(resume="free-play")
    table.start(nearly_won(draw=3))
    send(table, "finish")
    again = opened(resume="free-play")
    assert again.game.won
    send(again, "new", to="dealer")
    assert (again.game.won, again.game.rules.draw) == (False, 3)


def test_preferences_follow_the_learner_to_a_lesson_but_aids_do_not_and_keywords_win():
    free = opened(resume="free-play")
    for name, on in [("solver", False), ("four_colour", True), ("auto", True), ("safe", True)]:
        send(free, "switch", name=name, on=on)
    lesson = opened(Game.deal(7))
    assert [name for name, on in lesson.switches.items() if on] == ["four_colour"]
    assert opened(Game.deal(7), solver=True).switches["solver"]


def test_the_settings_of_version_one_are_still_read(home):
    shutil.copy(DATA / "saved" / "settings-1.json", home / "settings.json")
    table = opened(resume="free-play")
    assert (table.switches["four_colour"], dealer(table)["level"]) == (True, "medium")


@pytest.mark.parametrize("text", ["{", '{"version": 1, "switches": 3}'])
def test_damaged_settings_give_a_message_and_a_table_that_plays(home, text):
    (home / "settings.json").write_text(text, encoding="utf-8")
    table = opened(Game.deal(7))
    assert "settings" in said(table)
    assert put(table, "draw")["moves"] == 1


def test_a_won_game_counts_once_in_the_learners_progress():
    table = opened(nearly_won())
    send(table, "finish")
    send(table, "new", to="dealer")
    assert [won for won, _ in recorded_games()] == [True]


def test_a_game_that_only_a_lesson_played_is_not_counted():
    game = Game.deal(7)
    game.play("draw")
    send(opened(game), "new", to="dealer")
    assert recorded_games() == []
