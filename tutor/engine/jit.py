"""Compiling with Numba, with a cache that cannot go stale and is never needed.

Every use of Numba is here. Importing this module does not import Numba, and neither does ``state``.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import hashlib
import inspect
import math
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
#: Numba's notation, or a function that builds the signature from ``numba.types``.
Signature = str | Callable[[Any], Any]

#: A browser has no Numba. There ``tutor.engine.wasm`` loads kernels that were compiled beforehand.
PREBUILT = sys.platform == "emscripten"

#: The kernels of each part of the engine, by module and name.
_KERNELS = {
    "solver": (
        "search.advance",
        "transpositions.copy_transpositions",
        "trimming.trim",
        "relaxation.is_lost",
    ),
    "plans": ("search.list_plans", "search.find_way", "lookahead.look_ahead"),
    "odds": ("evaluation.evaluate_rows", "playouts.play_samples"),
}


class State(enum.Enum):
    """How far the compiled code is from answering."""

    ABSENT = enum.auto()
    LOADING = enum.auto()
    READY = enum.auto()


_states = dict.fromkeys(_KERNELS, State.ABSENT)


def state(*parts: str) -> State:
    """The state of these parts or, with no argument, of all. This never waits."""
    states = {_states[part] for part in parts or _KERNELS}
    if State.LOADING in states:
        return State.LOADING
    return State.READY if states == {State.READY} else State.ABSENT


def load(*parts: str) -> None:
    """Compile these parts, or all, or read them from the cache."""
    for part in parts or _KERNELS:
        if _states[part] is State.READY:
            continue
        _states[part] = State.LOADING
        try:
            for each in kernels(part):
                each.load()
        except BaseException:
            _states[part] = State.ABSENT
            raise
        _states[part] = State.READY


def kernels(*parts: str) -> list[Kernel[..., Any]]:
    """The kernels of these parts, or of all."""
    names = (f"tutor.engine.{part}.{name}" for part in parts or _KERNELS for name in _KERNELS[part])
    places = (name.rpartition(".") for name in names)
    return [getattr(import_module(module), name) for module, _, name in places]


def count(bits: int) -> int:
    """How many bits are set."""
    return (int(bits) % 2**64).bit_count()


def lowest(bits: int) -> int:
    """The index of the lowest bit that is set, or 64 if none is."""
    return count(~int(bits) & int(bits) - 1)


#: The length of a row in ``add_rows`` and ``weighted_sum``.
WIDTH = 64


def add_rows(table: Any, rows: Any, total: Any) -> None:
    """Set ``total`` to the sum of those ``rows`` of an int16 table. It must fit in 16 bits too."""
    total[:WIDTH] = table[rows].sum(axis=0)


def weighted_sum(table: Any, rows: Any, total: Any, factors: Any) -> None:
    """The same with each row times its factor, in 32 bits."""
    total[:WIDTH] = factors[: len(rows)] @ table[rows]


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Add whole rows in registers. Numba's own loop keeps the total in memory."""
    from llvmlite import ir
    from numba.core import cgutils

    table, rows, total, *factors = (
        context.make_array(kind)(context, builder, array)
        for kind, array in zip(signature.args, args, strict=True)
    )
    short, medium, long = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32, 64))
    zeros = ir.Constant(medium if factors else short, None)
    sums = cgutils.alloca_once_value(builder, zeros)
    with cgutils.for_range(builder, rows.nitems) as loop:
        row, *factor = (builder.load(builder.gep(a.data, [loop.index])) for a in (rows, *factors))
        start = builder.gep(table.data, [builder.mul(row, row.type(WIDTH))])
        term = builder.load(builder.bitcast(start, short.as_pointer()), align=2)
        if factor:
            word = medium.element
            first = builder.insert_element(zeros, builder.trunc(factor[0], word), word(0))
            term = builder.mul(
                builder.sext(term, medium), builder.shuffle_vector(first, zeros, zeros)
            )
        builder.store(builder.add(builder.load(sums), term), sums)
    result = builder.sext(builder.load(sums), long)
    builder.store(result, builder.bitcast(total.data, long.as_pointer()), align=8)
    return context.get_dummy_value()


@functools.cache
def _numba() -> ModuleType:
    """Numba, taught to do ``count``, ``lowest`` and the sums of rows in few instructions."""
    import numba
    from numba.extending import lower_builtin, type_callable

    def emit_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    def emit_lowest(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    for function, emit in ((count, emit_count), (lowest, emit_lowest)):
        type_callable(function)(lambda context: lambda bits: numba.int64(numba.int64))
        lower_builtin(function, numba.int64)(emit)
    table, ints = numba.int16[:, ::1], numba.int64[::1]
    type_callable(add_rows)(lambda _: lambda table, rows, total: numba.void)
    type_callable(weighted_sum)(lambda _: lambda table, rows, total, factors: numba.void)
    lower_builtin(add_rows, table, ints, ints)(_emit_sum)
    lower_builtin(weighted_sum, table, ints, ints, ints)(_emit_sum)
    return cast(ModuleType, numba)


#: The functions that Numba has yet to be told of, each with whether it is inlined.
_unregistered: list[tuple[Callable[..., Any], bool]] = []
_registering = threading.Lock()


def register_inner() -> None:
    """Let compiled code call the ``inner`` functions that have been imported so far.

    Leaving out the reference counts makes them compile and run faster.
    """
    from numba.extending import register_jitable

    with _registering:
        while _unregistered:
            function, inline = _unregistered.pop()
            register_jitable(error_model="numpy", _nrt=False, forceinline=inline)(function)


def _njit(function: Callable[..., Any], **options: bool) -> Any:
    register_inner()
    return _numba().njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)


def inner(function: F, inline: bool = False) -> F:
    """Mark a function that kernels call. It stays plain Python too, and may not allocate arrays."""
    if not PREBUILT:
        _note_source(function)
        _unregistered.append((function, inline))
    return function


def inlined(function: F) -> F:
    """The same for one that is compiled into its callers, so that a state stays in registers."""
    return inner(function, inline=True)


def row_reader(kind: type[R]) -> Callable[[Any], R]:
    """A compiled function that makes the named tuple ``kind`` of the start of an array."""
    size = len(cast(Any, kind)._fields)
    if PREBUILT:
        return lambda row: kind(*row[:size])
    from numba.np.unsafe.ndarray import to_fixed_tuple

    return inlined(lambda row: kind(*to_fixed_tuple(row, size)))


class Kernel(Generic[P, R]):
    """A compiled function that Python calls. It has one signature and releases the GIL."""

    def __init__(self, function: Callable[P, R], signature: Signature, allocates: bool) -> None:
        self.function, self._signature, self._allocates = function, signature, allocates
        self._loading = threading.Lock()
        self._compiled: Callable[P, R] | None = None
        if not PREBUILT:
            _note_source(function)

    @property
    def ready(self) -> bool:
        """Whether a call will start at once."""
        return self._compiled is not None

    def load(self) -> Callable[P, R]:
        """Read the machine code from the cache, or else compile it."""
        with self._loading:
            if self._compiled is None and PREBUILT:
                self._compiled = import_module("tutor.engine.wasm").load(self.function)
            elif self._compiled is None:
                self._compiled = self._compile()
            return self._compiled

    def llvm(self) -> tuple[str, str]:
        """The kernel's symbol and LLVM text, with no Python wrapper, to build for another machine.

        Call it in a fresh process that has ``NUMBA_CPU_NAME=generic``.
        """
        compiled = _njit(self.function, no_cpython_wrapper=True, _nrt=False)
        compiled.compile(self._typed())
        ((types, result),) = compiled.overloads.items()
        return result.fndesc.mangled_name, compiled.inspect_llvm(types)

    def _typed(self) -> Any:
        signature = self._signature
        return signature if isinstance(signature, str) else signature(_numba().types)

    def _compile(self) -> Callable[P, R]:
        compiled = _njit(self.function, nogil=True, _nrt=self._allocates)
        if not _numba().config.DISABLE_JIT:
            # Numba raises this when it finds no folder to write to.
            with contextlib.suppress(RuntimeError, OSError):
                compiled._cache = _Cache(self.function, self._allocates)
            compiled.compile(self._typed())
            compiled.disable_compile()
        return cast("Callable[P, R]", compiled)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            # A first call loads its whole part, so that ``state`` follows.
            package = self.function.__module__.rpartition(".")[0]
            if (part := package.removeprefix("tutor.engine.")) in _KERNELS:
                load(part)
        return (self._compiled or self.load())(*args, **kwargs)


def kernel(
    signature: Signature, allocates: bool = False
) -> Callable[[Callable[P, R]], Kernel[P, R]]:
    """Make a function a Kernel, compiled at its first call: ``@kernel("int64(int64[::1])")``."""
    return lambda function: Kernel(function, signature, allocates)


def optional_kernel(signature: Signature) -> Callable[[Callable[P, R]], Kernel[P, R]]:
    """Make a Kernel that runs as plain Python, with the same results, until its part is loaded.

    Its arrays come from ``zeros``, and its sums must not overflow 64 bits.
    """
    return lambda function: _OptionalKernel(function, signature, allocates=False)


class _OptionalKernel(Kernel[P, R]):
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            return self.function(*args, **kwargs)
        import numpy as np

        arrays = (np.asarray(each) if isinstance(each, memoryview) else each for each in args)
        return cast("Callable[..., R]", self._compiled)(*arrays)


def zeros(*shape: int) -> Any:
    """An array of 64-bit integers that needs no NumPy, which reaches the static site late."""
    return memoryview(bytearray(8 * math.prod(shape))).cast("q", shape)


class _Cache:
    """Numba's cache, under file names that only this very code uses.

    Numba's own watches only the file of the function itself, and fails on a bad disk. It also
    writes its index before the code, so that after a failed save the index vouches for old code.
    """

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        from numba.core.caching import FunctionCache, IndexDataCacheFile

        self._allocates = allocates
        self._cache = FunctionCache(function)
        self.cache_path = self._cache.cache_path
        stamp = fingerprint(function)
        module = Path(inspect.getfile(function)).stem
        self._family = f"{module}.{function.__name__}.{sys.implementation.cache_tag}"
        self._name = f"{self._family}.{stamp[:20]}"
        self._cache._cache_file = IndexDataCacheFile(self.cache_path, self._name, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.runtime import rtsys

        try:
            if self._allocates:
                return self._cache.load_overload(signature, context)
            # That would first import the whole compiler, at half a second and 30 MB.
            rtsys.initialize(context)
            return self._cache._load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with contextlib.suppress(OSError):
                self._cache.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with contextlib.suppress(OSError):
            for file in Path(self.cache_path).glob(f"{self._family}.*.nb[ic]"):
                if not file.name.startswith(self._name):
                    file.unlink()
        with contextlib.suppress(OSError):
            self._cache.save_overload(signature, result)


def _note_source(function: Callable[..., Any]) -> None:
    """Hash the file on import: by the time of compiling, an upgrade may have replaced it."""
    source = Path(inspect.getfile(function)).read_bytes()
    vars(function)["source_hash"] = hashlib.sha256(source).digest()


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the compiler, the files of all that this function calls, and their constants."""
    import llvmlite
    import numpy as np

    functions = [function]
    constants = [f"{_numba().__version__} {llvmlite.__version__}".encode()]
    for caller in functions:
        for name in caller.__code__.co_names:
            value = caller.__globals__.get(name)
            if inspect.isfunction(value) and "source_hash" in vars(value):
                functions += [value] if value not in functions else []
            elif isinstance(value, np.ndarray):
                constants.append(value.tobytes())
            elif isinstance(value, int | float | tuple | np.generic):
                constants.append(repr(value).encode())
    sources = sorted({vars(each)["source_hash"] for each in (inner, *functions)})
    return hashlib.sha256(b"\0".join(sources + constants)).hexdigest()


if not PREBUILT:
    _note_source(inner)
