"""Answers about cards and piles: where one can go, what goes on it, and where it lies."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.habits.planner import has_unseen
from tutor.coach.questions import suggest
from tutor.coach.questions.answer import Answer, Unclear, say
from tutor.coach.questions.meant import preferred_first
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, SORT, token_for
from tutor.coach.questions.move_phrases import (
    Wish,
    cards_meant,
    column_named,
    find_wishes,
    legal_moves_meant,
    one_card,
)
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    awaited_by,
    deepest_first,
    hides,
    needs,
    on_top,
    pile_of,
    places_for,
    purposeful,
    steps,
    unseen_places,
    way,
    where_are,
)
from tutor.coach.ranking import rank_moves
from tutor.rules import DECK, Card, Column, Move, View
from tutor.rules.cards import ACE, CHILDREN, KING, join_words, name_cards
from tutor.rules.notation import describe
from tutor.words.grammar import count, lower
from tutor.words.kinds import kind
from tutor.words.standstill import standstill

_MOST_OFFERED = 4


def columns_asked(question: Question) -> list[Column]:
    """The columns named by number, or "the biggest pile"."""
    view = question.view
    named = [column_named(view, token) for token in question.mentions(COLUMN)]
    biggest = question.says("deep") and question.says("pile", "column")
    return named or (deepest_first(view)[:1] if biggest and not question.mentions() else [])


def cards_asked(question: Question, asking: str) -> list[Card]:
    """The card asked about. A name that fits several in sight means them all.

    With no card to go on, it offers the question ``asking`` for each likely one.
    """
    view = question.view
    for token in question.mentions(CARD, KIND, "top-card")[:1]:
        origins = [wish.origin for wish in find_wishes(question) if wish.source is token]
        cards = cards_meant(view, Wish(token, origin=next(iter(origins), None)))
        if question.says("deep") and cards:
            return [max(cards, key=lambda card: hides(view, card))]
        spoken_of = [card for card in cards if question.after and card in question.subject.cards]
        return (
            (spoken_of if token.sense == CARD else [])
            or cards
            or [one_card(question, token, cards)]
        )
    if columns := [column for column in columns_asked(question) if column.face_up]:
        return [column.face_up[0] for column in columns]
    if view.top and question.says("waste", "stock", "draw"):
        return [view.top]
    if question.subject.cards:
        return list(question.subject.cards[:1])
    likely = [view.top, *(column.face_up[0] for column in deepest_first(view))]
    choices = [asking.format(card.name) for card in likely if card][:_MOST_OFFERED]
    raise Unclear("Which card do you mean?", *choices)


def asking(words: str, cards: list[Card]) -> str:
    """``words`` with the cards' names in place of "the {}"."""
    return words.replace("the {}", name_cards(cards, "or"))


def where_to(question: Question) -> Answer:
    """Every place that a card can go, with what the tutor says of each."""
    view, words = question.view, "Where can the {} go?"
    cards = cards_asked(question, words)
    if view.top in cards and question.says("this", "draw"):
        cards = [view.top]
    moves = [move for card in cards for move in legal_moves_meant(view, Wish(token_for(card)))]
    moves = preferred_first(question, view, moves)
    said = [text for card in cards for text in places(question, card, moves)]
    offers = [suggest.offer(view, move) for move in moves[:2]]
    offers += [suggest.how_to_free(card) for card in cards[:1] if hides(view, card) and not moves]
    offers += [f"What is the {card.name} good for?" for card in cards[:1] if not view.is_home(card)]
    answer = say(*said, moves=moves, cards=cards, reading=asking(words, cards), follow_ups=offers)
    line = (
        ()
        if moves or view.is_home(cards[0]) or not view.column_of(cards[0])
        else way(view, cards[0])
    )
    return replace(answer, line=line)._noting(needed=awaited_by(view, cards[0]), line=line)


def places(question: Question, card: Card, moves: list[Move]) -> list[str]:
    view, own = question.view, [move for move in moves if move.card == card]
    if own:
        where = join_words((_place(view, move) for move in own), "or")
        return [f"The {card.name} can go {where}.", *_with_reasons(question, own)]
    if view.is_home(card):
        return [where_are(view, [card])]
    if card != view.top and not view.column_of(card):
        shown = on_top(view, card)
        if shown and (later := legal_moves_meant(shown[1], Wish(token_for(card)))):
            where = join_words((_place(view, move) for move in later), "or")
            return [f"{where_are(view, [card])} When it shows, it can go {where}."]
        if place := places_for(view, card):
            return [f"{where_are(view, [card])} If it showed now, it could go {place}."]
        return [where_are(view, [card]), needs(view, card)]
    said = [f"The {card.name} has nowhere to go now.", needs(view, card)]
    if card == view.top and view.can_draw:
        return [*said, "You can leave it and draw again."]
    return [*said, *[f"There is a way: {steps(view, line)}." for line in [way(view, card)] if line]]


def _place(view: View, move: Move) -> str:
    if move.column is None:
        return "home"
    last = view.columns[move.column - 1].last
    return f"onto the {last.name} in column {move.column}" if last else "into an empty column"


def _with_reasons(question: Question, moves: list[Move]) -> list[str]:
    view = question.view
    if standstill(view) or not moves or question.hint is None:
        return []
    ranking = rank_moves(view, question.setting.habits)
    rows = list({ranking.of(move).move: move for move in reversed(moves)}.values())[::-1]
    said = [
        f"{f'{describe(view, move)}. ' * (len(rows) > 1)}{ranking.of(move).text}" for move in rows
    ]
    own = question.hint.move
    same = ranking.of(own).move in [ranking.of(move).move for move in moves]
    return [*said, f"I would {lower(describe(view, own))}{'' if same else ' instead'}."]


def what_goes_on(question: Question) -> Answer:
    """What a card or a column takes, and where those cards are."""
    view, words = question.view, "What can go on the {}?"
    columns = [] if question.mentions() else columns_asked(question)
    if columns and columns[0].last is None:
        return _what_fills(question, columns[0].number)
    cards = [c.last for c in columns if c.last] or cards_asked(question, words)
    said, moves = [], []
    for card in cards:
        text = f"The {card.name} {kind(card).takes}."
        ends = [column.number for column in view.columns if column.last == card]
        found = [move for move in view.legal_moves() if move.column in ends]
        if movers := [move.card for move in found if move.card]:
            text += f" You can move {name_cards(movers, 'or')} there now."
        elif card.rank != ACE:
            text += f" {where_are(view, CHILDREN[card])}"
        said.append(text + f" But the {card.name} is not the last card of a column." * (not ends))
        moves += found
    reasons = _with_reasons(question, moves)
    answer = say(*said, *reasons, moves=moves, cards=cards, reading=asking(words, cards))
    return answer._noting(needed=tuple(CHILDREN[cards[0]]))


def _what_fills(question: Question, number: int) -> Answer:
    view, kings = question.view, [card for card in DECK if card.rank == KING]
    moves = purposeful(view, (move for move in view.legal_moves() if move.column == number))
    said = f"Column {number} is empty, so it takes a king. {where_are(view, kings)}"
    reading = f"What can go in column {number}?"
    answer = say(said, *_with_reasons(question, moves), moves=moves, reading=reading)
    return answer._noting(needed=tuple(kings))


def find_card(question: Question) -> Answer:
    """Where cards lie, as far as the learner has seen."""
    view = question.view
    names = [token.card for token in question.mentions() or question.mentions(SORT) if token.card]
    cards = list(dict.fromkeys(card for name in names for card in name.cards))
    cards = cards or list(question.sought)
    if not cards:
        return unseen_cards(question)
    said = [where_are(view, cards)]
    missing = [card for card in cards if card in view.unknown_cards()]
    if missing and has_unseen(view):
        said.append(
            f"So {'each' if missing[1:] else 'it'} is {unseen_places(view)}."
            if len(missing) == len(cards)
            else ""
        )
    if len(cards) == 1 and missing and not has_unseen(view):
        deepest = join_words((str(c.number) for c in view.columns if c.hidden), "or")
        said.append(f"You have seen the whole pile, so it is in column {deepest}.")
    if len(cards) > 4 and question.says("stock", "waste", "pile"):
        pile = view.turned if question.says("waste") else pile_of(view)
        inside = [card for card in pile if card and card in cards]
        told = f"You have seen {len(inside)} there" + (
            f": {name_cards(inside)}." if inside else "."
        )
        return say(
            told, cards=inside, reading=f"Which {names[0]}s are in the pile?" if names else ""
        )
    if len(cards) > 1 and question.says("stock", "waste", "pile"):
        there = [card for card in cards if card in view.turned + view.draw_pile]
        said.insert(
            0, f"You have seen {name_cards(there) if there else 'none of them'} in the pile."
        )
    reading = (
        f"Where is the {cards[0].name}?"
        if len(cards) == 1
        else (
            "Where are the "
            f"{join_words(f'{name}s' if len(name.cards) > 1 else str(name) for name in names)}?"
        )
        if names
        else f"Where are {name_cards(cards) if len(cards) < 5 else 'those cards'}?"
    )
    reachable = [
        card
        for card in cards
        if hides(view, card) or (card != view.top and card in view.turned + view.draw_pile)
    ]
    offers = [
        suggest.how_to_free(c) if hides(view, c) else f"How do I get to the {c.name}?"
        for c in reachable[:1]
    ]
    return say(*said, cards=cards, reading=reading, follow_ups=offers)


def what_is_under(question: Question) -> Answer:
    """What the learner could know of a covered card, and no more."""
    view = question.view
    if not question.mentions(CARD, KIND, COLUMN, "top-card", "waste", "under", "deep"):
        return unseen_cards(question).opening(_NO_PEEKING)
    cards = cards_asked(question, "What is under the {}?")
    said = [_under(view, card) for card in cards]
    below = view.turned[-2:-1] if cards == [view.top] else ()
    if any(hides(view, card) for card in cards) and not question.says("how-many", "deep"):
        unseen = view.unknown_cards()
        some = (
            f"the {len(unseen)} cards that you have not seen"
            if len(unseen) > 6
            else name_cards(unseen, "or")
        )
        said.append(
            f"{_NO_PEEKING} It could be {'any of ' * (len(unseen) > 6)}{some}, "
            "each as likely as the next."
            if len(unseen) > 1
            else f"Only {some} is left, so that is the one."
        )
    offers = [suggest.how_to_free(card) for card in cards if hides(view, card)][:1]
    return say(
        *said,
        cards=cards,
        reading=asking("What is under the {}?", cards),
        follow_ups=[*offers, "Which cards have I not seen?"],
    )._noting(about=tuple(filter(None, below)))


_NO_PEEKING = "I use only the cards that you have seen, so I cannot name a hidden card."


def _under(view: View, card: Card) -> str:
    column = view.column_of(card)
    if column is None:
        below = view.turned[: view.turned.index(card)] if card in view.turned else ()
        return (
            f"The {card.name} lies on the {below[-1].name} in the pile."
            if below and below[-1]
            else where_are(view, [card])
        )
    depth = (
        f"Column {column.number} has "
        f"{count(column.hidden, 'hidden card') if column.hidden else 'no hidden card'}"
    )
    if place := column.face_up.index(card):
        return f"The {card.name} lies on the {column.face_up[place - 1].name}. {depth}."
    return f"{depth} under the {card.name}."


def unseen_cards(question: Question) -> Answer:
    """The cards not seen yet, of one kind or of all."""
    view = question.view
    names = [token.card for token in question.mentions(CARD, KIND, SORT) if token.card]
    among = [card for card in DECK if not names or any(card in name.cards for name in names)]
    unseen = sorted(card for card in view.unknown_cards() if card in among)
    reading = (
        f"Which {join_words(f'{name}s' for name in names) if names else 'cards'} have I not seen?"
    )
    seen = (
        where_are(view, [card for card in among if card not in unseen]) if len(among) <= 4 else None
    )
    if not unseen:
        return say(f"You have seen {'them all' if names else 'every card'}.", seen, reading=reading)
    said = (
        "You have not seen "
        f"{count(len(unseen), 'card') if not names else len(unseen)}{' of them' * bool(names)}: "
        f"{join_words(card.name for card in unseen)}."
    )
    split = f"The draw pile has {view.draw_pile.count(None)} unseen, and the columns {view.hidden}."
    return say(
        split if has_unseen(view) and not names else None,
        f"{said} {'Each' if unseen[1:] else 'It'} is {unseen_places(view)}.",
        seen,
        reading=reading,
    )._noting(about=tuple(unseen) if names else ())
