"""A game that a beginner has lost, and a short annotated deal."""

from tutor import Game, Rules

#: The place in the history of the clear mistake that loses ``thrown_away``.
MISTAKE = 38
_THROWN_AWAY = """
5S>4 AS>home draw draw 8H>7 draw draw draw TH>6 9C>6 draw draw draw draw draw AC>home draw draw
8C>3 7H>3 2H>5 7S>6 6D>6 draw 4H>6 3C>6 draw 4C>1 draw draw draw draw KD>2 draw 2S>home 3S>home
draw 6C>7 5D>7 draw AD>home draw draw draw draw draw 6H>5 draw draw draw KH>1 draw 2C>home
"""


def thrown_away(moves=None):
    """Deal 43, which could have been won and ends stuck; or only its first moves."""
    return _after(Game.deal(43), _THROWN_AWAY.split()[:moves])


def two_queens():
    """Both red queens fit on the K♠, and only the Q♦ lies on hidden cards."""
    return _after(
        Game.deal(1), ["AS>home", "AH>home", "JS>6", "9D>2", "3H>4", "draw", "4H>3", "3C>3"]
    )


def buried_ace():
    """In draw 3, taking the 3♠ brings the A♦ within reach."""
    return _after(Game.deal(2, Rules(draw=3)), ("4S>6 8S>3 QH>2 JC>2 6D>1" + " draw" * 12).split())


def _after(game, moves):
    for move in moves:
        game.play(move)
    return game


BLUNDER = thrown_away().history[MISTAKE]

TWO_ACES = """
Klondike Tutor annotated deal 1
title: Two aces
deal: 1

Look for the aces.

play: AS>home
The A♠ starts a pile.

your move: Which other ace can go home?
play: AH>home
show: x-ray
The A♥ starts another.

play: draw, draw, AC>home
A third ace was in the pile.
"""
