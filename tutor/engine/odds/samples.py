"""Samples of how the unseen cards could lie, and which of them a quick player wins."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.engine.cardsets import Ints
from tutor.engine.odds.encoding import NOBODY, PackedState, Scene
from tutor.engine.odds.movegen import LAYOUT_SIZE
from tutor.engine.odds.search import (
    HIDDEN,
    MOST_STEPS,
    ROW_SIZE,
    SPARE_ROWS,
    STEP_SIZE,
    play_samples,
)
from tutor.engine.odds.weights import family, weights_for
from tutor.rules import DECK, DealError

Wins = NDArray[np.bool_]


class Effort(NamedTuple):
    """How hard one sample is played."""

    #: Positions in all. A play-out that needs more counts as lost.
    positions: int
    #: Positions to look at after the first plan is found, for a better one.
    patience: int
    #: Whether a turned card may be put back, to try another plan.
    knows_all: bool = False


#: By family of rules.
EFFORT = [Effort(2000, 10), Effort(3500, 10), Effort(600, 2), Effort(600, 2)]
#: With every card known there is one sample, and going back gives nothing away.
EXHAUSTIVE = Effort(20_000, 0, knows_all=True)

#: The first samples choose a plan. The odds are read from the others, since the plan that did
#: best on some samples looks better on those than it is.
CHOOSING = JUDGING = 1024


@lru_cache(maxsize=4096)
def wins(scene: Scene, start: int, stop: int) -> Wins:
    """Whether each sample from ``start`` to ``stop`` is won from ``scene``."""
    samples = orders(scene.unseen, tuple(depth for _, depth in scene.stacks))
    weights = weights_for(scene.flags)
    if is_certain(scene):
        return np.repeat(play(scene, samples[:1], weights, EXHAUSTIVE), stop - start)
    return play(scene, samples[start:stop], weights, EFFORT[family(scene.flags)])


def furthest(scene: Scene, sample: int) -> PackedState:
    """The table with fewest cards hidden, and then most home, that one sample gets to."""
    samples = orders(scene.unseen, tuple(depth for _, depth in scene.stacks))
    one = samples[:1] if is_certain(scene) else samples[sample : sample + 1]
    _, rows = _play(scene, one, weights_for(scene.flags), EFFORT[family(scene.flags)])
    rows = rows[rows[:, HIDDEN] == rows[:, HIDDEN].min(), : len(scene.state)]
    return max(map(PackedState._make, rows.tolist()), key=lambda state: state.home.bit_count())


def is_certain(scene: Scene) -> bool:
    """Whether the unseen cards can lie in only one way."""
    return scene.unseen.bit_count() <= 1


def play(scene: Scene, samples: Ints, weights: Sequence[int], effort: Effort) -> Wins:
    """Play ``scene`` out with the unseen cards laid as in each row of ``samples``."""
    return _play(scene, samples, weights, effort)[0]


def _play(scene: Scene, samples: Ints, weights: Sequence[int], effort: Effort) -> tuple[Wins, Ints]:
    """Which samples are won, and the rows of the tables that were met."""
    places = sum(depth for _, depth in scene.stacks) + scene.order.count(NOBODY)
    if places > samples.shape[1]:
        # The compiled code does not check its bounds.
        raise DealError("This table has more unseen cards than the deck has left.")
    rows = np.empty((effort.positions + MOST_STEPS + SPARE_ROWS, ROW_SIZE), np.int64)
    rows[:, HIDDEN] = len(DECK)  # marks the rows that are never reached
    rows[0, : len(scene.state)] = scene.state
    results = np.empty(len(samples), np.int64)
    play_samples(
        rows,
        np.array(scene.stacks, np.int64).reshape(-1, 2),
        np.array(scene.order, np.int64),
        samples,
        np.zeros(LAYOUT_SIZE, np.int64),
        np.empty((MOST_STEPS, STEP_SIZE), np.int64),
        np.zeros(1 << effort.positions.bit_length(), np.int64),
        np.array(weights, np.int64),
        scene.flags,
        np.array(effort, np.int64),
        results,
    )
    return results == 1, rows


@lru_cache(maxsize=8)
def orders(unseen: int, depths: tuple[int, ...]) -> Ints:
    """Orders of the unseen cards, seeded by what no move changes until a new card is seen.

    They come in Latin squares: within each, every card takes every place once.
    """
    cards = np.array([card for card in range(52) if unseen >> card & 1], np.int64)
    size, wanted = len(cards), CHOOSING + JUDGING
    if size <= 1:
        return cards.reshape(1, size)
    squares = -(-wanted // size)
    # A hash gives the same bytes on every machine and with every version of NumPy.
    noise = hashlib.shake_128(repr((unseen, depths)).encode()).digest(8 * squares * size)
    keys = np.frombuffer(noise, "<u4").reshape(2, squares, 1, size)
    names, places = keys.argsort(kind="stable")
    turns = np.arange(size).reshape(size, 1)
    orders = np.take_along_axis(cards[names], (places + turns) % size, axis=2)
    return np.ascontiguousarray(orders.reshape(-1, size)[:wanted])
