"""Why a move loses: which card is needed, by what, and what takes it away.

Every harm listed is a fact of the table. The samples only say which of them matters most.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from tutor.coach.habits.detectors import has_place, spaces
from tutor.coach.habits.planner import in_pile
from tutor.coach.habits.threes import shown_each_trip
from tutor.engine import odds
from tutor.rules import Card, View
from tutor.rules.cards import CHILDREN, DECK, KING, PARENTS
from tutor.rules.reach import Line
from tutor.words.grammar import kind_of, sentence
from tutor.words.lines import Leg, legs, played

if TYPE_CHECKING:
    from tutor.engine.odds.dead_ends import DeadEnd


class Loss(Enum):
    """What the harmed card loses."""

    PLACE = auto()
    SPACE = auto()
    SENT_HOME = auto()
    WAY_HOME = auto()
    REACH = auto()


class Harm(NamedTuple):
    """``culprit`` is the card that does it, or None for a draw. ``clause`` follows its name."""

    loss: Loss
    culprit: Card | None
    victim: Card
    clause: str
    #: How plainly the table shows it, which settles what the samples leave open.
    plain: float = 0

    def __str__(self) -> str:
        return sentence(f"{self.subject} {self.clause}")

    @property
    def subject(self) -> str:
        if self.culprit is None:
            return "drawing"
        return f"{'playing ' * (self.loss is Loss.REACH)}the {self.culprit.name}"


def harms_of(view: View, line: Line, better: Line) -> list[Harm]:
    """All that ``line`` does to cards and ``better`` does not."""
    shared = {(harm.loss, harm.victim) for harm in _in_columns(view, better)}
    harms = [harm for harm in _in_columns(view, line) if (harm.loss, harm.victim) not in shared]
    return [*harms, *_in_pile(view, line, played(view, line), played(view, better))]


def harm_of(view: View, line: Line, better: Line, sound: bool = False) -> Harm | None:
    """The one of those harms that loses most samples.

    Nearly every move covers a card. Of a ``sound`` line that is said only if it is soon due home.
    """
    there, harms = played(view, line), harms_of(view, line, better)
    moved = {(leg.card, leg.move.is_home) for leg in legs(view, better)}

    def is_planned(harm: Harm) -> bool:
        wants_home = (True, False) if harm.loss is Loss.REACH else (harm.loss is Loss.WAY_HOME,)
        return any((harm.victim, home) in moved for home in wants_home)

    def is_remote(harm: Harm) -> bool:
        return harm.loss is Loss.WAY_HOME and not _is_soon_home(there, harm.victim)

    if sound:
        harms = [harm for harm in harms if is_planned(harm) or not is_remote(harm)]
    if (there.turned, there.draw_pile) == (view.turned, view.draw_pile):
        # A move in the columns keeps a pile card out of reach only by spoiling the way to it.
        harms = [h for h in harms if h.loss is not Loss.REACH and is_planned(h)] or harms
    if len(harms) < 2:
        return next(iter(harms), None)
    ends = odds.dead_ends_of(view, there)

    def weight(harm: Harm) -> float:
        stops = sum(_stops(harm, end) for end in ends) / max(len(ends), 1)
        return stops + harm.plain + 0.5 * is_planned(harm)

    return max(harms, key=weight)


def _stops(harm: Harm, end: DeadEnd) -> bool:
    """Whether the harmed card is one that this lost sample is waiting for."""
    card = harm.victim
    bridges = card in end.pile and not end.stranded.isdisjoint(CHILDREN[card])
    if harm.loss is Loss.REACH:
        return card in end.pile and (card in end.wanted or (bridges and card in end.fitting))
    if harm.loss is Loss.WAY_HOME:
        return card in end.wanted
    return card in end.stranded or bridges


def _in_columns(view: View, line: Line) -> Iterator[Harm]:
    """The harms of each card move of ``line`` that still stand at its end."""
    end = played(view, line)
    for leg in legs(view, line):
        if leg.move.is_home:
            yield from _sent_home(leg, end)
        elif end.is_home(leg.card):
            continue
        elif leg.onto is None:
            yield from _space_taken(leg, end)
        else:
            yield from _place_taken(leg, leg.onto, end)
            clause = f"covers the {leg.onto.name}, which cannot go home while it lies there"
            if _lies_on(end, leg.card) == leg.onto:
                soon = _is_soon_home(end, leg.onto)
                yield Harm(Loss.WAY_HOME, leg.card, leg.onto, clause, 0.1 * soon)


def _is_soon_home(view: View, card: Card) -> bool:
    return card.rank - view.home[card.suit] <= 2


def _place_taken(leg: Leg, place: Card, end: View) -> Iterator[Harm]:
    twin = leg.card.twin
    if has_place(end, twin) or not (need := _need(end, twin, only=not in_pile(end, place.twin))):
        return
    only = f"only {kind_of(place)} {'left' if end.is_home(place.twin) else 'in the columns'}"
    taken = only if end.column_of(twin) and not end.column_of(place.twin) else place.name
    yield Harm(Loss.PLACE, leg.card, twin, f"takes the {taken}, which {need[0]}", need[1])


def _space_taken(leg: Leg, end: View) -> Iterator[Harm]:
    source = leg.view.column_uncovered_by(leg.move)
    if source and not source.face_down:
        return
    taken = "a space" if spaces(end) else "the only space"
    for king in (card for card in DECK if card.rank == KING and card != leg.card):
        column = end.column_of(king)
        if (not column or column.face_down) and (need := _need(end, king, only=not spaces(end))):
            yield Harm(Loss.SPACE, leg.card, king, f"takes {taken}, which {need[0]}", need[1])


def _sent_home(leg: Leg, end: View) -> Iterator[Harm]:
    if end.is_safe(leg.card):
        return
    twin = leg.card.twin
    only = not (end.column_of(twin) or in_pile(end, twin))
    for child in CHILDREN[leg.card]:
        if need := _need(end, child, only, it=" it"):
            yield Harm(Loss.SENT_HOME, leg.card, child, f"leaves play, though {need[0]}", need[1])
        elif _lies_on(end, child) == twin:
            clause = f"leaves play, though the {child.name} may need it to get off the {twin.name}"
            yield Harm(Loss.WAY_HOME, leg.card, twin, clause)


def _need(view: View, card: Card, only: bool, it: str = "") -> tuple[str, float] | None:
    """Why ``card`` wants a place, and how plainly. ``only`` if it has no other in sight."""
    name = f"the {card.name}"
    if column := view.column_of(card):
        if column.face_up[0] != card:
            return None
        verb = "needs" if only and not view.is_next_home(card) else "could use"
        return f"{name} {verb}{it} to get off column {column.number}", 0.3 if column.hidden else 0.1
    if in_pile(view, card):
        heads = [column.face_up[0] for column in view.columns if column.hidden and column.face_up]
        if child := next((head for head in heads if card in PARENTS[head]), None):
            return f"{name} in the pile could use{it} to carry the {child.name}", 0.2
        return f"{name} in the pile may need{it}", 0.02
    if view.is_home(card):
        return None
    return f"the unseen {card.name} may need{it}", 0.1


def _lies_on(view: View, card: Card) -> Card | None:
    column = view.column_of(card)
    index = column.face_up.index(card) if column else 0
    return column.face_up[index - 1] if column and index else None


def _in_pile(view: View, line: Line, there: View, here: View) -> Iterator[Harm]:
    """The pile cards that are out of reach ``there``, and played or within reach ``here``."""
    if view.rules.open_pile:
        return
    moves = list(legs(view, line))
    taker = _last_from_pile(moves)
    reach, shown = there.draws_to_reach(), shown_each_trip(there)
    kept, kept_each_trip = here.draws_to_reach(), shown_each_trip(here)
    for card in filter(None, there.turned + there.draw_pile):
        name, used = card.name, not in_pile(here, card)
        fits = 0.1 * (there.is_next_home(card) or has_place(there, card))
        if card not in reach and (used or card in kept):
            if card not in view.draws_to_reach():
                clause = f"leaves the {name} out of reach in the pile"
            elif moves:
                clause = f"puts the {name} out of reach in the pile"
            else:
                clause = f"passes the {name}, which later draws do not bring back"
            yield Harm(Loss.REACH, taker or (moves[0].card if moves else None), card, clause, fits)
        elif taker and card not in shown and card in kept_each_trip and view.rules.draw == 3:
            clause = f"regroups the threes, and later trips then skip the {name}"
            yield Harm(Loss.REACH, taker, card, clause, fits)
        elif used and not moves and view.rules.trips and card == view.top:
            yield Harm(Loss.REACH, None, card, f"passes the {name}, which then costs another trip")


def _last_from_pile(moves: Sequence[Leg]) -> Card | None:
    return next((leg.card for leg in reversed(moves) if leg.card == leg.view.top), None)
