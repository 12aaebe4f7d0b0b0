"""How every game of a comparison ended, in a few bytes for each."""

from __future__ import annotations

import itertools
from array import array
from collections.abc import Iterable, Iterator, Sequence

from tutor.experiments.comparison.playing import Ending


class Endings:
    def __init__(self, names: Iterable[str], deals: int) -> None:
        self._fields = {name: [array("i", [0]) * deals for _ in Ending._fields] for name in names}

    def put(self, start: int, deals: Sequence[Sequence[Ending]]) -> None:
        """Note each player's ending in each of ``deals``, the first at index ``start``."""
        for index, endings in enumerate(deals, start):
            for fields, ending in zip(self._fields.values(), endings, strict=True):
                for field, value in zip(fields, ending, strict=True):
                    field[index] = value

    def keep(self, played: Sequence[int]) -> None:
        """Drop the deals that have a 0 in ``played``."""
        for fields in self._fields.values():
            fields[:] = [array("i", itertools.compress(field, played)) for field in fields]

    def of(self, name: str) -> Iterator[Ending]:
        return map(Ending, *self._fields[name])

    def wins(self) -> dict[str, bytearray]:
        return {name: bytearray(ending.won for ending in self.of(name)) for name in self._fields}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Endings) and self._fields == other._fields
