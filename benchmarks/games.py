"""How long a learner with many games waits for a table, a move, the list and a copy.

    uv run python -m benchmarks.games [--games N]

The games are winning lines cut off at random. Times are by the wall clock, with the disk's share.
"""

import argparse
import os
import random
import statistics
import tempfile
import time

from tutor import Game, Table, progress, solve
from tutor.storage import GameRecord, Library
from tutor.storage import games as library_files
from tutor.storage.journal import Mark
from tutor.storage.records import new_id


def store_games(count):
    rng, records = random.Random(1), []
    for number in range(1, 41):
        game, line = Game.deal(number), solve(Game.deal(number), nodes=100_000).line
        for move in line[: rng.choice([40, 80, None])]:
            game.play(move)
        records += [GameRecord.of(game, "table", Mark.UNAIDED)] if line else []
    Library().add(
        rng.choice(records)._replace(id=new_id(), played=records[0].played - 30_000_000 * age)
        for age in range(count)
    )


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def measure(line):
    """Each wait by its name. ``line`` wins deal 2381."""
    tables, copies = [], []

    def send(to, action, **data):
        return milliseconds(lambda: tables[-1].receive({"to": to, "do": action, **data}))

    Table(resume="free-play").close()
    library_files._read.clear()
    waits = {"a table": milliseconds(lambda: tables.append(Table(resume="free-play")._session))}
    tables[-1].settle()
    for number in (*range(1, 21), 2381):
        send("dealer", "number", number=str(number))
    shut = [send("board", "play", move=str(move)) for move in line[:50]]
    waits["the list"] = send("board", "switch", name="my_games", on=True)
    opened = [send("board", "play", move=str(move)) for move in line[50:100]]
    waits["a move and its saving (median)"] = statistics.median(shut)
    waits["the same with the list open"] = statistics.median(opened)
    waits["a search"] = send("games", "find", words="won")
    library_files._read.clear()
    waits["the list, with nothing read ahead"] = send("games", "refresh")
    waits["Download progress"] = milliseconds(lambda: copies.append(progress().to_text()))
    tables[-1].close()
    waits["Start afresh"] = milliseconds(progress().reset)
    waits["Bring progress back"] = milliseconds(lambda: progress().bring_back(copies[0]))
    return waits, len(copies[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="how many games are stored")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KLONDIKE_TUTOR_HOME"] = folder
        store_games(args.games)
        waits, size = measure(solve(Game.deal(2381), nodes=100_000).line)
    for name, wait in waits.items():
        print(f"{name}: {wait:,.0f} ms")
    print(f"The download has {size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
