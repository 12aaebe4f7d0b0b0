"""What a learner waits for, beside another checkout's times from the same run.

    uv run python -m benchmarks.waits OTHER [--only NAME …] [--deals N] [--cpu]

Both checkouts need `uv sync --all-extras`, and for `site` a build in their folder `public`. Each
measurement runs this file in a checkout's own Python, with that checkout's browser helpers. The two
take turns, and a figure is the median of its rounds. It needs about five minutes of two idle cores.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import course, review, static_site, table
from tests.browser.course import CourseServer, open_tab
from tests.browser.lab import LAPTOP, open_browser, open_lab
from tests.course.lessons import COURSE
from tests.site.serving import SiteServer, SiteTab
from tutor import HABITS, Game, Rules, Table, compare, solve

HERE = Path(__file__).resolve()
#: Nothing was tuned on the deals from here on.
FIRST = 1_200_001


def site(_):
    """A newcomer, and then the same browser, started again once the site has been kept."""
    folder = Path("public").resolve()
    head = (folder / "klondike-offline.js").read_text("utf-8").splitlines()[0]
    kept = [folder / name for name in json.loads(head[head.index("{") : -1])["files"]]
    sent = (p.read_bytes() if p.suffix == ".zip" else static_site.compressed(p) for p in kept)
    figures = {"the site stores for offline use, compressed, MB": sum(map(len, sent)) / 1e6}
    with (
        SiteServer(folder, static_site.Compressing) as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,
    ):
        for visit in ("first visit", "return"):
            with playwright.chromium.launch_persistent_context(
                profile, executable_path=shutil.which("chromium"), viewport=LAPTOP
            ) as context:
                context.set_default_timeout(180_000)
                context.add_init_script(static_site.WATCH)
                tab = SiteTab(context.pages[0], server)
                tab.page.wait_for_timeout(1000)  # The browser's own start is not the site's.
                began = time.time()
                tab.open()
                live = static_site.moment(tab, COURSE[0])
                figures[f"the site's live cards, {visit}, s"] = live - began
                tab.wait_until_kept()
    return figures


def lab(_):
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        began = time.monotonic()
        with (
            CourseServer("lab", Path(scratch), KLONDIKE_TUTOR_WARM="1") as server,
            open_tab(browser, server, LAPTOP) as tab,
        ):
            course.seconds_until_live(tab, COURSE[0], tab.open)
            return {"JupyterLab, from the command to live cards, s": time.monotonic() - began}


def draws(_):
    """Python's answer to a move, which a draw or a turned card waits for, with the solver busy."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_browser() as browser,
        open_lab(browser, Path(folder)) as page,
    ):
        page.reset(Path(folder) / "home")
        page.motion(True)
        page.python("solve(Game.deal(1))" + table.BUSY)
        times = table.time_moves(page, 100)["data-turn"]
        page.python(table.STILL_BUSY)
    return {
        "a draw with the solver busy: median, ms": statistics.median(times),
        "a draw with the solver busy: within 100 ms, %": 100
        * statistics.fmean(each <= 100 for each in times),
    }


def reviews(_):
    """From the press to the whole panel, for a learner who paused after their last move."""
    seconds = []
    for number in range(FIRST, FIRST + 6):
        rules = Rules(draw=(1, 3)[number % 2])
        session = Table(Game.deal(number, rules))._session
        for move in review.learner_plays(number, rules).history:
            session.receive({"to": "board", "do": "play", "move": str(move), "view": "benchmark"})
        session.settle()
        began = time.perf_counter()
        session.receive({"to": "review", "do": "start", "view": "benchmark"})
        while session.snapshot()["panels"]["review"]["result"] is None:
            time.sleep(0.01)
        seconds.append(time.perf_counter() - began)
        session.close()
    return {
        "opening the review of a game: median, s": statistics.median(seconds),
        "opening the review of a game: slowest of 6, s": max(seconds),
    }


def habits(_):
    began = time.perf_counter()
    compare({"habits": HABITS}, range(FIRST, FIRST + 1000), progress=False)
    return {"compare with the habits, 1,000 deals, s": time.perf_counter() - began}


def solver(args):
    clock, figures = time.process_time if args.cpu else time.perf_counter, {"verdicts": []}
    solve(Game.deal(1))
    for draw in (1, 3):
        times = []
        for number in range(FIRST, FIRST + args.deals):
            game = Game.deal(number, Rules(draw, take_back=True))
            began = clock()
            status = solve(game, seconds=120).status
            times.append(clock() - began)
            figures["verdicts"].append(status)
        figures[f"solve with take-back, draw {draw}: median, ms"] = 1000 * statistics.median(times)
    slowest = [max(times[start : start + 1000]) for start in range(0, args.deals, 1000)]
    return figures | {
        "the slowest of each 1,000 in draw 3: median, s": statistics.median(slowest),
        "the slowest of all in draw 3, s": max(slowest),
    }


#: Each measurement, with its number of rounds.
ROUNDS = {site: 2, lab: 2, draws: 1, reviews: 1, habits: 1, solver: 1}
MEASURES = {measure.__name__: measure for measure in ROUNDS}


def run_in(checkout, *words):
    command = [checkout / ".venv" / "bin" / "python", "-P", *words]
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"PYTHONPATH": str(checkout), "KLONDIKE_TUTOR_HOME": home}
        done = subprocess.run(command, cwd=checkout, env=variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"In {checkout}:\n{done.stderr}")
    return done.stdout


def report(name, checkouts):
    rows = defaultdict(lambda: ([], []))
    for _ in range(ROUNDS[MEASURES[name]]):
        for side, checkout in enumerate(checkouts):
            figures = json.loads(run_in(checkout, HERE, *sys.argv[1:], "--measure", name))
            for label, value in figures.items():
                rows[label][side].append(value)
    verdicts = rows.pop("verdicts", None)
    for label, sides in rows.items():
        print(f"{label:52}", *(f"{statistics.median(each):8.3g}" for each in sides), flush=True)
    if verdicts:
        (theirs,), (ours,) = verdicts
        differing = sum(one != other for one, other in zip(theirs, ours, strict=True))
        print(
            f"verdicts that differ: {differing} of {len(ours):,}, {ours.count('unknown')} unknown"
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("other", type=Path, help="the other checkout")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--deals", type=int, default=2000, help="for the solver, in each draw")
    parser.add_argument("--cpu", action="store_true", help="time the solver by the processor")
    parser.add_argument("--measure", choices=MEASURES, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        print(json.dumps(MEASURES[args.measure](args)))
        return
    checkouts = args.other.resolve(), HERE.parents[1]
    for checkout in checkouts:
        if "site" in args.only and not (checkout / "public").is_dir():
            parser.error(f"First run `uv run klondike-tutor site public` in {checkout}.")
        run_in(checkout, "-m", "tutor.launcher.warm")
    print(f"{'':52}{'other':>9}{'this':>9}")
    for name in args.only:
        report(name, checkouts)


if __name__ == "__main__":
    main()
