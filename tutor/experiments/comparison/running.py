"""Sharing the deals out among cores, or among the workers of any executor."""

from __future__ import annotations

import itertools
import time
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing
from numbers import Integral
from typing import Any, cast

import cloudpickle

from tutor.coach.habits.scoring import checked_habits
from tutor.experiments.comparison.endings import Endings
from tutor.experiments.comparison.playing import Ending, Player, play_deals
from tutor.experiments.comparison.results import Comparison
from tutor.rules import PRACTICE, DealError, Rules, TutorError
from tutor.rules.deals import deal_number
from tutor.rules.options import checked_rules
from tutor.system.cores import cores
from tutor.system.meter import meter
from tutor.system.pool import MOST_SECONDS, process_pool

#: Work that would take less than this many seconds is over before other processes could start.
_WORTH_A_POOL = 2.0
_LONG_ENOUGH_TO_JUDGE = 0.2
#: The most deals in one task. Small tasks keep every core busy and the progress moving.
_LARGEST_TASK = 20
_SECONDS_A_TASK = 0.5
#: Tasks handed out ahead to an executor of unknown size. The bound keeps memory flat.
_TASKS_AHEAD = 256
_MOST_DEALS = 10**8

#: The index of a task's first deal, and what ``play_deals`` gave.
Done = tuple[int, list[list[Ending]]]


def compare(
    players: Mapping[str, Player],
    deals: int | Iterable[int] = 200,
    rules: Rules = PRACTICE,
    *,
    executor: Executor | None = None,
    progress: bool = True,
) -> Comparison:
    """Let each player play the same deals: ``compare({"mine": f, "habits": HABITS}, 500)``.

    A player is a list of habits, or a function that takes a View and returns one of
    ``view.legal_moves()``, or None to give up. ``deals`` lists deal numbers, or says how many to
    play from deal 1. Interrupting gives the result of the deals played so far.
    """
    players, numbers = _checked_players(players), _checked_deals(deals)
    checked_rules(rules)
    if executor is None:
        work = _on_own_cores(players, numbers, rules)
    else:
        tasks = range(0, len(numbers), max(1, min(_LARGEST_TASK, len(numbers) // 64)))
        executor = _checked_executor(executor)
        work = _shared_out(executor, players, numbers, rules, tasks, _TASKS_AHEAD)
    endings = Endings(players, len(numbers))
    played, deadline = bytearray(len(numbers)), time.monotonic() + MOST_SECONDS
    bar = meter(len(numbers), "deals", shown=progress, most_seconds=MOST_SECONDS)
    try:
        with bar as advance, closing(work):
            for start, rows in work:
                endings.put(start, rows)
                played[start : start + len(rows)] = b"\1" * len(rows)
                advance(len(rows))
                if time.monotonic() > deadline:
                    break
    except KeyboardInterrupt:
        asked = None
    else:
        if all(played):
            return Comparison(endings.wins(), numbers, rules, endings, _packed(players))
        asked = len(numbers)
    endings.keep(played)
    numbers = tuple(itertools.compress(numbers, played))
    return Comparison(endings.wins(), numbers, rules, endings, _packed(players), True, asked)


def _on_own_cores(
    players: Mapping[str, Player], numbers: Sequence[int], rules: Rules
) -> Generator[Done, None, None]:
    """Start in this process, and move to a pool once the rest looks long enough."""
    may_share, began = cores() > 1, time.monotonic()
    for done, number in enumerate(numbers, 1):
        yield done - 1, play_deals(players, [number], rules)
        spent = time.monotonic() - began
        if spent < _LONG_ENOUGH_TO_JUDGE or spent / done * (len(numbers) - done) < _WORTH_A_POOL:
            continue
        if may_share := may_share and isinstance(_packed(players), bytes):
            size = max(1, min(_LARGEST_TASK, int(_SECONDS_A_TASK * done / spent)))
            tasks = range(done, len(numbers), size)
            with process_pool() as pool:
                yield from _shared_out(pool, players, numbers, rules, tasks, 2 * cores())
            return


def _shared_out(
    executor: Executor,
    players: Mapping[str, Player],
    numbers: Sequence[int],
    rules: Rules,
    tasks: range,
    ahead: int,
) -> Generator[Done, None, None]:
    """``tasks`` steps through the index of each task's first deal."""
    packed, starts, size = _packed(players), iter(tasks), tasks.step
    running: dict[Future[list[list[Ending]]], int] = {}
    try:
        while True:
            for start in itertools.islice(starts, ahead - len(running)):
                batch = numbers[start : start + size]
                running[executor.submit(_task, packed, batch, rules)] = start
            if not running:
                return
            # Without a timeout, Windows would not notice an interrupt.
            for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), _result(future)
    finally:
        for future in running:
            future.cancel()


def _result(future: Future[list[list[Ending]]]) -> list[list[Ending]]:
    try:
        return future.result()
    except BrokenExecutor as error:
        raise TutorError(
            f"A worker process stopped before its deals were played: {error}"
        ) from error


def _packed(players: Mapping[str, Player]) -> bytes | Mapping[str, Player]:
    """The players as bytes, lambdas and all. Those that cannot travel are left as they are."""
    try:
        return bytes(cloudpickle.dumps(players))
    except Exception:
        return players


def _task(
    packed: bytes | Mapping[str, Player], numbers: Sequence[int], rules: Rules
) -> list[list[Ending]]:
    players = cloudpickle.loads(packed) if isinstance(packed, bytes) else packed
    return play_deals(players, numbers, rules)


def _checked_players(players: Mapping[str, Player]) -> dict[str, Player]:
    if not isinstance(players, Mapping) or not players:
        raise TutorError(
            f'Give each player a name, as in {{"habits": HABITS}}, and not {players!r:.60}.'
        )
    checked: dict[str, Player] = {}
    for name, player in players.items():
        if not isinstance(name, str):
            raise TutorError(f"A player's name must be text, not {name!r:.40}.")
        try:
            checked[name] = player if callable(player) else checked_habits(player)
        except TutorError:
            raise TutorError(
                f'The player "{name}" must be a function or a list of habits, not {player!r:.60}.'
            ) from None
    return checked


def _checked_deals(deals: int | Iterable[int]) -> Sequence[int]:
    numbers: Sequence[int]
    if isinstance(deals, range):
        numbers = deals[: _MOST_DEALS + 1]
        for number in (*numbers[:1], *numbers[-1:]):
            deal_number(number)
    elif isinstance(deals, Iterable) and not isinstance(deals, str | bytes):
        numbers = tuple(map(deal_number, itertools.islice(deals, _MOST_DEALS + 1)))
        if len(set(numbers)) < len(numbers):
            raise DealError("A deal is listed twice, which would make the intervals too narrow.")
    elif isinstance(deals, Integral) and not isinstance(deals, bool):
        numbers = range(1, min(int(deals), _MOST_DEALS + 1) + 1)
    else:
        raise DealError(f"deals must be how many to play, or their numbers, not {deals!r:.40}.")
    if not 1 <= len(numbers) <= _MOST_DEALS:
        raise DealError(f"compare needs at least one deal, and at most {_MOST_DEALS:,}.")
    return numbers


def _checked_executor(executor: Any) -> Executor:
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures are of another kind
        executor = executor.get_executor(pure=False)
    if not hasattr(executor, "submit"):
        raise TutorError(f"executor must be a concurrent.futures executor, not {executor!r:.40}.")
    return cast(Executor, executor)
