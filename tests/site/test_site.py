"""The static site, as a learner goes through it in Chromium."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE
from tests.browser.panels import (
    ask,
    box,
    compare_plans,
    download,
    from_menu,
    open_tab,
    rows,
    solve_puzzle,
    upload,
)
from tests.browser.test_tutor_advice import win
from tests.course.lessons import COURSE, tables
from tests.site import answers
from tests.site.serving import SiteTab
from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, Rules, progress
from tutor.launcher.site.build import MARK
from tutor.launcher.site.pages import write_service_worker

pytestmark = pytest.mark.browser

FREE_PLAY = "free-play.ipynb"
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr'], .jp-Dialog"
WON = "__import__('tutor').progress().won"
#: The solver cannot decide this deal.
HARD = "deal=107&draw=3&take_back=yes&split_runs=no"


@pytest.fixture(scope="module", autouse=True)
def native_answers(server):
    """They are worked out on the other core, while the browser goes through the lessons."""
    with subprocess.Popen([sys.executable, answers.__file__], stdout=subprocess.PIPE) as process:
        yield process.stdout
        process.kill()


def go_to(tab, file):
    if tab.page.url == "about:blank":
        tab.open(file)
    elif file not in tab.page.url:
        tab.choose(file)
    tab.wait_for(file)


def open_link(tab, link):
    go_to(tab, FREE_PLAY)
    table = tab.table(0)
    from_menu(table, "Open a deal…")
    table.root.get_by_label("The deal").fill(f"{tab.server.url()}#{link}")
    table.press("Open")
    return table


def solve_in(tab, file, name):
    go_to(tab, file)
    place = next(index for index, code in enumerate(tables(file)) if f'"{name}"' in code)
    solve_puzzle(tab.table(place), Puzzle.load(name))


def test_a_newcomer_reads_the_first_lesson_while_it_loads(tab):
    tab.open()
    arrival = tab.page.locator("#kt-arrival")
    expect(arrival.get_by_role("heading", level=1)).to_contain_text("Start here")
    expect(arrival.locator("img").first).to_be_in_viewport()
    expect(arrival.get_by_role("status")).to_contain_text(re.compile(r"\d+%"))
    tab.wait_for(COURSE[0])
    expect(tab.page.get_by_role("menubar")).to_be_hidden()
    assert tab.table(0).out_of_view() == []


def test_every_lesson_starts_itself_and_back_returns_to_the_one_before(tab):
    for file in COURSE:
        go_to(tab, file)
        expect(tab.page.locator(ERRORS)).to_have_count(0)
        expect(tab.lesson).not_to_contain_text("went wrong in Python")
    tab.page.go_back()
    tab.wait_for(COURSE[-2])
    assert len(tab.page.workers) == 1


def test_a_deal_is_won_asked_about_and_reviewed_and_still_counts_after_a_reload(tab):
    table = open_link(tab, "deal=10002")
    table.press("Hint")
    expect(box(table, "hint")).to_be_visible()
    expect(ask(table, "why should I send the ace of clubs home?")).to_contain_text("A♣")
    win(table, Game.deal(10002))
    table.press("Review this game")
    chart = table.root.locator(".kt-chart")
    expect(chart).to_be_visible()
    assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)")
    solve_in(tab, COURSE[4], "hidden-1")
    before = tab.open_map().inner_text()
    tab.page.reload()
    tab.wait_for(COURSE[4])
    assert tab.open_map().inner_text() == before
    tab.page.keyboard.press("Escape")
    assert tab.python(WON) == 1


def test_two_plans_are_compared(tab):
    table = open_link(tab, "deal=1")
    open_tab(table, "Moves")
    dialog = compare_plans(table, "Send the A♥ home")
    expect(dialog.locator(".kt-mark")).to_have_text(["= Either will do"] * 2)
    assert dialog.locator("img").last.evaluate("image => image.decode().then(() => image.width)")
    table.press("Close the comparison")
    table.press("Explain")


def test_a_drill_is_answered_and_a_long_experiment_is_cut_short(tab):
    go_to(tab, "practice.ipynb")
    table = tab.table(0)
    table.press("Show me")
    expect(table.button("Next drill")).to_be_visible()
    go_to(tab, "14-your-own-habit.ipynb")
    tab.python("import tutor.experiments.comparison.running as running; running.MOST_SECONDS = 3")
    tab.lesson.get_by_label("Deals", exact=True).select_option(label="1000")
    tab.button("Play the deals").click()
    expect(tab.lesson.get_by_text("of 1,000 deals, about")).to_be_visible()
    expect(tab.lesson).to_contain_text(re.compile(r"had time for \d+ of the 1,000 deals"))


def test_progress_moves_to_and_from_an_installed_copy(tab):
    solve_in(tab, COURSE[5], "home-1")
    go_to(tab, "practice.ipynb")
    table = tab.table(-1)
    _, text = download(table, lambda: table.press("Download progress"))
    installed = progress().bring_back(text.encode())
    assert "home-1" in installed.puzzles
    seat = Seat(Puzzle.load("three-1"))
    seat.play(*Puzzle.load("three-1").answer)
    upload(table, "Bring progress back", "progress.json", progress().to_text().encode())
    expect(table.root.locator(".kt-outcome")).to_be_visible()
    assert tab.python("'three-1' in __import__('tutor').progress().puzzles")


def test_a_link_opens_its_game_in_another_tab_and_a_bad_one_says_why(tab):
    table = open_link(tab, "deal=15&draw=3")
    table.play("draw")
    from_menu(table, "Link to this game")
    address = table.root.get_by_label("The link").input_value()
    table.press("New deal")
    other = SiteTab(tab.page.context.new_page(), tab.server)
    other.page.set_viewport_size(PHONE)
    other.page.goto(address)
    other.wait_for(FREE_PLAY)
    game = Game.deal(15, Rules(draw=3))
    game.play("draw")
    assert other.table(0).cards_in("turned")[-1] == str(game.view.top)
    assert other.table(0).out_of_view() == []
    assert other.table(0).root.bounding_box()["width"] <= PHONE["width"]

    other.page.goto(f"{tab.server.url()}#deal=<script>alert(1)</script>")
    other.wait_for(FREE_PLAY)
    expect(box(other.table(0), "share")).to_contain_text("whole number")
    other.page.close()
    assert other.errors == []

    # What one tab stores, the other has.
    table.play("draw")
    expect(table.toast).to_contain_text("another tab")
    assert table.cards_in("turned")[-1] == str(game.view.top)


def test_a_move_is_answered_while_the_solver_searches(tab):
    table = open_link(tab, HARD)
    tab.python(
        "import tutor, tutor.table.worker as jobs, contextlib\n"
        f"hard = __import__('tutor.rules.links').rules.links.read_link({HARD!r})\n"
        "worker, found = jobs.Worker(), []\n"
        "search = lambda job: tutor.solve(hard, seconds=600, cancel=job.cancel)\n"
        "worker.add('hard', jobs.Job(search, found.append, contextlib.nullcontext, keep=True))\n"
        "worker.start()"
    )
    table.play("draw")
    assert table.moves == 1
    assert tab.python("searching = not found; worker.forget('hard'); searching and worker.wait(60)")


def test_a_browser_that_cannot_suspend_a_search_cuts_it_short(tab):
    table = open_link(tab, HARD)
    # Work keeps the powers that it began with, so the open panel's search has to end first.
    open_tab(table, "Moves")
    table.press("Explain")
    tab.python(
        "import asyncio, pyodide.ffi as ffi, tutor.table.panels.explainer as explainer\n"
        "for task in asyncio.all_tasks():\n"
        "    if task.get_name() == 'klondike-explainer': await task\n"
        "before = ffi.can_run_sync, explainer.ROUNDS\n"
        "ffi.can_run_sync, explainer.ROUNDS = lambda: False, (600,)"
    )
    open_tab(table, "Moves")
    expect(rows(table).locator("[data-verdict=unknown]").first).to_be_visible()
    tab.python("ffi.can_run_sync, explainer.ROUNDS = before")
    table.press("Explain")


def test_verdicts_hints_and_odds_equal_the_native_ones(tab, native_answers):
    go_to(tab, FREE_PLAY)
    source = Path(answers.__file__).read_text(encoding="utf-8")
    code = f"names = {{'__name__': 'answers'}}\nexec({source!r}, names)\nnames['answers']()"
    in_browser = json.loads(tab.python(code))
    assert len(in_browser) == 200
    assert {"winnable", "unwinnable"} <= {each["verdict"][0] for each in in_browser}
    assert in_browser == json.load(native_answers)


def test_a_new_build_replaces_the_kept_one_and_then_a_lesson_is_done_offline(tab):
    solve_in(tab, COURSE[6], "empty-1")
    tab.wait_until_kept()
    lesson = tab.server.folder / "files" / f"{COURSE[7]}.json"
    notebook = json.loads(lesson.read_bytes())
    notebook["cells"][0]["source"] = "# The second edition"
    lesson.write_text(json.dumps(notebook), encoding="utf-8")
    write_service_worker(tab.server.folder / MARK)
    tab.page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
        }"""
    )
    in_use = tab.page.evaluate(f"fetch('../files/{COURSE[7]}').then((file) => file.text())")
    assert "The second edition" not in in_use
    tab.server.stop()
    try:
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
        tab.open(COURSE[7])
        tab.wait_for(COURSE[7])
        expect(tab.lesson).to_contain_text("The second edition")
        for name in ("step-1", "step-2", "step-3"):
            solve_in(tab, COURSE[7], name)
        assert tab.python("{'empty-1', 'step-3'} <= set(__import__('tutor').progress().puzzles)")
        assert len(tab.page.evaluate("caches.keys()")) == 1
    finally:
        tab.server.start()
