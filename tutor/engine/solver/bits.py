"""The processor's own instructions for sets held as 64 bits, for use in compiled code."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64
from numba.extending import intrinsic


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
