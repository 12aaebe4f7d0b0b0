import re

import pytest
from playwright.sync_api import expect

from tutor import Game, solve

DEAL_7 = "table = Table(Game.deal(7)); table"
NEARLY_WON = 'Table(sketch("KS QH", "KH", home=(13, 13, 11, 12)))'


@pytest.mark.parametrize("by", ["drag", "keys", "touch"])
def test_a_whole_deal_is_won(lab, by):
    line = solve(Game.deal(7), nodes=1_000_000).line
    table = lab.run(DEAL_7)
    for number, move in enumerate(line):
        # A finger may drag as well as tap.
        table.play(move, "swipe" if by == "touch" and number % 2 else by)
    expect(table.banner).to_contain_text(f"You wonAll the cards are home, in {len(line)} moves.")
    assert lab.python("print(table.game.history)") == str(list(line))


def test_a_picked_up_card_shows_where_it_can_go_and_a_second_click_puts_it_there(lab):
    table = lab.run('Table(sketch("2C | 7H 6S", "8S", "8C", "8D"))')
    table.click(*table.points("7H"))
    targets = table.root.locator(".kt-card.kt-target")
    assert targets.evaluate_all("(cards) => cards.map((card) => card.dataset.card)") == ["8S", "8C"]
    table.click(*table.points("8C"))
    assert (table.cards_in(1), table.cards_in(3)) == (["2C"], ["8C", "7H", "6S"])


def test_a_double_click_sends_home_even_an_unsafe_card(lab):
    table = lab.run('Table(sketch("9C | 5H", home=(0, 0, 4, 0)))')
    lab.page.mouse.dblclick(*table.points("5H")[0])
    assert table.cards_in("H") == ["5H"]


def test_one_tap_moves_a_card_and_a_double_click_moves_no_second_one(lab):
    table = lab.run('Table(sketch("AS | AH", "9C"), one_tap=True)')
    lab.page.mouse.dblclick(*table.points("AH")[0])
    assert (table.cards_in("H"), table.cards_in(1)) == (["AH"], ["AS"])


def test_a_refused_card_goes_back_and_the_reason_stands_by_it(lab):
    table = lab.run(DEAL_7)
    table.points("5C")
    before = table.card("5C").bounding_box()
    table.play("5C>2", "drag")
    expect(table.toast).to_contain_text("Wrong rank: the 5♣ is not one lower than the J♥.")
    reason = table.toast.bounding_box()
    assert table.card("5C").bounding_box() == before
    assert reason["x"] < before["x"] + before["width"] / 2 < reason["x"] + reason["width"]
    assert 0 < reason["y"] - (before["y"] + before["height"]) < 20


def test_a_click_on_a_hidden_card_says_that_it_is_hidden(lab):
    table = lab.run(DEAL_7)
    table.click(*table.points(7))
    expect(table.toast).to_contain_text("That card is hidden")


def test_the_real_card_that_is_waited_for_is_marked(lab):
    table = lab.run('Table(sketch("?? ?? | AS", "9H"))')
    table.play("AS>home")
    expect(table.root.locator(".kt-asked")).to_have_count(1)
    table.root.locator(".kt-asked").click()
    expect(table.toast).to_have_text("Say which card this is first.")


def test_draw_three_fans_three_cards_and_only_the_top_one_plays(lab):
    table = lab.run("Table(Game.deal(7, Rules(draw=3)))")
    table.play("draw")
    assert table.cards_in("turned") == ["JC", "AD", "7H"]
    left, middle, top = (table.card(card).bounding_box() for card in ("JC", "AD", "7H"))
    assert left["x"] + 15 < middle["x"] < top["x"] - 15
    table.click((middle["x"] + 5, middle["y"] + 20))
    expect(table.toast).to_contain_text("The A♦ is covered")


def test_undo_takes_a_turned_card_off_the_page_and_redo_brings_it_back(lab):
    table = lab.run(DEAL_7)
    table.play("QD>7")
    table.press("Undo")
    expect(table.root.locator(".kt-face")).to_have_count(7)
    expect(table.card("QH")).to_have_count(0)
    table.press("Redo")
    assert table.cards_in(3) == ["QH"]


@pytest.mark.parametrize("motion", [True, False])
def test_cards_glide_and_turn_unless_reduced_motion_is_asked_for(lab, motion):
    lab.motion(motion)
    table = lab.run(DEAL_7)
    table.root.evaluate("""(root) => {
      root.moving = new Set();
      root.addEventListener("transitionrun", ({ target }) => root.moving.add(target.classList[0]));
    }""")
    table.play("QD>7")
    expect(table.card("QH")).to_be_visible()
    moving = set(table.root.evaluate("(root) => [...root.moving]"))
    assert moving == ({"kt-card", "kt-face", "kt-back"} if motion else set())


def test_finish_for_me_ends_in_a_celebration_that_a_new_deal_stops(lab):
    lab.motion(True)
    table = lab.run(NEARLY_WON)
    # Frozen, so that a busy machine cannot miss the celebration.
    table.root.evaluate("""(root) => new MutationObserver(() => {
      for (const each of root.getAnimations({ subtree: true }))
        if (each.effect.getTiming().duration > 2000) each.pause();
    }).observe(root, { attributeFilter: ["data-turn"] })""")
    wheeling = """(root) => root.getAnimations({ subtree: true })
      .filter((each) => each.playState === "paused").length"""
    table.press("Finish for me")
    expect(table.banner).to_contain_text("You won")
    assert table.root.evaluate(wheeling) == 52
    table.banner.get_by_role("button", name="New deal").click()
    expect(table.banner).to_be_hidden()
    assert table.root.evaluate(wheeling) == 0


def test_a_stuck_table_says_so_and_offers_a_new_deal(lab):
    table = lab.run('Table(sketch("2S 9D | AC", "3S | 5H"))')
    table.play("AC>home")
    expect(table.banner).to_contain_text("You are stuck")
    table.banner.get_by_role("button", name="New deal").click()
    expect(table.root.locator(".kt-status")).to_contain_text(re.compile(r"Deal \d+easy0 moves"))


def test_the_options_set_the_rules_the_deal_and_the_aids(lab):
    table = lab.run(DEAL_7)
    status = table.root.locator(".kt-status")
    table.choose("Preset", "Classic")
    table.choose("Draw", "3 cards")
    table.choose("Trips", "3")
    table.choose("Scoring", "Vegas")
    table.choose("Move part of a run", "No")
    table.press("Options")
    table.root.get_by_label("Deal number").fill("7")
    table.press("Deal it")
    expect(status).to_contain_text(re.compile("Deal 7.*0 movesTrip 1 of 3Score −520:00"))
    rules = "draw 3, 3 trips, take-back, whole runs only, Vegas scoring"
    assert lab.python("print(table.game.rules)") == rules

    table.choose("X-ray")
    expect(table.root.locator(".kt-xray")).to_have_count(21)
    table.choose("Name the parts")
    expect(table.root.get_by_text("foundations")).to_be_visible()
    table.choose("Remember the draw pile")
    table.play("draw")
    expect(table.root.locator(".kt-memory .kt-reach").first).to_contain_text("7♥")
    expect(status).not_to_contain_text("0:00")


def test_a_task_with_its_arrow_shows_as_text_and_moves_from_python_show_live(lab):
    task = "Is <img src=x onerror=alert(1)> worth $1 or $2?"
    table = lab.run(f"table = Table(Game.deal(7), task={task!r}, arrows=['QD>7']); table")
    expect(table.root.locator(".kt-task")).to_have_text(task)
    expect(table.root.locator('[data-arrow="QD>7"]')).to_be_visible()
    lab.python("table.game.play('QD>7')")
    expect(table.card("QD")).to_have_attribute("data-in", "7")
    expect(table.root.locator("[data-arrow]")).to_have_count(0)


def test_a_lessons_game_is_there_when_its_cell_is_run_again(lab):
    cell = "Table(Game.deal(7), task='Move the Q♦.')"
    lab.run(cell).play("QD>7")
    table = lab.run(cell)
    assert table.cards_in(7) == ["KS", "QD"]
    table.press("New deal")
    expect(table.root.locator(".kt-task")).not_to_contain_text("Q♦")
    table.press("Back to the task")
    assert table.cards_in(7) == ["KS", "QD"]
