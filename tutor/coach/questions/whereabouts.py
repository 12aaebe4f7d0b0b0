"""Sentences about one card: where it lies, what it waits for, and how it can be moved.

They work on the View alone, so none can give away a card that has not been seen.
"""

from __future__ import annotations

from collections.abc import Iterable

from tutor.coach.analysis import analyse
from tutor.coach.habits.planner import drawn_to, has_unseen, in_pile, plan_for
from tutor.rules import DRAW, Card, Column, Move, View
from tutor.rules.cards import CHILDREN, KING, PARENTS, join_words, name_cards
from tutor.rules.reach import Line
from tutor.words.grammar import count, sentence
from tutor.words.kinds import kind
from tutor.words.lines import legs
from tutor.words.standstill import standstill

#: Home is worth a mention as a card's way out when no more than this many must go first.
_NEAR_HOME = 3


def place_of(view: View, card: Card) -> str:
    """``is in column 3, under the 6♠``."""
    if view.is_home(card):
        return "is home"
    if column := view.column_of(card):
        cover = cover_of(view, card)
        return f"is in column {column.number}" + (f", under the {cover.name}" if cover else "")
    if card == view.top:
        return "is on top of the turned-over pile"
    if in_pile(view, card):
        draws = view.draws_to_reach().get(card)
        if view.top and view.turned[-2:-1] == (card,) and fits_now(view, view.top):
            return f"is in the pile, right under the {view.top.name}"
        return f"is in the pile, {count(draws, 'draw')} away" if draws else _OUT_OF_REACH
    return "has not been seen yet" if None in pile_of(view) else "is still face down in a column"


_OUT_OF_REACH = "is in the pile, but out of reach by drawing alone"


def where_are(view: View, cards: Iterable[Card]) -> str:
    """A sentence for each place that some of ``cards`` are in."""
    places: dict[str, list[Card]] = {}
    for card in cards:
        places.setdefault(place_of(view, card), []).append(card)
    said = []
    for place, there in places.items():
        verb, _, rest = place.partition(" ")
        verb = {"is": "are", "has": "have"}[verb] if there[1:] else verb
        said.append(sentence(f"{name_cards(there)} {verb} {rest}"))
    return " ".join(said)


def pile_of(view: View) -> tuple[Card | None, ...]:
    """The whole pile, in the order of a trip."""
    return view.turned + view.draw_pile


def cover_of(view: View, card: Card) -> Card | None:
    run = column.face_up if (column := view.column_of(card)) else (card,)
    return next(iter(run[run.index(card) + 1 :]), None)


def hides(view: View, card: Card) -> int:
    """How many hidden cards lie right under ``card``."""
    column = view.column_of(card)
    return column.hidden if column and column.face_up[0] == card else 0


def deepest_first(view: View) -> list[Column]:
    """The columns that still have a hidden card to turn."""
    return sorted((c for c in view.columns if c.hidden and c.face_up), key=lambda c: -c.hidden)


def spaces(view: View) -> list[int]:
    return [column.number for column in view.columns if column.empty]


def purposeful(view: View, moves: Iterable[Move]) -> list[Move]:
    """``moves`` without those that only shift a run between twins, or a king between spaces."""

    def shifts(card: Card, column: Column) -> bool:
        return column.face_up[0] != card or (card.rank == KING and not column.face_down)

    return [
        move
        for move in moves
        if not (move.card and move.column and (there := view.column_of(move.card)))
        or not shifts(move.card, there)
    ]


def clearable(view: View) -> list[Column]:
    """The columns that one move could empty, those with the shortest plan first."""
    bare = [c for c in view.columns if c.face_up and not c.face_down and c.face_up[0].rank != KING]
    plans = {column: plan_for(view, column.face_up[0]) for column in bare}
    return sorted(bare, key=lambda column: len(plan.moves) if (plan := plans[column]) else KING)


def wants(card: Card) -> str:
    """``a black 8``, ``an empty column``."""
    if card.rank == 1:
        return "its home pile"
    return "an empty column" if card.rank == KING else kind(card).neighbour(1)


def fits_now(view: View, card: Card) -> bool:
    """Whether ``card`` would have somewhere to go, if it could be picked up."""
    ends = {column.last for column in view.columns}
    if view.is_next_home(card) or ends.intersection(PARENTS[card]):
        return True
    return card.rank == KING and bool(spaces(view))


def places_for(view: View, card: Card) -> str:
    """Where a card could go if it could be picked up now: ``home or on the 8♠``."""
    ends = [column.last for column in view.columns if column.last in PARENTS[card]]
    places = ["home"] * view.is_next_home(card) + [f"on the {end.name}" for end in ends if end]
    places += ["into an empty column"] * (card.rank == KING and bool(spaces(view)))
    return join_words(places, "or") if places else ""


def needs(view: View, card: Card) -> str:
    """What ``card`` is waiting for, and where those cards are."""
    column = view.column_of(card)
    if column and column.face_up[0] != card and not view.rules.split_runs:
        text = f"In this game it changes column only together with the {column.face_up[0].name}."
    elif card.rank == 1:
        return f"The {card.name} can go home as soon as you can pick it up."
    elif card.rank == KING and column and not column.face_down:
        return (
            f"The {card.name} heads column {column.number} and covers nothing, so it need not "
            f"move. It {kind(card).takes}."
        )
    elif card.rank == KING:
        text = f"The {card.name} needs an empty column. {way_to_a_space(view)}"
    else:
        text = f"The {card.name} needs {wants(card)} to go on. {where_are(view, PARENTS[card])}"
    first = awaited_by(view, card, home=True)
    if first and len(first) <= _NEAR_HOME:
        return f"{text} Or it can go home after {name_cards(first)}."
    if not first and (cover := cover_of(view, card)):
        return f"{text} Or it can go home once the {cover.name} is off it."
    return text


def awaited_by(view: View, card: Card, *, home: bool = False) -> tuple[Card, ...]:
    """The cards that ``card`` waits for: those that it goes on, or that go home before it."""
    if home:
        return tuple(Card(rank, card.suit) for rank in range(view.home[card.suit] + 1, card.rank))
    waits = (view.column_of(card) or card == view.top) and not fits_now(view, card)
    return tuple(PARENTS[card]) if waits else ()


def way_to_a_space(view: View) -> str:
    if empty := spaces(view):
        return f"Column {empty[0]} is empty."
    if not (bare := clearable(view)):
        return "None is empty, and none can be until more hidden cards are turned."
    number, card = bare[0].number, bare[0].face_up[0]
    return f"The nearest to empty is column {number}, where the {card.name} needs {wants(card)}."


def safety(view: View, card: Card) -> str:
    """Whether ``card`` is safe to send home, once it can go."""
    if view.is_safe(card):
        return f"The {card.name} is safe to send home: no card still in play can need it."
    waiting = [child for child in CHILDREN[card] if not view.is_home(child)]
    is_not = "are not" if waiting[1:] else "is not"
    return (
        f"The {card.name} is not safe yet: {name_cards(waiting)} {is_not} home, "
        "and may need it to lie on."
    )


def way(view: View, card: Card, *, home: bool = False) -> Line:
    """A line with the cards seen that ends by moving ``card``: the tutor's own, if that does."""
    if card.rank == KING and not home and not hides(view, card) and view.column_of(card):
        return ()
    if not standstill(view) and (choice := analyse(view).choice):
        for length, move in enumerate(choice.line, 1):
            if move.card == card and (move.is_home or not home):
                return choice.line[:length]
    plan = plan_for(view, card, home=home)
    return plan.line(view) if plan else ()


def steps(view: View, line: Line) -> str:
    """Every card move of ``line`` in words, with no capital and no full stop."""
    plan = list(legs(view, line))
    if not plan:
        return "draw" if len(line) == 1 else f"draw {len(line)} times"
    orders = [leg.order for leg in plan]
    if len(orders) > 1:
        orders[-1] = f"then {orders[-1]}"
    return "; ".join(orders)


def outcome(view: View, line: Line, subject: str = "That") -> str:
    """The hidden cards that ``line`` turns and the columns that it empties, as a sentence."""
    plan, end = list(legs(view, line)), played(view, line)
    turned = [f"column {leg.turns}" for leg in plan if leg.turns]
    done = [f"turns a hidden card in {turned[0]}"] if len(turned) == 1 else []
    done += [f"turns {len(turned)} hidden cards, in {join_words(turned)}"] if turned[1:] else []
    done += [f"empties column {number}" for number in spaces(end) if number not in spaces(view)]
    return f"{subject} {join_words(done)}." if done else ""


def empties(view: View, line: Line) -> bool:
    return len(spaces(played(view, line))) > len(spaces(view))


def played(view: View, line: Line) -> View:
    for move in line:
        view = view.after(move)
    return view


def on_top(view: View, card: Card) -> tuple[Line, View] | None:
    """The draws that bring a pile card to the top, and the table then."""
    there = drawn_to(view, card) if in_pile(view, card) else None
    return ((DRAW,) * view.draws_to_reach()[card], there) if there else None


def shows_after(view: View, line: Line) -> str:
    """``after 3 draws``, ``once you send the A♥ home``."""
    if any(move.card for move in line):
        return f"once you {steps(view, line)}"
    return f"after {count(len(line), 'draw')}"


def unseen_places(view: View) -> str:
    """Where a card can be that has not been seen."""
    in_columns = f"one of the {view.hidden} hidden cards" if view.hidden > 1 else "the hidden card"
    if not has_unseen(view):
        return f"{in_columns} in the columns"
    drawn = "in the part of the draw pile that you have not seen"
    return f"{in_columns}, or {drawn}" if view.hidden else drawn
