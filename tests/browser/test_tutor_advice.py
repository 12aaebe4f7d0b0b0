"""Hints, the explainer, questions, the review and the coach, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE
from tests.browser.panels import ask, box, compare_plans, from_menu, open_tab, rows
from tests.browser.test_access import serious_violations
from tests.table.panels.games import BLUNDER, MISTAKE, buried_ace, thrown_away
from tutor import Game, hint, rank_moves, solve
from tutor.engine import odds, solver


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """The kernel then loads the searches from the cache, well within the browser's patience."""
    solver.warm()
    odds.warm()


def opening_with(game):
    """A cell that shows a table of ``game``, but for its keywords and its closing bracket."""
    return f"table = Table(Game.from_text({game.to_json()!r})"


def win(table, game):
    """Play a winning line on the cards until the table offers to finish, and let it."""
    for move in solve(game, nodes=2_000_000).line:
        if table.root.locator(".kt-finish").is_visible():
            table.press("Finish for me")
            break
        table.play(move)
    expect(table.banner).to_contain_text("You won")


def test_a_deal_is_won_with_the_explainer_opened_on_the_way(lab):
    game = Game.deal(1353)
    table = lab.run("Table(Game.deal(1353))")
    for _ in range(3):
        move = hint(game).move
        table.play(move)
        game.play(move)
    table.press("Explain")
    ranking = rank_moves(game)
    words = rows(table).locator(".kt-ranked-words > :first-child")
    expect(words).to_have_text([each.words for each in ranking])
    expect(rows(table).first.locator(".kt-verdict")).to_contain_text("can be won")
    expect(table.root).to_contain_text("Solver, seeing every card")
    win(table, game)


def test_a_thrown_away_deal_is_asked_about_tried_again_and_won(lab):
    table = lab.run(opening_with(thrown_away(MISTAKE)) + "); table")
    for move in thrown_away().history[MISTAKE:]:
        table.play(move)
    expect(table.banner).to_contain_text("stuck")
    expect(ask(table, "what went wrong?")).to_contain_text(f"mistake at move {MISTAKE + 1}")
    table.press("Open the review")
    expect(table.root.locator(".kt-chart")).to_be_visible()
    table.press(f"Try that again: move {MISTAKE + 1}")
    table.play(BLUNDER)
    expect(box(table, "retry")).to_contain_text("Not that one")
    table.press("Try again")
    game = thrown_away(MISTAKE)
    for move in hint(game).line:
        table.play(move)
        game.play(move)
    expect(box(table, "retry")).to_contain_text("That is sound")
    win(table, game)


def test_pointing_at_a_row_or_tabbing_to_it_shows_its_move(lab):
    table = lab.run("Table(Game.deal(7), explainer=True, solver=False)")
    arrows = table.root.locator("[data-arrow]")
    rows(table).first.hover()
    expect(arrows).to_have_count(1)
    table.button("Explain").hover()
    expect(arrows).to_have_count(0)
    table.root.get_by_role("tab", name="Moves").focus()
    for key in ("Tab", "Tab"):
        lab.page.keyboard.press(key)
    expect(rows(table).first.get_by_role("button")).to_be_focused()
    expect(arrows).to_have_count(1)


def test_why_steps_through_what_follows_and_turns_no_card(lab):
    table = lab.run("Table(Game.deal(7), explainer=True, solver=False)")
    faces = table.root.locator("[data-card]").count()
    table.press("Why? Move the Q♦ onto the K♠")
    table.press("Show what follows")
    table.press("Next")
    assert table.cards_in("7") == ["KS", "QD"]
    assert table.root.locator("[data-card]").count() == faces
    table.press("Back to my game")
    assert table.cards_in("7") == ["KS"]


def test_two_plans_are_compared_by_keyboard_and_fit_a_laptop_and_a_phone(lab):
    game = buried_ace()
    table = lab.run(opening_with(game) + ", explainer=True, solver=False); table")
    dialog = compare_plans(table, "Move the 3♠ onto the 4♦")
    plans = dialog.locator(".kt-plan")
    expect(plans.first.locator(".kt-reach[data-lit]")).to_contain_text("A♦")
    expect(plans.last.locator(".kt-beyond[data-lit]")).to_contain_text("A♦")
    expect(table.button("Next")).to_be_focused()
    for size, theme in ((lab.page.viewport_size, "light"), (PHONE, "dark")):
        lab.page.set_viewport_size(size)
        lab.theme(theme)
        lab.page.keyboard.press("ArrowRight")
        for part in (plans.first, plans.last, table.button("Next")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert serious_violations(lab.page) == []
    expect(dialog.locator("[aria-live]")).to_contain_text("Playing the 3 of spades. Step 3")
    dialog.get_by_label("Compare with").select_option("6D>4")
    expect(plans.last).to_contain_text("Move the 6♦ onto the 7♠")
    for key in ("d", "Escape"):
        lab.page.keyboard.press(key)
    expect(dialog).to_be_hidden()
    expect(table.button("Compare plans")).to_be_focused()
    assert table.moves == len(game.history)


def test_the_hint_is_asked_for_heard_and_played_by_keyboard(lab):
    table = lab.run("Table(Game.deal(7))")
    table.focus()
    for _ in range(3):
        lab.page.keyboard.press("h")
    expect(table.root.get_by_role("log")).to_contain_text("Move the queen of diamonds")
    table.button("Play it").press("Enter")
    assert table.moves == 1
    expect(table.root.locator(":focus")).to_have_count(1)


def test_a_question_stays_text_and_its_letters_are_not_shortcuts(lab):
    table = lab.run("Table(Game.deal(7))")
    open_tab(table, "Ask")
    table.root.get_by_label("Your question").press_sequentially("<b>dun</b> 1\n")
    expect(table.root.locator(".kt-question")).to_have_text("<b>dun</b> 1")
    assert table.moves == 0


def test_on_a_phone_the_coach_asks_below_the_cards_and_in_sight(lab):
    lab.page.set_viewport_size(PHONE | {"height": 600})
    table = lab.run(opening_with(thrown_away(MISTAKE)) + ", coach=True); table")
    lab.python("table._session.settle()")
    table.play(BLUNDER, by="touch")
    expect(table.button("Play it anyway")).to_be_in_viewport()
    felt = table.root.locator(".kt-felt").bounding_box()
    question = box(table, "coach").get_by_text("Are you sure?")
    assert question.bounding_box()["y"] >= felt["y"] + felt["height"]
    assert table.out_of_view() == []
    assert table.moves == MISTAKE
    table.press("Play it anyway")
    assert table.moves == MISTAKE + 1


def test_a_stuck_table_goes_back_to_its_fork_and_shows_a_winning_line(lab):
    table = lab.run(opening_with(thrown_away()) + ", light=True, winning_line=True); table")
    light = table.root.locator(".kt-light")
    expect(light).to_have_text(re.compile("No$"))
    table.press("Back to the last fork")
    expect(light).to_contain_text("Yes")
    table.press("Show a winning line")
    table.press("Next")
    table.press("Play on from here")
    assert table.moves == MISTAKE + 1


def test_axe_finds_no_serious_violation_in_any_panel_in_either_theme(lab):
    aids = "explainer=True, light=True, winning_line=True, timeline=True"
    advised = lab.run(
        opening_with(thrown_away(MISTAKE)) + f", {aids}); table",
        opening_with(thrown_away()) + "); table",
        'Table(Puzzle.load("columns-2"))',
        'Table(AnnotatedDeal.load("tour"))',
        "Table(Game.deal(7))",
        "Table(progress())",
    )
    reviewed, real = lab.table(1), lab.table(4)
    advised.press("Hint")
    rows(advised).last.get_by_role("button").click()
    advised.press("Show what follows")
    reviewed.press("Review this game")
    reviewed.press(f"Try that again: move {MISTAKE + 1}")
    from_menu(real, "Play with real cards")
    from_menu(real, "Open a deal…")
    ask(real, "what is the stock?")
    for theme in ("light", "dark"):
        lab.theme(theme)
        assert serious_violations(lab.page) == []
