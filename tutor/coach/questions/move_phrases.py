"""The moves that a question describes: first as they were said, then as moves on this table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.coach.questions.answer import Unanswerable, Unclear
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, SORT, Token
from tutor.coach.questions.question import Question
from tutor.rules import DRAW, Card, Column, Move, View
from tutor.rules.cards import name_cards

_SKIPPED = {"the", "a", "my", "this", "it", "top", "of", "other", "back", "SORT"}
_BREAKS = {"or", "and", "not", "better", "with", "instead", "then", "before", "comma", "stop"}
_DRAWING = {"draw", "stock", "trip", "turn"}
_RUN = ("run", "pile")
_UP = {"promote", "cash", "put up", "move up", "send up", "go up", "goes up", "going up"}


@dataclass(frozen=True)
class Wish:
    """A move as it was said. Either end may be missing. A source may be a draw or a column."""

    source: Token | None
    target: Token | None = None
    #: The place that the card was said to be in: "the 7 in column 3", "the 7 from the waste".
    origin: Token | None = None

    @property
    def is_draw(self) -> bool:
        return self.source is not None and self.source.sense in _DRAWING


def find_wishes(question: Question) -> list[Wish]:
    """Each move that the question describes, in order."""
    wishes: list[Wish] = []
    link, fresh = "", True
    for token in question.tokens:
        purpose = (token.sense == "so" and not fresh) or (link, token.sense) == ("and", "leave")
        if purpose and any(wish.source for wish in wishes):
            break  # what follows is the move's purpose
        if token.sense in _SKIPPED:
            continue
        token = token._replace(sense="home") if token.text in _UP else token
        role = _role(question, token, link, wishes[-1] if wishes and not fresh else None)
        last = wishes[-1] if wishes and not wishes[-1].is_draw else None
        if role == "origin":
            wishes[-1] = replace(wishes[-1], origin=token)
        elif role == "source" and last and last.source is None:
            wishes[-1] = replace(last, source=token)  # "send home the 5♥"
        elif role == "source" and not (last and _is_another_place(last, token, link)):
            wishes.append(Wish(token))
        elif (
            role and last and (last.target is None or (last.target.sense == "space" and not fresh))
        ):
            wishes[-1] = replace(last, target=token)
        elif role and (last is None or fresh):
            wishes.append(replace(last or Wish(None), target=token))
        fresh = not role and (fresh or token.sense in _BREAKS)
        link = token.sense
    if (
        len(wishes) == 2
        and question.says("which")
        and question.says("onto", "for")
        and not wishes[1].target
    ):
        place, mover = (wish.source.card if wish.source else None for wish in wishes)
        rivals = question.says("or") and not question.mentions(SORT)
        if place and mover and place.rank == (mover.rank or 0) + 1 and not rivals:
            return [replace(wishes[1], target=wishes[0].source)]  # "which 4 should the 3 go on?"
    draws = question.says(*_DRAWING) and not question.says("hidden", "it", "this")
    return wishes or [Wish(Token("draw", "draw"))] * draws


def _role(question: Question, token: Token, link: str, current: Wish | None) -> str:
    """Whether ``token`` names what moves, where it lies or where it goes, or none of them."""
    source = current.source if current and not current.is_draw else None
    wants_target = current is not None and source is not None and current.target is None
    if token.card and token.sense in (CARD, KIND):
        # One puts "the 9 over the 10", and on a screen "under" it, but prefers "the 9 over the 4".
        fits = source and source.card and (source.card.rank or 0) + 1 == token.card.rank
        goes = link == "to" or (link in ("over", "under", "in") and fits)
        if link == "block" and current is None and len(question.mentions()) == 1:
            return "target"  # to cover a card is to put another on it
        of_two = link == "both" and not question.says("if", "then")
        aside = link == "block" or (token.sense == KIND and (of_two or link == "for"))
        return "target" if link == "onto" or (wants_target and goes) else "" if aside else "source"
    if token.sense == COLUMN:
        lying = set(column_named(question.view, token).face_up)
        there = source and source.card and lying.intersection(source.card.cards)
        if source and (link == "from" or (link in ("in", "onto") and there)):
            return "origin"
        aimed = wants_target or link in ("to", "onto") or (link == "or" and question.says(CARD))
        return "target" if aimed and link != "block" else "source"
    if token.sense in _RUN and link == CARD and wants_target:
        return "origin"  # "the queen stack"
    lies_in = link == "from" or (link in ("in", "onto") and token.sense != "home")
    if token.sense in ("waste", "stock", "home", "column", "game") and source and lies_in:
        return "origin" if link == "from" or token.sense in ("waste", "stock") else ""
    if token.sense == "home" or (token.sense == "space" and link not in ("play", "have", "leave")):
        return "target"
    if wants_target and token.sense == "up":
        return "target"
    draws = token.sense == "draw" and (token.text != "drew" or link in ("then", "and"))
    other = link == "or" and token.sense in _DRAWING
    return "source" if draws or other or token.sense == "top-card" else ""


def _is_another_place(last: Wish, token: Token, link: str) -> bool:
    """As the 8♣ is in "the 7♥ on the 8♠ or the 8♣"."""
    place = last.target.card if last.target else None
    return bool(link == "or" and place and token.card and place.rank == token.card.rank)


def column_named(view: View, token: Token) -> Column:
    if not 1 <= (token.number or 0) <= len(view.columns):
        raise Unanswerable(
            f"There is no column {token.number}: they go from 1 to 7, left to right."
        )
    return view.columns[(token.number or 0) - 1]


def cards_meant(view: View, wish: Wish) -> list[Card]:
    """The cards that the source can mean: those on show, or else those seen, or else any."""
    source = wish.source
    if source is None or wish.is_draw:
        return []
    if source.sense == "top-card":
        return [view.top] if view.top else []
    if source.card is None:
        run = column_named(view, source).face_up
        return [card for card in run if _moves(view, card, wish.target)][:1] or list(run[:1])
    cards = source.card.cards
    if wish.origin:
        cards = [card for card in cards if _is_at(view, card, wish.origin)] or cards
    on_show = [c for c in cards if c == view.top or view.column_of(c) or _moves(view, c, None)]
    seen = [card for card in cards if card in view.turned or card in view.draw_pile]
    return on_show or seen or [card for card in cards if not view.is_home(card)] or cards


def _is_at(view: View, card: Card, place: Token) -> bool:
    if place.sense == COLUMN:
        return card in column_named(view, place).face_up
    if place.sense in ("column", "game", *_RUN):
        return view.column_of(card) is not None
    return view.is_home(card) if place.sense == "home" else card in view.turned + view.draw_pile


def _moves(view: View, card: Card, target: Token | None) -> list[Move]:
    """The legal moves of ``card`` to ``target``, with empty columns counted as one."""
    spaces = [column.number for column in view.columns if column.empty]
    moves = [move for move in view.legal_moves() if move.card == card]
    if target is None or target.sense != COLUMN:
        moves = [move for move in moves if move.column not in spaces[1:]]
    return [move for move in moves if target is None or reaches(view, move, target)]


def reaches(view: View, move: Move, target: Token) -> bool:
    """Whether ``move`` ends where ``target`` says."""
    if move.card is None:
        return False
    if move.column is None:
        if target.card:
            return Card(move.card.rank - 1, move.card.suit) in target.card.cards
        return target.sense not in (COLUMN, "space")
    column = view.columns[move.column - 1]
    if target.card:
        return column.last in target.card.cards
    return column.empty if target.sense == "space" else column.number == target.number


def legal_moves_meant(view: View, wish: Wish) -> list[Move]:
    """Every legal move that fits the wish."""
    if wish.is_draw:
        return [DRAW] if view.can_draw else []
    movers = dict.fromkeys(move.card for move in view.legal_moves() if move.card)
    cards = cards_meant(view, wish) if wish.source else list(movers)
    return [move for card in cards for move in _moves(view, card, wish.target)]


def one_card(question: Question, token: Token, cards: Sequence[Card]) -> Card:
    """The only one of ``cards``, or the one just spoken of, or else the question put back."""
    spoken_of = [card for card in cards if question.after and card in question.subject.cards]
    if len(cards) == 1 or len(spoken_of) == 1:
        return (spoken_of or cards)[0]
    if not cards:
        place = "The turned-over pile" if token.sense == "top-card" else f"Column {token.number}"
        raise Unanswerable(f"{place} has no card showing.")
    choices = [question.reworded(token, card.name) for card in cards]
    raise Unclear(f"Do you mean {name_cards(cards, 'or')}?", *choices, about=token)
