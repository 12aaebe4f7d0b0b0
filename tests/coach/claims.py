"""Each kind of sentence that the tutor says, with what must hold of the table for it to be true."""

import re

from tutor.coach.habits.planner import plans_to_turn
from tutor.coach.habits.reasons import Prepares
from tutor.rules import DECK, DRAW, Move
from tutor.rules.cards import read_card
from tutor.rules.stuck import is_stuck
from tutor.words.lines import legs

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13} | {str(n): n for n in range(2, 11)}
CLAIMS, PLAN_CLAIMS, HARM_CLAIMS = [], [], []


def claim(pattern, kind=CLAIMS):
    """Register a check of the sentences that match. It gets the view, the move and the groups.

    A check of a plan gets the plan's legs in place of the move, and one of a harm the table after.
    """
    compiled = re.compile(pattern.replace("@", f"({CARD})").replace("#", r"(\d+)") + r"\.")
    return lambda check: kind.append((compiled, check))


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


@claim(
    r"To dig out column #, the @ "
    r"(?:needs (?:a (red|black) (\w+)|an empty (column)|the @ home first)"
    r"|must be uncovered to go home)",
    PLAN_CLAIMS,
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
    r"|still leaves a (?:place for the @|space for each king that lies hidden or on hidden cards))",
    PLAN_CLAIMS,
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


@claim(r"Shorten later trips", PLAN_CLAIMS)
def _(view, plan):
    return view.rules.open_pile and plan[0].card in pile(view)


@claim(r"(?:Then d|D)ig out column #", PLAN_CLAIMS)
def _(view, plan, number):
    return turned_by(plan[-1].view, plan[-1].move) == number


@claim(r"The @ will turn a card in column #(?:, but (pile|other) cards go first)?", PLAN_CLAIMS)
def _(view, plan, card, number, which):
    assert (plan[-1].card, turned_by(plan[-1].view, plan[-1].move)) == (card, number)
    return (which == "pile") == any(leg.card in pile(view) for leg in plan)


@claim(r"(?:The aim is to send the @ home|The @ can be sent home, where it is safe)", PLAN_CLAIMS)
def _(view, plan, card, safe):
    return plan[-1].move == Move(card or safe) and (card or view.is_safe(safe))


@claim(r"The tutor plays the @ first", PLAN_CLAIMS)
def _(view, plan, card):
    return plan[-1].card == card


@claim(
    r"Draw until the @ shows and (?:send it home|put it on the @|put it into column #)", PLAN_CLAIMS
)
def _(view, plan, card, onto, space):
    first = plan[0]
    assert card in view.draws_to_reach()
    return (first.card, first.onto, None if onto else first.move.column) == (card, onto, space)


@claim(r"Draw (?:on to the @|on), then (?:move|send|take) the @ .*", PLAN_CLAIMS)
def _(view, plan, shown, card):
    return (plan[0].view.top, plan[0].card) == (shown, card)


@claim(r"Th(?:is|at) makes a place for the @", PLAN_CLAIMS)
def _(view, plan, card):
    return any((leg.card, leg.onto) == (card, plan[0].card) for leg in plan)


@claim(r"Th(?:is|at) uncovers the @(?: for the @)?", PLAN_CLAIMS)
def _(view, plan, under, card):
    assert view.column_of(under).last != under == plan[1].view.column_of(under).last
    return any((leg.card, leg.onto) == (card, under) if card else leg.card == under for leg in plan)


@claim(r"Th(?:is|at) empties column # for the @", PLAN_CLAIMS)
def _(view, plan, number, king):
    return plan[1].view.columns[number - 1].empty and Move(king, number) in [
        leg.move for leg in plan
    ]


@claim(r"Th(?:is|at) lets the @ follow", PLAN_CLAIMS)
def _(view, plan, card):
    first = plan[0]
    return (
        first.move.is_home
        and first.card.suit == card.suit
        and Move(card) in [leg.move for leg in plan]
    )


@claim(r"Th(?:is|at) helps to bring the @ (back )?within reach", PLAN_CLAIMS)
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


@claim(r"Th(?:is|at) takes the @ before it goes out of reach", PLAN_CLAIMS)
def _(view, plan, card):
    return plan[0].card == card in pile(view) and card not in reach_without_the_first(plan)


@claim(r"Th(?:is|at) leaves the @ within reach for later", PLAN_CLAIMS)
def _(view, plan, card):
    end = plan[-1].view.after(plan[-1].move)
    return card in end.draws_to_reach() and card not in reach_without_the_first(plan)


@claim(r"Next comes the @", PLAN_CLAIMS)
def _(view, plan, card):
    return plan[1].card == card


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


@claim(
    rf"The @ takes the (?:@|only (red|black) (\w+) (left|in the columns)), which {NEED}",
    HARM_CLAIMS,
)
def _(view, end, card, place, colour, rank, where, *need):
    run, victim = end.column_of(card).face_up, needer(end, *need)
    taken = run[run.index(card) - 1]
    assert victim.fits_on(taken)
    assert not has_place(end, victim)
    if place:
        return place == taken
    gone = end.is_home(taken.twin) if where == "left" else not end.column_of(taken.twin)
    return taken in kind(colour, rank) and gone


@claim(rf"The @ takes (a|the only) space, which {NEED}", HARM_CLAIMS)
def _(view, end, card, which, *need):
    assert card.rank == needer(end, *need).rank == 13
    return (which == "a") == any(column.empty for column in end.columns)


@claim(rf"The @ leaves play, though {NEED}", HARM_CLAIMS)
def _(view, end, card, *need):
    return end.is_home(card) and needer(end, *need).fits_on(card)


@claim(r"The @ leaves play, though the @ may need it to get off the @", HARM_CLAIMS)
def _(view, end, card, child, under):
    run = end.column_of(child).face_up
    return end.is_home(card) and child.fits_on(card) and run[run.index(child) - 1] == under


@claim(r"The @ covers the @, which cannot go home while it lies there", HARM_CLAIMS)
def _(view, end, card, under):
    run = end.column_of(card).face_up
    return run[run.index(card) - 1] == under


@claim(r"(?:Playing the @|Drawing) (leaves|puts) the @ out of reach in the pile", HARM_CLAIMS)
def _(view, end, card, verb, victim):
    assert victim in pile(end)
    return victim not in end.draws_to_reach() and (verb == "puts") == (
        victim in view.draws_to_reach()
    )


@claim(
    r"Drawing passes the @, which (later draws do not bring back|then costs another trip)",
    HARM_CLAIMS,
)
def _(view, end, card, what):
    assert card in view.draws_to_reach()
    return (card in end.draws_to_reach()) == what.startswith("then")


@claim(r"Playing the @ regroups the threes, and later trips then skip the @", HARM_CLAIMS)
def _(view, end, card, victim):
    place = pile(end).index(victim) + 1
    return card in pile(view) and place % 3 and place < len(pile(end))


def holds(sentence, claims, *facts):
    """Whether any of ``claims`` covers the sentence, which must then be true."""
    for pattern, is_true in claims:
        if match := pattern.fullmatch(sentence):
            assert is_true(*facts, *map(value, match.groups())), f"{facts[0]}\n{sentence}"
            return True
    return False


def check(view, move, reason):
    plan, text = [], reason.text
    if isinstance(reason, Prepares):
        assert reason.line[0] == move
        end = view
        for step in reason.line:
            assert step in end.legal_moves()
            end = end.after(step)
        plan = list(legs(view, reason.line))
        if hasattr(reason, "because"):
            check(plan[0].view, plan[0].move, reason.because)
            text = reason.drawing
    for sentence in re.split(r"(?<=\.) ", text):
        told = holds(sentence, CLAIMS, view, move) or holds(sentence, PLAN_CLAIMS, view, plan)
        assert told, f"no check for: {sentence}"
