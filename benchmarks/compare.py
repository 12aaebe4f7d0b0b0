"""How long ``compare`` takes with the habit player, and how much memory, as the deals grow.

uv run python benchmarks/compare.py [--deals 1000 10000]
"""

import argparse
import contextlib
import threading
import time

import psutil

from tutor import HABITS, compare
from tutor.system.cores import cores


class Watch(threading.Thread):
    """The peak memory and the processor time of this process and its workers together."""

    def __init__(self):
        super().__init__()
        self.peak, self.seconds, self.over = 0, {}, threading.Event()
        self.before = time.process_time()

    def run(self):
        me = psutil.Process()
        while not self.over.wait(0.25):
            memory = 0
            for process in (me, *me.children(recursive=True)):
                with contextlib.suppress(psutil.Error):
                    memory += process.memory_info().rss
                    self.seconds[process.pid] = sum(process.cpu_times()[:2])
            self.peak = max(self.peak, memory)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, nargs="+", default=[1000, 10_000])
    for deals in parser.parse_args().deals:
        watch, began = Watch(), time.perf_counter()
        watch.start()
        result = compare({"habits": HABITS}, range(300_001, 300_001 + deals))
        seconds = time.perf_counter() - began
        watch.over.set()
        watch.join()
        processor = max(0, sum(watch.seconds.values()) - watch.before)
        print(
            f"{deals:,} deals on {cores()} cores: {seconds:.1f} s, "
            f"{1000 * processor / deals:.1f} ms of processor time a deal, "
            f"peak {watch.peak / 1e6:.0f} MB with the workers; won {result.rates['habits']}"
        )


if __name__ == "__main__":
    main()
