"""The check-up, a mistake that comes back as a drill, and the experiment, in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.panels import box, choose_game, listed_games, open_tab
from tests.browser.test_access import serious_violations
from tests.table.panels.games import MISTAKE, thrown_away


def test_a_checkup_is_taken_to_its_score(lab):
    table = lab.run("checkup = Puzzle.checkup()\nTable(checkup)")
    assert table.button("Hint").count() == 0
    answer = "from tutor.practice.drills.cases import tutors_answer as answer"
    for move in lab.python(f"{answer}; print(*answer(checkup.question.position.view))").split():
        table.play(move)
    for _ in range(9):
        # The second click must not fall on the button that takes this one's place.
        table.button("Next position").dblclick(delay=150, position={"x": 20, "y": 10})
        table.settle()
        table.press("I cannot find a way")
    expect(box(table, "checkup")).to_contain_text("You played 1 of the 10 positions soundly")
    assert table.out_of_view() == []
    table.press("Take it again")
    expect(box(table, "checkup")).to_contain_text("Your earlier scores: 0.5 of 10")
    table.press("Options")
    expect(table.root.get_by_label("X-ray")).to_have_count(0)


def test_a_reviewed_mistake_comes_back_as_a_drill_and_shows_in_progress(lab):
    table = lab.run("Table(Game.deal(43))")
    for move in thrown_away(MISTAKE + 1).history:
        table.play(move)
    open_tab(table, "Review")
    table.press("Review this game")
    expect(table.root).to_contain_text("you would win about")
    takeaway = table.root.get_by_role("group", name="To take away")
    expect(takeaway.get_by_role("link")).to_have_text(["Drill it", re.compile("Read lesson")])
    assert serious_violations(lab.page) == []
    expect(lab.run("Table(Puzzle.drills())").root).to_contain_text("From a game of yours")
    page = lab.run("Table(progress())").root
    expect(page.get_by_alt_text("Skill over time")).to_be_visible()
    expect(page).to_contain_text("costs you most")


def test_a_former_game_is_replayed_from_the_list_and_one_press_leads_back(lab):
    table = lab.run("Table(Game.deal(7))")
    table.play("QD>7")
    table = lab.run("Table(resume='free-play')")
    table.play("draw")
    title = table.root.locator(".kt-title").inner_text()
    table.press("My games")
    assert sorted(name for name, _ in listed_games(table)) == sorted(["Deal 7", title])
    assert serious_violations(lab.page) == []
    choose_game(table, "Deal 7", "Replay")
    table.press("Next")
    assert (table.cards_in(7), table.out_of_view()) == (["KS", "QD"], [])
    table.press(f"Back to {title.lower()}")
    expect(table.root.locator(".kt-title")).to_have_text(title)


def test_the_experiment_is_run_with_no_code(lab):
    lab.run(
        "Table(Game.deal(7))", "e = Experiment()\ne._deals.options = [2]\ne._deals.value = 2\ne"
    )
    lab.page.get_by_label("If a move").select_option("empties a column")
    lab.page.get_by_role("button", name="Play the deals").click()
    expect(lab.page.get_by_text("if a move empties a column")).to_be_visible()
    expect(lab.page.get_by_role("cell", name="with your habit")).to_be_visible()
