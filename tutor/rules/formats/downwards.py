"""Columns written downwards, as the cards lie, in a spreadsheet or in aligned text."""

from __future__ import annotations

import re
from itertools import dropwhile, pairwise

from tutor.rules.deals import COLUMNS
from tutor.rules.formats.draft import PILE_CARDS, Entry, fault
from tutor.rules.formats.labels import COLUMN
from tutor.rules.formats.lines import TextLine, read_line
from tutor.rules.formats.marks import CARD, NotCardsError, read_entries
from tutor.rules.formats.sheets import DELIMITERS
from tutor.system.errors import DealError

_ALIGNED_CELL = re.compile(
    rf"\[[^\[\]]{{1,6}}\]|[<(\[*]?{CARD}\S*|[A-Za-z]{{2,}} [0-9]\S*|\S+", re.IGNORECASE
)
_NEW_DEAL = list(range(COLUMNS, 0, -1))

#: The cells of one line, by their place: a count of delimiters, or of characters.
Cells = dict[float, str]


def turned_upright(lines: list[TextLine], texts: dict[int, str]) -> list[TextLine] | None:
    """``lines`` with one for each column, if they run downwards. ``texts`` are the file's lines."""
    rows = [line for line in lines if line.kind is None and line.entries]
    rows = [row for row in rows if len(row.entries) != PILE_CARDS]
    if not rows or _are_columns(lines):
        return None
    raw = [texts[row.number] for row in rows]
    delimiter = next((sign for sign in DELIMITERS if raw[0].count(sign) >= COLUMNS - 1), None)
    cells = [_cells(text, delimiter) for text in raw]
    above = max((number for number in texts if number < rows[0].number), default=None)
    if above and _is_rule(texts[above]):
        above = max((number for number in texts if number < above), default=None)
    heads = _heads(above, _cells(texts[above], delimiter)) if above else {}
    if not heads and len(rows[0].entries) < max(2, *(len(row.entries) for row in rows)):
        return None
    try:
        grid = [
            {at: found for at, text in each.items() if (found := read_entries(row.number, text))}
            for row, each in zip(rows, cells, strict=True)
        ]
    except NotCardsError:
        return None
    first, headed = rows[0].number, bool(heads)
    if not headed:
        if not _is_staggered(grid, delimiter):
            _check_not_in_doubt(rows)
            return None
        places = _places(cells[0], first, raw[0].count(delimiter) if delimiter else 0)
        heads = {at: TextLine(first, COLUMN, index=number) for number, at in enumerate(places, 1)}
    if list(map(len, grid)) == _NEW_DEAL and len(heads) == COLUMNS and not delimiter:
        # However the spaces have been stretched, a new deal's rows all end in column 7.
        places = list(heads)
        grid = [dict(zip(places[-len(row) :], row.values(), strict=True)) for row in grid]
    _fill(heads, grid, exact=delimiter is not None)
    used = {above if headed else None, *(row.number for row in rows)}
    return [*heads.values(), *(line for line in lines if line.number not in used)]


def _is_rule(text: str) -> bool:
    return not text.strip("-=_:|+ \t")


def _cells(text: str, delimiter: str | None) -> Cells:
    if delimiter:
        parts = enumerate(" ".join(part.split()).strip('"') for part in text.split(delimiter))
        return {float(at): part for at, part in parts if part}
    found = _ALIGNED_CELL.finditer(" ".join(re.split(r"\s", text.expandtabs())))
    return {(cell.start() + cell.end()) / 2: cell[0] for cell in found}


def _heads(number: int, cells: Cells) -> dict[float, TextLine]:
    """The piles that a row of headings names, if it names all seven columns."""
    if len(cells) < COLUMNS:
        return {}
    heads = {}
    for at, text in cells.items():
        try:
            head = read_line(number, f"{text.rstrip(':.')}:")
        except DealError:
            return {}
        if not isinstance(head, TextLine) or head.kind is None or head.entries:
            return {}
        heads[at] = head
    numbers = [head.index for head in heads.values() if head.kind == COLUMN]
    return heads if numbers == list(range(1, COLUMNS + 1)) else {}


def _is_staggered(grid: list[dict[float, list[Entry]]], delimiter: str | None) -> bool:
    """Whether the rows only ever get shorter, and leave room where a column has ended."""
    if len(grid) < 2 or len(grid[0]) < 2 or not all(grid):
        return False
    if any(len(lower) > len(upper) for upper, lower in pairwise(grid)):
        return False
    top = list(grid[0])
    if delimiter and len(top) < top[-1] - top[0] + 1 == COLUMNS:
        return True
    slack = 0 if delimiter else min(right - left for left, right in pairwise(top)) / 2
    return any(at - top[place] > slack for row in grid[1:] for place, at in enumerate(row))


def _are_columns(lines: list[TextLine]) -> bool:
    """Whether there are seven lines, each a run on some hidden cards. Rows are never that."""
    columns = [line.entries for line in lines if line.kind in (COLUMN, None)]
    runs = (dropwhile(lambda entry: entry.hidden or not entry.card, each) for each in columns)
    return len(columns) == COLUMNS and all(
        under.card and over.card and not over.hidden and over.card.fits_on(under.card)
        for run in runs
        for under, over in pairwise(run)
    )


def _check_not_in_doubt(rows: list[TextLine]) -> None:
    if [len(row.entries) for row in rows] == _NEW_DEAL:
        raise fault(
            rows[0].number,
            "column 1 has too many cards, unless these lines are the rows of the deal. If they "
            "are, line each card up under its column. If not, list column 1 first.",
        )


def _places(top: Cells, line: int, delimiters: int) -> list[float]:
    """Where the seven columns stand, going by the first row."""
    if len(top) == COLUMNS:
        return list(top)
    if delimiters and max(top) - min(top) == COLUMNS - 1:
        return [min(top) + step for step in range(COLUMNS)]
    if delimiters == COLUMNS - 1 or (delimiters and min(top) == 0 and max(top) < COLUMNS):
        return [float(step) for step in range(COLUMNS)]
    raise fault(
        line,
        f"the columns seem to run downwards, but this row has {len(top)} where 7 are needed. "
        'Write "-" for an empty column.',
    )


def _fill(heads: dict[float, TextLine], grid: list[dict[float, list[Entry]]], exact: bool) -> None:
    """Put each card under the nearest heading, directly below the one before."""
    reach = 0 if exact else min(right - left for left, right in pairwise(heads)) * 0.45
    for depth, row in enumerate(grid):
        for at, entries in row.items():
            place = min(heads, key=lambda place: abs(place - at))
            pile = heads[place].entries
            if abs(place - at) > reach or len(pile) != depth or len(entries) > 1:
                raise fault(
                    entries[0].line,
                    "the columns run downwards, but it is unclear which of them a card on this "
                    "line belongs to. Put each card directly under the one before it.",
                )
            # The order is plain to see here, so a first row in another case means nothing.
            pile.append(entries[0]._replace(marks=entries[0].marks._replace(lower=False)))
