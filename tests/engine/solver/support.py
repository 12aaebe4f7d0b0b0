"""What the solver's tests share."""

from tutor import Game, Rules

#: Deciding this one takes millions of nodes.
HARD = Game.deal(20022, Rules(3, take_back=True))


def assert_wins(game, line):
    """``Game.play`` refuses an illegal move."""
    game = game.copy()
    for move in line:
        game.play(move)
    assert game.won
