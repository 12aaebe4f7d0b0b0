"""What a learner sees of puzzles and annotated deals, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE
from tests.browser.panels import box, solve_puzzle
from tests.table.panels.test_puzzles import ONE_ACE
from tutor import Puzzle

both_sizes = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])


def says(table, name, words):
    expect(box(table, name)).to_contain_text(words)
    assert table.out_of_view() == []


@both_sizes
def test_a_shown_answer_does_not_count_and_a_solved_puzzle_stays_solved(lab, size):
    lab.page.set_viewport_size(size)
    puzzle, cell = Puzzle.load("hidden-1"), 'Table(Puzzle.load("hidden-1"))'
    table = lab.run(cell)
    table.press("Show me")
    table.play("9D>4")
    says(table, "puzzle", "does not count as solved")
    table.press("Solve it yourself")
    solve_puzzle(table, puzzle)
    table.press("Undo")
    table.play("9H>4")
    says(table, "puzzle", "Not that one")
    expect(box(table, "puzzle")).not_to_contain_text("Solved")
    table = lab.run(cell)
    table.scroll_to()
    says(table, "puzzle", "You have solved this one")


@both_sizes
def test_an_annotated_deal_stops_at_a_pause_and_keeps_its_note_in_view(lab, size):
    lab.page.set_viewport_size(size)
    table = lab.run('Table(AnnotatedDeal.load("clean-win"))')
    slider = table.root.get_by_role("slider", name="Step")
    slider.fill("4")
    says(table, "annotated", "Step 4 of 14")
    table.button("Next").dblclick()
    says(table, "annotated", "Both red jacks fit")
    table.play("JD>4")
    says(table, "annotated", "That is not the answer")
    slider.fill("14")
    says(table, "annotated", "the rest is tidying")
    expect(box(table, "annotated").get_by_text("Send the K♠ home")).to_be_hidden()


def test_a_dollar_sign_stays_a_dollar_sign(lab):
    text = ONE_ACE.replace("Two aces", "$5 or $6").replace("Send the", "Pay $52, win $5: the")
    # Once this formula is set, MathJax has been over the outputs above it.
    table = lab.run(
        f"Table(Puzzle.from_text({text!r}))",
        f"Puzzle.from_text({text!r})",
        "from IPython.display import HTML; HTML('$x$')",
    )
    expect(lab.page.locator("mjx-container")).to_have_count(1)
    expect(table.root.locator(".kt-task")).to_contain_text("Pay $52, win $5")
