"""Sentences about where cards lie and what they wait for.

They work on the View alone, so none can give away a card that has not been seen. None advises.
"""

from __future__ import annotations

from collections.abc import Iterable

from tutor.rules import DECK, Card, Column, View
from tutor.rules.cards import ACE, CHILDREN, KING, PARENTS, join_words, name_cards
from tutor.words.grammar import count, sentence
from tutor.words.kinds import kind

#: Home is worth a mention as a card's way out when no more than this many must go first.
_NEAR_HOME = 2
_MOST_LISTED = 16


def pile_of(view: View) -> tuple[Card | None, ...]:
    """The whole pile, in the order of a trip."""
    return view.turned + view.draw_pile


def cover_of(view: View, card: Card) -> Card | None:
    """The card that lies on ``card`` in its column."""
    run = column.face_up if (column := view.column_of(card)) else (card,)
    return next(iter(run[run.index(card) + 1 :]), None)


def hides(view: View, card: Card) -> int:
    """How many hidden cards lie right under ``card``."""
    column = view.column_of(card)
    return column.hidden if column and column.face_up[0] == card else 0


def deepest_first(view: View) -> list[Column]:
    """The columns that still have a hidden card to turn."""
    return sorted((c for c in view.columns if c.hidden and c.face_up), key=lambda c: -c.hidden)


def blocked(view: View) -> list[Column]:
    """The columns whose hidden cards lie under a card with no place, the deepest first."""
    return [c for c in deepest_first(view) if not places_for(view, c.face_up[0])]


def spaces(view: View) -> list[int]:
    return [column.number for column in view.columns if column.empty]


def bare_columns(view: View) -> list[Column]:
    """The columns that one move could empty."""
    return [c for c in view.columns if c.face_up and not c.face_down and c.face_up[0].rank != KING]


def places_for(view: View, card: Card) -> list[str]:
    """Where ``card`` could go if it could be picked up now: ``home``, ``on the 8♠``."""
    places = ["home"] if view.is_next_home(card) and not cover_of(view, card) else []
    places += [f"on the {c.last.name}" for c in view.columns if c.last and card.fits_on(c.last)]
    return [*places, "into an empty column"] if card.rank == KING and spaces(view) else places


def goes_first(view: View, card: Card) -> tuple[Card, ...]:
    """The cards that must go home before ``card``."""
    return tuple(Card(rank, card.suit) for rank in range(view.home[card.suit] + 1, card.rank))


def waits_for(view: View, card: Card) -> tuple[Card, ...]:
    """The cards that ``card`` could lie on, but for one that it lies on already."""
    return tuple(p for p in PARENTS[card] if cover_of(view, p) != card and card.rank != ACE)


def wants(card: Card) -> str:
    """``a black 8``, ``an empty column``."""
    return "an empty column" if card.rank == KING else kind(card).neighbour(1)


def place_of(view: View, card: Card) -> str:
    """``is in column 3, under the 6♠``."""
    if view.is_home(card):
        return "is home"
    if column := view.column_of(card):
        above = f", under the {cover.name}" if (cover := cover_of(view, card)) else ""
        below = f", on {count(hidden, 'hidden card')}" if (hidden := hides(view, card)) else ""
        return (
            f"is in column {column.number}{below}{' and' + above[1:] if above and below else above}"
        )
    if card == view.top:
        return "is on top of the turned-over pile"
    if card not in pile_of(view):
        return "has not been seen yet" if None in pile_of(view) else "is face down in a column"
    if draws := view.draws_to_reach().get(card):
        return f"is in the pile, {count(draws, 'draw')} away"
    if view.top and view.turned[-2:-1] == (card,):
        return f"is in the pile, right under the {view.top.name}"
    return "is in the pile, where drawing alone does not reach it"


def where_are(view: View, cards: Iterable[Card]) -> str:
    """A sentence for each place that some of ``cards`` are in."""
    places: dict[str, list[Card]] = {}
    for card in cards:
        places.setdefault(place_of(view, card), []).append(card)
    said = []
    for place, there in places.items():
        if there[1:]:
            place = place.replace("is ", "are ").replace("has ", "have ").replace("h it", "h them")
        said.append(sentence(f"{name_cards(there)} {place}"))
    return " ".join(said)


def prospects(view: View, cards: Iterable[Card]) -> str:
    """Where ``cards`` are, and for those in the pile whether they have a place to come down to."""
    cards = list(cards)
    in_pile = [card for card in cards if card in pile_of(view)]
    said = [where_are(view, in_pile)]
    if in_pile and not any(places_for(view, card) for card in in_pile):
        said.append(f"{'They need' if in_pile[1:] else 'It needs'} {wants(in_pile[0])} first.")
    said.append(where_are(view, (card for card in cards if card not in in_pile)))
    return " ".join(filter(None, said))


def needs(view: View, card: Card) -> str:
    """What a card with no move is waiting for, and where that is."""
    return f"The {card.name} {lacks(view, card)}. {helpers(view, card)}".strip()


def lacks(view: View, card: Card) -> str:
    """``needs a black 8``."""
    column = view.column_of(card)
    if column is None and (places := places_for(view, card)):
        when = "now" if card == view.top else "once it is on top"
        return f"can go {join_words(places, 'or')} {when}"
    if is_settled_king(view, card):
        return "heads its column and covers nothing, so it need not move"
    if column and column.face_up[0] != card and not view.rules.split_runs:
        return "changes column only with its whole run, in this game"
    if card.rank == ACE:
        return "has a card to get off it"
    if len(parents := waits_for(view, card)) == 1:
        return (
            f"already lies on the {parents[0].twin.name}, and the {parents[0].name} is its "
            "only other place"
        )
    return f"needs {wants(card)}"


def helpers(view: View, card: Card) -> str:
    """Where the cards are that would give ``card`` a move."""
    if is_settled_king(view, card) or (places_for(view, card) and not view.column_of(card)):
        return ""
    said = nearest_space(view) if card.rank == KING else prospects(view, waits_for(view, card))
    return f"{said} {_or_home(view, card)}".strip()


def is_settled_king(view: View, card: Card) -> bool:
    column = view.column_of(card)
    return card.rank == KING and column is not None and not column.face_down


def waiting_kings(view: View) -> tuple[Card, ...]:
    """The kings in sight that could use an empty column."""
    kings = (card for card in DECK if card.rank == KING)
    return tuple(king for king in kings if hides(view, king) or king in pile_of(view))


def at_stake(view: View, card: Card) -> str:
    """What moving the first card of a column would bring."""
    column = view.column_of(card)
    if column is None or column.face_up[0] != card or is_settled_king(view, card):
        return ""
    if column.hidden:
        return f"It covers {count(column.hidden, 'hidden card')} in column {column.number}."
    empties = f"Moving it would empty column {column.number}"
    if kings := waiting_kings(view):
        return f"{empties}, which {name_cards(kings, 'or')} could use."
    return f"{empties}, but no king is waiting for one."


def chance_to_show(view: View, cards: Iterable[Card]) -> str:
    """How the unseen ones among ``cards`` can come to light, and how likely that is."""
    unseen = view.unknown_cards()
    if not (left := [card for card in cards if card in unseen]):
        return ""
    how = "drawing, or by turning hidden cards" if None in pile_of(view) else "turning hidden cards"
    said = f"You can find {name_cards(left, 'or')} only by {how}, in whichever column you can."
    return f"{said} Each new card has a chance of {len(left)} in {len(unseen)}."


def _or_home(view: View, card: Card) -> str:
    first, cover = goes_first(view, card), cover_of(view, card)
    if not first:
        return f"The {card.name} can also go home once the {cover.name} is off it." if cover else ""
    if len(first) > _NEAR_HOME:
        return ""
    after = (
        f"{name_cards(first)}, which {place_of(view, first[0])}"
        if not first[1:]
        else name_cards(first)
    )
    return f"The {card.name} could also go home after {after}."


def nearest_space(view: View) -> str:
    if empty := spaces(view):
        return f"Column {empty[0]} is empty."
    if not (bare := bare_columns(view)):
        return "No column can be emptied until more hidden cards are turned."
    column = max(bare, key=lambda column: bool(places_for(view, column.face_up[0])))
    card = column.face_up[0]
    state = "can move now" if places_for(view, card) else f"needs {wants(card)}"
    return f"Column {column.number} would be empty without the {card.name}, which {state}."


def for_a_space(view: View, card: Card) -> tuple[Card, ...]:
    """What a king waits for: the places of a card that would leave its column empty."""
    bare = bare_columns(view) if card.rank == KING and not spaces(view) else []
    return waits_for(view, bare[0].face_up[0]) if bare else ()


def safety(view: View, card: Card) -> str:
    """Whether ``card`` is safe to send home, once it can go."""
    if view.is_safe(card):
        return f"The {card.name} is safe to send home: no card still in play needs it as a place."
    waiting = [child for child in CHILDREN[card] if not view.is_home(child)]
    is_not = "are not" if waiting[1:] else "is not"
    return (
        f"The {card.name} is not safe yet: {name_cards(waiting)} {is_not} home, "
        "and may need it to lie on."
    )


def unseen_places(view: View) -> str:
    """Where a card can be that has not been seen."""
    places = []
    if view.hidden:
        places.append(f"the {count(view.hidden, 'hidden card')} in the columns")
    if unknown := pile_of(view).count(None):
        places.append(f"the {count(unknown, 'pile card')} that you have not seen")
    return f"among {join_words(places, 'or')}"


def likeliest_column(view: View) -> str:
    """Where a card most likely is, if it is face down."""
    if not (deepest := deepest_first(view)):
        return ""
    most = [str(column.number) for column in deepest if column.hidden == deepest[0].hidden]
    which = f"columns {join_words(most)} hide" if most[1:] else f"column {most[0]} hides"
    return f"Every hidden place is as likely as another, and {which} most."


def could_be(view: View) -> str:
    """What any one unseen card could be."""
    unseen = sorted(view.unknown_cards())
    if not unseen[1:]:
        return f"It must be {name_cards(unseen)}, the only card that you have not seen."
    which = f": {listed(unseen)}" if len(unseen) <= _MOST_LISTED else ""
    return (
        f"Each could be any of the {len(unseen)} that you have not seen, all equally likely{which}."
    )


def out_of_reach(view: View, card: Card) -> str:
    """Why drawing does not bring a pile card to the top, and what would."""
    pile = pile_of(view)
    place = pile.index(card) + 1
    if view.trip == view.rules.trips:
        return "This is your last trip, so it shows only if you play the cards that lie on it."
    over = pile[place : place + -place % view.rules.draw]
    covers = name_cards(filter(None, over)) if over and all(over) else "the rest of its three"
    said = f"It is card {place} of the pile, so a new trip leaves it under {covers}."
    if place <= view.rules.draw:
        return (
            f"{said} It shows once that is played." if not over[1:] else f"{said} Play those first."
        )
    shift = count(place % view.rules.draw, "card")
    return f"{said} Play what covers it, or take {shift} from before it, and it comes to the top."


def listed(cards: Iterable[Card | None]) -> str:
    """``4♥ 9♠ ?``, in order."""
    return " ".join(card.name if card else "?" for card in cards)
