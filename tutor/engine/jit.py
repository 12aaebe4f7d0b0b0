"""Compiling with Numba, with a cache that cannot go stale and is never needed."""

from __future__ import annotations

import contextlib
import hashlib
import inspect
import pickle
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba import boolean, int64
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


def inner(function: F) -> F:
    """Compile a function that only compiled code calls. It may not allocate arrays.

    Leaving out the Python wrappers and the reference counts makes it compile and run faster.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    compiled = numba.njit(function, error_model="numpy", **options)
    if resolve := getattr(compiled, "get_call_template", None):
        # Numba would compile the function anew for each constant that it is called with.
        compiled.get_call_template = lambda args, keywords: resolve(
            tuple(map(numba.types.unliteral, args)), keywords
        )
    return cast(F, compiled)


def inlined(function: F) -> F:
    """Compile a function into its callers, so that a state stays in registers."""
    compiled: Any = inner(function)
    compiled.targetoptions["forceinline"] = True
    return cast(F, compiled)


def _count(context: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest(context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(boolean, False))

    return int64(int64), emit


#: How many bits are set.
count = cast(Callable[[int], int], intrinsic(_count))
#: The index of the lowest bit that is set, or 64 if none is.
lowest = cast(Callable[[int], int], intrinsic(_lowest))


class Kernel(Generic[P, R]):
    """A compiled function that Python calls. It has one signature and releases the GIL."""

    def __init__(self, function: Callable[P, R], signature: Any, allocates: bool) -> None:
        self._function, self._signature, self._allocates = function, signature, allocates
        self._loading = threading.Lock()
        self._compiled: Callable[P, R] | None = None

    @property
    def ready(self) -> bool:
        """Whether a call will start at once."""
        return self._compiled is not None

    def load(self) -> Callable[P, R]:
        """Read the machine code from the cache, or else compile it."""
        with self._loading:
            if self._compiled is None:
                self._compiled = self._compile()
            return self._compiled

    def _compile(self) -> Callable[P, R]:
        options = {"nogil": True, "no_cfunc_wrapper": True, "_nrt": self._allocates}
        compiled = numba.njit(self._function, error_model="numpy", **options)
        if not numba.config.DISABLE_JIT:
            # Numba raises this when it finds no folder to write to.
            with contextlib.suppress(RuntimeError, OSError):
                compiled._cache = _Cache(self._function, self._allocates)
            compiled.compile(self._signature)
            compiled.disable_compile()
        return cast("Callable[P, R]", compiled)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._compiled or self.load())(*args, **kwargs)


def kernel(signature: Any, allocates: bool = False) -> Callable[[Callable[P, R]], Kernel[P, R]]:
    """Make a function a Kernel, compiled at its first call: ``@kernel("int64(int64[::1])")``."""
    return lambda function: Kernel(function, signature, allocates)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache watches only the file of the function itself, and fails on a bad disk."""

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        super().__init__(function)
        self._allocates = allocates
        self._cache_file._source_stamp = fingerprint(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if self._allocates:
                return super().load_overload(signature, context)
            # That would first import the whole compiler, at half a second and 30 MB.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, result)


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the files of every function that this one calls, and the constants they read."""
    functions, files, constants = [function], {__file__}, []
    for caller in functions:
        files.add(inspect.getfile(caller))
        for name in caller.__code__.co_names:
            value = caller.__globals__.get(name)
            if (callee := getattr(value, "py_func", None)) and callee not in functions:
                functions.append(callee)
            elif isinstance(value, np.ndarray):
                constants.append(value.tobytes())
            elif isinstance(value, int | float | tuple | np.generic):
                constants.append(repr(value).encode())
    sources = sorted(Path(file).read_bytes() for file in files)
    return hashlib.sha256(b"\0".join(sources + constants)).hexdigest()
