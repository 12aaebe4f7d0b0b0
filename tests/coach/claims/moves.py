"""Sentences about one move."""

import re
from functools import partial

from tests.coach.claims.facts import (
    depths,
    has_place,
    kind,
    kings_waiting,
    pile,
    register,
    turned_by,
)
from tutor.coach.habits.planner import plans_to_turn
from tutor.rules import DECK, DRAW, Move
from tutor.rules.stuck import is_stuck

CLAIMS = []
claim = partial(register, CLAIMS)


@claim(
    r"Turns (a|the last) hidden card in column #"
    r"(, the deepest you can reach|, though column # hides more)?"
)
def _(view, move, which, number, ending, rival):
    hidden = depths(view)
    assert turned_by(view, move) == number
    assert (which == "the last") == (hidden[number] == 1)
    deepest = hidden[number] == max(hidden.values())
    assert hidden[rival] > hidden[number] if rival else deepest or not ending
    return not ending or len(hidden) > 1


@claim(r"The draw pile holds # cards? that you have not seen")
def _(view, move, number):
    return move.is_draw and view.draw_pile.count(None) == number > 0


@claim(r"Look for (.*): it would let a hidden card turn")
def _(view, move, kinds):
    heads = [column.face_up[0] for column in view.columns if column.hidden]
    return all(
        any(
            card in view.unknown_cards() and has_place(view, card) and head.fits_on(card)
            for card in kind(colour, rank)
            for head in heads
        )
        for colour, rank in re.findall(r"a (red|black) (\w+)", kinds)
    )


@claim(r"The @ fits, but the habits see no use for it yet")
def _(view, move, card):
    return move.card == card == view.top and set(depths(view.after(move))) <= set(depths(view))


@claim(r"Left in the pile, it comes round again")
def _(view, move):
    return move.card in view.after(DRAW).draws_to_reach()


@claim(r"(?:This is the last trip, so|With only # more trips?,) play the @ while you can")
def _(view, move, trips, card):
    return card == move.card == view.top and view.rules.trips - view.trip == (trips or 0)


@claim(
    r"The @ is safe at home: (no card can lie on an ace|only an ace fits on it, and aces go home)"
)
def _(view, move, card, because):
    return move == Move(card) and card.rank == (1 if because.startswith("no") else 2)


@claim(r"Both (red|black) (\w+)s are home, so no card needs this @")
def _(view, move, colour, rank, card):
    lower = kind(colour, rank)
    return move == Move(card) and all(view.is_home(c) and c.fits_on(card) for c in lower)


@claim(r"The @(?: is| and the @ are) not home and may still need this @")
def _(view, move, first, second, card):
    needing = {c for c in DECK if c.fits_on(card) and not view.is_home(c)}
    return move == Move(card) and needing == {first, second} - {None}


@claim(r"Taking the @ regroups the threes behind it on the next trip")
def _(view, move, card):
    return card == view.top and view.rules.draw == 3 and view.trip != view.rules.trips


@claim(r"The @ is waiting in (?:column #|the pile), so empty column # is not wasted")
def _(view, move, king, where, number):
    assert view.after(move).columns[number - 1].empty
    assert king in kings_waiting(view)
    return view.column_of(king).number == where if where else king in pile(view)


@claim(r"No king is waiting for column #, which this empties")
def _(view, move, number):
    return view.after(move).columns[number - 1].empty and not kings_waiting(view)


@claim(r"This empties column #, though column # is empty too")
def _(view, move, number, space):
    return view.after(move).columns[number - 1].empty and view.columns[space - 1].empty


@claim(
    r"The @ has # hidden cards? under it, so by habit it gets the space before the @ from the pile"
)
def _(view, move, king, hidden, other):
    return move.card == king and view.column_of(king).hidden == hidden and other == view.top


@claim(r"The @ takes the only space from the @, which would turn a hidden card in column #")
def _(view, move, mover, king, number):
    assert move.card == mover
    assert not any(column.empty for column in view.after(move).columns)
    return turned_by(view, Move(king, move.column)) == number


@claim(r"(Red|Black) is # cards behind at home(?:, and the @ narrows the gap|, and needs the @)?")
def _(view, move, colour, behind, card, needed):
    lead = sum(-1 if c.colour == colour.lower() else 1 for c in DECK if view.is_home(c))
    assert not needed or (view.is_next_home(needed) and needed.colour == colour.lower())
    return lead == behind and (not card or (move == Move(card) and card.colour == colour.lower()))


@claim(
    r"Moves the @ from one (red|black) (\w+) to the other, "
    r"and the habits see no use for the @ that it uncovers"
)
def _(view, move, card, colour, rank, under):
    run = view.column_of(card).face_up
    assert run[run.index(card) - 1] == under
    return {run[run.index(card) - 1], view.columns[move.column - 1].last} == {*kind(colour, rank)}


@claim(r"Only swaps one empty column for another: nothing lies under the @")
def _(view, move, king):
    return view.after(move).columns[view.column_of(king).number - 1].empty


@claim(r"Gives up a card from home, and the habits see no use for the @")
def _(view, move, card):
    return move.card == card and view.is_home(card)


@claim(r"You have seen the whole pile, and no other card that it can show has a place")
def _(view, move):
    others = [card for card in view.draws_to_reach() if card != view.top]
    return None not in pile(view) and not any(
        has_place(view, card) or view.is_next_home(card) for card in others
    )


@claim(r"Starts the next trip, with the cards in the same order")
def _(view, move):
    return view.after(move).draw_pile == view.turned


@claim(r"Changes nothing in the columns, and shows another pile card")
def _(view, move):
    return move.is_draw and view.draw_pile


@claim(r"The @ fits, and no habit speaks for or against it")
def _(view, move, card):
    return move.card == card


@claim(r"Learn the order of the pile first: # cards? still to see")
def _(view, move, number):
    return move.is_draw and view.rules.draw == 3 and view.draw_pile.count(None) == number > 0


@claim(r"The @ can wait until you have seen the whole pile: taking it now regroups the threes")
def _(view, move, card):
    return card == view.top and view.rules.draw == 3 and None in view.draw_pile


@claim(r"Every card is within reach now, so the @ is no longer needed")
def _(view, move, card):
    return not view.hidden and set(pile(view)) - {None} == set(view.draws_to_reach())


@claim(r"Trips are limited, so use pile cards while you can")
def _(view, move):
    return view.rules.trips


@claim(r"No column hides a card now, so it is time to (?:bring the rest home|clear the pile)")
def _(view, move):
    return not view.hidden


@claim(r"(?:The habits see nothing better, and t|T)his keeps the game going")
def _(view, move):
    return not is_stuck(view)


@claim(r"There is a way to a hidden card already, but a cheaper one may show")
def _(view, move):
    return not view.pile_seen and plans_to_turn(view)
