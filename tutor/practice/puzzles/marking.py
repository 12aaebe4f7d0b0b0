"""What a line of moves amounts to in one puzzle: still going, solved or wrong, and why."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tutor.practice.puzzles.exercise import Exercise, Remark
from tutor.practice.puzzles.judges import fault_in
from tutor.practice.puzzles.lines import Placing, placings, same_line
from tutor.practice.puzzles.search import reach
from tutor.rules import Card, Move, Position, View
from tutor.rules.cards import CARD_PATTERN, read_card
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.words.grammar import count, lower

STILL_POSSIBLE = "The task is not done yet. It can still be done from here."
NOT_KNOWN = "The task is not done yet. The tutor cannot tell whether it can be done from here."


@dataclass(frozen=True)
class Feedback:
    """What the moves so far amount to.

    ``status`` is "going", "wrong", "solved", or "copied" for an answer that had been shown.
    """

    status: str
    text: str = ""
    #: How many of the moves stand. Undo the rest for another try.
    keep: int = 0
    cards: tuple[Card, ...] = ()
    #: Card moves that are known to reach the goal from here, whatever draws they need.
    way: tuple[Placing, ...] | None = None
    #: Whether the goal was reached with other cards than the answer's.
    own_way: bool = False

    def __str__(self) -> str:
        return self.text or "Keep going."


def opening(puzzle: Exercise) -> Feedback:
    """How things stand before any move."""
    return Feedback("going", way=placings(puzzle.start, puzzle.answer))


def mark(puzzle: Exercise, line: Line, before: Position, earlier: Feedback) -> Feedback:
    """Mark the last move of ``line``. It was made in ``before``, which was marked ``earlier``."""
    if puzzle.goal.is_one_move:
        return _decided(puzzle, line[0])
    return _on_the_way(puzzle, line, before, earlier)


def _on_the_way(puzzle: Exercise, line: Line, before: Position, earlier: Feedback) -> Feedback:
    move, played = line[-1], len(line)
    now = before.after(move)
    placed, taught = placings(puzzle.start, line), placings(puzzle.start, puzzle.answer)
    on_course = placed == taught[: len(placed)]
    # With limited trips, or after a pile card in draw 3, even a draw can spoil the answer.
    draws_are_free = before.rules.open_pile
    foreseen = line == puzzle.answer[:played] or (on_course and draws_are_free)
    met = puzzle.goal.met(puzzle.start, now)
    left = None if puzzle.within is None else puzzle.within - len(placed)

    def wrong(text: str) -> Feedback:
        return Feedback("wrong", text, earlier.keep, _named(text, now.view))

    expected = foreseen or (met and placed == taught)
    if text := _remark(puzzle, puzzle.wrong, line) or (
        "" if expected else fault_in(puzzle, before, move)
    ):
        return wrong(text)
    if left is not None and left < 0:
        return wrong(_out_of_reach(puzzle, line, before, earlier))
    if met:
        return _solved(puzzle, line, own_way=not _same_way(placed, taught))
    note = _remark(puzzle, puzzle.notes, line)
    if foreseen:
        return Feedback("going", note, played, way=taught[len(placed) :])
    if move.is_draw and draws_are_free:
        return earlier if earlier.way is None else Feedback("going", keep=played, way=earlier.way)
    found = reach(puzzle.goal, puzzle.start, now, left)
    if found.lost:
        return wrong(_out_of_reach(puzzle, line, before, earlier))
    if found.line is None:
        return Feedback("going", NOT_KNOWN, earlier.keep)
    text = note if on_course or move.is_draw else STILL_POSSIBLE
    if not on_course and now.hidden < before.hidden:
        text = f"That turns a card. {text}"
    return Feedback("going", text, played, way=placings(now, found.line))


def _decided(puzzle: Exercise, move: Move) -> Feedback:
    """In a puzzle of one move, only the moves that the author accepts are right."""
    start = puzzle.start
    if same_line(start, puzzle.answer, (move,)):
        return _solved(puzzle, (move,), own_way=False)
    if any(same_line(start, (other,), (move,)) for other in puzzle.also):
        return _solved(puzzle, (move,), own_way=True)
    text = _remark(puzzle, puzzle.wrong, (move,)) or fault_in(puzzle, start, move)
    text = text or f"You may {lower(describe(start, move))}, but the task asks for another move."
    return Feedback("wrong", text, 0, _named(text, start.after(move).view))


def _solved(puzzle: Exercise, line: Line, *, own_way: bool) -> Feedback:
    text = puzzle.explanation
    if own_way:
        position, steps = puzzle.start, []
        for move in puzzle.answer:
            steps += [] if move.is_draw else [lower(describe(position, move))]
            position = position.after(move)
        text = f"Here is another: {', then '.join(steps) or 'just draw'}.\n\n{text}"
    return Feedback("solved", text, len(line), own_way=own_way)


def _same_way(placed: tuple[Placing, ...], taught: tuple[Placing, ...]) -> bool:
    """Another order, another column, an extra move or a twin to build on makes no other way."""
    moved = {(card, target == "home") for card, target in placed}
    built = {target for _, target in taught}
    return all(
        (card, target == "home") in moved or (card in built and (card.twin, False) in moved)
        for card, target in taught
    )


def _out_of_reach(puzzle: Exercise, line: Line, before: Position, earlier: Feedback) -> str:
    limit = "" if puzzle.within is None else f" in {count(puzzle.within, 'card move')}"
    if earlier.way is None:
        return (
            f"The task can no longer be done{limit}. An earlier move may be the cause, so "
            "Try again goes back to where it still could be."
        )
    if line[-1].is_draw:
        return "After that draw, a pile card that you need is out of reach."
    return (
        f"You may {lower(describe(before, line[-1]))}, "
        f"but then the task can no longer be done{limit}."
    )


def _remark(puzzle: Exercise, remarks: tuple[Remark, ...], line: Line) -> str:
    return next((text for moves, text in remarks if same_line(puzzle.start, moves, line)), "")


def _named(text: str, view: View) -> tuple[Card, ...]:
    """The seen cards that ``text`` names by their suit symbol."""
    words = (word for word in re.findall(CARD_PATTERN, text) if not word.isascii())
    cards = dict.fromkeys(read_card(word) for word in words)
    return tuple(card for card in cards if card and card not in view.unknown_cards())
