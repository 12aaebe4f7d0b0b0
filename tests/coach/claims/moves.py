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
from tutor import HABITS
from tutor.coach.habits.scoring import plans_by
from tutor.rules import DECK, DRAW, Move
from tutor.words.lines import played

CLAIMS = []
claim = partial(register, CLAIMS)


@claim(
    r"Turns (a|the last) hidden card in column #"
    r"(, the deepest you can reach)?"
)
def _(view, move, which, number, deepest):
    hidden = depths(view)
    assert turned_by(view, move) == number
    assert (which == "the last") == (hidden[number] == 1)
    others = [depth for column, depth in hidden.items() if column != number]
    return not deepest or hidden[number] > max(others)


@claim(r"The pile holds # cards? that you have not seen")
def _(view, move, number):
    return move.is_draw and pile(view).count(None) == number > 0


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
    needing = {c for c in DECK if c.fits_on(card) and c.rank > view.home[c.suit] + 1}
    assert not any(view.card_under(each) for each in (first, second) if each)
    return move == Move(card) and {first, second} - {None} <= needing


@claim(r"The @ is not safe yet, and the habits see no use in sending it now")
def _(view, move, card):
    return move == Move(card) and not view.is_safe(card)


@claim(r"Uncovers the @, which can then go home safely")
def _(view, move, card):
    return view.is_safe(card) and Move(card) in view.after(move).legal_moves()


@claim(r"Taking the @ regroups the threes behind it on the next trip")
def _(view, move, card):
    return card == view.top and view.rules.draw == 3 and view.trip != view.rules.trips


@claim(r"This empties column # for the @, but the habits see no use for that yet")
def _(view, move, number, king):
    return view.after(move).columns[number - 1].empty and king in kings_waiting(view)


@claim(r"No king is waiting for column #, which this empties")
def _(view, move, number):
    return view.after(move).columns[number - 1].empty and not kings_waiting(view)


@claim(r"This empties column #, though column # is empty too")
def _(view, move, number, space):
    return view.after(move).columns[number - 1].empty and view.columns[space - 1].empty


@claim(r"(Red|Black) is # cards behind at home, and the @ narrows the gap")
def _(view, move, colour, behind, card):
    lead = sum(-1 if c.colour == colour.lower() else 1 for c in DECK if view.is_home(c))
    after = view.after(move)
    assert after.is_home(card) or Move(card) in after.legal_moves()
    return lead == behind and card.colour == colour.lower()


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


@claim(r"The @ can wait until you have seen the whole pile: taking it now regroups the threes")
def _(view, move, card):
    return card == view.top and view.rules.draw == 3 and None in view.draw_pile


@claim(r"Every card is within reach now, so the @ is no longer needed")
def _(view, move, card):
    return not view.hidden and set(pile(view)) - {None} == set(view.draws_to_reach())


@claim(
    r"Playing the @ shortens later trips, "
    r"and (?:no column card, seen or hidden, is waiting for its place|with no card (hidden) it can"
    r" do no harm|still leaves a (?:place for the @|space for each king that lies hidden or on"
    r" hidden cards))"
)
def _(view, move, card, finishing, twin):
    end, taken = view.after(move), view.columns[move.column - 1].last
    heads = [c.face_up[0] for c in end.columns if c.face_up and (c.hidden or taken)]
    rivals = [c for c in (*end.unknown_cards(), *heads) if c != card]
    assert not twin or (twin == card.twin and has_place(end, twin))
    if finishing:
        assert not view.hidden
    elif taken:
        assert all(has_place(end, c) for c in rivals if c.fits_on(taken))
    else:
        assert sum(c.rank == 13 for c in rivals) <= sum(c.empty for c in end.columns)
    return view.rules.open_pile and move.card == card == view.top


@claim(
    r"To dig in column #, which hides # cards?, you would (?:send the @ home before it is safe"
    r"|take the last free place from the @(?: and the @)?|use up a place to empty a (column))"
)
def _(view, move, number, hidden, rushed, twin, other, emptied):
    plan = plans_by(view, HABITS).best.plan
    end = played(view, plan.line)
    assert (plan.turns, view.columns[number - 1].hidden) == (number, hidden)
    assert not rushed or (end.is_home(rushed) and not end.is_safe(rushed))
    for card in filter(None, (twin, other)):
        assert not has_place(end, card)
        assert any(leg.card == card.twin and leg.move.column for leg in plan.legs)
    firsts = [column.face_up[0] for column in view.columns if column.face_up and not column.hidden]
    return not emptied or any(leg.card in firsts and leg.onto for leg in plan.legs)


@claim(r"That can wait, so see the pile first: it may have a cheaper way")
def _(view, move):
    return move.is_draw and view.rules.trips is None and None in pile(view)
