"""One learner's try at one puzzle. It knows nothing of widgets."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace

from tutor.practice.puzzles.exercise import Exercise
from tutor.practice.puzzles.lines import Placing, move_for, placings
from tutor.practice.puzzles.marking import Feedback, mark, opening
from tutor.practice.puzzles.recording import record_try, record_wrong
from tutor.rules import DRAW, Card, Game, Move, TutorError
from tutor.rules.notation import describe
from tutor.rules.reach import Line

# How much a clue gives away.
NOTHING, IDEA, CARD, MOVE = range(4)
_FIRST_HELP = {"alone": NOTHING, "nudged": IDEA, "guided": CARD, "worked": MOVE}


@dataclass(frozen=True)
class Clue:
    """Help with a puzzle: words, cards to highlight, and perhaps the move itself."""

    text: str
    cards: tuple[Card, ...] = ()
    move: Move | None = None

    def __str__(self) -> str:
        return self.text


class Attempt:
    """Marks the moves played on ``puzzle.game()``, gives help, and records how it went."""

    def __init__(self, puzzle: Exercise, *, record: bool = True) -> None:
        self.puzzle = puzzle
        self.solved = False
        #: Whether the learner has asked for the answer, so that playing it solves nothing.
        self.shown = False
        #: Why the learner's progress could not be saved, if it could not.
        self.notice: str | None = None
        self._record = record
        # A worked example gives its move away, so it says nothing of the learner's habits.
        self._counted = puzzle.help == "worked"
        self._asked = NOTHING
        self._missed: set[Line] = set()
        self._marks: dict[Line, Feedback] = {(): opening(puzzle)}
        self._lock = threading.Lock()

    @property
    def answered(self) -> bool:
        """Whether the answer is out, so that rankings and verdicts would spoil nothing."""
        return self.solved or self.shown

    @property
    def misses(self) -> int:
        return len(self._missed)

    def check(self, game: Game) -> Feedback:
        """Mark the moves of ``game``, up to the first that is wrong or that meets the goal."""
        positions = game.positions
        if positions[0] != self.puzzle.start:
            raise TutorError("This game is not the puzzle's. Play on puzzle.game().")
        line: Line = ()
        with self._lock:
            feedback = self._marks[line]
            for before, move in zip(positions, game.history, strict=False):
                line += (move,)
                if line not in self._marks:
                    self._marks[line] = mark(self.puzzle, line, before, feedback)
                feedback = self._marks[line]
                if feedback.status != "going":
                    return self._noted(line, feedback)
        return feedback

    def clue(self, game: Game) -> Clue | None:
        """The help that is due unasked: the puzzle's own, and a step more for each miss."""
        return None if self.answered or self._level == NOTHING else self._clue(game, self._level)

    def more_help(self, game: Game) -> Clue:
        """The next step of help: the idea, then the card, then the move."""
        self._asked = min(max(self._level + 1, IDEA if self.puzzle.idea else CARD), MOVE)
        return self._clue(game, self._asked)

    def give_up(self) -> str:
        """The explanation, for a learner who asks to be shown. It counts as a miss."""
        self.shown = not self.solved
        self._save_miss(())
        return self.puzzle.explanation

    def start_again(self) -> None:
        """Put the shown answer away, so that the learner can solve the puzzle after all."""
        self.shown, self._asked = False, NOTHING

    @property
    def _level(self) -> int:
        first = _FIRST_HELP[self.puzzle.help]
        return max(first, min(first + self.misses, CARD), self._asked)

    def _noted(self, line: Line, feedback: Feedback) -> Feedback:
        """Count a wrong or a finished line, and add any trouble with saving to its words."""
        if feedback.status == "wrong":
            self._missed.add(line)
            self._save_miss(line)
        elif self._asked == MOVE and self.puzzle.recipe and not self.solved:
            # A drill that its hints have played is to come back, as if it had been shown.
            self.give_up()
            feedback = replace(feedback, status="copied")
        elif self.shown and self.puzzle.help != "worked":
            feedback = replace(feedback, status="copied")
        else:
            # A puzzle whose move was asked for says nothing of the habit, either way.
            self._counted |= self._asked == MOVE
            self._save(solved=True, missed=False)
            self.solved, self.shown = True, False
        if not self.notice:
            return feedback
        return replace(feedback, text=f"{feedback.text}\n\n{self.notice}")

    def _save_miss(self, line: Line) -> None:
        self._save(solved=False, missed=True)
        if self._record and (line or self.puzzle.help != "worked"):
            self.notice = record_wrong(self.puzzle, line) or self.notice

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
        way = self._way_on(tuple(game.history))
        if way is None:
            return Clue(f"{idea} Undo to the start for more help.".lstrip())
        move = move_for(game.position, way[0]) if way else DRAW
        if move is None or move not in view.legal_moves():
            return Clue(f"{idea} You have drawn too far: undo for more help.".lstrip())
        seen = (way[0][0],) if way and way[0][0] not in view.unknown_cards() else ()
        if level == MOVE:
            aim = f", on the way to the {seen[0].name}" if move.is_draw and seen else ""
            return Clue(f"{describe(view, move)}{aim}.", seen, move)
        look = f"Look at the {seen[0].name}." if seen else "Look at the draw pile."
        if move.is_draw and seen:
            look = f"Draw until the {seen[0].name} shows."
        return Clue(f"{idea} {look}".lstrip(), seen)

    def _way_on(self, line: Line) -> tuple[Placing, ...] | None:
        """The card moves to advise. A line that the search found may displease another judge."""
        if self.puzzle.judge == "goal" and line in self._marks:
            return self._marks[line].way
        start = self.puzzle.start
        placed, taught = placings(start, line), placings(start, self.puzzle.answer)
        return taught[len(placed) :] if placed == taught[: len(placed)] else None

    def __repr__(self) -> str:
        state = "solved" if self.solved else "open"
        return f"<Attempt at {self.puzzle.name}: {state}; misses: {self.misses}>"
