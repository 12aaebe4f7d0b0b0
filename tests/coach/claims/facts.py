"""What the checks of sentences share."""

import re
from functools import lru_cache

from tutor.rules import DECK, DRAW, Move
from tutor.rules.cards import read_card
from tutor.words.lines import played

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13} | {str(n): n for n in range(2, 11)}


def register(claims, pattern):
    """Register a check of the sentences that match. It gets the view, the move and the groups.

    A check of a plan gets the plan in place of the move, and one of a difference gets two plans.
    """
    compiled = re.compile(pattern.replace("@", f"({CARD})").replace("#", r"(\d+)") + r"\.")
    return lambda check: claims.append((compiled, check))


def holds(sentence, claims, *facts):
    """Whether any of ``claims`` covers the sentence, which must then be true."""
    for pattern, is_true in claims:
        if match := pattern.fullmatch(sentence):
            assert is_true(*facts, *map(value, match.groups())), f"{facts}\n{sentence}"
            return True
    return False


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


def steps(view):
    """Each table one card move on, and whether that move counts. Draws are free, as are splits."""
    tops = [view]
    if view.rules.open_pile or None not in pile(view):
        tops += [played(view, [DRAW] * draws) for draws in view.draws_to_reach().values() if draws]
    for there in tops:
        for move in there.legal_moves():
            if move.card and (there is view or move.card == there.top):
                column = there.column_of(move.card)
                splits = column and move.column and column.face_up[0] != move.card
                idle = column and move.column and move.card.rank == 13 and not column.face_down
                if not idle and not (there.is_home(move.card) and there.is_safe(move.card)):
                    yield there.after(move), not splits


def tidied(view):
    """The table with its safe cards home: those in columns, and those of an open pile."""
    while True:
        loose = [column.last for column in view.columns if column.last]
        loose += view.draws_to_reach() if view.rules.open_pile else ()
        card = next((c for c in loose if view.is_next_home(c) and view.is_safe(c)), None)
        if card is None:
            return view
        view = (view.drawn_to(card) if card in pile(view) else view).after(Move(card))


@lru_cache(maxsize=64)
def soon(view, moves=3):
    """Every table within so many card moves, found with the rules as written for people."""

    def key(table):
        shown = None if table.rules.open_pile else (len(table.turned), min(table.trip, 4))
        return frozenset(column[1:] for column in table.columns), table.home, pile(table), shown

    found, edge = {}, [tidied(view)]
    for made in range(moves + 1):
        later = []
        for table in edge:
            if key(table) not in found:
                found[key(table)] = table
                for after, counts in steps(table):
                    if not counts or made < moves:
                        (later if counts else edge).append(tidied(after))
        edge = later
    return list(found.values())


def can_move_soon(view, card):
    """Whether a pile card or the first of a column can leave, or an unseen one has a move."""
    if card in view.unknown_cards():
        return any(has_place(table, card) or table.is_next_home(card) for table in soon(view))
    return any(has_left(view, table, card) for table in soon(view))


def has_left(view, table, card):
    if card in pile(view):
        return card not in pile(table)
    column = table.column_of(card)
    return column is None or column.number != view.column_of(card).number


def replays(view, plan):
    """Whether these card moves can be made, drawing as needed, to any place of the same kind."""
    for leg in plan:
        if leg.card in pile(view):
            if leg.card not in view.draws_to_reach():
                return False
            view = played(view, [DRAW] * view.draws_to_reach()[leg.card])
        moves = [m for m in view.legal_moves() if (m.card, m.is_home) == leg.what]
        if not moves:
            return False
        view = view.after(leg.move if leg.move in moves else moves[0])
    return True


def kings_waiting(view):
    led = [c.face_up[0] for c in view.columns if c.hidden and c.face_up[0].rank == 13]
    return led + [card for card in view.draws_to_reach() if card.rank == 13]
