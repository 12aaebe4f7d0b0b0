"""What a plan is for, told from its goal back to its first card move."""

from __future__ import annotations

from collections.abc import Sequence

from tutor.rules import View
from tutor.words.grammar import sentence, word_count
from tutor.words.lines import Leg
from tutor.words.needs import chains, links_of, replayed, tell_chain

#: Needs with more chains or words than this are hard to follow, so the moves are listed instead.
_MOST_CHAINS, _MOST_WORDS = 2, 32


def aim_of(start: View, plan: Sequence[Leg]) -> str:
    """``To dig out column 5, the 6♥ needs the 7♠, which needs the 8♦.`` It names every leg."""
    if not plan:
        return ""
    last = plan[-1]
    if len(plan) == 1:
        return f"The {last.card.name} can turn a card in column {last.turns}." if last.turns else ""
    found = chains(links_of(start, replayed(start, plan) or plan))
    needs = "; and ".join(map(tell_chain, found))
    too_long = len(found) > _MOST_CHAINS or word_count(needs) > _MOST_WORDS
    return _for_the_goal(last, _in_turn(start, plan) if too_long else needs)


def short_aim_of(start: View, plan: Sequence[Leg]) -> str:
    """The whole plan in the fewest words."""
    aim = aim_of(start, plan)
    if len(plan) < 3:
        return aim
    return min(aim, _for_the_goal(plan[-1], _in_turn(start, plan)), key=word_count)


def _for_the_goal(last: Leg, way: str) -> str:
    return f"To dig out column {last.turns}, {way}." if last.turns else sentence(way)


def _in_turn(start: View, plan: Sequence[Leg]) -> str:
    """``play in turn: 2♣, 3♣ home; 5♠ on 6♦ to reach 9♥; 9♥ on 10♠; 8♣ on 9♥``."""
    plan = replayed(start, plan) or plan
    words = ""
    for link, following in zip(links_of(start, plan), plan[1:], strict=True):
        leg = link.needs
        if link.kind == "shift":
            words += f"{_step(leg)} to reach {link.leg.card.name}; "
        elif leg.move.is_home and following.move.is_home:
            words += f"{leg.card.name}, "
        else:
            words += f"{_step(leg)}; "
    return f"play in turn: {words}{_step(plan[-1])}"


def _step(leg: Leg) -> str:
    return f"{leg.card.name} {f'on {leg.onto.name}' if leg.onto else leg.place}"


def drawing_to(first: Leg) -> str:
    """The card that a plan's draws are for, and what to do with it."""
    if first.draws:
        return sentence(first.order)
    shown = first.view.top
    return f"Draw on{f' to the {shown.name}' if shown else ''}, then {first.order}."
