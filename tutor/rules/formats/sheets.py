"""The cells of a spreadsheet that stand beside the deal: notes, dates and row numbers."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress

from tutor.rules.deals import COLUMNS
from tutor.rules.formats.labels import COLUMN, TRIP, split_label
from tutor.rules.formats.lines import HOME_PILE, TextLine, read_line
from tutor.rules.formats.marks import CARD
from tutor.rules.formats.tidy import numbered_lines
from tutor.rules.formats.unknowns import split_count
from tutor.system.errors import DealError

DELIMITERS = "\t,;|"

_CARDS, _LABEL, _NUMBER, _NOTE = "cards", "label", "number", "note"
#: No deal needs a longer row.
_MOST_CELLS = 60
#: What is nearly a card stays, to be named as a slip.
_SLIP = re.compile(rf"[0-9]{{1,2}}[a-z?]|[ATJQK][^a-z ]?|[ATJQK]X|.*\b{CARD}.*\b{CARD}.*", re.I)


def without_side_cells(text: str) -> tuple[str, list[tuple[int, str]]]:
    """``text`` with the cells before and after each row's pile emptied, and what they held."""
    lines, numbered = text.split("\n"), numbered_lines(text)
    unquoted = [re.sub('"[^"]*"', "", line) for _, line in numbered]
    delimiter = max(DELIMITERS, key=lambda sign: sum(sign in line for line in unquoted))
    rows = {number: _cells(line, delimiter) for number, line in numbered if delimiter in line}
    rows = {number: row for number, row in rows.items() if len(row) <= _MOST_CELLS}
    if len(rows) < COLUMNS:
        return text, []
    kinds = {number: [_kind(cell) for cell in row] for number, row in rows.items()}
    headed = any(row.count(_LABEL) >= COLUMNS for row in kinds.values())
    sides = {number: _side_places(row, headed) for number, row in kinds.items()}
    _keep_possible_labels(sides, kinds)
    # A typed line with a comma in it is no row. Rows are alike, in width or in having a side.
    ((_, alike),) = Counter(map(len, rows.values())).most_common(1)
    if max(alike, sum(map(bool, sides.values()))) < COLUMNS:
        return text, []
    for number, places in sides.items():
        kept = ("" if at in places else cell for at, cell in enumerate(rows[number]))
        lines[number - 1] = delimiter.join(kept)
    found = [(number, rows[number][at]) for number, places in sides.items() for at in places]
    return "\n".join(lines), found


def _cells(line: str, delimiter: str) -> list[str]:
    """The cells with their quotes. A delimiter inside quotes parts nothing."""
    cells: list[str] = []
    for part in line.split(delimiter, _MOST_CELLS):
        if cells and cells[-1].count('"') % 2:
            cells[-1] += delimiter + part
        else:
            cells.append(part)
    return cells


def _kind(cell: str) -> str | None:
    if not (cell := cell.strip().strip('"').strip()):
        return None
    if cell.isdecimal():
        return _NUMBER
    if not split_count(cell, None)[1] or HOME_PILE.fullmatch(cell):
        return _CARDS
    if split_label(cell.rstrip(":")) == (TRIP, ""):
        return _LABEL
    with suppress(DealError):
        line = read_line(0, f"{cell.rstrip(':.')}:")
        if isinstance(line, TextLine) and line.kind and not line.entries and line.count is None:
            return _LABEL if line.kind != COLUMN or line.index is not None else _NOTE
        if not isinstance(line, TextLine) and not isinstance(read_line(0, cell), TextLine):
            return _CARDS if _SLIP.fullmatch(cell) or not re.search(r"\w", cell) else _NOTE
    return _CARDS


def _side_places(kinds: list[str | None], headed: bool) -> list[int]:
    """The filled cells outside a row's labels and cards. A number beside those may belong."""
    own = [at for at, kind in enumerate(kinds) if kind in (_CARDS, _LABEL)]
    if not own or (_CARDS not in kinds and len(own) < COLUMNS and _NOTE not in kinds):
        return []
    first, last = own[0], own[-1]
    if kinds[first] == _CARDS and not headed and kinds[first - 1 : first] == [_NUMBER]:
        first -= 1  # The column's number.
    if kinds[last] == _LABEL and not headed and kinds[last + 1 : last + 2] == [_NUMBER]:
        last += 1  # A count of cards, or the trip.
    return [at for at, kind in enumerate(kinds) if kind and not first <= at <= last]


def _keep_possible_labels(sides: dict[int, list[int]], kinds: dict[int, list[str | None]]) -> None:
    """What stands before the cards of only some rows may name their pile, and must not be lost."""
    listing = [number for number, row in kinds.items() if _CARDS in row]
    whole = {at for at in range(_MOST_CELLS) if all(at in sides[row] for row in listing)}
    for number in listing:
        first = kinds[number].index(_CARDS)
        if _LABEL not in kinds[number][:first]:
            sides[number] = [at for at in sides[number] if at > first or at in whole]
