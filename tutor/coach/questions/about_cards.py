"""Answers about cards: where one can go, what goes on it, and where it lies.

They work on the View alone, so none can give away a card that has not been seen.
"""

from __future__ import annotations

from tutor.coach.questions.about_klondike import goes_on, takes
from tutor.coach.questions.answer import Answer, Question, Unanswerable
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, CardName, Token
from tutor.coach.questions.move_phrases import (
    Wish,
    cards_meant,
    column_named,
    find_wishes,
    legal_moves_meant,
    one_card,
)
from tutor.coach.ranking import rank_moves
from tutor.rules import Card, Move, View
from tutor.rules.cards import ACE, CHILDREN, KING, join_words, name_cards
from tutor.rules.notation import describe
from tutor.rules.refusals import cannot_pick_up
from tutor.words.grammar import count

_MOST_OFFERED = 4


def where_to(question: Question) -> Answer:
    """Every place that a card can go, with what the habits say of each."""
    view = question.view
    cards = _subjects(question)
    moves = [move for card in cards for move in legal_moves_meant(view, Wish(_token(card)))]
    paragraphs = [paragraph for card in cards for paragraph in _places(view, card, moves)]
    return Answer("where", tuple(paragraphs), moves=tuple(moves), cards=_seen(view, cards))


def _token(card: Card) -> Token:
    return Token(card.name, CARD, CardName(card.rank, card.suit))


def _subjects(question: Question) -> list[Card]:
    """The card asked about. "A red 7" and "my kings" mean all that fit."""
    view = question.view
    for wish in find_wishes(question):
        named = wish.source if wish.source and not wish.is_draw else None
        if named := named or (wish.target if wish.target and wish.target.card else None):
            cards = cards_meant(view, Wish(named, origin=wish.origin))
            return cards if named.sense == KIND else [one_card(question, named, cards)]
    if card := view.top if question.says("waste", "stock", "draw") else question.it:
        return [card]
    movers = dict.fromkeys(advice.move.card for advice in rank_moves(view) if advice.move.card)
    ends = [column.last for column in view.columns if column.last]
    choices = [f"Where can the {card.name} go?" for card in (list(movers) or ends)[:_MOST_OFFERED]]
    raise Unanswerable("Which card do you mean?", *choices)


def _places(view: View, card: Card, moves: list[Move]) -> list[str]:
    own = [move for move in moves if move.card == card]
    if refused := cannot_pick_up(view, card):
        return [refused.text] if view.is_home(card) else [refused.text, needs(view, card)]
    if not own:
        return [f"The {card.name} has nowhere to go now. {needs(view, card)}"]
    places = join_words((_place(view, move) for move in own), "or")
    return [f"The {card.name} can go {places}.", *_with_reasons(view, own)]


def _place(view: View, move: Move) -> str:
    if move.column is None:
        return "home"
    last = view.columns[move.column - 1].last
    return f"onto the {last.name} in column {move.column}" if last else "into an empty column"


def _with_reasons(view: View, moves: list[Move]) -> list[str]:
    ranking = rank_moves(view)
    if len(moves) == 1:
        return [ranking.of(moves[0]).text] if ranking else []
    return [f"{describe(view, move)}. {ranking.of(move).text}" for move in moves if ranking]


def needs(view: View, card: Card) -> str:
    """What ``card`` is waiting for."""
    text = f"It {goes_on(CardName(card.rank, red=card.red))}"
    if card.rank != KING:
        text += " that ends a column"
    column = view.column_of(card)
    if column and column.face_up[0] != card and not view.rules.split_runs:
        text = f"In this game it changes column only together with the {column.face_up[0].name}"
    if view.is_home(card):
        return f"{text}."
    if view.is_next_home(card):
        return f"{text}. It can go home as soon as it is uncovered."
    return f"{text}. It can go home after the {Card(card.rank - 1, card.suit).name}."


def safety(view: View, card: Card) -> str:
    """Whether ``card`` is safe to send home, once it can go."""
    if view.is_safe(card):
        return f"The {card.name} is safe: no card still in play can need it."
    waiting = [child for child in CHILDREN[card] if not view.is_home(child)]
    return f"The {card.name} is not safe yet: {name_cards(waiting, 'or')} may need it."


def what_goes_on(question: Question) -> Answer:
    """What a card or a column takes, and whether such a card can move there now."""
    view = question.view
    named = [token for token in question.tokens if token.sense in (CARD, KIND, COLUMN)]
    if not named:
        return where_to(question)
    if named[0].sense == COLUMN:
        run = column_named(view, named[0])
        card = run[-1] if run else None
    else:
        card = one_card(question, named[0], cards_meant(view, Wish(named[0])))
    if card is None:
        text, target = f"Column {named[0].number} is empty, so it takes a king.", named[0]
    else:
        text = f"The {card.name} {takes(CardName(card.rank, red=card.red))}."
        target, column = _token(card), view.column_of(card)
        if column is None or column.last != card:
            return Answer("where", (f"{text} But it is not the last card of a column now.",))
    moves = [move for move in legal_moves_meant(view, Wish(None, target)) if not move.is_home]
    movers = [move.card for move in moves if move.card]
    if movers:
        text += f" You can move {name_cards(movers, 'or')} there now."
    elif card is None or card.rank != ACE:
        text += " None can move there now."
    return Answer("where", (text, *_with_reasons(view, moves)), tuple(moves), cards=tuple(movers))


def find_card(question: Question) -> Answer:
    """Where a card lies, as far as the learner has seen."""
    named = [token.card for token in question.tokens if token.card and token.card.rank]
    if not named:
        return what_is_hidden(question)
    view, cards = question.view, named[0].cards
    if question.says("go", "put", "move", "play") and not question.says("was", "when", "have"):
        return where_to(question)
    return Answer("where", tuple(_lies(view, card) for card in cards), cards=_seen(view, cards))


def _seen(view: View, cards: list[Card]) -> tuple[Card, ...]:
    unseen = view.unknown_cards()
    return tuple(card for card in cards if card not in unseen)


def _lies(view: View, card: Card) -> str:
    the_card = f"The {card.name}"
    if view.is_home(card):
        return f"{the_card} is home."
    if column := view.column_of(card):
        cover = column.face_up[column.face_up.index(card) + 1 :]
        under = f", under the {cover[0].name}" if cover else ""
        return f"{the_card} is in column {column.number}{under}."
    if card == view.top:
        return f"{the_card} is on top of the turned-over pile."
    if card in view.turned or card in view.draw_pile:
        pile = "turned-over pile" if card in view.turned else "draw pile"
        draws = view.draws_to_reach().get(card)
        reach = f"It comes to the top after {count(draws or 0, 'draw')}."
        return f"{the_card} is in the {pile}. {reach if draws else _OUT_OF_REACH}"
    places = ["hidden in a column"] * bool(view.hidden)
    places += ["in the draw pile"] * (None in view.draw_pile)
    return f"You have not seen the {card.name} yet, so it is {' or '.join(places)}."


_OUT_OF_REACH = "Drawing alone does not bring it to the top."


def what_is_hidden(question: Question) -> Answer:
    """What the learner could know of the covered cards, and no more."""
    view = question.view
    if question.says("stock", "waste", "draw", "pile", "next") and not question.says(COLUMN, CARD):
        return Answer("where", _pile(view))
    paragraphs = ["I use only the cards that you have seen, so I cannot name a hidden card."]
    for token in question.tokens:
        for card in token.card.cards if token.card else ():
            if (column := view.column_of(card)) and (place := column.face_up.index(card)):
                text = f"The {card.name} lies on the {column.face_up[place - 1].name}."
                return Answer("where", (text,), cards=(card,))
            if column:
                paragraphs.append(_depth(view, column.number))
        if token.sense == COLUMN:
            column_named(view, token)
            paragraphs.append(_depth(view, token.number or 0))
    if unseen := view.unknown_cards():
        names = join_words(card.name for card in sorted(unseen))
        return Answer("where", (*paragraphs, f"Not seen yet: {names}."))
    return Answer("where", ("You have seen every card: none is hidden now.",))


def _depth(view: View, number: int) -> str:
    return f"Column {number} has {count(view.columns[number - 1].hidden, 'hidden card')}."


def _pile(view: View) -> tuple[str, ...]:
    turned = join_words(card.name for card in reversed(view.turned) if card) if view.top else ""
    told = [f"The turned-over pile, from the top: {turned}."] if turned else []
    if not view.draw_pile:
        return ("The draw pile is empty.", *told)
    if None in view.draw_pile:
        left = count(len(view.draw_pile), "card")
        return (f"The draw pile has {left} that you have not seen, and I do not peek.", *told)
    coming = join_words(card.name for card in view.draw_pile if card)
    return (f"You have seen the draw pile before. In order, it holds {coming}.", *told)
