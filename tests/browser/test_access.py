"""The table for every hand and eye: keyboard, screen reader, themes and screen sizes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE

LONGEST = 'sketch("2C 3C 4C 5C 6C 7C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS", pile="KD")'


def serious_violations(page, within=".kt-table"):
    found = Axe().run(page, context=within).response["violations"]
    return [
        (violation["id"], node["html"][:120], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def keys(page, presses):
    for key in presses.split():
        page.keyboard.press(key)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_violation(lab, theme):
    lab.theme(theme)
    aids = "zones=True, memory=True, safe=True, four_colour=True, explainer=True, timeline=True"
    table = lab.run(
        f"Table(Game.deal(7, CLASSIC.replace(draw=3)), task='Move the Q♦ or the 5♣.', {aids})",
        "Table(sketch(home=(13, 13, 13, 13)))",
        "Table(sketch('2S | 5H'))",
    )
    table.play("draw")
    table.play("5C>2")
    lab.table(1).press("Options")
    assert serious_violations(lab.page) == []


def test_arrow_keys_reach_part_of_a_run_with_the_focus_in_sight(lab):
    table = lab.run('Table(sketch("9H 8S 7H", "9D", "8C"))')
    table.button("Options").focus()
    keys(lab.page, "Tab ArrowDown ArrowUp")
    expect(table.card("8S")).to_contain_class("kt-cursor")
    outline = table.card("8S").evaluate("(card) => getComputedStyle(card, '::after').outlineStyle")
    assert outline == "solid"
    keys(lab.page, "Enter ArrowRight Space")
    assert table.cards_in(2) == ["9D", "8S", "7H"]


def test_the_tables_keys_never_reach_jupyterlab(lab):
    table = lab.run("Table(Game.deal(7))", "1 + 1")
    table.play("draw")
    # To JupyterLab these mean: delete the cell, add two, and make it a heading or raw text.
    keys(lab.page, "d d a b 1 Escape u r x m")
    assert table.moves == 3
    expect(lab.page.locator(".jp-Cell")).to_have_count(2)
    expect(lab.page.locator(".jp-CodeCell")).to_have_count(2)


def test_the_keyboard_stays_in_the_table_when_its_button_goes_away(lab):
    table = lab.run('Table(sketch("KS", home=(13, 13, 13, 12)))')
    table.button("Finish for me").press("Enter")
    expect(table.banner).to_be_visible()
    expect(table.root.locator(":focus")).to_be_visible()
    keys(lab.page, "u")
    assert table.cards_in(1) == ["KS"]


def test_the_question_mark_lists_the_keys_and_escape_closes_the_list(lab):
    table = lab.run("Table(Game.deal(7))")
    table.focus()
    keys(lab.page, "?")
    expect(table.root.get_by_text("Send the card home")).to_be_visible()
    keys(lab.page, "Escape")
    expect(table.button("Options")).to_be_focused()


def test_a_screen_reader_hears_the_piles_and_what_happens_and_can_press_them(lab):
    table = lab.run("Table(Game.deal(7))")
    log = table.root.get_by_role("log")
    table.button("Column 3: 2 hidden cards, queen of diamonds.").evaluate("(pile) => pile.click()")
    expect(log).to_contain_text("Picked up the queen of diamonds. It can go to column 7.")
    target = table.button("Column 7: 6 hidden cards, king of spades. Your card can go here.")
    target.evaluate("(pile) => pile.click()")
    expect(log).to_contain_text("onto the king of spades. That turns the queen of hearts.")


@pytest.mark.parametrize(
    "screen", [PHONE, LAPTOP, {"width": 2200, "height": 1200}], ids=["phone", "laptop", "wide"]
)
def test_the_longest_column_is_in_view_and_nothing_scrolls_sideways(lab, screen):
    lab.page.set_viewport_size(screen)
    table = lab.run(f"Table({LONGEST}, task='Send the A♠ home.')")
    whole, felt = table.root.bounding_box(), table.root.locator(".kt-felt").bounding_box()
    two, ace = table.card("2H").bounding_box(), table.card("AS").bounding_box()
    assert ace["y"] + ace["height"] <= felt["y"] + felt["height"]
    assert ace["y"] - two["y"] >= 0.23 * ace["width"]
    assert (
        felt["height"] + 80 <= lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    )
    assert 0 <= whole["x"] <= screen["width"] - whole["width"]
    assert table.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")


def test_the_four_colour_deck_gives_each_suit_its_own_colour_and_is_remembered(lab):
    suits = 'Table(sketch("9C", "9D", "9H", "9S", pile="AS"))'
    colours = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    table = lab.run(suits)
    assert table.root.locator(".kt-face").evaluate_all(colours) == 2
    table.choose("Four-colour deck")
    assert lab.run(suits).root.locator(".kt-face").evaluate_all(colours) == 4
