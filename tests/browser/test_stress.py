"""Many tables, many views, fast hands, and kernels that are slow or gone."""

import contextlib
import json
import re

from playwright.sync_api import expect

from tutor import Game

DEAL_7 = "table = Table(Game.deal(7)); table"
_STALL = """
import threading, time, pathlib
def stall(gate=pathlib.Path({gate!r}), stalled=threading.Event()):
    def hold():
        with table._session.acting():
            stalled.set()
            while not gate.exists():
                time.sleep(0.02)
    threading.Thread(target=hold).start()
    stalled.wait()
stall()
"""


@contextlib.contextmanager
def stalled(lab, gate):
    """Python answers ``table`` nothing until the block ends."""
    lab.python(_STALL.format(gate=str(gate)))
    try:
        yield
    finally:
        gate.touch()


def test_ten_tables_in_one_notebook_each_keep_their_own_game(lab):
    lab.run("tables = [Table(Game.deal(n)) for n in range(1, 11)]; display(*tables)")
    for index, draws in [(0, 1), (4, 2), (9, 3)]:
        for _ in range(draws):
            lab.table(index).play("draw", "keys" if index == 4 else "click")
    played = lab.python("print(*(len(table.game.history) for table in tables))")
    assert played == "1 0 0 0 2 0 0 0 0 3"
    lab.python("tables[0].close()")
    expect(lab.page.locator(".kt-table")).to_have_count(9)
    shapes_found = """(uses) => uses.every((use) =>
      use.closest(".kt-table").querySelector(use.getAttribute("href")))"""
    assert lab.page.locator(".kt-table use").evaluate_all(shapes_found)


def test_a_table_that_was_too_slow_to_load_for_anywidget_still_hears_python(lab):
    lab.page.evaluate("""() => {
      const { timeout } = AbortSignal;
      AbortSignal.timeout = () => {
        AbortSignal.timeout = timeout;
        const late = new AbortController();
        queueMicrotask(() => late.abort());
        return late.signal;
      };
    }""")
    table = lab.run(DEAL_7, "table.game.play('draw')")
    expect(table.card("JC")).to_be_visible()
    table.play("draw")
    assert table.moves == 2


def test_two_views_of_one_table_show_one_game_and_one_outlives_the_other(lab):
    first, second = lab.run(DEAL_7, "table"), lab.table(1)
    second.click(*second.points("5C"))
    first.play("QD>7", "drag")
    expect(second.card("QD")).to_have_attribute("data-in", "7")
    second.play("draw")
    expect(first.card("JC")).to_be_visible()
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.model.sharedModel.deleteCell(1)")
    first.play("draw")
    assert first.moves == 3


def test_a_table_rests_once_its_cell_is_gone_and_wakes_when_shown_again(lab):
    lab.run(DEAL_7)
    lab.run("Table(Game.deal(8))").play("draw")
    assert lab.python("print(table._session.resting)") == "True"
    lab.run("table").play("draw")
    assert lab.python("print(table._session.resting)") == "False"


def test_clicks_faster_than_the_kernel_all_count_and_a_legal_move_shows_at_once(lab, tmp_path):
    table = lab.run(DEAL_7)
    with stalled(lab, tmp_path / "gate"):
        table.drag(*table.points("QD", 7))
        expect(table.card("QD")).to_have_attribute("data-in", "7")
        (pile,) = table.points("draw")
        for _ in range(12):
            table.click(pile)
        table.button("Undo").click(force=True)
        expect(table.root.get_by_role("alert")).to_contain_text("Waiting for Python")
    assert table.moves == 12
    expect(table.root.locator(".kt-health")).to_be_empty()
    assert table.cards_in("turned") == [str(Game.deal(7).position.draw_pile[10])]


def test_a_move_that_was_overtaken_is_refused_and_its_card_goes_back(lab, tmp_path):
    table = lab.run('table = Table(sketch("7H", "7D", "8S", pile="2C")); table')
    with stalled(lab, tmp_path / "gate"):
        table.drag(*table.points("7H", 3))
        table.drag(*table.points("7D", 3))
    assert (table.cards_in(2), table.cards_in(3)) == (["7D"], ["8S", "7H"])
    expect(table.toast).to_contain_text("Wrong rank")


def test_malformed_messages_and_python_errors_become_plain_messages(lab):
    table = lab.run(DEAL_7)
    send = """(comm_id) => {
      const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
      kernel._comms.get(comm_id).send({ method: "custom", content: [{ do: "draw" }] });
    }"""
    lab.page.evaluate(send, lab.python("print(table.model_id)"))
    expect(table.toast).to_contain_text("did not understand")
    lab.python("table._session.panel('board').on_undo = lambda message: 1 / 0")
    table.focus()
    lab.page.keyboard.press("u")
    expect(table.toast).to_contain_text("Something went wrong in Python")
    table.play("QD>7")
    assert table.moves == 1


def test_no_unseen_card_is_sent_to_the_browser_and_nothing_is_fetched(lab):
    frames, fetched = [], []
    devtools = lab.page.context.new_cdp_session(lab.page)
    devtools.on("Network.requestWillBeSent", lambda sent: fetched.append(sent["request"]["url"]))
    devtools.send("Network.enable")
    lab.page.expose_function("heard", frames.append)
    lab.page.evaluate("""() => {
      const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
      kernel.iopubMessage.connect((_, { content }) => {
        const { _esm, _css, ...state } = content.data?.state ?? {};
        heard(state);
      });
    }""")
    table = lab.run("table = Table(Game.deal(7), memory=True, explainer=True, solver=False); table")
    table.play("QD>7")
    table.play("draw")
    lab.python("table._session.settle()")
    devtools.detach()
    named = set(re.findall(r'"([2-9TJQKA][CDHS])[">]', json.dumps(frames)))
    assert named == {"5C", "JH", "QD", "9C", "5H", "KD", "KS", "QH", "JC"}
    assert [url for url in fetched if not url.startswith((lab.url, "blob:", "data:"))] == []


def test_a_game_outlives_a_reload_and_after_a_restart_the_table_says_what_to_do(lab):
    resume = "table = Table(resume='free-play'); table"
    lab.run(resume).play("draw")
    lab.command("docmanager:save")
    lab.open()
    table = lab.table(0)
    table.play("draw")
    assert table.moves == 2

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(table.root.locator(".kt-health")).to_contain_text("This table has stopped")
    lab.wait_until_ready()
    lab.prepare_kernel()
    assert lab.run(resume).moves == 2
