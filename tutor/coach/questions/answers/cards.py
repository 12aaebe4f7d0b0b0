"""Answers about a card: where it is, what it is good for, and what to do about it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import opens, tell_way
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Cards, Step, any_of
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import Way, way_to_move
from tutor.rules import Card, View
from tutor.rules.cards import ACE, CHILDREN, name_cards
from tutor.words.grammar import count, sentence
from tutor.words.kinds import kind
from tutor.words.lines import cards_of, legs

_MOST_TOLD = 3


def about_card(query: q.AboutCard, here: Situation) -> Answer:
    return _ANSWERS[query.aspect](here, query.cards)


def _by_interest(here: Situation, cards: Cards) -> list[Card]:
    """Those in the tutor's plan first, then those that cover most. Settled cards are left out."""
    view, planned = here.view, [move.card for move in here.line]

    def unsettled(card: Card) -> bool:
        column = view.column_of(card)
        leads = column is not None and column.face_up[0] == card
        column_hides = leads and column is not None and (column.hidden or not column.face_up[1:])
        return (
            (bool(column_hides) and not facts.is_settled_king(view, card))
            or card in facts.pile_of(view)
            or card in planned
        )

    kept = list(filter(unsettled, cards)) or sorted(cards, key=view.is_home)
    return sorted(kept, key=lambda card: (card not in planned, -facts.hides(view, card)))


def _each(one: Callable[[Situation, Card], Answer]) -> Callable[[Situation, Cards], Answer]:
    """The full answer for the card that matters most, and a word on each of the others."""

    def answer(here: Situation, cards: Cards) -> Answer:
        if set(cards) <= set(here.view.unknown_cards()):
            return moves.not_seen(here, cards)
        first, *rest = _by_interest(here, cards)[:_MOST_TOLD]
        told = one(here, first)
        others = (
            _in_brief(here, card, twin_told=facts.wants(card) == facts.wants(first))
            for card in rest
        )
        if rest and not told.moves and facts.hides(here.view, first):
            told = told.opening(f"Of those, the {first.name} matters most.")
        return told.adding(*others, cards=(*told.cards, *rest))

    return answer


def _in_brief(here: Situation, card: Card, twin_told: bool = False) -> str:
    view = here.view
    where = f"The {card.name} {facts.place_of(view, card)}"
    if card in view.unknown_cards() or view.is_home(card):
        return f"{where}."
    if legal := Step((card,)).moves(view):
        return moves.judge(here, legal).body[0]
    helpers = "" if twin_told else facts.helpers(view, card)
    return f"{where}, and {facts.lacks(view, card)}. {helpers}".strip()


def _free(here: Situation, card: Card) -> Answer:
    """To free a covered card is to move what lies on it."""
    view, column = here.view, here.view.column_of(card)
    if column is None or column.face_up[0] == card:
        return moves.move_card(here, card)
    if cover := facts.cover_of(view, card):
        lead = f"The {card.name} is free once the {cover.name} is off it."
        answer = moves.move_card(here, cover).opening(lead, yes=None)
    else:
        answer = moves.move_card(here, card)
    first = column.face_up[0]
    beneath = f"The hidden cards of column {column.number} are under the {first.name}."
    return answer.adding(f"{beneath} {_state(view, first)}" if column.hidden else "")


def _state(view: View, card: Card) -> str:
    if Step((card,)).moves(view):
        return f"The {card.name} has a place now."
    return facts.needs(view, card)


def _all_about(here: Situation, card: Card) -> Answer:
    """How it can move, and which card is waiting to go on it."""
    view = here.view
    waiting = _frees(view, card)
    place = waiting and not facts.cover_of(view, card) and not view.is_home(card)
    also = f"The {card.name} is itself a place for {name_cards(waiting, 'or')}." if place else ""
    return moves.move_card(here, card).adding(also, yes=None)


def _find(here: Situation, cards: Cards) -> Answer:
    view, unseen, subject = here.view, here.view.unknown_cards(), here.subject
    wanting = [card for card in subject.cards[:1] if set(cards) == set(facts.waits_for(view, card))]
    why = "".join(f"The {card.name} needs {facts.wants(card)}. " for card in wanting)
    if set(cards) <= set(unseen):
        return moves.not_seen(here, cards).opening(why.strip())
    in_play = tuple(card for card in cards if card not in unseen and not view.is_home(card))
    rest = f" An unseen card is {facts.unseen_places(view)}."
    rest = rest if set(cards) & set(unseen) and None in facts.pile_of(view) else ""
    answer = say(f"{why}{facts.where_are(view, cards)}{rest}", advice=here.advice, cards=cards)
    answer = answer.adding(
        "" if in_play or set(cards).isdisjoint(unseen) else facts.likeliest_column(view)
    )
    if not in_play or len(cards) > 4:
        return replace(answer, subject=Subject(tuple(c for c in cards if not view.is_home(c))))
    in_pile = tuple(card for card in in_play if card in facts.pile_of(view))
    card = _by_interest(here, in_pile or in_play)[0]
    if card in subject.needed and (cover := facts.cover_of(view, card)):
        once = f"The {card.name} is free once the {cover.name} is off it."
        answer = answer.adding(f"{once} {_state(view, cover)}")
    else:
        answer = _with_its_way(here, answer, card, brief=True)
    return replace(answer, subject=replace(answer.subject, cards=(card,)))


def _with_its_way(here: Situation, answer: Answer, card: Card, brief: bool = False) -> Answer:
    """``answer``, followed by how the card can be played, or what it lacks."""
    view = here.view
    if view.column_of(card) and not facts.hides(view, card) and not view.is_next_home(card):
        return answer
    if (way := way_to_move(here.analysis, card)) and not (way.fault and brief):
        told = tell_way(here, way)
        return replace(told, body=answer.body + told.body, cards=answer.cards + told.cards)
    buried = card in facts.pile_of(view) and card not in view.draws_to_reach()
    reach = f"{facts.out_of_reach(view, card)} " if buried else ""
    return answer.adding(f"{reach}{_state(view, card)}")


def _in_pile(here: Situation, cards: Cards) -> Answer:
    pile = facts.pile_of(here.view)
    if there := tuple(card for card in cards if card in pile):
        return _find(here, there).opening(f"The pile holds {name_cards(there)}.", yes=True)
    answer = _find(here, cards)
    if None in pile and set(cards) & set(here.view.unknown_cards()):
        return answer.opening(f"It may be, but you have not seen {any_of(cards)} there yet.")
    return answer.opening(f"The pile does not hold {any_of(cards)}.", yes=False)


def _reach(here: Situation, cards: Cards) -> Answer:
    view = here.view
    reach = view.draws_to_reach()
    if not (there := [card for card in cards if card in facts.pile_of(view)]):
        return _each(_free)(here, cards)
    there.sort(key=lambda card: reach.get(card, len(facts.pile_of(view)) * 2))
    answer = say(facts.where_are(view, there), advice=here.advice, cards=tuple(there))
    if there[0] == view.top and here.analysis.choice:
        if (step := Step((there[0],))).moves(view):
            return moves.skip_move(q.SkipMove(step), here)
        return moves.move_card(here, there[0]).opening(moves.if_left(view, there[0]))
    if there[0] in reach:
        soon = reach[there[0]] * view.rules.draw < len(view.draw_pile) + view.rules.draw
        when = f"{'this' if soon else 'the next'} trip{', before the rest' if there[1:] else ''}"
        comes = f"The {there[0].name} comes to the top on {when}."
        answer = answer.opening(comes) if there[1:] else answer.adding(comes)
    answer = _with_its_way(here, answer, there[0])
    if answer.line and there[0] not in reach:
        later = any(leg.view.trip > view.trip for leg in legs(view, answer.line))
        when = " on a later trip" if later else ""
        lead = f"You can get it{when}, in {count(len(answer.line), 'move')} with the draws."
        where, *way = answer.body
        answer = replace(answer, body=(lead, f"{where} {facts.out_of_reach(view, there[0])}", *way))
    elif there[0] not in reach:
        answer = answer.opening("I see no way to get it and play it yet.")
    needed = facts.waits_for(view, there[0])
    return replace(answer, subject=replace(answer.subject, cards=(there[0],), needed=needed))


def _under(here: Situation, card: Card) -> Answer:
    view, column = here.view, here.view.column_of(card)
    if card in view.turned[1:]:
        below = view.turned[view.turned.index(card) - 1]
        lead = f"The {below.name if below else 'next card'} lies under the {card.name} in the pile."
        if card == view.top:
            lead += f" Only the top card plays, so the {card.name} has to go first."
        return moves.move_card(here, card).opening(lead, yes=None)
    if column is None:
        return moves.move_card(here, card)
    first = column.face_up[0]
    run = column.face_up[: column.face_up.index(card)]
    said = [f"The {card.name} lies on {name_cards(reversed(run))}."] if run else []
    if not column.hidden:
        return say(*said, f"Column {column.number} has no hidden card.", advice=here.advice)
    hidden = count(column.hidden, "hidden card")
    said.append(f"Column {column.number} has {hidden}, and I do not peek. {facts.could_be(view)}")
    answer = moves.move_card(here, first).opening(" ".join(said), yes=None)
    return replace(answer, subject=replace(answer.subject, needed=()))


def _takes(here: Situation, cards: Cards) -> Answer:
    """What a card is good for is the cards that can lie on it."""
    view = here.view
    card = min(
        cards,
        key=lambda c: (
            view.is_home(c),
            not _frees(view, c),
            bool(facts.cover_of(view, c)),
            not view.column_of(c),
        ),
    )
    if card.rank == ACE:
        lead = "Nothing goes on an ace in the columns. Its use is to start a home pile."
        return moves.move_card(here, card).opening(lead, yes=None)
    children = CHILDREN[card]
    name = any_of(cards if set(cards) == {card, card.twin} else [card])
    lead = f"{sentence(f'{name} {kind(card).takes}')} {facts.prospects(view, children)}"
    if legal := Step(children, (card,)).moves(view):
        answer = moves.judge(here, legal).opening(lead, yes=None)
    elif way := _way_onto(here, card):
        answer = tell_way(here, way).opening(lead, _worth(view, card))
    else:
        cover = facts.cover_of(view, card)
        state = "" if view.column_of(card) else _in_brief(here, card)
        state = f"The {cover.name} lies on the {card.name} now." if cover else state
        answer = say(lead, _worth(view, card), state, advice=here.advice, subject=Subject((card,)))
    subject = replace(answer.subject, cards=(card,), needed=children)
    because = f"A card in the columns is worth what can lie on it. {_worth(view, card)}"
    return replace(answer, cards=(card, *children), subject=subject, because=(because,))


def _use(here: Situation, cards: Cards) -> Answer:
    """Whether the card is wanted now, and then what can lie on it."""
    view, answer = here.view, _takes(here, cards)
    card = (*answer.subject.cards, *cards)[0]
    if card in here.subject.cards:
        # "So should I?" still means the move that was being weighed.
        answer = replace(answer, subject=replace(here.subject, needed=answer.subject.needed))
    if card.rank == ACE or view.is_home(card):
        return answer
    if view.is_next_home(card):
        return answer.opening(facts.safety(view, card))
    if card in cards_of(legs(view, here.line)):
        return answer.opening("It is of use now: my plan needs it.")
    if _frees(view, card) and set(cards) - {card, card.twin}:
        return answer.opening(f"Of those, {kind(card).one} is of use now, as a place.")
    if _frees(view, card) or (answer.line and opens(view, answer.line)):
        return answer.opening("It can be of use, as a place.")
    if all(map(view.is_home, CHILDREN[card])):
        return answer.opening("It is not needed as a place.")
    return answer.opening("It frees no hidden card just now, but may be wanted as a place later.")


def _frees(view: View, card: Card) -> list[Card]:
    """The cards that ``card`` would take off hidden ones."""
    return [child for child in CHILDREN[card] if facts.hides(view, child)]


def _way_onto(here: Situation, card: Card) -> Way | None:
    """A way that ends by putting another card on ``card``."""
    ways = filter(None, (way_to_move(here.analysis, child) for child in CHILDREN[card]))
    onto = [way for way in ways if [*legs(way.view, way.line)][-1].onto == card]
    return min(onto, key=lambda way: way.effort, default=None)


def _worth(view: View, card: Card) -> str:
    if freed := _frees(view, card):
        return (
            f"At the end of a column it is worth having: it lets {name_cards(freed, 'or')} "
            "off hidden cards."
        )
    if all(map(view.is_home, CHILDREN[card])):
        return "No card needs it as a place any more."
    return "As a place it would turn no hidden card at once."


_ANSWERS: dict[q.CardAspect, Callable[[Situation, Cards], Answer]] = {
    q.CardAspect.ALL: _each(_all_about),
    q.CardAspect.GO: _each(moves.move_card),
    q.CardAspect.TAKES: _takes,
    q.CardAspect.FIND: _find,
    q.CardAspect.IN_PILE: _in_pile,
    q.CardAspect.UNDER: _each(_under),
    q.CardAspect.FREE: _each(_free),
    q.CardAspect.HOME: _each(moves.send_home),
    q.CardAspect.USE: _use,
    q.CardAspect.REACH: _reach,
}
