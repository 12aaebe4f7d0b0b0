"""A game: a starting position, the moves played from it, and undo."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple, cast

from tutor.rules import formats, real_cards
from tutor.rules.awaited import Awaited
from tutor.rules.cards import Card
from tutor.rules.deals import named_deal
from tutor.rules.formats.saved import Record, Turn, damaged, is_same_deal, write_record
from tutor.rules.moves import Move
from tutor.rules.notation import legal_move
from tutor.rules.options import PRACTICE, Rules, checked_rules
from tutor.rules.position import Position, View
from tutor.rules.real_cards import Place
from tutor.rules.refusals import refusal
from tutor.rules.scoring import opening_score, score_after
from tutor.rules.stuck import is_stuck
from tutor.system.errors import IllegalMoveError, TutorError
from tutor.system.files import FilePath, read_bytes
from tutor.system.saving import write_file


class _Played(NamedTuple):
    position: Position
    score: int
    #: The real cards named on reaching this position.
    named: tuple[tuple[Place, Card], ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.named)


class Game:
    """A game of Klondike. Start one with ``Game.deal``, ``Game.from_text`` or ``Game.load``."""

    def __init__(self, start: Position, number: int | None = None) -> None:
        if not isinstance(start, Position):
            raise TutorError("Start a game with Game.deal(7), Game.from_text or Game.load.")
        #: The deal's number, or None for a deal that came from elsewhere.
        self.number = number
        #: The move that ``play`` has just refused as illegal, for asking why.
        self.refused: Move | str | None = None
        #: How the text that this game came from was read, in words. Empty for a numbered deal.
        self.reading = ""
        #: The time on the clock of a table that times this game.
        self.seconds = 0.0
        self._start = start
        self._steps = [_Played(start, opening_score(start))]
        self._moves: list[Move] = []
        self._undone: list[Turn] = []
        self._watchers: list[Callable[[], object]] = []

    @classmethod
    def deal(cls, number: int | str, rules: Rules = PRACTICE) -> Game:
        """Deal ``number``, as PySolFC numbers them, or ``"kpat 7"`` or ``"greenfelt 4"``."""
        deal = named_deal(number, checked_rules(rules))
        game = cls(deal.start, deal.number)
        game.reading = deal.reading
        return game

    @classmethod
    def from_text(cls, text: str | bytes, rules: Rules | None = None) -> Game:
        """Read a deal in any known format, or a saved game, which brings its own rules.

        A deal is played by ``rules``, or else by those that its text sets. See ``game.reading``.
        """
        overrides = {} if rules is None else asdict(checked_rules(rules))
        return replayed(formats.read_game(text, PRACTICE, overrides), cls)

    @classmethod
    def load(cls, path: FilePath, rules: Rules | None = None) -> Game:
        """Open a saved game or a deal file, as ``from_text`` reads them."""
        return cls.from_text(read_bytes(path), rules)

    def to_text(self) -> str:
        """The present position in PySol's layout, hidden cards included. It holds no rules."""
        return formats.write_position(self.position)

    def to_json(self) -> str:
        """The text that ``save`` writes. ``from_text`` reads it."""
        return write_record(self._record()._replace(seconds=int(self.seconds)))

    def save(self, path: FilePath) -> None:
        """Write the deal, the rules and the history to a file, all at once or not at all."""
        write_file(path, self.to_json(), is_own=partial(is_same_deal, self._record()))

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def position(self) -> Position:
        """Where every card lies now. Anything that must not peek takes ``view`` instead."""
        return self._steps[-1].position

    @property
    def positions(self) -> list[Position]:
        """The position before each move of ``history``, and then the present one.

        A real card named along the way is in its place from the start.
        """
        named = [pair for step in self._steps for pair in step.named]
        if not named:
            return [step.position for step in self._steps]
        positions = [self._start]
        for place, card in named:
            positions[0] = real_cards.with_named(positions[0], place, card)
        for move in self._moves:
            positions.append(positions[-1].after(move))
        return positions

    @property
    def view(self) -> View:
        """The position without the cards that have not been seen."""
        return self.position.view

    @property
    def history(self) -> list[Move]:
        """The moves played so far, draws included."""
        return list(self._moves)

    @property
    def undone(self) -> list[Move]:
        """The moves that ``redo`` would play again, in order."""
        return [turn.move for turn in reversed(self._undone)]

    @property
    def score(self) -> int:
        """The score under this game's rules. It stays 0 when they have no scoring."""
        return self._steps[-1].score

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def stuck(self) -> bool:
        """No moves can turn a hidden card, show a new pile card or get more cards home."""
        return is_stuck(self.view)

    @property
    def awaited(self) -> Awaited | None:
        """With real cards: what has been turned and must be named before play goes on."""
        return self.position.awaited(self._drawn())

    @property
    def named(self) -> list[Card]:
        """The real cards named so far, in order."""
        return [card for step in self._steps for card in step.cards]

    def legal_moves(self) -> list[Move]:
        """Every legal move, pointless ones too. Each empty column is its own target."""
        return [] if self.position.awaits_card else self.position.legal_moves()

    def play(self, move: Move | str) -> None:
        """Play a Move, or text such as ``"7H>3"``, ``"7♥ on 8♠"``, ``"AS home"`` or ``"draw"``."""
        try:
            self._advance(self._legal(move))
        except IllegalMoveError:
            self.refused = move
            raise
        self._undone.clear()
        self._changed()

    def undo(self) -> None:
        """Take the last move back, and forget the real cards it turned. At the start: nothing."""
        if self._moves:
            self._undone.append(Turn(self._moves.pop(), self._steps.pop().cards))
            self._changed()

    def redo(self) -> None:
        """Play the move last undone. With none undone this does nothing."""
        if self._undone:
            move, named = self._undone.pop()
            self._advance(move)
            self._name(named)
            self._changed()

    def reveal(
        self, card: Card | str, *, instead_of: Card | str | None = None, swap: bool = False
    ) -> None:
        """Name an unknown card that has just been turned, or several in the order they turned.

        ``instead_of`` corrects a slip: ``reveal("7D", instead_of="7H")``, however long ago.
        With ``swap``, two cards that were both entered change places.
        """
        cards = real_cards.read_cards(card)
        if instead_of is None:
            self._name(self._awaited_first(cards))
        else:
            wrong = real_cards.read_cards(instead_of)
            if len(cards) > 1 or len(wrong) > 1:
                raise TutorError("Correct one card at a time.")
            self._correct(wrong[0], cards[0], swap)
        self._changed()

    def copy(self) -> Game:
        """An independent game with the same history."""
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        return twin

    def rewound(self, moves: int) -> Game:
        """A copy of this game as it stood after that many moves."""
        earlier = self.copy()
        for _ in range(len(self._moves) - moves):
            earlier.undo()
        return earlier

    def restore(self, saved: Game) -> None:
        """Become a copy of ``saved``, for whoever holds or watches this game."""
        vars(self).update(saved.__getstate__(), _watchers=self._watchers)
        self._changed()

    def watch(self, watcher: Callable[[], object]) -> Callable[[], None]:
        """Call ``watcher`` after every change of this game. Returns a function that stops it."""

        def stop() -> None:
            if watcher in self._watchers:
                self._watchers.remove(watcher)

        self._watchers.append(watcher)
        return stop

    def _changed(self) -> None:
        self.refused = None
        for watcher in tuple(self._watchers):
            watcher()

    def _legal(self, move: Move | str) -> Move:
        if awaited := self.awaited:
            raise IllegalMoveError(f"{awaited.request} before you play on.")
        return legal_move(self.view, move)

    def _advance(self, move: Move) -> None:
        position, score, _ = self._steps[-1]
        self._steps.append(_Played(position.after(move), score_after(score, position, move)))
        self._moves.append(move)

    def _drawn(self) -> int | None:
        """How many cards the last move turned over."""
        if not self._moves:
            return None
        before = self._steps[-2].position
        return max(0, len(self.position.turned) - len(before.turned))

    def _awaited_first(self, cards: list[Card]) -> list[Card]:
        """Names for every unknown turned-over card come from the lowest up. Put the top's first."""
        awaited = self.awaited
        if awaited and not awaited.column and len(cards) == self.position.turned.count(None):
            return cards[-awaited.count :] + cards[: -awaited.count]
        return cards

    def _name(self, cards: Sequence[Card]) -> None:
        """Name the awaited cards and, if there are names for them all, the forgotten ones."""
        position, score, named = self._steps[-1]
        for at, card in enumerate(cards):
            if awaited := position.awaited(self._drawn()):
                place = real_cards.awaited_place(position, awaited)
            elif len(cards) - at == position.turned.count(None):
                place = Place(None)
            elif position is self.position:
                raise TutorError("No card is waiting for a name. Make a move that turns one first.")
            else:
                raise TutorError(f"The {card.name} is one card more than has been turned.")
            real_cards.check_unplaced(position, card)
            position = real_cards.with_named(position, place, card)
            named += ((place, card),)
        self._steps[-1] = _Played(position, score, named)

    def _correct(self, wrong: Card, right: Card, swap: bool) -> None:
        unknown = self.position.unknown_cards()
        if wrong in unknown:
            raise TutorError(f"The {wrong.name} has not been entered, so it needs no correcting.")
        if not swap:
            real_cards.check_unplaced(self.position, right)
        changes = {wrong: right} if right in unknown else {wrong: right, right: wrong}

        def corrected(cards: Iterable[Card]) -> tuple[Card, ...]:
            return tuple(changes.get(card, card) for card in cards)

        record = self._record()
        played = [
            Turn(
                Move(move.card and changes.get(move.card, move.card), move.column), corrected(named)
            )
            for move, named in record.played
        ]
        start = real_cards.with_corrected(record.start, changes)
        try:
            game = self._replay(Record(start, None, corrected(record.named), played))
        except TutorError as error:
            raise TutorError(
                f"With the {right.name} there, a move that you made breaks a rule. {error} "
                "Undo that move first."
            ) from None
        # What was undone is dropped: it was played with the wrong card in mind.
        self._start, self._steps, self._moves, self._undone = start, game._steps, game._moves, []

    def _record(self) -> Record:
        first, *later = self._steps
        played = [Turn(move, step.cards) for move, step in zip(self._moves, later, strict=True)]
        if None in self._start.turned:
            # A bare list of names would not say which of those cards they belong to.
            return Record(first.position, self.number, (), played, self._undone[::-1])
        return Record(self._start, self.number, first.cards, played, self._undone[::-1])

    @classmethod
    def _replay(cls, record: Record) -> Game:
        game = cls(record.start, record.number)
        game.reading, game.seconds = record.reading, record.seconds
        game._name(record.named)
        for count, (move, named) in enumerate([*record.played, *record.undone], 1):
            try:
                # Making a View is slow, and only the words of a refusal need one.
                if game.position.awaits_card or refusal(cast(View, game.position), move):
                    game._legal(move)
                game._advance(move)
                if named:
                    game._name(named)
            except TutorError as error:
                raise TutorError(f"Move {count} is {move}: {error}") from None
        for _ in record.undone:
            game.undo()
        return game

    def __getstate__(self) -> dict[str, Any]:
        # A copy has lists of its own, and no table is watching it.
        lists = {name: getattr(self, name)[:] for name in ("_steps", "_moves", "_undone")}
        return {**vars(self), **lists, "_watchers": []}

    def _title(self) -> str:
        deal = "own deal" if self.number is None else f"deal {self.number}"
        return f"{deal}; {self.rules}; moves played: {len(self._moves)}"

    def __str__(self) -> str:
        score = "" if self.rules.scoring == "none" else f"; score: {self.score}"
        title = f"Your {self._title()}" if self.number is None else f"D{self._title()[1:]}"
        return f"{title}{score}\n{self.view.in_words(self._drawn())}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from tutor import picture

        return picture.bundle(self.view)

    def __repr__(self) -> str:
        return f"<Game: {self._title()}>"


def replayed(record: Record, kind: type[Game] = Game) -> Game:
    """The game that ``formats.read_game`` has read, with its moves played by the rules."""
    try:
        return kind._replay(record)
    except TutorError as error:
        raise damaged(error) from None
