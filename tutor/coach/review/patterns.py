"""Which of the six mistakes a game shows, and where."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tutor.coach.analysis import Grade
from tutor.coach.habits.names import IDLE, Mistake
from tutor.coach.habits.players import habit_line
from tutor.coach.review.decisions import Decision
from tutor.rules import Game
from tutor.rules.cards import join_words

#: A win in more moves than this has wasted some.
LONG_WIN = 150
_MOST_LISTED = 5
#: One or two idle moves are looking around. More are a habit.
_IDLE_HABIT = 3
#: A long win is the learner's doing when this share of its moves were not the tutor's.
_OWN_PLAY = 0.15


class Pattern(NamedTuple):
    """One of the six mistakes, and the indices in the history of the moves that show it."""

    name: str
    text: str
    indices: tuple[int, ...]


def find_patterns(game: Game, decisions: Sequence[Decision]) -> tuple[Pattern, ...]:
    """The six mistakes that ``game`` shows, in their usual order."""
    moves = len(game.history)
    long_win = game.won and moves > LONG_WIN and _own_moves(decisions) >= _OWN_PLAY * moves
    found = []
    for name in Mistake:
        shown = [decision for decision in decisions if decision.name == name]
        indices = tuple(decision.index for decision in shown)
        costly = not all(decision.sound for decision in shown)
        sentences = []
        if costly or (name in IDLE and len(shown) >= _IDLE_HABIT):
            sentences.append(f"see {_name_moves(indices)}")
        if name is Mistake.WASTING and long_win:
            sentences.insert(0, f"the win took {moves} moves, and {LONG_WIN} is usually enough")
        if sentences:
            found.append(Pattern(name, f"{name.capitalize()}: {'; '.join(sentences)}.", indices))
    return tuple(found)


def _own_moves(decisions: Sequence[Decision]) -> int:
    """The tutor and the habits spend draws on seeing the pile, so following them is no waste."""
    return sum(d.grade != Grade.BEST and d.move not in habit_line(d.view)[:1] for d in decisions)


def _name_moves(indices: Sequence[int]) -> str:
    """``move 4``, ``moves 4, 9 and 12``, as learners count them."""
    numbers = [str(index + 1) for index in indices]
    if len(numbers) > _MOST_LISTED + 1:
        numbers[_MOST_LISTED:] = [f"{len(numbers) - _MOST_LISTED} more"]
    return f"{'move' if len(numbers) == 1 else 'moves'} {join_words(numbers)}"
