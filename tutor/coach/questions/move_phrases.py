"""The moves that a question describes: first as they were said, then as moves on this table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.coach.questions.answer import Question, Unanswerable, Unclear
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, Token
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import name_cards
from tutor.rules.refusals import cannot_pick_up

_CARDS = (CARD, KIND)
_SKIPPED = {"the", "a", "my", "this", "it", "top", "of", "other", "back", "over"}
_ALTERNATIVES = {"or", "and", "not", "better", "with", "instead", "then", "comma", "stop"}
_SAYS_WHERE_IT_IS = {"from", "under"}
_DRAWING = {"draw", "stock", "trip"}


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
        if token.sense in _SKIPPED:
            continue
        role = _role(question, token, link, None if fresh else wishes[-1])
        if role == "source":
            wishes.append(Wish(token))
        elif role == "origin":
            wishes[-1] = replace(wishes[-1], origin=token)
        elif role == "target":
            _add_target(wishes, token, fresh)
        fresh = not role and (fresh or token.sense in _ALTERNATIVES)
        link = token.sense
    return _tidied(wishes, question)


def _role(question: Question, token: Token, link: str, current: Wish | None) -> str:
    """Whether ``token`` names what moves, where it lies or where it goes, or none of them."""
    wants_target = current is not None and current.target is None and not current.is_draw
    if token.sense in _CARDS:
        return "target" if link == "onto" or (link == "to" and wants_target) else "source"
    if token.sense == COLUMN:
        if current and current.source and _lies_in(question.view, current, token, link):
            return "origin"
        if token.text.startswith("empty") and column_named(question.view, token):
            return "source"  # "empty" is a verb here
        aimed = wants_target or link in ("to", "onto") or (link == "or" and question.says(CARD))
        return "target" if aimed else "source"
    if token.sense in ("waste", "stock", "home") and current and link == "from":
        return "origin"
    if token.sense in ("home", "space") or (token.sense == "up" and wants_target):
        return "target"
    if token.text in (
        "promote",
        "cash",
        "put up",
        "move up",
        "send up",
        "go up",
        "goes up",
        "going up",
    ):
        return "target"
    return "source" if token.sense in ("draw", "top-card") else ""


def _lies_in(view: View, wish: Wish, place: Token, link: str) -> bool:
    if link in _SAYS_WHERE_IT_IS:
        return True
    name = wish.source.card if wish.source else None
    lying = {
        column.number for card in (name.cards if name else ()) if (column := view.column_of(card))
    }
    return link in ("in", "onto") and place.number in lying


def _add_target(wishes: list[Wish], token: Token, fresh: bool) -> None:
    last = wishes[-1] if wishes else None
    if last is None or last.is_draw:
        wishes.append(Wish(None, token))
    elif last.target is None:
        wishes[-1] = replace(last, target=token)
    elif fresh or token.sense in _CARDS:
        wishes.append(replace(last, target=token))
    elif token.sense == COLUMN and last.target.sense == "space":
        wishes[-1] = replace(last, target=token)


def _tidied(wishes: list[Wish], question: Question) -> list[Wish]:
    """Join up what the order of the words has parted."""
    tidy: list[Wish] = []
    for wish in wishes:
        last = tidy[-1] if tidy else None
        if last and last.source is None and wish.target is None and not wish.is_draw:
            tidy[-1] = replace(wish, target=last.target)  # "send home the 5♥"
        elif last and wish.target is None and _is_another_place(last, wish):
            tidy.append(replace(last, target=wish.source))  # "7♥ on the 8♠ or the 8♣"
        elif not (last and wish.source and wish.source.text in ("drew", "drawn")):
            tidy.append(wish)
    tidy = [wish for wish in tidy if not (wish.source and wish.source.text == "drew")]
    if not tidy and (pile := [t for t in question.tokens if t.sense in _DRAWING]):
        return [Wish(pile[0])]
    if not tidy and question.says("turn") and question.says("pile", "card"):
        return [Wish(Token("draw", "draw"))]
    return tidy


def _is_another_place(last: Wish, wish: Wish) -> bool:
    if not (last.target and last.target.card and wish.source and wish.source.card):
        return False
    mover = last.source.card if last.source else None
    same_rank = last.target.card.rank == wish.source.card.rank
    return same_rank and (mover is None or mover.rank != wish.source.card.rank)


def cards_meant(view: View, wish: Wish) -> list[Card]:
    """The cards that the source can mean, with those out of sight left out if any is in sight."""
    source = wish.source
    if source is None or wish.is_draw:
        return []
    if source.sense == "top-card":
        return [view.top] if view.top else []
    if source.card is None:
        run = column_named(view, source)
        return [card for card in run if _moves(view, card, wish.target)] or list(run[:1])
    cards = source.card.cards
    if wish.origin:
        cards = [card for card in cards if _is_at(view, card, wish.origin)] or cards
    on_show = [card for card in cards if card == view.top or view.column_of(card)]
    within_reach = [card for card in cards if not cannot_pick_up(view, card)]
    seen = [card for card in cards if card in view.turned or card in view.draw_pile]
    return on_show or within_reach or seen or [c for c in cards if not view.is_home(c)] or cards


def column_named(view: View, token: Token) -> tuple[Card, ...]:
    """The face-up cards of the column that ``token`` names."""
    if not 1 <= (token.number or 0) <= len(view.columns):
        raise Unanswerable(
            f"There is no column {token.number}: they go from 1 to 7, left to right."
        )
    return view.columns[(token.number or 0) - 1].face_up


def _is_at(view: View, card: Card, place: Token) -> bool:
    if place.sense == COLUMN:
        return card in column_named(view, place)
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
    if wish.source is None:
        movers = list(dict.fromkeys(move.card for move in view.legal_moves() if move.card))
        return [move for card in movers for move in _moves(view, card, wish.target)]
    return [move for card in cards_meant(view, wish) for move in _moves(view, card, wish.target)]


def was_played(view: View, move: Move, wish: Wish) -> bool:
    """Whether ``move``, played from ``view``, is the one that the wish describes."""
    if wish.is_draw or move.is_draw:
        return wish.is_draw and move.is_draw
    if wish.source and move.card not in cards_meant(view, wish):
        return False
    return wish.target is None or reaches(view, move, wish.target)


def one_card(question: Question, token: Token, cards: Sequence[Card]) -> Card:
    """The only one of ``cards``, or else the question put back."""
    if len(cards) == 1:
        return cards[0]
    if not cards:
        place = "The turned-over pile" if token.sense == "top-card" else f"Column {token.number}"
        raise Unanswerable(f"{place} has no card showing.")
    if set(cards) <= set(question.view.unknown_cards()):
        raise Unanswerable(f"No {token.card} is in sight, and only a face-up card can be played.")
    choices = [question.reworded(token, card.name) for card in cards]
    raise Unclear(f"Do you mean {name_cards(cards, 'or')}?", *choices)


def attempt(question: Question, view: View, wish: Wish, card: Card) -> Move | str:
    """A move of ``card`` that need not be legal, as text where its place has no column."""
    target = wish.target
    if target is None:
        return str(card)
    if target.sense == COLUMN:
        column_named(view, target)
        return Move(card, target.number)
    if target.card is None:
        return f"{card} to space" if target.sense == "space" else Move(card)
    ends = [column.last for column in view.columns if column.last in target.card.cards]
    places = [end for end in ends if end] or cards_meant(view, Wish(target))
    return f"{card} on {one_card(question, target, places)}"
