"""Samples of how the unseen cards could lie, and how the quick player fares in each."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.engine.cardsets import Ints
from tutor.engine.odds.evaluation import chances, network_of, weights_for
from tutor.engine.odds.playouts import MOST_STEPS, STEP_SIZE, play_samples
from tutor.engine.plans.encoding import NOBODY, Scene, family
from tutor.engine.plans.movegen import LAYOUT_SIZE
from tutor.engine.plans.search import ROW_SIZE, SPARE_ROWS
from tutor.rules import DECK, DealError

#: For each sample, 1 if it was won, 0 if lost, or the chance where its play was cut short.
Wins = NDArray[np.float64]


class Effort(NamedTuple):
    """How hard one sample is played."""

    #: Positions in all. A play-out that needs more counts as lost.
    positions: int
    #: Positions to look at after the first plan is found, for a better one.
    patience: int
    #: How many cards it turns before the network's word is taken for the rest.
    turns: int = len(DECK)
    #: Whether a turned card may be put back, to try another plan.
    knows_all: bool = False


#: By family of rules.
EFFORT = [Effort(2000, 10, 5), Effort(3500, 30, 4), Effort(600, 4, 2), Effort(600, 4, 2)]
#: With every card known there is one sample, and going back gives nothing away.
EXHAUSTIVE = Effort(20_000, 0, knows_all=True)

#: How many orders of the unseen cards are made. The last ones are kept for checking a cause.
SAMPLES, FRESH = 1024, 192


@lru_cache(maxsize=4096)
def wins(scene: Scene, start: int, stop: int) -> Wins:
    """How each sample from ``start`` to ``stop`` ends from ``scene``."""
    samples = samples_of(scene)
    if is_certain(scene):
        return np.repeat(play(scene, samples[:1], EXHAUSTIVE), stop - start)
    return play(scene, samples[start:stop], EFFORT[family(scene.flags)])


def is_certain(scene: Scene) -> bool:
    """Whether the unseen cards can lie in only one way."""
    return scene.unseen.bit_count() <= 1


def play(scene: Scene, samples: Ints, effort: Effort) -> Wins:
    """Play ``scene`` out with the unseen cards laid as in each row of ``samples``."""
    places = sum(depth for _, depth in scene.stacks) + scene.order.count(NOBODY)
    if places > samples.shape[1]:
        # The compiled code does not check its bounds.
        raise DealError("This table has more unseen cards than the deck has left.")
    rows = np.empty((effort.positions + MOST_STEPS + SPARE_ROWS, ROW_SIZE), np.int64)
    rows[0, : len(scene.state)] = scene.state
    results = np.empty(len(samples), np.int64)
    horizon = scene.state.hidden - 1 - effort.turns
    play_samples(
        rows,
        np.array(scene.stacks, np.int64).reshape(-1, 2),
        np.array(scene.order, np.int64),
        samples,
        np.zeros(LAYOUT_SIZE, np.int64),
        np.empty((MOST_STEPS, STEP_SIZE), np.int64),
        np.zeros((2 << len(samples).bit_length(), ROW_SIZE), np.int64),
        np.zeros(1 << effort.positions.bit_length(), np.int64),
        network_of(weights_for(family(scene.flags))),
        scene.flags,
        np.array([effort.positions, effort.patience, horizon, effort.knows_all], np.int64),
        results,
    )
    return chances(results)


def samples_of(scene: Scene) -> Ints:
    """How the unseen cards of ``scene`` could lie, one way to a row."""
    return orders(scene.unseen, tuple(depth for _, depth in scene.stacks))


@lru_cache(maxsize=8)
def orders(unseen: int, depths: tuple[int, ...]) -> Ints:
    """Orders of the unseen cards, seeded by what no move changes until a new card is seen.

    They come in Latin squares: within each, every card takes every place once.
    """
    cards = np.array([card for card in range(52) if unseen >> card & 1], np.int64)
    size, wanted = len(cards), SAMPLES + FRESH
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
