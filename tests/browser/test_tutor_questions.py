"""Asking by pointing, and carrying a conversation on, in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.panels import ask, open_tab
from tests.browser.test_access import serious_violations
from tests.browser.test_tutor_advice import compiled  # noqa: F401


def test_a_learner_points_by_mouse_touch_and_keyboard_and_no_card_moves(lab):
    table = lab.run("Table(Game.deal(101), explainer=True, solver=False)")
    latest = table.root.locator(".kt-latest")
    open_tab(table, "Ask")
    table.press("Point")
    table.click(*table.points("8C"))
    expect(latest).to_contain_text("it needs a red 9")
    table.press("Point")
    table.tap(*table.points("draw"))
    expect(latest).to_contain_text("24 cards")
    table.button("Point").press("Enter")
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("Enter")
    expect(latest).to_contain_text("it needs a black king")
    table.button("Point").press("Enter")
    lab.page.keyboard.press("Escape")
    expect(table.button("Point")).to_have_attribute("aria-pressed", "false")
    assert table.moves == 0

    table.click(*table.points("4S"))
    expect(ask(table, "where can this go")).to_contain_text("Read as: Where can the 4♠ go?")
    expect(table.root.locator(".kt-earlier li")).to_have_count(3)
    assert serious_violations(lab.page) == []

    open_tab(table, "Moves")
    table.root.locator('[data-move="3D>6"] .kt-why-button').click()
    table.press("Ask about it")
    expect(latest).to_contain_text("move the 3♦ onto the 4♠")


def test_what_is_typed_on_the_ask_tab_is_a_question_and_no_shortcut(lab):
    table = lab.run("Table(Game.deal(101), explainer=True, solver=False)")
    field = table.root.get_by_label("Your question")
    open_tab(table, "Ask")
    expect(field).to_be_focused()
    lab.page.keyboard.type("can i ")
    table.root.get_by_role("tab", name="Ask").focus()
    lab.page.keyboard.type("win")
    expect(field).to_have_value("can i win")
    expect(table.root.locator(".kt-title")).to_have_text("Deal 101")
