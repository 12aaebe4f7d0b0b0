"""The check-up, a mistake that comes back as a drill, and the experiment, in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.panels import box, open_tab
from tests.table.panels.games import MISTAKE, thrown_away


def test_a_checkup_is_taken_to_its_score(lab):
    table = lab.run("checkup = Puzzle.checkup()\nTable(checkup)")
    assert table.button("Hint").count() == 0
    for move in lab.python("print(*checkup.case.answer)").split():
        table.play(move)
    for _ in range(9):
        table.press("Next position")
        table.press("I cannot find a way")
    expect(box(table, "checkup")).to_contain_text("You played 1 of 10 positions soundly.")
    assert table.out_of_view() == []


def test_a_reviewed_mistake_comes_back_as_a_drill_and_shows_in_progress(lab):
    table = lab.run("Table(Game.deal(43))")
    for move in thrown_away(MISTAKE + 1).history:
        table.play(move)
    open_tab(table, "Review")
    table.press("Review this game")
    expect(table.root).to_contain_text("you would win about")
    expect(lab.run("Table(Puzzle.drills())").root).to_contain_text("From a game of yours")
    page = lab.run("Table(progress())").root
    expect(page.get_by_alt_text("Skill over time")).to_be_visible()


def test_the_experiment_is_run_with_no_code(lab):
    lab.run(
        "Table(Game.deal(7))", "e = Experiment()\ne._deals.options = [2]\ne._deals.value = 2\ne"
    )
    lab.page.get_by_label("If a move").select_option("empties a column")
    lab.page.get_by_role("button", name="Play the deals").click()
    expect(lab.page.get_by_text("if a move empties a column")).to_be_visible()
    expect(lab.page.get_by_role("cell", name="with your habit")).to_be_visible()
