"""Large print, the left-handed table, and what a laptop shows of Options and of a long wait."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE
from tests.browser.panels import box

pytestmark = pytest.mark.browser


def left_of(part):
    return part.bounding_box()["x"]


def test_a_left_handed_table_is_mirrored_for_the_hand_and_the_keys(lab):
    lab.run("Table(Game.deal(7))", "Table(Game.deal(10002, Rules(draw=3)), zones=True)")
    other, table = lab.table(0), lab.table(1)
    table.choose("Left-handed: mirror the top row")
    for each in (other, table):
        expect(each.root).to_contain_class("kt-left-handed")
    table.play("AC>home", by="drag")
    table.play("draw")
    assert table.cards_in("C") == ["AC"]
    assert left_of(table.place("C")) == left_of(table.place("1"))
    assert left_of(table.place("draw")) == left_of(table.place("7"))
    fan = [table.card(card).bounding_box() for card in table.cards_in("turned")]
    assert left_of(table.place("5")) <= min(card["x"] for card in fan)
    assert max(card["x"] + card["width"] for card in fan) < left_of(table.place("draw"))
    table.place("draw").focus()
    for key, pile in [("Left", "turned"), ("Left", "S"), ("Down", "4"), ("Left", "3")]:
        table.page.keyboard.press(f"Arrow{key}")
        expect(table.place(pile)).to_be_focused()
    expect(lab.run("Table(Game.deal(7))").root).to_contain_class("kt-left-handed")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_large_print_enlarges_ranks_and_words_and_still_fits_the_window(lab, size):
    lab.page.set_viewport_size(size)
    table = lab.run('Table(Puzzle.load("table-1"))')
    task = table.root.locator(".kt-task p")
    before = task.bounding_box()["height"]
    card = table.place("1").bounding_box()["width"]
    table.choose("Large print")
    assert table.place("1").bounding_box()["width"] >= card
    expect(table.root.locator(".kt-art-full:visible")).to_have_count(0)
    assert task.bounding_box()["height"] > 1.2 * before
    table.press("Hint")
    expect(box(table, "puzzle")).to_be_visible()
    assert table.out_of_view() == []


def test_options_shows_the_ways_to_open_and_download_a_game_without_scrolling(lab):
    table = lab.run("Table()")
    table.press("Options")
    for name in ("Open a deal…", "Download this game", "Same deal again"):
        expect(table.button(name)).to_be_in_viewport(ratio=1)


def test_start_afresh_says_that_it_is_under_way_and_then_why_it_failed(lab):
    table = lab.run("""\
import time
from tutor import TutorError
from tutor.practice.learner import copies
def slow_disk(real=copies.start_afresh):
    copies.start_afresh = real
    time.sleep(1.5)
    raise TutorError("Nothing was reset.")
copies.start_afresh = slow_disk
Table(progress())""")
    table.press("Start afresh")
    table.button("Clear it").click()
    expect(table.root).to_contain_text("Keeping a copy")
    expect(table.root.locator(".kt-outcome")).to_have_text("Nothing was reset.")
    expect(table.root).not_to_contain_text("Keeping a copy")
