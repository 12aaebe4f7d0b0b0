"""How fast the table answers, in real JupyterLab, while the solver is busy.

    uv run python -m benchmarks.table [--moves N] [--idle]

A browser drags its way through winning lines with the explainer open, and one more thread of the
kernel searches a deal that the solver cannot decide. A move is timed in the page, from the pointer
being let go to the end of the first frame with the card in its new pile, and of the first with
Python's answer. The two differ for a card move, which the page draws without waiting.
"""

import argparse
import itertools
import statistics
import tempfile
from pathlib import Path

from tests.browser.lab import open_browser, open_lab
from tutor import Game, solve

# A search with a budget of nodes starts afresh, so this one never gets to the end.
BUSY = """
import threading
def search():
    hard = Game.deal(107, Rules(draw=3, take_back=True, split_runs=False))
    while solve(hard, nodes=2_000_000).status == "unknown":
        pass
searcher = threading.Thread(target=search, daemon=True)
searcher.start()
"""
STILL_BUSY = "assert searcher.is_alive(), 'The hard deal was decided. Choose a harder one.'"
TIME_MOVES = """(root) => {
  window.times = { "data-in": [], "data-turn": [] };
  for (const [name, list] of Object.entries(times)) {
    let letGo = null;
    root.addEventListener("pointerup", (event) => (letGo = event.timeStamp), true);
    new MutationObserver((changes) => {
      const changed = ({ target, oldValue }) => target.getAttribute(name) !== oldValue;
      if (letGo === null || !changes.some(changed)) return;
      const since = letGo;
      letGo = null;
      requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - since)));
    }).observe(root, { attributeFilter: [name], attributeOldValue: true, subtree: true });
  }
}"""
MEASURES = {"data-in": "the card in its new pile", "data-turn": "Python's answer"}
WATCH_DRAG = """(card) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  window.drag = { sent: 0, offsets: [] };
  kernel.anyMessage.connect((_, { direction }) => (drag.sent += direction === "send"));
  card.closest(".kt-table").addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    const { x, y } = card.getBoundingClientRect();
    if (buttons) drag.offsets.push([clientX - x, clientY - y]);
  });
}"""


def follow_pointer(lab):
    """Messages sent during a drag, pointer steps, and the card's worst lag in pixels."""
    table = lab.run("Table(Game.deal(7))")
    ((x, y),) = table.points("QD")
    lab.page.mouse.move(x, y)
    table.card("QD").evaluate(WATCH_DRAG)
    lab.page.mouse.down()
    lab.page.mouse.move(x + 300, y + 90, steps=30)
    drag = lab.page.evaluate("drag")
    lab.page.mouse.up()
    lag = max(max(along) - min(along) for along in zip(*drag["offsets"], strict=True))
    return drag["sent"], len(drag["offsets"]), lag


def time_moves(lab, wanted):
    times, left = {name: [] for name in MEASURES}, wanted
    for number in itertools.count(1):
        if not left:
            return times
        line = solve(Game.deal(number), nodes=100_000).line[:left]
        left -= len(line)
        table = lab.run(f"Table(Game.deal({number}), explainer=True)")
        table.root.evaluate(TIME_MOVES)
        for move in line:
            table.play(move, "drag")
        for name in MEASURES:
            lab.page.wait_for_function(f"times['{name}'].length === {len(line)}")
            times[name] += lab.page.evaluate(f"times['{name}']")


def summary(times):
    prompt = sum(time <= 100 for time in times) / len(times)
    return (
        f"median {statistics.median(times):.0f} ms, "
        f"95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms, "
        f"slowest {max(times):.0f} ms, {prompt:.1%} within 100 ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--moves", type=int, default=200, help="how many moves to time")
    parser.add_argument("--idle", action="store_true", help="leave out the extra search")
    args = parser.parse_args()
    solve(Game.deal(1))  # Compile here, so that the kernel finds the cache.
    with (
        tempfile.TemporaryDirectory() as folder,
        open_browser() as browser,
        open_lab(browser, Path(folder)) as lab,
    ):
        lab.reset(Path(folder) / "home")
        lab.motion(True)
        lab.python("solve(Game.deal(1))" + ("" if args.idle else BUSY))
        sent, steps, lag = follow_pointer(lab)
        times = time_moves(lab, args.moves)
        if not args.idle:
            lab.python(STILL_BUSY)
    print(f"Drag of {steps} steps: {sent} messages to Python, card at most {lag:.1f} px behind")
    for name, words in MEASURES.items():
        print(f"{args.moves} moves, until {words}: {summary(times[name])}")


if __name__ == "__main__":
    main()
