"""Other programs' printouts, which look like PySol's layout but order their cards otherwise."""

from __future__ import annotations

import re

from tutor.rules.deals import COLUMNS
from tutor.rules.formats.draft import Draft, Row, fault
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, LABELS, TURNED
from tutor.rules.formats.lines import TextLine, only
from tutor.rules.formats.marks import check_pile, check_turned, hiding

_WASTE_LINE, _STOCK_LINE, _LAST_LINE = 0, 8, 12


def is_numbered_printout(lines: list[TextLine]) -> bool:
    """Whether this is ShootMe's Klondike-Solver's printout: piles numbered 0 to 12, and dashes."""
    if not all(line.kind == COLUMN and line.label == "" for line in lines):
        return False
    numbers = {line.index for line in lines}
    if None in numbers:
        return False
    beyond = any(number in numbers for number in range(_STOCK_LINE + 1, _LAST_LINE + 1))
    dashed = any(_before_dash(line) < len(line.entries) for line in lines)
    has_piles = bool({_WASTE_LINE, _STOCK_LINE} & numbers)
    return beyond or {_WASTE_LINE, _STOCK_LINE} <= numbers or (dashed and has_piles)


def read_numbered_printout(lines: list[TextLine]) -> Draft:
    """Every pile is printed from its top card down. An empty one may have been left out."""
    piles = _by_number(lines, _WASTE_LINE, _LAST_LINE)
    columns = []
    for number in range(1, COLUMNS + 1):
        line = piles.get(number) or TextLine(lines[0].number, COLUMN)
        up = _before_dash(line)
        for at, entry in enumerate(line.entries):
            if _marks_before(line, at) != ("-" if at >= up else ""):
                raise fault(
                    entry.line,
                    "in Klondike-Solver's printout each hidden card has a dash before it, and "
                    "there are no other marks.",
                )
        columns.append(hiding(_reversed(line.row), len(line.entries) - up))
    draft = Draft(columns, layout="Klondike-Solver's printout")
    draft.order = "each column's face-up card first, and the first card of line 8 drawn first"
    if stock := piles.get(_STOCK_LINE):
        check_pile(stock.row)
        draft.draw_pile = stock.row
    if waste := piles.get(_WASTE_LINE):
        check_pile(waste.row)
        draft.turned = _reversed(waste.row)
    draft.home = [e for number, line in piles.items() if number > _STOCK_LINE for e in line.entries]
    return draft


def _marks_before(line: TextLine, at: int) -> str:
    marks = line.entries[at].marks
    return (marks.gap or "") + marks.dress if marks.gap is not None or not at else "-"


def _before_dash(line: TextLine) -> int:
    dashed = (at for at in range(len(line.entries)) if "-" in _marks_before(line, at))
    return next(dashed, len(line.entries))


def is_barred(lines: list[TextLine]) -> bool:
    """Whether this is sigoden/klondike's: ``Stock:``, and ``Tableau2: 8♥|J♥`` with one bar each."""
    columns = [line for line in lines if line.kind in (COLUMN, None)]
    filled = [line for line in columns if line.entries]
    return (
        bool(filled)
        and all(line.label == "tableau" and line.index is not None for line in columns)
        and all(_bar(line) is not None for line in filled)
        and all(line.label == "stock" for line in lines if line.kind == DRAW_PILE)
    )


def _bar(line: TextLine) -> int | None:
    """How many cards stand before the line's one bar, if that is its only mark."""
    marks = [(at, entry.marks.gap) for at, entry in enumerate(line.entries) if entry.marks.gap]
    marks += [(0, "|")] if re.match(r"""[ :,;"]*\|""", line.text) else []
    plain = not any(entry.marks.dress for entry in line.entries)
    return marks[0][0] if plain and len(marks) == 1 and marks[0][1] == "|" else None


def read_barred(lines: list[TextLine]) -> Draft:
    """The last card of the stock is drawn first, and empty piles are left out."""
    found = _by_number([line for line in lines if line.kind == COLUMN], 1, COLUMNS)
    columns = [found.get(n) or TextLine(lines[0].number, COLUMN) for n in range(1, COLUMNS + 1)]
    draft = Draft([hiding(line.row, _bar(line) or 0) for line in columns])
    draft.layout = "sigoden/klondike's layout"
    if stock := only(lines, DRAW_PILE):
        check_pile(stock.row)
        draft.set_draw_pile(stock.row, last_first=stock.last_first is not False)
    if waste := only(lines, TURNED):
        check_turned(waste.row)
        draft.turned = _reversed(waste.row) if waste.last_first is False else waste.row
    draft.home = [entry for line in lines if line.kind == HOME for entry in line.entries]
    return draft


def check_not_nearly_barred(lines: list[TextLine], has_draw_count: bool) -> None:
    """Refuse what is half PySol's and half sigoden's: the two draw from opposite ends."""
    stock = only(lines, DRAW_PILE)
    if stock is None or stock.label != "stock" or stock.last_first is not None:
        return
    columns = [line for line in lines if line.kind in (COLUMN, None)]
    bars = any(_bar(line) for line in columns if len(line.entries) > 2)
    plain = not any(entry.hidden for line in columns for entry in line.entries)
    labelled = all(line.label == "tableau" for line in columns)
    if len(set(stock.row.cards)) > 1 and (bars or (has_draw_count and labelled and plain)):
        raise fault(
            stock.number,
            f"it is unclear which end of the stock is drawn first. Label it {LABELS}.",
        )


def _by_number(lines: list[TextLine], first: int, last: int) -> dict[int, TextLine]:
    piles: dict[int, TextLine] = {}
    for line in lines:
        number = line.index or 0
        if not first <= number <= last:
            raise fault(line.number, f"there is no pile {number}: they go from {first} to {last}.")
        if (earlier := piles.setdefault(number, line)) is not line:
            raise fault(line.number, f"pile {number} is given again, after line {earlier.number}.")
    return piles


def _reversed(row: Row) -> Row:
    return Row(row.entries[::-1], row.line)
