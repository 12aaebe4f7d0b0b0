"""The task, the cards, the controls and the tutor's latest message are in view together."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE
from tests.browser.panels import box, rows, solve_puzzle
from tutor import Puzzle

LOW_PHONE = {"width": 360, "height": 640}
NEARLY_STUCK = """sketch("2C 3C 4C 5C 6C 7C | KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
    "3D | KC", "4D | KD", "5D | KH", "6D | 9C", "7D | 9D", "8D | JC", split_runs=False)"""
TASK = "Turn all 21 hidden cards. Play a pile card only if you can say what it is for."
PAGE = "print('\\n' * 60)"


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def screen(lab, request):
    lab.page.set_viewport_size(request.param)


@pytest.mark.usefixtures("screen")
def test_a_game_fits_with_its_aids_its_hint_and_its_ranking(lab):
    table = lab.run(f"Table(Game.deal(7), task={TASK!r}, memory=True, timeline=True, solver=False)")
    assert table.out_of_view() == []
    table.play("5C>2")
    expect(table.toast).to_be_visible()
    assert table.out_of_view() == []
    for step in ("Hint", "Which card?", "Show the move"):
        table.press(step)
        assert table.out_of_view() == []
    table.press("Explain")
    expect(rows(table).first).to_be_in_viewport()
    assert table.out_of_view() == []


@pytest.mark.usefixtures("screen")
def test_a_puzzle_half_out_of_the_window_comes_in_with_its_answer(lab):
    table = lab.run(PAGE, 'Table(Puzzle.load("hidden-1"))', PAGE)
    table.button("Hint").evaluate("(hint) => hint.scrollIntoView({ block: 'end' })")
    assert table.out_of_view() != []
    for button in ("Hint", "Hint", "Show me"):
        table.press(button)
        assert table.out_of_view() == []


@pytest.mark.usefixtures("screen")
def test_an_annotated_deal_keeps_its_note_in_view_and_next_under_the_hand(lab):
    table = lab.run('Table(AnnotatedDeal.load("clean-win"))')
    place = table.button("Next").bounding_box()
    for button, title in [("Next", "Step 1"), ("Back", "Before the first move")]:
        table.press(button)
        expect(box(table, "annotated")).to_contain_text(title)
        assert table.out_of_view() == []
        assert table.button("Next").bounding_box() == place


@pytest.mark.parametrize("window", [LAPTOP, LOW_PHONE], ids=["laptop", "low phone"])
def test_the_stuck_banner_covers_no_card_and_can_be_closed(lab, window):
    lab.page.set_viewport_size(window)
    table = lab.run(f"Table({NEARLY_STUCK}, task={TASK!r})")
    table.play("AS>home")
    expect(table.banner).to_contain_text("You are stuck")
    assert table.out_of_view() == []
    expect(table.root.locator(".kt-aside .kt-banner")).to_be_in_viewport(ratio=0.9)
    table.press("Close this message")
    expect(table.banner).to_be_hidden()
    expect(table.root.locator(".kt-status")).to_contain_text("Stuck")


def test_on_a_low_phone_no_button_covers_a_long_explanation_and_the_ranking_opens_in_sight(lab):
    lab.page.set_viewport_size(LOW_PHONE)
    table = lab.run('Table(Puzzle.load("home-fails"))')
    solve_puzzle(table, Puzzle.load("home-fails"))
    last = box(table, "puzzle").locator("p").last.bounding_box()
    buttons = box(table, "puzzle").locator(".kt-actions").bounding_box()
    assert last["y"] + last["height"] <= buttons["y"] + 1
    table.press("Rank the moves")
    expect(box(table, "puzzle")).to_contain_text("The answer")
    expect(rows(table).first).to_be_in_viewport(ratio=0.9)


def test_on_a_low_phone_undo_is_a_finger_wide_and_the_buttons_keep_to_one_row(lab):
    lab.page.set_viewport_size(LOW_PHONE)
    table = lab.run("Table(resume='free-play')")
    undo, options = (table.button(name).bounding_box() for name in ("Undo", "Options"))
    assert (undo["width"] >= 44, undo["y"]) == (True, options["y"])


def test_tabbing_out_of_the_options_closes_them(lab):
    table = lab.run("Table(Game.deal(7))")
    menu = table.root.get_by_role("dialog", name="Options")
    table.press("Options")
    menu.locator("summary").last.press("Tab")
    expect(menu).to_be_hidden()
    table.press("Options")
    lab.page.keyboard.press("Shift+Tab")
    lab.page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
