"""Calling the kernels in a browser. ``tutor.launcher.site.kernels`` compiles them for it."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

LIBRARY = Path(__file__).with_name("kernels.so")
#: Numba's statuses for a function that returned a value, and for one that returned nothing.
_RETURNED, _RETURNED_NONE = 0, -2


def load(function: Callable[..., Any]) -> Callable[..., int | None]:
    """The compiled ``function``. Its entry takes one block: the result, then the arguments."""
    entry = getattr(_library(), function.__name__)
    entry.argtypes = [ctypes.c_void_p]

    def call(*arguments: object) -> int | None:
        block = np.array([0, 0, *flattened(arguments)], np.int64)
        status = entry(block.ctypes.data)
        if status not in (_RETURNED, _RETURNED_NONE):
            raise RuntimeError(f"The compiled {function.__name__} failed with status {status}.")
        return int(block[0]) if status == _RETURNED else None

    return call


def flattened(arguments: Iterable[Any]) -> list[int]:
    """Numba's way of passing integers, arrays of them, and tuples of either."""
    words = []
    for value in arguments:
        if isinstance(value, np.ndarray):
            if value.dtype.kind != "i" or not value.flags.c_contiguous:
                raise TypeError("A kernel takes only contiguous arrays of integers.")
            words += [0, 0, value.size, value.itemsize, value.ctypes.data]
            words += [*value.shape, *value.strides]
        elif isinstance(value, tuple):
            words += flattened(value)
        else:
            words.append(int(value))
    return words


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))
