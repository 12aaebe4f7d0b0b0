"""The knot of cards that loses a deal, in words that can be checked on the cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.rules import Card, Position
from tutor.rules.cards import KING, PARENTS, join_words, name_cards
from tutor.words.grammar import sentence
from tutor.words.kinds import kind

#: ``str(knot)`` tells this many obstacles, and counts the rest.
MOST_TOLD = 5
#: Up to this many cards are told one by one why they cannot go home. More share one sentence.
_FEW = 2


class KnotProof(NamedTuple):
    """What the solver proved. ``relaxation.py`` says what kept, waiting and awaited cards are."""

    #: Whether none of the ``stuck`` cards can ever move. If not, they cannot all move.
    never: bool
    stuck: tuple[Card, ...]
    kept: tuple[Card, ...]
    waiting: tuple[Card, ...]
    awaited: tuple[Card, ...]
    #: These pile cards do not show until one of the ``gates`` is played.
    out_of_reach: tuple[Card, ...]
    gates: tuple[Card, ...]


class Obstacle(NamedTuple):
    """What some cards need and why they cannot get it, with the cards that this is about."""

    text: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Knot:
    """The cards that prove a deal lost. It names cards that the learner has not seen.

    ``summary`` says what cannot be done, and ``obstacles`` why. ``cards`` are those that are stuck
    or in each other's way, and ``needed`` the other cards that the obstacles name.
    """

    summary: str
    obstacles: tuple[Obstacle, ...]
    cards: tuple[Card, ...]
    needed: tuple[Card, ...] = ()

    @property
    def untold(self) -> int:
        """How many obstacles ``str`` only counts. One alone is not worth leaving out."""
        rest = len(self.obstacles) - MOST_TOLD
        return rest if rest > 1 else 0

    def __str__(self) -> str:
        sentences = [obstacle.text for obstacle in self.obstacles]
        if self.untold:
            sentences[MOST_TOLD:] = [f"There are {self.untold} more such obstacles."]
        return " ".join((self.summary, *sentences))


def no_move_in_words(position: Position) -> Knot:
    """For a position in which drawing is the only move, and brings up nothing to play."""
    face_up = _known(card for column in position.columns for card in column.face_up)
    shown = tuple(position.draws_to_reach())
    obstacles = []
    if face_up:
        text = "No card in the columns can go home or to another column."
        obstacles.append(Obstacle(text, face_up))
    if shown:
        text = f"The pile offers only {_list(shown)}, which cannot be played."
        obstacles.append(Obstacle(text, shown))
    return Knot("Nothing can move at all.", tuple(obstacles), face_up + shown)


def knot_in_words(position: Position, proof: KnotProof) -> Knot:
    teller = _Teller(position, proof)
    obstacles = [teller.places(rivals) for rivals in _in_order(proof)]
    shared = [teller.home_piles()] if len(proof.waiting) > _FEW else []
    named = {card for obstacle in shared + obstacles for card in obstacle.cards}
    if wanted := named.union(proof.stuck).intersection(proof.out_of_reach):
        shared.append(teller.pile(wanted))
    needed = tuple(sorted((named | wanted).difference(proof.kept)))
    return Knot(_summary(proof), tuple(shared + obstacles), proof.kept, needed)


def _summary(proof: KnotProof) -> str:
    stuck = _list(proof.stuck)
    if proof.never or len(proof.stuck) == 1:
        return sentence(f"{stuck} can never move")
    every = "both" if len(proof.stuck) == 2 else "all"
    return sentence(f"{stuck} cannot {every} move, in any order")


def _in_order(proof: KnotProof) -> Iterator[list[Card]]:
    """The cards that need the same kind of place. After each come its parents."""
    untold = list(proof.kept)
    stack = [*proof.stuck, *proof.kept][::-1]
    while stack:
        card = stack.pop()
        if card in untold:
            rivals = [other for other in untold if _are_rivals(card, other)]
            untold = [other for other in untold if other not in rivals]
            stack += PARENTS[card]
            yield rivals


class _Teller:
    def __init__(self, position: Position, proof: KnotProof) -> None:
        self._position, self._proof = position, proof
        self._pile = _known(position.turned + position.draw_pile)
        #: For each hidden card, the nearest card of the knot that lies over it.
        self._cover: dict[Card, Card] = {}
        #: The deepest card of the knot in each column, but for a king that is at the bottom.
        self._holders: list[Card] = []
        for column in position.columns:
            dealt, over = _known(column.face_down + column.face_up[:1]), list[Card]()
            for card in reversed(dealt):
                if over:
                    self._cover[card] = over[-1]
                if card in proof.kept and not (card == dealt[0] and card.rank == KING):
                    over.append(card)
            self._holders += over[-1:]

    def places(self, rivals: list[Card]) -> Obstacle:
        """For the cards of the knot that need the same kind of place."""
        parents = sorted(PARENTS[rivals[0]])
        need = self._need_of_parent(rivals, parents) if parents else self._need_of_column()
        sentences = [sentence(f"{self._subject(rivals)} {need}")]
        named = [*rivals, *(parents or self._holders)]
        for card in rivals if len(self._proof.waiting) <= _FEW else ():
            if lower := self._awaited_by([card]):
                places = self._with_places(lower, [card])
                who = "It" if need.endswith("both are under it") else f"The {card.name}"
                sentences.append(f"{who} cannot go home before {places}.")
                named += lower
        return self._obstacle(" ".join(sentences), named)

    def home_piles(self) -> Obstacle:
        lower = self._awaited_by(self._proof.waiting)
        return self._obstacle(f"The home piles must wait for {self._with_places(lower)}.", lower)

    def pile(self, wanted: set[Card]) -> Obstacle:
        behind = [card for card in self._pile if card in wanted]
        gates = [card for card in self._pile if card in self._proof.gates]
        until = f"until you play {_list(gates, 'or')}"
        text = f"Drawing does not bring up {_list(behind, 'or')} {until}."
        return Obstacle(text, (*behind, *gates))

    def _obstacle(self, text: str, named: list[Card]) -> Obstacle:
        covers = [self._cover[card] for card in named if card in self._cover]
        return Obstacle(text, tuple(dict.fromkeys(named + covers)))

    def _subject(self, rivals: list[Card]) -> str:
        if len(rivals) == 2 and all(card in self._pile for card in rivals):
            return f"{name_cards(rivals)} (both in the pile) each need"
        names = join_words(f"the {card.name}{self._where(card)}" for card in rivals)
        return f"{names} {'needs' if len(rivals) == 1 else 'each need'}"

    def _where(self, card: Card) -> str:
        """Where a card of the knot is, unless it is the first face-up card of a column."""
        if self._position.is_home(card):
            return " (if taken back from home)"
        if card in self._pile:
            return " (in the pile)"
        if card in self._cover:
            return f" (under the {self._cover[card].name})"
        for column in self._position.columns:
            if card in column.face_down:
                return f" (hidden in column {column.number})"
            if card in column.face_up[1:]:
                return f" (now in column {column.number})"
        return ""

    def _need_of_column(self) -> str:
        if not self._holders:
            return "a column"
        held = {1: "1 column is", 7: "all 7 columns are"}.get(
            len(self._holders), f"{len(self._holders)} of the 7 columns are"
        )
        return f"a column, and {held} held by {_list(self._holders)}"

    def _need_of_parent(self, rivals: list[Card], parents: list[Card]) -> str:
        need = f"a {kind(parents[0])}"
        barred = {card: why for card in parents if (why := self._why_barred(card, rivals))}
        left = [card for card in parents if card not in barred]
        if not barred:
            return f"{need}: {name_cards(parents, 'or')}"
        if not left and barred[parents[0]] == barred[parents[1]]:
            return f"{need}, but both are {barred[parents[0]]}"
        but = join_words(f"the {card.name} is {why}" for card, why in barred.items())
        if not left:
            return f"{need}, but {but}"
        shared = " for the two of them" if len(rivals) == 2 else ""
        return f"{need}, but {but}. That leaves only the {left[0].name}{shared}"

    def _why_barred(self, card: Card, subject: Sequence[Card]) -> str | None:
        if card in self._cover:
            cover = self._cover[card]
            return "under it" if list(subject) == [cover] else f"under the {cover.name}"
        if card in self._proof.out_of_reach:
            return "out of reach in the pile"
        if self._position.is_home(card) and not self._position.rules.take_back:
            return "home for good"
        return None

    def _awaited_by(self, cards: Sequence[Card]) -> list[Card]:
        waiting = [card for card in cards if card in self._proof.waiting]
        return sorted(
            lower
            for lower in self._proof.awaited
            if any(lower.suit == card.suit and lower.rank < card.rank for card in waiting)
        )

    def _with_places(self, cards: list[Card], subject: Sequence[Card] = ()) -> str:
        """``the A♣ and the 2♥ (under the 5♥) and the A♠ (out of reach in the pile)``."""
        groups: dict[str | None, list[Card]] = {}
        for card in cards:
            groups.setdefault(self._why_barred(card, subject), []).append(card)
        if len(cards) == 1 and (why := next(iter(groups))):
            return f"the {cards[0].name}, which is {why}"
        # Those with nothing to say of them come last, so that no bracket seems to be theirs.
        last = [f"the {card.name}" for card in groups.pop(None, [])]
        named = (f"the {join_words(c.name for c in some)} ({why})" for why, some in groups.items())
        return join_words([*named, *last])


def _are_rivals(card: Card, other: Card) -> bool:
    return card.rank == other.rank and (card.rank == KING or card.red == other.red)


def _known(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card)


def _list(cards: Sequence[Card], last: str = "and") -> str:
    """``the 4♥ and the 9♣``, or for more ``the 4♥, 9♣ and K♦``."""
    if len(cards) <= 2:
        return name_cards(cards, last)
    return f"the {join_words((card.name for card in cards), last)}"
