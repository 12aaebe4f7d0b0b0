"""The cards as a file lists them, and the checks that make a position of them.

Every format reads into a Draft, so all of them refuse the same faults in the same words.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tutor.rules.cards import ACE, DECK, SUIT_NAMES, SUITS, Card, join_words, name_cards
from tutor.rules.deals import COLUMNS
from tutor.rules.options import Rules
from tutor.rules.position import Column, Pile, Position
from tutor.system.errors import DealError

PILE_CARDS = 24
_MOST_NAMED = 6


class Marks(NamedTuple):
    """How a card was written, before it is known what that means."""

    #: The brackets around it, and the marks that touch it.
    dress: str = ""
    #: The marks between it and the card before, if there is one on its line.
    gap: str | None = None
    #: Whether its suit is a lower-case letter.
    lower: bool = False


class Entry(NamedTuple):
    """One card of a file (None for ``??``), its line, and whether it is marked as hidden."""

    card: Card | None
    line: int
    hidden: bool = False
    marks: Marks = Marks()


class Row(NamedTuple):
    """The cards of one pile, and the line on which they begin."""

    entries: list[Entry]
    line: int

    @property
    def cards(self) -> Pile:
        return tuple(entry.card for entry in self.entries)


def fault(line: int, cause: str) -> DealError:
    """The error for something wrong on one line."""
    return DealError(f"Line {line}: {cause}")


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


@dataclass
class Draft:
    """Seven columns and the other piles, in Position's order but not yet checked."""

    columns: list[Row]
    draw_pile: Row | None = None
    turned: Row | None = None
    home: list[Entry] = field(default_factory=list)
    #: The trip and its line, where the file states one.
    trip: tuple[int, int] | None = None
    #: To tell the reader: the name of the layout, and the order that its cards were taken in.
    layout: str = "PySol's layout"
    order: str = ""

    def set_draw_pile(self, row: Row, *, last_first: bool) -> None:
        self.draw_pile = Row(row.entries[::-1], row.line) if last_first else row
        if any(row.cards):
            end = "last" if last_first else "first"
            drawn = f"the {end} card of the draw pile drawn first"
            self.order = f"{self.order}, and {drawn}" if self.order else drawn

    @property
    def untouched(self) -> bool:
        """Whether nothing outside the columns says that play has begun."""
        return not (self.home or self.trip or (self.turned and self.turned.entries))

    @property
    def opening_shape(self) -> bool:
        return self.untouched and not self._odd_columns()

    def position(self, rules: Rules) -> Position:
        """The position, or an error with the line and the cause."""
        home = self._home_ranks()
        self._check_deck(home)
        # People leave the marks out of an opening layout, where they go without saying.
        marked = any(entry.hidden for row in self.columns for entry in row.entries)
        if not marked and self.opening_shape:
            rows = [_with_all_but_last_hidden(row) for row in self.columns]
        else:
            rows = self.columns
        try:
            columns = tuple(_column(number, row) for number, row in enumerate(rows, 1))
            self._check_pile_size()
        except DealError as error:
            raise DealError(" ".join([str(error), *self._shape_remarks()])) from None
        draw_pile, turned = (row.cards if row else () for row in (self.draw_pile, self.turned))
        return Position(columns, draw_pile, turned, home, self._trip(rules), rules)

    def _home_ranks(self) -> tuple[int, ...]:
        """A home pile is listed by its top card alone, or whole from the ace."""
        tops = []
        for suit in SUITS:
            listed = [
                (card.rank, line) for card, line, *_ in self.home if card and card.suit == suit
            ]
            ranks = sorted(rank for rank, _ in listed)
            if len(ranks) > 1 and ranks != list(range(ACE, len(ranks) + 1)):
                raise fault(
                    listed[-1][1],
                    f"the home pile of {SUIT_NAMES[suit]} must go up from the ace with no card "
                    "left out or doubled, or be given by its top card alone.",
                )
            tops.append(max(ranks, default=0))
        for card, line, *_ in self.home:
            if card is None:
                raise fault(line, "a card on a home pile cannot be ??, since it lies face up.")
        return tuple(tops)

    def _entries(self, home: tuple[int, ...]) -> Iterator[Entry]:
        for row in (self.draw_pile, self.turned, *self.columns):
            yield from row.entries if row else ()
        for card, line, *_ in self.home:
            if card and card.rank == home[card.suit]:
                yield from (Entry(Card(r, card.suit), line) for r in range(ACE, card.rank + 1))

    def _check_deck(self, home: tuple[int, ...]) -> None:
        entries = list(self._entries(home))
        lines: dict[Card | None, list[int]] = {}
        for card, line, *_ in entries:
            lines.setdefault(card, []).append(line)
        unknown = lines.pop(None, [])
        doubled = [_doubled(card, at) for card, at in lines.items() if card and len(at) > 1]
        if not doubled and len(entries) == len(DECK):
            return
        causes = doubled[:_MOST_NAMED]
        if len(doubled) > _MOST_NAMED:
            causes.append(f"In all, {len(doubled)} cards appear more than once.")
        if len(entries) != len(DECK):
            causes.append(f"This has {count_cards(len(entries))} where 52 are needed.")
            causes += self._shape_remarks()
        missing = [card for card in DECK if card not in lines]
        if not unknown and 0 < len(missing) <= _MOST_NAMED:
            verb = "is" if len(missing) == 1 else "are"
            causes.append(f"T{name_cards(missing)[1:]} {verb} missing.")
        raise DealError(" ".join(causes))

    def _odd_columns(self) -> list[tuple[int, Row]]:
        return [(n, row) for n, row in enumerate(self.columns, 1) if len(row.entries) != n]

    def _shape_remarks(self) -> list[str]:
        """Where a file that seems meant as a new deal differs from one."""
        odd = self._odd_columns()
        if not self.untouched or len(odd) > COLUMNS // 2:
            return []
        remarks = [_wrong_size(f"Column {number}", row, number) for number, row in odd]
        if self.draw_pile is None:
            remarks.append('There is no draw pile: list it on a line that begins "Talon:".')
        elif len(self.draw_pile.entries) != PILE_CARDS:
            remarks.append(_wrong_size("The draw pile", self.draw_pile, PILE_CARDS))
        return remarks

    def _check_pile_size(self) -> None:
        rows = [row for row in (self.draw_pile, self.turned) if row]
        count = sum(len(row.entries) for row in rows)
        if count > PILE_CARDS:
            raise fault(
                rows[0].line,
                f"the draw pile and the turned-over pile hold {count} cards, but never have "
                f"more than {PILE_CARDS}.",
            )

    def _trip(self, rules: Rules) -> int:
        if self.trip is None:
            return 1
        trip, line = self.trip
        if rules.trips is not None and trip > rules.trips:
            raise fault(line, f"this is trip {trip}, but the rules allow only {rules.trips}.")
        return trip


def _with_all_but_last_hidden(row: Row) -> Row:
    *covered, last = row.entries
    return Row([*(entry._replace(hidden=True) for entry in covered), last], row.line)


def _column(number: int, row: Row) -> Column:
    down = 0
    while down < len(row.entries) and (row.entries[down].hidden or not row.entries[down].card):
        down += 1
    for card, line, hidden, _ in row.entries[down:]:
        if hidden or card is None:
            raise fault(
                line,
                f"in column {number} a hidden card lies on a face-up one. "
                "List the deepest card first.",
            )
    column = Column(number, row.cards[:down], tuple(card for card in row.cards[down:] if card))
    if column.turning and (last := column.face_down[-1]):
        raise fault(
            row.line,
            f"the {last.name} is marked as hidden, but the last card of column {number} "
            "lies face up.",
        )
    if column.hidden >= number:
        raise fault(
            row.line,
            f"column {number} has too many hidden cards: {column.hidden}, where it is dealt "
            f"{number - 1}.",
        )
    for under, over in pairwise(column.face_up):
        if not over.fits_on(under):
            raise fault(
                row.line,
                f"the {over.name} cannot lie on a face-up {under.name} in column {number}. "
                f"If the {under.name} is hidden, mark it so.",
            )
    return column


def _wrong_size(pile: str, row: Row, needed: int) -> str:
    count = len(row.entries)
    return (
        f"{pile} (line {row.line}) is {'short' if count < needed else 'too long'}: "
        f"it has {count_cards(count)} where a new deal has {needed}."
    )


def _doubled(card: Card, lines: list[int]) -> str:
    times = "twice" if len(lines) == 2 else f"{len(lines)} times"
    return f"The {card.name} appears {times}, on {name_lines(lines)}."


def name_lines(lines: Iterable[int]) -> str:
    """``line 2``, ``line 1 and line 2``; a long list is cut short."""
    numbers = sorted(set(lines))
    more = ["others"] if len(numbers) > _MOST_NAMED else []
    return join_words([*(f"line {number}" for number in numbers[:_MOST_NAMED]), *more])
