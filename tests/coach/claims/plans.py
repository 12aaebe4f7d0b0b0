"""Sentences about a plan."""

from functools import partial

from tests.coach.claims.facts import (
    has_place,
    kind,
    pile,
    register,
    turned_by,
)
from tutor.rules import DRAW, Move

PLAN_CLAIMS = []
claim = partial(register, PLAN_CLAIMS)


@claim(
    r"To dig out column #, the @ "
    r"(?:needs (?:a (red|black) (\w+)|an empty (column)|the @ home first)"
    r"|must be uncovered to go home)"
)
def _(view, plan, number, card, colour, rank, space, lower):
    last = plan[-1]
    assert (last.card, turned_by(last.view, last.move)) == (card, number)
    if colour or space:
        assert not has_place(view, card)
        return last.onto in kind(colour, rank) if colour else card.rank == 13
    if lower:
        return last.move.is_home and not view.is_home(lower) and last.view.is_home(lower)
    return last.move.is_home and view.column_of(card).last != card


@claim(
    r"Playing the @ shortens later trips, "
    r"and (?:no column card, seen or hidden, is waiting for its place"
    r"|still leaves a (?:place for the @|space for each king that lies hidden or on hidden cards))"
)
def _(view, plan, card, twin):
    end, taken = plan[0].view.after(plan[0].move), plan[0].onto
    heads = [c.face_up[0] for c in end.columns if c.face_up and (c.hidden or taken)]
    rivals = [c for c in (*end.unknown_cards(), *heads) if c != card]
    assert not twin or (twin == card.twin and has_place(end, twin))
    if taken:
        assert all(has_place(end, c) for c in rivals if c.fits_on(taken))
    else:
        assert sum(c.rank == 13 for c in rivals) <= sum(c.empty for c in end.columns)
    return view.rules.open_pile and plan[0].card == card in pile(view)


@claim(r"Shorten later trips")
def _(view, plan):
    return view.rules.open_pile and plan[0].card in pile(view)


@claim(r"(?:Then d|D)ig out column #")
def _(view, plan, number):
    return turned_by(plan[-1].view, plan[-1].move) == number


@claim(r"The @ will turn a card in column #(?:, but (pile|other) cards go first)?")
def _(view, plan, card, number, which):
    assert (plan[-1].card, turned_by(plan[-1].view, plan[-1].move)) == (card, number)
    return (which == "pile") == any(leg.card in pile(view) for leg in plan)


@claim(r"(?:The aim is to send the @ home|The @ can be sent home, where it is safe)")
def _(view, plan, card, safe):
    return plan[-1].move == Move(card or safe) and (card or view.is_safe(safe))


@claim(r"The aim is to play the @(?: before drawing on)?")
def _(view, plan, card):
    return plan[-1].card == card


@claim(r"Draw until the @ shows and (?:send it home|put it on the @|put it into column #)")
def _(view, plan, card, onto, space):
    first = plan[0]
    assert card in view.draws_to_reach()
    return (first.card, first.onto, None if onto else first.move.column) == (card, onto, space)


@claim(r"Draw (?:on to the @|on), then (?:move|send|take) the @ .*")
def _(view, plan, shown, card):
    return (plan[0].view.top, plan[0].card) == (shown, card)


@claim(r"Th(?:is|at) makes a place for the @")
def _(view, plan, card):
    return any((leg.card, leg.onto) == (card, plan[0].card) for leg in plan)


@claim(r"Th(?:is|at) uncovers the @(?: for the @)?")
def _(view, plan, under, card):
    assert view.column_of(under).last != under == plan[1].view.column_of(under).last
    return any((leg.card, leg.onto) == (card, under) if card else leg.card == under for leg in plan)


@claim(r"Th(?:is|at) empties column # for the @")
def _(view, plan, number, king):
    return plan[1].view.columns[number - 1].empty and Move(king, number) in [
        leg.move for leg in plan
    ]


@claim(r"Th(?:is|at) lets the @ follow")
def _(view, plan, card):
    first = plan[0]
    return (
        first.move.is_home
        and first.card.suit == card.suit
        and Move(card) in [leg.move for leg in plan]
    )


@claim(r"Th(?:is|at) helps to bring the @ (back )?within reach")
def _(view, plan, card, back):
    assert bool(back) == (card in view.draws_to_reach())
    assert plan[0].card in pile(view)
    return card not in plan[0].view.draws_to_reach() and card in [leg.card for leg in plan]


def reach_without_the_first(plan):
    view = plan[0].view
    for leg in plan[1:]:
        while leg.card in pile(view) and leg.card != view.top:
            assert leg.card in view.draws_to_reach()
            view = view.after(DRAW)
        view = view.after(leg.move)
    return view.draws_to_reach()


@claim(r"Th(?:is|at) takes the @ before it goes out of reach")
def _(view, plan, card):
    return plan[0].card == card in pile(view) and card not in reach_without_the_first(plan)


@claim(r"Th(?:is|at) leaves the @ within reach for later")
def _(view, plan, card):
    end = plan[-1].view.after(plan[-1].move)
    return card in end.draws_to_reach() and card not in reach_without_the_first(plan)


@claim(r"Next comes the @")
def _(view, plan, card):
    return plan[1].card == card
