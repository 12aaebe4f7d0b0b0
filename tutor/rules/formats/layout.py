"""PySol's layout, extended for a game under way: one pile on each line."""

from __future__ import annotations

import re
from dataclasses import replace

from tutor.rules.cards import CLUBS, DIAMONDS, HEARTS, RANK_LETTERS, SPADES, SUIT_LETTERS
from tutor.rules.deals import COLUMNS
from tutor.rules.formats import dialects
from tutor.rules.formats.downwards import turned_upright
from tutor.rules.formats.draft import PILE_CARDS, Draft, Entry, Row, fault, name_lines
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, LABELS, TRIP, TURNED
from tutor.rules.formats.lines import Note, TextLine, only, read_line
from tutor.rules.formats.marks import CARD, check_pile, check_turned, with_hidden_marked
from tutor.rules.formats.tidy import numbered_lines
from tutor.rules.position import Column, Layout, Pile
from tutor.system.errors import DealError

_OTHER_ORDER = re.compile(
    r"last(?: \w+){0,5} drawn first|drawn from the (?:end|right)|face.up cards?(?: \w+)? first"
    r"|(?:stock|talon|pile|columns?)(?: \w+){0,3} (?:reversed|backwards|upside down)",
    re.IGNORECASE,
)
_UNKNOWN_LABEL = re.compile(rf"[^\W\d]{{3}}[^\d♣♦♥♠]{{0,30}}(?:{CARD}\W*){{{COLUMNS + 1},}}$", re.I)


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
    lines = [line for line in found if isinstance(line, TextLine)]
    notes = [note for note in found if isinstance(note, Note)]
    if not any(line.entries for line in lines) and not any(line.kind for line in lines):
        raise DealError(
            "There is no deal here. Give a PySol layout (a line that begins with Talon:, then "
            "seven lines of cards), Solvitaire's JSON, 156 digits or a saved game. If yours is "
            "one of those, save it as plain text in UTF-8."
        )
    lines = _without_captions(lines)
    only(lines, DRAW_PILE)
    upright = turned_upright(lines, texts)
    if not upright and dialects.is_numbered_printout(lines):
        _check_no_slip(notes)
        return dialects.read_numbered_printout(lines)
    lines = [*map(_with_counted_cards, _with_loose_lines_placed(upright or lines))]
    if not upright and dialects.is_barred(lines):
        draft = dialects.read_barred(lines)
    else:
        _check_notes(lines, notes)
        dialects.check_not_nearly_barred(lines, has_draw_count)
        draft = _draft(lines, downwards=upright is not None)
    if trip := only(lines, TRIP):
        draft.trip = (trip.index or 1, trip.number)
    elif (pile := only(lines, DRAW_PILE)) and pile.index and pile.index > 1:
        draft.trip = (pile.index, pile.number)
    if draft.draw_pile and draft.draw_pile.cards == (None,) and draft.opening_shape:
        # One ?? stands for the whole pile of a new deal.
        draft.draw_pile.entries.extend(draft.draw_pile.entries * (PILE_CARDS - 1))
    return draft


def _draft(lines: list[TextLine], downwards: bool) -> Draft:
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


def _columns(lines: list[TextLine]) -> list[TextLine]:
    return [line for line in lines if line.kind in (COLUMN, None)]


def _with_loose_lines_placed(lines: list[TextLine]) -> list[TextLine]:
    """Join a draw pile that runs over several lines.

    Lines are joined only if that leaves no doubt: the columns have labels, or the deal is new.
    """
    extra = len(_columns(lines)) - COLUMNS
    if extra <= 0:
        return lines
    start = next((at for at, line in enumerate(lines) if line.kind == DRAW_PILE), None)
    if start is None:
        pile = max(_columns(lines), key=lambda line: (line.index is None, len(line.entries)))
        if pile.label == "pile" or not any(pile.row.cards):
            pile.kind = DRAW_PILE  # It has a label after all, or else no order to be in doubt.
        elif len(pile.entries) > COLUMNS:
            raise _no_label(pile.number)
        return lines
    parts = lines[start : start + 1 + extra]
    if len(parts) <= extra or any(part.kind for part in parts[1:]):
        return lines
    pile = replace(parts[0], entries=[entry for part in parts for entry in part.entries])
    joined = [*lines[:start], pile, *lines[start + 1 + extra :]]
    columns = _columns(joined)
    is_new = all(len(line.entries) == number for number, line in enumerate(columns, 1))
    return joined if is_new or all(line.kind for line in columns) else lines


def _no_label(line: int) -> DealError:
    return fault(
        line, f"nothing says which end of this pile is drawn first. Begin the line with {LABELS}."
    )


def _without_captions(lines: list[TextLine]) -> list[TextLine]:
    """Drop "Stock: 24 cards" where another line lists them."""
    listed = {line.kind for line in lines if line.entries} & {DRAW_PILE, TURNED}
    return [line for line in lines if line.entries or not line.count or line.kind not in listed]


def _with_counted_cards(line: TextLine) -> TextLine:
    """``line`` with ``??`` under its cards for each one that it counts and does not list."""
    if line.count is None:
        return line
    listed = [e for e in line.entries if not line.count.hidden or e.hidden or not e.card]
    unlisted = line.count.cards - len(listed)
    if unlisted <= 0 or (line.kind == DRAW_PILE and line.entries):
        return line  # If the count is wrong, the deck will not come to 52.
    unknown = [Entry(None, line.number)] * unlisted
    under_last = line.kind == TURNED and line.last_first is False
    return replace(line, entries=line.entries + unknown if under_last else unknown + line.entries)


def check_note(number: int, text: str) -> None:
    """Refuse a note that gives another order than the one that the cards would be read in."""
    if _OTHER_ORDER.search(text):
        raise fault(
            number,
            "this note leaves the order of the cards unclear. List each column with its deepest "
            f"card first, and label the draw pile {LABELS}.",
        )


def _check_no_slip(notes: list[Note]) -> None:
    """Where a pile may be left out, a numbered line with a slip must not pass for a note."""
    for note in notes:
        if re.match("[0-9]{1,2}:(?![0-9]{2})", note.text):
            raise fault(note.number, note.complaint())


def _check_notes(lines: list[TextLine], notes: list[Note]) -> None:
    """When a pile is absent, blame the line that was meant to be it."""
    if all(line.last_first is None for line in lines):
        for note in notes:
            check_note(note.number, note.text)
    has_pile = any(line.kind == DRAW_PILE for line in lines)
    if has_pile and len(_columns(lines)) >= COLUMNS:
        return
    among = range(min(line.number for line in lines), max(line.number for line in lines))
    suspects = [note for note in notes if note.looks_like_cards]
    if len(_columns(lines)) < COLUMNS:
        suspects += [note for note in notes if note.number in among]
    if suspects:
        note = max(suspects, key=lambda note: (note.number in among, note.looks_like_cards))
        if not has_pile and _UNKNOWN_LABEL.match(note.text):
            raise _no_label(note.number)
        raise fault(note.number, note.complaint())


def _in_order(columns: list[TextLine]) -> list[TextLine]:
    """The seven columns: as their labels number them, or else as they come."""
    by_number: dict[int, TextLine] = {}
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


def _wrong_column_count(columns: dict[int, TextLine]) -> str:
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
