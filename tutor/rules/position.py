"""Where the cards lie, which moves are legal there, and what each move leads to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

from tutor.rules.awaited import Awaited, awaited_in_column, awaited_on_pile
from tutor.rules.cards import ACE, BLACK_SUITS, DECK, KING, PARENTS, RED_SUITS, Card
from tutor.rules.moves import DRAW, Move
from tutor.rules.options import PRACTICE, Rules

ALL_HOME = "All 52 cards are home: the deal is won."

#: Cards in order, with None for each that is not known.
Pile = tuple[Card | None, ...]

_move = cache(Move)


class Column(NamedTuple):
    """One of the seven columns. Both parts list the deepest card first."""

    number: int
    face_down: Pile
    face_up: tuple[Card, ...]

    @property
    def empty(self) -> bool:
        return not self.face_up and not self.face_down

    @property
    def turning(self) -> bool:
        """Whether a card has just been uncovered here that nobody has named yet."""
        return not self.face_up and bool(self.face_down)

    @property
    def hidden(self) -> int:
        """How many cards are still covered."""
        return len(self.face_down) if self.face_up else max(len(self.face_down) - 1, 0)

    @property
    def last(self) -> Card | None:
        """The card that others can be put on."""
        return self.face_up[-1] if self.face_up else None

    def cut_at(self, index: int) -> Column:
        """This column without its face-up cards from ``index`` on, an uncovered card turned."""
        if index == 0 and self.face_down and (turned := self.face_down[-1]):
            return Column(self.number, self.face_down[:-1], (turned,))
        return Column(self.number, self.face_down, self.face_up[:index])


@dataclass(frozen=True)
class Layout:
    """What a Position and a View share: the cards on the table, and the rules of moving them.

    ``draw_pile`` lists the next card to be drawn first, ``turned`` lists its top card last, and
    ``home`` holds the top rank of each suit's home pile. ``trip`` counts from 1.
    """

    columns: tuple[Column, ...]
    draw_pile: Pile = ()
    turned: Pile = ()
    home: tuple[int, ...] = (0, 0, 0, 0)
    trip: int = 1
    rules: Rules = PRACTICE

    @property
    def won(self) -> bool:
        return sum(self.home) == len(DECK)

    @property
    def hidden(self) -> int:
        """How many cards are still covered in the columns."""
        return sum(column.hidden for column in self.columns)

    @property
    def top(self) -> Card | None:
        """The turned-over card that can be played."""
        return self.turned[-1] if self.turned else None

    @property
    def pile_seen(self) -> bool:
        """Whether every card of the draw pile has been turned over at least once."""
        return self.trip > 1 or not self.draw_pile

    @property
    def awaits_card(self) -> bool:
        """Whether a card has been turned that has to be named before play goes on."""
        for _, face_down, face_up in self.columns:
            if face_down and not face_up:
                return True
        return self.turned[-1:] == (None,)

    def awaited(self, drawn: int | None = None) -> Awaited | None:
        """What has to be named next. ``drawn`` is how many cards the last move turned over."""
        for column in self.columns:
            if column.turning:
                return awaited_in_column(column.number)
        return awaited_on_pile(self.turned, self.rules.draw, drawn)

    @property
    def can_draw(self) -> bool:
        return bool(self.draw_pile) or (bool(self.turned) and self._allows_trip(self.trip + 1))

    def _allows_trip(self, trip: int) -> bool:
        return self.rules.trips is None or trip <= self.rules.trips

    def is_home(self, card: Card) -> bool:
        return card.rank <= self.home[card.suit]

    def is_next_home(self, card: Card) -> bool:
        """Whether ``card`` is the one that its home pile needs next."""
        return card.rank == self.home[card.suit] + 1

    def is_safe(self, card: Card) -> bool:
        """Whether no card still in play can need ``card`` to lie on."""
        first, second = BLACK_SUITS if card.red else RED_SUITS
        return card.rank <= 2 or min(self.home[first], self.home[second]) >= card.rank - 1

    def column_of(self, card: Card | None) -> Column | None:
        """The column in which ``card`` lies face up."""
        for column in self.columns:
            if card in column.face_up:
                return column
        return None

    def card_under(self, card: Card | None) -> Card | None:
        """The face-up card that ``card`` lies on."""
        column = self.column_of(card)
        index = column.face_up.index(card) if column and card else 0
        return column.face_up[index - 1] if column and index else None

    def column_uncovered_by(self, move: Move) -> Column | None:
        """The column that ``move`` takes every face-up card from."""
        column = self.column_of(move.card)
        return column if column is not None and column.face_up[0] == move.card else None

    def legal_moves(self) -> list[Move]:
        """Every legal move, pointless ones too. Each empty column is its own target."""
        return list(self._legal_moves)

    @cached_property
    def _legal_moves(self) -> tuple[Move, ...]:
        ends = {column.face_up[-1]: column.number for column in self.columns if column.face_up}
        spaces = [column.number for column in self.columns if column.empty]
        top = [self.top] if self.top else []
        movers: list[Card] = []
        for column in self.columns:
            movers += column.face_up if self.rules.split_runs else column.face_up[:1]
        movers += top
        if self.rules.take_back:
            movers += [Card(rank, suit) for suit, rank in enumerate(self.home) if rank >= ACE]

        home = self.home
        moves = [_move(card) for card in (*ends, *top) if card.rank == home[card.suit] + 1]
        for card in movers:
            if card.rank == KING:
                moves += [_move(card, number) for number in spaces]
            for parent in PARENTS[card]:
                if parent in ends:
                    moves.append(_move(card, ends[parent]))
        if self.can_draw:
            moves.append(DRAW)
        return tuple(moves)

    def after(self, move: Move) -> Self:
        """The layout that ``move`` leads to. The move must be legal: this does not check."""
        card = move.card
        if card is None:
            return self._after_draw()
        columns, turned, home = list(self.columns), self.turned, list(self.home)
        run: tuple[Card, ...] = (card,)
        if card == self.top:
            turned = turned[:-1]
        elif source := self.column_of(card):
            index = source.face_up.index(card)
            run = source.face_up[index:]
            columns[source.number - 1] = source.cut_at(index)
        else:
            home[card.suit] -= 1
        if move.column is None:
            home[card.suit] += 1
        else:
            number, face_down, face_up = columns[move.column - 1]
            columns[number - 1] = Column(number, face_down, face_up + run)
        return type(self)(
            tuple(columns), self.draw_pile, turned, tuple(home), self.trip, self.rules
        )

    def _after_draw(self) -> Self:
        if not self.draw_pile:
            return type(self)(self.columns, self.turned, (), self.home, self.trip + 1, self.rules)
        count = self.rules.draw
        rest, turned = self.draw_pile[count:], self.turned + self.draw_pile[:count]
        return type(self)(self.columns, rest, turned, self.home, self.trip, self.rules)

    def draws_to_reach(self) -> dict[Card, int]:
        """Each known pile card that drawing alone brings to the top, and the draws it takes."""
        pile, step = self.turned + self.draw_pile, self.rules.draw
        reach: dict[Card, int] = {}
        shown = [*range(len(self.turned), len(pile), step), len(pile)]
        # A third trip would only repeat the second.
        if self._allows_trip(self.trip + 1):
            shown += [*range(0, len(pile), step), len(pile)]
        for draws, count in enumerate(shown if self._allows_trip(self.trip) else ()):
            if count and (card := pile[count - 1]) and card not in reach:
                reach[card] = draws
        return reach

    def drawn_to(self, card: Card) -> Self:
        """The layout once drawing has brought ``card`` to the top. It must be within reach."""
        pile, shown = self.turned + self.draw_pile, len(self.turned)
        place = pile.index(card) + 1
        this_trip = place >= shown and (place == len(pile) or not (place - shown) % self.rules.draw)
        trip = self.trip + (not this_trip)
        return type(self)(self.columns, pile[place:], pile[:place], self.home, trip, self.rules)

    def draws_to_unseen(self) -> int | None:
        """The draws that bring an unknown pile card to the top. None if drawing never does."""
        if self.turned[-1:] == (None,):
            return 0
        if self.draw_pile[: self.rules.draw][-1:] == (None,):
            return 1
        pile, here = self.turned + self.draw_pile, self
        # Only with real cards can any be left: those that nobody remembers.
        for draws in range(1, 2 * len(pile) + 2 if None in pile else 0):
            if not here.can_draw:
                break
            here = here._after_draw()
            if here.turned[-1:] == (None,):
                return draws
        return None

    def unknown_cards(self) -> list[Card]:
        """The cards whose place this layout does not hold, in the deck's order."""
        placed = {*self.draw_pile, *self.turned}
        for column in self.columns:
            placed.update(column.face_down, column.face_up)
        home = self.home
        return [card for card in DECK if card not in placed and card.rank > home[card.suit]]


class View(Layout):
    """A position as the learner knows it: every card not yet seen is None."""

    def in_words(self, drawn: int | None = None) -> str:
        """One line for each pile, and a last one if the deal is won or a card must be named."""
        home = " ".join(Card(rank, suit).name for suit, rank in enumerate(self.home) if rank)
        fanned = " ".join(card.name if card else "??" for card in self.turned[-self.rules.draw :])
        link = ", ending in" if len(self.turned) > self.rules.draw else ":"
        lines = [
            f"Home piles:  {home or 'empty'}",
            f"Draw pile:   {_size(self.draw_pile)}, trip {self.trip}",
            f"Turned over: {_size(self.turned)}{f'{link} {fanned}' if fanned else ''}",
            *(f"Column {column.number}:    {_listed(column)}" for column in self.columns),
        ]
        last = ALL_HOME if self.won else self.awaited(drawn)
        return "\n".join([*lines, str(last)] if last else lines)

    def __str__(self) -> str:
        return self.in_words()

    def __repr__(self) -> str:
        return f"<View: {sum(self.home)} home, {self.hidden} hidden; {self.rules}>"

    def _repr_html_(self) -> str:
        return f"<pre>{self}</pre>"


class Position(Layout):
    """A position with its hidden cards. Only a card that nobody knows (``??``) is None."""

    @cached_property
    def view(self) -> View:
        columns = tuple(
            Column(number, (None,) * len(face_down), face_up)
            for number, face_down, face_up in self.columns
        )
        draw_pile = self.draw_pile if self.pile_seen else (None,) * len(self.draw_pile)
        return View(columns, draw_pile, self.turned, self.home, self.trip, self.rules)


def _size(pile: Pile) -> str:
    return {0: "empty", 1: "1 card"}.get(len(pile), f"{len(pile)} cards")


def _listed(column: Column) -> str:
    hidden = [f"({column.hidden} hidden)"] if column.hidden else []
    face_up = ["??"] if column.turning else [card.name for card in column.face_up]
    return " ".join([*hidden, *face_up]) or "empty"
