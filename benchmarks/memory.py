"""The memory that one learner takes while going through the whole course on one server.

    uv run python -m benchmarks.memory [--lessons N] [--cold]

A browser opens each notebook in turn, presses Start lesson, plays a move and asks for a hint. The
figures are for the server and all its processes, without the browser. RSS counts shared libraries
once for each process; PSS shares them out, and is closer to what a container is charged.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, open_browser
from tests.browser.table_page import TablePage
from tools.try_server import LESSONS, running

PATIENCE_MS = 600_000
IDLE = "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'"


def megabytes(server):
    """RSS and PSS of the server with its children, and the number of kernels among them."""
    rss = pss = kernels = 0
    for process in [server, *server.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            memory = process.memory_full_info()
            rss, pss = rss + memory.rss, pss + getattr(memory, "pss", memory.rss)
            kernels += "ipykernel_launcher" in process.cmdline()
    return rss / 1e6, pss / 1e6, kernels


@contextlib.contextmanager
def sampling(server):
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.5):
            samples.append(megabytes(server))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def open_lesson(page, name):
    """Open a notebook as a link does, and give its panel."""
    page.evaluate(
        "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }", name
    )
    page.wait_for_function("path => jupyterapp.shell.currentWidget.context.path === path", arg=name)
    return page.locator(f"[id='{page.evaluate('jupyterapp.shell.currentWidget.id')}']")


def play_lesson(page, name, draws):
    """Start a lesson, draw on its last table and ask for a hint. Gives that table."""
    panel = open_lesson(page, name)
    page.evaluate("jupyterapp.commands.execute('klondike-tutor:start-lesson')")
    expect(panel).to_have_attribute("data-kt-lesson", "running")
    page.wait_for_function(IDLE)
    table = TablePage(panel.locator(".kt-table:not(.kt-no-felt)").last)
    table.wait_until_drawn()
    for _ in range(draws):
        table.play("draw", by="keys")
    page.keyboard.press("h")
    page.wait_for_timeout(3000)
    return table


def walk(page, server, names):
    game = play_lesson(page, "free-play.ipynb", draws=12)
    moves = game.moves
    for name in names:
        play_lesson(page, name, draws=1)
        print("{:32}{:5.0f} MB RSS {:5.0f} MB PSS {} kernels".format(name, *megabytes(server)))
    panel = open_lesson(page, "free-play.ipynb")
    alive = panel.get_attribute("data-kt-lesson") == "running"
    if alive:
        game.play("draw", by="keys")
    print("The free-play game left at the start goes on:", alive and game.moves > moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, default=len(LESSONS), help="notebooks to open")
    parser.add_argument("--cold", action="store_true", help="start with nothing compiled")
    args = parser.parse_args()
    names = [name for name in LESSONS if name != "free-play.ipynb"][: args.lessons - 1]
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        folders = ["KLONDIKE_TUTOR_HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"]
        for variable in folders + ["NUMBA_CACHE_DIR"] * args.cold:
            os.environ[variable] = str(Path(scratch, variable))
        if not args.cold:
            subprocess.run([sys.executable, "-m", "tutor.launcher.warm"], check=True)
        command = [sys.executable, "-m", "tutor", "--dir", f"{scratch}/lessons", "--no-browser"]
        command += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(command, **quiet) as (address, process):
            server = psutil.Process(process.pid)
            print(f"The server alone: {server.memory_info().rss / 1e6:.0f} MB RSS")
            page = browser.new_page(viewport=LAPTOP)
            page.set_default_timeout(PATIENCE_MS)
            with sampling(server) as samples:
                page.goto(f"{address.url}?token={address.token}")
                page.wait_for_selector("[data-kt-lesson]")
                page.wait_for_selector("#jupyterlab-splash", state="detached")
                walk(page, server, names)
    rss, pss, kernels = map(max, zip(*samples, strict=True))
    print(f"Peak over {len(names) + 1} notebooks: {rss:.0f} MB RSS, {pss:.0f} MB PSS")
    print(f"Most kernels at once: {kernels}")


if __name__ == "__main__":
    main()
