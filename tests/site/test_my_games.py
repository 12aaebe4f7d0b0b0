"""Nothing that a learner plays on the site is lost, with a reload after every step."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.panels import box, choose_game, download, listed_games, upload
from tests.site.serving import visit
from tests.table.driving import nearly_won
from tutor import progress
from tutor.rules.links import write_link

pytestmark = pytest.mark.browser

FREE_PLAY, PRACTICE = "free-play.ipynb", "practice.ipynb"
#: The browser stores a change a moment after it is drawn. A reading waits for earlier writings.
STORED = """async () => {
  const { name } = (await indexedDB.databases()).find(({ name }) => name.startsWith("klondike"));
  const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await answer(indexedDB.open(name));
  await answer(database.transaction("files").objectStore("files").count());
  database.close();
}"""


@pytest.fixture
def newcomer(one_learner, server):
    with visit(one_learner.page.context.browser, server) as tab:
        yield tab
        assert tab.errors == []


def reloaded(tab, file, index):
    tab.python("None")
    tab.page.evaluate(STORED)
    tab.page.reload()
    tab.wait_for(file)
    return tab.table(index)


def test_games_outlive_links_a_fresh_start_and_a_merge(newcomer):
    tab = newcomer
    # A reload while the site is loading keeps the link.
    tab.page.goto(f"{tab.server.url()}#{write_link(nearly_won())}")
    expect(tab.page.locator("#kt-arrival [role=status]")).to_contain_text("%")
    tab.page.reload()
    tab.wait_for(FREE_PLAY)
    tab.table(0).press("Finish for me")

    # This browser makes no promise to a site that it has just met.
    note = tab.page.locator("#kt-unsaved")
    expect(note).to_contain_text("may erase")
    assert tab.table(0).out_of_view() == []
    _, text = download(tab.table(0), note.get_by_role("button", name="Download a copy").click)
    assert progress().bring_back(text).won == 1
    note.get_by_role("button", name="OK").click()

    table = reloaded(tab, FREE_PLAY, 0)
    expect(table.banner).to_contain_text("You won")
    tab.page.evaluate("location.hash = 'deal=7'")
    expect(table.root.locator(".kt-title")).to_have_text("Deal 7")
    table.play("QD>7")

    table = reloaded(tab, FREE_PLAY, 0)
    assert table.moves == 1
    tab.choose(PRACTICE)
    tab.wait_for(PRACTICE)
    tab.page.evaluate("location.hash = 'deal=15&scoring=vegas&moves=drawx3&v=1'")
    tab.wait_for(FREE_PLAY)
    expect(tab.table(0).root.locator(".kt-title")).to_have_text("Deal 15")

    table = reloaded(tab, FREE_PLAY, 0)
    expect(table.root).to_contain_text("This game came from a link.")
    table.press("Back to deal 7")
    table.press("My games")
    games = [("Custom deal", "Won"), ("Deal 15", "Looked at"), ("Deal 7", "Unfinished")]
    assert (listed_games(table), table.moves) == (games, 1)
    tab.choose(PRACTICE)
    tab.wait_for(PRACTICE)
    choose_game(tab.table(1), "Deal 7", "Review")
    expect(tab.table(1).root.locator(".kt-headline")).to_be_visible()

    page = reloaded(tab, PRACTICE, 2)
    expect(box(tab.table(1), "games")).to_contain_text("link · reviewed")
    _, copy = download(page, lambda: page.press("Download progress"))
    assert len(json.loads(copy)["data"]["my_games"]) >= len(games)
    page.press("Start afresh")
    page.press("Clear it")
    expect(box(tab.table(1), "games").locator("li")).to_have_count(0)

    page = reloaded(tab, PRACTICE, 2)
    assert listed_games(tab.table(1)) == []
    expect(page.root).not_to_contain_text("1 of 2")
    page.press("Undo Start afresh")

    page = reloaded(tab, PRACTICE, 2)
    assert listed_games(tab.table(1)) == games
    upload(page, "Bring progress back", "progress.json", copy.encode())
    expect(page.root.locator(".kt-outcome")).to_contain_text("is back")

    page = reloaded(tab, PRACTICE, 2)
    assert listed_games(tab.table(1)) == games
    expect(page.root).to_contain_text("1 of 2")
    expect(page.button("Undo Start afresh")).to_have_count(0)
    expect(note).to_have_count(0)
