"""Answers about the pile: what it holds, what shows when, and how likely an unseen card is."""

from __future__ import annotations

from dataclasses import replace
from math import comb

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import effect, steps
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Step, any_of
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import tutors_line
from tutor.rules import Card, View
from tutor.rules.cards import name_cards
from tutor.rules.position import Pile
from tutor.rules.reach import Line
from tutor.words.grammar import count
from tutor.words.lines import played

_PLAN_LENGTH = 4
_OFFERS = (q.AboutPile(q.PileAspect.USEFUL), q.Choose())


def about_pile(query: q.AboutPile, here: Situation) -> Answer:
    view = here.view
    if not facts.pile_of(view):
        return say("The pile is empty: every card of it has been played.", advice=here.advice)
    if query.aspect is q.PileAspect.USEFUL:
        return _useful(here)
    if query.aspect is q.PileAspect.SHIFT:
        return _shift(here, query.cards)
    said = {
        q.PileAspect.LEFT: (_this_trip(view), _to_come(view), _passed(view)),
        q.PileAspect.NEXT: (_next_trip(view), _this_trip(view)),
        q.PileAspect.SEEN: (_passed(view), _to_come(view)),
    }[query.aspect]
    return say(*said, advice=here.advice, offers=_OFFERS)


def _this_trip(view: View) -> str:
    tops = _tops(view.draw_pile, view.rules.draw)
    shows = view.rules.draw > 1 and any(tops)
    return f"On the rest of this trip these come to the top: {facts.listed(tops)}." if shows else ""


def _next_trip(view: View) -> str:
    if view.trip == view.rules.trips:
        return "This is your last trip, so the pile will not come round again."
    tops = _tops(facts.pile_of(view), view.rules.draw)
    unknown = " Each ? is a card that you have not seen." if None in tops else ""
    if not any(tops):
        return (
            "The next trip shows the same cards as this one, less any that you play. You "
            "have seen none yet."
        )
    return (
        "If you play no pile card, the next trip brings these to the top: "
        f"{facts.listed(tops)}.{unknown}"
    )


def _to_come(view: View) -> str:
    left = view.draw_pile
    if not left:
        back = "Draw, and the pile turns back in the same order." if view.can_draw else ""
        return f"The draw pile is empty. {back}".strip()
    size = f"The draw pile has {count(len(left), 'card')}"
    if any(left):
        return f"{size}, next first: {facts.listed(left)}."
    return f"{size}, still unseen. {facts.could_be(view)}"


def _passed(view: View) -> str:
    if not view.turned:
        return "The turned-over pile is empty."
    return (
        f"You have turned over {count(len(view.turned), 'card')}, the top one last: "
        f"{facts.listed(view.turned)}."
    )


def _tops(pile: Pile, draw: int) -> Pile:
    """The cards of ``pile`` that drawing brings to the top."""
    return tuple(pile[start : start + draw][-1] for start in range(0, len(pile), draw))


def shift_by(view: View, line: Line) -> str:
    """How ``line`` changes what the next trip shows, if it takes a card from the pile."""
    piles = facts.pile_of(view), facts.pile_of(played(view, line))
    if piles[0] == piles[1] or view.trip == view.rules.trips:
        return ""
    before, after = (_tops(pile, view.rules.draw) for pile in piles)
    gained = [card for card in after if card and card not in before]
    lost = [card for card in before if card and card not in after and card in piles[1]]
    if not gained and not lost:
        return "The later pile cards move up, but you have not seen them." if None in after else ""
    if not gained:
        return f"The next trip would then not show {facts.listed(lost)}."
    instead = f", in place of {facts.listed(lost)}" if lost else ""
    return f"The next trip would then show {facts.listed(gained)}{instead}."


def _shift(here: Situation, cards: tuple[Card, ...]) -> Answer:
    view = here.view
    if view.rules.draw == 1:
        said = (
            "In draw 1 nothing shifts: the other cards keep their order, and each comes to the top."
        )
        return say(said, advice=here.advice)
    pile = tuple(card for card in cards if card in facts.pile_of(view))
    if not (lines := Step(pile).lines(view) if pile and here.analysis.choice else []):
        said = (
            "The pile's order never changes, but taking a card out moves every later one up "
            "a place on the next trip. Moving a card in the columns shifts nothing."
        )
        stuck = (
            f"The {pile[0].name} cannot be played yet."
            if pile and not Step(pile).lines(view)
            else ""
        )
        return say(said, stuck, _next_trip(view), advice=here.advice)
    line = lines[0]
    shift = shift_by(view, line)
    lead = "Taking it moves every later pile card up a place." if shift else ""
    answer = moves.about_move(q.AboutMove(Step(pile)), here)
    said = (
        f"{lead} {shift}" if shift else "Taking it brings no new card to the top on the next trip."
    )
    return answer.opening(said, yes=None)


def _useful(here: Situation) -> Answer:
    view, pile = here.view, facts.pile_of(here.view)
    if here.analysis.choice is None:
        return say("No pile card that you can reach leads anywhere.", advice=here.advice)
    line = tutors_line(here.analysis, _PLAN_LENGTH)
    taken = [move.card for move in line if move.card and move.card in pile]
    idle = [card for card in view.draws_to_reach() if facts.places_for(view, card)]
    idle = [card for card in idle if card not in taken]
    fit = (
        "fit, but my plan does not need them" if idle[1:] else "fits, but my plan does not need it"
    )
    rest = [
        f"{'Also, ' if taken else 'Of those in reach, '}{name_cards(idle)} {fit} yet."
        if idle
        else "",
        f"You have not seen {count(unseen, 'pile card')}." if (unseen := pile.count(None)) else "",
    ]
    if not taken:
        lead = "My plan takes no card from the pile just now."
        return say(
            lead, " ".join(filter(None, rest)), advice=here.advice, subject=Subject(tuple(idle))
        )
    return say(
        f"From the pile, take {name_cards(taken)}.",
        f"My plan: {steps(view, line)}. {effect(view, line)}".strip(),
        " ".join(filter(None, rest)),
        yes=True,
        moves=line[:1],
        cards=tuple(taken),
        line=line,
        subject=Subject(tuple(taken), line[0], line=line),
    )


def card_chance(query: q.CardChance, here: Situation) -> Answer:
    """Every order of the unseen cards is equally likely, so this is only counting."""
    view, unseen = here.view, here.view.unknown_cards()
    wanted = query.cards or tuple(card for card in unseen if facts.places_for(view, card))
    name = any_of(query.cards) if query.cards else "a card that has a place now"
    left = [card for card in wanted if card in unseen]
    seen = facts.where_are(view, [c for c in wanted if c not in left]) if len(wanted) <= 4 else ""
    answer = say(seen, advice=here.advice, subject=Subject(tuple(left or wanted)), cards=wanted)
    if not left:
        return answer.opening(f"That is not down to chance: no unseen card is {name}.")
    groups = {
        "somewhere in the pile": facts.pile_of(view).count(None),
        "face down in a column": view.hidden,
    }
    one = "the next new card, drawn or turned," if all(groups.values()) else "the next new card"
    if query.column:
        column = view.columns[query.column - 1]
        if not column.hidden:
            return answer.opening(f"Column {column.number} has no hidden card.")
        one = f"the next hidden card in column {column.number}"
        groups = {f"among that column's {column.hidden} hidden cards": column.hidden}
    some = "at least one" if left[1:] else "it"
    among = [
        (
            f"The chance that {some} is {where} is "
            f"{_percent(1 - comb(len(unseen) - len(left), size) / comb(len(unseen), size))}."
        )
        for where, size in groups.items()
        if 1 < size < len(unseen) and len(left) <= 8
    ]
    if None not in facts.pile_of(view) and not query.column:
        among = [
            (
                f"You have seen the whole pile, so {'they are' if left[1:] else 'it is'} face "
                "down in the columns."
            )
        ]
    if query.cards and not query.column and view.hidden:
        among.append(facts.likeliest_column(view))
    share = f"{len(left)} in {len(unseen)}, or {_percent(len(left) / len(unseen))}"
    because = (
        f"You have not seen {count(len(unseen), 'card')}, and {len(left)} of them would do. They "
        "were shuffled, so each is as likely to be in one unseen place as in another."
    )
    answer = answer.opening(f"The chance that {one} is {name} is {share}.", " ".join(among))
    return replace(answer, because=(because,), yes=True if query.form is q.Form.CAN else None)


def _percent(share: float) -> str:
    return "100%" if share == 1 else "over 99%" if share > 0.99 else f"about {share:.0%}"
