"""What the checks of sentences share."""

import re

from tutor.rules import DECK
from tutor.rules.cards import read_card

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13} | {str(n): n for n in range(2, 11)}


def register(claims, pattern):
    """Register a check of the sentences that match. It gets the view, the move and the groups.

    A check of a plan gets the plan's legs in place of the move, and one of a harm the table after.
    """
    compiled = re.compile(pattern.replace("@", f"({CARD})").replace("#", r"(\d+)") + r"\.")
    return lambda check: claims.append((compiled, check))


def value(word):
    if word and word.isdigit():
        return int(word)
    return read_card(word) if word and re.fullmatch(CARD, word) else word


def kind(colour, rank):
    return [card for card in DECK if card.colour == colour and card.rank == RANKS[str(rank)]]


def turned_by(view, move):
    after = view.after(move)
    return next((column.number for column in after.columns if column.turning), None)


def depths(view):
    numbers = {turned_by(view, move) for move in view.legal_moves()} - {None}
    return {number: view.columns[number - 1].hidden for number in numbers}


def pile(view):
    return view.turned + view.draw_pile


def has_place(view, card):
    fits = (card.fits_on(c.last) if c.last else c.empty and card.rank == 13 for c in view.columns)
    return any(fits)


def kings_waiting(view):
    led = [c.face_up[0] for c in view.columns if c.hidden and c.face_up[0].rank == 13]
    return led + [card for card in view.draws_to_reach() if card.rank == 13]
