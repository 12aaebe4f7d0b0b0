"""A position is set up, and made a puzzle, with nothing but the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.editor import download_puzzle, open_editor, open_maker
from tests.site.serving import visit
from tests.site.test_my_games import FREE_PLAY, reloaded
from tests.table.panels.test_editor import LINES
from tutor.practice.checking import check

pytestmark = pytest.mark.browser


def test_half_a_position_outlives_a_reload_and_ends_as_a_link_and_a_puzzle(one_learner, server):
    with visit(one_learner.page.context.browser, server) as tab:
        tab.page.goto(server.url(FREE_PLAY))
        tab.wait_for(FREE_PLAY)
        table = tab.table(0)
        open_editor(table)
        tab.page.keyboard.type("\n".join([*LINES[:4], ""]))
        table.settle()

        table = reloaded(tab, FREE_PLAY, 0)
        table.press("Carry on")
        tab.page.keyboard.type("\n".join([*LINES[4:], ""]))
        table.press("Link")
        assert "#cards=" in table.root.get_by_label("The link").input_value()

        expect(open_editor(table)).to_contain_text("This position can be played")
        open_maker(table)
        name, text = download_puzzle(table, Title="Red five")
        assert check(text, name) == ('the puzzle "Red five"', [], [])
        assert tab.errors == []
