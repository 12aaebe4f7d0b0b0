"""PySol's layout, extended for a game under way: one pile on each line."""

from __future__ import annotations

from tutor.rules.cards import CLUBS, DIAMONDS, HEARTS, RANK_LETTERS, SPADES, SUIT_LETTERS
from tutor.rules.formats.draft import COLUMNS, PILE_CARDS, Draft, fault, name_lines
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, TRIP, TURNED
from tutor.rules.formats.lines import Line, Note, read_line
from tutor.rules.formats.tidy import numbered_lines
from tutor.rules.position import Column, Layout, Pile
from tutor.system.errors import DealError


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


def read_layout(text: str) -> Draft:
    found = [read_line(*line) for line in numbered_lines(text)]
    lines = [line for line in found if isinstance(line, Line)]
    notes = [note for note in found if isinstance(note, Note)]
    if not any(line.entries for line in lines) and not any(line.kind for line in lines):
        raise DealError(
            "There is no deal here. Give a PySol layout (a line that begins with Talon:, then "
            "seven lines of cards), Solvitaire's JSON, 156 digits or a saved game."
        )
    _only(lines, DRAW_PILE)
    lines = _with_loose_lines_placed(lines)
    _check_notes(lines, notes)
    draw_pile, turned, trip = (_only(lines, kind) for kind in (DRAW_PILE, TURNED, TRIP))
    draft = Draft(
        [line.row for line in _in_order(_columns(lines))],
        draw_pile.row if draw_pile else None,
        turned.row if turned else None,
        [entry for line in lines if line.kind == HOME for entry in line.entries],
        (trip.index or 1, trip.number) if trip else None,
    )
    if draw_pile and draw_pile.row.cards == (None,) and draft.opening_shape:
        draw_pile.entries *= PILE_CARDS  # One ?? stands for the whole pile of a new deal.
    return draft


def _columns(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind in (COLUMN, None)]


def _only(lines: list[Line], kind: str) -> Line | None:
    found = [line for line in lines if line.kind == kind]
    if len(found) > 1:
        raise fault(
            found[1].number,
            f"the {kind} is given again, after line {found[0].number}. Give one deal at a time.",
        )
    return found[0] if found else None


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
    pile = Line(parts[0].number, DRAW_PILE, [entry for part in parts for entry in part.entries])
    joined = [*lines[:start], pile, *lines[start + 1 + extra :]]
    columns = _columns(joined)
    is_new = all(len(line.entries) == number for number, line in enumerate(columns, 1))
    return joined if is_new or all(line.kind for line in columns) else lines


def _check_notes(lines: list[Line], notes: list[Note]) -> None:
    """When a pile is absent, blame the line that was meant to be it."""
    complete = len(_columns(lines)) >= COLUMNS and any(line.kind == DRAW_PILE for line in lines)
    if complete:
        return
    among = range(lines[0].number, lines[-1].number)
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
