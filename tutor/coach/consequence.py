"""What follows from a move, as far as the cards already seen can tell."""

from __future__ import annotations

from tutor.coach.habits.players import habit_line
from tutor.rules import Move, View
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.rules.stuck import is_stuck
from tutor.words.lines import played

#: How many card moves to show after one that has no plan of its own.
_SEQUEL = 3


def consequence(view: View, line: Line) -> Line:
    """A move's own plan, or else the move and what the habits would play next."""
    if len(line) > 1:
        return _until_unseen(view, line)
    while sum(not move.is_draw for move in line) <= _SEQUEL:
        here = played(view, line)
        if here.awaits_card or is_stuck(here) or not (more := habit_line(here)):
            break
        line += more
    return _until_unseen(view, line)


def captions_of(view: View, line: Line) -> tuple[str, ...]:
    """A sentence or two for each move of ``line``."""
    captions = []
    for move in line:
        after = view.after(move)
        captions.append(f"{describe(view, move)}.{_outcome(view, move, after)}")
        view = after
    if is_stuck(view):
        captions[-1] += " Now you are stuck."
    return tuple(captions)


def _outcome(view: View, move: Move, after: View) -> str:
    if after.won:
        return " The deal is won."
    if move.is_draw:
        if after.top:
            return f" The {after.top.name} shows."
        return " A card that you have not seen shows." if after.turned else ""
    if column := view.column_uncovered_by(move):
        if column.face_down:
            return f" A hidden card turns in column {column.number}."
        return f" Column {column.number} is empty."
    return ""


def _until_unseen(view: View, line: Line) -> Line:
    for length, move in enumerate(line, 1):
        view = view.after(move)
        if view.awaits_card:
            return line[:length]
    return line
