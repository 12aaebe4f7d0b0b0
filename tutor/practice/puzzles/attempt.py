"""One learner's try at one puzzle. It knows nothing of widgets."""

from __future__ import annotations

import re
import threading
from dataclasses import dataclass

from tutor.practice.learner import record_try
from tutor.practice.puzzles.judges import fault_in
from tutor.practice.puzzles.lines import move_for, placings, same_line
from tutor.practice.puzzles.puzzle import Puzzle, Remark
from tutor.rules import DRAW, Card, Game, Move, TutorError, View
from tutor.rules.cards import CARD_PATTERN, read_card
from tutor.rules.notation import describe

# How much a clue gives away.
NOTHING, IDEA, CARD, MOVE = range(4)
_FIRST_HELP = {"alone": NOTHING, "nudged": IDEA, "guided": CARD, "worked": MOVE}


@dataclass(frozen=True)
class Feedback:
    """What the moves so far amount to: ``status`` is "going", "solved" or "wrong"."""

    status: str
    text: str = ""
    #: How many of the moves stand. Undo the rest for another try.
    keep: int = 0
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return self.text or "Keep going."


@dataclass(frozen=True)
class Clue:
    """Help with a puzzle: words, cards to highlight, and perhaps the move itself."""

    text: str
    cards: tuple[Card, ...] = ()
    move: Move | None = None

    def __str__(self) -> str:
        return self.text


class Attempt:
    """Judges the moves played on ``puzzle.game()``, gives help, and records how it went."""

    def __init__(self, puzzle: Puzzle, *, record: bool = True) -> None:
        self.puzzle = puzzle
        self.solved = False
        self.misses = 0
        #: Why the learner's progress could not be saved, if it could not.
        self.notice: str | None = None
        self._record = record and puzzle.help != "worked"
        self._gave_up = False
        self._counted = False
        self._asked = NOTHING
        self._taught = placings(puzzle.start, puzzle.answer)
        self._judged: dict[tuple[Move, ...], Feedback] = {}
        self._lock = threading.Lock()

    @property
    def answered(self) -> bool:
        """Whether the answer is out, so that rankings and verdicts would spoil nothing."""
        return self.solved or self._gave_up

    def check(self, game: Game) -> Feedback:
        """Judge the moves of ``game``, up to the first that is wrong or that meets the goal."""
        if game.positions[0] != self.puzzle.start:
            raise TutorError("This game is not the puzzle's. Play on puzzle.game().")
        history = tuple(game.history)
        feedback = Feedback("going")
        with self._lock:
            for count in range(1, len(history) + 1):
                line = history[:count]
                if line not in self._judged:
                    self._judged[line] = self._noted(self._judge(game, line))
                feedback = self._judged[line]
                if feedback.status != "going":
                    break
        return feedback

    def clue(self, game: Game) -> Clue | None:
        """The help that is due unasked: the puzzle's own, and a step more for each miss."""
        first = _FIRST_HELP[self.puzzle.help]
        level = max(first, min(first + self.misses, CARD), self._asked)
        return None if self.answered or level == NOTHING else self._clue(game, level)

    def more_help(self, game: Game) -> Clue:
        """The next step of help: the idea, then the card, then the move."""
        first = _FIRST_HELP[self.puzzle.help]
        shown = max(first, min(first + self.misses, CARD), self._asked)
        self._asked = min(max(shown + 1, IDEA if self.puzzle.idea else CARD), MOVE)
        return self._clue(game, self._asked)

    def give_up(self) -> str:
        """The explanation, for a learner who asks to be shown. It counts as a miss."""
        self._gave_up = True
        self._save(solved=False, missed=True)
        return self.puzzle.explanation

    def _judge(self, game: Game, line: tuple[Move, ...]) -> Feedback:
        puzzle, positions = self.puzzle, game.positions
        before, now = positions[len(line) - 1], positions[len(line)]
        placed = placings(puzzle.start, line)
        on_course = placed == self._taught[: len(placed)]
        # With limited trips, or after a pile card in draw 3, even a draw can spoil the answer.
        draws_are_free = before.rules.open_pile
        foreseen = line == puzzle.answer[: len(line)] or (on_course and draws_are_free)
        met = puzzle.goal.met(puzzle.start, now)

        fault = self._remark(puzzle.wrong, line)
        if not fault and not foreseen and not (met and placed == self._taught):
            fault = fault_in(puzzle, before, line[-1], len(placed))
        if fault:
            return Feedback("wrong", fault, len(line) - 1, _named(fault, now.view))
        if met:
            opening = "Solved." if on_course else "Solved, in a way of your own. Here is another."
            text = f"{opening}\n\n{puzzle.explanation}"
            return Feedback("solved", text, len(line))
        note = self._remark(puzzle.notes, line)
        if not on_course and not line[-1].is_draw:
            note = "That does no harm, but the task is not done yet."
        return Feedback("going", note, len(line))

    def _remark(self, remarks: tuple[Remark, ...], line: tuple[Move, ...]) -> str:
        start = self.puzzle.start
        return next((text for moves, text in remarks if same_line(start, moves, line)), "")

    def _noted(self, feedback: Feedback) -> Feedback:
        """Count a new piece of feedback, and add any trouble with saving to it."""
        if feedback.status == "going":
            return feedback
        if feedback.status == "wrong":
            self.misses += 1
            self._save(solved=False, missed=True)
        else:
            self._save(solved=not self._gave_up, missed=self._asked == MOVE)
            self.solved = True
        if not self.notice:
            return feedback
        text = f"{feedback.text}\n\n{self.notice}"
        return Feedback(feedback.status, text, feedback.keep, feedback.cards)

    def _save(self, *, solved: bool, missed: bool) -> None:
        # Only the first answer says whether the habit is there yet.
        if self._record and not self.solved and (solved or not self._counted):
            first_answer = None if self._counted else missed
            self.notice = record_try(self.puzzle, solved=solved, missed=first_answer)
            self._counted = True

    def _clue(self, game: Game, level: int) -> Clue:
        idea, view = self.puzzle.idea, game.view
        if level == IDEA and idea:
            return Clue(idea)
        placed = placings(self.puzzle.start, game.history)
        if placed != self._taught[: len(placed)]:
            return Clue(f"{idea} Undo to the start for more help.".lstrip())
        wanted = self._taught[len(placed)] if len(placed) < len(self._taught) else None
        move = move_for(game.position, wanted) if wanted else DRAW
        if move is None or move not in view.legal_moves():
            return Clue(f"{idea} You have drawn too far: undo for more help.".lstrip())
        seen = (wanted[0],) if wanted and wanted[0] not in view.unknown_cards() else ()
        if level == MOVE:
            aim = f", on the way to the {seen[0].name}" if move.is_draw and seen else ""
            return Clue(f"{describe(view, move)}{aim}.", seen, move)
        look = f"Look at the {seen[0].name}." if seen else "Look at the draw pile."
        if move.is_draw and seen:
            look = f"Draw until the {seen[0].name} shows."
        return Clue(f"{idea} {look}".lstrip(), seen)

    def __repr__(self) -> str:
        state = "solved" if self.solved else "open"
        return f"<Attempt at {self.puzzle.name}: {state}; misses: {self.misses}>"


def _named(text: str, view: View) -> tuple[Card, ...]:
    """The seen cards that ``text`` names by their suit symbol."""
    words = (word for word in re.findall(CARD_PATTERN, text) if not word.isascii())
    cards = dict.fromkeys(read_card(word) for word in words)
    return tuple(card for card in cards if card and card not in view.unknown_cards())
