"""A plan as a chain of needs: which later step needs each one, and how to tell that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from tutor.rules import DRAW, Card, View
from tutor.rules.cards import KING, name_cards
from tutor.rules.reach import Line
from tutor.words.lines import Leg


def replayed(view: View, plan: Sequence[Leg]) -> list[Leg] | None:
    """The same card moves from another table, with the draws that they need there."""
    done = list(replay(view, plan))
    return done if len(done) == len(plan) else None


def line_of(plan: Iterable[Leg]) -> Line:
    """The legs as ordinary moves, each pile card straight after its draws."""
    return tuple(move for leg in plan for move in (*[DRAW] * leg.draws, leg.move))


def replay(view: View, plan: Sequence[Leg]) -> Iterator[Leg]:
    """As many of the card moves as can be made. A card takes another place if its own is gone."""
    for leg in plan:
        draws = 0
        if leg.card in view.turned or leg.card in view.draw_pile:
            if leg.card not in (reach := view.draws_to_reach()):
                return
            view, draws = view.drawn_to(leg.card), reach[leg.card]
        moves = [
            m for m in view.legal_moves() if (m.card, m.is_home) == (leg.card, leg.move.is_home)
        ]
        if not moves:
            return
        move = leg.move if leg.move in moves else moves[0]
        yield Leg(view, move, leg.card, draws)
        view = view.after(move)


def needed(start: View, plan: Sequence[Leg]) -> list[Leg]:
    """The last leg of ``plan``, and those that it cannot do without."""
    kept = list(plan)
    while True:
        spare = [leg for leg in reversed(kept[:-1]) if not _sends_another_home(leg, kept)]
        groups: list[tuple[Leg, ...]] = [(leg,) for leg in spare]
        if start.rules.draw == 3:
            # Two or three pile cards may cancel each other's shifts.
            from_pile = [leg for leg in spare if leg.card == leg.view.top]
            groups += [*combinations(from_pile, 2), *combinations(from_pile, 3)]
        shorter = ([leg for leg in kept if all(leg is not it for it in group)] for group in groups)
        fewer = next((legs for legs in shorter if replayed(start, legs)), None)
        if fewer is None:
            return kept
        kept = fewer


def _sends_another_home(leg: Leg, plan: Sequence[Leg]) -> bool:
    following = Card(leg.card.rank + 1, leg.card.suit), True
    return leg.move.is_home and any(other.what == following for other in plan)


class Link(NamedTuple):
    """``leg`` waits for ``needs``. ``words`` say how, to follow the name of its card."""

    leg: Leg
    needs: Leg
    kind: str
    words: str


def links_of(start: View, plan: Sequence[Leg]) -> list[Link]:
    """For each leg but the last, the first later one that waits for it. Every leg is needed."""
    links = []
    for at, leg in enumerate(plan[:-1]):
        made = len(list(replay(start, [*plan[:at], *plan[at + 1 :]])))
        link = _link(start, plan[min(made + 1, len(plan) - 1)], leg)
        if link.kind == "space" and any(map(_fills_a_space, plan[:at])):
            # The earlier space might have served this king as well.
            link = link._replace(words=f"is to take the column left by the {leg.card.name}")
        links.append(link)
    return links


def _fills_a_space(leg: Leg) -> bool:
    return leg.card.rank == KING and not leg.move.is_home


def chains(links: Sequence[Link]) -> list[list[Link]]:
    """The links from the goal back to the first leg, and then each branch that this leaves out."""
    untold, found = {id(link.needs): link for link in links}, []
    while untold:
        chain = [untold.pop(next(iter(untold)))]
        while id(chain[0].leg) in untold:
            chain.insert(0, untold.pop(id(chain[0].leg)))
        found.append(chain)
    goal = found[0][0]
    if goal.leg.turns and goal.leg.move.is_home and goal.kind == "cover":
        found[0][0] = goal._replace(words=f"must go home, but {goal.words}")
    return found


def _link(start: View, leg: Leg, needs: Leg) -> Link:
    name, source = f"the {needs.card.name}", needs.view.column_of(needs.card)
    under = needs.view.card_under(needs.card)
    lies = "lies" if under == start.card_under(needs.card) else "will lie"
    if leg.card == needs.card:
        kind, words = "again", "must first leave the pile" if not source else "must move first"
    elif leg.onto == needs.card:
        kind, words = "place", f"needs {name}"
    elif under == leg.card:
        kind, words = "cover", f"{lies} under {name}"
    elif under and under == leg.onto:
        kind, words = "cover", f"needs the {under.name}, which {lies} under {name}"
    elif leg.move.is_home and needs.move.is_home and leg.card.suit == needs.card.suit:
        kind, words = "home", f"can go home after {name}"
    elif leg.card.rank == KING and source and leg.move.column == source.number and not under:
        kind, words = "space", f"needs a column cleared of {name}"
    elif needs.card == needs.view.top and leg.card == leg.view.top:
        shows = leg.card in needs.view.after(needs.move).draws_to_reach()
        kind, words = "shift", f"{'shows' if shows else 'comes nearer'} once you have taken {name}"
    else:
        kind, words = "other", f"waits for {name}"
    return Link(leg, needs, kind, words)


def tell_chain(links: Sequence[Link]) -> str:
    """``the 6♥ needs the 7♠, which needs the 8♦``. Three like links in a row are told as one."""
    clauses, at = [], 0
    while at < len(links):
        kind, run = links[at].kind, 1
        while at + run < len(links) and links[at + run].kind == kind:
            run += 1
        if run > 2 and kind in _RUNS:
            cards = name_cards(link.needs.card for link in links[at : at + run])
            clauses.append(_RUNS[kind].format(cards))
            at += run
        else:
            clauses.append(links[at].words)
            at += 1
    return f"the {links[0].leg.card.name} {', which '.join(clauses)}"


_RUNS = {"place": "needs, in turn, {}", "home": "can go home after {}"}
