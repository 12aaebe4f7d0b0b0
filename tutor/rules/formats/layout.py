"""PySol's layout, extended for a game under way: one pile on each line."""

from __future__ import annotations

import re
from dataclasses import replace

from tutor.rules.cards import CLUBS, DIAMONDS, HEARTS, RANK_LETTERS, SPADES, SUIT_LETTERS
from tutor.rules.deals import COLUMNS
from tutor.rules.formats import dialects
from tutor.rules.formats.downwards import turned_upright
from tutor.rules.formats.draft import PILE_CARDS, Draft, Row, fault, name_lines
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, TRIP, TURNED
from tutor.rules.formats.lines import Line, Note, only, read_line
from tutor.rules.formats.marks import check_pile, check_turned, with_hidden_marked
from tutor.rules.formats.tidy import numbered_lines
from tutor.rules.position import Column, Layout, Pile
from tutor.system.errors import DealError

#: A note that gives another order than the one that the cards would be read in.
_OTHER_ORDER = re.compile(
    r"last(?: \w+){0,5} drawn first|drawn from the (?:end|right)|face.up cards?(?: \w+)? first"
    r"|(?:stock|talon|pile|columns?)(?: \w+){0,3} (?:reversed|backwards|upside down)",
    re.IGNORECASE,
)


def write_position(layout: Layout) -> str:
    """``layout`` as text that reads back the same. A new deal is exactly as PySol prints it."""
    lines = []
    if any(layout.home):
        tops = (
            f"{SUIT_LETTERS[suit]}-{('0' + RANK_LETTERS)[layout.home[suit]]}"
            for suit in (HEARTS, CLUBS, DIAMONDS, SPADES)
        )
        lines.append(f"Foundations: {' '.join(tops)}")
    lines.append(f"Talon: {_write_pile(layout.draw_pile)}".rstrip())
    if layout.turned:
        lines.append(f"Waste: {_write_pile(layout.turned)}")
    if layout.trip > 1 or _could_pass_for_new(layout):
        lines.append(f"Trip: {layout.trip}")
    return "\n".join([*lines, *map(_write_column, layout.columns), ""])


def _could_pass_for_new(layout: Layout) -> bool:
    """Whether play has led to columns of 1 to 7 cards again, which need no marks when new."""
    shape = all(len(down) + len(up) == number for number, down, up in layout.columns)
    return shape and any(len(column.face_up) > 1 for column in layout.columns)


def _write_pile(pile: Pile) -> str:
    return " ".join(str(card or "??") for card in pile)


def _write_column(column: Column) -> str:
    hidden = (f"<{card}>" if card else "??" for card in column.face_down)
    return " ".join([*hidden, *map(str, column.face_up)]) or "-"


def read_layout(text: str, has_draw_count: bool = False) -> Draft:
    texts = dict(numbered_lines(text))
    found = [read_line(*line) for line in texts.items()]
    lines = [line for line in found if isinstance(line, Line)]
    notes = [note for note in found if isinstance(note, Note)]
    if not any(line.entries for line in lines) and not any(line.kind for line in lines):
        raise DealError(
            "There is no deal here. Give a PySol layout (a line that begins with Talon:, then "
            "seven lines of cards), Solvitaire's JSON, 156 digits or a saved game."
        )
    only(lines, DRAW_PILE)
    upright = turned_upright(lines, texts)
    if not upright and dialects.is_numbered_printout(lines):
        _check_no_slip(notes)
        return dialects.read_numbered_printout(lines)
    lines = _with_loose_lines_placed(upright or lines)
    if not upright and dialects.is_barred(lines):
        draft = dialects.read_barred(lines)
    else:
        _check_notes(lines, notes)
        dialects.check_not_nearly_barred(lines, has_draw_count)
        draft = _draft(lines, downwards=upright is not None)
    if trip := only(lines, TRIP):
        draft.trip = (trip.index or 1, trip.number)
    if draft.draw_pile and draft.draw_pile.cards == (None,) and draft.opening_shape:
        # One ?? stands for the whole pile of a new deal.
        draft.draw_pile.entries.extend(draft.draw_pile.entries * (PILE_CARDS - 1))
    return draft


def _draft(lines: list[Line], downwards: bool) -> Draft:
    draw_pile, turned = only(lines, DRAW_PILE), only(lines, TURNED)
    columns = [line.row for line in _in_order(_columns(lines))]
    draft = Draft(with_hidden_marked(columns, draw_pile.row if draw_pile else None))
    if downwards:
        draft.layout = "columns written downwards"
    elif not any(entry.hidden or not entry.card for row in draft.columns for entry in row.entries):
        draft.order = "each column's deepest card first"
    if draw_pile:
        check_pile(draw_pile.row)
        draft.set_draw_pile(draw_pile.row, last_first=bool(draw_pile.last_first))
    if turned:
        step = -1 if turned.last_first is False else 1
        draft.turned = Row(turned.entries[::step], turned.number)
        check_turned(draft.turned)
    draft.home = [entry for line in lines if line.kind == HOME for entry in line.entries]
    return draft


def _columns(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind in (COLUMN, None)]


def _with_loose_lines_placed(lines: list[Line]) -> list[Line]:
    """Join a draw pile that runs over several lines, or find one that has no label.

    Lines are joined only if that leaves no doubt: the columns have labels, or the deal is new.
    """
    extra = len(_columns(lines)) - COLUMNS
    if extra <= 0:
        return lines
    start = next((at for at, line in enumerate(lines) if line.kind == DRAW_PILE), None)
    if start is None:
        for line in _columns(lines):
            if len(line.entries) == PILE_CARDS and extra == 1:
                line.kind = DRAW_PILE
                break
        return lines
    parts = lines[start : start + 1 + extra]
    if len(parts) <= extra or any(part.kind for part in parts[1:]):
        return lines
    pile = replace(parts[0], entries=[entry for part in parts for entry in part.entries])
    joined = [*lines[:start], pile, *lines[start + 1 + extra :]]
    columns = _columns(joined)
    is_new = all(len(line.entries) == number for number, line in enumerate(columns, 1))
    return joined if is_new or all(line.kind for line in columns) else lines


def _check_no_slip(notes: list[Note]) -> None:
    """Where a pile may be left out, a numbered line with a slip must not pass for a note."""
    for note in notes:
        if re.match("[0-9]{1,2}:(?![0-9]{2})", note.text):
            raise fault(note.number, note.complaint())


def _check_notes(lines: list[Line], notes: list[Note]) -> None:
    """When a pile is absent, blame the line that was meant to be it."""
    stated = any(line.last_first is not None for line in lines)
    for note in notes:
        if not stated and _OTHER_ORDER.search(note.text):
            raise fault(
                note.number,
                "this note leaves the order of the cards unclear. List each column with its "
                'deepest card first, and label the draw pile "Stock (first card drawn first):" or '
                '"Stock (last card drawn first):".',
            )
    complete = len(_columns(lines)) >= COLUMNS and any(line.kind == DRAW_PILE for line in lines)
    if complete:
        return
    among = range(min(line.number for line in lines), max(line.number for line in lines))
    suspects = [note for note in notes if note.looks_like_cards]
    if len(_columns(lines)) < COLUMNS:
        suspects += [note for note in notes if note.number in among]
    if suspects:
        note = max(suspects, key=lambda note: (note.number in among, note.looks_like_cards))
        raise fault(note.number, note.complaint())


def _in_order(columns: list[Line]) -> list[Line]:
    """The seven columns: as their labels number them, or else as they come."""
    by_number: dict[int, Line] = {}
    for place, line in enumerate(columns, 1):
        number = place if line.index is None else line.index
        if line.index is not None and not 1 <= number <= COLUMNS:
            raise fault(line.number, f"there is no column {number}: they go from 1 to 7.")
        if number in by_number:
            first = by_number[number].number
            raise fault(line.number, f"column {number} is given again, after line {first}.")
        by_number[number] = line
    if len(columns) != COLUMNS:
        raise DealError(_wrong_column_count(by_number))
    return [by_number[number] for number in range(1, COLUMNS + 1)]


def _wrong_column_count(columns: dict[int, Line]) -> str:
    lines = list(columns.values())
    found = "1 column" if len(lines) == 1 else f"{len(lines)} columns"
    cause = f"This has {found} where 7 are needed"
    if len(lines) > COLUMNS:
        return f"{cause}: line {lines[COLUMNS].number} is the eighth. Give each column one line."
    if lines:
        cause += f", on {name_lines(line.number for line in lines)}"
    labelled = all(line.index for line in lines)
    present = set(columns) if labelled else {len(line.entries) for line in lines}
    absent = [number for number in range(1, COLUMNS + 1) if number not in present]
    if len(absent) == 1:
        cause += f". Column {absent[0]} seems to be missing"
    return f'{cause}. Write "-" for an empty column.'
