"""How quick and how light the whole course is, for one learner on one server.

    uv run python -m benchmarks.course [--app] [--lessons N] [--cold]

A browser opens the course and goes to each notebook in turn. In each it draws a card and asks for
a hint. A lesson is live when its first table has cards. Memory is that of the server and all its
processes, without the browser. RSS counts shared libraries once for each process; PSS shares them
out, and is closer to what a container is charged.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from tests.browser.course import CourseServer, open_tab
from tests.browser.lab import LAPTOP, open_browser
from tests.browser.table_page import TablePage
from tutor.practice.course import course

LIVE = """(file) => location.href.includes(file) && !document.querySelector("#jupyterlab-splash") &&
  document.querySelector(`:is(#rendered_cells, [data-kt-course="${file}"]) .kt-card`)"""


def megabytes(server):
    """RSS and PSS of the server with its children."""
    rss = pss = 0
    for process in [server, *server.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            memory = process.memory_full_info()
            rss, pss = rss + memory.rss, pss + getattr(memory, "pss", memory.rss)
    return rss / 1e6, pss / 1e6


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


def seconds_until_live(tab, file, go):
    began = time.monotonic()
    go()
    tab.page.wait_for_function(LIVE, arg=file, polling=20)
    return time.monotonic() - began


def play(tab, file):
    tab.wait_for(file)
    table = TablePage(tab.lesson.locator(".kt-table:not(.kt-no-felt)").last)
    table.scroll_to()
    table.play("draw", by="keys")
    tab.page.keyboard.press("h")
    tab.page.wait_for_timeout(3000)


def walk(tab, files):
    """The seconds until the first lesson is live, and then each of the others."""
    times = []
    for file in files:
        go = tab.open_map().locator(f'[data-file="{file}"]').click if times else tab.open
        times.append(seconds_until_live(tab, file, go))
        play(tab, file)
        rss, pss = megabytes(tab.server.process)
        print(f"{file:32}{times[-1]:5.1f} s {rss:5.0f} MB RSS {pss:5.0f} MB PSS", flush=True)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--app", action="store_true", help="in the app, not in JupyterLab")
    parser.add_argument("--lessons", type=int, help="notebooks to open, from 2 (default: all)")
    parser.add_argument("--cold", action="store_true", help="start with nothing compiled")
    args = parser.parse_args()
    files = [notebook.file for notebook in course().pages][: args.lessons]
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        variables = {"KLONDIKE_TUTOR_WARM": "1"}
        if args.cold:
            variables["NUMBA_CACHE_DIR"] = str(Path(scratch, "compiled"))
        else:
            subprocess.run([sys.executable, "-m", "tutor.launcher.warm"], check=True)
        began = time.monotonic()
        with (
            CourseServer("app" if args.app else "lab", Path(scratch), **variables) as server,
            sampling(server.process) as samples,
        ):
            answering = time.monotonic() - began
            with open_tab(browser, server, LAPTOP) as tab:
                first, *between = walk(tab, files)
    rss, pss = map(max, zip(*samples, strict=True))
    print(f"Live cards: {answering:.1f} s for the server to answer, then {first:.1f} s in the page")
    print(
        f"The next lesson: median {statistics.median(between):.1f} s, slowest {max(between):.1f} s,"
        f" {sum(seconds <= 2 for seconds in between)} of {len(between)} within 2 s"
    )
    print(f"Peak over {len(files)} notebooks: {rss:.0f} MB RSS, {pss:.0f} MB PSS", flush=True)


if __name__ == "__main__":
    main()
