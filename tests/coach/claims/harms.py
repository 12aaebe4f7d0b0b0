"""Sentences about the card that a move harms."""

from functools import partial

from tests.coach.claims.facts import (
    has_place,
    kind,
    pile,
    register,
)

HARM_CLAIMS = []
claim = partial(register, HARM_CLAIMS)


NEED = (
    r"(?:the @ (needs|could use)(?: it)? to get off column #"
    r"|the @ in the pile (?:may need(?: it)?|could use(?: it)? to carry the @)"
    r"|the unseen @ may need(?: it)?)"
)


def needer(view, on_column, verb, number, in_pile, carried, unseen):
    """The card that a harm names, once it is found to be where the sentence puts it."""
    assert not on_column or view.columns[number - 1].face_up[0] == on_column
    assert not in_pile or in_pile in pile(view)
    assert not carried or (carried.fits_on(in_pile) and view.column_of(carried).hidden)
    assert not unseen or unseen in view.unknown_cards()
    assert verb != "needs" or not (has_place(view, on_column) or view.is_next_home(on_column))
    return on_column or in_pile or unseen


@claim(rf"The @ takes the (?:@|only (red|black) (\w+) (left|in the columns)), which {NEED}")
def _(view, end, card, place, colour, rank, where, *need):
    run, victim = end.column_of(card).face_up, needer(end, *need)
    taken = run[run.index(card) - 1]
    assert victim.fits_on(taken)
    assert not has_place(end, victim)
    if place:
        return place == taken
    gone = end.is_home(taken.twin) if where == "left" else not end.column_of(taken.twin)
    return taken in kind(colour, rank) and gone


@claim(rf"The @ takes (a|the only) space, which {NEED}")
def _(view, end, card, which, *need):
    assert card.rank == needer(end, *need).rank == 13
    return (which == "a") == any(column.empty for column in end.columns)


@claim(rf"The @ leaves play, though {NEED}")
def _(view, end, card, *need):
    return end.is_home(card) and needer(end, *need).fits_on(card)


@claim(r"The @ leaves play, though the @ may need it to get off the @")
def _(view, end, card, child, under):
    run = end.column_of(child).face_up
    return end.is_home(card) and child.fits_on(card) and run[run.index(child) - 1] == under


@claim(r"The @ covers the @, which cannot go home while it lies there")
def _(view, end, card, under):
    run = end.column_of(card).face_up
    return run[run.index(card) - 1] == under


@claim(r"(?:Playing the @|Drawing) (leaves|puts) the @ out of reach in the pile")
def _(view, end, card, verb, victim):
    assert victim in pile(end)
    return victim not in end.draws_to_reach() and (verb == "puts") == (
        victim in view.draws_to_reach()
    )


@claim(r"Drawing passes the @, which (later draws do not bring back|then costs another trip)")
def _(view, end, card, what):
    assert card in view.draws_to_reach()
    return (card in end.draws_to_reach()) == what.startswith("then")


@claim(r"Playing the @ regroups the threes, and later trips then skip the @")
def _(view, end, card, victim):
    place = pile(end).index(victim) + 1
    return card in pile(view) and place % 3 and place < len(pile(end))
