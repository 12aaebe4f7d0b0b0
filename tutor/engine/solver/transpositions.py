"""The table of states already searched: exact keys, in buckets of four, of bounded size.

Forgetting a state costs only time, so a full bucket drops the one nearest the end of the game.
"""

from tutor.engine.cardsets import ALL, Ints
from tutor.engine.jit import count, inner, kernel

#: The columns of the table. A row whose FIRST is 0 is free.
FIRST, SECOND, KNOWN = range(3)
BUCKET = 4
_MIXERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)


@inner
def scramble(first: int, second: int) -> int:
    """Thirty-one well mixed bits."""
    mixed = first * _MIXERS[0] + second
    return ((mixed ^ mixed >> 31) * _MIXERS[1]) >> 33 & 0x7FFFFFFF


@inner
def find(transpositions: Ints, first: int, second: int) -> int:
    """The row of this key. If it has none: the complement (~) of the best row to give it."""
    start = scramble(first, second) * BUCKET & (len(transpositions) - 1)
    least, victim = 64, start
    for row in range(start, start + BUCKET):
        held = transpositions[row, FIRST]
        if held == first and transpositions[row, SECOND] == second:
            return row
        if held == 0:
            return ~row
        if count(held & ALL) < least:
            least, victim = count(held & ALL), row
    return ~victim


@inner
def claim(transpositions: Ints, first: int, second: int) -> int:
    """The row of this key, with nothing known if it is new."""
    row = find(transpositions, first, second)
    if row < 0:
        row = ~row
        transpositions[row, FIRST], transpositions[row, SECOND], transpositions[row, KNOWN] = (
            first,
            second,
            0,
        )
    return row


@kernel("int64(int64[:, ::1], int64[:, ::1])")
def copy_transpositions(source: Ints, target: Ints) -> int:
    """Fill an empty table of another size, and return how many states it then holds."""
    stored = 0
    for row in range(len(source)):
        first, second, known = source[row, FIRST], source[row, SECOND], source[row, KNOWN]
        if known:
            held = target[~find(target, first, second), FIRST]
            if count(held & ALL) <= count(first & ALL):
                target[claim(target, first, second), KNOWN] = known
                stored += held == 0
    return stored
