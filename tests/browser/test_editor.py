"""Setting up a position and making a puzzle, by finger, mouse and keyboard."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.editor import download_puzzle, enter_position, open_editor, open_maker, sheet
from tests.browser.panels import box
from tests.browser.test_access import keys, serious_violations
from tests.table.panels.test_editor import LINES
from tutor import Puzzle
from tutor.practice.checking import check

FREE_PLAY = 'Table(resume="free-play")'


def test_a_game_under_way_is_tapped_in_on_a_phone_and_becomes_a_puzzle(lab):
    view = Puzzle.load("step-1").start.view
    view = replace(view, draw_pile=(None,) * len(view.draw_pile), trip=1)
    seen = sum(len(column.face_up) for column in view.columns) + sum(map(bool, view.home)) + 1
    lab.page.set_viewport_size({"width": 360, "height": 640})
    lab.theme("dark")
    table = lab.run(FREE_PLAY)
    editor = open_editor(table)
    assert enter_position(table, view) <= 2 * seen
    for part in (".kt-diagram", ".kt-deck", ".kt-setup-state", ":scope > .kt-actions"):
        expect(editor.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_violations(lab.page) == []

    open_maker(table)
    assert serious_violations(lab.page) == []
    name, text = download_puzzle(table, Title="<b>Red</b> five")
    assert (name, check(text, name).warnings) == ("b-red-b-five.toml", [])
    assert Puzzle.from_text(text).start.view == view
    table.press("Try it")
    expect(table.root.locator(".kt-title")).to_have_text("<b>Red</b> five")
    table.play("5D>home")
    expect(box(table, "puzzle")).to_contain_text("Not that one")
    table.press("Back to the words")
    expect(sheet(table, "Make a puzzle").get_by_label("Title")).to_have_value("<b>Red</b> five")
    table.press("Close")


def test_a_position_is_typed_and_dragged_in_two_sittings_and_played_on(lab):
    def type_lines(lines):
        for line in lines:
            lab.page.keyboard.type(f"{line}\n")
        table.settle()

    table = lab.run(FREE_PLAY)
    table.play("draw")
    open_editor(table)
    type_lines(LINES[:4])
    lab.prepare_kernel()
    table = lab.run(FREE_PLAY)
    table.press("Carry on")
    editor = sheet(table, "Set up a position")
    expect(table.button("Column 5: 4 hidden cards")).to_be_focused()
    type_lines(LINES[4:])
    status = editor.get_by_role("status")
    expect(status).to_contain_text("This position can be played.")

    editor.locator('[data-pick="9S"]').drag_to(editor.locator('[data-spot="1"]'))
    expect(status).to_contain_text("The 9 of spades cannot lie on the king of diamonds")
    assert serious_violations(lab.page) == []
    editor.locator('[data-pick="9S"]').focus()
    keys(lab.page, "Enter ArrowRight ArrowRight ArrowRight Enter")
    expect(table.button("Column 1: king of diamonds, queen of spades")).to_be_visible()

    table.press("Play on")
    assert table.cards_in(1) == ["KD", "QS"]
    expect(table.root.locator(":focus")).to_be_visible()
    table.press("Hint")
    expect(box(table, "hint").get_by_role("button", name="Which card?")).to_be_visible()
    table.root.get_by_role("button", name="Back to deal").click()
    assert table.moves == 1
