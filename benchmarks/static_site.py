"""How fast the static site starts and answers, on a local server that compresses as a host does.

    uv run --extra site klondike-tutor site FOLDER
    uv run python -m benchmarks.static_site FOLDER [--visits N] [--deals N]

Each visit is a newcomer's, in a browser that has cached nothing. The clock is the page's own. The
next lesson is opened once the site has been kept for use offline, as it is long before a lesson has
been read. Hints are timed in the page's Python, at each position of games that follow them.
"""

import argparse
import gzip
import json
import statistics
import time
from functools import cache
from pathlib import Path

from tests.course.lessons import COURSE
from tests.site.serving import Files, SiteServer, open_browser, visit

WATCH = """{
  const marks = (window.marks = {});
  const mark = (name) => (marks[name] ??= Date.now());
  setInterval(() => {
    const picture = document.querySelector("#kt-arrival img");
    if (picture?.complete) requestAnimationFrame(() => mark("picture"));
    const lesson = document.querySelector("[data-kt-course]:has(.kt-card)");
    if (lesson && !document.getElementById("kt-arrival")) mark(lesson.dataset.ktCourse);
  }, 20);
  addEventListener("click", () => (marks.click = Date.now()), true);
}"""
HINTS = """
import json, time
from tutor import Game, Rules, hint
seconds = []
for number in range(1, {deals} + 1):
    game = Game.deal(number, Rules(draw={draw}))
    while len(game.history) < 400:
        began = time.perf_counter()
        advice = hint(game)
        str(advice)
        seconds.append(time.perf_counter() - began)
        if advice is None:
            break
        game.play(advice.move)
json.dumps(seconds)
"""


@cache
def compressed(path):
    return gzip.compress(Path(path).read_bytes(), 6)


class Compressing(Files):
    sent = []  # noqa: RUF012

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        body = path.read_bytes() if path.suffix == ".zip" else compressed(path)
        self.sent.append((time.time(), len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix != ".zip":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)


def moment(tab, name):
    return (
        tab.page.wait_for_function("name => window.marks[name]", arg=name, polling=250).json_value()
        / 1000
    )


def first_visit(tab):
    tab.page.add_init_script(WATCH)
    Compressing.sent.clear()
    began = time.time()
    tab.open()
    live = moment(tab, COURSE[0])
    figures = {
        "first picture, s": moment(tab, "picture") - began,
        "live cards, s": live - began,
        "sent until then, MB": sum(size for when, size in Compressing.sent if when < live) / 1e6,
    }
    tab.wait_until_kept()
    tab.follow_next()
    return figures | {"next lesson, s": moment(tab, COURSE[1]) - moment(tab, "click")}


def report_hints(tab, deals):
    tab.python("__import__('tutor.engine.jit').engine.jit.load()")
    for draw in (1, 3):
        seconds = json.loads(tab.python(HINTS.format(deals=deals, draw=draw)))
        share = statistics.fmean(each <= 0.5 for each in seconds)
        print(
            f"hints in draw {draw}: {share:.2%} of {len(seconds):,} within 0.5 s; "
            f"mean {statistics.fmean(seconds):.3f} s, longest {max(seconds):.2f} s"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a built site")
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--deals", type=int, default=10, help="for the hints, in each draw")
    args = parser.parse_args()
    folder, visits = args.folder.resolve(), []
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix != ".zip":
            compressed(path)
    with SiteServer(folder, Compressing) as server, open_browser() as browser:
        for left in reversed(range(args.visits)):
            with visit(browser, server) as tab:
                visits.append(first_visit(tab))
                if not left:
                    report_hints(tab, args.deals)
    for name in visits[0]:
        values = [each[name] for each in visits]
        print(f"{name}: median {statistics.median(values):.2f}, most {max(values):.2f}")


if __name__ == "__main__":
    main()
