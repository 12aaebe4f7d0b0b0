"""What one plan is said to have over another.

Each check also shows that the words do not hold as well for the other plan.
"""

from functools import partial

from tests.coach.claims.facts import (
    can_move_soon,
    has_place,
    holds,
    kind,
    pile,
    register,
)
from tutor.rules import DECK, DRAW

GAINS, LOSSES = [], []
gain, loss = partial(register, GAINS), partial(register, LOSSES)

NEEDY = r"(?:column #'s @|the unseen @|the @ in the pile)(?:, which lies on hidden cards)?"
USE = r"(?:, (to go home|and soon playable|as a place for) ?(?:column #'s @)?)"
ORDINAL = r"(?:#(?:st|nd|rd|th)|last)"


def gain_holds(words, better, worse):
    return holds(f"{words}.", GAINS, better, worse)


def check_difference(found):
    better, worse, told = found.better, found.worse, found.told
    assert gain_holds(told.gain, better, worse), f"no check for: {told.gain}"
    assert holds(f"{told.loss}.", LOSSES, better, worse, told.culprit), f"no check for: {told.loss}"
    assert told.culprit is None or told.culprit in moved(worse)
    if card := found.can_wait:
        there = better.end.drawn_to(card) if card in better.end.draws_to_reach() else better.end
        assert card in moved(better) or any(move.card == card for move in there.legal_moves())


def moved(plan):
    return [leg.card for leg in plan.essential]


def has_way(plan, card):
    return card in moved(plan) or can_move_soon(plan.end, card)


def needy(view, number, first, unseen, in_pile):
    """The card that the words name, once it is found to be where they put it."""
    assert not first or (view.column_of(first).number, view.column_of(first).face_up[0]) == (
        number,
        first,
    )
    assert not unseen or unseen in view.unknown_cards()
    assert not in_pile or in_pile in pile(view)
    return first or unseen or in_pile


def is_shut_out(plan, card):
    return card not in moved(plan) and not has_place(plan.end, card)


def covers(plan, card):
    column = plan.view.column_of(card)
    return column and column.hidden and column.face_up[0] == card


def depth(plan):
    return plan.view.columns[plan.turns - 1].hidden


def put_down(plan):
    return {c for c in moved(plan) if not plan.view.column_of(c) and plan.end.column_of(c)}


def lead(plan):
    return sum(1 if card.red else -1 for card in DECK if plan.end.is_home(card))


def length(plan):
    return sum(leg.draws + bool(leg.move.column) for leg in plan.essential)


def place_in_pile(view, card):
    return None if card == pile(view)[-1] else pile(view).index(card) + 1


@gain(r"digs deeper, with # hidden cards against #")
def _(better, worse, more, fewer):
    return depth(better) == more > fewer == depth(worse)


@loss(r"digs in column #, though column # hides more(?: and its @ wants the same place)?")
def _(better, worse, culprit, number, deeper, card):
    assert not card or (has_place(worse.view, card) and is_shut_out(worse, card))
    return (worse.turns, better.turns) == (number, deeper) and depth(better) > depth(worse)


@gain(r"puts (fewer pile cards|no pile card) down")
def _(better, worse, how_many):
    assert how_many.startswith("fewer") or not put_down(better)
    return len(put_down(better)) < len(put_down(worse))


@loss(r"puts (.*) down from the pile, and (?:it|each) uses up a place")
def _(better, worse, culprit, cards):
    named = {card for card in DECK if f"the {card.name}" in cards}
    return named and named <= put_down(worse) - put_down(better)


@gain(rf"keeps the @ in play for (?:{NEEDY}|the @(?: or the @)?)")
def _(better, worse, card, *words):
    needing = [needy(better.view, *words[:4]), *words[4:]]
    assert all(each.fits_on(card) for each in needing if each)
    assert not any(is_served(worse, each) for each in needing if each)
    return worse.end.is_home(card) and not better.end.is_home(card)


def is_served(plan, card):
    """Whether the plan moves a card anyway, or it lies on a place already."""
    return card in moved(plan) or plan.end.card_under(card)


@loss(r"goes home before it is safe, and the @(?: or the @)? may still need it")
def _(better, worse, card, *needing):
    end = worse.end
    assert all(c.fits_on(card) and c.rank > end.home[c.suit] + 1 for c in needing if c)
    return end.is_home(card) and not better.end.is_home(card)


@loss(rf"goes home, and leaves {NEEDY} with no free (red|black) (\w+)")
def _(better, worse, culprit, *words):
    card = needy(worse.view, *words[:4])
    assert culprit in kind(*words[4:])
    assert card.fits_on(culprit)
    return worse.end.is_home(culprit) and is_shut_out(worse, card) and has_way(better, card)


@gain(r"does not have to empty column #")
def _(better, worse, number):
    first = better.view.columns[number - 1].face_up[0]
    return first in moved(worse) and first not in moved(better)


@loss(r"uses up the place on the @ to empty column #")
def _(better, worse, culprit, onto, number):
    column = worse.view.columns[number - 1]
    assert (column.face_up[0], column.hidden) == (culprit, 0)
    return any((leg.card, leg.onto) == (culprit, onto) for leg in worse.essential)


@gain(
    r"(gives the (?:empty column|place) to|leaves an empty column for|does not shut out)"
    rf" {NEEDY}"
)
def _(better, worse, verb, *words):
    card = needy(better.view, *words)
    assert (card in moved(better)) == verb.startswith("gives")
    assert not verb.startswith("does not") or card.rank == 13 or not has_way(worse, card)
    assert verb != "gives the place to" or (covers(better, card) and not covers(better, card.twin))
    assert not verb.startswith("leaves") or has_place(better.end, card)
    return has_way(better, card) and is_shut_out(worse, card)


@loss(rf"takes the last empty column from {NEEDY}")
def _(better, worse, culprit, *words):
    card = needy(worse.view, *words)
    return card.rank == culprit.rank == 13 and is_shut_out(worse, card) and has_way(better, card)


@gain(r"(sends|does not send) the @ home, and so keeps red and black closer in step")
def _(better, worse, verb, card):
    sends = verb == "sends"
    assert (better.end.is_home(card), worse.end.is_home(card)) == (sends, not sends)
    assert (card.red == (lead(worse) > 0)) != sends
    return abs(lead(better)) < abs(lead(worse))


@loss(r"leaves (red|black) # cards ahead of (?:red|black) at home")
def _(better, worse, culprit, colour, gap):
    return lead(worse) == (gap if colour == "red" else -gap) and abs(lead(better)) < gap


@gain(rf"leaves a (red|black) (\w+) free for {NEEDY}")
def _(better, worse, colour, rank, *words):
    card = needy(better.view, *words)
    assert card.fits_on(kind(colour, rank)[0])
    return has_place(better.end, card) and is_shut_out(worse, card)


@loss(rf"takes the last free (red|black) (\w+) from its twin, {NEEDY}")
def _(better, worse, culprit, colour, rank, *words):
    card = needy(worse.view, *words)
    assert card == culprit.twin
    assert any(leg.card == culprit and leg.onto in kind(colour, rank) for leg in worse.essential)
    first = better.view.column_of(culprit)
    hides = first and first.hidden and first.face_up[0] == culprit and card in moved(better)
    assert not (hides and card not in pile(better.view) and is_shut_out(better, culprit)) or (
        better.end.is_next_home(culprit) or better.end.is_home(card)
    )
    return is_shut_out(worse, card) and has_way(better, card)


def twins_left_out(plan):
    placed = [card for card in moved(plan) if card.rank < 13 and plan.end.column_of(card)]
    return {card.twin for card in placed if is_shut_out(plan, card.twin)}


def each_shuts_out_its_own(better, worse, culprit=None):
    mine, theirs = twins_left_out(better), twins_left_out(worse)
    return mine - theirs and theirs - mine


gain(r"shuts out fewer twins")(each_shuts_out_its_own)
loss(r"shuts out more twins")(each_shuts_out_its_own)


@loss(r"takes the last free (red|black) (\w+) from the @ in the pile")
def _(better, worse, culprit, colour, rank, card):
    assert card.fits_on(kind(colour, rank)[0])
    return card in pile(worse.end) and has_place(worse.view, card) and is_shut_out(worse, card)


@gain(r"(gets|keeps a way to get) the @ off column #")
def _(better, worse, verb, card, number):
    assert better.view.column_of(card).number == number
    assert (verb == "gets") == (better.turns == number)
    assert not worse.turns or has_way(better, worse.legs[-1].card)
    return has_way(better, card) and not has_way(worse, card)


@loss(r"leaves no way in sight to get the @ off column #")
def _(better, worse, culprit, card, number):
    return worse.view.column_of(card).number == number and not has_way(worse, card)


@gain(r"leaves a move for the unseen @(?: or @)?, should it turn up")
def _(better, worse, *cards):
    cards = set(filter(None, cards))
    assert cards <= set(better.view.unknown_cards())
    return all(has_way(better, card) and not has_way(worse, card) for card in cards)


@loss(r"leaves no quick move for the unseen @(?: or @)?, should it turn up")
def _(better, worse, culprit, *cards):
    return not any(has_way(worse, card) for card in cards if card)


@gain(r"takes the @ while it shows")
def _(better, worse, card):
    return card not in pile(better.end) and card in pile(worse.end)


def has_use(plan, card, use, number, child):
    if use == "as a place for":
        waits = plan.end.columns[number - 1].face_up[0] == child and covers(plan, child)
        fits = child.fits_on(card) and has_way(plan, card)
        return waits and fits and not has_place(plan.end, child)
    return plan.end.is_next_home(card) if use == "to go home" else has_way(plan, card)


@gain(
    rf"leaves the @ (?:{ORDINAL} in the pile, within reach(?: on this trip)?"
    rf"|on (top) of the turned-over pile){USE}"
)
def _(better, worse, card, place, top, *use):
    end = better.end
    assert card == end.top if top else place_in_pile(end, card) == place
    assert has_use(better, card, *use)
    return card in end.draws_to_reach() and card not in worse.end.draws_to_reach()


@gain(r"reaches the @, and uses it to dig out column #")
def _(better, worse, card, number):
    assert card in pile(better.view)
    used = card in [leg.card for leg in better.needed] and better.turns == number
    return used and not has_way(worse, card)


@gain(r"leaves a better one: were every pile card within reach, most of the gap would go")
def _(better, worse):
    return better.view.rules.draw == 3 and pile(better.end) != pile(worse.end)


@loss(r"leaves the pile in a worse order for later trips")
def _(better, worse, culprit):
    return pile(better.end) != pile(worse.end)


@gain(r"keeps a (red|black) (\w+) free until the next card is seen, in case it is the unseen @")
def _(better, worse, colour, rank, card):
    assert card in better.view.unknown_cards()
    assert card.fits_on(kind(colour, rank)[0])
    assert card.twin in moved(worse)
    return better.turns and has_place(better.end, card) and is_shut_out(worse, card)


@loss(
    r"(?:leaves the pile in a worse order: for one, it )?"
    rf"leaves the @ {ORDINAL} in the pile, out of reach"
)
def _(better, worse, culprit, card, place):
    assert card in better.end.draws_to_reach() or card in moved(better)
    return place_in_pile(worse.end, card) == place and card not in worse.end.draws_to_reach()


@gain(rf"(keeps|leaves) a quick way to play the @ from the pile{USE}")
def _(better, worse, verb, card, *use):
    assert verb == "leaves" or has_place(better.view, card)
    assert not (use[-1] and has_way(worse, use[-1]))
    assert has_use(better, card, *use)
    return has_way(better, card) and not has_way(worse, card)


@loss(r"leaves no quick way to play the @ from the pile")
def _(better, worse, culprit, card):
    return card in pile(worse.end) and not has_way(worse, card)


@gain(r"turns a card sooner")
def _(better, worse):
    return better.turns and length(better) < length(worse)


@loss(r"takes longer to turn a card")
def _(better, worse, culprit):
    return worse.turns and length(better) < length(worse)


@loss(r"passes the @, which (later draws do not bring back|then costs another trip)")
def _(better, worse, culprit, card, ending):
    again = card in worse.view.after(DRAW).draws_to_reach()
    return worse.move.is_draw and card == worse.view.top and again == ending.startswith("then")
