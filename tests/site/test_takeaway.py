"""A review's links lead to their pages at one press, and Back returns."""

import pytest
from playwright.sync_api import expect

from tests.browser.panels import open_tab
from tests.site.serving import visit
from tests.table.panels.games import MISTAKE, thrown_away
from tutor.rules.links import write_link

pytestmark = pytest.mark.browser

FREE_PLAY = "free-play.ipynb"


def follow_takeaway(tab, label):
    tab.wait_for(FREE_PLAY)
    table = tab.table(0)
    open_tab(table, "Review")
    link = table.root.get_by_role("link", name=label)
    offer = table.button("Review this game")
    expect(link.or_(offer).first).to_be_visible()
    if not link.count():
        table.press("Review this game")
    file = link.get_attribute("href").partition("#")[0]
    link.click()
    tab.wait_for_first_table(file)
    expect(tab.page.locator(".jp-Dialog")).to_have_count(0)


def test_the_takeaway_leads_to_its_lesson_and_its_drill(one_learner, server):
    with visit(one_learner.page.context.browser, server) as tab:
        tab.page.goto(f"{server.url()}#{write_link(thrown_away(MISTAKE))}")
        tab.wait_for(FREE_PLAY)
        tab.table(0).play(thrown_away(MISTAKE + 1).history[-1])
        follow_takeaway(tab, "Read lesson")
        tab.page.go_back()
        follow_takeaway(tab, "Drill it")
        expect(tab.table(0).root.get_by_role("group", name="Drill 1")).to_be_visible()
        expect(tab.button("Lessons")).to_be_visible()
        assert tab.errors == []
