"""The course's puzzles, for the tests that go through them."""

from tutor import Puzzle
from tutor.practice.puzzles.reading import names


def _each_puzzle():
    for name in names():
        puzzle = Puzzle.load(name)
        while puzzle:
            yield puzzle.name, puzzle
            puzzle = puzzle.following


PUZZLES = dict(_each_puzzle())


def after(puzzle, moves):
    """The puzzle's game with these moves played: a sequence, or text split at spaces."""
    game = puzzle.game()
    for move in moves.split() if isinstance(moves, str) else moves:
        game.play(move)
    return game
